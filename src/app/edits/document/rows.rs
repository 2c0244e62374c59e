//! Finds, copies and adds rows, such as those of `[[deck.card]]`.

use toml_edit::{ArrayOfTables, Decor, Item, Table, Value};

use super::comments::raw;
use super::order::{last_position, place};
use super::{Document, Part};

impl Document {
    /// The ways to the rows under `key`, however they are written.
    pub fn rows(&self, path: &[Part], key: &str) -> Vec<Vec<Part>> {
        let list = [path, &[key.into()]].concat();
        let length = match self.item(&list) {
            Some(Item::ArrayOfTables(rows)) => rows.len(),
            Some(Item::Value(Value::Array(rows))) => rows.len(),
            Some(item) if item.is_table_like() => return vec![list],
            _ => 0,
        };
        let row = |index| [&list[..], &[Part::Index(index)]].concat();
        (0..length).map(row).collect()
    }

    /// A row by itself, with the comments inside it.
    pub fn copy_of(&self, row: &[Part]) -> Option<Table> {
        self.item(row)?.clone().into_table().ok()
    }

    /// Puts `row` at `index` among those under `key`, or else last, and returns the way to it.
    pub fn insert_row(
        &mut self,
        path: &[Part],
        key: &str,
        index: usize,
        mut row: Table,
    ) -> Option<Vec<Part>> {
        let rows = self.rows(path, key);
        let index = index.min(rows.len());
        let owner = self.item(path)?;
        let is_inline = !owner.is_table() || owner.get(key).is_some_and(Item::is_value);
        let table_at = |path: &[Part]| self.item(path).and_then(Item::as_table);
        // Tables with one position are written in the order in which they are reached.
        let next = rows.get(index).and_then(|next| table_at(next)?.position());
        let last = rows.last().map_or(table_at(path), |last| table_at(last));
        let position = next.or(last.map(last_position)).unwrap_or_default();
        *row.decor_mut() = Decor::new("\n", "");
        row.set_dotted(false);
        row.set_implicit(false);
        let is_last = position == last_position(self.0.as_table()) || path.is_empty();
        if !is_inline && next.is_none() && is_last {
            self.place_at_end(&mut row);
        } else {
            place(&mut row, position);
        }

        let owner = self.item_mut(path)?.as_table_like_mut()?;
        let list = owner.entry(key).or_insert(Item::None);
        if is_inline {
            let mut rows = match std::mem::take(list).into_value() {
                Ok(Value::Array(rows)) => rows,
                other => other.into_iter().collect(),
            };
            let mut row = Value::from(row.into_inline_table());
            if let Some(like) = rows.iter().last() {
                let prefix = raw(like.decor().prefix());
                let indent = prefix.rfind('\n').map_or(" ", |end| &prefix[end..]);
                row.decor_mut().set_prefix(indent);
            }
            rows.insert_formatted(index, row);
            *list = Item::Value(rows.into());
        } else {
            let mut rows: Vec<Table> = match std::mem::take(list) {
                Item::ArrayOfTables(rows) => rows.into_iter().collect(),
                other => other.into_table().into_iter().collect(),
            };
            rows.insert(index, row);
            *list = Item::ArrayOfTables(ArrayOfTables::from_iter(rows));
        }
        Some([path, &[key.into(), Part::Index(index)]].concat())
    }
}
