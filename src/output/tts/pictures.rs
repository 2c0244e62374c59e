//! The pictures of a saved object, each with its address.

use rustc_hash::FxHashMap;

use super::object::Url;
use crate::base::digest::Digest;
use crate::base::units::{MM_PER_INCH, Size};
use crate::output::plan::{FileContent, PlannedFile};
use crate::output::png::Png;
use crate::render::PixelGrid;

/// The longest side of a picture, in pixels.
pub(super) const LARGEST: u32 = 4096;

/// The pictures of one saved object.
pub(super) struct TtsPictures<'a> {
    pub address: &'a str,
    pub dpi: u32,
    pub files: Vec<PlannedFile>,
    pub urls: FxHashMap<Digest, Url>,
    /// How many sheets the decks have so far. Each has its own number, so that decks can be mixed.
    pub sheets: usize,
}

impl TtsPictures<'_> {
    pub fn add(&mut self, name: &str, png: Png) -> Url {
        let digest = png.digest();
        let url = self.urls.entry(digest).or_insert_with(|| {
            // The program never fetches an address twice, so a picture that changes needs a new
            // one.
            let name = format!("{name}.{:08x}.png", digest.0 >> 32);
            let url = Url(format!("{}{name}", self.address).into());
            self.files.push(PlannedFile {
                name,
                content: FileContent::Png(png),
            });
            url
        });
        url.clone()
    }

    /// The pixels of a face, of which a picture holds that many columns and rows.
    pub fn grid(&self, size: Size, columns: usize, rows: usize) -> PixelGrid {
        fitted(
            size,
            self.dpi as f32 / MM_PER_INCH,
            LARGEST / columns as u32,
            LARGEST / rows as u32,
        )
    }
}

pub(super) fn fitted(size: Size, pixels_per_mm: f32, width: u32, height: u32) -> PixelGrid {
    let density = pixels_per_mm
        .min(width as f32 / size.width)
        .min(height as f32 / size.height);
    PixelGrid::exact(
        size,
        (size.width * density).round() as u32,
        (size.height * density).round() as u32,
    )
}
