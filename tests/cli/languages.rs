//! One game in several languages.

use lopdf::Document;
use serde_json::json;

use crate::sandbox::Sandbox;
use crate::served::Served;
use crate::words::{assert_has, game, printed, replace};

const BOTH: &str = "languages = ['en', 'de']\n";
const CARDS: &str = "Title DE,Title,Attack,Text EN,Text DE\n\
                     Wächter,Warden,3,Call [[Heron]].,Rufe [[Heron]].\n\
                     Reiher,Heron,1,Wait a turn.,\n";

fn marsh() -> Sandbox {
    game(&format!("{BOTH}references = true"), CARDS, None)
}

#[test]
fn each_language_has_its_own_words_and_a_gap_falls_back() {
    let sandbox = marsh();
    sandbox.ok(&["build", "game", "--strict"]);
    let english = printed(&sandbox, "main");
    assert_has(&english, &["Warden", "Call Heron.", "Attack"]);
    assert!(!english.contains("Rufe") && !english.contains("Reiher"));

    let said = sandbox.ok(&["build", "game", "--lang", "DE"]).stderr;
    assert_has(
        &said,
        &["`text` has no translation into `de`", "piece: Heron"],
    );
    let german = printed(&sandbox, "main-de");
    assert_has(
        &german,
        &["Wächter", "Rufe Reiher.", "Wait a turn.", "Angriff"],
    );
    assert!(!german.contains("Warden") && !german.contains("Attack"));
    let pdf = Document::load_mem(&sandbox.read("output/game/main-de.pdf")).unwrap();
    assert_eq!(
        pdf.catalog()
            .unwrap()
            .get(b"Lang")
            .unwrap()
            .as_str()
            .unwrap(),
        b"de"
    );
}

#[test]
fn check_lists_the_gaps_of_every_language_and_a_file_fills_them() {
    let top = "languages = ['en', 'de', 'pt-BR']\n[words.de]\nGrit = 'Mumm'";
    let sandbox = game(top, "Name,Name PT-BR,Grit\nOx,Boi,2\n", None);
    let said = sandbox.ok(&["check", "game"]).stderr;
    let gaps = [
        "`name` has no translation into `de`",
        "into `pt-BR`: `Grit`",
    ];
    assert_has(&said, &gaps);
    assert_eq!(said.matches("warning").count(), 2, "{said}");

    sandbox.write("game/overrides.de.toml", "[main.ox]\nname = 'Ochse'");
    sandbox.ok(&["build", "game", "--lang", "de", "--strict"]);
    assert_has(&printed(&sandbox, "main-de"), &["Ochse", "Mumm"]);
    sandbox.ok(&["build", "game", "--lang", "pt-br"]);
    assert_has(&printed(&sandbox, "main-pt-BR"), &["Boi"]);
}

#[test]
fn every_kind_of_set_and_the_booklet_are_translated() {
    let sandbox = Sandbox::new();
    let toml = r#"languages = ["en", "de"]
        title = "Bog"
        title_de = "Moor"
        keyword = [{ name = "Ward", name_de = "Schutz", reminder = "Safe.", reminder_de = "Sicher." }]
        tokens = [{ title = "Coins", title_de = "Taler", token = [{ name = "One", name_de = "Eins" }] }]
        board = [{ size = "100 mm", title = "Fen", title_de = "Ried" }]
        dice = [{ die = [{ faces = [1, 2, 3, 4, 5, { face = "Hit", face_de = "Hieb" }] }] }]
        rules = [{}]
        [[deck]]
        defaults = { text = "Usual.", text_de = "Üblich." }
        version = [{ id = "red", title = "Red", title_de = "Rot" }]
        card = [{ name = "Ox", name_de = "Ochse" }, { name = "7", text = "My own." }]"#;
    sandbox
        .write("game/game.toml", toml)
        .write("game/rules.md", "Play.")
        .write(
            "game/rules.de.md",
            "Spiele.\n\n{{ parts }}\n\n{{ glossary }}",
        );
    let said = sandbox.ok(&["build", "game", "--lang", "de"]).stderr;
    assert_eq!(said.matches("warning").count(), 1, "{said}");
    assert_has(&printed(&sandbox, "tokens-de"), &["Eins"]);
    assert_has(&printed(&sandbox, "board-de"), &["Ried"]);
    assert_has(&printed(&sandbox, "dice-de"), &["Hieb"]);
    assert_has(
        &printed(&sandbox, "red-de"),
        &["Ochse", "Üblich.", "My own."],
    );
    let rules = [
        "MOOR",
        "Spiele.",
        "Datei",
        "Taler",
        "Rot",
        "red-de.pdf",
        "Schutz Sicher.",
    ];
    assert_has(&printed(&sandbox, "rules-de"), &rules);
}

#[test]
fn one_language_leaves_the_files_and_record_of_another_alone() {
    let sandbox = marsh();
    for language in ["en", "de", "en"] {
        let said = sandbox.ok(&["build", "game", "--lang", language]).stderr;
        assert!(
            !said.contains("out of date") && !said.contains("removed"),
            "{said}"
        );
        sandbox.ok(&[
            "export", "game", "--to", "png", "--dpi", "40", "--lang", language,
        ]);
    }
    let card = |folder| sandbox.read(&format!("output/game/{folder}/main/warden-front.png"));
    assert!(card("png") != card("png-de"));

    replace(&sandbox, "game/cards.csv", "Rufe", "Hole");
    let changed = |language| {
        sandbox
            .ok(&["build", "game", "--changed", "--lang", language])
            .stdout
    };
    assert_has(
        &changed("de"),
        &["main-de-changed.pdf: 1 card", "1 x Wächter"],
    );
    assert_has(&changed("en"), &["nothing needs printing again"]);
    for name in ["main", "main-de", "main-de-changed"] {
        assert!(
            sandbox.path(&format!("output/game/{name}.pdf")).exists(),
            "{name}"
        );
    }
}

#[test]
fn templates_know_the_language() {
    let body = r#"<text x="5" y="10" style="text-transform:uppercase">{{ name }}</text>
        <text x="5" y="20">{{ type | upper }} {{ piece.original.type }} {{ piece.language }}</text>
        <text x="5" y="30">{{ 'Cost' | translate }} {{ 'Luck' | translate }}</text>"#;
    let top = "languages = ['en', 'tr']\n[words.tr]\nCost = 'Bedel'";
    let sandbox = game(
        top,
        "Name,Name TR,Type,Type TR\nTwin,ikiz,Fox,tilki\n",
        Some(body),
    );
    sandbox.ok(&["build", "game", "--lang", "tr", "--strict"]);
    assert_has(
        &printed(&sandbox, "main-tr"),
        &["İKİZ", "TİLKİ Fox tr", "Bedel Luck"],
    );
}

#[test]
fn mistakes_about_languages_are_reported() {
    let said = marsh().refused(&["build", "game", "--lang", "fr"]);
    assert_has(&said, &["does not have the language `fr`", "`en` and `de`"]);
    for (top, said) in [
        (
            "languages = ['en', '../de']",
            "is not the code of a language",
        ),
        ("languages = ['en', 'EN']", "listed twice"),
        ("title_de = 'Moor'", "`title_de` is not a key"),
        ("[words.de]\nA = 'B'", "not one of the game's `languages`"),
        (
            "languages = ['en', 'de']\n[[board]]\nid = 'main-de'",
            "also the name of `main` in `de`",
        ),
    ] {
        assert_has(
            &game(top, "Name\nOx\n", None).refused(&["build", "game"]),
            &[said],
        );
    }
    let sandbox = game(BOTH, "Name,Text,Txet DE\nOx,Moo.,Muh.\n", None);
    let said = sandbox.ok(&["build", "game"]).stderr;
    assert_has(
        &said,
        &["`Txet DE` translates `txet`", "did you mean `text_de`?"],
    );
}

#[test]
fn the_preview_saves_edits_in_the_file_of_its_language() {
    for (language, file) in [("de", "overrides.de.toml"), ("en", "overrides.toml")] {
        let sandbox = marsh();
        let served = Served::start(sandbox.command(), &["game", "--lang", language]);
        let field = json!({ "key": "text", "form": "text", "text": "Neu.", "saved": null });
        let edit = json!({ "set": "main", "piece": "heron", "fields": [field] });
        assert_eq!(served.post("save", &edit).status, 200);
        let saved = String::from_utf8(sandbox.read(&format!("game/{file}"))).unwrap();
        assert_eq!(saved, "[main.heron]\ntext = \"Neu.\"\n");
        sandbox.ok(&["build", "game"]);
        assert_eq!(printed(&sandbox, "main").contains("Neu."), language == "en");
    }
}
