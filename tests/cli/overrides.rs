//! Overrides and `--only`.

use lopdf::Document;
use serde_json::{Value, json};

use crate::placed;
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, back, deck, front};

/// The colour of each face in a PDF, page by page.
pub fn colors(sandbox: &Sandbox, pdf: &str) -> Vec<[u8; 3]> {
    let pages = placed::pages(&Document::load_mem(&sandbox.read(pdf)).unwrap());
    pages
        .iter()
        .flat_map(|page| &page.faces)
        .map(|face| face.color)
        .collect()
}

/// The pieces of the first set that `list` gives.
pub fn listed(sandbox: &Sandbox, arguments: &[&str]) -> Vec<Value> {
    let listing: Value = serde_json::from_str(
        &sandbox
            .ok(&[&["list", "--json"], arguments].concat())
            .stdout,
    )
    .unwrap();
    listing["sets"][0]["pieces"].as_array().unwrap().clone()
}

#[test]
fn overrides_change_remove_and_add_pieces_in_print() {
    let sandbox = deck(POKER, &[1, 1, 1]);
    let before = sandbox.read("game/game.toml");
    sandbox.write(
        "game/overrides.toml",
        "[probe.p0]\ncount = 5\nfront_color = '#010203'\n[probe.p1]\ncount = 0",
    );
    sandbox.write(
        "mine.toml",
        "[probe.p0]\n\
         count = 2\n\
         [probe.extra]\n\
         add = true\n\
         front_color = '#040506'\n\
         back_color = '#070809'",
    );
    sandbox.ok(&[
        "build",
        "game",
        "--dpi",
        "40",
        "--with",
        "mine.toml",
        "--strict",
    ]);
    let fronts = [[1, 2, 3], [1, 2, 3], front(2), [4, 5, 6]];
    let backs = [back(0), back(0), back(2), [7, 8, 9]];
    assert_eq!(
        colors(&sandbox, "output/game/probe.pdf"),
        [fronts, backs].concat()
    );
    assert_eq!(sandbox.read("game/game.toml"), before);
}

#[test]
fn a_built_in_card_can_be_reworded() {
    let sandbox = Sandbox::new();
    let bayonet = ["sewers-of-luna", "--only", "bayonet"];
    let text = listed(&sandbox, &bayonet)[0]["fields"]["text"]
        .as_str()
        .unwrap()
        .to_owned();
    sandbox.write(
        "mine.toml",
        "[cache.bayonet]\ntext = '{{ text }} Then draw a card.'\ncount = 2",
    );
    let changed = &listed(&sandbox, &[&bayonet[..], &["--with", "mine.toml"]].concat())[0];
    assert_eq!(
        (&changed["fields"]["text"], &changed["count"]),
        (&json!(text + " Then draw a card."), &json!(2))
    );
}

#[test]
fn generated_pieces_and_spreadsheet_rows_can_be_changed() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Qty\nAxe,1").write(
        "overrides.toml",
        "[goods.axe]\ncount = 3\n[goods.coin-2]\ncount = 0",
    );
    sandbox.write(
        "game.toml",
        "[[deck]]\n\
         id = 'goods'\n\
         data = 'cards.csv'\n\
         [[deck.card]]\n\
         each = { n = '1..3' }\n\
         name = 'Coin {{ n }}'",
    );
    let pieces: Value = listed(&sandbox, &[])
        .iter()
        .map(|piece| json!([piece["id"], piece["count"]]))
        .collect();
    assert_eq!(pieces, json!([["axe", 3], ["coin-1", 1], ["coin-3", 1]]));
}

#[test]
fn mistakes_get_suggestions_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        "[cache.bayonnet]\n\
         count = 2\n\n\
         [cache.amnesia]\n\
         tetx = 'Forget.'\n\n\
         [cahce.bayonet]\n\
         count = 2\n",
    );
    insta::assert_snapshot!(sandbox.refused(&[
        "build",
        "sewers-of-luna",
        "--set",
        "cache",
        "--with",
        "mine.toml"
    ]));
    assert!(!sandbox.path("output").exists());
}

#[test]
fn an_override_that_would_change_nothing_is_never_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Rules text\nAxe,Cuts.");
    for (game, heading, key, meant) in [
        ("sewers-of-luna", "cache.bayonet", "tetx", "text"),
        ("sewers-of-luna", "cache.bayonet", "Text", "text"),
        ("cards.csv", "cards.axe", "'Rules text'", "rules_text"),
        ("cards.csv", "cards.axe", "Count", "count"),
    ] {
        sandbox.write("mine.toml", format!("[{heading}]\n{key} = 2"));
        let said = sandbox.refused(&[
            "check",
            game,
            "--with",
            "mine.toml",
            "--only",
            &heading[6..],
        ]);
        assert!(said.contains(&format!("did you mean `{meant}`?")), "{said}");
    }
    sandbox.write("mine.toml", "[cache.bayonet]\ntetx = 'Mine.'");
    assert!(
        sandbox
            .refused(&["proxy", "--from", "sewers-of-luna", "--with", "mine.toml"])
            .contains("did you mean `text`?")
    );
    sandbox.write("overrides.toml", "[cache.bayonet]\nwording = 'Mine.'");
    let check = ["check", "sewers-of-luna", "--only", "bayonet"];
    assert!(
        sandbox
            .ok(&check)
            .stderr
            .contains("add `--with overrides.toml`")
    );
    let said = sandbox
        .ok(&[&check[..], &["--with", "overrides.toml"]].concat())
        .stderr;
    assert!(
        said.contains("no template reads the key `wording`"),
        "{said}"
    );
    sandbox.write("mine.toml", "[[cache.bayonet]]\ncount = 2");
    assert!(
        sandbox
            .refused(&["list", "sewers-of-luna", "--with", "mine.toml"])
            .contains("has single brackets")
    );
}

#[test]
fn only_prints_the_named_pieces_with_their_backs() {
    let sandbox = deck(POKER, &[1, 2, 1]);
    sandbox.ok(&[
        "build", "game", "--dpi", "40", "--only", "p1", "--only", "P 2",
    ]);
    assert_eq!(
        colors(&sandbox, "output/game/probe.pdf"),
        [[1, 1, 2].map(front), [1, 1, 2].map(back)].concat()
    );
    assert!(
        sandbox
            .refused(&["build", "game", "--only", "P22"])
            .contains("did you mean `P2`?")
    );
}

#[test]
fn edits_that_are_left_out_or_could_slip_to_another_row_are_noted() {
    let sandbox = Sandbox::new();
    sandbox.write("orcs.csv", "Name,Text\nOrc,Hits.\nOrc,Bites.\nElf,Hides.\n");
    sandbox.write(
        "orcs-overrides.toml",
        "[orcs.elf]\ntext = 'Runs.'\n[orcs.orc-2]\ntext = 'Roars.'\n",
    );
    let said = |flags: &[&str]| {
        sandbox
            .ok(&[&["check", "orcs.csv", "--strict"], flags].concat())
            .stderr
    };
    insta::assert_snapshot!(said(&[]) + &said(&["--with", "orcs-overrides.toml"]));
}
