//! What users saved with each format still opens whole. The folders in `tests/stored` are never
//! edited.

use std::path::Path;

use crate::sandbox::Sandbox;

/// The files of that folder, each where the command looks for it.
fn restored(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/stored")
        .join(name);
    for file in stored.read_dir().unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        let folder = match &*name {
            "build-record.json" => "output/game",
            "printer.toml" => "settings",
            _ => "game",
        };
        sandbox.write(
            &format!("{folder}/{name}"),
            std::fs::read(file.path()).unwrap(),
        );
    }
    sandbox
}

#[test]
fn a_record_of_format_1_still_knows_curved_text() {
    let ran = restored("format-1-curves").ok(&["build", "game", "--changed"]);
    assert_eq!(ran.stdout, "Curves: nothing needs printing again.\n");
}

#[test]
fn files_of_format_1_mean_what_they_did() {
    let sandbox = restored("format-1");
    // The record has each piece's look and count, so this holds only if all of them come out as
    // they did.
    assert_eq!(
        sandbox
            .ok(&["build", "game", "--strict", "--changed"])
            .stdout,
        "Stored: nothing needs printing again.\n"
    );
    sandbox.ok(&["calibrate"]);
    sandbox.ok(&[
        "calibrate",
        "--offset",
        "1.5mm,-2mm",
        "--scale",
        "100.5%,100%",
        "--out",
        "typed",
    ]);
    assert!(sandbox.read("output/calibration.pdf") == sandbox.read("typed/calibration.pdf"));
}

#[test]
fn a_record_of_format_1_keeps_the_form_of_each_set() {
    let sandbox = restored("format-1-forms");
    let reprint = || sandbox.ok(&["build", "game", "--changed"]).stdout;
    assert_eq!(reprint(), "Forms: nothing needs printing again.\n");
    let toml = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    sandbox.write("game/game.toml", toml.replace("stickers", "cube"));
    assert!(reprint().contains("dice-changed.pdf: 1 die"));
}

#[test]
fn proxies_of_format_1_mean_what_they_did() {
    let sandbox = restored("proxies-format-1");
    let listing = sandbox.ok(&["list", "game", "--json"]).stdout;
    let listing: String = listing.split_whitespace().collect();
    for part in [
        r#""size_mm":[55.15,86.9]"#,
        r#""name":"EmberDrake","count":2"#,
        r#""name":"OldMap","count":2"#,
        r#""text":"Digstwice.""#,
    ] {
        assert!(listing.contains(part), "{part} is not in {listing}");
    }
    assert!(!listing.contains("cost") && !listing.contains("Ward"));
}
