//! A piece's named values, each with the place that set it.

use std::sync::Arc;

pub(crate) use serde_json::Value;

use crate::base::problem::Place;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub key: Arc<str>,
    pub value: Value,
    /// Where the value is written.
    pub place: Place,
    /// The column's header as typed, for a field from a spreadsheet.
    pub header: Option<Arc<str>>,
}

impl Field {
    pub fn new(key: impl Into<Arc<str>>, value: impl Into<Value>, place: Place) -> Self {
        Self {
            key: key.into(),
            value: value.into(),
            place,
            header: None,
        }
    }

    /// The value as it prints.
    pub fn text(&self) -> String {
        text_of(&self.value)
    }

    /// The value as other programs get it.
    pub fn json(&self) -> Value {
        shown_text(&self.value).map_or_else(|| self.value.clone(), Value::from)
    }
}

/// A value as it prints.
pub(crate) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => shown_text(other).map_or_else(|| other.to_string(), str::to_owned),
    }
}

/// The keys of a [`shown_number`], which no header or TOML key is likely to be.
const SHOWN: &str = "\0shown";
const NUMBER: &str = "\0number";

/// A workbook's cell that prints as `text`, such as `1,200`, and counts as `number`. It is one
/// value, so that the two stay together through versions, overrides and `{{ }}`.
pub(crate) fn shown_number(text: &str, number: f64) -> Value {
    let number = value_of(&(number + 0.0).to_string());
    serde_json::json!({ SHOWN: text, NUMBER: number })
}

/// The text of a [`shown_number`].
pub(crate) fn shown_text(value: &Value) -> Option<&str> {
    value.get(SHOWN)?.as_str()
}

/// The number of a [`shown_number`], or any other value as it is.
pub(crate) fn as_number(value: &Value) -> &Value {
    value.get(NUMBER).unwrap_or(value)
}

/// Typed text as a value: a number if it would print back the same, so that `007` and `+2` stay
/// text.
pub(crate) fn value_of(text: &str) -> Value {
    let number = text
        .parse::<serde_json::Number>()
        .ok()
        .filter(|number| number.to_string() == text);
    number.map_or_else(|| text.into(), Value::Number)
}

/// Roughly the bytes that a value takes up.
pub(crate) fn weight_of(value: &Value) -> usize {
    let inside = match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(weight_of).sum(),
        Value::Object(entries) => entries
            .iter()
            .map(|(key, item)| key.len() + weight_of(item))
            .sum(),
        _ => 0,
    };
    size_of::<Value>() + inside
}

/// Fields in the order in which they were written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fields(Vec<Field>);

impl Fields {
    /// From fields whose keys are known to differ.
    pub fn distinct(fields: Vec<Field>) -> Self {
        Self(fields)
    }

    pub fn get(&self, key: &str) -> Option<&Field> {
        self.0.iter().find(|field| &*field.key == key)
    }

    /// Adds the field, or replaces the one with its key.
    pub fn set(&mut self, field: Field) {
        match self.0.iter_mut().find(|old| old.key == field.key) {
            Some(old) => *old = field,
            None => self.0.push(field),
        }
    }

    pub fn remove(&mut self, key: &str) -> Option<Field> {
        let index = self.0.iter().position(|field| &*field.key == key)?;
        Some(self.0.remove(index))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Field> {
        self.0.iter()
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Field> {
        self.0.iter_mut()
    }

    /// These fields, with `changes` on top.
    pub fn with(&self, changes: &Self) -> Self {
        let mut changed = self.clone();
        changed.extend(changes.iter().cloned());
        changed
    }

    /// The same fields with no spare room, which adds up over thousands of pieces.
    pub fn compact(mut self) -> Self {
        let mut exact = Vec::with_capacity(self.0.len());
        exact.append(&mut self.0);
        Self(exact)
    }

    pub fn to_json(&self) -> serde_json::Map<String, Value> {
        self.iter()
            .map(|field| (field.key.to_string(), field.json()))
            .collect()
    }
}

impl Extend<Field> for Fields {
    fn extend<I: IntoIterator<Item = Field>>(&mut self, fields: I) {
        for field in fields {
            self.set(field);
        }
    }
}

impl FromIterator<Field> for Fields {
    fn from_iter<I: IntoIterator<Item = Field>>(fields: I) -> Self {
        let mut all = Self::default();
        all.extend(fields);
        all
    }
}

/// `3`, `+2`, `2d6`, `1/1`, `X`.
pub(super) fn is_stat(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let numeric = text.contains(char::is_numeric) && letters <= 2 && text.chars().count() <= 7;
    (numeric || ["X", "x", "*", "?", "-", "–", "—", "∞"].contains(&text)) && !text.contains('\n')
}
