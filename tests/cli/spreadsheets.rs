//! Spreadsheets, from the file to the PDF. The readers' own tests hold the many odd forms.

use serde_json::{Value, json};

use crate::overrides::{colors, listed};
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, deck};

const CLEAN: &str = "Name,Count,Text\nÉpée,3,\"Cut; then run, fast.\"\nHöhle,1,\"One.\nTwo.\"\n";

fn cards(sandbox: &Sandbox, arguments: &[&str]) -> Value {
    listed(sandbox, arguments)
        .iter()
        .map(|piece| json!([piece["name"], piece["count"]]))
        .collect()
}

#[test]
fn files_as_people_save_them_give_the_same_pdf() {
    let semicolons =
        "Name;Count;Text\r\nÉpée;3,0;\"Cut; then run, fast.\"\r\nHöhle;1;\"One.\r\nTwo.\"\r\n";
    let tabs = "\u{feff}Name\tCount\tText\r\n\
                Épée\t3\tCut; then run, fast.\r\n\
                Höhle\t1\t\"One.\n\
                Two.\"\r\n";
    let untidy = "Draft 3,,\n\n NAME ,Qty,TEXT,,\n\
                  # Weapons\n\
                  Épée,3.0,\"Cut; then run, fast.\"\n\
                  ,,\n\
                  Cut,0,\n\
                  Höhle,1,\"One.\n\
                  Two.\"\n\
                  Total,4,";
    let json = json!({
        "cards": [
        {"name": "Épée", "quantity": 3, "text": "Cut; then run, fast."}, {"name": "Höhle", "text": "One.\nTwo."},
    ],
    });
    let files: [(&str, Vec<u8>); 5] = [
        ("cards.csv", CLEAN.into()),
        ("cards.csv", semicolons.chars().map(|c| c as u8).collect()),
        (
            "cards.txt",
            tabs.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ),
        ("cards.csv", untidy.into()),
        ("cards.json", json.to_string().into()),
    ];
    let pdfs = files.map(|(name, content)| {
        let sandbox = Sandbox::new();
        let ran = sandbox
            .write(name, content)
            .ok(&["build", name, "--dpi", "40"]);
        assert!(ran.stdout.contains("4 cards on 1 sheet"), "{}", ran.stdout);
        sandbox.read("output/cards/cards.pdf")
    });
    assert_eq!(pdfs.iter().position(|pdf| *pdf != pdfs[0]), None);
}

#[test]
fn rows_fill_a_games_own_template() {
    let sandbox = deck(POKER, &[]);
    sandbox.write(
        "game/cards.tsv",
        "Nazwa\tIle\tFront Color\nA\t2\t#010203\nB\t1\t#040506",
    );
    sandbox.write(
        "game/game.toml",
        "[[deck]]\ntemplate = 'front.svg'\ndata = 'cards.tsv'\ncolumns = { count = 'Ile' }",
    );
    sandbox.ok(&["build", "game", "--dpi", "40", "--strict"]);
    assert_eq!(
        colors(&sandbox, "output/game/deck.pdf"),
        [[1, 2, 3], [1, 2, 3], [4, 5, 6]]
    );
}

#[test]
fn a_prototype_says_what_it_took_and_goes_on_without_missing_files() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cards.csv",
        "Title,Copies,Template,Image,Power\nWolf,2,beast.psd,wolf.png,3",
    );
    let ran = sandbox.ok(&["build", "cards.csv", "--dpi", "40", "--strict"]);
    insta::assert_snapshot!(ran.stderr);
    assert_eq!(colors(&sandbox, "output/cards/cards.pdf").len(), 2);
}

#[test]
fn each_doubt_names_the_option_that_settles_it() {
    let cases: [(&[u8], [&str; 2], Value); 3] = [
        (
            b"Name,Qty,Copies\nOrc,1,2",
            ["--count-column", "Copies"],
            json!([["Orc", 2]]),
        ),
        (
            b"Orc,Hits hard.\nElf,Shoots far.",
            ["--header-row", "0"],
            json!([["Orc", 1], ["Elf", 1]]),
        ),
        (
            b"Name,Qty\n\xa3\xb9ka,2",
            ["--encoding", "windows-1250"],
            json!([["Łąka", 2]]),
        ),
    ];
    for (content, [option, value], wanted) in cases {
        let sandbox = Sandbox::new();
        let said = sandbox
            .write("cards.csv", content)
            .run(&["list", "cards.csv"])
            .stderr;
        assert!(said.contains(&format!("add `{option} ")), "{said}");
        assert_eq!(cards(&sandbox, &["cards.csv", option, value]), wanted);
    }
}

#[test]
fn one_bad_count_in_json_is_an_error_and_not_a_reason_to_ignore_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cards.json",
        r#"[{"name": "A", "count": 3}, {"name": "B", "count": "n/a"}, {"name": "C", "count": 2}]"#,
    );
    assert!(
        sandbox
            .refused(&["list", "cards.json"])
            .contains("the count `n/a` is not a number of copies")
    );
}

#[test]
fn errors_give_the_row_and_column() {
    let sandbox = Sandbox::new();
    let essay = "Far too many words. ".repeat(200);
    sandbox.write(
        "cards.csv",
        format!("My game\n\nName,Qty,Text\nOrc,1,\"Two\nlines\"\nElf,lots,Shoots.\nTome,1,{essay}"),
    );
    insta::assert_snapshot!(sandbox.refused(&["build", "cards.csv"]));
    assert!(!sandbox.path("output").exists());
}

#[test]
fn flashcards_have_the_answer_on_the_back_and_nowhere_else() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Front,Back,Comments\nHund,dog,too easy");
    sandbox.ok(&["build", "cards.csv", "--vector", "--strict"]);
    let pdf = lopdf::Document::load_mem(&sandbox.read("output/cards/cards.pdf")).unwrap();
    let found = |page| {
        ["Hund", "dog", "easy"].map(|word| pdf.extract_text(&[page]).unwrap().contains(word))
    };
    assert_eq!(
        [found(1), found(2)],
        [[true, false, false], [false, true, false]]
    );
}

#[test]
fn a_literal_sheet_prints_every_row_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("cards.csv", "Name,Count\nScout,1\n# 1,1\n,1\n\nTotal,3\n");
    let guessed = sandbox.ok(&["list", "cards.csv"]).stderr;
    assert!(
        guessed.contains("warning: this row has no name"),
        "{guessed}"
    );
    assert_eq!(guessed.matches("add `--literal`").count(), 2, "{guessed}");
    sandbox.write("game.toml", "[[deck]]\ndata = 'cards.csv'\nliteral = true");
    for game in [&["cards.csv", "--literal"][..], &["."]] {
        assert_eq!(
            cards(&sandbox, game),
            json!([["Scout", 1], ["# 1", 1], ["Card 1", 1], ["Total", 3]])
        );
        sandbox.ok(&[&["check", "--strict"], game].concat());
    }
}

#[test]
fn a_row_above_the_headers_labels_them_or_is_told_of() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        ",Gives,,Needs,\nName,Wood,Clay,Wood,Clay\nHut,1,2,3,4",
    );
    let said = sandbox.ok(&["check", "a.csv", "--strict"]).stderr;
    assert!(said.contains("told apart by `Gives` and `Needs`"), "{said}");
    assert_eq!(listed(&sandbox, &["a.csv"])[0]["fields"]["wood_2"], 3);

    sandbox.write("b.csv", ",Gives,,Needs\nName,Wood,Clay,Gold\nHut,1,2,3");
    let said = sandbox.refused(&["check", "b.csv", "--strict"]);
    assert!(said.contains("is left out: `Gives` and `Needs`"), "{said}");
    sandbox.ok(&["check", "b.csv", "--strict", "--header-row", "2"]);
}

// Windows cannot hold such a spreadsheet in the first place.
#[cfg(not(windows))]
#[test]
fn names_that_windows_keeps_for_devices_are_not_given_to_files() {
    let sandbox = Sandbox::new();
    for (stem, pdf) in [
        ("aux", "aux-cards/aux-cards"),
        ("LPT1", "LPT1-cards/LPT1-cards"),
        ("com¹", "com¹-cards/com¹-cards"),
        ("nul.v2", "nul-cards.v2/nul-v2"),
        ("com10", "com10/com10"),
    ] {
        let file = format!("{stem}.csv");
        sandbox
            .write(&file, "Name\nOtter")
            .ok(&["build", &file, "--dpi", "30"]);
        assert!(
            sandbox.path(&format!("output/{pdf}.pdf")).is_file(),
            "{pdf}"
        );
    }
    sandbox.write("mine.toml", "[aux.otter]\ncount = 2");
    assert_eq!(
        cards(&sandbox, &["aux.csv", "--with", "mine.toml"]),
        json!([["Otter", 2]])
    );
}

#[test]
fn a_list_picks_from_a_database_with_more_cards_than_a_set_can_have() {
    let card = |n: usize| json!({"name": format!("Otter {n}a"), "type": format!("Kind {n}b")});
    let mut all: Vec<Value> = (0..51_000).map(card).collect();
    all.push(json!({"name": "Heron // Egret", "type": "Bird"}));
    all.push(json!({"name": "Water Vole", "type": "Beast", "power": 2}));
    let sandbox = Sandbox::new();
    sandbox.write("cards.json", json!(all).to_string());
    sandbox.write("deck.txt", "Beasts\n2 otter 50999a\n1 Egret\n");
    let command = ["proxy", "deck.txt", "--from", "cards.json", "--dpi", "30"];
    let ran = sandbox.ok(&[&command[..], &["--strict", "--fields", "power"]].concat());
    assert!(ran.stdout.contains(": 3 cards"), "{}", ran.stdout);
    let said = sandbox
        .write("deck.txt", "1 Watre Vole\n")
        .refused(&command);
    assert!(said.contains("did you mean `Water Vole`?"), "{said}");
}
