//! One piece with changes that are not saved yet: its fields, its faces and its problems.

use serde_json::{Value, json};

use super::art;
use super::columns::{self, Column};
use super::fields::{self, Edit};
use super::memory::DraftMemory;
use super::places::{self, Reach, Written};
use super::subject::Subject;
use super::workspace::Workspace;
use crate::app::background::drop_in_background;
use crate::app::edits::Form;
use crate::app::open_game::OpenGame;
use crate::app::pictures::PictureUse;
use crate::app::{gallery, problems};
use crate::base::report::Report;
use crate::model::headers::{self, Purpose};
use crate::project::PictureCheck;

pub(crate) fn view(memory: &DraftMemory, open: &OpenGame, edit: &Edit) -> Result<Value, Report> {
    let (mut workspace, saved) = memory.open(open, edit.in_game)?;
    workspace.is_trial = true;
    let subject = saved.find(&edit.piece)?;
    let mut columns = offered(subject, edit);
    let on_disk = |key: &str| places::written(&workspace, subject, key);
    let framing = art::framing_keys(subject, &edit.fields);
    let keys = columns
        .iter()
        .map(|(own, _)| own.key.clone())
        .chain(framing);
    let on_disk: Vec<(Written, String)> =
        keys.filter_map(|key| Some((on_disk(&key)?, key))).collect();
    let at_stake = at_stake(&workspace, subject, edit);
    let file = file_of(&workspace, subject);

    let mut found = fields::apply(&mut workspace, subject, &edit.fields, edit.in_all_versions)?;
    let changed = (!edit.fields.is_empty()).then(|| workspace.read(&saved));
    let changed = changed.transpose()?;
    let reading = changed.as_ref().unwrap_or(&saved);
    let now = reading
        .same_as(&subject)
        .map_or_else(|| reading.find(&edit.piece), Ok)?;
    let (set, piece) = (now.of.set, now.piece);

    let options = open.options.for_piece(set, piece);
    let preflight = reading.project.preflight(&options, PictureCheck::Decoded)?;
    let proof = preflight.proofs.first();
    let faces = proof.map(|proof| gallery::faces(&preflight, proof, now.index));
    let faces = faces.unwrap_or_default();
    let crop = art::crop(&preflight, now).filter(|_| edit.in_game);
    let images = faces.iter().map(|face| &face.image);
    let images = images.chain(crop.iter().map(|crop| &crop.source.image));
    open.pictures.keep_faces(PictureUse::Editor, images);
    for key in crop.iter().flat_map(art::Crop::keys) {
        if columns.iter().all(|(own, _)| own.key != key) {
            columns.push((Column::new(set, &key), false));
        }
    }

    let field = |(column, is_usual): &(Column, bool)| {
        let key = &*column.key;
        let before = on_disk
            .iter()
            .find(|(_, own)| own == key)
            .map(|(own, _)| own);
        let written = places::written(&workspace, subject, key);
        let (form, text) = shown(now, column, written.as_ref()).unzip();
        let before_reach = before.filter(|own| !places::is_untranslated(&workspace, subject, own));
        json!({
            "key": key,
            "label": column.label,
            "form": form.unwrap_or(column.form),
            "palette": column.palette,
            "isOwn": text.is_some() || *is_usual,
            "text": text.unwrap_or_default(),
            "saved": before.map(Written::text),
            "override": before_reach.and_then(|own| match own.layer.reach {
                Reach::Piece | Reach::AllVersions => Some("piece"),
                Reach::WholeSet => Some("set"),
                Reach::Row | Reach::Addition => None,
            }),
        })
    };

    let report = preflight.report();
    found.extend(report.problems().iter().cloned().map(|mut problem| {
        problem.0.pieces.retain(|own| own.id == piece.id);
        problem
    }));
    // An edit that has lost its own piece is no fault of this one.
    found.retain(|own| (own.is_error() && !gallery::is_stray(own)) || !own.0.pieces.is_empty());
    let versions = subject.other_versions().map(|other| &other.of.set.title);
    let draft = json!({
        "id": subject.piece.id,
        "row": subject.row_digest(),
        "name": piece.name,
        "fields": columns.iter().map(field).collect::<Value>(),
        "faces": faces,
        "isBlank": faces.iter().any(|face| face.image.artwork.layers.is_empty())
            || found.iter().any(gallery::spoils_picture),
        "crop": crop,
        "problems": problems::listed(&Report::new(found, Vec::new())),
        "shrunk": report.shrunk(),
        "versions": versions.collect::<Vec<_>>(),
        "atStake": at_stake,
        "file": file,
    });
    drop(preflight);
    open.caches().drafts.sweep();
    drop_in_background((changed, workspace.files));
    memory.prepare();
    Ok(draft)
}

/// Each with whether it is shown although the piece does not have it.
fn offered(subject: Subject, edit: &Edit) -> Vec<(Column, bool)> {
    let (set, piece) = (subject.of.set, subject.piece);
    let mut all: Vec<Column> = columns::editable(set, piece)
        .map(|(field, _)| Column::of(set, field))
        .collect();
    let mut usual = Vec::new();
    if edit.in_game {
        all.extend(columns::suggested(set, piece, &all));
        usual = columns::suggested(set, piece, &[]);
    }
    for typed in &edit.fields {
        if all.iter().all(|own| own.key != typed.key) {
            all.push(Column::new(set, &typed.key));
        }
    }
    // They keep their order, whichever of them a piece has.
    let rank = |own: &Column| usual.iter().position(|usual| usual.key == own.key);
    if !usual.is_empty() {
        all.sort_by_key(|own| match headers::purpose_of(&own.key, &own.label) {
            _ if matches!(&*own.key, "name" | "count") => 0,
            Purpose::Text => 1,
            _ => rank(own).map_or(usize::MAX, |rank| rank + 1),
        });
    }
    let is_usual = |column: &Column| usual.iter().any(|own| own.key == column.key);
    all.iter().map(|own| (own.clone(), is_usual(own))).collect()
}

/// The form and text for a field's box, if the piece has the field. What is written for this piece
/// is shown as it is written, with any `{{ }}`.
pub(super) fn shown(
    subject: Subject,
    column: &Column,
    written: Option<&Written>,
) -> Option<(Form, String)> {
    let piece = subject.piece;
    let mut fields = piece
        .replaced
        .as_deref()
        .into_iter()
        .chain(piece.fields.iter());
    let (form, text) = match written.filter(|own| own.layer.reach != Reach::WholeSet) {
        Some(written) => Form::of(written.value.clone()),
        None => Form::of_field(&fields.find(|own| *own.key == column.key)?.json()),
    };
    let is_number = form == Form::Text && column.form == Form::Number;
    Some((if is_number { Form::Number } else { form }, text))
}

/// The fields in which another version has a wording of its own, which sharing would replace.
fn at_stake(workspace: &Workspace, subject: Subject, edit: &Edit) -> Vec<String> {
    let mine = fields::own_overrides(workspace, subject);
    let theirs = subject.other_versions();
    let theirs = theirs.flat_map(|other| fields::own_overrides(workspace, other));
    let text = |value: &toml_edit::Value| Form::of(value.clone()).1;
    let differs = |key: &String, value: &toml_edit::Value| {
        let typed = edit.fields.iter().find(|typed| typed.key == *key);
        let earlier = || {
            mine.iter()
                .find(|own| own.1 == *key)
                .map(|own| Some(text(&own.2)))
        };
        let shared = typed.map(|typed| typed.text.clone()).or_else(earlier);
        shared.is_some_and(|shared| shared != Some(text(value)))
    };
    let keys = theirs.filter(|(_, key, value)| differs(key, value));
    let mut keys: Vec<String> = keys.map(|(_, key, _)| key).collect();
    keys.sort();
    keys.dedup();
    keys
}

/// The name of the file that the piece is written in, if the page can change or delete it there.
fn file_of(workspace: &Workspace, subject: Subject) -> Option<String> {
    let layers = places::layers(workspace, subject).into_iter();
    let mut own = layers.filter(|layer| matches!(layer.reach, Reach::Row | Reach::Addition));
    Some(workspace.files[own.next()?.file].file.entry.file_name())
}
