//! The letters of text that resvg sets itself, as on a curve, at the places that it gives them.

use std::borrow::Cow;
use std::sync::Arc;

use usvg::layout::Span;
use usvg::{Group, Node, Paint, Text};

use crate::base::color::Color;
use crate::base::geometry::{Rect, Transform, mapped};
use crate::compose::face::ComposedFace;
use crate::compose::placed_text::{PlacedText, TextStroke};
use crate::model::artwork::{Content, Lettering, Shapes};
use crate::model::glyphs::{Glyph, GlyphRun};
use crate::render::tree;

/// All the texts of `face` that must be readable, from the bottom up.
pub(super) fn with_straight(face: &ComposedFace) -> Cow<'_, [PlacedText]> {
    if face.curved.is_empty() {
        return Cow::Borrowed(&face.texts);
    }
    let mut texts = face.texts.clone();
    for (index, layer) in face.artwork.layers.iter().enumerate() {
        let Content::Shapes(shapes) = &layer.content else {
            continue;
        };
        let parsed = (!shapes.fonts.is_empty()).then(|| tree::parse(shapes, None));
        let Some(Ok(parsed)) = parsed else { continue };
        each_text(parsed.tree.root(), 1.0, &mut |text, opacity| {
            let words: String = text.chunks().iter().map(|chunk| chunk.text()).collect();
            let known = face.curved.iter().find(|known| known.says(&words));
            let Some((known, (lettering, turns))) = known.zip(letters(text, &words, shapes)) else {
                return;
            };
            texts.push(PlacedText {
                lettering: Arc::new(lettering),
                turns,
                transform: layer.transform.pre_concat(text.abs_transform()),
                layers: index..index + 1,
                is_in_shapes: true,
                opacity,
                stroke: text.layouted().iter().find_map(stroke),
                varies: known.varies,
                place: known.place.clone(),
            });
        });
    }
    texts.sort_by_key(|text| text.layers.start);
    Cow::Owned(texts)
}

fn each_text(group: &Group, outer_opacity: f32, visit: &mut impl FnMut(&Text, f32)) {
    let opacity = outer_opacity * group.opacity().get();
    for child in group.children() {
        match child {
            Node::Group(inner) => each_text(inner, opacity, visit),
            Node::Text(text) => visit(text, opacity),
            _ => {}
        }
    }
}

/// A run for each glyph, at the origin, and the turn that takes each to its place.
fn letters(text: &Text, words: &str, shapes: &Shapes) -> Option<(Lettering, Vec<Transform>)> {
    let words: Arc<str> = words.into();
    let mut runs = Vec::new();
    let mut turns = Vec::new();
    let mut start = 0;
    for span in text.layouted().iter().filter(|span| span.visible) {
        for glyph in &span.positioned_glyphs {
            let mut fonts = shapes.fonts.iter();
            let font = fonts.find(|font| font.digest.0 == glyph.font.0)?;
            // In text that reads from the right, the glyphs come in the other order.
            let later = words[start..].find(&glyph.text).map(|at| start + at);
            let at = later.or_else(|| words.find(&glyph.text))?;
            start = at + glyph.text.len();
            let size = glyph.font_size();
            let unit = font.units_per_em / size;
            turns.push(glyph.transform().pre_scale(unit, unit));
            let run = GlyphRun {
                font: font.clone(),
                size,
                glyphs: vec![Glyph {
                    id: glyph.id.0.try_into().ok()?,
                    x: 0.0,
                    y: 0.0,
                    start: at as u32,
                    length: glyph.text.len().try_into().ok()?,
                }],
                text: words.clone(),
            };
            runs.push((run, ink(span)));
        }
    }
    let size = runs.first()?.0.size;
    let origins: Vec<_> = turns.iter().map(|turn| mapped(*turn, 0.0, 0.0)).collect();
    let bounds = Rect::from_points(&origins)?.outset(size, size)?;
    Some((Lettering::new(runs, bounds), turns))
}

fn ink(span: &Span) -> Option<Color> {
    let fill = span.fill.as_ref()?;
    let Paint::Color(color) = fill.paint() else {
        return None;
    };
    let alpha = fill.opacity().to_u8();
    Some(Color::new_rgba(color.red, color.green, color.blue, alpha))
}

fn stroke(span: &Span) -> Option<TextStroke> {
    let width = span.stroke.as_ref()?.width().get();
    Some(TextStroke {
        color: None,
        width,
        is_on_top: span.paint_order == usvg::PaintOrder::FillAndStroke,
    })
}
