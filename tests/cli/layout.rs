//! Stacks, panels, shared sizes, and text in and round shapes, measured on the printed card.

use insta::assert_snapshot;
use lopdf::Document;
use serde_json::Value;

use crate::one_deck::{BLACK, BLUE, Card, GREEN, RED, cards, deck, in_both_modes, transcript};
use crate::sandbox::Sandbox;

const A: &str = r##"<rect x="20" y="40" width="10" height="6" fill="#f00"/>"##;
const B: &str = r##"<rect x="3" y="3" width="4" height="8" fill="#00f"/>"##;
const ROOM: &str = r#"<defs><rect id="room" x="10" y="10" width="40" height="60"/></defs>"#;

fn card(body: &str, row: &str) -> Card {
    cards(&deck(body, &[row]), &[]).remove(0)
}

fn sentences(count: usize) -> String {
    format!("text = \"{}\"", "Draw two cards. ".repeat(count))
}

/// The size in points of each text that was shrunk.
fn shrunk(sandbox: &Sandbox, flags: &[&str]) -> Vec<f64> {
    let said = sandbox
        .ok(&[&["check", "game", "--json"], flags].concat())
        .stdout;
    let report: Value = serde_json::from_str(&said).unwrap();
    let texts = report["shrunk"].as_array().unwrap().iter();
    texts.map(|text| text["to_pt"].as_f64().unwrap()).collect()
}

#[test]
fn a_stack_runs_in_each_direction_from_its_first_child() {
    for (settings, second) in [
        (r#"data-stack="down""#, [3.0, 48.0, 7.0, 56.0]),
        (
            r#"data-stack="up" data-align="start""#,
            [20.0, 30.0, 24.0, 38.0],
        ),
        (
            r#"data-stack="right" data-align="center""#,
            [32.0, 39.0, 36.0, 47.0],
        ),
        (
            r#"data-stack="left" data-align="end""#,
            [14.0, 38.0, 18.0, 46.0],
        ),
        (
            r#"data-stack="down" data-align="stretch""#,
            [20.0, 48.0, 30.0, 56.0],
        ),
    ] {
        let hidden = r#"<rect width="30" height="30" data-if="absent"/><text>{{ "" }}</text>"#;
        let card = card(
            &format!(r#"<g {settings} data-gap="2">{A}{hidden}{B}</g>"#),
            "",
        );
        card.assert_extent(RED, [20.0, 40.0, 30.0, 46.0], 0.25);
        card.assert_extent(BLUE, second, 0.25);
    }
}

#[test]
fn a_stack_moves_the_copies_of_a_repeat() {
    let pips = A.replace("<rect", r#"<rect data-repeat="3""#);
    let card = card(
        &format!(r#"<g data-stack="right" data-gap="1">{pips}</g>"#),
        "",
    );
    card.assert_extent(RED, [20.0, 40.0, 52.0, 46.0], 0.25);
}

#[test]
fn spare_room_goes_where_the_stack_says() {
    for (justify, first, second) in [
        ("center", 33.0, 39.0),
        ("end", 56.0, 62.0),
        ("spread", 10.0, 62.0),
    ] {
        let stack = r#"data-stack="down" data-limit="url(#room)" data-align="end""#;
        let card = card(
            &format!(r#"{ROOM}<g {stack} data-justify="{justify}">{A}{B}</g>"#),
            "",
        );
        card.assert_extent(RED, [40.0, first, 50.0, first + 6.0], 0.25);
        card.assert_extent(BLUE, [46.0, second, 50.0, second + 8.0], 0.25);
    }
}

#[test]
fn stacks_nest_inside_scaled_groups() {
    let body = format!(
        r##"<g transform="scale(.5)" data-stack="down" data-gap="1mm" data-align="start">
<g data-stack="right" data-gap="4">{A}{B}</g><circle r="5" fill="#0f0" transform="scale(2)"/></g>"##
    );
    let card = card(&body, "");
    card.assert_extent(BLUE, [17.0, 1.5, 19.0, 5.5], 0.25);
    card.assert_extent(GREEN, [10.0, 24.0, 20.0, 34.0], 0.3);
}

#[test]
fn a_panel_hugs_its_text_and_the_picture_takes_the_rest() {
    let body = format!(
        r##"{ROOM}<g data-stack="down" data-gap="2" data-limit="url(#room)" data-align="start">
<rect width="40" height="10" fill="#f00" data-grow=""/>
<g><rect data-hug="1 2" fill="#0f0"/><text style="font-size:4px;line-height:1.25;inline-size:36">{{{{ text }}}}</text></g></g>"##
    );
    let rows = [
        r#"text = "One""#,
        r#"text = "One\nTwo\nThree""#,
        r#"text = """#,
    ];
    in_both_modes(&deck(&body, &rows), |cards| {
        cards[0].assert_extent(GREEN, [10.0, 63.0, 50.0, 70.0], 0.25);
        cards[0].assert_extent(RED, [10.0, 10.0, 50.0, 61.0], 0.25);
        cards[1].assert_extent(GREEN, [10.0, 53.0, 50.0, 70.0], 0.25);
        cards[1].assert_extent(RED, [10.0, 10.0, 50.0, 51.0], 0.25);
        assert_eq!(cards[2].extent(GREEN), None);
        cards[2].assert_extent(RED, [10.0, 10.0, 50.0, 70.0], 0.25);
    });
}

#[test]
fn any_shape_can_hug() {
    for (shape, extent) in [
        (
            r#"<rect x="5" width="50" height="1" data-hug="1 auto 3""#,
            [5.0, 39.0, 55.0, 49.0],
        ),
        (r#"<circle data-hug="2""#, [18.0, 36.0, 32.0, 50.0]),
        (
            r#"<path d="M0 0h9l-1 1 1 1H0z" data-hug="2""#,
            [18.0, 38.0, 31.7, 48.0],
        ),
    ] {
        let card = card(&format!(r##"<g>{shape} fill="#00f"/>{A}</g>"##), "");
        card.assert_extent(BLUE, extent, 0.4);
    }
}

#[test]
fn a_group_grows_with_its_clip_and_keeps_small_things_in_their_places() {
    let body = format!(
        r##"{ROOM}<g data-stack="down" data-limit="url(#room)"><g data-grow="1" clip-path="url(#c)">
<clipPath id="c"><rect x="10" width="40" height="12"/></clipPath><rect x="0" width="60" height="12" fill="#f00"/>
<rect x="20" y="5" width="2" height="2" fill="#00f"/><rect x="40" y="9" width="2" height="2" fill="#0f0"/></g></g>"##
    );
    let card = card(&body, "");
    card.assert_extent(RED, [10.0, 10.0, 50.0, 70.0], 0.25);
    card.assert_extent(BLUE, [20.0, 39.0, 22.0, 41.0], 0.25);
    card.assert_extent(GREEN, [40.0, 67.0, 42.0, 69.0], 0.25);
}

#[test]
fn a_title_takes_the_width_between_two_badges() {
    let body = format!(
        r##"{ROOM}<g data-stack="right" data-gap="1" data-limit="url(#room)" data-align="start">{A}
<g data-grow="1"><rect data-hug="0" fill="#0f0"/><text style="font-size:4px;line-height:1;inline-size:5">{{{{ text }}}}</text></g>{B}</g>"##
    );
    let card = card(&body, r#"text = "Old Oak Tree""#);
    card.assert_extent(GREEN, [21.0, 10.0, 45.0, 14.0], 0.25);
    card.assert_extent(BLUE, [46.0, 10.0, 50.0, 18.0], 0.25);
}

fn two_texts(extra: &str) -> String {
    format!(
        r#"{ROOM}<g data-stack="down" data-limit="url(#room)" data-align="start" font-size="4">{extra}
<text style="inline-size:40">{{{{ name }}}}</text>
<text style="inline-size:40">{{{{ text }}}}</text></g>"#
    )
}

#[test]
fn texts_shrink_together_no_more_than_they_must() {
    let sandbox = deck(&two_texts(""), &[&sentences(24)]);
    let sizes = shrunk(&sandbox, &[]);
    assert!(
        sizes.len() == 2 && sizes[0] == sizes[1] && sizes[0] < 11.0,
        "{sizes:?}"
    );
    let [.., bottom] = cards(&sandbox, &[])[0].extent(BLACK).unwrap();
    assert!((62.0..=70.0).contains(&bottom), "{bottom}");
}

#[test]
fn an_ornament_gives_way_before_text_shrinks_and_a_picture_only_after() {
    let optional = |attributes: &str| {
        two_texts(&format!(
            r##"<rect width="40" height="30" fill="#f00" data-optional="the picture" {attributes}/>"##
        ))
    };
    let ornament = deck(&optional(r#"aria-hidden="true""#), &[&sentences(14)]);
    assert_eq!(cards(&ornament, &[])[0].extent(RED), None);
    assert_eq!(shrunk(&ornament, &[]), [0.0; 0]);

    let picture = deck(&optional(""), &[&sentences(14), &sentences(40)]);
    let printed = cards(&picture, &[]);
    assert!(printed[0].extent(RED).is_some() && printed[1].extent(RED).is_none());
    let said = picture.ok(&["check", "game"]).stderr;
    assert!(
        said.contains("note: the picture is left off") && said.contains("Bard"),
        "{said}"
    );
}

#[test]
fn texts_share_a_size_on_a_card_or_through_the_set() {
    let body = |attribute: &str| {
        format!(
            r#"<g {attribute}="line" font-size="5" data-max-width="50"><text x="5" y="10">{{{{ name }}}}</text>
<text x="5" y="20">{{{{ text }}}}</text></g>"#
        )
    };
    let rows = [&*sentences(1), &sentences(2)];
    let on_card = shrunk(&deck(&body("data-share-size"), &rows), &[]);
    assert!(
        on_card.len() == 2 && on_card[0] == on_card[1],
        "{on_card:?}"
    );
    let in_set = deck(&body("data-share-size-in-set"), &rows);
    assert_eq!(shrunk(&in_set, &[]), [on_card[0]; 4]);

    let whole = cards(&in_set, &[]).remove(0);
    assert!(
        cards(&in_set, &["--only", "Ace"])[0] == whole,
        "a card that is printed alone differs"
    );
}

/// The left and right of the ink between two heights.
fn inked(card: &Card, top: f32, bottom: f32) -> Option<(f32, f32)> {
    let has_ink = |x: &f32| {
        (0..20).any(|step| card.at(*x, top + (bottom - top) * step as f32 / 20.0)[1] < 100)
    };
    let mut columns = (0..310).map(|step| step as f32 / 5.0).filter(has_ink);
    let left = columns.next()?;
    Some((left, columns.next_back().unwrap_or(left)))
}

#[test]
fn lines_follow_the_inside_of_a_shape() {
    let body = r#"<defs><path id="roof" d="M32 10 58 70H6z"/></defs>
<text style="font-size:3px;text-align:justify;shape-inside:url(#roof)">{{ text }}</text>"#;
    let card = card(body, &sentences(17));
    for top in [25.0, 40.0, 55.0] {
        let (left, right) = inked(&card, top, top + 4.0).unwrap();
        let half = (top + 4.0 - 10.0) * 26.0 / 60.0;
        assert!(
            left > 32.0 - half && right < 32.0 + half,
            "{left} to {right} at {top}"
        );
        assert!(
            right - left > 2.0 * half - 9.0,
            "{left} to {right} at {top}"
        );
    }
}

#[test]
fn text_is_centred_in_a_circle() {
    let body = r#"<defs><circle id="c" cx="30" cy="40" r="20"/></defs>
<text style="font-size:4px;text-align:center;shape-inside:url(#c)" data-valign="middle">{{ text }}</text>"#;
    let [_, top, _, bottom] = card(body, &sentences(6)).extent(BLACK).unwrap();
    assert!(
        ((top + bottom) / 2.0 - 40.0).abs() < 1.0,
        "{top} to {bottom}"
    );
}

#[test]
fn text_keeps_clear_of_a_badge_where_it_is_drawn() {
    let badge = r##"<g transform="translate(30 20)"><rect id="badge" data-if="cost" width="20" height="12" fill="#0f0"/></g>"##;
    let text = r#"<text x="10" y="5" style="font-size:3px;text-align:justify;inline-size:40;shape-subtract:url(#badge)">{{ text }}</text>"#;
    let body = format!(r#"{ROOM}{badge}<g data-stack="down" data-limit="url(#room)">{text}</g>"#);
    let rows = ["cost = 1\n".to_owned() + &sentences(16), sentences(16)];
    let printed = cards(&deck(&body, &[&rows[0], &rows[1]]), &[]);
    assert!(
        inked(&printed[0], 20.0, 32.0).is_some_and(|(left, right)| left < 11.0 && right < 29.5)
    );
    for (card, top) in [
        (&printed[0], 11.0),
        (&printed[0], 36.0),
        (&printed[1], 24.0),
    ] {
        assert!(inked(card, top, top + 4.0).unwrap().1 > 48.0, "at {top}");
    }
}

#[test]
fn words_are_hyphenated_as_their_language_does() {
    let lines = |language: &str, word: &str| {
        let body = format!(
            r#"<text x="5" y="9" xml:lang="{language}" data-min-size="11pt" style="font-size:4px;hyphens:auto;inline-size:19">{word}</text>"#
        );
        let sandbox = deck(&body, &[""]);
        sandbox.ok(&["build", "game", "--vector", "--strict"]);
        let pdf = Document::load_mem(&sandbox.read("output/game/main.pdf")).unwrap();
        let text = pdf.extract_text(&[1]).unwrap();
        assert!(text.replace(['\n', ' ', '-'], "").contains(word), "{text}");
        cards(&sandbox, &[])[0].extent(BLACK).unwrap()
    };
    for (language, word) in [
        ("de", "Donaudampfergesellschaft"),
        ("en-GB", "incomprehensibilities"),
    ] {
        let [_, _, right, bottom] = lines(language, word);
        assert!(
            right <= 24.1 && bottom > 13.0,
            "{word} reaches {right}, {bottom}"
        );
    }
}

#[test]
fn mistakes_in_a_layout_are_explained() {
    let alone = |body: &str| deck(body, &[""]);
    let deep = format!(
        "{}\n<text font-size=\"90\">{{{{ name }}}}</text>{}",
        r#"<g data-stack="down" data-limit="1"><rect width="1" height="9" data-optional="" aria-hidden="true"/>"#.repeat(14),
        "</g>".repeat(14)
    );
    let said = alone(&deep).refused(&["check", "game"]);
    assert!(
        said.contains("more than the limit of 50000 measurements"),
        "{said}"
    );
    let no_limit = "<g data-stack=\"down\">\n<text x=\"5\" y=\"9\" style=\"font-size:3px;inline-size:30\">{{ text }}</text></g>";
    assert_snapshot!(transcript([
        (
            "too long for its frame",
            deck(&two_texts(""), &[&sentences(90)])
        ),
        ("too long for the piece", deck(no_limit, &[&sentences(90)])),
        ("no such direction", alone(r#"<g data-stack="sideways"/>"#)),
        (
            "no such frame",
            alone(&format!(
                r#"<g data-stack="down" data-limit="url(#rom)">{ROOM}</g>"#
            ))
        ),
        ("a bad padding", alone(r#"<rect data-hug="wide"/>"#)),
        ("a gap with no stack", alone(r#"<g data-gap="2"/>"#)),
        (
            "growth with no stack",
            alone(r#"<g><rect width="1" height="1" data-grow="1"/></g>"#)
        ),
        (
            "no such language",
            alone(
                r#"<text x="5" y="9" font-size="4" xml:lang="tlh" style="hyphens:auto;inline-size:40">Qapla</text>"#
            )
        ),
    ]));
}

const TALL: &str = r##"<rect x="10" width="5" height="50" fill="#0f0"/>"##;

#[test]
fn something_else_can_stand_in_for_what_is_left_out() {
    let body = |height: u32| {
        format!(
            r##"{ROOM}<g data-stack="down" data-limit="url(#room)">{TALL}
              <g><rect data-optional="the plate" x="10" width="5" height="{height}" fill="#f00"/></g>
              <rect data-instead-of="the plate" x="30" width="5" height="4" fill="#00f"/>
              <rect x="40" width="5" height="2"/></g>"##
        )
    };
    let roomy = card(&body(6), "");
    roomy.assert_extent(RED, [10.0, 60.0, 15.0, 66.0], 0.25);
    roomy.assert_extent(BLACK, [40.0, 66.0, 45.0, 68.0], 0.25);
    card(&body(20), "").assert_extent(BLUE, [30.0, 60.0, 35.0, 64.0], 0.25);
    let said = deck(&body(20), &[""]).ok(&["check", "game"]).stderr;
    assert!(!said.contains("left off"), "{said}");
}

#[test]
fn an_optional_text_that_overflows_its_own_frame_is_the_only_one_to_go() {
    let body = format!(
        r#"{ROOM}<g data-stack="down" data-limit="url(#room)" font-size="3">
          <text data-optional="the motto" x="10" data-max-width="5">Far too long for this</text>
          <g data-optional="the plate">{A}</g></g>"#
    );
    let said = deck(&body, &[""]).ok(&["check", "game", "--strict"]).stderr;
    assert!(said.contains("the motto is left off"), "{said}");
    assert!(!said.contains("the plate is left off"), "{said}");
}

#[test]
fn a_stack_wraps_into_even_rows() {
    let body = r##"<g data-stack="right" data-limit="35" data-wrap="2">
        <rect data-repeat="4" x="10" y="10" width="10" height="5" data-fill="'#f00' if 3 > loop.index else '#00f'"/></g>"##;
    let card = card(body, "");
    card.assert_extent(RED, [10.0, 10.0, 30.0, 15.0], 0.25);
    card.assert_extent(BLUE, [10.0, 17.0, 30.0, 22.0], 0.25);
}

#[test]
fn a_heading_can_keep_its_size_while_the_rest_shrinks() {
    let count = |heading: &str| {
        let body = format!(
            r#"{ROOM}<g data-stack="down" data-limit="url(#room)" font-size="5">
              <text x="10" {heading}>Oak</text>
              <text x="10" style="inline-size:40">{{{{ text }}}}</text></g>"#
        );
        shrunk(&deck(&body, &[&sentences(14)]), &[]).len()
    };
    assert_eq!(count(""), 2);
    assert_eq!(count(r#"data-shrink="alone""#), 1);
}

#[test]
fn a_nested_svg_that_grows_scales_its_drawing() {
    let body = format!(
        r##"{ROOM}<g data-stack="down" data-limit="url(#room)">
          <svg data-grow="1" x="10" width="40" height="5" viewBox="0 0 1 1"><rect width="1" height="1" fill="#f00"/></svg></g>"##
    );
    card(&body, "").assert_extent(RED, [10.0, 20.0, 50.0, 60.0], 0.25);
}

#[test]
fn a_panel_that_is_both_stretched_and_grown_stays_behind_its_content() {
    let body = format!(
        r##"{ROOM}<g data-stack="down" data-limit="url(#room)" data-align="stretch">
          <g data-grow="1" data-stack="down"><rect data-hug="2" fill="#00f"/>{A}</g></g>"##
    );
    card(&body, "").assert_extent(BLUE, [10.0, 10.0, 50.0, 70.0], 0.25);
}
