//! How a board is divided into parts that each fit the paper.

use super::layout::quarter_turn;
use super::oversize;
use super::seams::{self, Strip};
use crate::base::geometry::{Rect, Transform};
use crate::base::units::Size;

/// Added to one margin of a split board's pages, so that each can always say which part it is.
const LABEL_ROOM: f32 = 4.5;

/// A margin that takes the diagram at its full size.
const DIAGRAM_MARGIN: f32 = 25.0;

/// In the board's own directions.
pub(super) struct Split {
    pub columns: Vec<Strip>,
    pub rows: Vec<Strip>,
    pub turned: bool,
}

impl Split {
    /// The fewest parts, with seams that spare the boxes of `letters` as far as they can.
    pub fn fewest(board: Size, room: Size, overlap: f32, letters: &[Rect]) -> Option<Self> {
        let rooms = [
            Size::new(room.width, room.height - LABEL_ROOM),
            Size::new(room.width - LABEL_ROOM, room.height),
        ];
        let ways = match oversize::turn_to_fit(board, room) {
            Some(turned) => vec![(turned, room)],
            None => [false, true]
                .into_iter()
                .flat_map(|turned| rooms.map(|room| (turned, room)))
                .collect(),
        };
        let even = Vec::from_iter(ways.into_iter().filter_map(|(turned, room)| {
            let room = if turned { room.turned() } else { room };
            let split = Self {
                columns: seams::even(board.width, room.width, overlap)?,
                rows: seams::even(board.height, room.height, overlap)?,
                turned,
            };
            Some((split, room))
        }));
        let fewest = even.iter().map(|(split, _)| split.parts()).min()?;
        let across = Vec::from_iter(letters.iter().map(|letter| letter.left()..letter.right()));
        let down = Vec::from_iter(letters.iter().map(|letter| letter.top()..letter.bottom()));
        let best = even
            .into_iter()
            .filter(|(split, _)| split.parts() == fewest);
        let moved = best.map(|(split, room)| {
            let (columns, by_columns) = seams::clear_of(split.columns, room.width, &across);
            let (rows, by_rows) = seams::clear_of(split.rows, room.height, &down);
            let split = Self {
                columns,
                rows,
                ..split
            };
            (split, by_columns + by_rows)
        });
        moved.min_by_key(|(_, harm)| *harm).map(|(split, _)| split)
    }

    pub fn parts(&self) -> usize {
        self.columns.len() * self.rows.len()
    }

    /// From the part in that column and row to the next.
    pub fn step(&self, (column, row): (usize, usize)) -> Size {
        Size::new(self.columns[column].step, self.rows[row].step)
    }

    /// That part with its overlap.
    pub fn part(&self, (column, row): (usize, usize)) -> Size {
        Size::new(self.columns[column].length, self.rows[row].length)
    }

    /// From a part to the page. It is centred, unless the diagram needs the room that is spare.
    pub fn onto(&self, part: Size, paper: Size, printable: Rect) -> Transform {
        let lying = if self.turned { part.turned() } else { part };
        let mut left = (paper.width - lying.width) / 2.0;
        let mut top = (paper.height - lying.height) / 2.0;
        if self.parts() > 1 && left > top {
            left = left
                .max(DIAGRAM_MARGIN)
                .min(printable.right() - lying.width);
        } else if self.parts() > 1 {
            top = top
                .max(DIAGRAM_MARGIN)
                .min(printable.bottom() - lying.height);
        }
        quarter_turn(part, self.turned).post_translate(left, top)
    }
}
