//! The games that the page can open, and the address of each.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::options::PreviewOptions;
use super::session::Session;
use crate::assets::files::{Entry, Store};
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};
use crate::load::{self, Location};

pub(super) struct Shelf {
    pub store: Store,
    options: PreviewOptions,
    /// The game that was named, or else those that `cardpress build` found at the start.
    pub served: Vec<Location>,
    /// Whether other games can be opened and made. With one game named, only its folder is written.
    pub is_open: bool,
    /// The games that have been looked at, by address.
    sessions: Mutex<BTreeMap<String, Arc<Session>>>,
}

impl Shelf {
    pub fn new(store: Store, options: &PreviewOptions) -> Result<Self, Problem> {
        let served = match &options.game {
            Some(game) => vec![load::locate(&store, game)?],
            None => load::discover(&store),
        };
        if served.len() > 1 && !options.open.overrides.is_empty() {
            let names: Vec<String> = served.iter().map(Location::name).collect();
            return Err(Problem::error(
                Code::GameNotFound,
                "there are several games here, and edits for only one can go in that file",
            )
            .help(format!("name one after `serve`: {}", names.join(", "))));
        }
        if served.iter().any(Location::is_in_archive) {
            return Err(
                Problem::error(Code::CannotServe, "edits cannot be saved inside a ZIP")
                    .help("unpack it, or run `cardpress serve` alone and drop it on the page"),
            );
        }
        let is_in_a_game = load::definition_in(&store.entry("")).is_some();
        let shelf = Self {
            is_open: options.game.is_none() && options.open.overrides.is_empty() && !is_in_a_game,
            options: options.clone(),
            sessions: Mutex::default(),
            served,
            store,
        };
        // These stay even while an editor has their files away for a moment.
        for location in &shelf.served {
            shelf.open(location.clone());
        }
        Ok(shelf)
    }

    pub fn has_named_overrides(&self) -> bool {
        !self.options.open.overrides.is_empty()
    }

    /// The user's own games, and then the built-in ones whose names are free.
    pub fn games(&self) -> Vec<Location> {
        if !self.is_open {
            return self.served.clone();
        }
        let mut games = load::in_games_folder(&self.store);
        let own: Vec<String> = games.iter().map(Location::name).collect();
        let built_in = load::built_in_games(&self.store).into_iter();
        games.extend(built_in.filter(|game| !own.contains(&game.name())));
        games
    }

    /// It follows where the game and its edits are kept, so that a page left open cannot save into
    /// whichever game is served next.
    pub fn address(&self, game: &Location) -> String {
        let whole = |entry: Entry| {
            let folder = entry.folder();
            let folder = folder.real().unwrap_or(folder);
            folder.join(entry.file_name()).shown()
        };
        let home = game.file().cloned().or(game.loose_overrides());
        let with = self.options.open.overrides.iter();
        let files = home
            .into_iter()
            .chain(with.map(|path| self.store.entry(path)));
        let digest = files.map(whole).fold(Digest::default(), Digest::bytes);
        format!("/api/{digest}")
    }

    pub fn session(&self, address: &str) -> Option<Arc<Session>> {
        let known = self.sessions().get(address).cloned();
        known.or_else(|| {
            let mut games = self.games().into_iter();
            Some(self.open(games.find(|game| self.address(game) == address)?))
        })
    }

    fn open(&self, game: Location) -> Arc<Session> {
        let address = self.address(&game);
        let new = || Arc::new(Session::new(game, &self.options));
        self.sessions().entry(address).or_insert_with(new).clone()
    }

    /// Drops its history and its pictures.
    pub fn forget(&self, address: &str) {
        self.sessions().remove(address);
    }

    fn sessions(&self) -> MutexGuard<'_, BTreeMap<String, Arc<Session>>> {
        self.sessions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
