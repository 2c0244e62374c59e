//! Tokens, boards, standees and dice on paper, and a whole box of them in one file.

use lopdf::Document;

use crate::sandbox::Sandbox;
use crate::sheets::{assert_in_register, back, face_counts, front, game, near, pages};

/// Every kind of set, with nothing but names and icons.
const BOX: &str = r#"
title = "Pirate Isle"
board = [{ id = "board", defaults = { name = "The Seven Seas", icon = "compass" } }]
deck = [{ id = "cards", back = "plain-back.svg", card = [{ name = "Cutlass", icon = "sword", count = 10 }] }]
tokens = [{ id = "coins", token = [{ name = "Doubloon", icon = "coin", count = 30, back = { icon = "skull" } }] }]
tiles = [{ id = "land", shape = "hex", tile = [{ name = "Jungle", icon = "tree", count = 4 }] }]
map = [{ id = "caves", section = [{ name = "Den", plan = "..|..\n.AAA.\n-AAA-\n.AAA.\n..|.." }] }]
standees = [{ id = "crew", standee = [{ name = "Captain Redbeard", icon = "person" }] }]
dice = [{ id = "dice", die = [{ name = "Battle", faces = [1, 2, "Miss", "sword", "shield", "skull"] }] }]
"#;

fn build_box(options: &str) -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    sandbox.write("isle/game.toml", BOX);
    let arguments = ["build", "isle", "--strict", "--dpi", "40"]
        .into_iter()
        .chain(options.split(' '));
    let said = sandbox
        .ok(&arguments.collect::<Vec<_>>())
        .stdout
        .replace('\\', "/");
    (sandbox, said)
}

#[test]
fn names_and_icons_make_a_whole_box_with_advice_for_each_file() {
    insta::assert_snapshot!(
        ["--paper a4", "--backs fold --low-ink", "--combine --vector"]
            .map(|options| build_box(options).1)
            .join("\n\n")
    );
}

#[test]
fn built_in_templates_take_everyday_names_at_everyday_sizes() {
    let kinds = [
        (
            "tokens",
            "token",
            &["round", "square", "hex"][..],
            &["10", "13", "16", "19", "25", "38", "45 x 25"][..],
        ),
        (
            "tiles",
            "tile",
            &["round", "square", "hex"],
            &["30", "45", "60", "100", "90 x 45"],
        ),
        (
            "standees",
            "standee",
            &[""],
            &["20 x 30", "25 x 40", "50 x 40", "70 x 100"],
        ),
    ];
    let names =
        "['WP', 'Wound', 'Movement', 'Mammoth Hunt', 'First Player Marker', 'Чёрная метка']";
    let mut text = String::new();
    for (kind, row, shapes, sizes) in kinds {
        for (number, (shape, size)) in shapes
            .iter()
            .flat_map(|shape| sizes.iter().map(move |size| (shape, size)))
            .enumerate()
        {
            let shape = if shape.is_empty() {
                String::new()
            } else {
                format!("shape = '{shape}'")
            };
            text += &format!("[[{kind}]]\nid = '{kind}-{number}'\nsize = '{size} mm'\n{shape}\n");
            text += &format!(
                "[[{kind}.{row}]]\n\
                 each = {{ word = {names} }}\n\
                 name = '{{{{ word }}}}'\n\
                 icon = 'heart'\n"
            );
        }
    }
    let sandbox = Sandbox::new();
    sandbox.write("game.toml", text).ok(&["check", "--strict"]);
}

#[test]
fn in_a_combined_file_every_set_starts_on_a_front_and_has_a_bookmark() {
    let (sandbox, _) = build_box("--combine");
    let document = Document::load_mem(&sandbox.read("output/isle/isle.pdf")).unwrap();
    for number in document.get_pages().into_keys() {
        let words = document.extract_text(&[number]).unwrap();
        assert_eq!(
            words.contains("Front"),
            number % 2 == 1,
            "page {number}: {words}"
        );
    }
    let bookmarks: Vec<_> = document
        .get_toc()
        .unwrap()
        .toc
        .into_iter()
        .map(|mark| (mark.title, mark.page))
        .collect();
    let wanted = [
        ("Board", 1),
        ("Cards", 9),
        ("Coins", 13),
        ("Land", 15),
        ("Caves", 17),
        ("Crew", 19),
        ("Dice", 21),
    ];
    assert_eq!(
        bookmarks,
        wanted.map(|(title, page)| (title.to_owned(), page))
    );
}

#[test]
fn a_back_that_changes_the_name_keeps_its_other_changes() {
    let sandbox = Sandbox::new();
    let printed = |back: &str| {
        sandbox.write(
            "game/game.toml",
            format!("[[tokens]]\n[[tokens.token]]\nname = 'Coin'\nback = {{ {back} }}"),
        );
        sandbox.ok(&["build", "game", "--dpi", "40"]);
        sandbox.read("output/game/tokens.pdf")
    };
    assert!(
        printed("name = 'Cursed', icon = 'skull'") != printed("name = 'Cursed', icon = 'moon'")
    );
}

#[test]
fn round_tokens_are_packed_tightly_and_never_touch() {
    let sandbox = game("tokens", "token", (25.0, 25.0), "back = 'back.svg'", &[76]);
    let pages = pages(&sandbox, "--paper a4");
    assert_eq!(face_counts(&pages), [76, 76]);
    let centres: Vec<_> = pages[0]
        .faces
        .iter()
        .map(|face| face.at(12.5, 12.5))
        .collect();
    for (index, (x, y)) in centres.iter().enumerate() {
        assert!(
            centres[..index]
                .iter()
                .all(|other| (x - other.0).hypot(y - other.1) > 27.99)
        );
        assert!(
            (17.49..=192.51).contains(x) && (17.49..=279.51).contains(y),
            "5 mm from the edge of the paper"
        );
    }
}

#[test]
fn a_die_is_six_faces_that_hang_together_or_six_stickers_in_a_row() {
    let centres = |style: &str| {
        let sandbox = game(
            "dice",
            "die",
            (20.0, 20.0),
            &format!("style = '{style}'"),
            &[1],
        );
        let [page] = &pages(&sandbox, "")[..] else {
            panic!("one page was wanted")
        };
        let first = page.faces[0].at(10.0, 10.0);
        let edges = |length: f32| (length / 20.0 * 100.0).round() / 100.0;
        page.faces
            .iter()
            .map(|face| face.at(10.0, 10.0))
            .map(|(x, y)| (edges(x - first.0), edges(y - first.1)))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        centres("cube"),
        [
            (0.0, 0.0),
            (0.0, 1.0),
            (1.0, 1.0),
            (3.0, 1.0),
            (2.0, 1.0),
            (2.0, 2.0)
        ]
    );
    assert_eq!(
        centres("stickers"),
        [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|x| (x, 0.0))
    );
}

#[test]
fn a_board_is_split_at_true_scale_with_its_overlap() {
    let sandbox = game(
        "board",
        "",
        (400.0, 400.0),
        "overlap = '8 mm'\ndefaults = { front_color = 'teal' }",
        &[],
    );
    let pages = pages(&sandbox, "--paper letter");
    assert_eq!(face_counts(&pages), [1; 4]);
    let spans = [(-3.0, 204.0), (193.0, 403.0)];
    for (index, part) in pages.iter().map(|page| &page.faces[0]).enumerate() {
        assert!(near(
            (part.window.left(), part.window.right()),
            spans[index % 2]
        ));
        assert!(near(
            (part.window.top(), part.window.bottom()),
            spans[index / 2]
        ));
        let origin = part.at(0.0, 0.0);
        assert!(near(
            part.at(400.0, 400.0),
            (origin.0 + 400.0, origin.1 + 400.0)
        ));
    }
}

#[test]
fn a_two_sided_board_has_its_flaps_cut_too_and_its_backs_in_register() {
    let keys = "back = 'back.svg'\ndefaults = { front_color = '#c80000', back_color = '#0000c8' }";
    let pages = pages(&game("board", "", (380.0, 380.0), keys, &[]), "--paper a4");
    assert_eq!(face_counts(&pages), [1; 8]);
    for sheet in pages.chunks(2) {
        assert_in_register(&sheet[0], &sheet[1], (380.0, 380.0), |(x, y)| {
            (210.0 - x, y)
        });
        let shown = sheet[1].faces[0].window;
        assert!(
            near((shown.width(), shown.height()), (201.0, 201.0)),
            "195 mm, with bleed all round"
        );
    }
}

#[test]
fn a_standee_is_one_page_with_its_sides_head_to_head() {
    let sandbox = game(
        "standees",
        "standee",
        (25.0, 40.0),
        "back = 'back.svg'",
        &[1],
    );
    let [page] = &pages(&sandbox, "")[..] else {
        panic!("one page was wanted")
    };
    let side = |color| {
        page.faces
            .iter()
            .filter(|face| face.color == color)
            .collect::<Vec<_>>()
    };
    let (&[front], &[back]) = (&side(front(0))[..], &side(back(0))[..]) else {
        panic!("{:?}", page.faces)
    };
    assert!(
        near(front.at(0.0, 0.0), back.at(25.0, 0.0))
            && near(front.at(0.0, -40.0), back.at(25.0, 40.0))
    );
    assert_eq!(page.faces.len(), 4, "two sides and two feet");
}

#[test]
fn a_piece_that_cannot_fit_is_refused_with_what_would() {
    let sandbox = game("tiles", "tile", (250.0, 250.0), "back = 'back.svg'", &[1]);
    insta::assert_snapshot!(
        sandbox
            .refused(&["build", "game", "--paper", "a4"])
            .replace('\\', "/")
    );
    assert!(!sandbox.path("output/game/probe.pdf").exists());
    assert_eq!(face_counts(&pages(&sandbox, "--paper tabloid")), [1, 1]);
}
