//! A face as one SVG file that needs no other file and no font.

mod ids;
mod words;

use std::fmt::Write;

use base64::Engine;
use png::ColorType;

use super::png::encode;
use crate::assets::picture::Pixels;
use crate::base::problem::Problem;
use crate::base::units::{MM_PER_INCH, rounded};
use crate::compose::svg::write;
use crate::model::artwork::{Artwork, Content, Layer, Photo, Shapes};
use crate::render::tree;

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
const JPEG_QUALITY: u8 = 92;

/// Photographs are embedded at no more than `dpi`.
pub(super) fn document(artwork: &Artwork, dpi: u32) -> Result<String, Problem> {
    let [width, height] = [artwork.size.width, artwork.size.height].map(|side| rounded(side, 4));
    let outline = artwork
        .shape
        .outline(artwork.size, 0.0)
        .map(|path| write::path_data(&path))
        .unwrap_or_default();
    // The paper is kept out of the group, so that colours blend as they do in a PNG.
    let mut out = format!(
        r##"<?xml version="1.0" encoding="UTF-8"?>
<svg {NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<clipPath id="cut"><path d="{outline}"/></clipPath>
<g clip-path="url(#cut)"><rect width="{width}" height="{height}" fill="#fff"/><g style="isolation:isolate">
"##
    );
    let numbered: Vec<(usize, &Layer)> = artwork.layers.iter().enumerate().collect();
    for together in numbered.chunk_by(|(_, a), (_, b)| a.window == b.window) {
        let first = together[0].0;
        let window = together[0].1.window.and_then(|window| window.path());
        if let Some(window) = &window {
            let id = format!("window-{first}");
            let path = write::path_data(window);
            let _ = writeln!(
                out,
                r#"<clipPath id="{id}"><path d="{path}"/></clipPath><g clip-path="url(#{id})">"#
            );
        }
        for (number, own) in together {
            layer(&mut out, own, *number, dpi as f32 / MM_PER_INCH)?;
        }
        out.push_str(if window.is_some() { "</g>\n" } else { "" });
    }
    Ok(out + "</g></g>\n</svg>\n")
}

fn layer(
    out: &mut String,
    layer: &Layer,
    number: usize,
    pixels_per_mm: f32,
) -> Result<(), Problem> {
    let by = layer.transform;
    let _ = write!(
        out,
        r#"<g transform="matrix({} {} {} {} {} {})">"#,
        by.sx, by.ky, by.kx, by.sy, by.tx, by.ty
    );
    match &layer.content {
        Content::Shapes(own) => shapes(out, own, number, pixels_per_mm)?,
        Content::Photo(own) => photo(out, own, pixels_per_mm)?,
        Content::Text(lettering) => {
            write::lettering(out, lettering);
            words::write(out, lettering);
        }
    }
    out.push_str("</g>\n");
    Ok(())
}

/// Goes by way of usvg, which leaves only what resvg would draw, in the plainest form, with any
/// text as paths.
fn shapes(
    out: &mut String,
    shapes: &Shapes,
    number: usize,
    pixels_per_mm: f32,
) -> Result<(), Problem> {
    let parsed = tree::parse_with(shapes, |photo| as_png(&photo.pixels(pixels_per_mm)?))?;
    let options = usvg::WriteOptions {
        id_prefix: Some(ids::MARK.into()),
        coordinates_precision: 5,
        indent: usvg::Indent::None,
        ..usvg::WriteOptions::default()
    };
    let text = parsed.tree.to_string(&options);
    let inside = text
        .split_once('>')
        .and_then(|(_, rest)| rest.trim_end().strip_suffix("</svg>"));
    ids::write_renamed(out, inside.unwrap_or_default(), number);
    words::write_curved(out, parsed.tree.root());
    Ok(())
}

fn photo(out: &mut String, photo: &Photo, pixels_per_mm: f32) -> Result<(), Problem> {
    let pixels = photo.pixels(pixels_per_mm)?;
    let (format, bytes) = match as_jpeg(&pixels) {
        Some(jpeg) => ("jpeg", jpeg),
        None => ("png", as_png(&pixels)?),
    };
    let data = format!(
        "data:image/{format};base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    );
    let mut image = String::new();
    write::image(&mut image, &data, photo.rect, photo.opacity);
    // Illustrator and older Inkscape know only this spelling.
    out.push_str(&image.replacen(" href=", " xlink:href=", 1));
    Ok(())
}

fn as_png(pixels: &Pixels) -> Result<Vec<u8>, Problem> {
    encode(
        &pixels.rgba,
        pixels.width,
        pixels.height,
        ColorType::Rgba,
        None,
    )
}

/// `None` for a picture that JPEG does not suit.
fn as_jpeg(pixels: &Pixels) -> Option<Vec<u8>> {
    let width = u16::try_from(pixels.width).ok()?;
    let height = u16::try_from(pixels.height).ok()?;
    (pixels.photographic && pixels.opaque).then_some(())?;
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY);
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_4_4);
    encoder
        .encode(&pixels.rgba, width, height, jpeg_encoder::ColorType::Rgba)
        .ok()?;
    Some(bytes)
}
