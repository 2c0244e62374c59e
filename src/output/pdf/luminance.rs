//! The greys that stand for colours in a mask.
//!
//! PDF weighs red, green and blue differently from SVG, but the two agree on greys.

use crate::base::color::Color;

pub(super) fn grey(red: u8, green: u8, blue: u8) -> Color {
    let level = 0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue);
    let level = level.round() as u8;
    Color::new_rgb(level, level, level)
}

pub(super) fn make_grey(rgba: &mut [u8]) {
    for [red, green, blue, _] in rgba.as_chunks_mut().0 {
        let level = grey(*red, *green, *blue).red;
        [*red, *green, *blue] = [level; 3];
    }
}
