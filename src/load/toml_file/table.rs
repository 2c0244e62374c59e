//! TOML tables and values that know where they are written.

use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::limits;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Hint, Place, Problem, Source};
use crate::model::fields::{Field, Fields, Value, text_of};

#[derive(Clone)]
pub(crate) struct Table<'a> {
    source: &'a Arc<Source>,
    entries: &'a DeTable<'a>,
    heading: Range<usize>,
}

/// A key and its value.
#[derive(Clone)]
pub(crate) struct Item<'a> {
    source: &'a Arc<Source>,
    pub key: &'a str,
    key_span: Range<usize>,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    pub fn top(source: &'a Arc<Source>, entries: &'a DeTable<'a>) -> Self {
        Self {
            source,
            entries,
            heading: 0..0,
        }
    }

    pub fn place(&self) -> Place {
        self.source.at(self.heading.clone())
    }

    pub fn items(&self) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let source = self.source;
        self.entries.iter().map(move |(key, value)| Item {
            source,
            key: key.get_ref(),
            key_span: key.span(),
            value,
        })
    }

    pub fn get(&self, key: &str) -> Option<Item<'a>> {
        self.items().find(|item| item.key == key)
    }

    /// The value of `key` as `convert` reads it, if it is there and sound.
    pub fn read<T>(
        &self,
        key: &str,
        problems: &mut Vec<Problem>,
        convert: impl FnOnce(&Item<'a>) -> Result<T, Problem>,
    ) -> Option<T> {
        convert(&self.get(key)?)
            .map_err(|problem| problems.push(problem))
            .ok()
    }

    /// Refuses keys that are not `known`. `advice` may know where a key belongs instead.
    pub fn allow_only(
        &self,
        known: &[&str],
        owner: &str,
        advice: impl Fn(&Item) -> Option<Hint>,
        problems: &mut Vec<Problem>,
    ) {
        for item in self
            .items()
            .filter(|item| !known.contains(&item.key))
            .take(limits::FIELDS)
        {
            let problem = Problem::error(
                Code::UnknownKey,
                format!("`{}` is not a key of {owner}", excerpt(item.key)),
            );
            let problem = match advice(&item) {
                Some(hint) => problem.help(hint),
                None => problem.suggest(
                    nearest(item.key, known.iter().copied()),
                    format!("its keys are {}", known.join(", ")),
                ),
            };
            problems.push(problem.at(item.key_place()));
        }
    }

    /// Every key but those in `except`, as a field.
    pub fn fields(&self, except: &[&str], problems: &mut Vec<Problem>) -> Fields {
        if self.entries.len() > limits::FIELDS {
            let message = format!(
                "this table has {} keys, and the limit is {}",
                self.entries.len(),
                limits::FIELDS
            );
            problems.push(
                Problem::error(Code::PastLimit, message)
                    .at(self.place())
                    .help("split it, or gather keys into lists"),
            );
        }
        let items = self
            .items()
            .take(limits::FIELDS)
            .filter(|item| !except.contains(&item.key));
        Fields::distinct(items.map(|item| item.field()).collect())
    }
}

impl<'a> Item<'a> {
    pub fn place(&self) -> Place {
        self.source.at(self.value.span())
    }

    pub fn key_place(&self) -> Place {
        self.source.at(self.key_span.clone())
    }

    pub fn value(&self) -> Value {
        json(self.value.get_ref())
    }

    pub fn field(&self) -> Field {
        Field::new(self.key, self.value(), self.place())
    }

    pub fn error(&self, message: impl Into<String>) -> Problem {
        Problem::error(Code::BadValue, message).at(self.place())
    }

    fn wrong(&self, wanted: &str, example: &str) -> Problem {
        let key = excerpt(self.key);
        self.error(format!("`{key}` must be {wanted}"))
            .help(format!("write it like `{key} = {example}`"))
    }

    /// Text, or a number as text.
    pub fn text(&self) -> Result<String, Problem> {
        match self.value() {
            value @ (Value::String(_) | Value::Number(_)) => Ok(text_of(&value)),
            _ => Err(self.wrong("text in quotation marks", "\"...\"")),
        }
    }

    pub fn parsed<T: FromStr<Err = String>>(&self) -> Result<T, Problem> {
        self.text()?.parse().map_err(|why| self.error(why))
    }

    pub fn flag(&self) -> Result<bool, Problem> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.wrong("true or false, without quotation marks", "true"))
    }

    pub fn whole(&self) -> Result<u32, Problem> {
        self.text()
            .ok()
            .and_then(|text| text.trim().parse().ok())
            .ok_or_else(|| self.wrong("a whole number", "1"))
    }

    /// Refuses a `format` other than the `known` one. `subject` starts the sentence that says so,
    /// as `this game is`.
    pub fn format(&self, known: u32, subject: &str) -> Result<(), Problem> {
        match self.whole()? {
            format if format == known => Ok(()),
            0 => Err(self
                .error("there is no format 0")
                .help(format!("write `format = {known}`"))),
            newer => {
                let message = format!(
                    "{subject} written in format {newer}, and this cardpress reads format {known}"
                );
                Err(Problem::error(Code::NewerFormat, message)
                    .at(self.place())
                    .help("upgrade cardpress to its newest version"))
            }
        }
    }

    /// What one of a few words stands for.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Problem> {
        let text = self.text()?;
        let words = || choices.iter().map(|(word, _)| *word);
        choices
            .iter()
            .find(|(word, _)| fold(word) == fold(&text))
            .map(|(_, choice)| *choice)
            .ok_or_else(|| {
                self.error(format!("`{}` cannot be `{}`", self.key, excerpt(&text)))
                    .suggest(
                        nearest(&text, words()),
                        format!("write one of {}", words().collect::<Vec<_>>().join(", ")),
                    )
            })
    }

    pub fn table(&self) -> Result<Table<'a>, Problem> {
        self.as_table(self.value)
            .ok_or_else(|| self.wrong("a table", "{ key = \"value\" }"))
    }

    /// The tables under a heading such as `[[deck.card]]`, or the one under `[deck.card]`.
    pub fn tables(&self, heading: &str) -> Result<Vec<Table<'a>>, Problem> {
        let values = self
            .value
            .get_ref()
            .as_array()
            .map_or(std::slice::from_ref(self.value), |array| &array[..]);
        values
            .iter()
            .map(|value| self.as_table(value))
            .collect::<Option<_>>()
            .ok_or_else(|| {
                self.error(format!("`{}` is a heading, and takes no value", self.key))
                    .help(format!(
                        "write `[[{heading}]]` on a line of its own, with its keys below"
                    ))
            })
    }

    fn as_table(&self, value: &'a Spanned<DeValue<'a>>) -> Option<Table<'a>> {
        value.get_ref().as_table().map(|entries| Table {
            source: self.source,
            entries,
            heading: value.span(),
        })
    }
}

/// A number that JSON cannot hold stays as text.
fn json(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) if text.contains('\r') => text.replace("\r\n", "\n").into(),
        DeValue::String(text) => (**text).into(),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| whole.to_string().into(), Value::from),
        DeValue::Float(float) => {
            let number = float
                .as_str()
                .parse()
                .ok()
                .and_then(serde_json::Number::from_f64);
            number.map_or_else(|| float.as_str().into(), Value::Number)
        }
        DeValue::Boolean(flag) => (*flag).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Array(items) => items.iter().map(|item| json(item.get_ref())).collect(),
        DeValue::Table(table) => Value::Object(
            table
                .iter()
                .map(|(key, item)| (key.get_ref().to_string(), json(item.get_ref())))
                .collect(),
        ),
    }
}
