//! A picture's focus and zoom.

use crate::sandbox::Sandbox;
use crate::seen;
use crate::words::{assert_has, game, printed};

/// Red over green over blue, with a yellow stripe down its right side.
const TALL: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 30">
  <path d="M0 0h10v10H0z" fill="red"/><path d="M0 10h10v10H0z" fill="lime"/>
  <path d="M0 20h10v10H0z" fill="blue"/><path d="M8 0h2v30H8z" fill="yellow"/></svg>"#;

fn with_picture(csv: &str, source: Option<&str>) -> Sandbox {
    let body = source.map(|source| {
        format!(r#"<rect x="9" y="9" width="40" height="30" data-image="{source}"/>"#)
    });
    let sandbox = game("", csv, body.as_deref());
    sandbox.write("game/art/tall.svg", TALL);
    sandbox
}

/// The colours of the picture that are on the card.
fn in_view(sandbox: &Sandbox) -> Vec<&'static str> {
    let said = sandbox
        .ok(&["build", "game", "--strict", "--vector"])
        .stderr;
    assert_eq!(said, "");
    let page = &seen::pages(sandbox.read("output/game/main.pdf"), 50.0)[0];
    let colors = [
        ("red", [255, 0, 0]),
        ("green", [0, 255, 0]),
        ("blue", [0, 0, 255]),
        ("yellow", [255, 255, 0]),
    ];
    let shown = colors
        .into_iter()
        .filter(|(_, color)| page.pixels().any(|pixel| pixel.0 == *color));
    shown.map(|(name, _)| name).collect()
}

#[test]
fn focus_and_zoom_choose_what_any_field_shows() {
    let view = |csv, source| in_view(&with_picture(csv, Some(source)));
    assert_eq!(
        view("Name,Art,Art Focus\nA,tall,top\n", "art"),
        ["red", "yellow"]
    );
    assert_eq!(view("Name,Art,Art Zoom\nA,tall,200%\n", "art"), ["green"]);
    let csv = "Name,Mug,Mug Focus,Mug Zoom\nA,tall,0% 100%,1.5\n";
    assert_eq!(view(csv, "mug ~ '.svg'"), ["blue"]);
    assert_eq!(
        view("Name,Art Focus\nTall,bottom\n", "id"),
        ["blue", "yellow"]
    );
}

#[test]
fn the_built_in_card_uses_them_and_does_not_print_them() {
    for stem in ["Image", "Art"] {
        let csv = format!("Name,Image,{stem} Focus,{stem} Zoom\nA,tall.svg,top left,2\n");
        let sandbox = with_picture(&csv, None);
        assert_eq!(in_view(&sandbox), ["red"]);
        assert!(!printed(&sandbox, "main").contains("Zoom"));
    }
}

#[test]
fn they_reach_the_built_in_games() {
    let sandbox = Sandbox::new();
    let sides = |text: &str| {
        sandbox.write("mine.toml", format!("[cache.bayonet]\n{text}"));
        let what = [
            "export",
            "sewers-of-luna",
            "--only",
            "bayonet",
            "--with",
            "mine.toml",
        ];
        sandbox.ok(&[&what[..], &["--to", "png", "--dpi", "40", "--strict"]].concat());
        let folder = "output/sewers-of-luna/png/cache";
        sandbox.read(&format!("{folder}/bayonet-front.png"))
    };
    assert!(sides("art_zoom = 2") != sides("count = 1"));
}

#[test]
fn a_bad_value_is_an_error_and_a_deep_crop_a_note() {
    let sandbox = with_picture("Name,Art,Art Focus,Art Zoom\nA,tall,face,0\n", Some("art"));
    let said = sandbox.refused(&["check", "game"]);
    assert_has(
        &said,
        &[
            "`face` is not a point",
            "zoom cannot be `0`",
            "row 2, column D",
        ],
    );

    let sandbox = with_picture("Name,Art\nA,tall\n", Some("art"));
    let said = sandbox.ok(&["check", "game", "--strict"]).stderr;
    assert_has(
        &said,
        &["note: more than a third", "the middle 25%", "art_focus"],
    );
    let ornament = with_picture("Name,Art\nA,tall\n", Some("art\" aria-hidden=\"true"));
    assert_eq!(ornament.ok(&["check", "game"]).stderr, "");
}
