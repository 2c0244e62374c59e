//! What the name of a scan, and of its folder, says of which side of a card it shows.

use std::path::{Path, PathBuf};

use crate::assets::files::Entry;
use crate::base::color::Color;
use crate::base::names::fold;

pub(super) const FRONT_WORDS: &[&str] = &[
    "front",
    "fronts",
    "face",
    "faces",
    "recto",
    "vorderseite",
    "vorderseiten",
    "anverso",
    "frente",
    "fronte",
    "frontside",
    "cardfront",
    "cardfronts",
    "obverse",
];
pub(super) const BACK_WORDS: &[&str] = &[
    "back",
    "backs",
    "verso",
    "ruckseite",
    "ruckseiten",
    "rueckseite",
    "reverso",
    "dorso",
    "backside",
    "backsides",
    "cardback",
    "cardbacks",
    "deckback",
];
/// Words that would leave a file no name as a card, if they were all that stood beside `back`.
const PLAIN_WORDS: &[&str] = &[
    "all", "bleed", "card", "cards", "common", "copy", "deck", "default", "design", "final",
    "generic", "image", "main", "of", "print", "shared", "side", "standard", "the", "v", "z", "zz",
    "zzz",
];

/// How surely a picture that is no one card's back is the back of many.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BackName {
    Sure,
    /// As `fall_back.png`, which may be a card.
    Perhaps,
}

pub(super) fn stem(file: &Entry) -> String {
    let stem = file.path().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub(super) fn folder(file: &Entry) -> PathBuf {
    file.path().parent().map(PathBuf::from).unwrap_or_default()
}

/// The words of a name, which `DragonBack02` parts as well as `dragon-back 02` does.
pub(super) fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphanumeric()) {
        let mut start = 0;
        for ((_, last), (at, next)) in part.char_indices().zip(part.char_indices().skip(1)) {
            if last.is_numeric() != next.is_numeric()
                || (last.is_lowercase() && next.is_uppercase())
            {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.extend(Some(&part[start..]).filter(|word| !word.is_empty()));
    }
    words
}

fn is_among(word: &str, list: &[&str]) -> bool {
    list.contains(&&*fold(word))
}

/// Whether the last part of `folder` names that side and nothing else, as `Card Backs` does.
fn is_side_folder(folder: &Path, sides: &[&str]) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let words = words(&name);
    words.iter().any(|word| is_among(word, sides))
        && words
            .iter()
            .all(|word| is_among(word, sides) || is_plain(word))
}

fn is_plain(word: &str) -> bool {
    is_among(word, PLAIN_WORDS) || word.chars().all(char::is_numeric)
}

/// The folder that a file belongs to, once one that only names its side is set aside.
pub(super) fn home(file: &Entry, sides: &[&str]) -> PathBuf {
    let mut folder = folder(file);
    if is_side_folder(&folder, sides) {
        folder.pop();
    }
    folder
}

/// The folder and name that are left when one of `sides` is taken off either end of the name, and
/// off the folders.
pub(super) fn without_side(file: &Entry, sides: &[&str]) -> Option<(PathBuf, String)> {
    let home = home(file, sides);
    let stem = stem(file);
    let words = words(&stem);
    let is_side = |word: &&&str| is_among(word, sides);
    let before = words
        .last()
        .filter(is_side)
        .and_then(|word| stem.rsplit_once(word));
    let after = words
        .first()
        .filter(is_side)
        .and_then(|word| stem.split_once(word));
    let name = before.map(|(name, _)| name).or(after.map(|(_, name)| name));
    let name = name.map(|name| name.trim_matches(|c| " _-.([".contains(c)));
    match name.filter(|name| !name.is_empty()) {
        Some(name) => Some((home, name.to_owned())),
        None => (home != folder(file)).then_some((home, stem)),
    }
}

/// `root` is the folder that was named as the source, whose own name does not count.
pub(super) fn as_back(file: &Entry, root: &Path) -> Option<BackName> {
    if folder(file) != root && is_side_folder(&folder(file), BACK_WORDS) {
        return Some(BackName::Sure);
    }
    let stem = stem(file);
    let words = words(&stem);
    let at = words.iter().position(|word| is_among(word, BACK_WORDS))?;
    let is_card_back = fold(words[at]).len() > "backs".len()
        || words[..at]
            .last()
            .is_some_and(|word| is_among(word, &["card", "cards", "deck"]));
    let is_colour = |word: &String| word.parse::<Color>().is_ok();
    let is_sure = is_card_back || marks(file).iter().all(is_colour);
    Some(if is_sure {
        BackName::Sure
    } else {
        BackName::Perhaps
    })
}

/// The words of a back's name that may say which cards it is for: `red` in `card_back_red`.
pub(super) fn marks(back: &Entry) -> Vec<String> {
    let stem = stem(back);
    let telling = |word: &&str| !is_among(word, BACK_WORDS) && !is_plain(word);
    words(&stem).into_iter().filter(telling).map(fold).collect()
}
