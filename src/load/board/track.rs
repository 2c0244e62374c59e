//! Numbered tracks: round the edge of a board, or winding over all of it.

use super::plan::{Route, Track};
use super::space::{Space, polyline, rectangle};
use crate::base::geometry::{Point, Rect};
use crate::base::units::Size;

/// The share of its cell that a winding track's space takes, so that the way between them shows.
const TILE: f32 = 0.84;
/// How many times as long as it is wide a winding track's cell may be.
const LONGEST: f32 = 1.35;

pub(super) struct LaidTrack {
    pub spaces: Vec<Space>,
    /// Through the middles of the spaces, unless they touch.
    pub path: String,
    /// What a loop leaves free.
    pub inside: Option<Rect>,
}

impl Track {
    /// A loop that `frames` a grid keeps narrow. `columns` is for the other routes.
    pub(super) fn lay(&self, area: Rect, columns: Option<usize>, frames: bool) -> LaidTrack {
        match self.route {
            Route::Loop => self.round(area, if frames { 0.08 } else { 0.17 }),
            Route::Snake | Route::Spiral => self.winding(area, columns),
        }
    }

    fn space(&self, index: usize, centre: Point, size: Size) -> Space {
        let number = i64::from(self.first) + index as i64;
        Space {
            name: number.to_string(),
            centre,
            room: Size::new(size.width * 0.9, size.height * 0.9),
            path: rectangle(centre, size),
            cell: None,
            // Every fifth stands out, for counting along.
            shade: match number.rem_euclid(5) {
                0 => 2,
                _ => 0,
            },
        }
    }

    /// A square in each corner, and the rest shared out along the sides. It is at most `deepest`
    /// of the area's shorter side.
    fn round(&self, area: Rect, deepest: f32) -> LaidTrack {
        let square = 2.0 * (area.width() + area.height()) / (self.length + 4) as f32;
        let depth = square.min(area.width().min(area.height()) * deepest);
        let across = area.width() - 2.0 * depth;
        let down = area.height() - 2.0 * depth;
        let between = self.length.saturating_sub(4);
        let half = between / 2;
        let top = (half as f32 * across / (across + down)).round() as usize;
        let top = if half < 2 {
            top
        } else {
            top.clamp(1, half - 1)
        };
        let mut counts = [top, half - top, top, half - top];
        counts[if across >= down { 2 } else { 3 }] += between % 2;
        let left = area.left() + depth / 2.0;
        let right = area.right() - depth / 2.0;
        let upper = area.top() + depth / 2.0;
        let lower = area.bottom() - depth / 2.0;
        let sides = [
            ((left, upper), (1.0, 0.0)),
            ((right, upper), (0.0, 1.0)),
            ((right, lower), (-1.0, 0.0)),
            ((left, lower), (0.0, -1.0)),
        ];
        let mut spaces = Vec::new();
        for (((x, y), (dx, dy)), count) in sides.into_iter().zip(counts) {
            spaces.push(self.space(spaces.len(), Point::from_xy(x, y), Size::new(depth, depth)));
            let length = if dy == 0.0 { across } else { down } / count.max(1) as f32;
            let size = Size::new(length, depth);
            let size = if dy == 0.0 { size } else { size.turned() };
            for step in 0..count {
                let along = depth / 2.0 + (step as f32 + 0.5) * length;
                let centre = Point::from_xy(x + dx * along, y + dy * along);
                spaces.push(self.space(spaces.len(), centre, size));
            }
        }
        LaidTrack {
            spaces,
            path: String::new(),
            inside: area.inset(depth, depth),
        }
    }

    fn winding(&self, area: Rect, columns: Option<usize>) -> LaidTrack {
        let cell_of = |columns: usize| {
            let width = area.width() / columns as f32;
            let height = area.height() / self.length.div_ceil(columns) as f32;
            Size::new(width.min(height * LONGEST), height.min(width * LONGEST))
        };
        // The largest and squarest spaces, with a little liking for rows that are all full.
        let merit = |columns: &usize| {
            let cell = cell_of(*columns);
            let is_full = self.length.is_multiple_of(*columns);
            cell.width.min(cell.height) * if is_full { 1.1 } else { 1.0 }
        };
        let best = || (1..=self.length).max_by(|a, b| merit(a).total_cmp(&merit(b)));
        let columns = columns.or_else(best).unwrap_or(1).min(self.length);
        let rows = self.length.div_ceil(columns);
        let cell = cell_of(columns);
        let left = area.left() + (area.width() - columns as f32 * cell.width) / 2.0;
        let top = area.top() + (area.height() - rows as f32 * cell.height) / 2.0;
        let gap = cell.width.min(cell.height) * (1.0 - TILE);
        let size = Size::new(cell.width - gap, cell.height - gap);
        let cells = match self.route {
            Route::Spiral => spiral(columns, rows),
            _ => snake(columns, rows),
        };
        let cells = cells.into_iter().take(self.length).enumerate();
        let spaces = Vec::from_iter(cells.map(|(index, (column, row))| {
            let x = left + (column as f32 + 0.5) * cell.width;
            let y = top + (row as f32 + 0.5) * cell.height;
            self.space(index, Point::from_xy(x, y), size)
        }));
        LaidTrack {
            path: polyline(spaces.iter().map(|space| (space.centre.x, space.centre.y))),
            spaces,
            inside: None,
        }
    }
}

fn snake(columns: usize, rows: usize) -> Vec<(usize, usize)> {
    let cell = |index: usize| {
        let lap = index / columns;
        let step = index % columns;
        let column = if lap.is_multiple_of(2) {
            step
        } else {
            columns - 1 - step
        };
        (column, rows - 1 - lap)
    };
    (0..columns * rows).map(cell).collect()
}

fn spiral(columns: usize, rows: usize) -> Vec<(usize, usize)> {
    let mut cells = Vec::new();
    for ring in 0..columns.min(rows).div_ceil(2) {
        let right = columns - 1 - ring;
        let bottom = rows - 1 - ring;
        cells.extend((ring..=right).map(|column| (column, ring)));
        cells.extend((ring + 1..=bottom).map(|row| (right, row)));
        if ring < right && ring < bottom {
            cells.extend((ring..right).rev().map(|column| (column, bottom)));
            cells.extend((ring + 1..bottom).rev().map(|row| (ring, row)));
        }
    }
    cells
}
