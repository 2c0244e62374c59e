//! Finds pieces that only their colours tell apart, which low ink takes away.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::problem::{Advice, Code, Problem, hint};
use crate::compose::face::ComposedFace;
use crate::model::game::{Piece, Set};

pub(super) fn lookalikes<'a>(
    set: &Set,
    faces: impl Iterator<Item = (&'a Piece, &'a Arc<ComposedFace>)>,
) -> Vec<Problem> {
    let mut firsts = FxHashMap::default();
    let mut problems = Vec::new();
    for (piece, face) in faces.filter(|(_, face)| face.has_template()) {
        let (first, design) = *firsts
            .entry(face.artwork.digest)
            .or_insert((piece, face.design));
        if design == face.design || first.id == piece.id {
            continue;
        }
        let problem = Problem::warning(
            Code::LostInLowInk,
            "these pieces differ only in colour, and look the same in low ink",
        )
        .help(hint![
            "print them without ",
            Advice::option("low-ink"),
            ", or give each a word or symbol of its own"
        ]);
        problems.push(
            problem
                .at(piece.place.clone())
                .affects(set.affected(first, None))
                .affects(set.affected(piece, None)),
        );
    }
    problems
}
