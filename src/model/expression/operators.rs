//! How cells compare and add up.
//!
//! A cell such as `+2` or `1,5` is a number. An empty one is neither more nor less than anything,
//! and a word such as `X` is more than any number, and cannot be in a sum.
//!
//! MiniJinja calls these as filters, under names that no expression can spell. Most only hand its
//! own operator the values that the cells stand for.

use std::cmp::Ordering;

use minijinja::value::ValueKind;
use minijinja::{Environment, Error, ErrorKind, Value};

use super::errors::failure;
use super::values::{ShownNumber, Unticked, is_cell};
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::model::fields::is_stat;

/// Each of these takes two operands, and gives the two that MiniJinja's operator should get.
pub(super) const BEFORE_ADD: &str = "before:+";
pub(super) const BEFORE_MULTIPLY: &str = "before:*";
pub(super) const BEFORE_ARITHMETIC: &str = "before:-,/,//,%,**";
pub(super) const BEFORE_EQUAL: &str = "before:==,!=";
pub(super) const BEFORE_IN: &str = "before:in";
/// The same for one operand.
pub(super) const BEFORE_NEGATE: &str = "before:-";

/// One of `<`, `<=`, `>` and `>=`.
pub(super) struct Comparison {
    /// The filter that takes its place.
    pub sign: &'static str,
    /// The filter for `a < b < c`, which gives `b` again before the answer.
    pub in_chain: &'static str,
    /// Its other names, as in `cost is gt(3)` and `select("gt", 3)`.
    tests: &'static [&'static str],
    holds: fn(Ordering) -> bool,
}

pub(super) const LESS: Comparison = Comparison {
    sign: "<",
    in_chain: "chained:<",
    tests: &["<", "lt", "lessthan"],
    holds: Ordering::is_lt,
};
pub(super) const AT_MOST: Comparison = Comparison {
    sign: "<=",
    in_chain: "chained:<=",
    tests: &["<=", "le"],
    holds: Ordering::is_le,
};
pub(super) const MORE: Comparison = Comparison {
    sign: ">",
    in_chain: "chained:>",
    tests: &[">", "gt", "greaterthan"],
    holds: Ordering::is_gt,
};
pub(super) const AT_LEAST: Comparison = Comparison {
    sign: ">=",
    in_chain: "chained:>=",
    tests: &[">=", "ge"],
    holds: Ordering::is_ge,
};

type Operands = Result<Vec<Value>, Error>;

pub(super) fn install(language: &mut Environment) {
    language.add_filter(BEFORE_ADD, before_add);
    language.add_filter(BEFORE_MULTIPLY, before_multiply);
    language.add_filter(BEFORE_ARITHMETIC, numbers);
    language.add_filter(BEFORE_NEGATE, number);
    language.add_filter(BEFORE_EQUAL, |left, right| {
        Vec::from(comparable(left, right))
    });
    language.add_filter(BEFORE_IN, before_in);
    for Comparison {
        sign,
        in_chain,
        tests,
        holds,
    } in [LESS, AT_MOST, MORE, AT_LEAST]
    {
        let test = move |left: Value, right: Value| compare(&left, holds, &right);
        language.add_filter(sign, test);
        language.add_filter(in_chain, move |left, right: Value| -> Operands {
            Ok(vec![test(left, right.clone())?.into(), right])
        });
        for name in tests {
            language.add_test(*name, test);
        }
    }
}

/// The number that `text` stands for, with a comma taken for a decimal point.
fn number_in(text: &str) -> Option<Value> {
    let text = text.trim().replace(',', ".").replace('−', "-");
    match text.parse::<i64>() {
        Ok(whole) => Some(whole.into()),
        Err(_) => text
            .parse::<f64>()
            .ok()
            .filter(|number| number.is_finite())
            .map(Value::from),
    }
}

/// The other reading of a number such as `1,500`, whose comma may mark thousands.
fn with_thousands(text: &str) -> Option<Value> {
    let (before, after) = text.trim().split_once(',')?;
    let digits = before.trim_start_matches(['+', '-', '−']);
    let is_grouped =
        after.len() == 3 && (1..=3).contains(&digits.len()) && !digits.starts_with('0');
    number_in(&format!("{before}{after}")).filter(|_| is_grouped)
}

fn number_in_cell(value: &Value) -> Option<Value> {
    if value.downcast_object_ref::<ShownNumber>().is_some() {
        return Some(ShownNumber::counted(value).clone());
    }
    number_in(value.as_str().filter(|_| is_cell(value))?)
}

/// The number that an operand of a sum stands for.
fn number(value: Value) -> Result<Value, Error> {
    match (value.kind(), number_in_cell(&value)) {
        (ValueKind::Number | ValueKind::Bool, _) => Ok(value),
        (ValueKind::Undefined, _) => Err(ErrorKind::UndefinedError.into()),
        (_, None) => Err(needs_numbers()),
        (_, Some(_)) if value.as_str().and_then(with_thousands).is_some() => {
            Err(unclear_comma(&value))
        }
        (_, Some(number)) => Ok(number),
    }
}

fn numbers(left: Value, right: Value) -> Operands {
    // A missing field is the likelier mistake, whichever side it is on.
    if left.is_undefined() || right.is_undefined() {
        return Err(ErrorKind::UndefinedError.into());
    }
    Ok(vec![number(left)?, number(right)?])
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable)
}

/// `+` also joins two lists, or two texts unless both are cells that stand where numbers would.
fn before_add(left: Value, right: Value) -> Operands {
    let is_amount = |value: &Value, text: &str| {
        is_cell(value) && (text.is_empty() || is_stat(text) || number_in(text).is_some())
    };
    let joins = match (left.as_str(), right.as_str()) {
        (Some(""), Some("")) => true,
        (Some(one), Some(other)) => !(is_amount(&left, one) && is_amount(&right, other)),
        _ => is_list(&left) && is_list(&right),
    };
    if joins {
        Ok(vec![left, right])
    } else {
        numbers(left, right)
    }
}

/// `*` also repeats a list, text that the expression writes, or a cell of symbols such as `:coin:`.
fn before_multiply(left: Value, right: Value) -> Operands {
    let repeats = |value: &Value| match value.as_str() {
        Some(text) => !is_cell(value) || is_symbols(text),
        None => is_list(value),
    };
    let (repeated, times) = match (repeats(&left), repeats(&right)) {
        (true, _) => (left, number(right)?),
        (false, true) => (right, number(left)?),
        (false, false) => return numbers(left, right),
    };
    if f64::try_from(times.clone()).is_ok_and(|times| times.fract() != 0.0) {
        return Err(needs_numbers());
    }
    Ok(vec![repeated, times])
}

fn is_symbols(text: &str) -> bool {
    let mut outside_icons = text.split(':').step_by(2);
    !is_stat(text) && !outside_icons.any(|part| part.contains(char::is_alphanumeric))
}

/// The two as `==` should see them. Beside text that the expression writes, a cell is text.
fn comparable(left: Value, right: Value) -> [Value; 2] {
    let as_number = |value: &Value| {
        if value.is_number() {
            Some(value.clone())
        } else {
            number_in_cell(value)
        }
    };
    if let Some(numbers) = as_number(&left).zip(as_number(&right)) {
        return numbers.into();
    }
    let beside = |value: &Value, other: &Value| match value.downcast_object_ref::<Unticked>() {
        Some(Unticked(text)) if other.as_str().is_some() => text.into(),
        Some(_) => false.into(),
        None if other.as_str().is_some()
            && value.downcast_object_ref::<ShownNumber>().is_some() =>
        {
            value.to_string().into()
        }
        None => value.clone(),
    };
    [beside(&left, &right), beside(&right, &left)]
}

/// Swaps what is looked for with the item of a list that equals it.
fn before_in(wanted: Value, container: Value) -> Operands {
    let is_equal = |item: &Value| {
        let [one, other] = comparable(wanted.clone(), item.clone());
        one == other
    };
    // A range may have no end in sight, and only a sequence is sure to be short.
    let is_short = container.kind() == ValueKind::Seq;
    let found = if is_short {
        container.try_iter()?.find(is_equal)
    } else {
        number_in_cell(&wanted).filter(|_| is_list(&container))
    };
    Ok(vec![found.unwrap_or(wanted), container])
}

/// It never holds for an empty or missing field.
fn compare(left: &Value, holds: fn(Ordering) -> bool, right: &Value) -> Result<bool, Error> {
    let answer = |read: fn(&str) -> Option<Value>| {
        let meaning = |value: &Value| match value.as_str().map(str::trim) {
            Some("") => None,
            Some(text) => Some(read(text).unwrap_or_else(|| value.clone())),
            None if value.is_undefined() || value.is_none() => None,
            None => Some(ShownNumber::counted(value).clone()),
        };
        meaning(left)
            .zip(meaning(right))
            .is_some_and(|(left, right)| holds(left.cmp(&right)))
    };
    let with_decimals = answer(number_in);
    let unclear = [left, right]
        .into_iter()
        .find(|value| value.as_str().and_then(with_thousands).is_some());
    match unclear {
        Some(value)
            if with_decimals != answer(|text| with_thousands(text).or_else(|| number_in(text))) =>
        {
            Err(unclear_comma(value))
        }
        _ => Ok(with_decimals),
    }
}

fn needs_numbers() -> Error {
    let problem = Problem::error(
        Code::NotANumber,
        "this sum needs numbers, but is given text or an empty cell",
    );
    failure(problem.help("give the field a number; to join two texts, use `~` in place of `+`"))
}

fn unclear_comma(value: &Value) -> Error {
    let text = value.to_string();
    let message = format!(
        "the comma in `{}` could mark thousands or decimals",
        excerpt(&text)
    );
    let advice = format!(
        "write {} or {}",
        text.replace(',', ""),
        text.replace(',', ".")
    );
    failure(
        Problem::error(Code::NotANumber, message)
            .about(text)
            .help(advice),
    )
}
