//! Draws the faces that are pixels, and writes their images. Faces that differ only in their words
//! and icons are stored as one ground, and a few patches each.

use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::PdfContents;
use super::grounds::{self, Ground};
use super::ops::Ops;
use super::patches::{self, Inked};
use super::raster::Encoder;
use super::writer::PdfWriter;
use crate::base::digest::Digest;
use crate::base::geometry::IntRect;
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::model::artwork::Artwork;
use crate::render::reuse::Reuse;
use crate::render::{PixelGrid, Raster, Rasteriser};

/// Faces are drawn this many at a time, and then written and forgotten.
const BATCH: usize = 128;
/// A viewer that shows a page small smears the ground's own emblem by up to this many more pixels,
/// which a patch must hide too.
const SMEAR: i32 = 3;
/// Past this, a face that a later PDF has too is drawn again.
const MOST_SHARED_BYTES: usize = 64 << 20;

pub(super) struct PixelFace<'a> {
    pub key: Digest,
    pub artwork: &'a Artwork,
    pub grid: PixelGrid,
    /// How often it is placed.
    pub uses: usize,
}

/// Images of faces that a later PDF has too, as two versions of a deck do.
#[derive(Default)]
pub(crate) struct SharedImages {
    images: FxHashMap<Digest, Ops>,
    bytes: usize,
    /// The digests of the artwork that is still to come.
    pub wanted: FxHashSet<Digest>,
}

impl SharedImages {
    fn take(&mut self, face: &PixelFace) -> Option<Ops> {
        let images = self.images.remove(&face.key)?;
        self.bytes -= stored_bytes(&images);
        Some(images)
    }

    fn keep_if_wanted(&mut self, face: &PixelFace, images: &Ops) {
        let bytes = self.bytes + stored_bytes(images);
        if self.wanted.contains(&face.artwork.digest) && bytes <= MOST_SHARED_BYTES {
            self.bytes = bytes;
            self.images.insert(face.key, images.clone());
        }
    }
}

fn stored_bytes(images: &Ops) -> usize {
    let lengths = images
        .uses
        .iter()
        .map(|image| image.stream().as_deref().map_or(0, Vec::len));
    lengths.sum()
}

/// Returns what draws each face, by its key.
pub(super) fn write(
    faces: Vec<PixelFace>,
    contents: &PdfContents,
    shared: &mut SharedImages,
    writer: &mut PdfWriter,
) -> Result<FxHashMap<Digest, Ops>, Problem> {
    let mut written = FxHashMap::default();
    let (known, fresh): (Vec<_>, Vec<_>) =
        (faces.into_iter()).partition(|face| shared.images.contains_key(&face.key));
    let mut store = |face: &PixelFace, images: Option<Ops>| {
        let mut images = images.or_else(|| shared.take(face)).unwrap_or_default();
        shared.keep_if_wanted(face, &images);
        for image in &mut images.uses {
            writer.resource(image)?;
            *image = image.emptied();
        }
        written.insert(face.key, images);
        Ok::<_, Problem>(())
    };
    for face in &known {
        store(face, None)?;
        (contents.advance)(face.uses)?;
    }

    let drawings: Vec<_> = fresh.iter().map(|face| (face.artwork, face.grid)).collect();
    let plans = (fresh.par_iter().zip(grounds::find(&drawings)))
        .map(|(face, ground)| (face, Plan::new(face, ground)));
    let mut fresh: Vec<_> = plans.collect();
    // Faces with the same photograph or ground go together, so that it is made once and soon
    // forgotten.
    fresh.sort_by_cached_key(|(face, plan)| {
        let pictures = face.artwork.photos().map(|photo| &photo.picture);
        let largest = pictures.map(|picture| (picture.width * picture.height, picture.digest));
        let ground = plan.as_ref().map(|Plan { ground, .. }| {
            let first = ground.artwork.layers.first();
            (first.map(|layer| layer.digest()), ground.key)
        });
        (largest.max(), ground)
    });
    let grounds = || {
        fresh
            .iter()
            .filter_map(|(_, plan)| Some(&plan.as_ref()?.ground))
    };
    let distinct: FxHashMap<_, _> = grounds()
        .map(|ground| (ground.key, (&ground.artwork, ground.grid)))
        .collect();
    let painter = Painter {
        rasteriser: Rasteriser::new(drawings.into_iter().chain(distinct.into_values())),
        grounds: Reuse::new(grounds().map(|ground| ground.key)),
    };
    for batch in fresh.chunks(BATCH) {
        let encoder = Encoder::new(contents.settings.lossless);
        let drawn = batch.par_iter().with_max_len(4).map(|(face, plan)| {
            let images = painter.images(face, plan.as_ref(), &encoder)?;
            (contents.advance)(face.uses).map(|()| images)
        });
        let drawn = drawn.collect::<Result<Vec<_>, Problem>>()?;
        for ((face, _), images) in batch.iter().zip(drawn) {
            store(face, Some(images))?;
        }
    }
    Ok(written)
}

/// How a face is made from a ground.
struct Plan {
    ground: Arc<Ground>,
    inked: Vec<Inked>,
}

impl Plan {
    fn new(face: &PixelFace, ground: Option<Arc<Ground>>) -> Option<Self> {
        let ground = ground?;
        let inked = patches::inked(face.artwork, &ground.lacks(face.artwork), &face.grid)?;
        Some(Self { ground, inked })
    }
}

struct Painter {
    rasteriser: Rasteriser,
    grounds: Reuse<Result<Arc<DrawnGround>, Problem>>,
}

struct DrawnGround {
    raster: Raster,
    /// It is compressed only if some face can be patched onto it.
    images: OnceLock<Ops>,
    /// Where it is changed by each emblem that has been laid on it.
    changes: Memo<Digest, Option<IntRect>>,
}

impl Painter {
    fn images(
        &self,
        face: &PixelFace,
        plan: Option<&Plan>,
        encoder: &Encoder,
    ) -> Result<Ops, Problem> {
        let Some(Plan { ground, inked }) = plan else {
            return Ok(encoder.face(self.rasteriser.draw(face.artwork, face.grid)?));
        };
        let ground = self.ground(ground)?;
        let layers = self.rasteriser.parts(face.artwork, face.grid)?;
        let changed_part = |Inked { area, digest }: &Inked| {
            let Some(digest) = digest else {
                let part = layers.draw(*area);
                return Some((patches::changed(&part, &ground.raster)?, part));
            };
            let find = || patches::changed(&layers.draw(*area), &ground.raster);
            let changed = ground.changes.get(*digest, find)?;
            Some((changed.make_outset(SMEAR, SMEAR)?, layers.draw(changed)))
        };
        let (changed, parts): (Vec<_>, Vec<_>) = inked.iter().filter_map(changed_part).unzip();
        let with_parts = |mut raster: Raster| {
            for part in &parts {
                raster.paste(part);
            }
            raster
        };
        let Some(areas) = patches::around(&changed, &ground.raster) else {
            return Ok(encoder.face(with_parts(ground.raster.clone())));
        };
        let whole = || encoder.face(ground.raster.clone());
        let mut images = ground.images.get_or_init(whole).clone();
        for area in areas {
            images.append(&encoder.patch(with_parts(ground.raster.part(area))));
        }
        Ok(images)
    }

    fn ground(&self, ground: &Ground) -> Result<Arc<DrawnGround>, Problem> {
        let draw = || {
            Ok(Arc::new(DrawnGround {
                raster: self.rasteriser.draw(&ground.artwork, ground.grid)?,
                images: OnceLock::new(),
                changes: Memo::default(),
            }))
        };
        self.grounds.get(ground.key, draw, |drawn| {
            drawn.as_ref().map_or(0, |drawn| drawn.raster.rgba.len())
        })
    }
}
