//! Where each piece is written, for whoever wants to change it there.

use std::sync::Arc;

use super::rows::RowCells;
use crate::load::definition::Row;

#[derive(Clone, Default)]
pub(crate) struct Ledger {
    /// One for each of the game's sets.
    pub sets: Vec<SetRecord>,
    /// The overrides that reach no piece.
    pub strays: Vec<(TableHeading, Option<RowCells>)>,
}

#[derive(Clone)]
pub(crate) struct SetRecord {
    pub id: String,
    /// The id of the set that it is a version of, or else its own.
    pub family: String,
    /// One for each piece but those that overrides add, which come last.
    pub rows: Vec<Row>,
    /// The keys of columns that are also the `name` or the `count`.
    pub twins: Vec<Arc<str>>,
    /// What its `total` has to be.
    pub copies: Option<u64>,
    /// Those that win come last.
    pub tables: Vec<AppliedTable>,
}

/// A table of an overrides file, with its keys as the file spells them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TableHeading {
    /// What messages call the file.
    pub file: String,
    pub set: String,
    pub piece: Option<String>,
}

#[derive(Clone)]
pub(crate) struct AppliedTable {
    pub heading: TableHeading,
    /// The index of its piece; `None` if it is for all of them.
    pub piece: Option<usize>,
    /// Whether it reaches the set's other versions too.
    pub is_shared: bool,
    pub adds: bool,
}
