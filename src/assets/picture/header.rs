//! What a picture's file says of it, before it is decoded.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{ExtendedColorType, ImageDecoder, ImageFormat, ImageReader};

use crate::base::limits;

pub(super) struct Header {
    /// In pixels, as it lies in the file.
    pub size: (u32, u32),
    pub orientation: Orientation,
    /// That of a grey picture is left out.
    pub profile: Option<Vec<u8>>,
    pub has_alpha: bool,
}

impl Header {
    pub fn read(bytes: &[u8], format: ImageFormat) -> Option<Self> {
        let mut decoder = decoder(bytes, format).ok()?;
        let is_grey = matches!(
            decoder.original_color_type(),
            ExtendedColorType::L8 | ExtendedColorType::L16 | ExtendedColorType::La8
        );
        Some(Self {
            size: decoder.dimensions(),
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            profile: decoder.icc_profile().ok().flatten().filter(|_| !is_grey),
            has_alpha: decoder.color_type().has_alpha(),
        })
    }
}

pub(super) fn decoder(
    bytes: &[u8],
    format: ImageFormat,
) -> image::ImageResult<impl ImageDecoder + '_> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    limits.max_alloc = Some(limits::PICTURE_PIXELS * 8);
    reader.limits(limits);
    reader.into_decoder()
}
