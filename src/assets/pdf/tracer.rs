//! Follows the drawing of a page, and notes its straight lines, boxes and pictures.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RectExt, SoftMask, interpret_page,
};
use hayro::hayro_syntax::object::{self, Array, Dict, Name};
use hayro::hayro_syntax::page::Page;
use kurbo::{Affine, BezPath, PathEl, PathSeg, Point, Rect, Shape, Size};

use super::page::{Axis, Line, Tracing};

/// Of each kind of thing. A page that has more is a drawing, and its pixels must tell.
const MOST: usize = 20_000;
/// The widest filled rectangle that is a line.
const THIN: f64 = 0.8;
/// The shortest side of a box that is worth noting.
const SMALLEST_BOX: f64 = 12.0;

struct Tracer {
    tracing: Tracing,
    /// The bounds of each clip in force, within those before it.
    clips: Vec<Rect>,
}

pub(super) fn trace<'a>(page: &'a Page<'a>, to_mm: Affine, size: Size) -> Tracing {
    let cache = InterpreterCache::new();
    let settings = InterpreterSettings::default();
    let mut context = Context::new(to_mm, size.to_rect(), &cache, page.xref(), settings);
    let mut tracer = Tracer {
        tracing: Tracing::default(),
        clips: vec![size.to_rect()],
    };
    interpret_page(page, &mut context, &mut tracer);
    let trim = page.raw().get::<object::Rect>("TrimBox");
    let trim = trim.map(|trim| to_mm.transform_rect_bbox(trim.to_kurbo()));
    Tracing {
        trim: trim.map(|trim| trim.intersect(size.to_rect())),
        is_self_contained: !has_annotations(page) && !has_hidden_layers(page),
        ..tracer.tracing
    }
}

fn has_annotations(page: &Page) -> bool {
    let all = page.raw().get::<Array>("Annots");
    all.is_some_and(|all| all.iter::<Dict>().any(|one| one.contains_key("AP")))
}

fn has_hidden_layers(page: &Page) -> bool {
    let catalogue = page.xref().get::<Dict>(page.xref().root_id());
    let layers = catalogue.and_then(|root| root.get::<Dict>("OCProperties")?.get::<Dict>("D"));
    layers.is_some_and(|layers| {
        let hidden = layers.get::<Array>("OFF");
        hidden.is_some_and(|hidden| hidden.raw_iter().next().is_some())
            || layers.get::<Name>("BaseState").as_deref() == Some(b"OFF")
    })
}

impl Tracer {
    fn clip(&self) -> Rect {
        self.clips.last().copied().unwrap_or_default()
    }

    /// Notes the line along the middle of `bounds`, if those are no wider than `thin`.
    fn line(&mut self, bounds: Rect, thin: f64) {
        let clip = self.clip().inflate(0.1, 0.1);
        for axis in Axis::BOTH {
            let (near, far) = axis.span(bounds);
            let (least, most) = axis.span(clip);
            let (from, to) = axis.other().span(bounds);
            let (first, last) = axis.other().span(clip);
            let line = Line {
                at: near.midpoint(far),
                from: from.max(first),
                to: to.min(last),
            };
            let lines = &mut self.tracing.lines[axis as usize];
            if far - near <= thin
                && line.to - line.from >= 1.0
                && (least..=most).contains(&line.at)
                && lines.len() < MOST
            {
                lines.push(line);
            }
        }
    }

    fn note(bounds: Rect, clip: Rect, among: &mut Vec<Rect>) {
        let seen = bounds.intersect(clip);
        if bounds.is_finite() && seen.size().min_side() >= SMALLEST_BOX && among.len() < MOST {
            among.push(seen);
        }
    }

    fn area(&mut self, bounds: Rect) {
        Self::note(bounds, self.clip(), &mut self.tracing.areas);
    }

    fn stroke(&mut self, figure: &[PathEl], width: f64) {
        for segment in figure.path_segments(0.1) {
            if let PathSeg::Line(line) = segment {
                self.line(Rect::from_points(line.p0, line.p1), 0.05);
            }
        }
        if let Some(bounds) = as_box(figure) {
            Self::note(bounds, self.clip(), &mut self.tracing.outlines);
            // A broad outline may be the card's own border, which is cut round.
            if width > THIN {
                self.area(bounds.inset(width / 2.0));
            }
        }
    }
}

/// Each part of a path that is drawn without lifting the pen.
fn figures(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    let parts = path
        .elements()
        .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| part.len() > 1 && matches!(part[0], PathEl::MoveTo(_)))
}

/// The bounds of an upright rectangle, whose corners may be round.
fn as_box(figure: &[PathEl]) -> Option<Rect> {
    let bounds = figure.bounding_box();
    if bounds.size().min_side() < SMALLEST_BOX {
        return None;
    }
    let closed: BezPath = figure.iter().copied().chain([PathEl::ClosePath]).collect();
    (closed.area().abs() > 0.95 * bounds.area()).then_some(bounds)
}

impl<'a> Device<'a> for Tracer {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let scale = props.transform.determinant().abs().sqrt();
        for figure in figures(&(props.transform * path)) {
            if let DrawMode::Stroke(pen) | DrawMode::FillAndStroke(_, pen) = mode {
                self.stroke(figure, f64::from(pen.line_width) * scale);
            } else if let Some(bounds) = as_box(figure) {
                self.area(bounds);
            } else if figure.len() <= 6 {
                self.line(figure.bounding_box(), THIN);
            }
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        for bounds in figures(&clip.path).filter_map(as_box) {
            self.area(bounds);
        }
        self.clips
            .push(clip.path.bounding_box().intersect(self.clip()));
    }

    fn pop_clip(&mut self) {
        if self.clips.len() > 1 {
            self.clips.pop();
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Size::new(image.width().into(), image.height().into());
        self.area(props.transform.transform_rect_bbox(pixels.to_rect()));
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        if let Some(first) = run.glyphs().first() {
            let place = props.transform * first.transform();
            let onward = place * Point::new(1.0, 0.0) - place * Point::ZERO;
            let quarters = (onward.angle() / std::f64::consts::FRAC_PI_2).round() as i32;
            self.tracing.letters[quarters.rem_euclid(4) as usize] += run.glyphs().len();
        }
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}
