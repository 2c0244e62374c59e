//! Removes a line or a table, and keeps the comments that were round it.

use toml_edit::{Item, Table};

use super::comments::{comments_of, in_decor, raw};
use super::{Document, Part};

impl Document {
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
}
