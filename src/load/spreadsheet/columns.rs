//! Which column holds the names and which the counts, and the renames of `columns`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::choices::{Choices, Chosen};
use super::table::{CardTable, Column};
use crate::base::limits;
use crate::base::names::{excerpt, field_key, fold, listed, nearest};
use crate::base::problem::{Advice, Code, Place, Problem, column_letters, hint};
use crate::load::count;
use crate::load::definition::Definition;
use crate::model::auto;
use crate::model::fields::{Value, as_number};
use crate::model::headers::{self, Purpose};

/// Rows that are looked at to tell what a column holds.
const SAMPLE: usize = 200;

/// Gives each column a key of its own: a second `Text` is `text_2`.
#[derive(Default)]
pub(super) struct Keys(FxHashSet<Arc<str>>);

impl Keys {
    /// `otherwise` serves for a header with no letters, such as `#`.
    pub fn for_header(&mut self, header: &str, otherwise: &str) -> Arc<str> {
        let stem = Some(field_key(header))
            .filter(|key| !key.is_empty())
            .unwrap_or_else(|| field_key(otherwise));
        let mut key: Arc<str> = stem.as_str().into();
        for number in 2.. {
            if self.0.insert(key.clone()) {
                break;
            }
            key = format!("{stem}_{number}").into();
        }
        key
    }
}

/// The keys of the columns that give the names and the counts.
pub(super) struct Roles {
    pub name: Option<Arc<str>>,
    pub count: Option<Arc<str>>,
}

pub(super) fn assign(table: &mut CardTable, choices: &Choices, set: &mut Definition) -> Roles {
    let mut name = None;
    let mut count = None;
    let mut renamed = Vec::new();
    for (key, chosen) in &choices.columns {
        let found = find_column(table, chosen)
            .map_err(|problem| set.problems.push(problem))
            .unwrap_or_default();
        match key.as_str() {
            "name" => name = Some(found),
            "count" => count = Some(found),
            _ => renamed.extend(found.map(|column| (column, key))),
        }
    }
    for (column, key) in renamed {
        vacate(table, key, Some(column));
        rename(table, column, key.as_str().into());
    }
    let is_guess = name.is_none() || count.is_none();
    // With a game file, a column that is called just that, or a default, leaves nothing to guess.
    let plainly = |key: &str| {
        let column = table.columns.iter().position(|column| &*column.key == key);
        (!choices.is_bare
            && (column.is_some() || (key == "name" && set.defaults.get(key).is_some())))
        .then_some(column)
    };
    let name = name.or(plainly("name"));
    let count = count.or(plainly("count"));
    let count =
        count.unwrap_or_else(|| count_column(table, name.flatten(), choices, &mut set.problems));
    let name = name.unwrap_or_else(|| name_column(table, count));
    let is_counts_unclear =
        count.is_none() && choices.columns.iter().all(|(key, _)| key != "count");
    if choices.is_bare
        && (1..=limits::ROWS).contains(&table.records.len())
        && !set.problems.iter().any(Problem::is_error)
    {
        set.problems.push(note_choices(
            table,
            name,
            count,
            is_guess,
            is_counts_unclear,
            choices,
        ));
    }
    vacate(table, "name", name);
    vacate(table, "count", count);
    if choices.is_bare && table.is_grid && table.columns.iter().all(|column| &*column.key != "back")
    {
        let mut others =
            (0..table.columns.len()).filter(|column| ![name, count].contains(&Some(*column)));
        if let Some(back) = others.find(|column| headers::is_back(&table.columns[*column].header)) {
            rename(table, back, "back".into());
        }
    }
    let [name, count] =
        [name, count].map(|column| column.map(|column| table.columns[column].key.clone()));
    set.read_keys
        .extend(name.iter().chain(&count).map(|key| key.to_string()));
    for (role, column) in [("name", &name), ("count", &count)] {
        set.twins.extend(
            column
                .iter()
                .filter(|column| ***column != *role)
                .map(|column| [role.into(), column.clone()]),
        );
    }
    Roles { name, count }
}

/// The column with that header or letter, or `None` for the word `none`.
fn find_column(table: &CardTable, chosen: &Chosen) -> Result<Option<usize>, Problem> {
    let typed = chosen.text.trim();
    let folded = fold(&chosen.text);
    let has_letters = |column: &Column| match column.place {
        Place::Cell { column, .. } => column_letters(column).eq_ignore_ascii_case(typed),
        _ => false,
    };
    let tests: [&dyn Fn(&Column) -> bool; 4] = [
        &|column| &*column.header == typed,
        &|column| &*column.key == typed,
        &|column| !folded.is_empty() && fold(&column.header) == folded,
        &has_letters,
    ];
    let found = tests
        .iter()
        .find_map(|test| table.columns.iter().position(test));
    if found.is_some() || folded == "none" {
        return Ok(found);
    }
    let headers = || table.columns.iter().map(|column| &*column.header);
    let place = if chosen.place.file().is_some() {
        &chosen.place
    } else {
        &table.place
    };
    Err(Problem::error(
        Code::UnknownColumn,
        format!("the spreadsheet has no column headed `{}`", excerpt(typed)),
    )
    .at(place.clone())
    .suggest(
        nearest(typed, headers()),
        format!("its headers are {}", listed(headers())),
    ))
}

pub(super) fn rename(table: &mut CardTable, column: usize, key: Arc<str>) {
    let old = std::mem::replace(&mut table.columns[column].key, key.clone());
    let fields = table
        .records
        .iter_mut()
        .flat_map(|record| record.fields.iter_mut());
    for field in fields.filter(|field| field.key == old) {
        field.key = key.clone();
    }
}

/// Moves aside a column that has `key` but is not the `rightful` one.
fn vacate(table: &mut CardTable, key: &str, rightful: Option<usize>) {
    let holder = table.columns.iter().position(|column| &*column.key == key);
    if let Some(holder) = holder.filter(|holder| Some(*holder) != rightful) {
        rename(table, holder, free_key(table, key));
    }
}

/// `key`, with a number after it if a column has it already.
pub(super) fn free_key(table: &CardTable, key: &str) -> Arc<str> {
    let taken = table.columns.iter().map(|column| column.key.clone());
    let mut keys = Keys(taken.collect());
    if keys.0.contains(key) {
        keys.for_header(key, "column")
    } else {
        key.into()
    }
}

fn cells(table: &CardTable, column: usize) -> impl Iterator<Item = Option<&Value>> {
    let key = &table.columns[column].key;
    table.records.iter().map(move |record| {
        record
            .fields
            .get(key)
            .map(|field| &field.value)
            .filter(|value| *value != "")
    })
}

/// The share of a column's filled cells that pass the test; 0 if it has none.
fn share(table: &CardTable, column: usize, test: impl Fn(&Value) -> bool) -> f32 {
    let sample = cells(table, column).take(SAMPLE).flatten();
    let (passed, all) = sample.fold((0.0, 0.0), |(passed, all), value| {
        (passed + f32::from(test(value)), all + 1.0)
    });
    passed / f32::max(all, 1.0)
}

fn holds_small_counts(table: &CardTable, column: usize) -> bool {
    share(table, column, |value| {
        as_number(value)
            .as_f64()
            .is_some_and(|copies| copies.fract() == 0.0 && (0.0..=100.0).contains(&copies))
    }) > 0.9
}

/// Whether the column only numbers the rows.
fn is_serial(table: &CardTable, column: usize) -> bool {
    let numbers = || cells(table, column).flatten().filter_map(Value::as_i64);
    let first = table
        .records
        .iter()
        .find_map(|record| record.fields.get(&table.columns[column].key));
    first.is_some_and(|cell| headers::purpose(cell) == Purpose::Id)
        || (numbers().count() > 3 && numbers().is_sorted_by(|earlier, later| earlier < later))
}

fn count_column(
    table: &CardTable,
    name: Option<usize>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Option<usize> {
    let others = || (0..table.columns.len()).filter(|column| Some(*column) != name);
    let is_count = |column: &usize| {
        let header = &table.columns[*column].header;
        let numbers = || share(table, *column, |value| count::parse(value).is_ok());
        // `Nombre` is a count in French and a name in Spanish, and `Copy` may be a card's words.
        let has_two_meanings = headers::name_rank(header).is_some() || fold(header) == "copy";
        headers::is_count(header)
            && if has_two_meanings {
                numbers() > 0.5
            } else {
                table.is_grid || numbers() > 0.0
            }
    };
    let mut found: Vec<usize> = others().filter(is_count).collect();
    if found
        .iter()
        .any(|column| cells(table, *column).any(|cell| cell.is_some()))
    {
        found.retain(|column| cells(table, *column).any(|cell| cell.is_some()));
    }
    let Some(&first) = found.first() else {
        let is_likely = |column: &usize| headers::is_likely_count(&table.columns[*column].header);
        return others()
            .filter(|_| choices.is_bare)
            .find(|column| is_likely(column) && holds_small_counts(table, *column));
    };
    if table.is_grid
        && found[1..]
            .iter()
            .any(|other| cells(table, *other).ne(cells(table, first)))
    {
        let headers = listed(found.iter().map(|column| &table.columns[*column].header));
        let second = &table.columns[found[1]];
        problems.push(
            Problem::error(
                Code::CountAmbiguous,
                format!("{headers} could each be the number of copies"),
            )
            .at(second.place.clone())
            .help(hint![
                "say which: ",
                choices.how_to_set("count", &table.columns[first].header)
            ]),
        );
    }
    Some(first)
}

fn name_column(table: &CardTable, count: Option<usize>) -> Option<usize> {
    let others = || (0..table.columns.len()).filter(|column| Some(*column) != count);
    let is_words = |value: &Value| {
        value
            .as_str()
            .is_some_and(|text| text.contains(char::is_alphabetic))
    };
    let rank = |column: usize| {
        let rank = headers::name_rank(&table.columns[column].header)?;
        // `Card #` is a number, but a card may well be named `7`.
        let is_filled = cells(table, column).any(|cell| cell.is_some());
        (is_filled && (rank < 2 || share(table, column, is_words) > 0.5)).then_some((
            rank,
            &*table.columns[column].key != "name",
            column,
        ))
    };
    let purpose = |column: usize| headers::purpose_of_header(&table.columns[column].header);
    let distinct = |column: usize| {
        cells(table, column)
            .take(SAMPLE)
            .flatten()
            .filter_map(Value::as_str)
            .collect::<FxHashSet<_>>()
            .len()
    };
    let rows = table.records.len().min(SAMPLE);
    let is_name = |text: &str| {
        text.chars().count() <= 40
            && !auto::is_file_name(text)
            && !auto::is_color_code(text)
            && !text.ends_with(['.', '?'])
            && !text.contains(['\n', '/'])
    };
    let is_short =
        |column: &usize| share(table, *column, |value| value.as_str().is_some_and(is_name)) > 0.7;
    let varied = || {
        others()
            .filter(|column| share(table, *column, is_words) > 0.7 && distinct(*column) * 2 > rows)
    };
    let unknown = || {
        varied().find(|column| {
            purpose(*column) == Purpose::Other && !headers::is_known(&table.columns[*column].header)
        })
    };
    // A list of resources has only their types.
    let kinds = || {
        varied()
            .next()
            .filter(|column| purpose(*column) == Purpose::Type && distinct(*column) == rows)
    };
    let headed = others().filter_map(rank).min().map(|(.., column)| column);
    headed.or_else(|| unknown().or_else(kinds).filter(is_short))
}

/// Says which columns a prototype took.
fn note_choices(
    table: &CardTable,
    name: Option<usize>,
    count: Option<usize>,
    is_guess: bool,
    is_counts_unclear: bool,
    choices: &Choices,
) -> Problem {
    let header = |column: usize| excerpt(&table.columns[column].header);
    let names = name.map_or("no column holds names".into(), |column| {
        format!("names are from the column `{}`", header(column))
    });
    let counts = count.map_or("there is one copy of each card".into(), |column| {
        format!("counts are from `{}`", header(column))
    });
    let could_count =
        |column: &usize| holds_small_counts(table, *column) && !is_serial(table, *column);
    let numbers =
        || (0..table.columns.len()).filter(|column| is_counts_unclear && could_count(column));
    let headed =
        |test: &dyn Fn(&str) -> bool| numbers().find(|column| test(&table.columns[*column].header));
    let is_likely = |column: &usize| {
        headers::mentions_count(&table.columns[*column].header)
            && holds_small_counts(table, *column)
    };
    let likely = (0..table.columns.len())
        .find(is_likely)
        .filter(|_| is_counts_unclear && table.is_grid);
    // In a language that is not known here, any column of numbers could be the counts.
    let is_foreign =
        name.is_none_or(|name| headers::name_rank(&table.columns[name].header).is_none());
    let doubtful = likely
        .or_else(|| headed(&headers::is_doubtful_count))
        .or_else(|| headed(&|header| is_foreign && !headers::is_known(header)));
    let say = if likely.is_some() {
        Problem::warning
    } else {
        Problem::note
    };
    let note = say(Code::ColumnsChosen, format!("{names}, and {counts}")).at(table.place.clone());
    match doubtful {
        Some(column) => note.help(hint![
            format!("if `{}` is the number of copies, ", header(column)),
            choices.how_to_set("count", &header(column)),
            "; if no column is, add ",
            Advice::option_with("count-column", "none")
        ]),
        None if is_guess => note.help(hint![
            Advice::option("name-column"),
            " and ",
            Advice::option("count-column"),
            " choose others"
        ]),
        None => note,
    }
}
