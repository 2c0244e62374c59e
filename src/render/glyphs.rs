//! Draws text by stamping masks, each made once for a glyph, a size and a quarter-pixel position.

use std::cell::RefCell;

use resvg::tiny_skia::{FillRule, IntRect, Paint, PixmapMut};
use rustc_hash::FxHashMap;

use super::coverage::Coverage;
use super::pixel::{over, scaled};
use crate::assets::fonts::Font;
use crate::base::color::Color;
use crate::base::digest::Digest;
use crate::base::geometry::{Transform, mapped};
use crate::model::artwork::{Lettering, outlines};
use crate::model::glyphs::GlyphRun;

/// Larger glyphs are rare, and their masks big.
const LARGEST_CACHED_PIXELS: f32 = 160.0;
const MOST_MASKS: usize = 30_000;

struct GlyphMask {
    /// From the glyph's origin.
    area: IntRect,
    coverage: Vec<u8>,
}

thread_local! {
    static MASKS: RefCell<FxHashMap<(Digest, u16, u8), Option<GlyphMask>>> = RefCell::default();
}

/// `transform` is to the pixels of the face, of which `rgba` holds `area`.
pub(super) fn draw(lettering: &Lettering, transform: Transform, area: IntRect, rgba: &mut [u8]) {
    let Some(canvas) = &mut PixmapMut::from_bytes(rgba, area.width(), area.height()) else {
        return;
    };
    for (run, color) in &lettering.runs {
        let Some(color) = *color else { continue };
        let to_pixels = Transform {
            tx: 0.0,
            ty: 0.0,
            ..transform
        }
        .pre_scale(run.size, run.size);
        let (across, down) = to_pixels.get_scale();
        if across.max(down) <= LARGEST_CACHED_PIXELS {
            stamp_run(run, color, transform, to_pixels, area, canvas);
        } else if let Some(path) = outlines([run]) {
            let mut paint = Paint::default();
            paint.set_color_rgba8(color.red, color.green, color.blue, color.alpha);
            let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
            canvas.fill_path(&path, &paint, FillRule::Winding, transform, None);
        }
    }
}

fn stamp_run(
    run: &GlyphRun,
    color: Color,
    transform: Transform,
    to_pixels: Transform,
    area: IntRect,
    canvas: &mut PixmapMut,
) {
    let style = run.font.digest.transform(to_pixels);
    let ink = scaled([color.red, color.green, color.blue, 255], color.alpha);
    let width = canvas.width() as i32;
    let height = canvas.height() as i32;
    let pixels = canvas.data_mut().as_chunks_mut::<4>().0;
    // Text mostly lies on one colour, and each shade of it there need be mixed only once.
    let mut shades = [([0; 4], [0; 4]); 256];
    for (coverage, (_, shade)) in (0..=255).zip(&mut shades) {
        *shade = scaled(ink, coverage);
    }
    MASKS.with_borrow_mut(|stamps| {
        if stamps.len() > MOST_MASKS {
            stamps.clear();
        }
        for glyph in &run.glyphs {
            let at = mapped(transform, glyph.x, glyph.y);
            let [x, y] =
                [at.x, at.y].map(|position| (position.clamp(-1e6, 1e6) * 4.0).round() as i32);
            let shift = || to_pixels.post_translate((x & 3) as f32 / 4.0, (y & 3) as f32 / 4.0);
            let key = (style, glyph.id, ((x & 3) << 2 | (y & 3)) as u8);
            let Some(stamp) = stamps
                .entry(key)
                .or_insert_with(|| GlyphMask::new(&run.font, glyph.id, shift()))
            else {
                continue;
            };
            let left = (x >> 2) + stamp.area.left() - area.x();
            let top = (y >> 2) + stamp.area.top() - area.y();
            let columns = stamp.area.width() as i32;
            let from = left.max(0);
            let to = (left + columns).min(width);
            for (row, y) in stamp
                .coverage
                .chunks_exact(columns as usize)
                .zip(top..)
                .filter(|(_, y)| (0..height).contains(y) && from < to)
            {
                let line = y as usize * width as usize;
                for (under, coverage) in pixels[line + from as usize..line + to as usize]
                    .iter_mut()
                    .zip(&row[(from - left) as usize..])
                {
                    let (ground, shade) = &mut shades[usize::from(*coverage)];
                    if ground != under {
                        (*ground, *shade) = (*under, over(scaled(ink, *coverage), *under));
                    }
                    *under = *shade;
                }
            }
        }
    });
}

impl GlyphMask {
    fn new(font: &Font, glyph: u16, to_pixels: Transform) -> Option<Self> {
        let path = (*font.outline(glyph)?).clone().transform(to_pixels)?;
        let area = path
            .bounds()
            .round_out()
            .filter(|area| area.width().max(area.height()) < 4096)?;
        let coverage = Coverage::of(&path, FillRule::Winding, Transform::identity(), area)?;
        Some(Self {
            coverage: Vec::from_iter(coverage.rows()).concat(),
            area,
        })
    }
}
