//! Changes to a built-in game or a spreadsheet stay in overrides.

use serde_json::json;

use super::{Tab, photo};

#[test]
fn a_built_in_game_s_cards_are_added_copied_and_left_out() {
    let tab = Tab::open(&["sewers-of-luna"], &[]);
    let bayonet = json!({ "set": "cache", "piece": "bayonet" });
    let draft = |piece| tab.post("piece", json!({ "set": "cache", "piece": piece }));
    tab.act("addPiece", json!({ "set": "cache" }));
    tab.act("copyPiece", bayonet.clone());
    let source = |piece| draft(piece)["crop"]["source"].clone();
    assert!(source("bayonet").is_object() && source("bayonet-copy") == source("bayonet"));
    assert_eq!(tab.act("deletePiece", bayonet)["isGone"], false);
    assert_eq!(
        tab.drop_picture("cache", "new-card", "me.png", &photo())
            .status,
        200
    );
    assert_eq!(draft("new-card")["crop"]["name"], "me.png");
    assert_eq!(tab.gallery()["errors"], 0, "{}", tab.gallery()["problems"]);

    tab.act(
        "deletePiece",
        json!({ "set": "cache", "piece": "bayonet-copy" }),
    );
    let saved: toml::Table = tab.text("sewers-of-luna-overrides.toml").parse().unwrap();
    let pieces: Vec<&String> = saved["cache"].as_table().unwrap().keys().collect();
    assert_eq!(pieces, ["new-card", "bayonet"]);
    assert_eq!(saved["cache"]["bayonet"]["count"].as_integer(), Some(0));
    tab.refused("edit", json!({ "action": "copySet", "set": "cache" }));
    (0..5).for_each(|_| tab.undo());
    assert!(!tab.has("sewers-of-luna-overrides.toml") && !tab.has("art/me.png"));
}

#[test]
fn a_new_section_of_a_map_fits_the_others() {
    let tab = Tab::open(&["sewers-of-luna"], &[]);
    tab.act("addPiece", json!({ "set": "sections" }));
    assert_eq!(tab.gallery()["errors"], 0, "{}", tab.gallery()["problems"]);
}

#[test]
fn a_spreadsheet_gets_a_theme_a_size_and_more_cards() {
    let cards = "Card Name,Qty,Rules\nAxe,2,Chops {{ twice }}.\nBow,1,Shoots.\n";
    let tab = Tab::open(&["cards.csv"], &[("cards.csv", cards)]);
    tab.act("setting", json!({ "key": "title", "text": "Armoury" }));
    tab.act("setting", json!({ "key": "theme.name", "text": "minimal" }));
    tab.act(
        "setting",
        json!({ "set": "cards", "key": "size", "text": "70 x 100 mm" }),
    );
    tab.act("copyPiece", json!({ "set": "cards", "piece": "axe" }));
    assert_eq!(tab.with("Chops {{ twice }}."), [0, 2]);
    let gallery = tab.gallery();
    assert_eq!(gallery["title"], "Armoury");
    assert_eq!(gallery["sets"][0]["size"], json!([70.0, 100.0]));
    assert_eq!(gallery["sets"][0]["pieces"][0]["faces"][1]["label"], "Back");
    assert_eq!(tab.text("cards.csv"), cards);
    tab.sandbox
        .ok(&["check", "cards.csv", "--with", "cards-overrides.toml"]);
}

#[test]
fn the_words_on_a_flashcard_s_back_are_changed_and_copied() {
    let cards = "Front,Back,Image\nCat,Katze,cat.png\nDog,Hund,dog.png\n";
    let tab = Tab::open(&["cards.csv"], &[("cards.csv", cards)]);
    tab.save("cards", "cat", "back", "eine Katze");
    tab.save("cards", "cat", "back", "die Katze");
    assert_eq!(tab.field("cards", "cat", "back")["text"], "die Katze");
    tab.act("copyPiece", json!({ "set": "cards", "piece": "dog" }));
    assert_eq!(
        (tab.with("die Katze"), tab.with("Hund")),
        (vec![0], vec![1, 2])
    );
}

#[test]
fn a_proxy_is_changed_in_its_folder_s_overrides() {
    let files = [
        ("mine/proxies.toml", "from = ['cards.csv']\n"),
        ("mine/cards.csv", "Name,Text\nAxe,Chops.\nBow,Shoots.\n"),
    ];
    let tab = Tab::open(&["mine"], &files);
    tab.save("proxy", "bow", "text", "Twangs.");
    assert_eq!(tab.with("Twangs"), [1]);
    tab.post("save", tab.typed("proxy", "bow", "text", None));
    assert_eq!(tab.with("Shoots"), [1]);
}
