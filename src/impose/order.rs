//! What is to be put on paper, and what comes of it.

use std::sync::Arc;

use super::cut_lines::CutLines;
use super::page::Page;
use super::run::Run;
use crate::base::geometry::Rect;
use crate::base::problem::Problem;
use crate::model::game::Set;

/// Every copy of every piece in a set.
#[derive(Clone, Copy)]
pub(crate) struct Order<'a> {
    /// What the caller knows the set by.
    pub index: usize,
    pub set: &'a Set,
    pub filler: Option<Filler>,
    /// On a board, the box round each letter of its front.
    pub letters: &'a [Rect],
}

impl<'a> Order<'a> {
    /// The set with nothing added.
    pub fn new(index: usize, set: &'a Set) -> Self {
        Self {
            index,
            set,
            filler: None,
            letters: &[],
        }
    }
}

/// What fills the empty slots of a set's last sheet, by the indexes of its pieces.
#[derive(Clone, Copy)]
pub(crate) struct Filler {
    pub piece: usize,
    /// The piece whose back it has.
    pub back: Option<usize>,
}

impl Filler {
    /// No piece has this index, so nothing is drawn for it.
    pub const BLANK: usize = usize::MAX;
}

/// The sheets of one set, or of several that share them.
#[derive(Debug)]
pub(crate) struct Imposed {
    /// At least one.
    pub sets: Vec<ImposedSet>,
    pub pages: Vec<Page>,
    /// In order. Each sheet is in one.
    pub runs: Vec<Run>,
    /// As many as the printer will use.
    pub sheets: usize,
    /// Meant for a duplex printer.
    pub two_sided: bool,
    /// For each sheet, if a machine cuts them.
    pub cut_lines: Vec<Arc<CutLines>>,
}

#[derive(Debug)]
pub(crate) struct ImposedSet {
    /// That of its [`Order`].
    pub index: usize,
    /// What placements call its first piece.
    pub first_piece: usize,
    /// How to print it, how to part it from other sets, and how to cut and assemble it. The last
    /// two may be empty.
    pub advice: [String; 3],
}

/// Several sets on paper.
#[derive(Default)]
pub(crate) struct Imposition {
    pub laid: Vec<Imposed>,
    /// The sets that cannot be printed, by the indexes of their orders.
    pub refused: Vec<(usize, Problem)>,
    /// The sheets that sharing saves.
    pub saved: usize,
}
