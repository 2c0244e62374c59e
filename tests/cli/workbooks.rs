//! One workbook, as LibreOffice saved it in each format. `tests/workbooks/cards.fods` is its
//! source.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn assert_read_as_shown(ending: &str) {
    let file = format!(
        "{}/tests/workbooks/cards.{ending}",
        env!("CARGO_MANIFEST_DIR")
    );
    let ran = Sandbox::new().ok(&["list", &file, "--json"]);
    let listing: Value = serde_json::from_str(&ran.stdout).unwrap();
    let row = |piece: &Value| {
        json!(["name", "count", "type", "cost", "code", "text"].map(|key| &piece["fields"][key]))
    };
    let rows: Vec<Value> = listing["sets"][0]["pieces"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    // The cards are on the second sheet, between a title and a total. The first two share a merged
    // type.
    assert_eq!(
        rows,
        [
            json!(["Heron", 2, "Bird", 1.5, "007", "Wade.\nThen wait."]),
            json!(["Žluva", 3, "Bird", -1, "+2", "Sing 3 times."]),
            json!(["Otter", 1, "Beast", 0.3, "", "Say \"splash\" & dive."]),
        ]
    );
    assert!(
        ran.stderr.contains("`Total` was taken for a total"),
        "{}",
        ran.stderr
    );
}

#[test]
fn xlsx() {
    assert_read_as_shown("xlsx");
}

#[test]
fn xls() {
    assert_read_as_shown("xls");
}

#[test]
fn ods() {
    assert_read_as_shown("ods");
}
