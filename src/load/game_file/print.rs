//! The `[print]` table.

use std::sync::Arc;

use crate::base::problem::{Hint, Problem, Source};
use crate::load::keys;
use crate::load::toml_file::{Item, Table, syntax};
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

pub(super) fn read(top: &Table, problems: &mut Vec<Problem>) -> PrintOptions {
    let Some(table) = top.read("print", problems, Item::table) else {
        return PrintOptions::default();
    };
    let above = |item: &Item| {
        keys::of_game()
            .contains(&item.key)
            .then(|| "move it above `[print]`".into())
    };
    table.allow_only(keys::PRINT, "`[print]`", above, problems);
    let in_range = |item: &Item, options: PrintOptions| {
        options
            .resolve()
            .map(|_| options)
            .map_err(|why| item.error(why))
    };
    let gap = table.read("gap", problems, |item| {
        in_range(
            item,
            PrintOptions {
                gap: Some(item.parsed()?),
                ..PrintOptions::default()
            },
        )
    });
    let dpi = table.read("dpi", problems, |item| {
        in_range(
            item,
            PrintOptions {
                dpi: Some(item.whole()?),
                ..PrintOptions::default()
            },
        )
    });
    PrintOptions {
        paper: table.read("paper", problems, Item::parsed),
        backs: table.read("backs", problems, Item::parsed),
        gap: gap.and_then(|options| options.gap),
        offset: table.read("offset", problems, Item::parsed),
        scale: table.read("scale", problems, Item::parsed),
        dpi: dpi.and_then(|options| options.dpi),
        vector: table.read("vector", problems, Item::flag),
        lossless: table.read("lossless", problems, Item::flag),
        low_ink: table.read("low_ink", problems, Item::flag),
        combine: table.read("combine", problems, Item::flag),
    }
}
