//! Streams a card database, and keeps only the cards that are asked for.
//!
//! What is left is JSON of the same shape, to be read like any small file. The first card of each
//! list stays too, since the shape is told from it.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::IgnoredAny;

use super::scanner::{Scanner, Stop};
use super::shapes::WRAPPERS;
use crate::assets::files::{Entry, Extract};
use crate::base::limits;
use crate::base::names::{field_key, fold};
use crate::base::problem::{Code, Place, Problem};
use crate::model::fields::{Value, text_of};
use crate::model::headers::{self, Purpose, Topic};

/// Names, and types, of skipped cards that are remembered.
const REMEMBERED: usize = 200_000;

pub(crate) struct Sieve<'a> {
    /// Whether a card that goes by this name is to be kept.
    pub is_wanted: &'a dyn Fn(&str) -> bool,
    /// The key of the names, if the user has chosen it.
    pub name_key: Option<&'a str>,
}

/// What messages need to know of the cards that were not kept.
#[derive(Default)]
pub(crate) struct Skipped {
    pub names: FxHashSet<String>,
    pub kinds: FxHashSet<String>,
    pub keys: BTreeSet<String>,
}

impl Sieve<'_> {
    pub fn sift(&self, file: &Entry, keeps_lines: bool) -> Result<(Extract, Skipped), Problem> {
        let refused = |stop| refusal(stop).at(Place::File(file.shown().into()));
        let start = || {
            Ok::<_, Problem>(Pass {
                sieve: self,
                json: Scanner::new(file.stream()?, keeps_lines).map_err(refused)?,
                meanings: FxHashMap::default(),
                skipped: Skipped::default(),
            })
        };
        let mut pass = start()?;
        pass.value(Level::Wrapper, 0).map_err(refused)?;
        // Only the end of the first value shows whether it held the cards, or was one of them.
        if pass.json.peek().map_err(refused)?.is_some() {
            pass = start()?;
            pass.lines().map_err(refused)?;
        }
        let bytes = pass.json.finish();
        Ok((Extract { bytes, keeps_lines }, pass.skipped))
    }
}

fn refusal(stop: Stop) -> Problem {
    match stop {
        Stop::TooLong => {
            let message = format!(
                "the cards that the list may mean come to more than the limit of {} MB",
                limits::TEXT_FILE_BYTES / 1_000_000
            );
            Problem::error(Code::PastLimit, message).help(
                "use a shorter list; if the cards' names are not under `name`, choose the column \
                 of names",
            )
        }
        Stop::Unreadable(why) => {
            let message = format!("this cannot be read as JSON in UTF-8: {why}");
            Problem::error(Code::SpreadsheetUnreadable, message)
                .help("save or download the file again")
        }
    }
}

/// What a value is, going by where it stands.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    /// It holds cards, or lists of them.
    Wrapper,
    /// A card, or a set with a list of them.
    Card,
}

/// What a card's key holds.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    Name,
    Subtitle,
    /// Something else that a list may call it by.
    Alias,
    Kind,
    Other,
}

/// What was found in one value.
#[derive(Default)]
struct Found {
    is_object: bool,
    /// The card's name, or that of the first card in a list.
    name: Option<String>,
    /// Whether it is, or holds, a card that is asked for.
    is_wanted: bool,
    is_set: bool,
}

struct Pass<'a> {
    sieve: &'a Sieve<'a>,
    json: Scanner<'a>,
    meanings: FxHashMap<String, Meaning>,
    skipped: Skipped,
}

impl Pass<'_> {
    fn value(&mut self, level: Level, depth: usize) -> Result<Found, Stop> {
        let may_enter = depth < limits::NESTING;
        if may_enter && self.json.skip(b'[')? {
            self.list(depth + 1)
        } else if may_enter && self.json.skip(b'{')? {
            match level {
                Level::Wrapper => self.wrapper(depth + 1),
                Level::Card => self.card(depth + 1),
            }
        } else {
            self.json.value().map(|IgnoredAny| Found::default())
        }
    }

    /// A card on each line.
    fn lines(&mut self) -> Result<(), Stop> {
        // A lone card would be taken for a wrapper, so the second stays as well.
        self.value(Level::Card, 0)?;
        self.value(Level::Card, 0)?;
        loop {
            let start = self.json.position();
            if self.json.peek()?.is_none() {
                return Ok(());
            }
            let found = self.value(Level::Card, 0)?;
            self.keep_if_wanted(start, found);
        }
    }

    fn list(&mut self, depth: usize) -> Result<Found, Stop> {
        if !self.json.has_item(b']', true)? {
            return Ok(Found::default());
        }
        let first = self.value(Level::Card, depth)?;
        let mut list = Found {
            name: first.name,
            is_wanted: first.is_wanted,
            ..Found::default()
        };
        loop {
            let start = self.json.position();
            if !self.json.has_item(b']', false)? {
                return Ok(list);
            }
            let found = self.value(Level::Card, depth)?;
            list.is_wanted |= found.is_wanted;
            self.keep_if_wanted(start, found);
        }
    }

    /// Takes the value after `start` out again if it is a card that nobody asked for.
    fn keep_if_wanted(&mut self, start: usize, found: Found) {
        let is_spare = found.is_object && !found.is_wanted && !found.is_set;
        if let Some(name) = found.name.filter(|_| is_spare) {
            self.skip(start, name);
        }
    }

    fn skip(&mut self, start: usize, name: String) {
        self.json.take_out(start..self.json.position());
        if self.skipped.names.len() < REMEMBERED {
            self.skipped.names.insert(name);
        }
    }

    fn meaning(&mut self, key: &str) -> Meaning {
        if let Some(meaning) = self.meanings.get(key) {
            return *meaning;
        }
        let folded = fold(key);
        let is_name = match self.sieve.name_key {
            Some(chosen) => fold(chosen) == folded,
            None => headers::name_rank(key).is_some_and(|rank| rank < 2),
        };
        let meaning = match &*folded {
            _ if is_name => Meaning::Name,
            "aliases" | "facename" => Meaning::Alias,
            word if Topic::DeckCode.has(word) => Meaning::Alias,
            word if Topic::Subtitle.has(word) => Meaning::Subtitle,
            _ if headers::purpose_of_header(key) == Purpose::Type => Meaning::Kind,
            _ => Meaning::Other,
        };
        if self.meanings.len() < limits::FIELDS {
            self.meanings.insert(key.to_owned(), meaning);
            self.skipped.keys.insert(field_key(key));
        }
        meaning
    }

    fn wrapper(&mut self, depth: usize) -> Result<Found, Stop> {
        let opening = self.json.position();
        let mut holds_only_objects = true;
        loop {
            let start = self.json.position();
            let Some(key) = self.json.key(start == opening)? else {
                return Ok(Found {
                    is_object: true,
                    ..Found::default()
                });
            };
            let is_wrapper = WRAPPERS.contains(&&*key.to_lowercase());
            let level = if is_wrapper {
                Level::Wrapper
            } else {
                Level::Card
            };
            let found = self.value(level, depth)?;
            holds_only_objects &= found.is_object && !is_wrapper;
            // Cards under their names or codes, or each card's printings under its name.
            let is_card = if found.is_object {
                holds_only_objects && !found.is_set
            } else {
                found.name.as_ref() == Some(&key)
            };
            if is_card && start > opening && !found.is_wanted && !(self.sieve.is_wanted)(&key) {
                self.skip(start, found.name.unwrap_or(key));
            }
        }
    }

    fn card(&mut self, depth: usize) -> Result<Found, Stop> {
        let opening = self.json.position();
        let mut names = Vec::new();
        let mut others = Vec::new();
        loop {
            let start = self.json.position();
            let Some(key) = self.json.key(start == opening)? else {
                break;
            };
            if key == "cards" {
                let cards = self.value(Level::Wrapper, depth)?;
                if !cards.is_object && (cards.name.is_some() || cards.is_wanted) {
                    return self.rest_of_set(opening..start);
                }
                continue;
            }
            match self.meaning(&key) {
                Meaning::Other => self.json.value().map(|IgnoredAny| ())?,
                Meaning::Name if key == "name" => {
                    names = [texts(self.json.value()?), names].concat()
                }
                Meaning::Name => names.extend(texts(self.json.value()?)),
                Meaning::Kind => {
                    let kind = text_of(&self.json.value()?);
                    if self.skipped.kinds.len() < REMEMBERED {
                        self.skipped.kinds.insert(kind);
                    }
                }
                meaning => {
                    let texts = texts(self.json.value()?);
                    others.extend(texts.into_iter().map(|text| (meaning, text)));
                }
            }
        }
        let is_wanted = self.sieve.is_wanted;
        let is_called = |(meaning, text): &(Meaning, String)| match meaning {
            Meaning::Subtitle => names
                .iter()
                .any(|name| is_wanted(&format!("{name}: {text}"))),
            _ => text.split([';', '\n']).any(is_wanted),
        };
        Ok(Found {
            is_object: true,
            is_wanted: names.iter().any(|name| is_wanted(name)) || others.iter().any(is_called),
            name: names.into_iter().next(),
            is_set: false,
        })
    }

    /// Nothing of a set is read but its cards, and the rest may be as large as they are.
    fn rest_of_set(&mut self, before_cards: Range<usize>) -> Result<Found, Stop> {
        self.json.blank_comma(before_cards.end);
        self.json.take_out(before_cards);
        let after_cards = self.json.position();
        while self.json.key(false)?.is_some() {
            let IgnoredAny = self.json.value()?;
        }
        // The closing brace stays.
        self.json.take_out(after_cards..self.json.position() - 1);
        Ok(Found {
            is_object: true,
            is_set: true,
            ..Found::default()
        })
    }
}

/// A name, its translations or several aliases.
fn texts(value: Value) -> Vec<String> {
    match value {
        Value::Array(items) => items.iter().map(text_of).collect(),
        Value::Object(table) => table
            .get("en")
            .into_iter()
            .chain(table.values())
            .map(text_of)
            .collect(),
        other => vec![text_of(&other)],
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::assets::files::{MemoryFiles, Store};

    /// What is left of `text` when only `C` is asked for. Both have `'` for `"`.
    fn sifted(text: &str, keeps_lines: bool) -> Result<String, Problem> {
        let mut files = MemoryFiles::new();
        files.insert("cards.json", text.replace('\'', "\""));
        let file = Store::Memory(Arc::new(files)).entry("cards.json");
        let sieve = Sieve {
            is_wanted: &|name| name == "C",
            name_key: None,
        };
        let (extract, _) = sieve.sift(&file, keeps_lines)?;
        Ok(String::from_utf8(extract.bytes).unwrap().replace('"', "'"))
    }

    #[test]
    fn every_shape_keeps_its_first_card_and_those_asked_for() {
        let cases = [
            (
                "\u{feff}[{'name':'A'},{'name':'B'},{'name':'C'},{'name':'D'}]",
                "[{'name':'A'},{'name':'C'}]",
            ),
            (
                "[1,{'name':'B'},2,{'name':'B'},{'id':'C','name':'D'}]",
                "[1,2,{'id':'C','name':'D'}]",
            ),
            (
                "{'n':2,'data':[{'title':'A'},{'title':'B'}]}",
                "{'n':2,'data':[{'title':'A'}]}",
            ),
            (
                "{'A':{'hp':1},'B':{'hp':2},'C':{'hp':3}}",
                "{'A':{'hp':1},'C':{'hp':3}}",
            ),
            (
                "{'data':{'A':[{'name':'A'}],'B':[{'name':'B'}],'C':[{'name':'C'},{'name':'C'}]}}",
                "{'data':{'A':[{'name':'A'}],'C':[{'name':'C'},{'name':'C'}]}}",
            ),
            (
                "[{'size':2,'cards':[{'name':'A'},{'name':'B'}],'name':'Set','year':1}]",
                "[{ 'cards':[{'name':'A'}]}]",
            ),
            (
                "{'moves':[{'name':'X'},{'name':'Y'}],'name':'A'}\n{'name':'B'}\n{'name':'D'}\n{'name':'C'}",
                "{'moves':[{'name':'X'},{'name':'Y'}],'name':'A'}\n{'name':'B'}\n{'name':'C'}",
            ),
        ];
        for (whole, left) in cases {
            assert_eq!(sifted(whole, false).unwrap(), left);
        }
    }

    #[test]
    fn a_card_stays_on_its_line() {
        let left = sifted("[{'name':'A'},\n{\n'name':'B'},\n{'name':'C'}]", true);
        assert_eq!(left.unwrap(), "[{'name':'A'}\n\n,\n{'name':'C'}]");
    }

    #[test]
    fn a_mistake_in_a_skipped_card_is_found() {
        let refusal = sifted("[{'name':'A'},\n{'name':'B','text':no}]", false).unwrap_err();
        assert!(
            refusal.message().contains("after byte 34"),
            "{}",
            refusal.message()
        );
    }
}
