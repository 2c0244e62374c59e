//! Decodes a JPEG, at a fraction of its size if that is all that is wanted of it.

use image::metadata::Orientation;
use image::{DynamicImage, RgbImage, RgbaImage};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::header::Header;

/// The decoder shrinks more crudely than a filter does, so the last step is left to the filter.
const LEAST_LEFT_TO_SHRINK: f32 = 1.4;

/// How many times smaller a JPEG is decoded along each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reduction(Option<JpegScale>);

impl Reduction {
    pub const NONE: Self = Self(None);

    /// For a picture that has `excess` times the pixels that are wanted along each side.
    pub fn for_excess(excess: f32) -> Self {
        let scales = [JpegScale::Eighth, JpegScale::Quarter, JpegScale::Half];
        let leaves_enough =
            |scale: &JpegScale| excess >= scale.denominator() as f32 * LEAST_LEFT_TO_SHRINK;
        Self(scales.into_iter().find(leaves_enough))
    }

    pub fn times(self) -> u32 {
        self.0.map_or(1, |scale| scale.denominator() as u32)
    }
}

/// With its headers read.
fn decoder(bytes: &[u8]) -> Option<JpegDecoder<ZCursor<&[u8]>>> {
    let options = DecoderOptions::default()
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .set_strict_mode(false);
    let mut jpeg = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    jpeg.decode_headers().ok()?;
    Some(jpeg)
}

/// The `image` crate would read the headers again for each of these.
pub(super) fn header(bytes: &[u8]) -> Option<Header> {
    let jpeg = decoder(bytes)?;
    let (width, height) = jpeg.dimensions()?;
    let orientation = jpeg
        .exif()
        .and_then(|exif| Orientation::from_exif_chunk(exif));
    let is_grey = jpeg.input_colorspace()?.is_grayscale();
    Some(Header {
        size: (width as u32, height as u32),
        orientation: orientation.unwrap_or(Orientation::NoTransforms),
        profile: jpeg.icc_profile().filter(|_| !is_grey),
        has_alpha: false,
    })
}

/// As it lies in the file, with its sides rounded up. `as_inks` gives CMYK in place of RGBA.
pub(super) fn decode(bytes: &[u8], reduction: Reduction, as_inks: bool) -> Option<RgbaImage> {
    let mut jpeg = decoder(bytes)?;
    let space = match jpeg.input_colorspace() {
        Some(ColorSpace::RGB) => ColorSpace::RGB,
        _ if as_inks => ColorSpace::CMYK,
        _ => ColorSpace::RGBA,
    };
    // Odd headers harm nothing, but a lenient decoder turns a fault in the picture itself into
    // grey.
    jpeg.set_options(
        jpeg.options()
            .jpeg_set_out_colorspace(space)
            .set_strict_mode(true),
    );
    let (mut pixels, (width, height)) = match reduction.0 {
        Some(scale) => {
            let mut pixels = vec![0; jpeg.scaled_output_buffer_size(scale)?];
            jpeg.decode_scaled_into(scale, &mut pixels).ok()?;
            (pixels, jpeg.scaled_dimensions(scale)?)
        }
        None => (jpeg.decode().ok()?, jpeg.dimensions()?),
    };
    let (width, height) = (width as u32, height as u32);
    match space {
        ColorSpace::RGB => {
            Some(DynamicImage::from(RgbImage::from_raw(width, height, pixels)?).into_rgba8())
        }
        ColorSpace::CMYK => {
            for paper in &mut pixels {
                *paper = 255 - *paper;
            }
            RgbaImage::from_raw(width, height, pixels)
        }
        _ => RgbaImage::from_raw(width, height, pixels),
    }
}
