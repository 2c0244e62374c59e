//! In a game of one's own, changes go into its `game.toml`.

use serde_json::{Value, json};

use super::{GAME, GAME_FILE, OVERRIDES, Tab, photo};

#[test]
fn a_field_is_changed_in_its_row_unless_an_override_holds_it() {
    let windows = format!("\u{feff}{}", GAME.replace('\n', "\r\n"));
    let tab = Tab::market(&windows, "[goods.axe]\ncost = 5\n");
    tab.save("goods", "axe", "text", "Hews.");
    tab.save("goods", "axe", "cost", "6");
    tab.save("goods", "bow", "count", "4");
    let wanted = windows
        .replace("Chops", "Hews")
        .replace("= 2", "= 4")
        .replace("= 3", "= 5");
    assert_eq!(tab.text(GAME_FILE), wanted);
    assert_eq!(tab.text(OVERRIDES), "[goods.axe]\ncost = 6\n");
    (0..3).for_each(|_| tab.undo());
    assert_eq!(tab.text(GAME_FILE), windows);
}

#[test]
fn with_a_named_file_the_game_is_left_alone() {
    let tab = Tab::open(&["market", "--with", "mine.toml"], &[(GAME_FILE, GAME)]);
    tab.save("goods", "axe", "text", "Hews.");
    tab.act("addPiece", json!({ "set": "goods" }));
    assert_eq!(tab.text(GAME_FILE), GAME);
    assert_eq!((tab.with("Hews"), tab.with("New card")), (vec![0], vec![2]));
}

#[test]
fn one_of_a_row_s_many_pieces_is_changed_by_an_override() {
    let game = "[[deck]]\nid = 'goods'\n[[deck.card]]\neach = { n = '1..2' }\n\
                name = 'Coin {{ n }}'\ntext = 'Gain {{ n }}.'\n";
    let tab = Tab::market(game, "");
    tab.save("goods", "coin-2", "text", "Gain much.");
    assert_eq!(tab.text(GAME_FILE), game);
    tab.act("copyPiece", json!({ "set": "goods", "piece": "coin-1" }));
    assert_eq!(
        (tab.with("Gain much"), tab.with("Gain 1")),
        (vec![1], vec![0, 2])
    );
}

#[test]
fn a_renamed_card_keeps_its_id_only_if_something_needs_it() {
    let tab = Tab::market(GAME, "[goods.bow]\ncost = 5\n");
    assert_eq!(
        tab.save("goods", "axe", "name", "Hatchet")["piece"],
        "hatchet"
    );
    assert_eq!(tab.save("goods", "bow", "name", "Longbow")["piece"], "bow");
    assert_eq!(
        tab.save("goods", "hatchet", "name", "Bow")["piece"],
        "hatchet"
    );
    assert_eq!(tab.with("5"), [1]);
}

#[test]
fn pieces_are_added_copied_and_deleted_with_their_overrides() {
    let overrides = "# Mine\n[goods.axe]\ntext = '{{ text }} Twice.'\n";
    let tab = Tab::market(GAME, overrides);
    let axe = json!({ "set": "goods", "piece": "axe" });
    assert_eq!(
        tab.act("addPiece", json!({ "set": "goods" }))["piece"],
        "new-card"
    );
    assert_eq!(tab.act("copyPiece", axe.clone())["piece"], "axe-copy");
    assert_eq!(tab.with("Chops. Twice."), [0, 1]);
    tab.act("deletePiece", axe);
    let wanted = GAME
        .replace("\"Axe\"", "\"Axe copy\"")
        .replace("Chops.", "Chops. Twice.");
    let wanted = wanted.replace("= 3", "= 4") + "\n[[deck.card]]\nname = \"New card\"\n";
    assert_eq!(tab.text(GAME_FILE), wanted);
    assert_eq!(tab.text(OVERRIDES), "# Mine\n");
    (0..3).for_each(|_| tab.undo());
    assert_eq!(
        [tab.text(GAME_FILE), tab.text(OVERRIDES)],
        [GAME, overrides]
    );
    (0..3).for_each(|_| _ = tab.post("redo", json!({})));
    assert_eq!(tab.text(GAME_FILE), wanted);
}

#[test]
fn sets_are_added_copied_and_deleted() {
    let tab = Tab::market(GAME, "[goods.axe]\ntext = 'Hews.'\n");
    let goods = json!({ "action": "deleteSet", "set": "goods" });
    assert!(
        tab.refused("edit", goods.clone())
            .contains("at least one set")
    );
    for kind in ["deck", "tokens", "tiles", "standees", "dice", "board"] {
        tab.act("addSet", json!({ "kind": kind, "title": "Spare <parts>" }));
    }
    assert_eq!(
        tab.act("copySet", json!({ "set": "goods" }))["set"],
        "goods-copy"
    );
    assert_eq!(tab.with("Hews"), [0, 8]);
    tab.post("edit", goods);
    assert_eq!(tab.with("Hews"), [6]);
    tab.save("spare-parts-6", "spare-parts-6", "color", "#102030");
    assert!(
        tab.text(GAME_FILE)
            .contains("defaults = { color = \"#102030\" }")
    );
    let last = json!({ "action": "deletePiece", "set": "spare-parts", "piece": "new-card" });
    assert!(tab.refused("edit", last).contains("at least one card"));
}

#[test]
fn a_box_holds_the_game_and_lets_go_of_a_set_that_is_deleted() {
    let tab = Tab::market(GAME, "");
    tab.act("addSet", json!({ "kind": "box", "title": "Tuck" }));
    tab.act("addSet", json!({ "kind": "tokens", "title": "Coins" }));
    tab.act("addSet", json!({ "kind": "box", "title": "Tray" }));
    let holds = || {
        let text = tab.text(GAME_FILE);
        let lines = text
            .lines()
            .filter_map(|line| line.strip_prefix("holds = "));
        Vec::from_iter(lines.map(str::to_owned))
    };
    assert_eq!(holds(), [r#"["goods"]"#, r#"["goods", "coins"]"#]);
    tab.act("deleteSet", json!({ "set": "goods" }));
    assert_eq!(holds(), [r#"["coins"]"#]);
}

#[test]
fn settings_are_written_where_a_person_would_write_them() {
    let tab = Tab::market(GAME, "");
    let set = |id: Value, key, to| json!({"action": "setting", "set": id, "key": key, "text": to});
    for (key, text) in [
        ("title", "Fair"),
        ("theme.name", "fantasy"),
        ("theme.color", "navy"),
    ] {
        tab.post("edit", set(Value::Null, key, text));
    }
    for (key, text) in [("size", "tarot"), ("back_icon", "moon")] {
        tab.post("edit", set("goods".into(), key, text));
    }
    let wanted = GAME
        .replace(
            "\"Market\"",
            "\"Fair\"\ntheme = { name = \"fantasy\", color = \"navy\" }",
        )
        .replace(
            "= 3\n",
            "= 3\nsize = \"tarot\"\ndefaults = { back_icon = \"moon\" }\n",
        );
    assert_eq!(tab.text(GAME_FILE), wanted);
    assert_eq!(
        tab.post("edit/settings", json!({}))["values"]["theme.name"],
        "fantasy"
    );
    for (key, text) in [("size", "huge"), ("back", "../secret.svg"), ("id", "other")] {
        tab.refused("edit", set("goods".into(), key, text));
    }
    assert_eq!(tab.text(GAME_FILE), wanted);
    let themes = tab.get("edit/themes")["themes"].clone();
    let front = |index: usize| &themes[index]["faces"][0]["picture"];
    assert_eq!(
        front(1),
        &tab.gallery()["sets"][0]["pieces"][0]["faces"][0]["picture"]
    );
    assert_ne!(
        tab.served.picture(front(0), 60),
        tab.served.picture(front(2), 60)
    );
}

#[test]
fn the_language_that_is_chosen_is_edited_and_printed() {
    let tab = Tab::market(GAME, "");
    tab.refused("edit/language", json!({ "code": "de" }));
    tab.act("setting", json!({ "key": "languages", "text": "en, de" }));
    tab.post("edit/language", json!({ "code": "de" }));
    tab.save("goods", "axe", "text", "Hackt.");
    tab.save("goods", "axe", "cost", "7");
    assert!(
        tab.text(GAME_FILE)
            .contains("cost = 7\ntext_de = \"Hackt.\"\n")
    );
    let pdf = tab.served.post("pdf", &json!({})).body;
    tab.sandbox.ok(&["build", "market", "--lang", "de"]);
    assert!(pdf == tab.sandbox.read("output/market/goods-de.pdf"));
    (0..3).for_each(|_| tab.undo());
    assert_eq!(tab.with("Chops"), [0]);
}

#[test]
fn a_picture_is_kept_in_the_game_and_undone_with_its_line() {
    let tab = Tab::market(GAME, "");
    assert_eq!(
        tab.drop_picture("goods", "axe", "My Photo.JPG", &photo())
            .status,
        200
    );
    assert!(
        tab.text(GAME_FILE)
            .contains("cost = 1\nart = \"my-photo.png\"\n")
    );
    assert_eq!(tab.sandbox.read("market/art/my-photo.png"), photo());
    let crop = &tab.post("piece", json!({ "set": "goods", "piece": "axe" }))["crop"];
    let [width, height] = [0, 1].map(|side| crop["size"][side].as_f64().unwrap());
    assert!((width / height - 3.0).abs() < 0.01 && width > crop["frame"][2].as_f64().unwrap());
    tab.served.picture(&crop["source"]["picture"], 100);

    let whole = photo();
    for (name, bytes) in [
        ("a.png", &whole[..200]),
        ("b.txt", b"words"),
        ("c.svg", b"<svg"),
    ] {
        assert_eq!(
            tab.drop_picture("goods", "bow", name, bytes).status,
            409,
            "{name}"
        );
    }
    assert_eq!(
        tab.drop_picture("goods", "bow", "../out.png", &whole)
            .status,
        409
    );
    tab.undo();
    assert_eq!(tab.text(GAME_FILE), GAME);
    assert_eq!(
        std::fs::read_dir(tab.sandbox.path("market/art"))
            .unwrap()
            .count(),
        0
    );
}

#[cfg(unix)]
#[test]
fn no_link_leads_a_picture_out_of_the_game() {
    let tab = Tab::open(&["market"], &[(GAME_FILE, GAME), ("elsewhere/keep", "")]);
    let path = |name| tab.sandbox.path(name);
    std::os::unix::fs::symlink(path("elsewhere"), path("market/art")).unwrap();
    assert_eq!(
        tab.drop_picture("goods", "axe", "a.png", &photo()).status,
        409
    );
    assert!(!tab.has("elsewhere/a.png"));
    assert_eq!(tab.text(GAME_FILE), GAME);
}

#[test]
fn a_table_is_saved_as_one_step_or_not_at_all() {
    let tab = Tab::market(GAME, "");
    let cells = ["Card title", "Qty", "Rules", "Attack"];
    let headers = tab.post("edit/headers", json!({ "set": "goods", "cells": cells }));
    let keys = headers["columns"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| &own["key"]);
    assert_eq!(
        keys.collect::<Vec<_>>(),
        ["name", "count", "text", "attack"]
    );
    assert_eq!(headers["areHeaders"], true);
    let row = json!({ "set": "goods", "cells": ["Cup", "2", "Text to read."] });
    assert_eq!(tab.post("edit/headers", row)["areHeaders"], false);

    let cell = |key, text| json!({ "key": key, "form": "number", "text": text });
    let table = |count| {
        json!({ "action": "table", "set": "goods", "rows": [
            { "piece": "axe", "isDeleted": true },
            { "piece": "bow", "fields": [cell("cost", "4")] },
            { "fields": [cell("name", "Cup"), cell("count", count)] },
            { "fields": [cell("name", "Cup")] },
        ] })
    };
    tab.refused("edit", table("many"));
    assert_eq!(tab.text(GAME_FILE), GAME);
    tab.post("edit", table("3"));
    assert_eq!((tab.with("4"), tab.with("Cup")), (vec![0], vec![1, 2]));
    assert!(tab.text(GAME_FILE).contains("total = 6\n\n# Weapons\n"));
    tab.undo();
    assert_eq!(tab.text(GAME_FILE), GAME);
}
