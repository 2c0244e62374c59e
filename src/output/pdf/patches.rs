//! Where a face is patched onto its ground.
//!
//! A viewer fits each image to its own pixels, so a patch may be shown a little out of place. That
//! cannot be seen where the ground is smooth, and so no patch ends anywhere else.

use crate::base::digest::Digest;
use crate::base::geometry::{IntRect, Point, merged, pixel_count};
use crate::model::artwork::{Artwork, Content, Layer};
use crate::render::{Pixel, PixelGrid, Raster, reach};

/// With more than this share of it in patches, a face is better stored whole.
const MOST_PATCHED: f32 = 0.6;
const MOST_LAYERS: usize = 200;
/// Pixels of plain ground round a patch's ink.
const CLEAR: i32 = 3;
/// Pixels that a side moves out at a time, and that it looks along and across itself.
const STEP: usize = 2;
/// Times that each side may have to move, as the others make it longer.
const MOST_ROUNDS: usize = 10;
/// The most that a channel changes in one step on a smooth ground.
const SMOOTH: u8 = 10;

/// A box in which a face may differ from its ground.
pub(super) struct Inked {
    pub area: IntRect,
    /// That of all its layers there, if any shapes are its own. Those tend to come again.
    pub digest: Option<Digest>,
}

/// The boxes round the ink of the face's `own` layers. `None` if that reaches the cut, from which
/// bleed may be made.
pub(super) fn inked(face: &Artwork, own: &[&Layer], grid: &PixelGrid) -> Option<Vec<Inked>> {
    if own.len() > MOST_LAYERS {
        return None;
    }
    let reaches = own
        .iter()
        .filter_map(|layer| Some((*layer, reach(layer, grid)?)));
    let reaches: Vec<(&Layer, IntRect)> = reaches.collect();
    let areas = merged(reaches.iter().map(|(_, reach)| *reach));
    let is_inside = |area: &IntRect| {
        grid.in_mm(*area).is_some_and(|rect| {
            let corners = [rect.left(), rect.right()]
                .into_iter()
                .flat_map(|x| [rect.top(), rect.bottom()].map(|y| Point::from_xy(x, y)));
            corners.into_iter().all(|corner| {
                face.shape
                    .nearest_inside(face.size, 3.0 / grid.across, corner)
                    == corner
            })
        })
    };
    let inked = |area: IntRect| {
        let is_there = |layer: &&Layer| {
            reach(layer, grid).is_some_and(|reach| reach.intersect(&area).is_some())
        };
        let has_shapes = reaches.iter().any(|(layer, reach)| {
            matches!(layer.content, Content::Shapes(_)) && area.contains(reach)
        });
        let digest = || {
            let layers = face.layers.iter().filter(is_there);
            layers.fold(Digest::default().rect(area.to_rect()), |digest, layer| {
                digest.and(layer.digest())
            })
        };
        Inked {
            area,
            digest: has_shapes.then(digest),
        }
    };
    areas
        .iter()
        .all(is_inside)
        .then(|| areas.into_iter().map(inked).collect())
}

/// Patches that hold all of the `changed` boxes, and end where `ground` is smooth. `None` if the
/// face is better stored whole.
pub(super) fn around(changed: &[IntRect], ground: &Raster) -> Option<Vec<IntRect>> {
    let whole = ground.grid.area()?;
    let cleared = |area: &IntRect| area.make_outset(CLEAR, CLEAR)?.intersect(&whole);
    let mut patches = merged(changed.iter().filter_map(cleared));
    loop {
        let grown = patches.iter().map(|patch| grown(*patch, ground));
        let joined = merged(grown.collect::<Option<Vec<_>>>()?);
        if joined.len() == patches.len() {
            let patched: f32 = joined.iter().copied().map(pixel_count).sum();
            return (patched <= MOST_PATCHED * pixel_count(whole)).then_some(joined);
        }
        patches = joined;
    }
}

/// The box round the pixels of `ground` that `part` changes.
pub(super) fn changed(part: &Raster, ground: &Raster) -> Option<IntRect> {
    let area = ground.grid.overlap(&part.grid)?;
    let (mut left, mut right) = (area.width() as usize, 0);
    let mut rows = None;
    for (row, y) in part
        .rgba
        .chunks_exact(area.width() as usize * 4)
        .zip(area.top()..)
    {
        let under = ground.row(area, y);
        if row == under {
            continue;
        }
        let pairs = || row.as_chunks::<4>().0.iter().zip(under.as_chunks::<4>().0);
        left = pairs().take(left).position(|(a, b)| a != b).unwrap_or(left);
        right += pairs()
            .skip(right)
            .rposition(|(a, b)| a != b)
            .map_or(0, |at| at + 1);
        rows = Some((rows.map_or(y, |(top, _)| top), y + 1));
    }
    let (top, bottom) = rows?;
    IntRect::from_ltrb(
        area.left() + left as i32,
        top,
        area.left() + right as i32,
        bottom,
    )
}

fn grown(patch: IntRect, ground: &Raster) -> Option<IntRect> {
    let (width, height) = (ground.grid.width as usize, ground.grid.height as usize);
    let colors = ground.rgba.as_chunks::<4>().0;
    // Every pixel across the side is looked at, so that no hairline lies between two of them.
    let is_smooth = |at: usize, across: usize, along: usize| {
        let here = colors[at];
        let is_near = |there: Pixel| {
            there == here || (0..4).all(|channel| here[channel].abs_diff(there[channel]) <= SMOOTH)
        };
        (1..=STEP).all(|by| is_near(colors[at - by * across]) && is_near(colors[at + by * across]))
            && colors
                .get(at + STEP * along)
                .is_none_or(|there| is_near(*there))
    };
    // Left, top, right and bottom. A side may always rest on the edge of the ground, where a viewer
    // fits both images alike.
    let mut sides =
        [patch.left(), patch.top(), patch.right(), patch.bottom()].map(|at| at as usize);
    let edges = [0, 0, width, height];
    let mut settled = 0;
    for side in (0..4).cycle().take(4 * MOST_ROUNDS) {
        let [left, top, right, bottom] = sides;
        let rests_at = |at: &usize| match side % 2 {
            0 => {
                (STEP..width.saturating_sub(STEP)).contains(at)
                    && (top..bottom).all(|y| is_smooth(y * width + at, 1, width))
            }
            _ => {
                (STEP..height.saturating_sub(STEP)).contains(at)
                    && (left..right).all(|x| is_smooth(at * width + x, width, 1))
            }
        };
        let (from, edge) = (sides[side], edges[side]);
        let distances = (0..from.abs_diff(edge)).step_by(STEP);
        let mut outwards = distances.map(|by| if side < 2 { from - by } else { from + by });
        sides[side] = outwards.find(rests_at).unwrap_or(edge);
        settled = if sides[side] == from { settled + 1 } else { 1 };
        let [left, top, right, bottom] = sides.map(|at| at as i32);
        let patch = IntRect::from_ltrb(left, top, right, bottom)?;
        if pixel_count(patch) > MOST_PATCHED * pixel_count(ground.grid.area()?) {
            return None;
        } else if settled == 4 {
            return Some(patch);
        }
    }
    None
}
