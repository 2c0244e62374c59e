//! Artwork that already has bleed, and scans as people keep them.

use image::{ImageFormat, Rgb, RgbImage};
use lopdf::Document;

use crate::one_deck::{BLUE, RED, cards, deck, encoded, with};
use crate::overrides::colors;
use crate::sandbox::Sandbox;
use crate::{placed, seen};

const PDF: &str = "output/proxy.pdf";

/// A blue card inside a red margin of that many pixels.
fn with_margin(width: u32, height: u32, margin: u32) -> Vec<u8> {
    let pixel = |x, y| {
        let is_card =
            (margin..width - margin).contains(&x) && (margin..height - margin).contains(&y);
        Rgb(if is_card { BLUE } else { RED })
    };
    encoded(RgbImage::from_fn(width, height, pixel), ImageFormat::Png)
}

/// The colour at each of `points`, in millimetres from the first card's corner.
fn printed(sandbox: &Sandbox, points: &[(f32, f32)]) -> Vec<[u8; 3]> {
    let face = &placed::pages(&Document::load_mem(&sandbox.read(PDF)).unwrap())[0].faces[0];
    let page = &seen::pages(sandbox.read(PDF), 254.0)[0];
    let color = |(x, y): &(f32, f32)| {
        let (x, y) = face.at(*x, *y);
        page[((x * 10.0) as u32, (y * 10.0) as u32)]
            .0
            .map(|channel| if channel > 127 { 255 } else { 0 })
    };
    points.iter().map(color).collect()
}

#[track_caller]
fn assert_cut_at_the_margin(sandbox: &Sandbox) {
    let inside = [(0.3, 40.0), (63.2, 40.0), (30.0, 0.3), (30.0, 88.6)];
    let outside = [(-0.3, 40.0), (63.8, 40.0), (30.0, -0.3), (30.0, 89.2)];
    assert_eq!(printed(sandbox, &inside), [BLUE; 4]);
    assert_eq!(printed(sandbox, &outside), [RED; 4]);
}

#[test]
fn a_scan_with_bleed_is_cut_inside_it() {
    for (width, height, margin) in [
        (822, 1122, 36),
        (816, 1110, 36),
        (550, 750, 25),
        (1122, 822, 36),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("scans/Otter.png", with_margin(width, height, margin));
        let said = sandbox.ok(&["proxy", "--from", "scans", "--strict"]).stderr;
        assert!(said.contains("about 3mm of bleed"), "{said}");
        assert_cut_at_the_margin(&sandbox);
    }
}

#[test]
fn a_stated_bleed_settles_a_doubt() {
    let sandbox = Sandbox::new();
    sandbox.write("scans/Otter.png", with_margin(540, 743, 16));
    let said = sandbox.ok(&["proxy", "--from", "scans"]).stderr;
    assert!(
        said.contains("warning: pictures such as this may have 2mm of bleed"),
        "{said}"
    );
    assert_eq!(printed(&sandbox, &[(0.5, 40.0)]), [RED]);

    assert_eq!(
        sandbox
            .ok(&["proxy", "--from", "scans", "--bleed", "2mm"])
            .stderr,
        ""
    );
    assert_cut_at_the_margin(&sandbox);

    sandbox.write("scans/Otter.png", with_margin(822, 1122, 36));
    assert_eq!(
        sandbox
            .ok(&["proxy", "--from", "scans", "--bleed", "0mm"])
            .stderr,
        ""
    );
    assert_eq!(printed(&sandbox, &[(2.0, 40.0)]), [RED]);

    sandbox.write("scans/Otter.png", with_margin(750, 1050, 1));
    let said = sandbox
        .ok(&["proxy", "--from", "scans", "--bleed", "3mm"])
        .stderr;
    assert!(
        said.contains("the shape of the piece without bleed"),
        "{said}"
    );
    let said = sandbox.refused(&["proxy", "--from", "scans", "--bleed", "3in"]);
    assert!(said.contains("from 0 to 25 mm"), "{said}");
}

#[test]
fn a_shops_export_prints_as_the_cards_that_it_was_made_from() {
    let body = r##"<rect x="-4" y="-4" width="72" height="97" fill="#f00"/><rect width="63.5" height="88.9" fill="#00f"/>"##;
    let sandbox = deck(body, &[""]);
    sandbox.ok(&["export", "game", "--to", "mpc"]);
    sandbox.ok(&[
        "proxy",
        "--from",
        "output/game/mpc",
        "--back",
        "none",
        "--strict",
    ]);
    assert_cut_at_the_margin(&sandbox);
}

#[test]
fn a_template_with_bleed_is_drawn_at_its_true_size() {
    let page = |root: &str, unit: f32, margin: f32| {
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" {root}><rect width="100%" height="100%" fill="#f00"/>
<g transform="scale({unit}) translate({margin} {margin})"><rect width="63.5" height="88.9" fill="#fff"/>
<rect x="2" y="2" width="59.5" height="84.9" fill="#00f"/></g></svg>"##
        )
    };
    let pages = [
        page(
            r#"width="2.75in" height="3.75in" viewBox="0 0 825 1125""#,
            300.0 / 25.4,
            3.175,
        ),
        page(r#"viewBox="0 0 198 270""#, 72.0 / 25.4, 3.175),
        page(
            r#"width="73.5mm" height="98.9mm" viewBox="0 0 73.5 98.9""#,
            1.0,
            5.0,
        ),
    ];
    for svg in pages {
        let sandbox = with(deck("", &[""]), "card.svg", &svg);
        let card = &cards(&sandbox, &[])[0];
        card.assert_extent(BLUE, [2.0, 2.0, 61.5, 86.9], 0.25);
        sandbox.write("scans/Otter.svg", &svg);
        sandbox.ok(&["proxy", "--from", "scans", "--strict"]);
        assert_eq!(printed(&sandbox, &[(-0.3, 40.0), (2.3, 40.0)]), [RED, BLUE]);
    }
}

#[test]
fn a_set_can_state_the_bleed_of_square_artwork() {
    let sandbox = Sandbox::new();
    sandbox.write("game/tile.png", with_margin(700, 700, 50));
    sandbox.write(
        "game/game.toml",
        "[[tiles]]\nid = 't'\nbleed = '5mm'\ntemplate = 'tile.png'\nback = 'plain-back.svg'\n[[tiles.tile]]\nname = 'A'",
    );
    assert_eq!(sandbox.ok(&["export", "game", "--to", "png"]).stderr, "");
    let tile = image::open(sandbox.path("output/game/png/t/a-front.png"))
        .unwrap()
        .into_rgb8();
    assert_eq!(tile[(3, 3)].0, BLUE);
}

#[test]
fn white_corners_take_the_colour_of_the_border() {
    let scan = |border: [u8; 3]| {
        let pixel = |x: u32, y: u32| {
            let past = |at: u32, side: u32| (36.0 - at.min(side - 1 - at) as f32).max(0.0);
            let is_card = past(x, 745).hypot(past(y, 1040)) < 36.0;
            let is_border = x.min(744 - x).min(y).min(1039 - y) < 40;
            Rgb(if !is_card {
                [250; 3]
            } else if is_border {
                border
            } else {
                RED
            })
        };
        let sandbox = Sandbox::new();
        sandbox.write(
            "scans/Otter.jpg",
            encoded(RgbImage::from_fn(745, 1040, pixel), ImageFormat::Jpeg),
        );
        sandbox.ok(&[
            "proxy",
            "--from",
            "scans",
            "--gap",
            "4mm",
            "--strict",
            "--lossless",
        ]);
        printed(
            &sandbox,
            &[
                (0.2, 0.2),
                (-1.0, 0.3),
                (63.3, 0.2),
                (64.5, 89.9),
                (0.2, 88.7),
                (4.0, 4.0),
            ],
        )
    };
    assert_eq!(scan(BLUE), [BLUE, BLUE, BLUE, BLUE, BLUE, RED]);
    assert_eq!(scan([250; 3])[..5], [[255; 3]; 5]);
}

/// Prints a folder of those files, each in a grey of its own. Returns the numbers of the files in
/// the order that they are printed, fronts and then backs, and what was said.
fn order(files: &[&str], flags: &[&str]) -> (Vec<u8>, String) {
    let sandbox = Sandbox::new();
    for (number, name) in (0u8..).zip(files) {
        let picture = RgbImage::from_pixel(375, 525, Rgb([number * 10; 3]));
        sandbox.write(
            &format!("scans/{name}.png"),
            encoded(picture, ImageFormat::Png),
        );
    }
    let ran = sandbox.ok(&[&["proxy", "--from", "scans", "--dpi", "30"], flags].concat());
    let numbers = colors(&sandbox, PDF).into_iter().map(|color| color[0] / 10);
    (numbers.collect(), ran.stderr)
}

#[test]
fn scans_are_sorted_as_people_count() {
    assert_eq!(order(&["card 10", "Card 2", "card 1"], &[]).0, [2, 1, 0]);
}

#[test]
fn a_common_back_is_found_however_it_is_named() {
    for back in [
        "back",
        "deck-back",
        "back_red",
        "Backside",
        "zz_back",
        "CardBack2",
        "pond_card_back",
        "backs/logo",
        "Card Backs/pond",
        "Rückseite",
        "00 back",
    ] {
        assert_eq!(
            order(&["Heron", "Otter", back], &[]).0,
            [0, 1, 2, 2],
            "{back}"
        );
    }
    assert_eq!(order(&["front/Heron", "back/pond"], &[]).0, [0, 1]);
    let two_decks = ["blue/1", "red/1", "back_red", "back_blue"];
    assert_eq!(order(&two_decks, &[]).0, [0, 1, 3, 2]);
}

#[test]
fn a_cards_own_back_is_found_however_it_is_named() {
    for pair in [
        ["OtterFront", "OtterBack"],
        ["otter_F", "otter_B"],
        ["fronts/Otter_front", "backs/Otter_back"],
        ["Card Fronts/Otter", "Card Backs/Otter"],
        ["front01", "back01"],
        ["card_front_01", "card_back_01"],
        ["Orc[face,2]", "Orc[back,2]"],
        ["fronts/heroes/orc", "backs/heroes/orc"],
        ["Monster Fronts/orc", "Monster Backs/orc"],
        ["items/orc", "item_backs/logo"],
        ["orcfront", "orcback"],
        ["Orc_obverse", "Orc_reverse"],
        ["Otter", "Otter (back)"],
    ] {
        assert_eq!(order(&pair, &[]).0, [0, 1], "{pair:?}");
        assert_eq!(order(&pair, &["--back", "none"]).0, [0], "{pair:?}");
    }
}

#[test]
fn no_back_is_a_front_or_left_out_in_silence() {
    let files = ["heron", "pond_back"];
    let (printed, said) = order(&files, &[]);
    assert_eq!(printed, [0, 1]);
    assert!(
        said.contains("warning: pictures such as this are printed as cards"),
        "{said}"
    );
    assert_eq!(
        order(&files, &["--back", "scans/pond_back.png"]),
        (vec![0, 1], String::new())
    );

    for files in [
        ["back", "elf", "elff_back"],
        ["elf", "orc", "playerback"],
        ["elf", "orc", "reverse"],
        ["01a", "01b", "02a"],
    ] {
        assert!(
            order(&files, &[]).1.contains("could mean backs"),
            "{files:?}"
        );
    }
    assert_eq!(
        order(&["Back Alley/cat", "Plan B", "Rear Guard"], &[]),
        (vec![0, 1, 2], String::new())
    );

    let (printed, said) = order(&["heron", "backs/one", "backs/two"], &[]);
    assert_eq!(printed, [0]);
    assert!(said.contains("it is not clear whose"), "{said}");
}

#[test]
fn a_picture_that_does_not_suit_its_place_is_told_of() {
    let body = r#"<rect width="63.5" height="88.9" data-image="art.png"/>"#;
    let said = with(deck(body, &[""]), "art.png", with_margin(822, 1122, 36))
        .ok(&["check", "game"])
        .stderr;
    assert!(
        said.contains("bleed, which is printed inside the cut"),
        "{said}"
    );
    let said = with(
        deck("", &["back = 'wide.png'"]),
        "wide.png",
        with_margin(1050, 750, 1),
    )
    .ok(&["check", "game"])
    .stderr;
    assert!(said.contains("its edges are cut off"), "{said}");
}
