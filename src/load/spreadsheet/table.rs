//! Rows under named columns, whatever file they came from.

use std::sync::Arc;

use super::grid::Hidden;
use crate::base::problem::{Place, Problem};
use crate::load::count;
use crate::model::fields::{Field, Fields};

/// Records under named columns.
pub(super) struct CardTable {
    pub columns: Vec<Column>,
    pub records: Vec<TableRow>,
    /// The row of headers, or else the file.
    pub place: Place,
    /// Whether a person laid it out, so that it may hold headings and totals. JSON does not.
    pub is_grid: bool,
    pub hidden: Hidden,
}

pub(super) struct Column {
    pub key: Arc<str>,
    /// As it is typed.
    pub header: Arc<str>,
    pub place: Place,
}

pub(super) struct TableRow {
    pub fields: Fields,
    pub place: Place,
    /// Whether an empty row or the headers come just before it.
    pub follows_gap: bool,
    /// The indices of the columns whose cell is merged with the one above.
    pub merged: Vec<usize>,
    pub problems: Vec<Problem>,
}

impl TableRow {
    pub fn filled(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| field.value != "")
    }

    /// Whether its count, in the column with that key, is anything but 0.
    pub fn is_printed(&self, count: &Option<Arc<str>>) -> bool {
        self.cell(count)
            .is_none_or(|cell| count::parse(&cell.value).ok() != Some(0))
    }

    /// Its cell in that column, unless it is empty.
    pub fn cell(&self, key: &Option<Arc<str>>) -> Option<&Field> {
        self.fields
            .get(key.as_ref()?)
            .filter(|field| field.value != "")
    }
}

/// What a cell says, or nothing if it holds a number or the like.
pub(super) fn text(field: &Field) -> &str {
    field.value.as_str().unwrap_or_default()
}
