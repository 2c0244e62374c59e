//! Runs of sheets that are printed, cut and assembled in one way.

use std::ops::Range;

use super::advice::{self, Sides, Step, Stock};
use super::print_job::PrintJob;
use super::sheet::Sheet;

/// Sheets that follow one another, and have the same sets on them.
#[derive(Debug)]
pub(crate) struct Run {
    /// As its pages number them.
    pub sheets: Range<usize>,
    /// The sheets that the printer uses, which are more if backs are glued on.
    pub paper: usize,
    /// By the indexes of their orders. At least one.
    pub sets: Vec<usize>,
    pub stock: Stock,
    pub sides: Sides,
    pub steps: Vec<Step>,
}

/// A set on the sheets.
pub(super) struct Owner<'a> {
    /// That of its order.
    pub index: usize,
    pub job: &'a PrintJob<'a>,
    /// What placements call its pieces.
    pub pieces: Range<usize>,
}

/// `job` is the one that decides how the sheets go through the printer.
pub(super) fn runs(job: &PrintJob, owners: &[Owner], sheets: &[Sheet]) -> Vec<Run> {
    let on = |sheet: &Sheet| -> Vec<&Owner> {
        let is_on = |owner: &&Owner| {
            let mut faces = sheet.front.placements.iter();
            owners.len() == 1 || faces.any(|face| owner.pieces.contains(&face.piece))
        };
        owners.iter().filter(is_on).collect()
    };
    let indexes = |sheet: &Sheet| Vec::from_iter(on(sheet).iter().map(|owner| owner.index));
    let mut runs = Vec::new();
    let mut first = 0;
    for alike in sheets.chunk_by(|a, b| a.is_parted == b.is_parted && indexes(a) == indexes(b)) {
        let jobs = Vec::from_iter(on(&alike[0]).iter().map(|owner| owner.job));
        runs.push(Run {
            sheets: first..first + alike.len(),
            paper: job.paper_for(alike.len()),
            sets: indexes(&alike[0]),
            stock: Stock::of(job.set),
            sides: Sides::of(job),
            steps: advice::steps(&jobs, alike),
        });
        first += alike.len();
    }
    runs
}
