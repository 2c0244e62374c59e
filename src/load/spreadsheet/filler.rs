//! Rows that are not pieces: section headings, repeated headers, totals and rules.

use super::choices::Choices;
use super::columns::Roles;
use super::table::{CardTable, TableRow, text};
use super::totals::{self, Odds};
use crate::base::names::listed;
use crate::base::problem::{Code, Problem, hint};
use crate::load::count;
use crate::model::fields::{Field, as_number};

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Piece,
    /// Nobody would miss it.
    Blank,
    Heading,
    /// A name and nothing else, where a heading would be.
    LikelyHeading,
    /// Some of the headers again, with others between them.
    OtherHeaders,
    Total(Odds),
}

pub(super) fn remove(
    table: &mut CardTable,
    roles: &Roles,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) {
    let verdicts = RowSorter::new(table, roles).verdicts();
    let totals = [Odds::Sure, Odds::Likely, Odds::Slight].map(Verdict::Total);
    for verdict in [
        Verdict::Heading,
        Verdict::LikelyHeading,
        Verdict::OtherHeaders,
    ]
    .into_iter()
    .chain(totals)
    {
        let records = table
            .records
            .iter()
            .zip(&verdicts)
            .filter(|(_, given)| **given == verdict);
        let records: Vec<&TableRow> = records.map(|(record, _)| record).collect();
        let Some(first) = records.first() else {
            continue;
        };
        let texts = listed(
            records
                .iter()
                .filter_map(|record| title(record))
                .map(Field::text),
        );
        let taken = |noun| match records.len() {
            1 => format!("{texts} was taken for a {noun}"),
            _ => format!("{texts} were taken for {noun}s"),
        };
        let left_out = |noun| format!("{}, and left out", taken(noun));
        let problem = match verdict {
            Verdict::Total(Odds::Sure) => Problem::note(Code::RowLeftOut, left_out("total")),
            Verdict::Total(Odds::Likely) => Problem::warning(Code::RowLeftOut, left_out("total"))
                .help(
                    "to print such a row, write a word in its Notes column; to mark it as a \
                     total, call it `Total`",
                ),
            Verdict::Total(Odds::Slight) => Problem::warning(
                Code::RowMayBeTotal,
                format!("{}, and not for a total", taken("piece")),
            )
            .help(
                "if such a row is a total, mend its sum or remove it; if not, write a word in \
                 its Notes column",
            ),
            Verdict::OtherHeaders => Problem::warning(
                Code::RowLeftOut,
                "a row that starts another table was left out",
            )
            .help(
                "the rows below it print under the first table's headers; give each table a \
                 file of its own",
            ),
            Verdict::Heading => Problem::note(Code::RowLeftOut, left_out("heading")),
            _ => Problem::warning(Code::RowLeftOut, left_out("heading")).help(
                "to print such a row, fill in another of its cells; to mark it as a heading, \
                 start it with `# `",
            ),
        };
        let literal = hint!["if every row is a piece, ", choices.how_to_be_literal()];
        let hint = match problem.hint() {
            Some(own) => hint![own, "; ", literal],
            None => literal,
        };
        let problem = problem.help(hint);
        let told = if verdict == Verdict::OtherHeaders {
            &records[..]
        } else {
            std::slice::from_ref(first)
        };
        problems.extend(
            told.iter()
                .map(|record| problem.clone().at(record.place.clone())),
        );
    }
    let mut verdicts = verdicts.into_iter();
    table.records.retain(|_| {
        matches!(
            verdicts.next(),
            Some(Verdict::Piece | Verdict::Total(Odds::Slight))
        )
    });
}

/// A number or a formula that is filled down past the last piece makes such rows, but so does a
/// piece that needs no name.
pub(super) fn nameless(table: &CardTable, roles: &Roles, choices: &Choices) -> Option<Problem> {
    let is_named = |record: &&TableRow| match roles.name {
        Some(_) => record.cell(&roles.name).is_some(),
        None => record.filled().any(|field| field.value.is_string()),
    };
    let printed = table
        .records
        .iter()
        .filter(|record| record.is_printed(&roles.count));
    let (named, nameless): (Vec<&TableRow>, Vec<&TableRow>) = printed.partition(is_named);
    // Among cards with no names, a number may be all that some have to say.
    let first = nameless.first().filter(|first| {
        let follows = |last: &&TableRow| last.place.identity() < first.place.identity();
        named
            .last()
            .is_some_and(|last| roles.name.is_some() || follows(last))
    })?;
    let message = match nameless.len() {
        1 => "this row has no name, but is printed".into(),
        rows => format!("{rows} rows have no name, but are printed; this is the first"),
    };
    let problem = Problem::warning(Code::RowNameless, message).at(first.place.clone());
    Some(problem.help(hint![
        "empty such a row, or give it a name; if every row is a piece, ",
        choices.how_to_be_literal()
    ]))
}

/// The cell by which a message names a row.
fn title(record: &TableRow) -> Option<&Field> {
    record
        .filled()
        .find(|field| field.value.is_string())
        .or_else(|| record.filled().next())
}

struct RowSorter<'a> {
    records: &'a [TableRow],
    roles: &'a Roles,
    /// The number of filled cells in each row.
    fills: Vec<usize>,
    /// Whether rows with one cell are the exception.
    lone_is_rare: bool,
    /// Whether rows that are surely pieces nearly all have three cells, a count among them.
    is_dense: bool,
    names_are_capitals: bool,
}

impl<'a> RowSorter<'a> {
    fn new(table: &'a CardTable, roles: &'a Roles) -> Self {
        let records = &table.records[..];
        let fills: Vec<usize> = records
            .iter()
            .map(|record| record.filled().count())
            .collect();
        let full = || records.iter().zip(&fills).filter(|(_, fill)| **fill > 1);
        let all = full().count();
        let dense = full().filter(|(_, fill)| **fill > 2).count();
        let mut names = full().filter_map(|(record, _)| record.cell(&roles.name));
        Self {
            lone_is_rare: all * 2 >= records.len(),
            is_dense: dense * 10 >= all * 8,
            names_are_capitals: names.all(|name| !text(name).contains(char::is_lowercase)),
            records,
            roles,
            fills,
        }
    }

    fn verdicts(&self) -> Vec<Verdict> {
        let mut opens_with_heading = false;
        let verdict = |(index, odds): (usize, Option<Odds>)| {
            let verdict =
                odds.map_or_else(|| self.verdict(index, opens_with_heading), Verdict::Total);
            opens_with_heading |=
                index == 0 && matches!(verdict, Verdict::Heading | Verdict::LikelyHeading);
            verdict
        };
        totals::odds(self.records, self.roles)
            .into_iter()
            .enumerate()
            .map(verdict)
            .collect()
    }

    fn verdict(&self, index: usize, opens_with_heading: bool) -> Verdict {
        let record = &self.records[index];
        let name = record.cell(&self.roles.name);
        let is_last = index + 1 == self.records.len();
        let is_header = |field: &Field| {
            field
                .header
                .as_deref()
                .is_some_and(|header| header.eq_ignore_ascii_case(text(field)))
        };
        let is_rule = |field: &Field| {
            text(field).len() > 2 && text(field).chars().all(|c| "-=:_`~—".contains(c))
        };
        // Tick boxes and formulas are often filled down far below the last card.
        let is_idle = |field: &Field| {
            name.is_none()
                && self.roles.name.is_some()
                && (field.value == false || *as_number(&field.value) == 0)
        };
        if record
            .filled()
            .all(|field| is_rule(field) || is_idle(field))
            || (self.fills[index] > 1 && record.filled().all(is_header))
        {
            return Verdict::Blank;
        }
        let repeats_headers = record.fields.iter().next().is_some_and(is_header)
            && record.filled().filter(|field| is_header(field)).count() > 1;
        if repeats_headers && !is_last && record.filled().all(|field| field.value.is_string()) {
            return Verdict::OtherHeaders;
        }
        let Some(lone) = record.filled().next().filter(|_| self.fills[index] == 1) else {
            return Verdict::Piece;
        };
        let words = text(lone);
        let is_first_column = record
            .fields
            .iter()
            .next()
            .is_some_and(|first| first.key == lone.key);
        let leads_pieces = self.fills.get(index + 1).is_some_and(|fill| *fill > 1);
        let is_capitals = words.chars().filter(|c| c.is_uppercase()).count() > 2
            && !words.contains(char::is_lowercase);
        let is_name = name.is_some() || (self.roles.name.is_none() && is_first_column);
        let is_count = self.roles.count.as_ref() == Some(&lone.key);
        let is_out_of_place = if is_count {
            count::parse(&lone.value).is_err() && leads_pieces
        } else {
            is_first_column
        };
        if is_ornamented(words, self.lone_is_rare) || (!is_name && is_out_of_place) {
            return Verdict::Heading;
        }
        // With neither a name nor a count, or set apart below the table, it is a remark.
        let is_remark = !is_count
            && self.roles.count.is_some()
            && (!is_name || (record.follows_gap && is_last));
        if is_remark && self.is_dense && self.lone_is_rare {
            return Verdict::LikelyHeading;
        }
        let stands_out = (is_capitals && !self.names_are_capitals)
            || (record.follows_gap && (index > 0 || self.is_dense))
            || (self.is_dense && (opens_with_heading || self.roles.count.is_some()));
        if is_name && self.lone_is_rare && leads_pieces && stands_out {
            Verdict::LikelyHeading
        } else {
            Verdict::Piece
        }
    }
}

/// `# Spells`, `--- Spells ---`, `// to do`; and where most rows are fuller, `Spells:` and
/// `[Spells]`.
fn is_ornamented(text: &str, lone_is_rare: bool) -> bool {
    let is_between = |open, close| text.starts_with(open) && text.ends_with(close);
    ["# ", "##", "--", "==", "//", "```", "——", "— "]
        .iter()
        .any(|mark| text.starts_with(mark))
        || (lone_is_rare && (text.ends_with(':') || is_between("[", "]") || is_between("**", "**")))
}
