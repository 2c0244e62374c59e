//! The colour, emblem and words that a box takes from what it holds.

use super::settings::given;
use crate::base::problem::Place;
use crate::model::carton::Carton;
use crate::model::fields::Field;
use crate::model::game::{Kind, Set};

/// The fields that its templates get without anyone typing them. A box takes after the backs of
/// the first set that it holds.
pub(super) fn fields(
    set: &Set,
    held: &[&Set],
    carton: Carton,
    is_one_of_several: bool,
) -> Vec<Field> {
    let own = &set.pieces[0];
    let wording = &own.origin.wording;
    let first = held.iter().find_map(|set| set.pieces.first());
    let of_backs = |key: &str| Some(given(&first?.fields, key)?.text());
    let color = of_backs("back_color").or(first.map(|piece| piece.origin.color.clone()));
    let printed = held.iter().filter(|set| set.copies() > 0);
    let line = |held_set: &&Set| {
        let title = match held_set.kind {
            Kind::Deck if held.len() == 1 => wording.dictionary.translate("Cards"),
            _ => &held_set.title,
        };
        match held_set.copies() {
            1 if !matches!(held_set.kind, Kind::Deck) => title.to_owned(),
            copies => format!("**{copies}**\u{a0}{title}"),
        }
    };
    let contents = Vec::from_iter(printed.map(line)).join("\u{a0}· ");
    let subtitle = match held {
        [only] if is_one_of_several => Some(only.title.clone()),
        _ => None,
    };
    let looks = [
        ("subtitle", subtitle),
        ("style", Some(carton.style.name().to_owned())),
        ("contents", Some(contents)),
        ("color", color.filter(|color| !color.is_empty())),
        ("icon", of_backs("back_icon")),
    ];
    let is_free = |key: &str| own.fields.get(key).or(wording.fields.get(key)).is_none();
    let field = |(key, value): (&str, Option<String>)| {
        Some(Field::new(
            key,
            value.filter(|_| is_free(key))?,
            Place::Nowhere,
        ))
    };
    looks.into_iter().filter_map(field).collect()
}
