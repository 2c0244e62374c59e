//! Games by title and picture. None is read whole for this, and no built-in one is downloaded.

use serde_json::{Value, json};

use super::takeaway;
use crate::app::message::Response;
use crate::app::open_game::OpenGame;
use crate::app::shelf::Shelf;
use crate::assets::files::{Entry, Wanted, built_in};
use crate::base::limits;
use crate::base::report::Report;
use crate::load::Location;
use crate::model::game::Role;
use crate::project::BuildOptions;

const THUMBNAIL: &str = "thumbnail.jpg";
/// Pixels along the longer side of a piece that stands for its game.
const THUMBNAIL_PIXELS: f32 = 480.0;

pub(in crate::app) fn list(shelf: &Shelf) -> Value {
    let games = shelf.games();
    let games = games.iter().map(|game| described(shelf, game));
    json!({ "isOpen": shelf.is_open, "games": games.collect::<Value>() })
}

pub(super) fn described(shelf: &Shelf, game: &Location) -> Value {
    let (kind, definition) = match game {
        Location::BuiltIn(name, _) => ("built-in", Some(built_in::label(name).join("game.toml"))),
        Location::Definition(file) => ("game", Some(file.clone())),
        Location::Proxies(file) => ("proxies", Some(file.clone())),
        Location::Spreadsheet(_) => ("spreadsheet", None),
    };
    // A game with a mistake is listed by its folder's name, and the mistake shows when it is opened.
    let table = definition.and_then(|file| file.text().ok()?.text.parse::<toml::Table>().ok());
    let text = |key: &str| Some(table.as_ref()?.get(key)?.as_str()?.to_owned());
    json!({
        "id": game.game_id(),
        "address": shelf.address(game),
        "kind": kind,
        "title": text("title").unwrap_or_else(|| game.name()),
        "author": text("author"),
        "hasThumbnail": own_thumbnail(game).is_some(),
        "canZip": takeaway::can_zip(shelf, game),
        "canRemove": takeaway::removable_folder(game).is_some(),
    })
}

fn own_thumbnail(game: &Location) -> Option<Entry> {
    match game {
        Location::BuiltIn(name, _) => {
            Some(built_in::label(name).join(THUMBNAIL)).filter(Entry::is_file)
        }
        Location::Spreadsheet(_) => None,
        _ => game.files().look_for(THUMBNAIL, Wanted::Data, None),
    }
}

/// The game's `thumbnail.jpg`, or else its first piece, if it has one.
pub(in crate::app) fn thumbnail(open: &OpenGame) -> Result<Option<Response>, Report> {
    if let Some(file) = own_thumbnail(&open.location) {
        let bytes = file.read_up_to(limits::FILE_BYTES)?;
        return Ok(Some(Response::new("image/jpeg", bytes)));
    }
    let project = open.read();
    let mut sets = project.game.sets.iter();
    let Some((set, piece)) = sets.find_map(|set| Some((set, set.pieces.first()?))) else {
        return Ok(None);
    };
    let mut options = BuildOptions::default();
    let inches = set.size.width.max(set.size.height) / 25.4;
    options.print.dpi = Some(((THUMBNAIL_PIXELS / inches) as u32).clamp(30, 600));
    options.draft = true;
    let face = project.face(&set.id, &piece.id, Role::Front, &options)?;
    Ok(Some(Response::new("image/png", face.png()?)))
}
