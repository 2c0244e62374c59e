//! The order of a build: preflight, impose, draw and write.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::disk;
use super::options::{BuildOptions, Built, BuiltFile};
use super::preflight::Preflight;
use super::record::BuildRecord;
use crate::assets::files::Files;
use crate::assets::fonts::FontBook;
use crate::base::names::counted;
use crate::base::problem::Problem;
use crate::base::report::Report;
use crate::impose::{self, Imposed};
use crate::model::artwork::Faces;
use crate::model::game::Kind;
use crate::model::print::{Backs, PrintOptions};
use crate::output::pdf::{Pdf, PdfContents, Section, SharedImages};

/// A set on paper, by its index among the proofs.
pub(crate) type Laid = (usize, Imposed);

impl Preflight<'_> {
    /// The pages of every set that has something to print and fits the paper.
    pub fn impose(&mut self) -> Vec<Laid> {
        let mut laid = Vec::new();
        for (index, proof) in self
            .proofs
            .iter_mut()
            .enumerate()
            .filter(|(_, proof)| proof.set.copies() > 0)
        {
            match impose::impose(&self.game.title, &proof.set, &self.settings) {
                Ok(imposed) => laid.push((index, imposed)),
                Err(problem) => proof.problems.push(problem),
            }
        }
        laid
    }

    /// One PDF of those sets. `advance` is told how many more faces are drawn.
    pub fn pdf(
        &self,
        sets: &[Laid],
        shared: &mut SharedImages,
        advance: &(dyn Fn(usize) + Sync),
    ) -> Result<Pdf, Problem> {
        let sections: Vec<Section> = sets
            .iter()
            .map(|(index, imposed)| (&self.proofs[*index], imposed))
            .map(|(proof, imposed)| Section {
                title: &proof.set.title,
                kind: Some(&proof.set.kind),
                pages: &imposed.pages,
                faces: &proof.faces,
            })
            .collect();
        let title = match &sections[..] {
            [only] if only.title != self.game.title => {
                format!("{}: {}", self.game.title, only.title)
            }
            _ => self.game.title.clone(),
        };
        let two_sided = sets.iter().any(|(_, imposed)| imposed.two_sided);
        Pdf::new(
            &PdfContents {
                title: &title,
                sections: &sections,
                two_sided,
                settings: &self.settings,
                fonts: &self.composers[0].fonts,
                advance,
            },
            shared,
        )
    }

    /// Each sentence once, with the titles of its sets unless it holds for all of them.
    fn advice(&self, sets: &[Laid]) -> Vec<String> {
        let mut lines = Vec::new();
        for step in 0..2 {
            for sentence in sets
                .iter()
                .map(|(_, imposed)| imposed.advice[step])
                .filter(|text| !text.is_empty())
            {
                let own = sets
                    .iter()
                    .filter(|(_, imposed)| imposed.advice[step] == sentence);
                let titles: Vec<&str> = own
                    .map(|(index, _)| &*self.proofs[*index].set.title)
                    .collect();
                let line = if titles.len() == sets.len() {
                    sentence.into()
                } else {
                    format!("{}: {sentence}", titles.join(", "))
                };
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        lines
    }

    fn describe(&self, path: PathBuf, sets: &[Laid]) -> BuiltFile {
        let own = || sets.iter().map(|(index, _)| &self.proofs[*index].set);
        let pieces = own()
            .filter(|set| sets.len() == 1 || !matches!(set.kind, Kind::Rules { .. }))
            .map(|set| set.copies())
            .sum();
        let noun = own()
            .next()
            .filter(|_| sets.len() == 1)
            .map_or("piece", |set| set.kind.noun());
        let advice = self.advice(sets);
        let sheets = sets.iter().map(|(_, imposed)| imposed.sheets).sum();
        BuiltFile {
            path,
            contents: counted(pieces, noun),
            pieces,
            sheets,
            paper: self.settings.paper.to_string(),
            advice,
        }
    }
}

pub(crate) fn build(mut preflight: Preflight, options: &BuildOptions) -> Built {
    let game = preflight.game;
    let mut built = Built::default();
    let folder = options.out.join(&game.id);
    let set_ids: Vec<&str> = game.sets.iter().map(|set| &*set.id).collect();
    if options.changed {
        match BuildRecord::read(&folder) {
            Ok(mut record) => {
                built.take_out = preflight
                    .proofs
                    .iter_mut()
                    .flat_map(|proof| record.subtract_from(proof))
                    .collect();
                built.take_out.extend(
                    record
                        .drop_others(&set_ids)
                        .into_iter()
                        .filter(|_| options.sets.is_empty()),
                );
                built.take_out.retain(|_| options.only.is_empty());
            }
            Err(problem) => {
                return Built {
                    report: preflight.report().and(problem.into()),
                    ..built
                };
            }
        }
    }
    let mut laid = preflight.impose();
    let wanted = preflight
        .proofs
        .iter()
        .filter(|proof| proof.set.copies() > 0)
        .count();
    laid.retain(|(index, _)| preflight.clears(&preflight.proofs[*index], options.draft));
    built.is_complete =
        laid.len() == wanted && (!preflight.report().has_errors() || (options.draft && wanted > 0));
    let documents: Vec<&[Laid]> = if preflight.settings.combine {
        Some(&laid[..])
            .filter(|all| built.is_complete && !all.is_empty())
            .into_iter()
            .collect()
    } else {
        laid.chunks(1).collect()
    };
    let path_of = |name: &str| {
        folder.join(format!(
            "{name}{}.pdf",
            if options.changed { "-changed" } else { "" }
        ))
    };

    let done = AtomicUsize::new(0);
    let total = laid
        .iter()
        .flat_map(|(_, imposed)| &imposed.pages)
        .map(|page| page.placements.len())
        .sum();
    let advance = |more: usize| {
        if let Some(tell) = &options.progress {
            tell(done.fetch_add(more, Ordering::Relaxed) + more, total);
        }
    };
    let mut shared = SharedImages::default();
    let mut failures = Vec::new();
    let mut recorded = Vec::new();
    for (number, sets) in documents.iter().enumerate() {
        let later = documents[number + 1..]
            .iter()
            .copied()
            .flatten()
            .flat_map(|(index, _)| preflight.proofs[*index].faces.values());
        shared.wanted = later.map(|artwork| artwork.digest).collect();
        let path = path_of(if preflight.settings.combine {
            &game.id
        } else {
            &preflight.proofs[sets[0].0].set.id
        });
        match preflight
            .pdf(sets, &mut shared, &advance)
            .and_then(|pdf| disk::write_with(&path, |file| pdf.write(file)))
        {
            Ok(()) => {
                built.files.push(preflight.describe(path, sets));
                recorded.extend(
                    sets.iter()
                        .map(|(index, _)| &preflight.proofs[*index])
                        .filter(|proof| !proof.has_errors()),
                );
            }
            Err(problem) => failures.push(problem),
        }
    }
    if options.changed && built.is_complete {
        // An older reprint would be taken for this one.
        let unchanged = preflight
            .proofs
            .iter()
            .filter(|proof| proof.set.copies() == 0)
            .map(|proof| &*proof.set.id);
        for id in unchanged
            .chain(Some(&*game.id).filter(|_| preflight.settings.combine && built.files.is_empty()))
            .filter(|id| !set_ids.contains(&&*format!("{id}-changed")))
        {
            let _ = std::fs::remove_file(path_of(id));
        }
    } else if !options.changed
        && options.only.is_empty()
        && !game.id.is_empty()
        && !recorded.is_empty()
    {
        let mut record = BuildRecord::read(&folder).unwrap_or_else(|_| BuildRecord::new());
        record.drop_others(&set_ids);
        for proof in recorded {
            record.add(proof);
        }
        failures.extend(record.write(&folder).err());
    }
    built.is_complete &= failures.is_empty();
    Built {
        report: preflight.report().and(Report::new(failures, Vec::new())),
        ..built
    }
}

/// Writes `calibration.pdf` in `out`: a two-sided sheet that shows a printer's drift and scale.
pub fn calibrate(out: &Path, print: &PrintOptions) -> Result<PathBuf, Problem> {
    let settings = print.resolve().map_err(Problem::error)?;
    let sections = [Section {
        title: "Calibration",
        kind: None,
        pages: &impose::calibration(&settings),
        faces: &Faces::default(),
    }];
    let fonts = FontBook::new(&Files::built_ins_only());
    let two_sided = matches!(settings.backs, Backs::LongEdge | Backs::ShortEdge);
    let job = PdfContents {
        title: "cardpress calibration",
        sections: &sections,
        two_sided,
        settings: &settings,
        fonts: &fonts,
        advance: &|_| (),
    };
    let pdf = Pdf::new(&job, &mut SharedImages::default())?;
    let path = out.join("calibration.pdf");
    disk::write_with(&path, |file| pdf.write(file)).map(|()| path)
}
