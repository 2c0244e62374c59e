//! Pieces that are simply cut out: cards, tokens, tiles, map sections and stickers.

use super::lattice::Lattice;
use super::layout::SheetLayout;
use super::page::Placement;
use super::paper::{MARK_MARGIN, Mirror};
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide, behind};
use super::stroke::{CUT_WIDTH, Stroke, segments};
use super::{bleed, crop, oversize};
use crate::base::geometry::{PathBuilder, Shape, Transform};
use crate::base::problem::Problem;
use crate::base::units::Size;
use crate::model::game::{Kind, Role};
use crate::model::print::Backs;

/// Gaps between pieces that cannot share a cut. The widest that costs no paper is used.
pub(super) const OUTLINE_GAPS: &[f32] = &[6.0, 5.0, 4.0, 3.0, 2.0];
const STICKERS: u8 = 6;

pub(super) fn sheets(job: &PrintJob) -> Result<Vec<Sheet>, Problem> {
    let set = job.set;
    let stickers = matches!(set.kind, Kind::Dice { .. });
    let roles: Vec<Role> = if stickers {
        (0..STICKERS).map(Role::Side).collect()
    } else {
        vec![Role::Front]
    };
    let faces: Vec<(usize, Role)> = job
        .copies()
        .into_iter()
        .flat_map(|piece| roles.iter().map(move |role| (piece, *role)))
        .collect();
    let gaps = match set.shape {
        Shape::Square => &[0.0],
        // Backs drift, so they keep more bleed.
        _ if job.prints_reverse() => &OUTLINE_GAPS[..OUTLINE_GAPS.len() - 1],
        _ => OUTLINE_GAPS,
    };
    let lattices = |gap, room| {
        let mut lattices = Lattice::all(set.shape, set.size, gap, room);
        if let Some(mut tidy) =
            Lattice::grid(set.size, gap, room).filter(|grid| stickers && grid.columns > roles.len())
        {
            // Each die's stickers stay in one row if that costs no paper.
            tidy.columns -= tidy.columns % roles.len();
            lattices.insert(0, tidy);
        }
        lattices
    };
    let layout = SheetLayout::best(job, faces.len(), gaps, lattices)
        .ok_or_else(|| oversize::problem(job, set.size, |room| room))?;
    job.admit(layout.sheets_for(faces.len()))?;
    Ok(faces
        .chunks(layout.lattice.capacity())
        .map(|faces| sheet(job, &layout, faces))
        .collect())
}

fn sheet(job: &PrintJob, layout: &SheetLayout, faces: &[(usize, Role)]) -> Sheet {
    let set = job.set;
    let flip = layout
        .fold
        .unwrap_or(Mirror::of_flip(&job.settings))
        .within(job.paper());
    let mut sheet = Sheet::default();
    for (index, &(piece, role)) in faces.iter().enumerate() {
        let Some((window, outline)) = bleed::shown(layout, set.shape, index, faces.len()) else {
            continue;
        };
        let front = Placement {
            piece,
            role,
            transform: layout.piece_to_page(index),
            window,
            outline,
        };
        if job.backs != Backs::None && set.pieces[piece].face(Role::Back).is_some() {
            sheet.back.placements.extend(behind(&front, set.size, flip));
        }
        sheet.front.placements.push(front);
    }
    if set.shape == Shape::Square {
        let cuts = crop::cuts(layout, faces.len());
        let marks = crop::marks(&cuts, layout.mark_bounds);
        if !matches!(set.kind, Kind::Deck | Kind::Map) {
            sheet.front.draw(
                Stroke::Hairline,
                segments(crop::lines(&cuts)),
                layout.to_page,
            );
        }
        if job.backs != Backs::None {
            sheet.back.draw(
                Stroke::Crop,
                marks.clone(),
                layout.to_page.post_concat(flip),
            );
        }
        sheet.front.draw(Stroke::Crop, marks, layout.to_page);
    } else {
        outline(&mut sheet.front, layout, set.shape, faces.len());
    }
    if let Some(fold) = layout.fold {
        fold_in_half(&mut sheet, fold, job.paper());
    }
    sheet
}

/// Rings each piece just outside its edge, so that cutting takes the line away.
fn outline(sheet_side: &mut SheetSide, layout: &SheetLayout, shape: Shape, used: usize) {
    let lattice = &layout.lattice;
    let (stroke, grow) = if lattice.gap < 1.0 {
        (Stroke::Hairline, 0.0)
    } else {
        (Stroke::Cut, CUT_WIDTH / 2.0)
    };
    let ring = shape.outline(lattice.piece, grow);
    let mut rings = PathBuilder::new();
    for ring in (0..used).filter_map(|index| ring.clone()?.transform(layout.piece_to_page(index))) {
        rings.push_path(&ring);
    }
    sheet_side.draw(stroke, rings.finish(), Transform::identity());
}

fn fold_in_half(sheet: &mut Sheet, fold: Mirror, Size { width, height }: Size) {
    sheet.front.append(std::mem::take(&mut sheet.back));
    let line = match fold {
        Mirror::Across => [width / 2.0, MARK_MARGIN, width / 2.0, height - MARK_MARGIN],
        Mirror::Down => [MARK_MARGIN, height / 2.0, width - MARK_MARGIN, height / 2.0],
    };
    sheet
        .front
        .draw(Stroke::FoldBack, segments([line]), Transform::identity());
    sheet.key = &[(Stroke::FoldBack, "fold back and glue, then cut")];
}
