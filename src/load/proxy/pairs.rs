//! Scans that are the two sides of one card, as `Dragon_front.png` and `Dragon_back.png`.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scan_names::{BACK_WORDS, FRONT_WORDS, folder, home, stem, without_side};
use crate::assets::files::Entry;
use crate::base::names::fold;
use crate::base::problem::{Code, Place, Problem};

pub(super) struct Scanned<'a> {
    pub name: String,
    pub front: &'a Entry,
    pub back: Option<&'a Entry>,
}

/// A card for each file that is not the back of another. With no partner, `Cold Front` is just a
/// name.
pub(super) fn join<'a>(files: &[&'a Entry], problems: &mut Vec<Problem>) -> Vec<Scanned<'a>> {
    let key = |(folder, name): &(PathBuf, String)| (folder.clone(), fold(name));
    let named = |sides| -> FxHashMap<_, &Entry> {
        let keyed = |file: &&'a Entry| Some((key(&without_side(file, sides)?), *file));
        files.iter().filter_map(keyed).collect()
    };
    let backs = named(BACK_WORDS);
    // `Plan_B` is a back only beside `Plan_F`.
    let lettered = named(&["b"]);
    let mut guessed = None;
    let mut card = |front: &'a Entry| {
        let partner = |sides, backs: &FxHashMap<_, &'a Entry>| {
            let card = without_side(front, sides)?;
            Some((*backs.get(&key(&card))?, card.1))
        };
        let marked = partner(FRONT_WORDS, &backs).or_else(|| partner(&["f"], &lettered));
        if let Some((back, name)) = marked {
            return Scanned {
                name,
                front,
                back: Some(back),
            };
        }
        // `Fall Back` is not the back of `Fall`, but `Fall_back` and `Fall - back` are likely to
        // be.
        let is_phrase =
            |back: &Entry| stem(back).contains(' ') && !stem(back).contains(['_', '-', '(', '[']);
        let back = backs
            .get(&key(&(home(front, FRONT_WORDS), stem(front))))
            .copied();
        let back = back.filter(|back| folder(back) != folder(front) || !is_phrase(back));
        guessed = guessed.or(back.map(|back| (front, back)));
        Scanned {
            name: stem(front),
            front,
            back,
        }
    };
    let mut cards: Vec<Scanned> = files.iter().map(|file| card(file)).collect();
    let used: FxHashSet<_> = cards
        .iter()
        .filter_map(|card| card.back)
        .map(Entry::path)
        .collect();
    cards.retain(|card| !used.contains(card.front.path()));
    problems.extend(guessed.map(|(front, back): (&Entry, &Entry)| {
        Problem::note(
            Code::ScanAsBack,
            format!(
                "pictures such as this are taken for backs: it goes behind `{}`",
                stem(front)
            ),
        )
        .at(Place::File(back.shown().into()))
        .help("if it is a card of its own, put spaces between the words of its name")
    }));
    cards
}
