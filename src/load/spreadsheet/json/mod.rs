//! JSON card files, in the shapes in which fan databases publish them.

mod document;
mod scanner;
mod shapes;
mod sieve;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::IgnoredAny;

use self::document::{JsonDocument, JsonNode};
pub(crate) use self::sieve::{Sieve, Skipped};
use super::choices::Choices;
use super::columns::Keys;
use super::grid::{Grid, Hidden, too_many_columns, too_many_rows};
use super::records;
use super::table::{CardTable, Column, TableRow};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, Source};
use crate::model::fields::{Field, Fields, Value, text_of};
use crate::model::headers;

/// For a file whose ending does not say.
pub(super) fn is_one(text: &str) -> bool {
    text.trim_start().starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
}

pub(super) fn read(
    text: String,
    file: &Arc<str>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<CardTable, Problem> {
    let document = JsonDocument(Source::new(&**file, text));
    let cards = match &document.values()?[..] {
        [top] => shapes::cards(&document, top, choices, problems)?,
        lines => lines.to_vec(),
    };
    if cards.is_empty() {
        return Err(
            Problem::error(Code::NothingToPrint, "this file holds no list of cards")
                .help("it should look like `[{ \"name\": \"Sword\", \"text\": \"...\" }, ...]`"),
        );
    }
    if cards.len() > limits::ROWS {
        return Err(too_many_rows());
    }
    if cards
        .iter()
        .all(|card| card.key.is_none() && document.opens(card, '['))
    {
        return records::under_headers(grid(&document, &cards, file)?, choices, problems);
    }
    card_table(&document, &cards, file)
}

/// A list of lists is a table, with its headers in the first.
fn grid(
    document: &JsonDocument,
    rows: &[JsonNode],
    file: &Arc<str>,
) -> Result<Grid<'static>, Problem> {
    let mut grid = Grid::new(file.clone(), None);
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (1..).zip(document.children(cells)) {
            grid.put(row, column, text_of(&document.value(&cell)?).into())?;
        }
    }
    Ok(grid)
}

fn card_table(
    document: &JsonDocument,
    cards: &[JsonNode],
    file: &Arc<str>,
) -> Result<CardTable, Problem> {
    let mut table = CardTable {
        columns: Vec::new(),
        records: Vec::new(),
        place: Place::File(file.clone()),
        is_grid: false,
        hidden: Hidden::default(),
    };
    let mut keys = Keys::default();
    let mut indices = FxHashMap::default();
    let mut is_count = Vec::new();
    for card in cards {
        let mut members: Vec<JsonNode> = if document.opens(card, '{') {
            document.children(card).take(limits::FIELDS + 1).collect()
        } else {
            vec![JsonNode {
                key: Some("name".into()),
                span: card.span.clone(),
            }]
        };
        let own_name = card
            .key
            .as_ref()
            .filter(|_| document.opens(card, '{') && shapes::name_of(document, card).is_none());
        members.extend(own_name.map(|_| JsonNode {
            key: Some("name".into()),
            span: card.span.start..card.span.start,
        }));
        let mut fields = Fields::default();
        for member in members {
            let place = document
                .0
                .at(member.span.start..member.span.end.max(member.span.start + 1));
            let mut value = match own_name.filter(|_| member.span.is_empty()) {
                Some(name) => name.as_str().into(),
                None => document.value(&member)?,
            };
            // `Name` on one card and `name` on the next are one column.
            let header = member.key.unwrap_or_default();
            let index = *indices.entry(header.to_lowercase()).or_insert_with(|| {
                let key = keys.for_header(&header, "field");
                is_count.push(headers::is_count(&header));
                table.columns.push(Column {
                    key,
                    header: header.into(),
                    place: place.clone(),
                });
                table.columns.len() - 1
            });
            let column = table
                .columns
                .get(index)
                .filter(|_| index < limits::FIELDS)
                .ok_or_else(too_many_columns)?;
            if &*column.key == "name" {
                value = in_one_language(value);
            }
            // A database that has no count for a card has not forgotten it.
            if value != "" || !is_count[index] {
                fields.set(Field {
                    key: column.key.clone(),
                    value,
                    place,
                    header: Some(column.header.clone()),
                });
            }
        }
        let place = fields.get("name").map_or_else(
            || document.0.at(card.span.start..card.span.start + 1),
            |name| name.place.clone(),
        );
        table.records.push(TableRow {
            fields,
            place,
            follows_gap: false,
            merged: Vec::new(),
            problems: Vec::new(),
        });
    }
    Ok(table)
}

/// `{ "en": "Sword", "de": "Schwert" }` is `Sword`.
fn in_one_language(name: Value) -> Value {
    let translated = name.as_object().and_then(|names| {
        names
            .get("en")
            .or_else(|| names.values().find(|name| name.is_string()))
    });
    translated.cloned().unwrap_or(name)
}

#[cfg(test)]
mod tests;
