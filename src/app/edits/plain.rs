//! What a TOML file says, without how it is written, so that two can be compared.

use serde_json::Value as Json;
use toml_edit::{Item, TableLike, Value};

/// What an item says, without how it is written. A table with nothing in it says nothing.
pub(super) fn plain(item: &Item) -> Json {
    match item {
        Item::None => Json::Null,
        Item::Value(value) => plain_value(value),
        Item::ArrayOfTables(rows) if rows.is_empty() => Json::Null,
        Item::ArrayOfTables(rows) => rows.iter().map(|row| plain_table(row)).collect(),
        Item::Table(table) => plain_table(table),
    }
}

fn plain_table(table: &dyn TableLike) -> Json {
    let entries = table
        .iter()
        .map(|(key, item)| (key.to_owned(), plain(item)));
    let entries: serde_json::Map<_, _> = entries.filter(|(_, item)| !item.is_null()).collect();
    if entries.is_empty() {
        return Json::Null;
    }
    entries.into()
}

pub(super) fn plain_value(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(date) => date.value().to_string().into(),
        Value::Array(items) => items.iter().map(plain_value).collect(),
        Value::InlineTable(table) => plain_table(table),
    }
}
