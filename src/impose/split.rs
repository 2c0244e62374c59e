//! How a board is divided into parts that each fit the paper.

use super::lattice::SLACK;
use super::layout::quarter_turn;
use super::oversize;
use crate::base::geometry::{Rect, Transform};
use crate::base::units::Size;

/// Added to one margin of a split board's pages, so that each can always say which part it is.
const LABEL_ROOM: f32 = 4.5;

/// A margin that takes the diagram at its full size.
const DIAGRAM_MARGIN: f32 = 25.0;

/// The least that a part must add to the board.
const LEAST_STEP: f32 = 10.0;

/// Equal parts, in the board's own directions.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub columns: usize,
    pub rows: usize,
    /// From one part to the next.
    pub step: Size,
    /// A part with its overlap.
    pub part: Size,
    pub turned: bool,
}

impl Split {
    pub fn fewest(board: Size, room: Size, overlap: f32) -> Option<Self> {
        if let Some(turned) = oversize::turn_to_fit(board, room) {
            return Some(Self {
                columns: 1,
                rows: 1,
                step: board,
                part: board,
                turned,
            });
        }
        let divide = |length: f32, room: f32| {
            if length <= room + SLACK {
                return Some((1, length, length));
            }
            let count = (room - overlap >= LEAST_STEP)
                .then(|| ((length - overlap - SLACK) / (room - overlap)).ceil())?;
            let step = (length - overlap) / count;
            Some((count as usize, step, step + overlap))
        };
        let rooms = [
            Size::new(room.width, room.height - LABEL_ROOM),
            Size::new(room.width - LABEL_ROOM, room.height),
        ];
        let ways = [false, true]
            .into_iter()
            .flat_map(|turned| rooms.map(|room| (turned, room)));
        let splits = ways.filter_map(|(turned, room)| {
            let room = if turned { room.turned() } else { room };
            let (columns, across, width) = divide(board.width, room.width)?;
            let (rows, down, height) = divide(board.height, room.height)?;
            Some(Self {
                columns,
                rows,
                step: Size::new(across, down),
                part: Size::new(width, height),
                turned,
            })
        });
        splits.min_by_key(Self::parts)
    }

    pub fn parts(&self) -> usize {
        self.columns * self.rows
    }

    /// From a part to the page. It is centred, unless the diagram needs the room that is spare.
    pub fn onto(&self, paper: Size, printable: Rect) -> Transform {
        let lying = if self.turned {
            self.part.turned()
        } else {
            self.part
        };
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
        quarter_turn(self.part, self.turned).post_translate(left, top)
    }
}
