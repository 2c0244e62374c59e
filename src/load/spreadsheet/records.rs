//! Puts each cell below the headers under its column's key.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::choices::Choices;
use super::grid::{Grid, GridRow, is_number, too_many_cells, too_many_columns};
use super::table::{CardTable, Column, TableRow};
use super::{columns, header, margins, subheaders};
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem, column_letters, hint};
use crate::model::fields::{Field, Fields, Value, shown_number, value_of};

const FORMULA_ERRORS: &[&str] = &[
    "#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

pub(super) fn under_headers(
    mut grid: Grid,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<CardTable, Problem> {
    if grid.lines.is_empty() {
        return Err(Problem::error(Code::NothingToPrint, "this spreadsheet is empty").help(
            "give it a row of headers, such as Name, Count and Text, and then a row for each piece",
        ));
    }
    let (mut at, has_headers) = header::start(&grid, choices, problems)?;
    if has_headers && choices.header_row.is_none() && !choices.is_literal {
        at = subheaders::join(&mut grid, at, choices, problems);
    }
    let mut lines = grid.lines.split_off(at).into_iter();
    let headers = if has_headers { lines.next() } else { None };
    let mut lines: Vec<GridRow> = lines.collect();
    let mut groups = BTreeMap::new();
    match &headers {
        _ if choices.header_row.is_some() => {}
        // Choosing the header of a lone column has warned of what is above it.
        Some(headers) if headers.cells.len() == 1 => {}
        Some(headers) => groups = margins::groups(&grid, headers, choices, problems),
        None => problems.extend(margins::note_titles(&grid, &grid.lines, choices)),
    }
    if let Some(headers) = &headers {
        problems.extend(margins::remove_junk(&grid, headers, &mut lines));
    }
    let mut slots = slots(&grid, headers.as_ref(), &lines, choices, problems)?;
    for slot in slots.iter_mut() {
        // The key is still that of the column's own header.
        if let Some(group) = groups.get(&slot.number) {
            slot.column.header = format!("{group} {}", slot.column.header).into();
        }
    }
    if slots.len() * lines.len() * 2 * size_of::<Field>() > limits::GAME_BYTES {
        return Err(too_many_cells());
    }

    let as_wide = lines.iter().filter(|line| {
        headers
            .as_ref()
            .is_some_and(|headers| headers.width == line.width)
    });
    let is_tidy = as_wide.count() * 2 >= lines.len();
    let mut last_row = None;
    let record = |mut line: GridRow| {
        line.problems
            .extend(overflow(&grid, headers.as_ref(), &line, is_tidy, choices));
        let mut cells = line.cells.into_iter().peekable();
        let mut fields = Vec::with_capacity(slots.len() + 2);
        for slot in &slots {
            while cells.next_if(|cell| cell.column < slot.number).is_some() {}
            let (text, number) = cells
                .next_if(|cell| cell.column == slot.number)
                .map_or((Cow::Borrowed(""), None), |cell| (cell.text, cell.number));
            let place = grid.place(line.row, slot.number);
            if text.starts_with('#') && FORMULA_ERRORS.contains(&&*text) {
                let problem = Problem::warning(
                    Code::FormulaFailed,
                    format!("this cell holds the spreadsheet's error `{text}`"),
                );
                line.problems.push(
                    problem
                        .at(place.clone())
                        .help("mend its formula, or it will print as it is"),
                );
            }
            let key = slot.column.key.clone();
            let header = Some(slot.column.header.clone());
            fields.push(Field {
                key,
                value: match number {
                    Some(number) => shown_number(&text, number),
                    None => slot.value(text),
                },
                place,
                header,
            });
        }
        TableRow {
            fields: Fields::distinct(fields),
            place: grid.place(line.row, 0),
            follows_gap: last_row
                .replace(line.row)
                .is_none_or(|last| last + 1 < line.row),
            merged: line
                .merged
                .iter()
                .filter_map(|at| slots.iter().position(|slot| slot.number == *at))
                .collect(),
            problems: line.problems,
        }
    };
    let records = lines.into_iter().map(record).collect();
    problems.extend(
        headers
            .iter()
            .flat_map(|line| line.problems.iter().cloned()),
    );
    let place = headers.map_or_else(
        || Place::File(grid.file.clone()),
        |line| grid.place(line.row, 0),
    );
    Ok(CardTable {
        columns: slots.into_iter().map(|slot| slot.column).collect(),
        records,
        place,
        is_grid: true,
        hidden: grid.hidden,
    })
}

/// A column of the grid that becomes a field.
struct ColumnSlot {
    number: u32,
    column: Column,
    /// Whether every cell is `TRUE` or `FALSE`.
    holds_flags: bool,
    /// Whether every number is written like `3.0`, as programs write whole numbers.
    has_idle_points: bool,
}

impl ColumnSlot {
    fn value(&self, text: Cow<str>) -> Value {
        match text.bytes().next() {
            Some(_) if self.holds_flags => text.eq_ignore_ascii_case("true").into(),
            Some(b'0'..=b'9' | b'-') if self.has_idle_points => {
                value_of(text.strip_suffix(".0").unwrap_or(&text))
            }
            Some(b'0'..=b'9' | b'-') => value_of(&text),
            _ => text.into_owned().into(),
        }
    }
}

fn slots(
    grid: &Grid,
    headers: Option<&GridRow>,
    lines: &[GridRow],
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<Vec<ColumnSlot>, Problem> {
    struct ColumnCounts {
        filled: usize,
        first_row: u32,
        flags: bool,
        points: bool,
    }
    let fresh = |first_row| ColumnCounts {
        filled: 0,
        first_row,
        flags: true,
        points: true,
    };
    let mut column_counts: BTreeMap<u32, ColumnCounts> = BTreeMap::new();
    column_counts.extend(
        headers
            .iter()
            .flat_map(|line| &line.cells)
            .map(|cell| (cell.column, fresh(0))),
    );
    for (line, cell) in lines
        .iter()
        .flat_map(|line| line.cells.iter().map(move |cell| (line, cell)))
    {
        let counts = column_counts
            .entry(cell.column)
            .or_insert_with(|| fresh(line.row));
        let text = &*cell.text;
        // On a prototype, `True` and `False` are more likely a quiz's answers than tick boxes.
        let is_flag =
            |flag: &&str| text == *flag || (!choices.is_bare && text.eq_ignore_ascii_case(flag));
        counts.filled += 1;
        counts.flags = counts.flags && ["TRUE", "FALSE"].iter().any(is_flag);
        counts.points = counts.points && (text.ends_with(".0") || !is_number(text));
    }
    if let Some((column, counts)) = column_counts.iter().nth(limits::FIELDS) {
        let row = headers.map_or(counts.first_row, |line| line.row);
        return Err(too_many_columns().at(grid.place(row, *column)));
    }
    let mut slots: Vec<ColumnSlot> = Vec::new();
    let mut keys = columns::Keys::default();
    for (number, counts) in column_counts {
        let letters = column_letters(number);
        let typed = headers.and_then(|line| line.get(number));
        if headers.is_some_and(|line| overflows(line, number)) {
            continue;
        }
        if typed.is_none() && headers.is_some() && counts.filled * 2 <= lines.len() {
            problems.push(
                Problem::warning(
                    Code::ColumnLeftOut,
                    format!("column {letters} has no header, so it is left out"),
                )
                .at(grid.place(counts.first_row, number))
                .help(
                    "give it a header to print it, or the header Notes to keep it off the pieces",
                ),
            );
            continue;
        }
        let unnamed = format!("Column {letters}");
        let header: Arc<str> = typed
            .unwrap_or(&unnamed)
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .into();
        let place = grid.place(headers.map_or(counts.first_row, |line| line.row), number);
        let column = Column {
            key: keys.for_header(&header, &unnamed),
            header,
            place,
        };
        slots.push(ColumnSlot {
            number,
            column,
            holds_flags: counts.flags,
            has_idle_points: counts.points,
        });
    }
    Ok(slots)
}

fn overflows(headers: &GridRow, column: u32) -> bool {
    headers.width > 0 && column > headers.width
}

/// In a text file, a row that is longer than the headers has had a cell split in two.
/// If its extra cells are empty, that is only likely, and only where other rows are `tidy`.
fn overflow(
    grid: &Grid,
    headers: Option<&GridRow>,
    line: &GridRow,
    is_tidy: bool,
    choices: &Choices,
) -> Option<Problem> {
    let headers = headers.filter(|headers| overflows(headers, line.width))?;
    let delimiter = grid.delimiter?;
    let sign = if delimiter == '\t' {
        "a tab".into()
    } else {
        format!("`{delimiter}`")
    };
    let quote = format!("put quotation marks round a cell that holds {sign}");
    let Some(extra) = line
        .cells
        .last()
        .filter(|cell| overflows(headers, cell.column))
    else {
        let problem = Problem::warning(
            Code::ExtraCells,
            "this row has more cells than the others, so some may be in the wrong column",
        );
        return is_tidy.then(|| {
            problem
                .at(grid.place(line.row, 0))
                .help(format!("{quote}, or remove the one at the end"))
        });
    };
    let other = choices.how_to_set("delimiter", if delimiter == ';' { "," } else { ";" });
    Some(
        Problem::error(
            Code::ExtraCells,
            "this row has more cells than there are headers",
        )
        .at(grid.place(line.row, extra.column))
        .label(format!("`{}` has no header", excerpt(&extra.text)))
        .help(hint![quote, "; if another sign parts the cells, ", other]),
    )
}
