//! Sets a table, a slice for each row.

use std::sync::Arc;

use super::document::Words;
use super::slice::{SHORT, Slice, filled, keep_if_short};
use super::typesetter::{INK, Typesetter, stacked};
use crate::base::color::{self, Color};
use crate::base::geometry::Rect;
use crate::base::problem::Place;
use crate::compose::text::{self, Align, Style};

/// At each side of a cell, in ems.
const PADDING: f32 = 0.5;
/// A column is cramped if it has fewer than `NARROW` ems and a cell wraps, or fewer than `WIDE` and
/// a cell takes more than `CELL_LINES`.
const NARROW: f32 = 8.0;
const CELL_LINES: f32 = 2.0;
const WIDE: f32 = 14.0;

pub(super) fn needs_more_than_a_column(
    typesetter: &mut Typesetter,
    aligns: &[Align],
    rows: &[Vec<Words>],
    place: &Place,
) -> bool {
    let em = typesetter.body.size;
    let needs = needs(typesetter, aligns.len(), rows, place);
    let widths = needs.iter().map(|(least, most)| {
        (most / CELL_LINES)
            .min(WIDE * em)
            .max(NARROW * em)
            .min(*most)
            .max(*least)
    });
    widths.sum::<f32>() > typesetter.column.width
}

pub(super) fn slices(
    typesetter: &mut Typesetter,
    aligns: &[Align],
    rows: &[Vec<Words>],
    width: f32,
    place: &Place,
) -> Vec<Slice> {
    let plain = cell_style(typesetter);
    let strong = typesetter.strong(&plain);
    let beside = plain.size * PADDING;
    let above = plain.size * 0.3;
    let widths = share_out(&needs(typesetter, aligns.len(), rows, place), width);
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
    if typesetter.has_columns() {
        keep_if_short(&mut slices, typesetter.column.height * SHORT);
    }
    slices
}

fn cell_style(typesetter: &Typesetter) -> Style {
    let size = typesetter.body.size * 0.94;
    Style {
        size,
        line_height: size * 1.25,
        ..typesetter.body.clone()
    }
}

/// For each column, the width of its longest word and of its longest cell.
fn needs(
    typesetter: &mut Typesetter,
    columns: usize,
    rows: &[Vec<Words>],
    place: &Place,
) -> Vec<(f32, f32)> {
    let plain = cell_style(typesetter);
    let strong = typesetter.strong(&plain);
    let padding = 2.1 * (plain.size * PADDING);
    let mut needs = vec![(0.0f32, 0.0f32); columns];
    for (index, row) in rows.iter().enumerate() {
        let style = if index == 0 { &strong } else { &plain };
        for (need, cell) in needs.iter_mut().zip(row) {
            let (least, most) =
                text::widths(&typesetter.shape(cell, style, INK, None, place).shaped);
            *need = (need.0.max(least + padding), need.1.max(most + padding));
        }
    }
    needs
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
