//! What the lists of a folder of proxies say of each card, and how to change them.
//!
//! Cards are known by their place among all that the sources offer.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::folder::ProxyFolder;
use super::index::CardIndex;
use super::list::{self, ListKind, ListWriter};
use super::{deck, edits};
use crate::base::problem::{Advice, Code, Problem, Source};

pub(crate) struct Choices {
    pub wanted: ListState,
    pub owned: ListState,
    /// The copies of each card that are printed in the end.
    pub printed: Vec<u32>,
}

pub(crate) struct ListState {
    /// `None` if there is no list.
    pub text: Option<String>,
    /// The copies of each card.
    pub counts: Vec<u32>,
    /// An error for each name that no card has, which is its subject.
    pub unknown: Vec<Problem>,
}

/// So many copies of a card. One that a large database has not read has only its name.
pub(crate) struct Copies {
    pub card: Option<usize>,
    pub name: String,
    pub count: u32,
}

impl ProxyFolder {
    fn list(&self, kind: ListKind) -> Option<Result<Arc<Source>, Problem>> {
        match kind {
            ListKind::Wanted => list::wanted(&self.store, &self.options),
            ListKind::Owned => list::owned(&self.store, &self.options),
        }
    }

    /// With Unix line ends.
    pub fn list_text(&self, kind: ListKind) -> Option<String> {
        Some(self.list(kind)?.ok()?.text.replace("\r\n", "\n"))
    }

    pub(super) fn list_state(&self, kind: ListKind, index: &CardIndex) -> ListState {
        let cards = &self.pool.cards;
        let mut counts = vec![0_u32; cards.len()];
        let mut unknown = Vec::new();
        match self.list(kind).filter(|_| !self.pool.is_broken()) {
            Some(Ok(text)) => {
                for entry in list::entries(&text, cards, index, kind, &mut unknown) {
                    let count = &mut counts[entry.cards[0]];
                    *count = count.saturating_add(entry.count);
                }
            }
            None if kind == ListKind::Wanted => {
                counts = cards.iter().map(|card| card.piece.count).collect();
            }
            _ => {}
        }
        unknown.retain(|it| it.0.code == Code::UnknownPiece && it.0.subject.is_some());
        // `Power 3` is mended like a misspelling of `3 Power`.
        let suggested = |problem: Problem| {
            let name = problem.0.subject.as_deref().unwrap_or_default();
            match list::count_first(name, index) {
                Some(line) => problem.help(Advice::spelling(line)),
                None => problem,
            }
        };
        ListState {
            text: self.list_text(kind),
            counts,
            unknown: unknown.into_iter().map(suggested).collect(),
        }
    }

    pub fn choices(&self) -> Choices {
        let index = self.pool.index();
        let ignored = &mut Vec::new();
        let mut chosen = deck::chosen(&self.pool, &self.store, &self.options, ignored);
        edits::apply(&mut chosen, &self.pool, &self.overrides, ignored);
        let mut printed = vec![0; self.pool.cards.len()];
        for card in chosen {
            printed[card.place_in_pool] = card.piece.count;
        }
        Choices {
            wanted: self.list_state(ListKind::Wanted, &index),
            owned: self.list_state(ListKind::Owned, &index),
            printed,
        }
    }

    /// The text of that list once it has those copies.
    pub fn list_with(&self, kind: ListKind, wishes: &[Copies]) -> Result<String, Problem> {
        let cards = &self.pool.cards;
        let index = self.pool.index();
        let (writer, lines) = self.lines(kind, &index)?;
        let mut counts = BTreeMap::new();
        // With no list, every card is printed.
        if kind == ListKind::Wanted && !self.options.is_listed() {
            counts.extend(cards.iter().map(|card| card.piece.count).enumerate());
        }
        let mut unread = Vec::new();
        for wish in wishes {
            // The sources may have changed since the card was given its number.
            let is_it = |card: &usize| {
                cards
                    .get(*card)
                    .is_some_and(|it| it.piece.name == wish.name)
            };
            let card = wish.card.filter(is_it);
            match card.or_else(|| (0..cards.len()).find(is_it)) {
                Some(card) => _ = counts.insert(card, wish.count),
                None => unread.extend((wish.count > 0).then_some(wish)),
            }
        }
        let mut text = writer.with_counts(&lines, counts);
        for wish in unread {
            list::append_name(&mut text, wish.count, &wish.name);
        }
        Ok(text)
    }

    /// The text of that list with each of those unknown names spelt as given, or with none left
    /// out.
    pub fn list_mended(
        &self,
        kind: ListKind,
        names: &BTreeMap<String, Option<String>>,
    ) -> Result<String, Problem> {
        let index = self.pool.index();
        let (writer, lines) = self.lines(kind, &index)?;
        Ok(writer.mended(&lines, names))
    }

    fn lines<'a>(
        &'a self,
        kind: ListKind,
        index: &'a CardIndex,
    ) -> Result<(ListWriter<'a>, Arc<Source>), Problem> {
        // Every name would look unknown.
        if let Some(cause) = self.pool.breakage() {
            return Err(cause.clone());
        }
        let writer = ListWriter {
            cards: &self.pool.cards,
            index,
            kind,
        };
        let list = self.list(kind).unwrap_or_else(|| Ok(Source::new("", "")))?;
        let lines = writer.as_lines(list)?;
        Ok((writer, lines))
    }
}
