//! CSV and its relatives.
//!
//! The `csv` crate is not used: it passes over unclosed quotation marks and empty rows in silence,
//! and drops the marks from a cell such as `"Run!" she said`.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use super::choices::{Choices, Chosen};
use super::grid::{Grid, GridRow};
use super::header;
use crate::base::names::{excerpt, fold};
use crate::base::problem::{Code, Problem};
use crate::model::headers;

/// The likeliest comes first, which settles a tie.
const DELIMITERS: [char; 4] = ['\t', ';', ',', '|'];
const SAMPLE_ROWS: u32 = 40;
const HEADER_ROWS: usize = 10;

pub(super) fn read<'a>(
    text: &'a str,
    file: &Arc<str>,
    choices: &Choices,
) -> Result<Grid<'a>, Problem> {
    let (declared, text) =
        excel_hint(text).map_or((None, text), |(delimiter, rest)| (Some(delimiter), rest));
    let delimiter = match &choices.delimiter {
        Some(chosen) => named(chosen)?,
        None => declared.unwrap_or_else(|| likeliest(text, file)),
    };
    split(text, file, delimiter, u32::MAX)
}

/// A first line such as `sep=;`, which Excel does not count as a row.
fn excel_hint(text: &str) -> Option<(char, &str)> {
    let mut rest = text.strip_prefix("sep=")?.chars();
    let delimiter = rest.next().filter(char::is_ascii)?;
    let rest = rest.as_str().trim_start_matches([' ', delimiter]);
    Some((
        delimiter,
        rest.strip_prefix("\r\n")
            .or_else(|| rest.strip_prefix(['\n', '\r']))?,
    ))
}

fn named(chosen: &Chosen) -> Result<char, Problem> {
    match (&*fold(&chosen.text), chosen.text.parse::<char>()) {
        (_, Ok(sign)) if sign.is_ascii() && !sign.is_alphanumeric() && !"\"\r\n".contains(sign) => {
            Ok(sign)
        }
        ("tab" | "tabs", _) | ("t", Err(_)) => Ok('\t'),
        ("comma", _) => Ok(','),
        ("semicolon", _) => Ok(';'),
        ("pipe", _) => Ok('|'),
        ("space", _) => Ok(' '),
        _ => Err(Problem::error(
            Code::BadValue,
            format!("`{}` cannot part the cells of a row", excerpt(&chosen.text)),
        )
        .at(chosen.place.clone())
        .help("give one sign, such as `;`, or the word `tab`")),
    }
}

/// The delimiter that shows the most known headers, and then gives the most rows of one width.
fn likeliest(text: &str, file: &Arc<str>) -> char {
    let score = |delimiter: &char| {
        let lines = split(text, file, *delimiter, SAMPLE_ROWS)
            .map(|grid| grid.lines)
            .ok();
        // Only the right delimiter can find too many columns.
        let Some(lines) = lines else {
            return (usize::MAX, 0, 0);
        };
        let with_width = |width: u32| lines.iter().filter(|line| line.width == width).count();
        let candidates = lines
            .iter()
            .take(1)
            .chain(lines.iter().filter(|line| line.width > 1).take(HEADER_ROWS));
        let known = candidates
            .map(|line| (header::known_words(line), line.width))
            .min_by_key(|(n, _)| Reverse(*n));
        let split = lines
            .iter()
            .map(|line| line.width)
            .filter(|width| *width > 1);
        match (
            known,
            split.max_by_key(|width| (with_width(*width), *width)),
        ) {
            (Some((known @ 1.., width)), _) if known > 1 || width > 1 || is_one_column(&lines) => {
                (known, with_width(width), width)
            }
            (_, Some(width)) if with_width(width) * 2 > lines.len() => {
                (0, with_width(width), width)
            }
            (_, Some(width)) if lines[0].width > 1 && with_width(1) * 2 < lines.len() => {
                (0, 1, width)
            }
            // A list with one column, some of whose lines happen to hold this sign.
            (_, Some(_)) => (0, 0, 0),
            (_, None) => (0, 0, 1),
        }
    };
    let present = |delimiter: &char| *delimiter == DELIMITERS[0] || text.contains(*delimiter);
    DELIMITERS
        .into_iter()
        .rev()
        .filter(present)
        .max_by_key(score)
        .unwrap_or(',')
}

/// Whether the file starts with a lone header, and not with a row that is yet to be split.
fn is_one_column(lines: &[GridRow]) -> bool {
    let first = lines.first().and_then(|line| line.cells.first());
    first.is_some_and(|cell| !cell.text.contains(DELIMITERS) && headers::is_known(&cell.text))
}

fn split<'a>(
    text: &'a str,
    file: &Arc<str>,
    delimiter: char,
    most_rows: u32,
) -> Result<Grid<'a>, Problem> {
    let mut grid = Grid::new(file.clone(), Some(delimiter));
    let mut rest = text;
    let mut row = 1;
    let mut column = 1;
    loop {
        let (cell, after, is_unclosed) = next_cell(rest, delimiter);
        if !cell.is_empty() {
            grid.put(row, column, cell)?;
        }
        if is_unclosed {
            grid.blame(
                Problem::error(
                    Code::UnclosedQuote,
                    "the quotation mark that opens this cell is never closed",
                )
                .help("end the cell with `\"`, and write `\"\"` for a quotation mark inside it"),
            );
        }
        if let Some(after) = after.strip_prefix(delimiter) {
            rest = after;
            column += 1;
            continue;
        }
        if let Some(line) = grid.lines.last_mut().filter(|line| line.row == row) {
            line.width = column;
        }
        let next = after
            .strip_prefix("\r\r\n")
            .or_else(|| after.strip_prefix("\r\n"))
            .or_else(|| after.get(1..));
        match next.filter(|_| (grid.lines.len() as u32) < most_rows) {
            Some(next) => {
                rest = next;
                row += 1;
                column = 1;
            }
            None => return Ok(grid),
        }
    }
}

/// The cell, the text from its end on, and whether it opens a quotation that goes astray.
/// The delimiter is ASCII.
fn next_cell(text: &str, delimiter: char) -> (Cow<'_, str>, &str, bool) {
    let ends = [delimiter, '\n', '\r'];
    let is_space = |c: char| c == ' ' && delimiter != ' ';
    let mut is_unclosed = false;
    // `="007"` is how programs keep Excel from reading a number.
    let start = text.trim_start_matches(is_space);
    if let Some(inside) = start
        .strip_prefix('"')
        .or_else(|| start.strip_prefix("=\""))
    {
        let close = closing_quote(inside);
        let (cell, after) = close.map_or((inside, ""), |at| {
            (&inside[..at], inside[at + 1..].trim_start_matches(is_space))
        });
        if close.is_some() && (after.is_empty() || after.starts_with(ends)) {
            return (
                if cell.contains('"') {
                    cell.replace("\"\"", "\"").into()
                } else {
                    cell.into()
                },
                after,
                false,
            );
        }
        is_unclosed = close.is_none() || cell.contains(['\n', '\r']);
    }
    let end = text
        .bytes()
        .position(|byte| byte == delimiter as u8 || byte == b'\n' || byte == b'\r');
    let (cell, after) = text.split_at(end.unwrap_or(text.len()));
    (cell.into(), after, is_unclosed)
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        from = at + 2;
    }
}
