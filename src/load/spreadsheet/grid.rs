//! A sheet's filled cells as tidy text, whatever file they came from.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};

pub(super) struct Grid<'a> {
    pub file: Arc<str>,
    /// The rows that hold something, in order.
    pub lines: Vec<GridRow<'a>>,
    /// What parts the cells of a text file.
    pub delimiter: Option<char>,
    pub hidden: Hidden,
    filled: usize,
}

/// The rows and columns that a workbook does not show, from 1 and in order.
#[derive(Default)]
pub(super) struct Hidden {
    pub rows: Vec<RangeInclusive<u32>>,
    pub columns: Vec<RangeInclusive<u32>>,
}

pub(super) struct GridRow<'a> {
    /// From 1, as a spreadsheet shows it.
    pub row: u32,
    /// In a text file, the number of cells, empty ones too.
    pub width: u32,
    pub cells: Vec<Cell<'a>>,
    /// The columns whose cell is merged with the one above, and repeats it.
    pub merged: Vec<u32>,
    /// What is wrong, if this row turns out to be a piece.
    pub problems: Vec<Problem>,
}

#[derive(Clone)]
pub(super) struct Cell<'a> {
    /// From 1.
    pub column: u32,
    pub text: Cow<'a, str>,
    /// What a workbook holds, where the text alone does not tell.
    pub number: Option<f64>,
}

impl<'a> Grid<'a> {
    pub fn new(file: Arc<str>, delimiter: Option<char>) -> Self {
        Self {
            file,
            lines: Vec::new(),
            delimiter,
            hidden: Hidden::default(),
            filled: 0,
        }
    }

    pub fn place(&self, row: u32, column: u32) -> Place {
        Place::Cell {
            file: self.file.clone(),
            row,
            column,
        }
    }

    /// Adds a cell after all earlier ones, unless it is empty.
    pub fn put(&mut self, row: u32, column: u32, text: Cow<'a, str>) -> Result<(), Problem> {
        self.put_number(row, column, text, None)
    }

    /// The same for text that may stand for a number.
    pub fn put_number(
        &mut self,
        row: u32,
        column: u32,
        text: Cow<'a, str>,
        number: Option<f64>,
    ) -> Result<(), Problem> {
        let text = tidy(text);
        if text.is_empty() {
            return Ok(());
        }
        self.filled += 1;
        if self.filled > limits::CELLS {
            return Err(too_many_cells());
        }
        if self.lines.last().is_none_or(|line| line.row != row) {
            // Headings and titles are not pieces, so the exact limit is applied later.
            if self.lines.len() > limits::ROWS * 2 {
                return Err(too_many_rows());
            }
            let cells = Vec::with_capacity(self.lines.last().map_or(0, |line| line.cells.len()));
            self.lines.push(GridRow {
                row,
                width: 0,
                cells,
                merged: Vec::new(),
                problems: Vec::new(),
            });
        }
        match self.lines.last_mut() {
            Some(line) if line.cells.len() < limits::CELLS_IN_A_ROW => line.cells.push(Cell {
                column,
                text,
                number,
            }),
            _ => return Err(too_many_columns().at(self.place(row, column))),
        }
        Ok(())
    }

    /// Reports the cell that was put last.
    pub fn blame(&mut self, problem: Problem) {
        let Some(line) = self.lines.last() else {
            return;
        };
        let problem =
            problem.at(self.place(line.row, line.cells.last().map_or(0, |cell| cell.column)));
        if let Some(line) = self.lines.last_mut() {
            line.problems.push(problem);
        }
    }
}

impl<'a> GridRow<'a> {
    pub fn cell(&self, column: u32) -> Option<&Cell<'a>> {
        let at = self.cells.binary_search_by_key(&column, |cell| cell.column);
        self.cells.get(at.ok()?)
    }

    pub fn get(&self, column: u32) -> Option<&str> {
        self.cell(column).map(|cell| &*cell.text)
    }

    /// As in `Author:, Sam`.
    pub fn is_label(&self) -> bool {
        match &self.cells[..] {
            [key, value] => key.text.ends_with(':') && !value.text.ends_with(':'),
            _ => false,
        }
    }
}

/// Without space round it, invisible leftovers or split accents, and with plain line ends.
pub(super) fn tidy(text: Cow<'_, str>) -> Cow<'_, str> {
    let is_padding =
        |c: char| c.is_whitespace() || c.is_control() || matches!(c, '\u{feff}' | '\u{200b}');
    let is_plain = |text: &str| {
        !text
            .bytes()
            .fold(false, |found, byte| found | (byte < b' ' && byte != b'\n'))
            && (text.is_ascii() || is_nfc(text))
    };
    match text {
        Cow::Borrowed(text) if is_plain(text) => Cow::Borrowed(text.trim_matches(is_padding)),
        Cow::Owned(text)
            if is_plain(&text) && text.trim_matches(is_padding).len() == text.len() =>
        {
            Cow::Owned(text)
        }
        _ => {
            let lines = text
                .trim_matches(is_padding)
                .replace("\r\n", "\n")
                .replace(['\r', '\u{b}'], "\n");
            lines
                .replace('\t', " ")
                .nfc()
                .filter(|c| *c >= ' ' || *c == '\n')
                .collect()
        }
    }
}

/// Digits, with perhaps a sign, a fraction or a unit sign.
pub(super) fn is_number(text: &str) -> bool {
    text.chars()
        .all(|c| matches!(c, '0'..='9' | '+' | '-' | '−' | '.' | ',' | '%' | 'x' | ' '))
        && text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn too_many_rows() -> Problem {
    Problem::error(
        Code::PastLimit,
        format!("there are more rows than the limit of {}", limits::ROWS),
    )
    .help("keep only the rows to print, or split them between several files")
}

pub(super) fn too_many_cells() -> Problem {
    Problem::error(Code::PastLimit, "this spreadsheet has too many cells")
        .help("remove rows or columns that are not printed")
}

pub(super) fn too_many_columns() -> Problem {
    Problem::error(
        Code::PastLimit,
        format!(
            "there are more filled columns than the limit of {}",
            limits::FIELDS
        ),
    )
    .help("each piece needs a row and each field a column; remove the columns that are not printed")
}
