//! Text that is left to resvg: on a path, upright, or placed letter by letter.

use std::sync::Arc;

use super::fitter::Fitter;
use super::polyline::Polyline;
use super::text_frame::anchored;
use super::text_style;
use crate::base::geometry::{Point, Rect, Transform};
use crate::base::problem::{Code, Problem};
use crate::compose::fault::Culprit;
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Ids, Node, Payload, measure};
use crate::compose::text::markup::Emphasis;
use crate::compose::text::{Align, Capitals, Style};

/// `scale` is the share of its size at which it fits.
pub(super) fn for_resvg(
    fitter: &mut Fitter,
    scope: &Scope,
    scale: f32,
    text_path: Option<TextPath>,
) -> Arc<Element> {
    let mut text = with_fonts(fitter, scope, scale, &mut Capitals::default());
    let place = &scope.element.place;
    let Some(TextPath { path, .. }) = text_path else {
        return text;
    };
    let curved = Arc::make_mut(&mut text)
        .children
        .iter_mut()
        .find_map(|child| match child {
            Node::Element(inner) if inner.is("textPath") => Some(inner),
            _ => None,
        });
    if let Some((curved, id)) = curved.zip(path.get("id")) {
        *curved = (**curved).clone().with("href", format!("#{id}")).seal();
    }
    let defs = Element::new("defs", place).holding(path).seal();
    Element::new("g", place)
        .holding(defs)
        .holding(Arc::unwrap_or_clone(text).seal())
        .seal()
}

/// The text as it is, with each part's font named in a way that resvg can be given it.
fn with_fonts(
    fitter: &mut Fitter,
    scope: &Scope,
    scale: f32,
    capitals: &mut Capitals,
) -> Arc<Element> {
    if scope.element.get("y").is_some() {
        capitals.end_word();
    }
    let child = |child: &Node| match child {
        Node::Element(inner) if inner.payload.is_some() => {
            let problem = Problem::warning(
                Code::SvgIgnored,
                "an :icon: cannot be drawn in text that is curved, upright or placed letter by \
                 letter",
            );
            fitter.report(
                problem.help("give it a picture of its own"),
                &scope.element.place,
                Culprit::Part(":".into()),
            );
            None
        }
        Node::Element(inner) => Some(Node::Element(with_fonts(
            fitter,
            &scope.enter(inner),
            scale,
            capitals,
        ))),
        Node::Text(words, emphasis) => Some(if *emphasis == Emphasis::default() {
            let words = capitals.transformed(
                words,
                scope.inherited("text-transform"),
                scope.language_code(),
            );
            Node::Text(words.into(), Emphasis::default())
        } else {
            let words = Node::Text(words.clone(), Emphasis::default());
            Node::Element(with_fonts(
                fitter,
                &scope.enter(&emphasised(words, *emphasis, scope)),
                scale,
                capitals,
            ))
        }),
    };
    let mut text = scope
        .element
        .with_children(scope.element.children.iter().filter_map(child).collect());
    let style = text_style::style(scope);
    for name in [
        "text-anchor",
        "writing-mode",
        "direction",
        "dominant-baseline",
        "font-variant",
    ] {
        if let Some(value) = scope.inherited(name) {
            text.set(name, value);
        }
    }
    for (name, spacing) in [
        ("letter-spacing", style.letter_spacing),
        ("word-spacing", style.word_spacing),
    ] {
        text = text.with(name, spacing * scale);
    }
    restate(&mut text, &style, scope);
    if style.features.iter().any(|(tag, _)| tag != b"kern") {
        let problem = Problem::warning(
            Code::SvgIgnored,
            "a font's features, such as other figures or ligatures, cannot be chosen in text that \
             is curved, upright or placed letter by letter",
        );
        fitter.report(
            problem.help("remove its `font-feature-settings` or `font-variant`"),
            &scope.element.place,
            Culprit::Template,
        );
    }
    if scope.spares_ink {
        text = text.with("fill", "black").with("stroke", "none");
    }
    let Some(main) = fitter
        .fonts
        .choose(&style.font)
        .map(|choice| choice.font.clone())
    else {
        return text.seal();
    };
    let mut fonts = vec![main.clone()];
    fonts.extend(
        scope
            .element
            .text()
            .chars()
            .filter(|c| !main.has(*c))
            .filter_map(|c| {
                Some(
                    fitter
                        .fonts
                        .fallback(c, &style.font, &scope.element.text())?
                        .font
                        .clone(),
                )
            }),
    );
    let held = |font| {
        Node::Element(
            Element {
                payload: Some(Payload::Font(font)),
                ..Element::new("desc", &scope.element.place)
            }
            .seal(),
        )
    };
    text.children.extend(fonts.into_iter().map(held));
    text.with("font-family", format!("f{}", main.digest))
        .with("font-size", style.size * scale)
        .with("font-weight", style.font.weight)
        .seal()
}

/// Says again what resvg would miss: properties that it lacks, and those of the groups round the
/// text.
fn restate(text: &mut Element, style: &Style, scope: &Scope) {
    let opacity = text_style::span_opacity(scope);
    if opacity < 1.0 {
        text.remove("opacity");
        for name in ["fill-opacity", "stroke-opacity"] {
            let share = measure::share(scope.inherited(name)) * opacity;
            text.set(name, share.to_string());
        }
    }
    let reach = if text.is("text") { usize::MAX } else { 1 };
    let lines: Vec<&str> = (scope.outwards().take(reach))
        .flat_map(text_style::own_lines)
        .collect();
    let written = text.get("text-decoration").unwrap_or_default();
    if lines.iter().any(|line| !written.contains(line)) {
        text.set("text-decoration", lines.join(" "));
    }
    if style.small_caps {
        text.set("font-variant", "small-caps");
    }
    if style.features.contains(&(*b"kern", 0)) {
        text.set("font-kerning", "none");
    }
}

/// A `<tspan>` that says in SVG's own words what `emphasis` does.
fn emphasised(words: Node, emphasis: Emphasis, scope: &Scope) -> Element {
    let plain = text_style::style(scope);
    let style = emphasis.apply(&plain);
    let lines = [
        (style.underline, "underline "),
        (style.strike, "line-through"),
    ];
    Element {
        children: vec![words],
        ..Element::new("tspan", &scope.element.place)
    }
    .with("font-weight", style.font.weight)
    .with(
        "font-style",
        if style.font.italic {
            "italic"
        } else {
            "normal"
        },
    )
    .with("font-size", style.size)
    .with("baseline-shift", style.rise - plain.rise)
    .with(
        "text-decoration",
        lines
            .iter()
            .filter(|(is_on, _)| *is_on)
            .map(|(_, line)| *line)
            .collect::<String>(),
    )
}

/// About where text will be that has those `lines` when it is set straight from `start`.
pub(super) fn extents(
    lines: &[Rect],
    start: (f32, f32),
    text_path: Option<&TextPath>,
    scope: &Scope,
) -> Vec<Rect> {
    let (x, y) = start;
    if let Some(text_path) = text_path {
        return lines
            .iter()
            .flat_map(|line| text_path.bent(*line, start))
            .collect();
    }
    let widest = lines.iter().map(Rect::width).fold(1e-3, f32::max);
    let stretch = scope
        .across("textLength")
        .map_or(1.0, |length| length / widest);
    let mut moved = Transform::from_translate(-x, 0.0)
        .post_scale(stretch, 1.0)
        .post_translate(x, 0.0);
    if is_upright(scope) {
        moved = moved
            .post_rotate_at(90.0, x, y)
            .post_translate(-0.3 * scope.font_size, 0.0);
    } else if scope.element.get("textLength").is_none() {
        return Vec::new();
    }
    lines
        .iter()
        .filter_map(|line| line.transform(moved))
        .collect()
}

/// The path that a text follows.
pub(super) struct TextPath {
    /// How long the text can be before letters fall off its end.
    pub room: f32,
    /// The same path in tiny steps, since resvg places letters on a curve only to the nearest half
    /// unit.
    path: Arc<Element>,
    outline: Polyline,
    /// How far along it the text's anchor is.
    offset: f32,
}

impl TextPath {
    /// Points along the top and foot of a straight `line` whose anchor is at `start`, once it
    /// follows the path.
    fn bent(&self, line: Rect, start: (f32, f32)) -> impl Iterator<Item = Rect> {
        const STEPS: u8 = 16;
        let along = move |step| {
            self.offset + line.left() - start.0 + line.width() * f32::from(step) / f32::from(STEPS)
        };
        let beside = move |(at, ahead): (Point, Point)| {
            [line.top(), line.bottom()].map(|y| {
                Rect::from_xywh(
                    at.x - ahead.y * (y - start.1),
                    at.y + ahead.x * (y - start.1),
                    0.01,
                    0.01,
                )
            })
        };
        (0..=STEPS)
            .filter_map(move |step| self.outline.at(along(step)))
            .flat_map(beside)
            .flatten()
    }
}

pub(super) fn text_path(scope: &Scope, ids: &Ids) -> Option<TextPath> {
    let curved = scope.enter(
        scope
            .element
            .elements()
            .find(|child| child.is("textPath"))?,
    );
    let shape = ids.get(curved.element.get("href")?.strip_prefix('#')?)?;
    let outline = Polyline::finely(shape, scope.viewport, measure::transform(shape))?;
    let length = outline.length();
    let start = curved
        .element
        .get("startOffset")
        .and_then(|start| measure::length(start, scope.font_size, length));
    let start = start.unwrap_or(0.0);
    let room = match anchored(curved.inherited("text-anchor")) {
        Align::Centre => 2.0 * start.min(length - start),
        Align::End => start,
        _ => length - start,
    };
    let path = Element::new("path", &shape.place).with("id", format!("course-{}", shape.digest));
    Some(TextPath {
        room: room.max(1e-3),
        path: path.with("d", outline.path_data()).seal(),
        outline,
        offset: start,
    })
}

pub(super) fn is_upright(scope: &Scope) -> bool {
    scope
        .inherited("writing-mode")
        .is_some_and(|mode| mode.starts_with("tb") || mode.starts_with("vertical"))
}

/// Text on a path, upright text, turned letters, and fixed text whose letters were placed one by
/// one.
pub(super) fn needs_resvg(scope: &Scope) -> bool {
    let mut needed = is_upright(scope);
    scope.element.each(&mut |part| {
        let is_list = |name: &&str| {
            part.get(name)
                .is_some_and(|value| value.trim().contains([' ', ',']))
        };
        needed |= part.is("textPath") || part.get("textLength").is_some();
        let mut turns = svgtypes::NumberListParser::from(part.get("rotate").unwrap_or_default());
        needed |= turns.any(|turn| turn.is_ok_and(|degrees| degrees != 0.0));
        needed |= !scope.element.varies
            && (part.get("rotate").is_some() || ["x", "y", "dx", "dy"].iter().any(is_list));
    });
    needed
}
