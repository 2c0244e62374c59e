//! `data-wrap`: a stack that starts a new row where it would pass its limit.

use std::sync::Arc;

use super::axis::Axis;
use super::stack::Stack;
use super::{Arranger, hug};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Node};

/// What says how one row is laid out.
const OF_A_ROW: &[&str] = &[
    "data-stack",
    "data-limit",
    "data-gap",
    "data-align",
    "data-justify",
];

/// The stack in `scope` as a stack of stacks, if it wraps and needs more than one row.
pub(super) fn in_rows(arranger: &mut Arranger, scope: &Scope) -> Option<Arc<Element>> {
    let group = scope.element;
    let row_gap = group.get("data-wrap")?;
    let (axis, gap, room) = Stack::of(scope)?.extent(arranger, scope)?;
    let faults = std::mem::take(&mut arranger.fitter.faults);
    let mut others = Vec::new();
    let mut shown = Vec::new();
    let mut lengths = Vec::new();
    for child in group.elements() {
        let part = (!hug::hugs(child)).then(|| arranger.measured(child, scope, None));
        match part.and_then(|part| part.bounds) {
            Some(bounds) => {
                shown.push(Node::Element(child.clone()));
                lengths.push(axis.length(bounds) + gap);
            }
            None => others.push(Node::Element(child.clone())),
        }
    }
    arranger.fitter.faults = faults;
    let counts = counts(&lengths, room + gap);
    if counts.len() < 2 {
        return None;
    }
    let mut row = Element::new("g", &group.place);
    let mut rows = group.with_children(others);
    for name in OF_A_ROW {
        if let Some(value) = rows.remove(name) {
            row.set(name, value);
        }
    }
    rows.remove("data-wrap");
    rows.set("data-gap", row_gap);
    rows.set(
        "data-stack",
        if axis == Axis::Down { "right" } else { "down" },
    );
    let mut shown = shown.into_iter();
    for count in counts {
        let children = shown.by_ref().take(count).collect();
        rows = rows.holding(row.with_children(children).seal());
    }
    Some(rows.seal())
}

/// How many go in each row: the fewest rows, as evenly filled as they can be.
fn counts(lengths: &[f32], room: f32) -> Vec<usize> {
    let filled = |most: usize| {
        let mut counts = Vec::new();
        let mut used = 0.0;
        for length in lengths {
            used += length;
            match counts.last_mut() {
                Some(count) if *count < most && used <= room => *count += 1,
                _ => {
                    counts.push(1);
                    used = *length;
                }
            }
        }
        counts
    };
    let fullest = filled(usize::MAX);
    let even = filled(lengths.len().div_ceil(fullest.len().max(1)));
    if even.len() == fullest.len() {
        even
    } else {
        fullest
    }
}
