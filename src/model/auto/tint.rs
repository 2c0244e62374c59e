//! The colour of a card that names none.

use std::collections::BTreeMap;

use super::values;
use crate::base::names::fold;
use crate::model::fields::{Field, Fields};
use crate::model::headers::Purpose;
use crate::model::theme::{DEEP, Palette, Styling};

/// A type's own choice is among this many at the start of a palette. The rest are kept in reserve.
const FIRST_CHOICES: u64 = 8;

const SLATE: &str = "#34495e";

/// `Creature - Elf` goes with `Creature`.
pub(crate) fn main_type(kind: &str) -> String {
    let mut parts = kind.split(['·', '—', '–', '-', ':', ',', '/', '(']);
    fold(parts.next().unwrap_or_default())
}

/// The [`main_type`] of a row that has a type and no colour of its own. `purpose` says what a field
/// is for.
pub(crate) fn type_of<'a>(
    fields: &'a Fields,
    mut purpose: impl FnMut(&'a Field) -> Purpose,
) -> Option<String> {
    let mut types = Vec::new();
    for field in fields.iter().filter(|field| field.value != "") {
        match purpose(field) {
            Purpose::Type => types.push(field),
            Purpose::Color if values::color(&field.text()).is_some() => return None,
            _ => {}
        }
    }
    let first = types
        .into_iter()
        .min_by_key(|field| super::claim(Purpose::Type, field))?;
    Some(main_type(&values::readable(&first.value))).filter(|kind| !kind.is_empty())
}

/// Where in a palette the colour is that the type has when no other wants it.
fn first_choice(kind: &str) -> usize {
    (xxhash_rust::xxh3::xxh3_64(kind.as_bytes()) % FIRST_CHOICES) as usize
}

/// A different colour for each of `kinds`, while the palette lasts. Where two want the same, the
/// earlier has it.
pub(crate) fn deal_colors(kinds: &[String], palette: &Palette) -> BTreeMap<String, String> {
    let mut is_taken = palette.map(|_| false);
    let (named, others): (Vec<_>, Vec<_>) =
        kinds.iter().partition(|kind| values::ink(kind).is_some());
    for ink in named.into_iter().filter_map(|kind| values::ink(kind)) {
        if let Some(index) = DEEP.iter().position(|deep| *deep == ink) {
            is_taken[index] = true;
        }
    }
    let is_displaced = |kind: &&String| std::mem::replace(&mut is_taken[first_choice(kind)], true);
    let displaced: Vec<&String> = others.into_iter().filter(is_displaced).collect();
    let free = palette
        .iter()
        .zip(is_taken)
        .filter(|(_, is_taken)| !is_taken);
    let dealt = displaced.into_iter().zip(free);
    dealt
        .map(|(kind, (color, _))| (kind.clone(), (*color).to_owned()))
        .collect()
}

/// The same for all cards of one type. A card whose type or name is `Red` is red.
pub(super) fn of(styling: &Styling, kind: &str, name: &str) -> String {
    let theme = styling.theme();
    let kind = main_type(kind);
    let word = if kind.is_empty() { name } else { &kind };
    let usual = match theme.color {
        _ if !kind.is_empty() => theme.palette[first_choice(&kind)],
        "" => SLATE,
        color => color,
    };
    let given = styling.type_colors.get(&kind).or(styling.color.as_ref());
    let color = given.map(String::as_str).or_else(|| values::ink(word));
    color.unwrap_or(usual).to_owned()
}
