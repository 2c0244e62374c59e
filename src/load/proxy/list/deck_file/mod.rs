//! The files that deck programs and deck-building sites save, each told by what is in it.

mod json;
mod slot;
mod xml;
mod ydk;

use std::sync::Arc;

pub(super) use self::json::is_saved_table;
use self::slot::Slots;
pub(super) use self::slot::{CardCode, Slot};
use crate::base::limits;
use crate::base::problem::{Code, Place, Problem, Source};

pub(super) struct DeckFile {
    /// What to call it in a message, as `a Cockatrice deck`.
    pub format: &'static str,
    pub slots: Vec<Slot>,
    /// What was wrong with single cards.
    pub problems: Vec<Problem>,
}

/// `None` if the text is to be read as lines or as a table.
pub(super) fn read(source: &Arc<Source>) -> Option<Result<DeckFile, Problem>> {
    let reader = match source.text.trim_start_matches(is_blank) {
        text if xml::is_one(text) => xml::read,
        text if json::is_one(text) => json::read,
        text if ydk::is_one(text) => ydk::read,
        _ => return None,
    };
    let whole = || Place::File(source.name.as_str().into());
    if source.text.len() > limits::DECK_FILE_BYTES {
        let message = format!(
            "{} is past the limit of {} MB for a deck file",
            source.name,
            limits::DECK_FILE_BYTES / 1_000_000
        );
        let problem = Problem::error(Code::PastLimit, message).at(whole());
        return Some(Err(problem.help("save the deck by itself")));
    }
    let mut slots = Slots::default();
    let format = reader(source, &mut slots).map_err(|problem| match problem.file() {
        Some(_) => problem,
        None => problem.at(whole()),
    });
    Some(format.map(|format| DeckFile {
        format,
        slots: slots.all,
        problems: slots.problems,
    }))
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}'
}

#[cfg(test)]
mod tests;
