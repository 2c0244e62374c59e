//! CSS, fonts and text properties as editors write them.

use base64::Engine;
use insta::assert_snapshot;

use crate::one_deck::*;
use crate::sandbox::Sandbox;

const ALEGREYA: &[u8] = include_bytes!("../../fonts/Alegreya-Regular.ttf");
const MONO: &[u8] = include_bytes!("../../fonts/SourceCodePro-Regular.ttf");
const SQUARE: &str = r#"x="10" y="10" width="20" height="20""#;
const RED_SQUARE: &str = r#"<rect x="10" y="10" width="20" height="20" fill="red"/>"#;

/// A card for each of `bodies`.
fn drawings(bodies: &[&str]) -> Sandbox {
    let rows: Vec<String> = (0..bodies.len())
        .map(|number| format!("template = '{number}.svg'"))
        .collect();
    let sandbox = deck("", &rows.iter().map(String::as_str).collect::<Vec<_>>());
    for (number, body) in bodies.iter().enumerate() {
        sandbox.write(&format!("game/{number}.svg"), svg(body));
    }
    sandbox
}

#[track_caller]
fn assert_all_alike(sandbox: &Sandbox) {
    let cards = cards(sandbox, &[]);
    assert!(cards.len() > 1);
    for (number, card) in cards.iter().enumerate() {
        assert!(*card == cards[0], "card {number} differs from the first");
    }
}

fn text(attributes: &str, inside: &str) -> String {
    format!(r#"<text x="5" y="30" font-size="8" {attributes}>{inside}</text>"#)
}

#[test]
fn a_rule_applies_whatever_stands_before_it() {
    let after = |before: &str| {
        format!("<style>{before} .a {{ fill: red }}</style><rect class='a' {SQUARE}/>")
    };
    assert_all_alike(&drawings(&[
        RED_SQUARE,
        &after("@import url('fonts.css?family=A:wght@400;700');"),
        &after("@import url(fonts.css?family=A:wght@400;700&amp;b=/*); @charset 'a;{';"),
        &after("/* it's {; */ <!-- a note -->"),
        &after(":root { --ink: blue } .b { font-family: 'A}' }"),
        &after("@keyframes a { to { fill: blue } }"),
        &after("@media (prefers-color-scheme: dark) { rect.a { fill: blue } }"),
        &format!("<style>@media print {{ rect {{ --a: 1; FILL: red }} }}</style><rect {SQUARE}/>"),
        &format!("<rect {SQUARE} style='/* was; fill: blue */ fill: /* new */ red /* it: is */'/>"),
        &format!("<rect {SQUARE} style=\"font-family: 'A;fill:blue'; fill: red ! IMPORTANT\"/>"),
    ]));
}

#[test]
fn initial_unset_and_inherit() {
    let in_blue = |style: &str| format!("<g fill='blue'><rect {SQUARE} fill='red' {style}/></g>");
    let cards = cards(
        &drawings(&[
            &in_blue("style='fill:initial'"),
            &in_blue("style='fill:unset'"),
            &in_blue("style='fill:inherit'"),
            &in_blue("opacity='0' style='opacity:initial'"),
        ]),
        &[],
    );
    for (card, color) in cards.iter().zip([BLACK, BLUE, BLUE, RED]) {
        card.assert_at(20.0, 20.0, color);
    }
    let styled = "fill='red' font-weight='bold' font-family='serif' letter-spacing='1'";
    let reset = "style='fill:initial;font:initial;letter-spacing:initial'";
    assert_all_alike(&drawings(&[
        &text("", "<tspan font-size='16'>Imp</tspan>"),
        &text(styled, &format!("<tspan {reset}>Imp</tspan>")),
    ]));
}

#[test]
fn font_face_names_a_file_of_the_game() {
    let with_rule = |rules: &str, attributes: &str| {
        let text = text(&format!("font-family='Heading' {attributes}"), "Imp");
        format!("<style>{rules}</style>{text}")
    };
    let rule = |more: &str| format!("@font-face {{ font-family: 'Heading'; {more} }}");
    let embedded = base64::engine::general_purpose::STANDARD.encode(MONO);
    let styles = [
        rule("src: url(type/serif.ttf)"),
        rule("src: url('type/my mono.ttf'); font-weight: bold; font-style: italic"),
    ]
    .concat();
    let picture = r#"<rect width="63.5" height="88.9" data-image="1.svg"/>"#;
    let sandbox = drawings(&[
        &text("font-family='monospace'", "Imp"),
        &with_rule(&rule("src: url('type/my%20mono.ttf?v=2')"), ""),
        &with_rule(
            &rule("src: url(gone.woff2) format('woff2'), url(\"type/my mono.ttf\")"),
            "",
        ),
        &with_rule(&rule("src: local('Source Code Pro')"), ""),
        &with_rule(
            &rule(&format!("src: url(data:font/ttf;base64,{embedded})")),
            "",
        ),
        &with_rule(&styles, "font-weight='bold' font-style='italic'"),
        // What is embedded gives way to the whole font of that name.
        &format!(
            "<style>@font-face {{ font-family: Source Code Pro; src: url(data:;base64,{}) }}</style>{}",
            base64::engine::general_purpose::STANDARD.encode(ALEGREYA),
            text("font-family='Source Code Pro'", "Imp"),
        ),
        // Each file's names are its own.
        &format!(
            "<style>{}</style>{picture}",
            rule("src: url(type/serif.ttf)")
        ),
    ]);
    sandbox.write("game/type/my mono.ttf", MONO);
    sandbox.write("game/type/serif.ttf", ALEGREYA);
    assert_all_alike(&sandbox);
}

/// `font` with only these names, each with its number and its language as Windows numbers them.
fn renamed(font: &[u8], names: &[(u16, u16, &str)]) -> Vec<u8> {
    let count = names.len() as u16;
    let mut table = vec![0, count, 6 + 12 * count];
    let mut strings: Vec<u16> = Vec::new();
    for (id, language, name) in names {
        let start = 2 * strings.len() as u16;
        strings.extend(name.encode_utf16());
        table.extend([
            3,
            1,
            *language,
            *id,
            2 * strings.len() as u16 - start,
            start,
        ]);
    }
    table.extend(strings);
    let entry = font.windows(4).position(|tag| tag == b"name").unwrap();
    let mut bytes = font.to_vec();
    let place = [font.len(), 2 * table.len()].map(|number| (number as u32).to_be_bytes());
    bytes[entry + 8..entry + 16].copy_from_slice(place.as_flattened());
    bytes.extend(table.into_iter().flat_map(u16::to_be_bytes));
    bytes
}

#[test]
fn a_font_answers_to_each_of_its_names() {
    const ENGLISH: u16 = 0x409;
    const JAPANESE: u16 = 0x411;
    let narrow = [
        (1, ENGLISH, "Pondy Narrow"),
        (1, JAPANESE, "池細"),
        (4, ENGLISH, "Pondy Narrow Book"),
        (6, ENGLISH, "PNB"),
        (16, ENGLISH, "Pondy"),
        (16, JAPANESE, "池"),
    ];
    let in_font = |family: &str| text(&format!("font-family='{family}'"), "Imp");
    let bodies = [
        "monospace",
        "Pondy Narrow",
        "池細",
        "Pondy Narrow Book",
        "Pondy",
        "池",
    ];
    let sandbox = drawings(&bodies.map(in_font).each_ref().map(String::as_str));
    sandbox.write("game/fonts/a.ttf", renamed(MONO, &narrow));
    assert_all_alike(&sandbox);

    let sandbox = drawings(&[&in_font("serif"), &in_font("Pondy")]);
    let plain = [(1, ENGLISH, "Pondy"), (6, ENGLISH, "PB")];
    sandbox.write("game/fonts/a.ttf", renamed(MONO, &narrow));
    sandbox.write("game/fonts/b.ttf", renamed(ALEGREYA, &plain));
    assert_all_alike(&sandbox);
}

#[test]
fn text_properties_reach_across_spans() {
    for pair in [
        [
            text("", "Fi<tspan fill='red'>re</tspan> Well-Known"),
            text(
                "style='text-transform:capitalize'",
                "fi<tspan fill='red'>re</tspan> well-known",
            ),
        ],
        [
            text("", "A<tspan fill-opacity='.5625'>B</tspan>"),
            text(
                "",
                "A<tspan opacity='.75'><tspan opacity='.75'>B</tspan></tspan>",
            ),
        ],
        [
            text("", "A<tspan baseline-shift='5'>B</tspan>"),
            text(
                "",
                "A<tspan baseline-shift='2'><tspan baseline-shift='3'>B</tspan></tspan>",
            ),
        ],
        [
            text("text-decoration='underline overline'", "A"),
            text(
                "text-decoration='underline'",
                "<tspan text-decoration='overline'>A</tspan>",
            ),
        ],
        [
            text("dominant-baseline='hanging'", "A"),
            text("", "<tspan alignment-baseline='hanging'>A</tspan>"),
        ],
        [
            text("", "A"),
            text(
                "font-weight='bold'",
                "<tspan font-weight='lighter'>A</tspan>",
            ),
        ],
        [
            text("xml:space='preserve'", "A    B"),
            "<style>text { white-space: pre }</style>".to_owned() + &text("", "A    B"),
        ],
    ] {
        assert_all_alike(&drawings(&[&pair[0], &pair[1]]));
    }
}

#[test]
fn an_overline_is_above_the_letters_and_in_the_colour_of_what_asks_for_it() {
    let body = text(
        "fill='red' text-decoration='overline'",
        "<tspan fill='blue'>HH</tspan>",
    );
    in_both_modes(&drawings(&[&body]), |cards| {
        let [.., foot_of_line] = cards[0].extent(RED).unwrap();
        let [_, top_of_letters, ..] = cards[0].extent(BLUE).unwrap();
        assert!((20.0..top_of_letters).contains(&foot_of_line));
    });
}

#[test]
fn a_gradient_runs_on_through_the_spans_of_a_text() {
    let halves = "<linearGradient id='a'><stop offset='.5' stop-color='red'/>\
                  <stop offset='.5' stop-color='blue'/></linearGradient>";
    let body = halves.to_owned() + &text("fill='url(#a)'", "HHHH<tspan>HHHH</tspan>");
    in_both_modes(&drawings(&[&body]), |cards| {
        assert!(cards[0].extent(RED).unwrap()[2] <= cards[0].extent(BLUE).unwrap()[0]);
    });
}

#[test]
fn things_turn_about_their_transform_origin() {
    let own = "style='transform-box:fill-box;transform-origin:center;transform:rotate(90deg)'";
    let bar = "x='10' y='20' width='30' height='10' fill='red'";
    let sandbox = drawings(&[
        &format!("<rect {bar} {own}/>"),
        &format!("<g {own}><rect {bar}/></g>"),
        &text("fill='red' transform='rotate(180 31.75 44.45)'", "Imp"),
        &text(
            "fill='red' transform='rotate(180)' transform-origin='center'",
            "Imp",
        ),
        &text("fill='red'", "HOH"),
        &text(
            &format!("fill='red' {}", own.replace("rotate(90deg)", "scaleX(-1)")),
            "HOH",
        ),
    ]);
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(RED, [20.0, 10.0, 30.0, 40.0], 0.3);
        cards[1].assert_extent(RED, [20.0, 10.0, 30.0, 40.0], 0.3);
        cards[3].assert_extent(RED, cards[2].extent(RED).unwrap(), 0.3);
        cards[5].assert_extent(RED, cards[4].extent(RED).unwrap(), 0.3);
    });
}

#[test]
fn what_has_a_broken_link_is_drawn_without_it() {
    let broken = format!(
        "<rect id='box' {SQUARE} fill='url(#a) red' stroke='url(#b)' filter='url(#c)' \
         mask='url(#box)' clip-path='url(#d)'/><use href='#e'/>"
    );
    let picture = r#"<rect width="63.5" height="88.9" data-image="1.svg"/>"#;
    let sandbox = drawings(&[RED_SQUARE, &broken, picture]);
    let said = sandbox.ok(&["export", "game", "--to", "png"]).stderr;
    for id in ["a", "b", "c", "box", "d", "e"] {
        assert!(
            said.contains(&format!("warning: this points to `#{id}`")),
            "{said}"
        );
    }
    let face = |name: &str| {
        let file = sandbox.read(&format!("output/game/png/main/{name}-front.png"));
        image::load_from_memory(&file).unwrap()
    };
    assert!(face("bard") == face("ace") && face("crow") == face("ace"));
}

#[test]
fn a_broken_link_that_nothing_uses_is_not_reported() {
    let unused = "<linearGradient id='a' href='#gone'/><g display='none'><use href='#gone'/></g>";
    assert_all_alike(&drawings(&[RED_SQUARE, &format!("{unused}{RED_SQUARE}")]));
}

#[test]
fn what_is_defined_in_a_repeat_is_its_own() {
    let body = r##"<g data-repeat="ink in inks" data-let="y = 10 + loop.index0 * 30">
  <linearGradient id="stops"><stop data-attr-stop-color="ink"/></linearGradient>
  <linearGradient id="ink" href="#stops"/>
  <defs><rect id="box" x="5" data-attr-y="y" width="20" height="10"/>
    <path id="line" d="M30 {{ y + 5 }}h20"/></defs>
  <text style="font-size:6px;shape-inside:url(#box)" data-fill="ink">HH</text>
  <text font-size="6" data-fill="ink"><textPath href="#line">HH</textPath></text>
  <g data-repeat="2">
    <clipPath id="clip"><rect data-attr-x="loop.index * 20" data-attr-y="y + 15" width="9" height="5"/></clipPath>
    <rect width="63" height="88" fill="url(#ink)" clip-path="url(#clip)"/>
  </g>
</g>"##;
    in_both_modes(&deck(body, &["inks = ['red', 'blue']"]), |cards| {
        for (ink, y) in [(RED, 10.0), (BLUE, 40.0)] {
            cards[0].assert_extent(ink, [5.5, y + 1.0, 49.0, y + 20.0], 1.0);
            cards[0].assert_at(25.0, y + 17.0, ink);
            cards[0].assert_at(45.0, y + 17.0, ink);
        }
    });
}

#[test]
fn masks_and_square_dots_look_the_same_as_vectors() {
    let body = r#"<linearGradient id="a"><stop stop-color="lime"/><stop offset="1" stop-color="lime"/></linearGradient>
<mask id="m"><rect x="5" y="5" width="10" height="10" fill="red"/><rect x="15" y="5" width="10" height="10" fill="url(#a)"/>
  <image x="25" y="5" width="10" height="10" href="lime.png"/></mask>
<mask id="l" color-interpolation="linearRGB"><rect x="5" y="20" width="10" height="10" fill="grey"/></mask>
<rect width="60" height="18" mask="url(#m)"/><rect y="18" width="60" height="18" mask="url(#l)"/>
<g stroke-width="6" stroke-linecap="square"><path d="M10 50h0M20 50h9" stroke="red"/>
  <path d="M10 70h25" stroke="blue" stroke-dasharray="0 10"/></g>"#;
    let sandbox = with(deck(body, &[""]), "lime.png", plain_png(GREEN));
    in_both_modes(&sandbox, |cards| {
        for (x, y, level) in [
            (10., 10., 201),
            (20., 10., 73),
            (30., 10., 73),
            (10., 25., 200),
        ] {
            let [found, ..] = cards[0].at(x, y);
            assert!(found.abs_diff(level) < 4, "{found} at {x}, {y}");
        }
        cards[0].assert_extent(RED, [7.0, 47.0, 32.0, 53.0], 0.3);
        cards[0].assert_extent(BLUE, [7.0, 67.0, 33.0, 73.0], 0.3);
    });
}

fn blurred(copies: u32, more: &str) -> String {
    format!(
        "<filter id='f'><feGaussianBlur stdDeviation='2'/></filter>\n\
         <g data-repeat='{copies}' data-step='.001 0'>\n\
         <rect width='60' height='80' fill='pink' filter='url(#f)'/>{more}</g>"
    )
}

#[test]
fn the_work_of_filters_has_a_limit() {
    deck(&blurred(20, ""), &[""]).ok(&["check", "game", "--strict", "--dpi", "600"]);
    for command in [&["check", "game"][..], &["build", "game", "--vector"]] {
        let said = deck(&blurred(1000, ""), &[""]).refused(command);
        assert!(said.contains("limit of 1000 passes"), "{said}");
    }
}

#[test]
fn the_work_of_filters_adds_up_over_layers() {
    let said = deck(&blurred(1000, &text("", "Imp")), &[""]).refused(&["check", "game"]);
    assert!(said.contains("limit of 1000 passes"), "{said}");
}

fn versions(tables: &str, cards: &str) -> Sandbox {
    let sandbox = deck(&text("", "{{ name }} {{ body }}"), &[]);
    let deck = "[[deck]]\ndata = 'cards.csv'\ntemplate = 'card.svg'\n";
    sandbox.write("game/game.toml", format!("{deck}{tables}"));
    with(sandbox, "cards.csv", cards)
}

#[test]
fn a_key_of_a_version_may_reach_just_one_piece() {
    let version = "[[deck.version]]\nid = 'de'\nbody = 'Ja'\n";
    versions(version, "Name,Body\nImp,Hi\nElf,\n").ok(&["check", "game", "--strict"]);
    let built_on = format!("{version}[[deck.card]]\nname = 'Fox'\nbody = '{{{{ body }}}}!'");
    versions(&built_on, "Name,Body\nImp,Hi\n").ok(&["check", "game", "--strict"]);
}

#[test]
fn a_column_is_read_even_if_what_reads_it_is_not_chosen() {
    let tables = "[[deck.version]]\nid = 'en'\nbody = '{{ text_en }}'\n\
                  [[deck.version]]\nid = 'de'\nbody = '{{ text_de }}'\n\
                  [[deck.version]]\nid = 'fr'\ntemplate = 'fr.svg'\n";
    let game = |cards: &str| {
        with(
            versions(tables, cards),
            "fr.svg",
            svg(&text("", "{{ text_fr }}")),
        )
    };
    let check = ["check", "game", "--strict", "--set", "en"];
    game("Name,Text EN,Text DE,Text FR\nImp,a,b,c\n").ok(&check);
    let said = game("Name,Text EN,Text DE,Text FR,Artist\nImp,a,b,c,d\n").refused(&check);
    assert!(
        said.contains("`Artist`") && !said.contains("`Text"),
        "{said}"
    );

    let rows = ["power = 1\npowers = 2", "template = 'other.svg'\npower = 3"];
    let sandbox = deck(&text("", "{{ power }}{{ tower if tower }}"), &rows);
    sandbox.write(
        "game/other.svg",
        svg(&text("", "{{ power }}{{ powers if powers }}")),
    );
    sandbox.ok(&["check", "game", "--strict", "--only", "Ace"]);
}

#[test]
fn what_cannot_be_drawn_is_reported() {
    let alone = |body: &str| deck(body, &[""]);
    let sheet = |rules: &str| alone(&format!("<style>\n{rules}\n</style>"));
    let styled = |style: &str| alone(&text(&format!("style='{style}'"), "Imp"));
    let font = |source: &str| {
        let rule = format!("@font-face {{ font-family: Heading; src: url({source}) }}");
        let body = format!(
            "<style>\n{rule}\n</style>{}",
            text("font-family='Heading'", "Imp")
        );
        with(alone(&body), "a.woff2", "wOF2")
    };
    let own_box = "style='transform-box:fill-box;transform:scale(1.1)'";
    let said = transcript([
        ("an import", sheet("@import url(a.css?b=1;2);")),
        (
            "a rule for screens",
            sheet("@media screen { g { fill: red } }"),
        ),
        ("a selector", sheet("g, rect:nth-child(2) { fill: red }")),
        (
            "a rule that is not closed",
            sheet("g { fill: red\nrect { fill: blue }"),
        ),
        ("a font that is not there", font("gone.ttf")),
        ("a font outside the game", font("../a.ttf")),
        ("a web font", font("a.woff2")),
        ("a wavy line", styled("text-decoration:underline wavy")),
        ("a scale", styled("scale:2")),
        ("a frame that is gone", styled("shape-inside:url(#gone)")),
        ("a paint that is gone", styled("stroke:url(#ink) red")),
        (
            "a column that wraps",
            styled("inline-size:40;writing-mode:vertical-rl"),
        ),
        (
            "a filter on a span",
            alone(&text("", "<tspan filter='blur(1)'>Imp</tspan>")),
        ),
        (
            "the box of a group with text",
            alone(&format!("<g {own_box}>\n{}</g>", text("", "Imp"))),
        ),
        (
            "a version's key that every row replaces",
            versions(
                "[[deck.version]]\nid = 'de'\nbody = 'Ja'",
                "Name,Body\nImp,Hi\n",
            ),
        ),
    ]);
    assert_snapshot!(said);
}

#[test]
fn a_deck_takes_its_chinese_characters_from_one_regions_font() {
    // The emoji font has a few of those characters, and stands in for each region's.
    let font = |region: &str| {
        let family = format!("Han {region}");
        let names = [(1, 0x409, &*family), (6, 0x409, &*family.replace(' ', ""))];
        renamed(include_bytes!("../../fonts/NotoEmoji-Regular.ttf"), &names)
    };
    let used = |attributes: &str, other_card: &str| {
        let sandbox = deck(&text(attributes, "㊗"), &["", other_card]);
        for region in ["JP", "SC", "TC"] {
            sandbox.write(&format!("game/fonts/{region}.ttf"), font(region));
        }
        sandbox.ok(&["build", "game", "--vector"]);
        let pdf = lopdf::Document::load_mem(&sandbox.read("output/game/main.pdf")).unwrap();
        let objects = format!("{:?}", pdf.objects);
        let is_used = |region: &&str| objects.contains(&format!("Han{region}"));
        ["JP", "SC", "TC"]
            .into_iter()
            .filter(is_used)
            .collect::<Vec<_>>()
    };
    assert_eq!(used("", ""), ["SC"]);
    assert_eq!(used("", "notes = 'ひらがな'"), ["JP"]);
    assert_eq!(used("xml:lang='zh-TW'", ""), ["TC"]);
}
