//! Text with its styles, before it is shaped.

use crate::assets::fonts::{Features, FontRequest};

/// How a stretch of text is set. Lengths are in the caller's units, before any shrinking.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    pub font: FontRequest,
    pub size: f32,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far the baseline is raised.
    pub rise: f32,
    pub small_caps: bool,
    pub underline: bool,
    pub overline: bool,
    pub strike: bool,
    pub features: Features,
    /// The caller's own number for the colour and stroke; it is only handed back.
    pub paint: usize,
}

impl Style {
    pub fn new(font: FontRequest, size: f32) -> Self {
        Self {
            font,
            size,
            line_height: size * 1.2,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            small_caps: false,
            underline: false,
            overline: false,
            strike: false,
            features: Vec::new(),
            paint: 0,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub content: Inline,
    pub style: Style,
}

#[derive(Clone, Debug)]
pub(crate) enum Inline {
    Text(String),
    /// The caller's own number for an icon, and its width over its height.
    Icon {
        number: usize,
        aspect: f32,
    },
    /// Empty space of that width, at which no line breaks.
    Gap(f32),
}
