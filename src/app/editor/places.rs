//! Where a piece's field is written now, and where a change to it goes.

use toml_edit::Value;

use super::flashcards;
use super::subject::Subject;
use super::workspace::{FileRole, Workspace};
use crate::app::edits::{Form, Part, to_toml};
use crate::base::names::slug;
use crate::base::problem::Problem;
use crate::load::{FOR_ROW, RowCells, TableHeading, name_as_id, names_set};
use crate::model::framing::picture_key;
use crate::model::headers::{Purpose, purpose_of};
use crate::project::PictureCheck;

/// Which pieces a table is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// It is the piece's row in the `game.toml`.
    Row,
    /// It is the override that adds the piece.
    Addition,
    Piece,
    AllVersions,
    WholeSet,
}

/// A table that gives a piece some of its fields.
#[derive(Clone)]
pub(super) struct Layer {
    /// Its index in the workspace.
    pub file: usize,
    pub path: Vec<Part>,
    pub reach: Reach,
    pub is_shared: bool,
}

/// A field as it is written.
pub(super) struct Written {
    pub layer: Layer,
    /// It may end in a language's code.
    pub key: String,
    pub value: Value,
}

impl Written {
    pub fn text(&self) -> String {
        Form::of(self.value.clone()).1
    }
}

pub(super) fn path_of(heading: &TableHeading) -> Vec<Part> {
    let keys = [Some(&heading.set), heading.piece.as_ref()];
    keys.into_iter().flatten().cloned().map(Part::Key).collect()
}

/// Whether the field is in a language, as words are and a picture or a number is not.
fn is_worded(key: &str, value: &Value) -> bool {
    let is_look = matches!(
        purpose_of(key, key),
        Purpose::Picture | Purpose::Icon | Purpose::Color
    );
    let is_reserved = matches!(key, "id" | "count" | "template" | "back" | "plan" | "notes");
    let has_words = |text: &str| !text.starts_with('#') && !text.starts_with("{{");
    value.as_str().is_some_and(has_words) && !is_look && !is_reserved && picture_key(key).is_none()
}

/// Those that can be changed, with the one that wins first.
pub(super) fn layers(workspace: &Workspace, subject: Subject) -> Vec<Layer> {
    let tables = subject.of.record.tables.iter().rev();
    let tables = tables.filter(|table| table.piece.is_none_or(|index| index == subject.index));
    let overrides = tables.filter_map(|table| {
        Some(Layer {
            file: workspace.overrides_called(&table.heading.file)?,
            path: path_of(&table.heading),
            is_shared: table.is_shared,
            reach: match table.piece {
                None => Reach::WholeSet,
                Some(_) if table.adds => Reach::Addition,
                Some(_) if table.is_shared => Reach::AllVersions,
                Some(_) => Reach::Piece,
            },
        })
    });
    overrides.chain(row_layer(workspace, subject)).collect()
}

fn row_layer(workspace: &Workspace, subject: Subject) -> Option<Layer> {
    Some(Layer {
        file: workspace.index_of(FileRole::Game)?,
        path: workspace.row_path(subject)?,
        reach: Reach::Row,
        is_shared: subject.of.family().count() > 1,
    })
}

fn written_in(
    workspace: &Workspace,
    subject: Subject,
    layer: &Layer,
    key: &str,
) -> Option<Written> {
    let languages = &subject.of.reading.game().languages;
    let document = &workspace.files[layer.file].document;
    [languages.key(key), key.into()]
        .into_iter()
        .find_map(|key| {
            Some(Written {
                value: flashcards::as_typed(&key, document.get(&layer.path, &key)?),
                layer: layer.clone(),
                key,
            })
        })
}

/// What gives the piece that field, if that is in a file that can be changed.
pub(super) fn written(workspace: &Workspace, subject: Subject, key: &str) -> Option<Written> {
    let layers = layers(workspace, subject);
    (layers.iter()).find_map(|layer| written_in(workspace, subject, layer, key))
}

/// Whether removing it would change the game's own language, while another is shown.
pub(super) fn is_untranslated(workspace: &Workspace, subject: Subject, written: &Written) -> bool {
    let languages = &subject.of.reading.game().languages;
    workspace.chooses_files
        && languages.translation().is_some()
        && workspace.files[written.layer.file].role != FileRole::Translation
        && languages.split(&written.key).is_none()
        && is_worded(&written.key, &written.value)
}

/// Gives the piece that value. With `may_share`, its other versions may get it too.
pub(super) fn set(
    workspace: &mut Workspace,
    subject: Subject,
    key: &str,
    value: Value,
    may_share: bool,
) -> Result<(), Problem> {
    let languages = &subject.of.reading.game().languages;
    let old = written(workspace, subject, key);
    let is_overridden = |subject: Subject| {
        written(workspace, subject, key).is_some_and(|own| own.layer.reach != Reach::Row)
    };
    let is_translated = languages.translation().is_some() && is_worded(key, &value);
    let is_free = |layer: &Layer| may_share || !layer.is_shared;
    let row = row_layer(workspace, subject).filter(is_free);
    let row =
        row.filter(|_| !is_overridden(subject) && !subject.other_versions().any(is_overridden));
    let in_place = old.as_ref().map(|old| &old.layer);
    let in_place = in_place.filter(|layer| layer.reach != Reach::Row);
    let translation = workspace.index_of(FileRole::Translation);
    let file = translation.filter(|_| is_translated);
    let file = file.or(in_place.map(|layer| layer.file)).unwrap_or(0);
    let in_place = in_place.filter(|layer| layer.file == file && layer.reach != Reach::WholeSet);
    let layer = match row.or(in_place.cloned().filter(is_free)) {
        Some(layer) => layer,
        None => own_layer(workspace, subject, file),
    };

    let is_in_language = workspace.files[layer.file].role == FileRole::Translation;
    let written_key = match written_in(workspace, subject, &layer, key) {
        _ if is_translated && workspace.chooses_files && !is_in_language => languages.key(key),
        Some(old) => old.key,
        None => key.into(),
    };
    if layer.reach == Reach::Row && key == "name" && !is_translated {
        keep_id(workspace, subject, &layer, &value)?;
    }
    write(workspace, subject, &layer, &written_key, value)
}

/// Also notes which spreadsheet row the table is for, so that it follows the row.
pub(super) fn write(
    workspace: &mut Workspace,
    subject: Subject,
    layer: &Layer,
    key: &str,
    value: Value,
) -> Result<(), Problem> {
    let is_by_id = layer.path.last() == Some(&Part::Key(subject.piece.id.clone()));
    let wants_cells = (workspace.chooses_files && !subject.has_typed_id()) || !is_by_id;
    let document = &mut workspace.files[layer.file].document;
    let value = flashcards::as_written(subject.of.set, key, value);
    document.set(&layer.path, key, value)?;
    let has_cells = document.get(&layer.path, FOR_ROW).is_some();
    if (wants_cells || has_cells || subject.is_known_by_order())
        && let Some(cells) = RowCells::of(&subject.of.record.rows, subject.index)
    {
        document.set(&layer.path, FOR_ROW, to_toml(&cells.written()))?;
    }
    Ok(())
}

/// The table that is for this piece alone in that overrides file, which need not exist yet.
pub(super) fn own_layer(workspace: &Workspace, subject: Subject, file: usize) -> Layer {
    let is_own =
        |layer: &Layer| layer.file == file && !layer.is_shared && layer.reach != Reach::WholeSet;
    let known = layers(workspace, subject).into_iter().find(is_own);
    known.unwrap_or_else(|| {
        let id = &subject.of.set.id;
        let top = workspace.files[file].document.table(&[]);
        let keys = top.into_iter().flat_map(|top| top.iter());
        let spelt = keys.filter(|(key, item)| names_set(key, id) && item.is_table_like());
        let set = spelt.last().map_or(&**id, |(key, _)| key);
        let piece = subject.of.has_rows().then(|| Part::Key(label(subject)));
        Layer {
            file,
            path: std::iter::once(set.into()).chain(piece).collect(),
            reach: Reach::Piece,
            is_shared: false,
        }
    })
}

/// The piece's key in a new heading. It is its id, unless that would lead to another row one day,
/// or is taken by a table that has followed its row elsewhere.
fn label(subject: Subject) -> String {
    let id = &subject.piece.id;
    let Some(row) = subject.spreadsheet_row() else {
        return id.clone();
    };
    let record = subject.of.record;
    let others = record.tables.iter();
    let others = others.filter(|table| table.piece != Some(subject.index));
    let strays = subject.of.reading.ledger.strays.iter();
    let headings = (others.map(|table| &table.heading)).chain(strays.map(|(heading, _)| heading));
    let taken: Vec<&String> = headings.flat_map(|heading| &heading.piece).collect();
    let is_free = |label: &String| !taken.contains(&label);
    let is_shared_name = name_as_id(row) == *id && subject.is_known_by_order();
    let plain = Some(id.clone()).filter(|id| !is_shared_name && is_free(id));
    plain.unwrap_or_else(|| {
        let mut lettered = (1..).map(|number| format!("{id}-edit-{number}"));
        lettered.find(is_free).unwrap_or_default()
    })
}

/// Removes what gives the piece that field. Its other versions keep theirs, unless `may_share`.
pub(super) fn unset(
    workspace: &mut Workspace,
    subject: Subject,
    key: &str,
    may_share: bool,
) -> Result<(), Problem> {
    let mut is_first = true;
    while let Some(old) = written(workspace, subject, key) {
        let is_override = matches!(old.layer.reach, Reach::Piece | Reach::AllVersions);
        if !(is_override || is_first) || is_untranslated(workspace, subject, &old) {
            break;
        }
        is_first = false;
        if old.layer.reach == Reach::AllVersions && !may_share {
            for other in subject.other_versions() {
                let theirs = written(workspace, other, key);
                if theirs.is_some_and(|theirs| theirs.layer.path == old.layer.path) {
                    let own = own_layer(workspace, other, old.layer.file);
                    write(workspace, other, &own, &old.key, old.value.clone())?;
                }
            }
        }
        let document = &mut workspace.files[old.layer.file].document;
        if document.remove(&old.layer.path, &old.key).is_none() {
            break;
        }
        if document
            .table(&old.layer.path)
            .is_some_and(|table| table.len() == 1)
        {
            document.remove(&old.layer.path, FOR_ROW);
        }
    }
    Ok(())
}

/// The tables of any open overrides file that have the piece's id in their heading.
pub(super) fn tables_naming(workspace: &Workspace, subject: Subject) -> Vec<(usize, Vec<Part>)> {
    let id = &subject.piece.id;
    let is_piece = |key: &&str| key.eq_ignore_ascii_case(id) || slug(key) == *id;
    let mut found = Vec::new();
    for (index, file) in workspace.files.iter().enumerate() {
        let top = file
            .document
            .table(&[])
            .filter(|_| file.role != FileRole::Game);
        for (set, pieces) in top.into_iter().flat_map(|top| top.iter()) {
            let mut family = subject.of.family();
            let is_set = names_set(set, &subject.of.record.family)
                || family.any(|version| names_set(set, &version.set.id));
            let pieces = pieces.as_table_like().filter(|_| is_set);
            let keys = pieces.into_iter().flat_map(|pieces| pieces.iter());
            let keys = keys.map(|(key, _)| key).filter(is_piece);
            found.extend(keys.map(|piece| (index, vec![set.into(), piece.into()])));
        }
    }
    found
}

/// An id is made from the name, so a row that is renamed is told its old id if anything needs that.
fn keep_id(
    workspace: &mut Workspace,
    subject: Subject,
    row: &Layer,
    name: &Value,
) -> Result<(), Problem> {
    let old = &subject.piece.id;
    let new = slug(&Form::of(name.clone()).1);
    if subject.has_typed_id() || !subject.of.has_rows() || new == *old {
        return Ok(());
    }
    let is_taken = subject
        .of
        .pieces()
        .any(|other| other.piece.id.eq_ignore_ascii_case(&new));
    let is_needed = workspace.is_trial
        || new.is_empty()
        || is_taken
        || !workspace
            .new_ids
            .insert((subject.of.record.family.clone(), new))
        || !tables_naming(workspace, subject).is_empty()
        || uses_ids(workspace, subject);
    if is_needed {
        workspace
            .game_file_mut()?
            .set(&row.path, "id", old.into())?;
    }
    Ok(())
}

/// Whether a picture's name, a reference or anything else may be made from the set's ids.
fn uses_ids(workspace: &mut Workspace, subject: Subject) -> bool {
    let set = subject.of.set;
    let options = workspace.open.options.for_piece(set, subject.piece);
    let is_read = || {
        let preflight = (subject.of.reading.project).preflight(&options, PictureCheck::Skimmed);
        let proof = preflight.as_ref().ok().and_then(|run| run.proofs.first());
        let names = proof.and_then(|proof| proof.names_read.as_ref());
        names.is_none_or(|names| names.contains("id"))
    };
    *workspace.uses_ids.entry(set.id.clone()).or_insert_with(|| {
        subject.of.reading.game().has_references || set.read_keys.contains("id") || is_read()
    })
}
