//! What lies round a table: the rows above its headers, and junk in columns that have none.

use std::collections::{BTreeMap, BTreeSet};

use super::choices::Choices;
use super::grid::{Cell, Grid, GridRow};
use crate::base::limits;
use crate::base::names::{fold, listed};
use crate::base::problem::{Code, Problem, column_letters, hint};

/// For each header that is repeated, the cell in the row above that tells it from its like: `Gives`
/// or `Needs` over `Wood`. `grid` holds only the rows above the headers, and any others of those
/// are told of as left out.
pub(super) fn groups(
    grid: &Grid,
    headers: &GridRow,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> BTreeMap<u32, String> {
    let first_column = headers.cells.first().map_or(0, |cell| cell.column);
    // A title starts at the table's left edge, and has nothing beside it.
    let upper = grid.lines.last().filter(|line| {
        line.row + 1 == headers.row
            && !line.is_label()
            && line.cells.iter().any(|cell| cell.column > first_column)
    });
    let mut times = BTreeMap::<String, usize>::new();
    for cell in &headers.cells {
        *times.entry(fold(&cell.text)).or_default() += 1;
    }
    let group_of = |header: &Cell| {
        let cells = &upper?.cells;
        let reached = cells.partition_point(|group| group.column <= header.column);
        let group = cells[..reached].last()?;
        (times[&fold(&header.text)] > 1).then_some((header.column, group))
    };
    let groups: BTreeMap<u32, &Cell> = headers.cells.iter().filter_map(group_of).collect();
    let used: BTreeSet<u32> = groups.values().map(|group| group.column).collect();

    let titles = &grid.lines[..grid.lines.len() - usize::from(upper.is_some())];
    problems.extend(note_titles(grid, titles, choices));
    if let Some(upper) = upper {
        let (kept, lost): (Vec<&Cell>, Vec<&Cell>) = upper
            .cells
            .iter()
            .filter(|cell| headers.get(cell.column) != Some(&cell.text))
            .partition(|cell| used.contains(&cell.column));
        let texts = |cells: &[&Cell]| listed(cells.iter().map(|cell| &cell.text));
        problems.extend(kept.first().map(|first| {
            let message = format!("headers that repeat are told apart by {}", texts(&kept));
            Problem::note(Code::HeaderGuessed, message).at(grid.place(upper.row, first.column))
        }));
        problems.extend(lost.first().map(|first| {
            let message = format!("the row above the headers is left out: {}", texts(&lost));
            Problem::warning(Code::RowLeftOut, message)
                .at(grid.place(upper.row, first.column))
                .help(hint![
                    "if its words belong to the headers, write them into each header; if not, ",
                    choices.how_to_set("header_row", &headers.row.to_string())
                ])
        }));
    }
    groups
        .into_iter()
        .map(|(column, group)| (column, group.text.to_string()))
        .collect()
}

pub(super) fn note_titles(grid: &Grid, titles: &[GridRow], choices: &Choices) -> Option<Problem> {
    let row = titles.first()?.row;
    let texts = titles.iter().filter_map(|line| line.cells.first());
    let message = format!(
        "what is above the table is left out: {}",
        listed(texts.map(|cell| &cell.text))
    );
    let note = Problem::note(Code::RowLeftOut, message).at(grid.place(row, 0));
    Some(note.help(hint![
        "if the table starts here, ",
        choices.how_to_set("header_row", &row.to_string())
    ]))
}

/// Takes out the columns that have no header, if there are more of them than a table can have.
pub(super) fn remove_junk(
    grid: &Grid,
    headers: &GridRow,
    lines: &mut Vec<GridRow>,
) -> Option<Problem> {
    let is_headed = |cell: &Cell| headers.get(cell.column).is_some();
    let mut first_rows = BTreeMap::new();
    for line in lines.iter() {
        for cell in line.cells.iter().filter(|cell| !is_headed(cell)) {
            first_rows.entry(cell.column).or_insert(line.row);
        }
    }
    if first_rows.len() <= limits::UNHEADED_COLUMNS {
        return None;
    }
    for line in lines.iter_mut() {
        line.cells.retain(is_headed);
        line.width = line.width.min(headers.width);
    }
    lines.retain(|line| !line.cells.is_empty());
    let (first, row) = first_rows.first_key_value()?;
    let (last, _) = first_rows.last_key_value()?;
    let message = format!(
        "{} columns from {} to {} have no header, so they are left out",
        first_rows.len(),
        column_letters(*first),
        column_letters(*last)
    );
    let problem = Problem::warning(Code::ColumnLeftOut, message).at(grid.place(*row, *first));
    Some(problem.help("give a header to any that should print, and empty the others"))
}
