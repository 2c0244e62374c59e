//! Rule booklets: each piece is a page, in order, with nothing to cut.

use super::layout::quarter_turn;
use super::oversize;
use super::page::Placement;
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide};
use crate::base::geometry::Rect;
use crate::base::problem::Problem;
use crate::model::game::Role;

pub(super) fn sheets(job: &PrintJob) -> Result<Vec<Sheet>, Problem> {
    let size = job.set.size;
    let paper = job.paper();
    // A page has margins of its own, so it may be as large as the paper.
    let turned = oversize::turn_to_fit(size, paper)
        .ok_or_else(|| oversize::problem(job, size, |room| room))?;
    let lying = if turned { size.turned() } else { size };
    let transform = quarter_turn(size, turned).post_translate(
        (paper.width - lying.width) / 2.0,
        (paper.height - lying.height) / 2.0,
    );
    let side = |piece: Option<&usize>| {
        let placement = piece.zip(Rect::from_xywh(0.0, 0.0, size.width, size.height));
        let placement = placement.map(|(&piece, window)| Placement {
            piece,
            role: Role::Front,
            transform,
            window,
            outline: None,
        });
        SheetSide {
            placements: placement.into_iter().collect(),
            ..SheetSide::default()
        }
    };
    let pages = job.copies();
    let sheets = pages.chunks(if job.prints_reverse() { 2 } else { 1 });
    job.admit(sheets.len())?;
    Ok(sheets
        .map(|pages| Sheet {
            front: side(pages.first()),
            back: side(pages.get(1)),
            ..Sheet::default()
        })
        .collect())
}
