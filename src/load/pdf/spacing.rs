//! Guesses at cards that have no edge, from the even spacing of what is on them.

use super::layout::{Evidence, Layout, crossed, spans};
use super::sheet::Sheet;
use super::sizes::SMALLEST;
use crate::assets::pdf::Axis;

/// The narrowest space that is taken to be between cards, and not between lines of text.
const GAP: f64 = 4.0;

pub(super) fn find(sheet: &Sheet) -> Option<Layout> {
    let columns = evenly_spaced(sheet, Axis::Across)?;
    let rows = evenly_spaced(sheet, Axis::Down)?;
    let layout = Layout::new(crossed(&columns, &rows), Evidence::Spacing, true)?;
    (layout.slots.len() >= 6).then_some(Layout {
        is_sure: false,
        ..layout
    })
}

fn evenly_spaced(sheet: &Sheet, axis: Axis) -> Option<Vec<(f64, f64)>> {
    let inked = sheet.inked_spans(axis);
    let (_, page) = axis.span(sheet.bounds());
    let mut gaps: Vec<f64> = inked.windows(2).map(|pair| pair[1].0 - pair[0].1).collect();
    gaps.retain(|gap| *gap >= GAP);
    gaps.sort_by(f64::total_cmp);
    gaps.into_iter().find_map(|least| {
        let groups = inked.chunk_by(|a, b| b.0 - a.1 < least);
        let groups: Vec<_> = groups
            .map(|group| (group[0].0, group[group.len() - 1].1))
            .collect();
        // What is on the cards is either centred, or starts at the same place on each.
        let by_middles = pitch(
            groups
                .iter()
                .map(|group| group.0.midpoint(group.1))
                .collect(),
        );
        let pitch = by_middles.or_else(|| pitch(groups.iter().map(|group| group.0).collect()))?;
        let moved = groups.iter().zip(0..).map(|(group, index)| {
            let shift = f64::from(index) * pitch;
            (group.0 - shift, group.1 - shift)
        });
        let (from, to) = moved.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let room = page - pitch * groups.len() as f64;
        let start = (from.midpoint(to) - pitch / 2.0).min(room).max(0.0);
        (room > -1.0 && start <= from && to <= start + pitch)
            .then(|| spans(start, pitch, 0.0, groups.len()))
    })
}

/// The distance from each place to the next, if that is always the same.
fn pitch(places: Vec<f64>) -> Option<f64> {
    let pitch = (places.last()? - places[0]) / (places.len() - 1) as f64;
    let is_even = places
        .windows(2)
        .all(|pair| (pair[1] - pair[0] - pitch).abs() < 1.5);
    (is_even && pitch >= 1.5 * SMALLEST).then_some(pitch)
}
