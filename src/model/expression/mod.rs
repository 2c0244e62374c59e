//! The language inside `{{ }}`, which game files and templates share.

use std::ops::Range;
use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Rest, ValueKind};
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior};

use super::fields::{Value, text_of, value_of};
use crate::base::color::{self, Color};
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::names::{excerpt, misspelling_of};
use crate::base::problem::Problem;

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
    language.add_function("sin", |degrees: f64| degrees.to_radians().sin());
    language.add_function("cos", |degrees: f64| degrees.to_radians().cos());
    language.add_function("sqrt", f64::sqrt);
    language.add_function("noise", noise);
    language.add_function(COMPARE, compare);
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

/// The function that stands for `<` and `>` between fields.
pub(crate) const COMPARE: &str = "_compare";

/// Unlike the language's own comparison, it reads `+2` as a number, and never holds for an empty or missing field.
fn compare(left: minijinja::Value, sign: &str, right: minijinja::Value) -> bool {
    let read = |value: minijinja::Value| match value.as_str().map(str::trim) {
        Some("") => None,
        Some(text) => Some(number_in(text).map_or_else(|| value.clone(), Into::into)),
        None => Some(value).filter(|value| !value.is_undefined() && !value.is_none()),
    };
    read(left)
        .zip(read(right))
        .is_some_and(|(left, right)| match sign {
            "<" => left < right,
            "<=" => left <= right,
            ">" => left > right,
            _ => left >= right,
        })
}

fn number_in(text: &str) -> Option<f64> {
    text.replace(',', ".")
        .replace('−', "-")
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

fn noise(seeds: Rest<minijinja::Value>) -> Result<f64, minijinja::Error> {
    let mut digest = Digest::default();
    for seed in seeds.iter() {
        digest = digest.bytes(printed(seed)?);
    }
    Ok((digest.0 >> 11) as f64 / (1u64 << 53) as f64)
}

fn colour(text: &str) -> Result<Color, minijinja::Error> {
    let refusal = |_| {
        minijinja::Error::new(
            ErrorKind::InvalidOperation,
            format!("`{}` is not a colour", excerpt(text)),
        )
    };
    text.parse().map_err(refusal)
}

/// A value as it prints.
pub(crate) fn printed(value: &minijinja::Value) -> Result<String, minijinja::Error> {
    Ok(match to_json(value, 0, &mut { limits::TEXT_CHARS })? {
        Value::String(text) => text,
        other => text_of(&other),
    })
}

/// Whether the language itself has this name, as it has `range`.
pub(crate) fn is_built_in(name: &str) -> bool {
    built_in(name).is_some()
}

pub(crate) fn built_in(name: &str) -> Option<minijinja::Value> {
    LANGUAGE
        .globals()
        .find(|(global, _)| *global == name)
        .map(|(_, function)| function)
}

/// Refuses text with an expression in it that would exhaust the stack as it is read.
pub(crate) fn check_length(text: &str) -> Result<(), Problem> {
    let is_too_long = |(at, _): (usize, &str)| {
        let rest = &text[at + 2..];
        let goes_on = |token: &Range<usize>| {
            !["}}", "%}"]
                .iter()
                .any(|end| rest[token.start..].starts_with(end))
        };
        let unquoted = tokens(rest)
            .take_while(goes_on)
            .map(|token| &rest[token])
            .filter(|word| !word.starts_with(['"', '\'']));
        unquoted
            .flat_map(|word| word.split('.'))
            .nth(limits::EXPRESSION_PARTS)
            .is_some()
    };
    if text
        .match_indices("{{")
        .chain(text.match_indices("{%"))
        .any(is_too_long)
    {
        let message = format!(
            "this expression has more words and signs than the limit of {}",
            limits::EXPRESSION_PARTS
        );
        return Err(Problem::error(message).help("split it into several"));
    }
    Ok(())
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

/// Where the words, quoted texts and signs of an expression are.
pub(crate) fn tokens(source: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = source.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = rest.find(|(_, c)| !c.is_whitespace())?;
        match first {
            '\'' | '"' => {
                while let Some((_, c)) = rest.next().filter(|(_, c)| *c != first) {
                    rest.next_if(|_| c == '\\');
                }
            }
            '<' | '>' => _ = rest.next_if(|(_, c)| *c == '='),
            _ => {
                while rest
                    .next_if(|(_, c)| is_in_word(first) && is_in_word(*c))
                    .is_some()
                {}
            }
        }
        Some(start..rest.peek().map_or(source.len(), |(at, _)| *at))
    })
}

pub(crate) fn explain(error: &minijinja::Error) -> Problem {
    let detail = error
        .detail()
        .map_or_else(|| error.kind().to_string(), str::to_owned);
    match error.kind() {
        ErrorKind::OutOfFuel => Problem::error("this `{{ }}` takes too many steps, or makes too much text")
            .help(format!("the limits are {} steps and {} characters", limits::FUEL, limits::TEXT_CHARS)),
        ErrorKind::SyntaxError => Problem::error("this `{{ }}` cannot be read")
            .label(detail)
            .help("write a field as `{{ name }}`; to print the braces themselves, write `{{ '{{' }}`"),
        ErrorKind::UnknownFilter | ErrorKind::UnknownFunction | ErrorKind::UnknownTest | ErrorKind::UnknownMethod => {
            Problem::error(format!("this `{{{{ }}}}` cannot be worked out: {detail}"))
                .help("check the spelling; the usual ones are written as `name | upper` and `cost | default(0)`")
        }
        _ if let Some(text) = detail.strip_suffix("` is not a colour") => not_a_colour(text.trim_start_matches('`')),
        _ if detail.contains("unsupported types") => {
            Problem::error("this sum needs numbers, but is given text or an empty cell")
                .help("give the field a number, with no quotation marks; to join two texts, use `~` in place of `+`")
        }
        _ => Problem::error(format!("this `{{{{ }}}}` cannot be worked out: {detail}"))
            .help("check that each field in it has the kind of value that it needs"),
    }
}

pub(crate) fn not_a_colour(text: &str) -> Problem {
    let with_hash = format!("#{}", text.trim());
    let joined = text.replace([' ', '-'], "");
    let plain = "black white grey red orange yellow green blue purple pink brown gold silver teal"
        .split(' ');
    let meant = [&*with_hash, &*joined]
        .into_iter()
        .find(|color| color.parse::<Color>().is_ok());
    Problem::error(format!("`{}` is not a colour", excerpt(text))).suggest(
        meant.or_else(|| misspelling_of(text, plain)),
        "write a colour, such as `darkgreen` or `#1a7f37`",
    )
}

pub(crate) fn from_json(value: &Value) -> minijinja::Value {
    match value {
        Value::Null => "".into(),
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => number
            .as_i64()
            .map_or_else(|| number.as_f64().into(), Into::into),
        Value::String(text) => text.into(),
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
