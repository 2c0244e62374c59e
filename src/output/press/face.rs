//! One face as an image and the operators that draw its page.

use std::fmt::Write as _;
use std::io::Write as _;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use kurbo::PathEl;

use super::black;
use super::inks::Separation;
use super::lift::{self, Words};
use super::shift::{self, Shift};
use crate::base::geometry::{Path, Rect, curves};
use crate::base::problem::Problem;
use crate::base::units::{MM_PER_INCH, MM_PER_POINT, Size};
use crate::model::artwork::Artwork;
use crate::render::{PixelGrid, Rasteriser};

/// Millimetres on each side of the cut.
pub(super) const BLEED: f32 = MM_PER_INCH / 8.0;

/// The names that a page's operators use.
pub(super) const IMAGE: &str = "Ground";
pub(super) const OVERPRINT: &str = "Overprint";
pub(super) const KNOCK_OUT: &str = "KnockOut";

pub(super) struct PressFace {
    pub grid: PixelGrid,
    /// Deflated, and so are the operators.
    pub pixels: Vec<u8>,
    pub operators: Vec<u8>,
    pub shift: Option<Shift>,
}

/// The pixels of a face with its bleed.
pub(crate) fn grid(size: Size, dpi: u32) -> PixelGrid {
    let trimmed = PixelGrid::at_dpi(size, dpi);
    let page = Rect::from_ltrb(-BLEED, -BLEED, size.width + BLEED, size.height + BLEED);
    page.map_or(trimmed, |page| trimmed.covering(page))
}

pub(super) fn draw(
    artwork: &Artwork,
    grid: PixelGrid,
    rasteriser: &Rasteriser,
    separation: Option<&Separation>,
) -> Result<PressFace, Problem> {
    grid.check()?;
    let (ground, words) = lift::words(artwork, grid)?;
    let raster = rasteriser.draw(&ground, grid)?;
    let rgb = grid.area().map(|area| raster.rgb(area)).unwrap_or_default();
    let mut face = PressFace {
        grid,
        pixels: Vec::new(),
        operators: deflated(operators(artwork.size, grid, &words, separation).as_bytes()),
        shift: None,
    };
    let Some(separation) = separation else {
        face.pixels = deflated_rows(rgb, grid.width as usize * 3);
        return Ok(face);
    };
    let colors = rgb.as_chunks::<3>().0;
    let mut inks = separation.inks(colors);
    black::overprint_marks(colors, &mut inks, grid, &raster.photographs, separation);
    for words in &words {
        // Ink that is printed over the ground counts towards the limit too.
        let ink = separation.for_text(words.color);
        if ink.overprints {
            for at in lift::touched(&words.path, grid) {
                inks[at] = separation.leaving_room(inks[at], ink.inks[3]);
            }
        }
    }
    let lettered: Vec<_> = words.iter().map(|words| words.color).collect();
    face.shift = shift::worst(colors, &lettered, separation);
    face.pixels = deflated_rows(inks.into_flattened(), grid.width as usize * 4);
    Ok(face)
}

fn operators(
    size: Size,
    grid: PixelGrid,
    words: &[Words],
    separation: Option<&Separation>,
) -> String {
    // From here on, lengths are millimetres from the trimmed top left corner.
    let scale = MM_PER_POINT.recip();
    let left = BLEED * scale;
    let top = (size.height + BLEED) * scale;
    let mut ops = format!("q {scale} 0 0 -{scale} {left} {top} cm\n");
    // Writing to a string cannot fail.
    if let Some(rect) = grid.area().and_then(|area| grid.in_mm(area)) {
        let _ = writeln!(
            ops,
            "q {} 0 0 -{} {} {} cm /{IMAGE} Do Q",
            rect.width(),
            rect.height(),
            rect.left(),
            rect.bottom()
        );
    }
    let shares = |channels: &[u8]| -> String {
        let shares = channels.iter().map(|it| f32::from(*it) / 255.0);
        shares
            .map(|share| format!("{} ", short(share.into())))
            .collect()
    };
    for Words { path, color } in words {
        let _ = match separation.map(|separation| separation.for_text(*color)) {
            Some(ink) if ink.overprints => writeln!(ops, "/{OVERPRINT} gs {}k", shares(&ink.inks)),
            Some(ink) => writeln!(ops, "/{KNOCK_OUT} gs {}k", shares(&ink.inks)),
            None => writeln!(ops, "{}rg", shares(color)),
        };
        fill(path, &mut ops);
    }
    ops + "Q\n"
}

fn fill(path: &Path, ops: &mut String) {
    let mut pen = kurbo::Point::ZERO;
    for element in curves(path) {
        let (points, operator) = match element {
            PathEl::MoveTo(to) => (&[to][..], "m"),
            PathEl::LineTo(to) => (&[to][..], "l"),
            PathEl::CurveTo(one, two, to) => (&[one, two, to][..], "c"),
            PathEl::QuadTo(via, to) => {
                let cubic = kurbo::QuadBez::new(pen, via, to).raise();
                (&[cubic.p1, cubic.p2, to][..], "c")
            }
            PathEl::ClosePath => (&[][..], "h"),
        };
        for point in points {
            let _ = write!(ops, "{} {} ", short(point.x), short(point.y));
            pen = *point;
        }
        ops.extend([operator, "\n"]);
    }
    ops.push_str("f\n");
}

/// To three decimal places, and within what PDF 1.4 allows of a number.
fn short(number: f64) -> f64 {
    (number.clamp(-32_000.0, 32_000.0) * 1e3).round() / 1e3
}

/// Each row as its difference from the one above, behind PNG's tag for that.
fn deflated_rows(pixels: Vec<u8>, stride: usize) -> Vec<u8> {
    const UP: u8 = 2;
    let mut rows = Vec::with_capacity(pixels.len() + pixels.len() / stride);
    let blank = vec![0; stride];
    let mut above = &blank[..];
    for row in pixels.chunks_exact(stride) {
        rows.push(UP);
        rows.extend(row.iter().zip(above).map(|(own, up)| own.wrapping_sub(*up)));
        above = row;
    }
    deflated(&rows)
}

pub(super) fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    // Writing to memory cannot fail.
    let _ = encoder.write_all(bytes);
    encoder.finish().unwrap_or_default()
}
