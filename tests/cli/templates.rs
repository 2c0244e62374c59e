//! The template convention, read back from the printed cards.

use crate::one_deck::*;

const SQUARE: &str = r#"x="10" y="10" width="10" height="10""#;

#[test]
fn attributes_come_from_fields() {
    let body = format!(
        r#"<style>.a {{ fill: black !important }}</style>
<rect class="a" {SQUARE} data-fill="color" data-attr-width="size * 2"/>
<g fill="lime"><rect x="10" y="{{{{ 30 + size }}}}" width="10" height="10" style="fill:{{{{ other }}}}"/></g>"#
    );
    let sandbox = deck(
        &body,
        &[
            "color = 'red'\nother = '#00f'\nsize = 15",
            "color = ''\nother = ''\nsize = 2.5",
        ],
    );
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(RED, [10.0, 10.0, 40.0, 20.0], 0.3);
        cards[0].assert_extent(BLUE, [10.0, 45.0, 20.0, 55.0], 0.3);
        cards[1].assert_extent(BLACK, [10.0, 10.0, 15.0, 20.0], 0.3);
        cards[1].assert_extent(GREEN, [10.0, 32.5, 20.0, 42.5], 0.3);
    });
}

#[test]
fn conditions_read_cells_as_a_designer_would() {
    let rows = [
        "cost = 3",
        "cost = 1",
        "cost = ''",
        "cost = '+1'",
        "cost = '+3'",
        "",
        "flying = true",
        "flying = 'FALSE'",
    ];
    let sandbox = deck(
        &format!(r#"<rect {SQUARE} fill="red" data-if="cost > 2 or flying"/>"#),
        &rows,
    );
    in_both_modes(&sandbox, |cards| {
        let drawn: Vec<bool> = cards
            .iter()
            .map(|card| card.extent(RED).is_some())
            .collect();
        assert_eq!(drawn, [true, false, false, false, true, false, true, false]);
    });
}

#[test]
fn repeats_count_step_and_walk_lists() {
    let body = r#"<rect x="10" y="10" width="4" height="4" data-repeat="health" data-step="6 1"/>
<g data-repeat="ink in inks" data-if="not loop.last" data-let="left = 10 * loop.index">
  <rect data-attr-x="left" y="40" width="5" height="5" data-fill="ink"/>
</g>"#;
    let sandbox = deck(
        body,
        &[
            "health = 4\ninks = ['red', 'blue', 'lime']",
            "health = 0",
            "health = ''",
        ],
    );
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(BLACK, [10.0, 10.0, 32.0, 17.0], 0.3);
        cards[0].assert_extent(RED, [10.0, 40.0, 15.0, 45.0], 0.3);
        cards[0].assert_extent(BLUE, [20.0, 40.0, 25.0, 45.0], 0.3);
        assert_eq!(
            [
                cards[0].extent(GREEN),
                cards[1].extent(BLACK),
                cards[2].extent(BLACK)
            ],
            [None; 3]
        );
    });
}

#[test]
fn a_field_prints_as_if_it_had_been_typed_there() {
    let line = |condition, words| {
        format!(r#"<text data-if="{condition}" x="5" y="20" font-size="4">{words}</text>"#)
    };
    let typed = line("not text", "ACE 4 &lt;rect/&gt; &amp; {{ '{{' }} x }}");
    let body = typed
        + &line(
            "text",
            "{{ name | upper }} {{ cost + 1 }} {{ text }} {{ '{{' }} x }}",
        );
    in_both_modes(
        &deck(&body, &["cost = 3\ntext = '<rect/> &'", ""]),
        |cards| {
            assert!(cards[0] == cards[1] && cards[0].extent(BLACK).is_some());
        },
    );
}

#[test]
fn a_field_may_have_a_dash_or_a_name_that_templates_use_too() {
    let words = "{{ piece | upper }} {{ piece.of }} {{ range | default(7) }} {{ range(2) | \
                 length }} {{ hit-points }}";
    let line = |condition, words| {
        format!(r#"<text data-if="{condition}" x="5" y="20" font-size="4">{words}</text>"#)
    };
    let body = line("piece", words) + &line("not piece", "ROOK 3 7 2 9");
    let rows = [
        "piece = 'Rook'\nhit-points = 9\nrange = 7",
        "piece = 'Rook'\nhit-points = 9",
        "",
    ];
    in_both_modes(&deck(&body, &rows), |cards| {
        assert!(cards[0] == cards[2] && cards[1] == cards[2] && cards[2].extent(BLACK).is_some());
    });
}

#[test]
fn every_kind_of_frame_wraps_alike() {
    let body = format!(
        r##"<g data-if="name == 'Ace'">{RULES}</g>
<defs><rect id="large" x="40" y="160" width="160" height="80"/></defs>
<text data-if="name == 'Bard'" transform="scale(.25)" xml:space="preserve" style="font-size:16px;white-space:pre;shape-inside:url(#large)"
  ><tspan x="40" y="174">{{{{ te</tspan><tspan x="40" y="194">xt }}}}</tspan></text>
<flowRoot data-if="name == 'Crow'" font-size="4"><flowRegion><rect x="10" y="40" width="40" height="20"/></flowRegion
  ><flowPara>{{{{ text }}}}</flowPara></flowRoot>
<text data-if="name == 'Duke'" x="10" y="43.7" style="font-size:4px;inline-size:40">{{{{ text }}}}</text>"##
    );
    in_both_modes(
        &deck(
            &body,
            &["text = 'Draw two cards, then discard one. Draw two more.'"; 4],
        ),
        |cards| {
            let first = cards[0].extent(BLACK).unwrap();
            assert!(
                first[0] >= 10.0 && first[2] <= 50.0 && (50.0..55.0).contains(&first[3]),
                "{first:?}"
            );
            for card in cards.iter() {
                card.assert_extent(BLACK, first, 0.45);
            }
        },
    );
}

#[test]
fn text_is_aligned_and_shrinks_to_its_room() {
    let body = r##"<defs><rect id="box" x="10" y="40" width="40" height="20"/><path id="line" d="M10 80H40"/></defs>
<text style="font-size:6px;shape-inside:url(#box);text-align:right" data-valign="bottom" font-weight="bold" fill="red">HH</text>
<g transform="scale(.5)"><text x="20" y="40" font-size="20" data-max-width="30mm" font-weight="bold" fill="blue">HHHHHHHH</text></g>
<text font-size="10" font-weight="bold"><textPath href="#line">HHHHHHHI</textPath></text>"##;
    in_both_modes(&deck(body, &[""]), |cards| {
        cards[0].assert_extent(RED, [42.5, 54.5, 49.5, 58.3], 0.6);
        cards[0].assert_extent(BLUE, [10.4, 16.4, 39.3, 20.0], 0.7);
        cards[0].assert_extent(BLACK, [10.5, 76.3, 38.7, 80.0], 0.7);
    });
}

#[test]
fn letters_on_a_curve_are_spaced_as_on_a_line() {
    let body = r##"<defs><path id="level" d="M10 50C11 50 12 50 60 50"/></defs><g font-size="5" font-weight="bold">
<text data-if="name == 'Ace'"><textPath href="#level">IIIIIIIIIIIIIIIIIIII</textPath></text>
<text data-if="name == 'Bard'" x="10" y="50">IIIIIIIIIIIIIIIIIIII</text></g>"##;
    in_both_modes(&deck(body, &["", ""]), |cards| {
        let differs = |step: &u8| {
            let [curved, straight] =
                [0, 1].map(|card| cards[card].at(10.0 + f32::from(*step) / 5.0, 48.5)[0]);
            curved.abs_diff(straight) > 128
        };
        assert!(cards[0].extent(BLACK).is_some() && (0..200).filter(differs).count() == 0);
    });
}

#[test]
fn icons_take_the_colour_of_their_text_or_box() {
    let body = r#"<text x="10" y="50" font-size="10" fill="red">{{ text }}</text>
<rect x="10" y="10" width="30" height="10" fill="blue" data-image="icon"/>"#;
    let sandbox = deck(body, &["text = ':block:'\nicon = 'block'"]);
    sandbox.write(
        "game/icons/block.svg",
        r#"<svg viewBox="0 0 8 8"><path d="M0 0H8V8H0z"/></svg>"#,
    );
    sandbox.write("game/art/block.png", plain_png(GREEN));
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(RED, [10.5, 41.7, 20.5, 51.7], 0.4);
        cards[0].assert_extent(BLUE, [20.0, 10.0, 30.0, 20.0], 0.3);
    });
}

#[test]
fn an_svg_picture_sees_the_fields_and_keeps_its_ids_to_itself() {
    let gradient =
        |color| format!(r#"<linearGradient id="g"><stop stop-color="{color}"/></linearGradient>"#);
    let body = format!(
        r#"{}<rect x="10" y="50" width="9" height="9" fill="url(#g)"/>{PICTURE}"#,
        gradient("blue")
    );
    let part = format!(
        r#"<svg viewBox="0 0 2 1">{}<rect width="1" height="1" fill="url(#g)"/></svg>"#,
        gradient("{{ ink }}")
    );
    in_both_modes(
        &with(
            deck(&body, &["art = 'part'\nink = 'red'"]),
            "art/part.svg",
            part,
        ),
        |cards| {
            cards[0].assert_extent(RED, [10.0, 10.0, 30.0, 30.0], 0.3);
            cards[0].assert_extent(BLUE, [10.0, 50.0, 19.0, 59.0], 0.3);
        },
    );
}

#[test]
fn a_picture_can_stand_for_a_template() {
    let sandbox = with(
        deck("", &["template = 'Whole card.png'"]),
        "art/Whole card.png",
        plain_png(BLUE),
    );
    in_both_modes(&sandbox, |cards| {
        cards[0].assert_extent(BLUE, [0.0, 0.0, 63.5, 88.9], 0.3)
    });
}

const INKSCAPE: &str = r##"<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9" version="1.1" xmlns="http://www.w3.org/2000/svg"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
  <sodipodi:namedview id="namedview1" pagecolor="#ffffff" inkscape:document-units="mm" />
  <defs><inkscape:path-effect effect="spiro" id="effect1" /></defs>
  <g inkscape:groupmode="layer" inkscape:label="Layer 1" transform="translate(-100,-50)">
    <rect x="110" y="100" width="40" height="20"
       style="color:#000000;fill:#0000ff icc-color(SWOP, 1, 1, 0, 0);vector-effect:none;stroke:none;-inkscape-stroke:none;stop-color:#000000" />
    <text xml:space="preserve" x="110" y="70" data-fill="ink"
       style="font-size:10px;line-height:0%;font-weight:bold;font-family:sans-serif;-inkscape-font-specification:'sans-serif, Bold';fill:#000000"><tspan
         sodipodi:role="line" x="110" y="70" style="fill:#333333;stroke-width:0.264583">{{ name }} été</tspan></text>
  </g>
</svg>"##;

const ILLUSTRATOR: &str = r##"<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd" [
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
]>
<svg version="1.1" data-name="Layer 1" xmlns:i="&ns_ai;" xmlns="http://www.w3.org/2000/svg" x="0px" y="0px"
   viewBox="0 0 180 252" style="enable-background:new 0 0 180 252;" xml:space="preserve">
<style type="text/css">
  .st0{fill:#0000FF;}
  .st1{font-family:SourceSans3-Bold, 'Source Sans 3';font-weight:700;}
  .st2{font-size:28.35px;fill:{{ ink }};}
</style>
<switch>
  <foreignObject requiredExtensions="&ns_ai;" x="0" y="0" width="1" height="1"><i:aipgfRef/></foreignObject>
  <g i:extraneous="self">
    <rect x="28.35" y="141.73" class="st0" width="113.39" height="56.69"/>
    <text transform="matrix(1 0 0 1 28.35 56.69)" class="st1 st2"><tspan x="0" y="0">{{ n</tspan><tspan x="40" y="0">ame }} é</tspan><tspan x="140" y="0">té</tspan></text>
  </g>
</switch>
<i:aipgf id="adobe_illustrator_pgf"><![CDATA[ eJzs ]]></i:aipgf>
</svg>"##;

const FIGMA: &str = r##"<svg width="635" height="889" viewBox="0 0 635 889" fill="none" xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink">
<g clip-path="url(#clip0_1_2)">
<rect width="635" height="889" fill="white" style="fill:white;fill:color(display-p3 1.0000 1.0000 1.0000);fill-opacity:1;"/>
<rect x="100" y="500" width="400" height="400" fill="url(#pattern0_1_2)"/>
<text fill="{{ ink }}" xml:space="preserve" style="white-space: pre" font-family="Source Sans 3" font-size="100" font-weight="bold" letter-spacing="0em"><tspan x="100" y="200">{{ name }} &#xe9;t&#xe9;&#10;</tspan></text>
</g>
<defs>
<pattern id="pattern0_1_2" patternContentUnits="objectBoundingBox" width="1" height="1">
<use xlink:href="#image0_1_2" transform="scale(0.00166667)"/>
</pattern>
<clipPath id="clip0_1_2"><rect width="635" height="889" fill="white"/></clipPath>
<image id="image0_1_2" width="600" height="600" preserveAspectRatio="none" xlink:href="data:image/png;base64,PHOTO"/>
</defs>
</svg>"##;

#[test]
fn templates_print_alike_from_any_editor_and_in_any_encoding() {
    use base64::Engine;
    let half_blue =
        image::RgbImage::from_fn(600, 600, |_, y| if y < 300 { BLUE } else { WHITE }.into());
    let photo = base64::engine::general_purpose::STANDARD
        .encode(encoded(half_blue, image::ImageFormat::Png));
    let utf16 = format!("\u{feff}{INKSCAPE}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let files: [Vec<u8>; 6] = [
        INKSCAPE.into(),
        ILLUSTRATOR.into(),
        FIGMA.replace("PHOTO", &photo).into(),
        format!("\u{feff}\n{INKSCAPE}").replace('\n', "\r\n").into(),
        utf16,
        encoding_rs::MACINTOSH
            .encode(&ILLUSTRATOR.replace("utf-8", "macintosh"))
            .0
            .into(),
    ];
    let rows: Vec<String> = (0..files.len())
        .map(|n| format!("template = '{n}.svg'\nink = 'red'\nid = 'n{n}'"))
        .collect();
    let sandbox = deck("", &rows.iter().map(String::as_str).collect::<Vec<_>>());
    let game = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    let named_alike = |line: &str| {
        if line.starts_with("name") {
            "name = 'Ace'\n".into()
        } else {
            format!("{line}\n")
        }
    };
    sandbox.write(
        "game/game.toml",
        game.lines().map(named_alike).collect::<String>(),
    );
    files
        .iter()
        .enumerate()
        .for_each(|(n, file)| _ = sandbox.write(&format!("game/{n}.svg"), file));
    in_both_modes(&sandbox, |cards| {
        assert_eq!(cards.len(), files.len());
        for card in cards {
            card.assert_extent(BLUE, [10.0, 50.0, 50.0, 70.0], 0.4);
            card.assert_extent(RED, cards[0].extent(RED).unwrap(), 0.3);
        }
    });
}

#[test]
fn a_tint_over_the_card_hides_nothing_in_low_ink() {
    let grain = r#"<filter id="grain"><feTurbulence baseFrequency="2"/></filter>"#;
    for overlay in [
        r#"style="mix-blend-mode:multiply""#,
        r#"filter="url(#grain)""#,
    ] {
        let body = format!(
            r#"{grain}<text x="5" y="20" font-size="9">{{{{ name }}}}</text><rect width="64" height="89" fill="wheat" {overlay}/>"#
        );
        assert!(
            cards(&deck(&body, &[""]), &["--low-ink"])[0]
                .extent(BLACK)
                .is_some(),
            "{overlay}"
        );
    }
}

#[test]
fn pixel_art_stays_sharp() {
    let halves = image::RgbImage::from_fn(2, 1, |x, _| if x == 0 { RED } else { BLUE }.into());
    let sandbox = deck(
        &PICTURE.replace("/>", r#" image-rendering="pixelated"/>"#),
        &["art = 'tiny.png'"],
    );
    let card = &cards(
        &with(
            sandbox,
            "tiny.png",
            encoded(halves, image::ImageFormat::Png),
        ),
        &[],
    )[0];
    card.assert_extent(RED, [10.0, 10.0, 30.0, 30.0], 0.3);
    card.assert_extent(BLUE, [30.0, 10.0, 50.0, 30.0], 0.3);
}

#[test]
fn built_in_templates_say_what_they_leave_out() {
    let game = "[[tokens]]\n\
                id = 'units'\n\
                [[tokens.token]]\n\
                name = 'Tank'\n\
                attack = 4\n\
                move = 6\n\
                color = 'light blue'\n";
    let sandbox = crate::sandbox::Sandbox::new();
    sandbox
        .write("g/game.toml", game)
        .ok(&["build", "g", "--strict"]);
    let text = lopdf::Document::load_mem(&sandbox.read("output/g/units.pdf"))
        .unwrap()
        .extract_text(&[1])
        .unwrap();
    assert!(
        text.split_whitespace().collect::<String>().contains("4/6"),
        "{text}"
    );
    let said = sandbox
        .write("g/game.toml", format!("{game}text = 'Crushes.'"))
        .refused(&["check", "g", "--strict"]);
    assert!(said.contains("no template reads the key `text`"), "{said}");
    let said = sandbox
        .write("g/game.toml", game.replace("light blue", "grean"))
        .refused(&["check", "g"]);
    assert!(
        said.matches("error:").count() == 1
            && said.contains("game.toml:7")
            && said.contains("did you mean `green`?"),
        "{said}"
    );
}
