//! A set as a table, with a row for each piece.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::Table;

use super::columns::{self, Column};
use super::fields::{self, Typed};
use super::subject::{Reading, SetSubject};
use super::workspace::Workspace;
use super::{draft, pieces, places};
use crate::app::open_game::OpenGame;
use crate::base::limits;
use crate::base::names::{field_key, fold};
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::model::headers::{self, Purpose};

#[derive(Deserialize)]
pub(crate) struct Wanted {
    set: String,
    /// The first row of what has been pasted.
    #[serde(default)]
    cells: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Changes {
    set: String,
    rows: Vec<RowChange>,
    #[serde(default)]
    in_all_versions: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RowChange {
    /// With none, the row is new.
    piece: Option<String>,
    row: Option<String>,
    #[serde(default)]
    fields: Vec<Typed>,
    #[serde(default)]
    is_deleted: bool,
}

fn refuse_too_long(rows: usize) -> Result<(), Problem> {
    if rows <= limits::TABLE_ROWS {
        return Ok(());
    }
    let limit = limits::TABLE_ROWS;
    let message = format!("that is {rows} rows, and the page's table has room for {limit}");
    Err(Problem::error(Code::PastLimit, message).help("keep so large a set in a spreadsheet"))
}

/// Without those that only hold the set's own lists and tables, or a picture's crop.
fn columns_of(set: SetSubject) -> Vec<Column> {
    let Some(first) = set.set.pieces.first() else {
        return Vec::new();
    };
    let is_in_a_row = |key: &str| {
        let mut rows = set.record.rows.iter();
        rows.any(|row| row.fields.get(key).is_some())
    };
    let fields = columns::editable(set.set, first).map(|(field, _)| field);
    let fields = fields.filter(|field| {
        !(field.value.is_object() || field.value.is_array()) || is_in_a_row(&field.key)
    });
    let fields = fields.filter(|field| !matches!(&*field.key, "art_focus" | "art_zoom"));
    let mut all: Vec<Column> = fields.map(|field| Column::of(set.set, field)).collect();
    all.extend(columns::suggested(set.set, first, &all));
    all
}

pub(crate) fn view(open: &OpenGame, wanted: &Wanted) -> Result<Value, Report> {
    let (workspace, saved) = Workspace::open(open, true)?;
    let set = saved.set(&wanted.set)?;
    refuse_too_long(set.set.pieces.len())?;
    let columns = columns_of(set);
    let rows = set.pieces().map(|subject| {
        let cell = |column: &Column| {
            let written = places::written(&workspace, subject, &column.key);
            let (form, text) = draft::shown(subject, column, written.as_ref()).unzip();
            json!({
                "form": form.unwrap_or(column.form),
                "text": text.unwrap_or_default(),
                "saved": written.map(|written| written.text()),
            })
        };
        let cells: Value = columns.iter().map(cell).collect();
        json!({ "piece": subject.piece.id, "row": subject.row_digest(), "cells": cells })
    });
    let others = set.family().filter(|other| other.set.id != set.set.id);
    Ok(json!({
        "rows": rows.collect::<Value>(),
        "columns": columns,
        "versions": others.map(|other| &other.set.title).collect::<Vec<_>>(),
    }))
}

/// The column that each pasted cell would head, and whether they look like headers at all.
pub(crate) fn headers(open: &OpenGame, wanted: &Wanted) -> Result<Value, Report> {
    let (_, saved) = Workspace::open(open, true)?;
    let set = saved.set(&wanted.set)?;
    let columns = columns_of(set);
    let cells = &wanted.cells[..wanted.cells.len().min(limits::FIELDS)];
    let named = |header: &str| {
        let is_it =
            |own: &&Column| own.key == field_key(header) || fold(&own.label) == fold(header);
        columns
            .iter()
            .find(is_it)
            .filter(|_| !fold(header).is_empty())
    };
    let by_meaning = |header: &str| {
        let purpose = headers::purpose_of_header(header);
        let is_it = |own: &&Column| match &*own.key {
            "name" => headers::name_rank(header).is_some(),
            "count" => headers::is_count(header),
            key => purpose != Purpose::Other && headers::purpose_of(key, key) == purpose,
        };
        columns.iter().find(is_it)
    };
    let mut taken: FxHashSet<String> = (cells.iter())
        .filter_map(|header| Some(named(header)?.key.clone()))
        .collect();
    let mut given = FxHashSet::default();
    let column = |header: &String| {
        let meant = || by_meaning(header).filter(|own| taken.insert(own.key.clone()));
        let column = named(header).or_else(meant).cloned();
        let column = column.unwrap_or_else(|| Column::new(set.set, &field_key(header)));
        let is_field = !fields::NO_FIELDS.contains(&&*column.key);
        (is_field && given.insert(column.key.clone())).then_some(column)
    };
    let filled = cells.iter().filter(|cell| !cell.trim().is_empty());
    let is_header = |cell: &&String| named(cell).is_some() || headers::is_known(cell);
    let is_number = |cell: &String| cell.trim().parse::<f64>().is_ok();
    let known = filled.clone().filter(is_header).count();
    let is_role = |cell: &String| {
        named(cell).is_some() || headers::name_rank(cell).is_some() || headers::is_count(cell)
    };
    let are_headers =
        cells.iter().any(is_role) && !cells.iter().any(is_number) && known * 3 >= filled.count();
    Ok(json!({
        "areHeaders": are_headers,
        "columns": cells.iter().map(column).collect::<Vec<_>>(),
    }))
}

pub(super) fn save(
    workspace: &mut Workspace,
    saved: &Reading,
    changes: &Changes,
) -> Result<(String, Value), Report> {
    refuse_too_long(changes.rows.len())?;
    let set = saved.set(&changes.set)?;
    let mut deleted = Vec::new();
    let mut refused = Vec::new();
    for change in &changes.rows {
        let Some(id) = &change.piece else {
            continue;
        };
        let subject = set.find(id, change.row.as_deref())?;
        if change.is_deleted {
            deleted.push(subject);
            continue;
        }
        let fields = &change.fields;
        fields::refuse_overtaken(workspace, subject, fields)
            .map_err(|problem| problem.help("discard your changes to see what it is now"))?;
        refused.extend(fields::apply(
            workspace,
            subject,
            fields,
            changes.in_all_versions,
        )?);
    }
    if !refused.is_empty() {
        return Err(Report::new(refused, Vec::new()));
    }
    for change in changes.rows.iter().filter(|own| own.piece.is_none()) {
        let mut row = Table::new();
        for typed in &change.fields {
            row.extend(typed.value()?.map(|value| (&typed.key, value)));
        }
        pieces::insert(workspace, set, None, row)?;
    }
    pieces::remove(workspace, &mut deleted)?;
    Ok((set.set.title.clone(), json!({})))
}
