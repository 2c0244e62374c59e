//! Small pictures of single layers, which all the faces that have those layers share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::base::digest::Digest;
use crate::base::geometry::Rect;
use crate::base::memo::Memo;
use crate::model::artwork::{Artwork, Content, Layer};
use crate::render::{PixelGrid, Raster, Rasteriser, extent};

const PIXELS_PER_MM: f32 = 3.0;
const MOST_PIXELS: f32 = 5e5;
/// Past this, all are forgotten, and drawn again when they are wanted.
const BUDGET_BYTES: usize = 24 << 20;
/// A photograph on this many faces is worth decoding for a glance.
const SHARED_BY: usize = 4;

type Drawn = Memo<Digest, Option<Arc<Raster>>>;

pub(super) struct Swatches {
    drawn: RwLock<Arc<Drawn>>,
    bytes: AtomicUsize,
    /// How many faces have each layer that holds a photograph.
    photo_uses: FxHashMap<Digest, usize>,
}

impl Swatches {
    pub fn new<'a>(faces: impl Iterator<Item = &'a Artwork>) -> Self {
        let mut photo_uses = FxHashMap::default();
        for layer in faces.flat_map(|face| &face.layers) {
            if has_photo(layer) {
                *photo_uses.entry(layer.digest()).or_default() += 1;
            }
        }
        Self {
            drawn: RwLock::default(),
            bytes: AtomicUsize::new(0),
            photo_uses,
        }
    }

    /// Whether drawing it means decoding a photograph that few faces have.
    pub fn is_dear(&self, layer: &Layer) -> bool {
        has_photo(layer) && self.photo_uses.get(&layer.digest()) < Some(&SHARED_BY)
    }

    /// That layer of `face` by itself.
    pub fn of(&self, face: &Artwork, layer: &Layer) -> Option<Arc<Raster>> {
        let drawn = self
            .drawn
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let key = layer.digest().floats(&[face.size.width, face.size.height]);
        drawn.get(key, || {
            let area = extent(layer)?.intersect(&face.bounds(0.0)?)?;
            let alone = Artwork::new(face.size, Default::default(), vec![layer.clone()]);
            let grid = grid(face, area, PIXELS_PER_MM, MOST_PIXELS);
            let mut swatch = Rasteriser::default().draw(&alone, grid).ok()?;
            swatch.rgba.shrink_to_fit();
            if self.bytes.fetch_add(swatch.rgba.len(), Ordering::Relaxed) > BUDGET_BYTES {
                self.bytes.store(0, Ordering::Relaxed);
                *self.drawn.write().unwrap_or_else(PoisonError::into_inner) = Arc::default();
            }
            Some(Arc::new(swatch))
        })
    }
}

fn has_photo(layer: &Layer) -> bool {
    match &layer.content {
        Content::Shapes(shapes) => !shapes.photos.is_empty(),
        Content::Photo(_) => true,
        Content::Text(_) => false,
    }
}

/// Pixels over `area` of a face at that density, or at less if there would be too many.
pub(super) fn grid(face: &Artwork, area: Rect, pixels_per_mm: f32, most_pixels: f32) -> PixelGrid {
    let density = pixels_per_mm.min((most_pixels / (area.width() * area.height())).sqrt());
    let pixels = |mm: f32| (mm * density).round() as u32;
    PixelGrid::exact(face.size, pixels(face.size.width), pixels(face.size.height)).covering(area)
}
