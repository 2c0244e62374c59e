//! Gives each layer ids of its own, since two layers may have come with the same ones.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

/// usvg writes this before every id. It is a control character, so no template's id can hold it.
pub(super) const MARK: &str = "\u{1}";

/// Copies `svg`, with a numbered id for whatever is linked to, and none for anything else.
pub(super) fn write_renamed(out: &mut String, svg: &str, layer: usize) {
    const DEFINITION: &str = " id=\"";
    let parts: Vec<&str> = svg.split(MARK).collect();
    // Whether each id is being defined, the id, and what follows it.
    let ids = parts.iter().zip(&parts[1..]).map(|(before, part)| {
        let value = part.split('"').next().unwrap_or_default();
        let end = if before.ends_with("url(#") {
            value.rfind(')').unwrap_or(value.len())
        } else {
            value.len()
        };
        (before.ends_with(DEFINITION), part.split_at(end))
    });
    let mut linked = FxHashMap::default();
    for (_, (id, _)) in ids.clone().filter(|(is_definition, _)| !is_definition) {
        let next = linked.len();
        linked.entry(id).or_insert(next);
    }
    let mut defined = FxHashSet::default();
    out.push_str(parts[0]);
    for (is_definition, (id, rest)) in ids {
        if let Some(number) = linked
            .get(id)
            .filter(|_| !is_definition || defined.insert(id))
        {
            let _ = write!(out, "layer-{layer}-{number}{rest}");
        } else {
            out.truncate(out.len() - DEFINITION.len());
            out.push_str(rest.strip_prefix('"').unwrap_or(rest));
        }
    }
}
