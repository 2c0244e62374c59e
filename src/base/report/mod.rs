//! Everything that was found in a game, with each cause told once.

mod json;
mod text;

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::excerpt;
use super::problem::{Place, Problem, Severity};
use super::units::rounded;

/// Text that fits only because it is set smaller than its template asks.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct ShrunkText {
    /// The id of the set.
    pub set: String,
    /// The name of the piece.
    pub piece: String,
    /// How the text starts.
    pub text: String,
    /// The size that the template asks for, in points.
    pub from_pt: f64,
    /// The size that is printed, in points.
    pub to_pt: f64,
}

impl ShrunkText {
    pub(crate) fn new(set: &str, piece: &str, text: &str, from: f32, to: f32) -> Self {
        Self {
            set: set.into(),
            piece: piece.into(),
            text: excerpt(text.trim()),
            from_pt: rounded(from, 1),
            to_pt: rounded(to, 1),
        }
    }
}

/// What a check or a build found. It displays as the command prints it, without colour.
#[derive(Clone, Debug, Default)]
pub struct Report {
    problems: Vec<Problem>,
    shrunk: Vec<ShrunkText>,
}

impl Report {
    pub(crate) fn new(
        problems: impl IntoIterator<Item = Problem>,
        mut shrunk: Vec<ShrunkText>,
    ) -> Self {
        let mut distinct = Vec::<Problem>::new();
        let mut indexes = FxHashMap::default();
        for problem in problems {
            let details = &problem.0;
            // With pieces named at places of their own, the place is only that of the first.
            let place = details.related.as_ref().map(|(place, _)| place).or(details
                .pieces
                .iter()
                .all(|piece| matches!(piece.place, Place::Nowhere))
                .then_some(&details.place));
            // A note about a font is the same news wherever the font is used.
            let place =
                place.filter(|_| details.severity != Severity::Note || details.pieces.is_empty());
            let place = place
                .map(|place| place.identity())
                .map(|(file, start, end)| (file.map(str::to_owned), start, end));
            let index = *indexes
                .entry((details.severity, details.message.clone(), place))
                .or_insert(distinct.len());
            match distinct.get_mut(index) {
                Some(first) => first.0.pieces.extend(problem.0.pieces),
                None => distinct.push(problem),
            }
        }
        for problem in &mut distinct {
            let mut seen = FxHashSet::default();
            problem.0.pieces.retain(|piece| {
                seen.insert((
                    piece.set.clone(),
                    piece.id.clone(),
                    piece.place.identity().1,
                ))
            });
        }
        distinct.sort_by_key(Problem::severity);
        shrunk.dedup();
        Self {
            problems: distinct,
            shrunk,
        }
    }

    /// Errors first, then warnings, then notes.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The text that was set smaller to fit.
    pub fn shrunk(&self) -> &[ShrunkText] {
        &self.shrunk
    }

    /// How many problems are that severe.
    pub fn count(&self, severity: Severity) -> usize {
        self.problems
            .iter()
            .filter(|problem| problem.severity() == severity)
            .count()
    }

    /// Whether anything would print wrong.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// This report without the problems that `earlier` has too.
    #[must_use]
    pub fn beyond(mut self, earlier: &Self) -> Self {
        let is_same = |one: &Problem, other: &Problem| {
            one.message() == other.message()
                && one.0.place.identity() == other.0.place.identity()
                && one.0.pieces.len() == other.0.pieces.len()
        };
        self.problems
            .retain(|own| !earlier.problems.iter().any(|old| is_same(own, old)));
        self
    }

    /// This report and `other` as one.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        self.shrunk.extend(other.shrunk);
        Self::new(self.problems.into_iter().chain(other.problems), self.shrunk)
    }
}

impl From<Problem> for Report {
    fn from(problem: Problem) -> Self {
        Self::new([problem], Vec::new())
    }
}

impl std::error::Error for Report {}
