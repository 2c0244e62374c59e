//! Sets a booklet's headings, paragraphs and lists one below another.

use std::sync::Arc;

use super::markdown::{Block, Body, Words};
use super::pages::{Slice, filled};
use super::typesetter::{INK, Typesetter};
use super::{figures, table};
use crate::assets::fonts::FontRequest;
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::Place;
use crate::compose::text::{Align, Style};

pub(super) fn slices(typesetter: &mut Typesetter, blocks: &[Block]) -> Vec<Slice> {
    let mut slices = Vec::new();
    let mut starts_page = false;
    let em = typesetter.body.size;
    for (index, block) in blocks.iter().enumerate() {
        let inset = if block.quotation.is_some() { em } else { 0.0 };
        let left = (inset + block.depth as f32 * 1.6 * em).min(typesetter.column.width / 2.0);
        let width = typesetter.column.width - left - inset;
        let (mut own, gap) = match &block.body {
            Body::PageBreak => {
                starts_page = true;
                continue;
            }
            Body::Text { level: 0, words } => (
                typesetter.lines(
                    words,
                    &typesetter.body.clone(),
                    INK,
                    Align::Start,
                    width,
                    &block.place,
                ),
                if block.depth > 0 { 0.3 } else { 0.6 },
            ),
            Body::Text { level, words } => (
                heading(typesetter, words, *level, width, &block.place),
                if *level < 3 { 1.4 } else { 1.0 },
            ),
            Body::Figures(figures) => (
                figures::slices(typesetter, figures, width, &block.place),
                0.9,
            ),
            Body::Table { aligns, rows } => (
                table::slices(typesetter, aligns, rows, width, &block.place),
                0.8,
            ),
        };
        let marker = block.marker.as_ref().map(|marker| {
            typesetter.lines(
                &Words::plain(marker),
                &typesetter.strong(&typesetter.body),
                typesetter.accent,
                Align::Right,
                4.0 * em,
                &block.place,
            )
        });
        // A line that ends in a colon brings in what follows.
        let leads_on =
            matches!(&block.body, Body::Text { words, .. } if words.prose().ends_with(':'));
        if let Some(last) = own.last_mut() {
            last.keeps_with_next |= leads_on;
        }
        let after_wide = blocks[..index]
            .last()
            .is_some_and(|above| matches!(above.body, Body::Figures(_) | Body::Table { .. }));
        for (number, mut slice) in own.into_iter().enumerate() {
            if number == 0 {
                let marks = marker.iter().flatten().flat_map(|line| &line.layers);
                slice.layers.extend(
                    marks.map(|layer| layer.moved(Transform::from_translate(-4.5 * em, 0.0))),
                );
                slice.gap = em * if after_wide { f32::max(gap, 0.9) } else { gap };
                slice.starts_page = std::mem::take(&mut starts_page);
            }
            let indented = |slice: &Slice| {
                slice
                    .layers
                    .iter()
                    .map(|layer| layer.moved(Transform::from_translate(left, 0.0)))
                    .collect()
            };
            let head = slice.head.as_ref().map(|head| {
                Arc::new(Slice {
                    layers: indented(head),
                    quotation: block.quotation,
                    ..(**head).clone()
                })
            });
            slices.push(Slice {
                layers: indented(&slice),
                head,
                quotation: block.quotation,
                place: block.place.clone(),
                ..slice
            });
        }
    }
    slices
}

fn heading(
    typesetter: &mut Typesetter,
    words: &Words,
    level: usize,
    width: f32,
    place: &Place,
) -> Vec<Slice> {
    let size = typesetter.body.size * [1.9, 1.4, 1.15].get(level - 1).unwrap_or(&1.0);
    let style = typesetter.strong(&Style::new(
        FontRequest {
            families: typesetter.heading_font.clone(),
            ..FontRequest::default()
        },
        size,
    ));
    let mut lines = typesetter.lines(words, &style, typesetter.accent, Align::Start, width, place);
    for line in lines.iter_mut() {
        line.keeps_with_next = true;
    }
    if let Some(last) = lines.last_mut().filter(|_| level == 1) {
        last.layers.extend(
            Rect::from_xywh(0.0, last.height + size * 0.05, width, size * 0.05)
                .map(|rule| filled(rule, typesetter.accent)),
        );
        last.height += size * 0.15;
    }
    lines
}
