//! The drawn layers of the faces that were last shown. The next face mostly has the same ones,
//! whether it is the same card with another word, or the next card of the deck.

use std::collections::VecDeque;
use std::iter::repeat_n;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::digest::Digest;
use crate::model::artwork::{Artwork, Content};
use crate::render::{PixelGrid, Rasteriser};

/// The sizes of picture that are kept for: the editor's, and those of a few sets in the gallery.
const SIZES: usize = 4;
/// A rasteriser keeps a layer for as many faces as it is promised.
const PROMISED_FACES: usize = 200;
/// Larger pictures are rare, and their layers take much room.
const MOST_PIXELS: u64 = 4_000_000;

/// With the latest first.
#[derive(Default)]
pub(crate) struct RecentLayers(Mutex<VecDeque<Kept>>);

/// What is kept for one size of picture.
struct Kept {
    grid: Digest,
    rasteriser: Arc<Rasteriser>,
    /// The layers that the rasteriser keeps.
    layers: Vec<Digest>,
    faces_left: usize,
    /// The layers of the last face.
    last: Vec<Digest>,
}

impl RecentLayers {
    fn all(&self) -> MutexGuard<'_, VecDeque<Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For drawing `artwork` once.
    pub(super) fn rasteriser(&self, artwork: &Artwork, grid: PixelGrid) -> Arc<Rasteriser> {
        if u64::from(grid.width) * u64::from(grid.height) > MOST_PIXELS {
            return Arc::default();
        }
        let layers = artwork.layers.iter();
        let layers = layers.filter(|layer| !matches!(layer.content, Content::Text(_)));
        let mut layers = Vec::from_iter(layers.map(|layer| layer.digest()));
        layers.sort_unstable();

        let mut all = self.all();
        let place = all.iter().position(|own| own.grid == grid.digest());
        let known = place.and_then(|place| all.remove(place));
        let mut kept = known
            .filter(|own| own.suits(&layers))
            .unwrap_or_else(|| Kept {
                grid: grid.digest(),
                rasteriser: Rasteriser::new(repeat_n((artwork, grid), PROMISED_FACES)).into(),
                layers: layers.clone(),
                faces_left: PROMISED_FACES,
                last: Vec::new(),
            });
        kept.faces_left -= 1;
        kept.last = layers;
        let rasteriser = kept.rasteriser.clone();
        all.push_front(kept);
        all.truncate(SIZES);
        rasteriser
    }

    pub(super) fn forget(&self, grid: PixelGrid) {
        self.all().retain(|own| own.grid != grid.digest());
    }
}

impl Kept {
    /// A layer that comes twice in a row is likely to come again, and so is worth a new start.
    fn suits(&self, layers: &[Digest]) -> bool {
        let is_missed = |layer: &Digest| {
            self.last.binary_search(layer).is_ok() && self.layers.binary_search(layer).is_err()
        };
        self.faces_left > 0 && !layers.iter().any(is_missed)
    }
}
