//! Walks a filled-in template, and replaces its text and pictures with ones that are fitted and
//! placed.

mod arrange;
mod clip;
mod curved_text;
mod fitter;
mod low_ink;
mod picture;
mod placement;
mod polyline;
mod short_text;
mod spared_text;
mod text;
mod text_frame;
mod text_style;
mod typeset;

use std::sync::Arc;

pub(crate) use self::fitter::{Fitter, PlacedPicture, ShortTexts, Shrunk};
use super::scope::Scope;
use super::svg::{Element, Ids, LAST_COPY, Node, ids, measure};
use crate::base::geometry::magnification;
use crate::base::limits;

/// The root of a file, whose scope is `scope`, with all that is in it laid out and fitted.
pub(super) fn file(fitter: &mut Fitter, root: &Arc<Element>, scope: &Scope) -> Element {
    let arranged = root
        .needs_arranging
        .then(|| arrange::file(fitter, root, scope, &ids(root)));
    let root = arranged.as_ref().unwrap_or(root);
    let scope = Scope {
        element: root,
        ..*scope
    };
    root.with_children(children(fitter, &scope, &ids(root)))
}

/// The children of the element in `scope`, fitted.
fn children(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Vec<Node> {
    fitter.depth += 1;
    let nodes = scope
        .element
        .elements()
        .filter_map(|child| fitted(fitter, child, scope, ids))
        .map(Node::Element)
        .collect();
    fitter.depth -= 1;
    nodes
}

fn fitted(
    fitter: &mut Fitter,
    element: &Arc<Element>,
    parent: &Scope,
    ids: &Ids,
) -> Option<Arc<Element>> {
    if !(element.is_rich || parent.spares_ink) || element.get("display") == Some("none") {
        return Some(element.clone());
    }
    let mut scope = parent.enter_viewport(element)?;
    scope.spares_ink &= !matches!(&*element.name, "clipPath" | "mask" | "filter");
    if let Some(field) = element.get(LAST_COPY) {
        placement::check_last_copy(fitter, field, &scope);
    }
    if element.payload.is_some() {
        return picture::fit(fitter, &scope);
    }
    match &*element.name {
        "text" => return short_text::fit(fitter, &scope, ids),
        "rect" if element.get("data-flow").is_some() => {
            let flow = scope
                .frame()
                .and_then(|frame| frame.transform(scope.to_piece))
                .map(|frame| (frame, scope.font_size * magnification(scope.to_piece)));
            fitter.flows.extend(flow);
            return None;
        }
        "use" => {
            if let Some(copy) = copy_of_target(fitter, &scope, ids) {
                fitter.depth += 1;
                let copy = fitted(fitter, &copy, parent, ids);
                fitter.depth -= 1;
                return copy;
            }
        }
        _ => {}
    }
    let mut fitted = element.with_children(children(fitter, &scope, ids));
    if element.is("clipPath") {
        fitted.children = clip::flattened(&fitted);
    }
    if scope.spares_ink {
        low_ink::spare(&mut fitted, &scope, ids, fitter);
        low_ink::keep_legible(&mut fitted, &scope, ids);
    }
    Some(fitted.seal())
}

/// A `<use>` of text or a picture as a group with a copy in it, since the copy takes its styles
/// from there. In low ink any mark needs a copy, to be paled according to its own ground.
fn copy_of_target(fitter: &mut Fitter, scope: &Scope, ids: &Ids) -> Option<Arc<Element>> {
    let target = *ids.get(scope.element.get("href")?.trim().strip_prefix('#')?)?;
    let mut needs_fitting = scope.spares_ink && !scope.is_definition && low_ink::holds_marks(scope);
    target.each(&mut |inner| needs_fitting |= inner.payload.is_some() || inner.is("text"));
    if !needs_fitting || fitter.copies_left == 0 || fitter.depth > limits::NESTING {
        return None;
    }
    fitter.copies_left -= 1;
    let mut group = scope.element.with_children(Vec::new());
    let mut copy = (**target).clone();
    copy.remove("id");
    if copy.is("symbol") {
        copy.name = "svg".into();
    }
    for side in ["width", "height"] {
        if let Some(length) = group.remove(side).filter(|_| copy.is("svg")) {
            copy.set(side, length);
        }
    }
    let moved = measure::transform(&group).pre_translate(
        scope.across("x").unwrap_or(0.0),
        scope.down("y").unwrap_or(0.0),
    );
    group
        .attributes
        .retain(|attribute| !matches!(&*attribute.name, "href" | "x" | "y"));
    group.name = "g".into();
    Some(
        group
            .with("transform", measure::matrix(moved))
            .holding(copy.seal())
            .seal(),
    )
}
