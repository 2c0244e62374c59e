//! A shape as straight lines, for asking what is inside it.

use svgtypes::SimplePathSegment;

use super::element::Element;
use super::measure;
use crate::base::geometry::{Path, PathBuilder, PathSegment, Point, Rect, Transform, polygon};
use crate::base::units::Size;
use crate::model::artwork::Window;

const STEPS_PER_CURVE: u16 = 8;
const FINE_STEPS: usize = 1024;

pub(crate) struct Outline {
    strokes: Vec<Vec<Point>>,
    pub bounds: Rect,
}

impl Outline {
    /// For a path, polygon, line, rectangle, circle, ellipse or image, moved by `transform`.
    pub fn of(shape: &Element, viewport: Size, transform: Transform) -> Option<Self> {
        Self::in_steps(
            &path(shape, viewport)?.transform(transform)?,
            1,
            STEPS_PER_CURVE,
        )
    }

    /// Like [`Self::of`], in steps too small to see.
    pub fn finely(shape: &Element, viewport: Size, transform: Transform) -> Option<Self> {
        let path = path(shape, viewport)?.transform(transform)?;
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
        // A cell counts if its middle is inside, so a rectangle with slightly round corners keeps its size.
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
                *height = if self.encloses(middle(across, down), false) {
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

    pub fn encloses(&self, point: Point, even_odd: bool) -> bool {
        let closings = self
            .strokes
            .iter()
            .map(|stroke| (stroke[stroke.len() - 1], stroke[0]));
        let crossing = |(from, to): (Point, Point)| match (from.y <= point.y, to.y <= point.y) {
            (true, false) => i32::from((to - from).cross(point - from) > 0.0),
            (false, true) => -i32::from((to - from).cross(point - from) < 0.0),
            _ => 0,
        };
        self.is_within(point, 0.0) && {
            let turns: i32 = self.edges().chain(closings).map(crossing).sum();
            if even_odd { turns % 2 != 0 } else { turns != 0 }
        }
    }

    /// Whether the line itself passes that near to `point`.
    pub fn passes(&self, point: Point, distance: f32) -> bool {
        let is_near = |(from, to): (Point, Point)| {
            let along = to - from;
            let away = point - from;
            let share = along.dot(away) / along.dot(along).max(1e-9);
            between(from, to, share.clamp(0.0, 1.0)).distance(point) <= distance
        };
        self.is_within(point, distance) && self.edges().any(is_near)
    }

    fn is_within(&self, point: Point, margin: f32) -> bool {
        (self.bounds.left() - margin..=self.bounds.right() + margin).contains(&point.x)
            && (self.bounds.top() - margin..=self.bounds.bottom() + margin).contains(&point.y)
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

fn path(shape: &Element, viewport: Size) -> Option<Path> {
    let across = |name| measure::length(shape.get(name)?, 16.0, viewport.width);
    let down = |name| measure::length(shape.get(name)?, 16.0, viewport.height);
    let point = |x, y| Point::from_xy(across(x).unwrap_or(0.0), down(y).unwrap_or(0.0));
    match &*shape.name {
        "rect" | "image" => {
            let radius = across("rx").or(down("ry")).unwrap_or(0.0);
            Window {
                rect: measure::frame(shape, 16.0, viewport)?,
                radius,
            }
            .path()
        }
        "circle" | "ellipse" => PathBuilder::from_oval(measure::frame(shape, 16.0, viewport)?),
        "line" => polygon(&[point("x1", "y1"), point("x2", "y2")]),
        "polygon" | "polyline" => {
            let corners = svgtypes::PointsParser::from(shape.get("points")?);
            polygon(
                &corners
                    .map(|(x, y)| Point::from_xy(x as f32, y as f32))
                    .collect::<Vec<_>>(),
            )
        }
        "path" => {
            let mut path = PathBuilder::new();
            for segment in
                svgtypes::SimplifyingPathParser::from(shape.get("d")?).map_while(Result::ok)
            {
                match segment {
                    SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                    SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                    SimplePathSegment::Quadratic { x1, y1, x, y } => {
                        path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
                    }
                    SimplePathSegment::CurveTo {
                        x1,
                        y1,
                        x2,
                        y2,
                        x,
                        y,
                    } => path.cubic_to(
                        x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32,
                    ),
                    SimplePathSegment::ClosePath => path.close(),
                }
            }
            path.finish()
        }
        _ => None,
    }
}
