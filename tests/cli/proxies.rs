//! `cardpress proxy`

mod deck_files;
mod folders;
mod page;

use std::io::Write;
use std::process::Stdio;

use lopdf::Document;
use serde_json::json;

use crate::overrides::colors;
use crate::placed::{self, Page};
use crate::sandbox::Sandbox;
use crate::sheets::{POKER, assert_in_register, back, deck, front, near};

const PDF: &str = "output/proxy.pdf";

fn proxy(sandbox: &Sandbox, arguments: &str) -> crate::sandbox::Ran {
    sandbox.ok(&["proxy", "--dpi", "40"]
        .into_iter()
        .chain(arguments.split_whitespace())
        .collect::<Vec<_>>())
}

fn pages(sandbox: &Sandbox) -> Vec<Page> {
    placed::pages(&Document::load_mem(&sandbox.read(PDF)).unwrap())
}

/// The words on the proxies, which a PDF holds so that it can be searched.
fn words(sandbox: &Sandbox) -> String {
    let text = Document::load_mem(&sandbox.read(PDF))
        .unwrap()
        .extract_text(&[1])
        .unwrap();
    text.split_whitespace().collect()
}

fn scan(sandbox: &Sandbox, name: &str, (width, height): (u32, u32), color: [u8; 3]) {
    sandbox.write(name, "");
    let picture = image::RgbImage::from_pixel(width, height, image::Rgb(color));
    picture
        .save_with_format(sandbox.path(name), image::ImageFormat::Png)
        .unwrap();
}

#[test]
fn a_list_gives_its_cards_with_their_backs() {
    let sandbox = deck(POKER, &[5, 5, 0, 5]);
    sandbox.write(
        "list.txt",
        "\u{feff}Deck\r\n// mine\r\n2x p1\r\n\r\nSIDEBOARD:\r\n1 P2 (ABC) 12\r\nP-1 x1\r\n",
    );
    proxy(&sandbox, "list.txt --from game");
    assert_eq!(
        colors(&sandbox, PDF),
        [[1, 1, 1, 2].map(front), [1, 1, 1, 2].map(back)].concat()
    );
    let pages = pages(&sandbox);
    assert_in_register(&pages[0], &pages[1], POKER, |(x, y)| {
        (pages[0].width - x, y)
    });
}

#[test]
fn a_list_can_be_piped_in() {
    let sandbox = deck(POKER, &[1, 1]);
    let mut command = sandbox.command();
    command.args([
        "proxy", "-", "--from", "game", "--back", "none", "--dpi", "40",
    ]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"2 P1").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!(colors(&sandbox, PDF), [front(1); 2]);
}

#[test]
fn a_piped_list_that_is_too_long_is_refused_and_not_cut_short() {
    let sandbox = deck(POKER, &[1, 1]);
    sandbox.write("list.txt", format!("1 P0{}1 P1", "\n".repeat(10_000_000)));
    let list = std::fs::File::open(sandbox.path("list.txt")).unwrap();
    let mut command = sandbox.command();
    command.args(["proxy", "-", "--from", "game"]).stdin(list);
    let ran = command.output().unwrap();
    let said = String::from_utf8_lossy(&ran.stderr);
    assert!(said.contains("past the limit of 10 MB"), "{said}");
    assert!(ran.status.code() == Some(1) && !sandbox.path(PDF).exists());
}

#[test]
fn except_takes_away_the_copies_that_are_owned() {
    let sandbox = deck(POKER, &[3, 1, 1]);
    sandbox.write(
        "owned.csv",
        "Name,Price,Quantity\nP0,9,2\nP1,9,4\nDragon,9,1",
    );
    let ran = proxy(&sandbox, "--from game --except owned.csv --backs none");
    assert_eq!(colors(&sandbox, PDF), [0, 2].map(front));
    assert!(
        ran.stderr.contains("nothing is left out for `Dragon`"),
        "{}",
        ran.stderr
    );
}

#[test]
fn the_cache_deck_is_37_cards_less_those_owned() {
    let sandbox = Sandbox::new();
    assert!(
        proxy(&sandbox, "--from sewers-of-luna")
            .stdout
            .contains("37 cards on 5 sheets")
    );
    sandbox.write(
        "owned.txt",
        "BAYONET\nyomuras amulet\nPerson Anti-Personnel Mines",
    );
    assert!(
        proxy(
            &sandbox,
            "--from sewers-of-luna --except owned.txt --slips --strict"
        )
        .stdout
        .contains("34 cards")
    );
}

#[test]
fn all_unknown_names_are_reported_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "list.txt",
        "2 Bayonet\nGehena Puker\n\n3x Amulet (ABC) 7\nAmnesia 2\n1 Black Dragon\n",
    );
    insta::assert_snapshot!(sandbox.refused(&["proxy", "list.txt", "--from", "sewers-of-luna"]));
    assert!(!sandbox.path("output").exists());
}

#[test]
fn scans_fill_the_card_and_bleed() {
    let sandbox = Sandbox::new();
    scan(
        &sandbox,
        "scans/core/012 - King's Ransom.png",
        (745, 1040),
        [9, 0, 0],
    );
    scan(&sandbox, "scans/core/Old_Map.PNG", (750, 1050), [0, 9, 0]);
    scan(&sandbox, "scans/promo/oldmap.png", (1050, 750), [0, 0, 9]);
    scan(&sandbox, "scans/back.png", (750, 1050), [5, 5, 5]);
    sandbox.write("list.txt", "kings ransom\nOld Map (promo)");
    proxy(
        &sandbox,
        "list.txt --from scans --size trading --lossless --strict",
    );
    assert_eq!(
        colors(&sandbox, PDF),
        [[9, 0, 0], [0, 0, 9], [5, 5, 5], [5, 5, 5]]
    );
    let faces = &pages(&sandbox)[0].faces;
    assert!(near(faces[0].at(63.0, 0.0), faces[1].at(0.0, 0.0)));
    assert!(faces[0].window.left() < -1.0 && faces[0].window.top() < -1.0);
}

#[test]
fn a_scan_that_would_print_badly_gets_a_warning() {
    let sandbox = Sandbox::new();
    scan(&sandbox, "scans/Thumbnail.png", (223, 310), [9, 0, 0]);
    scan(&sandbox, "scans/Square.png", (900, 900), [9, 0, 0]);
    insta::assert_snapshot!(proxy(&sandbox, "--from scans").stderr.replace('\\', "/"));
}

#[test]
fn slips_are_smaller_and_have_no_backs() {
    let sandbox = deck(POKER, &[2]);
    proxy(&sandbox, "--from game --slips");
    let pages = pages(&sandbox);
    let faces = &pages[0].faces;
    assert_eq!((pages.len(), faces.len()), (1, 2));
    assert!(
        faces[0]
            .color
            .iter()
            .all(|shade| *shade == faces[0].color[0] && *shade > 150),
        "pale and grey"
    );
    assert!(near(faces[0].at(POKER.0 - 2.0, 0.0), faces[1].at(0.0, 0.0)));
}

fn database() -> Sandbox {
    let sandbox = Sandbox::new();
    let cards = json!({
        "data": [
        {"id": 70012, "name": "Drake", "mana_cost": "{3}{R}", "type_line": "Beast", "power": "4", "oracle_text": "Flies.",
         "uri": "https://example.org/drake", "artist": "Painter", "legalities": {"modern": "legal"}},
        {"name": "Ash // Rime", "card_faces": [{"name": "Ash", "oracle_text": "Burns.", "artist": "Painter"},
                                               {"name": "Rime", "oracle_text": "Chills."}]},
        {"name": "Up // Down", "faceName": "Up", "text": "Rises."},
        {"name": "Up // Down", "faceName": "Down", "text": "Falls."},
        {"name": "Osric", "subname": "the Meek", "text": "Hides."},
        {"name": "Osric", "subname": "the Bold", "text": "Charges."},
    ],
    });
    sandbox.write("cards.json", cards.to_string());
    sandbox
}

#[test]
fn a_text_proxy_shows_what_is_needed_to_play() {
    let sandbox = database();
    sandbox.write("list.txt", "70012\nAsh\nUp/Down\nOsric - the Bold");
    proxy(&sandbox, "list.txt --from cards.json --vector");
    let words = words(&sandbox);
    for shown in [
        "Drake", "3R", "Beast", "Power", "Flies.", "Burns.", "Chills.", "Rises.", "Falls.",
        "Charges.",
    ] {
        assert!(words.contains(shown), "{shown} is not in {words}");
    }
    for hidden in ["70012", "example", "Painter", "legal", "Hides."] {
        assert!(!words.contains(hidden), "{hidden} is in {words}");
    }
}

#[test]
fn a_record_that_would_print_blank_gets_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cards.json",
        r#"[{"code": "1", "name": "Drake"}, {"code": "2", "duplicate_of": "1"}]"#,
    );
    assert_eq!(
        proxy(&sandbox, "--from cards.json")
            .stderr
            .matches("prints blank")
            .count(),
        1
    );
}

#[test]
fn fields_template_and_back_can_be_chosen() {
    let sandbox = database();
    sandbox.write("list.txt", "Drake");
    proxy(
        &sandbox,
        "list.txt --from cards.json --fields artist,power --vector",
    );
    let words = words(&sandbox);
    assert!(
        words.contains("Painter") && words.contains("Power") && !words.contains("Flies."),
        "{words}"
    );
    assert!(
        sandbox
            .refused(&["proxy", "--from", "cards.json", "--fields", "powre"])
            .contains("did you mean `power`?")
    );

    let ground = r#"<rect width="63.5" height="88.9" fill="rgb({{ power }},0,0)"/>"#;
    sandbox.write(
        "mine/front.svg",
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{ground}</svg>"#
        ),
    );
    scan(&sandbox, "mine/back.png", (750, 1050), [5, 5, 5]);
    proxy(
        &sandbox,
        "list.txt --from cards.json --template mine/front.svg --back mine/back.png --lossless",
    );
    assert_eq!(colors(&sandbox, PDF), [[4, 0, 0], [5, 5, 5]]);
}

#[test]
fn a_set_and_collector_number_choose_the_printing() {
    let sandbox = Sandbox::new();
    let cards = json!([
        {"name": "Grove", "set": "m10", "collector_number": "246", "text": "Oaks."},
        {"name": "Grove", "set": "m10", "collector_number": "247", "text": "Pines."},
        {"name": "Grove", "set": {"id": "s1", "shopCode": "SVI"}, "number": "63", "text": "Elms."},
        {"name": "Grove", "set": {"id": "s1", "shopCode": "SVI"}, "number": "247", "text": "Yews."},
    ]);
    sandbox.write("cards.json", cards.to_string());
    for (list, wanted) in [
        ("1 Grove (M10) 247", "Pines."),
        ("1 Grove [M10:247]", "Pines."),
        ("1 Grove SVI 247", "Yews."),
        ("1 Grove (SVI) 063/198", "Elms."),
        ("Name,Set,Collector Number\nGrove,svi,247", "Yews."),
    ] {
        sandbox.write("list.txt", list);
        assert!(
            !proxy(&sandbox, "list.txt --from cards.json --vector")
                .stderr
                .contains("took the first"),
            "{list}"
        );
        assert!(words(&sandbox).contains(wanted), "{list}");
    }
}

#[test]
fn scans_of_a_front_and_a_back_make_one_card() {
    for [front, back] in [
        ["Dragon_front", "Dragon_back"],
        ["Dragon", "dragon-back"],
        ["fronts/Dragon", "backs/Dragon"],
    ] {
        let sandbox = Sandbox::new();
        for (name, shade) in [
            (front, 1),
            (back, 2),
            ("xFall Back", 3),
            ("xFall", 4),
            ("back", 5),
        ] {
            scan(&sandbox, &format!("scans/{name}.png"), (50, 70), [shade; 3]);
        }
        assert!(
            proxy(&sandbox, "--from scans").stdout.contains("3 cards"),
            "{front}"
        );
        sandbox.write("list.txt", "Dragon\nxFall");
        proxy(&sandbox, "list.txt --from scans --lossless");
        assert_eq!(
            colors(&sandbox, PDF),
            [1, 4, 2, 5].map(|shade| [shade; 3]),
            "{front}"
        );
    }
}

#[test]
fn what_a_database_says_in_several_forms_is_printed_once() {
    let rule = "Whenever this creature explores, draw a card.";
    let card = json!([{
        "name": "Drake", "version": "Old Flyer", "fullName": "Drake - Old Flyer", "simpleName": "drake old flyer",
        "fullText": format!("SOAR {}", rule.replace(", ", ",\n")), "fullTextSections": [format!("SOAR {rule}")],
        "abilities": [{"name": "SOAR", "effect": rule, "type": "triggered"}], "lore": 2,
        "attacks": [{"name": "Bite", "text": "Your opponent discards two cards."}],
        "back_flavor": "Long ago. ".repeat(200), "back_link": "01001b", "set_position": 9,
        "allowedInFormats": {"Core": {"allowed": true}},
    }]);
    let sandbox = Sandbox::new();
    sandbox.write("cards.json", card.to_string());
    proxy(&sandbox, "--from cards.json --vector");
    let words = words(&sandbox).to_lowercase();
    for (phrase, times) in [
        ("explores", 1),
        ("flyer", 1),
        ("discards", 1),
        ("2lore", 1),
        ("01001b", 0),
        ("position", 0),
        ("allowed", 0),
    ] {
        assert_eq!(words.matches(phrase).count(), times, "{phrase} in {words}");
    }
}
