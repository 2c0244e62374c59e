//! What to do at the printer with the files of a build, for a terminal.
//!
//! What holds for every sheet is said in sentences. Only what differs gets a column of the table.

mod table;

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;

use self::table::{Column, WIDTH, wrapped};
use super::options::BuiltFile;
use super::runs::PageRun;
use crate::base::names::{counted, excerpt};
use crate::impose::{Sides, Step, Stock};

/// How to print these files, and what to do with their sheets, in lines of at most 80 columns.
///
/// One small deck takes two sentences. Files or pages that need different handling get a table.
pub fn printing_guide(files: &[BuiltFile]) -> String {
    let rows = files.iter().flat_map(|file| {
        let runs = file.runs.iter();
        runs.map(move |run| Row { file, run })
    });
    let guide = Guide(rows.collect());
    if guide.0.is_empty() {
        return String::new();
    }
    let mut lines = wrapped(&guide.printing(), WIDTH);
    let table = guide.table();
    let steps = guide.steps();
    if !table.is_empty() {
        lines.push(String::new());
        lines.extend(table);
        lines.extend(wrapped(&guide.total(), WIDTH));
        lines.extend((!steps.is_empty()).then(String::new));
    }
    lines.extend(steps);
    lines.join("\n")
}

struct Row<'a> {
    file: &'a BuiltFile,
    run: &'a PageRun,
}

impl Row<'_> {
    fn is_whole_file(&self) -> bool {
        self.file.runs.len() == 1
    }

    /// With no `.pdf`, so that a script which looks for that finds each file once.
    fn name(&self) -> String {
        if self.is_whole_file() {
            return shown(self.file.path.file_stem());
        }
        let titles = self.run.titles.iter().map(|title| excerpt(title));
        Vec::from_iter(titles).join(", ")
    }

    /// What it is listed under: its folder, or the file that it is a part of.
    fn group(&self) -> &Path {
        let folder = self.file.path.parent().filter(|_| self.is_whole_file());
        folder.unwrap_or(&self.file.path)
    }

    fn group_name(&self) -> String {
        match self.is_whole_file() {
            true => shown(self.group().file_name()),
            false => shown(self.file.path.file_stem()),
        }
    }

    fn pages(&self) -> String {
        Vec::from_iter(self.run.pages.iter().map(range)).join(" then ")
    }
}

/// At least one row.
struct Guide<'a>(Vec<Row<'a>>);

impl<'a> Guide<'a> {
    /// What every row has, if they agree.
    fn common<T: PartialEq>(&self, of: impl Fn(&Row<'a>) -> T) -> Option<T> {
        let first = of(self.0.first()?);
        self.0.iter().all(|row| of(row) == first).then_some(first)
    }

    fn has(&self, sides: Sides) -> bool {
        self.0.iter().any(|row| row.run.sides == sides)
    }

    fn printing(&self) -> String {
        let stock = match self.common(|row| row.run.stock) {
            Some(Stock::Card) => " on card",
            Some(Stock::Paper) => " on paper",
            Some(Stock::Labels) => " on label paper",
            None => "",
        };
        let sides = match self.common(|row| row.run.sides) {
            Some(Sides::One) => ", on one side",
            Some(Sides::LongEdge) => ", on both sides, flipping on the long edge",
            Some(Sides::ShortEdge) => ", on both sides, flipping on the short edge",
            Some(Sides::BacksLast | Sides::OddThenEven) => ", on both sides by hand",
            None => ", never \"fit to page\"",
        };
        let mut text = format!("Print{stock} at actual size (100%){sides}.");
        let lead = match self.common(|row| row.run.sides) {
            Some(_) => "First",
            None => "By hand:",
        };
        let mut by_hand = |first: &str, second: &str| {
            text += &format!(
                "\n{lead} print {first}, turn the sheets over on the long edge, and print \
                 {second}."
            );
        };
        if let [only] = &self.0[..]
            && let [fronts, backs] = &only.run.pages[..]
        {
            by_hand(&pages(fronts), &pages(backs));
        } else if self.has(Sides::BacksLast) {
            by_hand("the pages before \"then\"", "those after it");
        }
        if self.has(Sides::OddThenEven) {
            by_hand("the odd pages", "the even pages");
        }
        text
    }

    /// Nothing if it would only repeat the list of files.
    fn table(&self) -> Vec<String> {
        let columns = self.columns();
        if self.0.len() == 1 || columns.len() == 2 {
            return Vec::new();
        }
        let is_grouped = self.common(|row| row.group().to_owned()).is_none();
        let indent = if is_grouped { "  " } else { "" };
        let indented = |line: String| format!("{indent}{line}");
        let (headings, rows) = table::lay_out(&columns, WIDTH - indent.len());
        let mut lines = Vec::from_iter(headings.into_iter().map(indented));
        let mut group = None;
        for (row, own) in self.0.iter().zip(rows) {
            if is_grouped && group.replace(row.group()) != Some(row.group()) {
                lines.extend(wrapped(&row.group_name(), WIDTH));
            }
            lines.extend(own.into_iter().map(indented));
        }
        lines
    }

    fn columns(&self) -> Vec<Column> {
        let column = |heading, cell: &dyn Fn(&Row) -> String| Column {
            heading,
            cells: self.0.iter().map(cell).collect(),
            is_number: false,
        };
        let are_files = self.0.iter().all(Row::is_whole_file);
        let mut columns = vec![column(if are_files { "File" } else { "Set" }, &|row| {
            row.name()
        })];
        if !are_files || self.has(Sides::BacksLast) {
            columns.push(column("Pages", &|row| row.pages()));
        }
        columns.push(Column {
            is_number: true,
            ..column("Sheets", &|row| row.run.sheets.to_string())
        });
        if self.common(|row| self.stock(row)).is_none() {
            columns.push(column("Print on", &|row| self.stock(row)));
        }
        if self.common(|row| row.run.sides).is_none() {
            columns.push(column("Sides and flip", &|row| sides(row.run.sides).into()));
        }
        if self.common(|row| &row.run.steps).is_none() {
            let all = self.distinct_steps();
            let named = |step: &Step| {
                let index = all.iter().position(|other| *other == step).unwrap_or(0);
                format!("{} ({})", step.name, letter(index))
            };
            let then = |row: &Row| Vec::from_iter(row.run.steps.iter().map(named)).join("\n");
            columns.push(column("Then", &then));
        }
        columns
    }

    /// With the size of the paper, if the files differ in that.
    fn stock(&self, row: &Row) -> String {
        let stock = match row.run.stock {
            Stock::Card => "card",
            Stock::Paper => "paper",
            Stock::Labels => "labels",
        };
        let paper = &row.file.paper;
        match self.0.iter().all(|other| other.file.paper == *paper) {
            true => stock.into(),
            false => format!("{paper} {stock}"),
        }
    }

    /// What to have at hand.
    fn total(&self) -> String {
        let mut totals: Vec<(String, usize)> = Vec::new();
        for row in &self.0 {
            let stock = self.stock(row);
            match totals.iter_mut().find(|(other, _)| *other == stock) {
                Some((_, sheets)) => *sheets += row.run.sheets,
                None => totals.push((stock, row.run.sheets)),
            }
        }
        let total = |(stock, sheets): &(_, _)| format!("{} of {stock}", counted(*sheets, "sheet"));
        let totals = Vec::from_iter(totals.iter().map(total));
        format!("In all: {}.", totals.join(", "))
    }

    fn distinct_steps(&self) -> Vec<&'a Step> {
        let mut all = Vec::new();
        for step in self.0.iter().flat_map(|row| &row.run.steps) {
            if !all.contains(&step) {
                all.push(step);
            }
        }
        all
    }

    /// Each once, after its letter if the table has those.
    fn steps(&self) -> Vec<String> {
        let is_lettered = self.common(|row| &row.run.steps).is_none();
        let mut lines = Vec::new();
        for (index, step) in self.distinct_steps().into_iter().enumerate() {
            let mut lead = match is_lettered {
                true => format!("({}) ", letter(index)),
                false => String::new(),
            };
            for line in wrapped(&step.text, WIDTH - lead.len()) {
                lines.push(format!("{lead}{line}"));
                lead = " ".repeat(lead.len());
            }
        }
        lines
    }
}

fn sides(sides: Sides) -> &'static str {
    match sides {
        Sides::One => "one",
        Sides::LongEdge => "both, long edge",
        Sides::ShortEdge => "both, short edge",
        Sides::BacksLast => "both, by hand",
        Sides::OddThenEven => "odd, then even",
    }
}

/// As it is typed in a print dialog.
fn range(pages: &RangeInclusive<usize>) -> String {
    match pages.start() == pages.end() {
        true => pages.start().to_string(),
        false => format!("{}-{}", pages.start(), pages.end()),
    }
}

fn pages(pages: &RangeInclusive<usize>) -> String {
    let plural = if pages.start() == pages.end() {
        ""
    } else {
        "s"
    };
    format!("page{plural} {}", range(pages))
}

/// `A` to `Z`, and then `AA`.
fn letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    letter.to_string().repeat(index / 26 + 1)
}

fn shown(name: Option<&OsStr>) -> String {
    let name = name.unwrap_or_default().to_string_lossy();
    name.replace(char::is_control, " ")
}
