//! Layers of fields (defaults, version, row, overrides) flattened into one, with `{{ }}` filled in.
//!
//! A string sees the finished value of every other field, and under its own key the value that it
//! replaces.

use std::borrow::Cow;

use super::formula::{self, Expander};
use crate::base::names::nearest;
use crate::base::problem::{Code, Problem};
use crate::load::count;
use crate::model::expression::is_built_in;
use crate::model::fields::{Field, Fields, Value};

#[derive(Clone, Default)]
pub(super) struct FieldStack<'a> {
    slots: Vec<Slot<'a>>,
    /// The slot that wins for each key, in the order in which the keys first came.
    winners: Vec<usize>,
    /// What went wrong, with the key at fault.
    pub faults: Vec<(&'a str, Problem)>,
}

#[derive(Clone)]
struct Slot<'a> {
    field: &'a Field,
    replaces: Option<usize>,
    state: SlotState<'a>,
}

#[derive(Clone)]
enum SlotState<'a> {
    Waiting,
    Working,
    Done(Cow<'a, Value>),
    Failed,
}

/// Why a string has no value. `None` if that has been reported at another field.
type Failure = Option<Problem>;

impl<'a> FieldStack<'a> {
    /// Puts `fields` on top. Spreadsheet cells are never expanded, and an empty one replaces
    /// nothing.
    pub fn lay(&mut self, fields: &'a Fields) {
        self.lay_where(fields, |field| {
            field.header.is_none() && formula::has_expression(&field.value)
        });
    }

    /// Puts on top fields that have been expanded already.
    pub fn lay_finished(&mut self, fields: &'a Fields) {
        self.lay_where(fields, |_| false);
    }

    fn lay_where(&mut self, fields: &'a Fields, expands: impl Fn(&Field) -> bool) {
        let earlier = self.winners.len();
        self.slots.reserve(fields.iter().len());
        self.winners.reserve(fields.iter().len());
        for field in fields.iter() {
            let index = self.slots.len();
            let replaces = match self.winners[..earlier]
                .iter_mut()
                .find(|at| self.slots[**at].field.key == field.key)
            {
                Some(_) if field.header.is_some() && field.value == "" => continue,
                Some(winner) => Some(std::mem::replace(winner, index)),
                None => {
                    self.winners.push(index);
                    None
                }
            };
            let state = if expands(field) {
                SlotState::Waiting
            } else {
                SlotState::Done(Cow::Borrowed(&field.value))
            };
            self.slots.push(Slot {
                field,
                replaces,
                state,
            });
        }
    }

    pub fn has_expressions(&self) -> bool {
        self.slots
            .iter()
            .any(|slot| matches!(slot.state, SlotState::Waiting))
    }

    fn winner(&self, key: &str) -> Option<usize> {
        self.winners
            .iter()
            .copied()
            .find(|at| &*self.slots[*at].field.key == key)
    }

    /// The field as it is written.
    pub fn written(&self, key: &str) -> Option<&'a Field> {
        self.winner(key).map(|at| self.slots[at].field)
    }

    /// Whether `field` wins, or goes into the values that replace it.
    pub fn uses(&self, field: &Field, expander: &mut Expander) -> bool {
        let mut next = self.winner(&field.key);
        while let Some(slot) = next.map(|at| &self.slots[at]) {
            if std::ptr::eq(slot.field, field) {
                return true;
            }
            let builds_on_it =
                slot.field.header.is_none() && expander.reads(&slot.field.value, &field.key);
            next = slot.replaces.filter(|_| builds_on_it);
        }
        false
    }

    /// One field's finished value, working out no more than it needs.
    pub fn value(&mut self, key: &str, expander: &mut Expander) -> Option<&Value> {
        self.work_out(self.winner(key)?, expander).ok()
    }

    /// Every field. One that cannot be worked out stays as it is written.
    pub fn finish(&mut self, expander: &mut Expander) -> Fields {
        let finished = (0..self.winners.len()).map(|position| {
            let at = self.winners[position];
            let Field {
                key,
                value,
                place,
                header,
            } = self.slots[at].field;
            let value = self.work_out(at, expander).unwrap_or(value).clone();
            Field {
                key: key.clone(),
                value,
                place: place.clone(),
                header: header.clone(),
            }
        });
        Fields::distinct(finished.collect())
    }

    fn work_out(&mut self, at: usize, expander: &mut Expander) -> Result<&Value, Failure> {
        let field = self.slots[at].field;
        if matches!(self.slots[at].state, SlotState::Waiting) {
            self.slots[at].state = SlotState::Working;
            self.slots[at].state = match self.expand(&field.value, at, expander) {
                Ok(value) => SlotState::Done(Cow::Owned(value)),
                Err(failure) => {
                    self.faults.extend(
                        failure.map(|problem| (&*field.key, problem.at(field.place.clone()))),
                    );
                    SlotState::Failed
                }
            };
        }
        match &self.slots[at].state {
            SlotState::Done(value) => Ok(value),
            SlotState::Working => Err(Some(
                Problem::error(
                    Code::CircularField,
                    format!(
                        "this value needs `{0}`, and `{0}` needs this value",
                        field.key
                    ),
                )
                .help("write one of them out, without `{{ }}`"),
            )),
            SlotState::Waiting | SlotState::Failed => Err(None),
        }
    }

    fn expand(
        &mut self,
        value: &Value,
        at: usize,
        expander: &mut Expander,
    ) -> Result<Value, Failure> {
        match value {
            _ if !formula::has_expression(value) => Ok(value.clone()),
            Value::Array(items) => items
                .iter()
                .map(|item| self.expand(item, at, expander))
                .collect(),
            Value::Object(entries) => {
                let entries = entries
                    .iter()
                    .map(|(key, item)| Ok((key.clone(), self.expand(item, at, expander)?)));
                entries.collect::<Result<_, _>>().map(Value::Object)
            }
            _ => self.expand_text(value.as_str().unwrap_or_default(), at, expander),
        }
    }

    fn expand_text(
        &mut self,
        text: &str,
        at: usize,
        expander: &mut Expander,
    ) -> Result<Value, Failure> {
        let formula = expander.compile(text)?;
        let own_key = &*self.slots[at].field.key;
        let mut inputs = Vec::new();
        let mut missing = None;
        for name in &formula.names {
            match if name == own_key {
                self.slots[at].replaces
            } else {
                self.winner(name)
            } {
                slot if name == "count" => {
                    inputs.push((name.as_str(), self.copies(slot, expander)?))
                }
                Some(slot) => inputs.push((name.as_str(), self.work_out(slot, expander)?.clone())),
                None if let Some(field) = expander.game_fields.get(name) => {
                    inputs.push((name.as_str(), field.value.clone()))
                }
                None if is_built_in(name) => {}
                None => missing = missing.or(Some(name.as_str())),
            }
        }
        expander
            .evaluate(text, &formula, &inputs)?
            .ok_or_else(|| Some(self.lacks(missing, own_key)))
    }

    /// A count as the number that it stands for: `3x` is 3, and none is 1.
    fn copies(&mut self, slot: Option<usize>, expander: &mut Expander) -> Result<Value, Failure> {
        let Some(slot) = slot else {
            return Ok(1.into());
        };
        let written = self.work_out(slot, expander)?;
        Ok(count::parse(written).map_or_else(|_| written.clone(), Value::from))
    }

    fn lacks(&self, name: Option<&str>, own_key: &str) -> Problem {
        let Some(name) = name else {
            return Problem::error(
                Code::MissingField,
                "this `{{ }}` asks a list or table for something that it does not hold",
            )
            .help("check the spelling after the dot, and that every item has that key");
        };
        if name == own_key {
            return Problem::error(
                Code::CircularField,
                format!("`{name}` is made from itself, and there is no earlier `{name}` to use"),
            )
            .help("write it out, or give the other field a different name");
        }
        let keys = self
            .winners
            .iter()
            .map(|at| &*self.slots[*at].field.key)
            .filter(|key| *key != own_key);
        Problem::error(
            Code::MissingField,
            format!("there is no field `{name}` to put in this value"),
        )
        .about(name)
        .suggest(
            nearest(name, keys),
            format!("add `{name} = ...` to the row or to the set's `defaults`"),
        )
    }
}
