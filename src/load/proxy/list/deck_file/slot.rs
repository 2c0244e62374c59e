//! The cards that a deck file asks for, whatever its format.

use rustc_hash::FxHashMap;

use crate::base::limits;
use crate::base::problem::{Code, Place, Problem};
use crate::load::count;

/// One card of a deck file, which has a name, a code or both.
#[derive(Debug, Default)]
pub(crate) struct Slot {
    pub name: String,
    /// Its set and collector number, as far as they are given.
    pub printing: String,
    pub code: Option<CardCode>,
    pub count: u32,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CardCode {
    /// `01001` is not `1001`.
    Text(String),
    /// Digits with no zeros in front, which a source may have padded.
    Number(String),
}

/// The cards so far. Some formats write a card once for each copy, and those are added up.
#[derive(Default)]
pub(super) struct Slots {
    pub all: Vec<Slot>,
    places: FxHashMap<(String, String, Option<CardCode>), usize>,
    added: usize,
    pub problems: Vec<Problem>,
}

/// Faulty cards that get a message each.
const MOST_PROBLEMS: usize = 100;

impl Slots {
    /// `copies` is as the file writes it.
    pub fn add(&mut self, mut slot: Slot, copies: &str) -> Result<(), Problem> {
        self.added += 1;
        if self.added > limits::ROWS {
            let message = format!(
                "this deck has more entries than the limit of {}",
                limits::ROWS
            );
            return Err(Problem::error(Code::PastLimit, message).help("split it into several"));
        }
        let key = (slot.name.clone(), slot.printing.clone(), slot.code.clone());
        let known = self.places.get(&key).copied();
        let before = known.map_or(0, |at| self.all[at].count);
        let total =
            count::parse(&copies.into()).and_then(|more| count::parse(&(before + more).into()));
        match (total, known) {
            _ if slot.name.is_empty() && slot.code.is_none() => self.refuse(
                Problem::error(Code::NotAList, "this card has no name")
                    .at(slot.place)
                    .help("save the deck again from its program, or export it as text"),
            ),
            (Err(problem), _) => self.refuse(problem.at(slot.place)),
            (Ok(total), Some(at)) => self.all[at].count = total,
            (Ok(total), None) => {
                slot.count = total;
                self.places.insert(key, self.all.len());
                self.all.push(slot);
            }
        }
        Ok(())
    }

    fn refuse(&mut self, problem: Problem) {
        if self.problems.len() < MOST_PROBLEMS {
            self.problems.push(problem);
        }
    }
}
