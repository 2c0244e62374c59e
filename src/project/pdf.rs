//! One PDF of some sets, and what to tell whoever prints it.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::options::{BuildOptions, WrittenPdf};
use super::preflight::{Laid, Preflight};
use crate::base::names::counted;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::model::game::Kind;
use crate::output::pdf::{self, PdfContents, Section, SharedImages};

/// Writes the PDFs of one run, which share their drawn faces and their count of progress.
pub(super) struct PdfRun<'a> {
    preflight: &'a Preflight<'a>,
    options: &'a BuildOptions,
    shared: SharedImages,
    done: AtomicUsize,
    total: usize,
}

impl<'a> PdfRun<'a> {
    /// `sets` are all that will be written.
    pub fn new(preflight: &'a Preflight, sets: &[Laid], options: &'a BuildOptions) -> Self {
        let pages = sets.iter().flat_map(|(_, imposed)| &imposed.pages);
        Self {
            preflight,
            options,
            shared: SharedImages::default(),
            done: AtomicUsize::new(0),
            total: pages.map(|page| page.placements.len()).sum(),
        }
    }

    /// One PDF of `sets`. Faces that the `later` sets have too are kept for them.
    pub fn write(
        &mut self,
        sets: &[Laid],
        later: &[Laid],
        out: &mut dyn Write,
    ) -> Result<WrittenPdf, Problem> {
        let Preflight { game, proofs, .. } = self.preflight;
        let later = later
            .iter()
            .flat_map(|(index, _)| proofs[*index].faces.values());
        self.shared.wanted = later.map(|artwork| artwork.digest).collect();
        let sections: Vec<Section> = sets
            .iter()
            .map(|(index, imposed)| Section {
                title: &proofs[*index].set.title,
                kind: Some(&proofs[*index].set.kind),
                pages: &imposed.pages,
                faces: &proofs[*index].faces,
            })
            .collect();
        let title = match &sections[..] {
            [only] if only.title != game.title => format!("{}: {}", game.title, only.title),
            _ => game.title.clone(),
        };
        let advance = |more: usize| {
            if let Some(tell) = &self.options.progress {
                tell(
                    self.done.fetch_add(more, Ordering::Relaxed) + more,
                    self.total,
                );
            }
        };
        let contents = PdfContents {
            title: &title,
            language: game.languages.code(),
            sections: &sections,
            two_sided: sets.iter().any(|(_, imposed)| imposed.two_sided),
            settings: &self.preflight.settings,
            fonts: &self.preflight.composers[0].fonts,
            advance: &advance,
        };
        pdf::write(&contents, &mut self.shared, out)?;
        Ok(self.describe(sets))
    }

    fn describe(&self, sets: &[Laid]) -> WrittenPdf {
        let own = || {
            sets.iter()
                .map(|(index, _)| &self.preflight.proofs[*index].set)
        };
        let pieces = own()
            .filter(|set| sets.len() == 1 || !matches!(set.kind, Kind::Rules { .. }))
            .map(|set| set.copies())
            .sum();
        let noun = own()
            .next()
            .filter(|_| sets.len() == 1)
            .map_or("piece", |set| set.kind.noun());
        WrittenPdf {
            contents: counted(pieces, noun),
            pieces,
            sheets: sets.iter().map(|(_, imposed)| imposed.sheets).sum(),
            paper: self.preflight.settings.paper.to_string(),
            advice: self.advice(sets),
            report: Report::default(),
        }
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
                    .map(|(index, _)| &*self.preflight.proofs[*index].set.title)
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
}

/// Every chosen set in one PDF, or nothing if any of them may not be written.
pub(super) fn write_all(
    mut preflight: Preflight,
    options: &BuildOptions,
    out: &mut dyn Write,
) -> Result<WrittenPdf, Report> {
    let laid = preflight.impose();
    let report = preflight.report();
    if !preflight.is_complete(laid.len(), options.draft) {
        return Err(report);
    }
    if laid.is_empty() {
        let problem = Problem::error(Code::NothingToPrint, "there is nothing to print");
        return Err(problem.help("choose at least one piece").into());
    }
    match PdfRun::new(&preflight, &laid, options).write(&laid, &[], out) {
        Ok(written) => Ok(WrittenPdf { report, ..written }),
        Err(problem) => Err(report.and(problem.into())),
    }
}
