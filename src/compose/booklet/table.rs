//! Sets a table, a slice for each row.

use std::sync::Arc;

use super::markdown::Words;
use super::pages::{Slice, filled};
use super::typesetter::{INK, Typesetter, stacked};
use crate::base::color::{self, Color};
use crate::base::geometry::Rect;
use crate::base::problem::Place;
use crate::compose::text::{self, Align, Style};

pub(super) fn slices(
    typesetter: &mut Typesetter,
    aligns: &[Align],
    rows: &[Vec<Words>],
    width: f32,
    place: &Place,
) -> Vec<Slice> {
    let size = typesetter.body.size * 0.94;
    let plain = Style {
        size,
        line_height: size * 1.25,
        ..typesetter.body.clone()
    };
    let strong = typesetter.strong(&plain);
    let beside = size * 0.5;
    let above = size * 0.3;
    let mut needs = vec![(0.0f32, 0.0f32); aligns.len()];
    for (index, row) in rows.iter().enumerate() {
        for (need, cell) in needs.iter_mut().zip(row) {
            let (least, most) = text::widths(
                &typesetter
                    .shape(cell, if index == 0 { &strong } else { &plain }, INK, place)
                    .0,
            );
            *need = (
                need.0.max(least + 2.1 * beside),
                need.1.max(most + 2.1 * beside),
            );
        }
    }
    let widths = share_out(&needs, width);
    let mut slices: Vec<Slice> = Vec::new();
    let mut head = None;
    for (index, row) in rows
        .iter()
        .enumerate()
        .filter(|(index, row)| *index > 0 || !row.iter().all(Words::is_blank))
    {
        let (style, color) = if index == 0 {
            (&strong, typesetter.accent)
        } else {
            (&plain, INK)
        };
        let mut layers = Vec::new();
        let mut x = 0.0;
        let mut bottom = above + plain.line_height;
        for ((cell, column), align) in row.iter().zip(&widths).zip(aligns) {
            let lines = typesetter.lines(cell, style, color, *align, column - 2.0 * beside, place);
            bottom = bottom.max(stacked(&lines, x + beside, above, &mut layers));
            x += column;
        }
        let height = bottom + above;
        let pale = |share| color::mix(Color::white(), typesetter.accent, share);
        let (thickness, rule) = if index == 0 {
            (0.35, typesetter.accent)
        } else {
            (0.15, pale(0.35))
        };
        let ground = Rect::from_xywh(0.0, 0.0, width, height)
            .filter(|_| index == 0 && !typesetter.low_ink)
            .map(|area| filled(area, pale(0.1)));
        layers.splice(..0, ground);
        layers.extend(
            Rect::from_xywh(0.0, height - thickness, width, thickness)
                .map(|area| filled(area, rule)),
        );
        let keeps_with_next = index + 1 < rows.len() && (index < 2 || index + 2 == rows.len());
        slices.push(Slice {
            layers,
            height,
            keeps_with_next,
            head: head.clone(),
            ..Slice::default()
        });
        if index == 0 {
            head = slices.last().cloned().map(Arc::new);
        }
    }
    slices
}

/// Widths for columns that each need at least their first number, and would like their second.
fn share_out(needs: &[(f32, f32)], width: f32) -> Vec<f32> {
    // The widest columns are cut down to one width, as far as their words allow.
    let with_cap = |cap: f32| {
        needs
            .iter()
            .map(move |(least, most)| most.min(cap).max(*least))
    };
    let mut low = 0.0;
    let mut high = width;
    for _ in 0..24 {
        let cap = (low + high) / 2.0;
        if with_cap(cap).sum::<f32>() > width {
            high = cap
        } else {
            low = cap
        }
    }
    let total: f32 = with_cap(low).sum();
    with_cap(low).map(|column| column * width / total).collect()
}
