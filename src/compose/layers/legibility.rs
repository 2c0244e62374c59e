//! Finds text that is on the piece and still cannot be read: covered, clipped, overprinted or lost
//! in its ground.

use std::cell::OnceCell;
use std::sync::Arc;

use super::patches::{Look, Patches};
use crate::base::color::{self, Color};
use crate::base::geometry::{Point, Rect, Transform, magnification, mapped};
use crate::base::problem::{Code, Problem};
use crate::compose::fault::{Culprit, Fault, overprint};
use crate::compose::svg::{Element, ORNAMENT, OUTLINED};
use crate::model::artwork::{Lettering, Window};
use crate::model::glyphs::GlyphRun;

/// Black on navy is about this; WCAG asks for 4.5.
const LEAST_CONTRAST: f32 = 1.35;
/// Texts times layers, past which a face is too intricate to be worth judging.
const MOST_PAIRS: usize = 1_000_000;

/// A layer of a face, as the eye meets it.
pub(super) struct LayerView<'a> {
    pub seen: Visible<'a>,
    pub transform: Transform,
    pub window: Option<Window>,
}

pub(super) enum Visible<'a> {
    /// The number by which its patches can be asked for, and those once they have been.
    Shapes(usize, OnceCell<Arc<Patches>>),
    Photo(Rect, Look),
    Text(&'a Element, &'a Lettering),
}

/// A face's layers from the bottom up, and a way to the patches of its shapes.
pub(super) struct LayerStack<'a> {
    pub views: &'a [LayerView<'a>],
    pub patches: &'a dyn Fn(usize) -> Arc<Patches>,
}

impl LayerStack<'_> {
    pub fn judge(&self, faults: &mut Vec<Fault>) {
        for (index, view) in self
            .views
            .iter()
            .enumerate()
            .take(MOST_PAIRS / self.views.len().max(1))
        {
            if let Visible::Text(element, lettering) = view.seen
                && element.get(ORNAMENT).is_none()
            {
                let problem = self
                    .covered(index, element, lettering)
                    .or_else(|| self.overprinted(index, element, lettering));
                let problem = problem.or_else(|| {
                    self.lost(index, lettering)
                        .filter(|_| element.get(OUTLINED).is_none())
                });
                if let Some(problem) = problem {
                    fault(problem, element, lettering).join(faults);
                }
            }
        }
    }

    fn patches<'s>(&self, view: &'s LayerView) -> Option<&'s Arc<Patches>> {
        let Visible::Shapes(number, patches) = &view.seen else {
            return None;
        };
        Some(patches.get_or_init(|| (self.patches)(*number)))
    }

    /// The looks of `stratum` at a point of the face, from the top down.
    fn looks(&self, view: &LayerView, point: Point) -> impl Iterator<Item = Look> {
        let inverse = view
            .transform
            .invert()
            .filter(|_| view.window.is_none_or(|window| shows(window, point)));
        let own = inverse.map(|inverse| mapped(inverse, point.x, point.y));
        let photo = match (&view.seen, own) {
            (Visible::Photo(rect, look), Some(own)) => is_in(*rect, own).then_some(*look),
            _ => None,
        };
        let shapes = own.and_then(|own| Some(self.patches(view)?.at(own)));
        photo.into_iter().chain(shapes.into_iter().flatten())
    }

    fn is_hidden(&self, point: Point, above: &[&LayerView]) -> bool {
        above
            .iter()
            .any(|view| self.looks(view, point).any(|look| look != Look::Unknown))
    }

    /// Those above the text at `index` that might hide some of it.
    fn covers(&self, index: usize, lettering: &Lettering) -> Vec<&LayerView<'_>> {
        let could_hide = |view: &&LayerView| {
            let area = lettering.bounds.transform(self.views[index].transform);
            let area = area.and_then(|area| {
                view.window
                    .map_or(Some(area), |window| window.rect.intersect(&area))
            });
            area.and_then(|area| area.transform(view.transform.invert()?))
                .is_some_and(|area| match view.seen {
                    Visible::Photo(rect, _) => rect.intersect(&area).is_some(),
                    _ => self
                        .patches(view)
                        .is_some_and(|patches| patches.could_hide(area)),
                })
        };
        self.views[index + 1..]
            .iter()
            .filter(|view| !matches!(view.seen, Visible::Text(..)))
            .filter(could_hide)
            .collect()
    }

    /// Fixed text may be covered on purpose, as by a sticker that only some pieces get.
    fn covered(&self, index: usize, element: &Element, lettering: &Lettering) -> Option<Problem> {
        let above = Some(self.covers(index, lettering))
            .filter(|above| element.varies && !above.is_empty())?;
        let mut letters = letters(lettering, self.views[index].transform);
        letters
            .any(|points| points.iter().all(|point| self.is_hidden(*point, &above)))
            .then(|| {
                Problem::warning(
                    Code::TextHidden,
                    "this text is hidden, in whole or in part, behind a shape or picture",
                )
                .help(
                    "shorten it, or in the template limit it with `data-max-width` or bring it \
                     to the front",
                )
            })
    }

    /// Of two texts that meet, the longer of those that come from fields is to blame.
    fn overprinted(
        &self,
        index: usize,
        element: &Element,
        lettering: &Lettering,
    ) -> Option<Problem> {
        let transform = self.views[index].transform;
        let area = lettering
            .bounds
            .transform(transform)
            .filter(|_| element.varies)?;
        let words = words(lettering);
        self.views
            .iter()
            .enumerate()
            .find_map(|(other_index, view)| {
                let Visible::Text(other, under) = view.seen else {
                    return None;
                };
                under.bounds.transform(view.transform)?.intersect(&area)?;
                // The same words twice are a shadow, and much larger or fainter ones a watermark.
                let others = self::words(under);
                let sizes = size(lettering, transform) / size(under, view.transform);
                let is_apart = others == words
                    || !(0.33..3.0).contains(&sizes)
                    || other.get(ORNAMENT).is_some();
                if is_apart || (other.varies && (others.len(), other_index) > (words.len(), index))
                {
                    return None;
                }
                let inverse = view.transform.invert()?;
                let above = self.covers(other_index, under);
                let bodies: Vec<Rect> = solid_runs(under).filter_map(body).collect();
                let collides = |[low, high]: [Point; 2]| {
                    let x = (low.x + high.x) / 2.0;
                    let y = (low.y + high.y) / 2.0;
                    bodies
                        .iter()
                        .any(|body| is_in(*body, mapped(inverse, x, y)))
                        && !self.is_hidden(Point::from_xy(x, y), &above)
                };
                letters(lettering, transform)
                    .any(collides)
                    .then(|| overprint(others))
            })
    }

    fn lost(&self, index: usize, lettering: &Lettering) -> Option<Problem> {
        let transform = self.views[index].transform;
        let ground = |[low, _]: [Point; 2]| {
            let top = self.views[..index]
                .iter()
                .rev()
                .find_map(|view| self.looks(view, low).next());
            top.map_or(Some(Color::white()), |look| {
                if let Look::Flat(color) = look {
                    Some(color)
                } else {
                    None
                }
            })
        };
        lettering.runs.iter().find_map(|(run, ink)| {
            // Text that is mostly transparent is faint on purpose.
            let ink = ink.filter(|ink| !(1..128).contains(&ink.alpha))?;
            let last = run.glyphs.len().checked_sub(1)?;
            let faint = |at| {
                ground(letter(run, at, transform))
                    .filter(|ground| color::contrast_ratio(ink, *ground) < LEAST_CONTRAST)
            };
            let ground = faint(last / 2)
                .and_then(|_| faint(0))
                .and_then(|_| faint(last))
                .filter(|_| has_letters(run))?;
            Some(
                Problem::warning(
                    Code::LowContrast,
                    "this text is nearly the colour of what is behind it",
                )
                .label(format!(
                    "it is {} on {}",
                    color::css(ink),
                    color::css(ground)
                ))
                .help(
                    "change one of the colours; in a template, data-fill=\"contrast(color)\" \
                     picks black or white",
                ),
            )
        })
    }
}

/// The warning for text of which some lies where `shows` is false.
pub(super) fn clipped(
    element: &Element,
    lettering: &Lettering,
    transform: Transform,
    shows: impl Fn(Point) -> bool,
) -> Option<Fault> {
    let is_cut =
        element.get(ORNAMENT).is_none() && !letters(lettering, transform).flatten().all(shows);
    let problem = || {
        Problem::warning(
            Code::TextHidden,
            "this text is cut off by the clipping shape round it",
        )
        .help(
            "shorten it, or in the template make that shape larger or limit the text with \
             `data-max-width`",
        )
    };
    is_cut.then(|| fault(problem(), element, lettering))
}

pub(super) fn shows(window: Window, point: Point) -> bool {
    let rect = window.rect;
    let radius = window.radius;
    let beyond =
        |at: f32, start: f32, end: f32| (start + radius - at).max(at - end + radius).max(0.0);
    beyond(point.x, rect.left(), rect.right()).hypot(beyond(point.y, rect.top(), rect.bottom()))
        <= radius
}

pub(crate) fn fault(problem: Problem, element: &Element, lettering: &Lettering) -> Fault {
    let culprit = if element.varies {
        Culprit::Text(words(lettering).into())
    } else {
        Culprit::Template
    };
    Fault::new(problem, &element.place, culprit)
}

fn is_in(rect: Rect, point: Point) -> bool {
    shows(Window { rect, radius: 0.0 }, point)
}

pub(crate) fn words(lettering: &Lettering) -> &str {
    lettering.runs.first().map_or("", |(run, _)| &run.text)
}

fn size(lettering: &Lettering, transform: Transform) -> f32 {
    lettering.runs.first().map_or(1.0, |(run, _)| run.size) * magnification(transform)
}

fn solid_runs(lettering: &Lettering) -> impl Iterator<Item = &GlyphRun> {
    lettering
        .runs
        .iter()
        .filter(|(_, ink)| ink.is_none_or(|ink| ink.alpha > 127))
        .map(|(run, _)| run)
}

fn is_letter(run: &GlyphRun, index: usize) -> bool {
    run.text
        .get(run.glyphs[index].text())
        .is_some_and(|text| !text.trim().is_empty())
}

fn has_letters(run: &GlyphRun) -> bool {
    (0..run.glyphs.len()).any(|index| is_letter(run, index))
}

fn right_of(run: &GlyphRun, index: usize) -> f32 {
    let glyph = &run.glyphs[index];
    run.glyphs.get(index + 1).map_or_else(
        || glyph.x + run.font.advance(glyph.id) * run.size,
        |next| next.x,
    )
}

/// The band of a run in which every letter has ink.
fn body(run: &GlyphRun) -> Option<Rect> {
    let first = run.glyphs.first()?;
    Rect::from_ltrb(
        first.x,
        first.y - 0.65 * run.size,
        right_of(run, run.glyphs.len() - 1),
        first.y,
    )
}

/// Two points inside a glyph, low on its left and high on its right.
fn letter(run: &GlyphRun, index: usize, transform: Transform) -> [Point; 2] {
    let glyph = &run.glyphs[index];
    let width = (right_of(run, index) - glyph.x).min(run.size);
    [(0.3, 0.1), (0.7, 0.45)]
        .map(|(across, up)| mapped(transform, glyph.x + across * width, glyph.y - up * run.size))
}

fn letters(lettering: &Lettering, transform: Transform) -> impl Iterator<Item = [Point; 2]> {
    solid_runs(lettering).flat_map(move |run| {
        (0..run.glyphs.len())
            .filter(|index| is_letter(run, *index))
            .map(move |index| letter(run, index, transform))
    })
}
