//! A drawn layer, kept as runs so that stamping it on a face is little more than copying.

use resvg::tiny_skia::IntRect;

use super::grid::PixelGrid;
use crate::model::artwork::Window;

/// Premultiplied RGBA.
pub(crate) type Pixel = [u8; 4];

/// Shorter stretches of one colour are not worth a run of their own.
const SHORTEST_FILL: usize = 24;

pub(super) struct Sprite {
    pub runs: Vec<PixelRun>,
    pub pixels: Vec<Pixel>,
    /// Its place, if it is a photograph.
    pub photograph: Option<IntRect>,
}

pub(super) struct PixelRun {
    /// Its first pixel on the face.
    at: usize,
    length: usize,
    kind: RunKind,
}

#[derive(PartialEq)]
enum RunKind {
    Fill(Pixel),
    /// Opaque pixels, from that index.
    Copy(usize),
    Blend(usize),
}

impl Sprite {
    /// From premultiplied pixels that take up `area` of the grid.
    pub fn new(mut rgba: Vec<u8>, area: IntRect, window: Option<Window>, grid: &PixelGrid) -> Self {
        let mut sprite = Self {
            runs: Vec::new(),
            pixels: Vec::new(),
            photograph: None,
        };
        for (row, y) in rgba
            .as_chunks_mut::<4>()
            .0
            .chunks_exact_mut(area.width() as usize)
            .zip(area.top()..)
        {
            if let Some(window) = window {
                mask_row(row, area.left(), y, window, grid);
            }
            let at = y as usize * grid.width as usize + area.left() as usize;
            let mut x = 0;
            let mut mixed_from = 0;
            for same in row.chunk_by(|a, b| a == b) {
                if same.len() >= SHORTEST_FILL {
                    sprite.add_mixed(at + mixed_from, &row[mixed_from..x]);
                    sprite.add_fill(at + x, same.len(), same[0]);
                    mixed_from = x + same.len();
                }
                x += same.len();
            }
            sprite.add_mixed(at + mixed_from, &row[mixed_from..]);
        }
        sprite
    }

    fn add_fill(&mut self, at: usize, length: usize, color: Pixel) {
        match self.runs.last_mut() {
            _ if color[3] == 0 => {}
            Some(last) if last.kind == RunKind::Fill(color) && last.at + last.length == at => {
                last.length += length
            }
            _ => self.runs.push(PixelRun {
                at,
                length,
                kind: RunKind::Fill(color),
            }),
        }
    }

    fn add_mixed(&mut self, mut at: usize, pixels: &[Pixel]) {
        for alike in pixels.chunk_by(|a, b| (a[3] == 255) == (b[3] == 255)) {
            let kind = if alike[0][3] == 255 {
                RunKind::Copy(self.pixels.len())
            } else {
                RunKind::Blend(self.pixels.len())
            };
            self.runs.push(PixelRun {
                at,
                length: alike.len(),
                kind,
            });
            self.pixels.extend_from_slice(alike);
            at += alike.len();
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.runs[..]) + size_of_val(&self.pixels[..])
    }

    /// Whether it hides the whole face.
    pub fn covers(&self, grid: &PixelGrid) -> bool {
        let opaque = self
            .runs
            .iter()
            .filter(|run| matches!(run.kind, RunKind::Fill([.., 255]) | RunKind::Copy(_)));
        opaque.map(|run| run.length).sum::<usize>() == grid.width as usize * grid.height as usize
    }

    pub fn stamp(&self, face: &mut [u8]) {
        let face = face.as_chunks_mut::<4>().0;
        for run in &self.runs {
            let target = &mut face[run.at..run.at + run.length];
            match run.kind {
                RunKind::Fill(color @ [.., 255]) => target.fill(color),
                RunKind::Fill(color) => {
                    for under in target.iter_mut() {
                        *under = over(color, *under);
                    }
                }
                RunKind::Copy(from) => {
                    target.copy_from_slice(&self.pixels[from..from + run.length])
                }
                RunKind::Blend(from) => {
                    for (under, top) in target.iter_mut().zip(&self.pixels[from..]) {
                        *under = over(*top, *under);
                    }
                }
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

/// Every channel times `share` / 255, rounded; two channels at a time.
pub(super) fn scaled(pixel: Pixel, share: u8) -> Pixel {
    let pixel = u32::from_le_bytes(pixel);
    let share = u32::from(share);
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff) * share + 0x0080_0080;
        (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
    };
    (pair(pixel) | pair(pixel >> 8) << 8).to_le_bytes()
}

/// One premultiplied pixel on another.
pub(crate) fn over(top: Pixel, under: Pixel) -> Pixel {
    let under = scaled(under, 255 - top[3]);
    std::array::from_fn(|channel| top[channel].saturating_add(under[channel]))
}
