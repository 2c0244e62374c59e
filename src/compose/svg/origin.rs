//! Works `transform-origin` and `transform-box` into `transform`, where resvg cannot be left to.

use std::str::FromStr;
use std::sync::Arc;

use svgtypes::TransformOrigin;

use super::element::Element;
use super::outline::shape_path;
use super::{measure, vocabulary};
use crate::base::geometry::{Rect, Transform, union};
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;

/// Text that turns about its own box is left until it is laid out.
pub(crate) fn resolved(root: &Arc<Element>, problems: &mut Vec<Problem>) -> Arc<Element> {
    let viewport = measure::view_box(root).map(Size::of_rect);
    root.map_children(|child| inside(child, viewport, problems))
}

fn inside(
    element: &Arc<Element>,
    viewport: Option<Size>,
    problems: &mut Vec<Problem>,
) -> Arc<Element> {
    if element.get("display") == Some("none") {
        return element.clone();
    }
    let nested = viewport
        .filter(|_| element.is("svg"))
        .and_then(|outer| measure::nested(element, 16.0, outer));
    let inner = nested.map(|(.., own)| own).or(viewport);
    let element = element.map_children(|child| inside(child, inner, problems));
    let has_own_box = uses_own_box(&element);
    // Text and pictures are checked and placed before resvg sees them.
    let must_be_known = element.is_rich
        && element.get("transform-origin").is_some()
        && element.get("transform").is_some();
    let reference = match viewport {
        _ if has_own_box && element.is("text") => return element,
        _ if has_own_box => bounds(&element, viewport.unwrap_or(Size::new(0.0, 0.0))),
        Some(page) if must_be_known => Rect::from_xywh(0.0, 0.0, page.width, page.height),
        _ => return element,
    };
    let Some(reference) = reference else {
        problems.push(unknown_box().at(element.place.clone()));
        return element;
    };
    about(&element, reference)
}

/// Whether its transform is measured from its own box and not from the page.
pub(crate) fn uses_own_box(element: &Element) -> bool {
    element
        .get("transform-box")
        .is_some_and(|kind| kind.ends_with("-box") && kind != "view-box")
        && element.get("transform").is_some()
}

pub(crate) fn unknown_box() -> Problem {
    Problem::warning(
        Code::SvgIgnored,
        "cardpress cannot measure this for `transform-box`, so the page stands in for its box",
    )
    .help("remove `transform-box`, and give `transform-origin` as a point, such as `20px 30px`")
}

/// `element` with one plain transform, whose origin is measured in `reference`.
pub(crate) fn about(element: &Arc<Element>, reference: Rect) -> Arc<Element> {
    let origin = element
        .get("transform-origin")
        .and_then(|text| TransformOrigin::from_str(text).ok());
    let (across, down) = origin.map_or((0.0, 0.0), |origin| {
        (
            measure::in_user_units(origin.x_offset, 16.0, reference.width()),
            measure::in_user_units(origin.y_offset, 16.0, reference.height()),
        )
    });
    let x = reference.x() + across;
    let y = reference.y() + down;
    let whole = Transform::from_translate(x, y)
        .pre_concat(measure::transform(element))
        .pre_translate(-x, -y);
    element.changed(&[
        ("transform", Some(measure::matrix(whole))),
        ("transform-origin", None),
        ("transform-box", None),
    ])
}

/// The box of a shape, or of a group that holds only shapes.
fn bounds(element: &Element, viewport: Size) -> Option<Rect> {
    let is_stroked = matches!(
        element.get("transform-box"),
        Some("stroke-box" | "border-box")
    );
    if is_stroked {
        return None;
    }
    if !element.is("g") {
        return shape_path(element, viewport)?.compute_tight_bounds();
    }
    let drawn = element.elements().filter(|child| {
        !vocabulary::is_definition(&child.name) && child.get("display") != Some("none")
    });
    let boxes: Option<Vec<Rect>> = drawn
        .map(|child| {
            let page = Rect::from_xywh(0.0, 0.0, viewport.width, viewport.height)?;
            bounds(child, viewport)?.transform(measure::transform(&about(child, page)))
        })
        .collect();
    union(boxes?.into_iter())
}
