//! The error for a piece that the paper cannot take, with what would fit.

use super::lattice::SLACK;
use super::layout::{areas, size_of};
use super::print_job::PrintJob;
use crate::base::limits;
use crate::base::problem::Problem;
use crate::base::units::Size;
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
    rooms(job)
        .into_iter()
        .any(|room| turn_to_fit(footprint, room).is_some())
}

/// `footprint` is the paper that one piece takes, and `largest` gives the largest `size` for an upright room.
pub(super) fn problem(job: &PrintJob, footprint: Size, largest: impl Fn(Size) -> Size) -> Problem {
    let set = job.set;
    let paper = job.settings.paper;
    let noun = set.kind.noun();
    let mut cures = Vec::new();
    let upright = |room: Size| Size::new(room.width.min(room.height), room.width.max(room.height));
    let sizes = rooms(job).into_iter().map(|room| largest(upright(room)));
    let sizes = sizes.filter(|size| size.width.min(size.height) >= *limits::PIECE_MM.start());
    if let Some(size) = sizes.max_by(|a, b| (a.width * a.height).total_cmp(&(b.width * b.height))) {
        let down = |length: f32| ((length + SLACK / 10.0) * 10.0).floor() / 10.0;
        cures.push(format!(
            "make `size` at most {}",
            Size::new(down(size.width), down(size.height))
        ));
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
    cures.push(Paper::named().into_iter().find(takes_it).map_or_else(
        || "give the size of larger paper, as in `--paper \"24 x 36 in\"`".to_owned(),
        |paper| {
            format!(
                "print on {paper} with `--paper {}`",
                paper.to_string().to_lowercase()
            )
        },
    ));
    if matches!(
        set.kind,
        Kind::Deck | Kind::Tokens | Kind::Tiles | Kind::Map
    ) {
        cures.push("make it a `[[board]]`, which is split over pages".to_owned());
    }
    let label = if footprint == set.size {
        format!("too large for the paper in `{}`", set.id)
    } else {
        format!("laid flat, each {noun} in `{}` is {footprint}", set.id)
    };
    Problem::error(format!(
        "a {noun} of {} does not fit on {paper} paper",
        set.size
    ))
    .at(set.place.clone())
    .label(label)
    .help(cures.join(", or "))
}

fn rooms(job: &PrintJob) -> Vec<Size> {
    if matches!(job.set.kind, Kind::Rules { .. }) {
        return vec![job.paper()];
    }
    areas(job)
        .into_iter()
        .flatten()
        .map(|area| size_of(area.bounds))
        .collect()
}
