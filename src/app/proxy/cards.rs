//! The cards that the sources offer, as they would print, a pageful at a time.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::save::List;
use crate::app::open_game::OpenGame;
use crate::app::pictures::PictureUse;
use crate::base::geometry::BLEED;
use crate::base::report::Report;
use crate::load::proxy::Offer;
use crate::model::game::Role;
use crate::project::{FaceImage, PictureCheck, Project};

const PAGEFUL: usize = 120;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(in crate::app) struct Search {
    words: String,
    /// Only the cards that are on this list.
    only: Option<List>,
    /// Counted from 0. One past the last is the last.
    page: usize,
}

pub(in crate::app) fn cards(open: &OpenGame, search: &Search) -> Result<Value, Report> {
    let folder = open.proxies()?;
    let mut found = folder.search(&search.words);
    if let Some(list) = search.only {
        let choices = folder.choices();
        let counts = match list {
            List::List => choices.wanted.counts,
            List::Except => choices.owned.counts,
        };
        found.retain(|offer| offer.card.is_some_and(|card| counts[card] > 0));
    }
    let pages = found.len().div_ceil(PAGEFUL).max(1);
    let page = search.page.min(pages - 1);
    let shown = found.chunks(PAGEFUL).nth(page).unwrap_or_default();
    let (game, files) = folder.samples(shown.iter().filter_map(|offer| offer.card));
    let project = Project::new(game, vec![files]);
    let preflight = project.preflight(&open.options, PictureCheck::Skimmed)?;
    let mut drawn = FxHashMap::default();
    for proof in &preflight.proofs {
        for (index, piece) in proof.set.pieces.iter().enumerate() {
            let faces = [Role::Front, Role::Back].map(|role| {
                let artwork = proof.faces.get(&(index, role))?;
                Some(FaceImage::new(artwork.clone(), &preflight))
            });
            drawn.insert(piece.id.parse::<usize>().ok(), (proof.set.size, faces));
        }
    }
    let faces = drawn.values().flat_map(|(_, faces)| faces).flatten();
    open.pictures.keep_faces(PictureUse::Offers, faces);
    let card = |offer: &Offer| {
        let drawn = drawn.get(&offer.card);
        let picture = |side: usize| Some(drawn?.1[side].as_ref()?.artwork.digest.to_string());
        json!({
            "card": offer.card,
            "name": offer.name,
            "deck": offer.deck,
            "copies": offer.copies,
            "size": drawn.map(|(size, _)| [size.width, size.height]),
            "front": picture(0),
            "back": picture(1),
        })
    };
    Ok(json!({
        "cards": shown.iter().map(card).collect::<Value>(),
        "found": found.len(),
        "page": page,
        "pages": pages,
        "bleed": BLEED,
    }))
}
