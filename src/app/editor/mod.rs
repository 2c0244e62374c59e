//! What the Pieces view can look at closely, and change.
//!
//! Every change is made to a `workspace`, which is the game's files in memory. It is then either
//! drawn, as a `draft`, or written as one step that can be undone.

mod art;
mod columns;
mod draft;
mod fields;
mod flashcards;
mod fonts;
mod memory;
mod palettes;
mod pieces;
mod places;
mod sets;
mod settings;
mod strays;
mod subject;
mod table;
mod workspace;

use serde::Deserialize;
use serde_json::{Value, json};

pub(super) use self::draft::view;
use self::fields::Edit;
pub(super) use self::memory::DraftMemory;
pub(super) use self::palettes::{icons, themes};
pub(super) use self::settings::view as settings;
pub(super) use self::strays::list as strays;
use self::subject::{Named, Reading};
pub(super) use self::table::{headers, view as table};
use self::workspace::Workspace;
use super::edits::Direction;
use super::session::Session;
use super::upload::Upload;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;

/// A request, with the name of the tab that can undo it.
#[derive(Deserialize)]
pub(super) struct FromTab<T> {
    #[serde(default)]
    tab: String,
    #[serde(flatten)]
    request: T,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
pub(super) enum Action {
    AddPiece { set: String },
    CopyPiece(Named),
    DeletePiece(Named),
    AddSet(sets::NewSet),
    CopySet { set: String },
    DeleteSet { set: String },
    Table(table::Changes),
    Setting(settings::Change),
    Stray(strays::Verdict),
}

/// Runs `work` on the files as they are, and saves the result. It returns the step's label, and
/// the answer for the page.
fn saving(
    session: &Session,
    tab: &str,
    writes_game: bool,
    work: impl Fn(&mut Workspace, &Reading) -> Result<(String, Value), Report>,
) -> Result<Value, Report> {
    let mut answer = Value::Null;
    session.change(|histories| {
        histories.save(tab, || {
            let (mut workspace, saved) = Workspace::open(&session.game, writes_game)?;
            let label;
            (label, answer) = work(&mut workspace, &saved)?;
            Ok((label, workspace.into_changes()?))
        })
    })?;
    Ok(answer)
}

/// Saves a piece's fields, and answers with its id, which a new name may have changed.
pub(super) fn save(session: &Session, edit: &FromTab<Edit>) -> Result<Value, Report> {
    let FromTab { tab, request: edit } = edit;
    saving(session, tab, edit.in_game, |workspace, saved| {
        let subject = saved.find(&edit.piece)?;
        fields::save(workspace, subject, edit)?;
        let changed = workspace.read(saved)?;
        let id = changed.same_as(&subject).map(|now| now.piece.id.clone());
        Ok((subject.piece.name.clone(), json!({ "piece": id })))
    })
}

pub(super) fn act(session: &Session, action: &FromTab<Action>) -> Result<Value, Report> {
    saving(session, &action.tab, true, |workspace, saved| {
        let outcome = match &action.request {
            Action::AddPiece { set } => pieces::add(workspace, saved, set),
            Action::CopyPiece(piece) => pieces::copy(workspace, saved, piece),
            Action::DeletePiece(piece) => pieces::delete(workspace, saved, piece),
            Action::AddSet(set) => sets::add(workspace, saved, set),
            Action::CopySet { set } => sets::copy(workspace, saved, set),
            Action::DeleteSet { set } => sets::delete(workspace, saved, set),
            Action::Table(changes) => table::save(workspace, saved, changes),
            Action::Setting(change) => settings::save(workspace, saved, change),
            Action::Stray(verdict) => return strays::settle(workspace, saved, verdict),
        }?;
        workspace.read(saved)?.refuse_errors_beyond(saved)?;
        Ok(outcome)
    })
}

/// Puts the picture that is uploaded on a piece.
pub(super) fn add_picture(session: &Session, body: &[u8]) -> Result<Value, Report> {
    let upload = Upload::read(body)?;
    let header = FromTab::<art::Target>::deserialize(&upload.header);
    let (Ok(header), [file]) = (header, &upload.files[..]) else {
        return Err(Problem::error(Code::BadValue, "a piece takes one picture at a time").into());
    };
    saving(session, &header.tab, true, |workspace, saved| {
        art::put(workspace, saved, &header.request, file)
    })
}

pub(super) fn add_fonts(session: &Session, body: &[u8]) -> Result<Value, Report> {
    let upload = Upload::read(body)?;
    let tab = upload.header["tab"].as_str().unwrap_or_default();
    saving(session, tab, true, |workspace, _| {
        fonts::add(workspace, &upload.files)
    })
}

/// A request that names no tab, or has no body at all, is of the same one as every other such.
pub(super) fn step(session: &Session, body: &[u8], direction: Direction) -> Result<Value, Report> {
    let body: Value = serde_json::from_slice(body).unwrap_or_default();
    let tab = body["tab"].as_str().unwrap_or_default();
    let label = session.change(|histories| histories.step(tab, direction))?;
    Ok(json!({ "label": label }))
}

#[derive(Deserialize)]
pub(super) struct Replaced {
    restores: bool,
}

pub(super) fn settle_replaced(
    session: &Session,
    answer: &FromTab<Replaced>,
) -> Result<Value, Report> {
    session.change(|histories| histories.settle_replaced(&answer.tab, answer.request.restores))?;
    Ok(json!({}))
}

#[derive(Deserialize)]
pub(super) struct Language {
    code: Option<String>,
}

pub(super) fn choose_language(session: &Session, language: Language) -> Result<Value, Report> {
    session.change(|_| session.game.choose_language(language.code))?;
    Ok(json!({}))
}
