//! A folder with a `proxies.toml`, as a game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::card::SourceCard;
use super::deck::{self, Deck};
use super::home::Home;
use super::options::ProxyOptions;
use super::settings::{Settings, Written};
use super::source::CardPool;
use super::{advice, edits, list};
use crate::assets::files::{Files, Store};
use crate::base::problem::{Code, Place, Problem, Source};
use crate::load::locate::Location;
use crate::load::options::OpenOptions;
use crate::load::overrides::{self, Ledger, Overrides, Unsaved};
use crate::load::pdf::PdfOptions;
use crate::model::game::Game;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum SourceKind {
    Game,
    /// A spreadsheet or a card database.
    Rows,
    Pictures,
    Pdf,
    /// A deck program's file, which is taken for the list.
    List,
    Missing,
}

/// Its settings, and the cards that its sources offer.
pub(crate) struct ProxyFolder {
    pub settings: Settings,
    /// Whether the file itself could be read.
    pub is_readable: bool,
    /// Each as the file names it.
    pub sources: Vec<(String, SourceKind)>,
    pub(super) store: Store,
    pub(super) options: ProxyOptions,
    pub(super) pool: CardPool,
    pub(super) overrides: Overrides,
    id: String,
    name: String,
}

impl ProxyFolder {
    /// `open` replaces what the file says of how to read the sources. With `text`, it is as if the
    /// file held that.
    pub fn open(location: &Location, open: &OpenOptions, text: Option<&str>) -> Self {
        Self::read(location, open, text, &[])
    }

    /// `unsaved` is of an overrides file.
    pub(in crate::load) fn read(
        location: &Location,
        open: &OpenOptions,
        text: Option<&str>,
        unsaved: &[Unsaved],
    ) -> Self {
        let files = location.files();
        // Not `location.store()`: in a ZIP, the sources are beside the file and not beside the ZIP.
        let store = files.home().store.clone();
        let mut problems = Vec::new();
        let source = location.entry(&files).and_then(|file| match text {
            Some(text) => Ok(Source::new(file.shown(), text)),
            None => files.text(&file),
        });
        let source = source.map_err(|problem| problems.push(problem)).ok();
        let settings = source
            .as_ref()
            .and_then(|source| Settings::read(source, &mut problems));
        let is_readable = settings.is_some();
        let settings = settings.unwrap_or_default();
        let mut read = Game::default();
        let mut home = Home {
            folder: files.home().clone(),
            built_in: Vec::new(),
            set: settings.set.clone(),
            overrides: overrides::read_all(
                location,
                &files,
                &open.overrides,
                unsaved,
                &mut [],
                &mut read,
            ),
        };
        problems.append(&mut read.problems);
        home.overrides.lend_to_sources(location.own_overrides());
        let file_name = source.map(|source| source.name.clone()).unwrap_or_default();
        let mut sources = Vec::new();
        let mut found = Vec::new();
        for name in &settings.from {
            let path = home.source(name, &files);
            let path = path.map_err(|problem| problems.push(problem)).ok();
            let kind = path.as_ref().map(|path| kind_of(path, &home));
            sources.push((name.text.clone(), kind.unwrap_or(SourceKind::Missing)));
            found.extend(path.zip(kind));
        }
        let mut options = resolved(&settings, found, &home, &files, &mut problems);
        options.open = over(open, &settings.open);
        let written = |noun: &str, text: &Option<String>| {
            Some(Source::new(format!("{file_name}'s {noun}"), text.clone()?))
        };
        options.written_list = written("list", &settings.list);
        options.written_except = written("list of owned cards", &settings.except);
        if options.sources.is_empty() && !problems.iter().any(Problem::is_error) {
            let message = "there are no cards to make proxies of yet";
            let problem = Problem::error(Code::NothingToPrint, message).help(
                "say where they come from: a built-in game, a spreadsheet, a card database, \
                 pictures or a PDF",
            );
            problems.push(problem.at(Place::File(file_name.as_str().into())));
        }
        let start = CardPool {
            folders: vec![files],
            problems,
            ..CardPool::default()
        };
        let mut pool = start.gather(&store, &options, Some(&home));
        // What lies beside a source, or in the current folder, is not meant for these proxies.
        pool.problems
            .retain(|problem| problem.0.code != Code::OverridesNotApplied);
        pool.print = settings.print.or(&pool.print);
        Self {
            settings,
            is_readable,
            sources,
            store,
            options,
            pool,
            overrides: home.overrides,
            id: location.game_id(),
            name: location.name(),
        }
    }

    /// The proxies that are asked for.
    pub fn game(self) -> (Game, Files) {
        let mut problems = Vec::new();
        let mut cards = deck::chosen(&self.pool, &self.store, &self.options, &mut problems);
        edits::apply(&mut cards, &self.pool, &self.overrides, &mut problems);
        self.game_of(cards, problems)
    }

    pub(in crate::load) fn game_with_ledger(self) -> (Game, Files, Ledger) {
        let overrides = self.overrides.clone();
        let (game, files) = self.game();
        let ledger = overrides.ledger_of_proxies(&game);
        (game, files, ledger)
    }

    /// The files of its sources are among those of the folder.
    pub(super) fn game_of(self, cards: Vec<SourceCard>, problems: Vec<Problem>) -> (Game, Files) {
        let fill = self.settings.print.fill;
        let Deck {
            mut game,
            mut folders,
            ..
        } = deck::assemble(self.pool, cards, &self.store, &self.options, problems);
        game.id = self.id;
        game.title = self.settings.title.unwrap_or(self.name);
        game.print.fill = fill;
        game.print.combine = self.settings.print.combine;
        let mut files = folders.remove(0);
        let of_sets = game.sets.iter_mut().flat_map(|set| &mut set.problems);
        for problem in game.problems.iter_mut().chain(of_sets) {
            advice::name_keys(problem, files.home());
        }
        files.sources = folders.into_iter().map(Arc::new).collect();
        (game, files)
    }
}

fn kind_of(path: &Path, home: &Home) -> SourceKind {
    let file = home.folder.store.entry(path);
    match home.locate(path) {
        Ok(Location::BuiltIn(..) | Location::Definition(_)) => SourceKind::Game,
        _ if file.is_folder() => SourceKind::Pictures,
        _ if file.ending() == "pdf" => SourceKind::Pdf,
        _ if list::is_deck_file(&file) => SourceKind::List,
        _ => SourceKind::Rows,
    }
}

/// The options of the command, with each name made into a path.
fn resolved(
    settings: &Settings,
    mut sources: Vec<(PathBuf, SourceKind)>,
    home: &Home,
    files: &Files,
    problems: &mut Vec<Problem>,
) -> ProxyOptions {
    let mut file_unless = |name: &Option<Written>, is_word: &dyn Fn(&str) -> bool| {
        let name = name.as_ref()?;
        if is_word(&name.text) {
            return Some(PathBuf::from(&name.text));
        }
        let file = home.file(name, files);
        file.map_err(|problem| problems.push(problem)).ok()
    };
    let list = file_unless(&settings.list_file, &|_| false);
    // A deck program's file may have been dropped in with the cards.
    let decks = sources.extract_if(.., |(_, kind)| *kind == SourceKind::List);
    let decks: Vec<PathBuf> = decks.map(|(path, _)| path).collect();
    let dropped = decks.into_iter().next().filter(|_| settings.list.is_none());
    let has_pdf = sources.iter().any(|(_, kind)| *kind == SourceKind::Pdf);
    let backs = file_unless(&settings.pdf_backs, &PdfOptions::is_place_for_backs);
    ProxyOptions {
        list: list.or(dropped),
        except: file_unless(&settings.except_file, &|_| false),
        template: file_unless(&settings.template, &|word| word == "plain"),
        back: file_unless(&settings.back, &|word| matches!(word, "plain" | "none")),
        fields: settings.fields.clone(),
        size: settings.size.clone(),
        bleed: settings.bleed,
        slips: settings.slips,
        // How a PDF was cut may stay in the file while another source is tried.
        pdf: match has_pdf {
            true => PdfOptions {
                backs,
                ..settings.pdf.clone()
            },
            false => PdfOptions::default(),
        },
        sources: sources.into_iter().map(|(path, _)| path).collect(),
        ..ProxyOptions::default()
    }
}

/// What was typed, or else what was saved. Overrides are read once, for all the sources.
fn over(typed: &OpenOptions, saved: &OpenOptions) -> OpenOptions {
    let either = |typed: &Option<String>, saved: &Option<String>| typed.clone().or(saved.clone());
    let mut theme = typed.theme.clone();
    theme.name = either(&theme.name, &saved.theme.name);
    OpenOptions {
        overrides: Vec::new(),
        language: either(&typed.language, &saved.language),
        name_column: either(&typed.name_column, &saved.name_column),
        count_column: either(&typed.count_column, &saved.count_column),
        sheet: either(&typed.sheet, &saved.sheet),
        encoding: either(&typed.encoding, &saved.encoding),
        header_row: typed.header_row.or(saved.header_row),
        delimiter: either(&typed.delimiter, &saved.delimiter),
        literal: typed.literal || saved.literal,
        theme,
        ..typed.clone()
    }
}
