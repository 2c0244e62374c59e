//! Scans that are the two sides of one card, as `Dragon_front.png` and `Dragon_back.png`.

use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::assets::files::Entry;
use crate::base::names::fold;
use crate::base::problem::{Code, Place, Problem};

const FRONT_WORDS: &[&str] = &["front", "fronts", "face", "faces", "recto", "vorderseite"];
const BACK_WORDS: &[&str] = &["back", "backs", "verso", "ruckseite"];

pub(super) struct Scanned<'a> {
    pub name: String,
    pub front: &'a Entry,
    pub back: Option<&'a Entry>,
}

/// A card for each file that is not the back of another. With no partner, `Cold Front` is just a
/// name.
pub(super) fn join<'a>(files: &[&'a Entry], problems: &mut Vec<Problem>) -> Vec<Scanned<'a>> {
    let key = |(folder, name): &(PathBuf, String)| (folder.clone(), fold(name));
    let backs: FxHashMap<_, &Entry> = files
        .iter()
        .filter_map(|file| Some((key(&without_side(file, BACK_WORDS)?), *file)))
        .collect();
    let mut guessed = None;
    let mut card = |front: &'a Entry| {
        let marked = without_side(front, FRONT_WORDS)
            .and_then(|card| Some((*backs.get(&key(&card))?, card.1)));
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
        let back = backs.get(&key(&(folder(front), stem(front)))).copied();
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

pub(super) fn stem(file: &Entry) -> String {
    file.path()
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

fn folder(file: &Entry) -> PathBuf {
    file.path().parent().map(PathBuf::from).unwrap_or_default()
}

/// The folder and name that are left when one of `sides` is taken off either end of the name, or
/// off the folders.
fn without_side(file: &Entry, sides: &[&str]) -> Option<(PathBuf, String)> {
    let mut folder = folder(file);
    let stem = stem(file);
    let is_gap = |c: char| " _-.([".contains(c);
    let is_side = |word: &str| sides.contains(&&*fold(word));
    let last = stem
        .rsplit_once(is_gap)
        .filter(|(_, word)| is_side(word))
        .map(|(name, _)| name);
    let first = || {
        stem.split_once(is_gap)
            .filter(|(word, _)| is_side(word))
            .map(|(_, name)| name)
    };
    match last
        .or_else(first)
        .map(|name| name.trim_matches(is_gap))
        .filter(|name| !name.is_empty())
    {
        Some(name) => Some((folder, name.to_owned())),
        None => (is_side(&folder.file_name()?.to_string_lossy()) && folder.pop())
            .then(|| (folder, stem.clone())),
    }
}
