//! Finds texts whose letters are printed on each other.

use kurbo::{BezPath, Shape};

use super::glance::{Glance, on_paper};
use crate::base::color::{self, Color};
use crate::base::geometry::{Point, Rect, curves, mapped};
use crate::compose::fault::Fault;
use crate::compose::placed_text::{Letter, PlacedText};

/// A letter's box is looked at in this many rows and columns.
const GRID: u16 = 5;
/// Fewer points than this with the other text's ink on them are only a graze.
const LEAST_HITS: usize = 3;
/// WCAG's least contrast for large text. With less, large text behind other text is a watermark.
const WATERMARK_CONTRAST: f32 = 3.0;

/// `texts` are from the bottom up. Of two that meet, the longer that comes from a field is blamed.
pub(super) fn faults(texts: &[PlacedText], glance: &Glance) -> Vec<Fault> {
    let areas: Vec<Option<Rect>> = texts.iter().map(PlacedText::area).collect();
    let mut faults = Vec::new();
    for (index, upper) in texts.iter().enumerate() {
        for (lower, area) in texts[..index].iter().zip(&areas) {
            let shared = area.and_then(|area| area.intersect(&areas[index]?));
            let Some(shared) = shared.filter(|_| upper.varies || lower.varies) else {
                continue;
            };
            if is_copy(lower, upper) {
                continue;
            }
            let covers = std::cell::LazyCell::new(|| glance.covers(lower));
            let meeting = meeting(lower, upper, shared, |point| !covers.hide(point));
            if meeting.is_some_and(|point| !is_watermark(lower, upper, point, glance)) {
                let blame = |text: &PlacedText| (text.varies, text.words().len());
                let fault = if blame(lower) > blame(upper) {
                    lower.runs_into(upper)
                } else {
                    upper.runs_into(lower)
                };
                fault.join(&mut faults);
            }
        }
    }
    faults
}

/// Whether they are the same words in nearly the same place, as a text and its shadow are.
pub(super) fn is_copy(one: &PlacedText, other: &PlacedText) -> bool {
    let start = |text: &PlacedText| {
        let bounds = text.lettering.bounds;
        mapped(text.transform, bounds.left(), bounds.top())
    };
    fn spelling(text: &PlacedText) -> impl Iterator<Item = &str> {
        let letters = text.letters().filter(|letter| !letter.is_blank());
        letters.map(|letter| letter.text())
    }
    start(one).distance(start(other)) < 0.5 * one.size() && spelling(one).eq(spelling(other))
}

fn is_watermark(lower: &PlacedText, upper: &PlacedText, at: Point, glance: &Glance) -> bool {
    let ink = lower
        .letters()
        .find_map(|letter| letter.ink)
        .map(|ink| Color {
            alpha: (f32::from(ink.alpha) * lower.opacity) as u8,
            ..ink
        });
    let ground = glance.grounds(lower).at(at).map(on_paper);
    lower.size() >= 2.0 * upper.size()
        && ink
            .zip(ground)
            .is_some_and(|(ink, ground)| color::contrast_ratio(ink, ground) < WATERMARK_CONTRAST)
}

/// A point in `shared` at which the larger text has ink in a letter of the smaller, or in a space
/// between its words.
fn meeting(
    one: &PlacedText,
    other: &PlacedText,
    shared: Rect,
    shows: impl Fn(Point) -> bool,
) -> Option<Point> {
    let blame = |text: &PlacedText| (text.size(), std::cmp::Reverse(text.words().len()));
    let (small, large) = if blame(one) <= blame(other) {
        (one, other)
    } else {
        (other, one)
    };
    let letters = letters_in(small, shared);
    if letters.is_empty() {
        return None;
    }
    let mut inked = letters_in(large, shared);
    inked.retain(|(letter, _)| !letter.is_blank());
    letters.iter().find_map(|(letter, area)| {
        let near = inked
            .iter()
            .filter(|(_, other)| other.intersect(area).is_some());
        let inks: Vec<BezPath> = near.filter_map(|(letter, _)| ink(letter, large)).collect();
        if inks.is_empty() {
            return None;
        }
        let is_inked = |point: &Point| {
            let point = kurbo::Point::new(point.x.into(), point.y.into());
            inks.iter().any(|ink| ink.contains(point))
        };
        let mut hits = points(letter, small).filter(is_inked);
        hits.find(|point| shows(*point))
            .filter(|_| hits.count() + 1 >= LEAST_HITS)
    })
}

/// The letters of `text` that reach into `area`, with the box of each on the piece.
fn letters_in(text: &PlacedText, area: Rect) -> Vec<(Letter<'_>, Rect)> {
    let reach = area.outset(text.size(), text.size()).unwrap_or(area);
    let is_near = |letter: &Letter| {
        let own = letter.placement();
        let start = mapped(text.transform, own.tx, own.ty);
        (reach.left()..reach.right()).contains(&start.x)
            && (reach.top()..reach.bottom()).contains(&start.y)
    };
    let with_box = |letter| {
        let to_piece = text.transform.pre_concat(Letter::placement(&letter));
        let own = body(&letter)?.transform(to_piece)?;
        own.intersect(&area).map(|_| (letter, own))
    };
    text.letters()
        .filter(is_near)
        .filter_map(with_box)
        .collect()
}

/// The box of its ink, in ems. A space between words takes that of a small letter.
fn body(letter: &Letter) -> Option<Rect> {
    let font = &letter.run.font;
    if let Some(outline) = font.outline(letter.glyph.id) {
        return Some(outline.bounds());
    }
    let range = letter.glyph.text();
    let is_word = |side: Option<&str>| side.is_some_and(|side| !side.trim().is_empty());
    let words = &letter.run.text;
    if !is_word(words.get(..range.start)) || !is_word(words.get(range.end..)) {
        return None;
    }
    Rect::from_ltrb(0.0, -font.x_height, letter.width / letter.run.size, 0.0)
}

/// Points spread over the letter's box, on the piece.
fn points(letter: &Letter, text: &PlacedText) -> impl Iterator<Item = Point> {
    let to_piece = text.transform.pre_concat(letter.placement());
    let share = |index: u16| (f32::from(index) + 0.5) / f32::from(GRID);
    body(letter).into_iter().flat_map(move |body| {
        (0..GRID * GRID).map(move |index| {
            let x = body.left() + body.width() * share(index % GRID);
            let y = body.top() + body.height() * share(index / GRID);
            mapped(to_piece, x, y)
        })
    })
}

/// The letter's outline on the piece.
fn ink(letter: &Letter, text: &PlacedText) -> Option<BezPath> {
    let outline = letter.run.font.outline(letter.glyph.id)?;
    let placed = (*outline)
        .clone()
        .transform(text.transform.pre_concat(letter.placement()))?;
    Some(curves(&placed).collect())
}
