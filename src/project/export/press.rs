//! What an export for a press checks first, and the writing of its PDFs.

use super::destination::Destination;
use super::options::{ExportOptions, Target};
use crate::assets::files::Entry;
use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::check::Proof;
use crate::model::game::{Kind, Set};
use crate::output::plan::Pieces;
use crate::output::press::{self, PressJob, PressProfile, Separation};
use crate::project::options::BuildOptions;
use crate::project::preflight::Preflight;
use crate::project::progress::Progress;

/// How colours become inks; `None` if they stay RGB.
pub(super) fn separation(
    export: &ExportOptions,
    profile: Option<&Entry>,
) -> Result<Option<Separation>, Problem> {
    match (profile, export.ink_limit) {
        _ if export.target != Target::Press => Ok(None),
        (Some(file), limit) => Separation::new(PressProfile::read(file)?, limit).map(Some),
        (None, Some(_)) => Err(
            Problem::bad_value("an RGB file has no inks to limit".into()).help(hint![
                "give the shop's ",
                Advice::option("profile"),
                " too"
            ]),
        ),
        (None, None) => Ok(None),
    }
}

/// What is wrong with a set for a press. It is an `Err`, and a warning, if the set is left out.
pub(super) fn judge(set: &Set) -> Result<Vec<Problem>, Problem> {
    if matches!(set.kind, Kind::Standees { .. } | Kind::Dice { .. }) {
        let message = format!(
            "`{}` is left out: {} are folded from a sheet, and have no page for each face",
            set.id,
            set.kind.name()
        );
        let at_home = Advice::command(format!("build --set {}", set.id));
        let warning = Problem::warning(Code::NotSold, message).at(set.place.clone());
        return Err(warning.help(hint!["make their sheets with ", at_home]));
    }
    let pages = press::page_count(set);
    let too_many = (pages > limits::PAGES).then(|| {
        let message = format!(
            "`{}` would have {pages} pages, and the limit is {}",
            set.id,
            limits::PAGES
        );
        Problem::error(Code::PastLimit, message)
            .at(set.place.clone())
            .help("export one deck, and order several of it")
    });
    Ok(Vec::from_iter(too_many))
}

pub(super) fn file_name(set: &Set) -> String {
    format!("{}.pdf", set.id)
}

/// Returns what was found in drawing, each with its file's name. A file with an error is not sound.
pub(super) fn onto(
    destination: Destination,
    sets: &[Pieces],
    preflight: &Preflight,
    separation: Option<&Separation>,
    options: &BuildOptions,
) -> Vec<(String, Problem)> {
    let jobs: Vec<PressJob> = sets.iter().copied().map(PressJob::new).collect();
    let progress = Progress::new(options, jobs.iter().map(PressJob::steps).sum());
    let advance = || progress.advance(1);
    let title = &preflight.game.title;
    let dpi = preflight.settings.dpi;
    let mut found = Vec::new();
    for (pieces, job) in sets.iter().zip(&jobs) {
        let name = file_name(pieces.set);
        let written = destination.add_streamed(&name, |out| {
            job.write(title, dpi, separation, &advance, out)
        });
        let mut problems = Vec::from_iter(written.unwrap_or_else(Some));
        if options.strict && !options.draft {
            Proof::be_strict(&mut problems);
        }
        found.extend(problems.into_iter().map(|problem| (name.clone(), problem)));
    }
    found
}
