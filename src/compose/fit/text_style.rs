//! Reads a `<text>` and its `<tspan>`s into styled spans.

use std::sync::Arc;

use crate::assets::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::base::color::Color;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::{self, natural_box};
use crate::compose::svg::vocabulary::font_settings;
use crate::compose::svg::{Element, Node, Payload};
use crate::compose::text::{Inline, Span, Style};

/// Spans that run on from one starting point.
#[derive(Default)]
pub(super) struct Chunk {
    pub x: Option<f32>,
    pub y: Option<f32>,
    /// How far it is below `y`, or below the last chunk.
    pub drop: f32,
    pub anchor: Option<Arc<str>>,
    pub spans: Vec<Span>,
}

/// How some of the glyphs are painted.
pub(super) struct Paint {
    /// The fill, if it is one plain colour.
    pub color: Option<Color>,
    /// A path with the fill and stroke, for what plain glyphs cannot do.
    pub path: Option<Element>,
    /// Whether the path goes under the plain glyphs.
    pub is_under: bool,
}

#[derive(Default)]
pub(super) struct TextReader {
    pub chunks: Vec<Chunk>,
    pub paints: Vec<Paint>,
    pub icons: Vec<Payload>,
    /// In a frame, the positions that an editor saved for its own lines mean nothing.
    wraps: bool,
    /// The sum of the `dy`s since the chunk began.
    lowered: f32,
    after_space: bool,
}

impl TextReader {
    pub fn read(scope: &Scope, wraps: bool) -> Self {
        let mut reader = Self {
            wraps,
            after_space: true,
            ..Self::default()
        };
        reader.element(scope);
        let spans = reader.chunks.last_mut().map(|chunk| &mut chunk.spans);
        for span in spans.into_iter().flat_map(|spans| spans.iter_mut().rev()) {
            let Inline::Text(text) = &mut span.content else {
                break;
            };
            text.truncate(text.trim_end_matches([' ', '\n']).len());
            if !text.is_empty() {
                break;
            }
        }
        reader
    }

    fn element(&mut self, scope: &Scope) {
        let x = scope.across("x");
        let y = scope.down("y");
        let dx = scope.across("dx").filter(|_| !self.wraps);
        let dy = scope.down("dy").filter(|_| !self.wraps).unwrap_or(0.0);
        if self.chunks.is_empty() || (!self.wraps && (x.is_some() || y.is_some())) {
            let drop = dy + if y.is_some() { 0.0 } else { self.lowered };
            self.chunks.push(Chunk {
                x,
                y,
                drop,
                anchor: scope.inherited("text-anchor").map(Arc::from),
                spans: Vec::new(),
            });
            self.lowered = 0.0;
            self.after_space = true;
        } else {
            self.lowered += dy;
        }
        let style = Style {
            paint: self.paints.len(),
            ..style(scope)
        };
        self.paints.push(paint(scope));
        if let Some(dx) = dx.filter(|dx| *dx != 0.0) {
            self.add(Inline::Gap(dx), style.clone());
        }
        for child in &scope.element.children {
            match child {
                Node::Text(text, emphasis) => {
                    let keeps_spaces =
                        !self.after_space || scope.inherited("white-space") == Some("pre");
                    let text = if keeps_spaces {
                        text
                    } else {
                        text.trim_start_matches(' ')
                    };
                    if !text.is_empty() {
                        self.add(
                            Inline::Text(transformed(text, scope.inherited("text-transform"))),
                            emphasis.apply(&style),
                        );
                        self.after_space = text.ends_with([' ', '\n']);
                    }
                }
                Node::Element(inner) => {
                    match inner
                        .payload
                        .as_ref()
                        .and_then(|icon| Some((icon, natural_box(icon)?)))
                    {
                        Some((icon, shape)) => {
                            self.add(
                                Inline::Icon {
                                    number: self.icons.len(),
                                    aspect: shape.width() / shape.height(),
                                },
                                style.clone(),
                            );
                            self.icons.push(icon.clone());
                            self.after_space = false;
                        }
                        None if inner.is("flowRegion") || inner.get("display") == Some("none") => {}
                        None => self.element(&scope.enter(inner)),
                    }
                }
            }
        }
    }

    fn add(&mut self, content: Inline, mut style: Style) {
        style.rise -= self.lowered;
        if let Some(chunk) = self.chunks.last_mut() {
            chunk.spans.push(Span { content, style });
        }
    }
}

pub(super) fn transformed(text: &str, how: Option<&str>) -> String {
    match how {
        Some("uppercase") => text.to_uppercase(),
        Some("lowercase") => text.to_lowercase(),
        Some("capitalize") => {
            let capital = |word: &str| {
                word.chars()
                    .take(1)
                    .flat_map(char::to_uppercase)
                    .chain(word.chars().skip(1))
                    .collect::<String>()
            };
            text.split_inclusive(char::is_whitespace)
                .map(capital)
                .collect()
        }
        _ => text.to_owned(),
    }
}

pub(super) fn style(scope: &Scope) -> Style {
    const WIDTHS: [&str; 9] = [
        "ultra-condensed",
        "extra-condensed",
        "condensed",
        "semi-condensed",
        "normal",
        "semi-expanded",
        "expanded",
        "extra-expanded",
        "ultra-expanded",
    ];
    let axes = scope
        .inherited("font-variation-settings")
        .into_iter()
        .flat_map(font_settings);
    let on_axis = axes
        .filter(|(tag, _)| tag == b"wght")
        .find_map(|(_, weight)| weight?.parse::<f32>().ok());
    let font = FontRequest {
        families: scope
            .inherited("font-family")
            .unwrap_or(DEFAULT_FAMILY)
            .into(),
        weight: match scope.inherited("font-weight") {
            _ if let Some(weight) = on_axis => weight as u16,
            Some("bold" | "bolder") => 700,
            Some("lighter") => 300,
            other => other.and_then(|weight| weight.parse().ok()).unwrap_or(400),
        },
        italic: scope
            .inherited("font-style")
            .is_some_and(|slant| slant != "normal"),
        width: scope
            .inherited("font-stretch")
            .and_then(|width| WIDTHS.iter().position(|name| *name == width))
            .map_or(5, |index| index as u16 + 1),
    };
    let size = scope.font_size;
    let length = |name| {
        scope
            .setting(name)
            .and_then(|(text, set_by)| measure::length(text, set_by.font_size, set_by.font_size))
    };
    let has = |names: [&str; 2], word: &str| {
        names.iter().any(|name| {
            scope
                .inherited(name)
                .is_some_and(|value| value.contains(word))
        })
    };
    let line_height = scope
        .inherited("line-height")
        .and_then(|text| text.parse::<f32>().ok())
        .map(|times| times * size)
        .or(length("line-height"));
    let settings = scope
        .inherited("font-feature-settings")
        .into_iter()
        .flat_map(font_settings);
    let number = |value: &str| value.parse().unwrap_or(u32::from(value != "off"));
    let mut features: Vec<_> = settings
        .map(|(tag, value)| (tag, value.map_or(1, number)))
        .collect();
    for (word, tag) in [
        ("lining-nums", b"lnum"),
        ("oldstyle-nums", b"onum"),
        ("tabular-nums", b"tnum"),
        ("proportional-nums", b"pnum"),
    ] {
        if has(["font-variant-numeric", "font-variant"], word) {
            features.push((*tag, 1));
        }
    }
    if scope.inherited("font-kerning") == Some("none") {
        features.push((*b"kern", 0));
    }
    if scope.inherited("font-variant-ligatures") == Some("none") {
        features.push((*b"liga", 0));
    }
    let plain = Style::new(font, size);
    Style {
        // Old Inkscapes put a line height of 0 on every text.
        line_height: line_height
            .filter(|height| *height > size * 0.3 && height.is_finite())
            .unwrap_or(plain.line_height),
        letter_spacing: length("letter-spacing").unwrap_or(0.0),
        word_spacing: length("word-spacing").unwrap_or(0.0),
        rise: match scope.setting("baseline-shift") {
            Some(("super", set_by)) => set_by.parent.map_or(size, |outer| outer.font_size) * 0.35,
            Some(("sub", set_by)) => set_by.parent.map_or(size, |outer| outer.font_size) * -0.15,
            _ => length("baseline-shift").unwrap_or(0.0),
        },
        small_caps: has(["font-variant", "font-variant-caps"], "small-caps"),
        underline: has(["text-decoration", "text-decoration-line"], "underline"),
        strike: has(["text-decoration", "text-decoration-line"], "line-through"),
        features,
        ..plain
    }
}

fn paint(scope: &Scope) -> Paint {
    if scope
        .inherited("visibility")
        .is_some_and(|visibility| visibility != "visible")
    {
        return Paint {
            color: None,
            path: None,
            is_under: false,
        };
    }
    if scope.spares_ink {
        return Paint {
            color: Some(Color::black()),
            path: None,
            is_under: false,
        };
    }
    let own_opacity = if scope.element.is("text") {
        1.0
    } else {
        measure::share(scope.element.get("opacity"))
    };
    let opacity = measure::share(scope.inherited("fill-opacity")) * own_opacity;
    let color = scope.fill_color().map(|color| Color {
        alpha: (f32::from(color.alpha) * opacity).round() as u8,
        ..color
    });
    let fill = scope
        .paint("fill")
        .filter(|fill| color.is_none() && *fill != "none");
    let stroke = scope.paint("stroke").filter(|stroke| *stroke != "none");
    let path = (fill.is_some() || stroke.is_some()).then(|| {
        let mut path = Element::new("path", &scope.element.place)
            .with("fill", fill.unwrap_or("none"))
            .with("stroke", stroke.unwrap_or("none"));
        for name in [
            "fill-opacity",
            "stroke-width",
            "stroke-opacity",
            "stroke-linecap",
            "stroke-linejoin",
            "stroke-miterlimit",
            "stroke-dasharray",
            "paint-order",
        ] {
            if let Some(value) = scope.inherited(name) {
                path.set(name, value);
            }
        }
        path.with("fill-rule", "nonzero")
    });
    let order = scope.inherited("paint-order").unwrap_or_default();
    let stroke_first = order
        .find("stroke")
        .is_some_and(|stroke| order.find("fill").is_none_or(|fill| stroke < fill));
    // Over glyphs that have no colour of their own, their path would be taken for something that
    // hides them.
    Paint {
        color,
        path,
        is_under: stroke_first || color.is_none(),
    }
}
