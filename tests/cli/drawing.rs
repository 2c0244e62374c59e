//! Both modes draw what plain resvg draws, whichever short cuts they take.

use std::io::Cursor;
use std::sync::Arc;

use image::{ImageFormat, Rgb, RgbImage};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use usvg::{FontData, FontKey, ImageKind};

use crate::sandbox::Sandbox;
use crate::seen::{self, assert_alike, assert_reference};

/// Each is the inside of a 100 x 100 template that plain resvg can draw too.
const SAMPLES: &[(&str, &str)] = &[
    (
        "strokes",
        r##"<path d="M10 10h40l-30 30z" fill="#fc0" stroke="#036" stroke-width="5" stroke-linejoin="round" stroke-opacity=".5"/>
        <path d="M60 10q30 0 30 40" fill="none" stroke="red" stroke-width="4" stroke-dasharray="9 6" stroke-dashoffset="-2" stroke-linecap="square"/>
        <path d="M10 50h50v30H10zm10 8h30v14H20z" fill="teal" fill-rule="evenodd" stroke="#000" stroke-width="4" paint-order="stroke"/>
        <marker id="m" markerWidth="4" markerHeight="4" refX="2" refY="2"><circle cx="2" cy="2" r="2" fill="purple"/></marker>
        <path d="M70 60l15 15" stroke="#000" stroke-width="2" marker-end="url(#m)"/>"##,
    ),
    (
        "gradients",
        r##"<linearGradient id="a" x2=".3" y2=".2" spreadMethod="reflect"><stop stop-color="red"/><stop offset="1" stop-color="blue" stop-opacity=".2"/></linearGradient>
        <radialGradient id="b" fx=".3" fy=".3"><stop offset=".2" stop-color="#fff"/><stop offset=".6" stop-color="gold"/><stop offset="1" stop-color="#600"/></radialGradient>
        <linearGradient id="c" color-interpolation="linearRGB"><stop stop-color="red"/><stop offset="1" stop-color="lime"/></linearGradient>
        <rect x="5" y="5" width="90" height="30" fill="url(#a)"/><ellipse cx="30" cy="58" rx="24" ry="18" fill="url(#b)" stroke="url(#a)" stroke-width="4"/>
        <rect x="62" y="42" width="30" height="34" fill="url(#c)"/>"##,
    ),
    (
        "clips-and-masks",
        r##"<clipPath id="a"><circle cx="25" cy="25" r="18"/><rect x="25" y="25" width="25" height="20"/></clipPath>
        <clipPath id="b"><rect x="55" y="8" width="38" height="34" rx="8"/></clipPath>
        <linearGradient id="g"><stop stop-color="#fff"/><stop offset="1"/></linearGradient>
        <mask id="m"><rect x="5" y="50" width="90" height="28" fill="url(#g)"/></mask>
        <rect width="100" height="100" fill="navy" clip-path="url(#a)"/>
        <g clip-path="url(#b)"><rect width="100" height="100" fill="orange"/><text x="50" y="30" font-size="24">Cut off</text></g>
        <g mask="url(#m)"><rect width="100" height="100" fill="green"/><text x="8" y="70" font-size="16" fill="#fff">Fading away</text></g>"##,
    ),
    (
        "groups-and-blends",
        r##"<g opacity=".6"><circle cx="30" cy="30" r="20" fill="red"/><circle cx="45" cy="30" r="20" fill="blue"/><text x="20" y="35" font-size="14" fill="#fff">Faint</text></g>
        <text x="8" y="68" font-size="18" fill="#c00">Under it</text>
        <rect x="30" y="20" width="60" height="55" fill="#8cf" style="mix-blend-mode:multiply"/>"##,
    ),
    (
        "filters-and-patterns",
        r##"<filter id="f" x="-30%" y="-30%" width="160%" height="160%"><feDropShadow dx="2" dy="2" stdDeviation="2"/></filter>
        <pattern id="p" width="16" height="16" patternUnits="userSpaceOnUse"><rect x="3" y="3" width="9" height="9" fill="#3a6"/></pattern>
        <g transform="rotate(10 30 25)"><rect x="12" y="12" width="32" height="22" fill="gold" filter="url(#f)"/></g>
        <text x="55" y="30" font-size="18" fill="#fff" filter="url(#f)">Lit</text><rect x="8" y="46" width="84" height="32" fill="url(#p)"/>"##,
    ),
    (
        "lettering",
        r##"<text x="6" y="12" font-size="5">Small AVAWAY office type, kerned</text>
        <text x="50" y="24" font-size="9" text-anchor="middle" letter-spacing="1">Two <tspan fill="#c00" fill-opacity=".5">inks</tspan></text>
        <text transform="rotate(-20 10 60)" x="10" y="60" font-size="12">Turned</text>
        <text x="58" y="62" font-size="38" fill="#069">Big</text>
        <text x="10" y="76" font-size="14" fill="gold" stroke="#000" stroke-width="1.2" paint-order="stroke">Edged</text>"##,
    ),
    (
        "pictures",
        r##"<image href="photo.png" x="6" y="6" width="40" height="30"/>
        <image href="photo.jpg" x="54" y="6" width="40" height="40" preserveAspectRatio="xMidYMid slice"/>
        <image href="photo.png" x="10" y="45" width="40" height="30" opacity=".5" transform="rotate(8 30 60)"/>
        <circle cx="80" cy="46" r="9" fill="#000" fill-opacity=".6"/>"##,
    ),
    (
        "reuse",
        r##"<style>.a { fill: #c36 } #b { fill: #36c }</style>
        <symbol id="s" viewBox="0 0 10 10"><circle cx="5" cy="5" r="6"/></symbol><defs><text id="t" font-size="12">Again</text></defs>
        <use href="#s" class="a" x="8" y="8" width="30" height="30"/><use href="#s" id="b" x="50" y="8" width="40" height="30"/>
        <use href="#t" x="10" y="58" fill="green"/><svg x="55" y="48" width="30" height="25" viewBox="0 0 1 1"><rect width="2" height="50%"/></svg>"##,
    ),
];

fn template(body: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="2in" height="2in" viewBox="0 0 100 100" font-family="Source Sans 3">
        <rect x="-9" y="-9" width="118" height="118" fill="#f4efe0"/>{body}<text x="8" y="92" font-size="9">{{{{ name }}}}</text></svg>"##
    )
}

fn photo(format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(400, 300, |x, y| {
        Rgb([(x * 255 / 400) as u8, (y * 255 / 300) as u8, 120])
    });
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

struct OneFont;

impl usvg::FontResolver for OneFont {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData {
            data: Arc::new(&include_bytes!("../../fonts/SourceSans3-Regular.ttf")[..]),
            index: 0,
        })
    }
}

fn by_plain_resvg(svg: &str) -> RgbImage {
    let find = |href: &str| match href {
        "photo.png" => ImageKind::PNG(Arc::new(photo(ImageFormat::Png))),
        _ => ImageKind::JPEG(Arc::new(photo(ImageFormat::Jpeg))),
    };
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(move |href, _, _| Some(find(href))),
    };
    let tree = usvg::Tree::from_str(
        svg,
        &usvg::Options::default(),
        &usvg::Resolvers {
            image_href,
            font: &OneFont,
        },
    );
    let mut pixmap = Pixmap::new(600, 600).unwrap();
    pixmap.fill(Color::WHITE);
    resvg::render(
        &tree.unwrap(),
        Transform::from_scale(600.0 / 192.0, 600.0 / 192.0),
        &mut pixmap.as_mut(),
    );
    seen::without_alpha(600, 600, pixmap.data())
}

/// A game of each sample twice, so that its shapes are shared between two faces.
fn sampler() -> Sandbox {
    let sandbox = Sandbox::new();
    let mut game = String::from("[[deck]]\nid = 'd'\nsize = '2 in'\n");
    for (name, body) in SAMPLES {
        sandbox.write(&format!("g/{name}.svg"), template(body));
        game += &format!(
            "[[deck.card]]\n\
             each = {{ n = '1..2' }}\n\
             name = '{name} {{{{ n }}}}'\n\
             template = '{name}.svg'\n"
        );
    }
    sandbox
        .write("g/game.toml", game)
        .write("g/photo.png", photo(ImageFormat::Png));
    sandbox.write("g/photo.jpg", photo(ImageFormat::Jpeg));
    sandbox
}

fn assert_all_like_resvg(flags: &[&str], copies: &[u32], usual: u8) {
    let sandbox = sampler();
    sandbox.ok(&[&["build", "g", "--paper", "3 x 3 in"], flags].concat());
    let mut pages = seen::pages(sandbox.read("output/g/d.pdf"), 300.0).into_iter();
    assert_eq!(pages.len(), SAMPLES.len() * copies.len());
    for (name, body) in SAMPLES {
        for (copy, page) in copies.iter().zip(&mut pages) {
            let expected =
                by_plain_resvg(&template(body).replace("{{ name }}", &format!("{name} {copy}")));
            let face = image::imageops::crop_imm(&page, 150, 150, 600, 600).to_image();
            // The viewer rounds the edge of a picture or gradient outwards, by a sixth of a patch.
            let tolerance =
                if ["pictures", "gradients"].contains(name) && !flags.contains(&"--lossless") {
                    44
                } else {
                    usual
                };
            assert_alike(
                &format!("{name}{}", flags.first().unwrap_or(&"")),
                &face,
                &expected,
                6,
                tolerance,
            );
        }
    }
}

#[test]
fn faces_that_share_shapes_look_as_resvg_draws_them() {
    assert_all_like_resvg(&[], &[1, 2], 16);
}

#[test]
fn faces_that_share_nothing_look_as_resvg_draws_them() {
    let names: Vec<String> = SAMPLES
        .iter()
        .map(|(name, _)| format!("--only={name} 1"))
        .collect();
    let flags: Vec<&str> = ["--lossless"]
        .into_iter()
        .chain(names.iter().map(String::as_str))
        .collect();
    assert_all_like_resvg(&flags, &[1], 16);
}

#[test]
fn vector_faces_look_as_resvg_draws_them() {
    assert_all_like_resvg(&["--vector"], &[1, 2], 24);
}

#[test]
fn the_same_game_gives_the_same_bytes_on_any_number_of_cores() {
    let sandbox = sampler();
    for mode in ["--lossless", "--vector"] {
        let built = ["1", "4"].map(|threads| {
            assert!(
                sandbox
                    .command()
                    .args(["build", "g", mode])
                    .env("RAYON_NUM_THREADS", threads)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            sandbox.read("output/g/d.pdf")
        });
        assert!(built[0] == built[1], "{mode}");
    }
}

#[test]
fn a_card_can_be_found_by_its_text_in_both_modes() {
    let sandbox = sampler();
    for mode in ["--lossless", "--vector"] {
        sandbox.ok(&["build", "g", "--only", "lettering 2", mode]);
        let text = lopdf::Document::load_mem(&sandbox.read("output/g/d.pdf"))
            .unwrap()
            .extract_text(&[1])
            .unwrap();
        let text: String = text.split_whitespace().collect();
        assert!(
            ["lettering2", "officetype", "Edged"]
                .iter()
                .all(|words| text.contains(words)),
            "{mode}: {text}"
        );
    }
}

#[test]
fn a_vector_pdf_holds_a_jpeg_untouched_and_once() {
    let sandbox = sampler();
    sandbox.ok(&["build", "g", "--vector"]);
    let jpeg = photo(ImageFormat::Jpeg);
    assert_eq!(
        sandbox
            .read("output/g/d.pdf")
            .windows(jpeg.len())
            .filter(|bytes| *bytes == jpeg)
            .count(),
        1
    );
}

#[test]
fn framed_text_matches_its_reference_picture() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "g/t.svg",
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50">
        <!-- Its unseen stroke differs on each card, so that no viewer has patches to shift. -->
        <rect id="frame" x="4" y="4" width="42" height="42" fill="#eee" data-attr-stroke-width="text | length"/>
        <text font-size="5" style="shape-inside:url(#frame)" data-fill="ink" data-attr-font-family="font"
              data-attr-text-align="align" data-attr-data-valign="valign">{{ text }}</text></svg>"##,
    );
    sandbox.write(
        "g/game.toml",
        r#"[[deck]]
        id = "d"
        size = "50 mm"
        template = "t.svg"
        defaults = { ink = "black", font = "sans-serif", align = "left", valign = "top" }
        card = [
          { name = "a", text = "**Bold**, *italic*, ***both***, ~~struck~~, <u>lined</u>, x<sup>2</sup>\nPay 2 :coin: or 1 :heart:." },
          { name = "b", text = "Žółć, Ωμέγα, Жук\n♠ ♥ ♦ ♣ ← → ★ :key:", ink = "darkred", font = "serif", align = "center", valign = "middle" },
          { name = "c", text = "Right and at the foot", font = "monospace", align = "right", valign = "bottom" },
          { name = "d", align = "justify", text = """This is far too much to fit at its full size, so it shrinks, step by step, until every word \
            of it is inside the frame; and each line but the last is spread from the left side to the right, as in a book.""" },
        ]"#,
    );
    sandbox.ok(&["build", "g", "--paper", "120 x 120 mm", "--strict"]);
    let page = &seen::pages(sandbox.read("output/g/d.pdf"), 127.0)[0];
    assert_reference(
        "framed-text",
        &image::imageops::crop_imm(page, 50, 50, 500, 500).to_image(),
    );
}
