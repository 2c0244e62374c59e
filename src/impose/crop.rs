//! Crop marks: short lines that point at each straight cut from outside the pieces.

use super::lattice::SLACK;
use super::layout::SheetLayout;
use super::stroke::{Segment, segments};
use crate::base::geometry::{BLEED, Path, Rect};

const LENGTH: f32 = 4.0;
/// The least distance from a mark to a piece.
const CLEARANCE: f32 = 0.75;

/// A straight cut at one x or one y, which runs between two values of the other.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub at: f32,
    pub from: f32,
    pub to: f32,
}

/// The cuts down and across that free the first `used` pieces of a grid.
pub(super) fn cuts(layout: &SheetLayout, used: usize) -> [Vec<Cut>; 2] {
    let lattice = &layout.lattice;
    let piece = lattice.piece;
    let columns = lattice.columns;
    let last_in_column = |column: usize| column + (used - 1 - column) / columns * columns;
    let down = (0..columns.min(used)).map(|column| lattice.corner(last_in_column(column)));
    let across =
        (1..=used.div_ceil(columns)).map(|row| lattice.corner((row * columns).min(used) - 1));
    [
        both_sides(
            down.map(|last| (last.x, last.y + piece.height)),
            piece.width,
        ),
        both_sides(
            across.map(|last| (last.y, last.x + piece.width)),
            piece.height,
        ),
    ]
}

/// The cuts along strips, each given by its near side and its length. No strip is longer than the
/// one before.
fn both_sides(strips: impl Iterator<Item = (f32, f32)>, width: f32) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = strips
        .flat_map(|(at, to)| [at, at + width].map(|at| Cut { at, from: 0.0, to }))
        .collect();
    // A cut just beside a longer strip would have its mark on that strip's edge.
    for index in (2..cuts.len()).step_by(2) {
        if cuts[index].at - cuts[index - 1].at < CLEARANCE {
            cuts[index].to = cuts[index - 1].to;
        }
    }
    cuts.dedup_by(|next, cut| next.at - cut.at < SLACK);
    cuts
}

/// A mark at each end of each cut, inside `bounds`.
pub(super) fn marks([down, across]: &[Vec<Cut>; 2], bounds: Rect) -> Option<Path> {
    let down = down.iter().flat_map(|cut| {
        ends(cut, bounds.top(), bounds.bottom()).map(|(a, b)| [cut.at, a, cut.at, b])
    });
    let across = across.iter().flat_map(|cut| {
        ends(cut, bounds.left(), bounds.right()).map(|(a, b)| [a, cut.at, b, cut.at])
    });
    segments(down.chain(across))
}

/// Whether `bounds` leave some cut a mark too short to lay a ruler on.
pub(super) fn are_cramped([down, across]: &[Vec<Cut>; 2], bounds: Rect) -> bool {
    let is_cramped = |cut: &Cut, least: f32, most: f32| {
        (cut.from - least).min(most - cut.to) < CLEARANCE + LENGTH / 2.0
    };
    down.iter()
        .any(|cut| is_cramped(cut, bounds.top(), bounds.bottom()))
        || across
            .iter()
            .any(|cut| is_cramped(cut, bounds.left(), bounds.right()))
}

/// The cuts themselves.
pub(super) fn lines([down, across]: &[Vec<Cut>; 2]) -> impl Iterator<Item = Segment> {
    let down = down.iter().map(|cut| [cut.at, cut.from, cut.at, cut.to]);
    down.chain(across.iter().map(|cut| [cut.from, cut.at, cut.to, cut.at]))
}

/// Marks start beyond the bleed. In a narrow margin they move in over it, to where printers still
/// reach.
fn ends(cut: &Cut, least: f32, most: f32) -> impl Iterator<Item = (f32, f32)> {
    [
        (cut.from, -1.0, cut.from - least),
        (cut.to, 1.0, most - cut.to),
    ]
    .into_iter()
    .filter_map(|(end, way, room)| {
        let start = (room - LENGTH + 0.5).clamp(CLEARANCE, BLEED);
        (room > start + 0.5).then(|| (end + way * start, end + way * room.min(start + LENGTH)))
    })
}
