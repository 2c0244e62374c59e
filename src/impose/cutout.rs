//! What every kind of piece that is cut out of a sheet must say of itself.

use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::oversize;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use crate::base::geometry::BLEED;
use crate::base::units::Size;
use crate::model::game::{Role, Set};

/// Gaps between pieces that cannot share a cut. The widest that costs no paper is used.
pub(super) const OUTLINE_GAPS: &[f32] = &[6.0, 5.0, 4.0, 3.0, 2.0];

/// A kind of piece, of which a sheet may hold many. Skipping, filling, packing and cut files work
/// for any that has this.
pub(super) trait Cutout {
    /// The box round one piece, laid flat.
    fn footprint(&self) -> Size;

    /// The slots that one piece takes. Each is an item with an `outline` of its own.
    fn parts(&self) -> usize {
        1
    }

    /// The gaps to try when it is cut by hand, the best first.
    fn gaps(&self) -> &'static [f32];

    /// The ways to fill `room`, the tidiest first.
    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice>;

    /// The largest `size` of a set whose pieces fit an upright room.
    fn largest(&self, room: Size) -> Size;

    /// Advice on making it small enough for the paper.
    fn how_to_fit(&self, job: &PrintJob) -> Option<String> {
        oversize::smaller_size(job, |room| self.largest(room))
    }

    /// Adds a block of pieces to `sheet`, with their outlines through [`Sheet::cut`] and their
    /// folds through [`Sheet::fold`]. The slots are in order.
    fn draw(&self, sheet: &mut Sheet, job: &PrintJob, layout: &SheetLayout, slots: &[Slot]);
}

/// One thing to cut out: a copy of a piece, or one sticker of a die.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub set: &'a Set,
    /// The piece, as a placement names it.
    pub piece: usize,
    pub role: Role,
    /// Which of its kind's outlines it has: the part of a box, or the place of a divider's tab.
    pub outline: usize,
    /// The piece whose back is printed behind it.
    pub back: Option<usize>,
}

/// A place in a lattice, and what is there.
pub(super) type Slot<'a> = (usize, Item<'a>);

pub(super) fn is_taken(slots: &[Slot], index: usize) -> bool {
    slots.binary_search_by_key(&index, |slot| slot.0).is_ok()
}

/// The most bleed that every piece of a block has room for, on every side.
pub(super) fn even_bleed(layout: &SheetLayout, slots: &[Slot]) -> f32 {
    let block = layout.lattice.extent_of(reach(slots));
    let bounds = layout.bleed_bounds;
    let limits = [
        layout.lattice.gap / 2.0,
        -bounds.left(),
        -bounds.top(),
        bounds.right() - block.width,
        bounds.bottom() - block.height,
    ];
    limits.into_iter().fold(BLEED, f32::min).max(0.0)
}

/// The places up to the last that is taken.
pub(super) fn reach(slots: &[Slot]) -> usize {
    slots.last().map_or(0, |(index, _)| index + 1)
}
