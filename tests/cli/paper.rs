//! Shared sheets, skipped slots, filling, margins and marks.

use lopdf::Document;

use crate::placed::{self, Page};
use crate::sandbox::Sandbox;
use crate::seen;
use crate::sheets::{POKER, assert_in_register, back, deck, face_counts, front, game, near, pages};

/// Adds a set of one piece, in the colours of piece `number`.
pub fn add(sandbox: &Sandbox, table: &str, id: &str, size: (f32, f32), number: u8, count: u32) {
    let (width, height) = size;
    let [front, back] = [front(number), back(number)]
        .map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    for (side, color) in [("front", front), ("back", back)] {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm"
               viewBox="0 0 {width} {height}"><rect width="{width}" height="{height}"
               fill="{color}"/></svg>"#
        );
        sandbox.write(&format!("game/{id}-{side}.svg"), svg);
    }
    let row = table.trim_end_matches('s');
    append(
        sandbox,
        &format!(
            "[[{table}]]\nid = '{id}'\nsize = '{width} x {height} mm'\nshape = 'square'\n\
             template = '{id}-front.svg'\nback = '{id}-back.svg'\n\
             [[{table}.{row}]]\nname = '{id}'\ncount = {count}\n"
        ),
    );
}

pub fn append(sandbox: &Sandbox, more: &str) {
    let text = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    sandbox.write("game/game.toml", text + more);
}

pub fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn read(sandbox: &Sandbox, name: &str) -> Vec<Page> {
    placed::pages(&Document::load_mem(&sandbox.read(name)).unwrap())
}

/// What the command said, and the pages.
fn packed(sandbox: &Sandbox, options: &str) -> (String, Vec<Page>) {
    let ran = sandbox.ok(&words(&format!("build game --dpi 40 --pack {options}")));
    (ran.stdout, read(sandbox, "output/game/game.pdf"))
}

fn colors(page: &Page) -> Vec<[u8; 3]> {
    page.faces.iter().map(|face| face.color).collect()
}

#[test]
fn tiles_of_a_cards_size_take_the_decks_empty_slots_either_way_up() {
    for size in [POKER, (POKER.1, POKER.0)] {
        let sandbox = deck(POKER, &[7]);
        add(&sandbox, "tiles", "aids", size, 1, 2);
        let (said, pages) = packed(&sandbox, "--paper letter");
        assert!(said.contains("9 pieces on 1 sheet of Letter; packing saved 1 sheet"));
        assert_eq!(colors(&pages[0])[6..], [front(0), front(1), front(1)]);
        assert_eq!(colors(&pages[1])[6..], [back(0), back(1), back(1)]);
        assert!(!sandbox.path("output/game/probe.pdf").exists());
    }
}

#[test]
fn pieces_of_different_sizes_share_a_sheet_that_says_how_to_part_them() {
    let sandbox = deck(POKER, &[4]);
    add(&sandbox, "tokens", "coins", (22.0, 22.0), 1, 14);
    add(&sandbox, "tiles", "rooms", (50.0, 50.0), 2, 2);
    let (said, pages) = packed(&sandbox, "--paper a4");
    assert!(said.contains("packing saved 2 sheets") && said.contains("grey lines"));
    assert_eq!(face_counts(&pages), [20, 20]);
    let drawn = seen::pages(sandbox.read("output/game/game.pdf"), 60.0);
    seen::assert_reference("sheet-packed", &drawn[0]);
}

#[test]
fn packed_and_separate_all_fronts_come_before_all_backs() {
    let sandbox = deck(POKER, &[9]);
    add(&sandbox, "tiles", "rooms", (190.0, 260.0), 1, 1);
    let (said, pages) = packed(&sandbox, "--paper a4 --backs separate");
    assert!(said.contains("packing saved no sheets") && said.contains("2 then 4"));
    let first = Vec::from_iter(pages.iter().map(|page| page.faces[0].color));
    assert_eq!(first, [front(0), front(1), back(0), back(1)]);
    assert_in_register(&pages[0], &pages[2], POKER, |(x, y)| (210.0 - x, y));
}

#[test]
fn packed_sets_with_no_backs_have_no_blank_pages() {
    let sandbox = game("deck", "card", POKER, "back = 'none'", &[3]);
    let (said, pages) = packed(&sandbox, "");
    assert!(said.contains("on one side"));
    assert_eq!(face_counts(&pages), [3]);
}

#[test]
fn a_packed_reprint_has_what_changed_and_a_later_build_clears_it() {
    let sandbox = deck(POKER, &[3]);
    add(&sandbox, "tiles", "aids", POKER, 1, 2);
    packed(&sandbox, "");
    let text = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    let more = text.replace("count = 3", "count = 4");
    sandbox.write("game/game.toml", more.replace("count = 2", "count = 3"));
    packed(&sandbox, "--changed");
    let reprint = read(&sandbox, "output/game/game-changed.pdf");
    assert_eq!(colors(&reprint[0]), [front(0), front(1)]);
    sandbox.ok(&words("build game --dpi 40"));
    for outdated in ["output/game/game.pdf", "output/game/game-changed.pdf"] {
        assert!(!sandbox.path(outdated).exists());
    }
}

#[test]
fn proxies_take_the_same_options() {
    let sandbox = deck(POKER, &[2, 1]);
    let options = "--dpi 40 --pack --skip 1 --fill P1 --margin 6mm --marks rounded";
    sandbox.ok(&words(&format!("proxy --from game {options}")));
    assert_eq!(face_counts(&read(&sandbox, "output/proxy.pdf")), [8, 8]);
}

#[test]
fn slots_are_skipped_in_reading_order_though_the_cards_are_turned() {
    for (options, slots) in [("--paper a4", 9), ("--paper letter --gap 3mm", 8)] {
        let sandbox = deck(POKER, &[2 * slots]);
        let middles = |page: &Page| {
            let mut all = Vec::from_iter(page.faces.iter().map(|face| face.at(31.75, 44.45)));
            all.sort_by_key(|(x, y)| (y.round() as i32, x.round() as i32));
            all
        };
        let mut wanted = middles(&pages(&sandbox, options)[0]);
        wanted.remove(3);
        wanted.remove(1);
        let skipped = pages(&sandbox, &format!("{options} --skip 2 --skip 4"));
        for sheet in skipped.chunks(2).take(2) {
            let found = middles(&sheet[0]);
            assert_eq!(found.len(), wanted.len());
            assert!(found.iter().zip(&wanted).all(|(a, b)| near(*a, *b)));
            assert_in_register(&sheet[0], &sheet[1], POKER, |(x, y)| {
                (sheet[0].width - x, y)
            });
        }
    }
}

#[test]
fn what_cannot_be_done_is_explained() {
    let sandbox = deck(POKER, &[2]);
    let mut said = String::new();
    for options in [
        "--skip 10",
        "--skip 0",
        "--skip 1,2,3,4,5,6,7,8,9",
        "--fill P00",
        "--margin 51mm",
        "--margin 45mm --paper a5",
        "--cutter silhouette --backs fold",
        "--cutter silhouette --paper 80x110mm",
        "--cutter cricut --paper a3",
    ] {
        let refusal = sandbox.refused(&words(&format!("build game {options}")));
        said += &format!("$ {options}\n{refusal}\n");
    }
    append(
        &sandbox,
        "[print]\nskip = ['x']\nmargin = '9 cm'\nmarks = 'dots'\n",
    );
    said += &sandbox.refused(&["check", "game"]);
    insta::assert_snapshot!(said);
}

#[test]
fn the_last_sheet_is_filled_with_blanks_that_have_the_decks_back() {
    let sandbox = deck(POKER, &[11]);
    let pages = pages(&sandbox, "--fill blank");
    assert_eq!(face_counts(&pages), [9, 9, 2, 9]);
    assert_eq!(colors(&pages[3]), [back(0); 9]);
}

#[test]
fn the_last_sheet_is_filled_with_a_card_even_if_the_game_has_no_copies_of_it() {
    let sandbox = deck(POKER, &[6, 0]);
    append(&sandbox, "[print]\nfill = 'P1'\nskip = [9]\n");
    let filled = pages(&sandbox, "");
    assert_eq!(colors(&filled[0])[5..], [front(0), front(1), front(1)]);
    assert_eq!(colors(&filled[1])[5..], [back(0), back(1), back(1)]);
    // The spare copies are no part of the game.
    let again = sandbox.ok(&words("build game --changed --fill none"));
    assert!(
        again
            .stdout
            .trim()
            .ends_with("nothing needs printing again.")
    );
}

#[test]
fn a_saved_margin_keeps_all_ink_from_the_edge() {
    let sandbox = deck(POKER, &[16]);
    sandbox.write(
        "settings/printer.toml",
        "[print]\noffset = \"0mm,0mm\" # mine\n",
    );
    sandbox.refused(&words("calibrate --margin 90mm --save"));
    sandbox.ok(&words("calibrate --margin 12mm --save"));
    assert_eq!(
        sandbox.read("settings/printer.toml"),
        b"[print]\noffset = \"0mm,0mm\" # mine\nmargin = \"12mm\"\n"
    );
    assert_eq!(face_counts(&pages(&sandbox, "--paper letter")), [8; 4]);
    // Two pixels to the millimetre.
    for page in seen::pages(sandbox.read("output/game/probe.pdf"), 50.8) {
        let (width, height) = page.dimensions();
        let inked = page
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0 != [255; 3]);
        let nearest = inked.map(|(x, y, _)| x.min(y).min(width - 1 - x).min(height - 1 - y));
        assert!((23..30).contains(&nearest.min().unwrap()));
    }
}

#[test]
fn corner_marks_show_on_dark_and_on_light() {
    let sandbox = deck(POKER, &[5, 4]);
    let text = String::from_utf8(sandbox.read("game/game.toml")).unwrap();
    let text = text.replace("#c80000", "#000000");
    sandbox.write("game/game.toml", text.replace("#c81400", "#ffffff"));
    // Round the corner where two black cards meet two white ones.
    let corner = |options: &str| {
        sandbox.ok(&words(&format!(
            "build game --vector --backs none {options}"
        )));
        let page = seen::pages(sandbox.read("output/game/probe.pdf"), 254.0).remove(0);
        image::imageops::crop_imm(&page, 682, 1761, 160, 160).to_image()
    };
    let crosses = corner("--marks corners");
    assert_ne!(crosses, corner(""));
    // A printer that cannot reach the marks in the margins gets them unasked.
    assert_eq!(crosses, corner("--margin 6mm"));
    seen::assert_reference("marks-corners", &crosses);
    seen::assert_reference("marks-rounded", &corner("--corner-radius 4mm"));
}

#[test]
fn backs_that_are_glued_on_are_counted_as_sheets() {
    let sandbox = game("tiles", "tile", (189.0, 189.0), "back = 'back.svg'", &[9]);
    let ran = sandbox.ok(&words("build game --dpi 40 --backs fold"));
    assert!(ran.stdout.contains("9 tiles on 18 sheets"));
    assert_eq!(read(&sandbox, "output/game/probe.pdf").len(), 18);
}
