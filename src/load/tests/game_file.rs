use serde_json::json;

use super::{Folder, catalogue, column, describe, ids, messages, sound, with_game};
use crate::base::problem::Source;
use crate::base::units::{POKER, Size};
use crate::load::game_file::read_print_options;
use crate::model::game::{Face, Kind, Piece, Role};

fn faces(piece: &Piece) -> Vec<String> {
    let face = |face: &Face| {
        format!(
            "{:?} {} {}",
            face.role,
            face.template.name,
            json!(face.changes.to_json())
        )
    };
    piece.faces.iter().map(face).collect()
}

#[test]
fn rows_beat_versions_which_beat_defaults() {
    let game = sound(
        r#"
        [[deck]]
        total = 4
        defaults = { a = "default", b = "default", c = "default", art = "{{ id }}-{{ b }}" }
        version = [{ id = "red", b = "red", c = "red" }, { id = "dark-blue", back = "blue.svg" }]
        card = [{ name = "Rusty Key", c = "row", count = 3 }, { name = "Map" }, { name = "Cut", count = 0 }]
        "#,
    );
    let [red, blue] = &game.sets[..] else {
        panic!("one set for each version")
    };
    assert_eq!(
        (&*red.id, &*blue.title, red.size, red.copies()),
        ("red", "Dark blue", POKER, 4)
    );
    assert_eq!(
        json!(red.pieces[0].fields.to_json()),
        json!({
            "a": "default",
            "b": "red",
            "c": "row",
            "art": "rusty-key-red",
            "name": "Rusty Key",
            "count": 3,
            "id": "rusty-key",
        })
    );
    assert_eq!(faces(&red.pieces[1]), ["Front plain-card.svg {}"]);
    assert_eq!(
        faces(&blue.pieces[1]),
        ["Front plain-card.svg {}", "Back blue.svg {}"]
    );
    assert_eq!(
        red.pieces[0].fields.get("b").unwrap().place.position(),
        Some((5, 38))
    );
}

#[test]
fn each_makes_every_combination() {
    let game = sound(
        r#"
        [[deck.card]]
        each = { n = "2..1", suit = [{ name = "Cups", sign = "♥" }, { name = "Coins", sign = "♦" }] }
        name = "{{ n }} of {{ suit.name }}"
        count = "{{ n * 2 }}"
        [[deck.card]]
        each = { row = "A..B", seat = "09..10" }
        name = "{{ row }}{{ seat }}"
        "#,
    );
    let set = &game.sets[0];
    assert_eq!(
        ids(set),
        [
            "2-of-cups",
            "2-of-coins",
            "1-of-cups",
            "1-of-coins",
            "a09",
            "a10",
            "b09",
            "b10"
        ]
    );
    assert_eq!(
        (
            set.copies(),
            set.pieces[7].number,
            set.pieces[7].origin.rows
        ),
        (16, 8, 8)
    );
    assert!(
        ["n", "suit", "row", "seat"]
            .iter()
            .all(|key| set.read_keys.contains(*key))
    );
}

#[test]
fn strings_are_expanded_once_and_keep_their_type() {
    let game = sound(
        r#"
        [[deck]]
        defaults = { text = "Draw." }
        [[deck.card]]
        greeting = "Meet {{ name }}"
        name = "Level {{ level }}"
        level = 6
        half = "{{ level / 2 }}"
        words = "{{ level / 2 }} or {{ level > 1 }} {#}"
        braces = "{{ '{{ level }}' }}"
        quoted = "Say {{ braces }}"
        nested = [{ at = "{{ level }}" }]
        text = "{{ text }} Then stop.{% if wings %} Fly.{% endif %}"
        maybe = "{{ 'big' if level > 9 }}"
        "#,
    );
    let fields = game.sets[0].pieces[0].fields.to_json();
    let values = [
        "greeting", "half", "words", "quoted", "nested", "text", "maybe",
    ]
    .map(|key| &fields[key]);
    assert_eq!(
        json!(values),
        json!(["Meet Level 6", 3, "3 or true {#}", "Say {{ level }}", [{ "at": 6 }], "Draw. Then stop.", ""])
    );
}

#[test]
fn backs_may_be_a_template_a_picture_the_front_or_nothing() {
    let game = sound(
        r#"
        [[tokens]]
        back = "{{ name }}.svg"
        defaults = { icon = "sun", label = "A {{ icon }}" }
        token = [{ name = "a" }, { name = "b", back = "none" }, { name = "c", back = {} }, { name = "d", back = { icon = "moon" } }, { back = "e.JPG" }]
        "#,
    );
    let backs: Vec<_> = game.sets[0]
        .pieces
        .iter()
        .map(|piece| faces(piece).get(1).cloned().unwrap_or_default())
        .collect();
    let changed = r#"Back plain-token.svg {"icon":"moon","label":"A moon"}"#;
    assert_eq!(
        backs,
        [
            "Back a.svg {}",
            "",
            "Back plain-token.svg {}",
            changed,
            r#"Back plain-scan.svg {"scan":"e.JPG"}"#
        ]
    );
}

#[test]
fn every_kind_has_its_size_and_faces() {
    let game = sound(
        r#"
        [[dice]]
        style = "stickers"
        die = [{ name = "Battle", faces = [1, 2, 3, "sword", "", { face = "skull", color = "red" }] }, { name = "Plain" }]
        [[tiles]]
        shape = "hex"
        size = "30 mm"
        tile = [{ name = "Forest" }]
        [[standees.standee]]
        name = "Hero"
        [[board]]
        title = "The Moor"
        [[rules]]
        "#,
    );
    let [dice, tiles, standees, board, rules] = &game.sets[..] else {
        panic!("five sets, in the file's order")
    };
    assert!(matches!(dice.kind, Kind::Dice { stickers: true }));
    assert_eq!(
        faces(&dice.pieces[0])[5],
        r#"Side(5) plain-die.svg {"face":"skull","color":"red"}"#
    );
    assert_eq!(
        faces(&dice.pieces[1])[3],
        r#"Side(3) plain-die.svg {"face":4}"#
    );
    assert_eq!(tiles.size.to_string(), "30 x 34.64 mm");
    assert_eq!(standees.face_size(Role::Foot), Size::new(25.0, 10.0));
    assert_eq!(
        faces(&standees.pieces[0])[1..],
        ["Back plain-standee.svg {}", "Foot plain-foot.svg {}"]
    );
    assert_eq!(
        (ids(board), column(board, "name")),
        (vec!["board"], vec!["The Moor".to_owned()])
    );
    assert!(matches!(&rules.kind, Kind::Rules { file, .. } if &*file.name == "rules.md"));
}

#[test]
fn different_names_with_one_spelling_get_different_ids() {
    let game = sound(
        r#"tokens.token = [{ name = "+1" }, { name = "-1" }, { name = "火" }, { name = "货" }, {}, { name = "../?" }]"#,
    );
    assert_eq!(
        ids(&game.sets[0]),
        ["1", "1-2", "huo", "huo-2", "token-1", "token-2"]
    );
}

#[test]
fn a_file_from_notepad_reads_the_same() {
    let toml = "\u{feff}[[deck.card]]\r\nname = \"Épée\"\r\ntext = \"\"\"\r\nOne\r\nTwo\"\"\"\r\n";
    let utf16: Vec<u8> = toml.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [toml.as_bytes(), &utf16] {
        let game = Folder::new().with("game/game.toml", bytes).game();
        assert_eq!(messages(&game), "");
        assert_eq!(
            [column(&game.sets[0], "name"), column(&game.sets[0], "text")],
            [["Épée"], ["One\nTwo"]]
        );
    }
}

#[test]
fn printer_settings_are_read_and_checked() {
    let mut problems = Vec::new();
    let source = Source::new(
        "printer.toml",
        "gap = '1mm'\n[print]\npaper = 'a4'\noffset = '1mm,-2mm'\nlow_ink = true",
    );
    let options = read_print_options(&source, &mut problems);
    assert_eq!(
        (options.paper, options.offset),
        ("a4".parse().ok(), "1mm,-2mm".parse().ok())
    );
    assert_eq!(options.low_ink, Some(true));
    insta::assert_snapshot!(problems.iter().map(describe).collect::<String>());
}

#[test]
fn mistakes_of_syntax() {
    let cases = [
        "text = \"never closed\ncount = 2",
        "text = \"\"\"never closed\ncount = 2",
        "text = “Curly”",
        "text = Draw two cards\ncolor = #445566",
        "text = \"Say \"hello\" twice\"",
        "art = \"art\\key.png\"",
        "hit points = 3",
        "cost =",
        "cost\u{a0}= 1",
        "cost = 1\rcount = 2",
        "```",
        "Draw two cards",
        "name = \"Two\"",
        "[deck.card]",
        "[[deck.card]",
        "tags = [\"a\" \"b\"]",
    ];
    let card = |rest: &str| {
        with_game(&format!(
            "[[deck]]\n[[deck.card]]\nname = \"One\"\n{rest}\n"
        ))
        .game()
    };
    let word_processor = ("rich text", with_game("{\\rtf1\\ansi title}").game());
    insta::assert_snapshot!(catalogue(
        cases
            .map(|case| (case, card(case)))
            .into_iter()
            .chain([word_processor])
    ));
}

#[test]
fn mistakes_in_the_game_and_its_sets() {
    let cases = [
        "",
        "format = 2\nnovelty = 1",
        "format = 0",
        "titel = 'A'\nname = 'A'\npaper = 'a4'\nsize = 'poker'\nzebra = 1\n[[card]]\n[[decks]]",
        "title = ['A']\ndeck = 'poker'\nprint = 3",
        "[print]\n\
         paper = 'a9'\n\
         backs = 'up'\n\
         gap = '-1mm'\n\
         dpi = 9000\n\
         vector = 'yes'\n\
         low-ink = true\n\
         title = 'A'",
        "[[deck]]\n\
         totl = 1\n\
         color = 'red'\n\
         shape = 'hex'\n\
         name = 'A'\n\
         sheet = 'A'\n\
         [[deck.cards]]\n\
         [[deck.token]]",
        "[[deck]]",
        "[[deck]]\ncard = [{}]\n[[deck.version]]\n[[deck.versions]]",
        "[[board]]\noverlap = '9cm'\n[[board.tile]]",
        "[[deck]]\nid = '../My Deck'\nsize = 'pokre'\ntotal = 'ten'\ncard = [{}]",
        "[[tokens]]\nid = 'nul'\nshape = 'circle'\nsize = '1 mm'\ntoken = [{}]",
        "[[dice]]\n\
         size = '20 x 30 mm'\n\
         style = 'sticker'\n\
         die = [{ name = 'Short', faces = [1, 2] }]",
        "[[deck]]\nid = 'a'\ncard = [{}]\nversion = [{ id = 'B' }]\n[[board]]\nid = 'b'",
        "[[deck]]\ntotal = 67\ndefaults = { each = {} }\ncard = [{ count = 66 }]",
        "[[deck]]\ndata = 'gone.csv'\ntotal = 3",
    ];
    insta::assert_snapshot!(catalogue(cases.map(|case| (case, with_game(case).game()))));
}

#[test]
fn mistakes_in_rows() {
    let cases = [
        "count = 'lots'",
        "count = -1",
        "count = 1.5",
        "count = 4000000000",
        "template = ['a']\nback = true",
        "[[deck.card]]\nname = 'lucky coin'",
        "each = { n = '1..2' }",
        "each = 3",
        "each = { n = 3 }",
        "each = { n = [] }",
        "each = { a = '1..99999', b = '1..99999' }",
        "id = 'c{{ n }}'\neach = { n = '1..11' }\ncount = 10000",
        "power = 1\ntext = '{{ powre }}'\nflavor = 'By {{ author }}'",
        "suit = { name = 'Cups' }\ntext = '{{ suit.sign }}'",
        "text = '{{ text }}'",
        "a = '{{ b }}'\nb = '{{ a }}'",
        "text = 'Pay {{ cost'",
        "a = '{{ name + 1 }}'\nb = '{{ name | shout }}'",
        "a = '{{ name | list * 9999999 }}'\n\
         b = '{{ range(99999) }}'\n\
         c = '{% for x in range(9999) %}{{ name }}{% endfor %}'",
    ];
    let card =
        |rest: &str| with_game(&format!("[[deck.card]]\nname = 'Lucky Coin'\n{rest}\n")).game();
    insta::assert_snapshot!(catalogue(cases.map(|case| (case, card(case)))));
}

#[test]
fn limits_are_refused() {
    let repeat =
        |times: usize, line: &dyn Fn(usize) -> String| (0..times).map(line).collect::<String>();
    let big = "x".repeat(100_000);
    let cases = [
        (
            "sets",
            repeat(201, &|n| format!("[[board]]\nid = 'b{n}'\n")),
        ),
        (
            "keys",
            format!("[[deck.card]]\n{}", repeat(501, &|n| format!("k{n} = 1\n"))),
        ),
        (
            "rows",
            "[[deck.card]]\neach = { n = '1..50000' }\n[[deck.card]]".into(),
        ),
        (
            "memory",
            format!("[[deck.card]]\neach = {{ n = '1..20000' }}\ntext = '{big}'"),
        ),
    ];
    insta::assert_snapshot!(catalogue(
        cases.map(|(title, toml)| (title, with_game(&toml).game()))
    ));
}
