//! A face as pixels: one lossless image, with a JPEG laid over each photograph in it.

use std::sync::Arc;

use super::images;
use super::ops::Ops;
use super::resource::Resource;
use super::rows::Channels;
use crate::base::digest::Digest;
use crate::base::geometry::IntRect;
use crate::base::memo::Memo;
use crate::render::Raster;

/// The lossless image keeps this many true pixels under a JPEG's edge, so that no viewer shows a
/// seam.
const OVERLAP: i32 = 4;
const SMALLEST_JPEG: u32 = 64;

/// JPEGs by their pixels: cards that show the same picture share one.
#[derive(Default)]
pub(super) struct Jpegs(Memo<Digest, Option<Arc<Resource>>>);

pub(super) fn write(mut raster: Raster, jpegs: Option<&Jpegs>) -> Ops {
    let mut over = Ops::default();
    for (area, jpegs) in merged(&raster.photographs)
        .into_iter()
        .filter_map(|area| Some((area, jpegs?)))
    {
        let Some(rect) = raster.grid.in_mm(area) else {
            continue;
        };
        let digest = (area.top()..area.bottom()).fold(Digest::default(), |digest, y| {
            digest.bytes(raster.row(area, y))
        });
        let Some(jpeg) = jpegs.0.get(digest, || {
            images::jpeg(&raster.rgb(area), area.width(), area.height(), None)
        }) else {
            continue;
        };
        over.image(&jpeg, rect);
        if let Some(hidden) = area.inset(OVERLAP, OVERLAP) {
            flatten(&mut raster, hidden);
        }
    }
    let mut ops = Ops::default();
    whole(&raster, &mut ops).append(&over);
    ops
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

/// The areas that are worth a JPEG, with those that overlap joined.
fn merged(areas: &[IntRect]) -> Vec<IntRect> {
    let mut apart: Vec<IntRect> = Vec::new();
    for mut area in areas
        .iter()
        .copied()
        .filter(|area| area.width().min(area.height()) >= SMALLEST_JPEG)
    {
        while let Some(index) = apart
            .iter()
            .position(|other| other.intersect(&area).is_some())
        {
            let other = apart.swap_remove(index);
            let left = area.left().min(other.left());
            let top = area.top().min(other.top());
            area = IntRect::from_ltrb(
                left,
                top,
                area.right().max(other.right()),
                area.bottom().max(other.bottom()),
            )
            .unwrap_or(area);
        }
        apart.push(area);
    }
    apart
}
