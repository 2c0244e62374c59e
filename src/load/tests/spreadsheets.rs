use encoding_rs::{Encoding, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use serde_json::json;

use super::{Folder, catalogue, column, ids, messages, problems, with_game};
use crate::base::problem::Severity;
use crate::load::options::OpenOptions;
use crate::model::game::Game;

const CLEAN: &str = "Name,Count,Text\n\
                     Épée brisée,3,\"Say \"\"en garde\"\"; draw 2, discard 1.\"\n\
                     Höhle,1,\"One.\n\
                     Two.\"\n\
                     Señal,12,2 < 3 & {{ x }}\n";

pub(super) fn bare_with(
    name: &str,
    content: impl AsRef<[u8]>,
    set: impl FnOnce(&mut OpenOptions),
) -> Game {
    let mut options = OpenOptions::default();
    set(&mut options);
    Folder::new().with(name, content).open(name, &options)
}

pub(super) fn bare(name: &str, content: impl AsRef<[u8]>) -> Game {
    bare_with(name, content, |_| {})
}

pub(super) fn csv(content: impl AsRef<[u8]>) -> Game {
    bare("cards.csv", content)
}

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.into_owned()
}

/// As `3 Sword`.
pub(super) fn cards(game: &Game) -> Vec<String> {
    game.sets[0]
        .pieces
        .iter()
        .map(|piece| format!("{} {}", piece.count, piece.name))
        .collect()
}

#[test]
fn files_as_people_save_them_give_the_same_cards() {
    let parted = |sign: &str| {
        CLEAN
            .replace(", ", "\0")
            .replace(',', sign)
            .replace('\0', ", ")
    };
    let utf16 = |text: String| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let variants: Vec<(&str, Vec<u8>)> = vec![
        ("clean", CLEAN.into()),
        (
            "mark and CRLF",
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")).into(),
        ),
        ("CR", CLEAN.replace('\n', "\r").into()),
        (
            "semicolons in a code page",
            encoded(&parted(";"), WINDOWS_1252),
        ),
        ("Unicode text", utf16(format!("\u{feff}{}", parted("\t")))),
        ("spaces", parted(" , ").into()),
        ("a hint for Excel", format!("sep=|\n{}", parted("|")).into()),
        (
            "other headers",
            CLEAN
                .replace("Name,Count,Text", " Card Name ,Qty. (base),TEXT")
                .into(),
        ),
        ("German", CLEAN.replace("Name,Count", "Titel,Anzahl").into()),
        (
            "titles",
            format!("My game,,\nVersion,3\n# exported today\n\n{CLEAN},,\n\n").into(),
        ),
        (
            "headings",
            CLEAN
                .replace("Höhle", "--- Places ---,,\nName,Count,Text\nHöhle")
                .into(),
        ),
        ("a total", format!("{CLEAN}Total,16,\n").into()),
        ("a bare sum", format!("{CLEAN},16,\n").into()),
        (
            "empty columns",
            CLEAN
                .replace("Text\n", &format!("Text{}\n", ",".repeat(1000)))
                .into(),
        ),
        (
            "counts as decimals",
            CLEAN
                .replace(",3,", ",3.0,")
                .replace(",12,", ",12x,")
                .into(),
        ),
        ("split accents", CLEAN.replace('é', "e\u{301}").into()),
    ];
    for (variant, content) in variants {
        let game = csv(content);
        assert!(
            problems(&game).all(|problem| problem.severity() == Severity::Note),
            "{variant}: {}",
            messages(&game)
        );
        assert_eq!(
            cards(&game),
            ["3 Épée brisée", "1 Höhle", "12 Señal"],
            "{variant}"
        );
        let texts = [
            "Say \"en garde\"; draw 2, discard 1.",
            "One.\nTwo.",
            "2 < 3 & {{ x }}",
        ];
        assert_eq!(column(&game.sets[0], "text"), texts, "{variant}");
    }
}

#[test]
fn names_and_counts_are_found_or_done_without() {
    let cases: [(&str, &[&str]); 21] = [
        ("Nombre;Cantidad\nSol;2\nLuna;0", &["2 Sol", "0 Luna"]),
        (
            "Name,Qty,Kg\n\"<b>Long</b>\nbow\",2,0.5\nAxe,1,1.5\nTotal,3,2.00",
            &["2 Long bow", "1 Axe"],
        ),
        ("Card,Cost\nArt,1\nText,2", &["1 Art", "1 Text"]),
        (
            "Qty,Name,Text\nWeapons,,\n2,Sword,Cuts.\n1,Bow,Shoots.\n\n,,Checked in March",
            &["2 Sword", "1 Bow"],
        ),
        ("Type,Count\nWood,10\nOre,5", &["10 Wood", "5 Ore"]),
        (
            "Question,Answer\nIs it red?,Yes\nIs it blue?,No",
            &["1 Card 1", "1 Card 2"],
        ),
        (
            "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nName,Qty\nOrc,2",
            &["2 Orc"],
        ),
        (
            "Game:,Goblins\nName:,Deck 1\n\nCreature,Might\nOrc,2\nElf,1",
            &["1 Orc", "1 Elf"],
        ),
        ("My deck\nName\nOrc\nElf", &["1 Orc", "1 Elf"]),
        ("Nom;Nombre\nSoleil;2", &["2 Soleil"]),
        ("名前,枚数\n剣,２", &["2 剣"]),
        (
            "No.,Creature,Dice count\n1,Orc,2\n2,Elf,3",
            &["1 Orc", "1 Elf"],
        ),
        (
            "Text,Copies\n\"Draw two, then stop.\",2\nSkip a turn.,1",
            &["2 Card 1", "1 Card 2"],
        ),
        ("Orc,2,Hits hard.\nElf,3,Shoots.", &["1 Orc", "1 Elf"]),
        (
            "Sword\n\"Shield, large\"\nBow, long",
            &["1 Sword", "1 Shield, large", "1 Bow, long"],
        ),
        (
            "Name\nSword, long\nBow, short",
            &["1 Sword, long", "1 Bow, short"],
        ),
        ("Name,Count\nSword,\nBow,2", &["1 Sword", "2 Bow"]),
        (
            "Name,Text\nSword,\nBow,Shoots.\nTotal,Adds up.",
            &["1 Sword", "1 Bow", "1 Total"],
        ),
        (
            "Name,Qty,Text\nWeapons,,\nBow,2,Shoots.\n\nSpells,,\nZap,1,Zaps.",
            &["2 Bow", "1 Zap"],
        ),
        ("Id,Name,Done\n1,Bow,TRUE\n2,,\n,,FALSE", &["1 Bow"]),
        ("| Name | Qty |\n|---|---|\n| Bow | 2 |", &["2 Bow"]),
    ];
    for (content, wanted) in cases {
        let game = csv(content);
        assert!(
            !problems(&game).any(|problem| problem.is_error()),
            "{content}: {}",
            messages(&game)
        );
        assert_eq!(cards(&game), wanted, "{content}");
    }
}

#[test]
fn repeated_and_blank_names_keep_their_ids_when_other_rows_come() {
    let rows = "Orc,1,a\n,1,b\nOrc,1,c\nOrc 2,1,d\n,1,e\n";
    let wanted = ["orc", "card-1", "orc-3", "orc-2", "card-2"];
    assert_eq!(
        ids(&csv(format!("Name,Count,Text\n{rows}")).sets[0]),
        wanted
    );
    assert_eq!(
        ids(&csv(format!("Name,Count,Text\nElf,1,f\n{rows}")).sets[0])[1..],
        wanted
    );
}

#[test]
fn cells_become_typed_fields_that_know_their_place() {
    let game = csv("Title\n\n\
                    Card Name,Hit Points (max),Code,Flying,Text,Text,#\n\
                    Orc,3.0,007,FALSE,\"Run!\" she said,b,+2");
    let piece = &game.sets[0].pieces[0];
    assert_eq!(
        json!(piece.fields.to_json()),
        json!({
            "card_name": "Orc",
            "hit_points_max": 3,
            "code": "007",
            "flying": false,
            "text": "\"Run!\" she said",
            "text_2": "b",
            "column_g": "+2",
            "name": "Orc",
            "id": "orc",
            "count": 1,
        })
    );
    assert_eq!(
        piece.fields.get("code").unwrap().place.position(),
        Some((4, 3))
    );
}

#[test]
fn options_settle_what_is_ambiguous() {
    let game = bare_with(
        "a.csv",
        encoded(
            "x:y:z\nName:Count:Ilość sztuk:Tło\nA:1:4:Łąka",
            WINDOWS_1250,
        ),
        |options| {
            options.name_column = Some("D".into());
            options.count_column = Some("ilosc sztuk".into());
            options.encoding = Some("cp1250".into());
            options.delimiter = Some(":".into());
            options.header_row = Some(2);
        },
    );
    assert_eq!(
        (cards(&game), column(&game.sets[0], "name_2")),
        (vec!["4 Łąka".into()], vec!["A".into()])
    );
    assert_eq!(problems(&game).count(), 1, "only which columns were taken");
    assert_eq!(
        cards(&bare_with("a.csv", "Name,Qty\nA,3", |options| options
            .count_column =
            Some("none".into()))),
        ["1 A"]
    );
}

#[test]
fn data_joins_a_sets_defaults_rows_and_overrides() {
    let game = with_game(
        r#"
        [[deck]]
        data = "Data\\goods.csv"
        columns = { count = "Ile", text = "Opis karty" }
        defaults = { color = "grey", label = "{{ text }}!" }
        total = 6
        card = [{ name = "Joker", text = "Wild" }]
        "#,
    )
    .with(
        "game/data/goods.csv",
        "Nazwa,Ile,Opis karty,Color,Template\nKlucz,2,{{ x }},red,\nMapa,3,b,,wide.svg",
    )
    .with("game/overrides.toml", "deck.mapa.text = 'c'")
    .game();
    let set = &game.sets[0];
    assert_eq!(
        (messages(&game), cards(&game)),
        (
            String::new(),
            ["2 Klucz", "3 Mapa", "1 Joker"].map(String::from).into()
        )
    );
    assert_eq!(
        [column(set, "color"), column(set, "label")],
        [["red", "grey", "grey"], ["{{ x }}!", "c!", "Wild!"]]
    );
    assert_eq!(
        [0, 1].map(|at| &*set.pieces[at].faces[0].template.name),
        ["plain-card.svg", "wide.svg"]
    );
}

#[test]
fn a_column_follows_the_name_or_count_that_it_gave() {
    let folder = Folder::new()
        .with("a.csv", "Title,Qty\nBow,2")
        .with("mine.toml", "[a.bow]\ntitle = 'Axe'\ncount = 5");
    let game = folder.open(
        "a.csv",
        &OpenOptions {
            overrides: vec![folder.path("mine.toml")],
            ..OpenOptions::default()
        },
    );
    assert_eq!(
        (cards(&game), column(&game.sets[0], "qty")),
        (vec!["5 Axe".into()], vec!["5".into()])
    );
}

#[test]
fn files_that_are_not_there_do_not_stop_a_prototype() {
    let game = Folder::new()
        .with(
            "cards.csv",
            "Name,Template,Back,Image\n\
             A,mine,mine.svg,gone.png\n\
             B,creature,skull,https://example.org/b.png",
        )
        .with("mine.svg", "")
        .open("cards.csv", &OpenOptions::default());
    let templates = |at: usize| {
        game.sets[0].pieces[at]
            .faces
            .iter()
            .map(|face| &*face.template.name)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (templates(0), templates(1)),
        (vec!["mine", "mine.svg"], vec!["plain-card.svg"])
    );
    insta::assert_snapshot!(messages(&game));
}

#[test]
fn json_is_read_in_the_shapes_that_databases_use() {
    let bow = r#"{"name": "Bow", "quantity": 2, "stats": {"range": [1, 2]}}"#;
    let axe = r#"{"Name": "Axe", "quantity": null}"#;
    let shapes = [
        format!("[{bow}, {axe}]"),
        format!("{bow}\n{axe}\n"),
        format!(r#"{{"total": 2, "meta": {{"v": 1}}, "data": [{bow}, {axe}]}}"#),
        format!(r#"{{"data": {{"name": "Core", "tokens": [{axe}], "cards": [{bow}, {axe}]}}}}"#),
        format!(r#"[{{"name": "Core", "cards": [{bow}]}}, {{"name": "More", "cards": [{axe}]}}]"#),
        format!(r#"{{"001": {bow}, "002": {axe}}}"#),
        format!(r#"{{"meta": {{"v": 1}}, "data": {{"Bow": [{bow}, {bow}], "Axe": [{axe}]}}}}"#),
        r#"{"Bow": {"quantity": 2, "stats": {"range": [1, 2]}}, "Axe": {}}"#.into(),
        format!(
            r#"[{bow}, {{"name": {{"de": "Axt", "en": "Axe"}}, "back": {{"text": "x"}}, "template": 3}}]"#
        ),
    ];
    for shape in shapes {
        let game = bare("cards.json", &shape);
        assert!(
            problems(&game).all(|problem| problem.severity() == Severity::Note),
            "{shape}: {}",
            messages(&game)
        );
        assert_eq!(cards(&game), ["2 Bow", "1 Axe"], "{shape}");
        assert_eq!(
            game.sets[0].pieces[0].fields.get("stats").unwrap().value,
            json!({ "range": [1, 2] })
        );
        assert!(
            game.sets[0]
                .pieces
                .iter()
                .all(|piece| piece.faces.len() == 1)
        );
    }
    assert_eq!(
        cards(&bare("cards.txt", r#"[["Name", "Qty"], ["Bow", 2]]"#)),
        ["2 Bow"]
    );
    assert_eq!(
        cards(&bare("cards.json", r#"["Bow", "Axe"]"#)),
        ["1 Bow", "1 Axe"]
    );
    assert_eq!(
        cards(&bare(
            "cards.json",
            r#"{"name": "Bow", "tags": ["ranged"]}"#
        )),
        ["1 Bow"]
    );
}

#[test]
fn what_is_said_about_spreadsheets() {
    let with_data = |keys: &str, content: &str| {
        with_game(&format!("[[deck]]\ndata = 'a.csv'\n{keys}"))
            .with("game/a.csv", content)
            .game()
    };
    let cases = [
        ("nothing", csv("")),
        ("only headers", csv("Name,Count\n")),
        ("no headers", csv("Orc,2,Hits hard.\nElf,3,Shoots.")),
        (
            "doubtful headers",
            csv("Tier,Farbton\nHund,Braun\nKatze,Grau"),
        ),
        ("a doubtful count", csv("Name,Cost,Number\nOrc,1,2")),
        (
            "a count for each deck",
            csv("Name,Count A,Count B\nOrc,1,2"),
        ),
        ("two counts", csv("Name,Qty,Copies\nOrc,1,2")),
        (
            "two counts in a game",
            with_data("", "Name,Qty,Copies\nOrc,1,2"),
        ),
        (
            "bad counts",
            csv("Name,Count,Text\nA,lots,a\n\nB,,b\nC,,c\nD,\"1,000\",d"),
        ),
        (
            "headings and totals",
            csv("Name,Qty,Text\n# Arms,,\nBow,2,a\nSPELLS,,\nZap,1,b\nTotal,3,"),
        ),
        (
            "an unquoted comma",
            csv("Name,Text\nA,Draw 2, discard 1\nB,b\nC,c"),
        ),
        (
            "an unquoted comma before an empty cell",
            csv("Name,Text,Flavor\nA,Draw 2, discard 1,\nB,b,\nC,c,x"),
        ),
        ("an unclosed quotation", csv("Name,Text\nA,\"Draw\nB,b")),
        (
            "a column with no header",
            csv("Name,Text,\nA,a,ask Sam\nB,b,\nC,c,"),
        ),
        (
            "a broken formula and a repeated id",
            csv("Id,Name,Cost\n1,A,#REF!\n1,B,2"),
        ),
        (
            "a code page",
            csv(encoded("Name\nÉpée brisée", WINDOWS_1252)),
        ),
        (
            "a doubtful code page",
            csv(encoded(
                "Название,Текст\nМеч,Острый клинок героя",
                WINDOWS_1251,
            )),
        ),
        (
            "mixed encodings",
            csv(["Name\nÉpée\n".as_bytes(), b"H\xf6hle"].concat()),
        ),
        ("unmarked UTF-16", csv(b"N\0a\0m\0e\0\n\0A\0")),
        (
            "the wrong encoding",
            bare_with("a.csv", b"Name\nH\xf6hle", |options| {
                options.encoding = Some("utf8".into())
            }),
        ),
        (
            "unknown choices",
            with_data("encoding = 'klingon'", "Name\nA"),
        ),
        ("a bad delimiter", with_data("delimiter = 'x'", "Name\nA")),
        (
            "an empty header row",
            with_data("header_row = 1", "\nName\nA"),
        ),
        (
            "unknown columns",
            with_data(
                "columns = { count = 'Ilosk', art = 'Zebra', text = [] }",
                "Name,Ilość\nA,1",
            ),
        ),
        ("a web page", bare("a.xls", "<html><table></table></html>")),
        (
            "too many rows",
            csv(format!("Name\n{}", "A\n".repeat(50_001))),
        ),
        ("too many columns", csv("a,".repeat(501))),
        ("broken JSON", bare("a.json", "[\n{\"name\": \"A\"},\n]")),
        ("short JSON", bare("a.json", "[{\"name\": \"A\"")),
        ("JSON without cards", bare("a.json", "{\"version\": 3}")),
        (
            "JSON with two lists",
            bare(
                "a.json",
                r#"{"heroes": [{"name": "A"}], "items": [{"name": "B"}]}"#,
            ),
        ),
    ];
    insta::assert_snapshot!(catalogue(cases));
}

#[test]
fn names_may_be_headed_with_their_language_and_counts_as_duplication() {
    let game =
        csv("Duplication;Fonte;Titulo_PT;Titulo_EN\n10;Livro;Caneca;Mug\n2;Filme;Tijolo;Brick");
    assert_eq!(cards(&game), ["10 Caneca", "2 Tijolo"]);
}

#[test]
fn the_headers_of_a_second_table_are_no_card() {
    let game =
        csv("Deck,Name,Skill,Text\nHero,Ann,Climbs,Up.\nDeck,Threat,Harm,Text\nFoe,Rat,Bites,Ow.");
    assert_eq!(cards(&game), ["1 Ann", "1 Rat"]);
    assert!(
        messages(&game).contains("starts another table"),
        "{}",
        messages(&game)
    );
}

#[test]
fn numbers_of_rows_are_not_offered_as_counts() {
    let said = messages(&csv(
        "1;Sword;Arm;2\n2;Axe;Arm;2\n3;Cup;Tool;9\n4;Rope;Tool;1",
    ));
    assert!(
        said.contains("if `Column D` is the number of copies"),
        "{said}"
    );
    let said = messages(&csv("CardID,Text\n1,A flood comes.\n2,The crops fail."));
    assert!(!said.contains("is the number of copies"), "{said}");
}

#[test]
fn a_translation_follows_its_column_to_a_key_that_another_had() {
    let toml = "languages = ['en', 'de']\n[[deck]]\ndata = 'a.csv'\ncolumns = { text = 'Rules' }";
    let rows = "Name,Rules,Rules DE,Text,Text DE\nEel,Swim,Schwimm,Old,Alt";
    let options = OpenOptions {
        language: Some("de".into()),
        ..OpenOptions::default()
    };
    let folder = with_game(toml).with("game/a.csv", rows);
    let set = &folder.open("game", &options).sets[0];
    let texts = ["text", "text_2"].map(|key| column(set, key));
    assert_eq!(texts, [["Schwimm"], ["Alt"]]);
}
