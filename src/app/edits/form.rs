//! Between a value and the text in its box on the page.

use serde::{Deserialize, Serialize};
use toml_edit::Value;

use crate::base::problem::{Code, Problem};
use crate::model::fields;

/// How the text in a box is understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Form {
    Text,
    /// A number if it is one, and else text, such as `X` for a cost.
    Number,
    /// True or false if it is one of those, and else text, such as `yes` in a table's cell.
    Flag,
    /// A list or a table, written as in TOML.
    Data,
}

impl Form {
    /// The form and the text of a value in a file.
    pub fn of(mut value: Value) -> (Self, String) {
        value.decor_mut().clear();
        match &value {
            Value::String(text) => (Self::Text, text.value().clone()),
            Value::Integer(_) | Value::Float(_) => (Self::Number, value.to_string()),
            Value::Boolean(_) => (Self::Flag, value.to_string()),
            Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => {
                (Self::Data, value.to_string())
            }
        }
    }

    /// The form and the text of a piece's field.
    pub fn of_field(value: &fields::Value) -> (Self, String) {
        Self::of(to_toml(value))
    }

    pub fn parse(self, text: &str) -> Result<Value, Problem> {
        match self {
            Self::Text => Ok(text.replace("\r\n", "\n").into()),
            Self::Number => Ok(to_toml(&fields::value_of(text.trim()))),
            Self::Flag => Ok(match &*text.trim().to_lowercase() {
                "true" => true.into(),
                "false" | "" => false.into(),
                _ => text.into(),
            }),
            Self::Data => text.trim().parse().map_err(|_| {
                Problem::error(Code::BadValue, "this cannot be read as a list or a table").help(
                    r#"a list is `["sword", 2]`, a table is `{ a = 1, b = "two" }`, and text needs quotation marks"#,
                )
            }),
        }
    }
}

pub(crate) fn to_toml(value: &fields::Value) -> Value {
    match value {
        fields::Value::Bool(flag) => (*flag).into(),
        fields::Value::Number(number) => {
            match (number.as_i64(), number.as_f64().filter(|_| number.is_f64())) {
                (Some(whole), _) => whole.into(),
                (None, Some(fraction)) => fraction.into(),
                (None, None) => number.to_string().into(),
            }
        }
        fields::Value::Array(items) => Value::Array(items.iter().map(to_toml).collect()),
        fields::Value::Object(entries) => Value::InlineTable(
            entries
                .iter()
                .map(|(key, item)| (key.as_str(), to_toml(item)))
                .collect(),
        ),
        fields::Value::String(_) | fields::Value::Null => fields::text_of(value).into(),
    }
}
