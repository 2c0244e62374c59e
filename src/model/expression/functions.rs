//! The one environment in which every expression runs, with the functions that it offers.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Rest, Value, ValueKind};
use minijinja::{AutoEscape, Environment, State, UndefinedBehavior, filters, functions};

use super::errors::{failure, not_a_colour};
use super::operators;
use super::values::{ShownNumber, printed};
use crate::base::color::{self, Color};
use crate::base::digest::Digest;
use crate::base::limits;

pub(crate) static LANGUAGE: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut language = Environment::new();
    language.set_fuel(Some(limits::FUEL));
    language.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    language.set_auto_escape_callback(|_| AutoEscape::None);
    // `{#` is left as text, since it is a card's business more often than a comment.
    let syntax = SyntaxConfig::builder()
        .comment_delimiters("{\0", "\0}")
        .keep_trailing_newline(true)
        .build();
    language.set_syntax(syntax.unwrap_or_default());
    language.set_formatter(|out, _, value| Ok(out.write_str(&printed(value)?)?));
    add_arithmetic(&mut language);
    language.add_function("noise", noise);
    operators::install(&mut language);
    super::language::install(&mut language);
    language.add_function("mix", |from: &str, to: &str, share: f64| {
        Ok::<_, minijinja::Error>(color::css(color::mix(
            colour(from)?,
            colour(to)?,
            share as f32,
        )))
    });
    language.add_function("contrast", |ground: &str| {
        Ok::<_, minijinja::Error>(color::css(color::contrast(colour(ground)?)))
    });
    language
});

/// The functions and filters that need numbers, each made to take a workbook's `1,200` as well.
fn add_arithmetic(language: &mut Environment) {
    let taking_cells = |inner: Value| {
        move |state: &mut State, arguments: Rest<Value>| {
            let arguments: Vec<Value> = arguments.iter().map(with_numbers).collect();
            inner.call(state, &arguments)
        }
    };
    for (name, function) in [
        (
            "sin",
            Value::from_function(|degrees: f64| degrees.to_radians().sin()),
        ),
        (
            "cos",
            Value::from_function(|degrees: f64| degrees.to_radians().cos()),
        ),
        ("sqrt", Value::from_function(f64::sqrt)),
        ("range", Value::from_function(functions::range)),
    ] {
        language.add_function(name, taking_cells(function));
    }
    for (name, filter) in [
        ("int", Value::from_function(filters::int)),
        ("float", Value::from_function(filters::float)),
        ("round", Value::from_function(filters::round)),
        ("abs", Value::from_function(filters::abs)),
        ("min", Value::from_function(filters::min)),
        ("max", Value::from_function(filters::max)),
        ("sum", Value::from_function(filters::sum)),
    ] {
        language.add_filter(name, taking_cells(filter));
    }
}

fn with_numbers(value: &Value) -> Value {
    let counted = |value: &Value| ShownNumber::counted(value).clone();
    // Only a sequence is sure to be short.
    let items = (value.kind() == ValueKind::Seq).then(|| value.try_iter().ok());
    match items.flatten() {
        Some(items) => items.map(|item| counted(&item)).collect(),
        None => counted(value),
    }
}

fn noise(seeds: Rest<Value>) -> Result<f64, minijinja::Error> {
    let mut digest = Digest::default();
    for seed in seeds.iter() {
        digest = digest.bytes(printed(seed)?);
    }
    Ok((digest.0 >> 11) as f64 / (1u64 << 53) as f64)
}

fn colour(text: &str) -> Result<Color, minijinja::Error> {
    text.parse().map_err(|_| failure(not_a_colour(text)))
}

/// Whether the language itself has this name, as it has `range`.
pub(crate) fn is_built_in(name: &str) -> bool {
    built_in(name).is_some()
}

pub(crate) fn built_in(name: &str) -> Option<Value> {
    LANGUAGE
        .globals()
        .find(|(global, _)| *global == name)
        .map(|(_, function)| function)
}
