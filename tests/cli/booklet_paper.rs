//! Booklets on paper: folded, on small sheets, and in one PDF with the rest of the game.

use image::imageops::{rotate90, rotate180, rotate270};

use crate::booklet_pages::*;
use crate::sandbox::Sandbox;

const SADDLE: &str = "binding = \"saddle\"";

/// A page for each number, with that one word on it.
fn leaves(count: u32) -> String {
    Vec::from_iter((1..=count).map(|page| format!("w{page}x"))).join("\n\n---\n\n")
}

/// The pages on each side, from left to right.
fn sides(sandbox: &Sandbox, name: &str) -> Vec<Vec<u32>> {
    let texts = texts(sandbox, name);
    texts.iter().map(|side| word_numbers(side)).collect()
}

#[test]
fn pages_are_in_the_order_that_folds() {
    let sandbox = game(SADDLE, &leaves(8));
    for (backs, order) in [
        ("long-edge", [[8, 1], [2, 7], [6, 3], [4, 5]]),
        ("separate", [[8, 1], [6, 3], [2, 7], [4, 5]]),
        ("none", [[8, 1], [2, 7], [6, 3], [4, 5]]),
    ] {
        let ran = sandbox.ok(&["build", "g", "--strict", "--backs", backs]);
        assert_eq!(sides(&sandbox, "rules"), order);
        assert!(ran.stdout.contains("staple twice through the fold"));
        assert_eq!(ran.stdout.contains("Glue"), backs == "none");
    }
}

#[test]
fn a_booklet_that_reads_from_the_right_folds_on_the_right() {
    let sandbox = game(SADDLE, &leaves(4).replace('w', "\u{200f}w"));
    sandbox.ok(&["build", "g"]);
    assert_eq!(sides(&sandbox, "rules"), [[1, 4], [3, 2]]);
}

#[test]
fn blank_pages_come_before_the_back_cover() {
    let keys = format!("{SADDLE}\nback_cover = true\ndefaults = {{ blurb = \"w99x\" }}");
    let sandbox = game(&keys, &leaves(5));
    sandbox.ok(&["build", "g", "--strict"]);
    let expected: [&[u32]; 4] = [&[99, 1], &[2], &[3], &[4, 5]];
    assert_eq!(sides(&sandbox, "rules"), expected);
}

#[test]
fn page_two_is_behind_page_one_and_upright_however_the_paper_turns() {
    let markdown = format!(
        "{}\n\n---\n\n{}",
        in_color("#f00", "One"),
        in_color("#00f", "Two")
    );
    let sandbox = game(SADDLE, &markdown);
    for backs in ["long-edge", "short-edge"] {
        sandbox.ok(&["build", "g", "--paper", "a4", "--backs", backs]);
        let pages = pictures(&sandbox);
        // Hold the sheet with page 1 upright, and turn it over from side to side.
        let outside = rotate270(&pages[0]);
        let inside = match backs {
            "long-edge" => rotate90(&pages[1]),
            _ => rotate90(&rotate180(&pages[1])),
        };
        let one = bounds(&outside, RED).unwrap();
        let two = bounds(&inside, BLUE).unwrap();
        assert!((one[0] - 159.7).abs() < 1.0 && one[1] < 20.0, "{one:?}");
        assert!((two[0] - 20.2).abs() < 1.0 && two[1] < 20.0, "{two:?}");
    }
}

#[test]
fn only_a_small_booklet_is_trimmed() {
    for (size, is_trimmed) in [("", false), ("size = \"63 x 88 mm\"", true)] {
        let ran = game(&format!("{SADDLE}\n{size}"), "Words").ok(&["build", "g", "--paper", "a4"]);
        assert_eq!(ran.stdout.contains("trim the open edges"), is_trimmed);
    }
}

#[test]
fn facing_pages_may_mirror_their_margins() {
    let markdown = format!(
        "{}\n\n---\n\n{}",
        in_color("#f00", "I"),
        in_color("#00f", "I")
    );
    let keys = format!("{SADDLE}\nsize = \"100 x 140 mm\"\ntemplate = \"p.svg\"");
    let sandbox = game(&keys, &markdown);
    let frame = r#"<rect data-flow="text" data-attr-x="20 if page % 2 else 8" y="8" width="72"
        height="120" font-size="4"/>"#;
    sandbox.write("g/p.svg", svg("100 140", frame));
    sandbox.ok(&["build", "g", "--paper", "200 x 140 mm", "--backs", "none"]);
    let pages = pictures(&sandbox);
    assert!((bounds(&pages[0], RED).unwrap()[0] - 120.0).abs() < 1.0);
    assert!((bounds(&pages[1], BLUE).unwrap()[0] - 8.0).abs() < 1.0);
}

#[test]
fn a_change_reprints_the_four_pages_of_its_sheet() {
    let sandbox = game(SADDLE, &leaves(12));
    sandbox.ok(&["build", "g"]);
    sandbox.write("g/rules.md", leaves(12).replace("w9x", "w90x"));
    sandbox.ok(&["build", "g", "--changed"]);
    assert_eq!(sides(&sandbox, "rules-changed"), [[10, 3], [4, 90]]);
}

#[test]
fn another_binding_reprints_every_page() {
    let size = "size = \"130 x 200 mm\"";
    let sandbox = game(size, &leaves(4));
    sandbox.ok(&["build", "g"]);
    sandbox.write(
        "g/game.toml",
        game(&format!("{size}\n{SADDLE}"), "").read("g/game.toml"),
    );
    sandbox.ok(&["build", "g", "--changed"]);
    assert_eq!(sides(&sandbox, "rules-changed"), [[4, 1], [2, 3]]);
}

#[test]
fn on_small_paper_the_text_is_set_again_and_stays_legible() {
    let markdown = format!(
        "{} {}",
        in_color("#f00", "HHHHHHHHHH"),
        numbered_words(2500)
    );
    let sandbox = game("", &markdown);
    let [large, small] = ["a4", "105 x 148 mm"].map(|paper| {
        let ran = sandbox.ok(&["build", "g", "--strict", "--paper", paper]);
        assert_eq!(ran.stderr.contains("set again at 9 pt"), paper != "a4");
        let pages = texts(&sandbox, "rules");
        assert_eq!(word_numbers(&pages.concat()), Vec::from_iter(0..2500));
        let word = bounds(&pictures(&sandbox)[0], RED).unwrap();
        (pages.len(), word[2] - word[0])
    });
    assert!(small.0 > large.0);
    // The usual page has text of 3.8 mm, and 9 pt is 3.175 mm.
    assert!((small.1 / large.1 - 3.175 / 3.8).abs() < 0.02);
}

#[test]
fn exported_pages_do_not_depend_on_the_paper() {
    let exported = |paper: &str| {
        let sandbox = game(&format!("[print]\npaper = \"{paper}\""), "Words");
        sandbox.ok(&["export", "g", "--to", "png", "--dpi", "40"]);
        sandbox.read("output/g/png/rules/page-1-front.png")
    };
    assert!(exported("a4") == exported("a5"));
}

#[test]
fn the_games_booklets_fit_a5() {
    for game in ["serberia-2177", "sewers-of-luna", "system-shock"] {
        Sandbox::new().ok(&["check", game, "--set", "rules", "--paper", "a5", "--strict"]);
    }
}

#[test]
fn in_one_pdf_the_parts_list_gives_pages() {
    let sets = "[[deck]]\nid = \"cards\"\ncard = [{ name = \"Ace\", count = 10 }]\nback = {}\n\
                [[tokens]]\nid = \"coins\"\ntoken = [{ name = \"Coin\", count = 2 }]";
    let sandbox = game(sets, "{{ parts }}\n\n---\n\nTwo\n\n---\n\nThree");
    let list = |options: &[&str]| {
        sandbox.ok(&[&["build", "g", "--paper", "a4", "--vector"], options].concat());
        let pages = texts(&sandbox, "g");
        let is_sheet_of = |at: usize, set| pages[at].contains("Sheet") && pages[at].contains(set);
        let on = |set| Vec::from_iter((1..=pages.len()).filter(|page| is_sheet_of(page - 1, set)));
        let list = pages.iter().find(|page| page.contains("Pieces")).unwrap();
        let list = list.split_once("Size").unwrap().1;
        let list = list
            .replace("10cards63.5×88.9mm", " ")
            .replace("2tokens25×25mm", " ");
        (list, on("Cards"), on("Coins"))
    };
    let (combined, aces, coins) = list(&["--combine"]);
    assert_eq!(combined, "PDFpagesCards 5–8Coins 9–10");
    assert_eq!((aces, coins), (vec![5, 6, 7, 8], vec![9]));
    let (packed, aces, _) = list(&["--pack"]);
    assert_eq!(packed, "PDFpagesCards 1–4Coins 3–4");
    assert_eq!(aces, [1, 2, 3, 4]);
    let (separate, aces, _) = list(&["--pack", "--backs", "separate"]);
    assert_eq!(separate, "PDFpagesCards 1–2,5–6Coins 2,6");
    assert_eq!(aces, [1, 2, 5, 6]);
    let (some, ..) = list(&["--combine", "--set", "rules", "--set", "coins"]);
    assert_eq!(some, "PDFpagesCards –Coins 5–6");
    assert_eq!(list(&["--combine", "--set", "rules"]).0, "Cards Coins ");
}
