//! TOML, spreadsheets and overrides to a [`Game`].
//!
//! Loading never stops at a problem: each is kept with the game or with its set.

mod archive;
mod board;
mod boxes;
mod count;
mod definition;
mod each;
mod endings;
mod game_file;
mod han;
mod ids;
mod keys;
mod left_off;
mod locate;
mod map;
mod named_sets;
mod options;
mod overrides;
pub(crate) mod pdf;
mod pieces;
mod plain_name;
pub(crate) mod proxy;
mod safe_path;
mod scan;
mod size;
mod spreadsheet;
mod theme;
mod toml_file;
mod words;

use std::path::Path;

pub(crate) use self::archive::{PackedFile, is_hidden, unpack, unwrap_folders};
pub(crate) use self::definition::Row;
pub(crate) use self::endings::{DECK_FILE_ENDINGS, LIST_ENDINGS, ROWS_ENDINGS};
pub(crate) use self::game_file::read_print_options;
pub(crate) use self::keys::row_key;
pub(crate) use self::locate::{
    GAME_FILE, GAMES_FOLDER, Location, OVERRIDES_FILE, PROXIES_FILE, built_in_games, definition_in,
    discover, in_games_folder, is_definition, locate,
};
use self::named_sets::Families;
pub use self::options::OpenOptions;
use self::overrides::Overrides;
pub(crate) use self::overrides::{
    EVERY_PIECE, FOR_ROW, Ledger, RowCells, SetRecord, TableHeading, Unsaved, name_as_id, names_set,
};
pub(crate) use self::safe_path::safe_path;
pub(crate) use self::spreadsheet::sheets_of_pieces;
pub use self::theme::ThemeOptions;
use self::words::GameWords;
use crate::assets::files::{Entry, Files};
use crate::model::game::Game;

pub(crate) fn load(location: &Location, options: &OpenOptions) -> (Game, Files) {
    load_with(location, options, None)
}

/// As if the overrides file at `path` held `text`.
pub(crate) fn load_unsaved(
    location: &Location,
    options: &OpenOptions,
    path: &Path,
    text: &str,
) -> (Game, Files) {
    let supposed = Supposed {
        overrides: &[Unsaved { path, text }],
        ..Supposed::default()
    };
    load_with(location, options, Some(supposed))
}

fn load_with(
    location: &Location,
    options: &OpenOptions,
    supposed: Option<Supposed>,
) -> (Game, Files) {
    let unsaved = supposed.unwrap_or_default().overrides;
    match location {
        Location::Proxies(_) => proxy::ProxyFolder::read(location, options, None, unsaved).game(),
        _ => Loaded::read(location, options, supposed, None).finish(&[]),
    }
}

/// The texts that a game's files are taken to hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Supposed<'a> {
    pub definition: Option<&'a str>,
    pub overrides: &'a [Unsaved<'a>],
    pub keeps_ledger: bool,
}

/// The game as it would be with those texts, and where its pieces are written in them.
pub(crate) fn load_supposing(
    location: &Location,
    options: &OpenOptions,
    supposed: Supposed,
) -> (Game, Files, Ledger) {
    if matches!(location, Location::Proxies(_)) {
        return proxy::ProxyFolder::read(location, options, None, supposed.overrides)
            .game_with_ledger();
    }
    let mut loaded = Loaded::read(location, options, Some(supposed), None);
    let ledger = loaded.overrides.take_ledger();
    // Whoever edits is not shown the notes on whole sets.
    let (game, files) = loaded.finish_without_notes(&[]);
    (game, files, ledger)
}

/// The overrides file of the language that `options` asks for, unless that is the game's own.
pub(crate) fn translation_file(location: &Location, options: &OpenOptions) -> Option<Entry> {
    options.language.as_ref()?;
    if matches!(location, Location::Proxies(_)) {
        return None;
    }
    let game = Loaded::read(location, options, None, None).game;
    overrides::of_translation(location, &game.languages)
}

/// Several games that share their `--with` files: a table there need only fit one of them.
pub(crate) fn load_together(locations: &[Location], options: &OpenOptions) -> Vec<(Game, Files)> {
    let is_game = |location: &&Location| !matches!(location, Location::Proxies(_));
    let games: Vec<Location> = locations.iter().filter(is_game).cloned().collect();
    let mut games = load_sources(&games, options, None).into_iter();
    let next = |location| match is_game(&location) {
        true => games.next(),
        false => Some(load(location, options)),
    };
    locations.iter().filter_map(next).collect()
}

/// The same for the sources of proxies, to which their folder's overrides may be `lent`.
fn load_sources(
    locations: &[Location],
    options: &OpenOptions,
    lent: Option<&Overrides>,
) -> Vec<(Game, Files)> {
    let games: Vec<Loaded> = locations
        .iter()
        .map(|location| Loaded::read(location, options, None, lent))
        .collect();
    let all: Vec<Overrides> = games
        .iter()
        .map(|loaded| loaded.overrides.clone())
        .collect();
    games
        .into_iter()
        .map(|loaded| loaded.finish(&all))
        .collect()
}

/// A game whose overrides are applied. Those that matched no piece are not reported yet, since they
/// may be meant for another game.
struct Loaded {
    game: Game,
    files: Files,
    overrides: Overrides,
}

impl Loaded {
    fn read(
        location: &Location,
        options: &OpenOptions,
        supposed: Option<Supposed>,
        lent: Option<&Overrides>,
    ) -> Self {
        let texts = supposed.unwrap_or_default();
        let mut files = location.files();
        files.scout = options.scout.clone();
        let mut game = Game {
            id: location.game_id(),
            title: Some(location.name())
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| "Game".into()),
            ..Game::default()
        };
        let (mut definitions, words) = match location {
            Location::Spreadsheet(file) => {
                let wanted = options.language.iter();
                game.problems
                    .extend(wanted.map(|code| words::unlisted(code, &[])));
                let deck = spreadsheet::prototype(file, &game.title, &files, options);
                (vec![deck], GameWords::default())
            }
            _ => game_file::read(location, &files, options, texts.definition, &mut game),
        };
        let mut overrides = overrides::read_all(
            location,
            &files,
            &options.overrides,
            texts.overrides,
            &mut definitions,
            &mut game,
        );
        if let Some(lent) = lent {
            overrides.append(lent);
        }
        if texts.keeps_ledger {
            overrides.keep_ledger();
        }
        game.problems.extend(
            location
                .note_forgotten(&options.overrides)
                .filter(|_| supposed.is_none()),
        );
        theme::choose(&options.theme, &mut definitions, &mut game.problems);
        pieces::sets(&mut definitions, &mut overrides, &words, &mut game);
        words.apply(&mut game);
        boxes::measure(&mut game, &Families::of(&definitions));
        theme::settle(&mut game.sets);
        words::refuse_shared_files(&mut game);
        Self {
            game,
            files,
            overrides,
        }
    }

    fn finish(self, companions: &[Overrides]) -> (Game, Files) {
        let (mut game, files) = self.finish_without_notes(companions);
        for set in &mut game.sets {
            let notes = left_off::notes(set, &files);
            set.problems.extend(notes);
        }
        (game, files)
    }

    fn finish_without_notes(mut self, companions: &[Overrides]) -> (Game, Files) {
        overrides::report_unused(&self.overrides, companions, &mut self.game);
        overrides::note_shifting(&self.overrides, &mut self.game);
        overrides::lend_files(&self.overrides, &self.game, &mut self.files);
        for set in &mut self.game.sets {
            han::settle(set);
            scan::fit_all(set, scan::Owner::Game, std::slice::from_ref(&self.files));
        }
        (self.game, self.files)
    }
}

#[cfg(test)]
mod tests;
