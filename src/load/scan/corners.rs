//! Finds the white that a scanner leaves outside a card's rounded corners.

use serde_json::json;

use crate::assets::picture::Picture;
use crate::base::color::{self, Color};
use crate::base::units::{Size, rounded};
use crate::model::fields::Value;

const PIXELS_PER_MM: f32 = 8.0;
/// A scanner's lid is never quite white.
const WHITE: u8 = 215;
/// No card has a rounder corner, in millimetres.
const MOST_RADIUS: f32 = 6.0;
/// How far the middle of a rounded corner is from each of the two edges, as a share of its radius.
const DEPTH: f32 = 1.0 - std::f32::consts::FRAC_1_SQRT_2;
/// Millimetres over which the white fades into the border.
const FRINGE: f32 = 0.2;

/// The `radius` and the border's `color` at each corner, clockwise from the top left, if the scan
/// of `card` has white outside all four.
pub(super) fn white(scan: &Picture, card: Size) -> Option<Vec<Value>> {
    let pixels = |mm: f32| (mm * PIXELS_PER_MM).round() as u32;
    let width = pixels(card.width);
    let height = pixels(card.height);
    if width.min(height) < pixels(4.0 * MOST_RADIUS) || width.max(height) > 2000 {
        return None;
    }
    let scaled = scan.measured_pixels(width, height).ok()?;
    let rgba = scaled.rgba.as_chunks::<4>().0;
    let corner = |(is_right, is_low): (bool, bool)| {
        let at = |across: u32, down: u32| {
            let x = if is_right { width - 1 - across } else { across };
            let y = if is_low { height - 1 - down } else { down };
            rgba[(y * width + x) as usize]
        };
        let is_white = |pixel: [u8; 4]| pixel.iter().all(|channel| *channel >= WHITE);
        let depth = (0..pixels(MOST_RADIUS * DEPTH)).find(|step| !is_white(at(*step, *step)))?;
        // White that goes on along the edge is the card's own border.
        let past = pixels(MOST_RADIUS + 1.0);
        let inside = pixels(2.0 * FRINGE);
        if depth == 0 || is_white(at(past, inside)) || is_white(at(inside, past)) {
            return None;
        }
        let [red, green, blue, _] = at(depth + inside, depth + inside);
        Some(json!({
            "radius": rounded((depth as f32 / PIXELS_PER_MM + FRINGE) / DEPTH, 2),
            "color": color::css(Color::new_rgb(red, green, blue)),
        }))
    };
    [(false, false), (true, false), (true, true), (false, true)]
        .into_iter()
        .map(corner)
        .collect()
}
