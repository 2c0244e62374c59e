//! Keeps a list true when a PDF is cut in another way, which gives its cards other numbers.

use std::collections::BTreeMap;

use kurbo::Rect;

use super::choices::Copies;
use super::folder::ProxyFolder;
use super::list::{self, ListKind};
use crate::model::game::Role;

struct Cut {
    number: usize,
    /// Its place among the sources' cards.
    card: usize,
    rect: Rect,
}

impl ProxyFolder {
    /// The fronts on each page, by its file and its number.
    fn cuts(&self) -> BTreeMap<(&str, usize), Vec<Cut>> {
        let cards = self.pdf_cards();
        let mut pages = BTreeMap::new();
        for page in &self.pool.pdfs.pages {
            let fronts = page.cuts.iter().filter(|cut| cut.role == Role::Front);
            let fronts = fronts.filter_map(|cut| {
                let [left, top, width, height] = cut.rect_mm;
                Some(Cut {
                    number: cut.card,
                    card: *cards.get(&cut.card)?,
                    rect: Rect::from_origin_size((left, top), (width, height)),
                })
            });
            pages.insert((&*page.file, page.number), fronts.collect());
        }
        pages
    }

    /// The text with which that list means the same cards in `recut`, if it has to change. A card
    /// that was not found before is wanted, and not owned.
    pub fn list_for(&self, recut: &Self, kind: ListKind) -> Option<String> {
        let list = self.list_state(kind, &self.pool.index());
        let old = self.cuts();
        let new = recut.cuts();
        if list.text.is_none() || recut.pool.is_broken() {
            return None;
        }
        let mut moves = Vec::new();
        for (page, cuts) in &new {
            let earlier = old.get(page).map_or(&[][..], Vec::as_slice);
            for cut in cuts {
                let same = earlier
                    .iter()
                    .find(|it| it.rect.contains(cut.rect.center()));
                moves.push((cut.number, same));
            }
        }
        let old: Vec<&Cut> = old.values().flatten().collect();
        let stays = |(number, same): &(usize, Option<&Cut>)| {
            same.is_some_and(|same| same.number == *number)
        };
        if moves.len() == old.len() && moves.iter().all(stays) {
            return None;
        }
        let none = old.iter().map(|cut| Copies {
            card: Some(cut.card),
            name: self.pool.cards[cut.card].piece.name.clone(),
            count: 0,
        });
        let mut text = self.list_with(kind, &Vec::from_iter(none)).ok()?;
        moves.sort_by_key(|(number, _)| *number);
        for (number, same) in moves {
            let unknown = u32::from(kind == ListKind::Wanted);
            let count = same.map_or(unknown, |same| list.counts[same.card]);
            if count > 0 {
                list::append_name(&mut text, count, &format!("Card {number}"));
            }
        }
        Some(text)
    }
}
