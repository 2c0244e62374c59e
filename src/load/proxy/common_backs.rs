//! Scans that are the back of many cards, as `back.png` or `backs/logo.png`.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::pairs::Scanned;
use super::scan_names::{self, BACK_WORDS, BackName, stem};
use crate::assets::files::Entry;
use crate::base::names::fold;
use crate::base::problem::{Advice, Code, Place, Problem, hint};

/// Takes the backs out of `cards`, and gives them to those that have none. `root` is the folder
/// that they are all in.
pub(super) fn hand_out(cards: &mut Vec<Scanned>, root: &Path, problems: &mut Vec<Problem>) {
    let is_back = |card: &mut Scanned| {
        card.back.is_none() && scan_names::as_back(card.front, root) == Some(BackName::Sure)
    };
    let backs: Vec<&Entry> = cards
        .extract_if(.., is_back)
        .map(|card| card.front)
        .collect();
    let backs: Vec<Back> = backs.into_iter().map(Back::new).collect();
    let mut used = FxHashSet::default();
    for card in cards.iter_mut().filter(|card| card.back.is_none()) {
        card.back = back_for(card.front, &backs);
        used.extend(card.back.map(Entry::path));
    }
    let is_any_bare = cards.iter().any(|card| card.back.is_none());
    for Back { file, .. } in backs {
        let place = Place::File(file.shown().into());
        let is_obvious = ["back", "cardback"].contains(&&*fold(&stem(file)));
        if used.contains(file.path()) {
            problems.extend((!is_obvious).then(|| taken_for_back().at(place)));
        } else if is_any_bare || !is_obvious {
            problems.push(unused(file).at(place));
        }
    }
}

struct Back<'a> {
    file: &'a Entry,
    /// It serves the cards in this folder and below.
    home: std::path::PathBuf,
    marks: Vec<String>,
}

impl<'a> Back<'a> {
    fn new(file: &'a Entry) -> Self {
        Self {
            file,
            home: scan_names::home(file, BACK_WORDS),
            marks: scan_names::marks(file),
        }
    }
}

/// The deepest back above a card is its own. Of several, it is the one whose words are in the
/// card's name or folder, or else the one that has no words of its own.
fn back_for<'a>(front: &Entry, backs: &[Back<'a>]) -> Option<&'a Entry> {
    let above = backs
        .iter()
        .filter(|back| front.path().starts_with(&back.home));
    let home = above.map(|back| &back.home).max()?;
    let near: Vec<&Back> = backs.iter().filter(|back| back.home == *home).collect();
    if let [only] = near[..] {
        return Some(only.file);
    }
    let path = front.path().strip_prefix(home).ok()?.to_string_lossy();
    let words: Vec<String> = scan_names::words(&path).into_iter().map(fold).collect();
    let mut fitting = near;
    fitting.retain(|back| back.marks.iter().all(|mark| words.contains(mark)));
    let most = fitting.iter().map(|back| back.marks.len()).max()?;
    fitting.retain(|back| back.marks.len() == most);
    match fitting[..] {
        [only] => Some(only.file),
        // `back.png` wins over `back 2.png`.
        _ => fitting
            .iter()
            .map(|back| back.file)
            .find(|file| ["back", "cardback"].contains(&&*fold(&stem(file)))),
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

/// The word of caution for a card whose only picture has `back` in its name.
pub(super) fn doubt(card: &Scanned, root: &Path) -> Option<Problem> {
    scan_names::as_back(card.front, root).filter(|_| card.back.is_none())?;
    let message = "this picture is printed as a card, although it has `back` in its name";
    // `Fall Back` is written as a card's name is.
    let problem = if stem(card.front).contains(' ') {
        Problem::note(Code::BackAsFront, message)
    } else {
        Problem::warning(Code::BackAsFront, message)
    };
    Some(
        problem
            .at(Place::File(card.front.shown().into()))
            .help(hint![
                "if it is the back of the others, add ",
                Advice::option_with("back", card.front.shown())
            ]),
    )
}
