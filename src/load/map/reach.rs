//! Whether everything in a plan can be walked to.

use super::plan::{Compass, Plan, PlanCell, SIDES, Spot};
use super::rooms;
use crate::base::problem::{Code, Problem};

const MOST_MISTAKES: usize = 10;
const HOW_TO_JOIN: &str =
    "join it with `-` across, `|` down and `+` at each bend; rooms that only touch are not joined";

pub(super) fn check(plan: &Plan) -> Vec<Problem> {
    let mut problems = Vec::new();
    let rooms = rooms::cells(plan);
    let mut patches = Regions::new(plan);
    for (key, spots) in &rooms {
        patches.flood(spots[0], |spot| plan.at(spot) == PlanCell::Room(*key));
        problems.extend(spots.iter().find(|spot| !patches.has(**spot)).map(|stray| {
            plan.point(
                Problem::error(
                    Code::BadPlan,
                    format!("room `{key}` is in two separate places"),
                ),
                *stray,
            )
            .help("the cells of a room must touch side to side; give the other room its own letter")
        }));
    }

    let mut regions = Regions::new(plan);
    let open = plan
        .spots()
        .filter(|spot| plan.at(*spot) != PlanCell::Ground);
    let mut all: Vec<Vec<Spot>> = open
        .map(|spot| regions.flood(spot, |_| true))
        .filter(|s| !s.is_empty())
        .collect();
    let exit_at = |spot: Spot| SIDES.into_iter().find(|side| plan.is_exit(spot, *side));
    let is_goal =
        |spot: &Spot| exit_at(*spot).is_some() || rooms.values().any(|spots| spots[0] == *spot);
    all.sort_by_cached_key(|spots| {
        std::cmp::Reverse((
            spots.iter().filter(|spot| is_goal(spot)).count(),
            spots.len(),
        ))
    });
    for spots in all.iter().skip(1) {
        let goals: Vec<Spot> = spots.iter().copied().filter(is_goal).collect();
        for &spot in &goals {
            let what = match (plan.at(spot), exit_at(spot)) {
                (PlanCell::Room(key), _) => format!("room `{key}`"),
                (_, side) => format!("this {} exit", side.map_or("", Compass::name)),
            };
            let message = format!("{what} cannot be reached from the rest of the section");
            problems.push(
                plan.point(Problem::error(Code::Unreachable, message), spot)
                    .help(HOW_TO_JOIN),
            );
        }
        if goals.is_empty() && plan.at(spots[0]).is_corridor() {
            let problem = plan.point(
                Problem::warning(Code::Unreachable, "this corridor leads to no room or exit"),
                spots[0],
            );
            problems.push(problem.help("join it to the rest, or fill it in with `.`"));
        }
    }
    problems.extend(plan.spots().filter_map(|spot| blocked(plan, spot)));
    problems.sort_by_key(Problem::severity);
    problems.truncate(MOST_MISTAKES);
    problems
}

/// A corridor that others run into from the side, where a junction was surely meant.
fn blocked(plan: &Plan, spot: Spot) -> Option<Problem> {
    let runs_in = |side: Compass| {
        plan.way(spot, side).is_none()
            && plan
                .beside(spot, side)
                .is_some_and(|next| plan.at(next).points(side))
    };
    (plan.at(spot).is_corridor() && SIDES.into_iter().any(runs_in)).then(|| {
        plan.point(
            Problem::warning(
                Code::Unreachable,
                "a corridor runs into the side of this one without joining it",
            ),
            spot,
        )
        .help("write `+` here to join them")
    })
}

struct Regions<'a> {
    plan: &'a Plan,
    seen: Vec<bool>,
}

impl<'a> Regions<'a> {
    fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            seen: vec![false; plan.rows * plan.columns],
        }
    }

    fn has(&self, spot: Spot) -> bool {
        self.seen[self.plan.index(spot)]
    }

    /// The cells not seen before that can be walked to from `start`, in reading order.
    fn flood(&mut self, start: Spot, allowed: impl Fn(Spot) -> bool) -> Vec<Spot> {
        let mut found = Vec::new();
        let mut waiting = vec![start];
        while let Some(spot) = waiting.pop() {
            if allowed(spot) && !std::mem::replace(&mut self.seen[self.plan.index(spot)], true) {
                found.push(spot);
                waiting.extend(
                    SIDES
                        .into_iter()
                        .filter_map(|side| self.plan.way(spot, side)),
                );
            }
        }
        found.sort_unstable();
        found
    }
}
