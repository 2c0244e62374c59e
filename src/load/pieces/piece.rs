//! One row's layers of fields to a piece.

use std::sync::Arc;

use super::faces;
use super::field_stack::FieldStack;
use super::formula::Expander;
use crate::base::problem::{Place, Problem};
use crate::load::definition::Definition;
use crate::load::plain_name::plain_name;
use crate::load::{count, ids};
use crate::model::fields::{Field, Fields, Value, text_of};
use crate::model::game::{Face, Origin, Piece};

/// A piece before its fields are worked out.
pub(super) struct Draft<'a> {
    pub id: String,
    pub stack: FieldStack<'a>,
    pub place: Place,
    pub number: usize,
}

/// The piece, and what went wrong with the key at fault.
pub(super) fn build<'a>(
    set: &Definition,
    Draft {
        id,
        mut stack,
        place,
        number,
    }: Draft<'a>,
    origin: &Arc<Origin>,
    expander: &mut Expander,
) -> (Piece, Vec<(&'a str, Problem)>) {
    let unfinished = stack.has_expressions().then(|| stack.clone());
    let mut fields = stack.finish(expander);
    let mut faults = stack.faults;
    for keys in set.twins.iter() {
        keep_alike(&mut fields, keys);
    }

    let written = fields
        .get("count")
        .filter(|_| faults.iter().all(|(key, _)| *key != "count"));
    let copies = written.map_or(1, |field| {
        count::parse(&field.value)
            .map_err(|problem| faults.push(("count", problem.at(field.place.clone()))))
            .unwrap_or(1)
    });
    match fields.iter_mut().find(|field| &*field.key == "count") {
        Some(field) => field.value = copies.into(),
        None => fields.set(Field::new("count", copies, Place::Nowhere)),
    }
    if fields.get("name").is_none() {
        fields.set(Field::new("name", "", Place::Nowhere));
    }
    let name = fields
        .get("name")
        .map(|name| plain_name(&name.value))
        .filter(|name| !name.is_empty());

    let mut faces = faces::of(set, &fields, &mut faults);
    if let Some(stack) = unfinished {
        for face in faces.iter_mut() {
            follow_changes(face, &stack, &fields, expander);
        }
    }
    for key in ["template", "back"] {
        if fields.get(key).is_some_and(|field| field.header.is_none()) {
            fields.remove(key);
        }
    }
    let piece = Piece {
        name: name.unwrap_or_else(|| ids::as_title(&id)),
        id,
        count: copies,
        aliases: fields
            .get("aliases")
            .map(|field| aliases(&field.value))
            .unwrap_or_default(),
        replaced: None,
        fields: fields.compact(),
        faces,
        place,
        number,
        origin: origin.clone(),
    };
    (piece, faults)
}

/// When an override changes `count`, the column `qty` that it came from follows, and the other way
/// round.
fn keep_alike(fields: &mut Fields, [role, column]: &[Arc<str>; 2]) {
    let Some((of_role, of_column)) = fields.get(role).zip(fields.get(column)) else {
        return;
    };
    let (for_role, for_column) = match (&of_role.header, &of_column.header) {
        (Some(_), Some(_)) => return,
        (None, Some(_)) => (of_role, of_role),
        (Some(_), None) => (of_column, of_column),
        (None, None) => (of_role, of_column),
    };
    // A header, and a place that it shares, are what tell `auto` that the column is used up.
    let header = of_column.header.as_ref().or(of_role.header.as_ref());
    let place = &for_role.place;
    let twins = [
        Field::new(role.clone(), for_role.value.clone(), place.clone()),
        Field {
            header: Some(header.unwrap_or(column).clone()),
            ..Field::new(column.clone(), for_column.value.clone(), place.clone())
        },
    ];
    fields.extend(twins);
}

fn aliases(value: &Value) -> Vec<String> {
    let names: Vec<String> = match value {
        Value::Array(names) => names.iter().map(text_of).collect(),
        _ => text_of(value)
            .split([';', '\n'])
            .map(|name| name.trim().to_owned())
            .collect(),
    };
    names.into_iter().filter(|name| !name.is_empty()).collect()
}

/// Adds to a face's changes the fields that are made from them by `{{ }}`.
fn follow_changes(
    face: &mut Face,
    unfinished: &FieldStack,
    front: &Fields,
    expander: &mut Expander,
) {
    if face.changes.iter().len() == 0 {
        return;
    }
    let mut stack = unfinished.clone();
    stack.lay_finished(&face.changes);
    let fields = stack.finish(expander);
    let follows = |field: &&Field| {
        !matches!(&*field.key, "template" | "back" | "faces" | "count")
            && stack.faults.iter().all(|(key, _)| *key != &*field.key)
            && front
                .get(&field.key)
                .is_some_and(|old| old.value != field.value)
    };
    let followers: Vec<Field> = fields.iter().filter(follows).cloned().collect();
    face.changes.extend(followers);
}
