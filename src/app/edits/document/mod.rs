//! Changes a TOML file, and leaves every comment, heading and other line as it was typed.

mod comments;
mod order;
mod remove;
mod rows;

use toml_edit::{DocumentMut, InlineTable, Item, Table, TableLike, Value};

use self::comments::raw;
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
}
