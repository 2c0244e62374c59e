//! A keyword's reminder text, with its number filled in.

use minijinja::{Error, Value};

use super::language::in_language;
use super::program::Program;
use super::values::from_field;
use crate::model::fields::value_of;
use crate::model::words::Wording;

/// Stands for the number where a keyword has none, as in a booklet's glossary.
pub(crate) const ANY_NUMBER: &str = "X";

/// `source` sees the number as `n`, and the game's fields.
pub(crate) fn reminder(source: &str, number: &str, wording: &Wording) -> Result<String, Error> {
    if !source.contains('{') {
        return Ok(source.to_owned());
    }
    let fields = wording.fields.iter();
    let names = fields
        .map(|field| (&*field.key, from_field(&field.value)))
        .chain([
            ("n", from_field(&value_of(number))),
            in_language(&wording.dictionary),
        ]);
    let text = Program::of_text(source)?.run(Value::from_pairs(names))?;
    Ok(text.to_string())
}
