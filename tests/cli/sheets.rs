//! Where pieces land on paper, read back from the PDF.

use lopdf::Document;

use crate::placed::{self, Face, Page};
use crate::sandbox::Sandbox;

pub const POKER: (f32, f32) = (63.5, 88.9);

/// A game whose one set, `probe`, has a piece for each count. Piece `n` is plain [`front`]`(n)` and
/// [`back`]`(n)`.
pub fn game(
    set: &str,
    row: &str,
    (width, height): (f32, f32),
    keys: &str,
    counts: &[u32],
) -> Sandbox {
    let sandbox = Sandbox::new();
    for side in ["front", "back"] {
        let page =
            format!(r#"width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}""#);
        let ground =
            format!(r#"<rect width="{width}" height="{height}" data-fill="{side}_color"/>"#);
        sandbox.write(
            &format!("game/{side}.svg"),
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {page}>{ground}</svg>"#),
        );
    }
    let mut text = format!(
        "title = 'Fair'\n\
         [[{set}]]\n\
         id = 'probe'\n\
         size = '{width} x {height} mm'\n\
         template = 'front.svg'\n\
         {keys}\n"
    );
    for (number, count) in (0..).zip(counts) {
        let [front, back] = [front(number), back(number)]
            .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
        text += &format!(
            "[[{set}.{row}]]\n\
             name = 'P{number}'\n\
             count = {count}\n\
             front_color = '{front}'\n\
             back_color = '{back}'\n"
        );
    }
    sandbox.write("game/game.toml", text);
    sandbox
}

pub fn deck(size: (f32, f32), counts: &[u32]) -> Sandbox {
    game("deck", "card", size, "back = 'back.svg'", counts)
}

pub fn front(piece: u8) -> [u8; 3] {
    [200, 20 * piece, 0]
}

pub fn back(piece: u8) -> [u8; 3] {
    [0, 20 * piece, 200]
}

pub fn build(sandbox: &Sandbox, options: &str) -> Document {
    sandbox.ok(&["build", "game", "--dpi", "40"]
        .into_iter()
        .chain(options.split_whitespace())
        .collect::<Vec<_>>());
    let name = if options.contains("--combine") {
        "game"
    } else {
        "probe"
    };
    Document::load_mem(&sandbox.read(&format!("output/game/{name}.pdf"))).unwrap()
}

pub fn pages(sandbox: &Sandbox, options: &str) -> Vec<Page> {
    placed::pages(&build(sandbox, options))
}

pub fn face_counts(pages: &[Page]) -> Vec<usize> {
    pages.iter().map(|page| page.faces.len()).collect()
}

pub fn near(a: (f32, f32), b: (f32, f32)) -> bool {
    (a.0 - b.0).hypot(a.1 - b.1) < 0.02
}

/// Each front on `page` has its own back on `reverse`, corner for corner, once `flip` has moved it.
#[track_caller]
pub fn assert_in_register(
    page: &Page,
    reverse: &Page,
    (width, height): (f32, f32),
    flip: impl Fn((f32, f32)) -> (f32, f32),
) {
    let fronts: Vec<&Face> = page.faces.iter().filter(|face| face.color[0] > 0).collect();
    assert!(!fronts.is_empty());
    for face in fronts {
        let is_behind = |other: &Face| {
            [(0.0, 0.0), (width, 0.0), (0.0, height)]
                .iter()
                .all(|&(x, y)| near(flip(face.at(x, y)), other.at(width - x, y)))
        };
        let found = reverse
            .faces
            .iter()
            .find(|other| is_behind(other))
            .map(|other| other.color);
        assert_eq!(found, Some(back(face.color[1] / 20)), "behind {face:?}");
    }
}

pub fn duplex(document: &Document) -> String {
    let preferences = document
        .catalog()
        .unwrap()
        .get(b"ViewerPreferences")
        .unwrap()
        .as_dict()
        .unwrap();
    String::from_utf8_lossy(preferences.get(b"Duplex").unwrap().as_name().unwrap()).into_owned()
}

#[test]
fn poker_cards_are_nine_up_at_true_size_with_bleed_round_the_block() {
    let sandbox = deck(POKER, &[4, 0, 6]);
    for (paper, size) in [("letter", (215.9, 279.4)), ("a4", (210.0, 297.0))] {
        let pages = pages(&sandbox, &format!("--paper {paper}"));
        assert_eq!(face_counts(&pages), [9, 9, 1, 1]);
        assert!(
            pages
                .iter()
                .all(|page| near((page.width, page.height), size))
        );
        for (index, card) in pages[0].faces.iter().enumerate() {
            let column = (index % 3) as f32;
            let row = (index / 3) as f32;
            let corner = (
                size.0 / 2.0 + (column - 1.5) * 63.5,
                size.1 / 2.0 + (row - 1.5) * 88.9,
            );
            assert!(
                near(card.at(0.0, 0.0), corner)
                    && near(card.at(63.5, 88.9), (corner.0 + 63.5, corner.1 + 88.9))
            );
            assert_eq!(card.color, front(if index < 4 { 0 } else { 2 }));
        }
        let shown = |face: &Face| (face.window.width(), face.window.height());
        // Each reaches 0.3 mm under the neighbours that are drawn after it.
        assert!(
            near(shown(&pages[0].faces[0]), (66.8, 92.2))
                && near(shown(&pages[0].faces[4]), (63.8, 89.2))
        );
        assert!(near(shown(&pages[2].faces[0]), (69.5, 94.9)));
    }
}

#[test]
fn backs_are_behind_their_fronts_on_either_flip() {
    let tokens = |shape: &str, size| {
        (
            game(
                "tokens",
                "token",
                size,
                &format!("back = 'back.svg'\nshape = '{shape}'"),
                &[5, 7, 8],
            ),
            size,
        )
    };
    let sets = [
        (deck((88.9, 63.5), &[3, 3, 2]), (88.9, 63.5)),
        tokens("round", (25.0, 25.0)),
        tokens("hex", (34.6, 30.0)),
    ];
    for (sandbox, size) in &sets {
        for (options, long_edge) in [("--gap 3mm", true), ("--backs short-edge", false)] {
            let document = build(sandbox, &format!("--paper a4 {options}"));
            assert_eq!(
                duplex(&document),
                if long_edge {
                    "DuplexFlipLongEdge"
                } else {
                    "DuplexFlipShortEdge"
                }
            );
            let [page, reverse] = &placed::pages(&document)[..] else {
                panic!("one sheet was wanted")
            };
            assert_in_register(page, reverse, *size, |(x, y)| {
                if long_edge {
                    (210.0 - x, y)
                } else {
                    (x, 297.0 - y)
                }
            });
        }
    }
}

#[test]
fn a_set_with_no_backs_gets_blank_ones_only_when_combined() {
    let sandbox = game("deck", "card", POKER, "", &[10]);
    assert_eq!(face_counts(&pages(&sandbox, "")), [9, 1]);
    assert_eq!(face_counts(&pages(&sandbox, "--combine")), [9, 0, 1, 0]);
}

#[test]
fn each_side_of_a_sheet_says_what_it_is() {
    let document = build(&deck(POKER, &[10]), "--paper letter");
    let words = |page| {
        document
            .extract_text(&[page])
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        words(1),
        "Fair · Probe · Front · Sheet 1 of 2 50 mm at actual size 2 in"
    );
    assert_eq!(words(4), "Fair · Probe · Back · Sheet 2 of 2");
}

#[test]
fn the_same_game_gives_the_same_bytes_and_copies_are_stored_once() {
    let sandbox = deck(POKER, &[30, 2]);
    let images = |document: Document| {
        document
            .objects
            .values()
            .filter(|object| {
                object
                    .as_stream()
                    .is_ok_and(|stream| stream.dict.has(b"Width"))
            })
            .count()
    };
    assert_eq!(images(build(&sandbox, "")), 4, "two fronts and two backs");
    let first = sandbox.read("output/game/probe.pdf");
    build(&sandbox, "");
    assert!(first == sandbox.read("output/game/probe.pdf"));
}

#[test]
fn a_long_pdf_has_every_card_in_order_and_a_true_index() {
    let sandbox = Sandbox::new();
    let game = "[[deck]]\n\
                id = 'd'\n\
                size = '20 mm'\n\
                template = 'n.svg'\n\
                card = [{ each = { n = '1..300' }, name = 'n{{ n }}x' }]";
    let face =
        r#"<svg viewBox="0 0 20 20"><text x="3" y="12" font-size="4">{{ name }}</text></svg>"#;
    sandbox
        .write("g/game.toml", game)
        .write("g/n.svg", face)
        .ok(&["build", "g", "--paper", "50 x 50 mm", "--gap", "20mm"]);
    let bytes = sandbox.read("output/g/d.pdf");
    let document = lopdf::Document::load_mem(&bytes).unwrap();
    assert_eq!(document.get_pages().len(), 300);
    for page in 1..=300 {
        let text: String = document
            .extract_text(&[page])
            .unwrap()
            .split_whitespace()
            .collect();
        assert!(text.contains(&format!("n{page}x")), "{text}");
    }
    let index = bytes
        .windows(6)
        .rposition(|word| word == b"\nxref\n")
        .unwrap()
        + 1;
    let index = std::str::from_utf8(&bytes[index..]).unwrap();
    assert!(index.ends_with(&format!(
        "startxref\n{}\n%%EOF\n",
        bytes.len() - index.len()
    )));
    let used: Vec<_> = index
        .lines()
        .skip(2)
        .enumerate()
        .filter(|(_, entry)| entry.ends_with(" n "))
        .collect();
    assert_eq!(used.len(), document.objects.len());
    for (number, entry) in used {
        assert!(
            bytes[entry[..10].parse().unwrap()..].starts_with(format!("{number} 0 obj").as_bytes()),
            "{number}"
        );
    }
}

#[test]
fn no_paper_shows_between_cards_that_touch() {
    let sandbox = Sandbox::new();
    let game = "[[deck]]\n\
                id = 'd'\n\
                template = 'n.svg'\n\
                back = 'n.svg'\n\
                card = [{ name = 'Night', count = 9 }]";
    sandbox.write("g/game.toml", game).write(
        "g/n.svg",
        r#"<svg viewBox="0 0 5 7"><rect width="5" height="7"/></svg>"#,
    );
    sandbox.ok(&["build", "g", "--paper", "a4"]);
    for page in crate::seen::pages(sandbox.read("output/g/d.pdf"), 100.0) {
        let block = image::imageops::crop_imm(&page, 50, 70, 720, 1020).to_image();
        assert_eq!(block.iter().max(), Some(&0));
    }
}
