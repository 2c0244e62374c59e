//! Turns a `<text>` into lettering and the shapes that go with it, and checks where it lies.

use std::cell::LazyCell;
use std::sync::Arc;

use super::curved_text::{for_resvg, is_upright};
use super::fitter::Fitter;
use super::picture::placed;
use super::placement::{self, is_exempt};
use super::spared_text;
use super::text_style::{Paint, TextReader};
use super::typeset::{self, Typeset};
use crate::base::color::{self, Color};
use crate::base::geometry::{Path, PathBuilder, Point, Rect};
use crate::base::problem::{Code, Place, Problem};
use crate::compose::fault::Culprit;
use crate::compose::placed_text::CurvedText;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::{self, Fit};
use crate::compose::svg::{
    Element, Ids, Node, ORNAMENT, OUTLINED, Payload, group_for, origin, rectangle, url_target,
    write,
};
use crate::compose::text::TextLayout;
use crate::model::artwork::{Lettering, outlines};
use crate::model::glyphs::GlyphRun;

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
    let trial = fitter.on_trial(|fitter| fit_in_place(fitter, scope, ids));
    trial?.elements().find_map(|part| match &part.payload {
        Some(Payload::Lettering(lettering)) => cells(lettering.runs.iter().map(|(run, _)| run)),
        _ => None,
    })
}

fn fit_in_place(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Arc<Element>> {
    let element = scope.element;
    let text = typeset::set(fitter, scope, ids)?;
    if text.frame.is_some() && is_upright(scope) {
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
    let has_foot = text.frame.is_some_and(|frame| !frame.from_baseline);
    placement::check_settings(fitter, has_foot, scope);
    placement::check_margins(fitter, &text.lines(scope), scope);
    let Typeset {
        mut reader,
        layout: all,
        text_path,
        ..
    } = text;
    if text.is_left_to_resvg {
        let curved = for_resvg(fitter, scope, all.scale, text_path);
        if !is_exempt(scope) {
            fitter.curved.push(CurvedText {
                words: curved.text(),
                varies: element.varies,
                place: element.place.clone(),
            });
        }
        return Some(curved);
    }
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
    if scope.spares_ink && !scope.is_definition {
        if spared_text::is_second_copy(fitter, &all, scope) {
            return None;
        }
        spared_text::tint_symbols(fitter, &all, &mut reader, text.frame.is_some(), scope);
    }
    Some(painted(fitter, all, &reader, scope))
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
