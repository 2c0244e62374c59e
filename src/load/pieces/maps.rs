//! Gives the sections of each map their geometry, and checks that they fit together.

use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};
use crate::load::definition::Definition;
use crate::load::map::{self, Edges};
use crate::model::fields::weight_of;
use crate::model::game::Set;

/// A map whose plans have been read.
pub(super) struct PlannedMap<'a> {
    /// Its place among the game's sets.
    set: usize,
    definition: &'a Definition,
    /// The sections that are printed, by their place in the set.
    sections: Vec<(usize, Edges)>,
}

/// Draws `set`, which will be the game's set at `index`. `None` if the geometry takes more bytes
/// than `room`.
pub(super) fn draw<'a>(
    set: &mut Set,
    index: usize,
    definition: &'a Definition,
    room: &mut usize,
) -> Option<PlannedMap<'a>> {
    let mut sections = Vec::new();
    for number in 0..set.pieces.len() {
        let piece = &mut set.pieces[number];
        piece.replaced = piece.fields.get("rooms").cloned().map(Box::new);
        let (edges, faults) = map::draw(&mut piece.fields, set.size);
        let piece = &set.pieces[number];
        *room = room.checked_sub(
            piece
                .fields
                .iter()
                .map(|field| weight_of(&field.value))
                .sum(),
        )?;
        for (key, mut problem) in faults.into_iter().filter(|_| piece.count > 0) {
            if problem.file().is_none() {
                problem = problem.at(piece.place.clone());
            }
            set.problems
                .push(problem.affects(set.affected(piece, Some(key))));
        }
        sections.extend(
            edges
                .filter(|_| piece.count > 0)
                .map(|edges| (number, edges)),
        );
    }
    set.read_keys.extend(map::GEOMETRY_KEYS.map(str::to_owned));
    Some(PlannedMap {
        set: index,
        definition,
        sections,
    })
}

pub(super) fn check(maps: &[PlannedMap], sets: &mut [Set]) {
    for drawn in maps {
        let Some(layout) = &drawn.definition.layout else {
            continue;
        };
        let own: Vec<&Edges> = drawn.sections.iter().map(|(_, edges)| edges).collect();
        let mut problems = map::check_deal(&own, layout.deal);
        if let Some((name, place)) = &layout.joins {
            let others = || maps.iter().filter(|other| other.set != drawn.set);
            let is_named = |other: &&PlannedMap| {
                sets[other.set].id == *name || other.definition.naming.id == *name
            };
            let theirs: Vec<&Edges> = others()
                .filter(is_named)
                .flat_map(|other| &other.sections)
                .map(|(_, edges)| edges)
                .collect();
            if others().any(|other| is_named(&other)) {
                for (index, edges) in own.iter().enumerate() {
                    problems.extend(
                        map::check_join(edges, &theirs, name)
                            .into_iter()
                            .map(|problem| (index, problem)),
                    );
                }
            } else {
                let near = nearest(name, others().map(|other| sets[other.set].id.as_str()));
                let problem = Problem::error(
                    Code::UnknownSet,
                    format!("there is no other map called `{}`", excerpt(name)),
                );
                let problem = problem
                    .at(place.clone())
                    .suggest(near, "give the `id` of another `[[map]]`");
                sets[drawn.set].problems.push(problem);
            }
        }
        let set = &mut sets[drawn.set];
        for (index, problem) in problems {
            set.problems.push(
                problem.affects(set.affected(&set.pieces[drawn.sections[index].0], Some("plan"))),
            );
        }
    }
}
