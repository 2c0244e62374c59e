//! Finds cards by the codes that deck files give.

use rustc_hash::FxHashMap;

use super::deck_file::{CardCode, Slot};
use super::strays::{ListKind, MESSAGES};
use crate::base::names::{counted, excerpt, fold, some_of};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::load::proxy::card::SourceCard;
use crate::model::fields::Field;
use crate::model::headers::Topic;

/// Cards are known by their place in the list that the index was made from.
pub(super) struct CodeIndex {
    by_text: FxHashMap<String, Vec<usize>>,
    /// The codes that are all digits, without their leading zeros.
    by_number: FxHashMap<String, Vec<usize>>,
}

impl CodeIndex {
    pub fn new(cards: &[SourceCard]) -> Self {
        let columns = Vec::from_iter(Topic::DeckCode.words());
        let mut codes = Vec::new();
        for (number, card) in cards.iter().enumerate() {
            let rank = |field: &Field| columns.iter().position(|key| *key == fold(&field.key));
            let typed = card
                .piece
                .typed()
                .filter_map(|it| Some((rank(it)?, it.text())));
            // A scan is often named by its card's code.
            let names = card.piece.aliases.iter().chain([&card.piece.name]);
            for (rank, code) in typed.chain(names.map(|name| (columns.len(), name.clone()))) {
                codes.push((card.folder, rank, number, code.trim().to_lowercase()));
            }
        }
        codes.sort_unstable();
        let mut by_text = FxHashMap::<_, Vec<_>>::default();
        let mut by_number = FxHashMap::<_, Vec<_>>::default();
        let mut ranks = FxHashMap::default();
        for (folder, rank, number, code) in codes {
            if *ranks.entry((folder, code.clone())).or_insert(rank) < rank {
                continue;
            }
            if let Some(digits) = unpadded(&code) {
                by_number.entry(digits.into()).or_default().push(number);
            }
            by_text.entry(code).or_default().push(number);
        }
        Self { by_text, by_number }
    }

    pub(super) fn find(&self, code: &CardCode) -> Option<Vec<usize>> {
        let found = match code {
            CardCode::Text(text) => self.by_text.get(&text.to_lowercase()),
            CardCode::Number(digits) => self.by_number.get(digits),
        };
        found.cloned()
    }

    /// Says which of the slots, none of which has a name, have a code that no card has.
    pub(super) fn report(&self, unknown: &[Slot], kind: ListKind, problems: &mut Vec<Problem>) {
        let Some(first) = unknown.first() else { return };
        if kind == ListKind::Owned {
            let codes = some_of(unknown.iter().map(code_of));
            let message = format!("not among these cards, so nothing is left out for {codes}");
            problems.push(Problem::warning(Code::LinePassedOver, message).at(first.place.clone()));
            return;
        }
        let check = || {
            hint![
                "the cards after ",
                Advice::option("from"),
                " need a column called Code or Id, and must include every set in the deck"
            ]
        };
        for slot in unknown.iter().take(MESSAGES) {
            let code = code_of(slot);
            let message = format!("no card has the code `{}`", excerpt(code));
            let problem = Problem::error(Code::UnknownPiece, message)
                .about(code)
                .at(slot.place.clone());
            let lost_zeros = unpadded(code).filter(|it| self.by_text.contains_key(*it));
            problems.push(match lost_zeros {
                Some(digits) => problem.help(format!(
                    "one has `{digits}`: if a spreadsheet dropped the zeros, format that column \
                     as text and put them back"
                )),
                None => problem.help(check()),
            });
        }
        if unknown.len() > MESSAGES {
            let more = counted(unknown.len() - MESSAGES, "more code");
            let message = format!("the list has {more} that no card has");
            problems.push(Problem::error(Code::UnknownPiece, message).help(check()));
        }
    }
}

/// The ways in which a source may write the slot's code.
pub(super) fn spellings(slot: &Slot) -> Vec<String> {
    /// Digits to which a source may have padded a number.
    const WIDEST: usize = 10;
    match &slot.code {
        None => Vec::new(),
        Some(CardCode::Text(text)) => {
            let both = [Some(&**text), unpadded(text)];
            both.into_iter().flatten().map(str::to_owned).collect()
        }
        Some(CardCode::Number(digits)) => (digits.len()..=WIDEST.max(digits.len()))
            .map(|width| "0".repeat(width - digits.len()) + digits)
            .collect(),
    }
}

pub(super) fn code_of(slot: &Slot) -> &str {
    match &slot.code {
        Some(CardCode::Text(code) | CardCode::Number(code)) => code,
        None => "",
    }
}

fn unpadded(code: &str) -> Option<&str> {
    let is_number = !code.is_empty() && code.bytes().all(|digit| digit.is_ascii_digit());
    is_number.then(|| match code.trim_start_matches('0') {
        "" => "0",
        digits => digits,
    })
}
