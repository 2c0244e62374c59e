//! The part of a canvas that a shape can touch.

use resvg::tiny_skia::{IntRect, PixmapMut};

use crate::base::geometry::{Rect, Transform, touched};
use crate::render::pixel::Pixel;

/// The pixels of `canvas` that `bounds` and its soft edge can touch.
pub(super) fn on_canvas(bounds: Rect, transform: Transform, canvas: &PixmapMut) -> Option<IntRect> {
    let whole = IntRect::from_xywh(0, 0, canvas.width(), canvas.height())?;
    touched(bounds.transform(transform)?.outset(1.0, 1.0)?, whole)
}

pub(super) fn rows<'a>(
    canvas: &'a mut PixmapMut,
    area: IntRect,
) -> impl Iterator<Item = &'a mut [Pixel]> {
    let width = canvas.width() as usize;
    let all = canvas.data_mut().as_chunks_mut().0.chunks_exact_mut(width);
    all.skip(area.top() as usize)
        .take(area.height() as usize)
        .map(move |row| &mut row[area.left() as usize..area.right() as usize])
}
