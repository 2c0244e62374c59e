//! Streams a card database, and keeps only the cards that are asked for.
//!
//! What is left is JSON of the same shape, to be read like any small file. The first card of each
//! list stays too, since the shape is told from it.

use std::collections::BTreeSet;
use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::recorder::Recording;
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
        // Only the end of the first value shows whether it held the cards, or was one of them.
        let mut top = Level::Wrapper;
        loop {
            let recording = Recording::new(keeps_lines);
            let mut pass = Pass {
                sieve: self,
                recording: &recording,
                meanings: FxHashMap::default(),
                skipped: Skipped::default(),
            };
            let outcome = recording
                .reader(file.stream()?)
                .map_err(serde_json::Error::io)
                .and_then(|reader| pass.read(reader, top));
            let skipped = pass.skipped;
            match outcome {
                Ok(true) => {
                    let bytes = recording.finish();
                    return Ok((Extract { bytes, keeps_lines }, skipped));
                }
                Ok(false) => top = Level::Card,
                Err(error) => {
                    return Err(refusal(&error, &recording).at(Place::File(file.shown().into())));
                }
            }
        }
    }
}

fn refusal(error: &serde_json::Error, recording: &Recording) -> Problem {
    if recording.is_too_long() {
        let message = format!(
            "the cards that the list may mean come to more than the limit of {} MB",
            limits::TEXT_FILE_BYTES / 1_000_000
        );
        return Problem::error(Code::PastLimit, message).help(
            "use a shorter list; if the cards' names are not under `name`, choose the column of names",
        );
    }
    Problem::error(
        Code::SpreadsheetUnreadable,
        format!("this cannot be read as JSON in UTF-8: {error}"),
    )
    .help("save or download the file again")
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
    recording: &'a Recording,
    meanings: FxHashMap<String, Meaning>,
    skipped: Skipped,
}

impl<'a> Pass<'a> {
    /// False if there are several values, though `top` is that of a lone one.
    fn read(&mut self, reader: impl std::io::Read, top: Level) -> serde_json::Result<bool> {
        let mut json = serde_json::Deserializer::from_reader(reader);
        self.at(top).deserialize(&mut json)?;
        // A lone card would be taken for a wrapper, so the second stays as well.
        let mut is_second = true;
        loop {
            let start = self.recording.position();
            match json.end() {
                Ok(()) => return Ok(true),
                Err(error) if error.is_io() => return Err(error),
                Err(_) if top == Level::Wrapper => return Ok(false),
                Err(_) => {}
            }
            let found = self.at(top).deserialize(&mut json)?;
            if !std::mem::take(&mut is_second) {
                self.keep_if_wanted(start, found);
            }
        }
    }

    fn at(&mut self, level: Level) -> Walker<'_, 'a> {
        Walker { pass: self, level }
    }

    /// Takes the value after `start` out again if it is a card that nobody asked for.
    fn keep_if_wanted(&mut self, start: usize, found: Found) {
        let is_spare = found.is_object && !found.is_wanted && !found.is_set;
        if let Some(name) = found.name.filter(|_| is_spare) {
            self.skip(start, name);
        }
    }

    fn skip(&mut self, start: usize, name: String) {
        self.recording.take_out(start..self.recording.position());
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
            "id" | "code" | "aliases" | "facename" => Meaning::Alias,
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

    fn wrapper<'de, M: MapAccess<'de>>(&mut self, mut map: M) -> Result<Found, M::Error> {
        let mut is_first = true;
        let mut holds_only_objects = true;
        loop {
            let start = self.recording.position();
            let Some(key) = map.next_key::<String>()? else {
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
            let found = map.next_value_seed(self.at(level))?;
            holds_only_objects &= found.is_object && !is_wrapper;
            // Cards under their names or codes, or each card's printings under its name.
            let is_card = if found.is_object {
                holds_only_objects && !found.is_set
            } else {
                found.name.as_ref() == Some(&key)
            };
            if is_card && !is_first && !found.is_wanted && !(self.sieve.is_wanted)(&key) {
                self.skip(start, found.name.unwrap_or(key));
            }
            is_first = false;
        }
    }

    fn card<'de, M: MapAccess<'de>>(&mut self, mut map: M) -> Result<Found, M::Error> {
        let opening = self.recording.position();
        let mut names = Vec::new();
        let mut others = Vec::new();
        loop {
            let start = self.recording.position();
            let Some(key) = map.next_key::<String>()? else {
                break;
            };
            if key == "cards" {
                let cards = map.next_value_seed(self.at(Level::Wrapper))?;
                if !cards.is_object && cards.name.is_some() {
                    return self.rest_of_set(map, opening..start);
                }
                continue;
            }
            match self.meaning(&key) {
                Meaning::Other => drop(map.next_value::<IgnoredAny>()?),
                Meaning::Name if key == "name" => drop(names.splice(..0, texts(map.next_value()?))),
                Meaning::Name => names.extend(texts(map.next_value()?)),
                Meaning::Kind => {
                    let kind = text_of(&map.next_value()?);
                    if self.skipped.kinds.len() < REMEMBERED {
                        self.skipped.kinds.insert(kind);
                    }
                }
                meaning => others.extend(
                    texts(map.next_value()?)
                        .into_iter()
                        .map(|text| (meaning, text)),
                ),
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
    fn rest_of_set<'de, M: MapAccess<'de>>(
        &mut self,
        mut map: M,
        before_cards: std::ops::Range<usize>,
    ) -> Result<Found, M::Error> {
        self.recording.blank_comma(before_cards.end);
        self.recording.take_out(before_cards);
        let after_cards = self.recording.position();
        while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
        // The closing brace stays.
        self.recording
            .take_out(after_cards..self.recording.position() - 1);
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

/// Reads one value.
struct Walker<'p, 'a> {
    pass: &'p mut Pass<'a>,
    level: Level,
}

impl<'de> DeserializeSeed<'de> for Walker<'_, '_> {
    type Value = Found;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Found, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($method:ident($($kind:ty)?),)*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<Found, E> {
            Ok(Found::default())
        }
    )*};
}

impl<'de> Visitor<'de> for Walker<'_, '_> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("cards")
    }

    pass_over! {
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str),
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Found, S::Error> {
        let Some(first) = items.next_element_seed(self.pass.at(Level::Card))? else {
            return Ok(Found::default());
        };
        let mut list = Found {
            name: first.name,
            is_wanted: first.is_wanted,
            ..Found::default()
        };
        loop {
            let start = self.pass.recording.position();
            let Some(found) = items.next_element_seed(self.pass.at(Level::Card))? else {
                return Ok(list);
            };
            list.is_wanted |= found.is_wanted;
            self.pass.keep_if_wanted(start, found);
        }
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Found, M::Error> {
        match self.level {
            Level::Wrapper => self.pass.wrapper(map),
            Level::Card => self.pass.card(map),
        }
    }
}
