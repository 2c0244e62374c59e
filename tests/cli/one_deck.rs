//! A small deck made from one template, and its cards as a viewer draws them.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, RgbImage};

use crate::sandbox::Sandbox;
use crate::seen;

pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

/// A box for a picture, 40 by 20 mm, with its corner at 10, 10.
pub const PICTURE: &str = r#"<rect x="10" y="10" width="40" height="20" data-image="art"/>"#;
/// The field `text` in a frame, 40 by 20 mm, with its corner at 10, 40.
pub const RULES: &str = r#"<defs><rect id="box" x="10" y="40" width="40" height="20"/></defs>
<text style="font-size:4px;shape-inside:url(#box)">{{ text }}</text>"#;

const PIXELS_PER_MM: f32 = 5.0;

pub fn svg(body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 63.5 88.9\">\n{body}\n</svg>\n"
    )
}

/// A game in the sandbox's own folder, with a card for each of `rows`, named Ace, Bard, Crow and so
/// on.
pub fn deck(body: &str, rows: &[&str]) -> Sandbox {
    let names = [
        "Ace", "Bard", "Crow", "Duke", "Elf", "Fox", "Gnome", "Hare", "Imp", "Jay",
    ];
    let row = |(row, name)| format!("\n[[deck.card]]\nname = \"{name}\"\n{row}\n");
    let rows: String = rows.iter().zip(names).map(row).collect();
    let sandbox = Sandbox::new();
    sandbox.write(
        "game/game.toml",
        format!("title = \"Test\"\n[[deck]]\nid = \"main\"\ntemplate = \"card.svg\"\n{rows}"),
    );
    sandbox.write("game/card.svg", svg(body));
    sandbox
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn plain_png(color: [u8; 3]) -> Vec<u8> {
    encoded(
        RgbImage::from_pixel(600, 600, color.into()),
        ImageFormat::Png,
    )
}

/// A trimmed card, measured in millimetres.
#[derive(PartialEq)]
pub struct Card(RgbImage);

fn is_near(one: [u8; 3], other: [u8; 3]) -> bool {
    one.iter()
        .zip(other)
        .all(|(one, other)| one.abs_diff(other) < 40)
}

impl Card {
    pub fn at(&self, x: f32, y: f32) -> [u8; 3] {
        self.0[((x * PIXELS_PER_MM) as u32, (y * PIXELS_PER_MM) as u32)].0
    }

    #[track_caller]
    pub fn assert_at(&self, x: f32, y: f32, color: [u8; 3]) {
        assert!(
            is_near(self.at(x, y), color),
            "at {x}, {y} it is {:?}, not {color:?}",
            self.at(x, y)
        );
    }

    /// The left, top, right and bottom of all that has this colour.
    pub fn extent(&self, color: [u8; 3]) -> Option<[f32; 4]> {
        let found = self
            .0
            .enumerate_pixels()
            .filter(|(.., pixel)| is_near(pixel.0, color));
        let boxes = found.map(|(x, y, _)| [x, y, x + 1, y + 1].map(|at| at as f32 / PIXELS_PER_MM));
        boxes.reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
    }

    #[track_caller]
    pub fn assert_extent(&self, color: [u8; 3], expected: [f32; 4], slack: f32) {
        let found = self.extent(color);
        let is_close = found.is_some_and(|found| {
            found
                .iter()
                .zip(expected)
                .all(|(a, b)| (a - b).abs() <= slack)
        });
        assert!(is_close, "{color:?} spans {found:?}, not {expected:?}");
    }
}

/// Builds with no warning allowed, one card to a page.
pub fn cards(sandbox: &Sandbox, flags: &[&str]) -> Vec<Card> {
    sandbox.ok(&[
        &[
            "build",
            "game",
            "--strict",
            "--backs",
            "none",
            "--paper",
            "103.5 x 128.9 mm",
        ],
        flags,
    ]
    .concat());
    let margin = 20 * PIXELS_PER_MM as u32;
    let [width, height] = [63.5, 88.9].map(|mm| (mm * PIXELS_PER_MM) as u32);
    let trim = |page: RgbImage| {
        Card(image::imageops::crop_imm(&page, margin, margin, width, height).to_image())
    };
    seen::pages(sandbox.read("output/game/main.pdf"), PIXELS_PER_MM * 25.4)
        .into_iter()
        .map(trim)
        .collect()
}

/// Looks at the cards as pixels, and then as vectors.
pub fn in_both_modes(sandbox: &Sandbox, look: impl Fn(&[Card])) {
    look(&cards(sandbox, &[]));
    look(&cards(sandbox, &["--vector"]));
}

/// What `check` says of each case, under its name.
pub fn transcript<'a>(cases: impl IntoIterator<Item = (&'a str, Sandbox)>) -> String {
    let said = |(name, sandbox): (&str, Sandbox)| {
        let ran = sandbox.run(&["check", "game"]);
        assert!(!ran.stderr.is_empty(), "{name}: nothing was reported");
        assert_eq!(
            ran.status,
            i32::from(ran.stderr.starts_with("error")),
            "{name}: {}",
            ran.stderr
        );
        format!(
            "## {name}\n{}",
            ran.stderr
                .replace("game\\", "game/")
                .replace("art\\", "art/")
                .replace("icons\\", "icons/")
        )
    };
    cases.into_iter().map(said).collect()
}

/// `sandbox` with one more file in its game.
pub fn with(sandbox: Sandbox, name: &str, content: impl AsRef<[u8]>) -> Sandbox {
    sandbox.write(&format!("game/{name}"), content);
    sandbox
}
