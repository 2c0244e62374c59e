//! XLSX, XLS and ODS files, and which of their sheets holds the pieces.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Sheets, Xlsx};

use super::choices::{Choices, Chosen};
use super::grid::Grid;
use super::number_format::CellFormat;
use super::shown::Shown;
use super::{excel, header, merged, open_document, xml};
use crate::base::limits;
use crate::base::names::{excerpt, fold, listed, nearest};
use crate::base::problem::{Code, Place, Problem, hint};
use crate::model::headers;

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

pub(super) fn read(
    bytes: &[u8],
    file: &Arc<str>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<Grid<'static>, Problem> {
    if unpacked_size(bytes) > limits::FILE_BYTES {
        let message = format!(
            "this workbook unpacks to more than the limit of {} MB",
            limits::FILE_BYTES / 1_000_000
        );
        return Err(Problem::error(Code::PastLimit, message).help("save the sheet of cards as CSV"));
    }
    problems.extend(pictures_inside(bytes, file));
    // calamine is not proof against every damaged file.
    catch_unwind(AssertUnwindSafe(|| choose(bytes, file, choices, problems)))
        .unwrap_or_else(|_| Err(unreadable(())))
}

/// The names of the visible sheets that are plainly lists of pieces. None if it is no workbook.
pub(crate) fn sheets_of_pieces(bytes: &[u8]) -> Vec<String> {
    if !is_one(bytes) || unpacked_size(bytes) > limits::FILE_BYTES {
        return Vec::new();
    }
    let find = || {
        let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()?;
        let shown = book.sheets_metadata().iter().filter(|sheet| {
            sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
        });
        let names = shown.take(limits::SETS).map(|sheet| sheet.name.clone());
        let mut names: Vec<String> = names.collect();
        names.retain(|name| {
            let grid = grid_of(&mut book, bytes, name, name.as_str().into());
            grid.is_ok_and(|grid| Merit::of(name, &grid).promise == 2)
        });
        Some(names)
    };
    let found = catch_unwind(AssertUnwindSafe(find));
    found.ok().flatten().unwrap_or_default()
}

/// Only cells are read, so someone who pasted in their art must be told where it went.
fn pictures_inside(bytes: &[u8], file: &Arc<str>) -> Option<Problem> {
    let archive = xml::archive(bytes)?;
    let is_picture = |name: &str| {
        (name.starts_with("xl/media/") || name.starts_with("Pictures/")) && !name.ends_with('/')
    };
    let mut names = archive.file_names().flatten();
    names.any(|name| is_picture(&name)).then(|| {
        let message = "the pictures inside this workbook are not printed";
        Problem::note(Code::ColumnLeftOut, message)
            .at(Place::File(file.clone()))
            .help("save each as a file beside the spreadsheet, and put its name in an Art column")
    })
}

fn unreadable<E>(_: E) -> Problem {
    Problem::error(
        Code::SpreadsheetUnreadable,
        "this workbook cannot be opened: it is damaged, has a password, or is another kind of file",
    )
    .help("open it in a spreadsheet program, and save it as XLSX or CSV with no password")
}

/// What a zip file's directory says that it holds.
fn unpacked_size(bytes: &[u8]) -> u64 {
    let Some(mut archive) = xml::archive(bytes) else {
        return 0;
    };
    let files = 0..archive.len();
    let sizes = files.filter_map(|index| Some(archive.by_index_raw(index).ok()?.size()));
    sizes.fold(0, u64::saturating_add)
}

fn choose(
    bytes: &[u8],
    file: &Arc<str>,
    choices: &Choices,
    problems: &mut Vec<Problem>,
) -> Result<Grid<'static>, Problem> {
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let sheets: Vec<_> = book
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == SheetType::WorkSheet)
        .cloned()
        .collect();
    let mut open = |name: &str| {
        let shown = if sheets.len() > 1 {
            format!("{file}[{name}]").into()
        } else {
            file.clone()
        };
        grid_of(&mut book, bytes, name, shown)
    };
    if let Some(chosen) = &choices.sheet {
        return open(named(
            chosen,
            &sheets
                .iter()
                .map(|sheet| sheet.name.as_str())
                .collect::<Vec<_>>(),
        )?);
    }
    let mut best: Option<(Merit, &str, Grid)> = None;
    let mut tables = Vec::new();
    let mut refusal = None;
    for sheet in sheets
        .iter()
        .filter(|sheet| sheet.visible == SheetVisible::Visible)
        .take(limits::SETS)
    {
        let Ok(grid) =
            open(&sheet.name).map_err(|problem| refusal = refusal.take().or(Some(problem)))
        else {
            tables.push((2, sheet.name.as_str()));
            continue;
        };
        let merit = Merit::of(&sheet.name, &grid);
        tables.push((merit.promise, sheet.name.as_str()));
        if !grid.lines.is_empty() && best.as_ref().is_none_or(|(most, ..)| merit > *most) {
            best = Some((merit, &sheet.name, grid));
        }
    }
    let (Merit { promise, .. }, name, grid) = match (best, refusal) {
        (Some(best @ (Merit { promise: 2, .. }, ..)), _) | (Some(best), None) => best,
        (_, Some(problem)) => return Err(problem),
        (None, None) => return Ok(Grid::new(file.clone(), None)),
    };
    tables.retain(|(promise, other)| *promise > 0 && *other != name);
    if let Some((most, other)) = tables.iter().rev().max_by_key(|(promise, _)| *promise) {
        let others = listed(tables.iter().map(|(_, name)| name));
        let message = format!("the sheet `{}` was read, and not {others}", excerpt(name));
        let problem = if *most >= promise {
            Problem::warning(Code::SheetChosen, message)
        } else {
            Problem::note(Code::SheetChosen, message)
        };
        let hint = hint!["to choose the sheet, ", choices.how_to_set("sheet", other)];
        problems.push(problem.at(Place::File(file.clone())).help(hint));
    }
    Ok(grid)
}

/// Why a sheet might be the one with the pieces, the weightiest reason first.
#[derive(PartialEq, PartialOrd)]
struct Merit {
    promise: usize,
    is_about_pieces: bool,
    is_called_cards: bool,
    has_counts: bool,
}

impl Merit {
    fn of(name: &str, grid: &Grid) -> Self {
        let headers = header::likeliest(grid).map_or(&[][..], |line| &line.cells);
        let has_counts = headers.iter().any(|cell| headers::is_count(&cell.text));
        let is_about_pieces = has_counts || !headers::is_housekeeping(name);
        let promise = header::promise(grid).min(if is_about_pieces { 2 } else { 1 });
        Self {
            promise,
            is_about_pieces,
            is_called_cards: headers::is_cards(name),
            has_counts,
        }
    }
}

/// By its name, or else its number from 1.
pub(super) fn named<'a>(chosen: &Chosen, names: &[&'a str]) -> Result<&'a str, Problem> {
    let by_number = || names.get(chosen.text.trim().parse::<usize>().ok()?.checked_sub(1)?);
    let loosely = || names.iter().find(|name| fold(name) == fold(&chosen.text));
    names
        .iter()
        .find(|name| **name == chosen.text)
        .or_else(loosely)
        .or_else(by_number)
        .copied()
        .ok_or_else(|| {
            Problem::error(
                Code::UnknownSheet,
                format!("there is no sheet called `{}`", excerpt(&chosen.text)),
            )
            .at(chosen.place.clone())
            .suggest(
                nearest(&chosen.text, names.iter().copied()),
                format!("the sheets are {}", listed(names)),
            )
        })
}

fn grid_of(
    book: &mut Book,
    bytes: &[u8],
    name: &str,
    file: Arc<str>,
) -> Result<Grid<'static>, Problem> {
    let mut grid = Grid::new(file, None);
    let areas = match book {
        Sheets::Xlsx(book) => {
            stream(book, name, &mut grid)?;
            grid.hidden = excel::hidden_in_xlsx(bytes, name).unwrap_or_default();
            book.merge_cells_by_sheet_name(name).unwrap_or_default()
        }
        _ => {
            let range = book.worksheet_range(name).map_err(unreadable)?;
            let looks = open_document::looks(bytes, name).unwrap_or_default();
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                let row = top + row as u32;
                let column = left + column as u32;
                let shown = match looks.text(row, column) {
                    Some(text) => Shown::as_text(text, value),
                    None => Shown::under(None, value.clone()),
                };
                grid.put_number(row + 1, column + 1, shown.text.into(), shown.number)?;
            }
            match book {
                Sheets::Xls(book) => {
                    let index = book.sheet_names().iter().position(|other| other == name);
                    let hidden = index.and_then(|index| excel::hidden_in_xls(bytes, index));
                    grid.hidden = hidden.unwrap_or_default();
                    book.merge_cells_by_sheet_name(name).unwrap_or_default()
                }
                _ => {
                    grid.hidden = looks.hidden;
                    looks.merged
                }
            }
        }
    };
    for area in areas.iter().take(limits::ROWS) {
        merged::fill_down(&mut grid, area);
    }
    Ok(grid)
}

/// Cell by cell, so that one stray cell far from the rest costs nothing.
fn stream(book: &mut Xlsx<Cursor<&[u8]>>, name: &str, grid: &mut Grid) -> Result<(), Problem> {
    let counts_from_1904 = book.has_1904_epoch();
    let mut formats = BTreeMap::new();
    let mut unworked = BTreeMap::new();
    let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(cell) = cells.next_cell_with_formula().map_err(unreadable)? {
        if let (DataRef::Empty, Some(formula)) = (cell.value, cell.formula) {
            unworked.insert(cell.pos, formula);
        }
    }
    drop(cells);
    let mut cells = book.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let format = formats.entry(style).or_insert_with(|| {
            let format = cells.styles().get(style)?.number_format.as_ref()?;
            CellFormat::of(format, counts_from_1904)
        });
        let formula = unworked.get(&(row, column));
        let Shown { text, number } = match formula {
            Some(formula) => Shown::words(format!("={formula}")),
            None => Shown::under(format.as_ref(), cell.get_value().clone().into()),
        };
        grid.put_number(
            row.saturating_add(1),
            column.saturating_add(1),
            text.into(),
            number,
        )?;
        if formula.is_some() {
            grid.blame(
                Problem::error(
                    Code::FormulaFailed,
                    "this cell's formula was saved without its result",
                )
                .help(
                    "open the workbook in a spreadsheet program and save it, which works out \
                     every formula",
                ),
            );
        }
    }
    Ok(())
}
