//! Gives each copy of a repeat its own frames, clips, gradients and paths.
//!
//! Every copy comes with the same ids, and a link leads to the first element that has one. An id is
//! changed only where that would be the wrong element, since build records hold digests of ids.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::digest::Digest;
use crate::compose::svg::{Attribute, Element};

pub(super) fn separated(root: &Arc<Element>) -> Arc<Element> {
    let mut has_copies = false;
    root.each(&mut |element| has_copies |= element.is_copy);
    if has_copies {
        inside(root, "", &mut FxHashMap::default())
    } else {
        root.clone()
    }
}

/// `firsts` has the look of the first element with each id. `color` is the one that is inherited.
fn inside(
    element: &Arc<Element>,
    color: &str,
    firsts: &mut FxHashMap<String, Digest>,
) -> Arc<Element> {
    let mut element = element.clone();
    if element.is_copy {
        let own = own_ids(&element, color, firsts);
        if !own.is_empty() {
            element = renamed(&element, &own, element.digest.bytes(color));
        }
    }
    let color = element.get("color").unwrap_or(color);
    if let Some(id) = element.get("id").filter(|id| !firsts.contains_key(*id)) {
        firsts.insert(id.into(), look(&element, color));
    }
    element.map_children(|child| inside(child, color, firsts))
}

/// The same for two elements that can stand in for each other, if what they link to can.
fn look(element: &Element, color: &str) -> Digest {
    let mut takes_color = false;
    element.each(&mut |part| {
        takes_color |= (part.attributes.iter()).any(|one| &*one.value == "currentColor");
    });
    element.digest.bytes(if takes_color { color } else { "" })
}

fn links(element: &Element) -> FxHashSet<&str> {
    let mut links = FxHashSet::default();
    element.each(&mut |part| links.extend(part.attributes.iter().filter_map(Attribute::target)));
    links
}

/// The ids that `copy` both has and links to, and that would lead to something else.
fn own_ids<'a>(
    copy: &'a Element,
    color: &'a str,
    firsts: &FxHashMap<String, Digest>,
) -> FxHashSet<&'a str> {
    let linked = links(copy);
    let mut seen = FxHashSet::default();
    let mut differing = Vec::new();
    let mut linked_from: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    each_with_color(copy, color, &mut |element, color| {
        let Some(id) = element.get("id").filter(|id| linked.contains(id)) else {
            return;
        };
        let Some(first) = firsts.get(id).filter(|_| seen.insert(id)) else {
            return;
        };
        if *first != look(element, color) {
            differing.push(id);
        }
        for target in links(element) {
            linked_from.entry(target).or_default().push(id);
        }
    });
    // A gradient that takes its stops from one that differs is different too.
    let mut own = FxHashSet::default();
    while let Some(id) = differing.pop() {
        own.insert(id);
        differing.extend(linked_from.remove(id).unwrap_or_default());
    }
    own
}

fn each_with_color<'a>(
    element: &'a Element,
    color: &'a str,
    visit: &mut impl FnMut(&'a Element, &'a str),
) {
    let color = element.get("color").unwrap_or(color);
    visit(element, color);
    for child in element.elements() {
        each_with_color(child, color, visit);
    }
}

fn renamed(element: &Arc<Element>, ids: &FxHashSet<&str>, ending: Digest) -> Arc<Element> {
    let mut changes = Vec::new();
    for attribute in &element.attributes {
        let Attribute { name, value, .. } = attribute;
        if &**name == "id" && ids.contains(&**value) {
            changes.push((&**name, Some(format!("{value}-{ending}"))));
        } else if let Some(id) = attribute.target().filter(|id| ids.contains(id)) {
            let link = value.replacen(&format!("#{id}"), &format!("#{id}-{ending}"), 1);
            changes.push((&**name, Some(link)));
        }
    }
    element
        .map_children(|child| renamed(child, ids, ending))
        .changed(&changes)
}
