//! Exits, and whether they meet when sections are laid side by side.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::plan::{Compass, Plan, SIDES, Spot, number};
use crate::base::problem::{Code, Problem};
use crate::model::fields::Value;

/// Exits this near, in millimetres, meet.
const TOLERANCE: f32 = 0.05;

/// How sections are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deal {
    Turned,
    Upright,
    None,
}

/// A section's four sides.
pub(crate) struct Edges {
    plan: Plan,
    /// For each side, its exits in millimetres clockwise from its middle.
    exits: [Vec<(f32, Spot)>; 4],
}

pub(super) fn describe(plan: &Plan) -> Vec<Value> {
    let exit = |side: Compass, spot| {
        let (x, y) = plan.edge(spot, side, 0.0);
        json!({ "x": number(x), "y": number(y), "side": side.name(), "angle": side as u32 * 90 })
    };
    SIDES
        .into_iter()
        .flat_map(|side| exits_on(plan, side).map(move |spot| exit(side, spot)))
        .collect()
}

fn exits_on(plan: &Plan, side: Compass) -> impl Iterator<Item = Spot> {
    plan.spots().filter(move |spot| plan.is_exit(*spot, side))
}

fn offset(plan: &Plan, spot: Spot, side: Compass) -> f32 {
    let (x, y) = plan.centre(spot);
    let (across, down) = side.turned(1).step();
    let middle = (
        plan.columns as f32 * plan.cell.width / 2.0,
        plan.rows as f32 * plan.cell.height / 2.0,
    );
    (x - middle.0) * across as f32 + (y - middle.1) * down as f32
}

fn holds(offsets: &[f32], wanted: f32) -> bool {
    offsets
        .iter()
        .any(|offset| (offset - wanted).abs() < TOLERANCE)
}

impl Edges {
    pub(super) fn of(plan: &Plan) -> Self {
        let exits = SIDES.map(|side| {
            exits_on(plan, side)
                .map(|spot| (offset(plan, spot, side), spot))
                .collect()
        });
        Self {
            plan: plan.clone(),
            exits,
        }
    }

    /// The exits of a side; those of the south and west run the other way, if `upright`.
    fn offsets(&self, side: Compass, upright: bool) -> Vec<f32> {
        self.exits[side as usize]
            .iter()
            .map(|(offset, _)| offset * direction(side, upright))
            .collect()
    }

    /// The cell on that side where an exit at `wanted` would be.
    fn nearest(&self, side: Compass, wanted: f32) -> Spot {
        let on_side = self
            .plan
            .spots()
            .filter(|spot| self.plan.beside(*spot, side).is_none());
        let distance = |spot: &Spot| (offset(&self.plan, *spot, side) - wanted).abs();
        on_side
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(Spot { row: 0, column: 0 })
    }

    /// How a side departs from having exits at just the `usual` offsets.
    fn departure(
        &self,
        side: Compass,
        usual: &[f32],
        upright: bool,
        hint: &str,
    ) -> Option<Problem> {
        let name = side.name();
        let turn = direction(side, upright);
        let own = self.offsets(side, upright);
        let missing = usual
            .iter()
            .find(|wanted| !holds(&own, **wanted))
            .map(|wanted| self.nearest(side, wanted * turn));
        let stray = self.exits[side as usize]
            .iter()
            .find(|(offset, _)| !holds(usual, offset * turn));
        let problem = match (stray, missing) {
            (Some((_, stray)), _) => {
                let problem = self.plan.point(
                    Problem::error(
                        Code::ExitMismatch,
                        format!("this {name} exit would lead into a wall"),
                    ),
                    *stray,
                );
                match missing
                    .filter(|spot| spot != stray)
                    .and_then(|spot| self.plan.place_of(spot))
                {
                    Some(place) => problem.related(place, "other sides have an exit here"),
                    None => problem,
                }
            }
            (None, Some(spot)) => {
                let message = format!("the {name} side has no exit here to meet its neighbour's");
                self.plan
                    .point(Problem::error(Code::ExitMismatch, message), spot)
            }
            (None, None) => return None,
        };
        Some(problem.help(hint))
    }
}

fn direction(side: Compass, upright: bool) -> f32 {
    if upright && matches!(side, Compass::South | Compass::West) {
        -1.0
    } else {
        1.0
    }
}

/// The problems of sections that are dealt together, by index. What most sides do is taken to be
/// right.
pub(crate) fn check_deal(sections: &[&Edges], deal: Deal) -> Vec<(usize, Problem)> {
    let (groups, hint): (&[&[Compass]], _) = match deal {
        Deal::None => return Vec::new(),
        Deal::Turned => (
            &[&SIDES],
            "every side needs exits at the same places, counted from either end; if sections \
             are never turned, write `deal = \"upright\"`, or `deal = \"none\"` if they never \
             touch",
        ),
        Deal::Upright => (
            &[
                &[Compass::North, Compass::South],
                &[Compass::East, Compass::West],
            ],
            "every north and south side needs exits in the same columns, and every east and \
             west side in the same rows",
        ),
    };
    let upright = deal == Deal::Upright;
    let mut problems = Vec::new();
    for sides in groups {
        let all: Vec<Vec<f32>> = sections
            .iter()
            .flat_map(|edges| sides.iter().map(|side| edges.offsets(*side, upright)))
            .collect();
        let mut usual = commonest(all);
        if !upright {
            // Sides that face each other run opposite ways.
            usual.extend(usual.clone().iter().map(|offset| -offset));
        }
        for (index, edges) in sections.iter().enumerate() {
            let departures = sides
                .iter()
                .filter_map(|side| edges.departure(*side, &usual, upright, hint));
            problems.extend(departures.map(|problem| (index, problem)));
        }
    }
    if sections.len() > 1
        && sections
            .iter()
            .all(|edges| edges.exits.iter().all(Vec::is_empty))
    {
        let problem = Problem::error(
            Code::ExitMismatch,
            "no section has an exit, so none can be reached from another",
        );
        let hint = "end a `-` or `|` at the plan's edge, or write `deal = \"none\"` if sections \
                    never touch";
        problems.push((0, problem.at(sections[0].plan.place.clone()).help(hint)));
    }
    problems
}

/// The earliest wins a tie.
fn commonest(sides: Vec<Vec<f32>>) -> Vec<f32> {
    let mut tally = BTreeMap::new();
    for (index, offsets) in sides.into_iter().enumerate() {
        let key: BTreeSet<i32> = offsets
            .iter()
            .map(|offset| (offset / TOLERANCE).round() as i32)
            .collect();
        tally
            .entry(key)
            .or_insert((0, std::cmp::Reverse(index), offsets))
            .0 += 1;
    }
    tally
        .into_values()
        .max_by_key(|(times, first, _)| (*times, *first))
        .map(|(.., offsets)| offsets)
        .unwrap_or_default()
}

/// The problems of a piece that is laid, centred, against a side of any of the `sections` of the
/// map `other`.
pub(crate) fn check_join(piece: &Edges, sections: &[&Edges], other: &str) -> Vec<Problem> {
    if piece.exits.iter().all(Vec::is_empty) {
        let problem = Problem::error(
            Code::ExitMismatch,
            format!("this section has no exit by which to join `{other}`"),
        );
        return vec![
            problem
                .at(piece.plan.place.clone())
                .help("end a `-` or `|` at the plan's edge"),
        ];
    }
    let misfit = |exits: &Vec<(f32, Spot)>| {
        let unmet = |theirs: &[f32]| {
            exits
                .iter()
                .find(|(offset, _)| !holds(theirs, -offset))
                .map(|(_, spot)| *spot)
        };
        let spot = sections.iter().find_map(|edges| {
            let unmet: Option<Vec<Spot>> = SIDES
                .iter()
                .map(|side| unmet(&edges.offsets(*side, false)))
                .collect();
            unmet?.first().copied()
        })?;
        let hint = format!(
            "with the two edges centred, it must be as far from the middle as an exit of \
             `{other}` is"
        );
        Some(
            piece
                .plan
                .point(
                    Problem::error(
                        Code::ExitMismatch,
                        format!("this exit meets no exit of `{other}`"),
                    ),
                    spot,
                )
                .help(hint),
        )
    };
    piece.exits.iter().filter_map(misfit).collect()
}
