//! How much of each pixel is inside an outline, as resvg's own tiny-skia finds it.

use std::cell::Cell;

use resvg::tiny_skia::{FillRule, IntRect, IntSize, Mask};

use crate::base::geometry::{Path, Transform, pixel_count};

/// tiny-skia smooths an edge by looking at this many points along each side of a pixel.
const FINE: u32 = 4;
/// Smoothing an edge across one row costs about as much as counting the points of this many pixels.
const PIXELS_PER_CROSSING: f32 = 64.0;
/// The points of more would not stay in the processor's cache.
const MOST_COUNTED_PIXELS: f32 = 6e4;

thread_local! {
    static POINTS: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Whether an outline has so much edge for its `area` that it is quicker to draw it large, with
/// hard edges, and count the points. `transform` is to pixels.
pub(super) fn is_intricate(outline: &Path, transform: Transform, area: IntRect) -> bool {
    let rise = |pair: &[usvg::tiny_skia_path::Point]| {
        let step = pair[1] - pair[0];
        (transform.ky * step.x + transform.sy * step.y).abs()
    };
    let crossings: f32 = outline.points().windows(2).map(rise).sum();
    pixel_count(area) <= (crossings * PIXELS_PER_CROSSING).min(MOST_COUNTED_PIXELS)
}

/// For each pixel of `area`, row by row. `transform` is to the pixels that it is among.
pub(super) fn of(
    outline: &Path,
    rule: FillRule,
    transform: Transform,
    area: IntRect,
) -> Option<Vec<u8>> {
    let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
    if !is_intricate(outline, transform, area) {
        let mut mask = Mask::new(area.width(), area.height())?;
        mask.fill_path(outline, rule, true, transform);
        return Some(mask.take());
    }
    let size = IntSize::from_wh(area.width() * FINE, area.height() * FINE)?;
    let mut points = POINTS.take();
    points.clear();
    points.resize(size.width() as usize * size.height() as usize, 0);
    let mut mask = Mask::from_vec(points, size)?;
    mask.fill_path(
        outline,
        rule,
        false,
        transform.post_scale(FINE as f32, FINE as f32),
    );
    let coverage = counted(mask.data(), area.width() as usize);
    POINTS.set(mask.take());
    Some(coverage)
}

/// `points` are each 0 or 255, and `width` is in pixels.
fn counted(points: &[u8], width: usize) -> Vec<u8> {
    let points = points.as_chunks::<4>().0;
    let mut coverage = vec![0; points.len() / 4];
    for (row, lines) in coverage
        .chunks_exact_mut(width)
        .zip(points.chunks_exact(4 * width))
    {
        count_row(lines, row);
    }
    coverage
}

/// Left as a function of its own, it is compiled to do several pixels at once.
#[inline(never)]
fn count_row(lines: &[[u8; 4]], row: &mut [u8]) {
    let (upper, lower) = lines.split_at(2 * row.len());
    let ((a, b), (c, d)) = (upper.split_at(row.len()), lower.split_at(row.len()));
    let ones = |points: &[u8; 4]| u32::from_le_bytes(*points) & 0x0101_0101;
    for ((((share, a), b), c), d) in row.iter_mut().zip(a).zip(b).zip(c).zip(d) {
        let columns = ones(a) + ones(b) + ones(c) + ones(d);
        let halves = columns + (columns >> 16);
        let count = (halves + (halves >> 8)) & 0xff;
        *share = (count * 16 - count / 16) as u8;
    }
}
