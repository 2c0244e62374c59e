//! Tells of the fields that the built-in card does not print.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::assets::files::{Census, Files, Wanted};
use crate::base::names::listed;
use crate::base::problem::{Code, Problem};
use crate::model::auto::{self, Omission};
use crate::model::fields::Field;
use crate::model::framing::is_framing;
use crate::model::game::{Piece, Role, Set};
use crate::model::theme::CARD_TEMPLATE;

/// A note for each reason that any field of the set is left off for.
pub(super) fn notes(set: &Set, files: &Files) -> Vec<Problem> {
    let card = set
        .pieces
        .first()
        .map(|piece| piece.origin.styling.theme().card);
    let template = card.and_then(|card| files.look_for(card, Wanted::Template, None));
    if !template.is_some_and(|file| file.is_built_in()) {
        return Vec::new();
    }
    let mut found = BTreeMap::<Omission, Vec<&Field>>::new();
    let pieces = set.pieces.par_iter().filter(|piece| {
        let front = piece.face(Role::Front);
        piece.count > 0 && front.is_some_and(|face| &*face.template.name == CARD_TEMPLATE)
    });
    let [pictures, icons] = [Wanted::Picture, Wanted::Icon].map(|own| Census::new(files, own));
    let patterns = pieces.map(|piece| (piece, pattern(piece, &pictures, &icons)));
    let patterns: Vec<_> = patterns.collect();
    let mut seen = FxHashSet::default();
    for (piece, _) in patterns.iter().filter(|(_, pattern)| seen.insert(pattern)) {
        for (field, why) in of_card(piece, files) {
            let fields = found.entry(why).or_default();
            if fields.iter().all(|other| other.key != field.key) {
                fields.push(field);
            }
        }
    }
    let is_told = |field: &&Field| {
        let column = format!("`{}`", field.header.as_deref().unwrap_or(&field.key));
        set.problems.iter().any(|problem| {
            problem.0.code == Code::ColumnLeftOut && problem.message().contains(&column)
        })
    };
    let note = |(why, mut fields): (Omission, Vec<&Field>)| {
        fields.retain(|field| !is_told(field));
        let place = fields.first()?.place.clone();
        let names = fields
            .iter()
            .map(|field| field.header.as_ref().unwrap_or(&field.key));
        let (what, help) = explained(why);
        let message = format!("the built-in card leaves off {what}: {}", listed(names));
        Some(
            Problem::note(Code::FieldLeftOff, message)
                .at(place)
                .help(help),
        )
    };
    found.into_iter().filter_map(note).collect()
}

/// What is on neither side of a piece whose front is the built-in card.
fn of_card<'a>(piece: &'a Piece, files: &Files) -> Vec<(&'a Field, Omission)> {
    let exists = |wanted| move |name: &str| files.look_for(name, wanted, None).is_some();
    let mut fields = auto::left_off(
        &piece.fields,
        &exists(Wanted::Picture),
        &exists(Wanted::Icon),
    );
    let back = piece.face(Role::Back);
    // A back of the user's own may read any field.
    let has_own_back = back.is_some_and(|back| !back.template.name.starts_with("plain-"));
    let has_words = auto::has_back_words(piece);
    fields.retain(|(field, why)| match why {
        _ if is_framing(field, &piece.fields) => false,
        _ if piece.origin.styling.quotes(&field.key) => false,
        Omission::BackWords => !has_own_back && !has_words,
        Omission::BackExtras => !has_own_back,
        _ => true,
    });
    fields
}

/// All that it takes of a field's value to tell whether it is left off.
#[derive(PartialEq, Eq, Hash)]
enum Filling<'a> {
    Words,
    Code(&'a str),
    File {
        has_spaces: bool,
        is_picture: bool,
        is_icon: bool,
    },
}

/// The same for pieces that have the same fields left off, so that only one of them is sorted.
fn pattern<'a>(
    piece: &'a Piece,
    pictures: &Census,
    icons: &Census,
) -> (bool, Vec<(&'a str, Filling<'a>)>) {
    let filled = piece.fields.iter().filter(|field| field.value != "");
    let kinds = filled.map(|field| {
        let filling = match field.value.as_str() {
            Some(text) if auto::is_code(text) => Filling::Code(text),
            Some(text) if auto::is_file_name(text) => Filling::File {
                has_spaces: text.trim().contains(char::is_whitespace),
                is_picture: pictures.has(text),
                is_icon: icons.has(text),
            },
            _ => Filling::Words,
        };
        (&*field.key, filling)
    });
    (auto::has_back_words(piece), kinds.collect())
}

fn explained(why: Omission) -> (&'static str, &'static str) {
    match why {
        Omission::NotForPlayers => (
            "ids, links and colour codes",
            "a template of your own can use them",
        ),
        Omission::Remarks => (
            "a designer's remarks",
            "to print such a column, give it another header",
        ),
        Omission::MissingPicture => (
            "pictures that are not found, or cannot be drawn",
            "pictures are looked for beside the cards and in `art/`, as SVG, PNG, JPEG, WebP or GIF",
        ),
        Omission::SparePicture => (
            "pictures past one and an icon",
            "a template of your own can show them all; the column headed Art is the main one",
        ),
        Omission::BackWords => (
            "words for the back, since the card has another back or none",
            "to print them on the front, take `back` out of the field's name",
        ),
        Omission::BackExtras => (
            "artwork and flavour for the back",
            "a picture or a template of your own is printed on the back if `back` names it",
        ),
    }
}
