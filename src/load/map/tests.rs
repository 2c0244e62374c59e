use proptest::prelude::*;
use serde_json::{Value, json};

use super::draw;
use crate::base::problem::Place;
use crate::base::units::Size;
use crate::model::fields::{Field, Fields};

/// With cells of 10 mm.
fn geometry(rows: &[&str], rooms: Value) -> Value {
    let written = [("plan", rows.join("\n").into()), ("rooms", rooms)];
    let mut fields: Fields = written
        .into_iter()
        .map(|(key, value)| Field::new(key, value, Place::Nowhere))
        .collect();
    draw(
        &mut fields,
        Size::new(rows[0].len() as f32 * 10.0, rows.len() as f32 * 10.0),
    );
    fields.to_json().into()
}

#[test]
fn a_plan_becomes_geometry() {
    let map = geometry(
        &["...|.", "AA-+-", "A...."],
        json!({ "A": { "holds": "flag", "floor": "moss" } }),
    );
    assert_eq!(map["cell"], 10);
    assert_eq!(
        map["rooms"],
        json!([{
            "key": "A", "x": 0, "y": 10, "width": 20, "height": 20, "cx": 10, "cy": 15,
            "path": "M20 10L20 20L10 20L10 30L0 30L0 10Z", "name": "", "holds": ["flag"], "floor": "moss",
        }])
    );
    assert_eq!(map["corridor_path"], "M20 15L53 15 M35 -3L35 15");
    assert_eq!(map["junctions"], json!([{ "x": 35, "y": 15, "ways": 3 }]));
    assert_eq!(
        map["doors"],
        json!([{ "x": 20, "y": 15, "room": "A", "angle": 90 }])
    );
    assert_eq!(
        map["exits"],
        json!([{ "x": 35, "y": 0, "side": "north", "angle": 0 }, { "x": 50, "y": 15, "side": "east", "angle": 90 }])
    );
    assert_eq!(
        map["ground"][3],
        json!({ "x": 45, "y": 5, "column": 4, "row": 0 })
    );
}

/// The area inside a path of straight lines, where an anticlockwise loop is a hole.
fn area(path: &str) -> f64 {
    let of_loop = |corners: &str| {
        let numbers: Vec<f64> = corners
            .split(['M', 'L', ' '])
            .filter_map(|number| number.parse().ok())
            .collect();
        let corners: Vec<&[f64]> = numbers.chunks(2).collect();
        let next = corners.iter().cycle().skip(1);
        corners
            .iter()
            .zip(next)
            .map(|(a, b)| a[0] * b[1] - b[0] * a[1])
            .sum::<f64>()
            / 2.0
    };
    path.split('Z').map(of_loop).sum()
}

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn any_room_is_outlined_exactly_and_holds_its_centre(
        cells in prop::collection::vec(prop::sample::select(&b"AAAAAB.-|+"[..]), 36),
    ) {
        let rows: Vec<&str> = cells
            .chunks(6)
            .map(|row| std::str::from_utf8(row).unwrap())
            .collect();
        for room in geometry(&rows, json!({}))["rooms"].as_array().unwrap() {
            let key = room["key"].as_str().unwrap().as_bytes()[0];
            let size = cells.iter().filter(|cell| **cell == key).count();
            prop_assert_eq!(area(room["path"].as_str().unwrap()), size as f64 * 100.0);
            for nudge in [-1.0, 1.0] {
                let index = |axis: &str| ((room[axis].as_f64().unwrap() + nudge) / 10.0) as usize;
                prop_assert_eq!(cells[index("cy") * 6 + index("cx")], key);
            }
        }
    }
}
