//! Boards: split at true scale into parts, each of which is glued over those to its left and above
//! it.

use super::assembly;
use super::crop::{self, Cut};
use super::page::Placement;
use super::paper::{Mirror, bleed_bounds, mark_bounds};
use super::print_job::PrintJob;
use super::sheet::{Sheet, behind};
use super::split::Split;
use super::stroke::{CUT_WIDTH, Stroke, segments};
use crate::base::geometry::{BLEED, Rect};
use crate::base::problem::{Code, Problem};
use crate::base::units::{Size, rounded};
use crate::model::game::Role;

const KEY: &[(Stroke, &str)] = &[
    (Stroke::Cut, "cut"),
    (Stroke::Join, "the next part's edge goes here"),
];

/// The seams keep clear of `letters` where they can.
pub(super) fn sheets(
    job: &PrintJob,
    overlap: f32,
    letters: &[Rect],
) -> Result<Vec<Sheet>, Problem> {
    let too_small = || {
        let paper = job.settings.paper;
        Problem::error(
            Code::TooLargeForPaper,
            format!(
                "{paper} paper is too small for parts that overlap by {} mm",
                rounded(overlap, 2)
            ),
        )
        .at(job.set.place.clone())
        .help(format!(
            "lower the `overlap` of `{}`, or print on larger paper",
            job.set.id
        ))
    };
    let printable = job.printable().ok_or_else(too_small)?;
    let split = Split::fewest(job.set.size, Size::of_rect(printable), overlap, letters)
        .ok_or_else(too_small)?;
    job.admit(split.parts().saturating_mul(job.set.copies()))?;
    let parts = job
        .copies()
        .into_iter()
        .flat_map(|piece| (0..split.parts()).map(move |part| (piece, part)));
    Ok(parts
        .filter_map(|(piece, part)| sheet(job, &split, printable, piece, part))
        .collect())
}

fn sheet(
    job: &PrintJob,
    split: &Split,
    printable: Rect,
    piece: usize,
    part: usize,
) -> Option<Sheet> {
    let set = job.set;
    let paper = job.paper();
    let column = part % split.columns.len();
    let row = part / split.columns.len();
    let size = split.part((column, row));
    let step = split.step((column, row));
    let to_page = split.onto(size, paper, printable);
    let right_flap = column + 1 < split.columns.len() && size.width > step.width;
    let bottom_flap = row + 1 < split.rows.len() && size.height > step.height;
    // A flap lies under the next part, so it is not cut and needs no bleed, unless it shows on the
    // board's back.
    let has_back = job.prints_reverse() && set.pieces[piece].face(Role::Back).is_some();
    let reach = |length: f32, flap: bool| {
        if flap && !has_back {
            length
        } else {
            length + BLEED
        }
    };
    let x = split.columns[column].start;
    let y = split.rows[row].start;
    let right = x + reach(size.width, right_flap);
    let bottom = y + reach(size.height, bottom_flap);
    let window = Rect::from_ltrb(x - BLEED, y - BLEED, right, bottom)?;
    let transform = to_page.pre_translate(-x, -y);
    let bleed_limit = bleed_bounds(&job.settings)?.transform(transform.invert()?)?;
    let front = Placement {
        piece,
        role: Role::Front,
        transform,
        window: window.intersect(&bleed_limit)?,
        outline: None,
    };

    let cuts = |outwards: f32| {
        let sides = |length: f32, to: f32, flap: bool| {
            let places = [-outwards, length + outwards]
                .into_iter()
                .take(if flap && !has_back { 1 } else { 2 });
            places
                .map(|at| Cut {
                    at,
                    from: -outwards,
                    to: to + outwards,
                })
                .collect()
        };
        [
            sides(size.width, size.height, right_flap),
            sides(size.height, size.width, bottom_flap),
        ]
    };
    let marks = crop::marks(
        &cuts(0.0),
        mark_bounds(&job.settings)?.transform(to_page.invert()?)?,
    );
    let mut sheet = Sheet::default();
    if has_back {
        let flip = Mirror::of_flip(&job.settings).within(paper);
        sheet.back.placements.extend(behind(&front, set.size, flip));
        sheet
            .back
            .draw(Stroke::Crop, marks.clone(), to_page.post_concat(flip));
    }
    sheet.front.placements.push(front);
    sheet.front.draw(Stroke::Crop, marks, to_page);
    if split.parts() > 1 {
        sheet.front.draw(
            Stroke::Cut,
            segments(crop::lines(&cuts(CUT_WIDTH / 2.0))),
            to_page,
        );
        let flaps = [
            right_flap.then_some((column + 1, row)),
            bottom_flap.then_some((column, row + 1)),
        ];
        assembly::joins(&mut sheet.front, split, (column, row), to_page, flaps);
        assembly::diagram(&mut sheet.front, split, &job.settings, (column, row));
        sheet.part = Some(assembly::part_name((column, row)));
        sheet.explain(if right_flap || bottom_flap {
            KEY
        } else {
            &KEY[..1]
        });
    }
    Some(sheet)
}
