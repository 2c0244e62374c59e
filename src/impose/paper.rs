//! The margins of the paper, and what turning it over does.

use crate::base::geometry::{Rect, Transform};
use crate::base::units::Size;
use crate::model::print::{Backs, Settings};

/// The least distance from a piece to the edge of the paper, unless a margin is set.
pub(super) const MARGIN: f32 = 5.0;

/// The least distance from a mark to the edge of the paper, unless a margin is set.
pub(super) const MARK_MARGIN: f32 = 3.0;

/// Where marks may be.
pub(super) fn mark_bounds(settings: &Settings) -> Option<Rect> {
    let margin = settings.margin.unwrap_or(MARK_MARGIN);
    inside(settings.paper.0, margin, margin)
}

/// Where bleed may be.
pub(super) fn bleed_bounds(settings: &Settings) -> Option<Rect> {
    let margin = settings.margin.unwrap_or(0.0);
    inside(settings.paper.0, margin, margin)
}

/// A reflection about the middle of a page or a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mirror {
    /// Left and right change places.
    Across,
    /// Top and bottom change places.
    Down,
}

impl Mirror {
    /// What turning the sheet over does.
    pub fn of_flip(settings: &Settings) -> Self {
        let upright = settings.paper.0.height >= settings.paper.0.width;
        if upright == (settings.backs == Backs::ShortEdge) {
            Self::Down
        } else {
            Self::Across
        }
    }

    pub fn within(self, size: Size) -> Transform {
        match self {
            Self::Across => Transform::from_row(-1.0, 0.0, 0.0, 1.0, size.width, 0.0),
            Self::Down => Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, size.height),
        }
    }
}

/// The page less those margins at the sides, and above and below.
pub(super) fn inside(paper: Size, across: f32, down: f32) -> Option<Rect> {
    Rect::from_ltrb(across, down, paper.width - across, paper.height - down)
}
