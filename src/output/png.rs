//! One face, or a sheet of them, as a PNG file.

use std::sync::{Arc, Mutex, PoisonError};

use png::{BitDepth, ColorType, DeflateCompression, Filter, PixelDimensions, Unit};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};
use crate::base::units::MM_PER_INCH;
use crate::model::artwork::Artwork;
use crate::render::{PixelGrid, Rasteriser, outline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    None,
    Clockwise,
    Half,
    Anticlockwise,
}

impl Turn {
    /// For the front and the back of a piece that lies on its side. Seen from behind, its top
    /// points the other way.
    pub fn sides(is_sideways: bool) -> [Self; 2] {
        if is_sideways {
            [Self::Clockwise, Self::Anticlockwise]
        } else {
            [Self::None; 2]
        }
    }
}

/// A face that is drawn on `grid`, on white, and then turned.
#[derive(Clone)]
pub(crate) struct PngFace {
    pub artwork: Arc<Artwork>,
    pub grid: PixelGrid,
    pub turn: Turn,
}

impl PngFace {
    pub fn upright(artwork: Arc<Artwork>, grid: PixelGrid) -> Self {
        Self {
            artwork,
            grid,
            turn: Turn::None,
        }
    }

    fn digest(&self) -> Digest {
        self.artwork
            .digest
            .and(self.grid.digest())
            .number(self.turn as u64)
    }

    fn size(&self) -> (usize, usize) {
        let width = self.grid.width as usize;
        let height = self.grid.height as usize;
        if matches!(self.turn, Turn::None | Turn::Half) {
            (width, height)
        } else {
            (height, width)
        }
    }

    fn rgb(&self, rasteriser: &Rasteriser) -> Result<Vec<u8>, Problem> {
        let raster = rasteriser.draw(&self.artwork, self.grid)?;
        let rgb = self
            .grid
            .area()
            .map(|area| raster.rgb(area))
            .unwrap_or_default();
        let pixels = rgb.as_chunks::<3>().0;
        let across = self.grid.width as usize;
        let down = self.grid.height as usize;
        let column = |x: usize| (0..down).map(move |y| pixels[y * across + x]);
        Ok(match self.turn {
            Turn::None => rgb,
            Turn::Clockwise => (0..across)
                .flat_map(|x| column(x).rev())
                .flatten()
                .collect(),
            Turn::Half => pixels.iter().rev().flatten().copied().collect(),
            Turn::Anticlockwise => (0..across).rev().flat_map(column).flatten().collect(),
        })
    }
}

/// Cells of one size, row by row with no gaps.
pub(crate) struct Png {
    /// An empty slot has the colour of the first cell's corner.
    pub slots: Vec<Option<PngFace>>,
    pub columns: usize,
    pub dpi: Option<u32>,
    /// Whether it is transparent outside the outline of its one upright cell.
    pub is_cut_out: bool,
}

impl Png {
    pub fn of(cell: PngFace) -> Self {
        Self::sheet(vec![Some(cell)], 1)
    }

    pub fn sheet(slots: Vec<Option<PngFace>>, columns: usize) -> Self {
        Self {
            slots,
            columns,
            dpi: None,
            is_cut_out: false,
        }
    }

    pub fn digest(&self) -> Digest {
        let start = Digest::of([u8::from(self.is_cut_out)]).number(self.columns as u64);
        let slots = self
            .slots
            .iter()
            .map(|slot| slot.as_ref().map(PngFace::digest).unwrap_or_default());
        slots.fold(start.number(self.dpi.unwrap_or(0).into()), Digest::and)
    }

    pub fn distinct_cells(&self) -> Vec<&PngFace> {
        let mut seen = FxHashSet::default();
        self.slots
            .iter()
            .flatten()
            .filter(|cell| seen.insert(cell.digest()))
            .collect()
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self
            .slots
            .iter()
            .flatten()
            .next()
            .map_or((1, 1), PngFace::size);
        (
            width * self.columns,
            height * self.slots.len().div_ceil(self.columns),
        )
    }

    pub fn draw(
        &self,
        rasteriser: &Rasteriser,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Vec<u8>, Problem> {
        let (width, height) = self.size();
        let encoded =
            |pixels: &[u8], color| encode(pixels, width as u32, height as u32, color, self.dpi);
        let [Some(cell)] = &self.slots[..] else {
            return encoded(&self.draw_sheet(rasteriser, advance)?, ColorType::Rgb);
        };
        let rgb = cell.rgb(rasteriser).inspect(|_| advance())?;
        match self
            .is_cut_out
            .then(|| outline::coverage(&cell.artwork, cell.grid))
            .flatten()
        {
            Some(coverage) => {
                let pixels = rgb.as_chunks::<3>().0.iter().zip(coverage);
                let rgba: Vec<u8> = pixels
                    .flat_map(|(&[red, green, blue], alpha)| [red, green, blue, alpha])
                    .collect();
                encoded(&rgba, ColorType::Rgba)
            }
            None => encoded(&rgb, ColorType::Rgb),
        }
    }

    fn draw_sheet(
        &self,
        rasteriser: &Rasteriser,
        advance: &(dyn Fn() + Sync),
    ) -> Result<Vec<u8>, Problem> {
        let (width, height) = self.size();
        let sheet = Mutex::new(vec![0; width * height * 3]);
        self.distinct_cells()
            .into_par_iter()
            .enumerate()
            .try_for_each(|(number, cell)| {
                let rgb = cell.rgb(rasteriser)?;
                let (across, down) = cell.size();
                let ground = rgb.get(..3).unwrap_or(&[0; 3]).repeat(across);
                let mut sheet = sheet.lock().unwrap_or_else(PoisonError::into_inner);
                for (at, slot) in self.slots.iter().enumerate() {
                    if slot
                        .as_ref()
                        .map_or(number == 0, |own| own.digest() == cell.digest())
                    {
                        let corner = at / self.columns * down * width + at % self.columns * across;
                        for (row, y) in rgb.chunks_exact(across * 3).zip(0..) {
                            let row = if slot.is_some() { row } else { &ground };
                            sheet[(corner + y * width) * 3..][..row.len()].copy_from_slice(row);
                        }
                    }
                }
                advance();
                Ok::<(), Problem>(())
            })?;
        Ok(sheet.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(super) fn encode(
    pixels: &[u8],
    width: u32,
    height: u32,
    color: ColorType,
    dpi: Option<u32>,
) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_deflate_compression(DeflateCompression::Level(3));
    encoder.set_filter(Filter::Up);
    encoder.set_pixel_dims(dpi.map(|dpi| {
        let per_metre = (dpi as f32 / MM_PER_INCH * 1000.0).round() as u32;
        PixelDimensions {
            xppu: per_metre,
            yppu: per_metre,
            unit: Unit::Meter,
        }
    }));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(pixels).and(writer.finish()));
    written.map_err(|error| {
        Problem::error(
            Code::CannotDraw,
            format!("a PNG of {width} x {height} pixels cannot be made: {error}"),
        )
    })?;
    Ok(bytes)
}
