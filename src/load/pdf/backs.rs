//! Which pages are the backs of which, and which back is behind each card.

use kurbo::{Affine, Rect, Size};

use super::layout::{Evidence, Layout};
use super::pages::Page;
use super::slot::Slot;
use crate::assets::pdf::{Axis, Document};
use crate::base::problem::Problem;

/// A share of a page's ink that is more than a matter of rounding.
const CLEARLY_MORE: f64 = 0.01;

/// A page of fronts and its page of backs, by their places in the lists of pages.
pub(super) type Pair = (usize, Option<usize>);

/// The direction that is mirrored when a sheet of that size is turned over.
pub(super) fn flip(page: Size, is_long_edge: bool) -> Axis {
    if (page.height >= page.width) == is_long_edge {
        Axis::Across
    } else {
        Axis::Down
    }
}

fn mirrored(rect: Rect, page: Size, flip: Axis) -> Rect {
    let mirror = match flip {
        Axis::Across => Affine::new([-1.0, 0.0, 0.0, 1.0, page.width, 0.0]),
        Axis::Down => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, page.height]),
    };
    mirror.transform_rect_bbox(rect)
}

/// Each page of cards with the page after it. Pages of rules come between such pairs.
pub(super) fn alternating(pages: &[Page]) -> Vec<Pair> {
    let mut pairs = Vec::new();
    let mut place = 0;
    while let Some(page) = pages.get(place) {
        if page.has_cards() {
            pairs.push((place, Some(place + 1).filter(|next| *next < pages.len())));
            place += 1;
        }
        place += 1;
    }
    pairs
}

/// The places of the backs that come last: one page for all, or a page for each page of fronts.
pub(super) fn last(pages: &[Page]) -> Vec<usize> {
    let Some(end) = pages.iter().rposition(|page| !page.is_blank) else {
        return Vec::new();
    };
    let places: Vec<usize> = (0..=end)
        .filter(|place| pages[*place].has_cards() || *place == end)
        .collect();
    let (fronts, backs) = places.split_at(places.len() / 2);
    let is_plain = |place: &usize| is_one_design(&pages[*place]);
    let count = |place: &usize| pages[*place].cards().count();
    let counts = || fronts.iter().map(count).zip(backs.iter().map(count));
    // Pages that are part empty in both halves alike leave no doubt.
    let is_echoed = counts().all(|(front, back)| front == back) && count(&end) < count(&places[0]);
    let is_halved = fronts.len() == backs.len()
        && counts().all(|(front, back)| front <= back)
        && (is_echoed || backs.iter().all(is_plain) || !is_plain(&end));
    if is_halved && count(&places[0]) > 1 {
        return backs.to_vec();
    }
    // The last page, and any before it that are the same again.
    let design = pages[end].cards().next();
    let is_same = |place: &&usize| {
        let is_like = |card: &Slot| design.is_some_and(|design| card.looks_like(design));
        **place == end || pages[**place].cards().all(is_like)
    };
    let same = places.iter().skip(1).rev().take_while(is_same).count();
    places[places.len() - same..].to_vec()
}

/// Whether all of its cards look the same.
fn is_one_design(page: &Page) -> bool {
    let mut cards = page.cards();
    let first = cards.next();
    first.is_some_and(|first| cards.all(|card| card.looks_like(first)))
}

/// A page of backs, cut like its fronts unless it shows cards of that size itself.
pub(super) fn recut(
    document: &Document,
    back: &Page,
    front: &Page,
    flip: Axis,
) -> Result<Page, Problem> {
    let is_same_paper = (back.size - front.size).to_vec2().hypot() < 2.0;
    let layout = front.layout.as_ref();
    // A stated grid is that of the fronts, and was only laid on this page too.
    let stated = back.layout.as_ref();
    let stated = stated.filter(|own| own.evidence == Evidence::Stated);
    let shows_own = |layout: &Layout| stated.is_none() && back.has_cards_of(layout.size);
    let Some(layout) = layout.filter(|layout| is_same_paper && !shows_own(layout)) else {
        return Ok(back.clone());
    };
    let slots = layout
        .slots
        .iter()
        .map(|slot| mirrored(*slot, front.size, flip));
    let mirror = Layout::new(slots.collect(), Evidence::OtherPage, layout.is_measured);
    Page::read(document, back.index, |sheet| {
        // Some programs put an off-centre grid in the same place on both sides.
        let ink_in = |layout: &Layout| sheet.share_within(&layout.slots, 0.0);
        let mirror = mirror?;
        let better = stated.filter(|stated| ink_in(stated) > ink_in(&mirror) + CLEARLY_MORE);
        Some(better.cloned().unwrap_or(mirror))
    })
}

/// The back of each of the front page's cards.
pub(super) fn behind<'a>(front: &Page, back: &'a Page, flip: Axis) -> Vec<Option<&'a Slot>> {
    let (Some(front_layout), Some(back_layout)) = (&front.layout, &back.layout) else {
        return front.cards().map(|_| None).collect();
    };
    let within = |shift: kurbo::Vec2| -> Vec<Option<&Slot>> {
        let at = |card: &Slot| {
            let middle = mirrored(card.cut, front.size, flip).center() + shift;
            back.slots.iter().find(|slot| slot.cut.contains(middle))
        };
        front.cards().map(at).collect()
    };
    // Some programs put an off-centre grid in the same place on both sides.
    let is_same_grid = front_layout.grid() == back_layout.grid();
    let found = within(if is_same_grid {
        back_layout.bounds().center() - mirrored(front_layout.bounds(), front.size, flip).center()
    } else {
        kurbo::Vec2::ZERO
    });
    let printed = |slot: Option<&'a Slot>| slot.filter(|slot| !slot.is_white);
    found.into_iter().map(printed).collect()
}

/// The one design on a page of backs, if it has no other.
pub(super) fn only_design(back: &Page) -> Option<&Slot> {
    back.cards().next().filter(|_| is_one_design(back))
}

/// The way of turning over that finds the most backs.
pub(super) fn best_flip(front: &Page, back: &Page) -> Axis {
    let found = |flip| behind(front, back, flip).into_iter().flatten().count();
    if found(Axis::Down) > found(Axis::Across) {
        Axis::Down
    } else {
        Axis::Across
    }
}

/// What [`suspected`] gives if every odd page is a back. The option takes their numbers instead.
pub(super) const BACKS_FIRST: &str = "first";

/// The value of `--source-backs` that the pages suggest, if they look like fronts and backs.
pub(super) fn suspected(pages: &[Page]) -> Option<&'static str> {
    let pairs = alternating(pages);
    let pairs: Vec<(&Page, &Page)> = pairs
        .iter()
        .filter_map(|(front, back)| Some((&pages[*front], &pages[(*back)?])))
        .collect();
    let (first, first_back) = pairs.first()?;
    let designs = |pages: &mut dyn Iterator<Item = &Page>| {
        let mut designs: Vec<&Slot> = Vec::new();
        for card in pages.flat_map(Page::cards) {
            if designs.len() < 12 && !designs.iter().any(|known| known.looks_like(card)) {
                designs.push(card);
            }
        }
        designs.len()
    };
    let fronts = designs(&mut pairs.iter().map(|pair| pair.0));
    let backs = designs(&mut pairs.iter().map(|pair| pair.1));
    let is_filled = |(front, back): &(&Page, &Page)| {
        !back.is_blank && (!back.has_cards() || back.cards().count() >= front.cards().count())
    };
    // A page that is part empty shows whether the next is its mirror image.
    let is_mirrored = |(front, back): &(&Page, &Page), flip: Axis| {
        let is_beside = |card: &Slot| {
            !back
                .cards()
                .any(|other| other.cut.contains(card.cut.center()))
        };
        let is_backed = |card: &Slot| {
            let middle = mirrored(card.cut, front.size, flip).center();
            back.cards().any(|other| other.cut.contains(middle))
        };
        front.cards().any(is_beside) && front.cards().all(is_backed)
    };
    let mirror = Axis::BOTH
        .into_iter()
        .find(|flip| pairs.iter().any(|pair| is_mirrored(pair, *flip)));
    let is_repetitive = backs > 0 && backs * 3 <= fronts.max(3) && backs < fronts;
    if pairs.iter().all(is_filled) && first_back.has_cards() && (mirror.is_some() || is_repetitive)
    {
        let is_long = mirror.unwrap_or(Axis::Across) == flip(first.size, true);
        return Some(if is_long { "long-edge" } else { "short-edge" });
    }
    // A print shop's PDF has each back before its front.
    if pairs.len() > 2 && fronts == 1 && backs > 2 && pairs.iter().all(is_filled) {
        return Some(BACKS_FIRST);
    }
    let last = pages.iter().rfind(|page| page.has_cards())?;
    let is_backs = last.cards().count() > 3 && is_one_design(last);
    (is_backs && !is_one_design(first)).then_some("last")
}
