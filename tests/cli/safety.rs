//! Limits, the folders that a game may read and write, and output that stays whole.

use insta::assert_snapshot;

use crate::one_deck::*;
use crate::sandbox::Sandbox;

fn png_that_claims(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, side, side)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 9]).unwrap();
    drop(writer);
    bytes
}

/// Every file and folder in `folder`, from there.
fn tree(folder: &std::path::Path) -> Vec<String> {
    let below = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().unwrap();
        let inner: Vec<String> = tree(&entry.path())
            .iter()
            .map(|inner| format!("{name}/{inner}"))
            .collect();
        inner.into_iter().chain([name])
    };
    let mut names: Vec<String> = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .flat_map(below)
        .collect();
    names.sort();
    names
}

#[test]
fn limits_are_refused() {
    let alone = |body: &str| deck(body, &[""]);
    let says = |words: &str| {
        alone(&format!(
            "<text x=\"5\" y=\"9\" font-size=\"4\">{words}</text>"
        ))
    };
    let declaring = |entities: &str, body: &str| {
        with(
            alone(""),
            "card.svg",
            format!("<!DOCTYPE svg [\n{entities}\n]>{}", svg(body)),
        )
    };
    let clones: String = (1..30)
        .map(|n| {
            format!(
                "<g id=\"g{n}\"><use href=\"#g{0}\"/><use href=\"#g{0}\"/></g>\n",
                n - 1
            )
        })
        .collect();
    let chain = (0..9).fold(deck(PICTURE, &["art = 'p0'"]), |sandbox, n| {
        with(
            sandbox,
            &format!("p{n}.svg"),
            svg(&PICTURE.replace("art", &format!("p{}.svg", n + 1))),
        )
    });
    let heavy = deck(PICTURE, &["art = 'a.png'"]);
    std::fs::File::create(heavy.path("game/a.png"))
        .unwrap()
        .set_len(200_000_001)
        .unwrap();
    let huge = with(
        alone(""),
        "game.toml",
        "title = 'T'\n\
         [print]\n\
         paper = '1500 x 1500 mm'\n\
         [[deck]]\n\
         id = 'a'\n\
         size = '1400 mm'\n\
         [[deck.card]]\n\
         name = 'Ace'",
    );
    let tile = r#"<pattern id="p" width="9999" height="9999" patternUnits="userSpaceOnUse"><circle r="9"/></pattern>
<rect width="9" height="9" fill="url(#p)"/>"#;
    let said = transcript([
        (
            "repeats",
            deck(
                r#"<circle r="1" data-repeat="n" data-step="1 0"/>"#,
                &["n = 2000000000"],
            ),
        ),
        (
            "repeats of repeats",
            alone("<g data-repeat=\"a in 9999\">\n<circle r=\"1\" data-repeat=\"b in 9999\"/></g>"),
        ),
        (
            "repeats of a large group",
            alone(&format!(
                "<g data-repeat=\"a in 9999\">\n{}</g>",
                "<circle r=\"1\"/>\n".repeat(99)
            )),
        ),
        (
            "clones of clones",
            alone(&format!(
                "<defs><circle id=\"g0\" r=\"1\"/>\n{clones}</defs>\n<use href=\"#g29\"/>"
            )),
        ),
        (
            "a clone of itself",
            alone(r##"<g id="a"><use href="#a"/></g>"##),
        ),
        (
            "nesting",
            alone(&("<g>\n".repeat(5000) + &"</g>".repeat(5000))),
        ),
        ("pictures in pictures", chain),
        (
            "steps",
            says("{% for a in range(999) %}{% for b in range(999) %}{% endfor %}{% endfor %}"),
        ),
        (
            "length of an expression",
            says(&format!("{{{{\n{}1 }}}}", "1+\n".repeat(50_000))),
        ),
        ("characters", says("{{ 'ha' * 99999 }}")),
        (
            "characters in a data-let",
            alone(&format!(
                "<g data-let=\"a = name;\n{}\"/>",
                "a = a ~ a;".repeat(60)
            )),
        ),
        (
            "entities in entities",
            declaring("<!ENTITY a \"ha\">\n<!ENTITY b \"&a;&a;\">", ""),
        ),
        (
            "a long entity",
            declaring(
                &format!("<!ENTITY a \"{}\">", "ha\n".repeat(9999)),
                &"&a;".repeat(99),
            ),
        ),
        (
            "an entity from a file",
            declaring("<!ENTITY a SYSTEM \"notes.txt\">", ""),
        ),
        (
            "pixels of a picture",
            with(
                deck(PICTURE, &["art = 'a.png'"]),
                "a.png",
                png_that_claims(40_000),
            ),
        ),
        ("bytes of a file", heavy),
        ("pixels of a face", huge),
        ("pixels of a pattern", alone(tile)),
    ]);
    assert_snapshot!(said);
}

#[test]
fn the_longest_expressions_do_not_exhaust_the_stack() {
    for length in [499, 990, 9000] {
        for chain in [
            "-".repeat(length) + "1",
            "1+".repeat(length) + "1",
            "name".to_owned() + &".a".repeat(length),
        ] {
            let in_template = deck(&format!("<g data-if=\"{chain}\"/>"), &[""; 4]);
            let in_game = deck("", &[&format!("notes = '{{{{ {chain} }}}}'")]);
            assert!(
                [in_template, in_game]
                    .iter()
                    .all(|game| (0..2).contains(&game.run(&["check", "game"]).status))
            );
        }
    }
}

/// Each constant, and how its row in `docs/limits.md` starts.
const LIMITS: &[(&str, &str)] = &[
    ("SETS", "sets in a game"),
    ("ROWS", "rows in a set"),
    ("COUNT", "copies of one piece"),
    ("COPIES", "copies in a set"),
    ("FIELDS", "fields in a row"),
    ("UNHEADED_COLUMNS", "columns with no header"),
    ("CELLS", "filled cells in a sheet"),
    ("CELLS_IN_A_ROW", "filled cells in one row"),
    ("DATABASE_BYTES", "a JSON file of cards"),
    ("GAME_BYTES", "all the fields of a game"),
    ("PLAN_CELLS", "cells along a side of a map's plan"),
    ("PIECE_MM", "a side of a piece"),
    ("PAPER_MM", "a side of the paper"),
    ("PAGES", "pages in a set"),
    ("DPI", "`--dpi`"),
    ("CANVAS_PIXELS", "pixels in one face"),
    (
        "TEXT_FILE_BYTES",
        "a TOML, SVG, Markdown or spreadsheet file",
    ),
    ("FILE_BYTES", "any other file"),
    ("PICTURE_PIXELS", "pixels in a picture"),
    ("REPEATS", "copies made by one `data-repeat`"),
    ("ELEMENTS", "shapes and letters on one face"),
    ("NESTING", "groups inside groups"),
    ("PICTURE_NESTING", "SVG pictures inside SVG pictures"),
    ("TEXT_CHARS", "characters that one `{{ }}` prints"),
    ("EXPRESSION_PARTS", "words and signs in one expression"),
    ("FUEL", "steps that one expression takes"),
    ("ENTITY_BYTES", "text that XML entities add"),
    ("MEASUREMENTS", "times that the stacks and panels"),
    ("HAND", "cards in the hand"),
    ("LANGUAGES", "languages of a game"),
    ("TERMS", "keywords, their forms"),
    ("ZOOM", "a picture's zoom"),
    ("INK", "`--ink-limit`"),
    ("MARGIN_MM", "a printer's margin"),
    ("SLOTS", "the number of a skipped slot"),
    ("DECK_FILE_BYTES", "a deck program's file"),
    ("PROFILE_BYTES", "a print shop's colour profile"),
    ("PDF_PAGES", "pages in a PDF"),
    ("PDF_CONTENT_BYTES", "what draws one of those pages"),
    ("PDF_GRID", "columns or rows in `--grid`"),
    ("THEME_CHARS", "characters of a theme's"),
    ("FILTER_PASSES", "passes that filters make"),
    ("STOCK_MM", "the `stock` of one piece"),
    ("TABS", "the places of dividers' tabs"),
    ("SPACES", "spaces in a board's grid"),
    ("COLUMNS", "columns on a booklet's page"),
    ("PAGE_SCALE", "the share of its size"),
    ("PROXY_NAMES", "the sources, or the fields"),
    ("UPLOAD_FILES", "the files that are dropped"),
    ("UPLOAD_BYTES", "the size of those files"),
    ("REQUEST_BYTES", "any other request"),
    ("DROPPED_PICTURE_BYTES", "a picture that is dropped"),
    ("TABLE_ROWS", "the rows of a set that the page"),
    ("UNDO_STEPS", "the saves that a tab"),
    ("UNDO_BYTES", "the memory for those saves"),
    ("UNDO_TABS", "the tabs that can undo"),
    ("DOWNLOAD_BYTES", "the files of one download"),
];

#[test]
fn each_limit_has_its_own_row_in_the_docs() {
    let code = include_str!("../../src/base/limits.rs");
    let docs = include_str!("../../docs/limits.md");
    let figures = |text: &str| -> Vec<u64> {
        let text = text.replace(['_', ','], "").replace(".0", "");
        let text = text
            .replace(" MB", "000000")
            .replace(" megapixels", "000000");
        text.split(|c: char| !c.is_ascii_digit())
            .filter_map(|digits| digits.parse().ok())
            .collect()
    };
    let constants: Vec<(&str, &str)> = code
        .lines()
        .filter_map(|line| line.split_once(" const ")?.1.split_once(':'))
        .collect();
    let rows: Vec<(&str, &str)> = docs
        .lines()
        .filter_map(|line| line.strip_prefix("| ")?.split_once(" | "))
        .filter(|(_, limit)| !figures(limit).is_empty())
        .collect();
    assert_eq!([constants.len(), rows.len()], [LIMITS.len(); 2]);
    for (name, what) in LIMITS {
        let (_, definition) = constants.iter().find(|(own, _)| own == name).expect(name);
        let (_, limit) = rows
            .iter()
            .find(|(own, _)| own.starts_with(what))
            .expect(what);
        assert_eq!(
            figures(limit),
            figures(definition.split_once(" = ").unwrap().1),
            "{name}"
        );
    }
}

#[test]
fn a_game_reads_nothing_outside_its_folder() {
    let refuses = |sandbox: Sandbox| {
        sandbox
            .write("private.png", plain_png(RED))
            .write("private.svg", svg(""));
        let said = sandbox.refused(&["build", "game"]);
        assert!(
            said.contains("is not inside the game's folder") && !sandbox.path("output").exists(),
            "{said}"
        );
    };
    for name in [
        "../private.png",
        r"..\private.png",
        "art/../../private",
        "../absent.png",
        r"C:\Users\me\private.png",
    ] {
        refuses(deck(PICTURE, &[&format!("art = '{name}'")]));
    }
    refuses(deck("", &["template = '../private.svg'"]));
    refuses(deck("", &["back = '../private.svg'"]));
    let nested = svg(r#"<image width="9" height="9" href="../../private.png"/>"#);
    refuses(with(deck(PICTURE, &["art = 'a.svg'"]), "art/a.svg", nested));
    refuses(deck(
        r#"<image width="9" height="9" href="data:image/svg+xml,%3Csvg%3E%3Cimage href='../private.png'/%3E%3C/svg%3E"/>"#,
        &[""],
    ));
    for scheme in ["", "file://"] {
        let sandbox = deck("", &[""]);
        let body = format!(
            r#"<image width="9" height="9" href="{scheme}{}"/>"#,
            sandbox.path("private.png").display()
        );
        refuses(with(sandbox, "card.svg", svg(&body)));
    }
    #[cfg(unix)]
    for (link, target, name) in [
        ("a.png", "../private.png", "a.png"),
        ("art", "..", "private"),
        ("game.toml", "../private.svg", ""),
    ] {
        let sandbox = deck(PICTURE, &[&format!("art = '{name}'")]);
        let link = sandbox.path("game").join(link);
        _ = std::fs::remove_file(&link);
        std::os::unix::fs::symlink(target, link).unwrap();
        refuses(sandbox);
    }
    assert_snapshot!(transcript([(
        "outside",
        deck(PICTURE, &["art = '../private.png'"])
    )]));
}

#[test]
fn no_id_or_name_leads_out_of_the_output_folder() {
    for id in ["../../escaped", r"..\..\escaped", "..", "a/b"] {
        let game = format!(
            "title = '{id}'\n[[deck]]\nid = '{id}'\n[[deck.card]]\nname = '{id}'\nid = '{id}'"
        );
        let sandbox = with(deck("", &[]), "game.toml", game);
        assert!(
            sandbox
                .run(&["build", "game", "--draft", "--dpi", "30"])
                .status
                < 2
        );
        let is_expected = |name: &String| {
            [
                "game",
                "game/card.svg",
                "game/game.toml",
                "output",
                "output/game",
            ]
            .contains(&&**name)
        };
        let others: Vec<String> = tree(&sandbox.path(""))
            .into_iter()
            .filter(|name| !is_expected(name))
            .collect();
        assert!(
            others
                .iter()
                .all(|name| name.starts_with("output/game/") && name.matches('/').count() == 2),
            "{others:?}"
        );
    }
}

#[test]
fn a_folder_that_cannot_be_written_in_is_reported() {
    let sandbox = deck("", &[""]);
    sandbox.write("output/game", "in the way");
    assert_snapshot!(sandbox.refused(&["build", "game"]).replace('\\', "/"));
    assert_eq!(tree(&sandbox.path("output")), ["game"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_last_pdf_and_no_other_file() {
    let sandbox = deck(RULES, &["text = 'Draw a card.'"]);
    sandbox.ok(&["build", "game"]);
    let before = (
        sandbox.read("output/game/main.pdf"),
        tree(&sandbox.path("output")),
    );
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 2; exec "$0" build game --dpi 200"#,
        env!("CARGO_BIN_EXE_cardpress"),
    ]);
    let ran = shell
        .current_dir(sandbox.path(""))
        .env("CARDPRESS_CONFIG_DIR", sandbox.path("settings"))
        .output()
        .unwrap();
    assert!(
        String::from_utf8(ran.stderr)
            .unwrap()
            .starts_with("error: cannot write output/game/main.pdf")
    );
    assert!(
        (
            sandbox.read("output/game/main.pdf"),
            tree(&sandbox.path("output"))
        ) == before
    );
}
