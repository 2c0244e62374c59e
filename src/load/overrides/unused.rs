//! Overrides that reached no piece.

use rustc_hash::FxHashMap;

use super::rows::FOR_ROW;
use super::{EVERY_PIECE, Override, Overrides, Reach};
use crate::base::names::{excerpt, fold, nearest, slug};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::model::fields::Value;
use crate::model::game::{Game, Kind, Set};

/// Each suggestion looks at every piece.
const MOST_REPORTED: usize = 50;

/// Refuses each table that fits nothing, unless it fits one of the `companions` better.
pub(crate) fn report_unused(overrides: &Overrides, companions: &[Overrides], game: &mut Game) {
    // A game that could not be read has no sets to compare with.
    if game.sets.is_empty() {
        return;
    }
    let mut best = FxHashMap::default();
    for table in companions.iter().flat_map(|other| &other.tables) {
        let reach = best
            .entry(table.piece_place.identity())
            .or_insert(Reach::Nothing);
        *reach = table.reach.max(*reach);
    }
    let is_unused = |table: &&Override| {
        table.reach < Reach::Piece
            && !table.is_of_proxies
            && best
                .get(&table.piece_place.identity())
                .is_none_or(|best| *best == table.reach)
    };
    let mut unused: Vec<&Override> = overrides.tables.iter().filter(is_unused).collect();
    unused.dedup_by(|a, b| {
        a.reach == Reach::Nothing && a.set_place.identity() == b.set_place.identity()
    });
    for table in unused.into_iter().take(MOST_REPORTED) {
        let members = overrides
            .families
            .iter()
            .filter(|(family, set)| table.names_set(family) || table.names_set(set));
        let members: Vec<&String> = members.map(|(_, set)| set).collect();
        let sets: Vec<&Set> = game
            .sets
            .iter()
            .filter(|set| members.contains(&&set.id))
            .collect();
        let problem = if sets.is_empty() {
            no_set(overrides, table, game)
        } else {
            no_piece(table, &sets, game)
        };
        game.problems.push(problem);
    }
}

fn no_set(overrides: &Overrides, table: &Override, game: &Game) -> Problem {
    let problem = Problem::error(
        Code::UnknownSet,
        format!("there is no set called `{}`", excerpt(&table.set)),
    );
    let problem = problem.at(table.set_place.clone());
    let mut ids: Vec<&str> = Vec::new();
    for id in overrides
        .families
        .iter()
        .flat_map(|(family, set)| [family, set])
    {
        if !ids.contains(&id.as_str()) {
            ids.push(id);
        }
    }
    match (
        nearest(&table.set, ids.iter().copied()),
        heading_of(&table.set, game),
    ) {
        (None, Some(heading)) => {
            problem.help(format!("name the set and then the piece, as `{heading}`"))
        }
        (near, _) => problem.suggest(
            near,
            format!("the sets of {} are {}", game.title, ids.join(", ")),
        ),
    }
}

fn no_piece(table: &Override, sets: &[&Set], game: &Game) -> Problem {
    let set = &table.set;
    let noun = sets[0].kind.noun();
    let pieces = || sets.iter().flat_map(|set| &set.pieces);
    let Some(wanted) = &table.piece else {
        if let Some(list) = table
            .fields
            .iter()
            .find(|field| field.value.get(0).is_some_and(Value::is_object))
        {
            return Problem::error(
                Code::BadOverride,
                "a heading in an overrides file has single brackets",
            )
            .at(table.piece_place.clone())
            .help(format!("write `[{set}.{}]`", excerpt(&list.key)));
        }
        let example = pieces().next().map_or(noun, |piece| &piece.id);
        return Problem::error(
            Code::BadOverride,
            format!("this heading names the set `{set}`, but no {noun} in it"),
        )
        .at(table.piece_place.clone())
        .help(format!(
            "write one like `[{set}.{example}]`, or `[{set}.\"{EVERY_PIECE}\"]` for every {noun}"
        ));
    };
    if table.row.is_some() {
        let message = format!(
            "the row that the change `{}` was made for has been changed or removed",
            excerpt(wanted)
        );
        return Problem::error(Code::UnknownPiece, message)
            .at(table.piece_place.clone())
            .help(format!(
                "to give the change to another {noun}, put that one's id in the heading and delete \
                 `{FOR_ROW}`; to drop it, delete this block"
            ));
    }
    let by_name = || {
        let name = nearest(wanted, pieces().map(|piece| piece.name.as_str()))?;
        pieces().find(|piece| piece.name == name)
    };
    let folded = fold(wanted);
    let by_part = || pieces().find(|piece| folded.len() > 3 && fold(&piece.id).contains(&folded));
    let near = nearest(wanted, pieces().map(|piece| piece.id.as_str()));
    let near = near.or_else(|| by_name().or_else(by_part).map(|piece| piece.id.as_str()));
    let problem = Problem::error(
        Code::UnknownPiece,
        format!("`{set}` has no {noun} called `{}`", excerpt(wanted)),
    )
    .at(table.piece_place.clone());
    if matches!(
        sets[0].kind,
        Kind::Board { .. } | Kind::Rules { .. } | Kind::Box(_)
    ) {
        return problem.help(format!(
            "it is all one piece: put its fields straight under `[{set}]`"
        ));
    }
    let meant = heading_of(wanted, game).or(near.map(str::to_owned));
    let guess = match meant {
        Some(meant) => Advice::spelling(meant).into(),
        None => hint![
            "if it was renamed, put its new id here (",
            Advice::command("list"),
            " shows them); if it is gone, delete this block."
        ],
    };
    problem.help(hint![
        guess,
        format!(" For a new {noun}, write `add = true` under the heading")
    ])
}

/// The right heading for a piece of that id in any set.
fn heading_of(piece: &str, game: &Game) -> Option<String> {
    let id = slug(piece);
    let set = game
        .sets
        .iter()
        .find(|set| set.pieces.iter().any(|piece| piece.id == id))?;
    Some(format!("[{}.{id}]", set.id))
}
