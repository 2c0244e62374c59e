//! Headers in two rows, as `Cost` above `Wood` and `Gold`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::choices::Choices;
use super::grid::{Cell, Grid, GridRow, is_number};
use crate::base::problem::{Code, Problem, hint};
use crate::model::headers;

/// Makes one line of the headers at index `at` and a row of them above or below. Returns its index.
pub(super) fn join(
    grid: &mut Grid,
    at: usize,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> usize {
    let starts_pair = |at: &usize| match &grid.lines[*at..] {
        [upper, lower, data, ..] => are_pair(upper, lower, data),
        _ => false,
    };
    let Some(at) = [at, at.saturating_sub(1)].into_iter().find(starts_pair) else {
        return at;
    };
    let upper = grid.lines.remove(at);
    let row = grid.lines[at].row;
    problems.push(
        Problem::note(
            Code::HeaderGuessed,
            format!(
                "rows {} and {row} are read together as the headers",
                upper.row
            ),
        )
        .at(grid.place(row, 0))
        .help(hint![
            format!("if row {row} is a piece, "),
            choices.how_to_set("header_row", &upper.row.to_string())
        ]),
    );
    let lower = &mut grid.lines[at];
    let mut headers: BTreeMap<u32, String> = upper
        .cells
        .iter()
        .map(|cell| (cell.column, cell.text.to_string()))
        .collect();
    for cell in own_cells(lower) {
        let group = upper
            .cells
            .iter()
            .rfind(|group| group.column <= cell.column);
        let group = group.filter(|group| {
            own_text(lower, group.column).is_some() && !headers::is_known(&cell.text)
        });
        let header = group.map_or_else(
            || cell.text.to_string(),
            |group| format!("{} {}", group.text, cell.text),
        );
        headers.insert(cell.column, header);
    }
    lower.cells = headers
        .into_iter()
        .map(|(column, text)| Cell {
            column,
            text: Cow::Owned(text),
            number: None,
        })
        .collect();
    lower.width = lower.width.max(upper.width);
    at
}

/// The lower row leaves the name and the count to the upper, and heads columns that the upper does
/// not tell apart.
fn are_pair(upper: &GridRow, lower: &GridRow, data: &GridRow) -> bool {
    let is_role =
        |cell: &&Cell| headers::name_rank(&cell.text).is_some() || headers::is_count(&cell.text);
    let role = upper.cells.iter().find(is_role).or(upper.cells.first());
    let spans_both =
        |cell: &Cell| own_text(lower, cell.column).is_none() && data.get(cell.column).is_some();
    let is_header = |cell: &Cell| {
        let text = &*cell.text;
        !is_number(text) && text.split_whitespace().count() <= 3 && !text.ends_with(['.', '!', '?'])
    };
    let subdivides = |cell: &Cell| {
        let beside = cell.column - 1;
        upper.get(cell.column).is_none()
            && own_text(lower, beside).is_some()
            && data.get(cell.column).is_some()
    };
    let heads_number =
        |cell: &&Cell| cell.text.len() > 1 && data.get(cell.column).is_some_and(is_number);
    upper.row + 1 == lower.row
        && upper.cells.len() > 1
        && role.is_some_and(spans_both)
        && own_cells(lower).all(|cell| is_header(cell) && !is_role(&cell))
        && (own_cells(lower).any(subdivides) || own_cells(lower).filter(heads_number).count() > 1)
}

fn own_cells<'a>(line: &'a GridRow<'a>) -> impl Iterator<Item = &'a Cell<'a>> {
    line.cells
        .iter()
        .filter(|cell| !line.merged.contains(&cell.column))
}

fn own_text<'a>(line: &'a GridRow, column: u32) -> Option<&'a str> {
    line.get(column).filter(|_| !line.merged.contains(&column))
}
