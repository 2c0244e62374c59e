//! One page as printpdf's operations: the faces in their places, and the marks over them.
//!
//! printpdf calls every length a point. These are millimetres from the top left corner, as the
//! page's first operation says.

use printpdf::{
    Color, CurTransMat, Greyscale, Line, LineDashPattern, LinePoint, Mm, Op, PaintMode, PdfPage,
    Polygon, PolygonRing, Pt, WindingOrder, XObjectId, XObjectTransform,
};

use super::contents::Section;
use super::faces::FaceDrawing;

use super::ops::{cubic_handles, rounded};
use super::seams;

use crate::base::geometry::{Path, PathSegment, Point, Rect, Transform};
use crate::base::units::MM_PER_POINT;
use crate::impose::{Mark, Page};
use crate::model::label::Label;
use crate::model::print::Settings;

/// What printpdf puts in its place, but does not draw.
pub(super) enum Placed<'a> {
    Face(FaceDrawing<'a>),
    Label(&'a Label),
}

/// The line that printpdf writes where each of those goes.
pub(super) const PLACEHOLDER: &[u8] = b"/Placed Do";

/// The page, and what each of its placeholders stands for.
pub(super) fn draw<'a>(
    page: &'a Page,
    section: &Section<'a>,
    settings: &Settings,
) -> (PdfPage, Vec<Placed<'a>>) {
    let scale = MM_PER_POINT.recip();
    let to_points = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale);
    let mut ops = vec![transform(to_points.pre_concat(page.correction))];
    let mut placed = Vec::new();
    for (index, placement) in page.placements.iter().enumerate() {
        let Some(face) = FaceDrawing::new(section, placement, settings) else {
            continue;
        };
        // Only pixels are sure to hide what is under them.
        let later = if settings.vector {
            &[]
        } else {
            &page.placements[index + 1..]
        };
        ops.push(Op::SaveGraphicsState);
        ops.push(transform(placement.transform));
        ops.push(clip(seams::tucked(placement, later)));
        let outline = placement.outline.as_ref();
        ops.extend(outline.map(|outline| area(outline, PaintMode::Clip)));
        ops.push(placeholder());
        ops.push(Op::RestoreGraphicsState);
        placed.push(Placed::Face(face));
    }
    for mark in &page.marks {
        match mark {
            Mark::Fill { path, grey } => {
                ops.push(Op::SetFillColor { col: color(*grey) });
                ops.push(area(path, PaintMode::Fill));
            }
            Mark::Line {
                path,
                width,
                grey,
                dashes,
            } => {
                let dash = LineDashPattern {
                    offset: 0.0,
                    pattern: dashes.iter().copied().collect(),
                };
                ops.push(Op::SetOutlineColor { col: color(*grey) });
                ops.push(Op::SetOutlineThickness { pt: length(*width) });
                ops.push(Op::SetLineDashPattern { dash });
                ops.extend(strokes(path));
            }
            Mark::Label(label) => {
                ops.push(placeholder());
                placed.push(Placed::Label(label));
            }
        }
    }
    let mut drawn = PdfPage::new(Mm(page.size.width), Mm(page.size.height), ops);
    // printpdf's own conversion leaves a Letter page a hair wider than 612 points.
    drawn.media_box.width = Pt(page.size.width / MM_PER_POINT);
    drawn.media_box.height = Pt(page.size.height / MM_PER_POINT);
    (drawn, placed)
}

fn placeholder() -> Op {
    Op::UseXobject {
        id: XObjectId("Placed".into()),
        transform: XObjectTransform::default(),
    }
}

fn transform(by: Transform) -> Op {
    let numbers = [by.sx, by.ky, by.kx, by.sy, by.tx, by.ty];
    Op::SetTransformationMatrix {
        matrix: CurTransMat::Raw(numbers.map(rounded)),
    }
}

fn length(mm: f32) -> Pt {
    Pt(rounded(mm))
}

fn color(grey: f32) -> Color {
    Color::Greyscale(Greyscale::new(rounded(grey), None))
}

fn clip(to: Rect) -> Op {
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

fn area(outline: &Path, mode: PaintMode) -> Op {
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
fn strokes(path: &Path) -> impl Iterator<Item = Op> {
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
