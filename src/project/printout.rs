//! The PDFs and cut files of a build, for a program that has no output folder.

use std::ops::Range;

use super::held_files::{HeldFiles, NamedBytes};
use super::options::{BuildOptions, CutFile};
use super::pdf::PdfRun;
use super::preflight::Preflight;
use super::{cut_files, naming};
use crate::base::problem::Problem;
use crate::impose::Imposed;

/// The chosen sets on paper.
pub(crate) struct Printout<'a> {
    pub preflight: Preflight<'a>,
    pub laid: Vec<Imposed>,
}

/// One PDF, before it is drawn.
pub(crate) struct PlannedPdf {
    /// Its name without `.pdf`.
    pub stem: String,
    /// Its part of [`Printout::laid`].
    pub sets: Range<usize>,
    /// Named after it.
    pub cut_files: Vec<CutFile>,
}

impl<'a> Printout<'a> {
    pub fn new(mut preflight: Preflight<'a>) -> Self {
        let laid = preflight.impose();
        Self { preflight, laid }
    }

    /// As a build names and divides them.
    pub fn plan(&self) -> Vec<PlannedPdf> {
        let settings = &self.preflight.settings;
        let all = self.laid.len();
        let in_each = if settings.combine { all.max(1) } else { 1 };
        let plan = |start: usize| {
            let sets = start..start + in_each;
            let name = naming::pdf(&self.preflight, &self.laid[start], false);
            let stem = name.strip_suffix(".pdf").unwrap_or(&name).to_owned();
            let mut cut_files = cut_files::make(&self.laid[sets.clone()], settings.paper.0);
            for file in &mut cut_files {
                file.name = format!("{stem}-{}", file.name);
            }
            PlannedPdf {
                stem,
                sets,
                cut_files,
            }
        };
        (0..all).step_by(in_each).map(plan).collect()
    }

    /// Draws the PDFs, whatever errors the preflight found.
    pub fn pdfs(&self, options: &BuildOptions) -> Result<Vec<NamedBytes>, Problem> {
        let mut run = PdfRun::new(&self.preflight, &self.laid, options);
        let files = HeldFiles::default();
        for PlannedPdf { stem, sets, .. } in self.plan() {
            let later = &self.laid[sets.end..];
            let write = |out: &mut dyn std::io::Write| run.write(&self.laid[sets], later, out);
            files.add_streamed(&format!("{stem}.pdf"), write)?;
        }
        Ok(files.into_sorted())
    }
}
