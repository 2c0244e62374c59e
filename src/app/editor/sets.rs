//! Adds, copies and deletes sets, and versions of them.

use serde::Deserialize;
use serde_json::{Value, json};
use toml_edit::{Array, Table, value};

use super::places;
use super::subject::{Reading, SetSubject};
use super::workspace::{FileRole, Workspace};
use crate::app::edits::{Document, Part};
use crate::base::names::{excerpt, slug};
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{self, EVERY_PIECE, names_set};
use crate::model::game::Kind;

/// The kinds that need nothing more than a name to be drawn.
const KINDS: &[&str] = &[
    "deck", "tokens", "tiles", "standees", "dice", "board", "box",
];

#[derive(Deserialize)]
pub(crate) struct NewSet {
    kind: String,
    title: String,
}

fn unwritable(title: &str) -> Problem {
    let message = format!("{title} is written in a way that the page cannot change");
    Problem::error(Code::CannotWrite, message).help("change it in game.toml")
}

fn free_id(saved: &Reading, wanted: &str) -> String {
    let is_free = |id: &String| {
        let mut taken = saved
            .sets()
            .flat_map(|own| [&own.set.id, &own.record.family]);
        !taken.any(|own| own.eq_ignore_ascii_case(id))
    };
    let wanted = &wanted[..wanted.floor_char_boundary(70)];
    let numbered = (2..).map(|number| format!("{wanted}-{number}"));
    let mut ids = std::iter::once(wanted.to_owned()).chain(numbered);
    ids.find(is_free).unwrap_or_default()
}

pub(super) fn add(
    workspace: &mut Workspace,
    saved: &Reading,
    NewSet { kind, title }: &NewSet,
) -> Result<(String, Value), Report> {
    if !KINDS.contains(&&**kind) {
        let message = format!("`{}` is not a kind of set that can be added", excerpt(kind));
        return Err(Problem::error(Code::BadValue, message).into());
    }
    let title = Some(title.trim()).filter(|title| !title.is_empty());
    let stem = title.map(slug).filter(|id| !id.is_empty());
    let id = free_id(saved, stem.as_ref().unwrap_or(kind));
    let mut set = Table::new();
    set.insert("id", (&id).into());
    set.extend(title.map(|title| ("title", title)));
    if kind == "deck" {
        set.insert("back", "plain-back.svg".into());
    }
    if kind == "box" {
        let held = saved
            .sets()
            .filter(|own| !matches!(own.set.kind, Kind::Box(_)));
        let mut families: Vec<&str> = held.map(|own| &*own.record.family).collect();
        families.dedup();
        set.insert("holds", value(Array::from_iter(families)));
    }
    let label = title.unwrap_or(&id).to_owned();
    let game = workspace.game_file_mut()?;
    let path = game.insert_row(&[], kind, usize::MAX, set);
    let path = path.ok_or_else(|| unwritable(&label))?;
    if let Some(noun) = load::row_key(kind) {
        let row = Table::from_iter([("name", format!("New {noun}"))]);
        game.insert_row(&path, noun, 0, row);
    }
    Ok((label, json!({ "set": id })))
}

/// The copy of a version is another version, with the same rows.
pub(super) fn copy(
    workspace: &mut Workspace,
    saved: &Reading,
    set: &str,
) -> Result<(String, Value), Report> {
    let set = saved.set(set)?;
    workspace.game_file_mut()?;
    let title = format!("{} copy", set.set.title);
    let id = free_id(saved, &format!("{}-copy", set.set.id));
    let refusal = || unwritable(&set.set.title);
    let (path, version) = workspace.set_paths(set).ok_or_else(refusal)?;
    let game = workspace.game_file_mut()?;
    let table = game.copy_of(version.as_ref().unwrap_or(&path));
    let table = table.ok_or_else(refusal)?;
    let copy = match version {
        Some(_) => game.insert_row(&path, "version", usize::MAX, table),
        None => game.insert_row(&[], set.set.kind.name(), usize::MAX, table),
    };
    let copy = copy.ok_or_else(refusal)?;
    game.set(&copy, "id", (&id).into())?;
    game.set(&copy, "title", (&title).into())?;
    if matches!(set.set.kind, Kind::Rules { .. }) && game.get(&copy, "file").is_none() {
        game.set(&copy, "file", format!("{}.md", set.set.id).into())?;
    }
    for file in workspace
        .files
        .iter_mut()
        .filter(|own| own.role != FileRole::Game)
    {
        copy_overrides(&mut file.document, &set.set.id, &id)?;
    }
    Ok((title, json!({ "set": id })))
}

fn keys_for(overrides: &Document, set: &str) -> Vec<String> {
    let top = overrides.table(&[]).into_iter().flat_map(|top| top.iter());
    let keys = top.filter(|(key, item)| names_set(key, set) && item.is_table_like());
    keys.map(|(key, _)| key.to_owned()).collect()
}

fn copy_overrides(overrides: &mut Document, from: &str, to: &str) -> Result<(), Problem> {
    for set in keys_for(overrides, from) {
        let tables = overrides.copy_of(&[Part::Key(set)]).unwrap_or_default();
        for (key, item) in tables {
            match item.into_value() {
                Ok(toml_edit::Value::InlineTable(fields)) => {
                    for (field, value) in fields {
                        overrides.set(&[to.into(), Part::from(&*key)], &field, value)?;
                    }
                }
                Ok(value) => overrides.set(&[to.into()], &key, value)?,
                Err(_) => {}
            }
        }
    }
    Ok(())
}

/// Where the `game.toml` cannot be changed, the set's pieces are given no copies.
pub(super) fn delete(
    workspace: &mut Workspace,
    saved: &Reading,
    set: &str,
) -> Result<(String, Value), Report> {
    let set = saved.set(set)?;
    let title = set.set.title.clone();
    let Some((path, version)) = workspace.set_paths(set) else {
        leave_out(workspace, set)?;
        return Ok((title, json!({ "isGone": false })));
    };
    // A box may go with what it holds.
    let stays = |own: SetSubject| own.set.id != set.set.id && !matches!(own.set.kind, Kind::Box(_));
    if !saved.sets().any(stays) {
        let problem = Problem::error(Code::NothingToPrint, "a game needs at least one set");
        return Err(problem
            .help("add another before you delete this one")
            .into());
    }
    let version = version.filter(|_| set.family().count() > 1);
    let mut ids = vec![&set.set.id];
    ids.extend(version.is_none().then_some(&set.record.family));
    let game = workspace.game_file_mut()?;
    game.remove_table(&version.unwrap_or(path));
    unbox(game, &ids)?;
    for file in workspace
        .files
        .iter_mut()
        .filter(|own| own.role != FileRole::Game)
    {
        for key in ids
            .iter()
            .flat_map(|id| keys_for(&file.document, id))
            .collect::<Vec<_>>()
        {
            file.document.remove_table(&[Part::Key(key)]);
        }
    }
    Ok((title, json!({ "isGone": true })))
}

/// Takes sets that are gone out of the boxes and dividers that name them. One that names no other
/// goes too.
fn unbox(game: &mut Document, gone: &[&String]) -> Result<(), Problem> {
    for (kind, key) in [("box", "holds"), ("dividers", "for")] {
        for path in game.rows(&[], kind) {
            let Some(named) = game.get(&path, key) else {
                continue;
            };
            let names = named.as_array().map_or(vec![&named], Vec::from_iter);
            let names = Vec::from_iter(names.into_iter().filter_map(|name| name.as_str()));
            let is_left = |name: &&str| !gone.iter().any(|id| id.eq_ignore_ascii_case(name));
            let left = Array::from_iter(names.iter().copied().filter(is_left));
            if left.len() == names.len() {
                continue;
            }
            if !left.is_empty() {
                game.set(&path, key, left.into())?;
                continue;
            }
            let id = game.get(&path, "id");
            let id = id.as_ref().and_then(|id| id.as_str()).unwrap_or(kind);
            game.remove_table(&path);
            // That may empty a box that held it, and so the rows must be found again.
            let id = id.to_owned();
            return unbox(game, &[gone, &[&id]].concat());
        }
    }
    Ok(())
}

fn leave_out(workspace: &mut Workspace, set: SetSubject) -> Result<(), Problem> {
    let mut path = vec![Part::from(&*set.set.id)];
    path.extend(set.has_rows().then(|| EVERY_PIECE.into()));
    workspace.overrides().set(&path, "count", 0.into())?;
    // A piece's own override would win.
    for piece in set.pieces() {
        let count = places::written(workspace, piece, "count");
        if count.is_some_and(|count| count.layer.reach != places::Reach::WholeSet) {
            places::set(workspace, piece, "count", 0.into(), false)?;
        }
    }
    Ok(())
}
