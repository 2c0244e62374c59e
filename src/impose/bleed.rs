//! How much of each piece's bleed shows: all of it, or up to halfway to a neighbour.

use std::f32::consts::TAU;

use super::cutout::{self, Slot};
use super::lattice::{SLACK, spaced};
use super::layout::SheetLayout;
use crate::base::geometry::{BLEED, Path, Point, Rect, Shape, hex_corners, polygon};
use crate::base::units::Size;

/// The corners of the polygon that stands for the edge of a round piece's bleed.
const ROUND_CORNERS: usize = 72;

/// What shows of piece `index` in a block of `slots`, as a placement's `window` and
/// `outline`.
pub(super) fn shown(
    layout: &SheetLayout,
    shape: Shape,
    index: usize,
    slots: &[Slot],
) -> Option<(Rect, Option<Path>)> {
    let lattice = &layout.lattice;
    let bounds = layout.bleed_bounds;
    let piece = lattice.piece;
    let corner = lattice.corner(index);
    let mut left = (-BLEED).max(bounds.left() - corner.x);
    let mut top = (-BLEED).max(bounds.top() - corner.y);
    let mut right = (piece.width + BLEED).min(bounds.right() - corner.x);
    let mut bottom = (piece.height + BLEED).min(bounds.bottom() - corner.y);
    let is_taken = |other| cutout::is_taken(slots, other);
    let neighbours = || lattice.neighbours(index, is_taken, 2.0 * BLEED);
    if shape != Shape::Square {
        let window = Rect::from_ltrb(left, top, right, bottom)?;
        return Some((
            window,
            Some(cell(shape, piece, lattice.gap, window, neighbours())?),
        ));
    }
    for step in neighbours() {
        let halfway = Point::from_xy((piece.width + step.x) / 2.0, (piece.height + step.y) / 2.0);
        match (step.x == 0.0, step.y == 0.0) {
            (false, true) if step.x < 0.0 => left = left.max(halfway.x),
            (false, true) => right = right.min(halfway.x),
            (true, false) if step.y < 0.0 => top = top.max(halfway.y),
            (true, false) => bottom = bottom.min(halfway.y),
            _ => {}
        }
    }
    // Between two skipped slots, a corner of the bleed would reach the piece beyond them.
    for step in neighbours() {
        let is_beside = step.x < right - SLACK && step.x + piece.width > left + SLACK;
        let halfway = (piece.height + step.y) / 2.0;
        if is_beside && step.y < 0.0 {
            top = top.max(halfway);
        } else if is_beside && step.y > 0.0 {
            bottom = bottom.min(halfway);
        }
    }
    Some((Rect::from_ltrb(left, top, right, bottom)?, None))
}

/// The outline of the full bleed, cut off at the window and halfway to each neighbour.
fn cell(
    shape: Shape,
    piece: Size,
    gap: f32,
    window: Rect,
    neighbours: impl Iterator<Item = Point>,
) -> Option<Path> {
    let centre = Point::from_xy(piece.width / 2.0, piece.height / 2.0);
    let on_oval = |corner: usize| {
        let (sin, cos) = (TAU * corner as f32 / ROUND_CORNERS as f32).sin_cos();
        centre + Point::from_xy(cos * (centre.x + BLEED), sin * (centre.y + BLEED))
    };
    let full = if shape == Shape::Hex {
        hex_corners(piece, BLEED).into()
    } else {
        (0..ROUND_CORNERS).map(on_oval).collect()
    };
    let first = Point::from_xy(window.left(), window.top());
    let last = Point::from_xy(window.right(), window.bottom());
    let window = [
        (first, -1.0, 0.0),
        (first, 0.0, -1.0),
        (last, 1.0, 0.0),
        (last, 0.0, 1.0),
    ];
    let borders = neighbours.map(|step| {
        (
            centre + Point::from_xy(step.x / 2.0, step.y / 2.0),
            parting(shape, spaced(shape, piece, gap), step),
        )
    });
    let borders = borders.chain(window.map(|(through, x, y)| (through, Point::from_xy(x, y))));
    polygon(
        &borders.fold(full, |corners: Vec<Point>, (through, outwards)| {
            clipped(&corners, through, outwards)
        }),
    )
}

/// The normal of a straight line that passes between a piece and its neighbour `step` away.
fn parting(shape: Shape, size: Size, step: Point) -> Point {
    let width = size.width;
    let height = size.height;
    if shape != Shape::Hex {
        return Point::from_xy(step.x / (width * width), step.y / (height * height));
    }
    // Of the hexagon's two sides that face the neighbour, the one that it is further beyond.
    let x = step.x.signum() / width;
    let y = step.y.signum() / height;
    let (flat, slanted) = if height >= width {
        ((x, 0.0), (x / 2.0, y))
    } else {
        ((0.0, y), (x, y / 2.0))
    };
    let flat = Point::from_xy(flat.0, flat.1);
    let slanted = Point::from_xy(slanted.0, slanted.1);
    if flat.dot(step) > slanted.dot(step) {
        flat
    } else {
        slanted
    }
}

/// A convex polygon without what lies `outwards` of a line.
fn clipped(corners: &[Point], through: Point, outwards: Point) -> Vec<Point> {
    let mut kept = Vec::with_capacity(corners.len() + 1);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let start = (from - through).dot(outwards);
        let end = (to - through).dot(outwards);
        if start <= 0.0 {
            kept.push(from);
        }
        if (start <= 0.0) != (end <= 0.0) {
            let share = start / (start - end);
            kept.push(from + Point::from_xy((to.x - from.x) * share, (to.y - from.y) * share));
        }
    }
    kept
}
