//! Colour profiles, by which a picture is converted to sRGB.

use std::sync::Arc;

use moxcms::{ColorProfile, Layout, TransformOptions};

fn converter(profile: &[u8]) -> Option<Arc<moxcms::Transform8BitExecutor>> {
    let profile = ColorProfile::new_from_slice(profile).ok()?;
    profile
        .create_transform_8bit(
            Layout::Rgba,
            &ColorProfile::new_srgb(),
            Layout::Rgba,
            TransformOptions::default(),
        )
        .ok()
}

pub(super) fn to_srgb(pixels: &[u8], profile: &[u8]) -> Option<Vec<u8>> {
    let mut converted = vec![0; pixels.len()];
    converter(profile)?.transform(pixels, &mut converted).ok()?;
    Some(converted)
}

pub(super) fn is_for_inks(profile: &[u8]) -> bool {
    profile.get(16..20) == Some(b"CMYK")
}

/// Whether `profile` is a sound one other than sRGB, such as a phone's Display P3 or a print shop's
/// CMYK.
pub(super) fn needs_converting(profile: &[u8], is_cmyk: bool) -> bool {
    if is_cmyk {
        return is_for_inks(profile) && converter(profile).is_some();
    }
    let named_srgb = profile.windows(4).any(|word| word == b"sRGB");
    profile.get(16..20) == Some(b"RGB ")
        && !named_srgb
        && ColorProfile::new_from_slice(profile).is_ok()
}
