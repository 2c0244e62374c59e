//! The cards that games, spreadsheets, PDFs and folders of scans have to offer.

use std::collections::BTreeSet;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::card::SourceCard;
use super::home::Home;
use super::index::CardIndex;
use super::options::ProxyOptions;
use super::settings::Written;
use super::{database, list, pdf_cards, scans, sides};
use crate::assets::files::{Entry, Files, Store};
use crate::base::names::{counted, excerpt, nearest};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::load;
use crate::load::locate::Location;
use crate::load::pdf::{PdfOptions, PdfReader, Stated};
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
    pub pdfs: PdfReader,
    pub titles: Vec<String>,
    /// The id and the title of each deck of the games.
    pub decks: Vec<[String; 2]>,
    /// Keys that need no template to read them: someone else's cards are no mistake of the
    /// player's.
    pub read_keys: BTreeSet<String>,
    pub print: PrintOptions,
    pub problems: Vec<Problem>,
}

impl CardPool {
    /// Adds the sources. `home` is the folder of the `proxies.toml` that names them, if one does.
    pub fn gather(self, store: &Store, options: &ProxyOptions, home: Option<&Home>) -> Self {
        let mut pool = self;
        let stated = Stated::new(&options.pdf, options.bleed);
        let stated = stated.map_err(|problem| pool.problems.push(problem)).ok();
        let is_pdf =
            |path: &Path| store.entry(path).ending() == "pdf" && !store.entry(path).is_folder();
        let located: Vec<_> = options
            .sources
            .iter()
            .map(|path| {
                (
                    path,
                    (!is_pdf(path)).then(|| pool.locate(path, store, options, home)),
                )
            })
            .collect();
        let locations: Vec<Location> = located
            .iter()
            .filter_map(|(_, found)| found.as_ref()?.as_ref().ok().cloned())
            .collect();
        let lent = home.map(|home| &home.overrides);
        let mut games = load::load_sources(&locations, &options.open, lent).into_iter();
        let only = home.and_then(|home| home.set.as_ref());
        let not_scans = Vec::from_iter(home.into_iter().flat_map(Home::not_scans));
        for (path, found) in located {
            let Some(found) = found else {
                if let Some(stated) = &stated {
                    pool.add_pdf(&store.entry(path), stated, options);
                }
                continue;
            };
            match found.map(|location| (location, games.next())) {
                Ok((location, Some((game, files)))) => pool.add_game(&location, game, files, only),
                Ok((_, None)) => {}
                Err(_) if store.entry(path).is_folder() => {
                    pool.add_scans(&store.entry(path), &not_scans)
                }
                Err(problem) => pool.problems.push(problem),
            }
        }
        for (place, card) in pool.cards.iter_mut().enumerate() {
            card.place_in_pool = place;
        }
        if home.is_some() {
            pool.tell_ids_apart();
            pool.problems
                .extend(only.and_then(|set| pool.no_such_deck(set)));
        }
        let cards = stated.and_then(|stated| stated.cards);
        if options.pdf != PdfOptions::default() && !options.sources.iter().any(|path| is_pdf(path))
        {
            pool.problems.push(no_pdf());
        } else if let Some(number) = cards.and_then(|cards| cards.past(pool.pdfs.cards))
            && !pool.is_broken()
        {
            pool.problems.push(no_such_card(number, pool.pdfs.cards));
        }
        pool
    }

    fn locate(
        &mut self,
        path: &Path,
        store: &Store,
        options: &ProxyOptions,
        home: Option<&Home>,
    ) -> Result<Location, Problem> {
        list::refuse_as_source(&store.entry(path))?;
        let mut location = match home {
            Some(home) => home.locate(path)?,
            None => load::locate(store, path)?,
        };
        // The folder may still hold pictures.
        if let Location::Proxies(file) = &location {
            let message = format!("{} lists proxies, and holds no cards", file.shown());
            return Err(Problem::error(Code::NotASource, message).help(hint![
                Advice::command("build"),
                " prints the folder that it is in"
            ]));
        }
        if let Location::Spreadsheet(file) = &mut location
            && let Some((extract, skipped)) = database::cut_down(file, store, options)?
        {
            *file = extract;
            self.skipped.push(skipped);
        }
        Ok(location)
    }

    /// Cards are taken from the `only` deck, if one is named.
    fn add_game(&mut self, location: &Location, game: Game, files: Files, only: Option<&Written>) {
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
        let is_game = !matches!(location, Location::Spreadsheet(_));
        for deck in decks {
            if is_game {
                self.decks.push([deck.id.clone(), deck.title.clone()]);
                if only.is_some_and(|only| !load::names_set(&only.text, &deck.id)) {
                    continue;
                }
            }
            self.read_keys
                .extend(own_keys(&deck).into_iter().map(str::to_owned));
            let size = is_game.then_some(deck.size);
            let folder = self.folders.len();
            let codes = vec![deck.id, deck.title, game.id.clone()];
            let cards = deck.pieces.into_iter().map(|piece| SourceCard {
                size,
                codes: codes.clone(),
                is_from_rows: true,
                ..SourceCard::new(piece, folder)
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

    fn add_scans(&mut self, folder: &Entry, except: &[Entry]) {
        let mut files = Files::in_folder(folder);
        self.read_keys.insert("scan".into());
        self.cards.extend(scans::cards(
            &mut files,
            self.folders.len(),
            except,
            &mut self.problems,
        ));
        self.folders.push(files);
    }

    fn add_pdf(&mut self, file: &Entry, stated: &Stated, options: &ProxyOptions) {
        let memory = options.open.pdf_memory.as_deref();
        let mut found = match self.pdfs.read(file, stated, memory, &mut self.problems) {
            Ok(found) => found,
            Err(problem) => return self.problems.push(problem),
        };
        if let Some(chosen) = &stated.cards {
            found.retain(|card| chosen.contains(card.number));
        }
        let mut files = Files::built_ins_only();
        let folder = self.folders.len();
        let cards = pdf_cards::cards(found, file, &mut files, folder, options, &mut self.problems);
        self.read_keys.insert("scan".into());
        self.cards.extend(cards);
        self.folders.push(files);
    }

    /// Where decks of one game share an id, each puts its own in front, so that an override can
    /// name one of the cards whatever else is printed. Scans add their numbers.
    fn tell_ids_apart(&mut self) {
        let mut uses = FxHashMap::<_, usize>::default();
        let key = |card: &SourceCard| (card.folder, card.piece.id.clone());
        for card in &self.cards {
            *uses.entry(key(card)).or_default() += 1;
        }
        for card in self.cards.iter_mut().filter(|card| uses[&key(card)] > 1) {
            let id = match card.codes.first().filter(|_| card.is_from_rows) {
                Some(deck) => format!("{deck}-{}", card.piece.id),
                None => format!("{}-{}", card.piece.id, card.piece.number),
            };
            let own = std::mem::replace(&mut card.piece.id, id);
            card.piece.aliases.push(own);
        }
    }

    fn no_such_deck(&self, set: &Written) -> Option<Problem> {
        let ids = || self.decks.iter().map(|[id, _]| id.as_str());
        if self.decks.is_empty() || ids().any(|id| load::names_set(&set.text, id)) {
            return None;
        }
        let message = format!("there is no deck called `{}`", excerpt(&set.text));
        let others = format!("the decks are {}", Vec::from_iter(ids()).join(", "));
        let problem = Problem::error(Code::UnknownSet, message).at(set.place.clone());
        Some(problem.suggest(nearest(&set.text, ids()), others))
    }

    /// Whether a source could not be read, which would make every name in a list look wrong.
    pub fn is_broken(&self) -> bool {
        self.breakage().is_some()
    }

    pub fn breakage(&self) -> Option<&Problem> {
        let mut problems = self.problems.iter();
        problems.find(|problem| problem.is_error() && problem.0.pieces.is_empty())
    }

    pub fn index(&self) -> CardIndex {
        let mut index = CardIndex::new(self.cards.iter().map(SourceCard::names).collect());
        for skipped in &self.skipped {
            index.add_skipped(skipped);
        }
        index
    }
}

fn no_pdf() -> Problem {
    let message = "an option for cutting a PDF is given, but no source is a PDF";
    Problem::error(Code::BadValue, message).help("other sources' cards are chosen with a list")
}

fn no_such_card(number: usize, cards: usize) -> Problem {
    let message = format!(
        "there is no card {number}, among the {} found",
        counted(cards, "card")
    );
    Problem::error(Code::UnknownPiece, message).help(hint![
        Advice::option("show-cuts"),
        " draws the cards' numbers on the pages"
    ])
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
