//! Features that are used together: themes, languages, the game's own fields, and exports that are
//! read back.

use crate::one_deck::{cards, deck};
use crate::sandbox::Sandbox;

fn game(top: &str, rows: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "game/game.toml",
        format!("{top}\n[[deck]]\nid = 'main'\n{rows}"),
    );
    sandbox
}

#[test]
fn a_translated_playing_card_changes_only_its_index() {
    let face = |row: &str, flags: &[&str], folder: &str| {
        let sandbox = game(
            "theme = 'classic'\nlanguages = ['en', 'de']",
            &format!("[[deck.card]]\nid = 'c'\n{row}"),
        );
        sandbox.ok(&[
            &["export", "game", "--to", "png", "--dpi", "50", "--strict"],
            flags,
        ]
        .concat());
        image::open(sandbox.path(&format!("output/game/{folder}/main/c-front.png")))
            .unwrap()
            .into_rgb8()
    };
    let row = "rank = 'Queen'\nrank_de = 'Dame'\nsuit = 'Stars'\nsuit_de = 'Sterne'";
    let english = face(row, &[], "png");
    let german = face(row, &["--lang", "de"], "png-de");
    let middle =
        |face: &image::RgbImage| image::imageops::crop_imm(face, 25, 25, 75, 125).to_image();
    assert!(english != german && middle(&english) == middle(&german));
}

#[test]
fn a_colour_for_the_whole_game_reaches_the_built_in_card() {
    let own = game("", "[[deck.card]]\nname = 'Ace'\ncolor = 'teal'");
    let shared = game("[fields]\ncolor = 'teal'", "[[deck.card]]\nname = 'Ace'");
    assert!(cards(&own, &[]) == cards(&shared, &[]));
}

#[test]
fn a_colour_for_no_type_and_an_untranslated_back_are_told_of() {
    let sandbox = game(
        "theme = { type_colors = { Spel = 'red' } }",
        "[[deck.card]]\nname = 'Ace'\ntype = 'Spell'",
    );
    let said = sandbox.ok(&["check", "game"]).stderr;
    assert!(
        said.contains("no piece has it") && said.contains("did you mean"),
        "{said}"
    );
    let row = "back = 'plain-back.svg'\n[[deck.card]]\nname = 'Ace'\nname_de = 'Ass'\nback_title = 'Spells'";
    let said = game("languages = ['en', 'de']", row)
        .ok(&["check", "game"])
        .stderr;
    assert!(said.contains("`back_title` has no translation"), "{said}");
}

#[test]
fn the_backs_of_a_print_shops_pdf_are_suspected() {
    let body = r#"<rect width="63.5" height="88.9" data-fill="color"/>"#;
    let rows = ["red", "blue", "gold", "green"]
        .map(|color| format!("color = '{color}'\nback = 'plain-back.svg'"));
    let sandbox = deck(body, &rows.each_ref().map(String::as_str));
    sandbox.ok(&["export", "game", "--to", "press", "--dpi", "60"]);
    let said = sandbox
        .ok(&["proxy", "--from", "output/game/press/main.pdf", "--vector"])
        .stderr;
    assert!(said.contains("1,3,5,7"), "{said}");
}
