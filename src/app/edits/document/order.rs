//! The order in which a file's headings are written.

use toml_edit::{Item, Table};

use super::Document;
use super::comments::raw;

impl Document {
    /// Changes the first heading at or after `position`, and says whether there is one.
    pub(super) fn with_heading_from(
        &mut self,
        position: isize,
        mut change: impl FnMut(&mut Table),
    ) -> bool {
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

    /// Readies `table` to be written last, below any comments there.
    pub(super) fn place_at_end(&mut self, table: &mut Table) {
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
}

pub(super) fn place(table: &mut Table, position: isize) {
    table.set_position(Some(position));
    visit_below(table, &mut |inner| inner.set_position(Some(position)));
}

pub(super) fn last_position(table: &Table) -> isize {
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
