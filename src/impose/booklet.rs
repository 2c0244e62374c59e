//! Rule booklets: each piece is a page. They lie one on a side, or two in the order that folds.

use super::crop::{self, Cut};
use super::layout::quarter_turn;
use super::oversize;
use super::page::Placement;
use super::paper::{Mirror, mark_bounds};
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide};
use super::stroke::{Stroke, segments};
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::Problem;
use crate::base::units::Size;
use crate::model::booklet::{Binding, WORTH_TRIMMING};
use crate::model::game::{Makeup, Role};

pub(super) fn sheets(job: &PrintJob, makeup: &Makeup) -> Result<Vec<Sheet>, Problem> {
    let paper = job.paper();
    let spread = makeup.binding.spread(job.set.size);
    let Some(fit) = makeup.binding.fit(job.set.size, paper) else {
        let smaller = oversize::smaller_size(job, |room| match makeup.binding {
            Binding::Side => room,
            Binding::Saddle => Size::new(room.height / 2.0, room.width),
        });
        return Err(oversize::problem(job, spread, smaller));
    };
    let printed = Size::new(spread.width * fit.scale, spread.height * fit.scale);
    let lying = if fit.is_turned {
        printed.turned()
    } else {
        printed
    };
    let spare = Size::new(paper.width - lying.width, paper.height - lying.height);
    let to_page =
        quarter_turn(printed, fit.is_turned).post_translate(spare.width / 2.0, spare.height / 2.0);
    let scaled = to_page.pre_scale(fit.scale, fit.scale);
    if makeup.binding == Binding::Side {
        return in_order(job, scaled);
    }
    let mut sheets = folded(job, scaled, makeup.is_right_to_left)?;
    if let Some(outermost) = sheets.first_mut()
        && spare.width.max(spare.height) >= WORTH_TRIMMING
    {
        mark_trim(job, &mut outermost.front, printed, to_page);
    }
    Ok(sheets)
}

fn in_order(job: &PrintJob, to_page: Transform) -> Result<Vec<Sheet>, Problem> {
    let pages = job.copies();
    let sheets = pages.chunks(if job.prints_reverse() { 2 } else { 1 });
    job.admit(sheets.len())?;
    let sheet = |pages: &[usize]| Sheet {
        front: side(job, &pages[..1], to_page),
        back: side(job, &pages[1..], to_page),
        ..Sheet::default()
    };
    Ok(sheets.map(sheet).collect())
}

/// From the outermost sheet in. A sheet is printed whole if any of its four pages is wanted.
fn folded(job: &PrintJob, to_page: Transform, from_right: bool) -> Result<Vec<Sheet>, Problem> {
    let pieces = &job.set.pieces;
    let count = pieces.len().div_ceil(4);
    job.admit(count)?;
    // The inside is seen by turning the spread over from side to side, however the printer turns
    // the paper.
    let to_reverse = match job.prints_reverse() {
        true => to_page
            .pre_concat(Mirror::Across.within(Binding::Saddle.spread(job.set.size)))
            .post_concat(Mirror::of_flip(&job.settings).within(job.paper())),
        false => to_page,
    };
    let mut sheets = Vec::new();
    for sheet in 0..count {
        let early = 2 * sheet;
        let late = 4 * count - 1 - early;
        let mut outside = [late, early];
        let mut inside = [early + 1, late - 1];
        if from_right {
            outside.reverse();
            inside.reverse();
        }
        let is_wanted = |page: &usize| pieces.get(*page).is_some_and(|page| page.count > 0);
        if !outside.iter().chain(&inside).any(is_wanted) {
            continue;
        }
        let outside = side(job, &outside, to_page);
        let inside = side(job, &inside, to_reverse);
        let sheet = |front, back| Sheet {
            front,
            back,
            ..Sheet::default()
        };
        if job.prints_reverse() {
            sheets.push(sheet(outside, inside));
        } else {
            sheets.extend([outside, inside].map(|front| sheet(front, SheetSide::default())));
        }
    }
    Ok(sheets)
}

/// Those pages from left to right.
fn side(job: &PrintJob, pages: &[usize], to_page: Transform) -> SheetSide {
    let size = job.set.size;
    let placements = pages.iter().enumerate().filter_map(|(place, &piece)| {
        job.set.pieces.get(piece)?;
        Some(Placement {
            piece,
            role: Role::Front,
            transform: to_page.pre_translate(place as f32 * size.width, 0.0),
            window: Rect::from_xywh(0.0, 0.0, size.width, size.height)?,
            outline: None,
        })
    });
    SheetSide {
        placements: placements.collect(),
        ..SheetSide::default()
    }
}

/// Crop marks round a spread of that size, and a dash at each end of its fold.
fn mark_trim(job: &PrintJob, side: &mut SheetSide, spread: Size, to_page: Transform) {
    let bounds = mark_bounds(&job.settings).zip(to_page.invert());
    let Some(bounds) = bounds.and_then(|(bounds, from_page)| bounds.transform(from_page)) else {
        return;
    };
    let edges = |length: f32, to: f32| [0.0, length].map(|at| Cut { at, from: 0.0, to }).into();
    let cuts = [
        edges(spread.width, spread.height),
        edges(spread.height, spread.width),
    ];
    side.draw(Stroke::Crop, crop::marks(&cuts, bounds), to_page);
    let x = spread.width / 2.0;
    let reach = (-bounds.top()).min(9.0);
    let ends = [
        [x, -1.0, x, -reach],
        [x, spread.height + 1.0, x, spread.height + reach],
    ];
    if reach > 2.0 {
        side.draw(Stroke::FoldBack, segments(ends), to_page);
    }
}
