//! Lays the pieces out on the table, so that none lands on another.

use super::object::Object;
use crate::base::units::Size;

/// The scale at which a poker card is the program's own card.
pub(super) const MM_PER_UNIT: f32 = 29.0;
/// Millimetres between piles.
const GAP: f32 = 12.0;
/// From one object of a pile to the next, in the program's units.
const RISE: f32 = 0.15;

/// Objects that lie on top of each other.
pub(super) struct Pile {
    pub objects: Vec<Object>,
    /// The room that it takes on the table.
    pub size: Size,
}

/// Puts the piles in rows about the middle of the table, with the largest furthest away.
pub(super) fn arrange(mut piles: Vec<Pile>) -> Vec<Object> {
    piles.sort_by(|a, b| b.size.height.total_cmp(&a.size.height));
    let area: f32 = piles
        .iter()
        .map(|pile| (pile.size.width + GAP) * (pile.size.height + GAP))
        .sum();
    let room = (2.0 * area).sqrt();
    let mut x = 0.0;
    let mut top = 0.0;
    let mut right = 0.0f32;
    let mut bottom = 0.0f32;
    let mut centres = Vec::new();
    for Size { width, height } in piles.iter().map(|pile| pile.size) {
        if x > 0.0 && x + width > room {
            x = 0.0;
            top = bottom + GAP;
        }
        centres.push((x + width / 2.0, top + height / 2.0));
        right = right.max(x + width);
        bottom = bottom.max(top + height);
        x += width + GAP;
    }
    let mut objects = Vec::new();
    for (pile, (x, y)) in piles.into_iter().zip(centres) {
        objects.extend(
            pile.objects
                .into_iter()
                .enumerate()
                .map(|(level, mut object)| {
                    let place = &mut object.transform;
                    place.pos_x = (x - right / 2.0) / MM_PER_UNIT;
                    place.pos_z = (bottom / 2.0 - y) / MM_PER_UNIT;
                    place.pos_y += level as f32 * RISE;
                    object
                }),
        );
    }
    objects
}
