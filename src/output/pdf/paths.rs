//! Walks a usvg tree into PDF paths, clips, masks and groups. What PDF lacks is drawn as pixels,
//! alone.

use lopdf::dictionary;
use usvg::{BlendMode, ClipPath, FillRule, Group, Mask, Node, Paint, PaintOrder};

use super::ops::{self, Ops};
use super::photos::Photos;
use super::resource::{Resource, ResourceKind, numbers, rectangle};
use super::{images, luminance, paint};
use crate::assets::picture::Pixels;
use crate::base::color::Color;
use crate::base::geometry::{Path, PathSegment, Rect, Transform, magnification};
use crate::base::limits;
use crate::base::problem::Problem;
use crate::model::print::Settings;
use crate::render;
use crate::render::tree::{Parsed, sole_path};

pub(super) struct PathWriter<'a> {
    pub parsed: &'a Parsed,
    pub photos: &'a Photos,
    pub settings: &'a Settings,
    /// The pixels that are on the face; nothing beyond them need be rasterised.
    pub visible: Rect,
    /// Whether this is in a mask that goes by how light its colours are.
    pub as_grey: bool,
    pub problem: Option<Problem>,
}

impl PathWriter<'_> {
    /// `to_pixels` is from the group's own coordinates.
    pub fn children(&mut self, group: &Group, to_pixels: Transform) -> Ops {
        let mut ops = Ops::default();
        for node in group.children().iter() {
            self.node(node, to_pixels, 1.0, &mut ops);
        }
        ops
    }

    /// `opacity` is that of a group that holds nothing else.
    fn node(&mut self, node: &Node, to_pixels: Transform, opacity: f32, ops: &mut Ops) {
        match node {
            Node::Group(group) if needs_pixels(group) => {
                let bounds = group
                    .layer_bounding_box()
                    .and_then(|bounds| bounds.to_rect().transform(group.transform()));
                self.as_pixels(
                    node,
                    bounds,
                    to_pixels,
                    blend(ops.op("q"), group.blend_mode()),
                );
                ops.op("Q");
            }
            Node::Group(group) => self.group(group, to_pixels, ops),
            Node::Text(text) => self.group(text.flattened(), to_pixels, ops),
            Node::Path(path) if path.is_visible() => match self.path(path, to_pixels, opacity) {
                Some(drawn) => {
                    ops.append(&drawn);
                }
                None => {
                    self.as_pixels(
                        node,
                        path.stroke_bounding_box(),
                        to_pixels,
                        ops.op("q").opacity(opacity),
                    );
                    ops.op("Q");
                }
            },
            Node::Image(image) if image.is_visible() && self.as_grey => {
                self.as_pixels(node, Some(image.bounding_box()), to_pixels, ops.op("q"));
                ops.op("Q");
            }
            Node::Image(image) if image.is_visible() => {
                let Some(photo) = self.parsed.photo(image) else {
                    return;
                };
                let across = image.size().width() / photo.rect.width();
                let down = image.size().height() / photo.rect.height();
                ops.op("q").transform(
                    Transform::from_scale(across, down)
                        .pre_translate(-photo.rect.left(), -photo.rect.top()),
                );
                self.problem = self
                    .photos
                    .write(ops, photo, self.settings)
                    .err()
                    .or(self.problem.take());
                ops.op("Q");
            }
            _ => {}
        }
    }

    fn group(&mut self, group: &Group, to_pixels: Transform, ops: &mut Ops) {
        let Some(bounds) = group
            .layer_bounding_box()
            .and_then(|bounds| padded(bounds.to_rect()))
        else {
            return;
        };
        let to_pixels = to_pixels.pre_concat(group.transform());
        ops.op("q").transform(group.transform());
        let mut masks = Vec::new();
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            match sole_path(clip.root(), clip.transform()) {
                Some((path, rule)) => {
                    ops.path(&path).op(if rule == FillRule::EvenOdd {
                        "W* n"
                    } else {
                        "W n"
                    });
                }
                None => masks.push(self.clip_as_mask(clip, bounds, to_pixels)),
            }
        }
        masks.extend(
            std::iter::successors(group.mask(), |mask| mask.mask())
                .map(|mask| self.mask(mask, to_pixels)),
        );
        let opacity = group.opacity().get();
        let covers =
            masks.is_empty() && group.blend_mode() == BlendMode::Normal && !group.isolate();
        match group.children() {
            _ if covers && opacity == 1.0 => {
                ops.append(&self.children(group, to_pixels));
            }
            [node @ Node::Path(path)]
                if covers && (path.fill().is_none() || path.stroke().is_none()) =>
            {
                self.node(node, to_pixels, opacity, ops)
            }
            _ => {
                let mut form = ops::form(self.children(group, to_pixels), bounds, true);
                for mask in masks {
                    let mut masked = Ops::default();
                    masked.name(&mask).op("gs").name(&form).op("Do");
                    form = ops::form(masked, bounds, true);
                }
                blend(ops, group.blend_mode())
                    .opacity(opacity)
                    .name(&form)
                    .op("Do");
            }
        }
        ops.op("Q");
    }

    /// A PDF clip is one path, so one of several shapes becomes a mask.
    fn clip_as_mask(
        &mut self,
        clip: &ClipPath,
        bounds: Rect,
        to_pixels: Transform,
    ) -> std::sync::Arc<Resource> {
        let mut shapes = Ops::default();
        shapes
            .transform(clip.transform())
            .append(&self.children(clip.root(), to_pixels.pre_concat(clip.transform())));
        paint::soft_mask(ops::form(shapes, bounds, true), "Alpha")
    }

    fn mask(&mut self, mask: &Mask, to_pixels: Transform) -> std::sync::Arc<Resource> {
        let is_by_light = mask.kind() == usvg::MaskType::Luminance;
        let outside = std::mem::replace(&mut self.as_grey, is_by_light);
        let content = self.children(mask.root(), to_pixels);
        self.as_grey = outside;
        paint::soft_mask(
            ops::form(content, mask.rect().to_rect(), true),
            if is_by_light { "Luminosity" } else { "Alpha" },
        )
    }

    /// `None` if one of its paints is beyond PDF.
    fn path(&mut self, path: &usvg::Path, to_pixels: Transform, opacity: f32) -> Option<Ops> {
        let data = path.data();
        let mut filled = Ops::default();
        let mut stroked = Ops::default();
        // A viewer would draw a hairline for a fill with no area.
        if let Some(fill) = path
            .fill()
            .filter(|_| data.bounds().width() > 0.0 && data.bounds().height() > 0.0)
        {
            filled = self.fill(
                data,
                fill.rule(),
                fill.paint(),
                fill.opacity().get() * opacity,
                to_pixels,
            )?;
        }
        if let Some(stroke) = path.stroke() {
            let opacity = stroke.opacity().get() * opacity;
            if let Paint::Color(color) = stroke.paint()
                && !has_square_dots(data, stroke)
            {
                let join = match stroke.linejoin() {
                    usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => 0.0,
                    usvg::LineJoin::Round => 1.0,
                    usvg::LineJoin::Bevel => 2.0,
                };
                faded(stroked.op("q"), opacity)
                    .color(self.solid(*color), "RG")
                    .number(stroke.width().get())
                    .op("w");
                stroked
                    .number(stroke.linecap() as u8 as f32)
                    .op("J")
                    .number(join)
                    .op("j")
                    .number(stroke.miterlimit().get())
                    .op("M");
                if let Some(dashes) = stroke.dasharray() {
                    stroked
                        .op("[")
                        .numbers(dashes)
                        .op("]")
                        .number(stroke.dashoffset().rem_euclid(dashes.iter().sum()))
                        .op("d");
                }
                stroked.path(data).op("S Q");
            } else {
                let pen = stroke.to_tiny_skia();
                let detail = magnification(to_pixels);
                let dashed = pen.dash.as_ref().and_then(|dash| data.dash(dash, detail));
                let outline = dashed.as_ref().unwrap_or(data).stroke(&pen, detail)?;
                stroked = self.fill(
                    &outline,
                    FillRule::NonZero,
                    stroke.paint(),
                    opacity,
                    to_pixels,
                )?;
            }
        }
        let (mut first, second) = if path.paint_order() == PaintOrder::StrokeAndFill {
            (stroked, filled)
        } else {
            (filled, stroked)
        };
        first.append(&second);
        Some(first)
    }

    fn fill(
        &mut self,
        path: &Path,
        rule: FillRule,
        paint: &Paint,
        opacity: f32,
        to_pixels: Transform,
    ) -> Option<Ops> {
        let (fill, clip) = if rule == FillRule::EvenOdd {
            ("f*", "W* n")
        } else {
            ("f", "W n")
        };
        let mut ops = Ops::default();
        faded(ops.op("q"), opacity);
        match paint {
            Paint::Color(color) => ops.color(self.solid(*color), "rg").path(path).op(fill),
            Paint::Pattern(pattern) => {
                let tile = pattern.rect();
                let place = pattern
                    .transform()
                    .pre_translate(pattern.rect().x(), pattern.rect().y());
                let dictionary = dictionary! {
                    "PatternType" => 1,
                    "PaintType" => 1,
                    "TilingType" => 1,
                    "XStep" => tile.width(),
                    "YStep" => tile.height(),
                    "BBox" => rectangle(Rect::from_xywh(0.0, 0.0, tile.width(), tile.height())?),
                    "Matrix" => numbers(&[
                        place.sx, place.ky, place.kx, place.sy, place.tx, place.ty,
                    ]),
                };
                let pattern = ops::drawn(
                    ResourceKind::Pattern,
                    dictionary,
                    self.children(pattern.root(), to_pixels.pre_concat(place)),
                );
                // A pattern is placed on its form and not on the path, so it gets a form of its
                // own.
                let mut inner = Ops::default();
                inner
                    .op("/Pattern cs")
                    .name(&pattern)
                    .op("scn")
                    .path(path)
                    .op(fill);
                ops.name(&ops::form(inner, padded(path.bounds())?, opacity < 1.0))
                    .op("Do")
            }
            _ => ops.path(path).op(clip).append(&paint::gradient(
                paint,
                padded(path.bounds())?,
                self.as_grey,
            )?),
        };
        ops.op("Q");
        Some(ops)
    }

    fn as_pixels(
        &mut self,
        node: &Node,
        bounds: Option<Rect>,
        to_pixels: Transform,
        ops: &mut Ops,
    ) {
        let Some((bounds, back)) = bounds.zip(to_pixels.invert()) else {
            return;
        };
        // A board's filter may be too large for one picture at full resolution.
        let seen = bounds
            .transform(to_pixels)
            .and_then(|area| area.intersect(&self.visible))
            .map_or(0.0, |area| area.width() * area.height());
        let coarser = (limits::CANVAS_PIXELS as f32 / 4.0 / seen).sqrt().min(1.0);
        let scale = Transform::from_scale(coarser, coarser);
        let drawn = self
            .visible
            .transform(scale)
            .and_then(|limit| render::node(node, bounds, to_pixels.post_concat(scale), limit));
        if let Some((mut rgba, area)) = drawn {
            if self.as_grey {
                luminance::make_grey(&mut rgba);
            }
            let opaque = rgba.iter().skip(3).step_by(4).all(|alpha| *alpha == 255);
            let image = images::from_pixels(
                &Pixels {
                    width: area.width(),
                    height: area.height(),
                    rgba,
                    opaque,
                    photographic: false,
                },
                false,
            );
            ops.transform(back.pre_scale(coarser.recip(), coarser.recip()))
                .image(&image, area.to_rect());
        }
    }

    fn solid(&self, color: usvg::Color) -> Color {
        if self.as_grey {
            luminance::grey(color.red, color.green, color.blue)
        } else {
            Color::new_rgb(color.red, color.green, color.blue)
        }
    }
}

/// PDF has no filters, and no masks that are measured in linear light.
fn needs_pixels(group: &Group) -> bool {
    !group.filters().is_empty()
        || std::iter::successors(group.mask(), |mask| mask.mask()).any(|mask| {
            mask.kind() == usvg::MaskType::Luminance
                && mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB
        })
}

/// Whether some part of the line has square caps and no length. SVG draws a square there, and PDF
/// viewers need not draw anything.
fn has_square_dots(path: &Path, stroke: &usvg::Stroke) -> bool {
    if stroke.linecap() != usvg::LineCap::Square {
        return false;
    }
    let dashes = stroke.dasharray().unwrap_or_default();
    let mut has_dot = dashes.iter().step_by(2).any(|length| *length == 0.0);
    // Where the present part starts, for as long as it has gone nowhere.
    let mut standing = None;
    for segment in path.segments() {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                has_dot |= standing.replace(to).is_some();
                continue;
            }
            PathSegment::LineTo(to) => [to; 3],
            PathSegment::QuadTo(via, to) => [via, via, to],
            PathSegment::CubicTo(one, two, to) => [one, two, to],
            PathSegment::Close => continue,
        };
        standing = standing.filter(|start| points == [*start; 3]);
    }
    has_dot || standing.is_some()
}

fn faded(ops: &mut Ops, opacity: f32) -> &mut Ops {
    if opacity < 1.0 {
        ops.opacity(opacity)
    } else {
        ops
    }
}

/// A form's box clips, and would shave the soft edge off what touches it.
pub(super) fn padded(bounds: Rect) -> Option<Rect> {
    let margin = (bounds.width() + bounds.height()) * 0.01;
    bounds.outset(margin, margin)
}

fn blend(ops: &mut Ops, mode: BlendMode) -> &mut Ops {
    let name = match mode {
        BlendMode::Normal => return ops,
        // PDF cannot add light; this is its nearest.
        BlendMode::PlusLighter => "Screen".into(),
        other => format!("{other:?}"),
    };
    ops.name(&Resource::new(
        ResourceKind::ExtGState,
        dictionary! { "BM" => &*name },
        None,
        Vec::new(),
    ))
    .op("gs")
}

/// The largest upright rectangle in `group` that is filled with something opaque.
pub(super) fn opaque_rectangle(group: &Group, transform: Transform) -> Option<Rect> {
    let covered = |node: &Node| match node {
        Node::Group(inner) if !inner.should_isolate() => {
            opaque_rectangle(inner, transform.pre_concat(inner.transform()))
        }
        Node::Path(path) if path.is_visible() && !transform.has_skew() => {
            let fill = path.fill()?;
            let bounds = path.data().bounds();
            let points = path.data().points();
            let stops = match fill.paint() {
                Paint::Color(_) => &[],
                Paint::LinearGradient(linear) => linear.stops(),
                Paint::RadialGradient(radial) => radial.stops(),
                Paint::Pattern(_) => return None,
            };
            let corners = [bounds.left(), bounds.right()]
                .into_iter()
                .flat_map(|x| [(x, bounds.top()), (x, bounds.bottom())]);
            let is_rectangle = points.len() <= 5
                && corners
                    .into_iter()
                    .all(|corner| points.iter().any(|point| (point.x, point.y) == corner));
            let is_opaque =
                fill.opacity().get() == 1.0 && stops.iter().all(|stop| stop.opacity().get() == 1.0);
            bounds
                .transform(transform)
                .filter(|_| is_rectangle && is_opaque)
        }
        _ => None,
    };
    group
        .children()
        .iter()
        .filter_map(covered)
        .max_by(|a, b| (a.width() * a.height()).total_cmp(&(b.width() * b.height())))
}
