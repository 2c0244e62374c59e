//! One space of a board, as a shape with a name.

use crate::base::geometry::Point;
use crate::base::units::{Size, rounded};

pub(super) struct Space {
    /// Such as `B3`, or a number.
    pub name: String,
    pub centre: Point,
    /// The largest box about its centre that words and icons may fill.
    pub room: Size,
    /// Its outline as SVG path data.
    pub path: String,
    /// Its column and row, from 0; `None` on a track.
    pub cell: Option<(usize, usize)>,
    /// From 0 to 2, so that neighbours can differ.
    pub shade: usize,
}

/// Path data through those points.
pub(super) fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> String {
    let points = points.into_iter();
    let points = points.map(|(x, y)| format!("{} {}", rounded(x, 3), rounded(y, 3)));
    format!("M{}", Vec::from_iter(points).join("L"))
}

pub(super) fn rectangle(centre: Point, size: Size) -> String {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    polyline(corners.map(|(x, y)| (centre.x + x * size.width, centre.y + y * size.height))) + "Z"
}
