//! Text that cannot be read, and what low ink keeps.

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::Value;

use crate::one_deck::{cards, deck, encoded, with};
use crate::sandbox::Sandbox;

const TITLE: &str = r#"title = "Captain of the Guard""#;
const NAVY: &str = r#"<rect width="63.5" height="88.9" fill="navy"/>"#;
const PHOTO: &str = r#"<rect width="63.5" height="30" data-image="art.png" data-fit="stretch"/>"#;

fn title(attributes: &str) -> String {
    format!(r#"<text x="5" y="12" font-size="5" {attributes}>{{{{ title }}}}</text>"#)
}

/// The codes of all that `check` finds.
fn codes(sandbox: &Sandbox) -> Vec<String> {
    let report: Value =
        serde_json::from_str(&sandbox.run(&["check", "game", "--json"]).stdout).unwrap();
    let problems = report["problems"].as_array().unwrap().iter();
    problems
        .map(|problem| problem["code"].as_str().unwrap().to_owned())
        .collect()
}

/// A grainy picture whose grey goes from `left` to `right`.
fn grainy(left: i32, right: i32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let grain = (x * 7919 + y * 104_729 + x * y * 31) % 41;
        let grey = left + (right - left) * x as i32 / 750 + grain as i32 - 20;
        Rgb([grey.clamp(0, 255) as u8; 3])
    };
    encoded(RgbImage::from_fn(750, 354, pixel), ImageFormat::Png)
}

#[test]
fn a_letter_that_does_not_show_is_found_on_any_ground() {
    let white = title(r#"fill="white""#);
    let fade = r#"<linearGradient id="g"><stop/><stop offset=".5" stop-color="white"/></linearGradient>
<rect width="63.5" height="20" fill="url(#g)"/>"#;
    let cases = [
        (
            "red on green",
            r#"<rect width="60" height="20" fill="green"/>"#.to_owned()
                + &title(r##"fill="#d00""##),
        ),
        (
            "on a thick rule",
            r#"<path d="M0 10.8H60" stroke="black" stroke-width="1.6"/>"#.to_owned() + &title(""),
        ),
        (
            "eaten by its outline",
            NAVY.to_owned() + &title(r#"fill="white" stroke="black""#),
        ),
        (
            "off its banner",
            r#"<rect width="30" height="20" fill="navy"/>"#.to_owned() + &white,
        ),
        ("on a gradient", format!("{fade}{white}")),
        (
            "on a clone",
            format!(
                r##"<defs><rect id="r" width="60" height="20"/></defs><use href="#r"/>{}"##,
                title("")
            ),
        ),
        (
            "in a see-through group",
            format!(r#"<g opacity=".9">{NAVY}{}</g>"#, title("")),
        ),
        (
            "with an outline of the same colour",
            title(r#"fill="white" stroke="white" stroke-width=".2""#),
        ),
        (
            "with a shadow of the same colour",
            title(r#"fill="white" dx=".2""#) + &white,
        ),
    ];
    for (case, body) in cases {
        assert_eq!(codes(&deck(&body, &[TITLE])), ["low-contrast"], "{case}");
    }
    let on_photo = |ink: &str, left, right| {
        let body = PHOTO.to_owned() + &title(&format!(r#"fill="{ink}""#));
        codes(&with(deck(&body, &[TITLE]), "art.png", grainy(left, right)))
    };
    assert_eq!(on_photo("white", 0, 400), ["low-contrast"]);
    assert_eq!(on_photo("#808080", 128, 128), ["low-contrast"]);
    assert!(on_photo("white", 0, 120).is_empty());
}

#[test]
fn the_faint_letters_are_named() {
    let body = r#"<rect width="26.2" height="20"/>"#.to_owned() + &title(r#"fill="white""#);
    let said = deck(&body, &[TITLE]).ok(&["check", "game"]).stderr;
    assert!(said.contains("`the Guard` is #ffffff on #ffffff"), "{said}");
}

#[test]
fn a_letter_is_hidden_by_whatever_is_drawn_over_it() {
    let plain = title("");
    let mask = r#"<mask id="m"><rect width="25" height="20" fill="white"/></mask>"#;
    for (case, body) in [
        (
            "a thick line",
            format!(r#"{plain}<path d="M30 11H60" stroke="red" stroke-width="4"/>"#),
        ),
        (
            "a clone",
            format!(
                r##"{plain}<defs><rect id="r" width="9" height="20"/></defs><use x="30" href="#r"/>"##
            ),
        ),
        ("a mask", format!(r#"{mask}<g mask="url(#m)">{plain}</g>"#)),
    ] {
        assert_eq!(codes(&deck(&body, &[TITLE])), ["text-hidden"], "{case}");
    }
    let under_png = |is_solid: fn(u32) -> bool| {
        let pixel = |_, y| Rgba([200, 0, 0, if is_solid(y) { 255 } else { 0 }]);
        let art = encoded(RgbaImage::from_fn(750, 354, pixel), ImageFormat::Png);
        codes(&with(
            deck(&format!("{plain}{PHOTO}"), &[TITLE]),
            "art.png",
            art,
        ))
    };
    assert_eq!(under_png(|y| y > 0), ["text-hidden"]);
    assert!(under_png(|y| y > 200).is_empty());
}

#[test]
fn texts_of_any_sizes_may_not_meet() {
    let beside = |cost: &str| codes(&deck(&(title("") + cost), &[TITLE]));
    for x in [21, 23, 26, 34, 36] {
        let small = format!(r#"<text x="{x}" y="12" font-size="5">5</text>"#);
        assert_eq!(beside(&small), ["text-overlap"], "at {x}");
    }
    assert_eq!(
        beside(r#"<text x="30" y="17" font-size="18" fill="red">58</text>"#),
        ["text-overlap"]
    );
    assert!(beside(r#"<text x="5" y="16.6" font-size="5">Talk Half Bold</text>"#).is_empty());
    assert!(beside(r#"<text x="48" y="17" font-size="18">5</text>"#).is_empty());
}

#[test]
fn shadows_outlines_and_tints_raise_no_alarm() {
    let shadow = r#"<filter id="f"><feDropShadow dx=".2" dy=".2" stdDeviation=".1"/></filter>"#;
    let glow = r#"<filter id="f"><feGaussianBlur stdDeviation=".6"/></filter>"#;
    let white = title(r#"fill="white""#);
    let gold = r#"<linearGradient id="g"><stop stop-color="gold"/><stop offset="1" stop-color="orange"/></linearGradient>"#;
    for (case, body) in [
        (
            "a copy as a shadow",
            title(r#"transform="translate(.25 .25)""#) + &white,
        ),
        (
            "a dark shadow on a dark ground",
            format!("{NAVY}{}{white}", title(r#"dx=".3""#)),
        ),
        (
            "a filter's shadow",
            shadow.to_owned() + &title(r#"fill="white" filter="url(#f)""#),
        ),
        (
            "a glow",
            format!(
                "{glow}{NAVY}{}{white}",
                title(r#"fill="blue" filter="url(#f)""#)
            ),
        ),
        (
            "an outline",
            title(r#"fill="white" stroke="black" stroke-width=".15""#),
        ),
        (
            "an outline alone",
            title(r#"fill="none" stroke="black" stroke-width=".15""#),
        ),
        (
            "a fat outline",
            title(r#"fill="white" stroke="black" stroke-width="1.5" paint-order="stroke""#),
        ),
        (
            "a gradient",
            format!("{gold}{NAVY}{}", title(r#"fill="url(#g)""#)),
        ),
        (
            "a watermark",
            format!(r#"<g opacity=".1">{}</g>"#, title("")),
        ),
        (
            "a line through it",
            title("") + r#"<path d="M4 10.8H60" stroke="red" stroke-width=".3"/>"#,
        ),
        (
            "a texture over it",
            title("")
                + r#"<rect width="63.5" height="30" fill="wheat" style="mix-blend-mode:multiply"/>"#,
        ),
    ] {
        assert_eq!(codes(&deck(&body, &[TITLE])), [""; 0], "{case}");
    }
}

#[test]
fn a_build_says_which_pieces_it_had_no_time_to_look_at() {
    let body = format!(r#"<g opacity=".9">{}</g>"#, title(""));
    let sandbox = deck(
        &body,
        &["each = { n = '1..40' }\nid = 'c{{ n }}'\ntitle = 'No. {{ n }}'"],
    );
    let said = sandbox.ok(&["build", "game", "--dpi", "30"]).stderr;
    assert!(
        said.contains("was not compared with what is behind it"),
        "{said}"
    );
    assert_eq!(sandbox.ok(&["check", "game"]).stderr, "");
    assert_eq!(
        sandbox
            .ok(&["build", "game", "--dpi", "30", "--strict"])
            .stderr,
        ""
    );
}

#[test]
fn low_ink_keeps_filled_pips_darker_than_hollow_ones() {
    let pips = |filled: &str, hollow: &str| {
        format!(
            r#"<circle cx="10" cy="30" r="3" {filled}/><circle cx="20" cy="30" r="3" {hollow}/>"#
        )
    };
    let clones = r##"<defs><circle id="on" r="3" fill="white"/><circle id="off" r="3" fill="navy" stroke="white"/></defs>
<use href="#on" x="10" y="30"/><use href="#off" x="20" y="30"/>"##;
    let ring = r#"<circle cx="20" cy="30" r="2.4" fill="navy"/>"#;
    for body in [
        pips("", r#"fill="white" stroke="black" stroke-width=".3""#),
        NAVY.to_owned()
            + &pips(
                r#"fill="white""#,
                r#"fill="navy" stroke="white" stroke-width=".3""#,
            ),
        NAVY.to_owned() + &pips(r#"fill="gold""#, r#"fill="black""#),
        NAVY.to_owned() + &pips(r#"fill="white""#, r#"fill="white""#) + ring,
        NAVY.to_owned() + clones,
        NAVY.replace("navy", "orange")
            + &pips(r#"fill="white""#, r#"fill="orange" stroke="white""#),
    ] {
        let card = &cards(&deck(&body, &[""]), &["--low-ink"])[0];
        assert!(card.at(10.0, 30.0)[2] < 190, "{body}");
        assert_eq!(card.at(20.0, 30.0), [255; 3], "{body}");
    }
}

#[test]
fn low_ink_keeps_white_symbols_and_lines() {
    let pixel = |x, _| Rgba([255, 255, 255, if x < 100 { 255 } else { 0 }]);
    let symbol = encoded(RgbaImage::from_fn(200, 200, pixel), ImageFormat::Png);
    let body = format!(
        r#"{NAVY}<rect x="10" y="10" width="10" height="10" data-image="symbol.png"/>
<path d="M10 40H50" stroke="white" stroke-width="2" fill="none"/>"#
    );
    let sandbox = with(deck(&body, &[""]), "symbol.png", symbol);
    for mode in [&["--low-ink"][..], &["--low-ink", "--vector"]] {
        let card = &cards(&sandbox, mode)[0];
        assert!(card.at(12.0, 15.0)[0] < 200, "the symbol is gone");
        assert_eq!(card.at(18.0, 15.0), [255; 3]);
        assert!(card.at(30.0, 40.0)[0] < 220, "the line is gone");
    }
}

#[test]
fn low_ink_warns_of_pieces_that_only_colour_tells_apart() {
    let body = r#"<g data-fill="suit"><rect width="63.5" height="88.9"/></g>
<text x="5" y="12" font-size="5" fill="white">{{ rank }}</text>"#;
    let rows = [
        "suit = 'red'\nrank = 5",
        "suit = 'blue'\nrank = 5",
        "suit = 'blue'\nrank = 6",
    ];
    let said = deck(body, &rows)
        .ok(&["build", "game", "--low-ink", "--dpi", "30"])
        .stderr;
    assert!(
        said.contains("differ only in colour") && said.contains("Bard"),
        "{said}"
    );
    assert!(!said.contains("Crow"), "{said}");
}

#[test]
fn text_on_a_curve_is_judged_where_its_letters_fall() {
    let curved = |under: &str, fill: &str, over: &str| {
        let body = format!(
            r##"{under}<defs><path id="arc" d="M8 40A24 24 0 0 1 56 40"/></defs>
<text font-size="5" fill="{fill}"><textPath href="#arc">{{{{ title }}}}</textPath></text>{over}"##
        );
        codes(&deck(&body, &[TITLE]))
    };
    let left = r#"<rect width="30" height="50" fill="navy"/>"#;
    assert!(curved(NAVY, "white", "").is_empty());
    assert_eq!(curved(left, "white", ""), ["low-contrast"]);
    assert_eq!(curved("", "black", left), ["text-hidden"]);
    let number = |y: u8| format!(r#"<text x="26" y="{y}" font-size="12">58</text>"#);
    assert_eq!(curved("", "black", &number(20)), ["text-overlap"]);
    assert!(curved("", "black", &number(36)).is_empty());
}

#[test]
fn low_ink_keeps_dim_symbols_paler_and_prints_a_shadowed_text_once() {
    let body = format!(
        r##"{NAVY}<rect x="5" y="25" width="10" height="10" data-image="'heart'" fill="white"/>
<rect x="25" y="25" width="10" height="10" data-image="'heart'" fill="#44a"/>
<text x="5" y="60" font-size="14" fill="white">■<tspan x="25" fill="#44a">■</tspan></text>"##
    );
    let card = &cards(&deck(&body, &[""]), &["--low-ink"])[0];
    for y in [30.0, 56.0] {
        let [lit, dim] = [10.0, 30.0].map(|x| card.at(x, y)[1]);
        assert!(
            lit < 100 && (150..240).contains(&dim),
            "{lit} and {dim} at {y}"
        );
    }
    let white = title(r#"fill="white""#);
    let shadowed = format!("{NAVY}{white}{}", title(r#"fill="gold" dx=".3" dy=".3""#));
    let [one, two] = [NAVY.to_owned() + &white, shadowed]
        .map(|body| cards(&deck(&body, &[TITLE]), &["--low-ink"]));
    assert!(one == two, "both copies are printed");
}
