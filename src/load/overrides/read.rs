//! Finds and reads the overrides files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Override, Overrides, Reach, Unsaved};
use crate::assets::files::{Entry, Files, Wanted, folder_of};
use crate::base::names::excerpt;
use crate::base::problem::{Problem, Source};
use crate::load::each;
use crate::load::locate::{Location, OVERRIDES_FILE};
use crate::load::toml_file::{Item, Table, syntax};

/// The game's own `overrides.toml`, then those `named` by the user.
pub(crate) fn read_all(
    location: &Location,
    files: &Files,
    named: &[PathBuf],
    unsaved: Option<Unsaved>,
    problems: &mut Vec<Problem>,
) -> Overrides {
    let is_unsaved = |path: &Path| unsaved.is_some_and(|unsaved| real(unsaved.path) == real(path));
    let own = location.own_overrides().filter(|path| {
        files.look_for(OVERRIDES_FILE, Wanted::Data, None).is_some() || is_unsaved(path)
    });
    let mut overrides = Overrides::default();
    let mut seen = Vec::new();
    let paths = own
        .iter()
        .chain(named)
        .map(PathBuf::as_path)
        .chain(unsaved.map(|unsaved| unsaved.path));
    for path in paths {
        if seen.contains(&real(path)) {
            continue;
        }
        seen.push(real(path));
        let entry = Entry::Disk(path.to_owned());
        if own.as_deref() != Some(path) {
            overrides.outside.push((entry.shown(), folder_of(path)));
        }
        let source = match unsaved.filter(|unsaved| real(unsaved.path) == real(path)) {
            Some(unsaved) => Ok(Source::new(entry.shown(), unsaved.text)),
            None => files.text(&entry),
        };
        match source {
            Ok(source) => read_file(&mut overrides, &source, seen.len(), problems),
            Err(problem) => problems.push(problem.help("check the name that follows `--with`")),
        }
    }
    // With no game.toml to be beside, the usual file does not apply by itself.
    let beside = match location {
        Location::Definition(_) => None,
        Location::Spreadsheet(path) => Some(path.with_file_name(OVERRIDES_FILE)),
        Location::BuiltIn(_) => Some(OVERRIDES_FILE.into()),
    };
    problems.extend(
        beside
            .filter(|path| seen.is_empty() && path.is_file())
            .map(|path| {
                Problem::note(format!(
                    "{} is not applied, because this game has no game.toml beside it",
                    path.display()
                ))
                .help(format!("to apply it, add `--with {}`", path.display()))
            }),
    );
    overrides
}

fn read_file(
    overrides: &mut Overrides,
    source: &Arc<Source>,
    file: usize,
    problems: &mut Vec<Problem>,
) {
    let Some(entries) = syntax::parse(source, problems) else {
        return;
    };
    for set in Table::top(source, &entries).items() {
        let Ok(pieces) = set.table() else {
            problems.push(
                Problem::error(format!("`{}` is not under the heading of a set and a piece", excerpt(set.key)))
                    .at(set.key_place())
                    .help(
                        "start with one like `[goods.rusty-key]`, in single brackets; `cardpress list` shows the ids",
                    ),
            );
            continue;
        };
        let mut add = |piece: Option<&Item>, table: &Table, except: &[&str]| {
            each::refuse(table, problems);
            problems.extend(table.get("id").map(|id| {
                Problem::error("an override cannot change an `id`")
                    .at(id.key_place())
                    .help("the heading gives the id; `name` changes what the piece is called")
            }));
            overrides.tables.push(Override {
                file,
                set: set.key.to_owned(),
                set_place: set.key_place(),
                piece: piece.map(|piece| piece.key.to_owned()),
                piece_place: piece.unwrap_or(&set).key_place(),
                adds: table.read("add", problems, Item::flag).unwrap_or_default(),
                fields: table.fields(&[&["add", "id", "each"], except].concat(), problems),
                reach: Reach::Nothing,
            });
        };
        let mut headings = Vec::new();
        for piece in pieces.items() {
            if let Ok(table) = piece.table() {
                add(Some(&piece), &table, &[]);
                headings.push(piece.key);
            }
        }
        if headings.len() < pieces.items().count() {
            add(None, &pieces, &headings);
        }
    }
}

/// The same for two ways of writing one file's path, even before the file exists.
fn real(path: &Path) -> PathBuf {
    let in_real_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize()
        .ok()
        .or_else(in_real_folder)
        .unwrap_or_else(|| path.to_owned())
}
