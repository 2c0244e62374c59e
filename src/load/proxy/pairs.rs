//! Scans that are the two sides of one card, as `Dragon_front.png` and `Dragon_back.png`.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use super::scan_names::{ScanName, Side, stem};
use crate::assets::files::Entry;
use crate::base::problem::{Advice, Code, Place, Problem, hint};

pub(super) struct Scanned<'a> {
    pub name: String,
    pub front: ScanName<'a>,
    pub back: Option<&'a Entry>,
    /// The word of caution, if its front may really be a back.
    pub doubt: Option<Problem>,
}

/// A card for each file that is not the back of another. With no partner, `Cold Front` is just a
/// name. `root` is the folder that they are all in.
pub(super) fn join<'a>(
    files: &[&'a Entry],
    root: &Path,
    problems: &mut Vec<Problem>,
) -> Vec<Scanned<'a>> {
    let names: Vec<ScanName> = files.iter().map(|file| ScanName::of(file, root)).collect();
    let is_back = |name: &&ScanName| matches!(name.side, Some(Side::Back | Side::PerhapsBack));
    let backs: FxHashMap<&str, &ScanName> = names
        .iter()
        .filter(is_back)
        .map(|name| (&*name.key, name))
        .collect();
    let unmarked_back = |front: &ScanName| {
        let back = *backs.get(&*front.key).filter(|_| front.side.is_none())?;
        (back.side == Some(Side::Back)).then_some(back)
    };
    // `Fall Back` is not the back of `Fall`, unless other cards have their like.
    let phrases = names
        .iter()
        .filter_map(unmarked_back)
        .filter(|back| back.is_phrase());
    let takes_phrases = phrases.count() > 1;
    let mut guessed = None;
    let mut partner = |front: &ScanName<'a>| {
        if front.side == Some(Side::Front) {
            return backs.get(&*front.key).map(|back| back.file);
        }
        let back = unmarked_back(front).filter(|back| takes_phrases || !back.is_phrase())?;
        guessed = guessed.or(Some((front.file, back.file)));
        Some(back.file)
    };
    let partners: Vec<Option<&Entry>> = names.iter().map(&mut partner).collect();
    problems.extend(guessed.map(|(front, back)| taken_for_backs(front, back)));

    let used: FxHashSet<&Path> = partners.iter().flatten().map(|back| back.path()).collect();
    let paths: FxHashSet<&Path> = files.iter().map(|file| file.path()).collect();
    let mut cards = Vec::new();
    for (front, back) in names.into_iter().zip(partners) {
        if used.contains(front.file.path()) {
            continue;
        }
        let is_named = back.is_some() && !front.card.is_empty();
        cards.push(Scanned {
            name: if is_named {
                front.card.clone()
            } else {
                stem(front.file)
            },
            doubt: doubt(&front, &paths).filter(|_| back.is_none()),
            front,
            back,
        });
    }
    cards
}

fn taken_for_backs(front: &Entry, back: &Entry) -> Problem {
    let message = format!(
        "pictures such as this are taken for backs: it goes behind `{}`",
        stem(front)
    );
    Problem::note(Code::ScanAsBack, message)
        .at(Place::File(back.shown().into()))
        .help("if it is a card of its own, take `back` out of its name")
}

/// For a picture that is no card's own back, and is named a little like one.
fn doubt(name: &ScanName, all: &FxHashSet<&Path>) -> Option<Problem> {
    let file = name.file;
    let stem = stem(file);
    // Card databases call the sides of card 12 `12a` and `12b`, but so they do two versions of it.
    let is_second = stem.strip_suffix('b').is_some_and(|number| {
        let first =
            file.path()
                .with_file_name(file.file_name().replacen(&stem, &format!("{number}a"), 1));
        number.ends_with(char::is_numeric) && all.contains(&*first)
    });
    let is_one_word =
        name.marks.is_empty() || name.is_by_folder || stem.to_lowercase().ends_with("back");
    let message =
        "pictures such as this are printed as cards, although their names could mean backs";
    let problem = match name.side? {
        Side::Back if !name.is_phrase() => Problem::warning(Code::BackAsFront, message),
        Side::Back => Problem::note(Code::BackAsFront, message),
        Side::PerhapsBack if is_second || (is_one_word && !stem.ends_with(['b', 'B'])) => {
            Problem::note(Code::BackAsFront, message)
        }
        _ => return None,
    };
    Some(problem.at(Place::File(file.shown().into())).help(hint![
        "to put it behind every card, add ",
        Advice::option_with("back", file.shown()),
        "; for one card, name it after that card, as `Dragon_back.png`"
    ]))
}
