//! What the name of a scan, and of its folders, says of which side of a card it shows.

use std::path::{Path, PathBuf};

use crate::assets::files::{Entry, stem_of};
use crate::base::color::Color;
use crate::base::names::fold;

const FRONT_WORDS: &str = "front fronts face faces recto vorderseite vorderseiten anverso frente \
                           fronte frontside cardfront cardfronts obverse f";
const BACK_WORDS: &str = "back backs verso ruckseite ruckseiten rueckseite reverso dorso backside \
                          backsides cardback cardbacks deckback";
/// These mean a back beside a picture that is called a front. Alone they may well name a card.
const WEAK_BACK_WORDS: &str = "reverse rear retro dos b";
/// Words that would leave a file no name as a card, if they were all that stood beside `back`.
const PLAIN_WORDS: &str = "all bleed card cards common copy deck default design final generic image \
                           main of print shared side standard the v z zz zzz";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
    /// As `Orc_rear` or `razorback`.
    PerhapsBack,
}

pub(super) struct ScanName<'a> {
    pub file: &'a Entry,
    pub side: Option<Side>,
    /// Whether it is a folder's name that gives the side.
    pub is_by_folder: bool,
    /// Its folders and its name without the side, folded. Both sides of a card have the same.
    pub key: String,
    /// Its name without the side.
    pub card: String,
    /// The folder whose cards it would serve as a common back.
    pub home: PathBuf,
    /// The words that may say which of those cards: `red` in `card_back_red`.
    pub marks: Vec<String>,
    /// Whether it is surely a back, even if it is no one card's.
    pub is_common_back: bool,
}

impl<'a> ScanName<'a> {
    /// `root` is the folder that was named as the source, whose own name does not count.
    pub fn of(file: &'a Entry, root: &Path) -> Self {
        let stem = stem(file);
        let own_folder = file.path().parent().unwrap_or(root);
        let below = own_folder.strip_prefix(root).unwrap_or(Path::new(""));
        let folders: Vec<_> = below.iter().map(|name| name.to_string_lossy()).collect();
        let of_folder = folders
            .iter()
            .enumerate()
            .rev()
            .find_map(|(depth, name)| Some((depth, side_of_folder(name)?)));
        let side = of_folder
            .map(|(_, side)| side)
            .or_else(|| side_of_name(&stem));
        let card = side.map_or_else(|| stem.clone(), |side| without(&stem, side));
        let mut key = String::new();
        let mut marks = telling_words(&card);
        let mut home = root.to_owned();
        for (depth, name) in folders.iter().enumerate() {
            match of_folder.filter(|(own, _)| *own == depth) {
                Some((_, side)) => {
                    let telling = telling_words(&without(name, side));
                    key += &telling.concat();
                    marks.extend(telling);
                }
                None => {
                    key += &telling_words(name).concat();
                    key.extend(name.chars().filter(|c| c.is_numeric()));
                    home.push(&**name);
                }
            }
        }
        let is_colour = |word: &String| word.parse::<Color>().is_ok();
        Self {
            file,
            side,
            is_by_folder: of_folder.is_some(),
            key: key + "/" + &fold(&card),
            is_common_back: side == Some(Side::Back)
                && (of_folder.is_some() || says_card_back(&stem) || marks.iter().all(is_colour)),
            card,
            home,
            marks,
        }
    }

    /// Whether it is written as the name of a card is: `Fall Back`, and not `Fall - back`.
    pub fn is_phrase(&self) -> bool {
        let stem = stem(self.file);
        !self.is_by_folder && stem.contains(' ') && !stem.contains(['_', '-', '(', '['])
    }
}

pub(super) fn stem(file: &Entry) -> String {
    stem_of(file.path())
}

/// The words of a name, which `DragonBack02` parts as well as `dragon-back 02` does.
fn words(name: &str) -> Vec<&str> {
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

/// The words of `name` that set it apart, folded, and the same for one and for many.
pub(super) fn telling_words(name: &str) -> Vec<String> {
    let is_telling =
        |word: &&str| !is_among(word, PLAIN_WORDS) && !word.chars().all(char::is_numeric);
    let singular = |word| fold(word).trim_end_matches('s').to_owned();
    words(name)
        .into_iter()
        .filter(is_telling)
        .map(singular)
        .collect()
}

fn is_among(word: &str, list: &str) -> bool {
    let word = fold(word);
    list.split_whitespace().any(|known| known == word)
}

fn side_of_word(word: &str) -> Option<Side> {
    let lists = [
        (BACK_WORDS, Side::Back),
        (FRONT_WORDS, Side::Front),
        (WEAK_BACK_WORDS, Side::PerhapsBack),
    ];
    let found = lists.into_iter().find(|(list, _)| is_among(word, list));
    found.map(|(_, side)| side)
}

/// The last word that names a side decides, as in `Fall Back front`.
fn side_of_name(name: &str) -> Option<Side> {
    let glued = || match fold(name) {
        name if name.ends_with("front") => Some(Side::Front),
        name if name.ends_with("back") => Some(Side::PerhapsBack),
        _ => None,
    };
    let sides = || words(name).into_iter().rev().filter_map(side_of_word);
    let sure = sides().find(|side| *side != Side::PerhapsBack);
    sure.or_else(|| sides().next()).or_else(glued)
}

/// `Monster Backs` and `card back` hold backs, but `Back Alley` holds cards.
fn side_of_folder(name: &str) -> Option<Side> {
    let word = words(name)
        .into_iter()
        .find(|word| word.len() > 1 && side_of_word(word).is_some())?;
    let side = side_of_word(word)?;
    let is_plural = word.ends_with(['s', 'S']) && side != Side::PerhapsBack;
    (is_plural || telling_words(&without(name, side)).is_empty()).then_some(side)
}

/// `name` without the last of its words that names `side`.
fn without(name: &str, side: Side) -> String {
    let word = words(name)
        .into_iter()
        .rfind(|word| side_of_word(word) == Some(side));
    let ending = if side == Side::Front { "front" } else { "back" };
    let glued = name
        .len()
        .checked_sub(ending.len())
        .and_then(|at| name.get(at..));
    let glued = glued.filter(|end| side != Side::Back && end.eq_ignore_ascii_case(ending));
    let Some(word) = word.or(glued) else {
        return name.to_owned();
    };
    // `word` is a part of `name`, so their addresses say where.
    let start = word.as_ptr().addr() - name.as_ptr().addr();
    let is_gap = |c: char| " _-.,([".contains(c);
    let before = name[..start].trim_end_matches(is_gap);
    let after = name[start + word.len()..].trim_matches(|c| is_gap(c) || ")]".contains(c));
    format!("{before} {after}").trim().to_owned()
}

/// Whether it has `card back`, `deck back` or a word such as `backside`, which no card is called.
fn says_card_back(name: &str) -> bool {
    let words = words(name);
    words.iter().enumerate().any(|(at, word)| {
        let follows_card = at > 0 && is_among(words[at - 1], "card cards deck");
        is_among(word, BACK_WORDS) && (fold(word).len() > "backs".len() || follows_card)
    })
}
