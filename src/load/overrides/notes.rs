//! Overrides that may not do what their author expects, although nothing is wrong with them.

use super::{Overrides, Reach};
use crate::base::problem::{Code, Place, Problem};
use crate::model::game::{Game, Piece, Set};

/// Tells of each table that finds its piece by the order of a spreadsheet's rows.
pub(crate) fn note_shifting(overrides: &Overrides, game: &mut Game) {
    for table in overrides
        .tables
        .iter()
        .filter(|table| table.reach == Reach::Piece && table.row.is_none())
    {
        for set in game.sets.iter_mut().filter(|set| table.names_set(&set.id)) {
            let piece = set
                .pieces
                .iter()
                .find(|piece| table.piece.as_ref() == Some(&piece.id));
            let Some(piece) = piece.filter(|piece| is_known_by_order(piece, set)) else {
                continue;
            };
            let note = Problem::note(
                Code::OverrideMayShift,
                "this change would go to another row if the rows were moved or added to",
            )
            .help("give the spreadsheet a column called Id, with a different word in each row");
            set.problems.push(
                note.at(table.piece_place.clone())
                    .affects(set.affected(piece, None)),
            );
        }
    }
}

fn is_known_by_order(piece: &Piece, set: &Set) -> bool {
    let is_typed = |key| {
        piece
            .fields
            .get(key)
            .is_some_and(|field| field.header.is_some() && field.value != "")
    };
    let is_numbered = |id: &str, stem: &str| {
        id.strip_prefix(stem)
            .and_then(|rest| rest.strip_prefix('-'))
            .is_some_and(|rest| rest.parse::<u32>().is_ok())
    };
    let is_twin = |other: &Piece| {
        other.name == piece.name
            && (is_numbered(&piece.id, &other.id) || is_numbered(&other.id, &piece.id))
    };
    let is_nameless = !is_typed("name") && is_numbered(&piece.id, set.kind.noun());
    matches!(piece.place, Place::Cell { .. })
        && !is_typed("id")
        && (is_nameless || set.pieces.iter().any(is_twin))
}
