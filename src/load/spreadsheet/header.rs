//! Finds the row of headers.

use std::cmp::Reverse;

use super::choices::Choices;
use super::grid::{Grid, GridRow, is_number};
use crate::base::limits;
use crate::base::names::listed;
use crate::base::problem::{Code, Problem, hint};
use crate::model::headers;

/// Rows that are looked at for the headers.
const SAMPLE: usize = 40;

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

/// The index of the table's first line, and whether that line holds headers. `grid` is not empty.
pub(super) fn start(
    grid: &Grid,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<(usize, bool), Problem> {
    if let Some(row) = choices.header_row {
        return stated(grid, row);
    }
    let row_of = |at: usize| grid.lines[at].row;
    let cells_of = |at: usize| listed(grid.lines[at].cells.iter().map(|cell| &cell.text));
    let mut warn = |at: usize, message: String, if_not: &str, if_so: &str| {
        let problem = Problem::warning(Code::HeaderGuessed, message).help(hint![
            format!("if {if_not}, "),
            choices.how_to_set("header_row", "0"),
            format!("; if {if_so}, "),
            choices.how_to_set("header_row", &row_of(at).to_string())
        ]);
        problems.push(problem.at(grid.place(row_of(at), 0)));
    };
    Ok(match find(&grid.lines).unwrap_or(Start::Data(0)) {
        // In a list of words, `Name` may be just another one.
        Start::Headers(at @ 1..)
            if grid.lines[at].cells.len() == 1 && row_of(at - 1) + 1 == row_of(at) =>
        {
            let message = format!(
                "{} was taken to be the header, so what is above it is left out",
                cells_of(at)
            );
            warn(at, message, "every row is a card", "this row is the header");
            (at, true)
        }
        Start::Headers(at) => (at, true),
        Start::PerhapsHeaders(at) => {
            // A template that reads these headers is proof enough.
            if choices.is_bare && choices.columns.is_empty() {
                let message = format!("{} were taken to be the headers", cells_of(at));
                warn(at, message, "this row is a card", "it is the headers");
            }
            (at, true)
        }
        Start::Data(at) => {
            let message =
                "there seems to be no row of headers, so every row is taken to be a piece".into();
            warn(at, message, "that is right", "this row is the headers");
            (at, false)
        }
    })
}

/// The same where the user has given the row, or 0 for none.
fn stated(grid: &Grid, row: u32) -> Result<(usize, bool), Problem> {
    if row == 0 {
        return Ok((0, false));
    }
    let at = grid.lines.iter().position(|line| line.row == row);
    at.map(|at| (at, true)).ok_or_else(|| {
        let message = format!("row {row} is empty, so it cannot hold the headers");
        Problem::error(Code::BadValue, message).help(format!(
            "the first row with anything in it is row {}",
            grid.lines[0].row
        ))
    })
}
