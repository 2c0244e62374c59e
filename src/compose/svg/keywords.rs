//! Works out `initial`, `unset` and `inherit`, so that later steps meet only plain values.

use std::sync::Arc;

use super::element::{Attribute, Element};
use super::vocabulary::{self, INHERITED, INHERITED_WHEN_FITTED};

pub(crate) fn resolved(root: &Arc<Element>) -> Arc<Element> {
    let mut has_keywords = false;
    let mut has_clones = false;
    root.each(&mut |element| {
        has_keywords |= element.attributes.iter().any(has_keyword);
        has_clones |= element.is("use");
    });
    if has_keywords {
        inside(root, &[], has_clones)
    } else {
        root.clone()
    }
}

fn has_keyword(attribute: &Attribute) -> bool {
    vocabulary::is_keyword(&attribute.value)
        && !matches!(&*attribute.name, "id" | "class" | "result" | "in" | "in2")
}

/// `around` are the elements that hold this one, outermost first.
fn inside(element: &Arc<Element>, around: &[&Element], has_clones: bool) -> Arc<Element> {
    let mut changes = Vec::new();
    for attribute in element.attributes.iter().filter(|one| has_keyword(one)) {
        let name = &*attribute.name;
        let mut inherited = INHERITED.iter().chain(INHERITED_WHEN_FITTED);
        let initial = inherited.find(|(known, _)| *known == name);
        // A clone inherits from wherever it is used.
        let would_inherit = || has_clones || around.iter().any(|outer| outer.get(name).is_some());
        match (&*attribute.value, initial) {
            ("inherit", Some(_)) => {}
            ("inherit", None) => {
                let handed_down = around.last().and_then(|parent| parent.get(name));
                changes.extend(handed_down.map(|value| (name, Some(value.into()))));
            }
            ("initial", Some((_, value))) if would_inherit() => {
                changes.push((name, Some((*value).into())));
            }
            _ => changes.push((name, None)),
        }
    }
    let element = element.changed(&changes);
    let around = [around, &[&*element]].concat();
    element.map_children(|child| inside(child, &around, has_clones))
}
