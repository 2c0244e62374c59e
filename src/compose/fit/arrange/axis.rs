//! Across or down, so that one piece of code can lay out both rows and columns.

use crate::base::geometry::{Point, Rect};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub fn other(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    pub fn of(self, point: Point) -> f32 {
        match self {
            Self::Across => point.x,
            Self::Down => point.y,
        }
    }

    /// A step of that length along it.
    pub fn step(self, length: f32) -> Point {
        match self {
            Self::Across => Point::from_xy(length, 0.0),
            Self::Down => Point::from_xy(0.0, length),
        }
    }

    pub fn start(self, area: Rect) -> f32 {
        self.of(Point::from_xy(area.left(), area.top()))
    }

    pub fn end(self, area: Rect) -> f32 {
        self.of(Point::from_xy(area.right(), area.bottom()))
    }

    pub fn length(self, area: Rect) -> f32 {
        self.end(area) - self.start(area)
    }

    /// The point that share of the way from the start of `area` to its end.
    pub fn at(self, area: Rect, share: f32) -> f32 {
        self.start(area) + share * self.length(area)
    }

    /// `area`, reaching from `start` to `end` along this axis.
    pub fn spanning(self, area: Rect, start: f32, end: f32) -> Rect {
        let spanning = match self {
            Self::Across => Rect::from_ltrb(start, area.top(), end, area.bottom()),
            Self::Down => Rect::from_ltrb(area.left(), start, area.right(), end),
        };
        spanning.unwrap_or(area)
    }

    pub fn lengthened(self, area: Rect, more: f32) -> Rect {
        self.spanning(area, self.start(area), self.end(area) + more)
    }

    /// The attribute that gives a rectangle's length along it.
    pub fn size_name(self) -> &'static str {
        match self {
            Self::Across => "width",
            Self::Down => "height",
        }
    }
}
