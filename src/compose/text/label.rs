//! The words in a sheet's margins, as lettering.

use std::sync::Arc;

use super::place::{Frame, lay_out};
use super::shape::Shaped;
use super::style::{Inline, Span, Style};
use crate::assets::fonts::{FontBook, FontRequest};
use crate::base::color::{Color, mix};
use crate::base::geometry::{Point, Transform};
use crate::model::artwork::{Content, Layer, Lettering};
use crate::model::label::Label;

pub(crate) fn layer(label: &Label, color: Color, fonts: &FontBook) -> Option<Layer> {
    let style = Style::new(
        FontRequest {
            weight: if label.bold { 700 } else { 400 },
            ..FontRequest::default()
        },
        label.size,
    );
    let shaped = Shaped::new(
        &[Span {
            content: Inline::Text(label.text.replace('\n', " ")),
            style,
        }],
        Some(false),
        fonts,
    );
    let mut layout = lay_out(&shaped, &Frame::at(Point::zero()));
    let bounds = *layout.lines.first()?;
    let length = layout.end.x;
    for (run, _) in layout.runs.iter_mut() {
        run.glyphs.retain(|glyph| glyph.id != 0);
    }
    let scale = (label.max_width / length).min(1.0);
    let turned = Transform::from_rotate(label.angle).post_translate(label.at.x, label.at.y);
    let lettering = Lettering::new(
        layout
            .runs
            .into_iter()
            .map(|(run, _)| (run, Some(color)))
            .collect(),
        bounds,
    );
    Some(Layer {
        content: Content::Text(Arc::new(lettering)),
        transform: turned
            .pre_scale(scale, scale)
            .pre_translate(-length * label.anchor, 0.0),
        window: None,
    })
}

/// A mark's grey as a colour.
pub(crate) fn grey(level: f32) -> Color {
    mix(Color::black(), Color::white(), level)
}
