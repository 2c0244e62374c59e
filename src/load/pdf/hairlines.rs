//! The thin lines that a page's pixels show, however they were drawn.

use crate::assets::pdf::{Axis, Line, PageImage};

/// In pixels: how far from a line its ground is taken, and how far that must be plain. The strokes
/// of letters have others close by.
const BESIDE: usize = 3;
const CLEAR: usize = 7;
/// The least difference between a line and its ground.
const DEPTH: u8 = 20;
/// The longest dash of a dashed line, and the widest space, in millimetres.
const DASH: f64 = 6.0;
const SPACE: f64 = 3.5;
/// Two lines that are closer than this are one, seen twice.
const NARROWEST_GUTTER: f64 = 0.8;
/// The shortest line that may be the side of a card.
const LONG: f64 = 20.0;

/// By the [`Axis`] on which each is `at`. A dashed line is one line.
pub(super) fn find(image: &PageImage) -> [Vec<Line>; 2] {
    let mut grey = Vec::with_capacity(image.width * image.height);
    for &[red, green, blue, _] in image.rgba.as_chunks().0 {
        let darker = if red < green { red } else { green };
        grey.push(if darker < blue { darker } else { blue });
    }
    let [upright, level] = Axis::BOTH.map(|axis| along(image, &grey, axis));
    let [upright, level] = [parted(&upright, &level), parted(&level, &upright)];
    [meeting(&upright, &level), meeting(&level, &upright)]
}

/// The lines of one direction.
#[derive(Default)]
struct Lines {
    solid: Vec<Line>,
    dashed: Vec<Line>,
}

/// All of `lines`, with each dashed one parted where it crosses a narrow gutter. That is as short as
/// a space between dashes, so the sides of two cards have been taken for one line.
fn parted(lines: &Lines, crossing: &Lines) -> Vec<Line> {
    let mut parted = lines.solid.clone();
    for line in &lines.dashed {
        let crosses = |other: &&Line| {
            (other.from - SPACE..other.to + SPACE).contains(&line.at)
                && (line.from..line.to).contains(&other.at)
        };
        let mut places = Vec::from_iter(crossing.dashed.iter().filter(crosses).map(|own| own.at));
        places.sort_by(f64::total_cmp);
        let mut from = line.from;
        for pair in places.windows(2) {
            if (NARROWEST_GUTTER..=SPACE).contains(&(pair[1] - pair[0])) {
                parted.push(Line {
                    from,
                    to: pair[0],
                    ..*line
                });
                from = pair[1];
            }
        }
        parted.push(Line { from, ..*line });
    }
    parted
}

/// `lines`, with each long one taken on to a line across its end. A dashed outline is open at its
/// corners.
fn meeting(lines: &[Line], crossing: &[Line]) -> Vec<Line> {
    let is_long = |line: &&Line| line.to - line.from >= LONG;
    let crossing: Vec<&Line> = crossing.iter().filter(is_long).collect();
    let met = |line: &Line, end: f64| {
        let beside = |other: &&&Line| (other.from - SPACE..other.to + SPACE).contains(&line.at);
        let places = crossing.iter().filter(beside).map(|other| other.at);
        let nearest = places.min_by(|a, b| (a - end).abs().total_cmp(&(b - end).abs()));
        nearest
            .filter(|at| (at - end).abs() <= SPACE)
            .unwrap_or(end)
    };
    let closed = |line: &Line| Line {
        from: met(line, line.from).min(line.from),
        to: met(line, line.to).max(line.to),
        ..*line
    };
    lines
        .iter()
        .map(|line| if is_long(&line) { closed(line) } else { *line })
        .collect()
}

fn along(image: &PageImage, grey: &[u8], axis: Axis) -> Lines {
    let (lanes, length) = axis.place(image.width, image.height);
    let (sideways, onward) = axis.place(1, image.width);
    let mm = |pixels: f64| pixels / image.pixels_per_mm;
    let mut lines = Lines::default();
    for lane in CLEAR..lanes.saturating_sub(CLEAR) {
        let mut pieces = Vec::new();
        let mut step = 0;
        while step < length {
            let from = step;
            let mut offsets = 0.0;
            while step < length
                && let at = lane * sideways + step * onward
                && grey[at] != grey[at + BESIDE * sideways]
                && let Some(offset) = middle(grey, at, sideways)
            {
                offsets += offset;
                step += 1;
            }
            if step - from >= 2 {
                pieces.push(Line {
                    at: mm(lane as f64 + 0.5 + offsets / (step - from) as f64),
                    from: mm(from as f64),
                    to: mm(step as f64),
                });
            }
            step += 1;
        }
        join(&pieces, &mut lines);
    }
    lines
}

/// If the pixel `at` is on a line, how many pixels from it the line's middle is.
fn middle(grey: &[u8], at: usize, sideways: usize) -> Option<f64> {
    let own = grey[at];
    let before = grey[at - BESIDE * sideways];
    let after = grey[at + BESIDE * sideways];
    if (own < before) != (own < after) {
        return None;
    }
    let depth = own.abs_diff(before).min(own.abs_diff(after));
    let is_plain = |step: usize| {
        grey[at - step * sideways].abs_diff(before) < depth / 2
            && grey[at + step * sideways].abs_diff(after) < depth / 2
    };
    if depth < DEPTH || before.abs_diff(after) > depth / 2 || !(BESIDE..=CLEAR).all(is_plain) {
        return None;
    }
    let first = at - BESIDE * sideways;
    let weight = |step: usize| f64::from(grey[first + step * sideways].abs_diff(before));
    let moment: f64 = (0..=2 * BESIDE)
        .map(|step| step as f64 * weight(step))
        .sum();
    Some(moment / (0..=2 * BESIDE).map(weight).sum::<f64>() - BESIDE as f64)
}

/// Adds the pieces of one lane to `lines`, with dashes joined and specks left out.
fn join(pieces: &[Line], lines: &mut Lines) {
    let is_dash = |piece: &Line| piece.to - piece.from <= DASH;
    for run in pieces.chunk_by(|a, b| is_dash(a) && is_dash(b) && b.from - a.to <= SPACE) {
        let from = run[0].from;
        let to = run[run.len() - 1].to;
        if run.len() >= 5 && to - from >= LONG {
            let at = run.iter().map(|dash| dash.at).sum::<f64>() / run.len() as f64;
            lines.dashed.push(Line { at, from, to });
        } else {
            let is_line = |piece: &&Line| piece.to - piece.from >= 0.9;
            lines.solid.extend(run.iter().filter(is_line));
        }
    }
}
