//! `each`: one row for every combination of lists and ranges.

use super::toml_file::{Item, Table};
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::model::fields::{Field, Fields, Value, weight_of};

const EXAMPLE: &str = "write it like `each = { number = \"1..6\", suit = [\"Cups\", \"Coins\"] }`";

/// The fields of each combination, of which there may be `room`. The first key changes slowest.
pub(super) fn combinations(each: &Item, room: usize) -> Result<Vec<Fields>, Problem> {
    let table = each.table().map_err(|problem| problem.help(EXAMPLE))?;
    let too_many = || {
        let message = format!(
            "`each` makes more than a set can hold, which is {} rows",
            limits::ROWS
        );
        Problem::error(Code::PastLimit, message)
            .at(each.place())
            .help("use shorter lists and ranges; for copies of one piece, use `count`")
    };
    let mut axes = Vec::new();
    let mut product = 1usize;
    let mut weight = 0usize;
    for item in table.items() {
        let values: Vec<Value> = match item.value() {
            Value::Array(values) => values,
            other => other
                .as_str()
                .and_then(range)
                .map(|values| values.take(room + 1).collect())
                .ok_or_else(|| {
                    item.error(format!(
                        "`{}` in `each` must be a list or a range",
                        excerpt(item.key)
                    ))
                    .help(EXAMPLE)
                })?,
        };
        if values.is_empty() {
            return Err(item
                .error(format!(
                    "the list `{}` in `each` is empty",
                    excerpt(item.key)
                ))
                .help(EXAMPLE));
        }
        product = product.saturating_mul(values.len());
        weight += values.iter().map(weight_of).sum::<usize>() / values.len();
        if product > room
            || axes.len() == limits::FIELDS
            || product.saturating_mul(weight) > limits::GAME_BYTES / 10
        {
            return Err(too_many());
        }
        axes.push(
            values
                .into_iter()
                .map(|value| Field::new(item.key, value, item.place()))
                .collect::<Vec<_>>(),
        );
    }
    let combination = |index: usize| {
        let mut stride = product;
        let pick = |axis: &Vec<Field>| {
            stride /= axis.len();
            axis[index / stride % axis.len()].clone()
        };
        Fields::distinct(axes.iter().map(pick).collect())
    };
    Ok((0..product).map(combination).collect())
}

/// `1..6`, `6..1`, `01..12` or `A..F`, with both ends.
pub(super) fn range(text: &str) -> Option<Box<dyn Iterator<Item = Value>>> {
    let (first, last) = text.split_once("..").or_else(|| text.split_once('…'))?;
    let first = first.trim();
    let last = last.trim_start_matches(['=', '.']).trim();
    let steps = |from: i64, to: i64| {
        (0..=(to - from).abs()).map(move |step| from + step * (to - from).signum())
    };
    if let (Ok(from), Ok(to)) = (first.parse::<i32>(), last.parse::<i32>()) {
        let padded = [first, last]
            .into_iter()
            .find(|end| end.len() > 1 && end.starts_with('0'));
        let width = padded.map(|end| end.len().min(12));
        let value = move |number: i64| {
            width.map_or(number.into(), |width| format!("{number:0width$}").into())
        };
        return Some(Box::new(steps(from.into(), to.into()).map(value)));
    }
    let from = first.parse::<char>().ok()?;
    let to = last.parse::<char>().ok()?;
    let alike =
        from.is_alphabetic() && to.is_alphabetic() && from.is_uppercase() == to.is_uppercase();
    let letters = steps(from as i64, to as i64).filter_map(|code| char::from_u32(code as u32));
    alike.then(|| {
        Box::new(
            letters
                .filter(|c| c.is_alphabetic())
                .map(|c| Value::from(c.to_string())),
        ) as _
    })
}

/// For tables of fields that are not rows.
pub(super) fn refuse(table: &Table, problems: &mut Vec<Problem>) {
    problems.extend(table.get("each").map(|item| {
        Problem::error(
            Code::UnknownKey,
            "`each` works only in a row of the game file",
        )
        .at(item.key_place())
        .help("put it under a heading such as `[[deck.card]]`")
    }));
}
