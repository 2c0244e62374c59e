//! The pages of a booklet as pieces: its covers, its text, and the blanks that make whole sheets.

use crate::base::problem::Place;
use crate::model::artwork::Layer;
use crate::model::booklet::Binding;
use crate::model::fields::Field;
use crate::model::game::{Face, Makeup, Piece};

/// A piece for each page, and what goes over its template. `text` starts after any cover.
pub(super) fn bound(
    booklet: &Piece,
    makeup: &Makeup,
    text: Vec<Vec<Layer>>,
) -> (Vec<Piece>, Vec<Vec<Layer>>) {
    let mut pages = vec![Vec::new(); usize::from(makeup.cover.is_some())];
    pages.extend(text);
    let least = pages.len() + usize::from(makeup.back_cover.is_some());
    let count = match makeup.binding {
        Binding::Saddle => least.next_multiple_of(4),
        // A back cover is on the back of the last sheet.
        Binding::Side if makeup.back_cover.is_some() => least.next_multiple_of(2),
        Binding::Side => least,
    };
    pages.resize(count, Vec::new());
    let mut pieces: Vec<Piece> = (1..=count)
        .map(|number| page(booklet, number, count))
        .collect();
    let cover = |piece: Option<&mut Piece>, face: &Option<Face>| {
        if let Some((piece, face)) = piece.zip(face.clone()) {
            piece.faces = vec![face];
        }
    };
    cover(pieces.first_mut(), &makeup.cover);
    cover(pieces.last_mut(), &makeup.back_cover);
    (pieces, pages)
}

pub(super) fn page(booklet: &Piece, number: usize, of: usize) -> Piece {
    let mut fields = booklet.fields.clone();
    fields.extend([
        Field::new("page", number, Place::Nowhere),
        Field::new("pages", of, Place::Nowhere),
    ]);
    Piece {
        id: format!("page-{number}"),
        name: format!("Page {number}"),
        count: 1,
        number,
        fields,
        ..booklet.clone()
    }
}
