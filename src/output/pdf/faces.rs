//! Draws each distinct face of a document once, on all cores.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::{BATCH, PdfContents, Section};
use super::document::Assembly;
use super::fonts::Subsets;
use super::ops::{self, Ops};
use super::raster::{self, Jpegs};
use super::resource::Resource;
use super::vector::Vectors;
use crate::base::digest::Digest;
use crate::base::geometry::BLEED;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::impose::Placement;
use crate::model::artwork::Artwork;
use crate::model::game::Kind;
use crate::model::print::Settings;
use crate::render::{PixelGrid, Rasteriser};

/// A face, or for a board the part of it on one page, as it will be drawn.
pub(super) struct Plate<'a> {
    key: Digest,
    pub artwork: &'a Artwork,
    /// None for vectors.
    grid: Option<PixelGrid>,
    has_bleed: bool,
    uses: usize,
}

impl<'a> Plate<'a> {
    pub fn new(section: &Section<'a>, placement: &Placement, settings: &Settings) -> Option<Self> {
        let artwork = section.faces.get(&(placement.piece, placement.role))?;
        let is_page = matches!(section.kind, Some(Kind::Rules { .. }));
        let window = if matches!(section.kind, Some(Kind::Board { .. })) {
            placement.window
        } else {
            artwork.bounds(BLEED)?
        };
        let grid = (!settings.vector && !is_page)
            .then(|| PixelGrid::at_dpi(artwork.size, settings.dpi).covering(window));
        Some(Self {
            key: grid.map_or(artwork.digest, |grid| artwork.digest.and(grid.digest())),
            artwork,
            grid,
            has_bleed: !is_page,
            uses: 0,
        })
    }

    /// Each one once, in the order in which they first appear.
    pub fn all(sections: &[Section<'a>], settings: &Settings) -> Vec<Self> {
        let mut plates = Vec::<Self>::new();
        let mut indexes = FxHashMap::default();
        for section in sections {
            for plate in section
                .pages
                .iter()
                .flat_map(|page| &page.placements)
                .filter_map(|placement| Self::new(section, placement, settings))
            {
                let index = *indexes.entry(plate.key).or_insert_with(|| {
                    plates.push(plate);
                    plates.len() - 1
                });
                plates[index].uses += 1;
            }
        }
        plates
    }
}

/// Images of faces that a later PDF has too, as two versions of a deck do.
#[derive(Default)]
pub(crate) struct SharedImages {
    images: FxHashMap<Digest, Ops>,
    /// The digests of the artwork that is still to come.
    pub wanted: FxHashSet<Digest>,
}

/// Puts plates on pages. Pixels are drawn beforehand, and paths and text only as a page wants them.
pub(super) struct Press<'a> {
    contents: &'a PdfContents<'a>,
    subsets: &'a Subsets,
    vectors: Vectors<'a>,
    images: FxHashMap<Digest, Ops>,
    repeated: FxHashSet<Digest>,
    forms: Memo<Digest, Result<Arc<Resource>, Problem>>,
}

impl<'a> Press<'a> {
    pub fn new(
        contents: &'a PdfContents,
        plates: Vec<Plate>,
        subsets: &'a Subsets,
        shared: &mut SharedImages,
        assembly: &mut Assembly,
    ) -> Result<Self, Problem> {
        Ok(Self {
            contents,
            subsets,
            vectors: Vectors::new(contents.settings, subsets),
            repeated: plates
                .iter()
                .filter(|plate| plate.uses > 1)
                .map(|plate| plate.key)
                .collect(),
            images: rasterise(plates, contents, shared, assembly)?,
            forms: Memo::default(),
        })
    }

    pub fn write(&self, plate: &Plate, ops: &mut Ops) -> Result<(), Problem> {
        match plate
            .artwork
            .bounds(BLEED + 1.0)
            .filter(|_| self.repeated.contains(&plate.key))
        {
            Some(bounds) => {
                let form = self.forms.get(plate.key, || {
                    Ok(ops::form(self.face(plate)?, bounds, false))
                })?;
                ops.name(&form).op("Do")
            }
            None => ops.append(&self.face(plate)?),
        };
        (self.contents.advance)(plate.grid.is_none().into());
        Ok(())
    }

    fn face(&self, plate: &Plate) -> Result<Ops, Problem> {
        let Some(grid) = plate.grid else {
            return self.vectors.face(plate.artwork, plate.has_bleed);
        };
        let mut ops = self.images.get(&plate.key).cloned().unwrap_or_default();
        let seen = grid.area().and_then(|area| grid.in_mm(area));
        for (lettering, place) in plate.artwork.letterings() {
            if lettering
                .bounds
                .transform(place)
                .and_then(|bounds| bounds.intersect(&seen?))
                .is_some()
            {
                self.subsets
                    .write(ops.op("q").transform(place), lettering, false);
                ops.op("Q");
            }
        }
        Ok(ops)
    }
}

/// Stores the images of the plates that have pixels, and returns what draws each.
fn rasterise(
    mut plates: Vec<Plate>,
    contents: &PdfContents,
    shared: &mut SharedImages,
    assembly: &mut Assembly,
) -> Result<FxHashMap<Digest, Ops>, Problem> {
    plates.retain(|plate| plate.grid.is_some());
    // Faces with the same photograph go together, so that it is decoded once and soon forgotten.
    plates.sort_by_cached_key(|plate| {
        plate
            .artwork
            .photos()
            .map(|photo| {
                (
                    photo.picture.width * photo.picture.height,
                    photo.picture.digest,
                )
            })
            .max()
    });
    let fresh = plates
        .iter()
        .filter(|plate| !shared.images.contains_key(&plate.key));
    let rasteriser = Rasteriser::new(fresh.filter_map(|plate| Some((plate.artwork, plate.grid?))));
    let mut stored = FxHashMap::default();
    for batch in plates.chunks(BATCH) {
        let jpegs = (!contents.settings.lossless).then(Jpegs::default);
        let one = |plate: &Plate| {
            let images = match (shared.images.get(&plate.key), plate.grid) {
                (None, Some(grid)) => {
                    raster::write(rasteriser.draw(plate.artwork, grid)?, jpegs.as_ref())
                }
                (known, _) => known.cloned().unwrap_or_default(),
            };
            (contents.advance)(plate.uses);
            Ok(images)
        };
        let drawn = batch
            .par_iter()
            .with_max_len(4)
            .map(one)
            .collect::<Result<Vec<_>, Problem>>()?;
        for (plate, mut images) in batch.iter().zip(drawn) {
            if shared.wanted.contains(&plate.artwork.digest) {
                shared.images.insert(plate.key, images.clone())
            } else {
                shared.images.remove(&plate.key)
            };
            for image in &mut images.uses {
                assembly.add(image)?;
                *image = image.emptied();
            }
            stored.insert(plate.key, images);
        }
    }
    Ok(stored)
}
