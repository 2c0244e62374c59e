//! Deals slices of text, tables and pictures out to pages.

use std::sync::Arc;

use crate::base::color::{self, Color};
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::{Code, Place, Problem};
use crate::model::artwork::Layer;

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
    /// The head of its table, which goes above it at the top of a page.
    pub head: Option<Arc<Self>>,
    /// The tinted box that it is in.
    pub quotation: Option<usize>,
    pub place: Place,
}

/// How quotations are boxed.
pub(super) struct Tint {
    pub ground: Color,
    pub bar: Color,
    pub padding: f32,
}

/// Takes from the front of `slices` what fits in `frame`, and places it there.
pub(super) fn fill(
    slices: &mut &[Slice],
    frame: Rect,
    tint: &Tint,
    problems: &mut Vec<Problem>,
) -> Vec<Layer> {
    let head = slices.first().and_then(|first| first.head.as_deref());
    let padding = |slice: &Slice| {
        if slice.quotation.is_some() {
            tint.padding
        } else {
            0.0
        }
    };
    let mut y = frame.top() + head.map_or(0.0, |head| head.height);
    let mut tops = Vec::new();
    for (index, slice) in slices.iter().enumerate() {
        let above = slices[..index].last();
        let between = above
            .filter(|above| above.quotation == slice.quotation)
            .map_or(above.map_or(0.0, padding) + padding(slice), |_| 0.0);
        y += above.map_or(0.0, |_| slice.gap) + between;
        let fits = y + slice.height + padding(slice) <= frame.bottom() + 0.01;
        if index > 0 && (slice.starts_page || !fits) {
            // What belongs with the next slice goes over with it, unless that would leave the page
            // bare.
            let kept = slices[..index]
                .iter()
                .rposition(|slice| !slice.keeps_with_next)
                .filter(|_| !slice.starts_page);
            tops.truncate(kept.map_or(index, |last| last + 1));
            break;
        }
        if !fits {
            problems.push(
                Problem::error(Code::TextOverflow, "this is taller than a page")
                    .at(slice.place.clone())
                    .help("split it up, or make the page larger"),
            );
        }
        tops.push(y);
        y += slice.height;
    }
    let (taken, rest) = slices.split_at(tops.len());
    let placed: Vec<(&Slice, f32)> = head
        .map(|head| (head, frame.top()))
        .into_iter()
        .chain(taken.iter().zip(tops))
        .collect();
    *slices = rest;
    let mut layers = Vec::new();
    for group in placed.chunk_by(|a, b| a.0.quotation == b.0.quotation) {
        if let Some(((first, top), (last, last_top))) = group.first().zip(group.last())
            && first.quotation.is_some()
        {
            let top = top - tint.padding;
            let bottom = last_top + last.height + tint.padding;
            let band = |width| Rect::from_ltrb(frame.left(), top, frame.left() + width, bottom);
            layers.extend(
                [(frame.width(), tint.ground), (tint.padding / 3.0, tint.bar)]
                    .into_iter()
                    .filter_map(|(width, color)| Some(filled(band(width)?, color))),
            );
        }
        for (slice, top) in group {
            layers.extend(
                slice
                    .layers
                    .iter()
                    .map(|layer| layer.moved(Transform::from_translate(frame.left(), *top))),
            );
        }
    }
    layers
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
