//! The decks of ArkhamDB and the sites like it, and the cards in a Tabletop Simulator save.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::slot::{CardCode, Slot, Slots};
use crate::base::json;
use crate::base::names::{counted, fold};
use crate::base::problem::{Advice, Code, Place, Problem, Source, hint};
use crate::model::fields::text_of;

/// The keys, folded, of tables from a card's code to its count. `ignoreDeckLimitSlots` is not one:
/// its cards are in `slots` too.
const TABLES: [&str; 5] = ["heroes", "slots", "cards", "cardslots", "sideslots"];
/// The keys of the card that a deck is built round, and of its name.
const LEADERS: [[&str; 2]; 2] = [
    ["investigator_code", "investigator_name"],
    ["hero_code", "hero_name"],
];
/// Keys under which a site's answer holds its decks.
const WRAPPERS: [&str; 2] = ["data", "attributes"];

/// `[Main]` and `{T} Tap` are lines of an ordinary list.
pub(super) fn is_one(text: &str) -> bool {
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start();
    let key = inside.strip_prefix('{').map(str::trim_start);
    key.is_some_and(|key| key.starts_with(['"', '}']))
}

/// Whether a file that starts so is a Tabletop Simulator save or saved object.
pub(crate) fn is_saved_table(start: &str) -> bool {
    let has_key = |key| {
        let mut after = start.split(key).skip(1);
        after.any(|rest| rest.trim_start().starts_with(':'))
    };
    start.trim_start().starts_with('{')
        && ["\"SaveName\"", "\"ObjectStates\""]
            .into_iter()
            .any(has_key)
}

pub(super) fn read(source: &Arc<Source>, slots: &mut Slots) -> Result<&'static str, Problem> {
    let text = source.text.trim_start_matches('\u{feff}');
    let top: Value = serde_json::from_str(text).map_err(|error| damaged(source, &error))?;
    let mut places = Places::new(source);
    if let Some(objects) = top.get("ObjectStates") {
        saved_table(objects, &mut places, slots)?;
        return Ok("a Tabletop Simulator save");
    }
    let mut decks = Vec::new();
    gather(&top, &mut decks);
    if decks.is_empty() {
        let message = format!("{} is JSON, but holds no deck", source.name);
        return Err(Problem::error(Code::NotAList, message).help(hint![
            "a deck has `slots` or `cards`, with a count for each code; cards go after ",
            Advice::option("from")
        ]));
    }
    for deck in decks {
        add_deck(deck, &mut places, slots)?;
    }
    Ok("a deck from a deck-building site")
}

fn tables(deck: &Value) -> impl Iterator<Item = (&String, &serde_json::Map<String, Value>)> {
    let members = deck.as_object().into_iter().flatten();
    members
        .filter(|(key, _)| TABLES.contains(&&*fold(key)))
        .filter_map(|(key, table)| Some((key, table.as_object()?)))
        // A database may keep whole cards under their codes.
        .filter(|(_, table)| {
            table
                .values()
                .all(|count| !count.is_object() && !count.is_array())
        })
}

fn gather<'a>(value: &'a Value, decks: &mut Vec<&'a Value>) {
    // A card of a database may have a table of `slots` too, but has a code of its own.
    let is_card = value.get("code").is_some() || value.get("text").is_some();
    match value {
        Value::Array(items) => items.iter().for_each(|item| gather(item, decks)),
        _ if tables(value).next().is_some() && !is_card => decks.push(value),
        _ => {
            for inside in WRAPPERS.iter().filter_map(|key| value.get(key)) {
                gather(inside, decks);
            }
        }
    }
}

fn add_deck(deck: &Value, places: &mut Places, slots: &mut Slots) -> Result<(), Problem> {
    let is_listed = |code: &str| tables(deck).any(|(_, table)| table.contains_key(code));
    for [key, name] in LEADERS {
        let code = deck.get(key).map(text_of).unwrap_or_default();
        if !code.is_empty() && !is_listed(&code) {
            let slot = Slot {
                name: deck.get(name).map(text_of).unwrap_or_default(),
                code: Some(CardCode::Text(code)),
                place: places.next(key),
                ..Slot::default()
            };
            slots.add(slot, "1")?;
        }
    }
    let in_slots = |code: &str| deck["slots"].get(code).is_some();
    for (key, table) in tables(deck) {
        places.go_to(key);
        // RingsDB has its heroes in both tables.
        for (code, count) in table
            .iter()
            .filter(|(it, _)| key != "heroes" || !in_slots(it))
        {
            let slot = Slot {
                code: Some(CardCode::Text(code.trim().into())),
                place: places.next(code),
                ..Slot::default()
            };
            slots.add(
                slot,
                &if count.is_null() {
                    "null".into()
                } else {
                    text_of(count)
                },
            )?;
        }
    }
    Ok(())
}

/// Adds every card on the table, in a deck or in a bag, by its name.
fn saved_table(objects: &Value, places: &mut Places, slots: &mut Slots) -> Result<(), Problem> {
    let mut waiting = vec![objects];
    let mut nameless = 0;
    while let Some(object) = waiting.pop() {
        let inside = object.get("ContainedObjects").unwrap_or(object);
        waiting.extend(inside.as_array().into_iter().flatten().rev());
        let name = object["Nickname"].as_str().unwrap_or_default();
        if !matches!(object["Name"].as_str(), Some("Card" | "CardCustom")) {
            continue;
        }
        // Importers put the type and the cost on further lines.
        match name.trim().lines().next() {
            None => nameless += 1,
            Some(line) => {
                let slot = Slot {
                    name: line.trim().into(),
                    place: places.next(name),
                    ..Slot::default()
                };
                slots.add(slot, "1")?;
            }
        }
    }
    if nameless == 0 && !slots.all.is_empty() {
        return Ok(());
    }
    let lack = match nameless {
        0 => "no cards".into(),
        some => format!("{} with no name", counted(some, "card")),
    };
    let message = format!(
        "{} is a Tabletop Simulator save that has {lack}",
        places.source.name
    );
    Err(Problem::error(Code::NotAList, message)
        .help("a save can be a list only if each of its cards has a name"))
}

/// Finds where strings are written, which `serde_json` does not tell.
struct Places<'a> {
    source: &'a Arc<Source>,
    /// Where each string starts, by its text as it is written.
    starts: FxHashMap<&'a str, Vec<usize>>,
    cursor: usize,
}

impl<'a> Places<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let mut starts = FxHashMap::<_, Vec<_>>::default();
        let mut open = None;
        let mut bytes = source.text.bytes().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match (byte, open) {
                (b'\\', _) => _ = bytes.next(),
                (b'"', None) => open = Some(at),
                (b'"', Some(start)) => {
                    starts
                        .entry(&source.text[start..=at])
                        .or_default()
                        .push(start);
                    open = None;
                }
                _ => {}
            }
        }
        Self {
            source,
            starts,
            cursor: 0,
        }
    }

    fn go_to(&mut self, text: &str) {
        self.next(text);
    }

    /// The first place of the string after the last one found, or else its first of all.
    fn next(&mut self, text: &str) -> Place {
        let written = Value::from(text).to_string();
        let Some(starts) = self.starts.get(&*written) else {
            return Place::File(self.source.name.as_str().into());
        };
        let later = starts.get(starts.partition_point(|start| *start <= self.cursor));
        self.cursor = *later.unwrap_or(&starts[0]);
        self.source.at(self.cursor..self.cursor + written.len())
    }
}

fn damaged(source: &Arc<Source>, error: &serde_json::Error) -> Problem {
    let at = json::offset(error, &source.text);
    Problem::error(Code::NotAList, "this deck file cannot be read as JSON")
        .at(source.at(at..at + 1))
        .label(json::reason(error))
        .help("save or download it again")
}
