//! `data-grow`: how an element takes up the room that its stack has left.
//!
//! A rectangle or picture gets longer, and text that wraps gets wider. In a group, what spans most
//! of it grows, and the rest keeps to its start, its middle or its end.

use std::sync::Arc;

use super::axis::Axis;
use super::{Arranger, Content, Growth, Measured, shape_bounds};
use crate::base::geometry::Rect;
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, measure, vocabulary};

/// Anything but a group, grown. The length is in the element's own coordinates.
pub(super) fn leaf(
    arranger: &mut Arranger,
    element: &Arc<Element>,
    parent: &Scope,
    Growth { axis, length }: Growth,
) -> Measured {
    let mut natural = arranger.measured(element, parent, None);
    let Some(bounds) = natural.bounds else {
        return natural;
    };
    let scope = parent.enter(element);
    let longer = match (&*element.name, axis) {
        ("rect" | "image" | "svg", _) => lengthened(&scope, axis, length),
        ("text", Axis::Across) => scope
            .across("inline-size")
            .map(|width| element.changed(&[("inline-size", Some((width + length).to_string()))])),
        _ => None,
    };
    if let Some(longer) = longer {
        let mut grown = arranger.measured(&longer, parent, None);
        // Centred text has widened both ways.
        let start = grown
            .bounds
            .map_or(axis.start(bounds), |area| axis.start(area));
        grown.move_by(axis.step(axis.start(bounds) - start));
        return grown;
    }
    let length = length
        / Growth { axis, length: 1.0 }
            .inside(measure::transform(element))
            .length;
    natural.move_by(axis.step(length * resting_place(&scope, axis)));
    Measured {
        bounds: Some(axis.lengthened(bounds, length)),
        ..natural
    }
}

/// The share of the extra room that goes before something that cannot grow.
fn resting_place(scope: &Scope, axis: Axis) -> f32 {
    if !scope.element.is("text") {
        return 0.5;
    }
    // Its frame grows, and it finds its own place in that.
    if scope.element.get("shape-inside").is_some() {
        return 0.0;
    }
    let setting = match axis {
        Axis::Across => scope.inherited("text-anchor"),
        Axis::Down => scope.inherited("data-valign"),
    };
    match setting {
        Some("middle" | "center") => 0.5,
        Some("end" | "bottom") => 1.0,
        _ => 0.0,
    }
}

fn lengthened(scope: &Scope, axis: Axis, more: f32) -> Option<Arc<Element>> {
    let mut rect = scope.element.clone();
    let length = axis.length(scope.frame()?) + more;
    rect.set(axis.size_name(), length.to_string());
    rect.varies = true;
    Some(rect.seal())
}

/// Grows the children of the group in `scope`, which `content` has measured.
pub(super) fn content(
    arranger: &mut Arranger,
    content: &mut Content,
    scope: &Scope,
    growth: Growth,
) {
    let Some(whole) = content.bounds() else {
        return;
    };
    let axis = growth.axis;
    for (part, source) in content.parts.iter_mut().zip(scope.element.elements()) {
        let Some(bounds) = part.bounds else {
            if vocabulary::is_definition(&source.name) {
                part.element = definitions(source, scope, whole, growth);
            }
            continue;
        };
        if spans(bounds, whole, axis) {
            *part = arranger.measured(source, scope, Some(growth));
        } else {
            let middle = (axis.at(bounds, 0.5) - axis.start(whole)) / axis.length(whole);
            let third = (middle * 3.0).floor().clamp(0.0, 2.0);
            part.move_by(axis.step(growth.length * third / 2.0));
        }
    }
    // Text that is wider is also less tall, so only this axis keeps its old extent.
    let end = axis.end(whole) + growth.length;
    let grown = content.bounds();
    content.reserved = grown.map(|grown| axis.spanning(grown, axis.start(whole), end));
}

fn spans(part: Rect, whole: Rect, axis: Axis) -> bool {
    axis.length(part) > 0.5 * axis.length(whole)
}

/// The clips and text frames of a group grow with it.
fn definitions(
    element: &Arc<Element>,
    parent: &Scope,
    whole: Rect,
    growth: Growth,
) -> Arc<Element> {
    let scope = parent.enter(element);
    if matches!(&*element.name, "defs" | "clipPath") {
        return element.map_children(|child| definitions(child, &scope, whole, growth));
    }
    let is_long = element.is("rect")
        && shape_bounds(&scope).is_some_and(|frame| spans(frame, whole, growth.axis));
    let longer = is_long.then(|| lengthened(&scope, growth.axis, growth.length));
    longer.flatten().unwrap_or_else(|| element.clone())
}
