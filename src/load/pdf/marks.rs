//! Finds cards by crop marks, crosses or cutting lines, all of which reach out past the cards.

use kurbo::Rect;

use super::layout::{Evidence, Layout, crossed};
use super::sheet::Sheet;
use super::sizes::SMALLEST;
use crate::assets::pdf::Line;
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
    longest: f64,
}

impl MarkRow {
    fn reaches_past(&self, other: &Self) -> bool {
        let first = other.cards[0].0;
        let last = other.cards[other.cards.len() - 1].1;
        self.tip < first - REACH || self.tip > last + REACH
    }
}

pub(super) fn find(sheet: &Sheet) -> Option<Layout> {
    among(&sheet.tracing.lines, false, sheet).or_else(|| among(&sheet.hairlines, true, sheet))
}

fn among(lines: &[Vec<Line>; 2], is_measured: bool, sheet: &Sheet) -> Option<Layout> {
    let [upright, level] = lines.each_ref().map(|lines| rows(lines));
    let pairs = upright
        .iter()
        .flat_map(|columns| level.iter().map(move |rows| (columns, rows)));
    let layouts = pairs
        .filter(|(columns, rows)| columns.reaches_past(rows) && rows.reaches_past(columns))
        .filter_map(|(columns, rows)| {
            let slots = crossed(&columns.cards, &rows.cards);
            let layout = Layout::new(slots, Evidence::Marks, is_measured)?;
            // In pixels, the stem of a lone letter looks like a short mark.
            let may_be_letters = is_measured && columns.longest.min(rows.longest) < SMALLEST;
            is_in_the_clear(layout.bounds(), may_be_letters, sheet).then_some(layout)
        });
    layouts
        .filter(|layout| layout.size.max_side() < 4.0 * layout.size.min_side())
        .max_by_key(|layout| layout.slots.len())
}

/// Whether little is printed round the cards. The inner lines of a grid also reach past each other.
fn is_in_the_clear(cards: Rect, is_doubtful: bool, sheet: &Sheet) -> bool {
    let ring = cards.inset(11.0).area() - cards.inset(5.0).area();
    let inked = (sheet.ink_outside(&[cards], 5.0) - sheet.ink_outside(&[cards], 11.0)) / ring;
    let share = sheet.share_within(&[cards], 11.0);
    (share > 0.6 && inked < 0.15 && !is_doubtful) || (share > 0.93 && inked < 0.5)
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
                longest: row
                    .iter()
                    .map(|line| line.to - line.from)
                    .fold(0.0, f64::max),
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
