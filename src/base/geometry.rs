//! Points, rectangles, paths and the outlines of pieces. The y axis points down.

use kurbo::PathEl;
pub(crate) use usvg::tiny_skia_path::{
    IntRect, Path, PathBuilder, PathSegment, Point, Rect, Transform,
};

use super::units::Size;

/// Millimetres of artwork kept past the cut.
pub(crate) const BLEED: f32 = 3.0;

/// The millimetres inside the cut that text should keep clear of.
pub(crate) fn safe_margin(size: Size) -> f32 {
    if size.width.min(size.height) < 40.0 {
        1.0
    } else {
        2.0
    }
}

/// The line along which a piece is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    /// Any rectangle.
    #[default]
    Square,
    Round,
    /// A hexagon that fills the piece's size, with its corners along the longer side.
    Hex,
}

impl Shape {
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Round => "round",
            Self::Hex => "hex",
        }
    }

    /// The cut line of a piece whose top left corner is the origin, moved `grow` millimetres
    /// outwards.
    pub fn outline(self, size: Size, grow: f32) -> Option<Path> {
        let bounds = Rect::from_ltrb(-grow, -grow, size.width + grow, size.height + grow)?;
        match self {
            Self::Square => Some(PathBuilder::from_rect(bounds)),
            Self::Round => PathBuilder::from_oval(bounds),
            Self::Hex => polygon(&hex_corners(size, grow)),
        }
    }

    /// The point of the piece, shrunk by `inset`, that is nearest to `point`: `point` itself if it
    /// is inside.
    pub fn nearest_inside(self, size: Size, inset: f32, point: Point) -> Point {
        let centre = Point::from_xy(size.width / 2.0, size.height / 2.0);
        let reach = Point::from_xy((centre.x - inset).max(1e-3), (centre.y - inset).max(1e-3));
        let away = point - centre;
        let towards_centre = |excess: f32| {
            if excess <= 1.0 {
                point
            } else {
                centre + Point::from_xy(away.x / excess, away.y / excess)
            }
        };
        match self {
            Self::Square => Point::from_xy(
                point.x.clamp(centre.x - reach.x, centre.x + reach.x),
                point.y.clamp(centre.y - reach.y, centre.y + reach.y),
            ),
            Self::Round => towards_centre((away.x / reach.x).hypot(away.y / reach.y)),
            Self::Hex => {
                let x = away.x.abs() / (centre.x * scale_of_hex(size, -inset));
                let y = away.y.abs() / (centre.y * scale_of_hex(size, -inset));
                let (flat, pointed) = if size.height >= size.width {
                    (x, y)
                } else {
                    (y, x)
                };
                towards_centre(flat.max(pointed + flat / 2.0))
            }
        }
    }
}

fn scale_of_hex(size: Size, grow: f32) -> f32 {
    (1.0 + 2.0 * grow / size.width.min(size.height)).max(1e-3)
}

pub(crate) fn hex_corners(size: Size, grow: f32) -> [Point; 6] {
    let scale = scale_of_hex(size, grow);
    [
        (0.0, -1.0),
        (1.0, -0.5),
        (1.0, 0.5),
        (0.0, 1.0),
        (-1.0, 0.5),
        (-1.0, -0.5),
    ]
    .map(|(flat, pointed)| {
        let (x, y) = if size.height >= size.width {
            (flat, pointed)
        } else {
            (pointed, flat)
        };
        Point::from_xy(
            size.width / 2.0 * (1.0 + x * scale),
            size.height / 2.0 * (1.0 + y * scale),
        )
    })
}

pub(crate) fn polygon(corners: &[Point]) -> Option<Path> {
    let (first, rest) = corners.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for corner in rest.iter() {
        path.line_to(corner.x, corner.y);
    }
    path.close();
    path.finish()
}

pub(crate) fn mapped(transform: Transform, x: f32, y: f32) -> Point {
    let mut point = Point::from_xy(x, y);
    transform.map_point(&mut point);
    point
}

/// How much `transform` enlarges things, on average over its two axes.
pub(crate) fn magnification(transform: Transform) -> f32 {
    (transform.sx * transform.sy - transform.kx * transform.ky)
        .abs()
        .sqrt()
}

/// A path as kurbo takes it, to be measured or flattened.
pub(crate) fn curves(path: &Path) -> impl Iterator<Item = PathEl> {
    let exact = |point: Point| kurbo::Point::new(point.x.into(), point.y.into());
    path.segments().map(move |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(exact(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(exact(to)),
        PathSegment::QuadTo(via, to) => PathEl::QuadTo(exact(via), exact(to)),
        PathSegment::CubicTo(one, two, to) => PathEl::CurveTo(exact(one), exact(two), exact(to)),
        PathSegment::Close => PathEl::ClosePath,
    })
}

impl Size {
    pub(crate) fn of_rect(rect: Rect) -> Self {
        Self::new(rect.width(), rect.height())
    }
}

/// The box round all of `areas`.
pub(crate) fn union(areas: impl Iterator<Item = Rect>) -> Option<Rect> {
    areas.reduce(|all, one| all.join(&one).unwrap_or(all))
}

/// `areas`, with those that overlap joined into the box round them.
pub(crate) fn merged(areas: impl IntoIterator<Item = IntRect>) -> Vec<IntRect> {
    let mut apart: Vec<IntRect> = Vec::new();
    for mut area in areas {
        while let Some(index) = apart
            .iter()
            .position(|other| other.intersect(&area).is_some())
        {
            let other = apart.swap_remove(index);
            let joined = IntRect::from_ltrb(
                area.left().min(other.left()),
                area.top().min(other.top()),
                area.right().max(other.right()),
                area.bottom().max(other.bottom()),
            );
            area = joined.unwrap_or(area);
        }
        apart.push(area);
    }
    apart
}

pub(crate) fn pixel_count(area: IntRect) -> f32 {
    area.width() as f32 * area.height() as f32
}

/// The pixels of `whole` that `bounds` touches.
pub(crate) fn touched(bounds: Rect, whole: IntRect) -> Option<IntRect> {
    let bounds = bounds.intersect(&whole.to_rect())?;
    bounds.round_out()?.intersect(&whole)
}
