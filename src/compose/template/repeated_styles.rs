//! Lets a directive on a text or group reach what is inside, where editors repeat every style.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::expression::Pattern;
use crate::base::problem::{Code, Problem};
use crate::compose::svg::{Element, Node, vocabulary};

const HANDED_DOWN: &[&str] = &[
    "fill",
    "stroke",
    "stroke-width",
    "font-size",
    "font-family",
    "font-weight",
    "font-style",
    "text-anchor",
];

/// `element` without those styles of its parts that would leave a directive of its own with nothing
/// to act on.
pub(super) fn cleared(element: &Arc<Element>, problems: &mut Vec<Problem>) -> Arc<Element> {
    let mut cleared = element.clone();
    for name in HANDED_DOWN
        .iter()
        .filter(|name| !element.children.is_empty() && is_computed(element, name))
    {
        let mut values = BTreeSet::new();
        gather(element, name, None, &mut values);
        values.remove(&Some("none"));
        let own = element
            .get(name)
            .filter(|own| element.is("text") && values.contains(&Some(*own)));
        match (own, values.first()) {
            (Some(value), _) => cleared = without(&cleared, name, value),
            (None, Some(Some(value))) if values.len() == 1 => {
                cleared = without(&cleared, name, value)
            }
            (None, Some(Some(_))) => problems.push(
                Problem::warning(
                    Code::SvgIgnored,
                    format!("this `{name}` changes nothing, since every part inside has its own"),
                )
                .at(element.place.clone())
                .help("put the directive on the parts that should change"),
            ),
            _ => {}
        }
    }
    cleared
}

fn is_computed(element: &Element, name: &str) -> bool {
    element
        .attributes
        .iter()
        .any(|attribute| match attribute.name.strip_prefix("data-") {
            Some(word) => word.trim_start_matches("attr-") == name,
            None => &*attribute.name == name && Pattern::is_needed_for(&attribute.value),
        })
}

/// The value that each drawn part has from below the directive: `None` if it has none, or works out
/// its own.
fn gather<'a>(
    element: &'a Element,
    name: &str,
    value: Option<&'a str>,
    values: &mut BTreeSet<Option<&'a str>>,
) {
    for child in &element.children {
        match child {
            Node::Text(text, _) => {
                if !text.trim().is_empty() {
                    values.insert(value);
                }
            }
            Node::Element(inner)
                if vocabulary::is_definition(&inner.name) || inner.is("flowRegion") => {}
            Node::Element(inner) if is_computed(inner, name) => values.extend([None]),
            Node::Element(inner) => {
                let value = inner
                    .get(name)
                    .filter(|value| !matches!(*value, "inherit" | "unset"))
                    .or(value);
                let is_drawn =
                    vocabulary::is_shape(&inner.name) || inner.is("use") || inner.is("image");
                if is_drawn {
                    values.insert(value);
                }
                gather(inner, name, value, values);
            }
        }
    }
}

fn without(element: &Element, name: &str, value: &str) -> Arc<Element> {
    let child = |child: &Node| match child {
        Node::Element(inner)
            if !vocabulary::is_definition(&inner.name) && !is_computed(inner, name) =>
        {
            let mut inner = (**inner).clone();
            inner
                .attributes
                .retain(|attribute| &*attribute.name != name || &*attribute.value != value);
            Node::Element(without(&inner, name, value))
        }
        other => other.clone(),
    };
    element
        .with_children(element.children.iter().map(child).collect())
        .seal()
}
