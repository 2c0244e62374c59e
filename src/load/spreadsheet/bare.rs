//! A spreadsheet with no `game.toml`, as a deck of plain cards.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::{add_rows, backs};
use crate::assets::files::{Census, Entry, Files, Wanted, is_bitmap};
use crate::base::names::listed;
use crate::base::problem::{Code, Place, Problem};
use crate::load::definition::{Definition, Naming};
use crate::load::options::OpenOptions;
use crate::load::{ids, keys};
use crate::model::fields::{Field, Fields};
use crate::model::headers::{self, Purpose};

/// `name` is the file's stem.
pub(crate) fn prototype(
    entry: &Entry,
    name: &str,
    files: &Files,
    options: &OpenOptions,
) -> Definition {
    let id = Some(ids::allowed_on_windows(&ids::made_safe(name)))
        .filter(|id| !id.is_empty())
        .unwrap_or_else(|| "cards".into());
    let naming = Naming {
        id,
        title: name.to_owned(),
        place: Place::File(entry.shown().into()),
    };
    let mut set = Definition::new(&keys::DECK, naming);
    add_rows(&mut set, entry, files, &Choices::of_bare_file(options));
    excuse_columns(&mut set, files);
    set
}

/// The built-in card shows every column, and nothing in one can stop it.
pub(super) fn excuse_columns(set: &mut Definition, files: &Files) {
    let mut columns: FxHashMap<&str, (Option<Wanted>, Vec<&Field>)> = FxHashMap::default();
    for field in set.rows.iter().flat_map(|row| row.fields.iter()) {
        let (wanted, cells) = columns
            .entry(&field.key)
            .or_insert_with(|| (names_files(field), Vec::new()));
        cells.extend(wanted.filter(|_| field.value != "").map(|_| field));
    }
    let pictures = Census::new(files, Wanted::Picture);
    for (key, (wanted, mut cells)) in columns.into_iter().collect::<BTreeMap<_, _>>() {
        set.read_keys.insert(key.to_owned());
        let Some(wanted) = wanted else { continue };
        let is_usable = |name: &str| match wanted {
            _ if name.contains("://") => false,
            Wanted::Template => is_template(name, key, files),
            _ => pictures.has(name),
        };
        if key == "back" {
            let worded = backs::worded(&cells, is_usable);
            set.problems
                .extend(worded.first().map(|first| backs::account(first)));
            set.worded_backs.extend(worded.into_iter().map(Field::text));
            cells.retain(|cell| !set.worded_backs.contains(&cell.text()));
        }
        let mut distinct: BTreeMap<String, &Field> = cells
            .into_iter()
            .rev()
            .map(|cell| (cell.text(), cell))
            .collect();
        distinct.retain(|name, cell| !cell.value.is_string() || !is_usable(name));
        if wanted == Wanted::Template {
            set.absent_templates.extend(distinct.keys().cloned());
        }
        // Links and nested values are a database's own business.
        distinct.retain(|name, cell| !name.contains("://") && cell.value.is_string());
        let Some(first) = distinct.values().min_by_key(|cell| cell.place.identity()) else {
            continue;
        };
        let header = first.header.as_deref().unwrap_or(key);
        let outcome = match key {
            "template" => "the built-in card is used",
            "back" => "no back is printed",
            _ => "no picture is printed",
        };
        let message =
            format!("the column `{header}` names files that are not here, so {outcome} for them");
        let hint = format!(
            "files are looked for beside the spreadsheet; missing: {}",
            listed(distinct.keys())
        );
        set.problems.push(
            Problem::note(Code::ColumnLeftOut, message)
                .at(first.place.clone())
                .help(hint),
        );
    }
    let remarks = set
        .rows
        .first()
        .and_then(|row| unprinted_remarks(&row.fields));
    set.problems.extend(remarks);
}

/// Says which columns are left off as the designer's own, but for one that is plainly called Notes.
fn unprinted_remarks(row: &Fields) -> Option<Problem> {
    let is_remark =
        |cell: &&Field| &*cell.key != "notes" && headers::purpose(cell) == Purpose::Remarks;
    let headers: Vec<&str> = row
        .iter()
        .filter(is_remark)
        .filter_map(|cell| cell.header.as_deref())
        .collect();
    let place = Place::File(row.iter().find(is_remark)?.place.file()?.into());
    let note = Problem::note(
        Code::ColumnLeftOut,
        format!(
            "the designer's remarks in {} are not printed",
            listed(headers)
        ),
    );
    Some(
        note.at(place)
            .help("to print such a column, give it another header"),
    )
}

fn names_files(cell: &Field) -> Option<Wanted> {
    match &*cell.key {
        "template" | "back" => Some(Wanted::Template),
        _ => (headers::purpose(cell) == Purpose::Picture).then_some(Wanted::Picture),
    }
}

/// A word that happens to be the name of a built-in icon is no template.
fn is_template(name: &str, key: &str, files: &Files) -> bool {
    let suits = |file: Entry| {
        (file.ending() == "svg" || is_bitmap(name))
            && (!file.is_built_in() || file.file_name().starts_with("plain-"))
    };
    (key == "back" && name.eq_ignore_ascii_case("none"))
        || (files.look_for(name, Wanted::Template, None)).is_some_and(suits)
}
