//! Shrinks text until it fits its frame, and gives every glyph its place.

use std::ops::Range;

use unicode_bidi::BidiInfo;

use super::flow::{Column, FlowArea, Slot};
use super::lines::{self, Line, TOLERANCE, Word};
use super::shape::{ICON_HEIGHT, Shaped, ShapedGlyph};
use super::style::Inline;
use crate::base::geometry::{Point, Rect};
use crate::model::glyphs::{Glyph, GlyphRun};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Align {
    /// Left, or right in a paragraph that reads from the right.
    #[default]
    Start,
    End,
    Left,
    Centre,
    Right,
    Justify,
}

/// The room that text has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The top left corner; for text that does not wrap, the point to which it is aligned.
    pub origin: Point,
    /// Whether `origin` is on the first baseline instead of the top.
    pub from_baseline: bool,
    /// How far the first baseline is moved down from there, which shrinks with the text.
    pub lower: f32,
    pub wraps: bool,
    /// Either may be infinite.
    pub width: f32,
    pub height: f32,
    pub align: Align,
    /// The share of the spare height that goes above the text.
    pub sink: f32,
    pub paragraph_gap: f32,
    /// The smallest share of its size to which the text may shrink.
    pub min_scale: f32,
    /// The share at which it starts.
    pub max_scale: f32,
}

impl Frame {
    /// One line from `origin`, of any length.
    pub fn at(origin: Point) -> Self {
        let width = f32::INFINITY;
        let height = f32::INFINITY;
        Self {
            origin,
            from_baseline: true,
            lower: 0.0,
            wraps: false,
            width,
            height,
            align: Align::Left,
            sink: 0.0,
            paragraph_gap: 0.0,
            min_scale: 1.0,
            max_scale: 1.0,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct TextLayout {
    /// Each with its style's paint.
    pub runs: Vec<(GlyphRun, usize)>,
    /// Each icon's number, box and paint.
    pub icons: Vec<(usize, Rect, usize)>,
    /// Lines under, over and through the text, with their paint.
    pub rules: Vec<(Rect, usize)>,
    /// Round each line, from the tops of its capitals to a little below its baseline.
    pub lines: Vec<Rect>,
    /// Every line, blank ones too.
    pub bands: Vec<Band>,
    /// Where more text would go on.
    pub end: Point,
    /// The share of its size at which it is set.
    pub scale: f32,
    /// How many times too wide and too tall it is, if it does not fit.
    pub excess: Option<(f32, f32)>,
}

/// The height that a line takes up, and its share of the layout's lists.
#[derive(Debug)]
pub(crate) struct Band {
    pub top: f32,
    pub bottom: f32,
    pub runs: Range<usize>,
    pub icons: Range<usize>,
    pub rules: Range<usize>,
}

/// Sizes come in steps, so that cards with like amounts of text match.
pub(crate) const SHRINK_STEP: f32 = 0.025;
/// Places that are tried for text that is centred in a shape, or at its foot.
const SINK_STEPS: u8 = 24;

/// Lines with their places, and how many times too wide and too tall they are.
struct Setting {
    lines: Vec<(Line, Slot)>,
    excess: (f32, f32),
}

impl Setting {
    fn fits(&self) -> bool {
        self.excess.0.max(self.excess.1) <= TOLERANCE * TOLERANCE
    }
}

pub(crate) fn lay_out(shaped: &Shaped, frame: &Frame) -> TextLayout {
    lay_out_in(shaped, frame, None)
}

/// With `flow`, the text has only that part of the frame.
pub(crate) fn lay_out_in(shaped: &Shaped, frame: &Frame, flow: Option<&FlowArea>) -> TextLayout {
    let words = lines::words(shaped, frame.wraps);
    let set = |scale| match flow {
        Some(flow) => flowed(shaped, &words, frame, flow, scale),
        None => boxed(shaped, &words, frame, scale),
    };
    let mut scale = frame.max_scale;
    let in_rectangle = flow.and_then(|flow| flow.rectangle).map(|area| {
        let frame = Frame {
            origin: Point::from_xy(area.x(), area.y()),
            width: area.width(),
            height: area.height(),
            ..*frame
        };
        boxed(shaped, &words, &frame, scale)
    });
    let mut setting = in_rectangle
        .filter(Setting::fits)
        .unwrap_or_else(|| set(scale));
    while !setting.fits() && scale > frame.min_scale.max(SHRINK_STEP) {
        scale = (scale - SHRINK_STEP).max(frame.min_scale);
        setting = set(scale);
    }
    let mut layout = TextLayout {
        scale,
        excess: (!setting.fits()).then_some(setting.excess),
        end: frame.origin,
        ..TextLayout::default()
    };
    for (line, slot) in &setting.lines {
        let runs = layout.runs.len();
        let icons = layout.icons.len();
        let rules = layout.rules.len();
        let own = Frame {
            origin: Point::from_xy(slot.left, slot.top),
            width: slot.width,
            ..*frame
        };
        place_line(
            shaped,
            line,
            &own,
            slot.top + line.above * scale,
            &mut layout,
        );
        layout.bands.push(Band {
            top: slot.top,
            bottom: slot.top + (line.above + line.below) * scale,
            runs: runs..layout.runs.len(),
            icons: icons..layout.icons.len(),
            rules: rules..layout.rules.len(),
        });
    }
    layout
}

/// Lines that each have the whole width of the frame.
fn boxed(shaped: &Shaped, words: &[Word], frame: &Frame, scale: f32) -> Setting {
    let room = if frame.wraps {
        frame.width / scale * TOLERANCE
    } else {
        f32::INFINITY
    };
    let lines = lines::broken(shaped, words, room);
    let paragraphs = lines.iter().filter(|line| line.ends_paragraph).count();
    let gaps = paragraphs.saturating_sub(1) as f32 * frame.paragraph_gap;
    let first = lines.first().filter(|_| frame.from_baseline);
    let hidden = first.map_or(0.0, |line| line.above);
    let heights = lines.iter().map(|line| line.above + line.below);
    let height = (heights.sum::<f32>() + gaps - hidden) * scale;
    let width = lines.iter().map(|line| line.width).fold(0.0, f32::max) * scale;
    let spare = if frame.height.is_finite() {
        (frame.height - height).max(0.0)
    } else {
        0.0
    };
    let mut top = frame.origin.y + spare * frame.sink + (frame.lower - hidden) * scale;
    let with_slot = |line: Line| {
        let slot = Slot {
            top,
            left: frame.origin.x,
            width: frame.width,
        };
        let gap = if line.ends_paragraph {
            frame.paragraph_gap
        } else {
            0.0
        };
        top += (line.above + line.below + gap) * scale;
        (line, slot)
    };
    Setting {
        lines: lines.into_iter().map(with_slot).collect(),
        excess: (width / frame.width, height / frame.height),
    }
}

/// Lines that each have what `flow` leaves of the frame's width.
fn flowed(shaped: &Shaped, words: &[Word], frame: &Frame, flow: &FlowArea, scale: f32) -> Setting {
    let column = Column {
        left: frame.origin.x,
        width: frame.width,
        bottom: frame.origin.y + frame.height,
        scale,
        paragraph_gap: frame.paragraph_gap,
    };
    let end_of = |lines: &[(Line, Slot)]| {
        let last = lines.last();
        last.map_or(frame.origin.y, |(line, slot)| {
            slot.top + (line.above + line.below) * scale
        })
    };
    let from = |top: f32| {
        let lines = flow.broken(shaped, words, top, &column);
        let width = lines.iter().map(|(line, _)| line.width).fold(0.0, f32::max) * scale;
        let height = end_of(&lines) - frame.origin.y;
        Setting {
            lines,
            excess: (width / frame.width, height / frame.height),
        }
    };
    let hidden = match words {
        [_, ..] if frame.from_baseline => {
            lines::first_line(shaped, words, frame.width / scale)
                .0
                .above
        }
        _ => 0.0,
    };
    let highest = from(frame.origin.y - hidden * scale);
    if frame.sink == 0.0 || !highest.fits() {
        return highest;
    }
    // The lines break differently at each height, so the best place must be looked for.
    let misplacement = |setting: &Setting| {
        let above = setting
            .lines
            .first()
            .map_or(0.0, |(_, slot)| slot.top - frame.origin.y);
        let below = column.bottom - end_of(&setting.lines);
        (above - frame.sink * (above + below)).abs()
    };
    let tops = (1..SINK_STEPS)
        .map(|step| frame.origin.y + frame.height * f32::from(step) / f32::from(SINK_STEPS));
    let mut best = highest;
    for lower in tops.map(from).filter(Setting::fits) {
        if misplacement(&lower) < misplacement(&best) {
            best = lower;
        }
    }
    let last_move = best.lines.first().map(|(_, slot)| {
        let spare = column.bottom - end_of(&best.lines) + slot.top - frame.origin.y;
        from(frame.origin.y + frame.sink * spare)
    });
    last_move
        .filter(|exact| exact.fits() && misplacement(exact) < misplacement(&best))
        .unwrap_or(best)
}

fn place_line(shaped: &Shaped, line: &Line, frame: &Frame, baseline: f32, layout: &mut TextLayout) {
    let glyphs = &shaped.glyphs[line.glyphs.clone()];
    let scale = layout.scale;
    let (Some(first), Some(last)) = (glyphs.first(), glyphs.last()) else {
        return;
    };
    let turned = shaped
        .right_to_left
        .iter()
        .any(|paragraph| paragraph.contains(&(first.cluster as usize)));
    // Spacing after the last letter would push centred text off its centre.
    let width = (line.width - shaped.runs[last.run as usize].style.letter_spacing) * scale;
    let spare = if frame.wraps { frame.width } else { 0.0 } - width;
    let is_space = |glyph: &ShapedGlyph| shaped.text.as_bytes()[glyph.cluster as usize] == b' ';
    let spaces = if frame.align == Align::Justify && !line.ends_paragraph {
        glyphs.iter().filter(|glyph| is_space(glyph)).count()
    } else {
        0
    };
    let stretch = if spaces > 0 {
        spare.max(0.0) / spaces as f32
    } else {
        0.0
    };
    let share = match (frame.align, turned) {
        _ if spaces > 0 => 0.0,
        (Align::Centre, _) => 0.5,
        (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => 1.0,
        _ => 0.0,
    };
    let left = frame.origin.x + spare * share;
    let mut x = left;
    let mut tallest = (0.0f32, 0.0f32);
    for range in visual_order(shaped, line.glyphs.clone()) {
        let number = shaped.glyphs[range.start].run;
        let run = &shaped.runs[number as usize];
        let start = x;
        let size = run.style.size * scale;
        let y = baseline - run.style.rise * scale;
        let paint = run.style.paint;
        let mut placed = Vec::with_capacity(range.len());
        for step in 0..range.len() {
            let index = if run.level.is_rtl() {
                range.end - 1 - step
            } else {
                range.start + step
            };
            let glyph = &shaped.glyphs[index];
            let characters = characters(shaped, index, run.level.is_rtl());
            placed.push(Glyph {
                id: glyph.id,
                x: x + glyph.dx * scale,
                y: y + glyph.dy * scale,
                start: characters.start,
                length: characters.len().try_into().unwrap_or(0),
            });
            x += glyph.advance * scale + if is_space(glyph) { stretch } else { 0.0 };
        }
        if let Some((id, advance)) = lines::hyphen(shaped, number)
            .filter(|_| line.hyphenated && range.end == line.glyphs.end)
        {
            placed.push(Glyph {
                id,
                x,
                y,
                start: 0,
                length: 0,
            });
            x += advance * scale;
        }
        let mut rule = |above: f32| {
            layout.rules.extend(
                Rect::from_xywh(start, y - above * size, x - start, size * 0.06)
                    .map(|rect| (rect, paint)),
            )
        };
        if run.style.underline {
            rule(-0.1);
        }
        if run.style.overline {
            rule(run.main_font.ascent + 0.06);
        }
        if run.style.strike {
            rule(run.font.x_height / 2.0 + 0.03);
        }
        tallest = (
            tallest.0.max(baseline - y + run.font.cap_height * size),
            tallest.1.max(y - baseline + size * 0.1),
        );
        match run.object {
            Some(Inline::Icon { number, aspect }) => {
                let height = size * ICON_HEIGHT;
                let top = y - (run.font.cap_height * size + height) / 2.0;
                layout.icons.extend(
                    Rect::from_xywh(start + size * 0.05, top, height * aspect, height)
                        .map(|rect| (number, rect, paint)),
                );
            }
            Some(_) => {}
            None => layout.runs.push((
                GlyphRun {
                    font: run.font.clone(),
                    size,
                    glyphs: placed,
                    text: shaped.text.clone(),
                },
                paint,
            )),
        }
    }
    layout.lines.extend(Rect::from_ltrb(
        left,
        baseline - tallest.0,
        x.max(left),
        baseline + tallest.1,
    ));
    layout.end = Point::from_xy(x, baseline);
}

/// The stretches of `glyphs` that share a run, from left to right.
fn visual_order(shaped: &Shaped, glyphs: Range<usize>) -> Vec<Range<usize>> {
    let mut start = glyphs.start;
    let stretch = |same: &[ShapedGlyph]| {
        start += same.len();
        start - same.len()..start
    };
    let stretches: Vec<_> = shaped.glyphs[glyphs]
        .chunk_by(|a, b| a.run == b.run)
        .map(stretch)
        .collect();
    if shaped.runs.iter().all(|run| run.level.number() == 0) {
        return stretches;
    }
    let levels: Vec<_> = stretches
        .iter()
        .map(|range| shaped.runs[shaped.glyphs[range.start].run as usize].level)
        .collect();
    BidiInfo::reorder_visual(&levels)
        .into_iter()
        .map(|index| stretches[index].clone())
        .collect()
}

/// The text that a glyph stands for: its whole cluster if it is the cluster's first.
fn characters(shaped: &Shaped, index: usize, turned: bool) -> Range<u32> {
    let start = shaped.glyphs[index].cluster;
    let neighbour = if turned {
        index + 1
    } else {
        index.wrapping_sub(1)
    };
    if shaped
        .glyphs
        .get(neighbour)
        .is_some_and(|other| other.cluster == start)
    {
        return start..start;
    }
    let next = shaped.glyphs[index..]
        .iter()
        .find(|glyph| glyph.cluster != start);
    start..next.map_or(shaped.text.len() as u32, |glyph| glyph.cluster.max(start))
}
