//! `data-hug`: a panel or plate that takes the size of the rest of its group.

use std::sync::Arc;

use super::{Content, Measured, shape_bounds, union};
use crate::base::geometry::Rect;
use crate::compose::scope::Scope;
use crate::compose::svg::measure::{self, Fit};
use crate::compose::svg::{Element, vocabulary};

pub(super) fn hugs(element: &Element) -> bool {
    element.get("data-hug").is_some()
}

/// The group in `scope`, with each of its hugging shapes fitted round the rest of `content`.
pub(super) fn round(mut content: Content, scope: &Scope) -> Measured {
    let held = content.bounds();
    content.parts.retain_mut(|part| {
        if !hugs(&part.element) || part.element.get("display") == Some("none") {
            return true;
        }
        // With nothing to hold, a panel is not drawn.
        let fitted = held.and_then(|held| fitted(&scope.enter(&part.element), held));
        let Some((element, bounds)) = fitted else {
            return false;
        };
        part.element = element;
        part.bounds = Some(bounds);
        true
    });
    Measured {
        bounds: union([content.bounds(), held].into_iter()),
        text: content.text(),
        element: content.into_element(),
    }
}

/// The shape in `scope` round `held`, and the room that it takes.
fn fitted(scope: &Scope, held: Rect) -> Option<(Arc<Element>, Rect)> {
    let mut shape = scope.element.clone();
    let transform = measure::transform(&shape);
    let drawn = drawn_bounds(scope).and_then(|drawn| drawn.transform(transform));
    let [top, right, bottom, left] = padding(&shape.remove("data-hug")?, scope);
    // A side whose padding is `auto` stays where it is drawn.
    let side = |padded: Option<f32>, as_drawn: fn(&Rect) -> f32| {
        padded.unwrap_or_else(|| as_drawn(&drawn.unwrap_or(held)))
    };
    let mut area = Rect::from_ltrb(
        side(left.map(|left| held.left() - left), Rect::left),
        side(top.map(|top| held.top() - top), Rect::top),
        side(right.map(|right| held.right() + right), Rect::right),
        side(bottom.map(|bottom| held.bottom() + bottom), Rect::bottom),
    )?;
    let x = area.x() + area.width() / 2.0;
    let y = area.y() + area.height() / 2.0;
    let is_upright = !transform.has_skew() || drawn.is_none();
    let measures = match &*shape.name {
        "rect" | "image" if is_upright => vec![
            ("x", area.x()),
            ("y", area.y()),
            ("width", area.width()),
            ("height", area.height()),
        ],
        "ellipse" if is_upright => vec![
            ("cx", x),
            ("cy", y),
            ("rx", area.width() / 2.0),
            ("ry", area.height() / 2.0),
        ],
        "circle" => {
            let radius = area.width().max(area.height()) / 2.0;
            area = Rect::from_xywh(x - radius, y - radius, 2.0 * radius, 2.0 * radius)?;
            vec![("cx", x), ("cy", y), ("r", radius)]
        }
        _ => Vec::new(),
    };
    if measures.is_empty() {
        // A banner or a scroll has no width and height to set, so it is stretched.
        let drawn = drawn.filter(|drawn| drawn.width() > 0.0 && drawn.height() > 0.0)?;
        let stretched = Fit::Stretch.transform(drawn, area).pre_concat(transform);
        shape.set("transform", measure::matrix(stretched));
    } else {
        shape.remove("transform");
    }
    for (name, value) in measures {
        shape.set(name, value.to_string());
    }
    shape.varies = true;
    Some((shape.seal(), area))
}

/// The box of a shape, or of a group of shapes, in its own coordinates.
fn drawn_bounds(scope: &Scope) -> Option<Rect> {
    if !scope.element.is("g") {
        return shape_bounds(scope);
    }
    let parts = scope.element.elements();
    let parts = parts.filter(|part| !vocabulary::is_definition(&part.name));
    union(parts.map(|part| drawn_bounds(&scope.enter(part))?.transform(measure::transform(part))))
}

/// Top, right, bottom and left, from one to four lengths as in CSS.
fn padding(text: &str, scope: &Scope) -> [Option<f32>; 4] {
    let lengths: Vec<Option<f32>> = text
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(|word| scope.length(word, 0.0))
        .collect();
    match lengths[..] {
        [] => [Some(0.0); 4],
        [all] => [all; 4],
        [down, across] => [down, across, down, across],
        [top, across, bottom] => [top, across, bottom, across],
        [top, right, bottom, left, ..] => [top, right, bottom, left],
    }
}
