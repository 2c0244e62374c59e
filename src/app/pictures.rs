//! The faces and sheets that the page may ask for, by digest. Each is drawn only when it is asked for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use rustc_hash::FxHashMap;

use crate::assets::fonts::FontBook;
use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::base::units::Size;
use crate::impose::Page;
use crate::model::artwork::{Artwork, Faces};
use crate::output::screen;
use crate::render::Raster;

/// Pixels along the longer side of a picture.
const LONGEST_SIDE: f32 = 4096.0;

#[derive(Clone)]
pub(super) enum Subject {
    /// With its bleed.
    Face(Arc<Artwork>),
    Sheet(Arc<Page>, Arc<Faces>, Arc<FontBook>),
}

/// What the pictures are for. Each use has room of its own, so that typing never pushes out the gallery.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum PictureUse {
    Gallery,
    Editor,
    Sheets,
}

impl PictureUse {
    /// How many batches stay, since a picture is fetched some time after it is named, and there may be several tabs.
    fn room(self) -> usize {
        match self {
            Self::Gallery => 2,
            Self::Editor | Self::Sheets => 8,
        }
    }
}

type Batch = FxHashMap<Digest, Subject>;

#[derive(Default)]
pub(super) struct PictureStore(Mutex<FxHashMap<PictureUse, VecDeque<Batch>>>);

impl PictureStore {
    pub fn keep(&self, purpose: PictureUse, subjects: impl IntoIterator<Item = (Digest, Subject)>) {
        let batch = subjects.into_iter().collect();
        let mut uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let batches = uses.entry(purpose).or_default();
        batches.push_front(batch);
        batches.truncate(purpose.room());
    }

    pub fn keep_faces<'a>(
        &self,
        purpose: PictureUse,
        faces: impl IntoIterator<Item = &'a Arc<Artwork>>,
    ) {
        self.keep(
            purpose,
            faces
                .into_iter()
                .map(|artwork| (artwork.digest, Subject::Face(artwork.clone()))),
        );
    }

    /// The picture with `width` pixels between its cuts, or `None` if there is no such picture.
    pub fn png(&self, digest: Digest, width: u64) -> Option<Result<Vec<u8>, Problem>> {
        let subject = {
            let uses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            uses.values()
                .flatten()
                .find_map(|batch| batch.get(&digest))
                .cloned()?
        };
        let width = |size: Size| {
            (width as f32)
                .min(LONGEST_SIDE * (size.width / size.height).min(1.0))
                .max(1.0) as u32
        };
        let raster = match subject {
            Subject::Face(artwork) => screen::face(&artwork, width(artwork.size)),
            Subject::Sheet(page, faces, fonts) => {
                screen::sheet(&page, &faces, &fonts, width(page.size))
            }
        };
        Some(raster.and_then(|raster| encoded(&raster)))
    }
}

fn encoded(raster: &Raster) -> Result<Vec<u8>, Problem> {
    let mut png = Vec::new();
    let rgb = raster
        .grid
        .area()
        .map(|area| raster.rgb(area))
        .unwrap_or_default();
    // It does not leave this computer, so speed matters and size does not.
    PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)
        .write_image(
            &rgb,
            raster.grid.width,
            raster.grid.height,
            ExtendedColorType::Rgb8,
        )
        .map_err(|error| Problem::error(format!("the picture cannot be made: {error}")))?;
    Ok(png)
}
