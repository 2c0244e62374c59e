mod simulation;

use serde_json::Value;

use super::{Game, Piece, assert_ready_to_print, distinct};
use crate::placed;
use crate::sandbox::Sandbox;

fn game() -> Game {
    Game::built_in("serberia-2177")
}

#[test]
fn it_is_ready_to_print() {
    assert_ready_to_print("serberia-2177");
}

#[test]
fn the_box_holds_what_the_parts_list_says() {
    let game = game();
    let sets = [
        "items",
        "stalkers",
        "positions",
        "contestants",
        "zones",
        "board",
        "tokens",
        "standees",
        "dice",
    ];
    assert_eq!(
        sets.map(|id| game.set(id).total()),
        [27, 6, 36, 3, 9, 1, 70, 9, 5]
    );
    let tokens = [
        "Scraps Shop",
        "POI",
        "Lockdown",
        "WP",
        "Medal",
        "Broadcast Code",
    ];
    assert_eq!(
        tokens.map(|name| game.set("tokens").named(name)),
        [1, 7, 36, 22, 3, 1]
    );
    assert_eq!(
        ["Turn", "Rate"].map(|name| game.set("extras").named(name)),
        [1, 1]
    );
    assert_eq!(
        ["Bionic", "White D6", "Red D6"].map(|name| game.set("dice").named(name)),
        [3, 1, 1]
    );

    let piles = ["items", "stalkers", "positions"].map(|id| &game.set(id).pieces);
    assert!(
        piles
            .iter()
            .all(|pile| distinct(pile.iter().map(|card| card.text("back_art"))) == 1)
    );
    assert_eq!(
        distinct(piles.map(|pile| pile[0].text("back_art"))),
        3,
        "three piles, with three backs"
    );
    for (x, y) in (1..=6).flat_map(|x| (1..=6).map(move |y| (x, y))) {
        let card = game.set("positions").piece(&format!("{x}-{y}"));
        assert_eq!([card.number("x"), card.number("y")], [x, y].map(f64::from));
    }
    assert_eq!(game.set("stalkers").piece("Aikido Lizard").count, 2);
    for figure in game
        .set("stalkers")
        .pieces
        .iter()
        .chain(&game.set("contestants").pieces)
    {
        assert_eq!(
            game.set("standees").named(&figure.name),
            figure.count,
            "standees of {}",
            figure.name
        );
    }
}

#[test]
fn both_scenarios_have_the_cards_and_places_that_they_need() {
    let game = game();
    let items = game.set("items");
    let zones = game.set("zones");
    for zone in [
        "Fall and Burn",
        "Radioactive Triathlon",
        "Serberian Biathlon",
    ]
    .map(|name| zones.piece(name))
    {
        assert_eq!(zone.number("ep_cost"), 1.0);
        let is_its_medal = |token: &Piece| {
            token
                .name
                .eq_ignore_ascii_case(&format!("{} medal", zone.text("vault")))
        };
        assert_eq!(game.set("tokens").copies(is_its_medal), 1, "{}", zone.name);
    }
    assert_eq!(
        distinct(
            zones
                .pieces
                .iter()
                .filter_map(|zone| zone.fields["vault"].as_str())
        ),
        3
    );
    for name in [
        "Scraps",
        "Broadcast Tower",
        "Teleportation",
        "Prison Block B",
        "Landing Zone",
    ] {
        assert_eq!(zones.piece(name).count, 1);
    }

    // Three keys for each vault and three green ones for the tower, even if no discard is ever
    // bought back.
    assert!(items.copies(|item| !item.text("key_color").is_empty()) >= 3 * 3 + 3);
    assert!(items.copies(|item| item.text("key_color") == "green") >= 3);
    assert_eq!(
        items.copies(|item| item.text("counts_as") == "green"),
        items.named("Rainbow")
    );
    assert_eq!(items.piece("Manual Override").count, 2);
    assert!(
        ["Rainbow", "EST", "Teleportation", "Ability Mutator"]
            .iter()
            .all(|name| items.named(name) > 0)
    );
    assert!(
        [1, -1]
            .iter()
            .all(|change| items.copies(|item| item.fields["rate"] == *change) > 0)
    );
    assert_eq!(game.set("board").pieces[0].number("lockdown_start"), 2.0);
}

#[test]
fn every_contestant_can_start_and_has_its_tokens() {
    let game = game();
    let contestants = game.set("contestants");
    assert_eq!(
        ["The Returning Champion", "The Feral One"].map(|name| contestants.named(name)),
        [1, 1]
    );
    for contestant in &contestants.pieces {
        assert_eq!(game.set("zones").piece(contestant.text("start")).count, 1);
        assert_eq!(contestant.number("wp"), 2.0);
        for ability in contestant.list("abilities") {
            assert!(
                game.set("extras")
                    .piece(ability["name"].as_str().unwrap())
                    .count
                    >= contestants.total()
            );
        }
    }
    assert!(game.set("extras").named("Survivalist") > 0);
    // EP is the back of a WP token.
    let needed: f64 = contestants
        .pieces
        .iter()
        .map(|card| card.number("wp") + card.number("ep"))
        .sum();
    assert!(needed <= game.set("tokens").piece("WP").count as f64);
}

#[test]
fn every_bionic_die_can_beat_every_opponent() {
    let game = game();
    let mut asked: Vec<&Value> = game
        .set("contestants")
        .pieces
        .iter()
        .flat_map(|card| card.list("beaten_by"))
        .collect();
    for stalker in &game.set("stalkers").pieces {
        assert_eq!(
            ["level_1", "level_2"].map(|level| stalker.list(level).len()),
            [1, 2],
            "{}",
            stalker.name
        );
        asked.extend(
            stalker
                .list("level_1")
                .iter()
                .chain(stalker.list("level_2")),
        );
    }
    for die in game
        .set("dice")
        .pieces
        .iter()
        .filter(|die| die.name.contains("Bionic"))
    {
        let faces: Vec<&Vec<Value>> = die
            .list("faces")
            .iter()
            .map(|face| face["symbols"].as_array().unwrap())
            .collect();
        for symbol in &asked {
            assert!(
                faces.iter().any(|face| face.contains(symbol)),
                "{} has no {symbol}",
                die.name
            );
        }
        let lizard = game.set("stalkers").piece("Aikido Lizard").list("level_2");
        let shields = faces
            .iter()
            .filter(|face| lizard.iter().any(|symbol| face.contains(symbol)))
            .map(|face| face.iter().filter(|symbol| **symbol == "shield").count());
        assert!(
            shields.max() >= Some(3),
            "{} cannot get past a level 2 Aikido Lizard's block",
            die.name
        );
    }
}

#[test]
fn zones_fit_the_board_and_pieces_fit_a_space() {
    let game = game();
    let place = game.set("board").pieces[0].number("zone_size");
    assert_eq!(game.set("zones").size_mm, [place, place]);
    assert!(
        game.set("board")
            .size_mm
            .iter()
            .all(|side| *side > 3.0 * place)
    );
    let space = place / 2.0;
    assert!(
        ["tokens", "extras", "actions"]
            .iter()
            .flat_map(|id| game.set(id).size_mm)
            .all(|side| side <= space)
    );

    // A standee's feet are listed nowhere, so they are measured on the printed sheet.
    let sandbox = Sandbox::new();
    sandbox.ok(&[
        "build",
        "serberia-2177",
        "--set",
        "standees",
        "--only",
        "The Feral One",
        "--dpi",
        "40",
        "--lossless",
    ]);
    let document =
        lopdf::Document::load_mem(&sandbox.read("output/serberia-2177/standees.pdf")).unwrap();
    let foot = placed::pages(&document)[0]
        .faces
        .iter()
        .map(|face| face.window.height())
        .fold(f32::MAX, f32::min);
    let bleed = 3.0;
    assert!(game.set("standees").size_mm[0].max(2.0 * f64::from(foot - bleed)) <= space);
}

#[test]
fn every_player_has_an_aid_and_action_tokens_that_fit_spare_slots() {
    let game = game();
    let players = game.set("contestants").total();
    let aids = game.set("aids");
    let stalkers = game.set("stalkers");
    assert_eq!(aids.total(), players);
    assert_eq!(aids.size_mm, stalkers.size_mm);
    assert_eq!(aids.total() + stalkers.total(), 9, "one sheet of cards");
    assert_eq!(game.set("actions").total(), 3 * players);
    assert_eq!(game.set("actions").size_mm, game.set("extras").size_mm);
}

#[test]
fn a_field_that_a_player_adds_is_printed() {
    let sandbox = Sandbox::new();
    for (set, piece, field) in [
        ("items", "green-key-card", "timing = 'At dawn'"),
        ("items", "green-key-card", "rate = 1"),
        ("items", "est", "counts_as = 'green'"),
        ("zones", "fall-and-burn", "text = 'No running'"),
        ("positions", "1-1", "name = 'The Corner'"),
        ("tokens", "gold-medal", "label = 'First'"),
    ] {
        let front = |overrides: &str| {
            let export = ["export", "serberia-2177", "--to", "png", "--dpi", "50"];
            let choice = ["--with", "mine.toml", "--set", set, "--only", piece];
            sandbox.write("mine.toml", format!("[{set}.{piece}]\n{overrides}"));
            sandbox.ok(&[&export[..], &choice].concat());
            sandbox.read(&format!("output/serberia-2177/png/{set}/{piece}-front.png"))
        };
        assert!(front("count = 1") != front(field), "{piece} drops {field}");
    }
}
