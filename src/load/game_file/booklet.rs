//! The keys of `[[rules]]` that say how its pages are made up.

use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::load::pieces::faces;
use crate::load::toml_file::{Item, Table};
use crate::model::booklet::Binding;
use crate::model::fields::Value;
use crate::model::game::{Face, Makeup, Role};

const BINDINGS: &[(&str, Binding)] = &[("side", Binding::Side), ("saddle", Binding::Saddle)];

pub(super) fn read(table: &Table, problems: &mut Vec<Problem>) -> Makeup {
    let mut cover = |key, built_in| table.read(key, problems, |item| cover(item, built_in))?;
    Makeup {
        cover: cover("cover", "plain-cover.svg"),
        back_cover: cover("back_cover", "plain-back-cover.svg"),
        binding: table
            .read("binding", problems, |item| item.choice(BINDINGS))
            .unwrap_or_default(),
        columns: table.read("columns", problems, columns).unwrap_or(1),
        ..Makeup::default()
    }
}

fn cover(item: &Item, built_in: &str) -> Result<Option<Face>, Problem> {
    match item.value() {
        Value::Bool(wanted) => Ok(wanted.then(|| Face::drawn_by(Role::Front, built_in))),
        _ => faces::named(Role::Front, &item.field())
            .map(Some)
            .map_err(|problem| {
                problem.help(format!(
                    "write `{0} = true` for the built-in one, or `{0} = \"cover.svg\"`",
                    item.key
                ))
            }),
    }
}

fn columns(item: &Item) -> Result<usize, Problem> {
    let columns = item.whole()? as usize;
    if (1..=limits::COLUMNS).contains(&columns) {
        return Ok(columns);
    }
    let message = format!("a page cannot have {columns} columns");
    Err(Problem::error(Code::PastLimit, message)
        .at(item.place())
        .help(format!("give a number from 1 to {}", limits::COLUMNS)))
}
