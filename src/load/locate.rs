//! From what the user typed for GAME to where the game is.

use std::path::{Path, PathBuf};

use super::endings::ROWS_ENDINGS;
use super::{archive, ids};
use crate::assets::files::{Entry, Files, MemoryFiles, Store, Wanted, built_in, stem_of};
use crate::base::limits;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Advice, Code, Problem, hint};

pub(crate) const GAME_FILE: &str = "game.toml";
pub(crate) const PROXIES_FILE: &str = "proxies.toml";
pub(crate) const OVERRIDES_FILE: &str = "overrides.toml";
pub(crate) const GAMES_FOLDER: &str = "cards";

#[derive(Clone, Debug)]
pub(crate) enum Location {
    /// A `game.toml`.
    Definition(Entry),
    /// A spreadsheet or JSON file, with no `game.toml`.
    Spreadsheet(Entry),
    /// A `proxies.toml`.
    Proxies(Entry),
    /// A built-in game's name, and where the user's own files are.
    BuiltIn(&'static str, Store),
}

impl Location {
    /// Where the paths in the user's options lead.
    pub fn store(&self) -> &Store {
        match self {
            Self::Definition(file) | Self::Spreadsheet(file) | Self::Proxies(file) => {
                file.store.surroundings()
            }
            Self::BuiltIn(_, store) => store,
        }
    }

    pub fn files(&self) -> Files {
        match self {
            Self::Definition(file) | Self::Spreadsheet(file) | Self::Proxies(file) => {
                Files::in_folder(&file.folder())
            }
            Self::BuiltIn(name, _) => Files::built_in(name),
        }
    }

    /// The user's file that defines it.
    pub fn file(&self) -> Option<&Entry> {
        match self {
            Self::Definition(file) | Self::Spreadsheet(file) | Self::Proxies(file) => Some(file),
            Self::BuiltIn(..) => None,
        }
    }

    pub fn is_in_archive(&self) -> bool {
        self.file()
            .is_some_and(|file| matches!(file.store, Store::Archive(..)))
    }

    /// The `game.toml` or spreadsheet.
    pub(super) fn entry(&self, files: &Files) -> Result<Entry, Problem> {
        match self {
            Self::Definition(file) | Self::Proxies(file) => files.confined(file.clone()),
            Self::Spreadsheet(file) => Ok(file.clone()),
            Self::BuiltIn(..) => files.find(GAME_FILE, Wanted::Data, None),
        }
    }

    /// The folder's name or the spreadsheet's stem.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(name, _) => (*name).into(),
            Self::Spreadsheet(file) => stem_of(file.path()),
            Self::Definition(file) | Self::Proxies(file) => {
                let folder = file.folder();
                // `.` and `..` have their names only on the disk.
                let named = match folder.path().file_name() {
                    Some(_) => Some(folder),
                    None => folder.real(),
                };
                named.map(|folder| folder.file_name()).unwrap_or_default()
            }
        }
    }

    /// The name of its output folder.
    pub fn game_id(&self) -> String {
        ids::allowed_on_windows(&self.stem())
    }

    /// What the names of its files start with.
    fn stem(&self) -> String {
        Some(self.name())
            .filter(|name| !name.trim_matches(['.', ' ']).is_empty())
            .unwrap_or_else(|| "game".into())
    }

    /// The overrides file that applies by itself, whether or not it exists. Only a game with a
    /// folder of its own has one.
    pub fn own_overrides(&self) -> Option<Entry> {
        let (Self::Definition(file) | Self::Proxies(file)) = self else {
            return None;
        };
        let found = self.files().look_for(OVERRIDES_FILE, Wanted::Data, None);
        Some(found.unwrap_or_else(|| file.beside(OVERRIDES_FILE)))
    }

    /// Where the preview saves edits to a game that has no folder of its own.
    pub fn loose_overrides(&self) -> Option<Entry> {
        self.beside_bare_game(&format!("{}-overrides.toml", self.stem()))
    }

    /// Where a file of that name would be for a game that has no folder of its own.
    pub(super) fn beside_bare_game(&self, name: &str) -> Option<Entry> {
        match self {
            Self::Definition(_) | Self::Proxies(_) => None,
            Self::Spreadsheet(file) => Some(file.beside(name)),
            Self::BuiltIn(_, store) => Some(store.entry(name)),
        }
    }

    /// The note for such a file that is there, but is not among those `named`.
    pub(crate) fn note_forgotten(&self, named: &[PathBuf]) -> Option<Problem> {
        let file = self.loose_overrides().filter(Entry::is_file)?;
        let path = file.path();
        named
            .iter()
            .all(|other| other.file_name() != path.file_name())
            .then(|| {
                Problem::note(
                    Code::OverridesNotApplied,
                    format!("the edits in {} are not used", path.display()),
                )
                .help(hint![
                    "to use them, add ",
                    Advice::option_with("with", path.display())
                ])
            })
    }
}

/// A folder with a `game.toml`, that file, a spreadsheet, or the name of a game in `./cards` or of
/// a built-in one.
pub(crate) fn locate(store: &Store, path: &Path) -> Result<Location, Problem> {
    let game = &store.entry(path);
    if game.exists() && !game.is_folder() {
        return file(game);
    }
    if let Some(definition) = definition_in(game) {
        return Ok(definition);
    }
    let typed = path.to_string_lossy();
    let named: Vec<Location> = in_games_folder(store)
        .into_iter()
        .chain(built_in_games(store))
        .collect();
    let is_name = path.components().count() == 1;
    let same = |location: &&Location| fold(&location.name()) == fold(&typed);
    let exact = named.iter().find(|location| location.name() == typed);
    if let Some(location) = exact
        .or_else(|| named.iter().find(same))
        .filter(|_| is_name)
    {
        return Ok(location.clone());
    }
    if game.is_folder() {
        let inside = children(game)
            .into_iter()
            .find(|path| is_spreadsheet(path) || definition_in(path).is_some());
        let inside = inside.map(|file| file.path().display().to_string());
        return Err(Problem::error(
            Code::GameNotFound,
            format!("the folder `{typed}` has no {GAME_FILE}"),
        )
        .suggest(
            inside.as_deref(),
            hint![
                Advice::command("new"),
                " starts a game, and a spreadsheet can be named instead"
            ],
        ));
    }
    let beside = children(&game.folder())
        .into_iter()
        .filter(|entry| entry.is_folder() || is_spreadsheet(entry))
        .map(|entry| entry.shown());
    let names: Vec<String> = named.iter().map(Location::name).chain(beside).collect();
    let part_of = || {
        names
            .iter()
            .find(|name| typed.len() > 2 && fold(name).contains(&fold(&typed)))
    };
    Err(Problem::error(
        Code::GameNotFound,
        format!("there is no game or file called `{}`", excerpt(&typed)),
    )
    .suggest(
        nearest(&typed, names.iter().map(String::as_str)).or_else(|| part_of().map(String::as_str)),
        match built_in::games().join(", ") {
            games if games.is_empty() => {
                format!("name a folder with a {GAME_FILE}, or a spreadsheet")
            }
            games => format!("name a folder with a {GAME_FILE}, a spreadsheet, or one of {games}"),
        },
    ))
}

/// With no GAME: `./game.toml`, else every game in `./cards`, else the built-in games.
pub(crate) fn discover(store: &Store) -> Vec<Location> {
    let here = definition_in(&store.entry("")).into_iter().collect();
    [here, in_games_folder(store)]
        .into_iter()
        .find(|games: &Vec<_>| !games.is_empty())
        .unwrap_or_else(|| built_in_games(store))
}

fn file(file: &Entry) -> Result<Location, Problem> {
    if file.ending() == "zip" {
        return in_archive(file);
    }
    if is_called(file, PROXIES_FILE) {
        return Ok(Location::Proxies(file.clone()));
    }
    if file.ending() == "toml" || is_called(file, GAME_FILE) {
        return Ok(Location::Definition(file.clone()));
    }
    if is_spreadsheet(file) || file.path().extension().is_none() {
        return Ok(Location::Spreadsheet(file.clone()));
    }
    let path = file.path().display();
    let message = format!("`{path}` is neither a {GAME_FILE} nor a spreadsheet");
    Err(Problem::error(Code::GameNotFound, message).help(
        "cardpress reads CSV, TSV, XLSX, XLS, ODS and JSON: \
         save or export the cards as one of those",
    ))
}

/// The game at the top of a ZIP, or in its one folder.
fn in_archive(zip: &Entry) -> Result<Location, Problem> {
    let bytes = zip.read_up_to(limits::FILE_BYTES)?;
    let mut files = archive::unpack(&bytes, &zip.shown())?;
    let name = archive::unwrap_folders(&mut files).unwrap_or_else(|| stem_of(zip.path()));
    let placed = |(path, bytes)| (format!("{name}/{path}"), bytes);
    let files: MemoryFiles = files.into_iter().map(placed).collect();
    let store = Store::Archive(files.into(), zip.store.clone().into());
    definition_in(&store.entry(&name)).ok_or_else(|| {
        let message = format!("there is no {GAME_FILE} at the top of {}", zip.shown());
        Problem::error(Code::GameNotFound, message)
            .help("unpack it, and name the game's folder or a spreadsheet")
    })
}

/// Whether a file of that name makes its folder a game.
pub(crate) fn is_definition(name: &str) -> bool {
    let file = Entry::disk(name);
    is_called(&file, GAME_FILE) || is_called(&file, PROXIES_FILE)
}

fn is_spreadsheet(file: &Entry) -> bool {
    let ending = file.ending();
    ending == "txt" || ROWS_ENDINGS.contains(&&*ending)
}

/// Notepad adds `.txt`, and Windows then hides it.
fn is_called(file: &Entry, name: &str) -> bool {
    file.file_name().to_lowercase().trim_end_matches(".txt") == name
}

/// Its `game.toml`, or else its `proxies.toml`.
pub(crate) fn definition_in(folder: &Entry) -> Option<Location> {
    let find = |name: &str| {
        let exact = Some(folder.join(name)).filter(Entry::is_file);
        exact.or_else(|| {
            children(folder)
                .into_iter()
                .find(|file| is_called(file, name))
        })
    };
    let game = find(GAME_FILE).map(Location::Definition);
    game.or_else(|| find(PROXIES_FILE).map(Location::Proxies))
}

pub(crate) fn in_games_folder(store: &Store) -> Vec<Location> {
    let folders = store.entry(GAMES_FOLDER).children();
    folders.iter().filter_map(definition_in).collect()
}

pub(crate) fn built_in_games(store: &Store) -> Vec<Location> {
    built_in::games()
        .into_iter()
        .map(|name| Location::BuiltIn(name, store.clone()))
        .collect()
}

/// An empty path is the current folder.
fn children(folder: &Entry) -> Vec<Entry> {
    if folder.path().as_os_str().is_empty() {
        folder.store.entry(".").children()
    } else {
        folder.children()
    }
}
