//! Finds the cards on each page of a PDF. Only a few pages are held as pixels at a time.

use kurbo::Size;
use rayon::prelude::*;

use super::layout::Layout;
use super::options::Stated;
use super::sheet::Sheet;
use super::slot::Slot;
use super::{choice, sizes};
use crate::assets::pdf::Document;
use crate::base::problem::Problem;

/// Square millimetres of ink outside the cards that are more than a heading and a footer.
const MORE_THAN_CARDS: f64 = 3500.0;

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// Counted from 0.
    pub index: usize,
    pub size: Size,
    pub is_blank: bool,
    pub is_self_contained: bool,
    /// Quarter turns clockwise that stand its text upright.
    pub turns: u8,
    pub layout: Option<Layout>,
    /// One for each of the layout's.
    pub slots: Vec<Slot>,
    /// Whether it has much besides its cards.
    pub has_more: bool,
}

impl Page {
    pub fn read(
        document: &Document,
        index: usize,
        find: impl FnOnce(&Sheet) -> Option<Layout>,
    ) -> Result<Self, Problem> {
        let sheet = Sheet::read(document, index)?;
        let layout = (!sheet.is_blank()).then(|| find(&sheet)).flatten();
        let slots = layout.iter().flat_map(|layout| {
            let cuts = layout.slots.iter();
            cuts.map(|cut| Slot::new(*cut, layout, &sheet))
        });
        let letters = sheet.tracing.letters;
        let is_most = |turns: &usize| letters[*turns] * 10 > letters.iter().sum::<usize>() * 7;
        let has_more = |layout: &Layout| sheet.ink_outside(&layout.slots, 8.0) > MORE_THAN_CARDS;
        Ok(Self {
            index,
            size: sheet.image.size,
            is_blank: sheet.is_blank(),
            is_self_contained: sheet.tracing.is_self_contained,
            turns: (1..4).find(is_most).map_or(0, |turns| 4 - turns as u8),
            slots: slots.collect(),
            has_more: layout.as_ref().is_some_and(has_more),
            layout,
        })
    }

    pub fn cards(&self) -> impl Iterator<Item = &Slot> + Clone {
        self.slots.iter().filter(|slot| !slot.is_empty)
    }

    pub fn has_cards(&self) -> bool {
        self.cards().next().is_some()
    }

    pub fn has_cards_of(&self, size: Size) -> bool {
        let layout = self.layout.as_ref();
        layout.is_some_and(|layout| sizes::are_alike(layout.size, size))
    }

    fn is_sure(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.is_sure)
    }
}

/// The first problem, whichever thread meets it.
pub(super) fn for_each<T: Sync>(
    items: &[T],
    read: impl Fn(&T) -> Result<Page, Problem> + Sync,
) -> Result<Vec<Page>, Problem> {
    let mut pages = Vec::new();
    for batch in items.chunks(16) {
        let read: Vec<_> = batch.par_iter().map(&read).collect();
        pages.extend(read.into_iter().collect::<Result<Vec<_>, _>>()?);
    }
    Ok(pages)
}

/// Each page is read by itself. Those that then differ from most are read again with that in mind,
/// since a page with one card left over, or with rules, says little alone.
pub(super) fn read(
    document: &Document,
    indexes: &[usize],
    stated: &Stated,
) -> Result<Vec<Page>, Problem> {
    let pages = for_each(indexes, |index| {
        Page::read(document, *index, |sheet| choice::alone(sheet, stated))
    })?;
    let model = model(&pages);
    for_each(&pages, |page| {
        let is_settled = |(model, _): (&Layout, _)| page.has_cards_of(model.size);
        if page.is_blank || model.map_or(!stated.has_layout(), is_settled) {
            let mut page = page.clone();
            if let Some((layout, (model, _))) = page.layout.as_mut().zip(model) {
                layout.is_sure |= model.is_sure;
            }
            return Ok(page);
        }
        Page::read(document, page.index, |sheet| {
            let like = model.and_then(|(model, size)| choice::like(sheet, stated, model, size));
            let stands = page.is_sure() || model.is_some_and(|(model, _)| !model.is_sure);
            match (page.layout.clone().filter(|_| stands), like) {
                (Some(own), Some(like)) if like.area() < 0.7 * own.area() => Some(own),
                (None, None) if stated.has_layout() => choice::as_stated(sheet, stated),
                (own, like) => like.or(own),
            }
        })
    })
}

/// The fullest layout of the size that most of the paper is given to, and the size of its page.
fn model(pages: &[Page]) -> Option<(&Layout, Size)> {
    let any_sure = pages.iter().any(Page::is_sure);
    let mut tallies: Vec<(f64, &Layout, Size)> = Vec::new();
    for page in pages.iter().filter(|page| page.is_sure() == any_sure) {
        let Some(layout) = &page.layout else { continue };
        let same = tallies
            .iter_mut()
            .find(|tally| page.has_cards_of(tally.1.size));
        match same {
            Some(tally) if layout.slots.len() > tally.1.slots.len() => {
                *tally = (tally.0 + layout.area(), layout, page.size);
            }
            Some(tally) => tally.0 += layout.area(),
            None => tallies.push((layout.area(), layout, page.size)),
        }
    }
    let (_, layout, size) = tallies.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((layout, size))
}
