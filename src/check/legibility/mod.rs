//! Finds text that is on the piece and still cannot be read: covered, lost in its ground, or
//! printed over other text.
//!
//! Drawing every face twice would double a build's time. So each letter first gets a glance at what
//! is under and over it, in small pictures of the layers that faces share. Only a face with a
//! letter in doubt is drawn, and there each such letter's edge is compared with what is round it.

mod curved;
mod edge;
mod glance;
mod overprint;
mod swatches;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::glance::{Doubt, Glance};
use self::swatches::Swatches;
use crate::base::color::{self, Color, LEAST_CONTRAST};
use crate::base::geometry::{Point, Rect};
use crate::base::names::excerpt;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::compose::face::ComposedFace;
use crate::compose::fault::Fault;
use crate::compose::placed_text::{Letter, PlacedText};
use crate::render::{PixelGrid, Raster, Rasteriser};

/// Texts times layers, past which a face is too intricate to be worth judging.
const MOST_PAIRS: usize = 1_000_000;
/// Faces that even a quick look may draw.
const ALWAYS_DRAWN: usize = 8;
/// At this density the stems of 6 pt text are a pixel wide.
const PIXELS_PER_MM: f32 = 8.0;
const MOST_PIXELS: f32 = 8e6;
/// A letter is hidden if this share of its edge is.
const HIDDEN_SHARE: f32 = 0.4;

/// How many of the faces that are in doubt are drawn.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    Full,
    /// As many as that share of all the faces.
    OneFaceIn(usize),
}

/// A face that a glance could not clear.
struct Suspect<'a> {
    face: &'a ComposedFace,
    doubts: Vec<Doubt<'a>>,
    faults: Vec<Fault>,
    grid: PixelGrid,
}

/// Gives each face its [`ComposedFace::unreadable`].
pub(super) fn judge<'a>(faces: impl Iterator<Item = &'a ComposedFace>, effort: Effort) {
    let mut seen = FxHashSet::default();
    let faces: Vec<&ComposedFace> = faces
        .filter(|face| face.unreadable.get().is_none())
        .filter(|face| seen.insert(std::ptr::from_ref(*face)))
        .collect();
    let swatches = Swatches::new(faces.iter().map(|face| &*face.artwork));
    let texts: Vec<_> = faces
        .par_iter()
        .map(|face| curved::with_straight(face))
        .collect();
    let mut suspects: Vec<Suspect> = faces
        .par_iter()
        .zip(&texts)
        .filter_map(|(face, texts)| screen(face, texts, &swatches))
        .collect();
    if let Effort::OneFaceIn(share) = effort {
        // Those that looked wrong come before those of which nothing is known.
        suspects.sort_by_key(|suspect| !suspect.doubts.iter().any(|doubt| doubt.looks_wrong));
        let allowed = suspects.len().min(ALWAYS_DRAWN + faces.len() / share);
        for Suspect { face, faults, .. } in suspects.drain(allowed..) {
            let _ = face.unreadable.set((!faults.is_empty()).then_some(faults));
        }
    }
    let grids = suspects
        .iter()
        .map(|suspect| (&*suspect.face.artwork, suspect.grid));
    let rasteriser = Rasteriser::new(grids);
    suspects.into_par_iter().for_each(|suspect| {
        let face = suspect.face;
        let faults = examine(suspect, &rasteriser, &swatches);
        let _ = face.unreadable.set(Some(faults));
    });
}

pub(super) fn not_judged() -> Problem {
    Problem::note(
        Code::NotJudged,
        "to save time, the text of these pieces was not compared with what is behind it",
    )
    .help(hint![
        Advice::command("check"),
        " and ",
        Advice::option("strict"),
        " look at every piece"
    ])
}

/// Settles a face if a glance is enough.
fn screen<'a>(
    face: &'a ComposedFace,
    texts: &'a [PlacedText],
    swatches: &Swatches,
) -> Option<Suspect<'a>> {
    let mut faults = Vec::new();
    let mut doubts = Vec::new();
    if texts.len() * face.artwork.layers.len() <= MOST_PAIRS {
        let glance = Glance::new(&face.artwork, swatches);
        faults = overprint::faults(texts, &glance);
        doubts.extend(texts.iter().filter_map(|text| glance.doubt(text)));
        // A shadow or an outline is often a second copy of the text, and only one need show.
        let is_clear = |text: &PlacedText| !doubts.iter().any(|doubt| doubt.is_of(text));
        let clear: Vec<&PlacedText> = texts.iter().filter(|text| is_clear(text)).collect();
        doubts.retain(|doubt| !clear.iter().any(|text| are_twins(text, doubt.text)));
    }
    let Some(grid) = grid_round(face, &doubts) else {
        let _ = face.unreadable.set(Some(faults));
        return None;
    };
    Some(Suspect {
        face,
        doubts,
        faults,
        grid,
    })
}

/// The pixels to draw. They go by whole centimetres, so that faces can share their layers.
fn grid_round(face: &ComposedFace, doubts: &[Doubt]) -> Option<PixelGrid> {
    let areas = doubts.iter().filter_map(|doubt| doubt.text.area());
    let corners = areas.flat_map(|area| {
        let back = |mm: f32| (mm / 10.0).floor() * 10.0;
        let on = |mm: f32| (mm / 10.0).ceil() * 10.0;
        [
            Point::from_xy(back(area.left()), back(area.top())),
            Point::from_xy(on(area.right()), on(area.bottom())),
        ]
    });
    let area = Rect::from_points(&corners.collect::<Vec<_>>())?;
    let area = area.intersect(&face.artwork.bounds(0.0)?)?;
    Some(swatches::grid(
        &face.artwork,
        area,
        PIXELS_PER_MM,
        MOST_PIXELS,
    ))
}

fn examine(suspect: Suspect, rasteriser: &Rasteriser, swatches: &Swatches) -> Vec<Fault> {
    let artwork = &suspect.face.artwork;
    let mut faults = suspect.faults;
    // What cannot be drawn is reported when it is printed.
    let Ok(drawn) = rasteriser.draw(artwork, suspect.grid) else {
        return faults;
    };
    let glance = Glance::new(artwork, swatches);
    let verdicts: Vec<(&PlacedText, Option<Problem>)> = suspect
        .doubts
        .iter()
        .map(|doubt| (doubt.text, verdict(doubt, &drawn, &glance)))
        .collect();
    for (index, (text, problem)) in verdicts.iter().enumerate() {
        // Of twins, the top one answers for both.
        let is_excused = verdicts.iter().enumerate().any(|(other, (twin, wrong))| {
            are_twins(text, twin) && (wrong.is_none() || other > index)
        });
        if let Some(problem) = problem.clone().filter(|_| !is_excused) {
            text.fault(problem).join(&mut faults);
        }
    }
    faults
}

fn verdict(doubt: &Doubt, drawn: &Raster, glance: &Glance) -> Option<Problem> {
    let text = doubt.text;
    let covers = glance.covers(text);
    let mut faint: Vec<(Letter, Color)> = Vec::new();
    for letter in &doubt.letters {
        let edge = edge::Edge::of(letter, text);
        if edge.share(|point| covers.hide(point)) >= HIDDEN_SHARE {
            // Fixed text may be covered on purpose, as by a sticker that only some pieces get.
            if text.varies {
                return Some(hidden());
            }
        } else if let Some(ground) = edge.lost_in(drawn) {
            faint.push((*letter, ground));
        }
    }
    let (first, ground) = *faint.first()?;
    let stands_out = |ink: Color| color::contrast_ratio(ink, ground) > 2.0 * LEAST_CONTRAST;
    // Ink that would show there, and does not, is masked or covered within its own group.
    if text.is_in_shapes && first.ink.is_some_and(stands_out) {
        return text.varies.then(hidden);
    }
    let all = text.letters().filter(|letter| !letter.is_blank()).count();
    let subject = if faint.len() == all {
        "it".into()
    } else {
        format!("`{}`", excerpt(span(&faint)))
    };
    let ink = first.ink.map(|ink| format!("{} ", color::css(ink)));
    let problem = Problem::warning(
        Code::LowContrast,
        "this text is nearly the colour of what is behind it",
    );
    let problem = problem.label(format!(
        "{subject} is {}on {}",
        ink.unwrap_or_default(),
        color::css(ground)
    ));
    // If every letter of that colour is faint, it is the colour that is wrong and not the length.
    let alike = text
        .letters()
        .filter(|letter| !letter.is_blank() && letter.ink == first.ink);
    Some(problem.help(if faint.len() >= alike.count() {
        "change one of the colours; in a template, data-fill=\"contrast(color)\" picks black or \
         white"
    } else {
        "shorten it, or in the template limit it with `data-max-width`, or give it an outline or \
         a plain shape behind it"
    }))
}

fn hidden() -> Problem {
    Problem::warning(
        Code::TextHidden,
        "this text is hidden, in whole or in part, behind a shape or picture",
    )
    .help("shorten it, or in the template limit it with `data-max-width` or bring it to the front")
}

/// The words from the first of `letters` to the last that is in the same paragraph.
fn span<'a>(letters: &[(Letter<'a>, Color)]) -> &'a str {
    let Some((first, _)) = letters.first() else {
        return "";
    };
    let words = &first.run.text;
    let ranges = letters
        .iter()
        .filter(|(letter, _)| letter.run.text == *words)
        .map(|(letter, _)| letter.glyph.text());
    let start = ranges.clone().map(|range| range.start).min();
    let end = ranges.map(|range| range.end).max();
    start
        .zip(end)
        .and_then(|(start, end)| words.get(start..end))
        .unwrap_or_default()
}

fn are_twins(one: &PlacedText, other: &PlacedText) -> bool {
    !std::ptr::eq(one, other) && overprint::is_copy(one, other)
}
