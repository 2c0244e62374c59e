//! Cards with two halves or faces, which card databases give as a list inside the card or as a
//! record for each.

use super::card::SourceCard;
use crate::model::fields::{Field, Fields, Value};
use crate::model::game::RESERVED_KEYS;
use crate::model::headers::{Purpose, purpose};

/// The field of a record that names its own half.
const SIDE_NAME: &str = "facename";
const SIDES: &str = "card_faces";

/// Makes one card of neighbouring records that are halves of it.
pub(super) fn join(cards: Vec<SourceCard>) -> Vec<SourceCard> {
    let mut joined: Vec<SourceCard> = Vec::with_capacity(cards.len());
    for mut card in cards {
        let Some(side_name) = card.piece.fields.get(SIDE_NAME).cloned() else {
            joined.push(card);
            continue;
        };
        let side = as_side(&card.piece.fields, &side_name);
        let earlier = joined
            .last_mut()
            .filter(|last| last.piece.name == card.piece.name);
        let sides = earlier.and_then(|last| {
            last.piece
                .fields
                .iter_mut()
                .find(|field| &*field.key == SIDES)
        });
        match sides.and_then(|sides| sides.value.as_array_mut()) {
            Some(sides) if sides.iter().all(|other| other["name"] != side_name.value) => {
                sides.push(side)
            }
            _ => {
                card.piece.fields.set(Field {
                    key: SIDES.into(),
                    value: vec![side].into(),
                    ..side_name
                });
                joined.push(card);
            }
        }
    }
    joined
}

fn as_side(fields: &Fields, name: &Field) -> Value {
    let own = fields
        .iter()
        .filter(|field| !RESERVED_KEYS.contains(&&*field.key) && field.key != name.key);
    let own = own.filter(|field| &*field.key != "side");
    let own = own.map(|field| {
        (
            field.header.as_deref().unwrap_or(&field.key).to_owned(),
            field.value.clone(),
        )
    });
    [("name".to_owned(), name.value.clone())]
        .into_iter()
        .chain(own)
        .collect()
}

/// Leaves off whatever the card's sides say for themselves, but for the type of the first.
pub(super) fn without_repeats(fields: Fields) -> Fields {
    let Some(first) = fields
        .get(SIDES)
        .and_then(|sides| sides.value.get(0)?.as_object())
        .cloned()
    else {
        return fields;
    };
    let own = |field: &Field| {
        let repeated = first.get(field.header.as_deref().unwrap_or(&field.key));
        match repeated.filter(|_| !RESERVED_KEYS.contains(&&*field.key)) {
            Some(kind) if purpose(field) == Purpose::Type => Some(Field {
                value: kind.clone(),
                ..field.clone()
            }),
            None if !["side", SIDE_NAME].contains(&&*field.key) => Some(field.clone()),
            _ => None,
        }
    };
    fields.iter().filter_map(own).collect()
}
