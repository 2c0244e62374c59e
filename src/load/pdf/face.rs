//! One side of a card in a PDF, and the picture that it makes at the size at which it is printed.

use std::sync::Arc;

use kurbo::{Rect, Size};

use super::pages::Page;
use super::sizes;
use super::slot::Slot;
use crate::assets::pdf::{Clipping, Document};

/// A card whose shape is this near the one asked for is stretched to it.
const STRETCH: f64 = 1.05;

#[derive(Clone)]
pub(crate) struct CardFace {
    document: Arc<Document>,
    /// Counted from 0.
    pub page: usize,
    is_self_contained: bool,
    /// At the size that the card is meant to have.
    cut: Rect,
    own: Rect,
    /// Quarter turns clockwise that stand it upright.
    pub(super) turns: u8,
}

impl CardFace {
    pub(super) fn new(document: &Arc<Document>, page: &Page, slot: &Slot) -> Self {
        let size = page
            .layout
            .as_ref()
            .map_or(slot.cut.size(), |layout| layout.size);
        Self {
            document: document.clone(),
            page: page.index,
            is_self_contained: page.is_self_contained,
            cut: Rect::from_center_size(slot.cut.center(), sizes::lying_as(size, slot.cut.size())),
            own: slot.own,
            turns: page.turns,
        }
    }

    /// Once it is upright.
    pub(super) fn size(&self) -> Size {
        self.lying(self.cut.size())
    }

    fn lying(&self, size: Size) -> Size {
        if self.turns % 2 == 1 {
            sizes::turned(size)
        } else {
            size
        }
    }

    /// Turns it by so many quarters if it lies across a card of that size. A front and its back
    /// must turn opposite ways.
    pub fn turn_to_fit(&mut self, size: Size, quarters: u8) {
        let own = self.size();
        let is_oblong = |size: Size| size.max_side() > 1.02 * size.min_side();
        if is_oblong(size) && is_oblong(own) && sizes::lying_as(own, size) != own {
            self.turns = (self.turns + quarters) % 4;
        }
    }

    /// Whether it can fill a card of that size with no margin.
    pub fn has_shape_of(&self, size: Size) -> bool {
        let own = self.size();
        let ratio = (own.width / own.height) / (size.width / size.height);
        ratio.max(ratio.recip()) <= STRETCH
    }

    /// The picture for a card of size `printed` with `margin` round it.
    pub fn clipping(&self, printed: Size, margin: f64) -> Clipping {
        let card = self.lying(printed);
        let across = self.cut.width() / card.width;
        let down = self.cut.height() / card.height;
        let (across, down) = if sizes::are_alike(card, self.cut.size()) {
            (1.0, 1.0)
        } else if self.has_shape_of(printed) {
            (across, down)
        } else {
            (across.max(down), across.max(down))
        };
        let size = Size::new(
            (card.width + 2.0 * margin) * across,
            (card.height + 2.0 * margin) * down,
        );
        let frame = Rect::from_center_size(self.cut.center(), size);
        Clipping {
            document: self.document.clone(),
            page: self.page,
            frame,
            own: self.own.intersect(frame),
            turns: self.turns,
            is_self_contained: self.is_self_contained,
        }
    }
}
