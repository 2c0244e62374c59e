//! `{{ }}` in one TOML string.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use minijinja::ErrorKind;
use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::base::problem::Problem;
use crate::load::words::GameWords;
use crate::model::expression::{Program, check_length, explain, from_field, in_language, to_json};
use crate::model::fields::{Fields, Value};
use crate::model::words::Dictionary;

pub(super) fn has_expression(value: &Value) -> bool {
    match value {
        Value::String(text) => {
            // One character is much quicker to rule out than two pairs.
            text.contains('{') && (text.contains("{{") || text.contains("{%"))
        }
        Value::Array(items) => items.iter().any(has_expression),
        Value::Object(entries) => entries.values().any(has_expression),
        _ => false,
    }
}

/// A string that has been compiled.
pub(super) struct Formula {
    /// The fields that it reads.
    pub names: Vec<String>,
    /// A string that is one `{{ }}` and nothing else gives a number, list or table as such.
    lone: Option<Program>,
    text: Program,
}

/// Compiles each string once, however many rows share it.
pub(super) struct Expander {
    formulas: FxHashMap<String, Result<Rc<Formula>, Problem>>,
    /// The fields read since this was last emptied.
    pub read_keys: BTreeSet<String>,
    /// The fields of the whole game, for a name that a piece does not have.
    pub game_fields: Fields,
    dictionary: Arc<Dictionary>,
}

impl Expander {
    pub fn new(words: &GameWords) -> Self {
        Self {
            formulas: FxHashMap::default(),
            read_keys: BTreeSet::new(),
            game_fields: words.fields.clone(),
            dictionary: words.dictionary.clone(),
        }
    }

    pub fn compile(&mut self, text: &str) -> Result<Rc<Formula>, Problem> {
        let formula = self.formulas.get(text).cloned().unwrap_or_else(|| {
            let formula = Self::compile_anew(text)
                .map(Rc::new)
                .map_err(|error| explain(&error));
            self.formulas.insert(text.to_owned(), formula.clone());
            formula
        })?;
        let unseen: Vec<String> = formula
            .names
            .iter()
            .filter(|name| !self.read_keys.contains(*name))
            .cloned()
            .collect();
        self.read_keys.extend(unseen);
        Ok(formula)
    }

    /// Whether some `{{ }}` in `value` reads the field `key`.
    pub fn reads(&mut self, value: &Value, key: &str) -> bool {
        match value {
            _ if !has_expression(value) => false,
            Value::Array(items) => items.iter().any(|item| self.reads(item, key)),
            Value::Object(entries) => entries.values().any(|item| self.reads(item, key)),
            _ => self
                .compile(value.as_str().unwrap_or_default())
                .is_ok_and(|formula| formula.names.iter().any(|name| name == key)),
        }
    }

    fn compile_anew(text: &str) -> Result<Formula, minijinja::Error> {
        if text.len() > limits::TEXT_CHARS || check_length(text).is_err() {
            return Err(ErrorKind::OutOfFuel.into());
        }
        let program = Program::of_text(text)?;
        let mut names: Vec<String> = program.names.iter().cloned().collect();
        names.sort_unstable();
        let inside = text
            .strip_prefix("{{")
            .and_then(|rest| rest.strip_suffix("}}"));
        let inside = inside.filter(|inside| !inside.contains("}}") && !inside.starts_with('-'));
        Ok(Formula {
            names,
            lone: inside.and_then(|inside| Program::of_expression(inside).ok()),
            text: program,
        })
    }

    /// `Ok(None)` means that it printed something that is not among `inputs`.
    pub fn evaluate(
        &mut self,
        text: &str,
        formula: &Formula,
        inputs: &[(&str, Value)],
    ) -> Result<Option<Value>, Problem> {
        let context = minijinja::Value::from_pairs(
            inputs
                .iter()
                .map(|(name, value)| (*name, from_field(value)))
                .chain([in_language(&self.dictionary)]),
        );
        let result = match &formula.lone {
            Some(expression) => expression.run(context.clone()).and_then(|value| {
                if value.is_undefined() {
                    // Only printing tells a missing field from an `if` with no `else`.
                    Self::render(formula, context)
                } else {
                    to_json(&value, 0, &mut { limits::TEXT_CHARS })
                }
            }),
            None => Self::render(formula, context),
        };
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.kind() == ErrorKind::UndefinedError => Ok(None),
            Err(error) if error.kind() == ErrorKind::OutOfFuel => {
                // Other rows are spared the wait.
                self.formulas.insert(text.to_owned(), Err(explain(&error)));
                Err(explain(&error))
            }
            Err(error) => Err(explain(&error)),
        }
    }

    fn render(formula: &Formula, context: minijinja::Value) -> Result<Value, minijinja::Error> {
        let rendered = formula.text.run(context)?.to_string();
        if rendered.chars().count() > limits::TEXT_CHARS {
            Err(ErrorKind::OutOfFuel.into())
        } else {
            Ok(rendered.into())
        }
    }
}
