//! A workbook's cells that are merged down several rows.

use calamine::Dimensions;

use super::choices::Choices;
use super::columns::Roles;
use super::grid::Grid;
use super::table::{CardTable, TableRow};
use crate::base::names::listed;
use crate::base::problem::{Code, Problem, hint};
use crate::model::fields::Field;

/// A cell that is merged down several rows belongs to each of them.
pub(super) fn fill_down(grid: &mut Grid, area: &Dimensions) {
    let top = area.start.0.saturating_add(1);
    let bottom = area.end.0.saturating_add(1);
    let column = area.start.1.saturating_add(1);
    let from = grid.lines.partition_point(|line| line.row < top);
    let Some((first, below)) = grid.lines[from..]
        .split_first_mut()
        .filter(|(first, _)| first.row == top)
    else {
        return;
    };
    let Some(cell) = first.cell(column) else {
        return;
    };
    for line in below.iter_mut().take_while(|line| line.row <= bottom) {
        if let Err(at) = line.cells.binary_search_by_key(&column, |cell| cell.column) {
            line.cells.insert(at, cell.clone());
            line.merged.push(column);
        }
    }
}

/// Makes one piece of rows that share a merged name, unless each has a count of its own.
pub(super) fn join_rows(
    table: &mut CardTable,
    roles: &Roles,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) {
    let [name, count] = [&roles.name, &roles.count].map(|key| {
        table
            .columns
            .iter()
            .position(|column| Some(&column.key) == key.as_ref())
    });
    let mut doubtful: Vec<Field> = Vec::new();
    table.records.dedup_by(|lower, upper| {
        let shares =
            |column: Option<usize>| column.is_some_and(|column| lower.merged.contains(&column));
        let is_one_piece =
            shares(name.or(count)) && (shares(count) || lower.cell(&roles.count).is_none());
        if is_one_piece {
            // Only a merged name and count together leave no doubt that these are not variants.
            let is_sure = shares(name) && shares(count);
            doubtful.extend(
                upper
                    .cell(&roles.name)
                    .or(upper.filled().next())
                    .filter(|_| !is_sure)
                    .cloned(),
            );
            absorb(upper, lower);
        }
        is_one_piece
    });
    doubtful.dedup_by(|next, last| next.place.identity() == last.place.identity());
    problems.extend(doubtful.first().map(|first| {
        Problem::warning(
            Code::RowsMerged,
            format!(
                "rows that are merged at {} make one piece",
                listed(doubtful.iter().map(Field::text))
            ),
        )
        .at(first.place.clone())
        .help(hint![
            "for one piece, merge both its name and its count; for a piece from each row, give \
             each its own count, or ",
            choices.how_to_be_literal()
        ])
    }));
}

/// The lower row's own cells become further lines of the upper's.
fn absorb(upper: &mut TableRow, lower: &mut TableRow) {
    let cells = upper.fields.iter_mut().zip(lower.fields.iter()).enumerate();
    for (_, (cell, more)) in cells.filter(|(column, _)| !lower.merged.contains(column)) {
        if cell.value == "" {
            *cell = more.clone();
        } else if more.value != "" && more.value != cell.value {
            cell.value = format!("{}\n{}", cell.text(), more.text()).into();
        }
    }
    upper.problems.append(&mut lower.problems);
}
