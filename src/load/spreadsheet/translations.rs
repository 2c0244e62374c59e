//! Columns such as `Text DE`, which follow their own column whatever role or key that is given.

use std::sync::Arc;

use super::choices::Choices;
use super::columns::{free_key, rename};
use super::table::{CardTable, Column};
use crate::base::names::{field_key, fold};
use crate::load::definition::Definition;
use crate::model::words::Languages;

/// A column that is out of its table. Meanwhile it has a key that no other column can be given.
pub(super) struct Aside {
    index: usize,
    column: Column,
    own_key: Arc<str>,
}

/// Takes them out, so that none is guessed to hold the names or counts.
pub(super) fn set_aside(
    table: &mut CardTable,
    choices: &Choices,
    languages: &Languages,
) -> Vec<Aside> {
    let is_named = |column: &Column| {
        let mut named = choices.columns.iter();
        named.any(|(_, chosen)| fold(&chosen.text) == fold(&column.header))
    };
    for index in 0..table.columns.len() {
        // Beside `Text DE`, `Text EN` is simply the text.
        let column = &table.columns[index];
        if let Some((stem, 0)) = languages.split(&column.key)
            && !is_named(column)
            && table.columns.iter().all(|other| &*other.key != stem)
        {
            let header = without_ending(&column.header, stem).into();
            let key: Arc<str> = stem.into();
            rename(table, index, key.clone());
            let fields = table
                .records
                .iter_mut()
                .flat_map(|row| row.fields.iter_mut());
            for field in fields.filter(|field| field.key == key) {
                field.header = Some(Arc::clone(&header));
            }
            table.columns[index].header = header;
        }
    }
    let mut aside = Vec::new();
    for index in (0..table.columns.len()).rev() {
        let column = &table.columns[index];
        if languages.split(&column.key).is_some() && !is_named(column) {
            let own_key = column.key.clone();
            rename(table, index, format!("\0{own_key}").into());
            aside.push(Aside {
                index,
                column: table.columns.remove(index),
                own_key,
            });
        }
    }
    aside.reverse();
    aside
}

/// `Rules text` for `Rules text (EN)`, whose key without the language is `stem`.
fn without_ending<'a>(header: &'a str, stem: &str) -> &'a str {
    let mut starts = header.char_indices().map(|(at, _)| &header[..at]);
    starts
        .find(|start| field_key(start) == stem)
        .unwrap_or(header)
}

/// Puts them back, under the keys that their own columns have been given.
pub(super) fn put_back(table: &mut CardTable, aside: Vec<Aside>, set: &mut Definition) {
    let languages = &set.languages;
    for Aside {
        index,
        column,
        own_key,
    } in aside
    {
        let stem = languages
            .split(&own_key)
            .map_or(&*own_key, |(stem, _)| stem);
        let ending = &own_key[stem.len()..];
        let leader = table.columns.iter().find(|column| {
            let key = field_key(&column.header);
            key == stem || languages.split(&key) == Some((stem, 0))
        });
        let leader = leader.map_or(stem, |column| &column.key).to_owned();
        let key = match languages.split(&leader) {
            None => free_key(table, &format!("{leader}{ending}")),
            Some(_) => free_key(table, &own_key),
        };
        table.columns.insert(index, column);
        rename(table, index, key);
        let roles = set.twins.iter().filter(|[_, column]| **column == *leader);
        let twins = roles.map(|[role, _]| {
            [
                format!("{role}{ending}").into(),
                table.columns[index].key.clone(),
            ]
        });
        set.translated_twins.extend(twins);
    }
}
