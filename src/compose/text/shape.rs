//! Styled text to glyphs in reading order. It is shaped once; shrinking only scales the result.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use harfrust::Buffer;
use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

use super::hyphens;
use super::style::{Inline, Span, Style};
use crate::assets::fonts::{Font, FontBook};
use crate::base::problem::{Code, Problem};

/// Stands for an icon or a gap: neutral in direction, and like a letter when lines are broken.
pub(super) const OBJECT: char = '\u{25a0}';
/// An icon's height, in ems.
pub(super) const ICON_HEIGHT: f32 = 1.0;

pub(crate) struct Shaped {
    pub(super) text: Arc<str>,
    pub(super) runs: Vec<ShapedRun>,
    pub(super) glyphs: Vec<ShapedGlyph>,
    /// The paragraphs that read from right to left.
    pub(super) right_to_left: Vec<Range<usize>>,
    /// The places in the text at which a word may be broken with a hyphen.
    pub(super) syllables: Vec<usize>,
    /// Each with the characters at fault, if any are.
    pub problems: Vec<(Problem, Option<String>)>,
}

/// Text of one style, font, script and direction.
pub(super) struct ShapedRun {
    pub style: Style,
    pub font: Arc<Font>,
    /// The font that the style asked for, which sets the line's height even where another stands
    /// in.
    pub main_font: Arc<Font>,
    pub level: Level,
    pub object: Option<Inline>,
}

#[derive(Clone, Copy)]
pub(super) struct ShapedGlyph {
    pub id: u16,
    pub run: u32,
    /// Where its cluster starts in the text.
    pub cluster: u32,
    pub advance: f32,
    pub dx: f32,
    pub dy: f32,
}

impl Shaped {
    /// With no `right_to_left`, each paragraph takes the direction of its first letter.
    pub fn new(spans: &[Span], right_to_left: Option<bool>, fonts: &FontBook) -> Self {
        let (text, ranges) = join(spans);
        let may_turn = right_to_left == Some(true) || text.chars().any(|c| c >= '\u{590}');
        let base = right_to_left.map(|turned| if turned { Level::rtl() } else { Level::ltr() });
        let bidi = may_turn.then(|| BidiInfo::new(&text, base));
        let paragraphs = bidi.iter().flat_map(|bidi| &bidi.paragraphs);
        let mut shaped = Self {
            text: text.as_str().into(),
            runs: Vec::new(),
            glyphs: Vec::with_capacity(text.len()),
            right_to_left: paragraphs
                .filter(|part| part.level.is_rtl())
                .map(|part| part.range.clone())
                .collect(),
            syllables: Vec::new(),
            problems: Vec::new(),
        };
        let levels = bidi.as_ref().map_or(&[][..], |bidi| &bidi.levels);
        for (span, range) in spans
            .iter()
            .zip(ranges)
            .filter(|(_, range)| !range.is_empty())
        {
            shaped.add_span(span, range, levels, fonts);
        }
        shaped
    }

    fn add_span(&mut self, span: &Span, range: Range<usize>, levels: &[Level], fonts: &FontBook) {
        let Some(choice) = fonts.choose(&span.style.font) else {
            return;
        };
        for problem in choice.problems.iter() {
            self.report(problem.clone(), None);
        }
        let main = &choice.font;
        let level_at = |at: usize| levels.get(at).copied().unwrap_or_else(Level::ltr);
        let run = |font: &Arc<Font>, at, object| ShapedRun {
            style: span.style.clone(),
            font: font.clone(),
            main_font: main.clone(),
            level: level_at(at),
            object,
        };
        let width = match span.content {
            Inline::Text(_) => None,
            Inline::Icon { aspect, .. } => Some(span.style.size * (ICON_HEIGHT * aspect + 0.1)),
            Inline::Gap(width) => Some(width),
        };
        if let Some(advance) = width {
            self.glyphs.push(ShapedGlyph {
                id: 0,
                run: self.runs.len() as u32,
                cluster: range.start as u32,
                advance,
                dx: 0.0,
                dy: 0.0,
            });
            self.runs
                .push(run(main, range.start, Some(span.content.clone())));
            return;
        }
        let text = self.text.clone();
        let shrinks_capitals = span.style.features.contains(&(*b"c2sc", 1));
        let imitate_small_caps =
            (span.style.small_caps || shrinks_capitals) && !main.has_small_caps();
        // Most card text is plain, and one font has it all.
        if levels.is_empty()
            && !imitate_small_caps
            && text[range.clone()].is_ascii()
            && self.add_if_whole(run(main, 0, None), range.clone())
        {
            return;
        }
        let mut start = range.start;
        let mut current = (main.clone(), Script::Common, false);
        for (at, c) in text[range.clone()]
            .char_indices()
            .map(|(at, c)| (at + range.start, c))
        {
            let script = c.script();
            let lower = imitate_small_caps
                && ((span.style.small_caps && c.is_lowercase())
                    || (shrinks_capitals && c.is_uppercase()));
            let script = if matches!(script, Script::Common | Script::Inherited) {
                current.1
            } else {
                script
            };
            let font = self.font_for(c, &current.0, main, &span.style, fonts);
            let same = Arc::ptr_eq(&font, &current.0)
                && (current.1 == script || current.1 == Script::Common);
            if at > start && !(same && lower == current.2 && level_at(at) == level_at(start)) {
                self.add_run(run(&current.0, start, None), start..at, current.2);
                start = at;
            }
            current = (font, script, lower);
        }
        self.add_run(run(&current.0, start, None), start..range.end, current.2);
    }

    fn font_for(
        &mut self,
        c: char,
        current: &Arc<Font>,
        main: &Arc<Font>,
        style: &Style,
        fonts: &FontBook,
    ) -> Arc<Font> {
        if is_invisible(c) || (c.script() == Script::Inherited && current.has(c)) {
            return current.clone();
        }
        if main.has(c) || c.is_whitespace() {
            return main.clone();
        }
        if current.has(c) {
            return current.clone();
        }
        let Some(choice) = fonts.fallback(c, &style.font, &self.text) else {
            let problem = Problem::error(
                Code::MissingCharacter,
                format!("no font has the character U+{:04X} ({c})", c as u32),
            );
            let advice =
                "put a font that has it in the game's fonts folder, or use an :icon: in its place";
            self.report(
                problem.about(format!("U+{:04X}", c as u32)).help(advice),
                Some(c.into()),
            );
            return main.clone();
        };
        for problem in choice.problems.iter() {
            self.report(problem.clone(), Some(c.into()));
        }
        choice.font.clone()
    }

    fn add_run(&mut self, mut run: ShapedRun, range: Range<usize>, as_capitals: bool) {
        if as_capitals {
            run.style.size *= 0.8;
        }
        self.shape_run(run, range, as_capitals);
    }

    /// Adds the run only if its font has every character.
    fn add_if_whole(&mut self, run: ShapedRun, range: Range<usize>) -> bool {
        let before = self.glyphs.len();
        self.shape_run(run, range, false);
        let whole = self.glyphs[before..].iter().all(|glyph| glyph.id != 0);
        if !whole {
            self.glyphs.truncate(before);
            self.runs.pop();
        }
        whole
    }

    fn shape_run(&mut self, run: ShapedRun, range: Range<usize>, as_capitals: bool) {
        thread_local!(static BUFFER: RefCell<Buffer> = RefCell::new(Buffer::new()));
        let style = &run.style;
        let mut features = style.features.clone();
        if style.small_caps {
            features.push((*b"smcp", 1));
        }
        if style.letter_spacing != 0.0 {
            features.push((*b"liga", 0));
        }
        let unit = style.size / run.font.units_per_em;
        let first = self.glyphs.len();
        BUFFER.with_borrow_mut(|buffer| {
            buffer.reset();
            for (at, c) in self.text[range.clone()].char_indices() {
                let cluster = (range.start + at) as u32;
                match c {
                    '\n' => buffer.push(' ' as u32, cluster),
                    _ if as_capitals => {
                        for c in c.to_uppercase() {
                            buffer.push(c as u32, cluster);
                        }
                    }
                    _ => buffer.push(c as u32, cluster),
                }
            }
            buffer.set_pre_context(&self.text[..range.start]);
            buffer.set_post_context(&self.text[range.end..]);
            run.font.shape(buffer, run.level.is_rtl(), &features);
            self.glyphs.extend(
                buffer
                    .glyph_infos()
                    .iter()
                    .zip(buffer.glyph_positions())
                    .map(|(info, position)| {
                        let is_space =
                            self.text.as_bytes().get(info.cluster as usize) == Some(&b' ');
                        let spacing =
                            style.letter_spacing + if is_space { style.word_spacing } else { 0.0 };
                        ShapedGlyph {
                            id: info.glyph_id as u16,
                            run: self.runs.len() as u32,
                            cluster: info.cluster,
                            advance: position.x_advance as f32 * unit
                                + if position.x_advance == 0 {
                                    0.0
                                } else {
                                    spacing
                                },
                            dx: position.x_offset as f32 * unit,
                            dy: -position.y_offset as f32 * unit,
                        }
                    }),
            );
        });
        if run.level.is_rtl() {
            self.glyphs[first..].reverse();
        }
        self.runs.push(run);
    }

    fn report(&mut self, problem: Problem, characters: Option<String>) {
        if self.problems.len() < 10
            && self
                .problems
                .iter()
                .all(|(known, _)| known.message() != problem.message())
        {
            self.problems.push((problem, characters));
        }
    }

    /// Lets its words be broken as the language of that code does. Returns whether that is known.
    pub fn hyphenate(&mut self, code: &str) -> bool {
        let Some(mut places) = hyphens::places(&self.text, code) else {
            return false;
        };
        // A ligature cannot be parted.
        places.retain(|at| {
            let starts = self
                .glyphs
                .binary_search_by_key(at, |glyph| glyph.cluster as usize);
            starts.is_ok()
        });
        self.syllables = places;
        true
    }

    /// The size of most of the text.
    pub fn size(&self) -> f32 {
        let mut counts = vec![0usize; self.runs.len()];
        for glyph in self.glyphs.iter() {
            counts[glyph.run as usize] += 1;
        }
        self.runs
            .iter()
            .zip(counts)
            .max_by_key(|(_, count)| *count)
            .map_or(0.0, |(run, _)| run.style.size)
    }

    /// The font and size that the text starts in.
    pub fn first_font(&self) -> Option<(&Font, f32)> {
        self.runs
            .first()
            .map(|run| (&*run.main_font, run.style.size))
    }
}

/// All the text, cleaned, and where each span is in it.
fn join(spans: &[Span]) -> (String, Vec<Range<usize>>) {
    let mut text = String::new();
    let mut ranges = Vec::with_capacity(spans.len());
    for span in spans {
        let start = text.len();
        match &span.content {
            Inline::Text(plain) if plain.bytes().all(|byte| (b' '..=b'~').contains(&byte)) => {
                text.push_str(plain)
            }
            Inline::Text(other) => text.extend(other.nfc().filter_map(|c| match c {
                '\n' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
                '\t' => Some(' '),
                _ => Some(c).filter(|c| !c.is_control()),
            })),
            Inline::Icon { .. } | Inline::Gap(_) => text.push(OBJECT),
        }
        ranges.push(start..text.len());
    }
    (text, ranges)
}

/// Joiners, direction marks and variation selectors, which need no glyph.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}
