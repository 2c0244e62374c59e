//! The fields that a piece is offered for editing, and what each holds.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::app::edits::Form;
use crate::base::problem::Place;
use crate::model::auto::is_color_code;
use crate::model::fields::Field;
use crate::model::framing::picture_key;
use crate::model::game::{Kind, Piece, Set};
use crate::model::headers::{self, Purpose};

/// A field of a piece, or a column of a set's table.
#[derive(Clone, Serialize)]
pub(super) struct Column {
    pub key: String,
    pub label: String,
    pub form: Form,
    /// What it can be picked from: `icon`, `color` or `picture`.
    pub palette: Option<&'static str>,
}

impl Column {
    /// `field` is that of any piece of the set.
    pub fn of(set: &Set, field: &Field) -> Self {
        let fields = set.pieces.iter();
        let mut fields = fields.filter_map(|piece| piece.fields.get(&field.key));
        let purpose = headers::purpose(field);
        let form = match Form::of_field(&field.json()).0 {
            _ if field.key.ends_with("_zoom") => Form::Number,
            Form::Text if purpose == Purpose::Cost => Form::Number,
            Form::Text if fields.any(|other| other.value.is_number()) => Form::Number,
            form => form,
        };
        let palette = match purpose {
            _ if form != Form::Text || picture_key(&field.key).is_some() => None,
            Purpose::Picture => Some("picture"),
            Purpose::Icon => Some("icon"),
            Purpose::Color => Some("color"),
            _ if field.key.ends_with("_icon") => Some("icon"),
            _ if field.key.ends_with("_color") || is_color_code(&field.text()) => Some("color"),
            _ => None,
        };
        Self {
            key: field.key.to_string(),
            label: headers::label(field),
            form,
            palette,
        }
    }

    /// One that no piece need have yet.
    pub fn new(set: &Set, key: &str) -> Self {
        Self::of(set, &Field::new(key, "", Place::Nowhere))
    }
}

/// Whether its front is drawn by a built-in template, which has a place for any field.
pub(super) fn is_themed(piece: &Piece) -> bool {
    let front = piece.faces.first();
    front.is_some_and(|front| front.template.name.starts_with("plain-"))
}

/// What a built-in template would show, and no field of the set is for yet.
pub(super) fn suggested(set: &Set, piece: &Piece, known: &[Column]) -> Vec<Column> {
    let keys: &[&str] = match set.kind {
        _ if !is_themed(piece) => &[],
        Kind::Deck => &["text", "type", "cost", "icon", "color", "flavor"],
        Kind::Map | Kind::Dice { .. } => &["color"],
        _ => &["icon", "color"],
    };
    let purpose = |key: &str| headers::purpose_of(key, key);
    let is_new = |key: &&&str| known.iter().all(|own| purpose(&own.key) != purpose(key));
    let keys = keys.iter().filter(is_new);
    keys.map(|key| Column::new(set, key)).collect()
}

/// The name, the count, the text, the row's other fields, the set's defaults, and then those that
/// only other pieces of its set have.
pub(super) fn editable<'a>(
    set: &'a Set,
    piece: &'a Piece,
) -> impl Iterator<Item = (&'a Field, bool)> {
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
