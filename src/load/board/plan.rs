//! What a `[[board]]` says of its spaces, before they are laid out.

use crate::base::problem::Place;

pub(crate) struct BoardPlan {
    pub grid: Option<Grid>,
    pub track: Option<Track>,
    /// Whether each space of the grid shows its name.
    pub has_labels: bool,
    pub marks: Vec<Marking>,
    /// Its `grid` or `track`.
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grid {
    Square,
    /// Hexes with a corner at the top, in rows.
    Hex,
    /// Hexes with a side at the top, in columns.
    FlatHex,
    /// Rows of hexes that make one large hexagon.
    Hexagon,
}

#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub first: i32,
    pub length: usize,
    pub route: Route,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Route {
    /// To and fro from the bottom left.
    Snake,
    /// Clockwise and inwards from the top left.
    Spiral,
    /// Clockwise round the edge from the top left.
    Loop,
}

/// One `[[board.space]]`.
pub(crate) struct Marking {
    /// The names of the spaces, and where they are written.
    pub at: (Vec<String>, Place),
    pub color: Option<String>,
    pub icon: Option<String>,
    pub text: Option<(String, Place)>,
    /// The space that an arrow leads to.
    pub to: Option<(String, Place)>,
    pub is_hidden: Option<bool>,
}
