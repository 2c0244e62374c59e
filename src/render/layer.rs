//! One layer by itself: where it has ink, and its pixels as a sprite.

use std::sync::Arc;

use resvg::tiny_skia::{IntRect, Pixmap};

use super::grid::PixelGrid;
use super::sprite::Sprite;
use super::{nodes, pixel, tree};
use crate::base::geometry::{Rect, Transform, magnification, touched};
use crate::base::problem::Problem;
use crate::model::artwork::{Content, Layer, Photo, Shapes};

/// Pixels by which a soft edge, or a line too thin to draw truly, can pass its bounds.
const FRINGE: f32 = 2.0;

/// Where on the face a layer has ink, in millimetres.
pub(crate) fn extent(layer: &Layer) -> Option<Rect> {
    let own = match &layer.content {
        Content::Text(lettering) => lettering.ink()?,
        Content::Photo(photo) => photo.rect,
        Content::Shapes(shapes) => {
            (*shapes
                .extent
                .get_or_init(|| ink_of(&tree::parse(shapes, None).ok()?.tree)))?
        }
    };
    let extent = own.transform(layer.transform)?;
    match layer.window {
        Some(window) => window.rect.intersect(&extent),
        None => Some(extent),
    }
}

/// The pixels that a layer can touch.
pub(crate) fn reach(layer: &Layer, grid: &PixelGrid) -> Option<IntRect> {
    let on_grid = extent(layer)?.transform(grid.transform())?;
    touched(on_grid.outset(FRINGE, FRINGE)?, grid.area()?)
}

fn ink_of(tree: &usvg::Tree) -> Option<Rect> {
    Some(tree.root().layer_bounding_box()?.to_rect())
}

/// The pixels that `bounds`, on the grid, can touch through the layer's window.
fn through_window(bounds: Rect, layer: &Layer, grid: &PixelGrid) -> Option<IntRect> {
    let window = layer
        .window
        .and_then(|window| window.rect.transform(grid.transform()));
    touched(
        window.map_or(Some(bounds), |window| window.intersect(&bounds))?,
        grid.area()?,
    )
}

/// Shapes that blend need the `backdrop` that they are drawn on.
pub(super) fn of_shapes(
    shapes: &Shapes,
    layer: &Layer,
    grid: &PixelGrid,
    backdrop: Option<&Pixmap>,
) -> Result<Option<Arc<Sprite>>, Problem> {
    let tree = tree::parse(shapes, Some(magnification(grid.transform())))?.tree;
    let transform = grid.transform().pre_concat(layer.transform);
    let draw = || {
        let bounds = shapes.extent.get_or_init(|| ink_of(&tree));
        let bounds = (*bounds)?.transform(transform)?.outset(FRINGE, FRINGE)?;
        let area = through_window(bounds, layer, grid)?;
        let mut pixmap = backdrop.map_or_else(
            || Pixmap::new(area.width(), area.height()),
            |backdrop| backdrop.clone_rect(area),
        )?;
        let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
        nodes::draw(&tree, transform, &mut pixmap.as_mut());
        Some(Arc::new(Sprite::new(
            pixmap.take(),
            area,
            layer.window,
            grid,
        )))
    };
    Ok(draw())
}

pub(super) fn of_photo(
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
        let area = through_window(whole, layer, grid)
            .filter(|_| whole.width() >= 1.0 && whole.height() >= 1.0)?;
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
            *pixel = pixel::scaled([pixel[0], pixel[1], pixel[2], 255], alpha);
        }
    }
    let mut sprite = Sprite::new(pixels.rgba, area, layer.window, grid);
    sprite.photograph = pixels.photographic.then_some(area);
    Ok(Some(Arc::new(sprite)))
}
