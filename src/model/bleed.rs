//! Whether a picture or a page is the piece alone, or the piece with bleed round it.

use std::ops::RangeInclusive;

use crate::base::geometry::Rect;
use crate::base::units::{MM_PER_INCH, Size, rounded};

/// What print shops ask for: from 3 mm to an eighth of an inch.
const USUAL: RangeInclusive<f32> = 3.0..=3.175;
/// What that seems to be when the card in the picture is a hair larger or smaller than the piece,
/// as a trading card is beside a poker card.
const NEARLY_USUAL: RangeInclusive<f32> = 2.6..=3.7;
/// From a sixteenth to a quarter of an inch. A narrower margin is only a loose crop.
const POSSIBLE: RangeInclusive<f32> = 1.4..=6.4;
const COMMON_SHAPES: [f32; 5] = [3.0 / 4.0, 2.0 / 3.0, 3.0 / 5.0, 4.0 / 5.0, 9.0 / 16.0];
/// The most that can be stated.
pub(crate) const MOST_STATED: f32 = 25.0;
/// Shapes that differ by less than this share cannot be told apart in a scan.
const SHAPE_TOLERANCE: f32 = 0.008;

/// What the size of a picture or page says of it. Margins are in millimetres on each side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Margin {
    None,
    Bleed(f32),
    /// It may be that much bleed, or just a picture of a slightly different shape.
    Perhaps(f32),
}

impl Margin {
    /// For a picture of that many pixels.
    pub fn of_picture(pixels: Size, piece: Size) -> Self {
        let at = |dpi: f32| even_margin(pixels, dpi / MM_PER_INCH, piece);
        if !shape_tells(piece) {
            return Self::of_square(pixels, piece);
        }
        let exact = [300.0, 600.0, 1200.0].into_iter().find_map(at);
        // Cameras, screens and picture programs give these, whatever the piece.
        let tall = shape(pixels).min(shape(pixels.turned()));
        let is_common = COMMON_SHAPES
            .iter()
            .any(|common| (tall - common).abs() < 0.001);
        match (exact, by_shape(pixels, piece)) {
            (Some(margin), _) if is_common && !is_usual(&margin) => Self::Perhaps(margin),
            (Some(margin), _) => Self::Bleed(margin),
            (None, Self::Bleed(margin)) if is_common => Self::Perhaps(margin),
            (None, _) if is_common => Self::None,
            (None, margin) => margin,
        }
    }

    /// Any picture of the right shape is a square piece and a margin at some resolution, so only
    /// its number of pixels can tell.
    fn of_square(pixels: Size, piece: Size) -> Self {
        let at = |dpi: f32| even_margin(pixels, dpi / MM_PER_INCH, piece);
        if let Some(margin) = at(300.0).filter(is_usual) {
            return Self::Bleed(margin);
        }
        let is_round_number = pixels.width % 100.0 == 0.0 || pixels.width % 128.0 == 0.0;
        let at_another = || {
            [150.0, 350.0, 600.0, 1200.0]
                .into_iter()
                .filter_map(at)
                .find(is_usual)
        };
        let margin = at(300.0).or_else(at_another).filter(|_| !is_round_number);
        margin.map_or(Self::None, Self::Perhaps)
    }

    /// For an SVG page of that many units, which may also say how large it is on paper.
    pub fn of_page(units: Size, on_paper: Option<Size>, piece: Size) -> Self {
        let sizes = match on_paper {
            Some(size) => vec![(size, 1.0)],
            // Millimetres, points, CSS pixels, and a shop's pixels.
            None => [MM_PER_INCH, 72.0, 96.0, 300.0]
                .map(|per_inch| (units, per_inch / MM_PER_INCH))
                .into(),
        };
        let exact = sizes
            .iter()
            .find_map(|(size, per_mm)| even_margin(*size, *per_mm, piece));
        if !shape_tells(piece) {
            // A larger page of the same shape is shrunk to fit, which designers rely on.
            return match exact {
                Some(margin) if is_usual(&margin) => Self::Bleed(margin),
                Some(margin) if on_paper.is_some() => Self::Perhaps(margin),
                _ => Self::None,
            };
        }
        let is_other_size = |margin: f32| {
            on_paper
                .is_some_and(|page| (page.width / grown(piece, margin).width - 1.0).abs() > 0.03)
        };
        match (exact, by_shape(units, piece)) {
            (Some(margin), _) => Self::Bleed(margin),
            (None, Self::Bleed(margin)) if is_other_size(margin) => Self::Perhaps(margin),
            (None, margin) => margin,
        }
    }
}

/// The piece with `margin` on each side.
pub(crate) fn grown(piece: Size, margin: f32) -> Size {
    Size::new(piece.width + 2.0 * margin, piece.height + 2.0 * margin)
}

/// Where that lies on the piece.
pub(crate) fn page(piece: Size, margin: f32) -> Option<Rect> {
    let Size { width, height } = grown(piece, margin);
    Rect::from_xywh(-margin, -margin, width, height)
}

/// A margin as a message gives it, and as `bleed` takes it.
pub(crate) fn written(margin: f32) -> String {
    let shown = if is_usual(&margin) { 3.0 } else { margin };
    format!("{}mm", rounded(shown, 1))
}

fn is_usual(margin: &f32) -> bool {
    (USUAL.start() - 0.1..=USUAL.end() + 0.1).contains(margin)
}

fn shape(size: Size) -> f32 {
    size.width / size.height
}

/// Whether bleed changes the piece's shape enough to be seen. It leaves a square as it was.
fn shape_tells(piece: Size) -> bool {
    (shape(grown(piece, *USUAL.start())) / shape(piece) - 1.0).abs() > SHAPE_TOLERANCE
}

/// The margin, if at that scale `size` is the piece and the same margin all round.
fn even_margin(size: Size, per_mm: f32, piece: Size) -> Option<f32> {
    let across = (size.width / per_mm - piece.width) / 2.0;
    let down = (size.height / per_mm - piece.height) / 2.0;
    let margin = (across + down) / 2.0;
    ((across - down).abs() < 0.07 && POSSIBLE.contains(&margin)).then_some(margin)
}

/// The one margin that gives the piece the shape of `size`, at whatever scale.
fn by_shape(size: Size, piece: Size) -> Margin {
    let shape = shape(size);
    let margin = (shape * piece.height - piece.width) / (2.0 * (1.0 - shape));
    if NEARLY_USUAL.contains(&margin) {
        Margin::Bleed(margin.clamp(*USUAL.start(), *USUAL.end()))
    } else if POSSIBLE.contains(&margin) {
        Margin::Perhaps(margin)
    } else {
        Margin::None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::units::POKER;

    fn of(width: u16, height: u16, piece: Size) -> String {
        said(Margin::of_picture(
            Size::new(width.into(), height.into()),
            piece,
        ))
    }

    fn said(margin: Margin) -> String {
        match margin {
            Margin::None => "none".into(),
            Margin::Bleed(margin) => written(margin),
            Margin::Perhaps(margin) => format!("perhaps {}", written(margin)),
        }
    }

    #[test]
    fn the_shops_sizes_have_bleed_at_any_resolution() {
        let trading = Size::new(63.0, 88.0);
        for (width, height) in [
            (822, 1122),
            (825, 1125),
            (816, 1110),
            (2176, 2960),
            (411, 561),
        ] {
            assert_eq!(of(width, height, POKER), "3mm", "{width}");
            assert_eq!(of(width, height, trading), "3mm", "{width}");
            assert_eq!(of(height, width, POKER.turned()), "3mm", "{width}");
        }
        assert_eq!(of(900, 1500, Size::new(69.85, 120.65)), "3mm");
        assert_eq!(of(797, 1097, POKER), "2mm");
    }

    #[test]
    fn trimmed_scans_have_none() {
        for (width, height) in [(750, 1050), (745, 1040), (672, 936), (488, 680), (421, 614)] {
            assert_eq!(of(width, height, POKER), "none", "{width}");
        }
        assert_eq!(of(3024, 4032, POKER), "none");
    }

    #[test]
    fn a_shape_in_between_could_be_either() {
        assert_eq!(of(600, 825, POKER), "perhaps 2.1mm");
        assert_eq!(of(1024, 1536, Size::new(57.15, 88.9)), "perhaps 3mm");
        assert_eq!(of(900, 1200, POKER), "perhaps 6.3mm");
    }

    #[test]
    fn a_square_is_judged_by_its_pixels() {
        let tile = Size::new(50.8, 50.8);
        assert_eq!(of(675, 675, tile), "3mm");
        assert_eq!(of(1350, 1350, tile), "perhaps 3mm");
        assert_eq!(of(647, 647, tile), "perhaps 2mm");
        assert_eq!(of(600, 600, tile), "none");
        assert_eq!(of(700, 700, tile), "none");
        assert_eq!(of(1024, 1024, tile), "none");
    }

    #[test]
    fn a_page_is_judged_by_its_size_on_paper_first() {
        let page = |width, height, piece| {
            let size = Size::new(width, height);
            said(Margin::of_page(size, Some(size), piece))
        };
        assert_eq!(page(69.85, 95.25, POKER), "3mm");
        assert_eq!(page(73.5, 98.9, POKER), "5mm");
        assert_eq!(page(44.0, 60.0, POKER), "perhaps 3mm");
        assert_eq!(page(66.0, 66.0, Size::new(60.0, 60.0)), "3mm");
        assert_eq!(page(30.0, 30.0, Size::new(25.0, 25.0)), "perhaps 2.5mm");
        assert_eq!(page(50.0, 50.0, Size::new(25.0, 25.0)), "none");
    }
}
