//! The corners of rectangles: marks on them, and their rounding.

use std::f32::consts::FRAC_PI_2;

use super::stroke::{Segment, segments};
use crate::base::geometry::{Path, PathBuilder, Point, Rect, Transform};
use crate::base::units::Size;
use crate::model::game::{Kind, Set};
use crate::model::print::Settings;

/// That of a bought playing card.
const CARD_RADIUS: f32 = 3.0;
/// Short enough for a corner punch to take it away.
const ARM: f32 = 1.5;

/// Only cards are rounded: tiles and sections must meet edge to edge.
pub(super) fn radius(set: &Set, settings: &Settings) -> f32 {
    if !matches!(set.kind, Kind::Deck) {
        return 0.0;
    }
    let most = set.size.width.min(set.size.height) / 2.0;
    settings.corner_radius.unwrap_or(CARD_RADIUS).min(most)
}

/// A cross on each corner of the boxes that start at `origins`, once where several meet. No arm
/// leaves `bounds`.
pub(super) fn crosses(
    size: Size,
    origins: impl Iterator<Item = Point>,
    bounds: Rect,
) -> Option<Path> {
    let arm = ARM.min(size.width.min(size.height) / 8.0);
    let mut points: Vec<Point> = origins
        .flat_map(|origin| frames(size).map(|corner| origin + Point::from_xy(corner.tx, corner.ty)))
        .collect();
    let key = |point: &Point| [point.y, point.x].map(|mm| (mm * 100.0).round() as i32);
    points.sort_by_key(key);
    points.dedup_by_key(|point| key(point));
    let cross = |Point { x, y }| -> [Segment; 2] {
        let left = (x - arm).max(bounds.left());
        let top = (y - arm).max(bounds.top());
        let right = (x + arm).min(bounds.right());
        let bottom = (y + arm).min(bounds.bottom());
        [[left, y, right, y], [x, top, x, bottom]]
    };
    segments(points.into_iter().flat_map(cross))
}

/// The four arcs of a box with rounded corners, moved `grow` outwards. They stop at the box's
/// sides, beyond which the next card may lie.
pub(super) fn arcs(size: Size, radius: f32, grow: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [start, one, two, end] in quarters(size, radius, grow) {
        path.move_to(start.x, start.y);
        path.cubic_to(one.x, one.y, two.x, two.y, end.x, end.y);
    }
    path.finish()
}

/// The whole outline of that box.
pub(super) fn rounded_box(size: Size, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for [start, one, two, end] in quarters(size, radius, 0.0) {
        if path.is_empty() {
            path.move_to(start.x, start.y);
        } else if path.last_point() != Some(start) {
            path.line_to(start.x, start.y);
        }
        if radius > 0.0 {
            path.cubic_to(one.x, one.y, two.x, two.y, end.x, end.y);
        }
    }
    path.close();
    path.finish()
}

/// The oval that fills a box, truer than a drawn outline needs to be.
pub(super) fn oval(size: Size) -> Option<Path> {
    let circle = rounded_box(Size::new(2.0, 2.0), 1.0)?;
    circle.transform(Transform::from_scale(size.width / 2.0, size.height / 2.0))
}

fn quarters(size: Size, radius: f32, grow: f32) -> [[Point; 4]; 4] {
    let reach = radius + grow;
    let short = if grow > 0.0 {
        (radius / reach).acos()
    } else {
        0.0
    };
    let (sin, cos) = short.sin_cos();
    // A cubic curve is nearest to an arc with handles of this length.
    let handle = reach * 4.0 / 3.0 * ((FRAC_PI_2 - 2.0 * short) / 4.0).tan();
    let start = (radius - reach * cos, radius - reach * sin);
    let towards = (start.0 + handle * sin, start.1 - handle * cos);
    // The second half mirrors the first.
    let curve = [start, towards, (towards.1, towards.0), (start.1, start.0)];
    frames(size).map(|corner| {
        let mut points = curve.map(|(x, y)| Point::from_xy(x, y));
        corner.map_points(&mut points);
        points
    })
}

/// From the top left corner of a box to each of its corners, clockwise.
pub(super) fn frames(Size { width, height }: Size) -> [Transform; 4] {
    [
        Transform::identity(),
        Transform::from_row(0.0, 1.0, -1.0, 0.0, width, 0.0),
        Transform::from_row(-1.0, 0.0, 0.0, -1.0, width, height),
        Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, height),
    ]
}
