//! The runs of sheets in one PDF, with the pages that a print dialog knows them by.

use std::ops::RangeInclusive;

use crate::impose::{Imposed, PageSide, Run, Sides, Step, Stock};
use crate::model::print::Settings;

/// Pages of a PDF that are printed, cut and assembled in one way.
#[derive(Clone, Debug)]
pub(crate) struct PageRun {
    /// Those of the sets that are on them.
    pub titles: Vec<String>,
    /// From 1. The backs have a range of their own if they follow all the fronts.
    pub pages: Vec<RangeInclusive<usize>>,
    pub sheets: usize,
    pub stock: Stock,
    pub sides: Sides,
    pub steps: Vec<Step>,
}

/// The runs of a PDF of `laid`, each with its pages from 1.
pub(super) fn numbered<'a>(
    laid: &'a [Imposed],
    settings: &Settings,
) -> Vec<(&'a Run, Vec<RangeInclusive<usize>>)> {
    let mut runs = Vec::new();
    // Each page as its side, and its place in `runs`.
    let mut pages = Vec::new();
    for imposed in laid {
        for page in &imposed.pages {
            let own = (imposed.runs).partition_point(|run| run.sheets.end <= page.sheet);
            pages.push((page.side, runs.len() + own));
        }
        runs.extend(imposed.runs.iter().map(|run| (run, Vec::new())));
    }
    if settings.has_all_backs_last() {
        pages.sort_by_key(|(side, _)| *side == PageSide::Back);
    }
    let mut first = 1;
    let is_one_pass = |a: &(PageSide, usize), b: &(PageSide, usize)| {
        a.1 == b.1 && (a.0 == b.0 || runs[a.1].0.sides != Sides::BacksLast)
    };
    let passes = Vec::from_iter(pages.chunk_by(is_one_pass));
    for pass in passes {
        runs[pass[0].1].1.push(first..=first + pass.len() - 1);
        first += pass.len();
    }
    runs
}
