//! What an export does to the files that are already there.

use super::*;

const EXPORT: &[&str] = &["export", "g", "--to", "png", "--dpi", "30"];
const OTHER: &str =
    "[[deck]]\nid = 'other'\ntemplate = 'poker.svg'\n[[deck.card]]\nname = 'Odd'\ncolor = '#00f'\n";

fn export(sandbox: &Sandbox, options: &[&str]) -> crate::sandbox::Ran {
    sandbox.run(&[EXPORT, options].concat())
}

fn contents(sandbox: &Sandbox, target: &str) -> Vec<(Vec<u8>, String)> {
    files(sandbox, target)
        .into_iter()
        .map(|name| (sandbox.read(&format!("output/g/{target}/{name}")), name))
        .collect()
}

#[test]
fn pieces_that_are_gone_go_and_the_users_files_stay() {
    let sandbox = game(&format!("{DECK}{OTHER}"));
    sandbox.ok(EXPORT);
    sandbox
        .write("output/g/png/goods/mine.png", "mine")
        .write("output/g/png/goods/map-back.png", "retouched");
    sandbox
        .write("output/g/png/goods/chart-front.png", "in the way")
        .write("g/game.toml", DECK.replace("Map", "Chart"));
    insta::assert_snapshot!(sandbox.ok(EXPORT).stderr.replace('\\', "/"));
    let ours = [
        "chart-back",
        "chart-front",
        "mine",
        "rusty-key-back",
        "rusty-key-front",
    ];
    let aside = ["chart-front", "map-back"].map(|name| format!("set aside/goods/{name}.png"));
    assert_eq!(
        files(&sandbox, "png"),
        [&ours.map(|name| format!("goods/{name}.png"))[..], &aside].concat()
    );
    assert_eq!(
        sandbox.read("output/g/png/set aside/goods/map-back.png"),
        b"retouched"
    );
    assert!(!sandbox.path("output/g/png/other").exists());

    sandbox
        .write("output/g/png/goods/chart-front.png", "again")
        .ok(EXPORT);
    assert_eq!(
        sandbox.read("output/g/png/set aside/goods/chart-front.png"),
        b"in the way"
    );
    assert_eq!(
        sandbox.read("output/g/png/set aside/goods/chart-front 2.png"),
        b"again"
    );
}

#[test]
fn a_set_whose_counts_are_all_zero_loses_its_files() {
    let sandbox = game(&format!("{DECK}{OTHER}"));
    sandbox.ok(EXPORT);
    sandbox.write("mine.toml", "[other.odd]\ncount = 0");
    assert_eq!(
        export(&sandbox, &["--set", "other", "--with", "mine.toml"]).stdout,
        "g: there is nothing to export.\n"
    );
    assert_eq!(
        (
            files(&sandbox, "png").len(),
            sandbox.path("output/g/png/other").exists()
        ),
        (4, false)
    );
}

#[test]
fn a_part_of_a_game_leaves_the_rest_alone() {
    let sandbox = game(&format!("{DECK}{OTHER}"));
    sandbox.ok(EXPORT);
    let before = contents(&sandbox, "png");
    for options in [["--set", "other"], ["--only", "map"]] {
        assert_eq!(export(&sandbox, &options).status, 0);
        assert_eq!(contents(&sandbox, "png"), before);
    }
    sandbox.ok(&["export", "g", "--to", "mpc"]);
    sandbox.ok(&["export", "g", "--to", "mpc", "--only", "map"]);
    let order: Vec<_> = files(&sandbox, "mpc")
        .into_iter()
        .filter(|name| name.starts_with("goods/"))
        .collect();
    assert_eq!(
        order,
        [
            "goods/back.png",
            "goods/counts.csv",
            "goods/fronts/002-map-front.png",
            "goods/order.xml"
        ]
    );
}

#[test]
fn a_set_with_errors_keeps_its_last_files_unless_it_is_a_draft() {
    let sandbox = game(&format!("{DECK}{OTHER}"));
    sandbox.ok(EXPORT);
    sandbox.ok(&["export", "g", "--to", "tts", "--dpi", "30"]);
    let map = sandbox.read("output/g/png/goods/map-front.png");
    let saved = contents(&sandbox, "tts");
    sandbox.write(
        "g/game.toml",
        DECK.replace("#0f0", "grean") + &OTHER.replace("#00f", "#f00"),
    );
    assert!(
        sandbox
            .refused(EXPORT)
            .ends_with("The sets with errors were not written.\n")
    );
    assert_eq!(sandbox.read("output/g/png/goods/map-front.png"), map);
    assert_eq!(picture(&sandbox, "png/other/odd-front.png")[(0, 0)].0, RED);
    assert!(
        sandbox
            .refused(&["export", "g", "--to", "tts"])
            .ends_with("Nothing was written.\n")
    );
    assert_eq!(contents(&sandbox, "tts"), saved);

    assert_eq!(export(&sandbox, &["--draft"]).status, 0);
    assert_ne!(sandbox.read("output/g/png/goods/map-front.png"), map);
}

#[test]
fn warnings_stop_only_a_strict_export() {
    let sandbox = game(&format!("{DECK}flavour = 'unread'"));
    assert_eq!(
        (
            export(&sandbox, &["--strict"]).status,
            sandbox.path("output").exists()
        ),
        (1, false)
    );
    sandbox.ok(EXPORT);
}

#[test]
fn a_failure_half_way_puts_every_file_back() {
    let sandbox = game(DECK);
    sandbox.ok(EXPORT);
    sandbox.write("output/g/png/other", "a file where a folder must go");
    let before = contents(&sandbox, "png");
    sandbox.write(
        "g/game.toml",
        DECK.replace("Map", "Chart").replace("#f00", "#f80") + OTHER,
    );
    assert!(
        sandbox
            .refused(EXPORT)
            .contains("a file is in the way of its folder")
    );
    assert_eq!(contents(&sandbox, "png"), before);
}

#[test]
fn the_list_of_files_cannot_point_out_of_its_folder() {
    let sandbox = game(DECK);
    sandbox.write(
        "output/g/png/.cardpress-files",
        "0 ../mine.txt\n0 gone/../../mine.txt\nnonsense",
    );
    sandbox
        .write("output/g/mine.txt", "mine")
        .write("output/g/png/gone/x", "")
        .ok(EXPORT);
    assert_eq!(sandbox.read("output/g/mine.txt"), b"mine");
}

#[test]
fn what_a_killed_export_left_is_cleared_away() {
    let sandbox = game(DECK);
    sandbox
        .write("output/g/png/.cardpress-unfinished-x/lock", "")
        .ok(EXPORT);
    assert_eq!(files(&sandbox, "png").len(), 4);
}

#[test]
fn a_choice_of_nothing_leaves_the_saved_object() {
    let sandbox = Sandbox::new();
    let cards = "[[deck]]\nid = 'cards'\ncard = [{ name = 'A' }, { name = 'Z', count = 0 }]";
    sandbox.write("game/game.toml", cards);
    sandbox.ok(&["export", "game", "--to", "tts"]);
    let saved = sandbox.read("output/game/tts/game.json");
    sandbox.ok(&["export", "game", "--to", "tts", "--only", "Z"]);
    assert_eq!(sandbox.read("output/game/tts/game.json"), saved);
}
