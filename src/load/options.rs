//! Choices about how a game is read.

use std::path::PathBuf;
use std::sync::Arc;

/// Choices about how a game is read. Those about spreadsheets replace what `game.toml` says.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct OpenOptions {
    /// Overrides files, applied in order after the game's own `overrides.toml`.
    pub overrides: Vec<PathBuf>,
    /// The code of the language to print, from the game's `languages`; its own if there is none.
    pub language: Option<String>,
    /// The header of the column of names, or `none`.
    pub name_column: Option<String>,
    /// The header of the column of counts, or `none`.
    pub count_column: Option<String>,
    /// The sheet of a workbook, by name or number.
    pub sheet: Option<String>,
    /// The encoding of a CSV file, such as `windows-1250`.
    pub encoding: Option<String>,
    /// The row that holds the headers, from 1; 0 if there are none.
    pub header_row: Option<u32>,
    /// The character between the cells of a CSV file, or `tab`.
    pub delimiter: Option<String>,
    /// Take every row under the headers for a piece, though it looks like a heading or a total.
    pub literal: bool,
    /// The look of pieces that have no template of their own, in place of the game's.
    pub theme: super::ThemeOptions,
    /// What was found in PDFs at earlier readings, which the preview keeps.
    pub(crate) pdf_memory: Option<Arc<super::pdf::PdfMemory>>,
    /// What looks at the disk ahead of this one reading, in the preview.
    pub(crate) scout: Option<Arc<crate::assets::files::Scout>>,
}
