//! Every problem with a template, text or font, as `check` words it; and the options that act on
//! problems.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::one_deck::{PICTURE, RULES, deck, plain_png, svg, transcript, with};
use crate::sandbox::Sandbox;
use crate::seen;

const NAME: &str = r#"<text x="5" y="9" font-size="5">{{ name }}</text>"#;
const TITLE: &str = r#"<text x="5" y="9" font-size="5">{{ title }}</text>"#;
const LONG_TITLE: &str = r#"title = "Ancient Red Dragon""#;

fn alone(body: &str) -> Sandbox {
    deck(body, &[""])
}

fn text(attributes: &str, words: &str) -> String {
    format!(r#"<text x="5" y="9" font-size="4" {attributes}>{words}</text>"#)
}

fn rules(sentences: usize) -> String {
    format!("text = \"{}\"", "Draw two cards. ".repeat(sentences))
}

#[test]
fn text_that_would_print_wrong() {
    let curved = r##"<defs><path id="arc" d="M10 30Q20 20 30 30"/></defs>
<text font-size="4"><textPath href="#arc">{{ text }}</textPath></text>"##;
    let badge = r#"<circle cx="40" cy="8" r="4"/>"#;
    let clip = |shape| {
        format!("<clipPath id=\"c\">{shape}</clipPath>\n<g clip-path=\"url(#c)\">\n{TITLE}</g>")
    };
    let two_parts = r#"<text y="9" font-size="5"><tspan x="5">{{ title }}</tspan><tspan x="30">Rare</tspan></text>"#;
    let ground = r#"<rect width="63.5" height="20" data-fill="color"/>"#;
    let photo = r#"<rect x="30" y="2" width="20" height="20" data-image="art.png"/>"#;
    let said = transcript([
        ("too long for its frame", deck(RULES, &[&rules(30)])),
        (
            "too long for its line",
            deck(
                &text(r#"data-max-width="10""#, "{{ title }}"),
                &[LONG_TITLE],
            ),
        ),
        (
            "one word too wide",
            deck(RULES, &[&format!("text = \"{}\"", "M".repeat(40))]),
        ),
        ("too long for its curve", deck(curved, &[&rules(3)])),
        ("an icon on a curve", deck(curved, &["text = ':coin: 2'"])),
        (
            "curved over the cut",
            deck(
                &curved.replace("M10 30Q20 20 30 30", "M5 9Q30 -9 60 9"),
                &[&rules(1)],
            ),
        ),
        (
            "stretched over the cut",
            alone(&text(r#"textLength="70""#, "{{ name }}")),
        ),
        (
            "two frames",
            deck(
                &RULES.replace("url(#box)", "url(#box) url(#box)"),
                &[&rules(1)],
            ),
        ),
        (
            "a word without quotation marks",
            deck(
                &text(r#"data-if="type == Spell""#, "!"),
                &["type = 'Spell'"],
            ),
        ),
        (
            "an axis that is not used",
            alone(&text(r#"style="font-variation-settings:'wdth' 80""#, "Ace")),
        ),
        ("near the cut", alone(&NAME.replace("x=\"5\"", "x=\"1\""))),
        (
            "over the cut",
            deck(TITLE, &["title = 'The Most Ancient Red Dragon of All'"]),
        ),
        (
            "off the piece",
            alone(&NAME.replace("y=\"9\"", "y=\"120\"")),
        ),
        (
            "behind a shape",
            deck(&format!("{TITLE}\n{badge}"), &["title = 'Imp'", LONG_TITLE]),
        ),
        (
            "behind a photo",
            with(
                deck(&format!("{TITLE}\n{photo}"), &[LONG_TITLE]),
                "art.png",
                plain_png([9; 3]),
            ),
        ),
        (
            "into other text",
            deck(
                &format!("{TITLE}\n<text x=\"36\" y=\"9\" font-size=\"5\">12</text>"),
                &[LONG_TITLE],
            ),
        ),
        ("into its own next part", deck(two_parts, &[LONG_TITLE])),
        (
            "clipped by a rectangle",
            deck(&clip(r#"<rect width="30" height="20"/>"#), &[LONG_TITLE]),
        ),
        (
            "clipped by a path",
            deck(&clip(r#"<path d="M0 0H35L25 20H0z"/>"#), &[LONG_TITLE]),
        ),
        (
            "on its own colour",
            deck(
                &format!("{ground}\n{NAME}"),
                &["color = 'gold'", "color = '#111'"],
            ),
        ),
        (
            "white on paper",
            alone(&text(r#"fill="white""#, "{{ name }}")),
        ),
        (
            "clipped by an inner page",
            deck(
                &format!("<svg width=\"30\" height=\"20\">\n{TITLE}</svg>"),
                &[LONG_TITLE],
            ),
        ),
        (
            "upright and over the cut",
            deck(&text(r#"writing-mode="tb""#, "{{ text }}"), &[&rules(4)]),
        ),
        ("no fill", alone(&format!("<g fill=\"none\">\n{NAME}</g>"))),
        ("tiny", alone(&NAME.replace("size=\"5\"", "size=\"1\""))),
        (
            "points on a page in millimetres",
            alone(r#"<text x="5" y="20" font-size="10pt">{{ name }}</text>"#),
        ),
        (
            "no such frame",
            alone(r#"<text style="shape-inside:url(#gone)">{{ name }}</text>"#),
        ),
        (
            "an empty frame",
            deck(
                &RULES.replace("height=\"20\"", "height=\"0\""),
                &[&rules(1)],
            ),
        ),
        (
            "an unknown icon",
            deck(RULES, &["text = 'Pay :cion: or :zloty:.'"]),
        ),
    ]);
    assert_snapshot!(said);
}

#[test]
fn fonts_and_characters() {
    let set_in = |attributes| alone(&text(attributes, "{{ name }}"));
    let said = transcript([
        ("missing", set_in(r#"font-family="Nonesuch Grotesk""#)),
        ("misspelt", set_in(r#"font-family="Alegraya""#)),
        (
            "stood in for",
            set_in(r#"font-family="'Nonesuch Grotesk', serif""#),
        ),
        (
            "no italic",
            set_in(r#"font-family="monospace" font-style="italic""#),
        ),
        ("no such weight", set_in(r#"font-weight="200""#)),
        (
            "a damaged file",
            with(alone(NAME), "fonts/Fancy.ttf", "not a font"),
        ),
        (
            "no such character",
            deck(RULES, &[r#"text = "Odd \U0010FFFD sign""#]),
        ),
    ]);
    assert_snapshot!(said);
}

#[test]
fn fields_and_expressions() {
    let says = |words: &str, row| deck(&text("", words), &[row]);
    let shape = |attributes: &str, row| {
        deck(
            &format!("<circle cx=\"9\" cy=\"9\" r=\"2\" {attributes}/>"),
            &[row],
        )
    };
    let pips = r#"data-repeat="health" data-step="5 0""#;
    let uses = format!(
        "{}\n{}",
        text("", "{{ half }}"),
        r#"<rect data-attr-width="half" data-attr-height="all"/>"#
    );
    let lets = |values: &str| format!("<g data-let=\"{values}\">\n{uses}</g>");
    let said = transcript([
        (
            "missing on some cards",
            deck(&text("", "{{ power }}"), &["", "power = 1", ""]),
        ),
        ("misspelt in the game", says("{{ power }}", "pwoer = 1")),
        (
            "missing behind a data-let",
            alone(&lets("all = power; half = all / 2")),
        ),
        (
            "missing through a data-let",
            alone(&lets("all = power; half = all")),
        ),
        (
            "an unreadable data-let",
            deck(&lets("all = power *; half = all / 2"), &["power = 2"]),
        ),
        ("a data-let with no name", alone(&lets("all"))),
        ("no such part", says("{{ piece.hieght }}", "")),
        ("a misspelt key", deck(NAME, &["cuont = 3"])),
        ("an unread key", deck(NAME, &["flavour = 'Ha!'"])),
        ("a header with a space", says("{{ Hit Points }}", "")),
        ("unclosed braces", says("{{ name }", "")),
        ("empty braces", says("{{ }}", "")),
        ("no endif", says("{% if name %}Hello", "")),
        ("curly quotes", says("{{ name | default(‘none’) }}", "")),
        ("one equals sign", shape(r#"data-if="name = 'Ace'""#, "")),
        ("a programmer's or", shape(r#"data-if="name || count""#, "")),
        ("an unknown filter", says("{{ name | uppercase }}", "")),
        ("a sum of words", says("{{ cost + 1 }}", "cost = 'X'")),
        ("a division by nought", says("{{ 6 // cost }}", "cost = 0")),
        (
            "mixing what is no colour",
            shape(r#"data-fill="mix(color, 'white', 0.5)""#, "color = 'sky'"),
        ),
        (
            "no taken for yes",
            shape(r#"data-if="flying""#, "flying = 'No'"),
        ),
        ("repeating a word", shape(pips, "health = 'lots'")),
        ("repeating a fraction", shape(pips, "health = 2.5")),
        ("repeats off the edge", shape(pips, "health = 14")),
    ]);
    assert_snapshot!(said);
}

#[test]
fn what_svg_would_ignore() {
    let rect = |attributes: &str| format!("<rect width=\"9\" height=\"9\" {attributes}/>");
    let two = r#"<g data-fill="color"><rect width="9" height="9" fill="red"/><circle r="3" fill="blue"/></g>"#;
    let colors = [
        "color = 'grean'",
        "color = '1a7f37'",
        "color = 'dark red'",
        "color = 'sky'",
    ];
    let said = transcript([
        ("colours", deck(&rect(r#"data-fill="color""#), &colors)),
        (
            "a decimal comma",
            deck(&rect(r#"data-attr-x="left""#), &["left = '1,5'"]),
        ),
        (
            "the same slip twice",
            alone(&format!("{0}\n{0}", rect(r#"opacity="50""#))),
        ),
        (
            "a link with no url()",
            alone(&rect(r##"clip-path="#round""##)),
        ),
        (
            "a link to nothing",
            alone(&format!(
                "<linearGradient id=\"sheen\"/>\n{}",
                rect(r#"fill="url(#shene)""#)
            )),
        ),
        (
            "a link to another file",
            alone(r#"<use href="parts.svg#star"/>"#),
        ),
        ("a misspelt attribute", alone(&rect(r#"storke="red""#))),
        (
            "a misspelt computed attribute",
            alone(&rect(r#"data-attr-opactiy="count""#)),
        ),
        (
            "a property from CSS",
            alone(&text(r#"style="text-shadow:1px 1px red""#, "{{ name }}")),
        ),
        ("a misspelt directive", alone(&rect(r#"data-fil="name""#))),
        (
            "an unknown directive",
            alone(&text(r#"data-opacity="count""#, "{{ name }}")),
        ),
        ("a repeat with no step", alone(&rect(r#"data-repeat="3""#))),
        ("a step with no repeat", alone(&rect(r#"data-step="5 0""#))),
        ("a fit with no picture", alone(&rect(r#"data-fit="cover""#))),
        (
            "a picture on a path",
            alone(r#"<path d="M0 0H9V9z" data-image="name"/>"#),
        ),
        (
            "a colour that reaches nothing",
            deck(two, &["color = 'gold'"]),
        ),
        (
            "an element that is not drawn",
            alone("<foreignObject/>\n<cirlce/>"),
        ),
        ("single braces", alone(&text("", "{name}"))),
        (
            "color for fill",
            alone(&text(r#"color="red""#, "{{ name }}")),
        ),
        (
            "aligned with no frame",
            alone(&text(r#"data-valign="middle""#, "{{ name }}")),
        ),
        (
            "a page left at A4",
            with(
                alone(""),
                "card.svg",
                r#"<svg width="210mm" height="297mm"/>"#,
            ),
        ),
        ("HTML in a text", alone(&text("", "Hello <b>you</b>"))),
        (
            "a text inside a shape",
            alone(&format!("<rect width=\"9\" height=\"9\">\n{NAME}</rect>")),
        ),
        ("a field outside a text", alone("<g>{{ name }}</g>")),
        (
            "a statement round a shape",
            alone(&format!("{{% if name %}}\n{}", rect(""))),
        ),
        (
            "another shape of page",
            with(alone(""), "card.svg", r#"<svg viewBox="0 0 70 70"/>"#),
        ),
    ]);
    assert_snapshot!(said);
}

#[test]
fn files_that_are_not_svg() {
    let whole = |text: &str| with(alone(""), "card.svg", text);
    let renamed = alone("");
    std::fs::rename(renamed.path("game/card.svg"), renamed.path("game/crad.svg")).unwrap();
    let said = transcript([
        ("missing", renamed),
        ("empty", whole("")),
        ("cut short", whole(&svg(NAME)[..80])),
        ("not XML", whole("Hello")),
        ("other XML", whole("<html/>")),
        ("not closed", alone("<g>")),
        ("a bare ampersand", alone(&text("", "Rock & roll"))),
        ("an entity from HTML", alone(&text("", "a&nbsp;b"))),
        ("a bare less-than", alone(r#"<g data-if="count < 3"/>"#)),
        ("an attribute twice", alone(r#"<g id="a" id="b"/>"#)),
        ("an undeclared prefix", alone(r##"<use xlink:href="#a"/>"##)),
        ("no quotation marks", alone("<rect width=9/>")),
    ]);
    assert_snapshot!(said);
}

#[test]
fn what_designers_do_on_purpose_is_not_reported() {
    let body = r##"<rect width="63.5" height="88.9" fill="#124"/>
<text x="5.3" y="9.3" font-size="5" fill="#888">{{ name }}</text><text x="5" y="9" font-size="5" fill="#fff">{{ name }}</text>
<text x="5" y="40" font-size="30" fill="#567">{{ count }}</text><text x="5" y="30" font-size="4" fill="#fff">{{ text }}</text>
<text x="-2" y="50" font-size="9" fill="#124" aria-hidden="true">{{ name }}</text>
<text x="5" y="60" font-size="5" fill="#124" stroke="#fff" stroke-width=".2">{{ name }}</text>
<path d="M5 68H50" stroke="#fff" stroke-width="7"/><text x="5" y="70" font-size="5" fill="#124">{{ name }}</text>
<text x="5" y="80" font-size="5" fill="#fff">Common</text><rect x="4" y="75" width="30" height="7" fill="gold"/>
<text x="5" y="80" font-size="5">{{ name }}</text>
<path d="M0 0H63.5V88.9H0zM3 3V86H60.5V3z" fill="#fff"/><rect width="63.5" height="88.9" fill-opacity=".1"/>
<g style="display:none"><text x="200" y="9" fill="grean">A note to myself</text></g>"##;
    let ran = deck(body, &["text = '~~Struck~~ and <u>lined</u> :coin:'"])
        .ok(&["check", "game", "--strict"]);
    assert_eq!((&*ran.stderr, &*ran.stdout), ("", "Test: no problems.\n"));
}

#[test]
fn one_cause_on_many_cards_is_one_message() {
    let body = format!("{}\n{PICTURE}", text("", "{{ power }} and {{ power + 1 }}"));
    let sandbox = deck(&body, &["each = { n = '1..200' }\nart = 'ace{{ n }}.png'"]);
    let game = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    sandbox.write("game/game.toml", game.replace("Ace", "Ace {{ n }}"));
    assert_snapshot!(sandbox.refused(&["check", "game"]).replace('\\', "/"));
}

#[test]
fn check_lists_shrunk_text_and_gives_json() {
    let sandbox = deck(RULES, &[&rules(1), &rules(9), &rules(30)]);
    assert_snapshot!(sandbox.run(&["check", "game"]).stdout);
    let ran = sandbox.run(&["check", "game", "--json"]);
    assert_eq!((ran.status, &*ran.stderr), (1, ""));
    let report: Value = serde_json::from_str(&ran.stdout.replace("\\\\", "/")).unwrap();
    let piece = json!({
        "set": "main",
        "id": "crow",
        "name": "Crow",
        "field": "text",
        "file": "game/game.toml",
        "line": 16,
        "column": 8,
    });
    assert_eq!(
        (&report["errors"], &report["problems"][0]["pieces"]),
        (&json!(1), &json!([piece]))
    );
    assert_eq!(
        (
            &report["problems"][0]["related"]["line"],
            &report["shrunk"][0]["piece"]
        ),
        (&json!(3), &json!("Bard"))
    );
    assert!(!sandbox.path("output").exists());
}

#[test]
fn strict_refuses_what_is_otherwise_a_warning() {
    let sandbox = deck(NAME, &["flavour = 'Ha!'"]);
    assert!(
        sandbox
            .refused(&["build", "game", "--strict"])
            .starts_with("error: no template reads")
    );
    assert!(!sandbox.path("output").exists());
    assert!(
        sandbox
            .ok(&["build", "game"])
            .stderr
            .starts_with("warning: no template reads")
    );
}

#[test]
fn a_draft_marks_the_faulty_pieces_and_no_others() {
    let rows = [
        &*format!("art = 'coin'\n{}", rules(1)),
        &format!("art = 'coin'\n{}", rules(30)),
        "art = 'gone'\ntext = ''",
    ];
    let sandbox = deck(&format!("{PICTURE}{RULES}"), &rows);
    for mode in ["--dpi=150", "--vector"] {
        let ran = sandbox.ok(&[
            "build",
            "game",
            "--draft",
            "--backs",
            "none",
            "--paper",
            "100 x 130 mm",
            mode,
        ]);
        assert!(
            ran.stderr
                .ends_with("2 errors. This is a draft, with each faulty piece marked.\n"),
            "{}",
            ran.stderr
        );
        let is_marked =
            |page: &image::RgbImage| page.pixels().any(|pixel| pixel[0] > 180 && pixel[1] < 40);
        let pages = seen::pages(sandbox.read("output/game/main.pdf"), 50.0);
        assert_eq!(
            pages.iter().map(is_marked).collect::<Vec<_>>(),
            [false, true, true]
        );
    }
}

#[test]
fn fonts_lists_the_games_own_and_the_built_in_families() {
    let listing = Sandbox::new().ok(&["fonts", "system-shock"]).stdout;
    assert_snapshot!(listing.split("On this computer").next().unwrap());
}
