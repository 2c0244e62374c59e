//! A deck's copies, grouped by what one of its fields holds.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::names::{excerpt, fold, listed, nearest};
use crate::base::problem::{Code, Problem};
use crate::model::auto::{is_color_code, is_file_name, is_used_up};
use crate::model::fields::{Field, Value, as_number, shown_text, text_of};
use crate::model::game::{Piece, RESERVED_KEYS};
use crate::model::headers::{self, Purpose};

/// A value with more characters is a sentence, and neither an item of a list nor a group.
const LONGEST_ITEM: usize = 30;
/// A column with more values is not shown unasked.
const MOST_GROUPS: usize = 12;

#[derive(Clone)]
pub(crate) struct Column {
    pub key: Arc<str>,
    /// Its header, or its key in plain words.
    pub label: String,
    pub purpose: Purpose,
    /// Whether it says nothing of a card but its name, its count or its files.
    is_bookkeeping: bool,
}

/// The copies that have each value. A card with a list is counted under each of its items.
#[derive(Default)]
pub(crate) struct Groups {
    /// Numbers in their order, and then words from the commonest.
    pub values: Vec<(String, usize)>,
    pub blank: usize,
}

impl Column {
    /// In the order in which they first appear.
    pub fn all<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> Vec<Self> {
        let mut seen = FxHashSet::default();
        let mut columns = Vec::new();
        for piece in pieces {
            let is_column = |field: &&Field| field.key.as_ref() != "aliases";
            for field in piece.fields.iter().filter(is_column) {
                if seen.insert(&field.key) {
                    columns.push(Self {
                        key: field.key.clone(),
                        label: headers::label(field),
                        purpose: headers::purpose(field),
                        is_bookkeeping: RESERVED_KEYS.contains(&&*field.key)
                            || headers::back_part(&field.key).is_some()
                            || is_used_up(field, &piece.fields),
                    });
                }
            }
        }
        columns
    }

    /// The one of `all` that has that key or header.
    pub fn named<'a>(name: &str, all: &'a [Self]) -> Result<&'a Self, Problem> {
        let name = name.trim();
        let folded = fold(name);
        let is_exact = |column: &&Self| &*column.key == name || column.label == name;
        let is_alike = |column: &&Self| {
            !folded.is_empty() && (fold(&column.key) == folded || fold(&column.label) == folded)
        };
        let found = all.iter().find(is_exact).or(all.iter().find(is_alike));
        found.ok_or_else(|| Self::unknown(name, all))
    }

    pub(super) fn unknown(name: &str, all: &[Self]) -> Problem {
        let keys = || all.iter().map(|column| &*column.key);
        let message = format!("there is no column called `{}`", excerpt(name));
        Problem::error(Code::UnknownColumn, message).suggest(
            nearest(name, keys()),
            format!("the columns are {}", listed(keys())),
        )
    }

    pub fn cell<'a>(&self, piece: &'a Piece) -> Option<&'a Value> {
        piece.fields.get(&self.key).map(|field| &field.value)
    }

    /// The piece's value, or each item of its list.
    fn whole_values(&self, piece: &Piece) -> Vec<String> {
        let items = match self.cell(piece) {
            _ if &*self.key == "name" => return vec![piece.name.clone()],
            Some(Value::Array(items)) => &items[..],
            Some(value) => std::slice::from_ref(value),
            None => &[],
        };
        let words = items.iter().map(|item| {
            let text = text_of(item.get("name").unwrap_or(item));
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        });
        words.filter(|text| !text.is_empty()).collect()
    }

    /// The items of a list that is typed into one cell, as `Ally, Beast` or `Item. Weapon.`
    fn typed_items(&self, piece: &Piece) -> Option<Vec<String>> {
        let cell = self.cell(piece).filter(|cell| shown_text(cell).is_none());
        let mut text = cell?.as_str()?.trim().trim_end_matches('.').to_owned();
        for joint in [". ", ", ", " - ", " – ", " — ", " / ", " · "] {
            text = text.replace(joint, ";");
        }
        let has_digits = text.contains(char::is_numeric);
        let items: Vec<String> = text
            .split(|c| ";|\n".contains(c) || (!has_digits && ",/".contains(c)))
            .map(|item| item.trim().to_owned())
            .filter(|item| !item.is_empty())
            .collect();
        let is_list = items
            .iter()
            .all(|item| item.chars().count() <= LONGEST_ITEM);
        (is_list && &*self.key != "name").then_some(items)
    }

    /// Everything that `column=value` may say of the piece.
    pub(super) fn readings(&self, piece: &Piece) -> Vec<String> {
        let mut readings = self.whole_values(piece);
        readings.extend(self.typed_items(piece).into_iter().flatten());
        let number = self.cell(piece).map(as_number).filter(|it| it.is_number());
        readings.extend(number.map(text_of));
        readings
    }

    /// Cells are lists if cells that differ have an item in common. `Ash, the Bold` has none.
    fn holds_typed_lists(&self, pieces: &[Piece]) -> bool {
        let mut homes = FxHashMap::default();
        for items in pieces.iter().filter_map(|piece| self.typed_items(piece)) {
            let cell = sameness(&items.join(";"));
            for item in items {
                if *homes.entry(sameness(&item)).or_insert_with(|| cell.clone()) != cell {
                    return true;
                }
            }
        }
        false
    }

    pub fn groups(&self, pieces: &[Piece]) -> Groups {
        let splits = self.holds_typed_lists(pieces);
        let mut groups = Groups::default();
        let mut places = FxHashMap::default();
        for piece in pieces.iter().filter(|piece| piece.count > 0) {
            let items = splits.then(|| self.typed_items(piece)).flatten();
            let values = items.unwrap_or_else(|| self.whole_values(piece));
            if values.is_empty() {
                groups.blank += piece.count as usize;
            }
            let mut own = FxHashSet::default();
            for value in values {
                let place = *places.entry(sameness(&value)).or_insert_with(|| {
                    groups.values.push((value, 0));
                    groups.values.len() - 1
                });
                if own.insert(place) {
                    groups.values[place].1 += piece.count as usize;
                }
            }
        }
        groups.values.sort_by(
            |(one, ones), (other, others)| match (number(one), number(other)) {
                (Some(one), Some(other)) => one.total_cmp(&other),
                (None, None) => others.cmp(ones),
                (one, other) => other.is_some().cmp(&one.is_some()),
            },
        );
        groups
    }

    /// Whether it sorts the cards into a few kinds, as a type, a suit or a rarity does.
    pub fn is_telling(&self, pieces: &[Piece]) -> bool {
        if self.is_bookkeeping
            || !matches!(
                self.purpose,
                Purpose::Type | Purpose::Color | Purpose::Other
            )
        {
            return false;
        }
        let groups = self.groups(pieces).values;
        let is_word = |(value, _): &(String, usize)| {
            value.chars().count() <= LONGEST_ITEM && !is_file_name(value) && !is_color_code(value)
        };
        let filled = pieces
            .iter()
            .filter(|piece| piece.count > 0 && !self.whole_values(piece).is_empty());
        let has_words = groups
            .iter()
            .any(|(value, _)| value.chars().filter(|c| c.is_alphabetic()).count() > 1);
        let is_shared = self.purpose == Purpose::Type || groups.len() < filled.count();
        (2..=MOST_GROUPS).contains(&groups.len())
            && groups.iter().all(is_word)
            && has_words
            && is_shared
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Equal for values that differ only in case or in a trailing `.0`. Signs matter: `+1` is not `-1`.
pub(super) fn sameness(value: &str) -> String {
    let whole = value.strip_suffix(".0").filter(|it| number(it).is_some());
    whole.unwrap_or(value).to_lowercase()
}
