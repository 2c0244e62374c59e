//! Paths as printpdf's operations.
//!
//! printpdf calls every length a point. These are millimetres, as each page's first operation says.

use printpdf::{Line, LinePoint, Op, PaintMode, Polygon, PolygonRing, Pt, WindingOrder};

use super::ops::{cubic_handles, rounded};
use crate::base::geometry::{Path, PathSegment, Point, Rect};

pub(super) fn length(mm: f32) -> Pt {
    Pt(rounded(mm))
}

pub(super) fn clip(to: Rect) -> Op {
    let rectangle = printpdf::Rect {
        x: length(to.x()),
        y: length(to.y()),
        width: length(to.width()),
        height: length(to.height()),
        mode: Some(PaintMode::Clip),
        winding_order: Some(WindingOrder::NonZero),
    };
    Op::DrawRectangle { rectangle }
}

pub(super) fn area(outline: &Path, mode: PaintMode) -> Op {
    polygon(lines(outline).into_iter().map(ring).collect(), mode)
}

fn ring(line: Line) -> PolygonRing {
    PolygonRing {
        points: line.points,
    }
}

fn polygon(rings: Vec<PolygonRing>, mode: PaintMode) -> Op {
    let polygon = Polygon {
        rings,
        mode,
        winding_order: WindingOrder::NonZero,
    };
    Op::DrawPolygon { polygon }
}

/// Open lines go in one stroke, so that a screen does not darken a ruler where they meet.
pub(super) fn strokes(path: &Path) -> impl Iterator<Item = Op> {
    let (closed, open): (Vec<Line>, Vec<Line>) =
        lines(path).into_iter().partition(|line| line.is_closed);
    let mut rings: Vec<PolygonRing> = open.into_iter().map(ring).collect();
    // printpdf closes a polygon's last ring, so that is only a point where a line starts.
    let start = rings.first().map(|first| first.points[..1].to_vec());
    let together = start.map(|points| {
        rings.push(PolygonRing { points });
        polygon(rings, PaintMode::Stroke)
    });
    together
        .into_iter()
        .chain(closed.into_iter().map(|line| Op::DrawLine { line }))
}

/// The parts of `path` that are each drawn without lifting the pen.
fn lines(path: &Path) -> Vec<Line> {
    let point = |at: Point, is_handle: bool| LinePoint {
        p: printpdf::Point {
            x: length(at.x),
            y: length(at.y),
        },
        bezier: is_handle,
    };
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut pen = Point::zero();
    for segment in path.segments() {
        let (handles, to) = match segment {
            PathSegment::MoveTo(to) => {
                lines.push(std::mem::take(&mut line));
                (None, to)
            }
            PathSegment::LineTo(to) => (None, to),
            PathSegment::QuadTo(via, to) => (Some(cubic_handles(pen, via, to)), to),
            PathSegment::CubicTo(one, two, to) => (Some([one, two]), to),
            PathSegment::Close => {
                line.is_closed = true;
                continue;
            }
        };
        let handles = handles.into_iter().flatten();
        line.points.extend(handles.map(|at| point(at, true)));
        line.points.push(point(to, false));
        pen = to;
    }
    lines.push(line);
    lines.retain(|line| !line.points.is_empty());
    lines
}
