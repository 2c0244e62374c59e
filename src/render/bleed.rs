//! Makes bleed where a face has none, by carrying its edge outwards.

use super::grid::PixelGrid;
use super::pixel::over;
use crate::base::geometry::{Point, Shape};
use crate::model::artwork::Artwork;

/// Returns whether any pixel changed.
pub(super) fn extend(rgba: &mut [u8], grid: &PixelGrid, artwork: &Artwork) -> bool {
    let pixels = rgba.as_chunks_mut::<4>().0;
    let size = artwork.size;
    let width = grid.width as i32;
    let height = grid.height as i32;
    // The outermost pixel is often only part covered.
    let inset = if artwork.shape == Shape::Square {
        1.5
    } else {
        2.0
    } / grid.across;
    let right = (size.width * grid.across).round() as i32 - grid.left;
    let bottom = (size.height * grid.down).round() as i32 - grid.top;
    let centre = |x: i32, y: i32| {
        Point::from_xy(
            ((x + grid.left) as f32 + 0.5) / grid.across,
            ((y + grid.top) as f32 + 0.5) / grid.down,
        )
    };
    let pixel_at = |point: Point| {
        let x = ((point.x * grid.across) as i32 - grid.left).clamp(0, width - 1);
        let y = ((point.y * grid.down) as i32 - grid.top).clamp(0, height - 1);
        (x as usize, y as usize)
    };
    let nearest = |at: Point| artwork.shape.nearest_inside(size, inset, at);
    // On a square piece, the column of the nearest pixel does not depend on the row.
    let columns = (artwork.shape == Shape::Square).then(|| {
        let column = |x| pixel_at(nearest(centre(x, 0))).0;
        (0..width).map(column).collect::<Vec<_>>()
    });
    let mut changed = false;
    for y in 0..height {
        let all_outside = artwork.shape != Shape::Square || y < -grid.top || y >= bottom;
        let (inside_from, inside_to) = if all_outside {
            (0, 0)
        } else {
            ((-grid.left).clamp(0, width), right.clamp(0, width))
        };
        let line = y as usize * width as usize;
        for outside in [0..inside_from, inside_to..width] {
            let bleed = pixels[line + outside.start as usize..line + outside.end as usize].iter();
            let common = bleed.fold(u32::MAX, |bits, pixel| bits & u32::from_le_bytes(*pixel));
            if common >> 24 == 255 {
                continue;
            }
            let (_, row) = pixel_at(nearest(centre(0, y)));
            for x in outside {
                let own = pixels[line + x as usize];
                let (near_x, near_y) = match &columns {
                    Some(columns) => (columns[x as usize], row),
                    None if own[3] == 255 => continue,
                    None => pixel_at(nearest(centre(x, y))),
                };
                let edge = pixels[near_y * width as usize + near_x];
                if edge[3] > own[3] {
                    pixels[line + x as usize] = over(own, edge);
                    changed = true;
                }
            }
        }
    }
    changed
}
