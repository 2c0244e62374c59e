//! What is known, and what has been found, while one face is fitted.

use std::sync::Arc;

use crate::assets::fonts::FontBook;
use crate::base::color::Color;
use crate::base::digest::Digest;
use crate::base::geometry::{Point, Rect, Shape};
use crate::base::memo::Memo;
use crate::base::problem::{Place, Problem};
use crate::base::units::Size;
use crate::compose::fault::{Culprit, Fault};
use crate::compose::placed_text::CurvedText;
use crate::compose::shared_size::SharedSize;
use crate::compose::svg::Element;

/// Those that other faces have had fitted. One is `None` if there is something to report of it,
/// which each face must hear for itself.
pub(crate) type ShortTexts = Memo<Digest, Option<Arc<Element>>>;

/// Text that had to be set smaller than its template asks.
#[derive(Clone, Debug)]
pub(crate) struct Shrunk {
    pub text: String,
    /// In points, as printed.
    pub from: f32,
    pub to: f32,
}

/// A picture that has been fitted to a box. Lengths are millimetres on the piece.
#[derive(Clone, Debug)]
pub(crate) struct PlacedPicture {
    /// What messages call its file.
    pub file: String,
    pub frame: Rect,
    /// Where all of it lies before any focus or zoom.
    pub whole: Rect,
}

/// A shape or a picture, on which marks may lie.
pub(crate) struct Ground {
    pub area: Rect,
    /// Before it was paled; that of a photograph or a pattern is not known.
    pub color: Option<Color>,
    /// Whether it is small. A symbol is judged against a mark that it is on, but another mark is
    /// not, since a ring is drawn as one disc on another.
    pub is_mark: bool,
}

pub(crate) struct Fitter<'a> {
    pub fonts: &'a FontBook,
    pub short_texts: &'a ShortTexts,
    pub size: Size,
    pub shape: Shape,
    pub low_ink: bool,
    /// Whether the set says how much bleed its artwork holds.
    pub is_bleed_stated: bool,
    /// From the bottom up, as far as low ink has come.
    pub grounds: Vec<Ground>,
    /// The texts that low ink has made black, each with its place on the piece.
    pub spared_texts: Vec<(String, Point)>,
    pub faults: Vec<Fault>,
    pub shrunk: Vec<Shrunk>,
    /// Icons are not among them.
    pub pictures: Vec<PlacedPicture>,
    /// Those that are meant to be read.
    pub curved: Vec<CurvedText>,
    /// The sizes that texts which share one may not pass.
    pub agreed_sizes: &'a [SharedSize],
    /// The sizes at which those were set.
    pub sizes: Vec<SharedSize>,
    pub flows: Vec<(Rect, f32)>,
    /// How many more `<use>` of text or pictures may be copied out.
    pub copies_left: usize,
    pub depth: usize,
}

impl Fitter<'_> {
    /// One for the same face, which has found nothing yet.
    pub fn afresh(&self) -> Self {
        Self {
            grounds: Vec::new(),
            spared_texts: Vec::new(),
            faults: Vec::new(),
            shrunk: Vec::new(),
            pictures: Vec::new(),
            curved: Vec::new(),
            sizes: Vec::new(),
            flows: Vec::new(),
            ..*self
        }
    }

    /// Whether it has found anything that the face must be told of.
    pub fn has_findings(&self) -> bool {
        let counts = [
            self.grounds.len(),
            self.spared_texts.len(),
            self.faults.len(),
            self.shrunk.len(),
            self.pictures.len(),
            self.curved.len(),
            self.sizes.len(),
            self.flows.len(),
        ];
        counts.iter().any(|count| *count > 0)
    }

    /// Runs `work` only for its result, and forgets what it finds.
    pub fn on_trial<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let faults = self.faults.len();
        let shrunk = self.shrunk.len();
        let sizes = self.sizes.len();
        let pictures = self.pictures.len();
        let result = work(self);
        self.faults.truncate(faults);
        self.shrunk.truncate(shrunk);
        self.sizes.truncate(sizes);
        self.pictures.truncate(pictures);
        result
    }

    pub fn report(&mut self, problem: Problem, place: &Place, culprit: Culprit) {
        Fault::new(problem, place, culprit).join(&mut self.faults);
    }
}
