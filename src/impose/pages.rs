//! Sheets to labelled pages, in the order in which they are printed.

use std::sync::Arc;

use super::cut_lines::CutLines;
use super::page::{Page, PageSide};
use super::print_job::PrintJob;
use super::sheet::{Sheet, SheetSide};
use super::{cutter, legend};
use crate::base::geometry::Transform;
use crate::model::game::Kind;
use crate::model::print::Settings;

pub(super) fn in_order(
    job: &PrintJob,
    game_title: &str,
    sheets: Vec<Sheet>,
    cut_lines: &[Arc<CutLines>],
) -> Vec<Page> {
    let total = sheets.len();
    let mut pages = Vec::new();
    for (number, mut sheet) in sheets.into_iter().enumerate() {
        if !matches!(job.set.kind, Kind::Rules { .. }) {
            let place = legend::Place {
                number,
                total,
                cut_file: cut_lines.get(number).map(|lines| lines.number),
            };
            legend::annotate(&mut sheet, job, game_title, &place);
        }
        if job.is_machine_cut() {
            cutter::register(&mut sheet.front, &job.settings);
        }
        pages.push(page(&job.settings, PageSide::Front, number, sheet.front));
        if job.has_back_pages() {
            pages.push(page(&job.settings, PageSide::Back, number, sheet.back));
        }
    }
    if matches!(job.set.kind, Kind::Rules { .. }) && !job.settings.combine {
        pages.pop_if(|last| last.placements.is_empty());
    }
    if job.has_backs_last() {
        pages.sort_by_key(|page| page.side == PageSide::Back);
    }
    pages
}

/// A page with the printer's corrections. The scale is about the middle, so it keeps the two sides
/// in register.
pub(super) fn page(
    settings: &Settings,
    side: PageSide,
    sheet: usize,
    sheet_side: SheetSide,
) -> Page {
    let size = settings.paper.0;
    let scale = settings.scale;
    let offset = if side == PageSide::Back {
        settings.offset
    } else {
        Default::default()
    };
    let correction = Transform::from_scale(scale.x, scale.y).post_translate(
        size.width / 2.0 * (1.0 - scale.x) + offset.x,
        size.height / 2.0 * (1.0 - scale.y) + offset.y,
    );
    Page {
        size,
        side,
        sheet,
        placements: sheet_side.placements,
        marks: sheet_side.marks,
        correction,
    }
}
