//! `--set` and `--only`.

use std::borrow::Cow;

use super::options::BuildOptions;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::model::game::{Game, Piece, Set};

pub(super) fn is_called(piece: &Piece, folded: &str) -> bool {
    [&piece.name, &piece.id]
        .into_iter()
        .chain(&piece.aliases)
        .any(|name| fold(name) == folded)
}

fn has_set(game: &Game, id: &str) -> bool {
    game.sets.iter().any(|set| set.id.eq_ignore_ascii_case(id))
}

/// The sets that have one of those `ids`, or all of them if there are none.
fn among<'a>(game: &'a Game, ids: &[String]) -> impl Iterator<Item = &'a Set> {
    let is_named = |set: &Set| ids.iter().any(|id| set.id.eq_ignore_ascii_case(id));
    (game.sets.iter()).filter(move |set| ids.is_empty() || is_named(set))
}

pub(super) fn has_piece<'a>(sets: impl IntoIterator<Item = &'a Set>, name: &str) -> bool {
    let folded = fold(name);
    sets.into_iter()
        .flat_map(|set| &set.pieces)
        .any(|piece| is_called(piece, &folded))
}

pub(super) fn unknown_piece<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Problem {
    let message = format!("there is no piece called `{}`", excerpt(name));
    let advice = hint![Advice::command("list"), " shows their names"];
    Problem::error(Code::UnknownPiece, message).suggest(nearest(name, names), advice)
}

/// The chosen sets, in which the pieces that were not chosen have a count of 0.
pub(crate) fn chosen_sets<'a>(
    game: &'a Game,
    options: &BuildOptions,
    problems: &mut Vec<Problem>,
) -> Vec<Cow<'a, Set>> {
    // A game that could not be read has already said why it has no sets.
    let is_read = !game.problems.iter().any(Problem::is_error);
    for id in options
        .sets
        .iter()
        .filter(|id| is_read && !has_set(game, id))
    {
        let ids = || game.sets.iter().map(|set| &*set.id);
        let problem = Problem::error(
            Code::UnknownSet,
            format!("{} has no set `{}`", game.title, excerpt(id)),
        );
        problems.push(problem.suggest(
            nearest(id, ids()),
            format!("its sets are {}", ids().collect::<Vec<_>>().join(", ")),
        ));
    }
    let chosen = Vec::from_iter(among(game, &options.sets));
    for name in options
        .only
        .iter()
        .filter(|name| is_read && !has_piece(chosen.iter().copied(), name))
    {
        let names = chosen
            .iter()
            .flat_map(|set| &set.pieces)
            .map(|piece| &*piece.name);
        problems.push(unknown_piece(name, names));
    }
    let wanted: Vec<String> = options.only.iter().map(|name| fold(name)).collect();
    let narrowed = |set: &'a Set| {
        let copies = options.copies.get(&set.id);
        if wanted.is_empty() && !options.picked.contains_key(&set.id) && copies.is_none() {
            return Some(Cow::Borrowed(set));
        }
        let is_wanted = |piece: &Piece| match options.picked.get(&set.id) {
            Some(ids) => ids.contains(&piece.id),
            None => wanted.is_empty() || wanted.iter().any(|name| is_called(piece, name)),
        };
        let mut set = set.clone();
        for piece in &mut set.pieces {
            if !is_wanted(piece) {
                piece.count = 0;
            } else if let Some(count) = copies.and_then(|copies| copies.get(&piece.id)) {
                piece.count = *count;
            } else if options.picks_unprinted {
                piece.count = piece.count.max(1);
            }
        }
        let is_printed = |id: &str| {
            set.pieces
                .iter()
                .any(|piece| piece.id == id && piece.count > 0)
        };
        set.problems.retain(|problem| {
            problem.0.pieces.is_empty()
                || problem.0.pieces.iter().any(|piece| is_printed(&piece.id))
        });
        (set.copies() > 0).then_some(Cow::Owned(set))
    };
    chosen.into_iter().filter_map(narrowed).collect()
}

/// The part of a choice that is meant for `game`, which is one of `all`; `None` if none is.
pub(crate) fn share(options: &BuildOptions, game: &Game, all: &[&Game]) -> Option<BuildOptions> {
    let mut own = options.clone();
    // What no game has is left in, to be reported.
    own.sets
        .retain(|id| has_set(game, id) || !all.iter().any(|other| has_set(other, id)));
    let is_own = |name: &str, sets: &[String]| {
        let has_it = |game: &Game| has_piece(among(game, sets), name);
        has_it(game) || !all.iter().copied().any(has_it)
    };
    own.only.retain(|name| is_own(name, &options.sets));
    own.print
        .fill
        .take_if(|name| !is_own(name, &[]) && !matches!(&*fold(name), "blank" | "none"));
    (own.sets.is_empty() == options.sets.is_empty()
        && own.only.is_empty() == options.only.is_empty())
    .then_some(own)
}
