//! Which headers mean a name, a count or a back, and which rows and sheets hold no pieces.

use super::meaning::{Purpose, purpose, without_language};
use super::vocabulary::Topic;
use crate::base::names::{field_key, fold, misspelling_of};
use crate::base::problem::Place;
use crate::model::fields::Field;

/// Whether the header is a word of `topic`, but for what is in brackets and words such as `card`.
fn means(topic: Topic, header: &str) -> bool {
    let outside = header
        .split(['(', '[', '（', '【'])
        .find(|part| !part.trim().is_empty())
        .unwrap_or_default();
    if topic.has(&fold(outside)) {
        return true;
    }
    let key = field_key(outside);
    let mut telling = without_language(&key)
        .split('_')
        .map(fold)
        .filter(|word| !Topic::Filler.has(word));
    matches!((telling.next(), telling.next()), (Some(word), None) if topic.has(&word))
}

/// How sure it is that this header is for names; 0 is the surest.
pub(crate) fn name_rank(header: &str) -> Option<usize> {
    [Topic::Name, Topic::Title, Topic::Card]
        .into_iter()
        .position(|topic| means(topic, header))
}

pub(crate) fn is_count(header: &str) -> bool {
    means(Topic::Count, header)
        || is_number_of_cards(header)
        || (header.contains('#') && matches!(&*fold(header), "ofcards" | "cards" | "perdeck"))
}

fn is_number_of_cards(header: &str) -> bool {
    let words = words(
        &header
            .split('(')
            .next()
            .unwrap_or_default()
            .replace('#', " no "),
    );
    let [number, rest @ ..] = &words[..] else {
        return false;
    };
    // `Carte` is one card in French, and several in Italian.
    let is_plural = rest.iter().any(|word| Topic::Cards.has(word)) || rest == ["di", "carte"];
    Topic::NumberOf.has(number)
        && is_plural
        && rest
            .iter()
            .all(|word| Topic::Filler.has(word) || Topic::Cards.has(word))
}

fn words(text: &str) -> Vec<String> {
    field_key(text).split('_').map(fold).collect()
}

pub(crate) fn is_cards(title: &str) -> bool {
    title.len() < 40
        && (Topic::Cards.has(&fold(title))
            || matches!(&*fold(title), "deck" | "cardlist" | "allcards"))
}

pub(crate) fn is_housekeeping(sheet: &str) -> bool {
    Topic::Housekeeping.has(&fold(sheet))
        || words(sheet)
            .last()
            .is_some_and(|word| Topic::Housekeeping.has(word))
}

pub(crate) fn is_back(header: &str) -> bool {
    Topic::Back.has(&fold(header))
}

/// For a key that gives part of the back, which part: `back_text` and `text_back` give `text`.
/// A `back_row` is something on the front.
pub(crate) fn back_part(key: &str) -> Option<&str> {
    let before = key
        .split_once('_')
        .filter(|(word, _)| Topic::Back.has(word));
    let after = key
        .rsplit_once('_')
        .filter(|(_, word)| Topic::Back.has(word));
    let part = before
        .map(|(_, part)| part)
        .or(after.map(|(part, _)| part))
        .or(key.strip_prefix("back"))?;
    let stem = part.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit());
    let is_part = matches!(stem, "side" | "side_text")
        || purpose_of_header(stem) != Purpose::Other
        || name_rank(stem).is_some_and(|rank| rank < 2);
    is_part.then_some(part)
}

pub(crate) fn is_likely_count(header: &str) -> bool {
    means(Topic::LikelyCount, header)
}

/// As `Red count` and `Dice count` do.
pub(crate) fn mentions_count(header: &str) -> bool {
    field_key(header)
        .split('_')
        .any(|word| word.len() > 2 && Topic::Count.has(&fold(word)))
}

pub(crate) fn is_doubtful_count(header: &str) -> bool {
    header == "#"
        || Topic::DoubtfulCount.has(&fold(header))
        || mentions_count(header)
        || words(header).iter().any(|word| Topic::Cards.has(word))
        || misspelling_of(header, ["count", "copies", "quantity"]).is_some()
}

/// `Total` or `Deck total`, which no piece is likely to be called.
pub(crate) fn is_total(text: &str) -> bool {
    let is_plain = |word: &String| {
        Topic::Total.has(word) || Topic::Filler.has(word) || word == "grand" || word == "sub"
    };
    mentions_total(text) && words(text).iter().all(is_plain)
}

/// `Total units`, but also `Total War`.
pub(crate) fn mentions_total(text: &str) -> bool {
    // Chinese and Japanese have no spaces between words.
    let is_total = |word: &String| {
        Topic::Total.has(word)
            || ["合计", "合計", "小计", "小計"]
                .iter()
                .any(|end| word.ends_with(end))
    };
    text.len() < 40 && words(text).iter().any(is_total)
}

pub(crate) fn purpose_of_header(header: &str) -> Purpose {
    purpose(&Field::new(field_key(header), "", Place::Nowhere))
}

/// Whether a cell reads as a header.
pub(crate) fn is_known(text: &str) -> bool {
    let is_wordy =
        text.len() <= 80 && text.split(' ').count() <= 5 && text.contains(char::is_alphabetic);
    // A row may well be called `Field Notes`.
    let has_purpose = || match purpose_of_header(text) {
        Purpose::Remarks => !text.contains(' '),
        purpose => purpose != Purpose::Other,
    };
    // `Card 1` and `Text 2` are what rows hold in a first draft.
    is_wordy
        && !text.ends_with(|c: char| c.is_ascii_digit())
        && (name_rank(text).is_some()
            || is_count(text)
            || Topic::Common.has(&fold(text))
            || is_back(text)
            || has_purpose())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_of_cards_are_told_from_counts_of_other_things() {
        for header in [
            "Qty.",
            "# of cards",
            "Count (base game)",
            "Ilość sztuk",
            "Number of copies",
            "枚数",
            "Кол-во",
        ] {
            assert!(is_count(header), "{header}");
        }
        for header in [
            "Nº de cartas",
            "N° de cartes",
            "Numero di carte",
            "Número de copias",
            "Kartenanzahl",
            "# cartas",
        ] {
            assert!(is_count(header), "{header}");
        }
        for header in [
            "Nº de carta",
            "N° de carte",
            "Karten-Nr.",
            "No. of cards drawn",
        ] {
            assert!(!is_count(header), "{header}");
        }
        for header in [
            "Dice count",
            "Player count",
            "Number",
            "#",
            "Card number",
            "Cost",
            "",
        ] {
            assert!(!is_count(header), "{header}");
        }
    }
}
