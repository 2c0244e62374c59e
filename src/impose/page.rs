//! What is on one side of a sheet. Lengths are in millimetres from the page's top left corner.

use crate::base::geometry::{Path, Rect, Transform};
use crate::base::units::Size;
use crate::model::game::Role;
use crate::model::label::Label;

#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub size: Size,
    pub side: PageSide,
    /// The sheet of paper, from 0.
    pub sheet: usize,
    /// Drawn first, in order.
    pub placements: Vec<Placement>,
    /// Drawn over them.
    pub marks: Vec<Mark>,
    /// The printer's offset and scale, applied to everything on the page.
    pub correction: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PageSide {
    Front,
    Back,
}

/// One face on a page.
#[derive(Clone, Debug)]
pub(crate) struct Placement {
    /// An index into the set's pieces.
    pub piece: usize,
    pub role: Role,
    /// From the face, whose trimmed top left corner is the origin, to the page: a move and quarter
    /// turns.
    pub transform: Transform,
    /// The part of the face that shows, bleed included, in the face's own coordinates.
    pub window: Rect,
    /// For a face that is no rectangle, the outline inside `window` that shows.
    pub outline: Option<Path>,
}

/// Crop marks, cut and fold lines, labels, rulers and diagrams. A grey is from 0, black, to 1,
/// white.
#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// `dashes` are lengths on and off; with none the line is solid.
    Line {
        path: Path,
        width: f32,
        grey: f32,
        dashes: &'static [f32],
    },
    Fill {
        path: Path,
        grey: f32,
    },
    Label(Label),
}
