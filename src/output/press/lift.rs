//! Parts a face into the words that nothing covers, and the ground under them.

use resvg::tiny_skia::{FillRule, Mask};

use super::profile::Rgb;
use crate::base::geometry::{Path, Transform};
use crate::base::problem::Problem;
use crate::model::artwork::{Artwork, Content, Layer, outlines};
use crate::render::{PixelGrid, Rasteriser};

/// A layer that is less opaque than this hides nothing.
const FAINT: u8 = 8;

/// Letters of one opaque colour, in millimetres on the face.
pub(super) struct Words {
    pub path: Path,
    pub color: Rgb,
}

/// The ground, and the words from the bottom up.
pub(super) fn words(artwork: &Artwork, grid: PixelGrid) -> Result<(Artwork, Vec<Words>), Problem> {
    let mut ground = Vec::new();
    let mut lifted = Vec::new();
    let mut is_covered = vec![false; grid.width as usize * grid.height as usize];
    // How many of the ground's layers `is_covered` accounts for.
    let mut measured = 0;
    for layer in artwork.layers.iter().rev() {
        let Some(words) = opaque_words(layer) else {
            ground.push(layer.clone());
            continue;
        };
        if measured < ground.len() {
            let above = Artwork::new(artwork.size, artwork.shape, ground[measured..].to_vec());
            let raster = Rasteriser::default().draw(&above, grid)?;
            for (flag, pixel) in is_covered.iter_mut().zip(raster.rgba.as_chunks::<4>().0) {
                *flag |= pixel[3] >= FAINT;
            }
            measured = ground.len();
        }
        let is_hidden = |words: &Words| touched(&words.path, grid).any(|at| is_covered[at]);
        if measured > 0 && words.iter().any(is_hidden) {
            ground.push(layer.clone());
        } else {
            lifted.extend(words.into_iter().rev());
        }
    }
    ground.reverse();
    lifted.reverse();
    Ok((Artwork::new(artwork.size, artwork.shape, ground), lifted))
}

/// `None` unless the layer is text that nothing shows through.
fn opaque_words(layer: &Layer) -> Option<Vec<Words>> {
    let Content::Text(lettering) = &layer.content else {
        return None;
    };
    let mut all = Vec::new();
    for runs in lettering.runs.chunk_by(|a, b| a.1 == b.1) {
        let Some(color) = runs[0].1 else { continue };
        if color.alpha < 255 {
            return None;
        }
        let path = outlines(runs.iter().map(|(run, _)| run));
        all.extend(path.and_then(|path| {
            Some(Words {
                path: path.transform(layer.transform)?,
                color: [color.red, color.green, color.blue],
            })
        }));
    }
    Some(all)
}

/// The index of each pixel that the path has a part of.
pub(super) fn touched(path: &Path, grid: PixelGrid) -> impl Iterator<Item = usize> {
    let fill = || {
        let bounds = path.bounds().transform(grid.transform())?;
        let area = bounds.round_out()?.intersect(&grid.area()?)?;
        let mut mask = Mask::new(area.width(), area.height())?;
        let shift = Transform::from_translate(-area.x() as f32, -area.y() as f32);
        mask.fill_path(
            path,
            FillRule::Winding,
            true,
            shift.pre_concat(grid.transform()),
        );
        Some((area, mask.take()))
    };
    fill().into_iter().flat_map(move |(area, coverage)| {
        let across = area.width() as usize;
        let corner = area.y() as usize * grid.width as usize + area.x() as usize;
        let inked = coverage
            .into_iter()
            .enumerate()
            .filter(|(_, share)| *share > 0);
        inked.map(move |(at, _)| corner + at / across * grid.width as usize + at % across)
    })
}
