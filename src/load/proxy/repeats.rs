//! Databases give a card's name and rules in several forms, and a proxy has room for one.

use crate::model::fields::{Field, Fields, Value};
use crate::model::headers::{Purpose, purpose};

/// Characters of a phrase that would not be in the rules by chance.
const PHRASE_CHARS: usize = 20;

/// Without the fields that only spell out the name again, or list the rules piece by piece.
pub(super) fn said_once(fields: Fields) -> Fields {
    let is_rules = |field: &&Field| purpose(field) == Purpose::Text && field.value.is_string();
    let rules = letters(
        &fields
            .iter()
            .filter(is_rules)
            .map(Field::text)
            .collect::<String>(),
    );
    let text = |key: &str| fields.get(key).map(Field::text).unwrap_or_default();
    let name = letters(&text("name"));
    let full_name = letters(&(text("name") + &text("version")));
    let is_repeat = |field: &Field| match &field.value {
        Value::Array(parts) => {
            !parts.is_empty() && parts.iter().all(|part| is_quoted(part, &rules))
        }
        Value::String(words) if ["fullname", "simplename"].contains(&&*letters(&field.key)) => {
            [&name, &full_name].contains(&&letters(words))
        }
        _ => false,
    };
    fields
        .iter()
        .filter(|field| field.header.is_none() || !is_repeat(field))
        .cloned()
        .collect()
}

/// Whether the `rules` hold this phrase, or every phrase of this table.
fn is_quoted(part: &Value, rules: &str) -> bool {
    let values = part
        .as_object()
        .map_or_else(|| vec![part], |table| table.values().collect());
    let phrases: Vec<&str> = values
        .into_iter()
        .filter_map(Value::as_str)
        .filter(|text| text.chars().count() >= PHRASE_CHARS)
        .collect();
    !phrases.is_empty()
        && phrases
            .iter()
            .all(|phrase| rules.contains(&letters(phrase)))
}

/// The forms differ in case, punctuation and where their lines break.
fn letters(text: &str) -> String {
    text.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}
