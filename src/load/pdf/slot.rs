//! What is in one place of a page's grid: whether there is a card, how it looks, and its bleed.

use kurbo::Rect;

use super::layout::Layout;
use super::sheet::{FAINT, Rgb, Sheet, WHITE, contrast};
use crate::assets::pdf::Axis;
use crate::base::geometry::BLEED;

/// Squares along each side of a thumbnail.
const THUMBNAIL: usize = 12;
/// How far a neighbour's bleed, or a round corner, may reach into an empty slot.
const RIM: f64 = 3.5;
/// How far a neighbour's pixels may show past a cut that was measured in pixels.
const FRINGE: f64 = 0.15;

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub cut: Rect,
    /// The cut with the bleed that the page gives it.
    pub own: Rect,
    /// Whether nothing is printed in it.
    pub is_white: bool,
    /// Whether it is that, or just the colour of the page round it.
    pub is_empty: bool,
    thumbnail: [u8; THUMBNAIL * THUMBNAIL],
}

impl Slot {
    pub fn new(cut: Rect, layout: &Layout, sheet: &Sheet) -> Self {
        let inside = cut.inset(-RIM.min(cut.size().min_side() / 6.0));
        let is_white = is_all(WHITE, inside, sheet);
        let [left, right] = [-1.0, 1.0].map(|way| bleed(cut, Axis::Across, way, layout, sheet));
        let [top, bottom] = [-1.0, 1.0].map(|way| bleed(cut, Axis::Down, way, layout, sheet));
        let has_neighbours = layout.slots.len() > 1;
        Self {
            cut,
            own: Rect::new(cut.x0 - left, cut.y0 - top, cut.x1 + right, cut.y1 + bottom),
            is_white,
            is_empty: is_white || (has_neighbours && is_all(sheet.paper, inside, sheet)),
            thumbnail: thumbnail(inside, sheet),
        }
    }

    pub fn looks_like(&self, other: &Self) -> bool {
        let mut pairs = self.thumbnail.iter().zip(&other.thumbnail);
        pairs.all(|(one, other)| one.abs_diff(*other) <= 14)
    }
}

fn pixels(area: Rect, step: usize, sheet: &Sheet) -> impl Iterator<Item = Rgb> {
    let image = &sheet.image;
    let rows = (image.index(area.y0)..=image.index(area.y1)).step_by(step);
    rows.flat_map(move |y| {
        let columns = (image.index(area.x0)..=image.index(area.x1)).step_by(step);
        columns.map(move |x| image.pixel(x, y))
    })
}

/// But for a speck of dust.
fn is_all(colour: Rgb, area: Rect, sheet: &Sheet) -> bool {
    let mut others = pixels(area, 2, sheet).filter(|pixel| contrast(*pixel, colour) > FAINT);
    others.nth(4).is_none()
}

fn thumbnail(area: Rect, sheet: &Sheet) -> [u8; THUMBNAIL * THUMBNAIL] {
    let size = area.size() / THUMBNAIL as f64;
    std::array::from_fn(|index| {
        let x = area.x0 + (index % THUMBNAIL) as f64 * size.width;
        let y = area.y0 + (index / THUMBNAIL) as f64 * size.height;
        // Neighbouring squares take different channels, so that colours are told apart.
        let square = pixels(Rect::from_origin_size((x, y), size), 3, sheet);
        let (sum, count) = square.fold((0, 0), |(sum, count), pixel| {
            (sum + usize::from(pixel[index % 3]), count + 1)
        });
        (sum / usize::max(count, 1)) as u8
    })
}

/// How far the card's own artwork goes on past one side: the near one along `axis` if `way` is
/// negative, and otherwise the far one.
fn bleed(cut: Rect, axis: Axis, way: f64, layout: &Layout, sheet: &Sheet) -> f64 {
    const POINTS: usize = 40;
    let side = |rect: Rect, way: f64| {
        let (near, far) = axis.span(rect);
        if way < 0.0 { near } else { far }
    };
    let edge = side(cut, way);
    let (first, last) = axis.other().span(cut);
    let beyond = layout.slots.iter().filter(|other| {
        let (from, to) = axis.other().span(**other);
        from < last + 1.0 && to > first - 1.0
    });
    let gaps = beyond.map(|other| way * (side(*other, -way) - edge));
    let fringe = if layout.is_measured { FRINGE } else { 0.0 };
    // Half of a gap is the neighbour's.
    let room = gaps
        .filter(|gap| *gap > -2.0)
        .map(|gap| gap / 2.0 - FRINGE)
        .fold(way * (side(sheet.bounds(), way) - edge), f64::min)
        .min(BLEED.into());
    let line = |out: f64| {
        (0..POINTS).map(move |index| {
            let along = first + (last - first) * (0.05 + 0.9 * index as f64 / POINTS as f64);
            sheet.image.at(axis.place(edge + way * out, along))
        })
    };
    let inked = |out: f64| {
        line(out)
            .filter(|pixel| contrast(*pixel, WHITE) > FAINT)
            .count()
    };
    let steps = line(-0.5)
        .zip(line(0.5))
        .filter(|(a, b)| contrast(*a, *b) > 48);
    let at_cut = inked(-0.5);
    if room < 0.5 || at_cut == 0 || steps.count() > POINTS / 2 {
        return -fringe;
    }
    let mut depths = (4..)
        .map(|step| f64::from(step) * 0.125)
        .take_while(|out| *out < room);
    match depths.find(|out| inked(*out) * 2 < at_cut) {
        Some(end) if end < 0.8 => -fringe,
        Some(end) => end - 0.3,
        None => room,
    }
}
