//! Versions, other tabs and other programs, and mistakes in the game's files.

use serde_json::{Value, json};

use super::{GAME, GAME_FILE, OVERRIDES, Tab};
use crate::served::fronts;

fn versions(overrides: &str) -> Tab {
    let game = format!("{GAME}[[deck.version]]\nid = 'red'\n[[deck.version]]\nid = 'blue'\n");
    Tab::market(&game, overrides)
}

#[test]
fn the_other_deck_gets_earlier_changes_along_with_new_ones() {
    let tab = versions("[red.axe]\ncost = 7\n[blue.axe]\ncost = 8\n");
    let mut edit = tab.typed("red", "axe", "text", Some("Hews."));
    assert_eq!(tab.post("piece", edit.clone())["atStake"], json!(["cost"]));
    edit["inAllVersions"] = true.into();
    tab.post("save", edit);
    assert_eq!((tab.with("Hews"), tab.with("7")), (vec![0, 2], vec![0, 2]));
    assert!(tab.text(GAME_FILE).contains("Hews"));
    tab.save("red", "bow", "text", "Twangs.");
    assert_eq!(tab.with("Twangs"), [1]);
}

#[test]
fn deck_wide_overrides_can_be_removed_and_are_not_replaced_unseen() {
    for (heading, reach, left) in [
        ("[goods.axe]", "piece", vec![2]),
        ("[goods.'*']", "set", vec![]),
    ] {
        let overrides = format!("{heading}\ntext = 'Wide.'\n");
        let tab = versions(&overrides);
        assert_eq!(tab.field("red", "axe", "text")["override"], reach);
        let edit = tab.typed("red", "axe", "text", Some("Mine."));
        tab.sandbox
            .write(OVERRIDES, overrides.replace("Wide.", "Wide too."));
        assert!(tab.refused("save", edit).contains("changed somewhere else"));
        tab.post("save", tab.typed("red", "axe", "text", None));
        assert_eq!(tab.with("Wide"), left);
        assert_eq!(tab.with("Chops")[0], 0);
    }
}

#[test]
fn an_edit_whose_card_was_renamed_can_be_moved_or_dropped() {
    let tab = Tab::market(
        GAME,
        "[goods.axe] # mine\ntext = 'Hews.'\n\n[goods.bow]\ncost = 9\n",
    );
    tab.sandbox.write(
        GAME_FILE,
        GAME.replace("Axe", "Battle axe").replace("Bow", "Sling"),
    );
    let gallery = tab.gallery();
    assert_eq!([&gallery["isOld"], &gallery["hasStrays"]], [false, true]);
    assert_eq!(gallery["sets"][0]["pieces"][1]["name"], "Sling");
    let mut strays = tab.get("edit/strays");
    strays[0]["to"] = strays[0]["guess"].clone();
    tab.act("stray", strays[0].clone());
    tab.act("stray", strays[1].clone());
    assert_eq!(
        tab.text(OVERRIDES),
        "[goods.battle-axe] # mine\ntext = 'Hews.'\n"
    );
    assert_eq!(tab.with("Hews"), [0]);
}

#[test]
fn each_tab_undoes_only_its_own_saves() {
    let mut tab = Tab::market(GAME, "");
    tab.save("goods", "axe", "text", "Hews.");
    tab.name = "two";
    tab.refused("undo", json!({}));
    tab.save("goods", "axe", "cost", "9");
    tab.name = "one";
    tab.undo();
    assert_eq!(tab.text(GAME_FILE), GAME.replace("cost = 1", "cost = 9"));
    let tabs = &tab.gallery()["tabs"];
    assert_eq!(
        [&tabs["one"]["undo"], &tabs["two"]["undo"]],
        [&Value::Null, &json!("Axe")]
    );
}

#[test]
fn a_save_elsewhere_that_replaces_a_saved_change_is_told_of() {
    let tab = Tab::market(GAME, "");
    let replaced = || tab.gallery()["tabs"]["one"]["replaced"].clone();
    tab.save("goods", "axe", "text", "Splits.");
    tab.save("goods", "axe", "text", "Hews.");
    tab.sandbox
        .write(GAME_FILE, tab.text(GAME_FILE).replace("Shoots", "Twangs"));
    assert_eq!(replaced(), json!([]));
    // A text editor saves the file as it was when it was opened.
    tab.sandbox
        .write(GAME_FILE, GAME.replace("Shoots", "Misses it"));
    let fields = json!([{ "key": "text", "text": "Hews." }]);
    assert_eq!(
        replaced(),
        json!([{ "label": "Axe", "file": "game.toml", "fields": fields }])
    );
    tab.post("edit/replaced", json!({ "restores": true }));
    assert_eq!(
        tab.text(GAME_FILE),
        GAME.replace("Shoots", "Misses it").replace("Chops", "Hews")
    );
    assert_eq!(replaced(), json!([]));
}

#[test]
fn the_search_has_only_the_words_that_are_printed() {
    let tab = Tab::open(&["system-shock"], &[]);
    let words = tab.words();
    let with = |word| {
        words
            .iter()
            .filter(|own| own.to_lowercase().contains(word))
            .count()
    };
    assert!((1..45).contains(&with("power")), "{}", with("power"));
    assert_eq!(
        (with("the rules fix"), with("#55d5f5"), with("songbirds")),
        (0, 0, 2)
    );
}

#[test]
fn a_mistake_in_a_template_shows_its_line_over_the_last_good_pictures() {
    let template = |expression: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 63.5 88.9'>\n\
             <rect x='-3' y='-3' width='70' height='95' fill='#eee'/>\n\
             <text x='5' y='10' font-size='5'>{expression}</text></svg>"
        )
    };
    let game = GAME.replace("total = 3", "template = 'card.svg'");
    let files = [
        (GAME_FILE, &*game),
        ("market/card.svg", &template("{{ name }}")),
    ];
    let tab = Tab::open(&["market"], &files);
    let good = fronts(&tab.gallery());
    for mistake in [
        "{{ name",
        "{{ name + }}",
        "{{ nmae }}",
        "{{ name | shout }}",
        "{{ name * 2 - 1 }}",
        "{{ name.first.second }}",
        "{{ name | lighten(0.5) }}",
    ] {
        tab.sandbox.write("market/card.svg", template(mistake));
        let gallery = tab.gallery();
        let problem = &gallery["problems"][0];
        let places = format!("{} {}", problem["place"], problem["related"]["place"]);
        assert!(places.contains("card.svg, line 3"), "{mistake}: {problem}");
        assert_eq!(fronts(&gallery), good, "{mistake}: {problem}");
    }
}
