//! The error for a piece that the paper cannot take, with what would fit.

use super::lattice::SLACK;
use super::layout::areas;
use super::print_job::PrintJob;
use crate::base::limits;
use crate::base::problem::{Advice, Code, Hint, Problem, hint};
use crate::base::units::{Size, rounded};
use crate::model::game::Kind;
use crate::model::print::{Paper, Settings};

/// Whether `piece` must be turned to fit `room`; `None` if it fits neither way.
pub(super) fn turn_to_fit(piece: Size, room: Size) -> Option<bool> {
    let fits =
        |piece: Size| piece.width <= room.width + SLACK && piece.height <= room.height + SLACK;
    [false, true]
        .into_iter()
        .find(|turned| fits(if *turned { piece.turned() } else { piece }))
}

pub(super) fn fits(job: &PrintJob, footprint: Size) -> bool {
    rooms(job, false)
        .into_iter()
        .any(|room| turn_to_fit(footprint, room).is_some())
}

/// Advice on a `size` that would fit. `largest` gives the largest for an upright room.
pub(super) fn smaller_size(job: &PrintJob, largest: impl Fn(Size) -> Size) -> Option<String> {
    let sizes = rooms(job, false)
        .into_iter()
        .map(|room| largest(room.upright()));
    let sizes = sizes.filter(|size| size.width.min(size.height) >= *limits::PIECE_MM.start());
    let size = sizes.max_by(|a, b| (a.width * a.height).total_cmp(&(b.width * b.height)))?;
    let down = |length: f32| ((length + SLACK / 10.0) * 10.0).floor() / 10.0;
    let most = Size::new(down(size.width), down(size.height));
    Some(format!("make `size` at most {most}"))
}

/// `footprint` is the paper that one piece takes, and `smaller` is how to make it take less.
pub(super) fn problem(job: &PrintJob, footprint: Size, smaller: Option<String>) -> Problem {
    let set = job.set;
    let paper = job.settings.paper;
    let noun = set.kind.noun();
    let mut cures = Hint::default();
    if let Some(smaller) = smaller {
        cures = cures.then(format!("{smaller}, or "));
    }
    let takes_it = |paper: &Paper| {
        fits(
            &PrintJob {
                settings: Settings {
                    paper: *paper,
                    ..job.settings
                },
                ..*job
            },
            footprint,
        )
    };
    // Whoever prints on A5 has A4, and no Letter.
    let is_metric = |paper: &Paper| paper.to_string().starts_with('A');
    let mut papers = Paper::named();
    papers.sort_by_key(|other| is_metric(&paper) && !is_metric(other));
    cures = cures.then(match papers.into_iter().find(takes_it) {
        Some(paper) => hint![
            format!("print on {paper} with "),
            Advice::option_with("paper", paper.to_string().to_lowercase())
        ],
        None => hint![
            "give the size of larger paper, as in ",
            Advice::option_with("paper", "24 x 36 in")
        ],
    });
    if matches!(
        set.kind,
        Kind::Deck | Kind::Tokens | Kind::Tiles | Kind::Map
    ) {
        cures = cures.then(", or make it a `[[board]]`, which is split over pages");
    }
    let mut paper = format!("{paper} paper");
    if job.is_machine_cut() {
        paper += ", within what the machine can cut";
        cures = cures.then(hint![
            ", or cut this set by hand with ",
            Advice::option_with("cutter", "none")
        ]);
    } else if let Some(margin) = job.settings.margin {
        paper += &format!(" with a margin of {} mm", rounded(margin, 2));
    }
    let label = if matches!(set.kind, Kind::Box(_)) {
        format!("even in parts, `{}` needs {footprint}", set.id)
    } else if footprint == set.size {
        format!("too large for the paper in `{}`", set.id)
    } else {
        format!("laid flat, each {noun} in `{}` is {footprint}", set.id)
    };
    Problem::error(
        Code::TooLargeForPaper,
        format!("a {noun} of {} does not fit on {paper}", set.measures()),
    )
    .at(set.place.clone())
    .label(label)
    .help(cures)
}

/// The sizes of the areas that pieces may fill, the best first.
pub(super) fn rooms(job: &PrintJob, prefers_labels: bool) -> Vec<Size> {
    if matches!(job.set.kind, Kind::Rules { .. }) {
        return vec![job.paper()];
    }
    areas(job, prefers_labels)
        .into_iter()
        .flatten()
        .map(|area| Size::of_rect(area.bounds))
        .collect()
}
