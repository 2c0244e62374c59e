//! What a build leaves in the output folder, and what it says of it.

use std::fs::File;
use std::process::Stdio;

use crate::sandbox::Sandbox;

const CARDS: &str =
    "[[deck]]\nid = 'cards'\ncard = [{ name = 'A', text = 'old' }, { name = 'B' }]\n";
const COINS: &str = "[[tokens]]\nid = 'coins'\ntoken = [{ name = 'T', count = 4 }]\n";

fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/game.toml", [CARDS, COINS].concat());
    sandbox
}

/// The first line of each note.
fn notes(stderr: &str) -> Vec<String> {
    let lines = stderr
        .lines()
        .filter_map(|line| line.strip_prefix("note: "));
    lines.map(|line| line.replace('\\', "/")).collect()
}

fn build(sandbox: &Sandbox, options: &[&str]) -> Vec<String> {
    let arguments = [&["build", "game", "--vector"], options].concat();
    notes(&sandbox.ok(&arguments).stderr)
}

/// Everything in a folder of `output`, but for the record.
fn files(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = sandbox.path("output").join(folder).read_dir().unwrap();
    let mut names: Vec<String> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .filter(|name| name != "build-record.json")
        .collect();
    names.sort();
    names
}

#[test]
fn games_of_one_name_get_a_folder_each() {
    let sandbox = game();
    sandbox.write("v2/Game/game.toml", CARDS);
    sandbox.write("game-2.csv", "Name\nOrc");
    let games = ["game", "v2/Game", "game-2.csv", "./game"];
    for command in [&["build", "--vector"][..], &["export", "--to", "svg"]] {
        assert_eq!(
            notes(&sandbox.ok(&[command, &games].concat()).stderr)
                .iter()
                .filter(|note| note.contains("one name"))
                .collect::<Vec<_>>(),
            [
                "game/game.toml and v2/Game/game.toml have one name, so the second is written to \
                 the folder `Game-3`"
            ]
        );
    }
    assert_eq!(files(&sandbox, ""), ["Game-3", "game", "game-2"]);
    assert_eq!(files(&sandbox, "game"), ["cards.pdf", "coins.pdf", "svg"]);
    assert_eq!(files(&sandbox, "Game-3"), ["cards.pdf", "svg"]);
}

#[test]
fn a_namesake_that_is_built_later_removes_nothing_and_says_what_it_replaced() {
    let sandbox = game();
    sandbox.write("v2/game/game.toml", CARDS);
    build(&sandbox, &[]);
    let said = notes(&sandbox.ok(&["build", "v2/game", "--vector"]).stderr);
    assert_eq!(said.len(), 2, "{said:?}");
    assert!(said[0].starts_with("output/game/cards.pdf was made from another game"));
    assert!(said[1].starts_with("output/game/coins.pdf may be out of date: it was made from"));
    assert_eq!(files(&sandbox, "game"), ["cards.pdf", "coins.pdf"]);
}

#[test]
fn an_export_says_when_it_replaces_that_of_a_namesake() {
    let sandbox = game();
    sandbox.write("v2/game/game.toml", CARDS);
    let export = |game| notes(&sandbox.ok(&["export", game, "--to", "svg"]).stderr);
    assert_eq!(export("game"), [""; 0]);
    assert!(export("v2/game")[0].starts_with("output/game/svg was made from another game"));
    assert_eq!(export("v2/game"), [""; 0]);
}

#[test]
fn a_game_that_was_moved_is_still_the_same_game() {
    let sandbox = game();
    build(&sandbox, &[]);
    std::fs::create_dir(sandbox.path("new")).unwrap();
    std::fs::rename(sandbox.path("game"), sandbox.path("new/game")).unwrap();
    assert_eq!(sandbox.ok(&["build", "new/game", "--vector"]).stderr, "");
}

#[test]
fn a_reprint_never_takes_the_name_of_a_set() {
    let sandbox = game();
    let toml = [CARDS, &COINS.replace("coins", "cards-changed")].concat();
    sandbox.write("game/game.toml", &toml);
    build(&sandbox, &[]);
    let coins = sandbox.read("output/game/cards-changed.pdf");
    sandbox.write("game/game.toml", toml.replace("old", "new"));
    build(&sandbox, &["--changed"]);
    assert!(sandbox.read("output/game/cards-changed.pdf") == coins);
    assert!(sandbox.path("output/game/cards-changed-2.pdf").exists());
}

#[test]
fn a_full_build_removes_what_is_out_of_date() {
    let sandbox = game();
    build(&sandbox, &[]);
    build(&sandbox, &["--combine"]);
    assert_eq!(build(&sandbox, &[]), [""; 0], "both are still true");
    sandbox.write("game/overrides.toml", "cards.a.text = 'new'");
    build(&sandbox, &["--changed"]);
    sandbox.write(
        "game/overrides.toml",
        "cards.a.text = 'new'\ncoins.t.count = 0",
    );
    assert_eq!(build(&sandbox, &["--set", "cards"]), [""; 0]);
    let gone = "which has `coins`, a set that is now empty or not in the game";
    assert_eq!(
        build(&sandbox, &[]),
        [
            "removed output/game/cards-changed.pdf, which is an earlier reprint".into(),
            format!("removed output/game/coins.pdf, {gone}"),
            format!("removed output/game/game.pdf, {gone}"),
        ]
    );
    assert_eq!(files(&sandbox, "game"), ["cards.pdf"]);
    assert_eq!(
        sandbox.ok(&["build", "game", "--changed"]).stdout,
        "game: nothing needs printing again.\n"
    );
}

#[test]
fn each_kind_of_change_outdates_the_pdfs_that_it_touches() {
    let renamed = [CARDS, &COINS.replace("coins", "money")].concat();
    let reworded = [&CARDS.replace("old", "new"), COINS].concat();
    let more = [CARDS, COINS, &COINS.replace("coins", "gems")].concat();
    let emptied = COINS.replace('4', "0");
    for (toml, options, left) in [
        (&renamed, &[][..], &["cards.pdf", "money.pdf"][..]),
        (&reworded, &[], &["cards.pdf", "coins.pdf"]),
        (&reworded, &["--combine"], &["coins.pdf", "game.pdf"]),
        (&more, &[], &["cards.pdf", "coins.pdf", "gems.pdf"]),
        (&emptied, &[], &[]),
    ] {
        let sandbox = game();
        build(&sandbox, &[]);
        build(&sandbox, &["--combine"]);
        sandbox.write("game/game.toml", toml);
        build(&sandbox, options);
        assert_eq!(files(&sandbox, "game"), left, "{toml}");
    }
}

#[test]
fn what_may_be_the_users_is_never_removed() {
    let sandbox = game();
    build(&sandbox, &[]);
    let coins = sandbox.read("output/game/coins.pdf");
    sandbox
        .write("output/game/copy.pdf", &coins)
        .write("output/game/coins.pdf", [&coins[..], b"% a note"].concat())
        .write("output/game/cards-changed.pdf", "%PDF-1.4 of my own")
        .write("game/game.toml", CARDS);
    assert_eq!(build(&sandbox, &["--changed"]), [""; 0]);
    assert_eq!(
        build(&sandbox, &[]),
        [
            "output/game/coins.pdf may be out of date: it has `coins`, a set that is now empty or \
             not in the game, but has been changed since cardpress wrote it",
            "output/game/copy.pdf may be out of date: it is from an earlier build"
        ]
    );
    assert_eq!(files(&sandbox, "game").len(), 4);
}

#[test]
fn a_build_with_errors_or_in_low_ink_removes_nothing_of_the_game() {
    let sandbox = game();
    build(&sandbox, &[]);
    assert_eq!(build(&sandbox, &["--combine", "--low-ink"]).len(), 2);
    for toml in ["[[deck", &format!("{CARDS}template = 'none.svg'")] {
        sandbox.write("game/game.toml", toml);
        sandbox.refused(&["build", "game", "--vector"]);
        sandbox.run(&["build", "game", "--vector", "--draft"]);
    }
    assert_eq!(
        files(&sandbox, "game"),
        ["cards.pdf", "coins.pdf", "game.pdf"]
    );
}

#[test]
fn a_partial_build_says_when_it_replaces_a_fuller_pdf() {
    let sandbox = game();
    assert_eq!(build(&sandbox, &["--only", "A"]), [""; 0]);
    assert!(
        sandbox
            .refused(&["build", "game", "--changed"])
            .contains("there is no full build")
    );
    assert_eq!(build(&sandbox, &[]), [""; 0]);
    assert_eq!(build(&sandbox, &["--set", "cards"]), [""; 0]);
    assert_eq!(build(&sandbox, &["--only", "T"]), [""; 0]);
    build(&sandbox, &["--combine"]);
    assert_eq!(
        build(&sandbox, &["--combine", "--set", "coins"]),
        [
            "output/game/game.pdf held `cards` and `coins`, and has been replaced by a PDF of only `coins`"
        ]
    );
    assert_eq!(
        build(&sandbox, &["--only", "B"]),
        ["output/game/cards.pdf held 2 pieces, and has been replaced by a PDF of 1 piece"]
    );
    assert_eq!(build(&sandbox, &["--only", "A"]), [""; 0]);
    std::fs::remove_file(sandbox.path("output/game/build-record.json")).unwrap();
    assert_eq!(
        build(&sandbox, &["--only", "B"]),
        ["output/game/cards.pdf may have held more, and has been replaced by a PDF of 1 piece"]
    );
}

#[test]
fn part_files_are_cleared_unless_a_build_is_writing_them() {
    let sandbox = game();
    for name in ["killed", "in4use", "lock"] {
        sandbox.write(&format!("output/game/.cardpress-{name}"), "%PDF");
    }
    let in_use = File::open(sandbox.path("output/game/.cardpress-in4use")).unwrap();
    in_use.lock().unwrap();
    build(&sandbox, &[]);
    assert_eq!(
        files(&sandbox, "game"),
        [".cardpress-in4use", "cards.pdf", "coins.pdf"]
    );
}

#[test]
fn builds_that_run_at_once_keep_every_record() {
    let sandbox = Sandbox::new();
    let ids = ["a", "b", "c", "d", "e", "f"];
    let sets = ids.map(|id| COINS.replace("coins", id));
    sandbox.write("game/game.toml", sets.concat());
    let builds = ids.map(|id| {
        let mut command = sandbox.command();
        command.args(["build", "game", "--vector", "--set", id]);
        command.stdout(Stdio::null()).spawn().unwrap()
    });
    for mut build in builds {
        assert!(build.wait().unwrap().success());
    }
    assert_eq!(
        sandbox.ok(&["build", "game", "--changed"]).stdout,
        "game: nothing needs printing again.\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn results_that_are_lost_are_a_failure_but_a_closed_pipe_is_not() {
    for line in [
        "build game --vector",
        "check game",
        "check game --json",
        "list game",
        "list game --json",
        "export game --to svg",
        "proxy --from game --vector",
        "calibrate",
        "fonts",
        "completions bash",
        "--help",
        "--version",
        "new other",
        "serve game --port 0",
    ] {
        let run = |stdout: Stdio| {
            let sandbox = game();
            let mut command = sandbox.command();
            let ran = command.args(line.split(' ')).stdout(stdout).output();
            let ran = ran.unwrap();
            let said = String::from_utf8(ran.stderr).unwrap();
            let complaints = said.matches("cannot write to standard output").count();
            (ran.status.code(), complaints)
        };
        let full = File::options().write(true).open("/dev/full").unwrap();
        assert_eq!(run(full.into()), (Some(1), 1), "{line}");
        // The preview would run on.
        if !line.starts_with("serve") {
            let (_, closed) = std::io::pipe().unwrap();
            assert_eq!(run(closed.into()), (Some(0), 0), "{line}");
        }
    }
}

#[test]
fn a_pdf_of_another_program_is_set_aside() {
    let sandbox = game();
    sandbox.write("output/game/cards.pdf", "%PDF-1.4 mine");
    let build = || sandbox.ok(&["build", "game", "--vector"]).stderr;
    assert!(build().contains("cards.pdf was not made by cardpress"));
    assert_eq!(
        sandbox.read("output/game/set aside/cards.pdf"),
        b"%PDF-1.4 mine"
    );
    std::fs::remove_file(sandbox.path("output/game/build-record.json")).unwrap();
    assert_eq!(build(), "");
    assert_eq!(files(&sandbox, "game/set aside"), ["cards.pdf"]);
}

#[test]
fn a_piece_that_is_only_in_a_set_that_was_not_chosen_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox
        .write("one/game.toml", CARDS)
        .write("two/game.toml", COINS);
    let said = sandbox.refused(&["build", "one", "two", "--set", "cards", "--only", "T"]);
    assert!(said.contains("there is no piece called `T`"), "{said}");
}
