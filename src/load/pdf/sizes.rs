//! Which sizes cards are likely to have.

use kurbo::Size;

/// The shortest side of anything that is cut out.
pub(super) const SMALLEST: f64 = 10.0;
/// Sizes that differ by no more than this are one size, measured twice.
const TOLERANCE: f64 = 0.7;

/// Poker and trading cards, which most cards are.
const USUAL: &[Size] = &[Size::new(63.5, 88.9), Size::new(63.0, 88.0)];
/// Others for which sleeves are sold.
const STANDARD: &[Size] = &[
    Size::new(57.15, 88.9),
    Size::new(56.0, 87.0),
    Size::new(59.0, 86.0),
    Size::new(59.0, 92.0),
    Size::new(69.85, 120.65),
    Size::new(70.0, 120.0),
    Size::new(41.0, 63.0),
    Size::new(44.0, 68.0),
    Size::new(44.45, 63.5),
    Size::new(70.0, 70.0),
    Size::new(88.9, 127.0),
    Size::new(88.9, 139.7),
];
/// What print shops ask for.
const BLEEDS: [f64; 2] = [3.175, 3.0];

fn difference(one: Size, other: Size) -> f64 {
    let short = (one.min_side() - other.min_side()).abs();
    short.max((one.max_side() - other.max_side()).abs())
}

/// Whichever way round they lie.
pub(super) fn are_alike(one: Size, other: Size) -> bool {
    difference(one, other) <= TOLERANCE
}

pub(super) fn turned(size: Size) -> Size {
    Size::new(size.height, size.width)
}

/// `size`, lying the same way as `model`.
pub(super) fn lying_as(size: Size, model: Size) -> Size {
    if (size.width > size.height) == (model.width > model.height) {
        size
    } else {
        turned(size)
    }
}

/// The nearest standard size, if one is within `tolerance`.
pub(super) fn standard(size: Size, tolerance: f64) -> Option<Size> {
    let all = USUAL.iter().chain(STANDARD);
    all.min_by(|a, b| difference(size, **a).total_cmp(&difference(size, **b)))
        .filter(|nearest| difference(size, **nearest) <= tolerance)
        .map(|nearest| lying_as(*nearest, size))
}

pub(super) fn is_standard(size: Size) -> bool {
    standard(size, TOLERANCE).is_some()
}

/// The bleed that `size` holds, if it is a standard card with that round it.
pub(super) fn bleed_in(size: Size) -> Option<f64> {
    let fits = |tolerance: f64| {
        let card = |bleed: &f64| size - Size::new(2.0 * bleed, 2.0 * bleed);
        BLEEDS
            .into_iter()
            .find(|bleed| standard(card(bleed), tolerance).is_some())
    };
    fits(0.1)
        .or_else(|| fits(0.45))
        .filter(|_| !is_standard(size))
}

pub(super) fn is_card_like(size: Size) -> bool {
    let short = size.min_side();
    let long = size.max_side();
    (28.0..=110.0).contains(&short) && long <= 153.0 && long <= 2.1 * short
}

/// How much a size speaks for being the cards'. `expected` are those of other pages.
pub(super) fn likelihood(size: Size, expected: &[Size]) -> f64 {
    let is_among = |sizes: &[Size]| sizes.iter().any(|other| are_alike(size, *other));
    if is_among(expected) {
        1.6
    } else if is_among(USUAL) {
        1.3
    } else if is_standard(size) {
        1.1
    } else if is_card_like(size) {
        0.85
    } else {
        0.4
    }
}
