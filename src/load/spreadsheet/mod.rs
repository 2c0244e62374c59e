//! Rows from CSV, workbook and JSON files, as designers and fan databases really save them.
//!
//! A file becomes a [`grid::Grid`] of text, then a [`CardTable`] under its headers, then rows.

mod backs;
mod bare;
mod choices;
mod columns;
mod deck_table;
mod delimited;
mod excel;
mod filler;
mod grid;
mod header;
mod hidden;
mod json;
mod margins;
mod merged;
mod number_format;
mod open_document;
mod records;
mod shown;
mod subheaders;
mod table;
mod text;
mod totals;
mod translations;
mod workbook;
mod xml;

use std::sync::Arc;

pub(crate) use self::bare::prototype;
use self::choices::Choices;
pub(crate) use self::deck_table::listed_cards;
use self::grid::too_many_rows;
pub(crate) use self::json::{Sieve, Skipped};
use self::table::CardTable;
pub(crate) use self::workbook::sheets_of_pieces;
use super::definition::{Definition, Row};
use super::keys;
use super::options::OpenOptions;
use super::toml_file::{Item, Table};
use crate::assets::files::{Entry, Files, Wanted};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, hint};
use crate::model::fields::Field;

/// Adds the rows of the set's `data`, if it has any.
pub(super) fn add_data(set: &mut Definition, table: &Table, files: &Files, options: &OpenOptions) {
    if table.get("data").is_none() {
        for item in table
            .items()
            .filter(|item| keys::SPREADSHEET.contains(&item.key))
        {
            let problem = Problem::error(
                Code::UnknownKey,
                format!(
                    "`{}` is about a spreadsheet, but this set has none",
                    item.key
                ),
            );
            set.problems.push(
                problem
                    .at(item.key_place())
                    .help("name one, as `data = \"cards.csv\"`"),
            );
        }
        return;
    }
    let choices = Choices::of_set(table, options, &mut set.problems);
    let entry = table.read("data", &mut set.problems, |item| {
        files
            .find(&item.text()?, Wanted::Data, None)
            .map_err(|problem| problem.at(item.place()))
    });
    if let Some(entry) = entry {
        add_rows(set, &entry, files, &choices);
        if table.read("prototype", &mut set.problems, Item::flag) == Some(true) {
            bare::excuse_columns(set, files);
        }
    }
}

fn add_rows(set: &mut Definition, entry: &Entry, files: &Files, choices: &Choices) {
    let file: Arc<str> = entry.shown().into();
    let rows = read(entry, &file, files, choices, &mut set.problems).and_then(|mut table| {
        let aside = translations::set_aside(&mut table, choices, &set.languages);
        let roles = columns::assign(&mut table, choices, set);
        translations::put_back(&mut table, aside, set);
        if table.is_grid && !choices.is_literal {
            merged::join_rows(&mut table, &roles, choices, &mut set.problems);
            filler::remove(&mut table, &roles, choices, &mut set.problems);
            if set.defaults.get("name").is_none() {
                set.problems
                    .extend(filler::nameless(&table, &roles, choices));
            }
        }
        let template = set.defaults.get("template");
        let has_template = template.is_some_and(|name| !name.text().starts_with("plain-"));
        set.problems
            .extend(hidden::of_rows(&table, &roles, choices));
        set.problems
            .extend(hidden::of_columns(&table, &roles, has_template));
        match table.records.len() {
            0 => Err(
                Problem::error(Code::NothingToPrint, "there are no rows below the headers")
                    .at(table.place)
                    .help(hint![
                        "add a row for each piece; if these are not the headers, ",
                        choices.how_to_set("header_row", "0")
                    ]),
            ),
            rows if rows > limits::ROWS => Err(too_many_rows()),
            _ => Ok(table),
        }
    });
    match rows {
        Ok(table) => set.rows.extend(table.records.into_iter().map(|mut record| {
            set.problems.append(&mut record.problems);
            // The column stays under its own key too, for a template that reads it.
            for [role, column] in set.twins.iter().chain(&set.translated_twins) {
                let twin = record.fields.get(column).map(|cell| Field {
                    key: role.clone(),
                    ..cell.clone()
                });
                record.fields.extend(twin);
            }
            Row {
                from_spreadsheet: true,
                ..Row::new(record.fields, record.place)
            }
        })),
        Err(problem) if problem.file().is_some() => set.problems.push(problem),
        Err(problem) => set.problems.push(problem.at(Place::File(file))),
    }
}

/// Goes by what is in the file, since endings often mislead.
fn read(
    entry: &Entry,
    file: &Arc<str>,
    files: &Files,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<CardTable, Problem> {
    let bytes = files.read_up_to(entry, limits::TEXT_FILE_BYTES as u64)?;
    if workbook::is_one(&bytes) {
        let grid = workbook::read(&bytes, file, choices, problems)?;
        return records::under_headers(grid, choices, problems);
    }
    let text = text::decode(&bytes, file, choices, problems)?;
    if entry.ending().starts_with("json") || json::is_one(&text) {
        return json::read(text, file, choices, problems);
    }
    let grid = delimited::read(&text, file, choices)?;
    records::under_headers(grid, choices, problems)
}
