//! What low ink does to text besides making it black.

use super::fitter::Fitter;
use super::low_ink::symbol_color;
use super::text_style::TextReader;
use crate::base::geometry::{magnification, mapped};
use crate::compose::scope::Scope;
use crate::compose::text::TextLayout;
use crate::model::glyphs::GlyphRun;

/// Whether the same words are already there, as with a shadow. In black, the two would smear.
pub(super) fn is_second_copy(fitter: &mut Fitter, layout: &TextLayout, scope: &Scope) -> bool {
    let Some(line) = layout.lines.first() else {
        return false;
    };
    let words = scope.element.text();
    let start = mapped(scope.to_piece, line.left(), line.top());
    let reach = 0.5 * scope.font_size * magnification(scope.to_piece);
    let mut recent = fitter.spared_texts.iter().rev().take(20);
    let is_copy = recent.any(|(other, at)| *other == words && at.distance(start) < reach);
    if !is_copy {
        fitter.spared_texts.push((words, start));
    }
    is_copy
}

/// Keeps lit stars apart from dim ones, where a part of the text has only symbols or icons.
pub(super) fn tint_symbols(
    fitter: &Fitter,
    layout: &TextLayout,
    reader: &mut TextReader,
    wraps: bool,
    scope: &Scope,
) {
    let is_symbols = |run: &GlyphRun| {
        let texts = run
            .glyphs
            .iter()
            .filter_map(|glyph| run.text.get(glyph.text()));
        let mut characters = texts.flat_map(str::chars);
        characters.all(|c| c.is_whitespace() || (c >= '\u{2022}' && !c.is_alphanumeric()))
    };
    let has_words = |paint: usize| {
        let mut runs = layout.runs.iter();
        runs.any(|(run, own)| *own == paint && !is_symbols(run))
    };
    let paints: Vec<usize> = (0..reader.paints.len())
        .filter(|paint| !has_words(*paint))
        .collect();
    if paints.is_empty() {
        return;
    }
    let in_colour = Scope {
        spares_ink: false,
        ..*scope
    };
    let original = TextReader::read(&in_colour, wraps, fitter.fonts);
    let area = layout
        .lines
        .first()
        .and_then(|line| line.transform(scope.to_piece));
    for paint in paints {
        let ink = original.paints.get(paint).and_then(|paint| paint.color);
        if let Some(color) = &mut reader.paints[paint].color {
            *color = symbol_color(ink, area, fitter);
        }
    }
}
