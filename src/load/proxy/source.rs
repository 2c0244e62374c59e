//! The cards that games, spreadsheets and folders of scans have to offer.

use std::collections::BTreeSet;
use std::path::Path;

use super::card::SourceCard;
use super::options::ProxyOptions;
use super::{database, list, scans, sides};
use crate::assets::files::{Entry, Files, Store};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::load;
use crate::load::locate::Location;
use crate::load::spreadsheet::Skipped;
use crate::model::fields::Field;
use crate::model::game::{Game, Kind, Set};
use crate::model::print::PrintOptions;

/// Every source's cards, in the order in which the sources were named.
#[derive(Default)]
pub(super) struct CardPool {
    pub cards: Vec<SourceCard>,
    /// The cards of large databases that the lists do not name.
    pub skipped: Vec<Skipped>,
    pub folders: Vec<Files>,
    pub titles: Vec<String>,
    /// Keys that need no template to read them: someone else's cards are no mistake of the
    /// player's.
    pub read_keys: BTreeSet<String>,
    pub print: PrintOptions,
    pub problems: Vec<Problem>,
}

impl CardPool {
    pub fn gather(store: &Store, options: &ProxyOptions) -> Self {
        let mut pool = Self::default();
        let located: Vec<_> = options
            .sources
            .iter()
            .map(|path| (path, pool.locate(path, store, options)))
            .collect();
        let locations: Vec<Location> = located
            .iter()
            .filter_map(|(_, found)| found.as_ref().ok().cloned())
            .collect();
        let mut games = load::load_together(&locations, &options.open).into_iter();
        for (path, found) in located {
            match found.map(|location| (location, games.next())) {
                Ok((location, Some((game, files)))) => pool.add_game(&location, game, files),
                Ok((_, None)) => {}
                Err(_) if store.entry(path).is_folder() => pool.add_scans(&store.entry(path)),
                Err(problem) => pool.problems.push(problem),
            }
        }
        pool
    }

    fn locate(
        &mut self,
        path: &Path,
        store: &Store,
        options: &ProxyOptions,
    ) -> Result<Location, Problem> {
        list::refuse_as_source(&store.entry(path))?;
        let mut location = load::locate(store, path)?;
        if let Location::Spreadsheet(file) = &mut location
            && let Some((extract, skipped)) = database::cut_down(file, store, options)?
        {
            *file = extract;
            self.skipped.push(skipped);
        }
        Ok(location)
    }

    fn add_game(&mut self, location: &Location, game: Game, files: Files) {
        let is_sound = !game.problems.iter().any(Problem::is_error);
        self.problems.extend(game.problems);
        let decks: Vec<Set> = game
            .sets
            .into_iter()
            .filter(|set| matches!(set.kind, Kind::Deck))
            .collect();
        if decks.is_empty() && is_sound {
            let problem = Problem::error(
                Code::NothingToPrint,
                format!("`{}` has no deck, and proxies are cards", game.title),
            );
            self.problems.push(problem.help(hint![
                Advice::command("build"),
                " with ",
                Advice::option("only"),
                " prints single pieces of any kind"
            ]));
        }
        for deck in decks {
            self.read_keys
                .extend(own_keys(&deck).into_iter().map(str::to_owned));
            let size = (!matches!(location, Location::Spreadsheet(_))).then_some(deck.size);
            let folder = self.folders.len();
            let codes = vec![deck.id, deck.title, game.id.clone()];
            let cards = deck.pieces.into_iter().map(|piece| SourceCard {
                piece,
                size,
                folder,
                codes: codes.clone(),
            });
            self.cards.extend(sides::join(cards.collect()));
            // A proxy has its own choice of fields, and tells of that.
            let problems = deck.problems.into_iter();
            self.problems
                .extend(problems.filter(|problem| problem.0.code != Code::FieldLeftOff));
        }
        self.print = self.print.or(&game.print);
        self.titles.push(game.title);
        self.folders.push(files);
    }

    fn add_scans(&mut self, folder: &Entry) {
        let mut files = Files::in_folder(folder);
        self.read_keys.insert("scan".into());
        self.cards.extend(scans::cards(
            &mut files,
            self.folders.len(),
            &mut self.problems,
        ));
        self.folders.push(files);
    }

    /// Whether a source could not be read, which would make every name in a list look wrong.
    pub fn is_broken(&self) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.is_error() && problem.0.pieces.is_empty())
    }
}

/// A deck's keys, but for those that only an overrides file has.
fn own_keys(deck: &Set) -> BTreeSet<&str> {
    let is_own = |field: &&Field| field.header.is_some() || field.place.file() == deck.place.file();
    let changes = deck
        .pieces
        .iter()
        .flat_map(|piece| &piece.faces)
        .flat_map(|face| face.changes.iter());
    let fields = deck
        .pieces
        .iter()
        .flat_map(|piece| piece.fields.iter())
        .chain(changes)
        .filter(is_own);
    fields
        .map(|field| &*field.key)
        .chain(deck.read_keys.iter().map(String::as_str))
        .collect()
}
