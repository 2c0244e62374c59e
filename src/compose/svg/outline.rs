//! A shape as straight lines, for asking what is inside it.

use kurbo::{BezPath, PathEl};
use svgtypes::SimplePathSegment;

use super::element::Element;
use super::measure;
use crate::base::geometry::{Path, PathBuilder, Point, Rect, Transform, curves, polygon};
use crate::base::units::Size;
use crate::model::artwork::Window;

/// How far the straight lines may stray from a curve, as a share of the shape's width and height.
const TOLERANCE: f64 = 0.001;

pub(crate) struct Outline {
    /// As it is filled, with every part closed.
    area: BezPath,
    pub bounds: Rect,
}

impl Outline {
    /// For a path, polygon, line, rectangle, circle, ellipse or image, moved by `transform`.
    pub fn of(shape: &Element, viewport: Size, transform: Transform) -> Option<Self> {
        Self::of_path(&shape_path(shape, viewport)?.transform(transform)?)
    }

    pub fn of_polygons(polygons: &[Vec<Point>]) -> Option<Self> {
        let mut path = PathBuilder::new();
        for part in polygons.iter().filter_map(|corners| polygon(corners)) {
            path.push_path(&part);
        }
        Self::of_path(&path.finish()?)
    }

    fn of_path(path: &Path) -> Option<Self> {
        let extent = f64::from(path.bounds().width() + path.bounds().height());
        let mut area = BezPath::new();
        kurbo::flatten(curves(path), (extent * TOLERANCE).max(1e-6), |element| {
            if matches!(element, PathEl::MoveTo(_)) && !area.elements().is_empty() {
                area.close_path();
            }
            area.push(element);
        });
        area.close_path();
        let kurbo::Rect { x0, y0, x1, y1 } = area.control_box();
        let bounds = Rect::from_ltrb(x0 as f32, y0 as f32, x1 as f32, y1 as f32)?;
        Some(Self { area, bounds })
    }

    pub fn encloses(&self, point: Point) -> bool {
        let point = kurbo::Point::new(point.x.into(), point.y.into());
        kurbo::Shape::contains(&self.area, point)
    }
}

pub(crate) fn shape_path(shape: &Element, viewport: Size) -> Option<Path> {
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
