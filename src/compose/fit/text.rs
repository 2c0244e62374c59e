//! Lays a `<text>` out, and reports what does not fit or comes too near the cut.

use std::cell::LazyCell;
use std::sync::Arc;

use super::curved_text::{extents, for_resvg, is_upright, needs_resvg, text_path};
use super::fitter::{Fitter, Shrunk};
use super::picture::placed;
use super::placement::{self, culprit, is_exempt};
use super::text_frame::{self, anchored};
use super::text_style::{Paint, TextReader, baseline, baseline_drop};
use crate::base::color::{self, Color};
use crate::base::geometry::{Path, PathBuilder, Point, Rect, magnification, safe_margin};
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::{MM_PER_POINT, rounded};
use crate::compose::fault::Culprit;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::{self, Fit};
use crate::compose::svg::{
    Element, Ids, Node, ORNAMENT, OUTLINED, Payload, group_for, origin, rectangle, url_target,
    write,
};
use crate::compose::text::{Align, Frame, Inline, Shaped, TextLayout, lay_out};
use crate::model::artwork::{Lettering, outlines};
use crate::model::glyphs::GlyphRun;

const MIN_SIZE_MM: f32 = 6.0 * MM_PER_POINT;

pub(super) fn fit(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Arc<Element>> {
    let Some(parent) = scope.parent.filter(|_| origin::uses_own_box(scope.element)) else {
        return fit_in_place(fitter, scope, ids);
    };
    let Some(own_box) = measured(fitter, scope, ids) else {
        fitter.report(
            origin::unknown_box(),
            &scope.element.place,
            Culprit::Template,
        );
        return fit_in_place(fitter, scope, ids);
    };
    let element = origin::about(&Arc::new(scope.element.clone()), own_box);
    fit_in_place(fitter, &parent.enter(&element), ids)
}

/// The box of the text's letters. What this trial finds wrong is forgotten, since the text is not
/// yet where it will be.
fn measured(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Rect> {
    let faults = fitter.faults.len();
    let shrunk = fitter.shrunk.len();
    let trial = fit_in_place(fitter, scope, ids);
    fitter.faults.truncate(faults);
    fitter.shrunk.truncate(shrunk);
    trial?.elements().find_map(|part| match &part.payload {
        Some(Payload::Lettering(lettering)) => cells(lettering.runs.iter().map(|(run, _)| run)),
        _ => None,
    })
}

fn fit_in_place(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Arc<Element>> {
    let element = scope.element;
    let wrapping = text_frame::wrapping(scope, ids, fitter.size.height - safe_margin(fitter.size));
    let wrapping = wrapping
        .map_err(|problem| fitter.report(problem, &element.place, Culprit::Template))
        .ok()?;
    if wrapping.is_some() && is_upright(scope) {
        let problem = Problem::warning(
            Code::SvgIgnored,
            "text that wraps cannot run downwards, so its `writing-mode` is left out",
        );
        fitter.report(
            problem.help("give each column a <text> of its own, with no frame"),
            &element.place,
            Culprit::Template,
        );
    }
    let reader = TextReader::read(scope, wrapping.is_some(), fitter.fonts);
    let direction = scope
        .inherited("direction")
        .filter(|direction| *direction == "rtl")
        .map(|_| true);
    let mut all = TextLayout {
        scale: 1.0,
        ..TextLayout::default()
    };
    let mut pen = Point::zero();
    let left_to_resvg = wrapping.is_none() && needs_resvg(scope);
    let text_path = text_path(scope, ids);
    for chunk in &reader.chunks {
        let origin = Point::from_xy(
            chunk.x.unwrap_or(pen.x),
            chunk.y.unwrap_or(pen.y) + chunk.drop,
        );
        pen = origin;
        if chunk.spans.is_empty() {
            continue;
        }
        let shaped = Shaped::new(&chunk.spans, direction, fitter.fonts);
        for (problem, characters) in &shaped.problems {
            fitter.report(
                problem.clone(),
                &element.place,
                characters.clone().map_or(Culprit::Template, Culprit::Part),
            );
        }
        let frame = wrapping.unwrap_or_else(|| {
            one_line(
                origin,
                anchored(chunk.anchor.as_deref()),
                direction.is_some(),
                &shaped,
                scope,
            )
        });
        let frame = Frame {
            width: frame.width.min(
                text_path
                    .as_ref()
                    .map_or(f32::INFINITY, |text_path| text_path.room),
            ),
            ..frame
        };
        let layout = fitted(fitter, &shaped, frame, scope);
        let words = || {
            chunk
                .spans
                .iter()
                .filter_map(|span| {
                    if let Inline::Text(text) = &span.content {
                        Some(&**text)
                    } else {
                        None
                    }
                })
                .collect()
        };
        placement::check_parts(fitter, &all.lines, &layout.lines, words, scope);
        all.scale = all.scale.min(layout.scale);
        pen.x = layout.end.x;
        all.runs.extend(layout.runs);
        all.icons.extend(layout.icons);
        all.rules.extend(layout.rules);
        all.lines
            .extend(layout.lines.into_iter().filter(|_| layout.excess.is_none()));
    }
    placement::check_settings(
        fitter,
        wrapping.is_some_and(|frame| !frame.from_baseline),
        scope,
    );
    if left_to_resvg {
        let start = reader
            .chunks
            .first()
            .map(|chunk| (chunk.x.unwrap_or(0.0), chunk.y.unwrap_or(0.0)));
        placement::check_margins(
            fitter,
            &extents(
                &all.lines,
                start.unwrap_or_default(),
                text_path.as_ref(),
                scope,
            ),
            scope,
        );
        return Some(for_resvg(fitter, scope, all.scale, text_path));
    }
    placement::check_margins(fitter, &all.lines, scope);
    if !all.runs.is_empty()
        && all
            .runs
            .iter()
            .all(|(_, paint)| reader.paints[*paint].is_inkless())
        && !is_exempt(scope)
    {
        let problem = Problem::warning(
            Code::TextHidden,
            "this text has no colour, so it is not printed",
        );
        fitter.report(
            problem.help("give it a `fill`, such as fill=\"black\""),
            &element.place,
            Culprit::Template,
        );
    }
    Some(painted(fitter, all, &reader, scope))
}

fn fitted(fitter: &mut Fitter, shaped: &Shaped, frame: Frame, scope: &Scope) -> TextLayout {
    let printed = shaped.size() * magnification(scope.to_piece);
    let floor = scope
        .inherited("data-min-size")
        .and_then(measure::printed_size)
        .unwrap_or(MIN_SIZE_MM);
    if shaped.first_font().is_some() {
        placement::check_size(fitter, printed, floor, scope);
    }
    let paragraph_gap = scope.distance("data-paragraph-gap", scope.font_size);
    let frame = Frame {
        min_scale: (floor / printed).min(1.0),
        paragraph_gap: paragraph_gap.unwrap_or(0.0),
        ..frame
    };
    let layout = lay_out(shaped, &frame);
    let points = |scale: f32| printed * scale / MM_PER_POINT;
    match layout.excess {
        // Where it is used, it is laid out again at its real size.
        _ if scope.is_definition => {}
        Some((across, down)) => {
            let (label, advice) = match (frame.wraps, across > 1.001) {
                (true, true) => (
                    "one word is wider than the frame".into(),
                    "put a space, or `&shy;` for a hyphen, in the longest word",
                ),
                _ => (
                    format!(
                        "about {:.0}% of this must go",
                        ((1.0 - across.max(down).recip()) * 100.0).ceil()
                    ),
                    "shorten the text",
                ),
            };
            let problem = Problem::error(
                Code::TextOverflow,
                format!(
                    "this text does not fit, even at {} pt",
                    rounded(points(layout.scale), 1)
                ),
            )
            .label(label);
            let advice = format!(
                "{advice}, or give it more room or a lower `data-min-size` in the template"
            );
            fitter.report(problem.help(advice), &scope.element.place, culprit(scope));
        }
        None if layout.scale < 1.0 => fitter.shrunk.push(Shrunk {
            text: scope.element.text(),
            from: points(1.0),
            to: points(layout.scale),
        }),
        None => {}
    }
    layout
}

/// Plain glyphs stay text; strokes and gradients become paths, under or over them.
fn painted(
    fitter: &mut Fitter,
    layout: TextLayout,
    reader: &TextReader,
    scope: &Scope,
) -> Arc<Element> {
    let place = &scope.element.place;
    let mut group = group_for(scope.element);
    group.remove("visibility");
    let whole = LazyCell::new(|| Some(outlines(layout.runs.iter().map(|(run, _)| run))?.bounds()));
    let shaped_as = |path, outline: &Path| as_part(path, outline, || *whole);
    let path = |(number, paint): (usize, &Paint)| {
        let runs = layout
            .runs
            .iter()
            .filter(|(_, own)| *own == number)
            .map(|(run, _)| run);
        let path = shaped_as(paint.path.clone()?, &outlines(runs)?);
        Some((paint.is_under, Node::Element(path.seal())))
    };
    let (under, over): (Vec<_>, Vec<_>) = reader
        .paints
        .iter()
        .enumerate()
        .filter_map(path)
        .partition(|(first, _)| *first);
    let rules = decorations(&layout, reader, shaped_as, place);
    let alone =
        under.is_empty() && over.is_empty() && layout.icons.is_empty() && layout.rules.is_empty();
    let opacity = if alone {
        measure::share(group.remove("opacity").as_deref())
    } else {
        1.0
    };
    let color = |paint: usize| {
        reader.paints[paint].color.map(|color| Color {
            alpha: (f32::from(color.alpha) * opacity).round() as u8,
            ..color
        })
    };
    if scope.spares_ink {
        group.remove("filter");
    }
    // SVG measures a filter's or a mask's region by the letters' cells, which are larger than their
    // ink.
    if let Some(cells) = group
        .get("filter")
        .or(group.get("mask"))
        .and_then(|_| cells(layout.runs.iter().map(|(run, _)| run)))
    {
        group = group.holding(
            rectangle(cells, place)
                .with("fill", "none")
                .with("stroke", "none")
                .seal(),
        );
    }
    group
        .children
        .extend(under.into_iter().map(|(_, node)| node));
    let ends: Vec<Point> = layout
        .runs
        .iter()
        .flat_map(|(run, _)| {
            [
                (run.glyphs.first(), 0.0, -0.7),
                (run.glyphs.last(), 0.4, 0.0),
            ]
            .into_iter()
            .filter_map(|(glyph, dx, dy)| {
                glyph.map(|glyph| Point::from_xy(glyph.x + dx * run.size, glyph.y + dy * run.size))
            })
        })
        .collect();
    if let Some(bounds) = Rect::from_points(&ends) {
        let lettering = Lettering::new(
            layout
                .runs
                .into_iter()
                .map(|(run, paint)| (run, color(paint)))
                .collect(),
            bounds,
        );
        let payload = Some(Payload::Lettering(Arc::new(lettering)));
        let mut letters = Element {
            payload,
            varies: scope.element.varies,
            ..Element::new("g", place)
        };
        let marks = [
            (ORNAMENT, is_exempt(scope)),
            (
                OUTLINED,
                reader.paints.iter().any(|paint| paint.path.is_some()),
            ),
        ];
        for (mark, _) in marks.iter().filter(|(_, is_so)| *is_so) {
            letters.set(mark, "");
        }
        group = group.holding(letters.seal());
    }
    group
        .children
        .extend(over.into_iter().map(|(_, node)| node));
    group.children.extend(rules);
    let fill = |paint: usize| color::css(color(paint).unwrap_or(Color::black()));
    for (number, frame, paint) in layout.icons {
        let tint = Element::new("g", place)
            .with("fill", fill(paint))
            .with("fill-opacity", 1);
        let icon = placed(
            fitter,
            &reader.icons[number],
            frame,
            Fit::CONTAIN,
            &Scope {
                spares_ink: false,
                ..scope.enter(&tint)
            },
            place,
        );
        group.children.extend(icon.map(Node::Element));
    }
    group.seal()
}

/// The lines under, over and through the text.
fn decorations(
    layout: &TextLayout,
    reader: &TextReader,
    shaped_as: impl Fn(Element, &Path) -> Element,
    place: &Place,
) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (rule, number) in &layout.rules {
        let paint = reader.line_paints[*number].as_ref();
        let paint = paint.unwrap_or(&reader.paints[*number]);
        let plain = paint.color.map(|color| {
            rectangle(*rule, place)
                .with("fill", color::css(color))
                .with("stroke", "none")
                .with("fill-opacity", 1)
        });
        let path = (paint.path.clone()).map(|path| shaped_as(path, &PathBuilder::from_rect(*rule)));
        let parts = if paint.is_under {
            [path, plain]
        } else {
            [plain, path]
        };
        nodes.extend(
            parts
                .into_iter()
                .flatten()
                .map(|part| Node::Element(part.seal())),
        );
    }
    nodes
}

/// `path` in the shape of `outline`, which is part of a text. A gradient is measured by the
/// `whole` text, so the part gets two points, which are not drawn, at the corners of that.
fn as_part(path: Element, outline: &Path, whole: impl FnOnce() -> Option<Rect>) -> Element {
    let mut data = write::path_data(outline);
    let has_gradient = ["fill", "stroke"]
        .iter()
        .any(|name| path.get(name).and_then(url_target).is_some());
    let draws_points = path.get("stroke") != Some("none")
        && matches!(path.get("stroke-linecap"), Some("round" | "square"));
    let whole = (has_gradient && !draws_points).then(whole).flatten();
    if let Some(whole) = whole.filter(|whole| *whole != outline.bounds()) {
        data += &format!("M{} {}h0", whole.left(), whole.top());
        data += &format!("M{} {}h0", whole.right(), whole.bottom());
    }
    path.with("d", data)
}

fn cells<'a>(runs: impl Iterator<Item = &'a GlyphRun>) -> Option<Rect> {
    let corners = runs.flat_map(|run| {
        run.glyphs.iter().flat_map(|glyph| {
            let right = glyph.x + run.font.advance(glyph.id) * run.size;
            let [top, bottom] =
                [-run.font.ascent, run.font.descent].map(|share| glyph.y + share * run.size);
            [Point::from_xy(glyph.x, top), Point::from_xy(right, bottom)]
        })
    });
    Rect::from_points(&corners.collect::<Vec<_>>())
}

fn one_line(
    origin: Point,
    anchor: Align,
    right_to_left: bool,
    shaped: &Shaped,
    scope: &Scope,
) -> Frame {
    let lower = shaped.first_font().map_or(0.0, |(font, size)| {
        size * baseline_drop(font, baseline(scope))
    });
    // An anchor is a place on the card, so it does not change sides with the language of one name.
    let align = match (anchor, right_to_left) {
        (Align::Start, false) | (Align::End, true) => Align::Left,
        (Align::Start, true) | (Align::End, false) => Align::Right,
        _ => anchor,
    };
    let width = scope.distance("data-max-width", scope.viewport.width);
    Frame {
        align,
        width: width.unwrap_or(f32::INFINITY),
        lower,
        ..Frame::at(origin)
    }
}
