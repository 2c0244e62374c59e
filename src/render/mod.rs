//! Artwork to pixels. This folder is the only caller of resvg.
//!
//! The result is what resvg would draw, but shapes that faces share are drawn once, glyphs are
//! stamped from cached masks, and photographs are scaled once and properly.

mod bleed;
mod coverage;
mod glyphs;
mod grid;
mod layer;
mod nodes;
pub(crate) mod outline;
mod pixel;
mod raster;
pub(crate) mod reuse;
mod sprite;
pub(crate) mod tree;

use std::sync::Arc;

use resvg::tiny_skia::{IntRect, PixmapMut};

pub(crate) use self::grid::PixelGrid;
pub(crate) use self::layer::{extent, reach};
pub(crate) use self::nodes::alone as node;
pub(crate) use self::pixel::{Pixel, STEP, on_white, over, without_alpha};
pub(crate) use self::raster::Raster;
use self::reuse::Reuse;
use self::sprite::Sprite;
use crate::base::digest::Digest;
use crate::base::geometry::magnification;
use crate::base::problem::Problem;
use crate::model::artwork::{Artwork, Content, Layer};

/// Draws a batch of faces, keeping what they share for as long as it is needed.
#[derive(Default)]
pub(crate) struct Rasteriser {
    sprites: Reuse<Result<Option<Arc<Sprite>>, Problem>>,
}

impl Rasteriser {
    /// For drawing each of `faces` once. Others may be drawn too, but share nothing.
    pub fn new<'a>(faces: impl IntoIterator<Item = (&'a Artwork, PixelGrid)>) -> Self {
        let keys = faces.into_iter().flat_map(|(artwork, grid)| {
            let shareable = artwork
                .layers
                .iter()
                .filter(|layer| !matches!(layer.content, Content::Text(_)));
            shareable.map(move |layer| key(layer, &grid))
        });
        Self {
            sprites: Reuse::new(keys),
        }
    }

    /// The face, with its edge extended wherever it leaves the bleed bare.
    pub fn draw(&self, artwork: &Artwork, grid: PixelGrid) -> Result<Raster, Problem> {
        grid.check()?;
        let mut raster = Raster::recycled(grid);
        let mut blank = true;
        for layer in &artwork.layers {
            self.layer(layer, &mut raster, std::mem::take(&mut blank))?;
        }
        if blank {
            raster.rgba.fill(0);
        }
        raster.extended = bleed::extend(&mut raster.rgba, &grid, artwork);
        Ok(raster)
    }

    /// For drawing parts of the face, in place of drawing it whole. No layer may blend.
    pub fn parts<'a>(&self, artwork: &'a Artwork, grid: PixelGrid) -> Result<Parts<'a>, Problem> {
        let mut layers = Vec::new();
        for layer in &artwork.layers {
            let sprite = self.sprite(layer, &grid)?;
            layers.extend(reach(layer, &grid).map(|reach| (layer, sprite, reach)));
        }
        Ok(Parts { layers, grid })
    }

    fn sprite(&self, layer: &Layer, grid: &PixelGrid) -> Result<Option<Arc<Sprite>>, Problem> {
        let make = || match &layer.content {
            Content::Shapes(shapes) => layer::of_shapes(shapes, layer, grid, None),
            Content::Photo(photo) => layer::of_photo(photo, layer, grid),
            Content::Text(_) => Ok(None),
        };
        self.sprites.get(key(layer, grid), make, |sprite| {
            sprite.iter().flatten().map(|sprite| sprite.bytes()).sum()
        })
    }

    /// `first` means that the pixels are still those of an earlier face.
    fn layer(&self, layer: &Layer, raster: &mut Raster, first: bool) -> Result<(), Problem> {
        let grid = raster.grid;
        let Some(whole) = grid.area() else {
            return Ok(());
        };
        let is_drawn_in_place = match &layer.content {
            Content::Text(_) => true,
            Content::Shapes(shapes) if shapes.blends => true,
            Content::Shapes(_) => {
                layer.window.is_none() && !self.sprites.is_shared(key(layer, &grid))
            }
            Content::Photo(_) => false,
        };
        let sprite = if is_drawn_in_place {
            None
        } else {
            self.sprite(layer, &grid)?
        };
        if first && !sprite.as_ref().is_some_and(|sprite| sprite.covers(whole)) {
            raster.rgba.fill(0);
        }
        if let Some(sprite) = sprite {
            sprite.stamp(whole, &mut raster.rgba);
            raster.photographs.extend(sprite.photograph);
        }
        let transform = grid.transform().pre_concat(layer.transform);
        let canvas = PixmapMut::from_bytes(&mut raster.rgba, grid.width, grid.height);
        let Some(mut canvas) = canvas.filter(|_| is_drawn_in_place) else {
            return Ok(());
        };
        match &layer.content {
            Content::Text(lettering) => {
                glyphs::draw(lettering, transform, whole, canvas.data_mut());
            }
            Content::Shapes(shapes) if layer.window.is_none() => {
                let parsed = tree::parse(shapes, Some(magnification(grid.transform())))?;
                nodes::draw(&parsed.tree, transform, &mut canvas);
            }
            Content::Shapes(shapes) => {
                let backdrop = canvas.to_owned();
                if let Some(sprite) = layer::of_shapes(shapes, layer, &grid, Some(&backdrop))? {
                    sprite.stamp(whole, canvas.data_mut());
                }
            }
            Content::Photo(_) => {}
        }
        Ok(())
    }
}

/// With its sprite unless it is text, and the pixels that it can touch.
type ReadyLayer<'a> = (&'a Layer, Option<Arc<Sprite>>, IntRect);

/// A face whose layers are ready to be put together in any part of it.
pub(crate) struct Parts<'a> {
    layers: Vec<ReadyLayer<'a>>,
    grid: PixelGrid,
}

impl Parts<'_> {
    /// `area` must be clear of the face's edge, since no bleed is made.
    pub fn draw(&self, area: IntRect) -> Raster {
        let mut part = Raster::blank(self.grid.part(area));
        let hides = |(_, sprite, reach): &ReadyLayer| {
            reach.contains(&area) && sprite.as_ref().is_some_and(|sprite| sprite.covers(area))
        };
        let seen = &self.layers[self.layers.iter().rposition(hides).unwrap_or(0)..];
        let reaches = |(.., reach): &&ReadyLayer| reach.intersect(&area).is_some();
        for (layer, sprite, _) in seen.iter().filter(reaches) {
            if let Content::Text(lettering) = &layer.content {
                let transform = self.grid.transform().pre_concat(layer.transform);
                glyphs::draw(lettering, transform, area, &mut part.rgba);
            } else if let Some(sprite) = sprite {
                sprite.stamp(area, &mut part.rgba);
            }
        }
        part
    }
}

fn key(layer: &Layer, grid: &PixelGrid) -> Digest {
    layer.digest().and(grid.digest())
}
