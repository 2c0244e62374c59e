//! What is known, and what has been found, while one face is fitted.

use super::low_ink::Ground;
use crate::assets::fonts::FontBook;
use crate::base::geometry::{Rect, Shape};
use crate::base::problem::{Place, Problem};
use crate::base::units::Size;
use crate::compose::fault::{Culprit, Fault};

/// Text that had to be set smaller than its template asks.
#[derive(Clone, Debug)]
pub(crate) struct Shrunk {
    pub text: String,
    /// In points, as printed.
    pub from: f32,
    pub to: f32,
}

pub(crate) struct Fitter<'a> {
    pub fonts: &'a FontBook,
    pub size: Size,
    pub shape: Shape,
    pub low_ink: bool,
    /// From the bottom up, as far as low ink has come.
    pub grounds: Vec<Ground>,
    pub faults: Vec<Fault>,
    pub shrunk: Vec<Shrunk>,
    pub flow: Option<(Rect, f32)>,
    /// How many more `<use>` of text or pictures may be copied out.
    pub copies_left: usize,
    pub depth: usize,
}

impl Fitter<'_> {
    pub fn report(&mut self, problem: Problem, place: &Place, culprit: Culprit) {
        Fault::new(problem, place, culprit).join(&mut self.faults);
    }
}
