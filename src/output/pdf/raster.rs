//! Pixels on a face: one lossless image, with a JPEG laid over each photograph in it.

use std::sync::Arc;

use super::images;
use super::ops::Ops;
use super::resource::Resource;
use super::rows::Channels;
use crate::base::digest::Digest;
use crate::base::geometry::{IntRect, merged};
use crate::base::memo::Memo;
use crate::render::Raster;

/// The lossless image keeps this many true pixels under a JPEG's edge, so that no viewer shows a
/// seam.
const OVERLAP: i32 = 4;
pub(super) const SMALLEST_JPEG: u32 = 64;

/// Compresses the images of a batch of faces, and those that come again only once.
#[derive(Default)]
pub(super) struct Encoder {
    is_lossless: bool,
    jpegs: Memo<Digest, Option<Arc<Resource>>>,
    patches: Memo<Digest, Arc<Resource>>,
}

impl Encoder {
    pub fn new(is_lossless: bool) -> Self {
        Self {
            is_lossless,
            ..Self::default()
        }
    }

    pub fn face(&self, mut raster: Raster) -> Ops {
        let photographs = self.lift_photographs(&mut raster);
        let mut ops = Ops::default();
        whole(&raster, &mut ops).append(&photographs);
        ops
    }

    /// A small part of a face, which may be the same on others, as a cost is.
    pub fn patch(&self, mut raster: Raster) -> Ops {
        let photographs = self.lift_photographs(&mut raster);
        let Raster { grid, rgba, .. } = &raster;
        let key = Digest::of(rgba).number(grid.width.into());
        let image = self.patches.get(key, || {
            images::indexed(rgba, grid.width)
                .unwrap_or_else(|| images::lossless(rgba, grid.width, Channels::OnWhite, None))
        });
        let mut ops = Ops::default();
        if let Some(rect) = grid.area().and_then(|area| grid.in_mm(area)) {
            ops.image(&image, rect).append(&photographs);
        }
        ops
    }

    /// Takes the photographs out of `raster`, and returns what draws them as JPEGs.
    fn lift_photographs(&self, raster: &mut Raster) -> Ops {
        let mut ops = Ops::default();
        let is_worth_it =
            |area: &IntRect| !self.is_lossless && area.width().min(area.height()) >= SMALLEST_JPEG;
        for area in merged(raster.photographs.iter().copied().filter(is_worth_it)) {
            let digest = (area.top()..area.bottom()).fold(Digest::default(), |digest, y| {
                digest.bytes(raster.row(area, y))
            });
            let jpeg = self.jpegs.get(digest, || {
                images::jpeg(&raster.rgb(area), area.width(), area.height(), None)
            });
            let Some((jpeg, rect)) = jpeg.zip(raster.grid.in_mm(area)) else {
                continue;
            };
            ops.image(&jpeg, rect);
            if let Some(hidden) = area.inset(OVERLAP, OVERLAP) {
                flatten(raster, hidden);
            }
        }
        ops
    }
}

/// Draws every pixel of it, without loss.
pub(super) fn whole<'a>(raster: &Raster, ops: &'a mut Ops) -> &'a mut Ops {
    match raster.grid.area().and_then(|area| raster.grid.in_mm(area)) {
        Some(rect) => ops.image(
            &images::lossless(&raster.rgba, raster.grid.width, Channels::OnWhite, None),
            rect,
        ),
        None => ops,
    }
}

/// Copies the row above `area` down through it, which then costs nothing to store.
pub(super) fn flatten(raster: &mut Raster, area: IntRect) {
    let stride = raster.grid.width as usize * 4;
    let length = area.width() as usize * 4;
    let above = (area.top() as usize).saturating_sub(1) * stride + area.left() as usize * 4;
    for y in area.top() as usize..area.bottom() as usize {
        raster
            .rgba
            .copy_within(above..above + length, y * stride + area.left() as usize * 4);
    }
}
