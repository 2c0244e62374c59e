//! A shape in even, straight steps, for the text that follows it or is framed by it.
//!
//! The points decide where each glyph lies, and so the digests that build records hold. Flattening
//! them another way, even to the last bit, would make `--changed` reprint cards that look the same.

use crate::base::geometry::{Path, PathSegment, Point, Rect, Transform};
use crate::base::units::Size;
use crate::compose::svg::{Element, Outline, shape_path};

const STEPS_PER_CURVE: u16 = 8;
const FINE_STEPS: usize = 1024;

pub(crate) struct Polyline {
    strokes: Vec<Vec<Point>>,
    bounds: Rect,
}

impl Polyline {
    /// For a path, polygon, line, rectangle, circle, ellipse or image, moved by `transform`.
    pub fn of(shape: &Element, viewport: Size, transform: Transform) -> Option<Self> {
        Self::in_steps(
            &shape_path(shape, viewport)?.transform(transform)?,
            1,
            STEPS_PER_CURVE,
        )
    }

    /// Like [`Self::of`], in steps too small to see.
    pub fn finely(shape: &Element, viewport: Size, transform: Transform) -> Option<Self> {
        let path = shape_path(shape, viewport)?.transform(transform)?;
        let steps = (FINE_STEPS / path.len().max(1)).max(1) as u16;
        Self::in_steps(&path, steps, steps.max(STEPS_PER_CURVE))
    }

    fn in_steps(path: &Path, per_line: u16, per_curve: u16) -> Option<Self> {
        let mut strokes: Vec<Vec<Point>> = Vec::new();
        for segment in path.segments() {
            match (segment, strokes.last_mut()) {
                (PathSegment::MoveTo(to), _) => strokes.push(vec![to]),
                (PathSegment::LineTo(to), Some(stroke)) => curve(stroke, &[to], per_line),
                (PathSegment::QuadTo(via, to), Some(stroke)) => {
                    curve(stroke, &[via, to], per_curve)
                }
                (PathSegment::CubicTo(one, two, to), Some(stroke)) => {
                    curve(stroke, &[one, two, to], per_curve)
                }
                (PathSegment::Close, Some(stroke)) => {
                    let start = stroke[0];
                    curve(stroke, &[start], per_line);
                }
                (_, None) => {}
            }
        }
        Some(Self {
            bounds: Rect::from_points(&strokes.concat())?,
            strokes,
        })
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.strokes
            .iter()
            .flat_map(|stroke| stroke.windows(2).map(|pair| (pair[0], pair[1])))
    }

    pub fn path_data(&self) -> String {
        let steps = self
            .strokes
            .iter()
            .flat_map(|stroke| stroke.iter().enumerate());
        steps
            .map(|(index, to)| format!("{}{} {}", if index == 0 { 'M' } else { 'L' }, to.x, to.y))
            .collect()
    }

    pub fn length(&self) -> f32 {
        self.edges().map(|(from, to)| from.distance(to)).sum()
    }

    /// The point that far along it, and a step of 1 in its direction there.
    pub fn at(&self, mut distance: f32) -> Option<(Point, Point)> {
        self.edges()
            .filter(|(from, to)| from != to)
            .find_map(|(from, to)| {
                let length = from.distance(to);
                distance -= length;
                (distance <= 0.0).then(|| {
                    (
                        between(to, from, -distance / length),
                        between(Point::zero(), to - from, length.recip()),
                    )
                })
            })
    }

    /// The largest upright rectangle inside it, to within a step of a grid.
    pub fn largest_rectangle(&self) -> Option<Rect> {
        const STEPS: usize = 32;
        let area = self.bounds;
        let x = |step: usize| area.left() + area.width() * step as f32 / STEPS as f32;
        let y = |step: usize| area.top() + area.height() * step as f32 / STEPS as f32;
        let outline = Outline::of_polygons(&self.strokes)?;
        // A cell counts if its middle is inside, so a rectangle with slightly round corners keeps
        // its size.
        let middle = |across, down| {
            between(
                Point::from_xy(x(across), y(down)),
                Point::from_xy(x(across + 1), y(down + 1)),
                0.5,
            )
        };
        let mut heights = [0; STEPS];
        let mut best = (0, None);
        for down in 0..STEPS {
            for (across, height) in heights.iter_mut().enumerate() {
                *height = if outline.encloses(middle(across, down)) {
                    *height + 1
                } else {
                    0
                };
            }
            for left in 0..STEPS {
                let mut height = STEPS;
                for (right, own) in (left + 1..).zip(&heights[left..]) {
                    height = height.min(*own);
                    if height * (right - left) > best.0 {
                        best = (
                            height * (right - left),
                            Rect::from_ltrb(x(left), y(down + 1 - height), x(right), y(down + 1)),
                        );
                    }
                }
            }
        }
        let margin = if best.0 == STEPS * STEPS {
            0.0
        } else {
            1.0 / STEPS as f32
        };
        best.1?.inset(area.width() * margin, area.height() * margin)
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Its edges as it is filled, with every part closed.
    pub fn closed_edges(&self) -> Vec<(Point, Point)> {
        let ends = |stroke: &Vec<Point>| Some((*stroke.last()?, *stroke.first()?));
        self.edges()
            .chain(self.strokes.iter().filter_map(ends))
            .collect()
    }
}

fn between(from: Point, to: Point, share: f32) -> Point {
    Point::from_xy(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
    )
}

fn curve(stroke: &mut Vec<Point>, controls: &[Point], steps: u16) {
    let mut all = [stroke[stroke.len() - 1]; 4];
    all[1..=controls.len()].copy_from_slice(controls);
    stroke.extend((1..=steps).map(|step| {
        let mut points = all;
        let share = f32::from(step) / f32::from(steps);
        for index in (1..=controls.len()).rev().flat_map(|count| 0..count) {
            points[index] = between(points[index], points[index + 1], share);
        }
        points[0]
    }));
}
