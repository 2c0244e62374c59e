//! Workbooks as LibreOffice saved them in each format. `tests/workbooks/cards.fods` is the source of
//! the files called `cards`.

use serde_json::{Value, json};

use crate::overrides::listed;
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

fn path(name: &str) -> String {
    format!("{}/tests/workbooks/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// LibreOffice 7.4 opened `formats.xlsx`, and saved it as `formats.ods` and, with each cell as it is
/// shown, as `formats.csv`.
#[test]
fn cells_read_as_libreoffice_shows_them() {
    let cells = |name: &str| -> Vec<[String; 2]> {
        let words = |value: &Value| {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), String::from);
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let pieces = listed(&Sandbox::new(), &[&path(name)]);
        let cell = |piece: &Value| ["format", "value"].map(|key| words(&piece["fields"][key]));
        pieces.iter().map(cell).collect()
    };
    let mut shown = cells("formats.csv");
    assert_eq!(shown.len(), 181);
    assert_eq!(cells("formats.ods"), shown);
    // LibreOffice drops the minus in the section after a condition, which changes the number.
    for [format, text] in shown.iter_mut() {
        if ["-2 as [=1]", "-12 as [>999]"]
            .iter()
            .any(|start| format.starts_with(start))
        {
            text.insert(0, '-');
        }
    }
    for (read, shown) in cells("formats.xlsx").iter().zip(&shown) {
        assert_eq!(read, shown);
    }
}

#[test]
fn a_number_prints_with_its_thousands_and_counts_without_them() {
    for ending in ["xlsx", "ods"] {
        let sandbox = Sandbox::new();
        let game = format!(
            r#"[[deck]]
data = "numbers.{ending}"
[deck.defaults]
same = "{{{{ price }}}}"
words = "{{{{ price ~ ' gold' }}}}"
sums = "{{{{ [price + 1, -price, price | int, [price, 5] | max, price > 999, price == 1200] }}}}"
"#
        );
        let book = std::fs::read(path(&format!("numbers.{ending}"))).unwrap();
        sandbox
            .write("game.toml", game)
            .write(&format!("numbers.{ending}"), book);
        let pieces = listed(&sandbox, &[]);
        let fields =
            ["count", "price", "same", "words", "sums"].map(|key| &pieces[0]["fields"][key]);
        assert_eq!(
            json!(fields),
            json!([
                1000,
                "1,200",
                "1,200",
                "1,200 gold",
                [1201, -1200, 1200, 1200, true, true]
            ])
        );
        // The other row's count is a 0 that is shown as a dash.
        assert_eq!(pieces.len(), 1);
    }
}

#[test]
fn hidden_rows_and_columns_print_with_a_warning() {
    for ending in ["xlsx", "xls", "ods"] {
        let ran = Sandbox::new().ok(&["list", &path(&format!("hidden.{ending}"))]);
        assert!(ran.stdout.contains("Heron"), "{}", ran.stdout);
        for warning in [
            "warning: rows that are hidden or filtered out are printed too: `Heron`\n",
            "warning: hidden columns are printed like any others: `Secret`\n",
        ] {
            assert!(ran.stderr.contains(warning), "{}", ran.stderr);
        }
    }
}
