//! A map section's text plan to geometry, and the checks that it can be walked and dealt.

mod corridors;
mod exits;
mod plan;
mod reach;
mod rooms;

use serde_json::json;

pub(crate) use self::exits::{Deal, Edges, check_deal, check_join};
use self::plan::{Plan, PlanCell, Spot, number};
use crate::base::problem::{Code, Place, Problem};
use crate::base::units::Size;
use crate::model::fields::{Field, Fields, Value};

/// The fields that a plan gives.
pub(crate) const GEOMETRY_KEYS: [&str; 8] = [
    "cell",
    "rooms",
    "corridors",
    "corridor_path",
    "junctions",
    "doors",
    "exits",
    "ground",
];

/// Adds the geometry of the `plan` among `fields`. Returns its edges, if it is sound, and
/// problems with the key at fault.
pub(crate) fn draw(
    fields: &mut Fields,
    size: Size,
) -> (Option<Edges>, Vec<(&'static str, Problem)>) {
    let mut faults = Vec::new();
    let written = fields.get("plan").filter(|plan| plan.value != "");
    if written.is_none() {
        let hint = "add `plan = \"\"\"`, then rows such as `.AA-+-`, then `\"\"\"`";
        faults.push((
            "plan",
            Problem::warning(
                Code::BadPlan,
                "this section has no `plan`, so it is solid ground",
            )
            .help(hint),
        ));
    }
    let plan = written.and_then(|field| {
        Plan::read(field, size)
            .map_err(|problems| faults.extend(problems.into_iter().map(|p| ("plan", p))))
            .ok()
    });
    let edges = plan.as_ref().map(Edges::of);
    let tables = fields.get("rooms").filter(|_| plan.is_some());
    let plan = plan.unwrap_or_else(|| Plan::solid(size));
    faults.extend(
        reach::check(&plan)
            .into_iter()
            .map(|problem| ("plan", problem)),
    );

    let mut problems = Vec::new();
    let rooms = rooms::describe(&plan, tables, &mut problems);
    faults.extend(problems.into_iter().map(|problem| ("rooms", problem)));
    let corridors = corridors::stretches(&plan);
    let path = corridors
        .iter()
        .filter_map(|stretch| stretch["path"].as_str())
        .collect::<Vec<_>>()
        .join(" ");
    let values: [Value; 8] = [
        number(plan.cell.width),
        rooms.into(),
        corridors.into(),
        path.into(),
        corridors::junctions(&plan).into(),
        corridors::doors(&plan).into(),
        exits::describe(&plan).into(),
        plan.spots()
            .filter(|spot| plan.at(*spot) == PlanCell::Ground)
            .map(|spot| ground(&plan, spot))
            .collect(),
    ];
    fields.extend(
        GEOMETRY_KEYS
            .into_iter()
            .zip(values)
            .map(|(key, value)| Field::new(key, value, Place::Nowhere)),
    );
    (edges, faults)
}

fn ground(plan: &Plan, spot: Spot) -> Value {
    let (x, y) = plan.centre(spot);
    json!({ "x": number(x), "y": number(y), "column": spot.column, "row": spot.row })
}

#[cfg(test)]
mod tests;
