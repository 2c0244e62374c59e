//! A problem in a template, before it is known which piece and which field brought it about.

use std::sync::Arc;

use crate::base::names::excerpt;
use crate::base::problem::{Code, Place, Problem};
use crate::model::fields::{Field, Fields};

/// On one face. Errors have room of their own, so that warnings cannot hide them.
const MOST_FAULTS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    /// Its place is in the template.
    pub problem: Problem,
    culprit: Culprit,
}

/// How to tell which field is to blame.
#[derive(Clone, Debug)]
pub(crate) enum Culprit {
    /// None is: the template is wrong whatever the piece.
    Template,
    /// The first of these that the piece has; or else the piece as a whole.
    Fields(Vec<Arc<str>>),
    /// One that the piece lacks, perhaps because it is misspelt as this one.
    Missing(Option<Arc<str>>),
    /// The field that gave most of this text.
    Text(String),
    /// A field that has this in it.
    Part(String),
}

impl Fault {
    pub(crate) fn new(problem: Problem, place: &Place, culprit: Culprit) -> Self {
        let own_place = !matches!(problem.0.place, Place::Nowhere);
        Self {
            problem: if own_place {
                problem
            } else {
                problem.at(place.clone())
            },
            culprit,
        }
    }

    /// Adds it unless its like is there, as it would be on every turn of a repeat.
    pub fn join(self, faults: &mut Vec<Self>) {
        let start = |fault: &Self| fault.problem.0.place.identity().1;
        // A missing field is one mistake, wherever it is printed.
        let is_alike = |old: &Self| {
            old.problem.message() == self.problem.message()
                && (start(old) == start(&self) || matches!(self.culprit, Culprit::Missing(_)))
        };
        let room = if self.problem.is_error() {
            2 * MOST_FAULTS
        } else {
            MOST_FAULTS
        };
        if faults.len() < room && !faults.iter().any(is_alike) {
            faults.push(self);
        }
    }

    pub fn field<'a>(&self, fields: &'a Fields) -> Option<&'a Field> {
        let typed = fields.iter().filter(|field| {
            !matches!(field.place, Place::Nowhere)
                && !matches!(&*field.key, "id" | "count" | "notes")
        });
        match &self.culprit {
            Culprit::Template => None,
            Culprit::Fields(names) => {
                let named = names
                    .iter()
                    .find_map(|name| typed.clone().find(|field| field.key == *name));
                // A value may have come by way of `auto` or `data-let`.
                named.or_else(|| {
                    typed
                        .clone()
                        .find(|field| self.problem.0.subject == Some(field.text()))
                })
            }
            Culprit::Missing(near) => fields.get(near.as_ref()?),
            Culprit::Part(part) => typed
                .filter(|field| field.text().contains(part))
                .min_by_key(|field| field.text().len()),
            Culprit::Text(text) => {
                // Markup and capitals differ between a field and what is printed, but its words do
                // not.
                let text = text.to_lowercase();
                let shared = |field: &&Field| -> usize {
                    let own = field.text().to_lowercase();
                    let words = own.split(|c: char| !c.is_alphanumeric()).take(400);
                    let (found, lost): (Vec<_>, Vec<_>) =
                        words.partition(|word| text.contains(word));
                    found.concat().len().saturating_sub(lost.concat().len())
                };
                typed.max_by_key(shared).filter(|field| shared(field) > 0)
            }
        }
    }

    /// The problem, pointing at the field or the row where one is to blame, and at the template
    /// too.
    pub fn blaming(&self, field: Option<&Field>, row: &Place) -> Problem {
        let problem = self.problem.clone();
        let place = field.map(|field| &field.place).or(matches!(
            self.culprit,
            Culprit::Fields(_) | Culprit::Missing(_)
        )
        .then_some(row));
        match place.filter(|place| !matches!(place, Place::Nowhere)) {
            Some(place) if matches!(problem.0.place, Place::Nowhere) => problem.at(place.clone()),
            Some(place) => problem
                .related(self.problem.0.place.clone(), "in the template here")
                .at(place.clone()),
            None => problem,
        }
    }
}

pub(super) fn overprint(other: &str) -> Problem {
    Problem::warning(Code::TextOverlap, "this text runs into other text")
        .label(format!("it meets `{}`", excerpt(other.trim())))
        .help(
            "shorten it, or in the template give it a frame or a `data-max-width`, so that it \
             shrinks",
        )
}
