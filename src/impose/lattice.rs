//! Regular arrangements of equal pieces, measured from the top left corner of the block that they
//! make.

use crate::base::geometry::{Point, Shape};
use crate::base::units::Size;

/// Millimetres forgiven, so that rounding never refuses an exact fit.
pub(super) const SLACK: f32 = 0.005;

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    /// The box round one piece.
    pub piece: Size,
    pub gap: f32,
    /// From one column, and one row, to the next.
    pitch: Size,
    pub columns: usize,
    pub rows: usize,
    /// Only every other place is used, like the black squares of a chessboard.
    staggered: bool,
    /// Columns run across the block and rows down it.
    transposed: bool,
}

impl Lattice {
    /// As many as fit `room` in straight rows and columns.
    pub fn grid(piece: Size, gap: f32, room: Size) -> Option<Self> {
        Self::pitched(
            piece,
            gap,
            Size::new(piece.width + gap, piece.height + gap),
            room,
        )
    }

    /// A grid of pieces whose boxes may overlap.
    pub fn pitched(piece: Size, gap: f32, pitch: Size, room: Size) -> Option<Self> {
        let count = |spare: f32, pitch: f32| {
            (spare + SLACK >= 0.0).then(|| ((spare + SLACK) / pitch) as usize + 1)
        };
        let columns = count(room.width - piece.width, pitch.width)?;
        let rows = count(room.height - piece.height, pitch.height)?;
        Some(Self {
            piece,
            gap,
            pitch,
            columns,
            rows,
            staggered: false,
            transposed: false,
        })
    }

    /// The ways to fill `room` with that shape, the tidiest first.
    pub fn all(shape: Shape, piece: Size, gap: f32, room: Size) -> Vec<Self> {
        let directions: &[bool] = match shape {
            Shape::Square => &[],
            Shape::Round => &[false, true],
            // A hexagon's flat sides must face along the row.
            Shape::Hex => &[piece.width > piece.height],
        };
        let spaced = spaced(shape, piece, gap);
        let mut honeycombs = directions.iter().flat_map(|&transposed| {
            let facing = move |size: Size| if transposed { size.turned() } else { size };
            let found = Self::honeycombs(shape, facing(piece), facing(spaced), facing(room));
            found.map(move |lattice| Self {
                piece,
                gap,
                transposed,
                ..lattice
            })
        });
        honeycombs
            .next()
            .into_iter()
            .chain(Self::pitched(piece, gap, spaced, room))
            .chain(honeycombs)
            .collect()
    }

    /// The tight honeycomb, and then those whose rows are spread across `room` so that they lie
    /// closer together.
    fn honeycombs(
        shape: Shape,
        piece: Size,
        spaced: Size,
        room: Size,
    ) -> impl Iterator<Item = Self> {
        let spare = (room.width - piece.width) / spaced.width;
        let most = ((spare * 2.0) as usize).max(1);
        let spread = (most.div_ceil(2)..=most)
            .rev()
            .map(move |steps| (spare / steps as f32).min(1.0));
        std::iter::once(0.5)
            .chain(spread)
            .filter(|step| *step > 0.01)
            .filter_map(move |step: f32| {
                let rise = if shape == Shape::Hex {
                    1.0 - step / 2.0
                } else {
                    (1.0 - step * step).sqrt().max(0.5)
                };
                let lattice = Self::pitched(
                    piece,
                    0.0,
                    Size::new(step * spaced.width, rise * spaced.height),
                    room,
                )?;
                (lattice.columns > 1 && lattice.rows > 1).then_some(Self {
                    staggered: true,
                    ..lattice
                })
            })
    }

    pub fn capacity(&self) -> usize {
        let places = self.columns * self.rows;
        if self.staggered {
            places.div_ceil(2)
        } else {
            places
        }
    }

    /// The size of the full block.
    pub fn extent(&self) -> Size {
        let last = self.corner_at(self.columns - 1, self.rows - 1);
        Size::new(last.x + self.piece.width, last.y + self.piece.height)
    }

    /// The size of the block that the first `used` pieces make.
    pub fn extent_of(&self, used: usize) -> Size {
        // The first rows are the longest, and the last piece is in the last row.
        let outermost = (0..used.min(self.columns)).chain(used.checked_sub(1));
        let corners = outermost.map(|index| self.corner(index));
        let last = corners.fold(Point::zero(), |last, corner| {
            Point::from_xy(last.x.max(corner.x), last.y.max(corner.y))
        });
        Size::new(last.x + self.piece.width, last.y + self.piece.height)
    }

    /// The places that lie within the block of the first `used`.
    pub fn rounded_up(&self, used: usize) -> usize {
        let extent = self.extent_of(used);
        let is_within = |index: &usize| {
            let corner = self.corner(*index);
            corner.x + self.piece.width <= extent.width + SLACK
                && corner.y + self.piece.height <= extent.height + SLACK
        };
        used + (used..self.capacity()).take_while(is_within).count()
    }

    /// The top left corner of a piece's box.
    pub fn corner(&self, index: usize) -> Point {
        let (column, row) = self.place(index);
        self.corner_at(column, row)
    }

    /// The steps from a piece to those, among the places that are taken, whose boxes may be within
    /// `reach` of its own.
    pub fn neighbours(
        &self,
        index: usize,
        is_taken: impl Fn(usize) -> bool,
        reach: f32,
    ) -> impl Iterator<Item = Point> {
        let piece = if self.transposed {
            self.piece.turned()
        } else {
            self.piece
        };
        let near = |at: usize, length: f32, pitch: f32, count: usize| {
            let steps = ((length + reach) / pitch) as usize;
            at.saturating_sub(steps)..count.min(at + steps + 1)
        };
        let (column, row) = self.place(index);
        let columns = near(column, piece.width, self.pitch.width, self.columns);
        near(row, piece.height, self.pitch.height, self.rows)
            .flat_map(move |row| {
                columns
                    .clone()
                    .filter_map(move |column| self.index_at(column, row))
            })
            .filter(move |other| *other != index && is_taken(*other))
            .map(move |other| self.corner(other) - self.corner(index))
    }

    fn place(&self, index: usize) -> (usize, usize) {
        let lap = index / self.columns;
        let along = index % self.columns;
        match along.checked_sub(self.columns.div_ceil(2)) {
            _ if !self.staggered => (along, lap),
            None => (2 * along, 2 * lap),
            Some(along) => (2 * along + 1, 2 * lap + 1),
        }
    }

    fn index_at(&self, column: usize, row: usize) -> Option<usize> {
        if !self.staggered {
            return Some(row * self.columns + column);
        }
        (column % 2 == row % 2)
            .then(|| row / 2 * self.columns + row % 2 * self.columns.div_ceil(2) + column / 2)
    }

    fn corner_at(&self, column: usize, row: usize) -> Point {
        let along = column as f32 * self.pitch.width;
        let down = row as f32 * self.pitch.height;
        if self.transposed {
            Point::from_xy(down, along)
        } else {
            Point::from_xy(along, down)
        }
    }
}

/// The box round a piece that has grown by half the gap. Pieces of this size would touch.
pub(super) fn spaced(shape: Shape, piece: Size, gap: f32) -> Size {
    if shape == Shape::Hex {
        let growth = 1.0 + gap / piece.width.min(piece.height);
        return Size::new(piece.width * growth, piece.height * growth);
    }
    Size::new(piece.width + gap, piece.height + gap)
}
