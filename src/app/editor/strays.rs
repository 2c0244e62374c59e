//! Edits whose piece has been renamed or removed: they can be moved to another, or dropped.

use serde::Deserialize;
use serde_json::{Value, json};

use super::places;
use super::subject::{Named, Reading, Subject};
use super::workspace::Workspace;
use crate::app::edits::{Form, Part};
use crate::app::open_game::OpenGame;
use crate::base::names::{nearest, slug};
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{EVERY_PIECE, FOR_ROW, RowCells, TableHeading, names_set};

/// Each guess looks at every piece.
const MOST_LISTED: usize = 50;

#[derive(Deserialize)]
pub(crate) struct Verdict {
    file: String,
    set: String,
    piece: Option<String>,
    /// With none, the edit is dropped.
    to: Option<Named>,
}

/// Those in files that can be changed, each with that file's index.
fn strays<'a>(
    workspace: &'a Workspace,
    saved: &'a Reading,
) -> impl Iterator<Item = (usize, &'a TableHeading, Option<&'a RowCells>)> {
    // Against a set that could not be read, every edit would look lost.
    let is_unread = |key: &str| {
        let mut sets = saved.sets().filter(|own| own.set.pieces.is_empty());
        saved.game().sets.is_empty() || sets.any(|own| names_set(key, &own.set.id))
    };
    let strays = saved.ledger.strays.iter();
    let strays = strays.filter(move |(heading, _)| !is_unread(&heading.set));
    strays.filter_map(|(heading, cells)| {
        let file = workspace.overrides_called(&heading.file)?;
        Some((file, heading, cells.as_ref()))
    })
}

fn fields_of(
    workspace: &Workspace,
    file: usize,
    heading: &TableHeading,
) -> Vec<(String, toml_edit::Value)> {
    let document = &workspace.files[file].document;
    let path = places::path_of(heading);
    let entries = document.table(&path).into_iter().flat_map(|own| own.iter());
    // Straight under a set's heading, a table is a piece's and no field.
    let entries = entries.filter(|(_, item)| heading.piece.is_some() || !item.is_table_like());
    let field = |key: &str| Some((key.to_owned(), document.get(&path, key)?));
    entries.filter_map(|(key, _)| field(key)).collect()
}

fn guess<'a>(
    saved: &'a Reading,
    heading: &TableHeading,
    cells: Option<&RowCells>,
) -> Option<Subject<'a>> {
    let is_named = |id: &str| names_set(&heading.set, id);
    let sets = saved
        .sets()
        .filter(|own| is_named(&own.set.id) || is_named(&own.record.family));
    let mut pieces: Vec<Subject> = sets.flat_map(|own| own.pieces()).collect();
    if pieces.is_empty() {
        pieces = saved.sets().flat_map(|own| own.pieces()).collect();
    }
    if let Some(cells) = cells {
        let likeness = |own: &Subject| own.row().map_or(0, |row| cells.likeness(row));
        let best = pieces.into_iter().rev().max_by_key(likeness);
        return best.filter(|best| likeness(best) > 0);
    }
    let wanted = slug(heading.piece.as_ref()?);
    let ids = || pieces.iter().map(|own| &*own.piece.id);
    let in_part = || ids().find(|id| id.contains(&wanted) || wanted.contains(id));
    let id = nearest(&wanted, ids()).or_else(in_part)?;
    pieces.iter().find(|own| own.piece.id == id).copied()
}

pub(crate) fn list(open: &OpenGame) -> Result<Value, Report> {
    let (workspace, saved) = Workspace::open(open, true)?;
    let described = |(file, heading, cells): (usize, &TableHeading, Option<&RowCells>)| {
        let fields = fields_of(&workspace, file, heading).into_iter();
        let fields = fields.filter(|(key, _)| key != FOR_ROW);
        let guess = guess(&saved, heading, cells);
        json!({
            "file": heading.file,
            "set": heading.set,
            "piece": heading.piece,
            "fields": fields.map(|(key, value)| json!([key, Form::of(value).1])).collect::<Value>(),
            "cells": cells.map(|cells| &cells.cells),
            "guess": guess.map(|own| json!({ "set": own.of.set.id, "piece": own.piece.id })),
        })
    };
    Ok(strays(&workspace, &saved)
        .take(MOST_LISTED)
        .map(described)
        .collect())
}

pub(super) fn settle(
    workspace: &mut Workspace,
    saved: &Reading,
    verdict: &Verdict,
) -> Result<(String, Value), Report> {
    let heading = TableHeading {
        file: verdict.file.clone(),
        set: verdict.set.clone(),
        piece: verdict.piece.clone(),
    };
    let file = strays(workspace, saved).find(|(_, own, _)| **own == heading);
    let gone = || {
        Problem::error(
            Code::EditConflict,
            "that edit has been dealt with elsewhere",
        )
    };
    let (file, ..) = file.ok_or_else(gone)?;
    let path = places::path_of(&heading);
    let fields = fields_of(workspace, file, &heading);
    let mut label = heading.piece.clone().unwrap_or(heading.set.clone());
    let mut is_moved = false;
    if let Some(to) = &verdict.to {
        let subject = saved.find(to)?;
        label = subject.piece.name.clone();
        let mut layer = places::own_layer(workspace, subject, file);
        let is_for_set = heading.piece.as_deref() == Some(EVERY_PIECE)
            || fields.iter().any(|(key, _)| key == "add");
        if let Some(piece) = heading.piece.as_deref().filter(|_| is_for_set) {
            layer.path.splice(1.., [piece.into()]);
        }
        // One that was for all the versions of a deck stays so.
        if names_set(&heading.set, &subject.of.record.family) {
            layer.path[0] = Part::from(&*heading.set);
        }
        let document = &mut workspace.files[file].document;
        is_moved = heading.piece.is_some() && document.move_table(&path, &layer.path).is_some();
        if is_moved {
            document.remove(&layer.path, FOR_ROW);
        }
        for (key, value) in fields.iter().filter(|(key, _)| key != FOR_ROW).cloned() {
            if is_for_set {
                workspace.files[file]
                    .document
                    .set(&layer.path, &key, value)?;
            } else {
                places::write(workspace, subject, &layer, &key, value)?;
            }
        }
    }
    let document = &mut workspace.files[file].document;
    match heading.piece {
        _ if is_moved => {}
        Some(_) => _ = document.remove_table(&path),
        None => fields
            .iter()
            .for_each(|(key, _)| _ = document.remove(&path, key)),
    }
    Ok((label, json!({})))
}
