//! One page as printpdf's operations: the faces in their places, and the marks over them.

use printpdf::{CurTransMat, Mm, Op, PaintMode, PdfPage, Pt};

use super::contents::Section;
use super::faces::FaceDrawing;
use super::figures::{area, clip};
use super::ops::rounded;
use super::seams;
use crate::base::geometry::Transform;
use crate::base::units::MM_PER_POINT;
use crate::impose::{Mark, Page};
use crate::model::print::Settings;

/// What a page has only a placeholder for.
pub(super) enum Placed<'a> {
    Face(FaceDrawing<'a>),
    Marks(&'a [Mark]),
}

/// The line that printpdf writes where each of those goes.
pub(super) const PLACEHOLDER: &[u8] = b"/Placed MP";

/// The page, and what each of its placeholders stands for.
pub(super) fn draw<'a>(
    page: &'a Page,
    section: &Section<'a>,
    settings: &Settings,
) -> (PdfPage, Vec<Placed<'a>>) {
    let scale = MM_PER_POINT.recip();
    let to_points = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, page.size.height * scale);
    let mut ops = vec![transform(to_points.pre_concat(page.correction))];
    let mut placed = Vec::new();
    for (index, placement) in page.placements.iter().enumerate() {
        let Some(face) = FaceDrawing::new(section, placement, settings) else {
            continue;
        };
        // Only pixels are sure to hide what is under them.
        let later = if settings.vector {
            &[]
        } else {
            &page.placements[index + 1..]
        };
        ops.push(Op::SaveGraphicsState);
        ops.push(transform(placement.transform));
        ops.push(clip(seams::tucked(placement, later)));
        let outline = placement.outline.as_ref();
        ops.extend(outline.map(|outline| area(outline, PaintMode::Clip)));
        ops.push(placeholder());
        ops.push(Op::RestoreGraphicsState);
        placed.push(Placed::Face(face));
    }
    ops.push(placeholder());
    placed.push(Placed::Marks(&page.marks));
    ops.shrink_to_fit();
    let mut drawn = PdfPage::new(Mm(page.size.width), Mm(page.size.height), ops);
    // printpdf's own conversion leaves a Letter page a hair wider than 612 points.
    drawn.media_box.width = Pt(page.size.width / MM_PER_POINT);
    drawn.media_box.height = Pt(page.size.height / MM_PER_POINT);
    (drawn, placed)
}

fn placeholder() -> Op {
    Op::Marker {
        id: "Placed".into(),
    }
}

fn transform(by: Transform) -> Op {
    let numbers = [by.sx, by.ky, by.kx, by.sy, by.tx, by.ty];
    Op::SetTransformationMatrix {
        matrix: CurTransMat::Raw(numbers.map(rounded)),
    }
}
