//! `{{ }}` in one TOML string.

use std::collections::BTreeSet;
use std::rc::Rc;

use minijinja::{Environment, ErrorKind, Expression};
use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::base::problem::Problem;
use crate::model::expression::{LANGUAGE, check_length, explain, from_json, to_json};
use crate::model::fields::Value;

pub(super) fn has_expression(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("{{") || text.contains("{%"),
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
    lone: Option<Expression<'static, 'static>>,
}

/// Compiles each string once, however many rows share it.
pub(super) struct Expander {
    templates: Environment<'static>,
    formulas: FxHashMap<String, Result<Rc<Formula>, Problem>>,
    /// The fields read since this was last emptied.
    pub read_keys: BTreeSet<String>,
}

impl Expander {
    pub fn new() -> Self {
        Self {
            templates: LANGUAGE.clone(),
            formulas: FxHashMap::default(),
            read_keys: BTreeSet::new(),
        }
    }

    pub fn compile(&mut self, text: &str) -> Result<Rc<Formula>, Problem> {
        let formula = self.formulas.get(text).cloned().unwrap_or_else(|| {
            let formula = self
                .compile_anew(text)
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

    fn compile_anew(&mut self, text: &str) -> Result<Formula, minijinja::Error> {
        if text.len() > limits::TEXT_CHARS || check_length(text).is_err() {
            return Err(ErrorKind::OutOfFuel.into());
        }
        self.templates
            .add_template_owned(text.to_owned(), text.to_owned())?;
        let mut names: Vec<String> = self
            .templates
            .get_template(text)?
            .undeclared_variables(false)
            .into_iter()
            .collect();
        names.sort_unstable();
        let inside = text
            .strip_prefix("{{")
            .and_then(|rest| rest.strip_suffix("}}"));
        let inside = inside.filter(|inside| !inside.contains("}}") && !inside.starts_with('-'));
        Ok(Formula {
            names,
            lone: inside
                .and_then(|inside| LANGUAGE.compile_expression_owned(inside.to_owned()).ok()),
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
            inputs.iter().map(|(name, value)| (*name, from_json(value))),
        );
        let result = match &formula.lone {
            Some(expression) => expression.eval(context.clone()).and_then(|value| {
                if value.is_undefined() {
                    // Only printing tells a missing field from an `if` with no `else`.
                    self.render(text, context)
                } else {
                    to_json(&value, 0, &mut { limits::TEXT_CHARS })
                }
            }),
            None => self.render(text, context),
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

    fn render(&self, text: &str, context: minijinja::Value) -> Result<Value, minijinja::Error> {
        let rendered = self.templates.get_template(text)?.render(context)?;
        if rendered.chars().count() > limits::TEXT_CHARS {
            Err(ErrorKind::OutOfFuel.into())
        } else {
            Ok(rendered.into())
        }
    }
}
