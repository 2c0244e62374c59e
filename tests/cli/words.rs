//! Keywords, symbols, references, coloured words and fields for the whole game.

use lopdf::Document;

use crate::sandbox::Sandbox;
use crate::seen;

const WARD: &str = r#"
[[keyword]]
name = "Ward"
forms = ["Warded"]
reminder = "Stop {{ n }} {{ 'hit' if n == 1 else 'hits' }}."
"#;

/// The words of a PDF in the game's output folder, without their spaces.
pub fn printed(sandbox: &Sandbox, name: &str) -> String {
    let pdf = Document::load_mem(&sandbox.read(&format!("output/game/{name}.pdf"))).unwrap();
    let pages: Vec<u32> = pdf.get_pages().into_keys().collect();
    let text = pdf.extract_text(&pages).unwrap();
    text.split_whitespace().collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    let solid = |text: &str| text.split_whitespace().collect::<String>();
    for part in parts {
        assert!(solid(text).contains(&solid(part)), "no `{part}` in: {text}");
    }
}

/// A game whose deck is `csv`, drawn by a template with `body` in it, or by the built-in card.
pub fn game(top: &str, csv: &str, body: Option<&str>) -> Sandbox {
    let sandbox = Sandbox::new();
    let template = body.map_or("", |_| "template = 'card.svg'");
    let toml = format!("{top}\n[[deck]]\nid = 'main'\ndata = 'cards.csv'\n{template}\n");
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9" font-size="4">
        <defs><rect id="box" x="5" y="20" width="53" height="60"/></defs>{}</svg>"#,
        body.unwrap_or_default()
    );
    sandbox
        .write("game/game.toml", toml)
        .write("game/cards.csv", csv)
        .write("game/card.svg", svg);
    sandbox
}

pub fn replace(sandbox: &Sandbox, name: &str, old: &str, new: &str) {
    let text = String::from_utf8(sandbox.read(name)).unwrap();
    assert!(text.contains(old), "no `{old}` in {name}");
    sandbox.write(name, text.replace(old, new));
}

fn picture(top: &str, csv: &str) -> Vec<u8> {
    let text = r#"<text x="5" y="10">{{ name }}</text>
        <text style="shape-inside:url(#box)">{{ text }}</text>"#;
    let sandbox = game(top, csv, Some(text));
    sandbox.ok(&["export", "game", "--to", "png", "--strict", "--dpi", "100"]);
    let file = sandbox
        .path("output/game/png/main")
        .read_dir()
        .unwrap()
        .next();
    std::fs::read(file.unwrap().unwrap().path()).unwrap()
}

#[test]
fn keywords_and_symbols_print_as_the_markup_that_they_stand_for() {
    let top = format!("[symbols]\n'{{R}}' = 'fire'\n'[coin]' = 'coin'\n{WARD}color = 'navy'");
    let typed = r"Name,Text
Ward Stone,Ward 2 {R}[coin] warded Warden Ward Stone \Ward \{R}";
    let navy = |words| format!("<font color=navy>**{words}**</font>");
    let meant = format!(
        "Name,Text\nWard Stone,{} :fire::coin: {} Warden Ward Stone Ward {{R}}",
        navy("Ward&nbsp;2"),
        navy("warded")
    );
    assert!(picture(&top, typed) == picture("", &meant));
    assert!(picture(&top, typed) != picture("", typed));
}

#[test]
fn reminders_appear_where_they_are_asked_for() {
    let csv = "Name,Text,Flavor,Reminders\nA,Ward 1,Ward 5,yes\nB,Ward 2,,\nC,Ward 3,,no\n";
    let sandbox = game(WARD, csv, None);
    sandbox.ok(&["build", "game", "--strict"]);
    let words = printed(&sandbox, "main");
    assert_has(&words, &["Ward 1 (Stop 1 hit.)"]);
    assert_eq!(words.matches("Stop").count(), 1, "{words}");
    assert!(!words.contains("Reminders"));

    let body = r#"<g data-reminders="true"><text x="5" y="10">{{ text }}</text>
        <text x="5" y="30" data-reminders="false">{{ flavor }} {{ text }}</text></g>"#;
    let sandbox = game(WARD, csv, Some(body));
    sandbox.ok(&["build", "game", "--strict"]);
    let words = printed(&sandbox, "main");
    assert_has(&words, &["(Stop 1 hit.)", "(Stop 2 hits.)"]);
    assert_eq!(words.matches("Stop").count(), 2, "{words}");
}

#[test]
fn a_game_that_asks_for_nothing_prints_what_is_typed() {
    let csv = "Name,Text,Text DE,Reminders,Mana Focus\nA,[[A]] {R} Ward 2,Hallo,often,3\n";
    let sandbox = game("", csv, None);
    sandbox.ok(&["build", "game", "--strict"]);
    let typed = [
        "[[A]] {R} Ward 2",
        "Hallo",
        "Reminders: often",
        "Mana Focus",
    ];
    assert_has(&printed(&sandbox, "main"), &typed);
}

#[test]
fn mistakes_in_the_glossary_are_errors() {
    for (top, said) in [
        ("[[keyword]]\nreminder = 'x'", "this keyword has no `name`"),
        (
            "[[keyword]]\nname = 'A'\ncolor = 'grean'",
            "did you mean `green`?",
        ),
        (
            "[[keyword]]\nname = 'A'\nremindr = ''",
            "did you mean `reminder`?",
        ),
        (
            "[[keyword]]\nname = 'A'\nreminder = '{{ m }}'",
            "`{{ n }}` for the keyword's number",
        ),
        (
            "[[keyword]]\nname = 'A'\n[[keyword]]\nname = 'a'",
            "two keywords are written `a`",
        ),
        (
            "[symbols]\n'{R}' = { color = 'red' }",
            "this symbol has no `icon`",
        ),
    ] {
        let said_all = game(top, "Name\nB\n", None).refused(&["check", "game"]);
        assert_has(&said_all, &[said, "game.toml:"]);
    }
}

#[test]
fn references_follow_overrides_and_reach_other_sets() {
    let top = "references = true\n[fields]\nstamp = 'v7'\n\
               [[tokens]]\n[[tokens.token]]\nname = 'Gold'\nworth = 5\nnotes = '[[nothing]]'";
    let csv = "Name,Hit Points,Text\nDr. Ox,4,[[this]] has [[this.Hit Points]].\n\
               Heron,1,[[Dr. Ox.text]] [[tokens/gold.worth]] [[Gold]] [[game.stamp]] \\[[x]]\n";
    let sandbox = game(top, csv, None);
    sandbox.write(
        "game/overrides.toml",
        "[main.dr-ox]\nname = 'Yak'\nhit_points = 9",
    );
    sandbox.ok(&["build", "game", "--strict"]);
    assert_has(&printed(&sandbox, "main"), &["Yak has 9. 5 Gold v7 [[x]]"]);
}

#[test]
fn a_reference_that_leads_nowhere_or_in_a_circle_is_an_error() {
    for (rows, said) in [
        (
            "Warden,\nB,[[Wardne]]",
            ["no piece called `Wardne`", "did you mean `Warden`?"],
        ),
        (
            "Warden,\nB,[[Warden.txet]]",
            ["no field `txet`", "did you mean `text`?"],
        ),
        (
            "A,[[B.text]]\nB,[[A.text]]",
            ["leads back to this same value", "piece: B"],
        ),
    ] {
        let sandbox = game("references = true", &format!("Name,Text\n{rows}\n"), None);
        let said_all = sandbox.refused(&["build", "game"]);
        assert_has(&said_all, &said);
        assert_has(&said_all, &["cards.csv:3"]);
    }
    let doubling = (0..40).map(|row| format!("N{row},[[N{0}.text]][[N{0}.text]]\n", row + 1));
    let csv = format!("Name,Text\n{}N40,word\n", doubling.collect::<String>());
    let said = game("references = true", &csv, None).refused(&["check", "game"]);
    assert_has(&said, &["past the limit"]);
}

#[test]
fn coloured_words_are_dark_enough_in_low_ink_and_a_bad_colour_is_reported() {
    let body = r#"<rect width="64" height="89" fill="navy"/>
        <text x="5" y="20" font-size="12" font-weight="bold" fill="white">{{ text }}</text>"#;
    let sandbox = game(
        "",
        "Name,Text\nA,<font color=yellow>HHH</font>\n",
        Some(body),
    );
    let has = |flags: &[&str], test: fn([u8; 3]) -> bool| {
        sandbox.ok(&[&["build", "game", "--strict"], flags].concat());
        let page = &seen::pages(sandbox.read("output/game/main.pdf"), 72.0)[0];
        page.pixels().filter(|pixel| test(pixel.0)).count() > 100
    };
    assert!(has(&[], |[red, green, blue]| red > 240
        && green > 240
        && blue < 30));
    assert!(has(&["--low-ink"], |[red, _, blue]| (90..130)
        .contains(&red)
        && blue < 30));

    replace(&sandbox, "game/cards.csv", "yellow", "yelow");
    let said = sandbox.ok(&["check", "game"]).stderr;
    assert_has(&said, &["warning: `yelow` is not a colour", "cards.csv:2"]);
}

#[test]
fn a_booklet_has_the_games_fields_references_and_glossary() {
    let top =
        format!("title = 'Bog'\nreferences = true\n[fields]\nstamp = 'v7'\n{WARD}\n[[rules]]");
    let sandbox = game(&top, "Name,Cost\nOx,3\n", None);
    let rules = "{{ stamp }} of {{ piece.game ~ '!' }} `{{ raw }}` [[Ox.cost]]\n\n{{ glossary }}\n";
    sandbox.write("game/rules.md", rules);
    sandbox.ok(&["build", "game", "--strict"]);
    let wanted = ["v7 of Bog! {{ raw }} 3", "Ward X Stop X hits."];
    assert_has(&printed(&sandbox, "rules"), &wanted);
    assert!(!printed(&sandbox, "main").contains("v7"));

    sandbox.write("game/rules.md", "Version {{ stmap }}.");
    let said = sandbox.refused(&["check", "game", "--strict"]);
    assert_has(
        &said,
        &["no field `stmap`", "rules.md:1", "did you mean `stamp`?"],
    );
}

#[test]
fn a_reprint_overlooks_stamps_numbers_and_named_fields() {
    let body = r#"<text x="5" y="10">{{ name }} {{ text }} {{ wave }}</text>
        <text x="5" y="80">{{ stamp }} {{ piece.number }}/{{ piece.of }}</text>"#;
    let top = "overlook = ['stamp']\n[fields]\nstamp = 'v1'";
    let sandbox = game(top, "Name,Text,Wave\nA,a,1\nB,b,1\nC,c,1\n", Some(body));
    sandbox.ok(&["build", "game"]);
    replace(&sandbox, "game/game.toml", "v1", "v2");
    sandbox.write(
        "game/cards.csv",
        "Name,Text,Wave\nN,n,2\nA,a,2\nB,new,2\nC,c,2\n",
    );
    assert_has(
        &sandbox.ok(&["build", "game", "--changed"]).stdout,
        &["4 cards"],
    );

    let flags = ["piece.number", "piece.of", "Wave"].map(|name| ["--overlook", name]);
    let command = [&["build", "game", "--changed"], flags.as_flattened()].concat();
    assert_has(&sandbox.ok(&command).stdout, &["2 cards", "1 x B (main)"]);
    assert_has(
        &printed(&sandbox, "main-changed"),
        &["N n 2", "B new 2 v2 3/4"],
    );

    let said = sandbox.refused(&["build", "game", "--changed", "--overlook", "stmap"]);
    assert_has(&said, &["did you mean `stamp`?"]);

    // A record without the old values still serves for the comparison.
    let name = "output/game/build-record.json";
    let mut record: serde_json::Value = serde_json::from_slice(&sandbox.read(name)).unwrap();
    record.as_object_mut().unwrap().remove("values").unwrap();
    sandbox.write(name, record.to_string());
    let ran = sandbox.ok(&command);
    assert_has(&ran.stderr, &["`stamp` cannot be overlooked"]);
    assert_has(&ran.stdout, &["4 cards"]);
}
