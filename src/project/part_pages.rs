//! Which pages of a combined PDF each set is on, for a booklet's list of parts.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::runs;
use crate::check::{Checker, Proof};
use crate::compose::booklet::{PartPages, Parts};
use crate::impose::{self, Order};
use crate::model::game::{Kind, Set};
use crate::model::print::Settings;

/// A booklet's length moves the sets after it, whose numbers could in turn change its length.
const ROUNDS: usize = 4;

/// Puts the pages in `parts`, and returns by their indexes the booklets that list them. It does
/// nothing unless `sets` go into one PDF that has a booklet.
pub(super) fn settle<'a>(
    sets: &[Cow<'a, Set>],
    parts: &mut Parts,
    checker: &Checker,
) -> BTreeMap<usize, Proof<'a>> {
    let settings = checker.settings;
    let is_booklet = |index: &usize| matches!(sets[*index].kind, Kind::Rules { .. });
    let booklets: Vec<usize> = (0..sets.len()).filter(is_booklet).collect();
    if !settings.combine || !settings.is_for_paper || booklets.is_empty() {
        return BTreeMap::new();
    }
    let laid_out = |proofs: &BTreeMap<usize, Proof>| {
        let flowed = |index| proofs.get(&index).map_or(&*sets[index], |proof| &proof.set);
        pages_of(&Vec::from_iter((0..sets.len()).map(flowed)), settings)
    };
    let mut proofs = BTreeMap::new();
    for _ in 0..ROUNDS {
        let now = Some(laid_out(&proofs));
        if now == parts.pages {
            break;
        }
        parts.pages = now;
        for index in &booklets {
            proofs.insert(*index, checker.proof(sets[*index].clone(), parts));
        }
    }
    proofs
}

fn pages_of(sets: &[&Set], settings: &Settings) -> PartPages {
    let printed = sets.iter().enumerate().filter(|(_, set)| set.copies() > 0);
    let orders: Vec<Order> = printed.map(|(index, set)| Order::new(index, set)).collect();
    let laid = impose::impose_all("", &orders, settings).laid;
    let mut pages = Vec::new();
    for (run, ranges) in runs::numbered(&laid, settings) {
        for page in ranges.into_iter().flatten() {
            pages.extend(run.sets.iter().map(|index| (page, sets[*index])));
        }
    }
    pages.sort_by_key(|(page, _)| *page);
    let mut found = PartPages::default();
    for (page, set) in pages {
        if !matches!(set.kind, Kind::Rules { .. }) {
            found.add(&set.id, page);
        }
    }
    found
}
