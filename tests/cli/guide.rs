//! What a build says last: how to print each file, and what to do with its sheets.

use lopdf::Document;
use unicode_width::UnicodeWidthStr;

use crate::paper::{add, append, words};
use crate::placed;
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, back, deck, front};

/// Sets for card, labels and paper, with and without backs.
const GAME: &str = r#"
title = "Pond"
deck = [{ id = "cards", back = "plain-back.svg", card = [{ name = "Frog", count = 11 }] }]
tokens = [{ id = "flies", token = [{ name = "Fly", count = 6 }] }]
dice = [{ id = "dice", style = "stickers", die = [{ name = "Hop" }] }]
board = [{ id = "board", size = "300 x 200 mm", defaults = { name = "Pond" } }]
box = [{ id = "box", holds = "cards" }]
rules = [{ id = "rules", binding = "saddle" }]
"#;

fn pond() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("pond/game.toml", GAME);
    sandbox.write("pond/rules.md", "# Hop\n\nEat flies.");
    sandbox
}

/// Each command, with what it says after its list of files.
fn guides(sandbox: &Sandbox, commands: &[&str]) -> String {
    let guide = |command: &&str| {
        let said = sandbox.ok(&words(&format!("{command} --vector"))).stdout;
        let (_, guide) = said.split_once("\n\n").unwrap();
        assert!(guide.lines().all(|line| line.width() <= 80), "{guide}");
        assert!(!guide.contains(".pdf"), "scripts look for that:\n{guide}");
        format!("$ {command}\n{guide}")
    };
    Vec::from_iter(commands.iter().map(guide)).join("\n")
}

#[test]
fn one_set_takes_a_few_sentences() {
    let sandbox = pond();
    sandbox.write("cards.csv", "Name,Text\nFrog,Hop.\n");
    let commands = [
        "build pond --set cards",
        "build pond --set cards --backs short-edge",
        "build pond --set cards --backs separate",
        "build pond --set cards --backs fold",
        "build pond --set cards --cutter silhouette",
        "build pond --set dice",
        "build pond --set rules",
        "proxy --from cards.csv --slips",
    ];
    insta::assert_snapshot!(guides(&sandbox, &commands));
}

#[test]
fn files_that_differ_get_a_table() {
    let sandbox = pond();
    let small = "[print]\npaper = 'a5'\n[[deck]]\nid = 'cards'\ncard = [{ name = 'Newt' }]";
    sandbox.write("puddle/game.toml", small);
    let commands = [
        "build pond",
        "build pond --backs separate",
        "build pond --cutter cricut",
        "build pond puddle --set cards --set rules",
    ];
    insta::assert_snapshot!(guides(&sandbox, &commands));
}

#[test]
fn one_file_of_several_sets_is_listed_by_its_pages() {
    let commands = [
        "build pond --combine",
        "build pond --combine --backs separate --set cards --set flies",
        "build pond --pack",
        "build pond --pack --backs separate",
    ];
    insta::assert_snapshot!(guides(&pond(), &commands));
}

#[test]
fn a_shared_sheet_is_folded_before_it_is_cut_apart() {
    let sandbox = deck(POKER, &[2]);
    add(&sandbox, "tokens", "coins", (22.0, 22.0), 1, 4);
    add(&sandbox, "tiles", "rooms", (190.0, 260.0), 2, 1);
    insta::assert_snapshot!(guides(&sandbox, &["build game --pack --backs fold"]));
}

#[test]
fn wide_and_long_names_keep_the_columns_straight() {
    let sandbox = deck(POKER, &[1]);
    let long = "The Very Long Title of the Second Expansion, Revised and Enlarged Edition";
    for (index, title) in ["冒険者カード", "Cafe\u{301}", "קלפים", long]
        .iter()
        .enumerate()
    {
        let card = "card = [{ name = 'A' }]";
        let set = format!("[[deck]]\nid = 'set{index}'\ntitle = '{title}'\n{card}\n");
        append(&sandbox, &set);
    }
    append(&sandbox, "[[tokens]]\ntoken = [{ name = 'B' }]\n");
    insta::assert_snapshot!(guides(&sandbox, &["build game --combine"]));
}

#[test]
fn the_pages_that_it_names_hold_those_sets() {
    let sandbox = deck(POKER, &[10]);
    add(&sandbox, "tiles", "aids", POKER, 1, 9);
    let command = "build game --dpi 30 --pack --backs separate";
    let said = sandbox.ok(&words(command)).stdout;
    let rows = Vec::from_iter(said.lines().map(|line| words(line).join(" ")));
    for row in [
        "Probe 1 then 4 1",
        "Probe, Aids 2 then 5 1",
        "Aids 3 then 6 1",
    ] {
        assert!(rows.contains(&row.to_owned()), "{said}");
    }
    let pages = placed::pages(&Document::load_mem(&sandbox.read("output/game/game.pdf")).unwrap());
    let colors = pages.iter().map(|page| {
        let mut colors = Vec::from_iter(page.faces.iter().map(|face| face.color));
        colors.dedup();
        colors
    });
    let of = |side: fn(u8) -> [u8; 3]| [vec![side(0)], vec![side(0), side(1)], vec![side(1)]];
    assert_eq!(Vec::from_iter(colors), [of(front), of(back)].concat());
}

#[test]
fn stickers_never_share_a_sheet_with_pieces_that_go_on_card() {
    let said = pond().ok(&words("build pond --vector --pack --set flies --set dice"));
    assert!(said.stdout.contains("on 2 sheets"), "{}", said.stdout);
}

#[test]
fn lists_and_counts_are_straight_with_wide_names() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Type\n冒険者,仲間\nWanderer,Stranger\n");
    let before = |said: &str, start: &str, end: &str| {
        let line = said.lines().find(|line| line.contains(start)).unwrap();
        line[..line.rfind(end).unwrap()].width()
    };
    let said = sandbox.ok(&words("list cards.csv")).stdout;
    assert_eq!(before(&said, "冒険者", " "), before(&said, "Wanderer", " "));
    let said = sandbox.ok(&words("stats cards.csv --by Type")).stdout;
    assert_eq!(
        before(&said, "仲間", "50%"),
        before(&said, "Stranger", "50%")
    );
}
