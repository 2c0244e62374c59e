//! Pixels as PDF images.

use std::sync::Arc;

use lopdf::{Dictionary, Object, StringFormat, dictionary};

use super::deflate;
use super::palette::Palette;
use super::resource::{Resource, ResourceKind, link};
use super::rows::{self, Channels};
use crate::assets::picture::{Picture, Pixels};
use crate::base::problem::Problem;
use crate::render::on_white;

const JPEG_QUALITY: u8 = 90;

fn header(width: u32, height: u32, channels: usize, filter: &str) -> Dictionary {
    let space = if channels == 1 {
        "DeviceGray"
    } else {
        "DeviceRGB"
    };
    dictionary! {
        "Subtype" => "Image",
        "Width" => width,
        "Height" => height,
        "ColorSpace" => space,
        "BitsPerComponent" => 8,
        "Filter" => filter,
    }
}

fn image(
    mut dictionary: Dictionary,
    bytes: Vec<u8>,
    alpha: Option<Arc<Resource>>,
) -> Arc<Resource> {
    if alpha.is_some() {
        dictionary.set("SMask", link(0));
    }
    Resource::new(
        ResourceKind::XObject,
        dictionary,
        Some(Arc::new(bytes)),
        alpha.into_iter().collect(),
    )
}

pub(super) fn lossless(
    rgba: &[u8],
    width: u32,
    channels: Channels,
    alpha: Option<Arc<Resource>>,
) -> Arc<Resource> {
    let mut dictionary = header(
        width,
        (rgba.len() / 4 / width as usize) as u32,
        channels.count(),
        "FlateDecode",
    );
    dictionary.set(
        "DecodeParms",
        dictionary! { "Predictor" => 15, "Colors" => channels.count() as u32, "Columns" => width },
    );
    image(
        dictionary,
        rows::compressed(rgba, width as usize, channels),
        alpha,
    )
}

/// Premultiplied pixels on white paper, at one byte each; `None` if they have too many colours.
/// Text on a plain ground has few, and comes to less than half the size.
pub(super) fn indexed(rgba: &[u8], width: u32) -> Option<Arc<Resource>> {
    let pixels = rgba.as_chunks::<4>().0;
    let (palette, indexes) = Palette::of(pixels)?;
    let palette = palette.colors;
    let mut colors = vec![0; palette.len() * 3];
    on_white(palette.as_flattened(), &mut colors);
    let mut dictionary = header(width, pixels.len() as u32 / width, 1, "FlateDecode");
    let space = vec![
        "Indexed".into(),
        "DeviceRGB".into(),
        (palette.len() as i64 - 1).into(),
        Object::String(colors, StringFormat::Hexadecimal),
    ];
    dictionary.set("ColorSpace", space);
    Some(image(dictionary, deflate::whole(&indexes), None))
}

/// Quality 90 with full colour resolution; `None` if it is too large for JPEG.
pub(super) fn jpeg(
    rgb: &[u8],
    width: u32,
    height: u32,
    alpha: Option<Arc<Resource>>,
) -> Option<Arc<Resource>> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY);
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_4_4);
    encoder
        .encode(
            rgb,
            width.try_into().ok()?,
            height.try_into().ok()?,
            jpeg_encoder::ColorType::Rgb,
        )
        .ok()?;
    bytes.shrink_to_fit();
    Some(image(header(width, height, 3, "DCTDecode"), bytes, alpha))
}

pub(super) fn from_pixels(pixels: &Pixels, may_lose: bool) -> Arc<Resource> {
    let rgba = &pixels.rgba;
    let width = pixels.width;
    let alpha = (!pixels.opaque).then(|| lossless(rgba, width, Channels::Alpha, None));
    let lossy = (may_lose && pixels.photographic).then(|| {
        let rgb: Vec<u8> = rgba
            .as_chunks::<4>()
            .0
            .iter()
            .flat_map(|pixel| [pixel[0], pixel[1], pixel[2]])
            .collect();
        jpeg(&rgb, width, pixels.height, alpha.clone())
    });
    lossy
        .flatten()
        .unwrap_or_else(|| lossless(rgba, width, Channels::Color, alpha))
}

/// A JPEG as it is in its file, which may be on its side.
pub(super) fn untouched(picture: &Picture, channels: u8) -> Result<Arc<Resource>, Problem> {
    let (width, height) = picture.stored_size();
    let mut dictionary = header(width, height, channels.into(), "DCTDecode");
    let profile = picture.profile.as_ref().map(|profile| {
        Resource::deflated(
            ResourceKind::XObject,
            dictionary! { "N" => 3 },
            profile,
            Vec::new(),
        )
    });
    if profile.is_some() {
        dictionary.set("ColorSpace", vec![Object::from("ICCBased"), link(0)]);
    }
    Ok(Resource::known_as(
        picture.digest,
        ResourceKind::XObject,
        dictionary,
        Some(picture.bytes()?),
        profile.into_iter().collect(),
    ))
}
