//! Lets `text_de` stand in for `text`.
//!
//! Each layer of fields is translated by itself, so a row's own `text` is never replaced by a
//! translation of the default that it replaces.

use std::borrow::Cow;

use super::untranslated::missing;
use crate::base::problem::Problem;
use crate::load::toml_file::{Item, Table};
use crate::model::fields::{Field, Fields, Value};
use crate::model::words::Languages;

/// The fields in the language that is printed, without the keys of any language.
pub(crate) fn fields<'a>(all: &'a Fields, languages: &Languages) -> Cow<'a, Fields> {
    if languages.codes.is_empty() {
        return Cow::Borrowed(all);
    }
    let mut chosen = Fields::default();
    for (key, field) in standing(all.iter().map(|f| (&*f.key, &f.value, f)), languages) {
        let header = match chosen.get(key) {
            Some(plain) => plain.header.clone(),
            None if key == &*field.key => field.header.clone(),
            None => field.header.as_ref().map(|_| key.into()),
        };
        chosen.set(Field {
            key: if key == &*field.key {
                field.key.clone()
            } else {
                key.into()
            },
            value: value(&field.value, languages),
            place: field.place.clone(),
            header,
        });
    }
    Cow::Owned(chosen)
}

/// The entries that count, each under its plain key, with those that win last.
fn standing<'a, T>(
    entries: impl Iterator<Item = (&'a str, &'a Value, T)>,
    languages: &Languages,
) -> Vec<(&'a str, T)> {
    let mut ranked = Vec::new();
    for (key, value, entry) in entries {
        match languages.split(key) {
            None => ranked.push((0, key, entry)),
            Some(_) if value == "" => {}
            Some((stem, language)) if languages.is_chosen(language) => {
                ranked.push((2, stem, entry))
            }
            Some((stem, 0)) => ranked.push((1, stem, entry)),
            Some(_) => {}
        }
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    ranked
        .into_iter()
        .map(|(_, key, entry)| (key, entry))
        .collect()
}

/// The same inside lists and tables.
fn value(whole: &Value, languages: &Languages) -> Value {
    match whole {
        Value::Array(items) => items.iter().map(|item| value(item, languages)).collect(),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, item)| (&**key, item, item));
            let entries = standing(entries, languages).into_iter();
            entries
                .map(|(key, item)| (key, value(item, languages)))
                .collect()
        }
        other => other.clone(),
    }
}

/// `known`, and those keys of `table` that translate one of `worded`.
pub(crate) fn keys<'a>(
    table: &Table<'a>,
    known: &[&'a str],
    worded: &[&str],
    languages: &Languages,
) -> Vec<&'a str> {
    let translates = |key: &&str| {
        let stem = languages.split(key).map(|(stem, _)| stem);
        stem.is_some_and(|stem| worded.contains(&stem) && known.contains(&stem))
    };
    let own = table.items().map(|item| item.key).filter(translates);
    known.iter().copied().chain(own).collect()
}

/// The item that says `key` in just that language.
pub(crate) fn item<'a>(table: &Table<'a>, key: &str, languages: &Languages) -> Option<Item<'a>> {
    table.items().find(|item| {
        let parts = languages.split(item.key);
        parts.is_some_and(|(stem, language)| stem == key && languages.is_chosen(language))
    })
}

/// The item in the language that is printed, or else in the game's own.
pub(crate) fn item_or_own<'a>(
    table: &Table<'a>,
    key: &str,
    languages: &Languages,
) -> Option<Item<'a>> {
    item(table, key, languages)
        .or_else(|| item(table, key, &languages.own()))
        .or_else(|| table.get(key))
}

/// The text of `key`, with a warning if it had to be taken from the game's own language.
pub(crate) fn text(
    table: &Table,
    key: &str,
    languages: &Languages,
    problems: &mut Vec<Problem>,
) -> Option<String> {
    let found = item_or_own(table, key, languages)?;
    if languages.translation().is_some() && item(table, key, languages).is_none() {
        problems.push(missing(key, languages).at(found.place()));
    }
    found.text().map_err(|problem| problems.push(problem)).ok()
}
