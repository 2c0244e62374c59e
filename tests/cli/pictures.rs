//! Pictures as people have them, and what is said about those that cannot be printed.

use image::{GrayImage, ImageBuffer, ImageFormat, Rgb, RgbImage, RgbaImage, imageops};
use insta::assert_snapshot;
use jpeg_encoder::{ColorType, Encoder};

use crate::one_deck::*;
use crate::sandbox::Sandbox;

/// Red and green above blue and black.
fn quarters(width: u32, height: u32) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        [RED, GREEN, BLUE, BLACK][(2 * x / width + 2 * (2 * y / height)) as usize].into()
    })
}

fn assert_quarters(card: &Card) {
    for (x, y, color) in [
        (20.0, 15.0, RED),
        (40.0, 15.0, GREEN),
        (20.0, 25.0, BLUE),
        (40.0, 25.0, BLACK),
    ] {
        card.assert_at(x, y, color);
    }
}

fn jpeg(
    pixels: &[u8],
    size: (u32, u32),
    color: ColorType,
    prepare: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 95);
    prepare(&mut encoder);
    encoder
        .encode(pixels, size.0 as u16, size.1 as u16, color)
        .unwrap();
    bytes
}

/// A card for each file.
fn gallery(body: &str, files: &[(String, Vec<u8>)]) -> Sandbox {
    let rows: Vec<String> = files
        .iter()
        .map(|(name, _)| format!("art = '{name}'"))
        .collect();
    let sandbox = deck(body, &rows.iter().map(String::as_str).collect::<Vec<_>>());
    files
        .iter()
        .fold(sandbox, |sandbox, (name, bytes)| with(sandbox, name, bytes))
}

#[test]
fn a_photo_is_upright_and_cropped_alike_whichever_way_the_camera_was_held() {
    let mut upright = RgbImage::from_pixel(720, 320, WHITE.into());
    imageops::replace(&mut upright, &quarters(640, 320), 0, 0);
    let stored = [
        upright.clone(),
        imageops::flip_horizontal(&upright),
        imageops::rotate180(&upright),
        imageops::flip_vertical(&upright),
        imageops::flip_horizontal(&imageops::rotate90(&upright)),
        imageops::rotate270(&upright),
        imageops::flip_horizontal(&imageops::rotate270(&upright)),
        imageops::rotate90(&upright),
    ];
    let file = |(picture, way): (&RgbImage, u8)| {
        let exif = [
            b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[way, 0, 0, 0, 0, 0, 0][..],
        ]
        .concat();
        let tag = |encoder: &mut Encoder<&mut Vec<u8>>| encoder.add_app_segment(1, exif).unwrap();
        (
            format!("{way}.jpg"),
            jpeg(picture, picture.dimensions(), ColorType::Rgb, tag),
        )
    };
    let body = PICTURE.replace("/>", r#" preserveAspectRatio="xMinYMin slice"/>"#);
    in_both_modes(
        &gallery(&body, &stored.iter().zip(1..).map(file).collect::<Vec<_>>()),
        |cards| {
            assert_eq!(cards.len(), 8);
            cards.iter().for_each(assert_quarters);
            for card in cards.iter() {
                card.assert_extent(GREEN, [30.0, 10.0, 50.0, 20.0], 0.5);
            }
        },
    );
}

#[test]
fn every_format_gives_the_same_colours() {
    let picture = quarters(640, 320);
    let size = (640, 320);
    let inks: Vec<u8> = picture
        .pixels()
        .flat_map(|Rgb([r, g, b])| [255 - r, 255 - g, 255 - b, 0])
        .collect();
    let deep = ImageBuffer::from_fn(640, 320, |x, y| {
        Rgb(picture[(x, y)].0.map(|channel| u16::from(channel) * 257))
    });
    let mut indexed = Vec::new();
    let mut encoder = png::Encoder::new(&mut indexed, 640, 320);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette([RED, GREEN, BLUE, BLACK].concat());
    let indexes: Vec<u8> = (0..640 * 320)
        .map(|at| (at % 640 / 320 + 2 * (at / 640 / 160)) as u8)
        .collect();
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&indexes)
        .unwrap();
    let drawing = r#"<svg viewBox="0 0 2 2" preserveAspectRatio="none"><path d="M0 0H2V2H0z"/><path d="M0 0H1V1H0z" fill="red"/>
<path d="M1 0H2V1H1z" fill="lime"/><path d="M0 1H1V2H0z" fill="blue"/></svg>"#;
    let files = [
        ("cmyk.jpg", jpeg(&inks, size, ColorType::Cmyk, |_| ())),
        ("ycck.jpg", jpeg(&inks, size, ColorType::CmykAsYcck, |_| ())),
        (
            "progressive.jpeg",
            jpeg(&picture, size, ColorType::Rgb, |encoder| {
                encoder.set_progressive(true)
            }),
        ),
        ("deep.png", encoded(deep, ImageFormat::Png)),
        ("palette.png", indexed),
        ("a.webp", encoded(picture.clone(), ImageFormat::WebP)),
        ("b.gif", encoded(picture.clone(), ImageFormat::Gif)),
        (
            "really-jpeg.png",
            encoded(picture.clone(), ImageFormat::Jpeg),
        ),
        ("really-png.svg", encoded(picture.clone(), ImageFormat::Png)),
        ("really-svg.png", drawing.into()),
    ];
    in_both_modes(
        &gallery(PICTURE, &files.map(|(name, bytes)| (name.into(), bytes))),
        |cards| {
            assert_eq!(cards.len(), 10);
            cards.iter().for_each(assert_quarters);
        },
    );
}

/// Many times what its box needs, with sides that no reduction divides.
fn large_photos() -> Vec<(String, Vec<u8>)> {
    let picture = quarters(2805, 1403);
    let size = picture.dimensions();
    let sideways = imageops::rotate270(&picture);
    let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let inks = picture.pixels().flat_map(|Rgb([r, g, b])| [!r, !g, !b, 0]);
    let files = [
        jpeg(&picture, size, ColorType::Rgb, |encoder| {
            encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::R_4_2_0)
        }),
        jpeg(&picture, size, ColorType::Rgb, |encoder| {
            encoder.set_progressive(true)
        }),
        jpeg(
            &sideways,
            sideways.dimensions(),
            ColorType::Rgb,
            |encoder| encoder.add_app_segment(1, exif.into()).unwrap(),
        ),
        jpeg(
            &inks.collect::<Vec<_>>(),
            size,
            ColorType::CmykAsYcck,
            |_| (),
        ),
        encoded(
            GrayImage::from_pixel(size.0, size.1, [100].into()),
            ImageFormat::Jpeg,
        ),
    ];
    (0..)
        .map(|number| format!("{number}.jpg"))
        .zip(files)
        .collect()
}

#[test]
fn a_large_photo_is_shrunk_and_stays_in_place() {
    let files = large_photos();
    let sandbox = gallery(PICTURE, &files);
    in_both_modes(&sandbox, |cards| {
        for card in &cards[..4] {
            assert_quarters(card);
            card.assert_extent(GREEN, [30.0, 10.0, 50.0, 20.0], 0.3);
        }
        cards[4].assert_at(30.0, 20.0, [100; 3]);
    });
    let widths = |flags: &[&str]| -> Vec<i64> {
        sandbox.ok(&[&["build", "game", "--vector", "--only", "Ace"], flags].concat());
        let document = lopdf::Document::load_mem(&sandbox.read("output/game/main.pdf")).unwrap();
        let streams = document.objects.values().flat_map(|one| one.as_stream());
        streams
            .flat_map(|stream| stream.dict.get(b"Width")?.as_i64())
            .collect()
    };
    // Its 40 mm take 473 pixels at 300 DPI.
    assert_eq!(widths(&[]), [496]);
    assert_eq!(widths(&["--dpi", "600"]), [992]);
    assert_eq!(widths(&["--lossless"]), [2805]);
}

#[test]
fn damage_is_found_in_a_photo_that_is_decoded_small() {
    let grain = RgbImage::from_fn(2000, 1000, |x, y| Rgb([(x * y) as u8, x as u8, y as u8]));
    let whole = encoded(grain, ImageFormat::Jpeg);
    let holed = [&whole[..whole.len() / 3], &whole[whole.len() * 2 / 3..]].concat();
    let sandbox = gallery(PICTURE, &[("a.jpg".into(), holed)]);
    for flags in [
        &["check", "game"][..],
        &["build", "game"],
        &["build", "game", "--vector"],
    ] {
        let said = sandbox.refused(flags);
        assert!(said.contains("a.jpg is damaged"), "{flags:?}: {said}");
    }
}

#[test]
fn grey_stays_grey_and_the_card_shows_through_transparency() {
    let veil = RgbaImage::from_fn(640, 320, |x, _| {
        [255, 0, 0, [0, 128, 255, 255][x as usize / 160]].into()
    });
    let files = [
        (
            "grey.jpg".into(),
            encoded(
                GrayImage::from_pixel(640, 320, [100].into()),
                ImageFormat::Jpeg,
            ),
        ),
        ("veil.png".into(), encoded(veil, ImageFormat::Png)),
    ];
    in_both_modes(
        &gallery(
            &format!(r#"<rect width="60" height="40" fill="blue"/>{PICTURE}"#),
            &files,
        ),
        |cards| {
            cards[0].assert_at(30.0, 20.0, [100; 3]);
            for (x, color) in [(15.0, BLUE), (25.0, [128, 0, 127]), (40.0, RED)].iter() {
                cards[1].assert_at(*x, 20.0, *color);
            }
        },
    );
}

#[test]
fn a_picture_covers_fits_or_stretches_and_takes_its_boxs_corners() {
    let body = PICTURE.replace(
        "/>",
        r#" data-attr-data-fit="fit" data-attr-rx="round | default(0)"/>"#,
    );
    let rows = ["cover'", "contain'", "stretch'", "cover'\nround = 8"]
        .map(|fit| format!("art = 'a'\nfit = '{fit}"));
    let top_red = RgbImage::from_fn(600, 600, |_, y| if y < 120 { RED } else { BLUE }.into());
    let sandbox = with(
        deck(&body, &rows.each_ref().map(String::as_str)),
        "a.png",
        encoded(top_red, ImageFormat::Png),
    );
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(BLUE, [10.0, 10.0, 50.0, 30.0], 0.3);
        cards[1].assert_extent(RED, [20.0, 10.0, 40.0, 14.0], 0.3);
        cards[2].assert_extent(RED, [10.0, 10.0, 50.0, 14.0], 0.3);
        cards[0].assert_at(11.0, 11.0, BLUE);
        cards[3].assert_at(11.0, 11.0, WHITE);
    });
}

#[test]
fn names_are_found_however_they_were_typed() {
    let names = [
        r"'art\trolls\Épée.png'",
        r#""art\trolls/Épée.png""#,
        "'ART/Trolls/ÉPÉE.PNG'",
        "' trolls/épée '",
    ];
    let rows = names.map(|name| format!("art = {name}"));
    let sandbox = deck(PICTURE, &rows.each_ref().map(String::as_str));
    let sandbox = with(sandbox, "art/trolls/E\u{301}pe\u{301}e.png", plain_png(RED));
    in_both_modes(&sandbox, |cards| {
        cards
            .iter()
            .for_each(|card| card.assert_at(30.0, 20.0, RED))
    });
}

#[test]
fn what_is_said_about_pictures() {
    let one = |name: &str, bytes: &[u8]| gallery(PICTURE, &[(name.into(), bytes.into())]);
    let named = |name: &str| deck(PICTURE, &[&format!("art = '{name}'")]);
    let grain = RgbImage::from_fn(640, 320, |x, y| {
        Rgb([(x * y) as u8, (x * 7) as u8, (y * 13) as u8])
    });
    let [jpeg, png, webp, gif] = [
        ImageFormat::Jpeg,
        ImageFormat::Png,
        ImageFormat::WebP,
        ImageFormat::Gif,
    ]
    .map(|format| encoded(grain.clone(), format));
    let half = |bytes: &[u8]| bytes[..bytes.len() / 2].to_vec();
    let holed = |bytes: &[u8]| [&bytes[..bytes.len() / 3], &bytes[bytes.len() * 2 / 3..]].concat();
    let mut changed = png.clone();
    changed[png.len() / 2] ^= 1;
    let boxed = |body: String| with(deck(&body, &["art = 'a'"]), "a.png", &png);
    let in_text = deck(RULES, &["text = 'Gain a :sword:.'"]);
    let said = transcript([
        ("missing", named("troll.png")),
        ("misspelt", with(named("trol"), "art/troll.png", &png)),
        ("another ending", with(named("ox.jpeg"), "art/ox.png", &png)),
        ("not named", named("")),
        ("a link", named("https://example.com/troll.png")),
        (
            "in two folders",
            with(
                with(named("bolt"), "art/bolt.png", &png),
                "icons/bolt.png",
                &png,
            ),
        ),
        (
            "named as a built-in icon is",
            with(in_text, "art/sword.png", &png),
        ),
        (
            "blurry",
            one("a.png", &encoded(quarters(100, 50), ImageFormat::Png)),
        ),
        ("half a JPEG", one("a.jpg", &half(&jpeg))),
        ("a JPEG with its middle gone", one("a.jpg", &holed(&jpeg))),
        ("half a PNG", one("a.png", &half(&png))),
        ("a PNG with one bit changed", one("a.png", &changed)),
        ("half a WebP", one("a.webp", &half(&webp))),
        ("half a GIF", one("a.gif", &half(&gif))),
        ("empty", one("a.png", b"")),
        (
            "from an iPhone",
            one("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0"),
        ),
        (
            "a web page",
            one("a.jpg", b"<!DOCTYPE html><html><body><svg/></body></html>"),
        ),
        (
            "not fetched",
            one("a.png", b"version https://git-lfs.github.com/spec/v1\n"),
        ),
        ("something else", one("a.png", b"Hello")),
        (
            "embedded and damaged",
            deck(
                r#"<image width="9" height="9" href="data:image/png;base64,?"/>"#,
                &[""],
            ),
        ),
        (
            "an SVG with no size",
            one("a.svg", br#"<svg><circle r="5"/></svg>"#),
        ),
        ("inside itself", named("card.svg")),
        (
            "a box with no size",
            boxed(PICTURE.replace(" width=\"40\"", "")),
        ),
        (
            "a box off the piece",
            boxed(PICTURE.replace("y=\"10\"", "y=\"100\"")),
        ),
    ]);
    assert_snapshot!(said);
}
