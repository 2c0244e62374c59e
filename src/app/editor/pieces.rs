//! Adds, copies and deletes pieces.

use serde_json::{Value, json};
use toml_edit::Table;

use super::places::{self, Reach};
use super::subject::{Named, Reading, SetSubject, Subject};
use super::workspace::{FileRole, Workspace};
use super::{art, columns, flashcards};
use crate::app::edits::{Form, Part, to_toml};
use crate::assets::files::Wanted;
use crate::base::names::slug;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{self, FOR_ROW};
use crate::model::fields::Field;
use crate::model::game::Kind;
use crate::model::headers::{self, Purpose};

/// What is true of one piece only, or says where it is written.
const NOT_COPIED: &[&str] = &["id", "aliases", "add", FOR_ROW];

pub(super) fn add(
    workspace: &mut Workspace,
    saved: &Reading,
    set: &str,
) -> Result<(String, Value), Report> {
    let set = saved.set(set)?;
    let name = free_name(set, &format!("New {}", set.set.kind.noun()));
    let mut row = Table::new();
    row.insert("name", (&name).into());
    let id = insert(workspace, set, None, row)?;
    Ok((name, json!({ "set": set.set.id, "piece": id })))
}

pub(super) fn copy(
    workspace: &mut Workspace,
    saved: &Reading,
    piece: &Named,
) -> Result<(String, Value), Report> {
    let subject = saved.find(piece)?;
    let name = free_name(subject.of, &format!("{} copy", subject.piece.name));
    let mut row = as_row(workspace, subject);
    put(&mut row, "name", (&name).into());
    if subject.piece.count == 0 {
        put(&mut row, "count", 1.into());
    }
    let id = insert(workspace, subject.of, Some(subject), row)?;

    // What is made from the id or the name, such as the name of a picture, stays as it was.
    let changed = workspace.read(saved)?;
    let twin = changed.set(&piece.set)?.find(&id, None)?;
    let differs = |field: &&Field| {
        let theirs = twin.piece.fields.get(&field.key);
        theirs.is_some_and(|theirs| theirs.value != field.value)
            && matches!(headers::purpose(field), Purpose::Picture | Purpose::Icon)
    };
    let kept = subject.piece.typed().filter(differs);
    let mut kept: Vec<(String, toml_edit::Value)> = kept
        .map(|own| (own.key.to_string(), literal(own)))
        .collect();
    kept.extend(art::picture_by_id(workspace, subject));
    workspace.find_rows();
    for (key, value) in kept {
        places::set(workspace, twin, &key, value, true)?;
    }
    Ok((name, json!({ "set": piece.set, "piece": id })))
}

pub(super) fn delete(
    workspace: &mut Workspace,
    saved: &Reading,
    piece: &Named,
) -> Result<(String, Value), Report> {
    let subject = saved.find(piece)?;
    let is_gone = remove(workspace, &mut [subject])?;
    Ok((subject.piece.name.clone(), json!({ "isGone": is_gone })))
}

/// Takes pieces of one set out of their files, and gives no copies to any that is written in a file
/// which cannot be changed. Returns whether all are gone.
pub(super) fn remove(workspace: &mut Workspace, subjects: &mut [Subject]) -> Result<bool, Problem> {
    let mut are_gone = true;
    // From the last, so that the rows that are still to go keep their places.
    subjects.sort_by_key(|subject| std::cmp::Reverse(subject.index));
    for &subject in subjects.iter() {
        let layers = places::layers(workspace, subject);
        let row = layers.iter().find(|layer| layer.reach == Reach::Row);
        let row = row.filter(|_| subject.of.has_rows());
        if row.is_none() && layers.iter().all(|layer| layer.reach != Reach::Addition) {
            are_gone = false;
            places::set(workspace, subject, "count", 0.into(), false)?;
            continue;
        }
        for (file, path) in places::tables_naming(workspace, subject) {
            workspace.files[file].document.remove_table(&path);
        }
        if let Some(row) = row {
            workspace.game_file_mut()?.remove_table(&row.path);
        }
    }
    let Some(set) = subjects.first().map(|subject| subject.of) else {
        return Ok(true);
    };
    if are_gone && subjects.len() == set.set.pieces.len() && workspace.new_ids.is_empty() {
        let message = format!("a set needs at least one {}", set.set.kind.noun());
        return Err(Problem::error(Code::NothingToPrint, message).help("delete the set instead"));
    }
    Ok(are_gone)
}

/// Adds a piece below `above`, or else last, and returns its id.
pub(super) fn insert(
    workspace: &mut Workspace,
    set: SetSubject,
    above: Option<Subject>,
    mut row: Table,
) -> Result<String, Problem> {
    let refusal = || {
        let message = format!("no piece can be added to {}", set.set.title);
        Problem::error(Code::CannotWrite, message)
    };
    let row_key = load::row_key(set.set.kind.name()).ok_or_else(refusal)?;
    if above.is_none() {
        for (key, value) in needed_fields(set) {
            row.entry(&key).or_insert(value.into());
        }
    }
    let name = row.get("name").and_then(|name| name.as_value().cloned());
    let made = name.map_or_else(String::new, |name| slug(&Form::of(name).1));
    let id = free_id(workspace, set, &made);
    if let Some((path, _)) = workspace.set_paths(set) {
        if id != made {
            row.insert("id", (&id).into());
        }
        let above = above.and_then(|above| workspace.row_path(above));
        let index = match above.as_ref().and_then(|path| path.last()) {
            Some(Part::Index(index)) => index + 1,
            _ => usize::MAX,
        };
        let game = workspace.game_file_mut()?;
        game.insert_row(&path, row_key, index, row)
            .ok_or_else(refusal)?;
        return Ok(id);
    }
    let path = [Part::from(&*set.record.family), Part::from(&*id)];
    let overrides = workspace.overrides();
    overrides.set(&path, "add", true.into())?;
    if !row.contains_key("name") {
        overrides.set(&path, "name", "".into())?;
    }
    for (key, value) in row {
        if let Ok(value) = value.into_value() {
            overrides.set(&path, &key, flashcards::as_written(set.set, &key, value))?;
        }
    }
    Ok(id)
}

fn free_name(set: SetSubject, name: &str) -> String {
    let is_free = |name: &String| {
        let id = slug(name);
        set.pieces()
            .all(|own| own.piece.name != *name && own.piece.id != id)
    };
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let mut names = std::iter::once(name.to_owned()).chain(numbered);
    names.find(is_free).unwrap_or_default()
}

fn free_id(workspace: &mut Workspace, set: SetSubject, wanted: &str) -> String {
    let strays = set.reading.ledger.strays.iter().map(|(heading, _)| heading);
    let tables = set.record.tables.iter().map(|table| &table.heading);
    let labels = strays.chain(tables).flat_map(|heading| &heading.piece);
    let ids = set
        .family()
        .flat_map(|own| &own.set.pieces)
        .map(|own| &own.id);
    let taken: Vec<&String> = ids.chain(labels).collect();
    let stem = if wanted.is_empty() {
        set.set.kind.noun()
    } else {
        wanted
    };
    let first = if wanted.is_empty() { 1 } else { 2 };
    let numbered = (first..).map(|number| format!("{stem}-{number}"));
    let mut ids = (!wanted.is_empty())
        .then(|| wanted.to_owned())
        .into_iter()
        .chain(numbered);
    let is_free = |id: &String| {
        taken.iter().all(|own| !own.eq_ignore_ascii_case(id))
            && workspace
                .new_ids
                .insert((set.record.family.clone(), id.clone()))
    };
    ids.find(is_free).unwrap_or_default()
}

/// What a set's own template may not do without: the fields that every row has. The words are left
/// for the user to write, and the rest is as in the last row.
fn needed_fields(set: SetSubject) -> Vec<(String, toml_edit::Value)> {
    let Some(last) = set.pieces().rfind(|own| own.row().is_some()) else {
        return Vec::new();
    };
    let is_needed = |field: &&Field| {
        let key = &*field.key;
        let is_in_all = || {
            set.record
                .rows
                .iter()
                .all(|row| row.fields.get(key).is_some())
        };
        let is_own = matches!(key, "name" | "count" | "notes" | "origin");
        let is_translation = set.reading.game().languages.split(key).is_some();
        match set.set.kind {
            Kind::Map if key == "plan" => true,
            _ if columns::is_themed(last.piece) || is_own || is_translation => false,
            _ => {
                !NOT_COPIED.contains(&key) && !set.record.twins.contains(&field.key) && is_in_all()
            }
        }
    };
    let value = |field: &Field| match headers::purpose(field) {
        Purpose::Text | Purpose::Flavor | Purpose::Picture => "".into(),
        _ => literal(
            last.piece
                .typed()
                .find(|own| own.key == field.key)
                .unwrap_or(field),
        ),
    };
    let fields = last.row().into_iter().flat_map(|row| row.fields.iter());
    let fields = fields.filter(is_needed);
    fields
        .map(|field| (field.key.to_string(), value(field)))
        .collect()
}

/// A finished value, written so that any `{{` in it stays as it is.
fn literal(field: &Field) -> toml_edit::Value {
    match field.json() {
        Value::String(text) => text.replace("{{", "{{ '{{' }}").into(),
        other => to_toml(&other),
    }
}

/// Keeps the comment beside a value that it replaces.
fn put(row: &mut Table, key: &str, mut value: toml_edit::Value) {
    match row.get_mut(key).and_then(|old| old.as_value_mut()) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => {
            value.decor_mut().clear();
            row.insert(key, value.into());
        }
    }
}

/// The piece's row with its overrides, as a row of its own.
fn as_row(workspace: &Workspace, subject: Subject) -> Table {
    let written = workspace.row_path(subject);
    let written = written.and_then(|path| workspace.game_file()?.copy_of(&path));
    let mut row = written.unwrap_or_else(|| {
        let mut row = Table::new();
        row.insert("name", "".into());
        let rows = subject.row().into_iter();
        for field in rows.flat_map(|row| row.combination.iter().chain(row.fields.iter())) {
            let is_cell = field.header.is_some();
            let is_blank = is_cell && field.value == "" && {
                let finished = subject.piece.fields.get(&field.key);
                columns::is_themed(subject.piece) || finished.is_none_or(|own| own.value != "")
            };
            // A spreadsheet may name art that is yet to be drawn, which anywhere else is an error.
            let files = subject.of.reading.project.files();
            let is_absent = is_cell
                && headers::purpose(field) == Purpose::Picture
                && columns::is_themed(subject.piece)
                && files
                    .look_for(&field.text(), Wanted::Picture, None)
                    .is_none();
            if !is_blank && !is_absent && !subject.of.record.twins.contains(&field.key) {
                let value = if is_cell {
                    literal(field)
                } else {
                    to_toml(&field.json())
                };
                put(&mut row, &field.key, value);
            }
        }
        row
    });
    for layer in places::layers(workspace, subject).iter().rev() {
        let file = &workspace.files[layer.file];
        let is_own = !matches!(layer.reach, Reach::Row | Reach::WholeSet);
        let table = file.document.table(&layer.path).filter(|_| is_own);
        for (key, _) in table.into_iter().flat_map(|table| table.iter()) {
            let Some(mut value) = file.document.get(&layer.path, key) else {
                continue;
            };
            // An override's `{{ text }}` means the row's, which this takes the place of.
            let is_made = value.as_str().is_some_and(|text| text.contains("{{"));
            if let Some(finished) = subject.piece.fields.get(key).filter(|_| is_made) {
                value = literal(finished);
            }
            let languages = &subject.of.reading.game().languages;
            let is_translation = file.role == FileRole::Translation;
            let is_plain = languages.split(key).is_none();
            let key = if is_translation && is_plain {
                languages.key(key)
            } else {
                key.into()
            };
            put(&mut row, &key, value);
        }
    }
    row.retain(|key, _| !NOT_COPIED.contains(&key));
    row
}
