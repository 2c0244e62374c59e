//! Dividers: cards with a tab, whose place moves on from each to the next.

use super::cutout::{Cutout, OUTLINE_GAPS, Slot};
use super::flat::Flat;
use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use crate::base::geometry::polygon;
use crate::base::units::Size;
use crate::model::carton::Tabs;

pub(super) struct Divider {
    /// The rectangle that it is cut from.
    blank: Flat,
    tabs: Tabs,
}

impl Divider {
    pub fn new(job: &PrintJob, tabs: Tabs) -> Self {
        Self {
            blank: Flat::of(job),
            tabs,
        }
    }
}

impl Cutout for Divider {
    fn footprint(&self) -> Size {
        self.blank.footprint()
    }

    fn gaps(&self) -> &'static [f32] {
        OUTLINE_GAPS
    }

    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice> {
        self.blank.lattices(gap, room)
    }

    fn largest(&self, room: Size) -> Size {
        Size::new(room.width, room.height - self.tabs.height)
    }

    fn draw(&self, sheet: &mut Sheet, job: &PrintJob, layout: &SheetLayout, slots: &[Slot]) {
        let flip = layout.flip(&job.settings);
        for &(index, item) in slots {
            self.blank.place(sheet, layout, slots, (index, item), flip);
            let outline = self.tabs.outline(item.outline, self.footprint());
            sheet.cut(polygon(&outline), layout.piece_to_page(index));
        }
    }
}
