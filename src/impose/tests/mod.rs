//! Sets to impose, and ways to measure the pages.

mod boxes;
mod examples;
mod packing;
mod properties;

use super::page::{Mark, Page, Placement};
use super::{Imposed, Order, impose_all};
use crate::base::geometry::{Path, PathSegment, Point, Rect, Shape, hex_corners, mapped};
use crate::base::problem::{Place, Problem};
use crate::base::units::Size;
use crate::model::game::{Face, FileName, Kind, Piece, Role, Set};
use crate::model::print::{Backs, PrintOptions, Settings};

/// Millimetres put down to rounding.
const TOLERANCE: f32 = 0.02;

fn file() -> FileName {
    FileName {
        name: "face.svg".into(),
        place: Place::Nowhere,
    }
}

/// A set with a piece for each count, which has a back or not.
fn set(kind: Kind, size: Size, shape: Shape, rows: &[(u32, bool)]) -> Set {
    let piece = |(index, &(count, has_back)): (usize, &(u32, bool))| {
        let roles = match kind {
            Kind::Standees { .. } => vec![Role::Front, Role::Back, Role::Foot],
            Kind::Dice { .. } => (0..6).map(Role::Side).collect(),
            _ if has_back => vec![Role::Front, Role::Back],
            _ => vec![Role::Front],
        };
        Piece {
            id: format!("piece-{index}"),
            name: format!("Piece {index}"),
            count,
            aliases: Vec::new(),
            fields: Default::default(),
            replaced: None,
            faces: roles
                .into_iter()
                .map(|role| Face {
                    role,
                    template: file(),
                    changes: Default::default(),
                })
                .collect(),
            place: Place::Nowhere,
            number: index + 1,
            origin: Default::default(),
        }
    };
    Set {
        id: "goods".into(),
        title: "Goods".into(),
        pieces: rows.iter().enumerate().map(piece).collect(),
        kind,
        size,
        shape,
        place: Place::Nowhere,
        read_keys: Default::default(),
        problems: Vec::new(),
    }
}

fn settings(paper: &str, backs: Backs) -> Settings {
    PrintOptions {
        paper: Some(paper.parse().unwrap()),
        backs: Some(backs),
        ..Default::default()
    }
    .resolve()
    .unwrap()
}

fn orders(sets: &[Set]) -> Vec<Order<'_>> {
    let order = |(index, set)| Order::new(index, set);
    sets.iter().enumerate().map(order).collect()
}

fn impose(game_title: &str, set: &Set, settings: &Settings) -> Result<Imposed, Problem> {
    let mut imposition = impose_all(game_title, &orders(std::slice::from_ref(set)), settings);
    let refusal = imposition.refused.pop();
    imposition.laid.pop().ok_or_else(|| refusal.unwrap().1)
}

fn imposed(set: &Set, settings: &Settings) -> Imposed {
    impose("Goblin Market", set, settings).unwrap()
}

fn labels(page: &Page) -> Vec<&str> {
    page.marks
        .iter()
        .filter_map(|mark| {
            if let Mark::Label(label) = mark {
                Some(&*label.text)
            } else {
                None
            }
        })
        .collect()
}

/// The corners of each figure in a path; of a curve, only the ends.
fn figures(path: &Path) -> Vec<Vec<Point>> {
    let mut figures: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(start) => figures.push(vec![start]),
            PathSegment::LineTo(end)
            | PathSegment::QuadTo(_, end)
            | PathSegment::CubicTo(_, _, end) => {
                figures.last_mut().unwrap().push(end);
            }
            PathSegment::Close => {}
        }
    }
    figures
}

fn corners(rect: Rect) -> Vec<Point> {
    let left = rect.left();
    let top = rect.top();
    let right = rect.right();
    let bottom = rect.bottom();
    [(left, top), (right, top), (right, bottom), (left, bottom)]
        .map(|(x, y)| Point::from_xy(x, y))
        .into()
}

fn on_page(face: &Placement, points: Vec<Point>) -> Vec<Point> {
    points
        .into_iter()
        .map(|point| mapped(face.transform, point.x, point.y))
        .collect()
}

/// The line along which a face is cut, on the page.
fn trim(set: &Set, face: &Placement) -> Vec<Point> {
    let size = set.face_size(face.role);
    let on_oval = |step: u8| {
        let (sin, cos) = (f32::from(step) * 15.0).to_radians().sin_cos();
        Point::from_xy(
            size.width / 2.0 * (1.0 + cos),
            size.height / 2.0 * (1.0 + sin),
        )
    };
    let outline = match set.shape {
        Shape::Square => corners(Rect::from_xywh(0.0, 0.0, size.width, size.height).unwrap()),
        Shape::Round => (0..24).map(on_oval).collect(),
        Shape::Hex => hex_corners(size, 0.0).into(),
    };
    on_page(face, outline)
}

/// All that a face prints on the page, bleed included.
fn ink(face: &Placement) -> Vec<Point> {
    on_page(
        face,
        face.outline
            .as_ref()
            .map_or_else(|| corners(face.window), |outline| figures(outline).concat()),
    )
}

/// The least and the greatest extent of `points` in a direction.
fn span(points: &[Point], axis: Point) -> (f32, f32) {
    points
        .iter()
        .map(|point| point.dot(axis))
        .fold((f32::MAX, f32::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        })
}

fn normals(points: &[Point]) -> impl Iterator<Item = Point> {
    let sides = points
        .iter()
        .zip(points.iter().cycle().skip(1))
        .map(|(from, to)| *to - *from);
    sides
        .filter(|side| side.length() > 0.05)
        .map(|side| Point::from_xy(side.y / side.length(), -side.x / side.length()))
}

/// Whether two convex figures share more than an edge.
fn overlap(a: &[Point], b: &[Point]) -> bool {
    let upright = [Point::from_xy(1.0, 0.0), Point::from_xy(0.0, 1.0)];
    !upright
        .into_iter()
        .chain(normals(a))
        .chain(normals(b))
        .any(|axis| {
            let a = span(a, axis);
            let b = span(b, axis);
            a.1 < b.0 + TOLERANCE || b.1 < a.0 + TOLERANCE
        })
}

/// How near `points` come to the edge of the page.
fn margin(points: &[Point], page: Size) -> f32 {
    points
        .iter()
        .map(|at| {
            at.x.min(at.y)
                .min(page.width - at.x)
                .min(page.height - at.y)
        })
        .fold(f32::MAX, f32::min)
}
