//! Which of a card's fields a text proxy shows.

use std::collections::BTreeSet;

use super::card::SourceCard;
use super::source::CardPool;
use super::{repeats, sides};
use crate::base::names::{capitalised, excerpt, fold, nearest, some_of};
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::model::auto::{self, Omission};
use crate::model::fields::{Field, Fields, Value, text_of};
use crate::model::game::RESERVED_KEYS;
use crate::model::headers::{self, Purpose, Topic, header_words, purpose};

/// Characters of rules, past which there is no room for flavour.
const ROOM_FOR_FLAVOR: usize = 250;

/// Leaves on each card only the `chosen` fields, in that order.
pub(super) fn keep_chosen(cards: &mut [&mut SourceCard], chosen: &[String]) {
    for card in cards {
        let fields = &card.piece.fields;
        let reserved = fields.iter().filter(|field| is_reserved(field));
        let named = chosen
            .iter()
            .filter_map(|name| fields.iter().find(|field| is_called(field, name)));
        // A column of remarks is left off a card, so one that was asked for stops being a column.
        let shown = |field: &Field| match headers::back_part(&field.key) {
            // Nor does one for the back keep its key.
            Some(_) => Field {
                key: format!("chosen_{}", field.key).into(),
                header: Some(field.header.as_ref().unwrap_or(&field.key).clone()),
                ..field.clone()
            },
            None => Field {
                header: field
                    .header
                    .clone()
                    .filter(|_| purpose(field) != Purpose::Remarks),
                ..field.clone()
            },
        };
        card.piece.fields = reserved.cloned().chain(named.map(shown)).collect();
    }
}

/// An error for each of the `chosen` that no card has.
pub(super) fn unknown(pool: &CardPool, chosen: &[String]) -> Vec<Problem> {
    let all = || pool.cards.iter().flat_map(|card| card.piece.fields.iter());
    let skipped = || pool.skipped.iter().flat_map(|cards| &cards.keys);
    let problem = |name: &String| {
        let keys: BTreeSet<&str> = all()
            .map(|field| &*field.key)
            .chain(skipped().map(String::as_str))
            .collect();
        Problem::error(
            Code::UnknownColumn,
            format!("no card has a field called `{}`", excerpt(name)),
        )
        .suggest(
            nearest(name, keys.iter().copied()),
            hint![
                Advice::option("fields"),
                " can choose from ",
                keys.iter().copied().collect::<Vec<_>>().join(", ")
            ],
        )
    };
    chosen
        .iter()
        .filter(|name| !all().any(|field| is_called(field, name)))
        .filter(|name| !skipped().any(|key| fold(key) == fold(name)))
        .map(problem)
        .collect()
}

/// Leaves on each card what is needed to play it, and says what was taken off.
pub(super) fn keep_playable(cards: &mut [&mut SourceCard]) -> Option<Problem> {
    let mut left_out = BTreeSet::new();
    for card in cards {
        let has_back_words = auto::has_back_words(&card.piece);
        let fields = sides::without_repeats(std::mem::take(&mut card.piece.fields));
        let fields = repeats::said_once(fields);
        let rules = fields.iter().filter(|field| {
            matches!(purpose(field), Purpose::Text | Purpose::Type) || is_parts(field)
        });
        let rules = rules
            .map(Field::text)
            .collect::<Vec<_>>()
            .join(" ")
            .to_lowercase();
        for field in fields.iter() {
            if !is_catalogue(field) && !is_superfluous(field, &rules) {
                let field = plainly_named(field, &fields);
                card.piece.fields.extend(field.map(|field| Field {
                    value: playable(field.value),
                    ..field
                }));
            } else if !field.text().is_empty() {
                left_out.insert(field.key.clone());
            }
        }
        for (field, why) in auto::left_off(&card.piece.fields, &|_| true, &|_| false) {
            if why != Omission::BackWords || !has_back_words {
                left_out.insert(field.key.clone());
            }
        }
    }
    (!left_out.is_empty()).then(|| {
        Problem::note(
            Code::ColumnLeftOut,
            format!(
                "left off the cards: {}",
                some_of(left_out.iter().map(|key| &**key))
            ),
        )
        .help(hint![Advice::option("fields"), " chooses what is shown"])
    })
}

/// Databases hold records that only point to another card.
pub(super) fn blank(card: &SourceCard) -> Option<Problem> {
    let mut shown = card
        .piece
        .fields
        .iter()
        .filter(|field| &*field.key == "name" || !is_reserved(field));
    shown.all(|field| field.text().is_empty()).then(|| {
        Problem::warning(
            Code::BlankCard,
            "this card has no name and nothing else to show, so it prints blank",
        )
        .at(card.piece.place.clone())
        .help("give a list of the cards that you need")
    })
}

fn is_reserved(field: &Field) -> bool {
    RESERVED_KEYS.contains(&&*field.key)
}

fn is_called(field: &Field, name: &str) -> bool {
    let name = fold(name);
    fold(&field.key) == name
        || field
            .header
            .as_deref()
            .is_some_and(|header| fold(header) == name)
}

fn is_catalogue(field: &Field) -> bool {
    let words = header_words(field);

    // A card's own `Rank` matters; its rank on some website does not.
    let is_ranking = words.len() > 1 && words.last().is_some_and(|word| word == "rank");
    let listed = words.iter().any(|word| Topic::CatalogueWord.has(word))
        || Topic::Catalogue.has(&words.concat());
    !is_reserved(field) && purpose(field) != Purpose::Picture && (listed || is_ranking)
}

/// A list of tables, such as a card's attacks.
fn is_parts(field: &Field) -> bool {
    field.value.get(0).is_some_and(Value::is_object) && !is_catalogue(field)
}

/// Flavour for which there is no room, or a database's list of keywords that are all in the
/// `rules`.
fn is_superfluous(field: &Field, rules: &str) -> bool {
    let is_said = |word: &Value| {
        word.as_str()
            .is_some_and(|word| word.len() > 2 && rules.contains(&word.to_lowercase()))
    };
    match purpose(field) {
        Purpose::Flavor => rules.chars().count() > ROOM_FOR_FLAVOR,
        Purpose::Other if field.header.is_some() => field
            .value
            .as_array()
            .is_some_and(|words| words.iter().all(is_said)),
        _ => false,
    }
}

/// Without the catalogue's entries in any table inside it.
fn playable(value: Value) -> Value {
    let is_kept = |key: &str| {
        let field = Field::new(key, "", Place::Nowhere);
        !is_catalogue(&field) && !matches!(purpose(&field), Purpose::Flavor | Purpose::Picture)
    };
    match value {
        Value::Array(items) => items.into_iter().map(playable).collect(),
        Value::Object(table) => table
            .into_iter()
            .filter(|(key, _)| is_kept(key))
            .map(|(key, item)| (key, playable(item)))
            .collect(),
        other => other,
    }
}

/// Databases give `faction_code` and `faction_name` for one fact: this is one field, `faction`.
fn plainly_named(field: &Field, all: &Fields) -> Option<Field> {
    let stem = ["_code", "_name"]
        .iter()
        .find_map(|ending| field.key.strip_suffix(ending));
    let Some(stem) = stem
        .filter(|stem| field.header.as_ref() == Some(&field.key) && !RESERVED_KEYS.contains(stem))
    else {
        return Some(field.clone());
    };
    let better = all.get(stem).or_else(|| {
        all.get(&format!("{stem}_name"))
            .filter(|name| name.key != field.key)
    });
    let value = capitalised(&text_of(&field.value).replace(['_', '-'], " "));
    let value = if field.key.ends_with("_code") {
        value.into()
    } else {
        field.value.clone()
    };
    better.is_none().then(|| Field {
        key: stem.into(),
        header: Some(stem.into()),
        value,
        place: field.place.clone(),
    })
}

/// Takes off pictures: all of them, or those that are not `at_hand`. A proxy has no use for a
/// placeholder.
pub(super) fn drop_pictures(card: &mut SourceCard, at_hand: impl Fn(&str) -> bool) {
    let is_kept = |field: &&Field| purpose(field) != Purpose::Picture || at_hand(&field.text());
    card.piece.fields =
        Fields::distinct(card.piece.fields.iter().filter(is_kept).cloned().collect());
}
