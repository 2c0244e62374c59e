//! Fields as the language's values, and its results as fields and text.

use std::sync::Arc;

use minijinja::ErrorKind;
use minijinja::value::{Object, ObjectRepr, ValueKind};

use crate::base::limits;
use crate::model::fields::{Value, as_number, shown_number, shown_text, text_of, value_of};

/// A value as it prints.
pub(crate) fn printed(value: &minijinja::Value) -> Result<String, minijinja::Error> {
    Ok(match to_json(value, 0, &mut { limits::TEXT_CHARS })? {
        Value::String(text) => text,
        other => text_of(&other),
    })
}

/// The value of a field. Its text is a cell, which [`is_cell`] tells from text that an expression
/// writes.
pub(crate) fn from_field(value: &Value) -> minijinja::Value {
    match value {
        Value::String(text) if text.eq_ignore_ascii_case("false") => {
            minijinja::Value::from_object(Unticked(text.clone()))
        }
        other => from_json(other),
    }
}

/// Nothing here is ever escaped, so MiniJinja's mark for safe text is free to mark cells. With it
/// a cell is still text to every filter, and prints as it was typed.
fn cell(text: &str) -> minijinja::Value {
    minijinja::Value::from_safe_string(text.to_owned())
}

pub(super) fn is_cell(value: &minijinja::Value) -> bool {
    value.is_safe()
}

/// Like [`from_field`], for the parts of a list or table.
pub(crate) fn from_json(value: &Value) -> minijinja::Value {
    if let Some(text) = shown_text(value) {
        return minijinja::Value::from_object(ShownNumber {
            text: text.to_owned(),
            number: from_json(as_number(value)),
        });
    }
    match value {
        Value::Null => cell(""),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into(), Into::into),
        Value::String(text) => cell(text),
        Value::Array(items) => items.iter().map(from_json).collect(),
        Value::Object(entries) => {
            minijinja::Value::from_pairs(entries.iter().map(|(key, item)| (key, from_json(item))))
        }
    }
}

/// `room` is how many more items and characters there may be.
pub(crate) fn to_json(
    value: &minijinja::Value,
    depth: usize,
    room: &mut usize,
) -> Result<Value, minijinja::Error> {
    let size = value.as_str().map_or(1, |text| text.chars().count().max(1));
    *room = room
        .checked_sub(size)
        .filter(|_| depth < limits::NESTING)
        .ok_or(ErrorKind::OutOfFuel)?;
    if let Some(ShownNumber { text, number }) = value.downcast_object_ref() {
        return Ok(shown_number(text, number.clone().try_into()?));
    }
    Ok(match value.kind() {
        ValueKind::Undefined | ValueKind::None => "".into(),
        ValueKind::Bool => value.is_true().into(),
        ValueKind::Number => {
            let text = value.to_string();
            // Sums of decimals are not exact, and nobody wants to print 0.30000000000000004.
            let rounded = text
                .parse::<f64>()
                .ok()
                .filter(|_| !value.is_integer())
                .map(|number| (number * 1e9).round() / 1e9 + 0.0);
            value_of(&rounded.map_or(text, |number| number.to_string()))
        }
        ValueKind::Seq | ValueKind::Iterable => value
            .try_iter()?
            .map(|item| to_json(&item, depth + 1, room))
            .collect::<Result<_, _>>()?,
        ValueKind::Map => {
            let entry = |key: minijinja::Value| {
                Ok((
                    key.to_string(),
                    to_json(&value.get_item(&key)?, depth + 1, room)?,
                ))
            };
            Value::Object(
                value
                    .try_iter()?
                    .map(entry)
                    .collect::<Result<_, minijinja::Error>>()?,
            )
        }
        _ => value.to_string().into(),
    })
}

/// A spreadsheet's unticked box, which prints as it is written.
#[derive(Debug)]
pub(super) struct Unticked(pub String);

impl Object for Unticked {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        false
    }

    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// A workbook's number, which prints as its cell shows it.
#[derive(Debug)]
pub(super) struct ShownNumber {
    text: String,
    number: minijinja::Value,
}

impl ShownNumber {
    /// The number that `value` stands for if it is one of these, and else `value` itself.
    pub fn counted(value: &minijinja::Value) -> &minijinja::Value {
        let shown = value.downcast_object_ref::<Self>();
        shown.map_or(value, |shown| &shown.number)
    }
}

impl Object for ShownNumber {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        self.number.is_true()
    }

    fn render(self: &Arc<Self>, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}
