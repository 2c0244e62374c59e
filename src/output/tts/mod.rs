//! The `tts` target: a saved object for Tabletop Simulator that holds a whole game, and its
//! pictures.

pub(crate) mod address;
mod deck;
mod die;
mod layout;
mod object;
mod pictures;
mod solid;

use rustc_hash::FxHashMap;

use self::object::Save;
use self::pictures::{TtsPictures, fitted};
use super::plan::{FileContent, Pieces, PlannedFile, stems};
use super::png::{Png, PngFace};
use crate::model::game::{Game, Kind};

/// The longest side of the picture in the list of saved objects.
const THUMBNAIL: u32 = 256;

/// The name of the saved object's file.
pub(crate) fn saved_object(game: &Game) -> String {
    format!("{}.json", stem(game))
}

fn stem(game: &Game) -> &str {
    if game.id.is_empty() {
        "proxy"
    } else {
        &game.id
    }
}

/// `address` is that of the folder that will hold the pictures.
pub(crate) fn files(game: &Game, sets: &[Pieces], address: &str, dpi: u32) -> Vec<PlannedFile> {
    let mut pictures = TtsPictures {
        address,
        dpi,
        files: Vec::new(),
        urls: FxHashMap::default(),
        sheets: 0,
    };
    let mut piles = Vec::new();
    for (&pieces, stem) in sets
        .iter()
        .zip(stems(sets.iter().map(|pieces| &*pieces.set.id)))
    {
        piles.extend(match pieces.set.kind {
            Kind::Deck => vec![deck::pile(pieces, &stem, &mut pictures)],
            _ => solid::piles(pieces, &stem, &mut pictures),
        });
    }
    let save = Save {
        save_name: &game.title,
        object_states: layout::arrange(piles),
    };
    let json = serde_json::to_vec_pretty(&save).unwrap_or_default();
    let mut files = pictures.files;
    files.push(PlannedFile {
        name: saved_object(game),
        content: FileContent::Text(json),
    });
    files.extend(sets.first().and_then(|pieces| {
        let (_, artwork) = pieces.faces.iter().min_by_key(|(key, _)| **key)?;
        let cell = PngFace::upright(
            artwork.clone(),
            fitted(artwork.size, f32::MAX, THUMBNAIL, THUMBNAIL),
        );
        Some(PlannedFile {
            name: format!("{}.png", stem(game)),
            content: FileContent::Png(Png::of(cell)),
        })
    }));
    files
}
