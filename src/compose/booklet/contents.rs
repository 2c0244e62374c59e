//! `{{ contents }}`: the headings that follow it, each with its page.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::document::{Block, Body, Words};
use super::slice::{Column, PageNumber, Slice};
use super::typesetter::{INK, Typesetter};
use crate::base::color::{self, Color};
use crate::base::problem::{Code, Place, Problem};
use crate::compose::text::{Align, Style};
use crate::model::artwork::Layer;

/// The room for a page number, in ems.
const NUMBER_WIDTH: f32 = 1.8;

/// The first lines of each part of the list stay in one column.
const KEPT_LINES: usize = 5;

/// How many levels of heading the block asks for, if it is `{{ contents }}` or `{{ contents(1) }}`.
pub(super) fn levels_asked(block: &Block) -> Option<usize> {
    let Body::Text { level: 0, words } = &block.body else {
        return None;
    };
    match words.lone_expression()?.strip_prefix("contents")?.trim() {
        "" => Some(2),
        rest => (rest
            .strip_prefix('(')?
            .strip_suffix(')')?
            .trim()
            .parse()
            .ok())
        .filter(|levels| *levels > 0),
    }
}

/// The list that is block `index`, of the `levels` largest kinds of heading after it.
pub(super) fn slices(
    typesetter: &mut Typesetter,
    blocks: &[Block],
    index: usize,
    levels: usize,
    width: f32,
) -> Vec<Slice> {
    let later = blocks.iter().enumerate().skip(index);
    let headings = later.filter_map(|(index, block)| match &block.body {
        Body::Text { level, words } if *level > 0 && block.quotation.is_none() => {
            Some((index, *level, words, &block.place))
        }
        _ => None,
    });
    let used: BTreeSet<usize> = headings.clone().map(|(_, level, ..)| level).collect();
    let listed: Vec<usize> = used.into_iter().take(levels).collect();
    if listed.is_empty() {
        typesetter.problems.push(
            Problem::error(
                Code::NothingToPrint,
                "no heading follows this list of contents",
            )
            .at(blocks[index].place.clone())
            .help("start each part of the rules with a line such as `# Setting up`"),
        );
    }
    let em = typesetter.body.size;
    let is_right_to_left = typesetter.is_right_to_left;
    let mut slices: Vec<Slice> = Vec::new();
    let mut part_start = 0;
    for (heading, level, words, place) in headings {
        let Some(depth) = listed.iter().position(|listed| *listed == level) else {
            continue;
        };
        let is_bold = depth == 0 && listed.len() > 1;
        let (style, color) = look(typesetter, is_bold);
        let indent = depth as f32 * em;
        let number = NUMBER_WIDTH * em;
        let room = (width - indent - number - em).max(em);
        let (align, left, number_left) = match is_right_to_left {
            true => (Align::Right, number + em, 0.0),
            false => (Align::Left, indent, width - number),
        };
        if depth == 0 {
            part_start = slices.len();
        } else if slices.len() - part_start < KEPT_LINES
            && let Some(above) = slices.last_mut()
        {
            above.keeps_with_next = true;
        }
        let lines = typesetter.lines(words, &style, color, align, room, place);
        for (row, line) in lines.iter().enumerate() {
            let mut slice = Slice {
                layers: line.layers_at(left, 0.0).collect(),
                height: line.height,
                gap: if row == 0 && is_bold { 0.45 * em } else { 0.0 },
                keeps_with_next: row + 1 < lines.len(),
                ..Slice::default()
            };
            if let Some(letters) = line.letters {
                let (from, to) = match is_right_to_left {
                    true => (number, left + letters.left() - 0.4 * em),
                    false => (width - number, left + letters.right() + 0.4 * em),
                };
                let y = line.height - 0.38 * em;
                slice.layers.extend(leader(from, to, y, em));
                slice.page_number = Some(PageNumber {
                    heading,
                    left: number_left,
                    width: number,
                    is_bold,
                    is_right_to_left,
                });
            }
            slices.push(slice);
        }
    }
    slices
}

/// The page of each heading, by its block. The first of `pages` has the number `first`.
pub(super) fn pages_of_headings(pages: &[Vec<Column>], first: usize) -> FxHashMap<usize, usize> {
    let mut found = FxHashMap::default();
    for (number, page) in (first..).zip(pages) {
        let slices = page.iter().flat_map(|column| &column.slices);
        found.extend(slices.filter_map(|(slice, _)| Some((slice.heading?, number))));
    }
    found
}

/// Adds the page numbers that the column has room for.
pub(super) fn number(
    typesetter: &mut Typesetter,
    column: &Column,
    pages: &FxHashMap<usize, usize>,
    layers: &mut Vec<Layer>,
) {
    for (slice, top) in &column.slices {
        let Some(room) = slice.page_number else {
            continue;
        };
        let Some(page) = pages.get(&room.heading) else {
            continue;
        };
        let (style, color) = look(typesetter, room.is_bold);
        let align = match room.is_right_to_left {
            true => Align::Left,
            false => Align::Right,
        };
        let words = Words::plain(page.to_string());
        for line in typesetter.lines(&words, &style, color, align, room.width, &Place::Nowhere) {
            layers.extend(line.layers_at(column.left + room.left, *top));
        }
    }
}

fn look(typesetter: &Typesetter, is_bold: bool) -> (Style, Color) {
    match is_bold {
        true => (typesetter.strong(&typesetter.body), typesetter.accent),
        false => (typesetter.body.clone(), INK),
    }
}

/// Dots that start at the number's end, so that those of all the lines are in step.
fn leader(from: f32, to: f32, y: f32, em: f32) -> Option<Layer> {
    let side = em * 0.09;
    let step = em * 0.4;
    let grey = color::css(color::mix(Color::white(), INK, 0.6));
    ((to - from).abs() > step).then(|| {
        Layer::of_svg(format!(
            r#"<path d="M{from} {y}H{to}" fill="none" stroke="{grey}" stroke-width="{side}"
                stroke-dasharray="{side} {}"/>"#,
            step - side
        ))
    })
}
