//! Finds the colours that a screen shows and a press cannot print.

use rustc_hash::FxHashMap;

use super::inks::Separation;
use super::profile::Rgb;
use crate::base::color::{Color, css};
use crate::base::problem::{Code, Problem};
use crate::model::game::{Piece, Set};

/// The distance in CIELAB past which a colour is plainly another. Nearly every colour moves a
/// little, and black by about 15.
const FAR: f32 = 30.0;
/// The share of a face that such colours must cover to matter.
const SHARE: f32 = 0.01;
/// Every so many pixels are looked at. It is prime, so that it falls in step with few patterns.
const STRIDE: usize = 7;
/// Colours that a warning names.
const NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shift {
    from: Rgb,
    to: Rgb,
}

/// The commonest of the face's colours that will shift badly, or else one of its words'.
pub(super) fn worst(pixels: &[Rgb], words: &[Rgb], separation: &Separation) -> Option<Shift> {
    let mut alike = FxHashMap::<Rgb, (usize, Rgb)>::default();
    for pixel in pixels.iter().step_by(STRIDE) {
        let (count, sample) = alike.entry(pixel.map(|it| it >> 3)).or_insert((0, *pixel));
        *count += 1;
        // Of a flat colour and the few smoothed pixels like it, this ends on the flat one.
        if count.is_power_of_two() {
            *sample = *pixel;
        }
    }
    let mut counted: Vec<(usize, Rgb)> = alike.into_values().collect();
    counted.sort_unstable_by(|a, b| b.cmp(a));
    let colors: Vec<Rgb> = counted.iter().map(|(_, color)| *color).collect();
    let shifted: Vec<(usize, Shift)> = shifts(&colors, separation).collect();
    let covered: usize = shifted.iter().map(|(at, _)| counted[*at].0).sum();
    let matters = (covered * STRIDE) as f32 >= SHARE * pixels.len() as f32;
    let first = shifted.first().copied().filter(|_| matters);
    let (_, shift) = first.or_else(|| shifts(words, separation).next())?;
    Some(shift)
}

/// Those that shift badly, with their places among `colors`.
fn shifts(colors: &[Rgb], separation: &Separation) -> impl Iterator<Item = (usize, Shift)> {
    let printed = separation.profile.looks(&separation.inks(colors));
    let pairs = colors.iter().zip(printed);
    let all = pairs
        .map(|(from, to)| Shift { from: *from, to })
        .enumerate();
    all.filter(|(_, shift)| distance(shift.from, shift.to) > FAR)
}

fn distance(one: Rgb, other: Rgb) -> f32 {
    let differences = lab(one).into_iter().zip(lab(other)).map(|(a, b)| a - b);
    differences.fold(0.0, f32::hypot)
}

/// CIELAB under D50, the light by which print is judged.
fn lab(color: Rgb) -> [f32; 3] {
    let [red, green, blue] = color.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    let shares_of_white = [
        0.4523 * red + 0.3993 * green + 0.1484 * blue,
        0.2225 * red + 0.7169 * green + 0.0606 * blue,
        0.0169 * red + 0.1177 * green + 0.8654 * blue,
    ];
    let [x, y, z] = shares_of_white.map(|share| match share {
        ..0.008_856 => 7.787 * share + 16.0 / 116.0,
        _ => share.cbrt(),
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

pub(super) fn warning(set: &Set, shifted: &[(&Piece, Shift)]) -> Option<Problem> {
    let mut named = Vec::new();
    for (_, shift) in shifted {
        if named.len() < NAMED && !named.contains(shift) {
            named.push(*shift);
        }
    }
    let code = |[red, green, blue]: Rgb| css(Color::new_rgb(red, green, blue));
    let changes = named
        .iter()
        .map(|it| format!("{} prints as {}", code(it.from), code(it.to)));
    let message = format!(
        "`{}` has colours that this press cannot match: {}",
        set.id,
        changes.collect::<Vec<_>>().join(", ")
    );
    let warning = Problem::warning(Code::ColourShift, message)
        .at(shifted.first()?.0.place.clone())
        .help("ink is duller than a screen; choose less vivid colours, or order a proof first");
    let pieces = shifted.chunk_by(|a, b| a.0.id == b.0.id);
    Some(pieces.fold(warning, |warning, faces| {
        warning.affects(set.affected(faces[0].0, None))
    }))
}
