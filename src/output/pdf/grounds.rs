//! Finds the ground that faces have in common: all that is left without their own words and icons.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::raster::SMALLEST_JPEG;
use crate::base::digest::Digest;
use crate::base::geometry::pixel_count;
use crate::model::artwork::{Artwork, Content, Layer};
use crate::render::{PixelGrid, reach};

/// Fewer faces than this are as cheap to store whole.
const FEWEST_FACES: usize = 4;
/// As shares of a face.
const LARGEST_DETAIL: f32 = 0.05;
const LARGEST_EMBLEM: f32 = 0.4;

pub(super) struct Ground {
    /// Of the artwork and its pixels.
    pub key: Digest,
    pub artwork: Artwork,
    pub grid: PixelGrid,
}

/// What a layer is to a ground.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// It is in the ground only if every face has it.
    Detail(Digest),
    /// Every face has shapes of its own in this place. The ground has those of the first, as they
    /// tend to differ only in a letter or a sign.
    Emblem(Digest),
    /// Faces that differ in it have different grounds.
    Large(Digest),
}

impl Part {
    fn of(layer: &Layer, grid: &PixelGrid) -> Self {
        let is_text = matches!(layer.content, Content::Text(_));
        let Some(area) = (!is_text).then(|| reach(layer, grid)).flatten() else {
            return Self::Detail(layer.digest());
        };
        let share = pixel_count(area) / grid.area().map_or(1.0, pixel_count);
        match &layer.content {
            Content::Photo(_) if area.width().min(area.height()) >= SMALLEST_JPEG => {
                Self::Large(layer.digest())
            }
            _ if share <= LARGEST_DETAIL => Self::Detail(layer.digest()),
            Content::Shapes(_) if share <= LARGEST_EMBLEM => {
                Self::Emblem(Digest::default().rect(area.to_rect()))
            }
            _ => Self::Large(layer.digest()),
        }
    }
}

/// The ground of each face, if it shares one.
pub(super) fn find(faces: &[(&Artwork, PixelGrid)]) -> Vec<Option<Arc<Ground>>> {
    let mut grounds = vec![None; faces.len()];
    if faces.len() < FEWEST_FACES {
        return grounds;
    }
    let frames: Vec<Option<Digest>> = faces
        .par_iter()
        .map(|(artwork, grid)| frame(artwork, grid))
        .collect();
    let mut families = FxHashMap::<Digest, Vec<usize>>::default();
    for (index, frame) in frames.into_iter().enumerate() {
        if let Some(frame) = frame {
            families.entry(frame).or_default().push(index);
        }
    }
    for family in families.values().filter(|all| all.len() >= FEWEST_FACES) {
        let (first, grid) = faces[family[0]];
        let mut common: Vec<_> = parts(first, &grid).zip(&first.layers).collect();
        for index in &family[1..] {
            keep_those_of(faces[*index].0, &grid, &mut common);
        }
        let layers = common.into_iter().map(|(_, layer)| layer.clone());
        let artwork = Artwork::new(first.size, first.shape, layers.collect());
        let ground = Arc::new(Ground {
            key: artwork.digest.and(grid.digest()),
            artwork,
            grid,
        });
        for index in family {
            grounds[*index] = Some(ground.clone());
        }
    }
    grounds
}

impl Ground {
    /// The layers of `face` that it does not have. It differs from the face nowhere else.
    pub fn lacks<'a>(&self, face: &'a Artwork) -> Vec<&'a Layer> {
        let common = parts(&self.artwork, &self.grid).zip(&self.artwork.layers);
        let mut common = common.peekable();
        let own = parts(face, &self.grid)
            .zip(&face.layers)
            .filter(|(part, layer)| {
                let match_in_ground = common.next_if(|(other, _)| other == part);
                match_in_ground.is_none_or(|(_, other)| other.digest() != layer.digest())
            });
        own.map(|(_, layer)| layer).collect()
    }
}

fn parts(face: &Artwork, grid: &PixelGrid) -> impl Iterator<Item = Part> {
    face.layers.iter().map(|layer| Part::of(layer, grid))
}

/// The same for faces that can share a ground; `None` if it cannot be drawn a part at a time.
fn frame(face: &Artwork, grid: &PixelGrid) -> Option<Digest> {
    let blends = |layer: &Layer| matches!(&layer.content, Content::Shapes(shapes) if shapes.blends);
    if face.layers.iter().any(blends) {
        return None;
    }
    let size = [face.size.width, face.size.height];
    let start = grid.digest().bytes(face.shape.name()).floats(&size);
    Some(parts(face, grid).fold(start, |digest, part| match part {
        Part::Detail(_) => digest,
        Part::Emblem(own) | Part::Large(own) => digest.and(own),
    }))
}

/// Keeps those of `common` that `face` has too, in the same order.
fn keep_those_of(face: &Artwork, grid: &PixelGrid, common: &mut Vec<(Part, &Layer)>) {
    let mut places = FxHashMap::<Part, Vec<usize>>::default();
    for (place, part) in parts(face, grid).enumerate() {
        places.entry(part).or_default().push(place);
    }
    let mut next = 0;
    common.retain(|(part, _)| {
        let places = places.get(part).map_or(&[][..], Vec::as_slice);
        let place = places.get(places.partition_point(|place| *place < next));
        place.inspect(|place| next = *place + 1).is_some()
    });
}
