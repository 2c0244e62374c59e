//! One PDF of some sets, and what to tell whoever prints it.

use std::io::Write;

use super::cut_files;
use super::options::{BuildOptions, WrittenPdf};
use super::preflight::Preflight;
use super::progress::Progress;
use super::runs::{self, PageRun};
use crate::base::names::counted;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::impose::{Imposed, PageSide, Stock};
use crate::model::game::Kind;
use crate::output::pdf::{self, PdfContents, Section, SharedImages};

/// Writes the PDFs of one run, which share their drawn faces and their count of progress.
pub(super) struct PdfRun<'a> {
    preflight: &'a Preflight<'a>,
    shared: SharedImages,
    progress: Progress<'a>,
}

impl<'a> PdfRun<'a> {
    /// `sets` are all that will be written.
    pub fn new(preflight: &'a Preflight, sets: &[Imposed], options: &'a BuildOptions) -> Self {
        let drawn = |imposed: &Imposed| {
            let faces = preflight.faces_of(imposed);
            let placements = imposed.pages.iter().flat_map(|page| &page.placements);
            placements
                .filter(|face| faces.contains_key(&(face.piece, face.role)))
                .count()
        };
        Self {
            preflight,
            shared: SharedImages::default(),
            progress: Progress::new(options, sets.iter().map(drawn).sum()),
        }
    }

    /// One PDF of `sets`. Faces that the `later` sets have too are kept for them.
    pub fn write(
        &mut self,
        sets: &[Imposed],
        later: &[Imposed],
        out: &mut dyn Write,
    ) -> Result<WrittenPdf, Problem> {
        let preflight = self.preflight;
        let Preflight { game, proofs, .. } = preflight;
        let later = preflight.proofs_of(later);
        let later = later.iter().flat_map(|proof| proof.faces.values());
        self.shared.wanted = later.map(|artwork| artwork.digest).collect();
        let titles = Vec::from_iter(sets.iter().map(|imposed| preflight.title_of(imposed)));
        let faces = Vec::from_iter(sets.iter().map(|imposed| preflight.faces_of(imposed)));
        let mut sections: Vec<Section> = (sets.iter().zip(&titles).zip(&faces))
            .map(|((imposed, title), faces)| Section {
                title,
                kind: match &imposed.sets[..] {
                    [only] => Some(&proofs[only.index].set.kind),
                    _ => None,
                },
                pages: &imposed.pages,
                faces,
            })
            .collect();
        let title = match &preflight.proofs_of(sets)[..] {
            [only] if only.set.title != game.title => format!("{}: {}", game.title, only.set.title),
            _ => game.title.clone(),
        };
        let of_backs = Vec::from_iter(titles.iter().map(|title| format!("{title}: backs")));
        if preflight.settings.has_all_backs_last() {
            put_backs_last(&mut sections, &of_backs);
        }
        let advance = |faces| self.progress.advance(faces);
        let contents = PdfContents {
            title: &title,
            language: game.languages.code(),
            sections: &sections,
            two_sided: sets.iter().any(|imposed| imposed.two_sided),
            settings: &self.preflight.settings,
            fonts: &self.preflight.composers[0].fonts,
            advance: &advance,
        };
        pdf::write(&contents, &mut self.shared, out)?;
        Ok(self.describe(sets))
    }

    fn describe(&self, laid: &[Imposed]) -> WrittenPdf {
        let proofs = self.preflight.proofs_of(laid);
        let pieces = proofs
            .iter()
            .filter(|proof| proofs.len() == 1 || !matches!(proof.set.kind, Kind::Rules { .. }))
            .map(|proof| proof.set.copies())
            .sum();
        let noun = match &proofs[..] {
            [only] => only.set.kind.noun(),
            _ => "piece",
        };
        let paper = self.preflight.settings.paper;
        WrittenPdf {
            contents: counted(pieces, noun),
            pieces,
            sheets: laid.iter().map(|imposed| imposed.sheets).sum(),
            paper: paper.to_string(),
            advice: self.preflight.advice(laid),
            sheets_saved: self.preflight.sheets_saved,
            cut_files: cut_files::make(laid, paper.0),
            report: Report::default(),
            runs: self.runs(laid),
        }
    }

    fn runs(&self, laid: &[Imposed]) -> Vec<PageRun> {
        let Preflight { game, proofs, .. } = self.preflight;
        let title = |set: &usize| proofs[*set].set.title.clone();
        let runs = runs::numbered(laid, &self.preflight.settings).into_iter();
        let runs = runs.map(|(run, pages)| PageRun {
            titles: run.sets.iter().map(title).collect(),
            pages,
            sheets: run.paper,
            stock: if game.has_slips {
                Stock::Paper
            } else {
                run.stock
            },
            sides: run.sides,
            steps: run.steps.clone(),
        });
        runs.collect()
    }
}

/// Each section's own backs already follow its fronts. This moves them after every front.
fn put_backs_last<'a>(sections: &mut Vec<Section<'a>>, titles: &'a [String]) {
    let mut backs = Vec::new();
    for (section, title) in sections.iter_mut().zip(titles) {
        let fronts = (section.pages).partition_point(|page| page.side == PageSide::Front);
        let pages;
        (section.pages, pages) = section.pages.split_at(fronts);
        if !pages.is_empty() {
            backs.push(Section {
                title,
                pages,
                ..*section
            });
        }
    }
    sections.extend(backs);
}

pub(crate) fn nothing_chosen() -> Report {
    let problem = Problem::error(Code::NothingToPrint, "there is nothing to print");
    problem.help("choose at least one piece").into()
}

/// Every chosen set in one PDF, or nothing if any of them may not be written.
pub(super) fn write_all(
    mut preflight: Preflight,
    options: &BuildOptions,
    out: &mut dyn Write,
) -> Result<WrittenPdf, Report> {
    let laid = preflight.impose();
    let report = preflight.report();
    if !preflight.is_complete(preflight.proofs_of(&laid).len(), options.draft) {
        return Err(report);
    }
    if laid.is_empty() {
        return Err(nothing_chosen());
    }
    match PdfRun::new(&preflight, &laid, options).write(&laid, &[], out) {
        Ok(written) => Ok(WrittenPdf { report, ..written }),
        Err(problem) => Err(report.and(problem.into())),
    }
}
