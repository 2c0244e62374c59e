//! Makes the `thumbnail.jpg` of each built-in game, which the start screen shows: some of its pieces
//! in a fan.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use cardpress::{BuildOptions, OpenOptions, Project, Role};
use resvg::tiny_skia::{Pixmap, Transform};

/// A game, the two colours of its table, and pieces by set and name, from the back of the fan.
type Thumbnail = (
    &'static str,
    [&'static str; 2],
    [(&'static str, &'static str); 5],
);

const THUMBNAILS: [Thumbnail; 3] = [
    (
        "system-shock",
        ["#1d5a4a", "#0a1614"],
        [
            ("shodan", "hopper"),
            ("resistance", "jump-jets"),
            ("shodan", "laser-rapier"),
            ("resistance", "security-camera"),
            ("shodan", "cortex-reaver"),
        ],
    ),
    (
        "sewers-of-luna",
        ["#7a5426", "#1d140c"],
        [
            ("cache", "booby-trap"),
            ("cache", "good-luck-charm"),
            ("cache", "gehenna-puker"),
            ("cache", "yomuras-amulet"),
            ("cache", "combat-armor"),
        ],
    ),
    (
        "serberia-2177",
        ["#3a6a94", "#101c2c"],
        [
            ("items", "rainbow-key-card"),
            ("items", "borscht"),
            ("stalkers", "aikido-lizard"),
            ("stalkers", "babushka-9000"),
            ("stalkers", "bolshoi-bear"),
        ],
    ),
];
/// Each piece's turn in degrees. The last lies on top, in the middle.
const TURNS: [f32; 5] = [-24.0, 24.0, -12.0, 12.0, 0.0];
const WIDTH: u16 = 800;
const HEIGHT: u16 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let mut options = BuildOptions::default();
    options.print.dpi = Some(160);
    for (game, [light, dark], pieces) in THUMBNAILS {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("cards")
            .join(game);
        let project = Project::open(&folder, &OpenOptions::default())?;
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">
            <radialGradient id="table" r=".7">
              <stop stop-color="{light}"/><stop offset="1" stop-color="{dark}"/>
            </radialGradient>
            <filter id="shadow"><feDropShadow dx="0" dy="5" stdDeviation="7"/></filter>
            <clipPath id="cut"><rect x="270" y="48" width="260" height="364" rx="13"/></clipPath>
            <rect width="100%" height="100%" fill="url(#table)"/>"#
        );
        for ((set, piece), turn) in pieces.into_iter().zip(TURNS) {
            let png = project.face(set, piece, Role::Front, &options)?.png()?;
            write!(
                svg,
                r#"<g transform="rotate({turn} 400 760)" filter="url(#shadow)">
                <image x="270" y="48" width="260" height="364" clip-path="url(#cut)"
                  href="data:image/png;base64,{}"/></g>"#,
                BASE64_STANDARD.encode(png)
            )?;
        }
        let tree =
            usvg::Tree::from_str(&(svg + "</svg>"), &Default::default(), &Default::default())?;
        let mut pixels = Pixmap::new(WIDTH.into(), HEIGHT.into()).ok_or("no room")?;
        resvg::render(&tree, Transform::default(), &mut pixels.as_mut());
        let encoder = jpeg_encoder::Encoder::new_file(folder.join("thumbnail.jpg"), 80)?;
        encoder.encode(pixels.data(), WIDTH, HEIGHT, jpeg_encoder::ColorType::Rgba)?;
    }
    Ok(())
}
