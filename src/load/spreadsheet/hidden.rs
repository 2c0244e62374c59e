//! Rows and columns that a workbook hides. They are read like any others, so the user is told.

use std::ops::RangeInclusive;

use super::choices::Choices;
use super::columns::Roles;
use super::table::{CardTable, Column, TableRow};
use crate::base::names::listed;
use crate::base::problem::{Code, Problem, hint};
use crate::model::fields::Field;
use crate::model::headers::{self, Purpose};

pub(super) fn of_rows(table: &CardTable, roles: &Roles, choices: &Choices) -> Option<Problem> {
    let is_hidden = |record: &&TableRow| {
        let position = record.place.position();
        position.is_some_and(|(row, _)| holds(&table.hidden.rows, row))
            && record.is_printed(&roles.count)
    };
    let hidden: Vec<&TableRow> = table.records.iter().filter(is_hidden).collect();
    let place = hidden.first()?.place.clone();
    let names = hidden
        .iter()
        .filter_map(|record| record.cell(&roles.name).or(record.filled().next()));
    let message = format!(
        "rows that are hidden or filtered out are printed too: {}",
        listed(names.map(Field::text))
    );
    let remedy = "to leave such a row out, remove it or give it a count of 0";
    let problem = if choices.is_literal {
        Problem::note(Code::HiddenCells, message).help(remedy)
    } else {
        Problem::warning(Code::HiddenCells, message).help(hint![
            remedy,
            "; if every row is to be printed, ",
            choices.how_to_be_literal()
        ])
    };
    Some(problem.at(place))
}

/// A template of the user's prints only the columns that it names, so it needs no warning.
pub(super) fn of_columns(table: &CardTable, roles: &Roles, has_template: bool) -> Option<Problem> {
    let is_hidden = |column: &&Column| {
        let position = column.place.position();
        let key = Some(column.key.clone());
        position.is_some_and(|(_, number)| holds(&table.hidden.columns, number))
            && table.records.iter().any(|row| row.cell(&key).is_some())
    };
    let is_for_print = |column: &&Column| {
        let purpose = headers::purpose_of(&column.key, &column.header);
        roles.count.as_ref() != Some(&column.key)
            && !matches!(purpose, Purpose::Id | Purpose::Remarks)
    };
    let hidden: Vec<&Column> = table.columns.iter().filter(is_hidden).collect();
    let place = hidden.first()?.place.clone();
    let headers = listed(hidden.iter().map(|column| &column.header));
    let problem = if has_template || !hidden.iter().any(is_for_print) {
        let message = format!("hidden columns are read like any others: {headers}");
        Problem::note(Code::HiddenCells, message)
    } else {
        let message = format!("hidden columns are printed like any others: {headers}");
        Problem::warning(Code::HiddenCells, message).help(
            "to keep such a column off the pieces, add the word Notes to its header; to print \
             it, unhide it",
        )
    };
    Some(problem.at(place))
}

fn holds(ranges: &[RangeInclusive<u32>], number: usize) -> bool {
    let number = number as u32;
    let at = ranges.partition_point(|range| *range.end() < number);
    ranges.get(at).is_some_and(|range| range.contains(&number))
}
