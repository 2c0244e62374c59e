//! Fills and strokes a path whose paint is a colour or one of the usual gradients.

use resvg::tiny_skia::{self, FillRule, PathStroker, PixmapMut};
use usvg::{Paint, PaintOrder};

use super::canvas::{on_canvas, rows};
use super::gradient::Gradient;
use crate::base::geometry::{Path, Transform};
use crate::render::coverage::{Coverage, Silhouette};
use crate::render::pixel::{self, Wash};

/// In fewer pixels than this, a gradient is not worth a table of its colours.
const SMALLEST_GRADIENT: u32 = 1000;
/// tiny-skia has its own way with a line of a pixel or less.
const THINNEST_STROKE: f32 = 1.0;
/// A see-through stroke is quicker laid on by rows, unless its box is this many times its width.
const SPARSE: f32 = 25.0;

/// `None` if it is left to resvg, and nothing was drawn.
pub(super) fn draw(path: &usvg::Path, transform: Transform, canvas: &mut PixmapMut) -> Option<()> {
    if !path.is_visible() {
        return Some(());
    }
    let stroke = match path.stroke().map(|stroke| (stroke, stroke.paint())) {
        Some((stroke, Paint::Color(color))) => {
            Some((stroke, plain(*color, stroke.opacity(), path)))
        }
        Some(_) => return None,
        None => None,
    };
    let is_stroked_first = path.paint_order() == PaintOrder::StrokeAndFill;
    let fill = path.fill().filter(|_| has_area(path));
    if is_stroked_first && fill.is_some() && stroke.is_some() {
        return None;
    }
    if let Some(fill) = fill {
        let rule = rule(fill.rule());
        if let Paint::Color(color) = fill.paint() {
            let ink = plain(*color, fill.opacity(), path);
            filled(path.data(), rule, &ink, None, transform, canvas);
        } else {
            let is_smooth = path.rendering_mode().use_shape_antialiasing();
            shaded(path.data(), is_smooth.then_some(fill)?, transform, canvas)?;
        }
    }
    if let Some((stroke, ink)) = stroke {
        stroked(path.data(), &stroke.to_tiny_skia(), &ink, transform, canvas);
    }
    Some(())
}

fn has_area(path: &usvg::Path) -> bool {
    path.data().bounds().to_non_zero_rect().is_some()
}

pub(super) fn rule(rule: usvg::FillRule) -> FillRule {
    match rule {
        usvg::FillRule::NonZero => FillRule::Winding,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

/// One colour, which is not premultiplied.
struct Ink {
    rgba: [u8; 4],
    is_smooth: bool,
}

fn plain(color: usvg::Color, opacity: usvg::Opacity, path: &usvg::Path) -> Ink {
    Ink {
        rgba: [color.red, color.green, color.blue, opacity.to_u8()],
        is_smooth: path.rendering_mode().use_shape_antialiasing(),
    }
}

impl Ink {
    fn paint(&self) -> tiny_skia::Paint<'static> {
        let [red, green, blue, alpha] = self.rgba;
        let mut paint = tiny_skia::Paint {
            anti_alias: self.is_smooth,
            ..Default::default()
        };
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    }
}

/// `line_width` is in pixels, for the outline of a stroke.
fn filled(
    outline: &Path,
    rule: FillRule,
    ink: &Ink,
    line_width: Option<f32>,
    transform: Transform,
    canvas: &mut PixmapMut,
) -> Option<()> {
    let area = on_canvas(outline.bounds(), transform, canvas)?;
    let [red, green, blue, alpha] = ink.rgba;
    let side = area.width().min(area.height()) as f32;
    let is_broad = line_width.is_none_or(|width| side <= width * SPARSE);
    let is_quicker = |own: &Silhouette| (alpha < 255 && is_broad) || own.has_shortcut();
    let silhouette = ink
        .is_smooth
        .then(|| Silhouette::new(outline, transform, area));
    let Some(silhouette) = silhouette.flatten().filter(is_quicker) else {
        canvas.fill_path(outline, &ink.paint(), rule, transform, None);
        return Some(());
    };
    let wash = Wash::new(pixel::scaled([red, green, blue, 255], alpha));
    let coverage = silhouette.coverage(rule)?;
    let mut rows = rows(canvas, area);
    for (shares, times) in coverage.distinct_rows() {
        match times {
            1 => wash.lay_through(shares, rows.next()?),
            _ => wash.lay_through_each(shares, rows.by_ref().take(times)),
        }
    }
    Some(())
}

fn stroked(
    path: &Path,
    stroke: &tiny_skia::Stroke,
    ink: &Ink,
    transform: Transform,
    canvas: &mut PixmapMut,
) -> Option<()> {
    let scale = PathStroker::compute_resolution_scale(&transform);
    let width = stroke.width * scale;
    let (across, down) = transform.get_scale();
    if stroke.width * across.min(down) <= THINNEST_STROKE {
        canvas.stroke_path(path, &ink.paint(), stroke, transform, None);
        return Some(());
    }
    let outline = match &stroke.dash {
        Some(dash) => path.dash(dash, scale)?.stroke(stroke, scale)?,
        None => path.stroke(stroke, scale)?,
    };
    filled(
        &outline,
        FillRule::Winding,
        ink,
        Some(width),
        transform,
        canvas,
    )
}

/// `None` if it is left to resvg.
fn shaded(
    outline: &Path,
    fill: &usvg::Fill,
    transform: Transform,
    canvas: &mut PixmapMut,
) -> Option<()> {
    let area = on_canvas(outline.bounds(), transform, canvas)
        .filter(|area| area.width() * area.height() >= SMALLEST_GRADIENT)?;
    let inside = transform.post_translate(-area.x() as f32, -area.y() as f32);
    let gradient = Gradient::new(fill, inside)?;
    let coverage = Coverage::of(outline, rule(fill.rule()), transform, area)?;
    for ((row, shares), y) in rows(canvas, area).zip(coverage.rows()).zip(0..) {
        pixel::each_covered(shares, row, |x, shares, under| {
            pixel::blend_through(&gradient.colors_from(x, y), shares, under)
        });
    }
    Some(())
}
