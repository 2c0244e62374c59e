//! What the games come in: their boxes, their booklets, and the sheets that their sets share.

use std::collections::BTreeSet;

use super::Game;
use crate::sandbox::Sandbox;

const GAMES: [&str; 3] = ["serberia-2177", "sewers-of-luna", "system-shock"];

#[test]
fn the_game_box_holds_every_set_or_the_box_that_it_is_in() {
    for name in GAMES {
        let path = format!("{}/cards/{name}/game.toml", env!("CARGO_MANIFEST_DIR"));
        let file: toml::Table = toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
        let boxes = file["box"].as_array().unwrap();
        let mut reached = BTreeSet::new();
        let mut to_open = vec!["box"];
        while let Some(id) = to_open.pop() {
            reached.insert(id);
            if let Some(carton) = boxes.iter().find(|one| one["id"].as_str() == Some(id)) {
                let held = carton["holds"].as_array().unwrap();
                to_open.extend(held.iter().filter_map(toml::Value::as_str));
            }
        }
        let game = Game::built_in(name);
        let sets = BTreeSet::from_iter(game.sets.iter().map(|set| set.id.as_str()));
        assert_eq!(reached, sets, "{name}");
    }
}

/// A line that ran over would add a sheet, with three blank pages.
#[test]
fn each_booklet_folds_from_as_few_sheets_as_its_readme_says() {
    for (name, pages) in GAMES.into_iter().zip([16, 12, 12]) {
        for paper in ["letter", "a4"] {
            let build = ["build", name, "--set", "rules", "--paper", paper];
            let said = Sandbox::new().ok(&build).stdout;
            let expected = format!("{pages} pages on {} sheets", pages / 4);
            assert!(said.contains(&expected), "{name}: {said}");
        }
    }
}

#[test]
fn packed_player_aids_take_no_sheet_of_their_own() {
    for (name, sets, sheets) in [
        ("serberia-2177", &["stalkers"][..], "on 1 sheet"),
        ("sewers-of-luna", &["cache"], "on 5 sheets"),
        ("system-shock", &["shodan", "resistance"], "on 16 sheets"),
    ] {
        let mut build = vec!["build", name, "--pack", "--dpi", "30", "--set", "aids"];
        build.extend(sets.iter().flat_map(|set| ["--set", set]));
        let said = Sandbox::new().ok(&build).stdout;
        assert!(said.contains(sheets), "{name}: {said}");
    }
}

#[test]
fn no_box_keeps_a_game_from_small_paper_or_a_cutting_machine() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["check", "system-shock", "--strict", "--paper", "a5"]);
    let by_machine = ["--strict", "--paper", "letter", "--cutter", "silhouette"];
    sandbox.ok(&[&["check", "serberia-2177"], &by_machine[..]].concat());
}

#[test]
fn the_boxes_follow_a_player_who_prints_far_fewer_cards_or_sleeves_them() {
    for (name, sets, tuck) in [
        ("serberia-2177", &["items", "positions"][..], "card-box"),
        ("sewers-of-luna", &["cache"], "cache-box"),
        ("system-shock", &["deck"], "shodan-box"),
    ] {
        let without = |set: &&str| format!("[{set}.'*']\ncount = 0\n");
        let fewer = String::from_iter(sets.iter().map(without));
        for overrides in [fewer, format!("[{tuck}]\nsleeves = 'thick'")] {
            let sandbox = Sandbox::new();
            sandbox.write("mine.toml", overrides);
            let check = ["check", name, "--strict", "--with", "mine.toml"];
            sandbox.ok(&[&check[..], &["--set", tuck, "--set", "box"]].concat());
        }
    }
}
