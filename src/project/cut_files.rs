//! The cut files that lie beside a PDF, and always match it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use super::disk;
use super::options::CutFile;
use crate::assets::files::{Entry, cause, folder_of, stem_of};
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::impose::Imposed;
use crate::output::cut::{Author, CutFormat};

/// Two for each distinct layout among the sheets of one PDF.
pub(super) fn make(laid: &[Imposed], paper: Size) -> Vec<CutFile> {
    let mut layouts = BTreeMap::new();
    let mut first_sheet = 1;
    for imposed in laid {
        for (lines, sheet) in imposed.cut_lines.iter().zip(first_sheet..) {
            let (_, sheets) = layouts.entry(lines.number).or_insert((lines, Vec::new()));
            sheets.push(sheet);
        }
        first_sheet += imposed.sheets;
    }
    let files = layouts.into_values().flat_map(|(lines, sheets)| {
        CutFormat::ALL.map(|format| CutFile {
            name: format!("cut-{}.{}", lines.number, format.ending()),
            sheets: sheets.clone(),
            bytes: format.write(lines, paper),
        })
    });
    files.collect()
}

/// Names `files` after the PDF, and writes them in place of its earlier ones. Those that cannot be
/// written are dropped.
pub(super) fn write(pdf: &Path, files: &mut Vec<CutFile>) -> Vec<Problem> {
    let mut problems = Vec::new();
    files.retain_mut(|file| {
        file.name = format!("{}-{}", stem_of(pdf), file.name);
        let outcome = disk::write(&pdf.with_file_name(&file.name), &file.bytes);
        outcome.map_err(|problem| problems.push(problem)).is_ok()
    });
    problems.extend(clear(pdf, files));
    problems
}

/// Removes the PDF's cut files but for `current`, and returns a note for each. One that has been
/// changed is only named.
pub(super) fn clear(pdf: &Path, current: &[CutFile]) -> Vec<Problem> {
    let start = format!("{}-cut-", stem_of(pdf));
    let format_of = |name: &str| {
        let (number, ending) = name.strip_prefix(&start)?.split_once('.')?;
        number.parse::<usize>().ok()?;
        CutFormat::ALL.into_iter().find(|it| it.ending() == ending)
    };
    let entries = fs::read_dir(folder_of(pdf)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| !current.iter().any(|file| file.name == *name))
        .collect();
    names.sort();
    let notes = names.iter();
    notes
        .filter_map(|name| remove(&pdf.with_file_name(name), format_of(name)?))
        .collect()
}

fn remove(path: &Path, format: CutFormat) -> Option<Problem> {
    let shown = path.display();
    let why = match format.author(&Entry::disk(path).text().ok()?.text) {
        Author::Stranger => return None,
        Author::Editor => "has been changed since cardpress wrote it".into(),
        Author::Cardpress => match fs::remove_file(path) {
            Ok(()) => {
                let message =
                    format!("removed {shown}, which is for the sheets of an earlier build");
                return Some(Problem::note(Code::OutOfDate, message));
            }
            Err(error) => format!("cannot be removed: {}", cause(&error)),
        },
    };
    let message = format!("{shown} is for the sheets of an earlier build, but {why}");
    Some(Problem::note(Code::OutOfDate, message).help("delete it, or keep it in another folder"))
}
