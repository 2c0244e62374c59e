//! Faces that share a ground are stored as that and a few patches, and look no different for it.

use image::imageops::crop_imm;
use image::{ImageFormat, Rgb, RgbImage};

use crate::one_deck::{deck, encoded, with};
use crate::sandbox::Sandbox;
use crate::seen::{self, assert_alike};

const NAMES: [&str; 5] = ["Ace", "Bard", "Crow", "Duke", "Elf"];
const GROUND: &str = r##"<linearGradient id="g" x2="1" y2="1"><stop stop-color="#fed"/><stop offset="1" stop-color="#9bd"/></linearGradient>
<rect x="-4" y="-4" width="72" height="97" fill="url(#g)"/>"##;
const NAME: &str = r#"<text x="10" y="20" font-size="6">{{ name }}</text>"#;
/// Each is drawn on [`GROUND`], and says whether the faces can then share it.
const CASES: &[(&str, &str, bool)] = &[
    ("words", NAME, true),
    (
        "words-across-a-line",
        r#"<rect x="8" y="17" width="20" height="5" fill="none" stroke="navy" stroke-width=".2"/><text x="10" y="20" font-size="6">{{ name }}</text>"#,
        true,
    ),
    (
        "words-under-a-veil",
        r#"<text x="10" y="20" font-size="6">{{ name }}</text><rect x="14" y="5" width="40" height="70" fill="red" opacity=".3"/>"#,
        true,
    ),
    (
        "turned-words-and-a-pip",
        r#"<text transform="rotate(30 20 40)" x="20" y="40" font-size="16">{{ name }}</text><circle data-attr-cx="10 + 5 * n" cy="70" r="3" fill="teal"/>"#,
        true,
    ),
    (
        "an-emblem",
        r#"<svg x="20" y="40" width="24" height="24" viewBox="0 0 24 24"><circle cx="12" cy="12" r="11" fill="gold" stroke="navy"/><text x="9" y="16" font-size="12">{{ n }}</text></svg>"#,
        true,
    ),
    (
        "words-on-a-photo",
        r#"<rect x="5" y="5" width="50" height="30" data-image="'sky.jpg'"/><text x="10" y="20" font-size="6">{{ name }}</text>"#,
        true,
    ),
    (
        "words-on-stripes",
        r#"<pattern id="p" width="1" height="1" patternUnits="userSpaceOnUse"><rect width=".5" height="1" fill="tan"/></pattern><rect width="64" height="89" fill="url(#p)"/><text x="10" y="20" font-size="6">{{ name }}</text>"#,
        true,
    ),
    (
        "words-on-slanting-stripes",
        r#"<pattern id="p" width="1" height="1" patternTransform="rotate(45)" patternUnits="userSpaceOnUse"><rect width=".5" height="1" fill="tan"/></pattern><rect width="64" height="89" fill="url(#p)"/><text x="10" y="20" font-size="6">{{ name }}</text>"#,
        false,
    ),
    (
        "a-mark-at-the-cut",
        r#"<rect x="0" data-attr-y="10 * n" width="4" height="4" fill="red"/>"#,
        false,
    ),
];

fn five_cards(body: &str) -> Sandbox {
    let sky = RgbImage::from_fn(600, 360, |x, y| {
        Rgb([200, 180 + (y / 6) as u8, (x / 3) as u8])
    });
    let rows = ["n = 1", "n = 2", "n = 3", "n = 4", "n = 5"];
    let sandbox = deck(&format!("{GROUND}{body}"), &rows);
    with(sandbox, "sky.jpg", encoded(sky, ImageFormat::Jpeg))
}

/// A card to a page, on whole pixels at 300 DPI.
fn built(sandbox: &Sandbox, flags: &[&str]) -> Vec<u8> {
    let build = [
        "build",
        "game",
        "--backs",
        "none",
        "--paper",
        "3.5 x 4.5 in",
    ];
    sandbox.ok(&[&build, flags].concat());
    sandbox.read("output/game/main.pdf")
}

fn whole_faces(pdf: &[u8]) -> usize {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let streams = document.objects.values().flat_map(|one| one.as_stream());
    let widths = streams.flat_map(|stream| stream.dict.get(b"Width")?.as_i64());
    widths.filter(|width| *width >= 750).count()
}

/// A pixel that differs where `expected` is smooth. Elsewhere, a viewer may place a patch a part of
/// a pixel away.
fn seam(actual: &RgbImage, expected: &RgbImage) -> Option<(u32, u32)> {
    let is_near =
        |a: &Rgb<u8>, b: &Rgb<u8>| (0..3).all(|channel| a[channel].abs_diff(b[channel]) < 6);
    let differing = actual
        .enumerate_pixels()
        .filter(|(x, y, pixel)| !is_near(pixel, &expected[(*x, *y)]));
    differing.map(|(x, y, _)| (x, y)).find(|&(x, y)| {
        let around = crop_imm(expected, x.saturating_sub(2), y.saturating_sub(2), 5, 5).to_image();
        around
            .pixels()
            .all(|pixel| is_near(pixel, &expected[(x, y)]))
    })
}

#[test]
fn a_card_looks_the_same_among_others_as_it_does_alone() {
    for (case, body, is_shared) in CASES {
        let sandbox = five_cards(body);
        let together = built(&sandbox, &[]);
        let stored = if *is_shared { 1 } else { NAMES.len() };
        assert_eq!(whole_faces(&together), stored, "{case}");
        let alone = built(&sandbox, &["--only", NAMES[3]]);
        let faces = |dpi: f32| {
            [(&together, 3), (&alone, 0)].map(|(pdf, page)| {
                let page = seen::pages(pdf.clone(), dpi).swap_remove(page);
                let [margin, width, height] = [0.5, 2.5, 3.5].map(|inches| (inches * dpi) as u32);
                crop_imm(&page, margin, margin, width, height).to_image()
            })
        };
        let [actual, expected] = faces(300.0);
        // Words that are stored with a photo have JPEG's noise round them.
        let square = if body.contains("data-image") { 4 } else { 1 };
        assert_alike(case, &actual, &expected, square, 12);
        let [actual, expected] = faces(110.0);
        assert_eq!(seam(&actual, &expected), None, "{case}");
    }
}

#[test]
fn patches_are_the_same_on_any_number_of_cores() {
    let sandbox = five_cards(NAME);
    let [one, four] = ["1", "4"].map(|threads| {
        let mut command = sandbox.command();
        command
            .args(["build", "game"])
            .env("RAYON_NUM_THREADS", threads);
        assert!(command.output().unwrap().status.success());
        sandbox.read("output/game/main.pdf")
    });
    assert!(one == four);
}
