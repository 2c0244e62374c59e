//! A new folder in `cards/`, with a game or a deck of proxies in it.

use serde::Deserialize;
use serde_json::Value;
use toml_edit::{DocumentMut, value};

use super::listing;
use crate::app::proxy::{self, Source};
use crate::app::shelf::Shelf;
use crate::app::storage;
use crate::assets::files::built_in;
use crate::base::names::slug;
use crate::base::problem::{Code, Problem};
use crate::load::{self, PackedFile};

const LONGEST_TITLE: usize = 120;
const LONGEST_FOLDER_NAME: usize = 40;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(in crate::app) enum NewGame {
    Game {
        title: String,
    },
    /// Of a built-in game, or of cards that are still to be chosen.
    Proxies {
        title: String,
        of: Option<String>,
    },
}

pub(in crate::app) fn create(shelf: &Shelf, asked: NewGame) -> Result<Value, Problem> {
    let (title, name, text) = match asked {
        NewGame::Game { title } => {
            let title = tidied(&title);
            let text = first_game(&title)?;
            (title, load::GAME_FILE, text)
        }
        NewGame::Proxies { title, of } => {
            let title = tidied(&title);
            let source = of.map_or(Source::Files(Vec::new()), Source::BuiltIn);
            let text = proxy::first_settings(&title, source);
            (title, load::PROXIES_FILE, text)
        }
    };
    add(shelf, &title, vec![(name.into(), text.into())])
}

/// One line that is neither empty nor endless.
pub(super) fn tidied(title: &str) -> String {
    let words: Vec<&str> = title.split_whitespace().collect();
    if words.is_empty() {
        return "My game".into();
    }
    words.join(" ").chars().take(LONGEST_TITLE).collect()
}

fn first_game(title: &str) -> Result<String, Problem> {
    let text = &built_in::templates().join("first/game.toml").text()?.text;
    let mut document: DocumentMut = text.parse().unwrap_or_default();
    document["title"] = value(title);
    Ok(document.to_string())
}

/// Writes `files` in a new folder that is named after `name`, and describes the game there.
pub(super) fn add(shelf: &Shelf, name: &str, files: Vec<PackedFile>) -> Result<Value, Problem> {
    if !shelf.is_open {
        return Err(
            Problem::error(Code::CannotWrite, "this page was started for one game")
                .help("to make another, run `cardpress serve` alone, outside a game's folder"),
        );
    }
    let stem: String = slug(name).chars().take(LONGEST_FOLDER_NAME).collect();
    let stem = load::safe_path(stem.trim_end_matches('-')).unwrap_or_else(|_| "game".into());
    let games = shelf.store.entry(load::GAMES_FOLDER);
    let mut folder = games.join(&stem);
    for number in 2.. {
        if !folder.exists() && !built_in::games().contains(&&*folder.file_name()) {
            break;
        }
        folder = games.join(format!("{stem}-{number}"));
    }
    storage::write_folder(&folder, files)?;
    let game = load::locate(&shelf.store, folder.path())?;
    Ok(listing::described(shelf, &game))
}
