//! Boxes and dividers through each command. That their nets close is tested in `src/impose`.

use lopdf::Document;

use crate::paper::{append, words};
use crate::placed;
use crate::sandbox::Sandbox;

const GAME: &str = r#"title = "Pond"
languages = ["en", "de"]

[[deck]]
id = "cards"
card = [{ name = "Frog", name_de = "Frosch", count = 5 }]

[[box]]
id = "box"
holds = "cards"
"#;

fn game(more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/game.toml", format!("{GAME}{more}\n"));
    sandbox
}

#[test]
fn each_panel_has_its_own_template_and_meets_its_neighbours() {
    let keys = "template = 'f00.svg'\nback = '0f0.svg'\nsides = '00f.svg'\nends = 'ff0.svg'\n\
                flaps = '0ff.svg'\ndepth = '18.5 mm'";
    let sandbox = game(keys);
    for color in ["f00", "0f0", "00f", "ff0", "0ff"] {
        let svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"
                 data-attr-viewBox="[0, 0, piece.width, piece.height] | join(' ')">
                <rect x="-3" y="-3" width="200" height="200" fill="#{color}"/></svg>"##
        );
        sandbox.write(&format!("game/{color}.svg"), svg);
    }
    sandbox.ok(&words("build game --set box --strict --lossless --dpi 30"));
    let document = Document::load_mem(&sandbox.read("output/game/box.pdf")).unwrap();
    let pages = placed::pages(&document);
    assert_eq!(pages.len(), 1);
    let of = |color| {
        Vec::from_iter(
            pages[0]
                .faces
                .iter()
                .filter(move |face| face.color == color),
        )
    };
    let [front, back, sides, ends, flaps] = [
        [255, 0, 0],
        [0, 255, 0],
        [0, 0, 255],
        [255, 255, 0],
        [0, 255, 255],
    ]
    .map(of);
    let counts = [&front, &back, &sides, &ends, &flaps].map(Vec::len);
    assert_eq!(counts, [1, 1, 2, 2, 5]);
    let meet = |one: (f32, f32), other: (f32, f32)| (one.0 - other.0).hypot(one.1 - other.1) < 0.02;
    assert!(meet(front[0].at(0.0, 0.0), ends[0].at(0.0, 20.0)));
    assert!(meet(front[0].at(65.0, 90.4), ends[1].at(65.0, 0.0)));
    assert!(meet(front[0].at(65.0, 0.0), sides[0].at(0.0, 20.0)));
    assert!(meet(back[0].at(0.0, 90.4), sides[0].at(90.4, 0.0)));
    // Ink runs past the cuts, and stops at the folds between panels.
    assert!(back[0].window.top() < -2.9 && back[0].window.left() > -0.01);
}

#[test]
fn the_built_in_look_fits_every_shape_and_theme() {
    let fields = "subtitle = 'Second edition', players = '2–4', time = '45 min', age = '8+', \
                  text = 'Leap from pad to pad.', credits = 'By the Pond Club'";
    let sandbox = game("");
    let shapes = [
        ("mini", 3, "tuck", "white"),
        ("poker landscape", 12, "tuck", "black"),
        ("tarot", 60, "tuck", "gold"),
        ("50 mm", 8, "tray", "teal"),
        ("170 x 120 mm", 40, "tray", "#8090a0"),
    ];
    let themes = cardpress::themes().iter().map(|theme| theme.name);
    for (theme, (size, depth, style, color)) in themes.zip(shapes.into_iter().cycle()) {
        let keys = format!("size = '{size}'\ndepth = '{depth} mm'\nstyle = '{style}'");
        let look = format!("theme = '{theme}'\ndefaults = {{ color = '{color}', {fields} }}");
        append(
            &sandbox,
            &format!("[[box]]\nid = '{theme}'\n{keys}\n{look}\n"),
        );
    }
    for command in ["check game --lang en", "check game --lang en --low-ink"] {
        assert_eq!(sandbox.ok(&words(command)).stderr, "");
    }
}

#[test]
fn the_size_that_a_refusal_offers_does_fit() {
    let sandbox = game("style = 'tray'\nsize = '300 x 240 mm'\ndepth = '30 mm'");
    let command = words("check game --set box --paper a4");
    let said = sandbox.refused(&command);
    assert!(
        said.contains("--paper tabloid") || said.contains("--paper a3"),
        "{said}"
    );
    let (_, offer) = said.split_once("at most ").unwrap();
    let size = offer.split(',').next().unwrap();
    game(&format!("style = 'tray'\nsize = '{size}'\ndepth = '30 mm'")).ok(&command);
}

#[test]
fn a_box_that_is_too_deep_is_refused_with_the_most_that_fits() {
    let command = words("check game --set box --paper a4");
    let said = game("depth = '300 mm'").refused(&command);
    let (_, offer) = said.split_once("`depth` of at most ").unwrap();
    let most: u32 = offer.split(' ').next().unwrap().parse().unwrap();
    game(&format!("depth = '{most} mm'")).ok(&command);
    game(&format!("depth = '{} mm'", most + 1)).refused(&command);
}

#[test]
fn sleeves_in_an_override_call_for_a_new_box_and_nothing_else() {
    let sandbox = game("");
    sandbox.write(
        "mine.toml",
        "[box]\nsleeves = true\nstock = { cards = '2 mm' }\n",
    );
    sandbox.ok(&words("build game --vector"));
    let changed = sandbox.ok(&words("build game --vector --changed --with mine.toml"));
    assert!(changed.stdout.contains("box-changed.pdf: 1 box"));
    assert!(!changed.stdout.contains("cards-changed.pdf"));
    let listed = sandbox
        .ok(&words("list game --json --with mine.toml"))
        .stdout;
    let sets = &serde_json::from_str::<serde_json::Value>(&listed).unwrap()["sets"];
    assert_eq!(sets[1]["size_mm"], serde_json::json!([69.0, 93.9]));
    assert_eq!(sets[1]["depth_mm"], 13.0);
    assert!(sets[0].get("depth_mm").is_none());
}

#[test]
fn a_set_that_a_player_leaves_out_takes_its_box_and_dividers_with_it() {
    let sandbox =
        game("[[dividers]]\nfor = 'cards'\nby = 'name'\n[[dice]]\ndie = [{ name = 'A' }]");
    sandbox.write("mine.toml", "[cards.frog]\ncount = 0\n");
    let built = sandbox.ok(&words("build game --vector --strict --with mine.toml"));
    let pdfs = built.stdout.lines().filter(|line| line.contains(".pdf"));
    assert!(matches!(Vec::from_iter(pdfs)[..], [only] if only.contains("dice.pdf")));
}

#[test]
fn one_more_card_needs_no_new_box_if_its_contents_are_overlooked() {
    let sandbox = game("");
    sandbox.write("mine.toml", "[cards.frog]\ncount = 6\n");
    sandbox.ok(&words("build game --vector"));
    let command = "build game --vector --changed --with mine.toml --overlook contents --strict";
    let changed = sandbox.ok(&words(command)).stdout;
    assert!(
        changed.contains("cards-changed.pdf") && !changed.contains("box"),
        "{changed}"
    );
}

#[test]
fn a_box_shares_a_sheet_and_has_no_back_to_print() {
    let sandbox = game("[[tokens]]\ntoken = [{ name = 'Fly', count = 4 }]");
    let built = sandbox.ok(&words("build game --vector --pack --set box --set tokens"));
    assert!(
        built.stdout.contains("5 pieces on 1 sheet"),
        "{}",
        built.stdout
    );
    for options in [
        "--backs fold",
        "--skip 1",
        "--fill blank",
        "--backs separate",
    ] {
        sandbox.ok(&words(&format!("build game --vector --set box {options}")));
        let document = Document::load_mem(&sandbox.read("output/game/box.pdf")).unwrap();
        assert_eq!(document.get_pages().len(), 1, "{options}");
    }
}

#[test]
fn a_box_is_translated_and_its_measures_are_not_words() {
    let keys = "style = 'tuck'\nsleeves = 'thin'\nstock = 'card'\nsize = 'tarot'\nsides = 'none'\n\
                defaults = { subtitle = 'Spring', subtitle_de = 'Lenz', credits = 'By us' }";
    let sandbox = game(keys);
    let built = sandbox.ok(&words("build game --set box --vector --lang de"));
    let warnings = built
        .stderr
        .lines()
        .filter(|line| line.starts_with("warning"));
    let warnings = Vec::from_iter(warnings.filter(|line| !line.contains("`title`")));
    assert!(
        matches!(warnings[..], [only] if only.contains("`credits`")),
        "{warnings:?}"
    );
    sandbox.ok(&words("export game --set box --to svg --lang de"));
    let panel = |side| sandbox.read(&format!("output/game/svg-de/box/box-{side}.svg"));
    let [front, back] = ["front", "back"].map(|side| String::from_utf8(panel(side)).unwrap());
    assert!(front.contains("Lenz") && back.contains("Karten"));
}

#[test]
fn a_booklet_lists_the_box_with_its_depth() {
    let sandbox = game("[[rules]]\nid = 'rules'");
    sandbox.write("game/rules.md", "{{ parts }}");
    sandbox.ok(&words("export game --set rules --to svg"));
    let mut pages = sandbox.path("output/game/svg/rules").read_dir().unwrap();
    let page = std::fs::read_to_string(pages.next().unwrap().unwrap().path()).unwrap();
    assert!(page.contains("1 box") && page.contains("65 × 90.4 × 6 mm"));
}

#[test]
fn exports_have_its_panels_or_say_that_it_is_left_out() {
    let sandbox = game("");
    sandbox.ok(&words("export game --to png --dpi 127 --set box"));
    for (side, size) in [
        ("front", (325, 452)),
        ("left", (452, 30)),
        ("top", (325, 30)),
    ] {
        let file = sandbox.path(&format!("output/game/png/box/box-{side}.png"));
        assert_eq!(image::image_dimensions(file).unwrap(), size, "{side}");
    }
    for target in ["tts --dpi 30", "press --dpi 30", "mpc", "tgc"] {
        let command = format!("export game --strict --to {target}");
        let said = sandbox.ok(&words(&command)).stderr;
        assert!(said.contains("note: `box` is left out"), "{said}");
        sandbox.refused(&words(&format!("{command} --set box")));
    }
}

#[test]
fn the_list_of_parts_names_no_box_that_is_left_out() {
    let large = "title = 'Crate'\nsize = '190 x 220 mm'\ndepth = '30 mm'\nstyle = 'tray'";
    let sandbox = game(&format!(
        "{large}\noptional = true\n[[rules]]\nid = 'rules'"
    ));
    sandbox.write("game/rules.md", "{{ parts }}");
    for (options, file, is_listed) in [
        ("--paper a4", "rules", true),
        ("--paper a5", "rules", false),
        ("--paper a5 --set rules", "rules", false),
        ("--paper a5 --combine", "game", false),
    ] {
        sandbox.ok(&words(&format!("build game --vector {options}")));
        let pdf = Document::load_mem(&sandbox.read(&format!("output/game/{file}.pdf"))).unwrap();
        let pages = Vec::from_iter(pdf.get_pages().into_keys());
        let text = String::from_iter(pdf.extract_text(&pages).unwrap().split_whitespace());
        assert!(text.contains("5cards"), "{options}: {text}");
        assert_eq!(text.contains("Crate"), is_listed, "{options}: {text}");
    }
}

#[test]
fn an_optional_box_that_is_too_large_is_left_out_unless_it_is_asked_for() {
    let large = "size = '190 x 220 mm'\ndepth = '30 mm'\nstyle = 'tray'";
    let on_a5 = "build game --strict --dpi 30 --paper a5";
    let refusal = "does not fit on A5";
    assert!(game(large).refused(&words(on_a5)).contains(refusal));

    let sandbox = game(&format!("{large}\noptional = true"));
    let said = sandbox.ok(&words(on_a5)).stderr;
    assert!(said.contains("`box` is left out"), "{said}");
    assert!(sandbox.path("output/game/cards.pdf").exists());
    assert!(!sandbox.path("output/game/box.pdf").exists());
    let alone = format!("{on_a5} --set box");
    assert!(sandbox.refused(&words(&alone)).contains(refusal));
    sandbox.ok(&words("build game --strict --dpi 30 --paper a4"));
    sandbox.ok(&words(on_a5));
    assert!(sandbox.path("output/game/box.pdf").exists(), "it is kept");

    let said = game("optional = 'perhaps'").refused(&words("check game"));
    assert!(said.contains("must be true or false"), "{said}");
}
