//! A deck list or a collection that was exported as a table, with a row of headers.

use std::sync::Arc;

use super::choices::Choices;
use super::delimited;
use super::grid::{Cell, GridRow, is_number};
use crate::base::names::{excerpt, fold};
use crate::base::problem::{Code, Place, Problem, Source};
use crate::load::count;
use crate::model::headers::{self, Topic};

/// One row's card.
pub(crate) struct ListedCard {
    pub name: String,
    pub count: u32,
    /// The count, unless a column such as Owned says otherwise.
    pub owned: u32,
    /// Its set and collector number, as far as they are given.
    pub printing: String,
    pub place: Place,
}

/// `None` unless the first row has a header for names, and at least one more.
pub(crate) fn listed_cards(
    source: &Source,
    problems: &mut Vec<Problem>,
) -> Option<Vec<ListedCard>> {
    let file: Arc<str> = source.name.as_str().into();
    let grid = delimited::read(&source.text, &file, &Choices::default()).ok()?;
    let (headers, lines) = grid.lines.split_first()?;
    let ranked = headers
        .cells
        .iter()
        .filter_map(|cell| Some((headers::name_rank(&cell.text)?, cell.column)));
    let (_, names) = ranked.min()?;
    let headed = |test: &dyn Fn(&str) -> bool| {
        headers
            .cells
            .iter()
            .find(|cell| cell.column != names && test(&cell.text))
            .map(|cell| cell.column)
    };
    let among = |topic: Topic| {
        topic
            .words()
            .find_map(|word| headed(&|header| fold(header) == word))
    };
    let counts = headed(&headers::is_count).or_else(|| headed(&headers::is_likely_count));
    let [sets, numbers, ticks] = [Topic::Set, Topic::CollectorNumber, Topic::Owned].map(among);

    // Lines such as `3 Rusty Key` under such headers are an ordinary list, and so is one that
    // starts `3,Card`.
    let is_table = headers.cells.len() > 1
        && lines.iter().filter(|line| line.width > 1).count() * 2 > lines.len();
    if !is_table || (counts.is_none() && headed(&is_number).is_some()) {
        return None;
    }
    let is_unexplained =
        |cell: &&Cell| ![Some(names), sets, numbers, ticks].contains(&Some(cell.column));
    let rival = headers
        .cells
        .iter()
        .filter(is_unexplained)
        .find(|cell| counts.is_none() && may_count(cell, lines));
    problems.extend(rival.map(|cell| {
        Problem::warning(
            Code::CountAmbiguous,
            format!(
                "no column is headed Count, so `{}` is ignored and each row is one card",
                excerpt(&cell.text)
            ),
        )
        .at(grid.place(headers.row, cell.column))
        .help("if that column is the number of copies, head it Count; if not, remove it")
    }));

    let row = |line: &GridRow| {
        problems.extend(line.problems.iter().cloned());
        // A heading or a comment has nothing beside it.
        let name = line
            .get(names)
            .filter(|_| line.cells.len() > 1 || line.width > 1)?;
        let cell = |column: Option<u32>| {
            column
                .and_then(|column| line.get(column))
                .unwrap_or_default()
        };
        let place = |column: Option<u32>| grid.place(line.row, column.unwrap_or(names));
        let count = count::parse(&cell(counts).into());
        let count = count
            .map_err(|problem| problems.push(problem.at(place(counts))))
            .ok()?;
        let owned = match &*cell(ticks).to_lowercase() {
            _ if ticks.is_none() => count,
            "" | "false" | "no" | "n" | "-" | "☐" => 0,
            tick => tick.parse().unwrap_or(count),
        };
        let printing = format!("{} {}", cell(sets), cell(numbers))
            .trim()
            .to_owned();
        Some(ListedCard {
            name: name.to_owned(),
            count,
            owned,
            printing,
            place: place(None),
        })
    };
    Some(lines.iter().filter_map(row).collect())
}

/// Whether the column holds small whole numbers, under a header that does not explain them.
fn may_count(header: &Cell, lines: &[GridRow]) -> bool {
    let cells = || lines.iter().filter_map(|line| line.get(header.column));
    !headers::is_known(&header.text)
        && cells().all(|cell| cell.parse::<u8>().is_ok_and(|copies| copies <= 100))
        && cells().any(|cell| cell != "1")
}
