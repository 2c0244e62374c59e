//! Compresses an image without loss, each row as its difference from the one above.
//!
//! Where rows repeat, the image is cut into bands. The faces of a deck have most of those in
//! common, and each is compressed once.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::deflate::{self, DeflatedPart};
use crate::base::digest::Digest;
use crate::render::{Pixel, STEP, without_alpha};

/// PNG's number for that filter.
const UP: u8 = 2;
const BATCH_BYTES: usize = 96 << 10;
/// Fewer repeats of a row are not worth a cut, which parts lines of text that compress well
/// together.
const FEWEST_REPEATS: usize = 14;
const LARGEST_KEPT_BYTES: usize = 16 << 10;
/// A taller band is seldom met again, and is not worth looking for.
const MOST_KEPT_ROWS: usize = 256;
const MOST_KEPT: usize = 400;

thread_local! {
    static BANDS: RefCell<FxHashMap<Digest, Rc<DeflatedPart>>> = RefCell::default();
}

/// What is stored of each pixel.
#[derive(Clone, Copy)]
pub(super) enum Channels {
    /// Its premultiplied colour on white paper.
    OnWhite,
    Color,
    Alpha,
}

impl Channels {
    pub fn count(self) -> usize {
        if matches!(self, Self::Alpha) { 1 } else { 3 }
    }
}

pub(super) fn compressed(rgba: &[u8], width: usize, channels: Channels) -> Vec<u8> {
    let rows: Vec<&[Pixel]> = rgba.as_chunks().0.chunks_exact(width).collect();
    let repeats: Vec<bool> = (0..rows.len())
        .map(|y| y > 0 && rows[y].as_flattened() == rows[y - 1].as_flattened())
        .collect();
    let part = |band: Range<usize>| {
        let is_flat = !repeats[band.clone()].contains(&false);
        let compress = || {
            Rc::new(DeflatedPart::new(|feed| {
                differences(&rows, &repeats, band.clone(), channels, feed)
            }))
        };
        if !is_flat && band.len() > MOST_KEPT_ROWS {
            return compress();
        }
        let shape = [width, band.len(), channels as usize].map(|number| number as f32);
        let mut key = Digest::default()
            .floats(&shape)
            .number((band.start == 0).into());
        if !is_flat {
            key = key.bytes(&rgba[band.start.saturating_sub(1) * width * 4..band.end * width * 4]);
        }
        BANDS.with_borrow_mut(|kept| {
            if let Some(part) = kept.get(&key) {
                return part.clone();
            }
            let part = compress();
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            if part.blocks.len() <= LARGEST_KEPT_BYTES {
                kept.insert(key, part.clone());
            }
            part
        })
    };
    let parts: Vec<Rc<DeflatedPart>> = bands(&repeats).into_iter().map(part).collect();
    deflate::joined(parts.iter().map(|part| &**part))
}

/// The long stretches of repeated rows, and what lies between them.
fn bands(repeats: &[bool]) -> Vec<Range<usize>> {
    let mut cuts = vec![0, repeats.len()];
    let mut y = 0;
    for stretch in repeats.chunk_by(|a, b| a == b) {
        if stretch[0] && stretch.len() >= FEWEST_REPEATS {
            cuts.extend([y, y + stretch.len()]);
        }
        y += stretch.len();
    }
    cuts.sort_unstable();
    cuts.windows(2)
        .map(|pair| pair[0]..pair[1])
        .filter(|band| !band.is_empty())
        .collect()
}

fn differences(
    rows: &[&[Pixel]],
    repeats: &[bool],
    band: Range<usize>,
    channels: Channels,
    feed: &mut dyn FnMut(&[u8]),
) {
    let width = rows[band.start].len();
    let length = 1 + width * channels.count();
    // Every channel of this is stored as 0, which is what PDF takes to be above the first row.
    let nothing = vec![
        [
            0,
            0,
            0,
            if matches!(channels, Channels::Alpha) {
                0
            } else {
                255
            }
        ];
        width
    ];
    let mut batch = Vec::with_capacity(BATCH_BYTES + length);
    for y in band {
        let start = batch.len();
        batch.resize(start + length, 0);
        batch[start] = UP;
        if !repeats[y] {
            subtract(
                rows[y],
                if y == 0 { &nothing } else { rows[y - 1] },
                channels,
                &mut batch[start + 1..],
            );
        }
        if batch.len() >= BATCH_BYTES {
            feed(&batch);
            batch.clear();
        }
    }
    feed(&batch);
}

/// `out` starts as zeros.
fn subtract(row: &[Pixel], above: &[Pixel], channels: Channels, out: &mut [u8]) {
    let one_by_one = |row: &[Pixel], above: &[Pixel], out: &mut [u8]| {
        for ((now, above), out) in row
            .iter()
            .zip(above)
            .zip(out.chunks_exact_mut(channels.count()))
        {
            let [now, above] = [*now, *above].map(|pixel| match channels {
                Channels::OnWhite => pixel.map(|channel| channel.saturating_add(255 - pixel[3])),
                Channels::Color => pixel,
                Channels::Alpha => [pixel[3]; 4],
            });
            for (channel, out) in out.iter_mut().enumerate() {
                *out = now[channel].wrapping_sub(above[channel]);
            }
        }
    };
    if matches!(channels, Channels::Alpha) {
        return one_by_one(row, above, out);
    }
    let steps = row.as_chunks::<STEP>();
    let steps_above = above.as_chunks::<STEP>();
    let (out_steps, out_rest) = out.as_chunks_mut::<{ 3 * STEP }>();
    for ((now, above), out) in steps.0.iter().zip(steps_above.0).zip(out_steps) {
        // These loops have no branches, so that they are done several pixels at a time.
        let mut changed = 0;
        let mut common = u32::MAX;
        for (now, above) in now
            .map(u32::from_le_bytes)
            .into_iter()
            .zip(above.map(u32::from_le_bytes))
        {
            changed |= now ^ above;
            common = common & now & above;
        }
        if changed != 0 && common >> 24 != 255 {
            one_by_one(now, above, out);
        } else if changed != 0 {
            let now = now.as_flattened();
            let above = above.as_flattened();
            let all = std::array::from_fn(|at| now[at].wrapping_sub(above[at]));
            without_alpha(&all, out);
        }
    }
    one_by_one(steps.1, steps_above.1, out_rest);
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;

    fn decompressed(stream: &[u8], row_bytes: usize) -> Vec<u8> {
        let mut filtered = Vec::new();
        flate2::read::ZlibDecoder::new(stream)
            .read_to_end(&mut filtered)
            .unwrap();
        let mut above = vec![0u8; row_bytes];
        let restore = |row: &[u8]| {
            assert_eq!(row[0], UP);
            for (value, change) in above.iter_mut().zip(&row[1..]) {
                *value = value.wrapping_add(*change);
            }
            above.clone()
        };
        filtered.chunks(row_bytes + 1).flat_map(restore).collect()
    }

    #[test]
    fn noise_that_fills_many_batches_comes_back_whole() {
        let noise: Vec<u8> = (0..60_000)
            .flat_map(|at| Digest::default().number(at).0.to_le_bytes())
            .collect();
        let rgb: Vec<u8> = noise
            .chunks(4)
            .flat_map(|pixel| &pixel[..3])
            .copied()
            .collect();
        assert!(decompressed(&compressed(&noise, 400, Channels::Color), 1200) == rgb);
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        /// So few kinds of row make the same band turn up in many images, under different rows.
        #[test]
        fn every_pixel_comes_back(
            stripes in prop::collection::vec((0..5usize, prop::sample::select(vec![1, 2, 20])), 1..8),
            width in 30..36usize,
        ) {
            let colors: [Pixel; 5] = [
                [0; 4],
                [9, 200, 30, 255],
                [255, 1, 77, 255],
                [0, 0, 0, 255],
                [40, 0, 90, 100],
            ];
            let row = |kind: usize| {
                (0..width).flat_map(move |x| colors[if x % 20 < 17 { kind } else { 1 + x % 2 }])
            };
            let rgba: Vec<u8> = stripes
                .iter()
                .flat_map(|&(kind, rows)| (0..rows).flat_map(move |_| row(kind)))
                .collect();
            let mut on_white = vec![0; rgba.len() / 4 * 3];
            crate::render::on_white(&rgba, &mut on_white);
            let color = rgba
                .chunks(4)
                .flat_map(|pixel| &pixel[..3])
                .copied()
                .collect();
            let alpha = rgba.chunks(4).map(|pixel| pixel[3]).collect();
            for (channels, expected) in [
                (Channels::OnWhite, on_white),
                (Channels::Color, color),
                (Channels::Alpha, alpha),
            ] {
                prop_assert!(
                    decompressed(
                        &compressed(&rgba, width, channels),
                        width * channels.count()
                    ) == expected
                );
            }
        }
    }
}
