//! The filters that depend on the language that is printed.

use std::sync::Arc;

use minijinja::value::{Object, Rest};
use minijinja::{Environment, State, Value, filters};

use super::values::printed;
use crate::model::words::Dictionary;
use crate::model::words::casing::Casing;

/// No expression can spell this name, so it hides no field.
const NAME: &str = "\0dictionary";

impl Object for Dictionary {}

/// What to add to an expression's names, so that its filters know the language.
pub(crate) fn in_language(dictionary: &Arc<Dictionary>) -> (&'static str, Value) {
    (NAME, Value::from_dyn_object(dictionary.clone()))
}

fn dictionary(state: &State) -> Option<Arc<Dictionary>> {
    state.lookup(NAME)?.downcast_object()
}

pub(super) fn install(language: &mut Environment) {
    language.add_filter("translate", |state: &mut State, word: Value| {
        let text = printed(&word)?;
        let found = dictionary(state).and_then(|words| words.look_up(&text).map(Value::from));
        Ok::<_, minijinja::Error>(found.unwrap_or(word))
    });
    type Change = fn(Casing, &str) -> String;
    let all: [(&str, Value, Change); 4] = [
        ("upper", Value::from_function(filters::upper), Casing::upper),
        ("lower", Value::from_function(filters::lower), Casing::lower),
        (
            "capitalize",
            Value::from_function(filters::capitalize),
            capitalized,
        ),
        ("title", Value::from_function(filters::title), titled),
    ];
    for (name, general, change) in all {
        language.add_filter(name, move |state: &mut State, arguments: Rest<Value>| {
            let casing = dictionary(state).map_or(Casing::General, |words| words.casing());
            match &arguments[..] {
                [value]
                    if casing != Casing::General
                        && let Some(text) = value.as_str() =>
                {
                    // A cell stays one, and so still counts as the number in it.
                    Ok(match value.is_safe() {
                        true => Value::from_safe_string(change(casing, text)),
                        false => change(casing, text).into(),
                    })
                }
                _ => general.call(state, &arguments),
            }
        });
    }
}

fn capitalized(casing: Casing, text: &str) -> String {
    let small = casing.lower(text);
    let (capital, rest) = casing.initial(&small);
    capital + rest
}

fn titled(casing: Casing, text: &str) -> String {
    text.split_inclusive(|c: char| c.is_whitespace() || "-({[<".contains(c))
        .map(|word| capitalized(casing, word))
        .collect()
}
