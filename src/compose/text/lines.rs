//! Where lines break.

use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::shape::{OBJECT, Shaped};

/// Text that is this many times too large is taken to fit, since sums of widths are not exact.
pub(super) const TOLERANCE: f32 = 1.0005;
/// A line that is this full without it does not get the first syllables of the next word.
const FULL_ENOUGH: f32 = 0.85;

/// Glyphs between two places where a line may break.
pub(super) struct Word {
    /// Without the spaces that follow.
    glyphs: Range<usize>,
    width: f32,
    space: f32,
    /// The width of the hyphen that shows if the line breaks here.
    hyphen: f32,
    /// Whether that hyphen is the language's, and not one that was typed.
    is_syllable: bool,
    ends_paragraph: bool,
}

pub(super) struct Line {
    pub glyphs: Range<usize>,
    /// With its hyphen.
    pub width: f32,
    pub hyphenated: bool,
    pub ends_paragraph: bool,
    /// The room above and below its baseline.
    pub above: f32,
    pub below: f32,
}

/// With `may_wrap` false, a word is a whole paragraph.
pub(super) fn words(shaped: &Shaped, may_wrap: bool) -> Vec<Word> {
    let text = &*shaped.text;
    let breaks: Vec<(usize, bool)> = if may_wrap {
        let parts_number_from_icon = |at: usize| {
            text[at..].starts_with(OBJECT)
                && text[..at]
                    .trim_end_matches(' ')
                    .ends_with(|c: char| c.is_ascii_digit())
        };
        let mut breaks: Vec<_> = linebreaks(text)
            .map(|(at, kind)| (at, kind == BreakOpportunity::Mandatory))
            .filter(|(at, forced)| *forced || !parts_number_from_icon(*at))
            .chain(syllables(text).map(|at| (at, false)))
            .chain(shaped.syllables.iter().map(|at| (*at, false)))
            .collect();
        breaks.sort_unstable();
        breaks
    } else {
        text.match_indices('\n')
            .map(|(at, _)| at + 1)
            .filter(|at| *at < text.len())
            .chain([text.len()])
            .map(|at| (at, true))
            .collect()
    };
    let mut start = 0;
    let word = |(at, ends_paragraph): (usize, bool)| {
        let visible = text[..at].trim_end_matches([' ', '\n', '\u{3000}']).len();
        let until = |limit: usize| {
            start
                + shaped.glyphs[start..]
                    .iter()
                    .take_while(|glyph| (glyph.cluster as usize) < limit)
                    .count()
        };
        let middle = until(visible);
        let end = until(at);
        let width = |glyphs: Range<usize>| {
            shaped.glyphs[glyphs]
                .iter()
                .map(|glyph| glyph.advance)
                .sum::<f32>()
        };
        let is_syllable = shaped.syllables.binary_search(&at).is_ok();
        let soft = (is_syllable || text[..at].ends_with('\u{ad}')) && !ends_paragraph;
        let hyphen_width = shaped.glyphs[..middle]
            .last()
            .filter(|_| soft)
            .and_then(|glyph| hyphen(shaped, glyph.run))
            .map_or(0.0, |(_, width)| width);
        let word = Word {
            glyphs: start..middle,
            width: width(start..middle),
            space: width(middle..end),
            hyphen: hyphen_width,
            is_syllable,
            ends_paragraph,
        };
        start = end;
        word
    };
    breaks.into_iter().map(word).collect()
}

/// The width of its longest word, and of its longest line if it is not wrapped.
pub(crate) fn widths(shaped: &Shaped) -> (f32, f32) {
    let [least, most] = [true, false].map(|may_wrap| {
        words(shaped, may_wrap)
            .iter()
            .map(|word| word.width + word.hyphen)
            .fold(0.0, f32::max)
    });
    (least, most)
}

pub(super) fn hyphen(shaped: &Shaped, run: u32) -> Option<(u16, f32)> {
    let run = &shaped.runs[run as usize];
    run.font
        .glyph_for('-')
        .map(|glyph| (glyph, run.font.advance(glyph) * run.style.size))
}

/// Fills each line in turn. A word wider than `width` gets a line that is too wide.
pub(super) fn broken(shaped: &Shaped, mut words: &[Word], width: f32) -> Vec<Line> {
    let mut lines = Vec::new();
    while !words.is_empty() {
        let line;
        (line, words) = first_line(shaped, words, width);
        lines.push(line);
    }
    lines
}

/// As many of `words` as fit, of which there is at least one, and those that are left.
pub(super) fn first_line<'a>(shaped: &Shaped, words: &'a [Word], width: f32) -> (Line, &'a [Word]) {
    let mut last = 0;
    let mut used = words[0].width;
    let mut whole_words = None;
    while let Some(next) = words.get(last + 1).filter(|_| !words[last].ends_paragraph) {
        if !words[last].is_syllable {
            whole_words = Some((last, used));
        }
        let start = used + words[last].space;
        if start + next.width + next.hyphen > width {
            break;
        }
        used = start + next.width;
        last += 1;
    }
    // A paragraph should not end in a line with only the tail of a word.
    let is_last_word = || {
        words[last..]
            .iter()
            .find(|word| !word.is_syllable)
            .is_some_and(|word| word.ends_paragraph)
    };
    if words[last].is_syllable
        && let Some(whole) =
            whole_words.filter(|(_, used)| *used >= FULL_ENOUGH * width || is_last_word())
    {
        (last, used) = whole;
    }
    let word = &words[last];
    let glyphs = words[0].glyphs.start..word.glyphs.end;
    let (above, below) = room(shaped, &glyphs);
    let line = Line {
        glyphs,
        width: used + word.hyphen,
        hyphenated: word.hyphen > 0.0,
        ends_paragraph: word.ends_paragraph,
        above,
        below,
    };
    (line, &words[last + 1..])
}

/// As in CSS: each style's line height is shared evenly above and below its font.
fn room(shaped: &Shaped, glyphs: &Range<usize>) -> (f32, f32) {
    let run_at = |index: usize| {
        shaped
            .glyphs
            .get(index)
            .or(shaped.glyphs.last())
            .map_or(0, |glyph| glyph.run as usize)
    };
    let runs = shaped
        .runs
        .get(run_at(glyphs.start)..=run_at(glyphs.end.saturating_sub(1).max(glyphs.start)));
    runs.unwrap_or_default()
        .iter()
        .fold((0.0, 0.0), |(above, below), run| {
            let lean = (run.main_font.ascent - run.main_font.descent) * run.style.size / 2.0;
            let half = run.style.line_height / 2.0;
            (f32::max(above, half + lean), f32::max(below, half - lean))
        })
}

/// Where a Thai or Lao syllable surely starts. Those scripts put no spaces between their words.
fn syllables(text: &str) -> impl Iterator<Item = usize> {
    // Lao has the same letters in the same order, 128 places on.
    let letter = |c: char| {
        ('\u{e01}'..='\u{edf}')
            .contains(&c)
            .then_some(c as u32 & 0x7f)
    };
    let leading_vowels = 0x40..=0x44;
    let consonants = 0x01..=0x2e;
    let final_vowels = [0x30, 0x33, 0x46];
    text.chars()
        .zip(text.char_indices().skip(1))
        .filter_map(move |(before, (at, after))| {
            let before = letter(before)?;
            let after = letter(after)?;
            (leading_vowels.contains(&after)
                || (final_vowels.contains(&before) && consonants.contains(&after)))
            .then_some(at)
        })
}
