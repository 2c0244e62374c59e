//! How each kind of line looks.

use super::page::Mark;
use crate::base::geometry::{Path, PathBuilder, Rect};
use crate::base::units::Size;

pub(super) const BLACK: f32 = 0.0;
pub(super) const WHITE: f32 = 1.0;
pub(super) const GLUE_GREY: f32 = 0.86;

/// The width of a [`Stroke::Cut`], with its white edges.
pub(super) const CUT_WIDTH: f32 = 0.36;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stroke {
    /// On bare paper.
    Plain,
    /// Heavy enough to show through card stock.
    Bold,
    /// A crop mark, which may cross bleed.
    Crop,
    /// A mark on a piece's corner, which must show on any artwork.
    Corner,
    /// A cut between the blocks of a shared sheet.
    Parting,
    /// An outline.
    Cut,
    /// A cut that pieces share, so fine that the blade takes it away.
    Hairline,
    /// A fold with the print outside.
    FoldBack,
    /// A fold that stays in view on a box, so it is as fine as can be followed.
    Crease,
    /// A fold with the print inside.
    FoldForward,
    /// Where the edge of a board's next part lies.
    Join,
    /// A sample of a glue tab.
    Glue,
}

impl Stroke {
    /// Lines that cross artwork are black with white edges, so that they show on any colour.
    pub fn marks(self, path: Path) -> Vec<Mark> {
        let line = |width, grey, dashes| Mark::Line {
            path: path.clone(),
            width,
            grey,
            dashes,
        };
        let edged = |dashes| vec![line(CUT_WIDTH, WHITE, dashes), line(0.16, BLACK, dashes)];
        match self {
            Self::Plain => vec![line(0.15, BLACK, &[])],
            Self::Hairline => vec![line(0.1, 0.5, &[])],
            Self::Crop => vec![line(0.6, WHITE, &[]), line(0.18, BLACK, &[])],
            Self::Corner => vec![line(0.5, WHITE, &[]), line(0.2, BLACK, &[])],
            Self::Parting => vec![line(0.9, WHITE, &[]), line(0.5, 0.55, &[])],
            Self::Cut => edged(&[]),
            Self::FoldBack => edged(&[1.8, 1.2]),
            Self::Crease => {
                // Each dash is half black and half white, so one half shows on any colour.
                vec![
                    line(0.15, WHITE, &[1.8, 0.7]),
                    line(0.15, BLACK, &[0.9, 1.6]),
                ]
            }
            Self::FoldForward | Self::Join => edged(&[0.4, 0.8]),
            Self::Glue => vec![line(2.4, GLUE_GREY, &[])],
            Self::Bold => vec![line(0.35, BLACK, &[])],
        }
    }
}

/// A straight line, as the x and y of one end and then of the other.
pub(super) type Segment = [f32; 4];

/// Separate lines as one path.
pub(super) fn segments(lines: impl IntoIterator<Item = Segment>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [x1, y1, x2, y2] in lines {
        path.move_to(x1, y1);
        path.line_to(x2, y2);
    }
    path.finish()
}

pub(super) fn rectangle(left: f32, top: f32, size: Size) -> Option<Path> {
    Rect::from_xywh(left, top, size.width, size.height).map(PathBuilder::from_rect)
}
