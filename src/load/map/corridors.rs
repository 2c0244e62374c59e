//! Centre lines, junctions and doors.

use serde_json::json;

use super::plan::{Compass, Plan, PlanCell, SIDES, Spot, number};
use crate::base::geometry::BLEED;
use crate::model::fields::Value;

/// Every straight run, as long as it goes.
pub(super) fn stretches(plan: &Plan) -> Vec<Value> {
    let onward = |spot, side| {
        plan.way(spot, side)
            .filter(|next| plan.at(*next).is_corridor())
    };
    let mut stretches = Vec::new();
    for forwards in [Compass::East, Compass::South] {
        let backwards = forwards.turned(2);
        for first in plan
            .spots()
            .filter(|spot| plan.at(*spot).is_corridor() && onward(*spot, backwards).is_none())
        {
            let last = std::iter::successors(Some(first), |spot| onward(*spot, forwards))
                .last()
                .unwrap_or(first);
            let from = end(plan, first, backwards);
            let to = end(plan, last, forwards);
            if from != to {
                let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(number);
                let path = format!("M{x1} {y1}L{x2} {y2}");
                stretches.push(json!({ "x1": x1, "y1": y1, "x2": x2, "y2": y2, "path": path }));
            }
        }
    }
    stretches
}

/// Past the bleed at an exit, at the wall of a room, and otherwise in the middle of the last cell.
fn end(plan: &Plan, last: Spot, side: Compass) -> (f32, f32) {
    if plan.is_exit(last, side) {
        plan.edge(last, side, BLEED)
    } else if plan.way(last, side).is_some() {
        plan.edge(last, side, 0.0)
    } else {
        plan.centre(last)
    }
}

pub(super) fn junctions(plan: &Plan) -> Vec<Value> {
    let junction = |spot| {
        let (x, y) = plan.centre(spot);
        let ways = SIDES
            .into_iter()
            .filter(|side| plan.way(spot, *side).is_some())
            .count();
        json!({ "x": number(x), "y": number(y), "ways": ways })
    };
    plan.spots()
        .filter(|spot| plan.at(*spot) == PlanCell::Junction)
        .map(junction)
        .collect()
}

pub(super) fn doors(plan: &Plan) -> Vec<Value> {
    let door = |spot, side: Compass| {
        let PlanCell::Room(room) = plan.at(plan.way(spot, side)?) else {
            return None;
        };
        let (x, y) = plan.edge(spot, side, 0.0);
        let angle = if side.is_top_or_bottom() { 0 } else { 90 };
        Some(json!({ "x": number(x), "y": number(y), "room": room, "angle": angle }))
    };
    let corridors = plan.spots().filter(|spot| plan.at(*spot).is_corridor());
    corridors
        .flat_map(|spot| SIDES.into_iter().filter_map(move |side| door(spot, side)))
        .collect()
}
