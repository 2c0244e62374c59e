//! Arithmetic on sRGB colours.

use std::sync::LazyLock;

pub(crate) use svgtypes::Color;

/// The colour `share` of the way from `from` to `to`.
pub(crate) fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * share.clamp(0.0, 1.0)).round() as u8
    };
    Color::new_rgba(
        channel(from.red, to.red),
        channel(from.green, to.green),
        channel(from.blue, to.blue),
        channel(from.alpha, to.alpha),
    )
}

/// How light it prints in grey, from 0 to 1.
pub(crate) fn lightness(color: Color) -> f32 {
    (0.299 * f32::from(color.red) + 0.587 * f32::from(color.green) + 0.114 * f32::from(color.blue))
        / 255.0
}

/// Black or white, whichever reads better on `ground`.
pub(crate) fn contrast(ground: Color) -> Color {
    if lightness(ground) > 0.55 {
        Color::black()
    } else {
        Color::white()
    }
}

/// The light that it gives, as WCAG counts it: from 0.05 for black to 1.05 for white.
pub(crate) fn luminance(color: Color) -> f32 {
    static LINEAR: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|channel| (channel as f32 / 255.0).powf(2.2)));
    let linear = |channel: u8| LINEAR[usize::from(channel)];
    0.2126 * linear(color.red) + 0.7152 * linear(color.green) + 0.0722 * linear(color.blue) + 0.05
}

/// Things with less contrast than this cannot be told apart. Black on navy has about this much;
/// WCAG asks for 4.5.
pub(crate) const LEAST_CONTRAST: f32 = 1.35;

/// WCAG's measure of how well `ink` stands out: from 1, for not at all, to 21.
pub(crate) fn contrast_ratio(ink: Color, ground: Color) -> f32 {
    let ratio = luminance(mix(ground, ink, f32::from(ink.alpha) / 255.0)) / luminance(ground);
    ratio.max(ratio.recip())
}

/// By how much their red, their green and their blue differ.
pub(crate) fn differences(one: Color, other: Color) -> [u8; 3] {
    [
        one.red.abs_diff(other.red),
        one.green.abs_diff(other.green),
        one.blue.abs_diff(other.blue),
    ]
}

pub(crate) fn css(color: Color) -> String {
    let alpha = if color.alpha == 255 {
        String::new()
    } else {
        format!("{:02x}", color.alpha)
    };
    format!(
        "#{:02x}{:02x}{:02x}{alpha}",
        color.red, color.green, color.blue
    )
}

pub(crate) fn is_black(paint: &str) -> bool {
    paint
        .parse::<Color>()
        .is_ok_and(|paint| paint.alpha == 255 && lightness(paint) == 0.0)
}
