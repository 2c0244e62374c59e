//! The folder of a `proxies.toml`, outside which only built-in games are read.

use std::path::{Component, Path, PathBuf};

use super::settings::Written;
use crate::assets::files::{Entry, Files, OUTPUT_FOLDER, built_in};
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};
use crate::load::locate::{Location, locate};
use crate::load::overrides::Overrides;

/// Where the page puts files. Its pictures are cards only if a source names their folder.
pub(crate) const ADDED_FOLDER: &str = "added";

pub(super) struct Home {
    pub folder: Entry,
    /// The sources that are built-in games.
    pub built_in: Vec<&'static str>,
    /// The one deck of a game to take cards from.
    pub set: Option<Written>,
    pub overrides: Overrides,
}

impl Home {
    /// The path of a source, which is a file or folder here, or else a built-in game.
    pub fn source(&mut self, name: &Written, files: &Files) -> Result<PathBuf, Problem> {
        let game = built_in::games().into_iter().find(|id| *id == name.text);
        match (self.file(name, files), game) {
            (Err(_), Some(game)) => {
                self.built_in.push(game);
                Ok(game.into())
            }
            (found, _) => found,
        }
    }

    /// The path of a file or folder that is here.
    pub fn file(&self, name: &Written, files: &Files) -> Result<PathBuf, Problem> {
        let typed = name.text.replace('\\', "/");
        let outside = || {
            let message = format!("`{}` is not inside the proxies' folder", excerpt(&typed));
            Problem::error(Code::FileOutsideGame, message)
                .at(name.place.clone())
                .help("copy it there, and give its name alone")
        };
        let mut file = self.folder.clone();
        for part in Path::new(&typed).components() {
            match part {
                Component::Normal(part) if !part.to_string_lossy().ends_with(':') => {
                    file = file.join(part);
                }
                Component::CurDir => {}
                _ => return Err(outside()),
            }
        }
        files.watch(&file);
        match file.real().zip(self.folder.real()) {
            Some((real, home)) if real.is_within(&home) => Ok(file.path().to_owned()),
            Some(_) => Err(outside()),
            None => {
                let children = self.folder.children();
                let names: Vec<String> = children.iter().map(Entry::file_name).collect();
                let known = names.iter().map(String::as_str).chain(built_in::games());
                let message = format!("cannot find `{}` in the proxies' folder", excerpt(&typed));
                Err(Problem::error(Code::FileNotFound, message)
                    .at(name.place.clone())
                    .suggest(
                        nearest(&typed, known),
                        "check the spelling, or add the file",
                    ))
            }
        }
    }

    /// Like [`locate`] for the path of a [`Self::source`], which is never taken for a game's name.
    pub fn locate(&self, path: &Path) -> Result<Location, Problem> {
        let store = &self.folder.store;
        if let Some(game) = self.built_in.iter().find(|id| Path::new(id) == path) {
            return Ok(Location::BuiltIn(game, store.clone()));
        }
        match locate(store, path)? {
            Location::Definition(file) if file.is_within(&store.entry(path)) => {
                Ok(Location::Definition(file))
            }
            found @ Location::Spreadsheet(_) => Ok(found),
            _ => Err(Problem::error(
                Code::GameNotFound,
                format!("`{}` holds no cards", path.display()),
            )),
        }
    }

    /// The folders whose pictures are not cards.
    pub fn not_scans(&self) -> [Entry; 2] {
        [ADDED_FOLDER, OUTPUT_FOLDER].map(|name| self.folder.join(name))
    }
}
