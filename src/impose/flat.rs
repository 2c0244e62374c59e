//! Pieces that are simply cut out: cards, tokens, tiles, map sections and stickers.

use super::cutout::{self, Cutout, Item, OUTLINE_GAPS, Slot};
use super::lattice::{Lattice, SLACK};
use super::layout::{SheetLayout, quarter_turn};
use super::page::Placement;
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide, behind};
use super::stroke::{CUT_WIDTH, Stroke, segments};
use super::{bleed, corners, crop};
use crate::base::geometry::{PathBuilder, Shape, Transform};
use crate::base::units::Size;
use crate::model::finishing::Marks;
use crate::model::game::Kind;
use crate::model::print::Backs;

pub(super) const STICKERS: u8 = 6;

pub(super) struct Flat {
    size: Size,
    shape: Shape,
    is_stickers: bool,
    has_reverse: bool,
}

impl Flat {
    pub fn of(job: &PrintJob) -> Self {
        Self {
            size: job.set.size,
            shape: job.set.shape,
            is_stickers: matches!(job.set.kind, Kind::Dice { .. }),
            has_reverse: job.prints_reverse(),
        }
    }

    /// The front, and the back behind it. An item of another set may lie across its slot.
    pub fn place(
        &self,
        sheet: &mut Sheet,
        layout: &SheetLayout,
        slots: &[Slot],
        (index, item): Slot,
        flip: Transform,
    ) -> Option<()> {
        let (window, outline) = bleed::shown(layout, self.shape, index, slots)?;
        let size = item.set.size;
        let is_across = (size.width - self.size.width).abs() > SLACK;
        let turn = quarter_turn(size, is_across);
        let front = Placement {
            piece: item.piece,
            role: item.role,
            transform: layout.piece_to_page(index).pre_concat(turn),
            window: window.transform(turn.invert()?)?,
            outline,
        };
        if let Some(piece) = item.back {
            let back = behind(&front, size, flip)?;
            sheet.back.placements.push(Placement { piece, ..back });
        }
        sheet.front.placements.push(front);
        Some(())
    }

    /// Returns whether the marks in the margins are all that shows the cuts, and too short for it.
    fn crop_marks(
        sheet: &mut Sheet,
        job: &PrintJob,
        layout: &SheetLayout,
        slots: &[Slot],
        flip: Transform,
    ) -> bool {
        let cuts = crop::cuts(layout, cutout::reach(slots));
        let marks = crop::marks(&cuts, layout.mark_bounds);
        let takes_no_line =
            |item: &Item| matches!(item.set.kind, Kind::Deck | Kind::Map | Kind::Board { .. });
        let has_lines = !slots.iter().any(|(_, item)| takes_no_line(item));
        if has_lines {
            let lines = segments(crop::lines(&cuts));
            sheet.front.draw(Stroke::Hairline, lines, layout.to_page);
        }
        if job.backs != Backs::None {
            let to_back = layout.to_page.post_concat(flip);
            sheet.back.draw(Stroke::Crop, marks.clone(), to_back);
        }
        sheet.front.draw(Stroke::Crop, marks, layout.to_page);
        !has_lines && crop::are_cramped(&cuts, layout.mark_bounds)
    }

    fn corner_marks(
        &self,
        front: &mut SheetSide,
        job: &PrintJob,
        layout: &SheetLayout,
        slots: &[Slot],
        marks: Marks,
    ) {
        if marks == Marks::Margins {
            return;
        }
        let origins = slots.iter().map(|slot| layout.lattice.corner(slot.0));
        let crosses = corners::crosses(self.size, origins, layout.mark_bounds);
        front.draw(Stroke::Corner, crosses, layout.to_page);
        if marks != Marks::Rounded {
            return;
        }
        let mut all = PathBuilder::new();
        for (index, item) in slots {
            let radius = corners::radius(item.set, &job.settings);
            // Just outside the cut, so that cutting takes the line away.
            let arcs = corners::arcs(self.size, radius, CUT_WIDTH / 2.0).filter(|_| radius >= 1.0);
            if let Some(arcs) = arcs.and_then(|arcs| arcs.transform(layout.piece_to_page(*index))) {
                all.push_path(&arcs);
            }
        }
        front.draw(Stroke::Cut, all.finish(), Transform::identity());
    }

    /// Rings each piece just outside its edge, so that cutting takes the line away.
    fn rings(&self, front: &mut SheetSide, layout: &SheetLayout, slots: &[Slot]) {
        let (stroke, grow) = if layout.lattice.gap < 1.0 {
            (Stroke::Hairline, 0.0)
        } else {
            (Stroke::Cut, CUT_WIDTH / 2.0)
        };
        let ring = self.shape.outline(self.size, grow);
        let placed = |slot: &Slot| ring.clone()?.transform(layout.piece_to_page(slot.0));
        let mut rings = PathBuilder::new();
        for ring in slots.iter().filter_map(placed) {
            rings.push_path(&ring);
        }
        front.draw(stroke, rings.finish(), Transform::identity());
    }
}

impl Cutout for Flat {
    fn footprint(&self) -> Size {
        self.size
    }

    fn gaps(&self) -> &'static [f32] {
        match self.shape {
            Shape::Square => &[0.0],
            // Backs drift, so they keep more bleed.
            _ if self.has_reverse => &OUTLINE_GAPS[..OUTLINE_GAPS.len() - 1],
            _ => OUTLINE_GAPS,
        }
    }

    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice> {
        let mut lattices = Lattice::all(self.shape, self.size, gap, room);
        let row = usize::from(STICKERS);
        let grid = Lattice::grid(self.size, gap, room);
        if let Some(mut tidy) = grid.filter(|grid| self.is_stickers && grid.columns > row) {
            // Each die's stickers stay in one row if that costs no paper.
            tidy.columns -= tidy.columns % row;
            lattices.insert(0, tidy);
        }
        lattices
    }

    fn largest(&self, room: Size) -> Size {
        room
    }

    fn draw(&self, sheet: &mut Sheet, job: &PrintJob, layout: &SheetLayout, slots: &[Slot]) {
        let settings = &job.settings;
        let flip = layout.flip(settings);
        for slot in slots {
            self.place(sheet, layout, slots, *slot, flip);
        }
        let mut marks = Marks::Margins;
        if job.is_machine_cut() {
            for (index, item) in slots {
                let outline = match self.shape {
                    Shape::Square => {
                        corners::rounded_box(self.size, corners::radius(item.set, settings))
                    }
                    Shape::Round => corners::oval(self.size),
                    Shape::Hex => Shape::Hex.outline(self.size, 0.0),
                };
                sheet.cut(outline, layout.piece_to_page(*index));
            }
        } else if self.shape == Shape::Square {
            let are_cramped = Self::crop_marks(sheet, job, layout, slots, flip);
            if settings.corner_radius.is_some() {
                marks = Marks::Rounded;
            } else if are_cramped && settings.margin.is_some() {
                marks = Marks::Corners;
            }
        } else {
            self.rings(&mut sheet.front, layout, slots);
        }
        if self.shape == Shape::Square {
            let marks = settings.marks.unwrap_or(marks);
            self.corner_marks(&mut sheet.front, job, layout, slots, marks);
        }
    }
}
