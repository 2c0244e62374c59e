//! A drawn layer, kept as runs so that stamping it on a face is little more than copying.

use resvg::tiny_skia::IntRect;

use super::grid::PixelGrid;
use super::pixel::{self, Pixel, STEP, Wash, scaled};
use crate::model::artwork::Window;

pub(super) struct Sprite {
    /// From the top down.
    runs: Vec<PixelRun>,
    rgba: Vec<u8>,
    /// Its place, if it is a photograph.
    pub photograph: Option<IntRect>,
}

/// A stretch of one row, in whole steps.
struct PixelRun {
    y: i32,
    left: i32,
    right: i32,
    kind: RunKind,
    /// Its first pixel among the sprite's, unless it is a fill.
    start: usize,
}

impl PixelRun {
    /// Adds it after `runs`, unless it is clear.
    #[inline(always)]
    fn join(self, runs: &mut Vec<Self>) {
        match runs.last_mut() {
            _ if matches!(self.kind, RunKind::Fill([.., 0])) => {}
            Some(last) if (last.kind, last.y, last.right) == (self.kind, self.y, self.left) => {
                last.right = self.right
            }
            _ => runs.push(self),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum RunKind {
    Fill(Pixel),
    /// Opaque pixels.
    Copy,
    Blend,
}

impl RunKind {
    #[inline]
    fn of(pixels: &[Pixel]) -> Self {
        let bits = pixels.iter().map(|pixel| u32::from_le_bytes(*pixel));
        let (any, all) = bits.fold((0, u32::MAX), |(any, all), bits| (any | bits, all & bits));
        match all.to_le_bytes() {
            color if any == all => Self::Fill(color),
            [.., 255] => Self::Copy,
            _ => Self::Blend,
        }
    }
}

impl Sprite {
    /// From premultiplied pixels that take up `area` of the grid.
    pub fn new(mut rgba: Vec<u8>, area: IntRect, window: Option<Window>, grid: &PixelGrid) -> Self {
        let mut runs = Vec::new();
        // The pixels that are kept move to the start, which spares fresh memory for them.
        let mut kept = 0;
        let pixels = rgba.as_chunks_mut().0;
        let width = area.width() as usize;
        for (line, y) in (0..pixels.len()).step_by(width).zip(area.top()..) {
            if let Some(window) = window {
                mask_row(&mut pixels[line..][..width], area.left(), y, window, grid);
            }
            for x in (0..width).step_by(STEP) {
                let step = line + x..line + width.min(x + STEP);
                let kind = match pixels[step.clone()].first_chunk::<STEP>() {
                    Some(whole) => RunKind::of(whole),
                    None => RunKind::of(&pixels[step.clone()]),
                };
                let left = area.left() + x as i32;
                let run = PixelRun {
                    y,
                    left,
                    right: left + step.len() as i32,
                    kind,
                    start: kept,
                };
                run.join(&mut runs);
                if !matches!(kind, RunKind::Fill(_)) {
                    pixels.copy_within(step.clone(), kept);
                    kept += step.len();
                }
            }
        }
        rgba.truncate(kept * size_of::<Pixel>());
        rgba.shrink_to_fit();
        Self {
            runs,
            rgba,
            photograph: None,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + self.rgba.len()
    }

    /// Whether it hides all of `area`.
    pub fn covers(&self, area: IntRect) -> bool {
        let is_opaque = |(run, ..): &(&PixelRun, _, _)| {
            matches!(run.kind, RunKind::Fill([.., 255]) | RunKind::Copy)
        };
        let hidden = self
            .runs_in(area)
            .filter(is_opaque)
            .map(|(.., length)| length);
        hidden.sum::<usize>() == area.width() as usize * area.height() as usize
    }

    /// Each with the start and the length of what `area` has of it.
    fn runs_in(&self, area: IntRect) -> impl Iterator<Item = (&PixelRun, i32, usize)> {
        let first = self.runs.partition_point(|run| run.y < area.top());
        let rows = self.runs[first..].iter();
        rows.take_while(move |run| run.y < area.bottom())
            .filter_map(move |run| {
                let left = run.left.max(area.left());
                let length = run.right.min(area.right()) - left;
                (length > 0).then_some((run, left, length as usize))
            })
    }

    /// `rgba` holds `area` of the face.
    pub fn stamp(&self, area: IntRect, rgba: &mut [u8]) {
        let canvas = rgba.as_chunks_mut::<4>().0;
        let pixels = self.rgba.as_chunks::<4>().0;
        for (run, left, length) in self.runs_in(area) {
            let row = (run.y - area.top()) as usize * area.width() as usize;
            let target = &mut canvas[row + (left - area.left()) as usize..][..length];
            let source = || &pixels[run.start + (left - run.left) as usize..][..length];
            match run.kind {
                RunKind::Fill(color @ [.., 255]) => target.fill(color),
                RunKind::Fill(color) => Wash::new(color).lay(target),
                RunKind::Copy => target.copy_from_slice(source()),
                RunKind::Blend => pixel::blend(source(), target),
            }
        }
    }
}

/// Fades the pixels of one row by how much of each is inside the window.
fn mask_row(row: &mut [Pixel], left: i32, y: i32, window: Window, grid: &PixelGrid) {
    let Some(rect) = window.rect.transform(grid.transform()) else {
        return;
    };
    let half_width = rect.width() / 2.0;
    let half_height = rect.height() / 2.0;
    let radius = (window.radius * grid.across)
        .min(half_width)
        .min(half_height);
    let below = (y as f32 + 0.5 - rect.top() - half_height).abs() - half_height + radius;
    let coverage = |x: usize| {
        let beside =
            (left as f32 + x as f32 + 0.5 - rect.left() - half_width).abs() - half_width + radius;
        let distance = if beside > 0.0 && below > 0.0 {
            beside.hypot(below)
        } else {
            beside.max(below)
        } - radius;
        ((0.5 - distance).clamp(0.0, 1.0) * 255.0).round() as u8
    };
    // The window is convex, so each row is whole between the first and last whole pixels.
    let first = (0..row.len())
        .find(|x| coverage(*x) == 255)
        .unwrap_or(row.len());
    let last = (first..row.len())
        .rfind(|x| coverage(*x) == 255)
        .unwrap_or(first);
    for x in (0..first).chain(last..row.len()) {
        row[x] = scaled(row[x], coverage(x));
    }
}
