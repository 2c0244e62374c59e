//! Where a value or a problem comes from: a file, a span of its text, or a cell.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A text file that problems can point into.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// Where each line but the first starts.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self {
            name: name.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
        })
    }

    pub fn at(self: &Arc<Self>, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        Place::Text(
            self.clone(),
            start..self.text.ceil_char_boundary(span.end).max(start),
        )
    }
}

/// Where a value or a problem comes from.
#[derive(Clone, Debug, Default)]
pub(crate) enum Place {
    #[default]
    Nowhere,
    File(Arc<str>),
    /// Bytes of a text file.
    Text(Arc<Source>, Range<usize>),
    /// A spreadsheet's cell, counted from 1 as the spreadsheet shows it; column 0 is the whole row.
    Cell {
        file: Arc<str>,
        row: u32,
        column: u32,
    },
}

impl Place {
    pub fn file(&self) -> Option<&str> {
        match self {
            Self::Nowhere => None,
            Self::File(file) | Self::Cell { file, .. } => Some(file),
            Self::Text(source, _) => Some(&source.name),
        }
    }

    /// The line and column, or a spreadsheet's row and column, from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        match self {
            Self::Nowhere | Self::File(_) => None,
            Self::Cell { row, column, .. } => Some((*row as usize, (*column as usize).max(1))),
            Self::Text(source, span) => {
                let starts = source.line_starts.get_or_init(|| {
                    source
                        .text
                        .match_indices('\n')
                        .map(|(at, _)| at + 1)
                        .collect()
                });
                let above = &starts[..starts.partition_point(|start| *start <= span.start)];
                Some((
                    above.len() + 1,
                    source.text[above.last().copied().unwrap_or(0)..span.start]
                        .chars()
                        .count()
                        + 1,
                ))
            }
        }
    }

    /// Equal for equal places, and cheap: it counts no lines.
    pub fn identity(&self) -> (Option<&str>, usize, usize) {
        match self {
            Self::Text(_, span) => (self.file(), span.start, span.end),
            Self::Cell { row, column, .. } => (self.file(), *row as usize, *column as usize),
            Self::Nowhere | Self::File(_) => (self.file(), 0, 0),
        }
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.file().unwrap_or_default())?;
        self.position()
            .map_or(Ok(()), |(line, _)| write!(f, ":{line}"))
    }
}

/// A spreadsheet's name for a column: 1 is `A`, 27 is `AA`.
pub(crate) fn column_letters(mut column: u32) -> String {
    let mut letters = String::new();
    while column > 0 {
        letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    letters
}
