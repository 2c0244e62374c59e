//! Each room's outline and centre, with what its table says.

use std::collections::BTreeMap;

use serde_json::{Map, json};

use super::plan::{Compass, Plan, PlanCell, SIDES, Spot, number};
use crate::base::names::{excerpt, misspelling_of};
use crate::base::problem::{Advice, Code, Hint, Problem};
use crate::model::fields::{Field, Value};

const EXAMPLE: &str = "write it like `rooms = { A = { name = \"Den\", holds = [\"skull\"] } }`";

/// The cells of each room, in reading order.
pub(super) fn cells(plan: &Plan) -> BTreeMap<char, Vec<Spot>> {
    let mut rooms = BTreeMap::<_, Vec<_>>::new();
    for spot in plan.spots() {
        if let PlanCell::Room(key) = plan.at(spot) {
            rooms.entry(key).or_default().push(spot);
        }
    }
    rooms
}

pub(super) fn describe(
    plan: &Plan,
    tables: Option<&Field>,
    problems: &mut Vec<Problem>,
) -> Vec<Value> {
    let rooms = cells(plan);
    let mut written = tables
        .map(|field| read_tables(field, &rooms, problems))
        .unwrap_or_default();
    let room = |(key, spots): (&char, &Vec<Spot>)| {
        let (left, top, right, bottom) = bounds(spots);
        let mm = |columns: usize, rows: usize| {
            (
                columns as f32 * plan.cell.width,
                rows as f32 * plan.cell.height,
            )
        };
        let (x, y) = mm(left, top);
        let (width, height) = mm(right - left, bottom - top);
        let (cx, cy) = centre(plan, spots);
        let mut room = json!({
            "key": key,
            "x": number(x),
            "y": number(y),
            "width": number(width),
            "height": number(height),
            "cx": number(cx),
            "cy": number(cy),
            "path": outline(plan, spots),
            "name": "",
            "holds": [],
        });
        for (name, value) in written.remove(key).unwrap_or_default() {
            room[&name] = if name == "holds" && !value.is_array() {
                json!([value])
            } else {
                value
            };
        }
        room
    };
    rooms.iter().map(room).collect()
}

fn read_tables(
    field: &Field,
    rooms: &BTreeMap<char, Vec<Spot>>,
    problems: &mut Vec<Problem>,
) -> BTreeMap<char, Map<String, Value>> {
    let mut refuse = |message: String, hint: Hint| {
        problems.push(
            Problem::error(Code::BadPlan, message)
                .at(field.place.clone())
                .help(hint),
        )
    };
    if !field.value.is_object() && field.value != "" {
        refuse(
            "`rooms` must be a table with a key for each room".into(),
            EXAMPLE.into(),
        );
    }
    let mut tables = BTreeMap::new();
    for (key, value) in field.value.as_object().into_iter().flatten() {
        let Some(letter) = key.parse().ok().filter(|letter| rooms.contains_key(letter)) else {
            let known: Vec<String> = rooms.keys().map(char::to_string).collect();
            let known = if known.is_empty() {
                "none".into()
            } else {
                known.join(", ")
            };
            refuse(
                format!("the plan has no room `{}`", excerpt(key)),
                format!("its rooms are: {known}").into(),
            );
            continue;
        };
        let table = match value {
            Value::Object(table) => table.clone(),
            Value::String(_) => Map::from_iter([("name".to_owned(), value.clone())]),
            _ => {
                refuse(
                    format!("room `{letter}` must be a table or a name"),
                    EXAMPLE.into(),
                );
                continue;
            }
        };
        for name in table.keys() {
            let meant =
                misspelling_of(name, ["name", "holds"]).filter(|meant| !table.contains_key(*meant));
            if let Some(meant) = meant {
                refuse(
                    format!("`{name}` is not a key of a room"),
                    Advice::spelling(meant).into(),
                );
            }
        }
        tables.insert(letter, table);
    }
    tables
}

/// Left, top, right and bottom, in cells.
fn bounds(spots: &[Spot]) -> (usize, usize, usize, usize) {
    spots.iter().fold(
        (usize::MAX, usize::MAX, 0, 0),
        |(left, top, right, bottom), spot| {
            (
                left.min(spot.column),
                top.min(spot.row),
                right.max(spot.column + 1),
                bottom.max(spot.row + 1),
            )
        },
    )
}

/// The middle of the roomiest rectangle in the room: where its name and contents fit best.
fn centre(plan: &Plan, spots: &[Spot]) -> (f32, f32) {
    let (left, top, right, bottom) = bounds(spots);
    let mut best = ((0, 0), std::cmp::Reverse(0), (0, 0));
    for &corner in spots {
        let inside = |row, column| plan.at(Spot { row, column }) == plan.at(corner);
        let mut width = right - corner.column;
        for row in (corner.row..bottom).take_while(|row| inside(*row, corner.column)) {
            width = (0..width)
                .take_while(|step| inside(row, corner.column + step))
                .count();
            let height = row - corner.row + 1;
            let halves = (2 * corner.column + width, 2 * corner.row + height);
            let off_centre =
                halves.0.abs_diff(left + right).pow(2) + halves.1.abs_diff(top + bottom).pow(2);
            best = best.max((
                (width.min(height), width * height),
                std::cmp::Reverse(off_centre),
                halves,
            ));
        }
        if best.0.1 == spots.len() {
            break;
        }
    }
    let (_, _, (across, down)) = best;
    (
        across as f32 * plan.cell.width / 2.0,
        down as f32 * plan.cell.height / 2.0,
    )
}

/// Clockwise round the room and anticlockwise round its holes, so that either fill rule works.
fn outline(plan: &Plan, spots: &[Spot]) -> String {
    let same = |spot, side| {
        plan.beside(spot, side)
            .filter(|next| plan.at(*next) == plan.at(spot))
    };
    let walls = spots
        .iter()
        .flat_map(|spot| SIDES.map(|side| (*spot, side)));
    let mut walls: std::collections::BTreeSet<_> = walls
        .filter(|(spot, side)| same(*spot, *side).is_none())
        .collect();
    let mut path = String::new();
    while let Some(&first) = walls.first() {
        let mut wall = first;
        let mut command = 'M';
        while walls.remove(&wall) {
            let (spot, side) = wall;
            wall = match same(spot, side.turned(1)) {
                None => (spot, side.turned(1)),
                Some(ahead) => {
                    same(ahead, side).map_or((ahead, side), |round| (round, side.turned(3)))
                }
            };
            if wall.1 != side {
                let column =
                    spot.column + usize::from(matches!(side, Compass::North | Compass::East));
                let row = spot.row + usize::from(matches!(side, Compass::East | Compass::South));
                let x = number(column as f32 * plan.cell.width);
                let y = number(row as f32 * plan.cell.height);
                path += &format!("{}{x} {y}", std::mem::replace(&mut command, 'L'));
            }
        }
        path.push('Z');
    }
    path
}
