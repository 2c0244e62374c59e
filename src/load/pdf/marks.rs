//! Finds cards by crop marks, crosses or cutting lines, all of which reach out past the cards.

use super::layout::{Evidence, Layout, crossed};
use super::sheet::{Sheet, runs};
use super::sizes::SMALLEST;
use crate::assets::pdf::{Axis, Line, PageImage};
use crate::base::limits;

/// How far past the outermost cut a mark must reach.
const REACH: f64 = 0.7;
/// Marks of one row start within this distance of each other.
const RAGGED: f64 = 1.0;
/// Rows of lines that are tried, from each edge of the page inwards.
const ROWS: usize = 6;

/// Marks side by side, and the columns or rows of cards that they would mean.
struct MarkRow {
    cards: Vec<(f64, f64)>,
    /// The end of the marks that is nearer the page's edge.
    tip: f64,
}

impl MarkRow {
    fn reaches_past(&self, other: &Self) -> bool {
        let first = other.cards[0].0;
        let last = other.cards[other.cards.len() - 1].1;
        self.tip < first - REACH || self.tip > last + REACH
    }
}

pub(super) fn find(sheet: &Sheet) -> Option<Layout> {
    among(&sheet.tracing.lines, false, sheet).or_else(|| {
        let grey = sheet.image.rgba.as_chunks::<4>().0.iter();
        let grey: Vec<u8> = grey
            .map(|pixel| pixel[0].min(pixel[1]).min(pixel[2]))
            .collect();
        among(
            &Axis::BOTH.map(|axis| seen(&sheet.image, &grey, axis)),
            true,
            sheet,
        )
    })
}

fn among(lines: &[Vec<Line>; 2], is_measured: bool, sheet: &Sheet) -> Option<Layout> {
    let [upright, level] = lines.each_ref().map(|lines| rows(lines));
    let pairs = upright
        .iter()
        .flat_map(|columns| level.iter().map(move |rows| (columns, rows)));
    let layouts = pairs
        .filter(|(columns, rows)| columns.reaches_past(rows) && rows.reaches_past(columns))
        .filter_map(|(columns, rows)| {
            Layout::new(
                crossed(&columns.cards, &rows.cards),
                Evidence::Marks,
                is_measured,
            )
        });
    layouts
        .filter(|layout| layout.size.max_side() < 4.0 * layout.size.min_side())
        .filter(|layout| sheet.share_within(&[layout.bounds()], 10.0) > 0.7)
        .max_by_key(|layout| layout.slots.len())
}

fn rows(lines: &[Line]) -> Vec<MarkRow> {
    let mut rows = Vec::new();
    for way in [1.0, -1.0] {
        let tip = |line: &Line| if way > 0.0 { line.from } else { -line.to };
        let mut lines = lines.to_vec();
        lines.sort_by(|a, b| tip(a).total_cmp(&tip(b)));
        let mut rest = &lines[..];
        let level = std::iter::from_fn(|| {
            let outermost = tip(rest.first()?);
            let row;
            (row, rest) =
                rest.split_at(rest.partition_point(|line| tip(line) <= outermost + RAGGED));
            Some(row)
        });
        let found = level.filter_map(|row| {
            Some(MarkRow {
                cards: cards(row.iter().map(|line| line.at).collect())?,
                tip: way * tip(row.last()?),
            })
        });
        rows.extend(found.take(ROWS));
    }
    rows
}

/// The equal spans that account for the most cuts. Where bleed is marked too, those are the inner
/// ones.
fn cards(mut cuts: Vec<f64>) -> Option<Vec<(f64, f64)>> {
    cuts.sort_by(f64::total_cmp);
    let cuts: Vec<f64> = cuts
        .chunk_by(|a, b| b - a < 0.4)
        .map(|same| same[0].midpoint(same[same.len() - 1]))
        .collect();
    if cuts.len() > 2 * limits::PDF_GRID as usize {
        return None;
    }
    let lengths = cuts
        .iter()
        .flat_map(|from| cuts.iter().map(move |to| to - from));
    let with_length = |length: f64| {
        let mut spans: Vec<(f64, f64)> = Vec::new();
        for from in &cuts {
            let to = cuts.iter().find(|to| (*to - from - length).abs() < 0.45);
            if spans.last().is_none_or(|last| last.1 <= *from) {
                spans.extend(to.map(|to| (*from, *to)));
            }
        }
        spans
    };
    let is_close_set = |spans: &Vec<(f64, f64)>| {
        let mut pairs = spans.windows(2);
        pairs.all(|pair| pair[1].0 - pair[0].1 < 0.7 * (pair[0].1 - pair[0].0))
    };
    let merit = |spans: &Vec<(f64, f64)>| {
        let shared = spans.windows(2).filter(|pair| pair[0].1 == pair[1].0);
        let length = spans[0].1 - spans[0].0;
        (2 * spans.len() - shared.count(), -(length * 100.0) as i64)
    };
    lengths
        .filter(|length| *length >= SMALLEST)
        .map(with_length)
        .filter(|spans| !spans.is_empty() && is_close_set(spans))
        .max_by_key(merit)
}

/// The thin lines in a picture of the page that have nothing else close by, as letters do.
fn seen(image: &PageImage, grey: &[u8], axis: Axis) -> Vec<Line> {
    /// In pixels: how far from a line its ground is taken, and how far that must be plain.
    const BESIDE: usize = 3;
    const CLEAR: usize = 7;
    let (lanes, length) = axis.place(image.width, image.height);
    let (sideways, onward) = axis.place(1, image.width);
    let mm = |pixels: f64| pixels / image.pixels_per_mm;
    // The line's middle, in pixels from this one.
    let middle = |at: usize| {
        let own = grey[at];
        let before = grey[at - BESIDE * sideways];
        let after = grey[at + BESIDE * sideways];
        let depth = before.min(after).saturating_sub(own);
        let depth = depth.max(own.saturating_sub(before.max(after)));
        let is_plain = |step: usize| {
            grey[at - step * sideways].abs_diff(before) < depth / 2
                && grey[at + step * sideways].abs_diff(after) < depth / 2
        };
        if depth < 20 || before.abs_diff(after) > depth / 2 || !(BESIDE..=CLEAR).all(is_plain) {
            return None;
        }
        let weight = |step: usize| {
            f64::from(grey[at + step * sideways - BESIDE * sideways].abs_diff(before))
        };
        let moment: f64 = (0..=2 * BESIDE)
            .map(|step| step as f64 * weight(step))
            .sum();
        Some(moment / (0..=2 * BESIDE).map(weight).sum::<f64>() - BESIDE as f64)
    };
    let mut lines = Vec::new();
    let mut is_line = vec![false; length];
    for lane in CLEAR..lanes.saturating_sub(CLEAR) {
        let at = |step: usize| lane * sideways + step * onward;
        for (step, flag) in is_line.iter_mut().enumerate() {
            let own = grey[at(step)];
            *flag = own.abs_diff(grey[at(step) + BESIDE * sideways]) >= 20
                && middle(at(step)).is_some();
        }
        for (from, to) in runs(&is_line).filter(|(from, to)| mm((to - from) as f64) >= 0.9) {
            let offset: f64 = (from..to).filter_map(|step| middle(at(step))).sum();
            lines.push(Line {
                at: mm(lane as f64 + 0.5 + offset / (to - from) as f64),
                from: mm(from as f64),
                to: mm(to as f64),
            });
        }
    }
    lines
}
