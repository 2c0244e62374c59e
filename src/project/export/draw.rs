//! Draws the files of an export on all cores, each distinct one once, and keeps none in memory.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::destination::Destination;
use crate::base::problem::Problem;
use crate::output::plan::{FileContent, PlannedFile};
use crate::project::options::BuildOptions;
use crate::project::progress::Progress;
use crate::render::Rasteriser;

/// A picture of more pixels than this is large, and only so many of those are in memory at once.
const LARGE_PIXELS: usize = 6_000_000;
const LARGE_AT_ONCE: usize = 3;

/// Files that have the same bytes.
struct FileGroup<'a> {
    content: &'a FileContent,
    names: Vec<&'a str>,
}

impl FileGroup<'_> {
    fn is_large(&self) -> bool {
        matches!(self.content, FileContent::Png(png) if png.size().0 * png.size().1 > LARGE_PIXELS)
    }
}

/// Returns the files that could not be drawn, and why. It is an error if one cannot be written.
pub(super) fn onto<'a>(
    destination: Destination,
    files: &'a [PlannedFile],
    options: &BuildOptions,
) -> Result<Vec<(String, Problem)>, Problem> {
    let mut jobs = Vec::<FileGroup>::new();
    let mut places = FxHashMap::default();
    for PlannedFile { name, content } in files {
        let place = *places.entry(content.digest()).or_insert(jobs.len());
        match jobs.get_mut(place) {
            Some(job) => job.names.push(name),
            None => jobs.push(FileGroup {
                content,
                names: vec![name],
            }),
        }
    }
    let cells = jobs.iter().flat_map(|job| job.content.cells());
    let rasteriser = Rasteriser::new(cells.map(|cell| (&*cell.artwork, cell.grid)));
    let progress = Progress::new(options, jobs.iter().map(|job| job.content.steps()).sum());
    // A file that has been begun is finished, and the next is not begun.
    let advance = || _ = progress.advance(1);
    let run = |job: &FileGroup<'a>| match job.content.bytes(&rasteriser, &advance) {
        Ok(bytes) => job
            .names
            .iter()
            .try_for_each(|name| destination.add(name, &bytes))
            .map(|()| Vec::new()),
        Err(problem) => Ok(job
            .names
            .iter()
            .map(|name| (name.to_string(), problem.clone()))
            .collect()),
    };
    let (large, small): (Vec<FileGroup>, Vec<FileGroup>) =
        jobs.into_iter().partition(FileGroup::is_large);
    let mut failures = Vec::new();
    for batch in large.chunks(LARGE_AT_ONCE).chain([&small[..]]) {
        failures.extend(
            batch
                .par_iter()
                .map(|job| progress.go_on().and_then(|()| run(job)))
                .collect::<Result<Vec<_>, _>>()?
                .into_iter()
                .flatten(),
        );
    }
    Ok(failures)
}
