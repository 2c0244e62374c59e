//! `data-optional` and `data-instead-of`: what a stack may leave out, and what takes its place.

use std::sync::Arc;

use crate::base::problem::{Code, Problem};
use crate::compose::fault::{Culprit, Fault};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Node};

fn name(element: &Element) -> Option<&str> {
    element.get("data-optional").map(str::trim)
}

fn stands_in_for(element: &Element, other: &Element) -> bool {
    let wanted = element.get("data-instead-of").map(str::trim);
    wanted.is_some() && wanted == name(other)
}

pub(super) fn is_ornament(element: &Element) -> bool {
    element.get("aria-hidden") == Some("true")
}

/// Whether it is hidden until something else is left out.
pub(super) fn is_standing_by(element: &Element) -> bool {
    element.get("data-instead-of").is_some()
}

/// Whether the element in `scope` is optional, or part of something that is.
pub(super) fn is_within(scope: &Scope) -> bool {
    scope.outwards().any(|outer| name(outer.element).is_some())
}

/// What is optional in `group`, in the file's order. A stack with a limit looks after its own.
pub(super) fn inside(group: &Element) -> Vec<&Arc<Element>> {
    let mut found = Vec::new();
    for child in group.elements() {
        found.extend(name(child).map(|_| child));
        if child.is("g") && child.get("data-limit").is_none() {
            found.extend(inside(child));
        }
    }
    found
}

/// `group` without those elements, and with their stand-ins shown.
pub(super) fn without(group: &Element, left_out: &[&Arc<Element>]) -> Element {
    let is_kept = |child: &&Arc<Element>| left_out.iter().all(|gone| !Arc::ptr_eq(gone, child));
    let kept = group.elements().filter(is_kept).map(|child| {
        let mut child = child.clone();
        if left_out.iter().any(|gone| stands_in_for(&child, gone)) {
            child = child.changed(&[("data-instead-of", None)]);
        }
        if child.is("g") {
            child = without(&child, left_out).seal();
        }
        Node::Element(child)
    });
    group.with_children(kept.collect())
}

/// Says that `child` is left out of `stack`, unless something there takes its place.
pub(super) fn note(child: &Element, stack: &Element) -> Option<Fault> {
    let mut is_replaced = false;
    stack.each(&mut |other| is_replaced |= stands_in_for(other, child));
    if is_replaced {
        return None;
    }
    let name = name(child).filter(|name| !name.is_empty());
    let message = format!("{} is left off, for lack of room", name.unwrap_or("this"));
    let problem = Problem::note(Code::FieldLeftOff, message)
        .help("to bring it back, shorten the text or make the piece larger");
    Some(Fault::new(
        problem,
        &child.place,
        Culprit::Fields(Vec::new()),
    ))
}
