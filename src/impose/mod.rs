//! Sizes to sheets, as pure geometry.
//!
//! Each kind of set lays out [`Sheet`](sheet::Sheet)s, and `pages` turns them into labelled pages
//! in printing order.

mod advice;
mod assembly;
mod bleed;
mod board;
mod booklet;
mod calibration;
mod crop;
mod cube;
mod flat;
mod form;
mod lattice;
mod layout;
mod legend;
mod margins;
mod oversize;
mod page;
mod pages;
mod paper;
mod print_job;
mod sheet;
mod split;
mod standee;
mod stroke;

pub(crate) use self::calibration::calibration;
pub(crate) use self::form::{Form, form};
pub(crate) use self::page::{Mark, Page, PageSide, Placement};
use self::print_job::PrintJob;
use crate::base::problem::Problem;
use crate::model::game::{Kind, Set};
use crate::model::print::{Backs, Settings};

#[cfg(test)]
mod tests;

/// A set on paper.
#[derive(Debug)]
pub(crate) struct Imposed {
    pub pages: Vec<Page>,
    pub sheets: usize,
    /// Meant for a duplex printer.
    pub two_sided: bool,
    /// How to print the set, and then how to cut and assemble it, which may be empty.
    pub advice: [&'static str; 2],
}

/// Lays out every copy of every piece in `set`.
pub(crate) fn impose(game_title: &str, set: &Set, settings: &Settings) -> Result<Imposed, Problem> {
    let mut job = PrintJob::new(set, settings);
    // A piece that is too large for half a page has its back on a page of its own, as a board has.
    if job.backs == Backs::Fold && !oversize::fits(&job, set.size) {
        job.backs = Backs::Separate;
    }
    let sheets = match set.kind {
        _ if set.copies() == 0 => Vec::new(),
        Kind::Board { overlap } => board::sheets(&job, overlap)?,
        Kind::Dice { stickers: false } => cube::sheets(&job)?,
        Kind::Standees { foot } => standee::sheets(&job, foot)?,
        Kind::Rules { .. } => booklet::sheets(&job)?,
        _ => flat::sheets(&job)?,
    };
    Ok(Imposed {
        sheets: sheets.len(),
        two_sided: job.is_duplex(),
        advice: advice::advice(&job, &sheets),
        pages: pages::in_order(&job, game_title, sheets),
    })
}
