//! Changes that are not worth a reprint, such as a new version stamp or collector number.
//!
//! The record keeps the short values that each piece was printed with. To overlook a field, the
//! piece is composed again with its old value, and that look is compared with the record's.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::inventory::look_of;
use super::preflight::Preflight;
use crate::base::digest::Digest;
use crate::base::names::{excerpt, field_key, nearest};
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::check::Proof;
use crate::model::fields::{Field, Fields, Value, weight_of};
use crate::model::game::{Game, Kind, Origin, Piece, Set};
use crate::model::words::Wording;

const NUMBER: &str = "piece.number";
const OF: &str = "piece.of";
/// The record keeps a longer value only if it is overlooked already.
const SHORT_BYTES: usize = 24;

/// The values that a set was printed with.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct PrintedValues {
    game: BTreeMap<String, Value>,
    rows: usize,
    /// The keys that any piece had.
    keys: Vec<String>,
    /// By id: its number, and its value for each of `keys`, which is null if it was not kept.
    pieces: BTreeMap<String, (usize, Vec<Value>)>,
}

/// The keys of the fields that the game and the command overlook.
pub(super) fn keys(game: &Game, named: &[String]) -> Vec<String> {
    let pieces = || game.sets.iter().flat_map(|set| &set.pieces);
    let key = |name: &String| {
        let is_key = [NUMBER, OF].contains(&&**name) || pieces().any(|piece| has(piece, name));
        if is_key {
            name.clone()
        } else {
            field_key(name)
        }
    };
    game.overlooked.iter().chain(named).map(key).collect()
}

fn has(piece: &Piece, key: &str) -> bool {
    piece
        .fields
        .get(key)
        .or(piece.origin.wording.fields.get(key))
        .is_some()
}

/// The error for the first of `keys` that nothing in the game has.
pub(super) fn refuse_unknown(keys: &[String], game: &Game) -> Result<(), Problem> {
    let pieces = || game.sets.iter().flat_map(|set| &set.pieces);
    let is_unknown =
        |key: &&String| ![NUMBER, OF].contains(&&***key) && !pieces().any(|piece| has(piece, key));
    let Some(key) = keys.iter().find(is_unknown) else {
        return Ok(());
    };
    let firsts = game.sets.iter().filter_map(|set| set.pieces.first());
    let fields = firsts.flat_map(|piece| {
        piece
            .fields
            .iter()
            .chain(piece.origin.wording.fields.iter())
    });
    let known = fields.map(|field| &*field.key).chain([NUMBER, OF]);
    let message = format!("there is no field `{}` to overlook", excerpt(key));
    Err(Problem::error(Code::MissingField, message).suggest(
        nearest(key, known),
        format!("name a field, or `{NUMBER}` or `{OF}` for collector numbers"),
    ))
}

/// A booklet's proof has its pages, in place of the piece that they were made from.
fn as_written<'a>(proof: &'a Proof, game: &'a Game) -> &'a Set {
    let own = game.sets.iter().find(|set| set.id == proof.set.id);
    own.filter(|set| matches!(set.kind, Kind::Rules { .. }))
        .unwrap_or(&proof.set)
}

impl PrintedValues {
    pub fn of(proof: &Proof, game: &Game, overlooked: &[String]) -> Self {
        let set = as_written(proof, game);
        let mut values = Self::default();
        let mut columns = FxHashMap::default();
        for piece in set.pieces.iter().filter(|piece| piece.count > 0) {
            let mut row = Vec::new();
            // Nobody types what a box holds, but a new count is a poor reason to make it again.
            let is_box = matches!(set.kind, Kind::Box(_));
            let contents = piece.fields.get("contents").filter(|_| is_box);
            for field in piece.typed().chain(contents) {
                let is_short = weight_of(&field.value) <= size_of::<Value>() + SHORT_BYTES;
                if !is_short && !overlooked.iter().any(|key| **key == *field.key) {
                    continue;
                }
                let column = *columns.entry(&field.key).or_insert_with(|| {
                    values.keys.push(field.key.to_string());
                    values.keys.len() - 1
                });
                row.resize(row.len().max(column + 1), Value::Null);
                row[column] = field.value.clone();
            }
            values.pieces.insert(piece.id.clone(), (piece.number, row));
        }
        if let Some(piece) = set.pieces.first() {
            let fields = piece.origin.wording.fields.iter();
            values.game = fields
                .map(|field| (field.key.to_string(), field.value.clone()))
                .collect();
            values.rows = piece.origin.rows;
        }
        values
    }

    /// The look that each piece of `proof` would have with its old values for `keys`.
    pub fn looks(&self, proof: &Proof, keys: &[String], preflight: &Preflight) -> Vec<Digest> {
        let mut set = as_written(proof, preflight.game).clone();
        let is_overlooked = |key: &str| keys.iter().any(|other| other == key);
        let origin = set
            .pieces
            .first()
            .map(|piece| self.origin(&piece.origin, is_overlooked));
        for (piece, origin) in set.pieces.iter_mut().zip(origin.iter().cycle()) {
            piece.origin = origin.clone();
            let Some((number, row)) = self.pieces.get(&piece.id) else {
                continue;
            };
            if is_overlooked(NUMBER) {
                piece.number = *number;
            }
            let old = self.keys.iter().zip(row);
            for (key, value) in old.filter(|(key, value)| is_overlooked(key) && !value.is_null()) {
                restore(&mut piece.fields, key, value);
            }
        }
        let checker = preflight.checker();
        let past = checker.proof(Cow::Owned(set), &preflight.parts);
        (0..past.set.pieces.len())
            .map(|index| look_of(&past, index))
            .collect()
    }

    fn origin(&self, now: &Origin, is_overlooked: impl Fn(&str) -> bool) -> Arc<Origin> {
        let mut wording = Wording::clone(&now.wording);
        for (key, value) in self.game.iter().filter(|(key, _)| is_overlooked(key)) {
            restore(&mut wording.fields, key, value);
        }
        Arc::new(Origin {
            rows: if is_overlooked(OF) {
                self.rows
            } else {
                now.rows
            },
            wording: wording.sealed(),
            ..now.clone()
        })
    }

    /// The warning for a key whose old values in `set` are not known.
    pub fn unknown(old: Option<&Self>, set: &Set, keys: &[String]) -> Option<Problem> {
        let is_lost = |key: &&String| {
            let Some(old) = old else { return true };
            let column = old.keys.iter().position(|own| own == *key);
            let lacks_it = |piece: &Piece| {
                let row = old.pieces.get(&piece.id);
                let value = |(_, row): &(usize, Vec<Value>)| row.get(column?).map(Value::is_null);
                column.is_none() || row.is_some_and(|row| value(row) != Some(false))
            };
            let mut holders = set
                .pieces
                .iter()
                .filter(|own| own.fields.get(key).is_some());
            holders.any(lacks_it)
        };
        let key = excerpt(keys.iter().find(is_lost)?);
        let message =
            format!("`{key}` cannot be overlooked: the last full build kept no value of it");
        Some(Problem::warning(Code::NoRecord, message).help(hint![
            "it is kept from the next full build on, if that has ",
            Advice::option_with("overlook", key)
        ]))
    }
}

fn restore(fields: &mut Fields, key: &str, value: &Value) {
    match fields.iter_mut().find(|field| &*field.key == key) {
        Some(field) => field.value = value.clone(),
        None => fields.set(Field::new(key, value.clone(), Place::Nowhere)),
    }
}
