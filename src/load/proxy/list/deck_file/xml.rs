//! The decks of Cockatrice, OCTGN, Magic Online and LackeyCCG.
//!
//! They are read one tag at a time, so no nesting or entity can make them costly.

use std::sync::Arc;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::slot::{CardCode, Slot, Slots};
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem, Source};

/// The tags that lead to a card, and whose decks have them.
const FORMATS: [([&str; 3], &str); 3] = [
    (["cockatrice_deck", "zone", "card"], "a Cockatrice deck"),
    (["deck", "section", "card"], "an OCTGN deck"),
    (["deck", "superzone", "card"], "a LackeyCCG deck"),
];
const MAGIC_ONLINE: ([&str; 2], &str) = (["Deck", "Cards"], "a Magic Online deck");

const PLAIN_TEXT: &str = "export the deck as text from its program, with one card on each line";

/// A line of an ordinary list may start with `<`, but not with one of these.
pub(super) fn is_one(text: &str) -> bool {
    let starts = [
        "<?xml",
        "<!--",
        "<!DOCTYPE",
        "<cockatrice_",
        "<deck>",
        "<deck ",
        "<Deck>",
        "<Deck ",
    ];
    starts.iter().any(|start| text.starts_with(start))
}

/// A card whose closing tag is yet to come.
struct OpenCard {
    slot: Slot,
    count: String,
    depth: usize,
}

pub(super) fn read(source: &Arc<Source>, slots: &mut Slots) -> Result<&'static str, Problem> {
    let mut reader = Reader::from_str(&source.text);
    reader.config_mut().expand_empty_elements = true;
    // LackeyCCG writes `Salt & Pepper` as it is.
    reader.config_mut().allow_dangling_amp = true;
    let mut path = Vec::<String>::new();
    let mut root = None;
    let mut format = None;
    let mut card = None::<OpenCard>;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position() as usize;
            damaged(source.at(at..at + 1), &error.to_string())
        })?;
        let place = || source.at(start..reader.buffer_position() as usize);
        let words = match event {
            Event::Start(tag) => {
                path.push(tag.local_name().as_ref().to_owned());
                root.get_or_insert_with(|| path[0].clone());
                if let Some(own) = format_of(&path) {
                    format = Some(own);
                    card = Some(open(&tag, place(), path.len())?);
                }
                continue;
            }
            Event::End(_) => {
                if let Some(OpenCard {
                    mut slot, count, ..
                }) = card.take_if(|it| it.depth == path.len())
                {
                    slot.name = slot.name.split_whitespace().collect::<Vec<_>>().join(" ");
                    slot.printing = slot.printing.trim().to_owned();
                    slots.add(slot, &count)?;
                }
                path.pop();
                continue;
            }
            Event::Eof if path.is_empty() => break,
            Event::Eof => {
                let end = source.text.trim_end().len();
                return Err(damaged(
                    source.at(end.saturating_sub(1)..end),
                    "it stops short",
                ));
            }
            Event::Text(text) => text.xml10_content().into_owned(),
            Event::CData(text) => text.xml10_content().into_owned(),
            Event::GeneralRef(name) => unescaped(&format!("&{};", &*name)),
            _ => continue,
        };
        if let Some(OpenCard { slot, depth, .. }) = &mut card {
            match &path[*depth..] {
                [] => slot.name.push_str(&words),
                [tag] if tag == "name" => slot.name.push_str(&words),
                [tag] if tag == "set" => slot.printing.push_str(&words),
                _ => {}
            }
        }
    }
    format.ok_or_else(|| no_cards(source, &root.unwrap_or_default()))
}

fn format_of(path: &[String]) -> Option<&'static str> {
    let zoned = FORMATS.iter().find(|(tags, _)| path == tags);
    let format = zoned.map(|(_, format)| *format);
    format.or((path == MAGIC_ONLINE.0).then_some(MAGIC_ONLINE.1))
}

fn open(tag: &BytesStart, place: Place, depth: usize) -> Result<OpenCard, Problem> {
    let mut slot = Slot::default();
    let mut count = String::new();
    let mut printing = [String::new(), String::new()];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| damaged(place.clone(), &error.to_string()))?;
        let value = unescaped(&attribute.value);
        match attribute.key.local_name().as_ref() {
            "name" | "Name" => slot.name = value,
            "number" | "qty" | "Quantity" => count = value,
            "setShortName" => printing[0] = value,
            "collectorNumber" => printing[1] = value,
            // Anything shorter than a GUID could be some other card's id in the source.
            "id" | "uuid" if value.len() >= 32 => slot.code = Some(CardCode::Text(value)),
            _ => {}
        }
    }
    slot.printing = printing.join(" ");
    slot.place = place;
    Ok(OpenCard { slot, count, depth })
}

/// An `&` that starts no entity stands for itself.
fn unescaped(text: &str) -> String {
    unescape(text).map_or_else(|_| text.to_owned(), Into::into)
}

fn damaged(place: Place, why: &str) -> Problem {
    Problem::error(Code::NotAList, "this deck file is damaged")
        .at(place)
        .label(excerpt(why.trim_start_matches("ill-formed document: ")))
        .help(format!("save it again, or {PLAIN_TEXT}"))
}

fn no_cards(source: &Source, root: &str) -> Problem {
    if ["cockatrice_deck", "deck", "Deck"].contains(&root) {
        let message = format!("no cards were found in the deck {}", source.name);
        return Problem::error(Code::NothingToPrint, message)
            .help(format!("if it has some, {PLAIN_TEXT}"));
    }
    let message = format!(
        "{} is XML, but no deck of Cockatrice, OCTGN, Magic Online or LackeyCCG",
        source.name
    );
    Problem::error(Code::NotAList, message).help(PLAIN_TEXT)
}
