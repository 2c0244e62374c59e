//! Finds the spreadsheet row that an override was made for, wherever the row has moved to.
//!
//! A row with no name, or a repeated one, has an id that follows the order of the rows. So a table
//! may hold the row's cells, under `for-row`, and then goes by those and not by its heading.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use crate::base::digest::Digest;
use crate::base::names::slug;
use crate::load::definition::Row;
use crate::load::ids::{self, Claim};
use crate::load::plain_name::plain_name;
use crate::model::fields::{Field, Value, text_of};

/// No template can read a key with a hyphen, so it takes no field's place.
pub(crate) const FOR_ROW: &str = "for-row";
/// Among the cells: which of several rows that are alike in all of them, from 1.
const TWIN_NUMBER: &str = "#";
/// Characters of a cell that are kept. A digest stands for the rest.
const CELL_CHARS: usize = 40;

/// A row's cells as an overrides file keeps them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RowCells {
    /// Each after its column's key.
    pub cells: Vec<(String, String)>,
    twin_number: usize,
}

impl RowCells {
    /// Those of the row at `index`, if it is from a spreadsheet.
    pub fn of(rows: &[Row], index: usize) -> Option<Self> {
        let row = rows.get(index).filter(|row| row.from_spreadsheet)?;
        // Which column gives the names may be a guess, and the next reading may guess another.
        let is_copy = |field: &Field| {
            matches!(&*field.key, "name" | "count")
                && row.fields.iter().any(|column| {
                    column.key != field.key && column.place.identity() == field.place.identity()
                })
        };
        let columns = row.fields.iter().filter(|field| !is_copy(field));
        let columns: Vec<&Field> = columns.collect();
        let is_twin = |other: &&Row| {
            let is_same = |own: &&Field| {
                let theirs = other.fields.get(&own.key);
                theirs.map_or(own.value == "", |theirs| theirs.value == own.value)
            };
            other.from_spreadsheet && columns.iter().all(is_same)
        };
        let kept = |field: &&Field| (field.key.to_string(), cell(row, &field.key));
        Some(Self {
            cells: columns.iter().map(kept).collect(),
            twin_number: rows[..=index].iter().filter(is_twin).count(),
        })
    }

    pub(super) fn read(value: &Value) -> Option<Self> {
        let cells = value.as_object()?.iter();
        let cells = cells.filter(|(key, _)| *key != TWIN_NUMBER);
        let number = value.get(TWIN_NUMBER).and_then(Value::as_u64);
        Some(Self {
            cells: (cells.map(|(key, cell)| (key.clone(), text_of(cell)))).collect(),
            twin_number: number.map_or(1, |number| number as usize),
        })
    }

    /// What `for-row` holds.
    pub fn written(&self) -> Value {
        let cells = self.cells.iter();
        let cells = cells.map(|(key, cell)| (key.clone(), Value::from(&**cell)));
        let number = (self.twin_number > 1).then(|| (TWIN_NUMBER.into(), self.twin_number.into()));
        Value::Object(cells.chain(number).collect())
    }

    /// How many of its filled cells `row` has too.
    pub fn likeness(&self, row: &Row) -> usize {
        let is_shared = |(key, own): &&(String, String)| !own.is_empty() && cell(row, key) == *own;
        self.cells.iter().filter(is_shared).count()
    }
}

fn cell(row: &Row, key: &str) -> String {
    let text = row.fields.get(key).map(Field::text).unwrap_or_default();
    let text = text.replace("\r\n", "\n");
    match text.char_indices().nth(CELL_CHARS) {
        Some((end, _)) => format!("{}… {}", &text[..end], Digest::of(&text)),
        None => text,
    }
}

/// The name in a row, as an id.
pub(crate) fn name_as_id(row: &Row) -> String {
    let name = row.fields.get("name");
    name.map_or_else(String::new, |name| slug(&plain_name(&name.value)))
}

/// Rows by the cells that they have in some columns.
type RowIndex = FxHashMap<Vec<String>, Vec<usize>>;

pub(super) struct RowFinder<'a> {
    rows: &'a [Row],
    noun: &'a str,
    /// By the keys of the columns.
    indexes: FxHashMap<Vec<String>, RowIndex>,
    by_name: OnceCell<FxHashMap<String, Vec<usize>>>,
    former_ids: OnceCell<FxHashMap<String, usize>>,
}

impl<'a> RowFinder<'a> {
    pub fn new(rows: &'a [Row], noun: &'a str) -> Self {
        Self {
            rows,
            noun,
            indexes: FxHashMap::default(),
            by_name: OnceCell::new(),
            former_ids: OnceCell::new(),
        }
    }

    fn spreadsheet(&self) -> impl Iterator<Item = (usize, &'a Row)> + use<'a> {
        let rows = self.rows.iter().enumerate();
        rows.filter(|(_, row)| row.from_spreadsheet)
    }

    /// The row that has those cells, or else their Id, or else the only one that `heading` names.
    /// One that is merely like them may be another card, so it is not taken.
    pub fn find(&mut self, wanted: &RowCells, heading: &str) -> Option<usize> {
        let has_column = |key: &str| self.rows.iter().any(|row| row.fields.get(key).is_some());
        let cells = wanted.cells.iter().filter(|(key, _)| has_column(key));
        let cells: Vec<&(String, String)> = cells.collect();
        let id = cells.iter().find(|(key, id)| key == "id" && !id.is_empty());
        let twin = wanted.twin_number.saturating_sub(1);
        // With half of the columns gone, the rest say too little.
        let is_telling = cells.len() * 2 >= wanted.cells.len() && !cells.is_empty();
        let same = is_telling.then(|| self.with_cells(&cells).get(twin).copied());
        let found = same.flatten().or_else(|| only(self.with_cells(&[*id?])));
        found.or_else(|| only(self.by_name().get(&slug(heading))?))
    }

    fn with_cells(&mut self, cells: &[&(String, String)]) -> &[usize] {
        let (keys, texts): (Vec<String>, Vec<String>) = cells.iter().copied().cloned().unzip();
        let rows = self.spreadsheet();
        let index = self.indexes.entry(keys).or_insert_with_key(|keys| {
            let mut index = RowIndex::default();
            for (number, row) in rows {
                let cells = keys.iter().map(|key| cell(row, key)).collect();
                index.entry(cells).or_default().push(number);
            }
            index
        });
        index.get(&texts).map_or(&[], Vec::as_slice)
    }

    fn by_name(&self) -> &FxHashMap<String, Vec<usize>> {
        self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<String, Vec<usize>>::default();
            for (index, row) in self.spreadsheet() {
                by_name.entry(name_as_id(row)).or_default().push(index);
            }
            by_name.remove("");
            by_name
        })
    }

    /// The row that had the id `heading` before the spreadsheet was given an Id column.
    pub fn by_former_id(&self, heading: &str) -> Option<usize> {
        let former_ids = self.former_ids.get_or_init(|| {
            let claim = |(_, row): (usize, &'a Row)| Claim {
                text: name_as_id(row),
                is_id: false,
                from_spreadsheet: true,
                place: &row.place,
            };
            let claims: Vec<Claim> = self.spreadsheet().map(claim).collect();
            let (ids, _) = ids::assign(&claims, self.noun);
            let indices = self.spreadsheet().map(|(index, _)| index);
            ids.into_iter().zip(indices).collect()
        });
        former_ids.get(&slug(heading)).copied()
    }
}

fn only(indices: &[usize]) -> Option<usize> {
    match indices {
        [index] => Some(*index),
        _ => None,
    }
}
