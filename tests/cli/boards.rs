//! `[[board]]`: grids and tracks with no SVG, and seams that miss the text.

use image::RgbImage;

use crate::sandbox::Sandbox;
use crate::seen;

fn game(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("g/game.toml", format!("[[board]]\nid = 'board'\n{keys}\n"));
    sandbox
}

fn svg(size: &str, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}">{body}</svg>"#)
}

#[test]
fn grids_and_tracks_match_their_reference_pictures() {
    let boards = [
        "grid = 'hex'\ntrack = '0..39'\nspace = [{ at = 'A1', hidden = true },\
         { at = ['C3', 'd3'], color = 'blue' }, { at = 'B2', icon = 'tree', color = 'green' }]",
        "grid = 'flat-hex'\ndefaults = { rows = 5, color = 'brown' }",
        "grid = 'hexagon'\nlabels = false\ndefaults = { columns = 5, color = 'navy' }",
        "track = 20\ndefaults = { text = 'The first to reach 20 wins.', color = 'red' }\n\
         space = [{ at = 1, text = 'Start' }, { at = 3, to = 14 },\
         { at = '7..8', icon = 'skull', text = 'Miss a turn' }]",
        "track = 22\nroute = 'spiral'",
        "track = 19\nroute = 'loop'\ndefaults = { icon = 'crown', color = 'purple' }",
    ];
    let board = |(id, keys)| format!("[[board]]\nid = 'b{id}'\nsize = '160 x 130 mm'\n{keys}\n");
    let sandbox = Sandbox::new();
    sandbox.write(
        "g/game.toml",
        String::from_iter((1..).zip(boards).map(board)),
    );
    let build = [
        "build",
        "g",
        "--strict",
        "--vector",
        "--combine",
        "--backs",
        "none",
    ];
    for (name, ink) in [
        ("board-spaces", None),
        ("board-spaces-low-ink", Some("--low-ink")),
    ] {
        sandbox.ok(&[&build, &["--paper", "170 x 140 mm"][..], ink.as_slice()].concat());
        let mut all = RgbImage::new(1530, 840);
        for (place, page) in (0..).zip(seen::pages(sandbox.read("output/g/g.pdf"), 76.2)) {
            image::imageops::replace(&mut all, &page, place % 3 * 510, place / 3 * 420);
        }
        seen::assert_reference(name, &all);
    }
}

#[test]
fn a_template_of_the_games_own_gets_the_spaces_in_its_language() {
    let sandbox = Sandbox::new();
    let toml = "languages = ['en', 'de']\n[[board]]\nid = 'board'\nsize = '100 mm'\ngrid = 'square'\n\
                template = 'b.svg'\ndefaults = { columns = 2, rows = 2 }\n\
                space = [{ at = 'A1, B2', text = 'Sea', text_de = 'Meer' }, \
                { at = 'B1', hidden = true }]";
    let body = r#"<text data-repeat="s in spaces" x="{{ s.x }}" y="{{ s.y }}" font-size="4"
        >({{ s.name }}{{ s.text }})</text>"#;
    sandbox
        .write("g/game.toml", toml)
        .write("g/b.svg", svg("100 100", body));
    sandbox.ok(&["build", "g", "--vector", "--lang", "de"]);
    let document = lopdf::Document::load_mem(&sandbox.read("output/g/board-de.pdf")).unwrap();
    let written = document.extract_text(&[1]).unwrap();
    for words in ["(A1Meer)", "(A2)", "(B2Meer)"] {
        assert!(written.contains(words), "{words}");
    }
    assert!(!written.contains("(B1"));
}

#[test]
fn a_winding_track_has_the_rows_that_it_is_given() {
    let sandbox = game("size = 'a4 landscape'\ntrack = 12\ndefaults = { rows = 2 }");
    let listed = sandbox.ok(&["list", "g", "--json"]).stdout;
    let set = &serde_json::from_str::<serde_json::Value>(&listed).unwrap()["sets"][0];
    assert_eq!(set["size_mm"], serde_json::json!([297.0, 210.0]));
    let spaces = set["pieces"][0]["fields"]["spaces"].as_array().unwrap();
    let rows = spaces.chunk_by(|one, next| one["y"] == next["y"]);
    assert_eq!(Vec::from_iter(rows.map(<[_]>::len)), [6, 6]);
}

#[test]
fn mistakes_in_the_spaces_say_where_they_are() {
    let said = [
        "grid = 'hexes'",
        "track = '9..1'",
        "track = 5\nroute = 'loop'",
        "track = 2000000000",
        "route = 'spiral'",
        "grid = 'hex'\ntrack = 40\nroute = 'snake'",
        "grid = 'hexagon'\ndefaults = { columns = 4 }",
        "grid = 'hex'\ndefaults = { columns = 'many' }",
        "grid = 'hex'\ndefaults = { columns = 18446744073709551 }",
        "track = 400\nspace = [{ at = 1, text = 'Go' }, { at = 2, text = 'Pay the ferryman two \
         coins, or else wait here until another player has passed you or come to your aid' }]",
        "grid = 'hex'\ncolumns = 8",
        "track = 900\nsize = '100 mm'",
        "track = 20\n[[board.spaces]]\nat = 1",
        "grid = 'square'\ntrack = 20\nspace = [{ at = 21 }, { at = 1, to = 'Z9', color = 'bleu?' }]",
        "track = 20\nspace = [{ txet = 'Go' }, { at = '1..2000000000' }, { at = 2, icon = 'skul' }]",
    ]
    .map(|keys| game(keys).refused(&["check", "g"]).replace('\\', "/"));
    insta::assert_snapshot!(said.join("\n"));
}

#[test]
fn a_seam_goes_round_a_word() {
    let sandbox = game("size = '300 x 250 mm'\ntemplate = 'b.svg'\noverlap = '0 mm'");
    // Below the word, and as wide as it, is a bar that shows where the seam falls.
    let body = r##"<text x="141" y="50" font-size="12">HUB</text>
        <rect x="142" y="100" width="20" height="20" fill="#f00"/>"##;
    sandbox.write("g/b.svg", svg("300 250", body));
    sandbox.ok(&["build", "g", "--paper", "a4", "--vector"]);
    let pages = seen::pages(sandbox.read("output/g/board.pdf"), 25.4);
    let red = |page: &RgbImage| page.pixels().filter(|it| it[0] > 200 && it[1] < 99).count();
    // The first part has at most a sliver of it, in its bleed.
    let [first, second] = [&pages[0], &pages[1]].map(red);
    assert!(
        pages.len() == 2 && first < 60 && second >= 380,
        "{first} {second}"
    );
}
