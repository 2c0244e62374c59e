//! `cardpress export`

mod folder;
mod pictures;
mod press;
#[path = "../../../src/tests/press_profile.rs"]
pub mod press_profile;
mod shops;
mod simulator;

use std::path::Path;

use crate::sandbox::Sandbox;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

/// All of one colour and with no bleed, but for a black square of 10 mm that lies 5 mm in from the
/// top left corner.
fn marked(width: f32, height: f32) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">
<rect width="{width}" height="{height}" data-fill="color"/><rect x="5" y="5" width="10" height="10"/></svg>"#
    )
}

/// A game in the folder `g`, which may use `poker.svg`, `wide.svg` and `square.svg`.
fn game(toml: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("g/game.toml", toml)
        .write("g/poker.svg", marked(63.5, 88.9));
    sandbox
        .write("g/wide.svg", marked(88.9, 63.5))
        .write("g/square.svg", marked(25.4, 25.4));
    sandbox
}

/// Two red keys and a green map, with blue backs.
const DECK: &str = r##"
[[deck]]
id = "goods"
template = "poker.svg"
back = { color = "#00f" }
[[deck.card]]
name = "Rusty Key"
count = 2
color = "#f00"
[[deck.card]]
name = "Map"
color = "#0f0"
"##;

fn picture(sandbox: &Sandbox, name: &str) -> image::RgbaImage {
    image::load_from_memory(&sandbox.read(&format!("output/g/{name}")))
        .unwrap()
        .into_rgba8()
}

/// The left, top, right and bottom of the black pixels.
fn mark(picture: &image::RgbaImage) -> [u32; 4] {
    let black = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel.0[..3].iter().all(|channel| *channel < 128));
    black.fold(
        [u32::MAX, u32::MAX, 0, 0],
        |[left, top, right, bottom], (x, y, _)| {
            [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
        },
    )
}

/// Every file under `output/g/<target>`, hidden ones too, but for the list of them.
fn files(sandbox: &Sandbox, target: &str) -> Vec<String> {
    fn walk(folder: &Path, prefix: &str, names: &mut Vec<String>) {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() {
                walk(&entry.path(), &format!("{name}/"), names)
            } else {
                names.push(name)
            }
        }
    }
    let mut names = Vec::new();
    walk(&sandbox.path(&format!("output/g/{target}")), "", &mut names);
    names.retain(|name| name != ".cardpress-files");
    names.sort();
    names
}

#[test]
fn options_that_do_not_suit_the_target_are_refused() {
    let sandbox = game(DECK);
    let said = |arguments: &[&str], status| {
        let ran = sandbox.run(&[&["export", "g", "--to"], arguments].concat());
        assert_eq!(ran.status, status, "{}", ran.stderr);
        ran.stderr
    };
    let all = [
        said(&["pdf"], 2),
        said(&["ttss"], 2),
        said(&["png", "--url", "https://example.com"], 2),
        said(&["mpc", "--profile", "shop.icc"], 2),
        said(&["tgc", "--dpi", "600"], 2),
        said(&["tts", "--url", "example.com/game"], 1),
        said(&["tts", "--url", "https://example.com/share?id=1"], 1),
        said(&["png", "--set", "good"], 1),
    ];
    insta::assert_snapshot!(all.join("\n"));
    assert!(!sandbox.path("output").exists());
}
