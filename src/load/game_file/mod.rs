//! The top level of `game.toml`.

mod board;
mod booklet;
mod print;
mod set;

use rustc_hash::FxHashMap;

pub(super) use self::print::read as read_print_table;
pub(crate) use self::print::read_print_options;
use super::definition::Definition;
use super::keys::{self, FORMAT, HEADINGS};
use super::locate::Location;
use super::options::OpenOptions;
use super::toml_file::{Item, Table, syntax};
use super::words::{self, GameWords, translate};
use crate::assets::files::Files;
use crate::base::limits;
use crate::base::names::fold;
use crate::base::problem::{Advice, Code, Hint, Place, Problem, Source, hint};
use crate::model::game::Game;

/// Fills in what belongs to the whole game, and returns its sets and words as they are written.
pub(super) fn read(
    location: &Location,
    files: &Files,
    options: &OpenOptions,
    unsaved: Option<&str>,
    game: &mut Game,
) -> (Vec<Definition>, GameWords) {
    let problems = &mut game.problems;
    let source = location.entry(files).and_then(|entry| match unsaved {
        Some(text) => Ok(Source::new(entry.shown(), text)),
        None => files.text(&entry),
    });
    let Ok(source) = source.map_err(|problem| problems.push(problem)) else {
        return Default::default();
    };
    let Some(entries) = syntax::parse(&source, problems) else {
        return Default::default();
    };
    let top = Table::top(&source, &entries);
    let format = |item: &Item| item.format(FORMAT, "this game is");
    if top.get("format").is_some() && top.read("format", problems, format).is_none() {
        return Default::default();
    }
    game.languages = words::read_languages(&top, options.language.as_deref(), problems);
    let known = translate::keys(&top, &keys::of_game(), &["title"], &game.languages);
    top.allow_only(&known, "the game", misplaced, problems);
    if let Some(title) = translate::text(&top, "title", &game.languages, problems) {
        game.title = title;
    }
    game.print = print::read(&top, problems);
    let words = GameWords::read(&top, game);
    let problems = &mut game.problems;

    let styling = super::theme::read(&top, problems);
    let mut tables = Vec::new();
    for heading in HEADINGS {
        let found = top.read(heading.name, problems, |item| item.tables(heading.name));
        tables.extend(found.into_iter().flatten().map(|table| (heading, table)));
    }
    tables.sort_by_key(|(_, table)| table.place().identity().1);
    let mut definitions = Vec::new();
    let mut sets = 0;
    for (heading, table) in tables {
        let mut definition = set::read(
            heading,
            &table,
            files,
            options,
            &game.languages,
            &words.dictionary,
        );
        definition.styling = super::theme::read(&table, &mut definition.problems).or(&styling);
        sets += definition.versions.len().max(1);
        if sets > limits::SETS {
            let message = format!("the game has more sets than the limit of {}", limits::SETS);
            problems.push(
                Problem::error(Code::PastLimit, message)
                    .at(table.place())
                    .help("split it into several games"),
            );
            break;
        }
        definitions.push(definition);
    }
    if definitions.is_empty() && !problems.iter().any(Problem::is_error) {
        problems.push(
            Problem::error(Code::NothingToPrint, "the game has nothing to print")
                .at(Place::File(source.name.as_str().into()))
                .help(hint![
                    "add a `[[deck]]` with a `[[deck.card]]`; ",
                    Advice::command("new"),
                    " writes an example"
                ]),
        );
    }
    refuse_shared_ids(&definitions, problems);
    (definitions, words)
}

fn misplaced(item: &Item) -> Option<Hint> {
    let key = fold(item.key);
    let row_of = HEADINGS.iter().find_map(|heading| {
        heading
            .row
            .filter(|row| key.strip_suffix('s').unwrap_or(&key) == *row)
            .map(|row| (heading.name, row))
    });
    match row_of {
        Some((set, row)) => {
            Some(format!("write `[[{set}]]` once, then `[[{set}.{row}]]` for each {row}").into())
        }
        None if key == "name" => Some(Advice::spelling("title").into()),
        None if keys::DECK.keys().contains(&item.key) => {
            Some("put it under a set's heading, such as `[[deck]]`".into())
        }
        None => print::misplaced(item),
    }
}

/// Two sets with one id would write one PDF, also on a disk that ignores letter case.
fn refuse_shared_ids(definitions: &[Definition], problems: &mut Vec<Problem>) {
    let mut taken = FxHashMap::default();
    for definition in definitions {
        let versions = definition.versions.iter().map(|version| &version.naming);
        let namesake = definition
            .versions
            .iter()
            .any(|version| version.naming.id == definition.naming.id);
        for naming in Some(&definition.naming)
            .filter(|_| !namesake)
            .into_iter()
            .chain(versions)
        {
            if let Some(first) = taken.insert(naming.id.to_lowercase(), &naming.place) {
                problems.push(
                    Problem::error(
                        Code::DuplicateId,
                        format!("two sets have the id `{}`", naming.id),
                    )
                    .at(naming.place.clone())
                    .related(first.clone(), "the first")
                    .help("give each its own `id`, which names its PDF"),
                );
            }
        }
    }
}
