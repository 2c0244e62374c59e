//! A page that is being looked at, and where it has ink.

use kurbo::{Point, Rect};

use super::hairlines;
use crate::assets::pdf::{Axis, Document, Line, PageImage, Tracing};
use crate::base::problem::Problem;

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [255; 3];
/// The least difference in a channel that is not the grain of a JPEG.
pub(super) const FAINT: u8 = 16;
/// The side of the squares in which ink is counted, in millimetres.
const SQUARE: f64 = 3.0;

pub(super) struct Sheet {
    pub image: PageImage,
    pub tracing: Tracing,
    pub hairlines: [Vec<Line>; 2],
    /// The colour round the page's edge if it has one, and otherwise white.
    pub paper: Rgb,
    /// For each pixel, whether it differs from the paper.
    pub ink: Vec<bool>,
    /// The middle of each square that has any. So counted, text weighs as much as a picture.
    inked_squares: Vec<Point>,
}

/// The greatest difference in a channel.
#[expect(
    clippy::manual_abs_diff,
    reason = "every pixel comes here, and `cargo run` inlines no call"
)]
pub(super) fn contrast(one: Rgb, other: Rgb) -> u8 {
    let mut most = 0;
    let mut channel = 0;
    while channel < 3 {
        let a = one[channel];
        let b = other[channel];
        let difference = if a > b { a - b } else { b - a };
        if difference > most {
            most = difference;
        }
        channel += 1;
    }
    most
}

/// `count` points spread along each side of `rect`, clear of round corners.
pub(super) fn around(rect: Rect, count: usize) -> impl Iterator<Item = Point> {
    (0..count).flat_map(move |index| {
        let share = 0.1 + 0.8 * (index as f64 + 0.5) / count as f64;
        let x = rect.x0 + share * rect.width();
        let y = rect.y0 + share * rect.height();
        [(rect.x0, y), (x, rect.y0), (rect.x1, y), (x, rect.y1)].map(Point::from)
    })
}

impl Sheet {
    pub fn read(document: &Document, page: usize) -> Result<Self, Problem> {
        let tracing = document.trace(page)?;
        let image = document.image(page)?;
        let paper = paper(&image);
        let side = image.index(SQUARE).max(1);
        let across = image.width.div_ceil(side);
        let mut ink = vec![false; image.width * image.height];
        let mut squares = vec![false; across * image.height.div_ceil(side)];
        for (at, &[red, green, blue, _]) in image.rgba.as_chunks().0.iter().enumerate() {
            if contrast([red, green, blue], paper) > FAINT {
                ink[at] = true;
                squares[at / image.width / side * across + at % image.width / side] = true;
            }
        }
        let middle = |square: usize| (square * side + side / 2) as f64 / image.pixels_per_mm;
        let inked_squares = (0..squares.len())
            .filter(|square| squares[*square])
            .map(|square| Point::new(middle(square % across), middle(square / across)))
            .collect();
        Ok(Self {
            hairlines: hairlines::find(&image),
            image,
            tracing,
            paper,
            ink,
            inked_squares,
        })
    }

    pub fn bounds(&self) -> Rect {
        self.image.size.to_rect()
    }

    /// The lines that are `at` some place on `axis`, whether they were traced or seen.
    pub fn lines(&self, axis: Axis) -> impl Iterator<Item = &Line> {
        self.tracing.lines[axis as usize]
            .iter()
            .chain(&self.hairlines[axis as usize])
    }

    pub fn is_blank(&self) -> bool {
        self.inked_squares.is_empty() && contrast(self.paper, WHITE) <= FAINT
    }

    pub fn has_ink_at(&self, point: impl Into<Point>) -> bool {
        contrast(self.image.at(point), self.paper) > FAINT
    }

    /// The square millimetres with ink that are further than `reach` from every slot.
    pub fn ink_outside(&self, slots: &[Rect], reach: f64) -> f64 {
        let near: Vec<Rect> = slots.iter().map(|slot| slot.inset(reach)).collect();
        let is_far = |square: &&Point| !near.iter().any(|slot| slot.contains(**square));
        self.inked_squares.iter().filter(is_far).count() as f64 * SQUARE * SQUARE
    }

    /// The share of the page's ink that is within `reach` of the slots.
    pub fn share_within(&self, slots: &[Rect], reach: f64) -> f64 {
        let all = self.inked_squares.len().max(1) as f64 * SQUARE * SQUARE;
        1.0 - self.ink_outside(slots, reach) / all
    }

    /// The stretches along `axis` that have ink anywhere across the page.
    pub fn inked_spans(&self, axis: Axis) -> Vec<(f64, f64)> {
        let rows = self.ink.chunks(self.image.width);
        let inked: Vec<bool> = match axis {
            Axis::Down => rows.map(|row| row.contains(&true)).collect(),
            Axis::Across => (0..self.image.width)
                .map(|x| rows.clone().any(|row| row[x]))
                .collect(),
        };
        let mm = |index: usize| index as f64 / self.image.pixels_per_mm;
        runs(&inked).map(|(from, to)| (mm(from), mm(to))).collect()
    }
}

/// Where each run of `true` starts and ends.
pub(super) fn runs(flags: &[bool]) -> impl Iterator<Item = (usize, usize)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        while end < flags.len() && !flags[end] {
            end += 1;
        }
        let start = end;
        while end < flags.len() && flags[end] {
            end += 1;
        }
        (start < end).then_some((start, end))
    })
}

fn paper(image: &PageImage) -> Rgb {
    let rim = around(image.size.to_rect().inset(-0.7), 25);
    let rim: Vec<Rgb> = rim.map(|point| image.at(point)).collect();
    let is_most = |colour: &Rgb| {
        let alike = rim
            .iter()
            .filter(|other| contrast(**other, *colour) <= FAINT / 2);
        alike.count() * 10 > rim.len() * 8
    };
    rim.iter().copied().find(is_most).unwrap_or(WHITE)
}
