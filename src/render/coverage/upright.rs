//! Frames, panels and bars are tall, but most of their rows are alike: those in which every edge
//! runs straight down. Only one row of each such stretch need be drawn.

use std::ops::Range;

use crate::base::geometry::{Path, PathBuilder, PathSegment, Point};

/// Fewer rows than this are not worth cutting out.
pub(super) const SHORTEST_STRETCH: usize = 12;
/// An edge that leans by no more pixels than this is upright.
const LEAN: f32 = 1e-3;

/// The stretches of alike rows among the first `height`. `outline` is in pixels.
pub(super) fn stretches(outline: &Path, height: usize) -> Vec<Range<usize>> {
    let mut differs = vec![false; height];
    let mut mark = |points: &[Point]| {
        let heights = points.iter().map(|point| point.y);
        let top = heights.clone().fold(f32::INFINITY, f32::min);
        let bottom = heights.fold(f32::NEG_INFINITY, f32::max);
        differs[(top as usize).min(height)..((bottom + 1.0) as usize).min(height)].fill(true);
    };
    let (mut start, mut pen) = (Point::zero(), Point::zero());
    // A figure that is left open is filled as if it were closed.
    for segment in outline.segments().chain([PathSegment::Close]) {
        let (edge_end, next) = match segment {
            PathSegment::MoveTo(to) => (std::mem::replace(&mut start, to), to),
            PathSegment::LineTo(to) => (to, to),
            PathSegment::Close => (start, start),
            PathSegment::QuadTo(via, to) => {
                mark(&[pen, via, to]);
                pen = to;
                continue;
            }
            PathSegment::CubicTo(one, two, to) => {
                mark(&[pen, one, two, to]);
                pen = to;
                continue;
            }
        };
        if (edge_end.x - pen.x).abs() > LEAN {
            mark(&[pen, edge_end]);
        }
        mark(&[next]);
        pen = next;
    }
    let mut stretches = Vec::new();
    let mut y = 0;
    for rows in differs.chunk_by(|one, other| one == other) {
        if !rows[0] && rows.len() >= SHORTEST_STRETCH {
            stretches.push(y..y + rows.len());
        }
        y += rows.len();
    }
    stretches
}

/// The rows that are saved by drawing only one of each stretch.
pub(super) fn rows_saved(stretches: &[Range<usize>]) -> usize {
    stretches.iter().map(|stretch| stretch.len() - 1).sum()
}

/// `outline` with each of its `stretches` cut down to one row.
pub(super) fn shortened(outline: &Path, stretches: &[Range<usize>]) -> Option<Path> {
    let raised = |point: Point| {
        let above = stretches.partition_point(|stretch| stretch.end as f32 <= point.y);
        Point::from_xy(point.x, point.y - rows_saved(&stretches[..above]) as f32)
    };
    let mut short = PathBuilder::with_capacity(outline.verbs().len(), outline.points().len());
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => short.move_to(to.x, raised(to).y),
            PathSegment::LineTo(to) => short.line_to(to.x, raised(to).y),
            PathSegment::QuadTo(via, to) => short.quad_to(via.x, raised(via).y, to.x, raised(to).y),
            PathSegment::CubicTo(one, two, to) => {
                let [one, two, to] = [one, two, to].map(raised);
                short.cubic_to(one.x, one.y, two.x, two.y, to.x, to.y);
            }
            PathSegment::Close => short.close(),
        }
    }
    short.finish()
}
