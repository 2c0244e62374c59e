//! The `[print]` table.

use std::sync::Arc;

use crate::base::problem::{Hint, Problem, Source};
use crate::load::keys;
use crate::load::toml_file::{Item, Table, syntax};
use crate::model::fields::Value;
use crate::model::print::PrintOptions;

/// Reads a file that holds just a `[print]` table, such as the saved printer settings.
pub(crate) fn read_print_options(
    source: &Arc<Source>,
    problems: &mut Vec<Problem>,
) -> PrintOptions {
    let Some(entries) = syntax::parse(source, problems) else {
        return PrintOptions::default();
    };
    let top = Table::top(source, &entries);
    top.allow_only(&["print"], "this file", misplaced, problems);
    read(&top, problems)
}

/// Advice for a key of `[print]` that is somewhere else.
pub(super) fn misplaced(item: &Item) -> Option<Hint> {
    keys::PRINT
        .contains(&item.key)
        .then(|| "put it under a `[print]` heading".into())
}

pub(in crate::load) fn read(top: &Table, problems: &mut Vec<Problem>) -> PrintOptions {
    let Some(table) = top.read("print", problems, Item::table) else {
        return PrintOptions::default();
    };
    let above = |item: &Item| {
        keys::of_game()
            .contains(&item.key)
            .then(|| "move it above `[print]`".into())
    };
    table.allow_only(keys::PRINT, "`[print]`", above, problems);
    let limited = ["gap", "dpi", "skip", "margin", "corner_radius"]
        .into_iter()
        .filter_map(|key| table.read(key, problems, within_limits))
        .fold(PrintOptions::default(), |all, one| all.or(&one));
    PrintOptions {
        paper: table.read("paper", problems, Item::parsed),
        backs: table.read("backs", problems, Item::parsed),
        offset: table.read("offset", problems, Item::parsed),
        scale: table.read("scale", problems, Item::parsed),
        vector: table.read("vector", problems, Item::flag),
        lossless: table.read("lossless", problems, Item::flag),
        low_ink: table.read("low_ink", problems, Item::flag),
        combine: table.read("combine", problems, Item::flag),
        pack: table.read("pack", problems, Item::flag),
        fill: table.read("fill", problems, Item::text),
        marks: table.read("marks", problems, Item::parsed),
        cutter: table.read("cutter", problems, Item::parsed),
        ..limited
    }
}

/// The one option that `item` gives, if its value is in range.
fn within_limits(item: &Item) -> Result<PrintOptions, Problem> {
    let mut options = PrintOptions::default();
    match item.key {
        "gap" => options.gap = Some(item.parsed()?),
        "dpi" => options.dpi = Some(item.whole()?),
        "skip" => options.skip = Some(slots(item)?),
        "margin" => options.margin = Some(item.parsed()?),
        _ => options.corner_radius = Some(item.parsed()?),
    }
    options.resolve().map_err(|why| item.error(why))?;
    Ok(options)
}

/// One number, or a list of them.
fn slots(item: &Item) -> Result<Vec<u32>, Problem> {
    let numbers = match item.value() {
        Value::Array(slots) => serde_json::from_value(slots.into()),
        one => serde_json::from_value(one).map(|slot| vec![slot]),
    };
    numbers.map_err(|_| item.error("`skip` must be the number of a slot, or a list such as [1, 7]"))
}
