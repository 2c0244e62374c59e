//! Reads a `<text>` and its `<tspan>`s into styled spans.

mod paint;
mod properties;

use std::sync::Arc;

pub(super) use self::paint::Paint;
use self::paint::{is_visible, paint};
use self::properties::in_text;
pub(super) use self::properties::{baseline, baseline_drop, own_lines, span_opacity, style};
use crate::assets::fonts::FontBook;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::natural_box;
use crate::compose::svg::{Node, Payload};
use crate::compose::text::{Capitals, Inline, Span, Style};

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

#[derive(Default)]
pub(super) struct TextReader {
    pub chunks: Vec<Chunk>,
    pub paints: Vec<Paint>,
    /// For each of `paints`, that of the element that asked for a line under, over or through it.
    pub line_paints: Vec<Option<Paint>>,
    pub icons: Vec<Payload>,
    capitals: Capitals,
    /// In a frame, the positions that an editor saved for its own lines mean nothing.
    wraps: bool,
    /// The sum of the `dy`s since the chunk began.
    lowered: f32,
    after_space: bool,
}

impl TextReader {
    pub fn read(scope: &Scope, wraps: bool, fonts: &FontBook) -> Self {
        let mut reader = Self {
            wraps,
            after_space: true,
            ..Self::default()
        };
        reader.element(scope, fonts);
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

    fn element(&mut self, scope: &Scope, fonts: &FontBook) {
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
            if y.is_some() || dy != 0.0 {
                self.capitals.end_word();
            }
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
        let decorated = scope.outwards().find(|outer| !own_lines(outer).is_empty());
        self.line_paints
            .push(decorated.filter(|_| is_visible(scope)).map(paint));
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
                        let how = scope.inherited("text-transform");
                        let printed = self.capitals.transformed(text, how, scope.language_code());
                        let style = self.aligned(&style, scope, fonts);
                        self.add(Inline::Text(printed), emphasis.apply(&style));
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
                            let style = self.aligned(&style, scope, fonts);
                            self.capitals.end_word();
                            self.add(
                                Inline::Icon {
                                    number: self.icons.len(),
                                    aspect: shape.width() / shape.height(),
                                },
                                style,
                            );
                            self.icons.push(icon.clone());
                            self.after_space = false;
                        }
                        None if inner.is("flowRegion") || inner.get("display") == Some("none") => {}
                        None => self.element(&scope.enter(inner), fonts),
                    }
                }
            }
        }
    }

    /// `style`, moved to its own baseline. The line as a whole is moved by that of the `<text>`, at
    /// the size in which it starts.
    fn aligned(&self, style: &Style, scope: &Scope, fonts: &FontBook) -> Style {
        let mut style = style.clone();
        let own = baseline(scope);
        let of_text = in_text(scope).last().and_then(baseline);
        let first = self.chunks.last().and_then(|chunk| chunk.spans.first());
        let first = first.map_or(&style, |span| &span.style);
        if self.wraps || (own == of_text && (own.is_none() || first.size == style.size)) {
            return style;
        }
        let drop = |style: &Style, baseline| {
            let choice = fonts.choose(&style.font);
            choice.map_or(0.0, |choice| {
                style.size * baseline_drop(&choice.font, baseline)
            })
        };
        style.rise += drop(first, of_text) - drop(&style, own);
        style
    }

    fn add(&mut self, content: Inline, mut style: Style) {
        style.rise -= self.lowered;
        if let Some(chunk) = self.chunks.last_mut() {
            chunk.spans.push(Span { content, style });
        }
    }
}
