//! Rows that add up other rows.

use super::columns::Roles;
use super::grid::is_number;
use super::table::{TableRow, text};
use crate::load::count;
use crate::model::fields::as_number;
use crate::model::headers;

/// How likely a row is to be a total.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Odds {
    Sure,
    /// Its count adds up, but it is written as the pieces are.
    Likely,
    /// It is written as a total is, but its count adds up nothing.
    Slight,
}

/// What one row holds.
struct RowSummary<'a> {
    record: &'a TableRow,
    count: Option<u64>,
    /// Cells that hold words, and not numbers.
    words: usize,
    /// Its only words, if they speak of a total.
    label: Option<&'a str>,
}

/// For each record; `None` for one that is no total.
pub(super) fn odds(records: &[TableRow], roles: &Roles) -> Vec<Option<Odds>> {
    let rows: Vec<RowSummary> = records
        .iter()
        .map(|record| RowSummary::new(record, roles))
        .collect();
    let above = running_sums(rows.iter());
    let below = running_sums(rows.iter().rev());
    let pieces = || rows.iter().filter(|row| row.is_piece());
    let pieces_have_text = pieces().filter(|row| row.words > 1).count() * 2 > pieces().count();
    let is_table = pieces().next().is_some();
    let labelled = rows.iter().filter(|row| row.label.is_some()).count();
    let closing = rows
        .iter()
        .rev()
        .take_while(|row| row.label.is_some())
        .count();

    let judge = |(index, row): (usize, &RowSummary)| {
        let adds_up = |sums: &[Sum], least| {
            sums.iter()
                .any(|sum| sum.rows >= least && row.count == Some(sum.copies))
        };
        let above = &above[index];
        let below = &below[rows.len() - 1 - index];
        let is_nameless = roles.name.is_some() && row.record.cell(&roles.name).is_none();
        let Some(label) = row.label.filter(|_| is_table) else {
            let is_summing = || {
                row.record
                    .filled()
                    .any(|cell| text(cell).starts_with("=SUM("))
            };
            let is_bare_sum = index + 1 == rows.len() && is_nameless && row.words == 0;
            return (is_bare_sum && ((adds_up(above, 2) && row.count != Some(0)) || is_summing()))
                .then_some(Odds::Sure);
        };
        let is_plain = headers::is_total(label);
        let stands_out = pieces_have_text || is_nameless;
        // Any card may happen to have the count of its neighbour.
        let least = if is_plain || (stands_out && labelled > 1) {
            1
        } else {
            2
        };
        let is_sum = adds_up(above, least) || adds_up(below, least);
        let closes = index + closing >= rows.len();
        let is_plainly_one = is_plain && (is_sum || closes);
        let is_set_apart = stands_out && (is_sum || (closes && closing > 1));
        if is_plainly_one || is_set_apart {
            Some(Odds::Sure)
        } else if is_sum {
            Some(Odds::Likely)
        } else {
            ((is_plain || stands_out) && row.record.filled().count() > 1).then_some(Odds::Slight)
        }
    };
    rows.iter().enumerate().map(judge).collect()
}

impl<'a> RowSummary<'a> {
    fn new(record: &'a TableRow, roles: &Roles) -> Self {
        let texts = record.filled().map(text);
        let mut words =
            texts.filter(|text| !text.is_empty() && !text.starts_with('=') && !is_number(text));
        let first = words.next();
        let words = usize::from(first.is_some()) + words.count();
        // A sum may be past the limit of one count.
        let count = record.cell(&roles.count).and_then(|count| {
            as_number(&count.value)
                .as_u64()
                .or_else(|| count::parse(&count.value).ok().map(u64::from))
        });
        Self {
            record,
            count,
            words,
            label: first.filter(|label| words == 1 && headers::mentions_total(label)),
        }
    }

    fn is_piece(&self) -> bool {
        self.label.is_none() && (self.count.is_some() || self.record.filled().nth(1).is_some())
    }
}

#[derive(Clone, Copy, Default)]
struct Sum {
    rows: usize,
    copies: u64,
}

/// For each row, the pieces that come before it: those of its section, and all.
fn running_sums<'a>(rows: impl Iterator<Item = &'a RowSummary<'a>>) -> Vec<[Sum; 2]> {
    let mut sums = [Sum::default(); 2];
    let before = |row: &RowSummary| {
        let before = sums;
        if row.is_piece() {
            let copies = row.count.unwrap_or(0);
            sums = sums.map(|sum| Sum {
                rows: sum.rows + 1,
                copies: sum.copies.saturating_add(copies),
            });
        } else {
            sums[0] = Sum::default();
        }
        before
    };
    rows.map(before).collect()
}
