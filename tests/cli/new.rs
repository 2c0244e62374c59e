//! `cardpress new`

use crate::sandbox::Sandbox;

#[test]
fn the_starter_builds_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "my game"]);
    sandbox.ok(&["check", "my game", "--strict", "--low-ink"]);
    let ran = sandbox.ok(&["build", "my game", "--strict", "--dpi", "40"]);
    assert_eq!(ran.stderr, "");
    assert!(
        ran.stdout.contains("cards.pdf: 9 cards on 1 sheet"),
        "{}",
        ran.stdout
    );
    assert!(
        ran.stdout.contains("tokens.pdf: 18 tokens on 1 sheet"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_copy_of_a_built_in_game_has_all_it_needs() {
    for game in ["system-shock", "sewers-of-luna", "serberia-2177"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&["new", "copy", "--from", game]);
        sandbox.ok(&["check", "copy", "--strict"]);
        assert_eq!(
            sandbox.ok(&["list", "copy", "--json"]).stdout,
            sandbox.ok(&["list", game, "--json"]).stdout
        );
    }
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine/notes.txt", "keep")
        .write("file", "keep");
    for name in ["mine", "file"] {
        assert!(
            sandbox
                .refused(&["new", name])
                .contains(&format!("such as `{name}-2`"))
        );
    }
    assert_eq!(
        [sandbox.read("mine/notes.txt"), sandbox.read("file")],
        [b"keep"; 2]
    );
    assert!(!sandbox.path("mine/game.toml").exists());
}

#[test]
fn an_unknown_game_gets_a_suggestion() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .refused(&["new", "copy", "--from", "sewers"])
            .contains("did you mean `sewers-of-luna`?")
    );
    assert!(!sandbox.path("copy").exists());
}
