//! One piece with changes that are not saved yet: its fields, its faces and its problems.

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::json;

use super::edits::{Address, Change, Form, OverridesDocument};
use super::open_game::OpenGame;
use super::pictures::PictureUse;
use super::session::Session;
use super::{gallery, problems};
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::base::report::Report;
use crate::model::fields::{Field, Value};
use crate::model::game::{Game, Kind, Piece, Set};
use crate::model::headers::{self, Purpose};
use crate::project::{PictureCheck, Project};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Edit {
    set: String,
    piece: String,
    #[serde(default)]
    fields: Vec<Typed>,
    /// Whether to save the changes in the deck's other versions too; with no `fields`, those saved
    /// earlier.
    #[serde(default)]
    in_all_versions: bool,
}

#[derive(Deserialize)]
struct Typed {
    key: String,
    form: Form,
    /// With none, the override is removed.
    text: Option<String>,
    /// The override as the page last saw it.
    saved: Option<String>,
}

impl Edit {
    fn find<'a>(&self, game: &'a Game) -> Result<(&'a Set, &'a Piece), Report> {
        let set = game
            .sets
            .iter()
            .find(|set| set.id == self.set && !matches!(set.kind, Kind::Rules { .. }));
        let found = set
            .and_then(|set| Some((set, set.pieces.iter().find(|piece| piece.id == self.piece)?)));
        found.ok_or_else(|| {
            let causes = game
                .problems
                .iter()
                .chain(set.iter().flat_map(|set| &set.problems));
            let mut errors: Vec<Problem> = causes
                .filter(|problem| problem.is_error())
                .cloned()
                .collect();
            let gone = || {
                Problem::error(
                    Code::UnknownPiece,
                    format!("`{}` is no longer in the game", excerpt(&self.piece)),
                )
            };
            errors.extend(errors.is_empty().then(gone));
            Report::new(errors, Vec::new())
        })
    }

    /// The changes that can be made, and why any other cannot.
    fn changes(&self, set: &Set, piece: &Piece) -> (Vec<Change>, Vec<Problem>) {
        let mut changes = Vec::new();
        let mut problems = Vec::new();
        for typed in &self.fields {
            let parse = |text: &str| {
                if typed.key == "count" && text.trim().is_empty() {
                    Err(Problem::error(Code::BadCount, "this needs a number")
                        .help("type how many copies to print, or 0 for none"))
                } else {
                    typed.form.parse(text)
                }
            };
            match typed.text.as_deref().map(parse).transpose() {
                Ok(value) => changes.push(Change {
                    address: Address::of(set, piece),
                    key: typed.key.clone(),
                    expected: Some(typed.saved.clone()),
                    value,
                }),
                Err(problem) => {
                    problems.push(problem.affects(set.affected(piece, Some(&typed.key))))
                }
            }
        }
        (changes, problems)
    }
}

/// The other versions of the deck that have this piece.
fn other_versions<'a>(
    game: &'a Game,
    set: &'a Set,
    piece: &'a Piece,
) -> impl Iterator<Item = &'a Set> {
    let is_version =
        |other: &&Set| other.id != set.id && other.place.identity() == set.place.identity();
    game.sets
        .iter()
        .filter(is_version)
        .filter(|other| other.pieces.iter().any(|own| own.id == piece.id))
}

pub(super) fn save(session: &Session, edit: &Edit) -> Result<(), Report> {
    let game = session.game.read().game;
    let (set, piece) = edit.find(&game)?;
    let (mut changes, problems) = edit.changes(set, piece);
    if !problems.is_empty() {
        return Err(Report::new(problems, Vec::new()));
    }
    let own = if changes.is_empty() {
        saved_changes(&session.game, set, piece)?
    } else {
        changes.clone()
    };
    for version in other_versions(&game, set, piece).filter(|_| edit.in_all_versions) {
        let there = |change: &Change| Change {
            address: Address::of(version, piece),
            expected: None,
            ..change.clone()
        };
        changes.extend(own.iter().map(there));
    }
    session.save(piece.name.clone(), &changes)
}

fn saved_changes(open: &OpenGame, set: &Set, piece: &Piece) -> Result<Vec<Change>, Problem> {
    let document = open.overrides.read()?.document()?;
    let address = Address::of(set, piece);
    let saved = |field: &Field| {
        let value = Some(document.get(&address, &field.key)?);
        Some(Change {
            address: address.clone(),
            key: field.key.to_string(),
            expected: None,
            value,
        })
    };
    Ok(piece.typed().filter_map(saved).collect())
}

pub(super) fn view(open: &OpenGame, edit: &Edit) -> Result<Value, Report> {
    // With no cache, so that typing never waits for a gallery that is being drawn.
    let saved = Project {
        cache: None,
        ..open.read()
    };
    let (set, piece) = edit.find(&saved.game)?;
    let address = Address::of(set, piece);
    let (changes, mut found) = edit.changes(set, piece);
    let Ok(on_disk) = open
        .overrides
        .read()
        .and_then(|contents| contents.document())
    else {
        return Err(Report::new(saved.game.problems.clone(), Vec::new())
            .and(open.overrides.unreadable().into()));
    };
    let mut document = on_disk.clone();
    changes
        .iter()
        .try_for_each(|change| document.apply(change).map(drop))?;
    let changed = (!changes.is_empty()).then(|| open.read_with(&document.to_string()));
    let project = changed.as_ref().unwrap_or(&saved);
    let (set, piece) = edit.find(&project.game)?;

    let mut fields = Vec::new();
    for (field, is_own) in editable(set, piece) {
        let is_number = |other: &Piece| {
            other
                .fields
                .get(&field.key)
                .is_some_and(|field| field.value.is_number())
        };
        let (form, text) = document
            .get(&address, &field.key)
            .map_or_else(|| Form::of_field(&field.json()), Form::of);
        let has_text = is_own || document.get(&address, &field.key).is_some();
        let form = match form {
            Form::Text if set.pieces.iter().any(is_number) => Form::Number,
            other => other,
        };
        fields.push(json!({
            "key": &*field.key,
            "label": headers::label(field),
            "form": form,
            "text": if has_text { text } else { String::new() },
            "saved": saved_text(&on_disk, &address, &field.key),
            "isOwn": has_text,
        }));
    }

    let index = set
        .pieces
        .iter()
        .position(|own| own.id == piece.id)
        .unwrap_or_default();
    let options = open.options.for_piece(set, piece);
    let preflight = project.preflight(&options, PictureCheck::Decoded)?;
    let faces = preflight
        .proofs
        .first()
        .map(|proof| gallery::faces(&preflight, proof, index))
        .unwrap_or_default();
    open.pictures
        .keep_faces(PictureUse::Editor, faces.iter().map(|face| &face.image));

    let report = preflight.report();
    found.extend(report.problems().iter().cloned().map(|mut problem| {
        problem.0.pieces.retain(|own| own.id == piece.id);
        problem
    }));
    found.retain(|problem| problem.is_error() || !problem.0.pieces.is_empty());
    let versions = other_versions(&project.game, set, piece);
    Ok(json!({
        "name": piece.name,
        "fields": fields,
        "faces": faces,
        "isBlank": faces.iter().any(|face| face.image.artwork.layers.is_empty()),
        "problems": problems::listed(&Report::new(found, Vec::new())),
        "shrunk": report.shrunk(),
        "versions": versions.map(|set| &set.title).collect::<Vec<_>>(),
    }))
}

fn saved_text(document: &OverridesDocument, address: &Address, key: &str) -> Option<String> {
    document.get(address, key).map(|value| Form::of(value).1)
}

/// The name, the count, the text, the row's other fields, the set's defaults, and then those that
/// only other pieces of its set have.
fn editable<'a>(set: &'a Set, piece: &'a Piece) -> impl Iterator<Item = (&'a Field, bool)> {
    let is_shared = |field: &Field| {
        let others = set
            .pieces
            .iter()
            .filter(|other| other.id != piece.id)
            .filter_map(|other| other.fields.get(&field.key));
        others
            .take(20)
            .any(|other| other.place.identity() == field.place.identity())
    };
    let mut own: Vec<&Field> = piece.typed().collect();
    own.sort_by_cached_key(|field| {
        (
            matches!(&*field.key, "origin" | "notes"),
            headers::purpose(field) != Purpose::Text,
            is_shared(field),
        )
    });
    let first = ["name", "count"]
        .into_iter()
        .filter_map(|key| piece.fields.get(key));
    let others = set
        .pieces
        .iter()
        .flat_map(Piece::typed)
        .filter(|field| piece.fields.get(&field.key).is_none());
    // A spreadsheet's `Qty` is `count` under another key.
    let is_twin = |field: &Field| {
        let is_exact = matches!(
            field.place,
            Place::Cell { column: 1.., .. } | Place::Text(..)
        );
        let twin = |key: &&str| *key != &*field.key && is_exact;
        let roles = ["name", "count", "id"]
            .into_iter()
            .filter(twin)
            .filter_map(|key| piece.fields.get(key));
        roles
            .into_iter()
            .any(|role| role.place.identity() == field.place.identity())
    };
    let mut seen = FxHashSet::from_iter(["id"]);
    let all = first
        .chain(own)
        .map(|field| (field, true))
        .chain(others.map(|field| (field, false)));
    all.filter(move |(field, _)| seen.insert(&field.key) && !is_twin(field))
}
