//! Standees: a strip of foot, reverse, front and foot, which folds between the two heads.

use super::cutout::{self, Cutout, Slot};
use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::page::Placement;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use super::stroke::{Stroke, segments};
use super::{bleed, crop};
use crate::base::geometry::{Rect, Shape, Transform};
use crate::base::units::Size;
use crate::model::game::Role;

const KEY: &[(Stroke, &str)] = &[
    (Stroke::Hairline, "cut"),
    (Stroke::FoldBack, "fold back"),
    (Stroke::FoldForward, "fold forward"),
];

pub(super) struct Standee {
    side: Size,
    foot: f32,
}

impl Standee {
    pub fn new(side: Size, foot: f32) -> Self {
        Self { side, foot }
    }
}

impl Cutout for Standee {
    fn footprint(&self) -> Size {
        Size::new(self.side.width, 2.0 * (self.side.height + self.foot))
    }

    fn gaps(&self) -> &'static [f32] {
        &[0.0]
    }

    fn lattices(&self, gap: f32, room: Size) -> Vec<Lattice> {
        Lattice::all(Shape::Square, self.footprint(), gap, room)
    }

    fn largest(&self, room: Size) -> Size {
        // A wider standee would get deeper feet, and then not fit.
        Size::new(
            room.width.min(self.side.width),
            room.height / 2.0 - self.foot,
        )
    }

    fn draw(&self, sheet: &mut Sheet, job: &PrintJob, layout: &SheetLayout, slots: &[Slot]) {
        let Self { side, foot } = *self;
        sheet.explain(KEY);
        let mut heads = Vec::new();
        let mut ankles = Vec::new();
        for &(index, item) in slots {
            let faces = faces(layout, index, slots, item.piece, side, foot);
            sheet.front.placements.extend(faces.into_iter().flatten());
            let corner = layout.lattice.corner(index);
            let fold_at = |y: f32| [corner.x, corner.y + y, corner.x + side.width, corner.y + y];
            heads.push(fold_at(foot + side.height));
            ankles.extend([foot, foot + 2.0 * side.height].map(fold_at));
        }
        if job.is_machine_cut() {
            for (index, _) in slots {
                let strip = Shape::Square.outline(self.footprint(), 0.0);
                sheet.cut(strip, layout.piece_to_page(*index));
            }
        } else {
            let cuts = crop::cuts(layout, cutout::reach(slots));
            let lines = segments(crop::lines(&cuts));
            let marks = crop::marks(&cuts, layout.mark_bounds);
            sheet.front.draw(Stroke::Hairline, lines, layout.to_page);
            sheet.front.draw(Stroke::Crop, marks, layout.to_page);
        }
        sheet.fold(Stroke::FoldBack, segments(heads), layout.to_page);
        sheet.fold(Stroke::FoldForward, segments(ankles), layout.to_page);
    }
}

/// The four faces of one strip. They bleed past its cut edges, and not across its folds.
fn faces(
    layout: &SheetLayout,
    index: usize,
    slots: &[Slot],
    piece: usize,
    side: Size,
    foot: f32,
) -> Option<Vec<Placement>> {
    let (strip, _) = bleed::shown(layout, Shape::Square, index, slots)?;
    let middle = foot + side.height;
    let upright = Transform::from_translate(0.0, middle);
    let hanging = Transform::from_row(-1.0, 0.0, 0.0, -1.0, side.width, middle);
    let mut faces = Vec::new();
    for (role, half) in [(Role::Front, upright), (Role::Back, hanging)] {
        let shown = strip.transform(half.invert()?)?;
        for (role, top, bottom) in [
            (role, 0.0, side.height),
            (Role::Foot, side.height, shown.bottom()),
        ] {
            faces.push(Placement {
                piece,
                role,
                transform: layout
                    .piece_to_page(index)
                    .pre_concat(half)
                    .pre_translate(0.0, top),
                window: Rect::from_ltrb(shown.left(), 0.0, shown.right(), bottom - top)?,
                outline: None,
            });
        }
    }
    Some(faces)
}
