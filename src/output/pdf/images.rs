//! Pixels as PDF images.

use std::sync::Arc;

use image::metadata::Orientation;
use lopdf::{Dictionary, Object, dictionary};
use rustc_hash::FxHashMap;

use super::ops::{self, Ops};
use super::resource::{Resource, ResourceKind, link};
use super::rows::{self, Channels};
use crate::assets::picture::{Picture, Pixels};
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Transform};
use crate::base::memo::Memo;
use crate::base::problem::Problem;
use crate::base::units::MM_PER_INCH;
use crate::model::artwork::Photo;
use crate::model::print::Settings;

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

/// What draws each card of another PDF in a square of side 1, by its picture's digest.
pub(super) type Carried = FxHashMap<Digest, Ops>;

/// The users' own pictures in a vector PDF, each stored once.
#[derive(Default)]
pub(super) struct Photos {
    images: Memo<Digest, Result<Arc<Resource>, Problem>>,
    pub carried: Carried,
}

impl Photos {
    pub fn write(&self, ops: &mut Ops, photo: &Photo, settings: &Settings) -> Result<(), Problem> {
        let picture = &photo.picture;
        let Some(whole) = photo.uncropped() else {
            return Ok(());
        };
        ops.op("q");
        if photo.crop.width() < 0.9999 || photo.crop.height() < 0.9999 {
            ops.rect(photo.rect).op("W n");
        }
        let place = Transform::from_row(
            whole.width(),
            0.0,
            0.0,
            whole.height(),
            whole.left(),
            whole.top(),
        );
        if let Some(card) = self.carried.get(&picture.digest) {
            ops.transform(place);
            match Rect::from_xywh(0.0, 0.0, 1.0, 1.0).filter(|_| photo.opacity < 1.0) {
                // It fades as a whole, so that nothing shows through what is drawn over it.
                Some(square) => ops.name(&ops::form(card.clone(), square, true)).op("Do Q"),
                None => ops.append(card).op("Q"),
            };
            return Ok(());
        }
        let (image, orientation) = match picture.jpeg_channels {
            Some(channels) => (
                self.images
                    .get(picture.digest, || untouched(picture, channels))?,
                picture.orientation,
            ),
            None => {
                // Halving keeps from one to two times the resolution that was asked for, and lets
                // like sizes share.
                let wanted =
                    whole.width() * photo.magnification / MM_PER_INCH * settings.dpi as f32;
                let halvings = (picture.width as f32 / wanted).log2().clamp(0.0, 16.0) as u32;
                let scaled = || {
                    picture.pixels(
                        None,
                        (picture.width >> halvings).max(1),
                        (picture.height >> halvings).max(1),
                    )
                };
                let may_lose = !(settings.lossless || photo.is_blocky);
                let key = picture
                    .digest
                    .number(halvings.into())
                    .number(may_lose.into());
                (
                    self.images
                        .get(key, || Ok(from_pixels(&scaled()?, may_lose)))?,
                    Orientation::NoTransforms,
                )
            }
        };
        ops.transform(place.pre_concat(upright(orientation)))
            .name(&image)
            .op("Do Q");
        Ok(())
    }
}

fn untouched(picture: &Picture, channels: u8) -> Result<Arc<Resource>, Problem> {
    let sideways = upright(picture.orientation).sx == 0.0;
    let (width, height) = if sideways {
        (picture.height, picture.width)
    } else {
        (picture.width, picture.height)
    };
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
    Ok(Arc::new(Resource {
        kind: ResourceKind::XObject,
        digest: picture.digest,
        dictionary,
        stream: Some(picture.bytes()?),
        links: profile.into_iter().collect(),
    }))
}

/// From an image's unit square, in which y points up, to the upright picture's, in which it points
/// down.
fn upright(orientation: Orientation) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = match orientation {
        Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
        Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
        Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
        Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
        Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
        Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
        Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
        Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
    };
    Transform::from_row(sx, ky, kx, sy, tx, ty)
        .pre_concat(Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0))
}
