//! How much of each pixel is inside an outline, as resvg's own tiny-skia finds it.

mod upright;

use std::cell::Cell;
use std::iter::repeat_n;
use std::ops::Range;

use resvg::tiny_skia::{FillRule, IntRect, IntSize, Mask};

use super::pixel;
use crate::base::geometry::{Path, Point, Transform};

/// tiny-skia smooths an edge by looking at this many points along each side of a pixel.
const FINE: u32 = 4;
/// Smoothing an edge across one row costs about as much as counting the points of this many pixels.
const PIXELS_PER_CROSSING: f32 = 64.0;
/// The points of more would not stay in the processor's cache.
const MOST_COUNTED_PIXELS: f32 = 6e4;

thread_local! {
    static POINTS: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// An outline that is ready to be drawn in an area of pixels.
pub(super) struct Silhouette {
    /// In pixels from the area's corner, and with only one row of each of `stretches`.
    outline: Path,
    /// That of the area, shortened likewise.
    size: IntSize,
    stretches: Vec<Range<usize>>,
    /// Whether it has so much edge for its size that it is quicker to draw it large, with hard
    /// edges, and count the points.
    is_intricate: bool,
}

impl Silhouette {
    /// `transform` is to the pixels that `area` is among.
    pub fn new(outline: &Path, transform: Transform, area: IntRect) -> Option<Self> {
        let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
        let mut outline = outline.clone().transform(transform)?;
        let height = area.height() as usize;
        let mut stretches = Vec::new();
        if height > 2 * upright::SHORTEST_STRETCH {
            stretches = upright::stretches(&outline, height);
        }
        if !stretches.is_empty() {
            outline = upright::shortened(&outline, &stretches)?;
        }
        let rows = height - upright::rows_saved(&stretches);
        let rise = |pair: &[Point]| (pair[1].y - pair[0].y).abs();
        let crossings: f32 = outline.points().windows(2).map(rise).sum();
        let pixels = area.width() as f32 * rows as f32;
        Some(Self {
            outline,
            size: IntSize::from_wh(area.width(), rows as u32)?,
            stretches,
            is_intricate: pixels <= (crossings * PIXELS_PER_CROSSING).min(MOST_COUNTED_PIXELS),
        })
    }

    /// Whether finding its coverage is quicker than having tiny-skia paint it.
    pub fn has_shortcut(&self) -> bool {
        self.is_intricate || 2 * upright::rows_saved(&self.stretches) > self.size.height() as usize
    }

    pub fn coverage(self, rule: FillRule) -> Option<Coverage> {
        let (width, height) = self.size.dimensions();
        let shares = if self.is_intricate {
            let size = IntSize::from_wh(width * FINE, height * FINE)?;
            let mut points = POINTS.take();
            points.clear();
            points.resize(size.width() as usize * size.height() as usize, 0);
            let mut mask = Mask::from_vec(points, size)?;
            let enlargement = Transform::from_scale(FINE as f32, FINE as f32);
            let large = self.outline.transform(enlargement)?;
            mask.fill_path(&large, rule, false, Transform::identity());
            let shares = counted(mask.data(), width as usize);
            POINTS.set(mask.take());
            shares
        } else {
            let mut mask = Mask::new(width, height)?;
            mask.fill_path(&self.outline, rule, true, Transform::identity());
            mask.take()
        };
        Some(Coverage {
            shares,
            width: width as usize,
            stretches: self.stretches,
        })
    }
}

/// A share from 0 to 255 for each pixel of an area.
pub(super) struct Coverage {
    /// Row by row, with only one row of each of `stretches`.
    shares: Vec<u8>,
    width: usize,
    stretches: Vec<Range<usize>>,
}

impl Coverage {
    /// `transform` is to the pixels that `area` is among.
    pub fn of(outline: &Path, rule: FillRule, transform: Transform, area: IntRect) -> Option<Self> {
        Silhouette::new(outline, transform, area)?.coverage(rule)
    }

    pub fn whole(area: IntRect) -> Self {
        Self {
            shares: vec![255; area.width() as usize],
            width: area.width() as usize,
            stretches: Vec::from_iter(Some(0..area.height() as usize)),
        }
    }

    pub fn fade(&mut self, opacity: u8) {
        for share in self.shares.iter_mut().filter(|_| opacity < 255) {
            *share = pixel::times(*share, opacity);
        }
    }

    /// From the top down.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (self.distinct_rows()).flat_map(|(row, times)| repeat_n(row, times))
    }

    /// The same, with each stretch as one row and the times that it comes.
    pub fn distinct_rows(&self) -> impl Iterator<Item = (&[u8], usize)> {
        let mut stretches = self.stretches.iter().peekable();
        let mut y = 0;
        self.shares.chunks_exact(self.width).map(move |row| {
            let stretch = stretches.next_if(|stretch| stretch.start == y);
            let times = stretch.map_or(1, Range::len);
            y += times;
            (row, times)
        })
    }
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

#[cfg(test)]
mod tests;
