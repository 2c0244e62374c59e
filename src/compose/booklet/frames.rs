//! Where the page's template says that the text goes, and how large it is set.

use super::columns::Grid;
use crate::base::geometry::Rect;
use crate::base::units::{MM_PER_POINT, Size};

/// Text on a page that shrinks to fit the paper gets no smaller than this.
const LEAST_TEXT: f32 = 9.0 * MM_PER_POINT;
/// Any text may shrink to this share, so that Letter and A4 have the same pages.
const SLIGHT: f32 = 0.93;
/// A page that shrinks gives up columns that would be narrower than this many ems.
const LEAST_COLUMN: f32 = 13.0;
/// Between columns, in ems.
const GUTTER: f32 = 1.6;

pub(super) struct Frames {
    /// Those of even pages, and of odd ones. Neither list is empty.
    facing: [Vec<Rect>; 2],
    /// The size of the body text on the page as it is designed.
    pub text_size: f32,
    /// Whether that is larger than the template says, since the page shrinks.
    pub is_reflowed: bool,
}

impl Frames {
    /// From each `data-flow` and its font size. `scale` is how the page shrinks on the paper.
    pub fn new(even: &[(Rect, f32)], odd: &[(Rect, f32)], scale: f32) -> Option<Self> {
        let (_, designed) = odd.first()?;
        let even = if even.is_empty() { odd } else { even };
        let least = (designed * SLIGHT).min(LEAST_TEXT);
        let is_reflowed = designed * scale < least;
        Some(Self {
            facing: [even, odd].map(|flows| flows.iter().map(|(frame, _)| *frame).collect()),
            text_size: if is_reflowed {
                least / scale
            } else {
                *designed
            },
            is_reflowed,
        })
    }

    /// Those of the page with that number.
    pub fn of(&self, page: usize) -> &[Rect] {
        &self.facing[page % 2]
    }

    /// Text is set before it is known which frame it is in, so it has the width of the narrowest.
    /// A picture can wait for the tallest.
    pub fn room(&self) -> Size {
        let all = || self.facing.iter().flatten();
        Size::new(
            all().map(Rect::width).fold(f32::INFINITY, f32::min),
            all().map(Rect::height).fold(0.0, f32::max),
        )
    }

    pub fn grid(&self, columns: usize, is_right_to_left: bool) -> Grid {
        let em = self.text_size;
        let mut grid = Grid {
            columns,
            gutter: GUTTER * em,
            padding: 0.6 * em,
            is_right_to_left,
        };
        let least = if self.is_reflowed { LEAST_COLUMN } else { 1.0 };
        while grid.columns > 1 && grid.column_width(self.room().width) < least * em {
            grid.columns -= 1;
        }
        grid
    }
}
