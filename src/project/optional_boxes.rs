//! Leaves out the boxes that a game can do without, if the paper is too small for them.

use std::borrow::Cow;

use crate::base::problem::{Advice, Code, Problem, hint};
use crate::impose::{self, Order};
use crate::model::fields::Value;
use crate::model::game::{Game, Kind, Piece, Set};
use crate::model::print::Settings;

/// The ids of those boxes.
pub(super) fn too_large(game: &Game, settings: &Settings) -> Vec<String> {
    let is_unfit =
        |set: &&Set| settings.is_for_paper && is_optional(set) && is_too_large(set, settings);
    let unfit = game.sets.iter().filter(is_unfit);
    unfit.map(|set| set.id.clone()).collect()
}

/// Takes them out of `sets`, with a note for each. This is only for a build of the whole game: a
/// box that was asked for by name is refused like any other set.
pub(super) fn leave_out(sets: &mut Vec<Cow<Set>>, ids: &[String]) -> Vec<Problem> {
    let unfit = sets.extract_if(.., |set| ids.contains(&set.id));
    let note = |set: Cow<Set>| {
        let message = format!("`{}` is left out: it is too large for these sheets", set.id);
        let alone = Advice::command(format!("build --set {}", set.id));
        Problem::note(Code::TooLargeForPaper, message)
            .at(set.place.clone())
            .help(hint![
                "print it by itself with ",
                alone,
                ", on larger paper"
            ])
    };
    unfit.map(note).collect()
}

fn is_optional(set: &Set) -> bool {
    let says_so = |piece: &Piece| {
        let optional = piece.fields.get("optional");
        optional.is_some_and(|field| matches!(field.value, Value::Bool(true)))
    };
    // Errors in the game's file are reported whatever the paper.
    let is_sound = !set.problems.iter().any(Problem::is_error);
    matches!(set.kind, Kind::Box(_))
        && is_sound
        && set.copies() > 0
        && set.pieces.iter().any(says_so)
}

fn is_too_large(set: &Set, settings: &Settings) -> bool {
    let refused = impose::impose_all("", &[Order::new(0, set)], settings).refused;
    refused
        .iter()
        .any(|(_, problem)| problem.0.code == Code::TooLargeForPaper)
}
