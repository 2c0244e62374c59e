//! Sets a booklet's headings, paragraphs and lists one below another.

use std::sync::Arc;

use super::beside::Beside;
use super::document::{Block, Body, Figure, Words};
use super::slice::{SHORT, Slice, filled, keep_if_short};
use super::typesetter::Typesetter;
use super::{contents, figures, table};
use crate::assets::fonts::FontRequest;
use crate::base::geometry::Rect;
use crate::base::problem::Place;
use crate::compose::text::{Align, Style};
use crate::model::artwork::Layer;

/// The narrowest that text beside a picture may be, in ems.
const LEAST_BESIDE: f32 = 8.0;

/// The part of the column that a block has.
#[derive(Clone, Copy)]
struct Measure {
    left: f32,
    width: f32,
    /// What lists take from the side at which lines start.
    indent: f32,
    spans: bool,
}

struct Galley<'a, 'b> {
    typesetter: &'a mut Typesetter<'b>,
    blocks: &'a [Block],
    slices: Vec<Slice>,
    beside: Option<Beside>,
    starts_page: bool,
    /// That of the last text with letters in it.
    is_right_to_left: bool,
}

pub(super) fn slices(typesetter: &mut Typesetter, blocks: &[Block]) -> Vec<Slice> {
    let spans = spanning(typesetter, blocks);
    let mut galley = Galley {
        is_right_to_left: typesetter.is_right_to_left,
        typesetter,
        blocks,
        slices: Vec::new(),
        beside: None,
        starts_page: false,
    };
    for (index, spans) in spans.into_iter().enumerate() {
        galley.set(index, spans);
    }
    galley.clear_picture();
    if galley.typesetter.has_columns() {
        let tallest = galley.typesetter.column.height * SHORT;
        for boxed in galley
            .slices
            .chunk_by_mut(|a, b| a.quotation == b.quotation)
        {
            if boxed[0].quotation.is_some() {
                keep_if_short(boxed, tallest);
            }
        }
    }
    galley.slices
}

/// Whether each block runs across all the columns.
fn spanning(typesetter: &mut Typesetter, blocks: &[Block]) -> Vec<bool> {
    let mut spans = vec![false; blocks.len()];
    for (index, block) in blocks.iter().enumerate().rev() {
        if !typesetter.has_columns() || block.depth > 0 || block.quotation.is_some() {
            continue;
        }
        spans[index] = match &block.body {
            Body::Text { level: 1, .. } => true,
            // What brings in something wide stays just above it.
            Body::Text { level, words } => {
                (*level > 0 || words.leads_on()) && spans.get(index + 1) == Some(&true)
            }
            Body::Figures(figures) => figures::need_more_than_a_column(typesetter, figures),
            Body::Table { aligns, rows } => {
                table::needs_more_than_a_column(typesetter, aligns, rows, &block.place)
            }
            Body::Beside(_) | Body::Contents { .. } | Body::PageBreak => false,
        };
    }
    spans
}

impl Galley<'_, '_> {
    fn set(&mut self, index: usize, spans: bool) {
        let blocks = self.blocks;
        let block = &blocks[index];
        let place = &block.place;
        if let Body::Text { words, .. } = &block.body {
            self.is_right_to_left = words.is_right_to_left().unwrap_or(self.is_right_to_left);
        }
        let gap = self.typesetter.body.size * gap_above(block, blocks[..index].last());
        let mut measure = self.measure(block, spans);
        let stays_beside = |picture: &Beside| {
            let is_text = matches!(block.body, Body::Text { level, .. }
                if level == 0 || picture.is_alone());
            is_text
                && !measure.spans
                && picture.is_in(block.quotation)
                && picture.height_left(gap) > 0.01
        };
        if !self.beside.as_ref().is_some_and(stays_beside) {
            self.clear_picture();
        }
        // Text spreads out again below the picture, unless that would take it past its own bullet.
        let is_at_end = |picture: &Beside| picture.is_on_right != self.is_right_to_left;
        let wraps = matches!(block.body, Body::Text { level: 0, .. })
            && (block.depth == 0 || self.beside.as_ref().is_some_and(is_at_end));
        if let Some(picture) = self.beside.as_ref().filter(|_| !wraps) {
            measure.width -= picture.width;
            if !picture.is_on_right {
                measure.left += picture.width;
            }
        }
        let width = measure.width;
        let typesetter = &mut *self.typesetter;
        let mut own = match &block.body {
            Body::PageBreak => {
                self.starts_page = true;
                return;
            }
            Body::Beside(figure) if leaves_room(figure, width, typesetter.body.size) => {
                return self.start_picture(figure, block, measure, gap);
            }
            Body::Beside(figure) => {
                figures::slices(self.typesetter, std::slice::from_ref(figure), width, place)
            }
            Body::Text { level: 0, words } => {
                let picture = self.beside.as_ref().filter(|_| wraps);
                let room = picture.map(|picture| picture.room(width, gap));
                self.typesetter
                    .paragraph(words, width, room.as_ref(), place)
            }
            Body::Text { level, words } => heading(typesetter, words, *level, width, place),
            Body::Figures(figures) => figures::slices(typesetter, figures, width, place),
            Body::Table { aligns, rows } => table::slices(typesetter, aligns, rows, width, place),
            Body::Contents { levels } => {
                contents::slices(typesetter, blocks, index, *levels, width)
            }
        };
        let leads_on = matches!(&block.body, Body::Text { words, .. } if words.leads_on());
        if let Some(last) = own.last_mut() {
            last.keeps_with_next |= leads_on;
        }
        if let Some(first) = own.first_mut() {
            first.layers.extend(self.marker(block, width));
            first.gap = gap
                + if self.beside.is_some() {
                    first.gap
                } else {
                    0.0
                };
            first.starts_page = std::mem::take(&mut self.starts_page);
            first.heading = matches!(block.body, Body::Text { level: 1.., .. }).then_some(index);
        }
        for slice in own {
            self.push(placed(slice, block, measure));
        }
    }

    fn measure(&self, block: &Block, spans: bool) -> Measure {
        let typesetter = &*self.typesetter;
        let whole = match spans {
            true => typesetter.full_width,
            false => typesetter.column.width,
        };
        let em = typesetter.body.size;
        let inset = if block.quotation.is_some() { em } else { 0.0 };
        let indent = (inset + block.depth as f32 * 1.6 * em).min(whole / 2.0);
        Measure {
            left: if self.is_right_to_left { inset } else { indent },
            width: whole - indent - inset,
            indent: indent - inset,
            spans,
        }
    }

    /// The bullet or number, which hangs outside the start of a line of that width.
    fn marker(&mut self, block: &Block, width: f32) -> Vec<Layer> {
        let Some(marker) = &block.marker else {
            return Vec::new();
        };
        let em = self.typesetter.body.size;
        let x = match self.is_right_to_left {
            true => width + 0.5 * em,
            false => -4.5 * em,
        };
        let lines = (self.typesetter).marker(marker, 4.0 * em, self.is_right_to_left, &block.place);
        lines
            .iter()
            .flat_map(|line| line.layers_at(x, 0.0))
            .collect()
    }

    fn start_picture(&mut self, figure: &Figure, block: &Block, measure: Measure, gap: f32) {
        let Some((mut picture, width)) =
            figures::alone(self.typesetter, figure, measure.width, &block.place)
        else {
            return;
        };
        let is_on_right = figure.is_on_right == Some(true);
        if is_on_right {
            picture.layers = picture.layers_at(measure.width - width, 0.0).collect();
        }
        picture.gap = gap;
        picture.starts_page = std::mem::take(&mut self.starts_page);
        let is_indented = is_on_right == self.is_right_to_left;
        let indent = if is_indented { measure.indent } else { 0.0 };
        let taken = indent + width + self.typesetter.body.size;
        let picture = placed(picture, block, measure);
        self.beside = Some(Beside::new(picture, taken, is_on_right));
    }

    fn push(&mut self, mut slice: Slice) {
        if self.beside.as_mut().is_some_and(|it| it.take(&slice)) {
            return;
        }
        slice.gap = (slice.gap - self.clear_picture()).max(0.0);
        self.slices.push(slice);
    }

    /// Ends the text beside a picture, and says how far the picture reaches below that text.
    fn clear_picture(&mut self) -> f32 {
        let Some((slice, overhang)) = self.beside.take().map(Beside::finish) else {
            return 0.0;
        };
        self.slices.push(slice);
        overhang
    }
}

fn leaves_room(figure: &Figure, width: f32, em: f32) -> bool {
    let least = (LEAST_BESIDE + 1.0) * em;
    figures::asked_width(figure, width).is_some_and(|asked| asked + least <= width)
}

/// In ems.
fn gap_above(block: &Block, above: Option<&Block>) -> f32 {
    let gap = match block.body {
        Body::Text { level: 0, .. } if block.depth > 0 => 0.3,
        Body::Text { level: 0, .. } | Body::Contents { .. } | Body::PageBreak => 0.6,
        Body::Text { level: 1 | 2, .. } => 1.4,
        Body::Text { .. } => 1.0,
        Body::Beside(_) => 0.6,
        Body::Figures(_) => 0.9,
        Body::Table { .. } => 0.8,
    };
    match above.map(|above| &above.body) {
        Some(Body::Figures(_) | Body::Table { .. } | Body::Contents { .. }) => f32::max(gap, 0.9),
        _ => gap,
    }
}

/// The slice as one of `block`, moved in from the edge of the column.
fn placed(slice: Slice, block: &Block, measure: Measure) -> Slice {
    let head = slice.head.as_ref().map(|head| {
        Arc::new(Slice {
            layers: head.layers_at(measure.left, 0.0).collect(),
            quotation: block.quotation,
            ..(**head).clone()
        })
    });
    let mut page_number = slice.page_number;
    if let Some(room) = &mut page_number {
        room.left += measure.left;
    }
    Slice {
        layers: slice.layers_at(measure.left, 0.0).collect(),
        head,
        page_number,
        spans: measure.spans,
        quotation: block.quotation,
        place: block.place.clone(),
        ..slice
    }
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
