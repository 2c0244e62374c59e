//! Which errors stop a download, and which can be printed with a mark.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::app::open_game::OpenGame;
use crate::app::problems;
use crate::base::problem::{Advice, Code, Problem, Severity};
use crate::base::report::Report;
use crate::check::Proof;
use crate::load::Location;
use crate::project::Preflight;

/// A choice of pieces, checked.
pub(super) struct Verdict<'a> {
    preflight: &'a Preflight<'a>,
    report: Report,
    can_draft: bool,
}

impl<'a> Verdict<'a> {
    /// `made` are the sets that there will be sheets or files of.
    pub fn new(open: &OpenGame, preflight: &'a Preflight, made: &[&Proof], more: Report) -> Self {
        let is_made = |proof: &Proof| made.iter().any(|other| other.set.id == proof.set.id);
        let of_sets = preflight.proofs.iter().all(|proof| {
            let mut errors = proof.problems.iter().filter(|problem| problem.is_error());
            errors.all(|error| is_made(proof) && can_be_marked(error))
        });
        // Any other file that the whole game fails on is an overrides file, a glossary or a font.
        // What it holds would be missing from the pieces, with nothing to show for it.
        let is_in_definition = |error: &Problem| match &open.location {
            Location::Definition(file) | Location::Proxies(file) => {
                error.file() == Some(&file.shown())
            }
            _ => false,
        };
        let mut errors = preflight.problems.iter().filter(|it| it.is_error());
        let of_game = errors.all(is_in_definition);
        Self {
            preflight,
            can_draft: of_sets && of_game && !made.is_empty() && !more.has_errors(),
            report: preflight.report().and(more),
        }
    }

    /// It is an error unless all that was chosen can be made.
    pub fn admit(self, draft: bool) -> Result<(), Report> {
        if self.report.has_errors() && !(draft && self.can_draft) {
            return Err(self.report);
        }
        Ok(())
    }

    /// Adds what the page needs to know to `answer`.
    pub fn add_to(&self, answer: &mut Value) {
        answer["problems"] = self.listed(Severity::Error);
        answer["warnings"] = self.listed(Severity::Warning);
        answer["canDraft"] = (self.can_draft && self.report.has_errors()).into();
        answer["isBroken"] = self.preflight.problems.iter().any(Problem::is_error).into();
        answer["faulty"] = self.preflight.proofs.iter().filter_map(faulty).collect();
    }

    /// Each with the ids of the whole sets that have it.
    fn listed(&self, severity: Severity) -> Value {
        let mut owners = FxHashMap::<_, Vec<&str>>::default();
        for proof in &self.preflight.proofs {
            for problem in proof.problems.iter().filter(|it| it.0.pieces.is_empty()) {
                let key = (problem.message(), problem.0.place.identity());
                owners.entry(key).or_default().push(&proof.set.id);
            }
        }
        let all = self.report.problems().iter();
        let describe = |problem: &Problem| {
            let mut described = problems::described(problem);
            described["sets"] = json!(owners.get(&(problem.message(), problem.0.place.identity())));
            described
        };
        all.filter(|problem| problem.severity() == severity)
            .take(problems::MOST_LISTED)
            .map(describe)
            .collect()
    }
}

fn can_be_marked(error: &Problem) -> bool {
    let has_too_many_pixels =
        (error.advice().iter()).any(|part| matches!(part, Advice::Option { name: "dpi", .. }));
    let stops_set = matches!(error.0.code, Code::BadOverride | Code::PastLimit);
    let is_of_no_piece = stops_set && error.0.pieces.is_empty();
    !has_too_many_pixels && !is_of_no_piece
}

/// What must be left out of a set for the rest to print: some pieces, or with `null` all of it.
fn faulty(proof: &Proof) -> Option<Value> {
    let errors = Vec::from_iter(proof.problems.iter().filter(|problem| problem.is_error()));
    let is_whole = errors.iter().any(|error| error.0.pieces.is_empty());
    let pieces = errors.iter().flat_map(|error| &error.0.pieces);
    // A booklet's error may be of another set's piece, which it pictures.
    let own = pieces.filter(|piece| piece.set == proof.set.id);
    let ids = Vec::from_iter(own.map(|piece| &piece.id));
    (is_whole || !ids.is_empty())
        .then(|| json!({ "set": proof.set.id, "pieces": (!is_whole).then_some(ids) }))
}
