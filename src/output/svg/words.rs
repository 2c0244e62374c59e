//! Unseen text over the drawn letters, so that a face can be searched, copied from and read aloud.

use std::fmt::Write;

use crate::base::units::rounded;
use crate::compose::svg::write::escaped;
use crate::model::artwork::Lettering;
use crate::model::glyphs::GlyphRun;

const START: &str = r#"<text fill-opacity="0" font-family="sans-serif" xml:space="preserve">"#;

pub(super) fn write(out: &mut String, lettering: &Lettering) {
    out.push_str(START);
    let mut last_end: Option<(f32, f32)> = None;
    for (run, _) in &lettering.runs {
        let (Some(first), Some(last), Some(words)) =
            (run.glyphs.first(), run.glyphs.last(), words(run))
        else {
            continue;
        };
        let right = last.x + run.font.advance(last.id) * run.size;
        // The space at which a line broke has no glyph.
        if last_end
            .is_some_and(|(x, y)| (first.x - x).abs().max((first.y - y).abs()) > run.size / 2.0)
        {
            out.push(' ');
        }
        last_end = Some((right, last.y));
        span(
            out,
            words,
            [first.x, first.y, run.size, (right - first.x).max(0.0)],
        );
    }
    out.push_str("</text>");
}

/// The text that resvg lays out itself, such as that on a curve, as one line across the place where
/// it is drawn.
pub(super) fn write_curved(out: &mut String, group: &usvg::Group) {
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => write_curved(out, inner),
            usvg::Node::Text(text) => {
                let words = text.chunks().iter().map(|chunk| chunk.text());
                let bounds = text.abs_bounding_box();
                out.push_str(START);
                span(
                    out,
                    &words.collect::<String>(),
                    [
                        bounds.left(),
                        bounds.bottom(),
                        bounds.height(),
                        bounds.width(),
                    ],
                );
                out.push_str("</text>");
            }
            _ => {}
        }
    }
}

fn span(out: &mut String, words: &str, measures: [f32; 4]) {
    let [x, y, size, length] = measures.map(|measure| rounded(measure, 4));
    let fit = r#"lengthAdjust="spacingAndGlyphs""#;
    let _ = write!(
        out,
        r#"<tspan x="{x}" y="{y}" font-size="{size}" textLength="{length}" {fit}>"#
    );
    escaped(out, words);
    out.push_str("</tspan>");
}

/// In the order in which they are read, whichever way the glyphs run.
fn words(run: &GlyphRun) -> Option<&str> {
    let ranges = || {
        run.glyphs
            .iter()
            .map(|glyph| glyph.text())
            .filter(|range| !range.is_empty())
    };
    let start = ranges().map(|range| range.start).min()?;
    let end = ranges().map(|range| range.end).max()?;
    run.text.get(start..end)
}
