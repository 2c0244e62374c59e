//! Finds cards as boxes of one size: outlines, pictures, or patches of ink.

use kurbo::{Rect, Size};

use super::layout::{Evidence, Layout};
use super::sheet::{Sheet, around};
use super::sizes;

/// How much boxes that were placed by hand differ in size, or overlap.
const SLACK: f64 = 1.0;
/// The largest boxes of a kind that are looked at.
const MOST: usize = 3000;

/// The ways in which the page could be cards, the likeliest first. `measured` are boxes that its
/// pixels show.
pub(super) fn find(
    sheet: &Sheet,
    measured: Vec<Rect>,
    expected: &[Size],
    bleed: Option<f64>,
) -> Vec<Layout> {
    let kinds = [
        (sheet.tracing.outlines.clone(), Evidence::Outlines, 1.0),
        (sheet.tracing.areas.clone(), Evidence::Areas, 0.98),
        (measured, Evidence::Edges, 0.92),
    ];
    let mut scored = Vec::new();
    // The sizes of boxes that are drawn and can be seen, with their shares of the ink.
    let mut drawn: Vec<(Size, f64)> = Vec::new();
    for (mut boxes, evidence, trust) in kinds {
        boxes.retain(|one| one.area() < 0.97 * sheet.bounds().area());
        for slots in of_one_size(boxes) {
            let Some(mut layout) = Layout::new(slots, evidence, evidence == Evidence::Edges) else {
                continue;
            };
            let shown = layout
                .slots
                .iter()
                .filter(|slot| shows(**slot, sheet))
                .count();
            let shown = shown as f64 / layout.slots.len() as f64;
            let share = sheet.share_within(&layout.slots, 4.0);
            let is_several = layout.slots.len() > 1;
            let could_be_one = shown > 0.0 && sizes::is_card_like(layout.size);
            if share < 0.5 || !(is_several || could_be_one) {
                continue;
            }
            // Pixels would fill out a short row that is centred, and cut its cards in half.
            let is_as_good = |&(size, own): &(Size, f64)| {
                sizes::are_alike(size, layout.size) && own > share - 0.01
            };
            if layout.is_measured && drawn.iter().any(is_as_good) {
                continue;
            }
            if !layout.is_measured && shown > 0.3 {
                drawn.push((layout.size, share));
            }
            let area = layout.area();
            if evidence != Evidence::Outlines {
                layout = layout.without_bleed(bleed);
            }
            let is_telling = is_several || (share > 0.95 && sizes::is_standard(layout.size));
            layout.is_sure =
                is_telling && share > 0.7 && shown > 0.0 && sizes::is_card_like(layout.size);
            let merit = area
                * trust
                * sizes::likelihood(layout.size, expected)
                * if shown > 0.3 { 1.0 } else { 0.5 }
                * if is_several { 1.0 } else { 0.7 };
            scored.push((merit, layout));
        }
    }
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, layout)| layout).collect()
}

/// The boxes in groups, in each of which all are of one size and none lies on another.
fn of_one_size(mut boxes: Vec<Rect>) -> Vec<Vec<Rect>> {
    boxes.sort_by(|a, b| b.area().total_cmp(&a.area()));
    boxes.dedup();
    boxes.truncate(MOST);
    let mut groups: Vec<Vec<Rect>> = Vec::new();
    for one in boxes {
        let is_like = |group: &&mut Vec<Rect>| {
            let model = group[0].size();
            let difference = sizes::lying_as(one.size(), model) - model;
            difference.width.abs().max(difference.height.abs()) <= SLACK
        };
        let overlaps = |other: &Rect| one.intersect(*other).size().min_side() > SLACK;
        match groups.iter_mut().find(is_like) {
            Some(group) if group.iter().any(overlaps) => {}
            Some(group) => group.push(one),
            None => groups.push(vec![one]),
        }
    }
    groups
}

/// Whether there is ink along each side. Programs also draw boxes that nobody sees.
fn shows(slot: Rect, sheet: &Sheet) -> bool {
    const POINTS: usize = 13;
    let rings = [0.15, 0.0, -0.15, -0.3, -0.5].map(|out| around(slot.inset(out), POINTS));
    let mut is_inked = [false; 4 * POINTS];
    for (index, point) in rings.into_iter().flat_map(Iterator::enumerate) {
        is_inked[index] |= sheet.has_ink_at(point);
    }
    (0..4).all(|side| {
        is_inked
            .iter()
            .skip(side)
            .step_by(4)
            .filter(|is| **is)
            .count()
            >= 3
    })
}
