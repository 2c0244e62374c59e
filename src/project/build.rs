//! A build: the PDFs in the output folder, and the record of what they hold.

use std::path::{Path, PathBuf};

use super::disk;
use super::options::{BuildOptions, Built, BuiltFile, OldPiece};
use super::pdf::PdfRun;
use super::preflight::{Laid, Preflight};
use super::record::BuildRecord;
use crate::assets::files::Files;
use crate::assets::fonts::FontBook;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::impose;
use crate::model::artwork::Faces;
use crate::model::game::Game;
use crate::model::print::{Backs, PrintOptions};
use crate::output::pdf::{self, PdfContents, Section, SharedImages};

pub(crate) fn build(mut preflight: Preflight, options: &BuildOptions) -> Built {
    let game = preflight.game;
    let mut built = Built::default();
    if options.changed {
        match keep_only_changed(&mut preflight, options) {
            Ok(take_out) => built.take_out = take_out,
            Err(problem) => {
                built.report = preflight.report().and(problem.into());
                return built;
            }
        }
    }
    let mut laid = preflight.impose();
    laid.retain(|(index, _)| preflight.clears(&preflight.proofs[*index], options.draft));
    built.is_complete = preflight.is_complete(laid.len(), options.draft);
    let combine = preflight.settings.combine;
    if combine && !built.is_complete {
        laid.clear();
    }

    let mut run = PdfRun::new(&preflight, &laid, options);
    let mut failures = Vec::new();
    let mut written: Vec<&Laid> = Vec::new();
    let mut rest = &laid[..];
    while let Some((first, _)) = rest.first() {
        let (sets, name);
        if combine {
            (sets, rest) = rest.split_at(rest.len());
            name = &game.id;
        } else {
            (sets, rest) = rest.split_at(1);
            name = &preflight.proofs[*first].set.id;
        }
        let path = pdf_path(game, name, options);
        match disk::write_spooled(&path, |out| run.write(sets, rest, out)) {
            Ok(pdf) => {
                built.files.push(BuiltFile::of(pdf, path));
                written.extend(sets);
            }
            Err(problem) => failures.push(problem),
        }
    }

    if options.changed && built.is_complete {
        remove_old_reprints(&preflight, written.is_empty(), options);
    }
    // Proxies have no id, and no record.
    if !options.changed && options.only.is_empty() && !game.id.is_empty() {
        failures.extend(record(&preflight, &written, options).err());
    }
    built.is_complete &= failures.is_empty();
    built.report = preflight.report().and(Report::new(failures, Vec::new()));
    built
}

fn set_ids(game: &Game) -> Vec<&str> {
    game.sets.iter().map(|set| &*set.id).collect()
}

fn pdf_path(game: &Game, name: &str, options: &BuildOptions) -> PathBuf {
    let suffix = if options.changed { "-changed" } else { "" };
    options
        .out
        .join(&game.id)
        .join(format!("{name}{suffix}.pdf"))
}

/// Leaves out the copies that are printed already, and returns those that are out of date.
fn keep_only_changed(
    preflight: &mut Preflight,
    options: &BuildOptions,
) -> Result<Vec<OldPiece>, Problem> {
    let mut record = BuildRecord::read(&options.out.join(&preflight.game.id))?;
    let proofs = preflight.proofs.iter_mut();
    let mut take_out: Vec<_> = proofs
        .flat_map(|proof| record.subtract_from(proof))
        .collect();
    if options.sets.is_empty() {
        take_out.extend(record.drop_others(&set_ids(preflight.game)));
    }
    if !options.only.is_empty() {
        take_out.clear();
    }
    Ok(take_out)
}

/// An older reprint of what has not changed would be taken for this one.
fn remove_old_reprints(preflight: &Preflight, wrote_nothing: bool, options: &BuildOptions) {
    let game = preflight.game;
    let sets = preflight.proofs.iter().map(|proof| &proof.set);
    let unchanged = sets.filter(|set| set.copies() == 0).map(|set| &set.id);
    let combined = (preflight.settings.combine && wrote_nothing).then_some(&game.id);
    for name in unchanged.chain(combined) {
        // A set's own id may end in `-changed`.
        if !set_ids(game).contains(&&*format!("{name}-changed")) {
            let _ = std::fs::remove_file(pdf_path(game, name, options));
        }
    }
}

/// Notes the sets that were written with no errors, for a later build of what changed.
fn record(preflight: &Preflight, written: &[&Laid], options: &BuildOptions) -> Result<(), Problem> {
    let proofs = written.iter().map(|(index, _)| &preflight.proofs[*index]);
    let sound: Vec<_> = proofs.filter(|proof| !proof.has_errors()).collect();
    if sound.is_empty() {
        return Ok(());
    }
    let folder = options.out.join(&preflight.game.id);
    let mut record = BuildRecord::read(&folder).unwrap_or_else(|_| BuildRecord::new());
    record.drop_others(&set_ids(preflight.game));
    for proof in sound {
        record.add(proof);
    }
    record.write(&folder)
}

/// Writes `calibration.pdf` in `out`: a two-sided sheet that shows a printer's drift and scale.
pub fn calibrate(out: &Path, print: &PrintOptions) -> Result<PathBuf, Problem> {
    let settings = print.resolve().map_err(Problem::bad_value)?;
    let sections = [Section {
        title: "Calibration",
        kind: None,
        pages: &impose::calibration(&settings),
        faces: &Faces::default(),
    }];
    let fonts = FontBook::new(&Files::built_ins_only());
    let two_sided = matches!(settings.backs, Backs::LongEdge | Backs::ShortEdge);
    let contents = PdfContents {
        title: "cardpress calibration",
        sections: &sections,
        two_sided,
        settings: &settings,
        fonts: &fonts,
        advance: &|_| (),
    };

    let path = out.join("calibration.pdf");
    disk::write_spooled(&path, |out| {
        pdf::write(&contents, &mut SharedImages::default(), out)
    })?;
    Ok(path)
}
