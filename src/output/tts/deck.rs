//! A deck as sheets of cards.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::Pile;
use super::object::{CardSheet, Object};
use super::pictures::{LARGEST, TtsPictures};
use crate::base::digest::Digest;
use crate::base::units::{POKER, Size};
use crate::model::artwork::Artwork;
use crate::model::game::Role;
use crate::output::plan::Pieces;
use crate::output::png::{Png, PngFace};
use crate::render::PixelGrid;

const COLUMNS: usize = 10;
const ROWS: usize = 7;
/// A sheet takes fewer cards sooner than fall below this, which is what 70 poker cards get.
const LEAST_DPI: u32 = 160;
/// Cards with the same back get sheets of their own if there are this many.
const SHARERS: usize = 4;

/// A front and a back.
type CardFaces = [Arc<Artwork>; 2];

fn look([front, back]: &CardFaces) -> Digest {
    front.digest.and(back.digest)
}

pub(super) fn pile(pieces: Pieces, stem: &str, pictures: &mut TtsPictures) -> Pile {
    let set = pieces.set;
    let members = pieces.exported();
    let cards: Vec<CardFaces> = members
        .iter()
        .map(|member| [Role::Front, Role::Back].map(|role| member.face_or_blank(role)))
        .collect();
    let mut sheets = BTreeMap::new();
    let mut ids = FxHashMap::default();
    let (columns, rows) = room(set.size, pictures.dpi);
    for group in by_back(&cards).iter().filter(|group| !group.is_empty()) {
        let each = group.len().div_ceil(group.len().div_ceil(columns * rows));
        for cards in group.chunks(each) {
            pictures.sheets += 1;
            let key = pictures.sheets;
            ids.extend(
                cards
                    .iter()
                    .enumerate()
                    .map(|(slot, card)| (look(card), key * 100 + slot)),
            );
            sheets.insert(
                key,
                sheet(cards, set.size, stem, sheets.len() + 1, pictures),
            );
        }
    }

    // The program gives every card a poker card's height, and the width that goes with its picture.
    let scale = set.size.height / POKER.height;
    let has_backs = members
        .iter()
        .any(|member| member.face(Role::Back).is_some());
    let object = |name, nickname: &str| {
        let mut object = Object {
            hide_when_face_down: true,
            ..Object::new(name, nickname, [scale, 1.0, scale])
        };
        object.transform.rot_z = if has_backs { 180.0 } else { 0.0 };
        object
    };
    let mut deck = object("DeckCustom", &set.title);
    for (member, &id) in members
        .iter()
        .zip(&cards)
        .filter_map(|(member, card)| Some((member, ids.get(&look(card))?)))
    {
        let custom_deck = sheets
            .range(id / 100..=id / 100)
            .map(|(key, sheet)| (*key, sheet.clone()))
            .collect();
        let card = Object {
            card_id: Some(id),
            custom_deck,
            hands: true,
            ..object("Card", &member.piece.name)
        };
        deck.deck_ids
            .extend(std::iter::repeat_n(id, member.piece.count as usize));
        deck.contained_objects
            .extend(std::iter::repeat_n(card, member.piece.count as usize));
    }
    // The program has no decks of one card.
    let object = match &deck.contained_objects[..] {
        [only] => Object {
            name: "CardCustom",
            ..only.clone()
        },
        _ => Object {
            custom_deck: sheets,
            ..deck
        },
    };
    Pile {
        objects: vec![object],
        size: set.size,
    }
}

/// The distinct cards, in a group for each back that many share and one for all the rest.
fn by_back(cards: &[CardFaces]) -> Vec<Vec<&CardFaces>> {
    let mut groups = Vec::<Vec<&CardFaces>>::new();
    let mut places = FxHashMap::default();
    let mut seen = FxHashSet::default();
    for card in cards.iter().filter(|card| seen.insert(look(card))) {
        let place = *places.entry(card[1].digest).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(card),
            None => groups.push(vec![card]),
        }
    }
    let rest = groups
        .extract_if(.., |group| group.len() < SHARERS)
        .flatten()
        .collect();
    groups.push(rest);
    groups
}

/// The most columns and rows that leave the cards sharp.
fn room(size: Size, dpi: u32) -> (usize, usize) {
    let least = PixelGrid::at_dpi(size, dpi.min(LEAST_DPI));
    (
        ((LARGEST / least.width) as usize).clamp(2, COLUMNS),
        ((LARGEST / least.height) as usize).clamp(2, ROWS),
    )
}

fn sheet(
    cards: &[&CardFaces],
    size: Size,
    stem: &str,
    number: usize,
    pictures: &mut TtsPictures,
) -> CardSheet {
    // Beside a lone card, the program's own dialogue allows nothing under 2 x 2.
    let shapes = (2..=COLUMNS).map(|columns| (columns, cards.len().div_ceil(columns).max(2)));
    let sharpest = shapes
        .filter(|(_, rows)| *rows <= ROWS && cards.len() > 1)
        .min_by_key(|&(columns, rows)| {
            (
                std::cmp::Reverse(pictures.grid(size, columns, rows).width),
                columns * rows,
            )
        });
    let (columns, rows) = sharpest.unwrap_or((1, 1));
    let grid = pictures.grid(size, columns, rows);
    let whole = pictures.grid(size, 1, 1);
    let png = |side: usize| {
        let cell = |slot: usize| {
            cards
                .get(slot)
                .map(|card| PngFace::upright(card[side].clone(), grid))
        };
        Png::sheet((0..columns * rows).map(cell).collect(), columns)
    };
    let face_url = pictures.add(&format!("{stem}-fronts-{number}"), png(0));
    let unique_back = cards
        .iter()
        .any(|card| card[1].digest != cards[0][1].digest);
    let back_url = if unique_back {
        pictures.add(&format!("{stem}-backs-{number}"), png(1))
    } else {
        pictures.add(
            &format!("{stem}-back"),
            Png::of(PngFace::upright(cards[0][1].clone(), whole)),
        )
    };
    CardSheet {
        face_url,
        back_url,
        num_width: columns,
        num_height: rows,
        back_is_hidden: true,
        unique_back,
    }
}
