//! Text that has been shaped and placed.

use std::ops::Range;
use std::sync::Arc;

use crate::assets::fonts::Font;

/// Glyphs of one font, size and paint on one line, from left to right.
#[derive(Clone, Debug)]
pub(crate) struct GlyphRun {
    pub font: Arc<Font>,
    pub size: f32,
    pub glyphs: Vec<Glyph>,
    /// What the glyphs' `text` ranges point into.
    pub text: Arc<str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub id: u16,
    /// On the baseline.
    pub x: f32,
    pub y: f32,
    /// A large deck has millions of glyphs, so its characters are held in less room than a range
    /// takes.
    pub start: u32,
    pub length: u16,
}

impl Glyph {
    /// The characters that it stands for; empty for all but one glyph of a cluster.
    pub fn text(&self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}
