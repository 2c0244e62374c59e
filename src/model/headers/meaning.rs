//! Which part of a card a column gives, and what the card calls it.

use super::vocabulary::Topic;
use crate::base::names::{capitalised, fold};
use crate::model::fields::{Field, is_stat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Type,
    Cost,
    Text,
    Flavor,
    Picture,
    Icon,
    Color,
    Id,
    /// What designers write to themselves.
    Remarks,
    Other,
}

const PURPOSES: [(Topic, Purpose); 8] = [
    (Topic::Type, Purpose::Type),
    (Topic::Cost, Purpose::Cost),
    (Topic::Text, Purpose::Text),
    (Topic::Flavor, Purpose::Flavor),
    (Topic::Picture, Purpose::Picture),
    (Topic::Icon, Purpose::Icon),
    (Topic::Color, Purpose::Color),
    (Topic::Remark, Purpose::Remarks),
];

pub(crate) fn purpose(field: &Field) -> Purpose {
    match purpose_of(&field.key, field.header.as_deref().unwrap_or(&field.key)) {
        // `Lore` may be something to score.
        Purpose::Flavor if field.header.is_some() && is_score(&field.text()) => Purpose::Other,
        purpose => purpose,
    }
}

fn is_score(text: &str) -> bool {
    is_stat(text) && text.contains(char::is_numeric)
}

/// The key `title_pt` as `title`.
pub(crate) fn without_language(key: &str) -> &str {
    key.rsplit_once('_')
        .filter(|(_, last)| Topic::Language.has(last))
        .map_or(key, |(stem, _)| stem)
}

pub(crate) fn purpose_of(key: &str, header: &str) -> Purpose {
    if spaced(header)
        .split_whitespace()
        .last()
        .is_some_and(|word| Topic::Id.has(&fold(word)))
    {
        return Purpose::Id;
    }
    // `Card text 2` is as much text as `Text` is.
    let key = fold(without_language(key));
    let key = key.trim_end_matches(|c: char| c.is_ascii_digit());
    let key = key.strip_prefix("card").unwrap_or(key);
    match PURPOSES.iter().find(|(topic, _)| topic.has(key)) {
        Some((_, purpose)) => *purpose,
        None if holds_remarks(header) => Purpose::Remarks,
        None => Purpose::Other,
    }
}

fn holds_remarks(header: &str) -> bool {
    let words: Vec<String> = spaced(header).split([' ', '/', '-']).map(fold).collect();
    let has_any = |topic: Topic| words.iter().any(|word| topic.has(word));
    has_any(Topic::RemarkWord) && !has_any(Topic::ForPlayers)
}

/// Whether the header only says where the words are, as `Front` and the stand-in `Column A` do.
pub(crate) fn says_nothing(field: &Field) -> bool {
    let letters = field
        .header
        .as_deref()
        .and_then(|header| header.strip_prefix("Column "));
    letters.is_some_and(|letters| letters.bytes().all(|letter| letter.is_ascii_uppercase()))
        || (field.header.is_some() && Topic::Front.has(&fold(&field.key)))
}

/// The header's words in lower case, whether it is written `hit_points`, `hitPoints` or
/// `Hit points`.
pub(crate) fn header_words(field: &Field) -> Vec<String> {
    spaced(field.header.as_deref().unwrap_or(&field.key))
        .split_whitespace()
        .map(fold)
        .collect()
}

/// Whether any word of the header is one of that topic's.
pub(crate) fn header_has(field: &Field, topic: Topic) -> bool {
    header_words(field)
        .iter()
        .any(|word| topic.has(word.trim_end_matches(|c: char| c.is_ascii_digit())))
}

/// Whether the field refines a type, and so comes after it.
pub(crate) fn is_subtype(field: &Field) -> bool {
    ["sub", "unter", "sous", "traits"]
        .iter()
        .any(|start| field.key.starts_with(start))
        && purpose(field) == Purpose::Type
}

/// What a card calls the field.
pub(crate) fn label(field: &Field) -> String {
    label_for(field.header.as_deref().unwrap_or(&field.key))
}

/// A header as typed, but a program's name for one in plain words.
pub(crate) fn label_for(header: &str) -> String {
    let header = header.trim().trim_end_matches(':');
    if header.contains(char::is_whitespace) {
        return header.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    let is_initials = header.len() == 2 && header.bytes().all(|letter| letter.is_ascii_lowercase());
    if is_initials {
        header.to_uppercase()
    } else {
        capitalised(spaced(header).trim())
    }
}

fn spaced(header: &str) -> String {
    let mut words = String::with_capacity(header.len() + 2);
    let mut small_letters = 0;
    for c in header.chars() {
        // One small letter is not a word: `AoE`.
        if c.is_uppercase() && small_letters > 1 {
            words.push(' ');
        }
        small_letters = if c.is_lowercase() {
            small_letters + 1
        } else {
            0
        };
        words.push(if c == '_' { ' ' } else { c });
    }
    words
}
