//! The cards in someone's PDF: where each is cut, and which back is behind it.
//!
//! Lengths are in millimetres from the top left corner of a page.

mod backs;
mod blocks;
mod boxes;
mod choice;
mod face;
mod found;
mod hairlines;
mod layout;
mod marks;
mod memory;
mod options;
mod pages;
mod remarks;
mod sheet;
mod sides;
mod sizes;
mod slot;
mod spacing;

use kurbo::Size;

pub(crate) use self::face::CardFace;
pub use self::found::{PdfCut, PdfPage};
use self::layout::Layout;
use self::memory::Memory;
pub use self::options::PdfOptions;
use self::options::SourceBacks;
pub(crate) use self::options::Stated;
use self::pages::Page;
use self::sides::{Sides, Source};
use crate::assets::files::Entry;
use crate::assets::pdf::Axis;
use crate::base::digest::Digest;
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::model::game::Role;

#[derive(Clone)]
pub(crate) struct PdfCard {
    pub number: usize,
    /// Once it is upright.
    pub size: Size,
    pub front: CardFace,
    pub back: Option<CardFace>,
}

/// Reads one PDF after another, and numbers their cards in one series.
#[derive(Clone, Default)]
pub(crate) struct PdfReader {
    pub pages: Vec<PdfPage>,
    /// The pages that were not chosen.
    pub unread: Vec<PdfPage>,
    /// Stands for all that it has read, and how.
    digest: Digest,
    pub cards: usize,
    /// Cards of nearly one of these sizes are given it, so that they share sheets.
    sizes: Vec<Size>,
}

/// The reader once it has read a PDF, the cards, and what was said of them.
pub(crate) type PdfMemory = Memory<(PdfReader, Result<Vec<PdfCard>, Problem>, Vec<Problem>)>;

impl PdfReader {
    pub fn read(
        &mut self,
        file: &Entry,
        stated: &Stated,
        memory: Option<&PdfMemory>,
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<PdfCard>, Problem> {
        let Some(memory) = memory.filter(|_| file.can_change()) else {
            return self.find(file, stated, problems);
        };
        let backs = match &stated.backs {
            Some(SourceBacks::File(path)) => file.store.entry(path).facts(),
            _ => None,
        };
        let cutting = Stated {
            cards: None,
            ..stated.clone()
        };
        let facts = format!("{:?}", (file.path(), file.facts(), backs, cutting));
        self.digest = self.digest.bytes(facts);
        let (reader, cards, said) = memory.recall(self.digest, || {
            let mut said = Vec::new();
            let cards = self.find(file, stated, &mut said);
            (self.clone(), cards, said)
        });
        *self = reader;
        problems.extend(said);
        cards
    }

    fn find(
        &mut self,
        file: &Entry,
        stated: &Stated,
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<PdfCard>, Problem> {
        let source = Source::read(file, stated)?;
        let first = self.add_pages(&source);
        if !source.pages.iter().any(Page::has_cards) {
            return Err(remarks::no_cards(&file.shown(), &source.pages, stated));
        }
        let sides = Sides::sort(&source, file, stated)?;
        let first_back = sides
            .other
            .as_ref()
            .map_or(first, |other| self.add_pages(other));
        let back_source = sides.other.as_ref().unwrap_or(&source);
        let mut cards = Vec::new();
        let mut backless = Vec::new();
        for sheet in &sides.sheets {
            let page = &source.pages[sheet.front];
            for (slot, back) in page.cards().zip(sheet.backs(page)) {
                self.cards += 1;
                let mut front = CardFace::new(&source.document, page, slot);
                let size = self.common_size(&mut front);
                self.pages[first + sheet.front].note(self.cards, Role::Front, slot.cut);
                let back = back.zip(sheet.back.as_ref()).map(|(slot, behind)| {
                    self.pages[first_back + behind.place].note(self.cards, Role::Back, slot.cut);
                    let mut back = CardFace::new(&back_source.document, &behind.page, slot);
                    if let Some(flip) = behind.flip {
                        // A sheet that is turned top to bottom has its backs upside down.
                        let over = if flip == Axis::Down { 2 } else { 0 };
                        back.turns = (4 + over - front.turns) % 4;
                    }
                    back.turn_to_fit(size, 3);
                    back
                });
                if back.is_none() && sides.has_backs {
                    backless.push(page);
                }
                cards.push(PdfCard {
                    number: self.cards,
                    size,
                    front,
                    back,
                });
            }
        }
        let name = file.shown();
        if cards.len() > limits::ROWS {
            let message = format!(
                "{name} has {} cards, and the limit is {}",
                cards.len(),
                limits::ROWS
            );
            return Err(Problem::error(Code::PastLimit, message).help("split it into several"));
        }
        problems.extend(sides.remarks(&source, stated));
        if !backless.is_empty() {
            problems.push(remarks::backless(&name, backless.len(), &backless));
        }
        Ok(cards)
    }

    /// Returns the place of the first.
    fn add_pages(&mut self, source: &Source) -> usize {
        let first = self.pages.len();
        let document = &source.document;
        let mut read = source.pages.iter().peekable();
        for index in 0..document.pages() {
            match read.next_if(|page| page.index == index) {
                Some(page) => self.pages.push(PdfPage {
                    is_blank: page.is_blank,
                    grid: page.layout.as_ref().map(Layout::as_grid),
                    ..PdfPage::new(document, index, page.size, page.is_self_contained)
                }),
                None => {
                    let size = document.size(index);
                    let page = size.map(|size| PdfPage::new(document, index, size, false));
                    self.unread.extend(page);
                }
            }
        }
        first
    }

    /// The size of the earlier cards that are like this one, which is turned to lie as they do.
    fn common_size(&mut self, front: &mut CardFace) -> Size {
        let own = front.size();
        let known = self.sizes.iter().find(|size| sizes::are_alike(**size, own));
        let size = known.copied().unwrap_or(own);
        if known.is_none() {
            self.sizes.push(size);
        }
        front.turn_to_fit(size, 1);
        size
    }
}
