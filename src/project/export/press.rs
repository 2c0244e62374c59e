//! What an export for a press checks first, and the writing of its PDFs.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::options::{ExportOptions, Target};
use crate::assets::files::Entry;
use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::check::Proof;
use crate::model::game::{Kind, Set};
use crate::output::plan::Pieces;
use crate::output::press::{self, PressJob, PressProfile, Separation};
use crate::project::disk::Staging;
use crate::project::options::BuildOptions;
use crate::project::preflight::Preflight;

/// How colours become inks; `None` if they stay RGB.
pub(super) fn separation(export: &ExportOptions) -> Result<Option<Separation>, Problem> {
    match (&export.profile, export.ink_limit) {
        _ if export.target != Target::Press => Ok(None),
        (Some(path), limit) => {
            Separation::new(PressProfile::read(&Entry::disk(path))?, limit).map(Some)
        }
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
    staging: &Staging,
    sets: &[Pieces],
    preflight: &Preflight,
    separation: Option<&Separation>,
    options: &BuildOptions,
) -> Vec<(String, Problem)> {
    let jobs: Vec<PressJob> = sets.iter().copied().map(PressJob::new).collect();
    let total = jobs.iter().map(PressJob::steps).sum();
    let done = AtomicUsize::new(0);
    let advance = || {
        if let Some(tell) = &options.progress {
            tell(done.fetch_add(1, Ordering::Relaxed) + 1, total);
        }
    };
    let title = &preflight.game.title;
    let dpi = preflight.settings.dpi;
    let mut found = Vec::new();
    for (pieces, job) in sets.iter().zip(&jobs) {
        let name = file_name(pieces.set);
        let written = staging.add_streamed(&name, |out| {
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
