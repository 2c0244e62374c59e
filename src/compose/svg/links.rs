//! Finds the links that lead nowhere, and draws what has one as Inkscape does: without it.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{Attribute, Element, Ids, ids};
use super::vocabulary;
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};

/// A link that was taken out.
#[derive(Clone)]
pub(crate) struct BrokenLink {
    pub problem: Problem,
    /// The id, if a field may have given it.
    pub from_field: Option<String>,
}

/// Each takes a search of all the ids for one that is spelt alike.
const MOST_REPORTED: usize = 100;

/// `is_outside` says whether the file that shows this one has an id.
pub(crate) fn mended(
    root: &Arc<Element>,
    is_outside: impl Fn(&str) -> bool,
) -> (Arc<Element>, Vec<BrokenLink>) {
    let ids = ids(root);
    // A picture that has no ids of its own can use those of the file that shows it.
    let is_lent = |id: &str| root.get("id") == Some(id) || (ids.is_empty() && is_outside(id));
    let mut broken = Vec::new();
    let mut changes = Changes::default();
    // Editors leave broken links in definitions that nothing uses, where they do no harm.
    let mut waiting: Vec<&Element> = vec![root];
    let mut followed = FxHashSet::default();
    while let Some(element) = waiting.pop() {
        let is_drawn = |child: &&Arc<Element>| {
            !vocabulary::is_definition(&child.name)
                && !child.is("flowRegion")
                && child.get("display") != Some("none")
        };
        let start = waiting.len();
        waiting.extend(element.elements().filter(is_drawn).map(|child| &**child));
        waiting[start..].reverse();
        let own_links = element.attributes.iter();
        for link in own_links.filter_map(|attribute| Link::new(element, attribute)) {
            match ids.get(link.id) {
                Some(target) if link.suits(target) => {
                    if !matches!(&*link.attribute.name, "shape-inside" | "data-limit")
                        && followed.insert(link.id)
                    {
                        waiting.push(target);
                    }
                }
                None if is_lent(link.id) => {}
                _ if !link.can_be_dropped() => {}
                _ => {
                    let own = changes.entry(std::ptr::from_ref(element)).or_default();
                    own.push((&link.attribute.name, link.fallback()));
                    if broken.len() < MOST_REPORTED {
                        broken.push(link.report(&ids));
                    }
                }
            }
        }
    }
    if changes.is_empty() {
        return (root.clone(), broken);
    }
    (changed(root, &changes), broken)
}

type Changes<'a> = FxHashMap<*const Element, Vec<(&'a str, Option<String>)>>;

fn changed(element: &Arc<Element>, changes: &Changes) -> Arc<Element> {
    let own = changes.get(&Arc::as_ptr(element));
    element
        .map_children(|child| changed(child, changes))
        .changed(own.map_or(&[], Vec::as_slice))
}

struct Link<'a> {
    element: &'a Element,
    attribute: &'a Attribute,
    id: &'a str,
    /// The elements that it may point to; any, if there are none.
    kinds: &'static [&'static str],
}

impl<'a> Link<'a> {
    fn new(element: &'a Element, attribute: &'a Attribute) -> Option<Self> {
        let kinds: &[&str] = match &*attribute.name {
            // A picture takes the place of its box's fill.
            "fill" if element.payload.is_some() => return None,
            "fill" | "stroke" => &["linearGradient", "radialGradient", "pattern"],
            "clip-path" => &["clipPath"],
            "mask" => &["mask"],
            "filter" => &["filter"],
            "marker-start" | "marker-mid" | "marker-end" => &["marker"],
            "href" | "shape-inside" | "data-limit" => &[],
            _ => return None,
        };
        Some(Self {
            element,
            attribute,
            id: attribute.target()?,
            kinds,
        })
    }

    fn suits(&self, target: &Element) -> bool {
        self.kinds.is_empty() || self.kinds.contains(&&*target.name)
    }

    /// Without its frame, text can be drawn only where an editor saved a place for it.
    fn can_be_dropped(&self) -> bool {
        let mut has_place = &*self.attribute.name != "shape-inside";
        if !has_place {
            self.element
                .each(&mut |part| has_place |= part.get("y").is_some());
        }
        has_place
    }

    /// What is left of the value without the link: a paint's second choice, or the other filters.
    fn fallback(&self) -> Option<String> {
        let (before, rest) = self.attribute.value.split_once("url(")?;
        let after = rest.split_once(')').map_or("", |(_, after)| after);
        match format!("{before}{after}").trim() {
            "" if matches!(&*self.attribute.name, "fill" | "stroke") => Some("none".into()),
            "" => None,
            left => Some(left.into()),
        }
    }

    fn report(&self, ids: &Ids) -> BrokenLink {
        let id = excerpt(self.id);
        let message = match ids.get(self.id) {
            Some(target) => format!(
                "this points to `#{id}`, which is a <{}> and not a <{}>",
                target.name,
                self.kinds.join("> or <")
            ),
            None => format!("this points to `#{id}`, and nothing in the file has that id"),
        };
        let label = match &*self.attribute.name {
            "href" if self.element.is("use") || self.element.is("textPath") => {
                "it is left out".into()
            }
            "fill" | "stroke" if let Some(paint) = self.fallback() => {
                format!("its `{}` is taken as `{paint}`", self.attribute.name)
            }
            name => format!("it is drawn without its `{name}`"),
        };
        let suitable = ids.iter().filter(|(_, target)| self.suits(target));
        let meant = nearest(self.id, suitable.map(|(id, _)| *id));
        let problem = Problem::warning(Code::BrokenLink, message)
            .at(self.element.place.clone())
            .label(label)
            .suggest(
                meant,
                "add the gradient, clip or shape that it needs, or remove the link",
            );
        BrokenLink {
            problem,
            from_field: self.element.varies.then(|| self.id.into()),
        }
    }
}
