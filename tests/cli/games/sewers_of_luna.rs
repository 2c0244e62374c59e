use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::{Value, json};
use usvg::tiny_skia_path::{Rect, Transform};

use super::{Game, Piece, assert_ready_to_print, distinct};
use crate::sandbox::Sandbox;

/// Each expansion with its equipment cards, and then its special cards.
const CACHE: [(&str, &str, &str); 7] = [
    (
        "Doomtrooper",
        "Bayonet, Combat Armor, First Aid Kit, Gehenna Puker, Personal Anti-Personnel Mines, \
         Portable Force Shield, Punisher Blade, Smoke Bomb",
        "Divine Inspiration, Expedite Request, Gift of Fate, Inspired, Negative Karma, Positive \
         Karma, Reversal of Fortune, Strategic Restructuring",
    ),
    (
        "Inquisition",
        "Coagulant Autoinjector, Field Repair Kit",
        "Hidden Cache, Loot and Pillage, Mortal Wound, Reassignment, Wrath of Algeroth",
    ),
    ("Warzone", "", "Subterfuge"),
    (
        "Mortificator",
        "Smoke Screen",
        "Amnesia, Booby Trap, Play It Again",
    ),
    ("Golgotha", "Infrared Goggles", "Tucked Away"),
    (
        "Apocalypse",
        "Antipersonnel Grenade, Good Luck Charm, Innocent Bauble, Surveillance Bug, Yomura's \
         Amulet",
        "A Second Chance",
    ),
    ("Paradise Lost", "Body Armor", ""),
];

fn game() -> Game {
    Game::built_in("sewers-of-luna")
}

fn rooms_with(sections: &[Piece], sign: &str) -> usize {
    let rooms = sections.iter().flat_map(|section| section.list("rooms"));
    rooms
        .filter(|room| room["holds"].as_array().unwrap().contains(&json!(sign)))
        .count()
}

#[test]
fn it_is_ready_to_print() {
    assert_ready_to_print("sewers-of-luna");
}

/// The letters and digits of a text, in lower case.
fn letters(text: &str) -> String {
    let kept = text.chars().filter(|letter| letter.is_alphanumeric());
    kept.collect::<String>().to_lowercase()
}

/// The letters on one piece's sheet, once an override has set those fields.
fn printed(set: &str, piece: &str, fields: &str) -> String {
    let sandbox = Sandbox::new();
    // The words of a face that is printed twice are in a form, which `extract_text` passes over.
    sandbox.write("mine.toml", format!("[{set}.{piece}]\ncount = 1\n{fields}"));
    let build = ["build", "sewers-of-luna", "--strict", "--vector"];
    let choice = ["--set", set, "--only", piece, "--with", "mine.toml"];
    sandbox.ok(&[&build[..], &choice].concat());
    let pdf = sandbox.read(&format!("output/sewers-of-luna/{set}.pdf"));
    let document = lopdf::Document::load_mem(&pdf).unwrap();
    letters(&document.extract_text(&[1]).unwrap())
}

#[test]
fn whatever_an_override_says_is_printed() {
    let long = "It was issued in the spring, lost in the summer, and found again in a drain by \
                someone who had a better use for it than its owner ever did.";
    for (set, piece, key, words) in [
        ("cache", "combat-armor", "flavor", long),
        ("cache", "field-repair-kit", "flavor", "Some glue."),
        ("cache", "amnesia", "stat", "Wits"),
        ("markers", "player-1-warrior-1", "name", "Old Meg"),
        ("markers", "destiny-5", "name", "Luck"),
        ("home-bases", "bunker", "name", "Fort Rat"),
        ("aids", "your-turn", "text", "Youngest goes first."),
    ] {
        let sheet = printed(set, piece, &format!("{key} = '{words}'"));
        assert!(sheet.contains(&letters(words)), "{piece}: {sheet}");
    }
    let sheet = printed("cache", "combat-armor", &format!("text = '{long}'"));
    assert!(sheet.contains(&letters("One careful owner")), "{sheet}");
    let sheet = printed("home-bases", "bunker", "rooms.A.holds = ['ammo']");
    assert!(sheet.contains("ammo"), "{sheet}");
}

#[test]
fn flavor_that_cannot_fit_is_an_error() {
    let sandbox = Sandbox::new();
    let flavor = "Drip, drip, drip. ".repeat(100);
    sandbox.write("mine.toml", format!("[cache.bayonet]\nflavor = '{flavor}'"));
    let check = ["check", "sewers-of-luna", "--only", "bayonet"];
    let said = sandbox.refused(&[&check[..], &["--with", "mine.toml"]].concat());
    assert!(said.contains("does not fit"), "{said}");
    assert!(said.contains("Drip, drip"), "{said}");
}

#[test]
fn a_renamed_card_keeps_its_picture() {
    let picture = |fields: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", format!("[cache.bayonet]\n{fields}"));
        let export = ["export", "sewers-of-luna", "--to", "png", "--dpi", "50"];
        sandbox.ok(&[&export[..], &["--only", "bayonet", "--with", "mine.toml"]].concat());
        let file = sandbox.path("output/sewers-of-luna/png/cache/bayonet-front.png");
        let card = image::open(file).unwrap();
        card.crop_imm(10, 40, 105, 65).into_rgb8()
    };
    let own = picture("count = 1");
    assert!(picture("name = 'Pig Sticker'") == own);
    assert!(picture("name = 'Amnesia'") == own);
    assert!(picture("art = 'cache/amnesia'") != own);
}

#[test]
fn the_cache_deck_is_the_37_cards_of_the_rules() {
    let game = game();
    let cache = game.set("cache");
    assert_eq!((cache.total(), cache.pieces.len()), (37, 37));
    for (expansion, equipment, special) in CACHE {
        for (kind, names) in [("Equipment", equipment), ("Special", special)] {
            for card in names.split_terminator(", ").map(|name| cache.piece(name)) {
                assert_eq!(
                    [card.text("expansion"), card.text("type")],
                    [expansion, kind],
                    "{}",
                    card.name
                );
            }
        }
    }
    let bonuses = "Bayonet +2 Fight, Combat Armor +1 Armor, Gehenna Puker +6 Shoot, Portable \
                   Force Shield +6 Armor, Punisher Blade +1 Fight, Infrared Goggles +2 Shoot, \
                   Body Armor +3 Armor";
    for (name, bonus) in bonuses
        .split(", ")
        .map(|entry| entry.split_once(" +").unwrap())
    {
        let card = cache.piece(name);
        assert_eq!(
            format!("{} {}", card.text("bonus"), card.text("stat")),
            format!("+{bonus}"),
            "{name}"
        );
    }
}

#[test]
fn six_players_have_the_rooms_and_markers_that_they_need() {
    let game = game();
    let sections = game.set("sections");
    let bases = game.set("home-bases");
    let markers = game.set("markers");
    assert_eq!(
        (
            sections.total(),
            distinct(sections.pieces.iter().map(|section| section.text("plan")))
        ),
        (9, 9)
    );
    assert_eq!((bases.total(), rooms_with(&bases.pieces, "flag")), (4, 4));
    assert!(
        bases
            .pieces
            .iter()
            .all(|base| base.list("rooms").len() == 1)
    );
    assert!(rooms_with(&sections.pieces, "flag") >= 6);
    assert!(
        (1..=markers.piece("Cache Searched").count)
            .contains(&rooms_with(&sections.pieces, "skull"))
    );

    for player in 1..=6 {
        assert_eq!(markers.piece(&format!("Player {player} HQ")).count, 1);
        assert_eq!(
            markers.piece(&format!("Player {player} Warrior 1")).count,
            2,
            "for the figure and its card"
        );
    }
    let destiny = markers
        .pieces
        .iter()
        .filter(|marker| marker.name.starts_with("Destiny"));
    let points: f64 = destiny
        .map(|marker| marker.number("value") * marker.count as f64)
        .sum();
    assert!(
        points >= 6.0 * 5.0 + 10.0 + 20.0,
        "five each at the start, and the two cards that give more"
    );
    for room in sections
        .pieces
        .iter()
        .chain(&bases.pieces)
        .flat_map(|section| section.list("rooms"))
    {
        let figures: f32 = ["width", "height"]
            .map(|side| (length(room, side) / 25.0).floor())
            .iter()
            .product();
        assert!(
            figures >= 3.0,
            "several figures on 25 mm bases fit in {}",
            room["name"]
        );
    }
}

#[test]
fn a_cache_card_costs_nothing_and_cannot_be_declined() {
    for card in &game().set("cache").pieces {
        let text = card.text("text").to_lowercase();
        for words in ["you may", "pay ", "an action", "attack action"] {
            assert!(!text.contains(words), "{}: {text}", card.name);
        }
    }
}

#[test]
fn the_extras_are_in_sets_of_their_own() {
    let game = game();
    assert_eq!(game.set("markers").total(), 168);
    let status = game.set("status-markers");
    for name in ["Wounded", "In Cover", "Attacked", "Occupied", "Reserve"] {
        assert!(status.piece(name).count >= 6, "{name}");
    }
    for player in 1..=6 {
        for warrior in 1..=12 {
            let set = ["markers", "more-warriors"][usize::from(warrior > 6)];
            let name = format!("Player {player} Warrior {warrior}");
            assert_eq!(game.set(set).piece(&name).count, 2, "{name}");
        }
    }
    let colors = |set| &game.set(set).pieces[0].fields["player_colors"];
    assert!(colors("markers").is_array());
    assert_eq!(colors("markers"), colors("more-warriors"));

    let aids = game.set("aids");
    let cache = game.set("cache");
    assert_eq!(aids.size_mm, cache.size_mm);
    assert_eq!(aids.total() + cache.total(), 5 * 9, "five full sheets");
    assert_ne!(aids.kind, "deck", "`proxy` would print them");
}

/// The front of each piece of a set, by name, at four pixels to a millimetre.
fn fronts(set: &str, flags: &[&str]) -> Vec<(String, image::RgbImage)> {
    let sandbox = Sandbox::new();
    let export = ["export", "sewers-of-luna", "--to", "png", "--dpi", "102"];
    sandbox.ok(&[&export[..], &["--set", set], flags].concat());
    let folder = sandbox.path(&format!("output/sewers-of-luna/png/{set}"));
    let files = folder.read_dir().unwrap().map(|file| file.unwrap().path());
    let fronts: Vec<_> = files
        .filter_map(|file| {
            let name = file.file_name()?.to_str()?.strip_suffix("-front.png")?;
            Some((letters(name), image::open(&file).unwrap().into_rgb8()))
        })
        .collect();
    assert!(!fronts.is_empty(), "{set} has no fronts");
    fronts
}

#[test]
fn a_cut_that_strays_by_two_millimetres_spoils_no_marker() {
    for set in ["markers", "status-markers", "more-warriors"] {
        for flags in [&[][..], &["--low-ink"]] {
            for (name, front) in fronts(set, flags) {
                let inner = 8..front.width() - 8;
                let ground = front[(1, 1)];
                let is_clear = front.enumerate_pixels().all(|(x, y, pixel)| {
                    inner.contains(&x) && inner.contains(&y) || *pixel == ground
                });
                assert!(is_clear, "{name} {flags:?}");
            }
        }
    }
}

#[test]
fn no_sign_or_name_plate_covers_a_doorway() {
    let shield = [255, 255, 255];
    let skull_ring = [0xe6, 0xbc, 0x30];
    let plate = [0x19, 0x1a, 0x12];
    let game = game();
    for set in ["sections", "home-bases"] {
        for (name, front) in fronts(set, &[]) {
            let mut sections = game.set(set).pieces.iter();
            let section = sections.find(|one| letters(&one.name) == name).unwrap();
            let scale = front.width() as f32 / game.set(set).size_mm[0] as f32;
            let covered: Vec<_> = front
                .enumerate_pixels()
                .filter(|(_, _, pixel)| [shield, skull_ring, plate].contains(&pixel.0))
                .map(|(x, y, _)| (x as f32 / scale, y as f32 / scale))
                .collect();
            assert!(covered.len() > 1000, "{name} shows its signs and names");
            for door in section.list("doors") {
                let in_doorway = covered
                    .iter()
                    .filter(|(x, y)| (x - length(door, "x")).hypot(y - length(door, "y")) < 5.0);
                assert_eq!(in_doorway.count(), 0, "{name}: {door}");
            }
        }
    }
}

fn length(of: &Value, key: &str) -> f32 {
    of[key].as_f64().unwrap() as f32
}

/// Each room and stretch of corridor of a section on the table, as the boxes by which it can be
/// entered.
fn lay(section: &Piece, to_table: Transform) -> Vec<Vec<Rect>> {
    let between = |of: &Value, keys: [&str; 4]| {
        let [x1, y1, x2, y2] = keys.map(|key| length(of, key));
        let near = Rect::from_ltrb(
            x1.min(x2) - 0.1,
            y1.min(y2) - 0.1,
            x1.max(x2) + 0.1,
            y1.max(y2) + 0.1,
        );
        near.unwrap().transform(to_table).unwrap()
    };
    let rooms = section.list("rooms").iter().map(|room| {
        let doors = section
            .list("doors")
            .iter()
            .filter(|door| door["room"] == room["key"]);
        doors
            .map(|door| between(door, ["x", "y", "x", "y"]))
            .collect()
    });
    rooms
        .chain(
            section
                .list("corridors")
                .iter()
                .map(|stretch| vec![between(stretch, ["x1", "y1", "x2", "y2"])]),
        )
        .collect()
}

/// The places that cannot be walked to from the first.
fn cut_off(mut places: Vec<Vec<Rect>>) -> Vec<Vec<Rect>> {
    let mut reached = places.swap_remove(0);
    while let Some(way) = reached.pop() {
        reached.extend(
            places
                .extract_if(.., |place| {
                    place.iter().any(|entry| entry.intersect(&way).is_some())
                })
                .flatten(),
        );
    }
    places
}

#[test]
fn every_room_can_be_reached_however_the_sections_are_dealt_and_turned() {
    let game = game();
    let sections = game.set("sections");
    let bases = game.set("home-bases");
    let [side, base_side] = [sections, bases].map(|set| set.size_mm[0] as f32);
    let table = |order: &[usize], turns: [u8; 9], columns: [u8; 4], spacing: f32| {
        let dealt = (0..9u8)
            .zip(order)
            .zip(turns)
            .flat_map(|((place, section), turn)| {
                let turned =
                    Transform::from_rotate_at(90.0 * f32::from(turn), side / 2.0, side / 2.0);
                lay(
                    &sections.pieces[*section],
                    turned.post_translate(
                        f32::from(place % 3) * spacing,
                        f32::from(place / 3) * spacing,
                    ),
                )
            });
        // One home base on each side of the sewers, with its exit towards them.
        let attached =
            (0..4u8)
                .zip(&bases.pieces)
                .zip(columns)
                .flat_map(|((edge, base), column)| {
                    let below = Transform::from_translate(
                        (f32::from(column) + 0.5) * side - base_side / 2.0,
                        3.0 * side,
                    );
                    lay(
                        base,
                        below.post_rotate_at(90.0 * f32::from(edge), 1.5 * side, 1.5 * side),
                    )
                });
        dealt.chain(attached).collect()
    };
    let in_order: Vec<usize> = (0..9).collect();
    assert!(
        !cut_off(table(&in_order, [0; 9], [0; 4], side + 10.0)).is_empty(),
        "sections that lie apart are not joined"
    );

    let config = ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    let deals = (
        Just(in_order).prop_shuffle(),
        prop::array::uniform9(0..4u8),
        prop::array::uniform4(0..3u8),
    );
    let walk = |(order, turns, columns): (Vec<usize>, _, _)| {
        prop_assert_eq!(cut_off(table(&order, turns, columns, side)).len(), 0);
        Ok(())
    };
    TestRunner::new(config).run(&deals, walk).unwrap();
}
