//! Puts in place of each `[[Warden.cost]]` what it quotes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::load::plain_name::plain_name;
use crate::model::fields::{Field, Fields, Value, text_of, weight_of};
use crate::model::game::{Game, Set};
use crate::model::references::{self, PieceAt, PieceFinder, Quoted};

/// Each suggestion looks at every piece.
const MOST_REPORTED: usize = 50;

/// Fills in the pieces, then the game's own `fields` and the `reminders` of its glossary.
pub(super) fn fill_in(game: &mut Game, fields: &mut Fields, reminders: Vec<(&mut String, &Place)>) {
    let mut quoter = Quoter {
        sets: &game.sets,
        finder: PieceFinder::new(&game.sets, fields),
        done: FxHashMap::default(),
        open: Vec::new(),
        problems: Vec::new(),
        room: limits::GAME_BYTES / 10,
    };
    let mut changes = Vec::new();
    for (set, own) in game.sets.iter().enumerate() {
        for (index, piece) in own.pieces.iter().enumerate().filter(|(_, p)| p.count > 0) {
            let at = (set, index);
            changes.push((at, None, quoter.changes(&piece.fields, Some(at))));
            for (face, own) in piece.faces.iter().enumerate() {
                changes.push((at, Some(face), quoter.changes(&own.changes, Some(at))));
            }
        }
    }
    let of_game = quoter.changes(fields, None);
    for (text, place) in reminders {
        let field = Field::new("reminder", text.as_str(), place.clone());
        if let Some(value) = quoter.value(&field.value, &field, None) {
            *text = text_of(&value);
        }
    }
    let Quoter { problems, done, .. } = quoter;
    let quoted = done.into_iter().filter(|(_, (_, is_quoted))| *is_quoted);
    let read: Vec<_> = quoted
        .filter_map(|(field, _)| Some((field.owner?.0, field.key.to_string())))
        .collect();

    fields.extend(of_game);
    for ((set, index), face, changed) in changes {
        let piece = &mut game.sets[set].pieces[index];
        match face {
            Some(face) => piece.faces[face].changes.extend(changed),
            None => {
                if let Some(name) = changed.iter().find(|field| &*field.key == "name") {
                    piece.name = plain_name(&name.value);
                }
                piece.fields.extend(changed);
            }
        }
    }
    for (set, key) in read {
        game.sets[set].read_keys.insert(key);
    }
    // Sets quote each other, so a fault in one stops them all.
    game.problems.extend(problems);
}

/// A field of a piece or of the game, told from a face's field of the same key by its address.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FieldId {
    owner: Option<PieceAt>,
    address: usize,
    key: Arc<str>,
}

struct Quoter<'a> {
    sets: &'a [Set],
    finder: PieceFinder<'a>,
    /// The finished value unless it failed, and whether another text quotes it.
    done: FxHashMap<FieldId, (Option<Value>, bool)>,
    /// The fields that are being worked out.
    open: Vec<FieldId>,
    problems: Vec<Problem>,
    /// The bytes that may still be quoted.
    room: usize,
}

fn id(field: &Field, owner: Option<PieceAt>) -> FieldId {
    FieldId {
        owner,
        address: std::ptr::from_ref(field).addr(),
        key: field.key.clone(),
    }
}

fn has_reference(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains("[["),
        Value::Array(items) => items.iter().any(has_reference),
        Value::Object(entries) => entries.values().any(has_reference),
        _ => false,
    }
}

impl Quoter<'_> {
    /// Those of `fields` that have references, filled in.
    fn changes(&mut self, fields: &Fields, owner: Option<PieceAt>) -> Vec<Field> {
        let quoting = fields.iter().filter(|field| {
            has_reference(&field.value) && !matches!(&*field.key, "notes" | "origin" | "plan")
        });
        quoting
            .filter_map(|field| {
                let value = self.field(field, owner, false)?;
                Some(Field {
                    value,
                    ..field.clone()
                })
            })
            .collect()
    }

    fn field(&mut self, field: &Field, owner: Option<PieceAt>, is_quoted: bool) -> Option<Value> {
        let id = id(field, owner);
        if let Some((value, was_quoted)) = self.done.get_mut(&id) {
            *was_quoted |= is_quoted;
            return value.clone();
        }
        self.open.push(id.clone());
        let value = self.value(&field.value, field, owner);
        self.open.pop();
        self.done.insert(id, (value.clone(), is_quoted));
        value
    }

    /// `value` is `field`'s or a part of it. `None` once what is wrong has been reported.
    fn value(&mut self, value: &Value, field: &Field, owner: Option<PieceAt>) -> Option<Value> {
        match value {
            Value::String(text) => self.text(text, field, owner),
            Value::Array(items) => items
                .iter()
                .map(|item| self.value(item, field, owner))
                .collect(),
            Value::Object(entries) => entries
                .iter()
                .map(|(key, item)| Some((key.clone(), self.value(item, field, owner)?)))
                .collect(),
            other => Some(other.clone()),
        }
    }

    fn text(&mut self, text: &str, field: &Field, owner: Option<PieceAt>) -> Option<Value> {
        let mut filled = String::new();
        let mut from = 0;
        for (span, reference) in references::in_text(text) {
            filled += &text[from..span.start];
            from = span.end;
            let Some(reference) = reference else { continue };
            if self.problems.len() >= MOST_REPORTED {
                return None;
            }
            let quoted = self.quote(reference, owner, filled.len());
            let quoted = quoted.map_err(|problem| self.report(problem, field, owner));
            let quoted = quoted.ok()??;
            // A cell that is one reference and nothing else gives a number or a list as such.
            if span.len() == text.len() {
                return Some(quoted);
            }
            filled += &text_of(&quoted);
        }
        Some((filled + &text[from..]).into())
    }

    /// `before` is the length of the text so far.
    fn quote(
        &mut self,
        reference: &str,
        from: Option<PieceAt>,
        before: usize,
    ) -> Result<Option<Value>, Problem> {
        let (owner, field) = match self.finder.find(reference, from)? {
            Quoted::Field(at, field) => (Some(at), field),
            Quoted::OfGame(field) => (None, field),
            Quoted::Name(at) => {
                let piece = &self.sets[at.0].pieces[at.1];
                match piece.fields.get("name").filter(|name| name.value != "") {
                    Some(name) => (Some(at), name),
                    None => return Ok(Some(piece.name.as_str().into())),
                }
            }
        };
        if self.open.contains(&id(field, owner)) {
            let message = format!("`[[{}]]` leads back to this same value", excerpt(reference));
            return Err(Problem::error(Code::CircularField, message)
                .help("write one of the values out, without `[[ ]]`"));
        }
        let too_much = || {
            let message = format!(
                "these references are past the limit of {} deep or {} characters",
                limits::NESTING,
                limits::TEXT_CHARS
            );
            Problem::error(Code::PastLimit, message).help("write some of the values out")
        };
        if self.open.len() >= limits::NESTING {
            return Err(too_much());
        }
        let value = self.field(field, owner, true);
        let weight = value.as_ref().map_or(0, weight_of);
        let room = self.room.checked_sub(weight);
        self.room = room
            .filter(|_| before + weight <= 4 * limits::TEXT_CHARS)
            .ok_or_else(too_much)?;
        Ok(value)
    }

    fn report(&mut self, problem: Problem, field: &Field, owner: Option<PieceAt>) {
        let mut problem = problem.at(field.place.clone());
        if let Some((set, index)) = owner {
            let set = &self.sets[set];
            problem = problem.affects(set.affected(&set.pieces[index], Some(&field.key)));
        }
        self.problems.push(problem);
    }
}
