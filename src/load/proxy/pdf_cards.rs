//! The cards that were found in a PDF, as pieces whose faces are pictures.

use std::sync::Arc;

use super::card::SourceCard;
use super::faces::picture_face;
use super::options::ProxyOptions;
use crate::assets::files::{Entry, Files};
use crate::base::geometry::BLEED;
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::base::units::Size;
use crate::load::pdf::{CardFace, PdfCard};
use crate::model::fields::{Field, Fields};
use crate::model::game::{Origin, Piece, Role};

/// `files` is given their pictures, and is the pool's folder of that number.
pub(super) fn cards(
    found: Vec<PdfCard>,
    file: &Entry,
    files: &mut Files,
    folder: usize,
    options: &ProxyOptions,
    problems: &mut Vec<Problem>,
) -> Vec<SourceCard> {
    let origin = Arc::new(Origin {
        game_title: "Proxy".into(),
        rows: found.len(),
        ..Origin::default()
    });
    let asked = options
        .size
        .as_deref()
        .and_then(|size| Size::of_piece(size).ok());
    let place = Place::File(file.shown().into());
    let mut is_misfit = false;
    let card = |card: PdfCard| {
        let size = asked.unwrap_or(Size::new(card.size.width as f32, card.size.height as f32));
        let [width, height] = [size.width, size.height].map(|side| side - options.clearance());
        let printed = kurbo::Size::new(width.into(), height.into());
        let mut face = |role: Role, mut face: CardFace| {
            face.turn_to_fit(printed, if role == Role::Front { 1 } else { 3 });
            is_misfit |= asked.is_some() && !face.has_shape_of(printed);
            // A template of the user's frames the card itself.
            let is_framed = role == Role::Front && options.template.is_some();
            let margin = if is_framed { 0.0 } else { BLEED };
            let name = format!(
                "{} of card {} in {}",
                role.name(),
                card.number,
                file.file_name()
            );
            let clipping = face.clipping(printed, margin.into());
            files
                .clippings
                .insert(name.trim().into(), Arc::new(clipping));
            let mut face = picture_face(role, name.trim());
            face.changes
                .set(Field::new("scan_bleed", margin, Place::Nowhere));
            face.changes
                .set(Field::new("scan_fit", "stretch", Place::Nowhere));
            face
        };
        let mut faces = vec![face(Role::Front, card.front)];
        faces.extend(card.back.map(|back| face(Role::Back, back)));
        let name = format!("Card {}", card.number);
        let piece = Piece {
            id: format!("card-{}", card.number),
            count: 1,
            aliases: vec![card.number.to_string()],
            fields: Fields::distinct(vec![Field::new("name", name.as_str(), place.clone())]),
            replaced: None,
            name,
            faces,
            place: place.clone(),
            number: card.number,
            origin: origin.clone(),
        };
        SourceCard {
            size: Some(size),
            ..SourceCard::new(piece, folder)
        }
    };
    let cards = found.into_iter().map(card).collect();
    if let Some(size) = asked.filter(|_| is_misfit) {
        let message = format!(
            "the cards in {} are not the shape of a {size} card, so their edges are carried out to fill it",
            file.shown()
        );
        let help = hint![
            "without ",
            Advice::option("size"),
            " they keep their own size"
        ];
        problems.push(Problem::note(Code::SizeAdjusted, message).help(help));
    }
    cards
}
