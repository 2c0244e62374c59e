//! Artwork to pixels. This is the only caller of resvg.
//!
//! The result is what resvg would draw, but shapes that faces share are drawn once, glyphs are
//! stamped from cached masks, and photographs are scaled once and properly.

mod bleed;
mod glyphs;
mod grid;
pub(crate) mod outline;
mod reuse;
mod sprite;
pub(crate) mod tree;

use std::cell::Cell;
use std::sync::Arc;

use resvg::tiny_skia::{IntRect, Pixmap, PixmapMut};

pub(crate) use self::grid::PixelGrid;
use self::reuse::Reuse;
use self::sprite::Sprite;
pub(crate) use self::sprite::{Pixel, over};
use crate::base::geometry::{Point, Rect, Transform, magnification};
use crate::base::problem::Problem;
use crate::model::artwork::{Artwork, Content, Layer, Photo, Shapes};

thread_local! {
    /// Fresh memory of a face's size costs more to fault in than a plain face costs to draw.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// A drawn face.
pub(crate) struct Raster {
    pub grid: PixelGrid,
    /// Premultiplied RGBA, row by row.
    pub rgba: Vec<u8>,
    /// Where photographs are, in pixels.
    pub photographs: Vec<IntRect>,
    /// Whether any bleed had to be made by extending the edge.
    pub extended: bool,
}

impl Raster {
    /// The pixels of `area` on white paper, three bytes each.
    pub fn rgb(&self, area: IntRect) -> Vec<u8> {
        let mut rgb = vec![0; area.width() as usize * area.height() as usize * 3];
        for (out, y) in rgb
            .chunks_exact_mut(area.width() as usize * 3)
            .zip(area.top()..)
        {
            on_white(self.row(area, y), out);
        }
        rgb
    }

    /// The pixel at a point on the face, if that was drawn.
    pub fn at(&self, point: Point) -> Option<Pixel> {
        let grid = &self.grid;
        let x = point.x * grid.across - grid.left as f32;
        let y = point.y * grid.down - grid.top as f32;
        if x < 0.0 || y < 0.0 || x >= grid.width as f32 || y >= grid.height as f32 {
            return None;
        }
        let index = y as usize * grid.width as usize + x as usize;
        self.rgba.as_chunks::<4>().0.get(index).copied()
    }

    /// The part of row `y` that is between the sides of `area`.
    pub fn row(&self, area: IntRect, y: i32) -> &[u8] {
        let start = y as usize * self.grid.width as usize + area.left() as usize;
        &self.rgba[start * 4..(start + area.width() as usize) * 4]
    }
}

/// Premultiplied RGBA to RGB.
pub(crate) fn on_white(rgba: &[u8], rgb: &mut [u8]) {
    for (from, to) in rgba
        .as_chunks::<4>()
        .0
        .iter()
        .zip(rgb.as_chunks_mut::<3>().0)
    {
        let paper = 255 - from[3];
        *to = [
            from[0].saturating_add(paper),
            from[1].saturating_add(paper),
            from[2].saturating_add(paper),
        ];
    }
}

impl Drop for Raster {
    fn drop(&mut self) {
        if self.rgba.len() < 16 << 20 {
            SPARE.set(std::mem::take(&mut self.rgba));
        }
    }
}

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
            shareable.map(move |layer| layer.digest().and(grid.digest()))
        });
        Self {
            sprites: Reuse::new(keys),
        }
    }

    /// The face, with its edge extended wherever it leaves the bleed bare.
    pub fn draw(&self, artwork: &Artwork, grid: PixelGrid) -> Result<Raster, Problem> {
        grid.check()?;
        let mut raster = Raster {
            grid,
            rgba: SPARE.take(),
            photographs: Vec::new(),
            extended: false,
        };
        raster
            .rgba
            .resize(grid.width as usize * grid.height as usize * 4, 0);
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

    /// `first` means that the pixels are still those of an earlier face.
    fn layer(&self, layer: &Layer, raster: &mut Raster, first: bool) -> Result<(), Problem> {
        let grid = raster.grid;
        let key = layer.digest().and(grid.digest());
        let make = || match &layer.content {
            Content::Shapes(shapes) => shapes_sprite(shapes, layer, &grid, None),
            Content::Photo(photo) => photo_sprite(photo, layer, &grid),
            Content::Text(_) => Ok(None),
        };
        let sprite = match &layer.content {
            Content::Text(_) => None,
            Content::Shapes(shapes)
                if shapes.blends || (layer.window.is_none() && !self.sprites.is_shared(key)) =>
            {
                None
            }
            _ => self.sprites.get(key, make, |sprite| {
                sprite.iter().flatten().map(|sprite| sprite.bytes()).sum()
            })?,
        };
        if first && !sprite.as_ref().is_some_and(|sprite| sprite.covers(&grid)) {
            raster.rgba.fill(0);
        }
        let transform = grid.transform().pre_concat(layer.transform);
        let Some(mut canvas) = PixmapMut::from_bytes(&mut raster.rgba, grid.width, grid.height)
        else {
            return Ok(());
        };
        match (sprite, &layer.content) {
            (Some(sprite), _) => {
                sprite.stamp(canvas.data_mut());
                raster.photographs.extend(sprite.photograph);
            }
            (None, Content::Text(lettering)) => glyphs::draw(lettering, transform, &mut canvas),
            (None, Content::Shapes(shapes)) if layer.window.is_none() => {
                resvg::render(
                    &tree::parse(shapes, Some(magnification(grid.transform())))?.tree,
                    transform,
                    &mut canvas,
                );
            }
            (None, Content::Shapes(shapes)) if shapes.blends => {
                let backdrop = canvas.to_owned();
                if let Some(sprite) = shapes_sprite(shapes, layer, &grid, Some(&backdrop))? {
                    sprite.stamp(canvas.data_mut());
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The pixels that `bounds`, on the grid, can touch through the layer's window.
fn reach(bounds: Rect, layer: &Layer, grid: &PixelGrid) -> Option<IntRect> {
    let window = layer
        .window
        .and_then(|window| window.rect.transform(grid.transform()));
    let bounds = window.map_or(Some(bounds), |window| window.intersect(&bounds))?;
    bounds
        .intersect(&grid.area()?.to_rect())?
        .round_out()?
        .intersect(&grid.area()?)
}

fn shapes_sprite(
    shapes: &Shapes,
    layer: &Layer,
    grid: &PixelGrid,
    backdrop: Option<&Pixmap>,
) -> Result<Option<Arc<Sprite>>, Problem> {
    let tree = tree::parse(shapes, Some(magnification(grid.transform())))?.tree;
    let transform = grid.transform().pre_concat(layer.transform);
    let draw = || {
        let area = reach(
            tree.root()
                .layer_bounding_box()?
                .to_rect()
                .transform(transform)?
                .outset(2.0, 2.0)?,
            layer,
            grid,
        )?;
        let mut pixmap = backdrop.map_or_else(
            || Pixmap::new(area.width(), area.height()),
            |backdrop| backdrop.clone_rect(area),
        )?;
        resvg::render(
            &tree,
            transform.post_translate(-area.x() as f32, -area.y() as f32),
            &mut pixmap.as_mut(),
        );
        Some(Arc::new(Sprite::new(
            pixmap.take(),
            area,
            layer.window,
            grid,
        )))
    };
    Ok(draw())
}

fn photo_sprite(
    photo: &Photo,
    layer: &Layer,
    grid: &PixelGrid,
) -> Result<Option<Arc<Sprite>>, Problem> {
    let place = || {
        let exact = photo
            .rect
            .transform(grid.transform().pre_concat(layer.transform))?;
        let whole = Rect::from_ltrb(
            exact.left().round(),
            exact.top().round(),
            exact.right().round(),
            exact.bottom().round(),
        )?;
        let area =
            reach(whole, layer, grid).filter(|_| whole.width() >= 1.0 && whole.height() >= 1.0)?;
        let across = photo.crop.width() / whole.width();
        let down = photo.crop.height() / whole.height();
        let to_shares =
            Transform::from_row(across, 0.0, 0.0, down, photo.crop.left(), photo.crop.top())
                .pre_translate(-whole.left(), -whole.top());
        Some((area, area.to_rect().transform(to_shares)?))
    };
    let Some((area, crop)) = place() else {
        return Ok(None);
    };
    let mut pixels = photo.part(crop, area.width(), area.height())?;
    if !pixels.opaque || photo.opacity < 1.0 {
        for pixel in pixels.rgba.as_chunks_mut::<4>().0 {
            let alpha = (f32::from(pixel[3]) * photo.opacity).round() as u8;
            *pixel = sprite::scaled([pixel[0], pixel[1], pixel[2], 255], alpha);
        }
    }
    let sprite = Sprite::new(pixels.rgba, area, layer.window, grid);
    Ok(Some(Arc::new(Sprite {
        photograph: pixels.photographic.then_some(area),
        ..sprite
    })))
}

/// One node of a tree alone, as RGBA that is not premultiplied, and the pixels that it takes up.
/// `transform` is from its parent's coordinates to pixels.
pub(crate) fn node(
    node: &usvg::Node,
    bounds: Rect,
    transform: Transform,
    limit: Rect,
) -> Option<(Vec<u8>, IntRect)> {
    let area = bounds
        .transform(transform)?
        .intersect(&limit)?
        .round_out()?;
    let mut pixmap = Pixmap::new(area.width(), area.height())?;
    // resvg moves the node by its own corner, which must be undone.
    let corner = node.abs_layer_bounding_box()?;
    let transform = transform
        .post_translate(-area.x() as f32, -area.y() as f32)
        .pre_translate(corner.x(), corner.y());
    resvg::render_node(node, transform, &mut pixmap.as_mut())?;
    Some((pixmap.take_demultiplied(), area))
}
