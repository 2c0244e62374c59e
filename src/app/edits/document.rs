//! Sets and removes one override, and leaves every comment, heading and other line as it was typed.

use toml_edit::{Decor, DocumentMut, Item, RawString, Table, TableLike, Value};

use super::form::Form;
use crate::base::names::{excerpt, slug};
use crate::base::problem::{Code, Problem};
use crate::load::names_set;
use crate::model::game::{Kind, Piece, Set};

/// The piece that a table is for.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    pub set: String,
    pub piece: String,
    /// Whether the set is one piece, whose fields may be straight under `[set]`.
    pub is_whole_set: bool,
}

impl Address {
    pub fn of(set: &Set, piece: &Piece) -> Self {
        Self {
            set: set.id.clone(),
            piece: piece.id.clone(),
            is_whole_set: matches!(set.kind, Kind::Board { .. } | Kind::Box(_)),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub address: Address,
    pub key: String,
    /// The text of the override that it means to replace, or that there is none; `None` if it
    /// replaces any.
    pub expected: Option<Option<String>>,
    /// With none, the override is removed.
    pub value: Option<Value>,
}

#[derive(Clone)]
pub(crate) struct OverridesDocument(DocumentMut);

impl std::fmt::Display for OverridesDocument {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

fn text_of(value: Option<Value>) -> Option<String> {
    value.map(|value| Form::of(value).1)
}

impl OverridesDocument {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let refusal = |error: toml_edit::TomlError| {
            format!("the overrides cannot be read: {}", error.message())
        };
        text.parse()
            .map(Self)
            .map_err(|error| Problem::error(Code::TomlSyntax, refusal(error)))
    }

    pub fn get(&self, address: &Address, key: &str) -> Option<Value> {
        self.table(&self.heading(address, key))?
            .get(key)?
            .clone()
            .into_value()
            .ok()
    }

    /// Whether the field holds something that the change neither expects nor would write itself.
    pub fn has_overtaken(&self, change: &Change) -> bool {
        let now = text_of(self.get(&change.address, &change.key));
        change
            .expected
            .as_ref()
            .is_some_and(|expected| *expected != now)
            && now != text_of(change.value.clone())
    }

    /// Makes the change, and returns the one that takes it back.
    pub fn apply(&mut self, change: &Change) -> Result<Change, Problem> {
        let heading = self.heading(&change.address, &change.key);
        let old = self.get(&change.address, &change.key);
        match &change.value {
            Some(value) => self
                .set(&heading, &change.key, value.clone())
                .ok_or_else(|| {
                    Problem::error(
                        Code::BadOverride,
                        format!(
                            "`{}` is not a heading in the overrides file",
                            excerpt(&heading.join("."))
                        ),
                    )
                    .help("write it in single brackets, with the piece's fields below it")
                })?,
            None => {
                self.remove(&heading, &change.key);
            }
        }
        Ok(Change {
            expected: Some(text_of(change.value.clone())),
            value: old,
            ..change.clone()
        })
    }

    /// The keys of the piece's table as the file spells them. If it has several, that is the last
    /// one with `key`.
    fn heading(&self, address: &Address, key: &str) -> Vec<String> {
        let sets = || {
            self.0
                .iter()
                .filter(|(set, _)| names_set(set, &address.set))
        };
        let is_piece =
            |name: &&str| name.eq_ignore_ascii_case(&address.piece) || slug(name) == address.piece;
        let mut headings = Vec::new();
        for (set, pieces) in sets().filter_map(|(set, item)| Some((set, item.as_table_like()?))) {
            let tables = pieces
                .iter()
                .filter(|(_, item)| item.is_table_like())
                .map(|(name, _)| name);
            headings.extend(
                tables
                    .filter(is_piece)
                    .map(|piece| vec![set.to_owned(), piece.to_owned()]),
            );
        }
        let has_key = |heading: &&Vec<String>| {
            self.table(heading)
                .is_some_and(|table| table.contains_key(key))
        };
        headings
            .iter()
            .rfind(has_key)
            .or(headings.last())
            .cloned()
            .unwrap_or_else(|| {
                let set = sets()
                    .last()
                    .map_or(&*address.set, |(set, _)| set)
                    .to_owned();
                std::iter::once(set)
                    .chain((!address.is_whole_set).then(|| address.piece.clone()))
                    .collect()
            })
    }

    fn table(&self, heading: &[String]) -> Option<&dyn TableLike> {
        heading
            .iter()
            .try_fold(self.0.as_item(), |item, key| item.get(key))?
            .as_table_like()
    }

    fn item_mut(&mut self, heading: &[String]) -> Option<&mut Item> {
        heading.iter().try_fold(self.0.as_item_mut(), |item, key| {
            item.as_table_like_mut()?.get_mut(key)
        })
    }

    fn set(&mut self, heading: &[String], key: &str, mut value: Value) -> Option<()> {
        if self.table(heading).is_none() {
            self.add_table(heading)?;
        }
        let table = self.item_mut(heading)?.as_table_like_mut()?;
        value.decor_mut().clear();
        match table.get_mut(key) {
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            Some(_) => {
                self.remove(heading, key);
                return self.set(heading, key, value);
            }
            None => {
                table.insert(key, value.into());
            }
        }
        Some(())
    }

    /// Adds the table at the very end, below any comments there.
    fn add_table(&mut self, heading: &[String]) -> Option<()> {
        let (name, above) = heading.split_last()?;
        if let [set] = above {
            let mut unwritten = Table::new();
            unwritten.set_implicit(true);
            self.0.entry(set).or_insert(unwritten.into());
        }
        let mut table = Table::new();
        if self.item_mut(above)?.is_table() {
            let text = self.0.to_string();
            let mut prefix = raw(Some(self.0.trailing())).to_owned();
            let line_ends = text.len() - text.trim_end_matches('\n').len();
            prefix.extend((line_ends..2).filter(|_| !text.is_empty()).map(|_| '\n'));
            table.decor_mut().set_prefix(prefix);
            table.set_position(Some(last_position(self.0.as_table()) + 1));
            self.0.set_trailing("");
        }
        let pieces = self
            .item_mut(above)?
            .as_table_like_mut()
            .filter(|pieces| !pieces.contains_key(name))?;
        pieces.insert(name, table.into());
        Some(())
    }

    fn remove(&mut self, heading: &[String], key: &str) -> Option<()> {
        let item = self.item_mut(heading)?;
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
                if is_empty && in_decor(table.decor()).next().is_none() {
                    let (name, above) = heading.split_last()?;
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
