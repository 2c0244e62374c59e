//! Definitions and overrides to finished sets: one for each version.

mod amounts;
mod assembler;
mod dividers;
pub(super) mod faces;
mod field_stack;
mod formula;
mod maps;
mod piece;

use self::assembler::Assembler;
use super::board;
use super::definition::Definition;
use super::named_sets::Families;
use super::overrides::Overrides;
use super::words::GameWords;
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::model::game::{Game, Kind};

pub(super) fn sets(
    definitions: &mut [Definition],
    overrides: &mut Overrides,
    words: &GameWords,
    game: &mut Game,
) {
    let mut assembler = Assembler::new(&game.title, words);
    let mut drawn = Vec::new();
    let families = Families::of(definitions);
    // Dividers are made from the other sets, so they come last, and go to their places afterwards.
    let mut in_turn = Vec::from_iter(definitions.iter_mut().enumerate());
    in_turn.sort_by_key(|(_, definition)| definition.dividing.is_some());
    let mut places = Vec::new();
    for (place, definition) in in_turn {
        dividers::prepare(definition, &game.sets, &families);
        // The last version frees each row as it goes, which halves the memory needed.
        let rows = std::iter::repeat_n(
            std::mem::take(&mut definition.rows),
            definition.versions.len().max(1),
        );
        let definition = &*definition;
        for (index, rows) in rows.enumerate() {
            let set = assembler
                .set(definition, definition.versions.get(index), rows, overrides)
                .and_then(|mut set| {
                    if let Kind::Dividers(tabs) = set.kind {
                        dividers::place_tabs(&mut set, tabs);
                    }
                    if let Some(plan) = &definition.board {
                        board::draw(plan, &mut set);
                    }
                    if definition.layout.is_some() {
                        drawn.push(maps::draw(
                            &mut set,
                            game.sets.len(),
                            definition,
                            &mut assembler.room,
                        )?);
                    }
                    Some(set)
                });
            let Some(set) = set else {
                let message = format!(
                    "the game's fields come to more than {} MB",
                    limits::GAME_BYTES / 1_000_000
                );
                let hint =
                    "that is the limit; use fewer rows, versions or fields, or split the game";
                game.problems.push(
                    Problem::error(Code::PastLimit, message)
                        .at(definition.naming.place.clone())
                        .help(hint),
                );
                return;
            };
            game.sets.push(set);
            places.push(place);
        }
    }
    maps::check(&drawn, &mut game.sets);
    let mut placed = Vec::from_iter(places.into_iter().zip(game.sets.drain(..)));
    placed.sort_by_key(|(place, _)| *place);
    game.sets.extend(placed.into_iter().map(|(_, set)| set));
}
