//! What can be learnt of a page: how it looks, and the lines and boxes that it is drawn with.

use kurbo::{Point, Rect, Size};

/// One of a page's two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    Across,
    Down,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Across, Self::Down];

    pub fn other(self) -> Self {
        match self {
            Self::Across => Self::Down,
            Self::Down => Self::Across,
        }
    }

    /// Where `rect` starts and ends in this direction.
    pub fn span(self, rect: Rect) -> (f64, f64) {
        match self {
            Self::Across => (rect.x0, rect.x1),
            Self::Down => (rect.y0, rect.y1),
        }
    }

    /// The x and y of what is `at` in this direction, and `along` in the other.
    pub fn place<T>(self, at: T, along: T) -> (T, T) {
        match self {
            Self::Across => (at, along),
            Self::Down => (along, at),
        }
    }
}

/// A thin straight line at one x or one y, which runs between two values of the other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub at: f64,
    pub from: f64,
    pub to: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Tracing {
    /// The finished page, where the PDF states that.
    pub trim: Option<Rect>,
    /// By the [`Axis`] on which each is `at`: the upright lines, then the level ones.
    pub lines: [Vec<Line>; 2],
    /// Stroked rectangles, with square or round corners.
    pub outlines: Vec<Rect>,
    /// Pictures, filled rectangles and clips.
    pub areas: Vec<Rect>,
    /// How many letters are upright, and how many are turned clockwise by one to three quarters.
    pub letters: [usize; 4],
    /// Whether the page's own content is all that shows, with no comment, form field or hidden
    /// layer to allow for.
    pub is_self_contained: bool,
}

/// A whole page on white paper, fine enough to show a hairline.
pub(crate) struct PageImage {
    pub size: Size,
    pub pixels_per_mm: f64,
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

impl PageImage {
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let start = (y.min(self.height - 1) * self.width + x.min(self.width - 1)) * 4;
        [self.rgba[start], self.rgba[start + 1], self.rgba[start + 2]]
    }

    /// The pixel at a point, or the nearest to it.
    pub fn at(&self, point: impl Into<Point>) -> [u8; 3] {
        let point = point.into();
        self.pixel(self.index(point.x), self.index(point.y))
    }

    /// The column or row that is so far into the page.
    pub fn index(&self, mm: f64) -> usize {
        (mm * self.pixels_per_mm) as usize
    }
}
