//! Scans that are the back of many cards, as `back.png` or `backs/logo.png`.

use rustc_hash::FxHashSet;

use super::pairs::Scanned;
use super::scan_names::{ScanName, stem, telling_words};
use crate::assets::files::Entry;
use crate::base::names::fold;
use crate::base::problem::{Advice, Code, Place, Problem, hint};

/// Takes the backs out of `cards`, and gives them to those that have none.
pub(super) fn hand_out(cards: &mut Vec<Scanned>, problems: &mut Vec<Problem>) {
    let is_back = |card: &mut Scanned| card.back.is_none() && card.front.is_common_back;
    let backs = cards.extract_if(.., is_back).map(|card| card.front);
    let backs: Vec<ScanName> = backs.collect();
    let mut used = FxHashSet::default();
    for card in cards.iter_mut().filter(|card| card.back.is_none()) {
        card.back = back_for(card.front.file, &backs);
        used.extend(card.back.map(Entry::path));
    }
    let is_any_bare = cards.iter().any(|card| card.back.is_none());
    for ScanName { file, .. } in backs {
        let place = Place::File(file.shown().into());
        if used.contains(file.path()) {
            problems.extend((!is_obvious(file)).then(|| taken_for_back().at(place)));
        } else if is_any_bare || !is_obvious(file) {
            problems.push(unused(file).at(place));
        }
    }
}

fn is_obvious(back: &Entry) -> bool {
    ["back", "cardback"].contains(&&*fold(&stem(back)))
}

/// The deepest back above a card is its own. Of several, it is the one with most of its words in
/// the card's name or folders, or else the one that has no words of its own.
fn back_for<'a>(front: &Entry, backs: &[ScanName<'a>]) -> Option<&'a Entry> {
    let above = backs
        .iter()
        .filter(|back| front.path().starts_with(&back.home));
    let home = above.map(|back| &back.home).max()?;
    let mut near: Vec<&ScanName> = backs.iter().filter(|back| back.home == *home).collect();
    if let [only] = near[..] {
        return Some(only.file);
    }
    let words = telling_words(&front.path().strip_prefix(home).ok()?.to_string_lossy());
    let shared = |back: &ScanName| {
        back.marks
            .iter()
            .filter(|mark| words.contains(mark))
            .count()
    };
    let most = near.iter().map(|back| shared(back)).max()?;
    near.retain(|back| shared(back) == most && (most > 0 || back.marks.is_empty()));
    match near[..] {
        [only] => Some(only.file),
        // `back.png` wins over `back 2.png`.
        _ => near
            .iter()
            .map(|back| back.file)
            .find(|file| is_obvious(file)),
    }
}

fn taken_for_back() -> Problem {
    Problem::note(
        Code::ScanAsBack,
        "this picture is taken for the back of the cards beside it",
    )
    .help("if it is a card of its own, rename it or its folder")
}

fn unused(back: &Entry) -> Problem {
    Problem::warning(
        Code::ScanPassedOver,
        "this picture is named like a back, but it is not clear whose, so it is not printed",
    )
    .help(hint![
        "to put it behind every card, add ",
        Advice::option_with("back", back.shown()),
        "; for one card, name it after that card, as `Dragon_back.png`"
    ])
}
