//! A drawn face, or a part of one.

use std::cell::Cell;

use resvg::tiny_skia::IntRect;

use super::grid::PixelGrid;
use super::pixel::{Pixel, on_white};
use crate::base::geometry::{Point, Rect};

const LARGEST_SPARE_BYTES: usize = 32 << 20;

thread_local! {
    /// Fresh memory of a face's size costs more to fault in than a plain face costs to draw.
    static SPARE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

#[derive(Clone)]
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
    /// Its pixels are whatever an earlier one left.
    pub(super) fn recycled(grid: PixelGrid) -> Self {
        let mut rgba = SPARE.take();
        rgba.resize(grid.width as usize * grid.height as usize * 4, 0);
        Self {
            grid,
            rgba,
            photographs: Vec::new(),
            extended: false,
        }
    }

    pub(super) fn blank(grid: PixelGrid) -> Self {
        Self {
            grid,
            rgba: vec![0; grid.width as usize * grid.height as usize * 4],
            photographs: Vec::new(),
            extended: false,
        }
    }

    /// A copy of `area`, which must be inside it.
    pub fn part(&self, area: IntRect) -> Self {
        let mut rgba = Vec::with_capacity(area.width() as usize * area.height() as usize * 4);
        for y in area.top()..area.bottom() {
            rgba.extend_from_slice(self.row(area, y));
        }
        let inside = |photo: &IntRect| photo.intersect(&area)?.translate(-area.x(), -area.y());
        Self {
            grid: self.grid.part(area),
            rgba,
            photographs: self.photographs.iter().filter_map(inside).collect(),
            extended: self.extended,
        }
    }

    /// Takes the pixels of `other`, another part of the same face, wherever the two overlap.
    pub fn paste(&mut self, other: &Self) {
        let areas = self
            .grid
            .overlap(&other.grid)
            .zip(other.grid.overlap(&self.grid));
        let Some((to, from)) = areas else { return };
        for (y, from_y) in (to.top()..to.bottom()).zip(from.top()..) {
            let row = other.row(from, from_y);
            let start = (y as usize * self.grid.width as usize + to.left() as usize) * 4;
            self.rgba[start..start + row.len()].copy_from_slice(row);
        }
    }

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

    /// The one colour of an area of the face, if all of that was drawn and it has no other.
    pub fn throughout(&self, area: Rect) -> Option<Pixel> {
        let area = area.transform(self.grid.transform())?.round_out()?;
        let area = self.grid.area()?.contains(&area).then_some(area)?;
        let first = self.row(area, area.top());
        let is_even = first[4..] == first[..first.len() - 4]
            && (area.top()..area.bottom()).all(|y| self.row(area, y) == first);
        first.first_chunk().copied().filter(|_| is_even)
    }

    /// The part of row `y` that is between the sides of `area`.
    pub fn row(&self, area: IntRect, y: i32) -> &[u8] {
        let start = y as usize * self.grid.width as usize + area.left() as usize;
        &self.rgba[start * 4..(start + area.width() as usize) * 4]
    }
}

impl Drop for Raster {
    fn drop(&mut self) {
        let spare = SPARE.take();
        let is_better = (spare.capacity()..LARGEST_SPARE_BYTES).contains(&self.rgba.capacity());
        SPARE.set(if is_better {
            std::mem::take(&mut self.rgba)
        } else {
            spare
        });
    }
}
