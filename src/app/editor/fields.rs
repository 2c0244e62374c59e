//! What has been typed into a piece's fields, and making those changes.

use serde::Deserialize;
use toml_edit::Value;

use super::places::{self, Reach};
use super::subject::{Named, Subject};
use super::workspace::Workspace;
use crate::app::edits::Form;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::FOR_ROW;

/// Keys that say what a row or a table is, and are no fields of a piece.
pub(super) const NO_FIELDS: &[&str] = &["", "id", "each", "add", FOR_ROW];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Edit {
    #[serde(flatten)]
    pub piece: Named,
    #[serde(default)]
    pub fields: Vec<Typed>,
    /// Whether the deck's other versions get these changes too, and those saved earlier.
    #[serde(default)]
    pub in_all_versions: bool,
    /// Whether the changes may go in the `game.toml`.
    #[serde(default)]
    pub in_game: bool,
}

#[derive(Deserialize)]
pub(crate) struct Typed {
    pub key: String,
    form: Form,
    /// With none, the override is removed.
    pub text: Option<String>,
    /// What was written for the field when the page last saw it.
    saved: Option<String>,
}

impl Typed {
    pub fn value(&self) -> Result<Option<Value>, Problem> {
        if NO_FIELDS.contains(&&*self.key) {
            let message = format!("a field cannot be called `{}`", self.key);
            return Err(Problem::error(Code::BadValue, message).help("give it another name"));
        }
        match self.text.as_deref() {
            Some(text) if self.key == "count" && text.trim().is_empty() => {
                Err(Problem::error(Code::BadCount, "this needs a number")
                    .help("type how many copies to print, or 0 for none"))
            }
            text => text.map(|text| self.form.parse(text)).transpose(),
        }
    }

    /// Whether the field holds something that the page neither saw nor would write itself.
    fn is_overtaken(&self, workspace: &Workspace, subject: Subject) -> bool {
        let now = places::written(workspace, subject, &self.key).map(|now| now.text());
        let mine = self.value().ok().flatten().map(|value| Form::of(value).1);
        now != self.saved && now != mine
    }
}

/// Makes the changes that can be made, and says why any other cannot.
pub(super) fn apply(
    workspace: &mut Workspace,
    subject: Subject,
    fields: &[Typed],
    in_all_versions: bool,
) -> Result<Vec<Problem>, Problem> {
    let mut refused = Vec::new();
    let others = subject.other_versions().filter(|_| in_all_versions);
    let others: Vec<Subject> = others.collect();
    if in_all_versions {
        share_earlier(workspace, subject, fields)?;
    }
    for typed in fields {
        let key = &*typed.key;
        let value = match typed.value() {
            Ok(value) => value,
            Err(problem) => {
                refused.push(problem.affects(subject.of.set.affected(subject.piece, Some(key))));
                continue;
            }
        };
        for (index, &subject) in std::iter::once(&subject).chain(&others).enumerate() {
            let now = places::written(workspace, subject, key);
            match value.clone() {
                Some(value) => places::set(workspace, subject, key, value, in_all_versions)?,
                // What the override stood over is not the next thing to remove.
                None if index > 0 && now.is_none_or(|now| now.layer.reach != Reach::Piece) => {}
                None => places::unset(workspace, subject, key, in_all_versions)?,
            }
        }
    }
    Ok(refused)
}

/// The overrides that only this version has, each with its file's index.
pub(super) fn own_overrides(
    workspace: &Workspace,
    subject: Subject,
) -> Vec<(usize, String, Value)> {
    let mut found = Vec::new();
    for layer in places::layers(workspace, subject).iter().rev() {
        let document = &workspace.files[layer.file].document;
        let table = document
            .table(&layer.path)
            .filter(|_| layer.reach == Reach::Piece);
        let keys = table.into_iter().flat_map(|table| table.iter());
        for (key, _) in keys.filter(|(key, _)| !NO_FIELDS.contains(key)) {
            let value = document.get(&layer.path, key);
            found.extend(value.map(|value| (layer.file, key.to_owned(), value)));
        }
    }
    found
}

fn share_earlier(
    workspace: &mut Workspace,
    subject: Subject,
    typed: &[Typed],
) -> Result<(), Problem> {
    let mut earlier = own_overrides(workspace, subject);
    earlier.retain(|(_, key, _)| typed.iter().all(|typed| typed.key != *key));
    for other in subject.other_versions() {
        for (file, key, value) in &earlier {
            let layer = places::own_layer(workspace, other, *file);
            places::write(workspace, other, &layer, key, value.clone())?;
        }
    }
    Ok(())
}

pub(super) fn refuse_overtaken(
    workspace: &Workspace,
    subject: Subject,
    fields: &[Typed],
) -> Result<(), Problem> {
    let Some(typed) = fields
        .iter()
        .find(|own| own.is_overtaken(workspace, subject))
    else {
        return Ok(());
    };
    let key = excerpt(&typed.key);
    let message = format!(
        "`{key}` of {} has been changed somewhere else",
        subject.piece.name
    );
    Err(Problem::error(Code::EditConflict, message)
        .affects(subject.of.set.affected(subject.piece, Some(&typed.key)))
        .help("choose which of the two to keep"))
}

/// Makes all of the changes, or fails.
pub(super) fn save(workspace: &mut Workspace, subject: Subject, edit: &Edit) -> Result<(), Report> {
    refuse_overtaken(workspace, subject, &edit.fields)?;
    let refused = apply(workspace, subject, &edit.fields, edit.in_all_versions)?;
    if refused.is_empty() {
        return Ok(());
    }
    Err(Report::new(refused, Vec::new()))
}
