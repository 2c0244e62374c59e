//! The strips that a booklet's text is set in, and how they are painted once they have a place.

use std::sync::Arc;

use crate::base::color::{self, Color};
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::Place;
use crate::model::artwork::Layer;

/// A table or quotation of less than this share of a column is not parted to even columns out.
pub(super) const SHORT: f32 = 0.25;

/// A strip of the column that is never split: a line, a row of a table or a row of pictures.
#[derive(Clone, Default)]
pub(super) struct Slice {
    /// From the slice's top left corner.
    pub layers: Vec<Layer>,
    pub height: f32,
    /// Space above it, which is dropped at the top of a page.
    pub gap: f32,
    pub keeps_with_next: bool,
    pub starts_page: bool,
    /// Whether it runs across all the columns.
    pub spans: bool,
    /// The head of its table, which goes above it at the top of a column.
    pub head: Option<Arc<Self>>,
    /// The tinted box that it is in.
    pub quotation: Option<usize>,
    /// The block of the heading that it starts.
    pub heading: Option<usize>,
    /// In a list of contents, the page number that it lacks.
    pub page_number: Option<PageNumber>,
    /// The box round the letters of a paragraph's last line.
    pub letters: Option<Rect>,
    pub place: Place,
}

/// Room for a number that is not known until every page is filled.
#[derive(Clone, Copy)]
pub(super) struct PageNumber {
    /// The block of the heading.
    pub heading: usize,
    pub left: f32,
    pub width: f32,
    pub is_bold: bool,
    pub is_right_to_left: bool,
}

/// Slices one below another, each with its top.
pub(super) struct Column<'a> {
    pub left: f32,
    pub width: f32,
    pub slices: Vec<(&'a Slice, f32)>,
}

/// How quotations are boxed.
pub(super) struct Tint {
    pub ground: Color,
    pub bar: Color,
    pub padding: f32,
}

impl Slice {
    pub fn layers_at(&self, x: f32, y: f32) -> impl Iterator<Item = Layer> {
        let by = Transform::from_translate(x, y);
        self.layers.iter().map(move |layer| layer.moved(by))
    }
}

impl Column<'_> {
    pub fn paint(&self, tint: &Tint, layers: &mut Vec<Layer>) {
        for group in self.slices.chunk_by(|a, b| a.0.quotation == b.0.quotation) {
            if let Some(((first, top), (last, last_top))) = group.first().zip(group.last())
                && first.quotation.is_some()
            {
                let top = top - tint.padding;
                let bottom = last_top + last.height + tint.padding;
                let band = |width| Rect::from_ltrb(self.left, top, self.left + width, bottom);
                layers.extend(
                    [(self.width, tint.ground), (tint.padding / 3.0, tint.bar)]
                        .into_iter()
                        .filter_map(|(width, color)| Some(filled(band(width)?, color))),
                );
            }
            for (slice, top) in group {
                layers.extend(slice.layers_at(self.left, *top));
            }
        }
    }
}

/// Keeps the slices in one column, if together they are no taller than that.
pub(super) fn keep_if_short(slices: &mut [Slice], tallest: f32) {
    if slices.iter().map(|slice| slice.height).sum::<f32>() <= tallest {
        for slice in slices.iter_mut().rev().skip(1) {
            slice.keeps_with_next = true;
        }
    }
}

pub(super) fn filled(rect: Rect, color: Color) -> Layer {
    Layer::of_svg(format!(
        r#"<rect x="{}" y="{}" width="{}" height="{}" fill="{}"/>"#,
        rect.x(),
        rect.y(),
        rect.width(),
        rect.height(),
        color::css(color)
    ))
}
