//! How many of which cards are to be printed.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::card::SourceCard;
use super::list::{self, ListEntry, ListKind};
use super::options::ProxyOptions;
use super::source::CardPool;
use crate::assets::files::Store;
use crate::base::names::some_of;
use crate::base::problem::{Code, Problem, Source};

/// The cards in the order in which they were asked for, each with its count.
pub(super) fn cards(
    sources: &CardPool,
    store: &Store,
    options: &ProxyOptions,
    problems: &mut Vec<Problem>,
) -> Vec<SourceCard> {
    let pool = &sources.cards[..];
    let index = sources.index();
    let mut read =
        |text: Result<Arc<Source>, Problem>, kind| match text {
            Ok(text) => list::entries(&text, pool, &index, kind, problems),
            Err(problem) => {
                problems.push(problem.help(
                    "a list is a text file with one card on each line, such as `3 Rusty Key`",
                ));
                Vec::new()
            }
        };
    let wanted = list::wanted(store, options).map(|text| read(text, ListKind::Wanted));
    let owned = list::owned(store, options)
        .map(|text| read(text, ListKind::Owned))
        .unwrap_or_default();

    let mut tally = CopyCounts::default();
    match &wanted {
        Some(entries) => {
            for entry in entries.iter() {
                tally.add(entry.cards[0], entry.count);
            }
        }
        None => {
            for (number, card) in pool.iter().enumerate() {
                tally.add(number, card.piece.count);
            }
        }
    }
    problems.extend(namesakes(wanted.as_deref().unwrap_or_default(), pool));
    let asked_for_any = tally.copies.values().any(|copies| *copies > 0);
    for entry in owned.iter() {
        tally.take_away(entry);
    }

    let chosen: Vec<SourceCard> = tally
        .counts()
        .map(|(number, count)| pool[number].with_count(count, options))
        .collect();
    if chosen.is_empty() && !problems.iter().any(Problem::is_error) {
        problems.push(if asked_for_any {
            let why = match options.written_except {
                Some(_) => "you own every card",
                None => "`--except` names every card",
            };
            Problem::error(
                Code::NothingToPrint,
                format!("there is nothing to print: {why}"),
            )
        } else {
            Problem::error(
                Code::NothingToPrint,
                "there is nothing to print: no card is asked for",
            )
            .help("write a list with one card on each line, such as `3 Rusty Key`")
        });
    }
    chosen
}

#[derive(Default)]
struct CopyCounts {
    order: Vec<usize>,
    copies: FxHashMap<usize, u32>,
}

impl CopyCounts {
    fn add(&mut self, card: usize, count: u32) {
        let copies = self.copies.entry(card).or_insert_with(|| {
            self.order.push(card);
            0
        });
        *copies = copies.saturating_add(count);
    }

    /// An owned copy stands for any card of its name.
    fn take_away(&mut self, owned: &ListEntry) {
        let mut left = owned.count;
        for card in &owned.cards {
            if let Some(copies) = self.copies.get_mut(card) {
                let taken = left.min(*copies);
                *copies -= taken;
                left -= taken;
            }
        }
    }

    fn counts(&self) -> impl Iterator<Item = (usize, u32)> {
        self.order
            .iter()
            .map(|card| (*card, self.copies[card]))
            .filter(|(_, count)| *count > 0)
    }
}

/// Says so where a name fits several cards of one source. Between sources, the first wins as a
/// rule.
fn namesakes(entries: &[ListEntry], pool: &[SourceCard]) -> Option<Problem> {
    let rival = |entry: &ListEntry| {
        entry
            .cards
            .get(1)
            .copied()
            .filter(|next| pool[*next].folder == pool[entry.cards[0]].folder)
    };
    let doubtful: Vec<(&ListEntry, usize)> = entries
        .iter()
        .filter_map(|entry| Some((entry, rival(entry)?)))
        .collect();
    let (first, other) = doubtful.first()?;
    let names: BTreeSet<&str> = doubtful
        .iter()
        .map(|(entry, _)| &*pool[entry.cards[0]].piece.name)
        .collect();
    let taken = pool[first.cards[0]].names();
    let other = pool[*other].names();
    let choice = match other.codes.iter().find(|code| !taken.codes.contains(code)) {
        _ if other.name != taken.name => Some(other.name),
        Some(code) => Some(format!("{} ({code})", other.name)),
        None => other
            .aliases
            .into_iter()
            .find(|alias| !taken.aliases.contains(alias)),
    };
    let note = Problem::note(
        Code::NameAmbiguous,
        format!(
            "took the first of several cards for {}",
            some_of(names.into_iter())
        ),
    );
    let note = note.at(first.place.clone());
    Some(choice.into_iter().fold(note, |note, choice| {
        note.help(format!("for the next one, write `{choice}`"))
    }))
}
