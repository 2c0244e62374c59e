//! Finds bare paper along the edges of a page, for labels, rulers and diagrams.

use super::cutter;
use super::page::Mark;
use super::paper::{MARGIN, MARK_MARGIN};
use super::sheet::SheetSide;
use crate::base::geometry::{PathSegment, Rect, Transform};
use crate::base::units::Size;
use crate::model::print::Settings;

/// How far from the paper's edge a spot starts: where every printer reaches, or else where most do.
const INSETS: [f32; 3] = [MARGIN, 4.0, MARK_MARGIN];
/// Kept clear at each end of an edge.
const CORNER: f32 = 10.0;
/// Kept clear before and after a spot.
const SPACING: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

/// The edges to try for what belongs at the head of a page, and at its foot.
pub(super) const HEAD: [Edge; 4] = [Edge::Top, Edge::Left, Edge::Right, Edge::Bottom];
pub(super) const FOOT: [Edge; 4] = [Edge::Bottom, Edge::Right, Edge::Left, Edge::Top];

pub(super) struct Margins {
    /// The paper, or the part of it that a cutting machine leaves free.
    frame: Size,
    frame_to_page: Transform,
    insets: [f32; 3],
    taken: Vec<Rect>,
}

impl Margins {
    pub fn around(sheet_side: &SheetSide, settings: &Settings) -> Self {
        let mut taken: Vec<Rect> = sheet_side
            .placements
            .iter()
            .filter_map(|face| face.window.transform(face.transform))
            .collect();
        for mark in &sheet_side.marks {
            let (Mark::Line { path, .. } | Mark::Fill { path, .. }) = mark else {
                continue;
            };
            // One path holds many crop marks, and there is room between them.
            let mut figures: Vec<Vec<_>> = Vec::new();
            for segment in path.segments() {
                match (segment, figures.last_mut()) {
                    (PathSegment::MoveTo(start), _) => figures.push(vec![start]),
                    (PathSegment::LineTo(end) | PathSegment::QuadTo(_, end), Some(figure)) => {
                        figure.push(end)
                    }
                    _ => {}
                }
            }
            taken.extend(
                figures
                    .iter()
                    .filter_map(|figure| Rect::from_points(figure)),
            );
        }
        taken.extend(&sheet_side.kept_empty);
        taken.extend(cutter::clear_zones(settings));
        match cutter::frame(settings) {
            Some(frame) => Self {
                frame: Size::new(frame.width(), frame.height()),
                frame_to_page: Transform::from_translate(frame.x(), frame.y()),
                insets: [0.0; 3],
                taken,
            },
            None => Self {
                frame: settings.paper.0,
                frame_to_page: Transform::identity(),
                insets: INSETS.map(|inset| inset.max(settings.margin.unwrap_or(0.0))),
                taken,
            },
        }
    }

    /// Takes the first free box of that length and depth along one of `edges`, and gives the way
    /// from it to the page.
    pub fn claim(&mut self, size: Size, edges: [Edge; 4]) -> Option<Transform> {
        let mut strips = self
            .insets
            .into_iter()
            .flat_map(|inset| edges.map(|edge| (edge, inset)));
        let spot = strips.find_map(|(edge, inset)| self.first_free(size, edge, inset))?;
        self.taken
            .extend(Rect::from_xywh(0.0, 0.0, size.width, size.height)?.transform(spot));
        Some(spot)
    }

    fn first_free(&self, size: Size, edge: Edge, inset: f32) -> Option<Transform> {
        let Size { width, height } = self.frame;
        let (strip, length) = match edge {
            Edge::Top => (Transform::from_translate(0.0, inset), width),
            Edge::Bottom => (
                Transform::from_translate(0.0, height - inset - size.height),
                width,
            ),
            Edge::Left => (
                Transform::from_row(0.0, -1.0, 1.0, 0.0, inset, height),
                height,
            ),
            Edge::Right => (
                Transform::from_row(0.0, 1.0, -1.0, 0.0, width - inset, 0.0),
                height,
            ),
        };
        let strip = strip.post_concat(self.frame_to_page);
        let corner = CORNER.max(self.insets[2]);
        let to_strip = strip.invert()?;
        let nearby = Rect::from_ltrb(-1e4, -1.0, 1e4, size.height + 1.0)?.transform(strip)?;
        let is_near = |taken: &&Rect| {
            (taken.left() < nearby.right() && taken.right() > nearby.left())
                && (taken.top() < nearby.bottom() && taken.bottom() > nearby.top())
        };
        let near = self.taken.iter().filter(is_near);
        let mut in_the_way = Vec::from_iter(near.filter_map(|taken| taken.transform(to_strip)));
        in_the_way.retain(|taken| taken.top() < size.height + 0.1 && taken.bottom() > -0.1);
        in_the_way.sort_by(|a, b| a.left().total_cmp(&b.left()));
        let mut start = corner;
        for taken in in_the_way {
            if start + size.width + SPACING > taken.left() {
                start = start.max(taken.right() + SPACING);
            }
        }
        (start + size.width <= length - corner).then(|| strip.pre_translate(start, 0.0))
    }
}
