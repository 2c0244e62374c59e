//! The cut line of a piece, as pixels.

use resvg::tiny_skia::{FillRule, Mask};

use super::grid::PixelGrid;
use crate::model::artwork::Artwork;

/// How much of each pixel is on the piece, from 0 to 255.
pub(crate) fn coverage(artwork: &Artwork, grid: PixelGrid) -> Option<Vec<u8>> {
    let mut mask = Mask::new(grid.width, grid.height)?;
    mask.fill_path(
        &artwork.shape.outline(artwork.size, 0.0)?,
        FillRule::Winding,
        true,
        grid.transform(),
    );
    Some(mask.take())
}
