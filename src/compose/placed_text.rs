//! A text that somebody must be able to read, and where it is among the layers of its face.

use std::ops::Range;
use std::sync::Arc;

use super::fault::{Culprit, Fault, overprint};
use crate::base::color::Color;
use crate::base::geometry::{Point, Rect, Transform, magnification, mapped};
use crate::base::problem::{Place, Problem};
use crate::model::artwork::Lettering;
use crate::model::glyphs::{Glyph, GlyphRun};

/// Text that is more see-through than this is faint on purpose.
const LEAST_OPACITY: f32 = 0.35;

#[derive(Clone)]
pub(crate) struct PlacedText {
    pub lettering: Arc<Lettering>,
    /// For each run of a curved text, how it is moved and turned. Empty for a straight one.
    pub turns: Vec<Transform>,
    /// From its own coordinates to millimetres on the piece.
    pub transform: Transform,
    /// The layers that draw it, with its outline, underline and icons.
    pub layers: Range<usize>,
    /// Whether it is drawn as part of a group that has a filter, a mask or the like.
    pub is_in_shapes: bool,
    /// That of the groups round it.
    pub opacity: f32,
    pub stroke: Option<TextStroke>,
    /// Whether it comes from a field.
    pub varies: bool,
    pub place: Place,
}

/// A text that is left to resvg, which alone knows where its letters go.
pub(crate) struct CurvedText {
    pub words: String,
    pub varies: bool,
    pub place: Place,
}

impl CurvedText {
    pub fn says(&self, words: &str) -> bool {
        let is_letter = |c: &char| !c.is_whitespace();
        let own = self.words.chars().filter(is_letter);
        own.eq(words.chars().filter(is_letter))
    }
}

/// The line that is drawn round each letter.
#[derive(Clone, Copy)]
pub(crate) struct TextStroke {
    /// Unless it is a gradient, or can be seen through.
    pub color: Option<Color>,
    /// In the text's own units.
    pub width: f32,
    /// Whether it is drawn over the fill, and so hides some of it.
    pub is_on_top: bool,
}

/// One glyph of a text, which may be a space.
#[derive(Clone, Copy)]
pub(crate) struct Letter<'a> {
    pub run: &'a GlyphRun,
    pub glyph: &'a Glyph,
    /// Unless it is painted with a gradient, or has only a stroke.
    pub ink: Option<Color>,
    pub width: f32,
    turn: Option<&'a Transform>,
}

impl PlacedText {
    pub fn words(&self) -> &str {
        self.lettering.runs.first().map_or("", |(run, _)| &run.text)
    }

    /// In millimetres.
    pub fn size(&self) -> f32 {
        let size = self.lettering.runs.first().map_or(1.0, |(run, _)| run.size);
        size * magnification(self.transform)
    }

    /// A box on the piece that holds all of its ink.
    pub fn area(&self) -> Option<Rect> {
        let size = self.size();
        let bounds = self.lettering.bounds.transform(self.transform)?;
        bounds.outset(0.6 * size, 0.3 * size)
    }

    /// A box on the piece that holds the [spots](Letter::spots) of a straight text.
    pub fn bodies(&self) -> Option<Rect> {
        // Its bounds end within its last letter.
        let size = self.lettering.runs.iter().map(|(run, _)| run.size);
        let bounds = self.lettering.bounds;
        let right = bounds.right() + 0.3 * size.fold(0.0, f32::max);
        Rect::from_ltrb(bounds.left(), bounds.top(), right, bounds.bottom())?
            .transform(self.transform)
    }

    /// Those that are meant to be read, and the spaces between them.
    pub fn letters(&self) -> impl Iterator<Item = Letter<'_>> {
        let is_solid = |ink: &Option<Color>| match ink {
            Some(ink) if ink.alpha > 0 => f32::from(ink.alpha) / 255.0 * self.opacity,
            _ => self.opacity,
        } >= LEAST_OPACITY;
        let runs = self.lettering.runs.iter().enumerate();
        runs.filter(move |(_, (_, ink))| is_solid(ink))
            .flat_map(|(number, (run, ink))| {
                let turn = self.turns.get(number);
                run.glyphs.iter().enumerate().map(move |(index, glyph)| {
                    let width = match run.glyphs.get(index + 1) {
                        Some(next) => (next.x - glyph.x).min(run.size),
                        None => run.font.advance(glyph.id) * run.size,
                    };
                    Letter {
                        run,
                        glyph,
                        ink: *ink,
                        width,
                        turn,
                    }
                })
            })
    }

    /// `problem`, laid at the door of the field that gave this text, or else of the template.
    pub fn fault(&self, problem: Problem) -> Fault {
        let culprit = if self.varies {
            Culprit::Text(self.words().into())
        } else {
            Culprit::Template
        };
        Fault::new(problem, &self.place, culprit)
    }

    pub fn runs_into(&self, other: &Self) -> Fault {
        self.fault(overprint(other.words()))
    }
}

impl<'a> Letter<'a> {
    /// The characters that it stands for.
    pub fn text(&self) -> &'a str {
        self.run.text.get(self.glyph.text()).unwrap_or_default()
    }

    pub fn is_blank(&self) -> bool {
        self.width <= 0.0 || self.text().chars().all(char::is_whitespace)
    }

    /// From ems, measured from its start on the baseline, to its text's coordinates.
    pub fn placement(&self) -> Transform {
        let size = self.run.size;
        let straight = Transform::from_row(size, 0.0, 0.0, size, self.glyph.x, self.glyph.y);
        self.turn.map_or(straight, |turn| turn.pre_concat(straight))
    }

    /// Three points on a slant through its body, once its text is moved by `transform`.
    pub fn spots(&self, transform: Transform) -> [Point; 3] {
        let transform = self
            .turn
            .map_or(transform, |turn| transform.pre_concat(*turn));
        let at = |across: f32, up: f32| {
            let x = self.glyph.x + across * self.width;
            mapped(transform, x, self.glyph.y - up * self.run.size)
        };
        let low = at(0.3, 0.1);
        let high = at(0.7, 0.45);
        let middle = Point::from_xy((low.x + high.x) / 2.0, (low.y + high.y) / 2.0);
        [low, middle, high]
    }
}
