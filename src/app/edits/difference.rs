//! What one save changed in a TOML file, in a form that can be made or taken back after the file
//! has had other changes too.

use serde_json::Value as Json;
use toml_edit::{Item, Table, TableLike, Value};

use super::document::{Document, Part};
use super::form::Form;
use super::plain::{plain, plain_value};
use crate::base::problem::Problem;
use crate::load::FOR_ROW;

/// What a row is known by: its `id` or `name`, and how many before it have the same.
type RowName = (String, usize);

#[derive(Clone)]
enum Waypoint {
    Key(String),
    /// Its names before and after the change.
    Row([RowName; 2]),
}

#[derive(Clone)]
pub(super) struct Difference {
    way: Vec<Waypoint>,
    pub key: String,
    change: Change,
}

#[derive(Clone)]
enum Change {
    Value(Option<Box<Value>>, Option<Box<Value>>),
    AddRow(usize, Table),
    RemoveRow(Table),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Pending,
    Done,
    /// The file has neither the old nor the new.
    Overtaken,
}

/// What makes `to` of `from`.
pub(super) fn between(from: &Document, to: &Document) -> Vec<Difference> {
    let mut found = Vec::new();
    compare(from.table(&[]), to.table(&[]), &mut Vec::new(), &mut found);
    // A row's cells are removed only once nothing else is left in their table.
    found.sort_by_key(|difference| difference.key == FOR_ROW);
    found
}

type Side<'a> = Option<&'a dyn TableLike>;

fn compare(from: Side, to: Side, way: &mut Vec<Waypoint>, found: &mut Vec<Difference>) {
    let old_keys = from.into_iter().flat_map(TableLike::iter);
    let new_keys = to.into_iter().flat_map(TableLike::iter);
    let new_keys = new_keys.filter(|(key, _)| from.is_none_or(|from| !from.contains_key(key)));
    for (key, _) in old_keys.chain(new_keys) {
        let sides = [from, to].map(|side| side.and_then(|table| table.get(key)));
        if sides[0].map(plain) == sides[1].map(plain) {
            continue;
        }
        let all = |is: fn(&Item) -> bool| sides.iter().flatten().all(|item| is(item));
        let are_both_tables = sides.iter().all(Option::is_some) && all(Item::is_table_like);
        if all(Item::is_array_of_tables) {
            compare_rows(sides.map(rows_of), key, way, found);
        } else if all(Item::is_table) || (are_both_tables && key != FOR_ROW) {
            let [from, to] = sides.map(|side| side.and_then(Item::as_table_like));
            way.push(Waypoint::Key(key.into()));
            compare(from, to, way, found);
            way.pop();
        } else {
            let [old, new] = sides.map(|side| side?.clone().into_value().ok().map(Box::new));
            found.push(Difference {
                way: way.clone(),
                key: key.into(),
                change: Change::Value(old, new),
            });
        }
    }
}

fn compare_rows(
    [from, to]: [Vec<(RowName, &Table)>; 2],
    key: &str,
    way: &mut Vec<Waypoint>,
    found: &mut Vec<Difference>,
) {
    let (mut old, mut new) = (0, 0);
    while old < from.len() || new < to.len() {
        let (old_left, new_left) = (from.len() - old, to.len() - new);
        let pair = from.get(old).zip(to.get(new));
        let is_same_row = |(one, other): &(&(RowName, &Table), &(RowName, &Table))| {
            old_left == new_left || one.0.0 == other.0.0
        };
        let change = if let Some((one, other)) = pair.filter(is_same_row) {
            let names = [one.0.clone(), other.0.clone()];
            way.extend([Waypoint::Key(key.into()), Waypoint::Row(names)]);
            compare(Some(one.1), Some(other.1), way, found);
            way.truncate(way.len() - 2);
            old += 1;
            new += 1;
            continue;
        } else if old_left > new_left {
            old += 1;
            Change::RemoveRow(from[old - 1].1.clone())
        } else {
            new += 1;
            Change::AddRow(new - 1, to[new - 1].1.clone())
        };
        found.push(Difference {
            way: way.clone(),
            key: key.into(),
            change,
        });
    }
}

fn name_of(row: &Table) -> String {
    let name = row.get("id").or(row.get("name")).map(plain);
    name.map(|name| name.to_string()).unwrap_or_default()
}

fn rows_of(list: Option<&Item>) -> Vec<(RowName, &Table)> {
    let mut seen = rustc_hash::FxHashMap::default();
    let rows = list.and_then(Item::as_array_of_tables).into_iter();
    let named = rows.flat_map(|rows| rows.iter()).map(|row| {
        let name = name_of(row);
        let earlier = *seen
            .entry(name.clone())
            .and_modify(|n| *n += 1)
            .or_insert(0);
        ((name, earlier), row)
    });
    named.collect()
}

fn said(row: &Table) -> Json {
    plain(&Item::Table(row.clone()))
}

impl Difference {
    /// The new value, for people to read.
    pub fn text(&self) -> Option<String> {
        match &self.change {
            Change::Value(_, new) => new.clone().map(|value| Form::of(*value).1),
            _ => None,
        }
    }

    /// The way to its table, unless that is in a row which is gone.
    fn path(&self, document: &Document) -> Option<Vec<Part>> {
        let mut path = Vec::new();
        for waypoint in &self.way {
            path.push(match waypoint {
                Waypoint::Key(key) => Part::Key(key.clone()),
                Waypoint::Row(names) => {
                    let rows = rows_of(document.item(&path));
                    let find = |name| rows.iter().position(|(own, _)| own == name);
                    Part::Index(names.iter().find_map(find)?)
                }
            });
        }
        Some(path)
    }

    /// The index of the row that is the same as `row`, or else has its name, and which of the two.
    fn find(&self, document: &Document, path: &[Part], row: &Table) -> Option<(usize, bool)> {
        let rows = rows_of(document.item(path)?.get(&self.key));
        let name = name_of(row);
        let named = rows
            .iter()
            .enumerate()
            .filter(|(_, (own, _))| own.0 == name);
        let named = named.map(|(index, (_, own))| (index, said(own) == said(row)));
        named
            .filter(|(_, is_same)| *is_same || !name.is_empty())
            .max_by_key(|(_, is_same)| *is_same)
    }

    pub fn progress(&self, document: &Document) -> Progress {
        let Some(path) = self.path(document) else {
            return Progress::Overtaken;
        };
        match &self.change {
            Change::Value(old, new) => {
                let now = document.get(&path, &self.key).as_ref().map(plain_value);
                if now == new.as_deref().map(plain_value) {
                    Progress::Done
                } else if now == old.as_deref().map(plain_value) {
                    Progress::Pending
                } else {
                    Progress::Overtaken
                }
            }
            Change::AddRow(_, row) => match self.find(document, &path, row) {
                Some(_) => Progress::Done,
                None => Progress::Pending,
            },
            Change::RemoveRow(row) => match self.find(document, &path, row) {
                Some((_, true)) => Progress::Pending,
                Some((_, false)) => Progress::Overtaken,
                None => Progress::Done,
            },
        }
    }

    /// Makes the change whatever is there now. Returns false if its row is gone.
    pub fn apply(&self, document: &mut Document) -> Result<bool, Problem> {
        let Some(path) = self.path(document) else {
            return Ok(false);
        };
        match &self.change {
            _ if self.progress(document) == Progress::Done => {}
            Change::Value(_, Some(new)) => document.set(&path, &self.key, Value::clone(new))?,
            Change::Value(_, None) => {
                let has_others = document.table(&path).is_some_and(|table| table.len() > 1);
                if self.key != FOR_ROW || !has_others {
                    document.remove(&path, &self.key);
                }
            }
            Change::AddRow(index, row) => {
                let added = document.insert_row(&path, &self.key, *index, row.clone());
                return Ok(added.is_some());
            }
            Change::RemoveRow(row) => {
                if let Some((index, _)) = self.find(document, &path, row) {
                    let last = [Part::Key(self.key.clone()), Part::Index(index)];
                    document.remove_table(&[&path[..], &last].concat());
                }
            }
        }
        Ok(true)
    }
}
