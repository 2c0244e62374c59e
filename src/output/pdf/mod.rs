//! Imposed pages and their faces to a PDF.
//!
//! printpdf builds the document: it makes the pages, places each face, and draws the marks. What
//! is on each face is filled in as the file is written, a few pages at a time, so that no deck has
//! to fit in memory.

mod carried;
mod contents;
mod deflate;
mod document;
mod faces;
mod figures;
mod fonts;
mod grounds;
mod images;
mod luminance;
mod marks;
mod ops;
mod page;
mod paint;
mod palette;
mod patches;
mod paths;
mod photos;
mod pixel_faces;
mod raster;
mod resource;
mod rows;
mod seams;
mod vector;
pub(super) mod writer;

use std::io::Write;

pub(crate) use self::contents::{PdfContents, Section};
use self::document::Document;
use self::faces::{FaceDrawing, FacePainter};
use self::fonts::Subsets;
use self::marks::MarkPainter;
use self::ops::Ops;
use self::page::Placed;
pub(crate) use self::pixel_faces::SharedImages;
use self::writer::PdfWriter;
use crate::base::problem::Problem;

/// After a failure, `out` holds a part of the PDF.
pub(crate) fn write(
    contents: &PdfContents,
    shared: &mut SharedImages,
    out: &mut dyn Write,
) -> Result<(), Problem> {
    let faces = FaceDrawing::all(contents.sections, contents.settings);
    let marks = MarkPainter::new(contents);
    let on_faces = faces.iter().flat_map(|face| face.artwork.letterings());
    let on_faces = on_faces.map(|(lettering, _)| lettering);
    let subsets = Subsets::new(on_faces.chain(marks.letterings()))?;

    let document = Document::build(contents);
    let mut writer = PdfWriter::new(out, "1.7", document.last_number())?;
    let painter = FacePainter::new(faces, contents, &subsets, shared, &mut writer)?;
    let draw = |placed: &Placed, ops: &mut Ops| match placed {
        Placed::Face(face) => painter.write(face, ops),
        Placed::Marks(all) => {
            for mark in *all {
                marks.write(mark, &subsets, ops);
            }
            Ok(())
        }
    };
    document.write(&draw, writer)
}
