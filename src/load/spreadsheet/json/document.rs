//! JSON values that know where they are written, which `serde_json` alone does not tell.

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;

use crate::base::json;
use crate::base::limits;
use crate::base::problem::{Code, Problem, Source};
use crate::load::spreadsheet::grid::{tidy, too_many_rows};
use crate::model::fields::{Value, value_of};

/// A value, by where it is written, with its key if it is in an object.
#[derive(Clone)]
pub(super) struct JsonNode {
    pub key: Option<String>,
    pub span: Range<usize>,
}

pub(super) struct JsonDocument(pub Arc<Source>);

impl JsonDocument {
    /// The values at the top: one, or one on each line.
    pub fn values(&self) -> Result<Vec<JsonNode>, Problem> {
        let text = &self.0.text;
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        let mut values = Vec::new();
        loop {
            let start = text.len() - text[stream.byte_offset()..].trim_start().len();
            match stream.next() {
                None => return Ok(values),
                Some(Ok(_)) if values.len() > limits::ROWS => return Err(too_many_rows()),
                Some(Ok(_)) => values.push(JsonNode {
                    key: None,
                    span: start..stream.byte_offset(),
                }),
                Some(Err(error)) => return Err(self.mistake(&error, 0)),
            }
        }
    }

    /// `from` is where the text that was parsed starts.
    fn mistake(&self, error: &serde_json::Error, from: usize) -> Problem {
        let at = from + json::offset(error, &self.0.text[from..]);
        let hint = if error.is_eof() {
            "the file stops short: save or download it again"
        } else {
            "JSON needs \"straight double quotation marks\", no comments, and commas only \
             between items"
        };
        let reason = (!error.is_eof()).then(|| json::reason(error));
        Problem::error(Code::SpreadsheetUnreadable, "this cannot be read as JSON")
            .at(self.0.at(at..at + 1))
            .label(reason.unwrap_or_default())
            .help(hint)
    }

    pub fn opens(&self, node: &JsonNode, bracket: char) -> bool {
        self.0.text[node.span.start..].starts_with(bracket)
    }

    /// The items of a list or object. The text is known to be sound.
    pub fn children(&self, node: &JsonNode) -> impl Iterator<Item = JsonNode> {
        let text = &self.0.text[..node.span.end];
        let is_object = self.opens(node, '{');
        let mut at = if is_object || self.opens(node, '[') {
            node.span.start + 1
        } else {
            text.len()
        };
        let mut next_span = move || {
            let rest = text[at..].trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
            let mut stream = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            stream.next()?.ok()?;
            let start = text.len() - rest.len();
            at = start + stream.byte_offset();
            Some(start..at)
        };
        std::iter::from_fn(move || {
            let key = if is_object {
                Some(serde_json::from_str(&text[next_span()?]).unwrap_or_default())
            } else {
                None
            };
            Some(JsonNode {
                key,
                span: next_span()?,
            })
        })
    }

    pub fn value(&self, node: &JsonNode) -> Result<Value, Problem> {
        let value = serde_json::from_str(&self.0.text[node.span.clone()])
            .map_err(|error| self.mistake(&error, node.span.start))?;
        Ok(match value {
            Value::Null => "".into(),
            Value::String(text) if text.starts_with(|c: char| c.is_ascii_digit() || c == '-') => {
                value_of(&tidy(text.into()))
            }
            Value::String(text) => tidy(text.into()).into(),
            Value::Number(number) => {
                match number
                    .as_f64()
                    .filter(|float| number.is_f64() && float.fract() == 0.0 && float.abs() < 1e15)
                {
                    Some(whole) => (whole as i64).into(),
                    None => number.into(),
                }
            }
            other => other,
        })
    }
}
