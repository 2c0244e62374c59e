//! A row's rank and suit, as the corner of a playing card shows them.

use super::{Lookup, values};
use crate::base::names::fold;
use crate::model::fields::{Field, Fields};

const RANK_KEYS: &[&str] = &["rank", "rang", "rango", "value", "wert", "valeur", "valor"];
const SUIT_KEYS: &[&str] = &["suit", "farbe", "enseigne", "palo", "seme", "naipe"];

/// Each suit's icon, its signs, and the words for it in the singular.
const SUITS: &[(&str, &str, &str)] = &[
    ("spade", "♠♤", "s spade pik pique pica picche"),
    (
        "heart",
        "♥♡❤",
        "h heart herz coeur cœur corazon corazone cuori",
    ),
    ("diamond", "♦♢", "d diamond karo carreau diamante quadri"),
    ("club", "♣♧", "c club kreuz trefle trebol trebole fiori"),
];

const SPELT_RANKS: &[(&str, &str)] = &[
    ("ace", "A"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("jack", "J"),
    ("queen", "Q"),
    ("king", "K"),
];

/// Characters that fit a corner.
const RANK_CHARS: usize = 3;

pub(super) struct PlayingCard<'a> {
    pub rank: String,
    /// The name of an icon.
    pub suit: String,
    /// The fields that the corners say all of.
    shown: Vec<&'a Field>,
}

impl<'a> PlayingCard<'a> {
    /// `None` unless the row has a rank, and a suit that there is an icon for.
    pub fn of(fields: &'a Fields, is_icon: Lookup) -> Option<Self> {
        let field = |keys: &[&str]| {
            let mut found = keys.iter().filter_map(|key| fields.get(key));
            found.find(|field| field.value != "")
        };
        let rank_field = field(RANK_KEYS)?;
        let suit_field = field(SUIT_KEYS)?;
        let suit = suit_icon(suit_field.text().trim(), is_icon)?;
        let typed = rank_field.text();
        let known = SPELT_RANKS.iter().find(|(word, _)| *word == fold(&typed));
        let rank = known.map_or(typed.trim(), |(_, rank)| rank).to_uppercase();
        // A rank such as `Knight` has its initial in the corner, and is spelt out on the card.
        let is_whole = rank.chars().count() <= RANK_CHARS;
        let shown = [suit_field]
            .into_iter()
            .chain(is_whole.then_some(rank_field));
        Some(Self {
            rank: if is_whole {
                rank
            } else {
                values::initial(&rank)
            },
            suit,
            shown: shown.collect(),
        })
    }

    /// Whether the corners have that field, or the column that it is taken from.
    pub fn shows(&self, field: &Field) -> bool {
        self.shown.iter().any(|shown| {
            let is_same_cell =
                shown.header.is_some() && shown.place.identity() == field.place.identity();
            shown.key == field.key || is_same_cell
        })
    }
}

fn suit_icon(text: &str, is_icon: Lookup) -> Option<String> {
    let word = fold(text);
    let singular = word.strip_suffix('s').unwrap_or(&word);
    let is_meant = |(_, signs, words): &&(&str, &str, &str)| {
        text.starts_with(|c| signs.contains(c))
            || words.split(' ').any(|own| own == word || own == singular)
    };
    let standard = SUITS.iter().find(is_meant).map(|(icon, ..)| *icon);
    let own = [text.trim_matches(':'), singular];
    let icon = standard.or_else(|| {
        own.into_iter()
            .find(|name| !name.is_empty() && is_icon(name))
    });
    icon.map(str::to_owned)
}

pub(crate) fn names_rank_or_suit(field: &Field) -> bool {
    RANK_KEYS.contains(&&*field.key) || SUIT_KEYS.contains(&&*field.key)
}

/// What the corners show for a rank that is translated: `D` for `Dame`.
pub(crate) fn translated_index(fields: &Fields, original: &Fields) -> Option<String> {
    let key = RANK_KEYS.iter().find(|key| original.get(key).is_some())?;
    let word = fields.get(key)?.text().trim().to_uppercase();
    let is_short = word.chars().count() <= 2;
    Some(if is_short {
        word
    } else {
        values::initial(&word)
    })
}
