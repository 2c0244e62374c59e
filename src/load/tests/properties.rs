use std::collections::BTreeSet;

use proptest::prelude::*;

use super::spreadsheets::bare;
use super::{column, messages, with_game};

fn pieced_from(parts: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(parts), 0..24).prop_map(|parts| parts.concat())
}

const CELL: &[&str] = &[
    "a", "É", "火", "\"", ",", ";", "\n", " ", "{{", "'", "/", "..",
];
const TOML: &[&str] = &[
    "[[deck.card]]\n",
    "[[map.section]]\n",
    "[[dice.die]]\n",
    "[[deck.version]]\n",
    "name = ",
    "plan = ",
    "count = ",
    "each = ",
    "back = ",
    "faces = ",
    "'{{ name }}'\n",
    "'A-|+'\n",
    "{ n = '1..3' }\n",
    "3\n",
    "[1]\n",
    "\"",
    "é",
    "\n",
];
const JSON: &[&str] = &[
    "[",
    "]",
    "{",
    "}",
    "\"name\":",
    "\"cards\":",
    "\"é\"",
    ",",
    "1",
    "null",
    "{\"name\":\"A\"}",
    "\n",
];

proptest! {
    #![proptest_config(crate::tests::seeded(256))]

    #[test]
    fn quoted_cells_come_back_under_safe_and_distinct_ids(
        texts in prop::collection::vec(pieced_from(CELL), 1..8),
        delimiter in prop::sample::select(&[",", ";", "\t"][..]),
    ) {
        let line = |text: &String| format!("\"{}\"{delimiter}2\r\n", text.replace('"', "\"\""));
        let game = bare(
            "a.csv",
            format!(
                "Name{delimiter}Qty\r\n{}Last{delimiter}2",
                texts.iter().map(line).collect::<String>()
            ),
        );
        let set = &game.sets[0];
        prop_assert_eq!(
            column(set, "name"),
            texts
                .iter()
                .map(|text| text.trim())
                .chain(["Last"])
                .collect::<Vec<_>>()
        );
        let is_safe = |id: &&String| {
            !id.is_empty() && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
        };
        let ids: BTreeSet<&String> = set
            .pieces
            .iter()
            .map(|piece| &piece.id)
            .filter(is_safe)
            .collect();
        prop_assert_eq!(ids.len(), set.pieces.len());
    }

    #[test]
    fn any_text_gives_pieces_or_an_error(
        toml in pieced_from(TOML),
        csv in pieced_from(CELL),
        json in pieced_from(JSON),
    ) {
        for game in [
            with_game(&toml).game(),
            bare("a.csv", csv),
            bare("a.json", json),
        ] {
            prop_assert!(
                game.sets.iter().any(|set| !set.pieces.is_empty())
                    || messages(&game).contains("Error: ")
            );
        }
    }
}
