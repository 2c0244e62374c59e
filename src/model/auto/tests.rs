use serde_json::json;

use super::*;
use crate::base::names::field_key;

/// A spreadsheet's row, in a game that has `goblin.png` and the icon `key`.
fn sorted(row: Value) -> Value {
    let column = |(header, value): (&String, &Value)| Field {
        header: Some(header.as_str().into()),
        ..Field::new(field_key(header), value.clone(), Place::Nowhere)
    };
    let fields = row.as_object().unwrap().iter().map(column).collect();
    sort(&fields, &|name| name == "goblin.png", &|name| name == "key")
}

#[test]
fn a_bare_row_has_every_key_empty() {
    let auto = sorted(json!({"Name": "Key", "Count": 2, "Notes": "too cheap?", "Text": " "}));
    let filled: Vec<_> = auto
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, v)| **v != "" && **v != json!([]) && **v != false)
        .collect();
    let keys: Vec<&str> = filled.iter().map(|(key, _)| key.as_str()).collect();
    assert_eq!(keys, ["is_brief", "initial", "title", "tint"]);
    assert_eq!(auto["tint"], "#34495e");
    for key in [
        "type", "cost", "text", "flavor", "details", "picture", "icon", "color",
    ] {
        assert_eq!(auto[key], "", "{key}");
    }
}

#[test]
fn columns_in_any_language_are_all_shown() {
    let auto = sorted(json!({
        "Rodzaj": "Stwór",
        "Koszt": 0,
        "Siła (atak)": "2d6",
        "Rzadkość": "Zwykła",
        "Opis": "Dobierz kartę.",
        "Po śmierci": "Każdy gracz odrzuca jedną kartę z ręki.",
        "Plik": "goblin.png",
        "Ikona": "key",
    }));
    assert_eq!(
        (&auto["type"], &auto["cost"]),
        (&json!("Stwór"), &json!("0"))
    );
    assert_eq!(
        auto["stats"],
        json!([{"label": "Siła (atak)", "value": "2d6"}])
    );
    assert_eq!(auto["details"], "**Rzadkość:**\u{a0}Zwykła");
    assert_eq!(
        auto["text"],
        "Dobierz kartę.\n**Po śmierci:** Każdy gracz odrzuca jedną kartę z ręki."
    );
    assert_eq!(
        (&auto["picture"], &auto["icon"]),
        (&json!("goblin.png"), &json!("key"))
    );
}

#[test]
fn ids_and_links_are_left_out() {
    let auto = sorted(json!({
        "oracleId": 17,
        "set_id": "x",
        "ref": "0f8fad5b-d9cb-469f-a165-70867728950e",
        "Image": "https://example.org/a.png",
        "links": {"wiki": "https://example.org/a"},
        "Acid": 3,
        "hitPoints": "*",
        "mana_cost": "{2}{W}",
        "attacks": [{"id": 4, "name": "Bite", "damage": 20, "text": "Heal 1."}],
        "unique": true,
        "foil": false,
    }));
    assert_eq!(
        auto["stats"],
        json!([{"label": "Acid", "value": "3"}, {"label": "Hit Points", "value": "\\*"}])
    );
    assert_eq!(auto["text"], "**Bite** · Damage\u{a0}20\nHeal 1.");
    assert_eq!(
        (&auto["cost"], &auto["details"], &auto["placeholder"]),
        (&json!("2W"), &json!("**Unique**"), &json!(""))
    );
}

#[test]
fn missing_art_is_a_placeholder_in_a_spreadsheet_but_left_for_drawing_to_report_in_toml() {
    let auto = sorted(json!({"Image": "A *big* troll"}));
    assert_eq!(
        (&auto["picture"], &auto["placeholder"]),
        (&json!(""), &json!("A \\*big\\* troll"))
    );
    let typed = [Field::new("icon", "swrod", Place::Nowhere)]
        .into_iter()
        .collect();
    assert_eq!(sort(&typed, &|_| false, &|_| false)["icon"], "swrod");
}

#[test]
fn the_tint_is_the_colour_or_else_follows_the_type() {
    assert_eq!(
        sorted(json!({"Frame": "#102030", "Type": "Spell"}))["tint"],
        "#102030"
    );
    let red = sorted(json!({"Colour": "Red"}));
    assert_eq!(
        (&red["tint"], &red["details"]),
        (&json!("#a8322d"), &json!("**Colour:**\u{a0}Red"))
    );
    assert_eq!(sorted(json!({"Name": "Red"}))["tint"], "#a8322d");
    let elf = sorted(json!({"subtypes": ["Elf"], "type": "Creature", "types": ["Creature"]}));
    assert_eq!(
        (&elf["type"], &elf["tint"]),
        (
            &json!("Creature · Elf"),
            &sorted(json!({"Type": "creature"}))["tint"]
        )
    );
    assert_eq!(
        sorted(json!({"Type": "Creature — Elf"}))["tint"],
        sorted(json!({"Type": "creature"}))["tint"]
    );
}

#[test]
fn a_designers_remarks_are_left_out() {
    let auto = sorted(json!({
        "Designer notes": "a",
        "Comments": "b",
        "TODO": "c",
        "To do": "d",
        "Notizen": "e",
        "Rules notes": "Once.",
    }));
    assert_eq!(
        (&auto["details"], &auto["text"]),
        (&json!("**Rules notes:**\u{a0}Once."), &json!(""))
    );
}

#[test]
fn words_with_no_real_header_get_no_label() {
    for header in ["Column A", "Front"] {
        assert_eq!(
            sorted(json!({ header: "What's that smell?" }))["text"],
            "What's that smell?"
        );
    }
}

#[test]
fn numbers_with_no_real_header_get_no_label() {
    let auto = sorted(json!({"Column B": 1, "Column C": 490}));
    assert_eq!(
        (&auto["stats"][0], &auto["stat_line"]),
        (&json!({"label": "", "value": "1"}), &json!("1 · 490"))
    );
}

#[test]
fn rules_are_known_under_longer_headers() {
    for header in [
        "main text",
        "fullText",
        "Effets",
        "Descricao_PT",
        "Text (EN)",
    ] {
        assert_eq!(
            sorted(json!({ header: "Draw." }))["text"],
            "Draw.",
            "{header}"
        );
    }
}

#[test]
fn lore_is_a_stat_if_it_is_a_number() {
    assert_eq!(
        sorted(json!({"lore": 2}))["stats"],
        json!([{"label": "Lore", "value": "2"}])
    );
    assert_eq!(sorted(json!({"lore": "Long ago."}))["flavor"], "Long ago.");
}

#[test]
fn a_numbered_run_is_paragraphs_unless_it_is_all_numbers() {
    let auto = sorted(json!({"Step 1": "Roll.", "Step 2": "2d6", "Level 1": 3, "Level 2": 5}));
    assert_eq!(auto["body"], "**Step 1:** Roll.\n**Step 2:** 2d6");
    assert_eq!(auto["stat_line"], "**Level 1**\u{a0}3 · **Level 2**\u{a0}5");
}

#[test]
fn no_file_name_or_colour_code_is_among_the_words() {
    let auto = sorted(json!({
        "Badge": "key.png",
        "Art": "art/big_troll",
        "Sketch": "troll.PSD",
        "Frame": "#102030",
        "Ink": "#fff",
        "Glow": "rgb(1, 2, 3)",
        "Border colour": "336699",
        "Stripes": "#336699, #ffffffaa",
        "Extras": {"colors": ["#336699"], "scan": "a.jpg"},
        "Serial": "#123",
    }));
    assert_eq!(auto["stat_line"], "**Serial**\u{a0}#123");
    for part in ["text", "details", "placeholder", "picture"] {
        assert_eq!(auto[part], "", "{part}");
    }
}

#[test]
fn only_what_is_for_the_back_is_kept_off_the_front() {
    let auto = sorted(json!({
        "back_text": "a",
        "backFlavor": "b",
        "Text (back)": "c",
        "Back image": "goblin.png",
        "Back row": 2,
        "Background": "Sailor",
    }));
    assert_eq!(auto["stat_line"], "**Back row**\u{a0}2");
    assert_eq!(auto["details"], "**Background:**\u{a0}Sailor");
    assert_eq!([&auto["text"], &auto["picture"]], ["", ""]);
}
