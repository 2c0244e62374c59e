//! Finds the row of headers, and puts each cell below it under its column's key.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::choices::Choices;
use super::grid::{Grid, GridRow, is_number, too_many_cells, too_many_columns};
use super::table::{CardTable, Column, TableRow};
use super::{columns, margins, subheaders};
use crate::base::limits;
use crate::base::names::{excerpt, listed};
use crate::base::problem::{Code, Place, Problem, column_letters, hint};
use crate::model::fields::{Field, Fields, Value, shown_number, value_of};
use crate::model::headers;

/// Rows that are looked at for the headers.
const SAMPLE: usize = 40;
const FORMULA_ERRORS: &[&str] = &[
    "#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

/// The index of the first line of the table, and what that line is.
enum Start {
    Headers(usize),
    PerhapsHeaders(usize),
    Data(usize),
}

pub(super) fn known_words(line: &GridRow) -> usize {
    line.cells
        .iter()
        .take(SAMPLE)
        .filter(|cell| headers::is_known(&cell.text))
        .count()
}

/// How much a sheet looks like a list of pieces: 0 not at all, 1 it is a table, 2 its headers say
/// so.
pub(super) fn promise(grid: &Grid) -> usize {
    match likeliest(grid).zip(grid.lines.last()) {
        Some((headers, last)) if headers.row < last.row && known_words(headers) > 0 => 2,
        _ => usize::from(
            grid.lines
                .iter()
                .filter(|line| line.cells.len() > 1)
                .count()
                > 1,
        ),
    }
}

/// The row of headers, if there is no doubt that there is one.
pub(super) fn likeliest<'a>(grid: &'a Grid<'a>) -> Option<&'a GridRow<'a>> {
    match find(&grid.lines)? {
        Start::Headers(at) => grid.lines.get(at),
        _ => None,
    }
}

fn find(lines: &[GridRow]) -> Option<Start> {
    let sample = &lines[..lines.len().min(SAMPLE)];
    let mut fills: Vec<usize> = sample.iter().map(|line| line.cells.len()).collect();
    fills.sort_unstable();
    let usual = *fills.get(fills.len() * 3 / 4)?;
    let first_full = sample
        .iter()
        .position(|line| line.cells.len() * 10 >= usual * 7 && !line.is_label())?;
    // Headers never come after many fuller rows, which spares looking up every cell.
    let is_candidate = |(at, line): &(usize, &GridRow)| {
        (line.cells.len() > 1 || (usual == 1 && *at < 3)) && !line.is_label()
    };
    let candidates = sample
        .iter()
        .enumerate()
        .filter(is_candidate)
        .take(first_full + 6);
    let (known, at) = candidates
        .map(|(at, line)| (known_words(line), at))
        .min_by_key(|(known, _)| Reverse(*known))?;
    let is_wider = sample[at].cells.len() > sample[first_full].cells.len();
    let is_as_wide = (at <= first_full || headers::name_rank(&sample[at].cells[0].text) == Some(0))
        && sample[at].cells.len() * 2 > usual;
    if known > 1 || (known == 1 && (is_as_wide || is_wider) && !has_data_numbers(&sample[at..])) {
        return Some(Start::Headers(at));
    }
    // Junk beside the rows makes them far fuller than their headers.
    if sample[at].cells.len() + limits::UNHEADED_COLUMNS < usual {
        return Some(if known > 0 {
            Start::Headers(at)
        } else {
            Start::PerhapsHeaders(at)
        });
    }
    let line = &sample[first_full];
    let below = &sample[first_full + 1..];
    let heads_numbers = |column| {
        mostly_numbers(below, column) && line.get(column).is_some_and(|text| !is_number(text))
    };
    let is_sentence = |text: &str| {
        text.chars().count() > 60 || (text.contains(' ') && text.ends_with(['.', '!']))
    };
    let recurs = |column, text| {
        below
            .iter()
            .any(|line| line.get(column) == Some(text) && known_words(line) == 0)
    };
    Some(
        if line.cells.iter().any(|cell| heads_numbers(cell.column)) {
            Start::Headers(first_full)
        } else if usual == 1
            || has_data_numbers(&sample[first_full..])
            || line
                .cells
                .iter()
                .any(|cell| is_sentence(&cell.text) || recurs(cell.column, &*cell.text))
        {
            // Rows that are merely less full belong to the table too.
            Start::Data(
                sample[..first_full]
                    .iter()
                    .rposition(|line| line.cells.len() < 2)
                    .map_or(0, |title| title + 1),
            )
        } else {
            Start::PerhapsHeaders(first_full)
        },
    )
}

fn mostly_numbers(lines: &[GridRow], column: u32) -> bool {
    let cells = || lines.iter().filter_map(|line| line.get(column));
    cells().filter(|text| is_number(text)).count() * 2 > cells().count()
}

/// Whether the first line has a number like those below it, and no header that only a header would
/// be.
fn has_data_numbers(lines: &[GridRow]) -> bool {
    let cells = || lines[0].cells.iter();
    !cells().any(|cell| headers::name_rank(&cell.text) == Some(0))
        && cells().any(|cell| is_number(&cell.text) && mostly_numbers(lines, cell.column))
}

pub(super) fn listing(
    mut grid: Grid,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<CardTable, Problem> {
    if grid.lines.is_empty() {
        return Err(Problem::error(Code::NothingToPrint, "this spreadsheet is empty").help(
            "give it a row of headers, such as Name, Count and Text, and then a row for each piece",
        ));
    }
    let (mut at, has_headers) = start(&grid, choices, problems)?;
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

/// The index of the table's first line, and whether that line holds headers.
fn start(
    grid: &Grid,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<(usize, bool), Problem> {
    let row_of = |at: usize| grid.lines[at].row;
    let cells_of = |at: usize| listed(grid.lines[at].cells.iter().map(|cell| &cell.text));
    match (
        choices.header_row,
        find(&grid.lines).unwrap_or(Start::Data(0)),
    ) {
        (Some(0), _) => Ok((0, false)),
        (Some(row), _) => grid
            .lines
            .iter()
            .position(|line| line.row == row)
            .map(|at| (at, true))
            .ok_or_else(|| {
                Problem::error(
                    Code::BadValue,
                    format!("row {row} is empty, so it cannot hold the headers"),
                )
                .help(format!(
                    "the first row with anything in it is row {}",
                    row_of(0)
                ))
            }),
        // In a list of words, `Name` may be just another one.
        (None, Start::Headers(at @ 1..))
            if grid.lines[at].cells.len() == 1 && row_of(at - 1) + 1 == row_of(at) =>
        {
            let [no, yes] =
                ["0", &row_of(at).to_string()].map(|row| choices.how_to_set("header_row", row));
            problems.push(
                Problem::warning(
                    Code::HeaderGuessed,
                    format!(
                        "{} was taken to be the header, so what is above it is left out",
                        cells_of(at)
                    ),
                )
                .at(grid.place(row_of(at), 0))
                .help(hint![
                    "if every row is a card, ",
                    no,
                    "; if this row is the header, ",
                    yes
                ]),
            );
            Ok((at, true))
        }
        (None, Start::Headers(at)) => Ok((at, true)),
        (None, Start::PerhapsHeaders(at)) => {
            // A template that reads these headers is proof enough.
            if choices.is_bare && choices.columns.is_empty() {
                let no = "0";
                let yes = &row_of(at).to_string();
                let [no, yes] = [no, yes].map(|row| choices.how_to_set("header_row", row));
                problems.push(
                    Problem::warning(
                        Code::HeaderGuessed,
                        format!("{} were taken to be the headers", cells_of(at)),
                    )
                    .at(grid.place(row_of(at), 0))
                    .help(hint![
                        "if this row is a card, ",
                        no,
                        "; if it is the headers, ",
                        yes
                    ]),
                );
            }
            Ok((at, true))
        }
        (None, Start::Data(at)) => {
            let [no, yes] =
                ["0", &row_of(at).to_string()].map(|row| choices.how_to_set("header_row", row));
            problems.push(
                Problem::warning(
                    Code::HeaderGuessed,
                    "there seems to be no row of headers, so every row is taken to be a piece",
                )
                .at(grid.place(row_of(at), 0))
                .help(hint![
                    "if that is right, ",
                    no,
                    "; if this row is the headers, ",
                    yes
                ]),
            );
            Ok((at, false))
        }
    }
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
