//! Finds and reads the overrides files.

use std::path::PathBuf;
use std::sync::Arc;

use super::rows::{FOR_ROW, RowCells};
use super::settings::Settings;
use super::{Override, Overrides, Reach, Unsaved};
use crate::assets::files::{Entry, Files, Wanted};
use crate::base::names::excerpt;
use crate::base::problem::{Advice, Code, Problem, Source, hint};
use crate::load::definition::Definition;
use crate::load::each;
use crate::load::locate::{Location, OVERRIDES_FILE};
use crate::load::toml_file::{Item, Table, syntax};
use crate::model::game::Game;
use crate::model::words::Languages;

/// Where the overrides of the language that is printed are, or would be: `overrides.de.toml`.
pub(crate) fn of_translation(location: &Location, languages: &Languages) -> Option<Entry> {
    let name = format!("overrides.{}.toml", languages.translation()?);
    let found = location.files().look_for(&name, Wanted::Data, None);
    found.or_else(|| Some(location.own_overrides()?.beside(&name)))
}

/// The game's own `overrides.toml`, that of the language, then those `named` by the user.
pub(crate) fn read_all(
    location: &Location,
    files: &Files,
    named: &[PathBuf],
    unsaved: &[Unsaved],
    sets: &mut [Definition],
    game: &mut Game,
) -> Overrides {
    let languages = &game.languages;
    let problems = &mut game.problems;
    let title = &mut game.title;
    let mut settings = Settings { title, sets };
    let entry_of = |path| location.store().entry(path);
    let unsaved = unsaved.iter().map(|file| (entry_of(file.path), file.text));
    let unsaved: Vec<(Entry, &str)> = unsaved.collect();
    let unsaved_text = |entry: &Entry| {
        let same = unsaved.iter().find(|(file, _)| real(file) == real(entry));
        same.map(|(_, text)| *text)
    };
    let own = location.own_overrides().filter(|entry| {
        files.look_for(OVERRIDES_FILE, Wanted::Data, None).is_some()
            || unsaved_text(entry).is_some()
    });
    let translation = of_translation(location, languages).filter(|entry| {
        files
            .look_for(&entry.file_name(), Wanted::Data, None)
            .is_some()
            || unsaved_text(entry).is_some()
    });
    let mut overrides = Overrides::default();
    let mut seen = Vec::new();
    let entries = own
        .clone()
        .into_iter()
        .chain(translation.clone())
        .chain(named.iter().map(|path| entry_of(path)))
        .chain(unsaved.iter().map(|(file, _)| file.clone()));
    for entry in entries {
        if seen.contains(&real(&entry)) {
            continue;
        }
        seen.push(real(&entry));
        let is_translation = translation.as_ref().map(Entry::path) == Some(entry.path());
        if own.as_ref().map(Entry::path) != Some(entry.path()) && !is_translation {
            overrides.outside.push((entry.shown(), entry.folder()));
        }
        let source = match unsaved_text(&entry) {
            Some(text) => Ok(Source::new(entry.shown(), text)),
            None => files.text(&entry),
        };
        let earlier = overrides.tables.len();
        match source {
            Ok(source) => read_file(&mut overrides, &mut settings, &source, seen.len(), problems),
            Err(problem) => problems.push(problem.help(hint![
                "check the name that follows ",
                Advice::option("with")
            ])),
        }
        // All that it says is in its language.
        let tables = overrides.tables[earlier..]
            .iter_mut()
            .filter(|_| is_translation);
        for field in tables.flat_map(|table| table.fields.iter_mut()) {
            if languages.split(&field.key).is_none() {
                field.key = languages.key(&field.key).into();
            }
        }
    }
    // With no game.toml to be beside, the usual file does not apply by itself.
    let beside = location.beside_bare_game(OVERRIDES_FILE);
    if let Some(file) = beside.filter(|file| seen.is_empty() && file.is_file()) {
        let path = file.path().display().to_string();
        let message =
            format!("{path} is not applied, because this game has no game.toml beside it");
        let advice = hint!["to apply it, add ", Advice::option_with("with", path)];
        problems.push(Problem::note(Code::OverridesNotApplied, message).help(advice));
    }
    overrides
}

fn read_file(
    overrides: &mut Overrides,
    settings: &mut Settings,
    source: &Arc<Source>,
    file: usize,
    problems: &mut Vec<Problem>,
) {
    let Some(entries) = syntax::parse(source, problems) else {
        return;
    };
    let top = Table::top(source, &entries);
    for set in top.items() {
        if settings.take_for_game(&top, &set, problems) {
            continue;
        }
        let Ok(pieces) = set.table() else {
            problems.push(
                Problem::error(
                    Code::BadOverride,
                    format!(
                        "`{}` is not under the heading of a set and a piece",
                        excerpt(set.key)
                    ),
                )
                .at(set.key_place())
                .help(hint![
                    "start with one like `[goods.rusty-key]`, in single brackets; ",
                    Advice::command("list"),
                    " shows the ids"
                ]),
            );
            continue;
        };
        let mut headings = Vec::from_iter(settings.take_for_set(set.key, &pieces));
        let mut add = |piece: Option<&Item>, table: &Table, except: &[&str]| {
            each::refuse(table, problems);
            problems.extend(table.get("id").map(|id| {
                Problem::error(Code::BadOverride, "an override cannot change an `id`")
                    .at(id.key_place())
                    .help("the heading gives the id; `name` changes what the piece is called")
            }));
            let row = table.get(FOR_ROW);
            let row = row.and_then(|cells| RowCells::read(&cells.value()));
            let own_keys = ["add", "id", "each"].into_iter();
            let own_keys = own_keys.chain(row.is_some().then_some(FOR_ROW));
            let except: Vec<&str> = own_keys.chain(except.iter().copied()).collect();
            overrides.tables.push(Override {
                file,
                set: set.key.to_owned(),
                set_place: set.key_place(),
                piece: piece.map(|piece| piece.key.to_owned()),
                piece_place: piece.unwrap_or(&set).key_place(),
                adds: table.read("add", problems, Item::flag).unwrap_or_default(),
                row,
                fields: table.fields(&except, problems),
                reach: Reach::Nothing,
                is_of_proxies: false,
            });
        };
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
fn real(file: &Entry) -> PathBuf {
    let in_real_folder = || Some(file.folder().real()?.join(file.path().file_name()?));
    let real = file.real().or_else(in_real_folder);
    real.as_ref().unwrap_or(file).path().to_owned()
}
