//! A face as paths, text and photographs.

use std::sync::Arc;

use super::fonts::Subsets;
use super::ops::{self, Ops};
use super::paths::{self, PathWriter};
use super::photos::{Carried, Photos};
use super::raster;
use crate::base::digest::Digest;
use crate::base::geometry::{BLEED, Rect, Shape, Transform, magnification};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::model::artwork::{Artwork, Content, Layer, Photo, Shapes, Window};
use crate::model::print::Settings;
use crate::render::{PixelGrid, Rasteriser, tree};

/// Shapes that take more bytes than this are stored once, as a form.
const LARGEST_INLINE: usize = 400;

#[derive(Default)]
struct Converted {
    ops: Ops,
    bounds: Option<Rect>,
    opaque: Option<Rect>,
}

pub(super) struct Vectors<'a> {
    settings: &'a Settings,
    subsets: &'a Subsets,
    photos: Photos,
    shapes: Memo<Digest, Result<Arc<Converted>, Problem>>,
    bleeds: Memo<Digest, Result<Arc<Ops>, Problem>>,
}

impl<'a> Vectors<'a> {
    pub fn new(settings: &'a Settings, subsets: &'a Subsets) -> Self {
        Self {
            settings,
            subsets,
            photos: Photos::default(),
            shapes: Memo::default(),
            bleeds: Memo::default(),
        }
    }

    /// Draws those cards of other PDFs as they are, and not as pixels.
    pub fn carrying(mut self, carried: Carried) -> Self {
        self.photos.carried = carried;
        self
    }

    pub fn face(&self, artwork: &Artwork, wants_bleed: bool) -> Result<Ops, Problem> {
        let mut ops = Ops::default();
        let mut at_edge = Vec::new();
        let window = |margin| {
            artwork
                .bounds(margin)
                .map(|rect| Window { rect, radius: 0.0 })
        };
        let bleed = artwork.bounds(BLEED - 0.1);
        // A card from a PDF brings its bleed, though low ink may fade it.
        let brings_bleed = |photo: &Arc<Photo>| {
            let rect = photo.rect;
            photo.picture.carried().is_some()
                && bleed.is_some_and(|bleed| Window { rect, radius: 0.0 }.contains(bleed))
        };
        let mut covered = !wants_bleed;
        if let Some(all) = artwork
            .bounds(BLEED)
            .filter(|_| artwork.photos().any(brings_bleed))
        {
            // Faded cards would be darker where they lap over each other.
            ops.op("q 1 g").rect(all).op("f Q");
            covered = true;
        }
        let inside = window(-0.3).filter(|_| artwork.shape == Shape::Square);
        let mut place = None;
        for layer in &artwork.layers {
            // Most layers are placed as the one before is.
            if place != Some((layer.window, layer.transform)) {
                ops.op(if place.is_some() { "Q q" } else { "q" });
                if let Some(outline) = layer.window.and_then(|window| window.path()) {
                    ops.clip(&outline);
                }
                ops.transform(layer.transform);
                place = Some((layer.window, layer.transform));
            }
            ops.op("q");
            let (bounds, opaque) = match &layer.content {
                Content::Text(lettering) => {
                    self.subsets.write(&mut ops, lettering, true);
                    (None, None)
                }
                Content::Photo(photo) => {
                    if photo.opacity < 1.0 {
                        ops.opacity(photo.opacity);
                    }
                    self.photos.write(&mut ops, photo, self.settings)?;
                    (
                        Some(photo.rect),
                        Some(photo.rect).filter(|_| photo.picture.jpeg_channels.is_some()),
                    )
                }
                Content::Shapes(shapes) => {
                    let converted = self.shapes(shapes, layer, artwork)?;
                    ops.append(&converted.ops);
                    (converted.bounds, converted.opaque)
                }
            };
            ops.op("Q");
            let on_face = |rect: Option<Rect>| {
                let rect = rect.filter(|_| !covered)?.transform(layer.transform)?;
                layer
                    .window
                    .map_or(Some(rect), |window| window.rect.intersect(&rect))
            };
            if on_face(bounds)
                .is_some_and(|bounds| inside.is_none_or(|inside| !inside.contains(bounds)))
            {
                at_edge.push(layer.clone());
            }
            let is_plain = !layer.transform.has_skew()
                && layer.window.is_none_or(|window| window.radius == 0.0);
            covered |= is_plain
                && on_face(opaque)
                    .zip(bleed)
                    .is_some_and(|(rect, bleed)| Window { rect, radius: 0.0 }.contains(bleed));
        }
        if place.is_some() {
            ops.op("Q");
        }
        if covered || at_edge.is_empty() {
            return Ok(ops);
        }
        let edge = Artwork::new(artwork.size, artwork.shape, at_edge);
        let mut whole = (*self
            .bleeds
            .get(edge.digest, || self.bleed(&edge).map(Arc::new))?)
        .clone();
        whole.append(&ops);
        Ok(whole)
    }

    fn shapes(
        &self,
        shapes: &Shapes,
        layer: &Layer,
        artwork: &Artwork,
    ) -> Result<Arc<Converted>, Problem> {
        let draws_photos =
            shapes.has_effects || (!shapes.photos.is_empty() && shapes.svg.contains("<mask"));
        // What becomes pixels depends on where it is, and paths do not.
        let placed =
            draws_photos || shapes.svg.contains("linearRGB") || shapes.svg.contains("spreadMethod");
        let key = if placed {
            shapes
                .digest
                .transform(layer.transform)
                .floats(&[artwork.size.width, artwork.size.height])
        } else {
            shapes.digest
        };
        self.shapes.get(key, || {
            let grid = PixelGrid::at_dpi(artwork.size, self.settings.dpi);
            let parsed = tree::parse(
                shapes,
                draws_photos.then(|| magnification(grid.transform())),
            )?;
            let root = parsed.tree.root();
            let visible = artwork
                .bounds(BLEED)
                .and_then(|face| face.transform(grid.transform()));
            let Some((visible, bounds)) = visible.zip(root.layer_bounding_box()) else {
                return Ok(Arc::default());
            };
            let mut writer = PathWriter {
                parsed: &parsed,
                photos: &self.photos,
                settings: self.settings,
                visible,
                as_grey: false,
                problem: None,
            };
            let any_size = Transform::from_scale(
                2000.0 / bounds.width().max(bounds.height()),
                2000.0 / bounds.width().max(bounds.height()),
            );
            let mut ops = writer.children(
                root,
                if placed {
                    grid.transform().pre_concat(layer.transform)
                } else {
                    any_size
                },
            );
            if let Some(area) =
                paths::padded(bounds.to_rect()).filter(|_| ops.bytes.len() > LARGEST_INLINE)
            {
                let form = ops::form(std::mem::take(&mut ops), area, false);
                ops.name(&form).op("Do");
            }
            let converted = Converted {
                ops,
                bounds: Some(bounds.to_rect()),
                opaque: paths::opaque_rectangle(root, Transform::identity()),
            };
            writer.problem.map_or(Ok(Arc::new(converted)), Err)
        })
    }

    /// The edge of a face that leaves its bleed bare, carried outwards as pixels.
    fn bleed(&self, edge: &Artwork) -> Result<Ops, Problem> {
        let mut ops = Ops::default();
        let (Some(bounds), Some(cut)) = (edge.bounds(BLEED), edge.shape.outline(edge.size, -0.15))
        else {
            return Ok(ops);
        };
        // A board needs no more pixels round it than a page does.
        let dpi = (self.settings.dpi as f32
            * (300.0 / edge.size.width.max(edge.size.height)).min(1.0)) as u32;
        let grid = PixelGrid::at_dpi(edge.size, dpi.min(300)).covering(bounds);
        let mut raster = Rasteriser::default().draw(edge, grid)?;
        let margin = if edge.shape == Shape::Square {
            1.0
        } else {
            edge.size.width.min(edge.size.height) * 0.3
        };
        let hidden = edge.bounds(-margin).and_then(|inside| {
            inside
                .transform(grid.transform())?
                .round()?
                .intersect(&grid.area()?)
        });
        if let Some(hidden) = hidden {
            raster::flatten(&mut raster, hidden);
        }
        if let Some(around) = edge.bounds(BLEED + 1.0).filter(|_| raster.extended) {
            raster::whole(&raster, ops.op("q").rect(around).path(&cut).op("W* n")).op("Q");
        }
        Ok(ops)
    }
}
