//! From what the user typed for GAME to where the game is.

use std::path::{Path, PathBuf};

use crate::assets::files::{Entry, Files, Wanted, built_in, folder_of};
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::Problem;

const GAME_FILE: &str = "game.toml";
const GAMES_FOLDER: &str = "cards";
const SPREADSHEET_ENDINGS: &[&str] = &[
    "csv", "tsv", "tab", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods", "json",
];

#[derive(Clone, Debug)]
pub(crate) enum Location {
    /// The path of a `game.toml`.
    Definition(PathBuf),
    /// A spreadsheet or JSON file, with no `game.toml`.
    Spreadsheet(PathBuf),
    BuiltIn(&'static str),
}

impl Location {
    pub(super) fn files(&self) -> Files {
        match self {
            Self::Definition(path) | Self::Spreadsheet(path) => Files::in_folder(&folder_of(path)),
            Self::BuiltIn(name) => Files::built_in(name).unwrap_or_else(Files::built_ins_only),
        }
    }

    /// The `game.toml` or spreadsheet.
    pub(super) fn entry(&self, files: &Files) -> Result<Entry, Problem> {
        match self {
            Self::Definition(path) => files.confined(Entry::Disk(path.clone())),
            Self::Spreadsheet(path) => Ok(Entry::Disk(path.clone())),
            Self::BuiltIn(_) => files.find(GAME_FILE, Wanted::Data, None),
        }
    }

    /// The folder's name or the spreadsheet's stem.
    pub fn name(&self) -> String {
        let name = match self {
            Self::BuiltIn(name) => Some(name.into()),
            Self::Spreadsheet(path) => path.file_stem().map(ToOwned::to_owned),
            Self::Definition(path) => {
                let folder = folder_of(path);
                let named = if folder.file_name().is_some() {
                    Some(folder)
                } else {
                    folder.canonicalize().ok()
                };
                named.and_then(|folder| folder.file_name().map(ToOwned::to_owned))
            }
        };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn game_id(&self) -> String {
        Some(self.name())
            .filter(|name| !name.trim_matches(['.', ' ']).is_empty())
            .unwrap_or_else(|| "game".into())
    }

    /// The overrides file that applies by itself, whether or not it exists. Only a `game.toml` has one.
    pub fn own_overrides(&self) -> Option<PathBuf> {
        let Self::Definition(path) = self else {
            return None;
        };
        let found = self
            .files()
            .look_for(OVERRIDES_FILE, Wanted::Data, None)
            .map(|entry| entry.path().to_owned());
        found.or_else(|| Some(path.with_file_name(OVERRIDES_FILE)))
    }

    /// Where the preview saves edits to a game that has no folder of its own.
    pub fn loose_overrides(&self) -> Option<PathBuf> {
        let name = format!("{}-overrides.toml", self.game_id());
        match self {
            Self::Definition(_) => None,
            Self::Spreadsheet(path) => Some(path.with_file_name(name)),
            Self::BuiltIn(_) => Some(name.into()),
        }
    }

    /// The note for such a file that is there, but is not among those `named`.
    pub(crate) fn note_forgotten(&self, named: &[PathBuf]) -> Option<Problem> {
        let path = self.loose_overrides().filter(|path| path.is_file())?;
        named
            .iter()
            .all(|other| other.file_name() != path.file_name())
            .then(|| {
                Problem::note(format!("the edits in {} are not used", path.display()))
                    .help(format!("to use them, add `--with \"{}\"`", path.display()))
            })
    }
}

/// A folder with a `game.toml`, that file, a spreadsheet, or the name of a game in `./cards` or of a built-in one.
pub(crate) fn locate(game: &Path) -> Result<Location, Problem> {
    if game.exists() && !game.is_dir() {
        return file(game);
    }
    if let Some(definition) = definition_in(game) {
        return Ok(definition);
    }
    let typed = game.to_string_lossy();
    let named: Vec<Location> = in_games_folder()
        .into_iter()
        .chain(built_in_games())
        .collect();
    let is_name = game.components().count() == 1;
    let same = |location: &&Location| fold(&location.name()) == fold(&typed);
    let exact = named.iter().find(|location| location.name() == typed);
    if let Some(location) = exact
        .or_else(|| named.iter().find(same))
        .filter(|_| is_name)
    {
        return Ok(location.clone());
    }
    if game.is_dir() {
        let inside = children(game)
            .into_iter()
            .find(|path| is_spreadsheet(path) || definition_in(path).is_some());
        let inside = inside.map(|path| path.display().to_string());
        return Err(
            Problem::error(format!("the folder `{typed}` has no {GAME_FILE}")).suggest(
                inside.as_deref(),
                "`cardpress new` starts a game, and a spreadsheet can be named instead",
            ),
        );
    }
    let beside = children(&folder_of(game))
        .into_iter()
        .filter(|path| path.is_dir() || is_spreadsheet(path));
    let beside = beside.map(|path| {
        path.strip_prefix(".")
            .unwrap_or(&path)
            .display()
            .to_string()
    });
    let names: Vec<String> = named.iter().map(Location::name).chain(beside).collect();
    let part_of = || {
        names
            .iter()
            .find(|name| typed.len() > 2 && fold(name).contains(&fold(&typed)))
    };
    Err(Problem::error(format!(
        "there is no game or file called `{}`",
        excerpt(&typed)
    ))
    .suggest(
        nearest(&typed, names.iter().map(String::as_str)).or_else(|| part_of().map(String::as_str)),
        format!(
            "name a folder with a {GAME_FILE}, a spreadsheet, or one of {}",
            built_in::games().join(", ")
        ),
    ))
}

/// With no GAME: `./game.toml`, else every game in `./cards`, else the built-in games.
pub(crate) fn discover() -> Vec<Location> {
    let here = definition_in(Path::new("")).into_iter().collect();
    [here, in_games_folder()]
        .into_iter()
        .find(|games: &Vec<_>| !games.is_empty())
        .unwrap_or_else(built_in_games)
}

fn file(path: &Path) -> Result<Location, Problem> {
    if Entry::Disk(path.to_owned()).ending() == "toml" || is_game_file(path) {
        Ok(Location::Definition(path.to_owned()))
    } else if is_spreadsheet(path) || path.extension().is_none() {
        Ok(Location::Spreadsheet(path.to_owned()))
    } else {
        Err(Problem::error(format!("`{}` is neither a {GAME_FILE} nor a spreadsheet", path.display()))
            .help("cardpress reads CSV, TSV, XLSX, XLS, ODS and JSON: save or export the cards as one of those"))
    }
}

fn is_spreadsheet(path: &Path) -> bool {
    SPREADSHEET_ENDINGS.contains(&&*Entry::Disk(path.to_owned()).ending())
}

/// Notepad adds `.txt`, and Windows then hides it.
fn is_game_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| {
        name.to_string_lossy()
            .to_lowercase()
            .trim_end_matches(".txt")
            == GAME_FILE
    })
}

fn definition_in(folder: &Path) -> Option<Location> {
    let exact = Some(folder.join(GAME_FILE)).filter(|path| path.is_file());
    exact
        .or_else(|| children(folder).into_iter().find(|path| is_game_file(path)))
        .map(Location::Definition)
}

fn in_games_folder() -> Vec<Location> {
    children(Path::new(GAMES_FOLDER))
        .iter()
        .filter_map(|folder| definition_in(folder))
        .collect()
}

fn built_in_games() -> Vec<Location> {
    built_in::games()
        .into_iter()
        .map(Location::BuiltIn)
        .collect()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let folder = if folder.as_os_str().is_empty() {
        Path::new(".")
    } else {
        folder
    };
    Entry::Disk(folder.to_owned())
        .children()
        .iter()
        .map(|child| child.path().to_owned())
        .collect()
}

pub(super) const OVERRIDES_FILE: &str = "overrides.toml";
