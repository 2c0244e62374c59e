//! `--changed`, and the record of the last full build.

use crate::overrides::colors;
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, back, deck, front};

const RECORD: &str = "output/game/build-record.json";
const REPRINT: &str = "output/game/probe-changed.pdf";

fn build(sandbox: &Sandbox, options: &[&str]) -> String {
    sandbox
        .ok(&[&["build", "game", "--dpi", "40"], options].concat())
        .stdout
}

fn taken_out(said: &str) -> Vec<&str> {
    let lines = said
        .lines()
        .skip_while(|line| !line.starts_with("Take these old pieces out"))
        .skip(1);
    lines
        .take_while(|line| !line.is_empty())
        .map(str::trim)
        .collect()
}

#[test]
fn new_looks_and_extra_copies_are_printed_and_old_ones_taken_out() {
    let sandbox = deck(POKER, &[2, 1, 3, 1, 1]);
    build(&sandbox, &[]);
    let full = sandbox.read("output/game/probe.pdf");
    sandbox.write(
        "game/overrides.toml",
        "probe.p0.front_color = '#010203'\n\
         probe.p1.count = 2\n\
         probe.p2.count = 1\n\
         probe.p3.back_color = '#040506'\n\
         probe.p4.notes = 'This prints nothing.'",
    );
    let said = build(&sandbox, &["--changed"]);
    let fronts = [[1, 2, 3], [1, 2, 3], front(1), front(3)];
    let backs = [back(0), back(0), back(1), [4, 5, 6]];
    assert_eq!(colors(&sandbox, REPRINT), [fronts, backs].concat());
    assert_eq!(
        taken_out(&said),
        ["2 x P0 (probe)", "2 x P2 (probe)", "1 x P3 (probe)"]
    );
    assert_eq!(sandbox.read("output/game/probe.pdf"), full);
}

#[test]
fn a_picture_that_is_redrawn_changes_its_cards() {
    let sandbox = Sandbox::new();
    let paint = |shade| {
        image::RgbImage::from_pixel(600, 600, image::Rgb([shade; 3]))
            .save(sandbox.path("game/a.png"))
    };
    sandbox.write(
        "game/game.toml",
        "[[deck]]\ncard = [{ name = 'A', art = 'a.png' }, { name = 'B' }]",
    );
    paint(10).unwrap();
    build(&sandbox, &[]);
    paint(200).unwrap();
    assert_eq!(
        taken_out(&build(&sandbox, &["--changed"])),
        ["1 x A (deck)"]
    );
}

#[test]
fn only_a_full_build_moves_the_mark_and_an_old_reprint_is_removed() {
    for (options, reprint) in [
        (&["--changed"][..], REPRINT),
        (&["--changed", "--combine"], "output/game/game-changed.pdf"),
    ] {
        let sandbox = deck(POKER, &[1, 1]);
        build(&sandbox, &[]);
        sandbox.write("game/overrides.toml", "probe.p1.count = 2");
        build(&sandbox, &["--only", "P1"]);
        for _ in 0..2 {
            build(&sandbox, options);
            assert_eq!(colors(&sandbox, reprint), [front(1), back(1)]);
        }
        build(&sandbox, &["--paper", "a4"]);
        assert!(build(&sandbox, options).contains("nothing needs printing again"));
        assert!(!sandbox.path(reprint).exists());
    }
}

#[test]
fn a_record_of_format_1_is_read() {
    let sandbox = deck(POKER, &[1]);
    sandbox.write(
        RECORD,
        r#"{"format":1,"sets":{
            "coins":[{"id":"penny","name":"Penny","count":6,"look":"5d0c1e7a9b3f48d2a6e0c4b8172f93ad"}],
            "probe":[{"id":"p0","name":"Old P0","count":2,"look":"0f3b6c2d8e1a47f5b9c07d4e6a2158cb"}]}}"#,
    );
    assert_eq!(
        taken_out(&build(&sandbox, &["--changed"])),
        ["2 x Old P0 (probe)", "6 x Penny (coins)"]
    );
    assert_eq!(colors(&sandbox, REPRINT), [front(0), back(0)]);
}

#[test]
fn a_record_that_is_missing_damaged_or_newer_is_refused() {
    let sandbox = deck(POKER, &[1]);
    let refusal = || {
        sandbox
            .refused(&["build", "game", "--changed"])
            .replace('\\', "/")
    };
    let mut said = vec![refusal()];
    for record in [
        r#"{"format":1,"sets":{"probe":[{"id":"#,
        r#"{"format":2,"sets":[]}"#,
    ] {
        sandbox.write(RECORD, record);
        said.push(refusal());
        assert_eq!(sandbox.read(RECORD), record.as_bytes());
    }
    insta::assert_snapshot!(said.join("\n"));
    assert!(!sandbox.path(REPRINT).exists());
}

#[test]
fn an_old_card_with_no_name_of_its_own_is_known_by_its_words() {
    let sandbox = Sandbox::new();
    sandbox.write("game/game.toml", "[[deck]]\ndata = 'a.csv'");
    sandbox.write(
        "game/a.csv",
        "Name,Count,Text\n,1,Draw two.\n,1,Skip a turn.\nOrc,1,Hits.\nOrc,1,Runs.",
    );
    build(&sandbox, &[]);
    sandbox.write("game/a.csv", "Name,Count,Text\n,1,Draw two.\nOrc,1,Hits.");
    let said = build(&sandbox, &["--changed"]);
    assert_eq!(
        taken_out(&said),
        ["1 x \"Skip a turn.\" (deck)", "1 x Orc, \"Runs.\" (deck)"]
    );
}

/// What a reprint prints and takes out, after `edit` to a booklet of five pages.
fn booklet_reprint(edit: [&str; 2], backs: [&str; 2]) -> (usize, Vec<String>) {
    let sandbox = Sandbox::new();
    let text = ["one", "two", "three", "four", "five"].join("\n\n---\n\n");
    sandbox.write("game/game.toml", "[[rules]]\nid = 'r'");
    sandbox.write("game/r.md", &text);
    build(&sandbox, &["--backs", backs[0]]);
    sandbox.write("game/r.md", text.replace(edit[0], edit[1]));
    let said = build(&sandbox, &["--changed", "--backs", backs[1]]);
    let pages = lopdf::Document::load(sandbox.path("output/game/r-changed.pdf"))
        .map_or(0, |reprint| reprint.get_pages().len());
    let numbers = taken_out(&said)
        .into_iter()
        .map(|line| line.replace("1 x Page ", "").replace(" (r)", ""));
    (pages, numbers.collect())
}

#[test]
fn a_booklet_is_reprinted_by_the_sheet() {
    let two = "long-edge";
    for (edit, backs, out) in [
        (["two", "TWO"], [two, two], &["1", "2"][..]),
        (["three", "THREE"], [two, two], &["3", "4"]),
        (["five", "FIVE"], [two, two], &["5"]),
        (["two", "TWO"], ["none", "none"], &["2"]),
        (["two", "TWO"], [two, "none"], &["1", "2"]),
        (["two", "TWO"], ["none", two], &["1", "2"]),
        (["two", "two"], ["none", two], &[]),
    ] {
        let (pages, taken) = booklet_reprint(edit, backs);
        assert_eq!(taken, out, "{edit:?} {backs:?}");
        assert_eq!(pages, out.len(), "{edit:?} {backs:?}");
    }
}

#[test]
fn a_piece_that_is_made_up_differently_is_reprinted() {
    let die = "[[dice]]\nid = 's'\ndie = [{ name = 'S' }]\n";
    let standee = "[[standees]]\nid = 's'\nstandee = [{ name = 'S' }]\n";
    let board = |size| format!("[[board]]\nid = 's'\nsize = '{size}'\n");
    for (set, key, copies) in [
        (die, "style = 'stickers'", 1),
        (die, "style = 'cube'", 0),
        (standee, "foot = '15 mm'", 1),
        (&board("300 mm"), "overlap = '0 mm'", 1),
        (&board("100 mm"), "overlap = '0 mm'", 0),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("game/game.toml", set);
        build(&sandbox, &[]);
        sandbox.write("game/game.toml", [set, key].concat());
        let said = build(&sandbox, &["--changed"]);
        let is_reprinted = sandbox.path("output/game/s-changed.pdf").exists();
        assert_eq!(
            (taken_out(&said).len(), is_reprinted),
            (copies, copies > 0),
            "{set}{key}"
        );
    }
}

#[test]
fn a_full_build_leaves_the_record_of_a_later_release() {
    let sandbox = deck(POKER, &[1]);
    let record = r#"{"format":2,"sets":[]}"#;
    sandbox.write(RECORD, record);
    let said = sandbox.ok(&["build", "game", "--vector"]).stderr;
    assert!(
        said.contains("newer cardpress, so this build is not added"),
        "{said}"
    );
    assert_eq!(sandbox.read(RECORD), record.as_bytes());
}

#[test]
fn check_refuses_what_a_reprint_would() {
    let sandbox = deck(POKER, &[1]);
    let said = sandbox.refused(&["check", "game", "--changed"]);
    assert!(said.contains("no full build"), "{said}");
    build(&sandbox, &[]);
    sandbox.ok(&["check", "game", "--changed"]);
    let said = sandbox.refused(&["check", "game", "--changed", "--overlook", "nope"]);
    assert!(said.contains("no field `nope`"), "{said}");
}

#[test]
fn a_reprint_says_when_it_is_compared_with_another_game() {
    let sandbox = Sandbox::new();
    sandbox.write("a/cards.csv", "Name\nMoth\n");
    sandbox.write("b/cards.csv", "Name\nNewt\n");
    sandbox.ok(&["build", "a/cards.csv", "--vector"]);
    let says_so = |game| {
        let said = sandbox.ok(&["build", game, "--vector", "--changed"]).stderr;
        said.contains("compared with a build of another game")
    };
    assert_eq!(["a/cards.csv", "b/cards.csv"].map(says_so), [false, true]);
}

#[test]
fn a_set_that_is_gone_is_still_to_be_taken_out_after_another_is_built() {
    let sandbox = Sandbox::new();
    let cards = "[[deck]]\nid = 'cards'\ncard = [{ name = 'Moth' }]\n";
    let coins = "[[tokens]]\nid = 'coins'\ntoken = [{ name = 'Coin' }]\n";
    sandbox.write("game/game.toml", [cards, coins].concat());
    build(&sandbox, &[]);
    sandbox.write("game/game.toml", cards);
    build(&sandbox, &["--set", "cards"]);
    assert_eq!(
        taken_out(&build(&sandbox, &["--changed"])),
        ["1 x Coin (coins)"]
    );
}

#[test]
fn a_long_value_that_was_not_kept_is_told_of_although_another_row_has_a_short_one() {
    let sandbox = Sandbox::new();
    let rows = "Name,Text\nMoth,Flies.\nNewt,Swims in the pond for as long as it likes.\n";
    sandbox.write("cards.csv", rows);
    sandbox.ok(&["build", "cards.csv", "--vector"]);
    let ran = sandbox.ok(&["build", "cards.csv", "--changed", "--overlook", "text"]);
    assert!(
        ran.stderr.contains("`text` cannot be overlooked"),
        "{}",
        ran.stderr
    );
}
