//! The sets that a box's `holds` or the dividers' `for` names.

use super::definition::Definition;
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};
use crate::model::fields::{Field, Value, text_of};
use crate::model::game::Set;

/// The id of each version, after that of the set which it is a version of.
pub(super) struct Families(Vec<(String, String)>);

impl Families {
    pub fn of(definitions: &[Definition]) -> Self {
        let pairs = definitions.iter().flat_map(|set| {
            let versions = set.versions.iter();
            versions.map(|version| (set.naming.id.clone(), version.naming.id.clone()))
        });
        Self(pairs.collect())
    }

    /// Whether `id` means that set. A set with versions stands for them all, unless one of them has
    /// its id.
    pub fn names(&self, id: &str, set: &Set) -> bool {
        let is = |other: &str| other.eq_ignore_ascii_case(id.trim());
        let mut versions = self.0.iter().filter(|(family, _)| is(family));
        is(&set.id)
            || (!versions.clone().any(|(_, version)| is(version))
                && versions.any(|(_, version)| *version == set.id))
    }
}

/// Each set once, in the order in which `field` names them.
pub(super) fn named_sets<'a>(
    field: &Field,
    sets: &'a [Set],
    families: &Families,
    problems: &mut Vec<Problem>,
) -> Vec<&'a Set> {
    let ids = match &field.value {
        Value::Array(ids) => &ids[..],
        id => std::slice::from_ref(id),
    };
    let mut named: Vec<&Set> = Vec::new();
    for id in ids.iter().map(text_of) {
        let found = Vec::from_iter(sets.iter().filter(|set| families.names(&id, set)));
        if found.is_empty() {
            let known = || sets.iter().map(|set| &*set.id);
            let message = format!("the game has no set `{}`", excerpt(&id));
            let advice = format!("its sets are {}", Vec::from_iter(known()).join(", "));
            let problem = Problem::error(Code::UnknownSet, message).at(field.place.clone());
            problems.push(problem.suggest(nearest(&id, known()), advice));
            break;
        }
        for set in found {
            if !named.iter().any(|other| std::ptr::eq(*other, set)) {
                named.push(set);
            }
        }
    }
    named
}
