//! Standees: a strip of foot, reverse, front and foot, which folds between the two heads.

use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::page::Placement;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use super::stroke::{Stroke, segments};
use super::{bleed, crop, oversize};
use crate::base::geometry::{Rect, Shape, Transform};
use crate::base::problem::Problem;
use crate::base::units::Size;
use crate::model::game::Role;

const KEY: &[(Stroke, &str)] = &[
    (Stroke::Hairline, "cut"),
    (Stroke::FoldBack, "fold back"),
    (Stroke::FoldForward, "fold forward"),
];

pub(super) fn sheets(job: &PrintJob, foot: f32) -> Result<Vec<Sheet>, Problem> {
    let side = job.set.size;
    let copies = job.copies();
    let strip = Size::new(side.width, 2.0 * (side.height + foot));
    // A wider standee would get deeper feet, and then not fit.
    let largest = |room: Size| Size::new(room.width.min(side.width), room.height / 2.0 - foot);
    let layout = SheetLayout::best(job, copies.len(), &[0.0], |gap, room| {
        Lattice::all(Shape::Square, strip, gap, room)
    })
    .ok_or_else(|| oversize::problem(job, strip, largest))?;
    job.admit(layout.sheets_for(copies.len()))?;
    Ok(copies
        .chunks(layout.lattice.capacity())
        .map(|copies| sheet(&layout, side, foot, copies))
        .collect())
}

fn sheet(layout: &SheetLayout, side: Size, foot: f32, copies: &[usize]) -> Sheet {
    let mut sheet = Sheet {
        key: KEY,
        ..Sheet::default()
    };
    let mut heads = Vec::new();
    let mut ankles = Vec::new();
    for (index, &piece) in copies.iter().enumerate() {
        sheet.front.placements.extend(
            faces(layout, index, copies.len(), piece, side, foot)
                .into_iter()
                .flatten(),
        );
        let corner = layout.lattice.corner(index);
        let fold_at = |y: f32| [corner.x, corner.y + y, corner.x + side.width, corner.y + y];
        heads.push(fold_at(foot + side.height));
        ankles.extend([foot, foot + 2.0 * side.height].map(fold_at));
    }
    let cuts = crop::cuts(layout, copies.len());
    sheet.front.draw(
        Stroke::Hairline,
        segments(crop::lines(&cuts)),
        layout.to_page,
    );
    sheet.front.draw(
        Stroke::Crop,
        crop::marks(&cuts, layout.mark_bounds),
        layout.to_page,
    );
    sheet
        .front
        .draw(Stroke::FoldBack, segments(heads), layout.to_page);
    sheet
        .front
        .draw(Stroke::FoldForward, segments(ankles), layout.to_page);
    sheet
}

/// The four faces of one strip. They bleed past its cut edges, and not across its folds.
fn faces(
    layout: &SheetLayout,
    index: usize,
    used: usize,
    piece: usize,
    side: Size,
    foot: f32,
) -> Option<Vec<Placement>> {
    let (strip, _) = bleed::shown(layout, Shape::Square, index, used)?;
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
