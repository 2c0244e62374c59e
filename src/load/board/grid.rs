//! Grids of squares and of regular hexes, as large as their area allows.

use super::plan::Grid;
use super::space::{Space, polyline, rectangle};
use crate::base::geometry::{Point, Rect};
use crate::base::problem::column_letters;
use crate::base::units::Size;

/// A hex's width from corner to corner, over that from side to side.
const LONG: f32 = 1.154_700_5;

impl Grid {
    /// In widths of a cell from side to side, the step to the next column and to the next row.
    fn steps(self) -> Size {
        match self {
            Self::Square => Size::new(1.0, 1.0),
            Self::Hex | Self::Hexagon => Size::new(1.0, 0.75 * LONG),
            Self::FlatHex => Size::new(0.75 * LONG, 1.0),
        }
    }

    /// In the same unit, what the grid takes besides a step for each column and row.
    fn overhang(self) -> Size {
        match self {
            Self::Square => Size::new(0.0, 0.0),
            Self::Hex => Size::new(0.5, 0.25 * LONG),
            Self::Hexagon => Size::new(0.0, 0.25 * LONG),
            Self::FlatHex => Size::new(0.25 * LONG, 0.5),
        }
    }

    fn extent(self, columns: usize, rows: usize) -> Size {
        Size::new(
            columns as f32 * self.steps().width + self.overhang().width,
            rows as f32 * self.steps().height + self.overhang().height,
        )
    }

    /// The columns and rows. What is not given fills the area.
    pub(super) fn counts(
        self,
        area: Rect,
        columns: Option<usize>,
        rows: Option<usize>,
    ) -> (usize, usize) {
        let given = self.extent(columns.unwrap_or(1), rows.unwrap_or(1));
        let cell = match (columns, rows) {
            (Some(_), _) => area.width() / given.width,
            (None, Some(_)) => area.height() / given.height,
            (None, None) => (area.width().min(area.height()) / 9.5).max(20.0),
        };
        let filling = |length: f32, overhang: f32, step: f32| {
            ((length / cell - overhang) / step).round().max(1.0) as usize
        };
        let across = filling(area.width(), self.overhang().width, self.steps().width);
        let down = filling(area.height(), self.overhang().height, self.steps().height);
        match self {
            Self::Hexagon => {
                let across = columns.or(rows).unwrap_or((across.min(down) - 1) | 1);
                (across, across)
            }
            _ => (columns.unwrap_or(across), rows.unwrap_or(down)),
        }
    }

    /// Row by row, centred in `area`.
    pub(super) fn spaces(self, area: Rect, columns: usize, rows: usize) -> Vec<Space> {
        let extent = self.extent(columns, rows);
        let cell = (area.width() / extent.width).min(area.height() / extent.height);
        let left = area.left() + (area.width() - extent.width * cell) / 2.0;
        let top = area.top() + (area.height() - extent.height * cell) / 2.0;
        let mut spaces = Vec::new();
        for row in 0..rows {
            let missing = match self {
                Self::Hexagon => row.abs_diff(rows / 2),
                _ => 0,
            };
            for column in 0..columns - missing {
                // In half cells, how far its row is moved right or its column down.
                let (right, down) = match self {
                    Self::Square => (0, 0),
                    Self::Hex => (row % 2, 0),
                    Self::Hexagon => (missing, 0),
                    Self::FlatHex => (0, column % 2),
                };
                let own = match self {
                    Self::Square => Size::new(1.0, 1.0),
                    Self::Hex | Self::Hexagon => Size::new(1.0, LONG),
                    Self::FlatHex => Size::new(LONG, 1.0),
                };
                let x = column as f32 * self.steps().width + (right as f32 + own.width) / 2.0;
                let y = row as f32 * self.steps().height + (down as f32 + own.height) / 2.0;
                let centre = Point::from_xy(left + x * cell, top + y * cell);
                let side = cell * if self == Self::Square { 0.9 } else { 0.72 };
                spaces.push(Space {
                    name: format!("{}{}", column_letters(column as u32 + 1), row + 1),
                    centre,
                    room: Size::new(side, side),
                    path: self.outline(centre, cell),
                    cell: Some((column, row)),
                    shade: match self {
                        Self::Square => (column + row) % 2,
                        Self::Hex | Self::Hexagon => (2 * column + right) % 3,
                        Self::FlatHex => (2 * row + down) % 3,
                    },
                });
            }
        }
        spaces
    }

    fn outline(self, centre: Point, cell: f32) -> String {
        let first = match self {
            Self::Square => return rectangle(centre, Size::new(cell, cell)),
            Self::Hex | Self::Hexagon => 30.0,
            Self::FlatHex => 0.0,
        };
        let radius = cell * LONG / 2.0;
        let corners = (0..6u8).map(|corner| {
            let (sin, cos) = (first + 60.0 * f32::from(corner)).to_radians().sin_cos();
            (centre.x + radius * cos, centre.y + radius * sin)
        });
        polyline(corners) + "Z"
    }
}
