//! Lines that follow the inside of a shape, and keep clear of others.

use super::lines::{self, Line, Word};
use super::shape::Shaped;
use crate::base::geometry::{Point, Rect};

/// A line that finds no room moves down by this share of its height, and tries again.
const CREEP: f32 = 0.25;
/// Lines that are tried, past which a frame is taken to have no room left.
const MOST_TRIES: usize = 4000;

/// A closed shape as straight edges, and how far text keeps from them.
pub(crate) struct Border {
    pub edges: Vec<(Point, Point)>,
    pub distance: f32,
}

/// Where text may go: inside one shape, if there is one, and outside the others.
pub(crate) struct FlowArea {
    pub inside: Option<Border>,
    pub outside: Vec<Border>,
    /// A box inside it for text that is short enough, which would otherwise start with one word in
    /// the shape's tip.
    pub rectangle: Option<Rect>,
}

/// The place of one line.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub top: f32,
    pub left: f32,
    pub width: f32,
}

/// The box that the lines are in, and the size of their text.
#[derive(Clone, Copy)]
pub(super) struct Column {
    pub left: f32,
    pub width: f32,
    pub bottom: f32,
    pub scale: f32,
    pub paragraph_gap: f32,
}

impl Border {
    fn encloses(&self, point: Point) -> bool {
        let crosses = |(from, to): &&(Point, Point)| {
            (from.y <= point.y) != (to.y <= point.y) && x_at(*from, *to, point.y) < point.x
        };
        self.edges.iter().filter(crosses).count() % 2 == 1
    }

    /// The stretches from left to right in which an edge comes too near the band between `top` and
    /// `bottom`.
    fn crossings(&self, top: f32, bottom: f32) -> impl Iterator<Item = (f32, f32)> {
        // An edge that only touches the band, as a frame's top does, is not in it.
        let top = top - self.distance + 1e-3;
        let bottom = bottom + self.distance - 1e-3;
        self.edges.iter().filter_map(move |(from, to)| {
            if from.y.max(to.y) < top || from.y.min(to.y) > bottom {
                return None;
            }
            let [one, other] = [from, to].map(|end| match end.y.clamp(top, bottom.max(top)) {
                y if y == end.y => end.x,
                y => x_at(*from, *to, y),
            });
            Some((
                one.min(other) - self.distance,
                one.max(other) + self.distance,
            ))
        })
    }
}

fn x_at(from: Point, to: Point, y: f32) -> f32 {
    from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)
}

impl FlowArea {
    /// The left end and the width of the widest stretch of `column` that is free from `top` to
    /// `bottom`.
    fn widest(&self, column: &Column, top: f32, bottom: f32) -> (f32, f32) {
        let right = column.left + column.width;
        let borders = self.inside.iter().chain(&self.outside);
        let mut crossings: Vec<(f32, f32)> = borders
            .flat_map(|border| border.crossings(top, bottom))
            .chain([(right, right)])
            .collect();
        crossings.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut widest = (column.left, 0.0);
        let mut start = column.left;
        for (from, to) in crossings {
            // No edge passes between two crossings, so the middle speaks for all of that stretch.
            let width = from.min(right) - start;
            let middle = Point::from_xy(start + width / 2.0, (top + bottom) / 2.0);
            if width > widest.1
                && self.inside.iter().all(|border| border.encloses(middle))
                && !self.outside.iter().any(|border| border.encloses(middle))
            {
                widest = (start, width);
            }
            start = start.max(to);
        }
        widest
    }

    /// Fills each line in turn from `top`. Below the column, lines take its whole width, so that
    /// what is left over can be measured.
    pub(super) fn broken(
        &self,
        shaped: &Shaped,
        mut words: &[Word],
        mut top: f32,
        column: &Column,
    ) -> Vec<(Line, Slot)> {
        let scale = column.scale;
        let mut lines = Vec::new();
        let mut tries = 0;
        while !words.is_empty() {
            tries += 1;
            let (longest, _) = lines::first_line(shaped, words, column.width / scale);
            let height = (longest.above + longest.below) * scale;
            let is_past = top + height > column.bottom + 1e-3 || tries > MOST_TRIES;
            let (left, width) = if is_past {
                (column.left, column.width)
            } else {
                self.widest(column, top, top + height)
            };
            let (line, rest) = lines::first_line(shaped, words, width / scale * lines::TOLERANCE);
            let is_too_wide = line.width * scale > width * lines::TOLERANCE;
            if is_too_wide && width < column.width {
                top += height * CREEP;
                continue;
            }
            let gap = if line.ends_paragraph {
                column.paragraph_gap
            } else {
                0.0
            };
            let next = top + (line.above + line.below + gap) * scale;
            lines.push((line, Slot { top, left, width }));
            top = next;
            words = rest;
        }
        lines
    }
}
