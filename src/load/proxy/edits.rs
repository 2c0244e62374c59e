//! What the overrides of a folder of proxies change once its cards are chosen.
//!
//! A game or spreadsheet has applied them to its own cards. That leaves the number of copies, which
//! a list has since replaced, and the names of pictures.

use super::card::SourceCard;
use super::source::CardPool;
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};
use crate::load::count;
use crate::load::overrides::Overrides;

pub(super) fn apply(
    cards: &mut [SourceCard],
    pool: &CardPool,
    overrides: &Overrides,
    problems: &mut Vec<Problem>,
) {
    for (id, place, fields) in overrides.of_proxies() {
        let is_meant = |card: &SourceCard| id.is_none_or(|id| card.piece.id == id);
        // The card may be among those that were not read.
        let may_be_unread = pool.is_broken() || !pool.skipped.is_empty();
        if let Some(id) = id.filter(|_| !may_be_unread && !pool.cards.iter().any(is_meant)) {
            // Another source may be tried for a while, and the edit is then wanted again.
            let message = format!(
                "no card is called `{}`, so its edit is not used",
                excerpt(id)
            );
            let ids = pool.cards.iter().map(|card| &*card.piece.id);
            let problem = Problem::warning(Code::UnknownPiece, message).at(place.clone());
            problems.push(problem.suggest(nearest(id, ids), "remove it, if the card is gone"));
        }
        for card in cards.iter_mut().filter(|card| is_meant(card)) {
            let piece = &mut card.piece;
            if let Some(field) = fields.get("count") {
                match count::parse(&field.value) {
                    Ok(copies) => piece.count = copies,
                    Err(problem) => problems.push(problem.at(field.place.clone())),
                }
                card.count_place = field.place.clone();
            }
            if let Some(name) = fields.get("name").filter(|_| !card.is_from_rows) {
                piece.name = name.text();
                piece.fields.set(name.clone());
            }
        }
    }
}
