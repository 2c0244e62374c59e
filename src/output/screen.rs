//! Faces and pages of the PDF as pixels for the screen, at whatever size is asked for.

use png::{ColorType, DeflateCompression, EncodingError, Filter};
use resvg::tiny_skia::{
    Color, FillRule, FilterQuality, Mask, Paint, Pixmap, PixmapPaint, PixmapRef, Stroke, StrokeDash,
};
use rustc_hash::FxHashMap;

use super::recent_layers::RecentLayers;
use crate::assets::fonts::FontBook;
use crate::base::geometry::{BLEED, PathBuilder, Transform};
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::compose::text::label;
use crate::impose::{Mark, Page, Placement};
use crate::model::artwork::{self, Artwork, Content, Faces};
use crate::render::{PixelGrid, Raster, Rasteriser, tree};

/// Pixels along the longer side of a picture.
const LONGEST_SIDE: f32 = 4096.0;

pub(crate) fn width_within_limit(width: u32, size: Size) -> u32 {
    let widest = LONGEST_SIDE * (size.width / size.height).min(1.0);
    width.min(widest as u32).max(1)
}

pub(crate) fn png(raster: &Raster) -> Result<Vec<u8>, Problem> {
    encoded(raster).map_err(|error| {
        let message = format!("the picture cannot be made: {error}");
        Problem::error(Code::CannotDraw, message)
    })
}

fn encoded(raster: &Raster) -> Result<Vec<u8>, EncodingError> {
    let PixelGrid { width, height, .. } = raster.grid;
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(ColorType::Rgb);
    // It does not leave this computer, so speed matters and size does not.
    encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    encoder.set_filter(Filter::Up);
    let mut writer = encoder.write_header()?;
    let rgb = raster.grid.area().map(|area| raster.rgb(area));
    writer.write_image_data(&rgb.unwrap_or_default())?;
    writer.finish()?;
    Ok(png)
}

/// `artwork` with its bleed, and `width` pixels between its cuts.
pub(crate) fn face(artwork: &Artwork, width: u32) -> Result<Raster, Problem> {
    let grid = grid_with_bleed(artwork.size, width);
    checked(&Rasteriser::default(), artwork, grid)
}

/// The same, for one of many faces that are drawn as they are asked for.
pub(crate) fn face_among(
    recent: &RecentLayers,
    artwork: &Artwork,
    width: u32,
) -> Result<Raster, Problem> {
    let grid = grid_with_bleed(artwork.size, width);
    let raster = checked(&recent.rasteriser(artwork, grid), artwork, grid);
    // A picture that could not be read this time may be readable the next.
    raster.inspect_err(|_| recent.forget(grid))
}

fn grid_with_bleed(size: Size, width: u32) -> PixelGrid {
    let trimmed = PixelGrid::exact(
        size,
        width,
        (width as f32 * size.height / size.width).round() as u32,
    );
    // The same on every side, so that the cut can be found from the size alone.
    let bleed = (BLEED * trimmed.across).round() as u32;
    let width = trimmed.width + 2 * bleed;
    let height = trimmed.height + 2 * bleed;
    let start = -(bleed as i32);
    PixelGrid {
        left: start,
        top: start,
        width,
        height,
        ..trimmed
    }
}

/// Preflight has checked the effects at another size, and a face is shown even if it failed.
fn checked(rasteriser: &Rasteriser, artwork: &Artwork, grid: PixelGrid) -> Result<Raster, Problem> {
    for layer in &artwork.layers {
        if let Content::Shapes(shapes) = &layer.content
            && shapes.has_effects
        {
            let transform = grid.transform().pre_concat(layer.transform);
            tree::check_layers(
                &[(shapes, transform)],
                grid.width as f32 * grid.height as f32,
            )?;
        }
    }
    rasteriser.draw(artwork, grid)
}

/// `page` on white paper, `width` pixels across.
pub(crate) fn sheet(
    page: &Page,
    faces: &Faces,
    fonts: &FontBook,
    width: u32,
) -> Result<Raster, Problem> {
    let scale = width as f32 / page.size.width;
    let grid = PixelGrid::exact(page.size, width, (page.size.height * scale).round() as u32);
    grid.check()?;
    let blank = Pixmap::new(grid.width, grid.height).zip(Mask::new(grid.width, grid.height));
    let (mut paper, mut mask) =
        blank.ok_or_else(|| Problem::error(Code::CannotDraw, "the sheet is too large to show"))?;
    paper.fill(Color::WHITE);
    let to_pixels = grid.transform().pre_concat(page.correction);

    let face_and_grid = |placement: &Placement| -> Option<(&Artwork, PixelGrid)> {
        let artwork = faces.get(&(placement.piece, placement.role))?;
        let pixels = |mm: f32| (mm * scale).round() as u32;
        let trimmed = PixelGrid::exact(
            artwork.size,
            pixels(artwork.size.width),
            pixels(artwork.size.height),
        );
        // A pixel to spare, so that no paper shows between pieces that touch.
        Some((
            artwork,
            trimmed.covering(placement.window.outset(1.0 / scale, 1.0 / scale)?),
        ))
    };
    let rasteriser = Rasteriser::new(page.placements.iter().filter_map(face_and_grid));
    let mut rasters = FxHashMap::default();
    for placement in &page.placements {
        let Some((artwork, own)) = face_and_grid(placement) else {
            continue;
        };
        let key = artwork.digest.and(own.digest());
        let raster = rasters
            .entry(key)
            .or_insert_with(|| checked(&rasteriser, artwork, own));
        let raster = raster.as_ref().map_err(Problem::clone)?;
        let pixmap = PixmapRef::from_bytes(&raster.rgba, own.width, own.height);
        let Some((pixmap, to_face)) = pixmap.zip(own.transform().invert()) else {
            continue;
        };
        let transform = to_pixels.pre_concat(placement.transform);
        mask.clear();
        mask.fill_path(
            &PathBuilder::from_rect(placement.window),
            FillRule::Winding,
            false,
            transform,
        );
        if let Some(outline) = &placement.outline {
            mask.intersect_path(outline, FillRule::Winding, true, transform);
        }
        let paint = PixmapPaint {
            quality: FilterQuality::Nearest,
            ..PixmapPaint::default()
        };
        paper.draw_pixmap(
            0,
            0,
            pixmap,
            &paint,
            transform.pre_concat(to_face),
            Some(&mask),
        );
    }
    for mark in page.marks.iter() {
        draw_mark(&mut paper, mark, fonts, to_pixels);
    }
    Ok(Raster {
        grid,
        rgba: paper.take(),
        photographs: Vec::new(),
        extended: false,
    })
}

fn draw_mark(paper: &mut Pixmap, mark: &Mark, fonts: &FontBook, to_pixels: Transform) {
    let ink = |level: f32| {
        let mut paint = Paint::default();
        let grey = label::grey(level);
        paint.set_color_rgba8(grey.red, grey.green, grey.blue, 255);
        paint
    };
    match mark {
        Mark::Fill { path, grey } => {
            paper.fill_path(path, &ink(*grey), FillRule::Winding, to_pixels, None)
        }
        Mark::Line {
            path,
            width,
            grey,
            dashes,
        } => {
            // A crop mark is far thinner than a pixel, and would all but vanish.
            let width = width.max(0.7 / to_pixels.sx);
            let stroke = Stroke {
                width,
                dash: StrokeDash::new(dashes.to_vec(), 0.0),
                ..Stroke::default()
            };
            paper.stroke_path(path, &ink(*grey), &stroke, to_pixels, None);
        }
        Mark::Label(words) => {
            if let Some(layer) = label::layer(words, label::grey(words.grey), fonts)
                && let Content::Text(lettering) = &layer.content
                && let Some(path) = artwork::outlines(lettering.runs.iter().map(|(run, _)| run))
            {
                let transform = to_pixels.pre_concat(layer.transform);
                paper.fill_path(&path, &ink(words.grey), FillRule::Winding, transform, None);
            }
        }
    }
}
