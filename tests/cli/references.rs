//! Holds what is drawn to the small pictures in `tests/references/pictures`.

use image::{Rgb, RgbImage};

use crate::sandbox::Sandbox;
use crate::seen::{self, assert_reference};

const FEATURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/references/features");
const KINDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/references/kinds");

/// The pieces of a set, each with the file name that an export gives it, on grey if it is cut out.
fn faces(game: &str, set: &str, flags: &[&str]) -> Vec<(String, RgbImage)> {
    let sandbox = Sandbox::new();
    sandbox.ok(&[
        &["export", game, "--to", "png", "--strict", "--set", set],
        flags,
    ]
    .concat());
    let folder = sandbox
        .path("output")
        .join(game.rsplit('/').next().unwrap())
        .join("png")
        .join(set);
    let mut faces = Vec::new();
    for file in folder.read_dir().unwrap().map(|file| file.unwrap().path()) {
        let picture = image::open(&file).unwrap().into_rgba8();
        let on_grey = RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
            let [red, green, blue, alpha] = picture[(x, y)].0.map(u32::from);
            Rgb([red, green, blue]
                .map(|channel| ((channel * alpha + 128 * (255 - alpha)) / 255) as u8))
        });
        let name = file.file_stem().unwrap().to_str().unwrap();
        faces.push((name.trim_end_matches("-front").to_owned(), on_grey));
    }
    assert!(!faces.is_empty(), "{set} has no faces");
    faces
}

#[test]
fn each_feature_of_templates() {
    for (name, picture) in faces(FEATURES, "features", &["--dpi", "127"]) {
        assert_reference(&format!("feature-{name}"), &picture);
    }
}

#[test]
fn each_built_in_template() {
    for set in [
        "cards", "scans", "tokens", "tiles", "map", "board", "standees", "dice", "rules",
    ] {
        let dpi = if set == "board" { "40" } else { "80" };
        for (name, picture) in faces(KINDS, set, &["--dpi", dpi]) {
            assert_reference(&format!("built-in-{set}-{name}"), &picture);
        }
    }
}

#[test]
fn low_ink() {
    for (name, picture) in faces(FEATURES, "low-ink", &["--dpi", "127", "--low-ink"]) {
        assert_reference(&format!("low-ink-{name}"), &picture);
    }
    for set in ["cards", "tokens", "tiles", "map"] {
        for (name, picture) in faces(KINDS, set, &["--dpi", "80", "--low-ink"]) {
            assert_reference(&format!("low-ink-{set}-{name}"), &picture);
        }
    }
}

#[test]
fn the_first_sheet_of_each_kind_of_set() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["build", KINDS, "--strict", "--paper", "150 x 130 mm"]);
    for set in [
        "cards", "tokens", "tiles", "map", "board", "standees", "dice", "stickers", "rules",
    ] {
        let pages = seen::pages(sandbox.read(&format!("output/kinds/{set}.pdf")), 63.5);
        assert_reference(&format!("sheet-{set}"), &pages[0]);
    }
}

#[test]
fn boxes_and_dividers() {
    for (prefix, flags) in [("sheet", &[][..]), ("low-ink-sheet", &["--low-ink"])] {
        for set in ["box", "tray", "dividers"] {
            let sandbox = Sandbox::new();
            let build = [
                "build", KINDS, "--strict", "--paper", "a5", "--dpi", "150", "--set", set,
            ];
            sandbox.ok(&[&build, flags].concat());
            let pages = seen::pages(sandbox.read(&format!("output/kinds/{set}.pdf")), 63.5);
            assert_reference(&format!("{prefix}-{set}"), &pages[0]);
        }
    }
}

#[test]
fn a_few_pieces_of_each_game() {
    for (game, set, piece, dpi) in [
        ("system-shock", "shodan", "security-camera", "60"),
        ("system-shock", "resistance", "computer-nodes", "60"),
        ("sewers-of-luna", "sections", "pump-station", "30"),
        ("sewers-of-luna", "cache", "bayonet", "60"),
        ("sewers-of-luna", "markers", "player-1-hq", "100"),
        ("serberia-2177", "items", "green-key-card", "60"),
        ("serberia-2177", "zones", "fall-and-burn", "50"),
        ("serberia-2177", "standees", "feral", "100"),
    ] {
        for (name, picture) in faces(game, set, &["--only", piece, "--dpi", dpi]) {
            assert_reference(&format!("{game}-{name}"), &picture);
        }
    }
}
