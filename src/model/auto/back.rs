//! Fields such as `back_text`, which belong on the back of a card.

use super::values;
use crate::model::fields::{Field, Fields};
use crate::model::game::{Piece, Role};
use crate::model::headers::{self, Purpose};

/// What the built-in card prints on its back: such a name in bold, then the other words.
pub(crate) fn back_words(fields: &Fields) -> Option<Field> {
    let mut parts: Vec<(&Field, bool)> = fields
        .iter()
        .filter(|field| is_back_words(field))
        .map(|field| {
            let part = headers::back_part(&field.key).unwrap_or_default();
            (field, headers::name_rank(part).is_some())
        })
        .collect();
    parts.sort_by_key(|(_, is_name)| !is_name);
    let line = |(field, is_name): &(&Field, bool)| match values::readable(&field.value) {
        name if *is_name => format!("**{}**", values::literal(&name)),
        words => words,
    };
    let lines: Vec<String> = parts.iter().map(line).collect();
    let (first, _) = parts.first()?;
    Some(Field::new(
        "back_words",
        lines.join("\n"),
        first.place.clone(),
    ))
}

/// Whether the piece's back is the one that [`back_words`] gives.
pub(crate) fn has_back_words(piece: &Piece) -> bool {
    let words = piece
        .face(Role::Back)
        .and_then(|back| back.changes.get("back_words"));
    words.is_some_and(|words| back_words(&piece.fields).is_some_and(|own| own.value == words.value))
}

/// Flavour is not among them: databases give whole stories, which would not fit.
pub(super) fn is_back_words(field: &Field) -> bool {
    let is_worded = |part: &str| {
        use Purpose::{Cost, Other, Text, Type};
        let purpose = headers::purpose_of_header(part);
        let text = values::readable(&field.value);
        matches!(purpose, Text | Type | Cost | Other)
            && !text.is_empty()
            && !values::is_file_name(&text)
    };
    !super::BACK_KEYS.contains(&&*field.key)
        && headers::back_part(&field.key).is_some_and(is_worded)
}
