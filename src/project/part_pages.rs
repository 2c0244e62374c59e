//! Which pages of a combined PDF each set is on, for a booklet's list of parts.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use crate::check::{Checker, Proof};
use crate::compose::booklet::PartPages;
use crate::impose::{self, Order, PageSide};
use crate::model::game::{Kind, Set};
use crate::model::print::{Backs, Settings};

/// A booklet's length moves the sets after it, whose numbers could in turn change its length.
const ROUNDS: usize = 4;

/// The pages, and by their indexes the booklets that list them. `None` unless `sets` go into one
/// PDF that has a booklet.
pub(super) fn settle<'a>(
    sets: &[Cow<'a, Set>],
    checker: &Checker,
) -> Option<(PartPages, BTreeMap<usize, Proof<'a>>)> {
    let settings = checker.settings;
    let is_booklet = |index: &usize| matches!(sets[*index].kind, Kind::Rules { .. });
    let booklets: Vec<usize> = (0..sets.len()).filter(is_booklet).collect();
    if !settings.combine || !settings.is_for_paper || booklets.is_empty() {
        return None;
    }
    let laid_out = |proofs: &BTreeMap<usize, Proof>| {
        let flowed = |index| proofs.get(&index).map_or(&*sets[index], |proof| &proof.set);
        pages_of(&Vec::from_iter((0..sets.len()).map(flowed)), settings)
    };
    let mut proofs = BTreeMap::new();
    let mut pages = None;
    for _ in 0..ROUNDS {
        let now = Some(laid_out(&proofs));
        if now == pages {
            break;
        }
        pages = now;
        for index in &booklets {
            proofs.insert(*index, checker.proof(sets[*index].clone(), pages.as_ref()));
        }
    }
    Some((pages?, proofs))
}

fn pages_of(sets: &[&Set], settings: &Settings) -> PartPages {
    let printed = sets.iter().enumerate().filter(|(_, set)| set.copies() > 0);
    let orders: Vec<Order> = printed.map(|(index, set)| Order::new(index, set)).collect();
    let laid = impose::impose_all("", &orders, settings).laid;
    // Each page as the sets on its sheet, so that blank backs count too.
    let mut pages = Vec::new();
    for imposed in &laid {
        let mut sheets = vec![BTreeSet::new(); imposed.pages.len()];
        for page in &imposed.pages {
            for placement in &page.placements {
                let owner = imposed.sets.iter().find(|set| {
                    let own = placement.piece.checked_sub(set.first_piece);
                    own.is_some_and(|own| own < sets[set.index].pieces.len())
                });
                sheets[page.sheet].extend(owner.map(|set| set.index));
            }
        }
        let own = imposed.pages.iter();
        pages.extend(own.map(|page| (page.side, sheets[page.sheet].clone())));
    }
    if settings.pack && settings.backs == Backs::Separate {
        pages.sort_by_key(|(side, _)| *side == PageSide::Back);
    }
    let mut found = PartPages::default();
    for (number, (_, owners)) in (1..).zip(pages) {
        for set in owners.into_iter().map(|index| sets[index]) {
            if !matches!(set.kind, Kind::Rules { .. }) {
                found.add(&set.id, number);
            }
        }
    }
    found
}
