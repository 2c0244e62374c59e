//! The few settings that an overrides file can hold, for a game whose own file cannot be changed.

use super::names_set;
use crate::base::problem::Problem;
use crate::load::definition::Definition;
use crate::load::toml_file::{Item, Table};
use crate::load::{size, theme};
use crate::model::game::Kind;

pub(super) struct Settings<'a> {
    pub title: &'a mut String,
    pub sets: &'a mut [Definition],
}

impl Settings<'_> {
    /// Applies `item` of the file's `top` table, and returns true, if it is the `title` or `theme`.
    pub fn take_for_game(&mut self, top: &Table, item: &Item, problems: &mut Vec<Problem>) -> bool {
        let is_heading = item.table().is_ok();
        let is_set = |set: &Definition| {
            let versions = set.versions.iter().map(|version| &version.naming);
            versions
                .chain([&set.naming])
                .any(|naming| names_set(item.key, &naming.id))
        };
        match item.key {
            "title" if !is_heading => {
                if let Some(title) = top.read("title", problems, Item::text) {
                    *self.title = title;
                }
            }
            "theme" if !(is_heading && self.sets.iter().any(is_set)) => {
                let styling = theme::read(top, problems);
                for set in self.sets.iter_mut() {
                    set.styling = styling.or(&set.styling);
                }
            }
            _ => return false,
        }
        true
    }

    /// Applies the `size` that is straight under the heading of a deck, and returns that key.
    pub fn take_for_set(&mut self, id: &str, table: &Table) -> Option<&'static str> {
        table.get("size").filter(|size| size.table().is_err())?;
        let mut decks = (self.sets.iter_mut()).filter(|set| matches!(set.kind, Kind::Deck));
        size::read_size(decks.find(|set| names_set(id, &set.naming.id))?, table);
        Some("size")
    }
}
