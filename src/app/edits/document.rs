//! Changes a TOML file, and leaves every comment, heading and other line as it was typed.

use serde_json::Value as Json;
use toml_edit::{
    ArrayOfTables, Decor, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value,
};

use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};

/// One step of the way to a table: a key, or a place in a list of rows such as `[[deck.card]]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Key(String),
    Index(usize),
}

impl From<&str> for Part {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

#[derive(Clone)]
pub(crate) struct Document(DocumentMut);

impl From<DocumentMut> for Document {
    fn from(document: DocumentMut) -> Self {
        Self(document)
    }
}

impl std::fmt::Display for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let refusal =
            |error: toml_edit::TomlError| format!("the file cannot be read: {}", error.message());
        text.parse()
            .map(Self)
            .map_err(|error| Problem::error(Code::TomlSyntax, refusal(error)))
    }

    pub fn root(&self) -> &Item {
        self.0.as_item()
    }

    pub fn item(&self, path: &[Part]) -> Option<&Item> {
        path.iter().try_fold(self.root(), |item, part| match part {
            Part::Key(key) => item.get(key),
            Part::Index(index) => item.get(index),
        })
    }

    pub fn table(&self, path: &[Part]) -> Option<&dyn TableLike> {
        self.item(path)?.as_table_like()
    }

    fn item_mut(&mut self, path: &[Part]) -> Option<&mut Item> {
        path.iter()
            .try_fold(self.0.as_item_mut(), |item, part| match part {
                Part::Key(key) => item.as_table_like_mut()?.get_mut(key),
                Part::Index(index) => item.get_mut(index),
            })
    }

    pub fn get(&self, path: &[Part], key: &str) -> Option<Value> {
        self.table(path)?.get(key)?.clone().into_value().ok()
    }

    /// Makes the tables on the way, if need be.
    pub fn set(&mut self, path: &[Part], key: &str, value: Value) -> Result<(), Problem> {
        self.try_set(path, key, value).ok_or_else(|| {
            let keys = path.iter().filter_map(|part| match part {
                Part::Key(key) => Some(&**key),
                Part::Index(_) => None,
            });
            let heading = keys.collect::<Vec<_>>().join(".");
            let message = format!("`{}` is not a heading in its file", excerpt(&heading));
            Problem::error(Code::BadOverride, message)
                .help("write it in single brackets, with its keys below it")
        })
    }

    fn try_set(&mut self, path: &[Part], key: &str, mut value: Value) -> Option<()> {
        if self.table(path).is_none() {
            self.add_table(path)?;
        }
        let is_first_line = path.is_empty() && self.0.get_values().is_empty();
        let table = self.item_mut(path)?.as_table_like_mut()?;
        value.decor_mut().clear();
        match table.get_mut(key) {
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            Some(_) => {
                self.remove(path, key);
                return self.try_set(path, key, value);
            }
            None => {
                table.insert(key, value.into());
                if is_first_line {
                    self.keep_opening_above(key);
                }
                self.tidy_inline(path);
            }
        }
        Some(())
    }

    /// The space before a closing brace belongs to the value that used to be last.
    fn tidy_inline(&mut self, path: &[Part]) {
        if let Some(table) = self.item_mut(path).and_then(Item::as_inline_table_mut)
            && !table.to_string().contains('\n')
        {
            table.fmt();
        }
    }

    /// The comments that open a file stay above `key`, which has become its first line.
    fn keep_opening_above(&mut self, key: &str) -> Option<()> {
        let mut opening = String::new();
        let has_heading = self.with_heading_from(isize::MIN, |table| {
            let prefix = raw(table.decor().prefix()).to_owned();
            let schema = prefix
                .starts_with("#:")
                .then(|| prefix.find('\n'))
                .flatten();
            let end = prefix.rfind("\n\n").or(schema).map_or(0, |end| end + 1);
            opening = prefix[..end].to_owned();
            let rest = prefix[end..].trim_start_matches('\n');
            table.decor_mut().set_prefix(format!("\n{rest}"));
        });
        if !has_heading {
            opening = raw(Some(self.0.trailing())).to_owned();
            self.0.set_trailing("");
        }
        if !opening.is_empty() {
            let prefix = format!("{}\n\n", opening.trim_end());
            self.0.key_mut(key)?.leaf_decor_mut().set_prefix(prefix);
        }
        Some(())
    }

    /// Changes the first heading at or after `position`, and says whether there is one.
    fn with_heading_from(&mut self, position: isize, mut change: impl FnMut(&mut Table)) -> bool {
        let position_of = |table: &Table| {
            let has_heading = !table.is_dotted() && !table.is_implicit();
            (table.position()).filter(|own| has_heading && *own >= position)
        };
        let mut positions = Vec::new();
        visit_below(self.0.as_table_mut(), &mut |table| {
            positions.extend(position_of(table))
        });
        let mut first = positions.iter().copied().min();
        visit_below(self.0.as_table_mut(), &mut |table| {
            if first
                .take_if(|first| Some(*first) == position_of(table))
                .is_some()
            {
                change(table);
            }
        });
        !positions.is_empty()
    }

    /// Adds the table at the very end, or on one line if it is part of a row.
    fn add_table(&mut self, path: &[Part]) -> Option<()> {
        let (Part::Key(name), above) = path.split_last()? else {
            return None;
        };
        if let [Part::Key(set)] = above {
            let mut unwritten = Table::new();
            unwritten.set_implicit(true);
            self.0.entry(set).or_insert(unwritten.into());
        }
        let is_in_row = above.iter().any(|part| matches!(part, Part::Index(_)));
        if self.table(above)?.contains_key(name) {
            return None;
        }
        let item = if self.item(above)?.is_table() && !is_in_row {
            let mut table = Table::new();
            self.place_at_end(&mut table);
            Item::Table(table)
        } else {
            Item::Value(InlineTable::new().into())
        };
        self.item_mut(above)?
            .as_table_like_mut()?
            .insert(name, item);
        Some(())
    }

    /// Readies `table` to be written last, below any comments there.
    fn place_at_end(&mut self, table: &mut Table) {
        let is_unwritten = |table: &Table| table.is_implicit() && table.is_empty();
        let is_blank = (self.0.iter()).all(|(_, item)| item.as_table().is_some_and(is_unwritten));
        let mut prefix = raw(Some(self.0.trailing())).to_owned();
        // How the file ends.
        let text = format!("{}{prefix}", if is_blank { "" } else { "\n" });
        let line_ends = text.len() - text.trim_end_matches('\n').len();
        prefix.extend((line_ends..2).filter(|_| !text.is_empty()).map(|_| '\n'));
        table.decor_mut().set_prefix(prefix);
        place(table, last_position(self.0.as_table()) + 1);
        self.0.set_trailing("");
    }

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

    /// Removes a row or another table. The comments above it stay, since they may well be about
    /// more than that one.
    pub fn remove_table(&mut self, path: &[Part]) -> Option<()> {
        let (last, above) = path.split_last()?;
        let table = self.item(path)?.as_table();
        let position = table.and_then(Table::position);
        let comments = table.map_or("", |table| raw(table.decor().prefix()));
        let comments = comments.to_owned();
        match (last, self.item_mut(above)?) {
            (Part::Key(key), owner) => _ = owner.as_table_like_mut()?.remove(key),
            (Part::Index(index), Item::ArrayOfTables(rows)) => _ = rows.remove(*index),
            (Part::Index(index), rows) => _ = rows.as_array_mut()?.remove(*index),
        }
        let is_first = !comments.starts_with('\n');
        let above = |below: &str| match comments.trim() {
            "" if is_first => below.trim_start_matches('\n').to_owned(),
            "" => below.to_owned(),
            _ if below.trim().is_empty() => comments.clone(),
            _ => format!("{comments}{below}"),
        };
        let has_next = self.with_heading_from(position?, |next| {
            let prefix = above(raw(next.decor().prefix()));
            next.decor_mut().set_prefix(prefix);
        });
        if !has_next {
            self.0.set_trailing(above(raw(Some(self.0.trailing()))));
        }
        Some(())
    }

    /// Gives the heading at `path` other keys, with all its lines and comments.
    pub fn move_table(&mut self, path: &[Part], to: &[Part]) -> Option<()> {
        let (Part::Key(name), above) = path.split_last()? else {
            return None;
        };
        let (Part::Key(new_name), new_above) = to.split_last()? else {
            return None;
        };
        if self.item(to).is_some() {
            return None;
        }
        if let [Part::Key(set)] = new_above {
            let mut unwritten = Table::new();
            unwritten.set_implicit(true);
            self.0.entry(set).or_insert(unwritten.into());
        }
        self.table(new_above)?;
        let table = self.item_mut(above)?.as_table_like_mut()?.remove(name)?;
        let owner = self.item_mut(new_above)?.as_table_like_mut()?;
        owner.insert(new_name, table);
        Some(())
    }

    /// Its comments stay. A heading that is left with nothing goes too, unless it is a row's.
    pub fn remove(&mut self, path: &[Part], key: &str) -> Option<()> {
        let item = self.item_mut(path)?;
        let table = item.as_table_like_mut()?;
        let mut comments = Vec::new();
        comments_of(table, key, &mut comments);
        let next = table
            .iter()
            .map(|(key, item)| (key.to_owned(), item.is_value()))
            .skip_while(|(own, _)| own != key)
            .nth(1);
        table.remove(key)?;
        let is_empty = table.is_empty();
        match item
            .as_table_mut()
            .filter(|table| !table.is_dotted() && !table.is_implicit())
        {
            Some(table) if comments.is_empty() => {
                if is_empty
                    && in_decor(table.decor()).next().is_none()
                    && let (Part::Key(name), above) = path.split_last()?
                {
                    self.item_mut(above)?.as_table_like_mut()?.remove(name);
                }
            }
            // The comments stay as near to their place as they can: above the next line, or else
            // under the heading.
            Some(table) => match next
                .filter(|(_, is_line)| *is_line)
                .and_then(|(next, _)| table.key_mut(&next))
            {
                Some(mut next) => {
                    let prefix = format!(
                        "{}\n{}",
                        comments.join("\n"),
                        raw(next.leaf_decor().prefix())
                    );
                    next.leaf_decor_mut().set_prefix(prefix);
                }
                None => {
                    let suffix =
                        format!("{}\n{}", raw(table.decor().suffix()), comments.join("\n"));
                    table.decor_mut().set_suffix(suffix);
                }
            },
            None => {
                let lines: String = comments
                    .iter()
                    .map(|comment| format!("{comment}\n"))
                    .collect();
                self.0.set_trailing(lines + raw(Some(self.0.trailing())));
            }
        }
        Some(())
    }
}

/// What an item says, without how it is written. A table with nothing in it says nothing.
pub(crate) fn plain(item: &Item) -> Json {
    match item {
        Item::None => Json::Null,
        Item::Value(value) => plain_value(value),
        Item::ArrayOfTables(rows) if rows.is_empty() => Json::Null,
        Item::ArrayOfTables(rows) => rows.iter().map(|row| plain_table(row)).collect(),
        Item::Table(table) => plain_table(table),
    }
}

fn plain_table(table: &dyn TableLike) -> Json {
    let entries = table
        .iter()
        .map(|(key, item)| (key.to_owned(), plain(item)));
    let entries: serde_json::Map<_, _> = entries.filter(|(_, item)| !item.is_null()).collect();
    if entries.is_empty() {
        return Json::Null;
    }
    entries.into()
}

pub(super) fn plain_value(value: &Value) -> Json {
    match value {
        Value::String(text) => text.value().as_str().into(),
        Value::Integer(number) => (*number.value()).into(),
        Value::Float(number) => (*number.value()).into(),
        Value::Boolean(flag) => (*flag.value()).into(),
        Value::Datetime(date) => date.value().to_string().into(),
        Value::Array(items) => items.iter().map(plain_value).collect(),
        Value::InlineTable(table) => plain_table(table),
    }
}

fn visit_below(table: &mut Table, visit: &mut impl FnMut(&mut Table)) {
    for (_, item) in table.iter_mut() {
        let inner: Vec<&mut Table> = match item {
            Item::Table(inner) => vec![inner],
            Item::ArrayOfTables(rows) => rows.iter_mut().collect(),
            _ => continue,
        };
        for inner in inner {
            visit(inner);
            visit_below(inner, visit);
        }
    }
}

fn place(table: &mut Table, position: isize) {
    table.set_position(Some(position));
    visit_below(table, &mut |inner| inner.set_position(Some(position)));
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

fn in_decor(decor: &Decor) -> impl Iterator<Item = String> {
    let lines = raw(decor.prefix())
        .lines()
        .chain(raw(decor.suffix()).lines());
    lines
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
}

/// The comments above and beside an entry, and those inside it if it is a table.
fn comments_of(table: &dyn TableLike, key: &str, comments: &mut Vec<String>) {
    comments.extend(
        table
            .key(key)
            .into_iter()
            .flat_map(|key| in_decor(key.leaf_decor())),
    );
    match table.get(key) {
        Some(Item::Value(value)) => comments.extend(in_decor(value.decor())),
        Some(Item::Table(inner)) => {
            comments.extend(in_decor(inner.decor()));
            for (key, _) in inner.iter() {
                comments_of(inner, key, comments);
            }
        }
        _ => {}
    }
}

fn last_position(table: &Table) -> isize {
    let inner = table.iter().flat_map(|(_, item)| {
        item.as_table().into_iter().chain(
            item.as_array_of_tables()
                .into_iter()
                .flat_map(|tables| tables.iter()),
        )
    });
    inner
        .map(last_position)
        .chain(table.position())
        .max()
        .unwrap_or(0)
}
