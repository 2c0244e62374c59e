//! A spreadsheet's Back column may hold words, but in a TOML file the text of `back` names a file.

use toml_edit::{InlineTable, Value};

use crate::model::auto::is_file_name;
use crate::model::game::{Role, Set};
use crate::model::theme::CARD_TEMPLATE;

const WORDS: &str = "back_words";

/// What to write for `value` under `key`, so that it means what it would in the set's spreadsheet.
pub(super) fn as_written(set: &Set, key: &str, value: Value) -> Value {
    let mut backs = set.pieces.iter().filter_map(|piece| piece.face(Role::Back));
    let is_words = match value.as_str().map(str::trim) {
        Some(text) => !text.is_empty() && !text.eq_ignore_ascii_case("none") && !is_file_name(text),
        None => value.is_integer() || value.is_float(),
    };
    if key != "back" || !is_words || !backs.any(|back| back.changes.get(WORDS).is_some()) {
        return value;
    }
    let mut back = InlineTable::from_iter([("template", CARD_TEMPLATE.into()), (WORDS, value)]);
    back.fmt();
    back.into()
}

/// The other way round.
pub(super) fn as_typed(key: &str, value: Value) -> Value {
    let back = value
        .as_inline_table()
        .filter(|back| key == "back" && back.len() == 2);
    let back =
        back.filter(|back| back.get("template").and_then(Value::as_str) == Some(CARD_TEMPLATE));
    back.and_then(|back| back.get(WORDS).cloned())
        .unwrap_or(value)
}
