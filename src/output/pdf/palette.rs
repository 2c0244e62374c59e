//! The colours of a picture that has few, and which of them each pixel is.

use rustc_hash::FxHashMap;

use crate::render::{Pixel, STEP};

const SLOTS: usize = 4096;

pub(super) struct Palette {
    pub colors: Vec<Pixel>,
    indexes: FxHashMap<Pixel, u8>,
    /// The last colour that was met in each slot, which is nearly always the one again.
    recent: [u32; SLOTS],
    recent_indexes: [u8; SLOTS],
}

impl Palette {
    /// With the index of each pixel; `None` if there are more than 256 colours.
    pub fn of(pixels: &[Pixel]) -> Option<(Self, Vec<u8>)> {
        let mut palette = Self {
            colors: Vec::new(),
            indexes: FxHashMap::default(),
            recent: [0; SLOTS],
            recent_indexes: [0; SLOTS],
        };
        // At first, no slot may hold a colour that belongs in it.
        palette.recent[slot(0)] = 1;
        let mut indexes = vec![0; pixels.len()];
        let (steps, rest) = pixels.as_chunks::<STEP>();
        let (index_steps, index_rest) = indexes.as_chunks_mut::<STEP>();
        for (step, indexes) in steps.iter().zip(index_steps) {
            if !palette.recall(step, indexes) {
                palette.look_up(step, indexes)?;
            }
        }
        palette.look_up(rest, index_rest)?;
        Some((palette, indexes))
    }

    /// Returns whether each pixel was the last that was met in its slot.
    #[inline]
    fn recall(&self, step: &[Pixel; STEP], indexes: &mut [u8; STEP]) -> bool {
        let first = u32::from_le_bytes(step[0]);
        let mut differences = 0;
        for pixel in step {
            differences |= u32::from_le_bytes(*pixel) ^ first;
        }
        if differences == 0 {
            *indexes = [self.recent_indexes[slot(first)]; STEP];
            return self.recent[slot(first)] == first;
        }
        let mut misses = 0;
        for (pixel, index) in step.iter().zip(indexes) {
            let color = u32::from_le_bytes(*pixel);
            misses |= self.recent[slot(color)] ^ color;
            *index = self.recent_indexes[slot(color)];
        }
        misses == 0
    }

    fn look_up(&mut self, pixels: &[Pixel], indexes: &mut [u8]) -> Option<()> {
        for (pixel, index) in pixels.iter().zip(indexes) {
            if !self.indexes.contains_key(pixel) {
                self.indexes
                    .insert(*pixel, self.colors.len().try_into().ok()?);
                self.colors.push(*pixel);
            }
            *index = self.indexes[pixel];
            let color = u32::from_le_bytes(*pixel);
            self.recent[slot(color)] = color;
            self.recent_indexes[slot(color)] = *index;
        }
        Some(())
    }
}

#[inline]
fn slot(color: u32) -> usize {
    (color.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::tests::seeded(128))]

        #[test]
        fn every_pixel_comes_back_unless_there_are_too_many_colours(
            runs in prop::collection::vec((any::<u8>(), 0..3u8, 1..40usize), 0..400),
        ) {
            let run = |&(red, green, length)| vec![[red, green, 0, red]; length];
            let pixels: Vec<Pixel> = runs.iter().flat_map(run).collect();
            let distinct = std::collections::BTreeSet::from_iter(&pixels).len();
            let back = Palette::of(&pixels).map(|(palette, indexes)| {
                Vec::from_iter(indexes.iter().map(|index| palette.colors[usize::from(*index)]))
            });
            prop_assert_eq!(back, (distinct <= 256).then(|| pixels.clone()));
        }
    }
}
