//! The PDF that measures a printer.

use std::path::{Path, PathBuf};

use super::disk;
use crate::assets::files::Files;
use crate::assets::fonts::FontBook;
use crate::base::problem::Problem;
use crate::impose::{self, TypedIn};
use crate::model::artwork::Faces;
use crate::model::print::{Backs, PrintOptions};
use crate::output::pdf::{self, PdfContents, Section, SharedImages};

/// Writes `calibration.pdf` in `out`: a two-sided sheet that shows a printer's drift and scale.
pub fn calibrate(out: &Path, print: &PrintOptions) -> Result<PathBuf, Problem> {
    let bytes = calibration_pdf(print, TypedIn::Command)?;
    let path = out.join("calibration.pdf");
    disk::write(&path, &bytes).map(|()| path)
}

pub(crate) fn calibration_pdf(print: &PrintOptions, typed_in: TypedIn) -> Result<Vec<u8>, Problem> {
    let settings = print.resolve().map_err(Problem::bad_value)?;
    let sections = [Section {
        title: "Calibration",
        kind: None,
        pages: &impose::calibration(&settings, typed_in),
        faces: &Faces::default(),
    }];
    let contents = PdfContents {
        title: "cardpress calibration",
        language: "",
        sections: &sections,
        two_sided: matches!(settings.backs, Backs::LongEdge | Backs::ShortEdge),
        settings: &settings,
        fonts: &FontBook::new(&Files::built_ins_only()),
        advance: &|_| Ok(()),
    };
    let mut bytes = Vec::new();
    pdf::write(&contents, &mut SharedImages::default(), &mut bytes).map(|()| bytes)
}
