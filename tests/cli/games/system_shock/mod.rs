mod cards;
mod combat;
mod player;
mod simulation;
mod turn;

use super::{Game, Piece, assert_ready_to_print, distinct};
use crate::sandbox::Sandbox;

const CLASSES: [&str; 3] = ["mutant", "cyborg", "robot"];

fn game() -> Game {
    Game::built_in("system-shock")
}

fn score(weapon: &Piece, class: &str) -> f64 {
    weapon.fields["against"][class]
        .as_f64()
        .unwrap_or_else(|| panic!("{} has no score against {class}", weapon.name))
}

#[test]
fn it_is_ready_to_print() {
    assert_ready_to_print("system-shock");
}

#[test]
fn each_deck_has_67_cards_of_45_kinds() {
    let game = game();
    for deck in [game.set("shodan"), game.set("resistance")] {
        assert_eq!(
            (deck.total(), deck.pieces.len(), deck.size_mm),
            (67, 45, [63.5, 88.9])
        );
        let groups = ["security", "character", "weapon", "power", "special"];
        assert_eq!(
            groups.map(|group| deck.copies(|card| card.text("group") == group)),
            [4, 12, 17, 21, 13]
        );
        let icons = [
            "mutant",
            "cyborg",
            "robot",
            "melee",
            "projectile",
            "grenade",
            "patch",
            "alert",
            "hardware",
            "special",
        ];
        assert_eq!(
            icons.map(|icon| deck.copies(|card| card.text("icon") == icon)),
            [4, 4, 4, 5, 10, 2, 4, 3, 3, 3]
        );
        assert_eq!(
            ["Security Camera", "Power"].map(|name| deck.piece(name).count),
            [3, 21]
        );

        let published = "Computer Nodes, Cyborg Conversion, Regroup, Corrupt Data Nodes, \
            Shields, Jump Jets, Turbo Motion Booster, Cyberspace Link, Cloning, Recharge \
            Station";
        for name in published.split(", ") {
            assert_eq!(deck.piece(name).count, 1, "{name}");
        }
        // These belong to an expansion.
        assert_eq!(
            ["Execbot", "Cyborg Assassin", "Cyborg Warrior"].map(|name| deck.named(name)),
            [0; 3]
        );
        for own in ["art", "text"] {
            assert_eq!(
                distinct(
                    deck.pieces
                        .iter()
                        .map(|card| (card.text(own), card.text("type")))
                ),
                45,
                "{own}"
            );
        }
    }
}

#[test]
fn the_decks_play_alike_and_cannot_be_mixed_up() {
    let game = game();
    for (shodan, resistance) in game
        .set("shodan")
        .pieces
        .iter()
        .zip(&game.set("resistance").pieces)
    {
        for key in [
            "name",
            "group",
            "type",
            "cost",
            "melee",
            "projectile",
            "against",
            "text",
        ] {
            assert_eq!(
                shodan.fields[key], resistance.fields[key],
                "{key} of {}",
                shodan.name
            );
        }
        assert_eq!(
            [shodan.text("faction"), resistance.text("faction")],
            ["SHODAN", "RESISTANCE"]
        );
        assert_ne!(shodan.text("back_color"), resistance.text("back_color"));
    }
}

#[test]
fn the_published_fight_comes_out_10_to_7() {
    let game = game();
    let card = |name| game.set("shodan").piece(name);
    let drone = card("Cyborg Drone");
    let mutant = card("Humanoid Mutant");
    // A weapon's icon names the score that its user adds to it, and a character's icon is its
    // class.
    let attack = |user: &Piece, weapon: &Piece, enemy: &Piece| {
        [
            user.number(weapon.text("icon")),
            score(weapon, enemy.text("icon")),
        ]
    };
    assert_eq!(attack(drone, card("RF-07 Skorpion"), mutant), [5.0, 5.0]);
    assert_eq!(attack(mutant, card("Lead Pipe"), drone), [5.0, 2.0]);
    assert_eq!(mutant.number("cost"), 1.0, "its hit points");
}

#[test]
fn dearer_characters_are_stronger_and_no_weapon_is_best_against_all() {
    let game = game();
    let group = |group| {
        game.set("shodan")
            .pieces
            .iter()
            .filter(move |card| card.text("group") == group)
    };
    let strength = |card: &Piece| card.number("melee") + card.number("projectile");
    for card in group("character") {
        let mut cheaper =
            group("character").filter(|other| other.number("cost") < card.number("cost"));
        assert!(
            cheaper.all(|other| strength(other) < strength(card)),
            "{}",
            card.name
        );
    }
    for weapon in group("weapon") {
        let outdoes_it = |other| {
            CLASSES
                .iter()
                .any(|class| score(other, class) > score(weapon, class))
        };
        assert!(group("weapon").any(outdoes_it), "{}", weapon.name);
    }
    let against_nodes =
        group("weapon").filter(|weapon| weapon.text("text").contains("Computer Nodes"));
    assert_eq!(
        against_nodes.map(|weapon| &weapon.name).collect::<Vec<_>>(),
        ["Mag-Pulse Rifle", "EMP Grenade"]
    );
}

#[test]
fn the_finishing_weapons_state_both_conditions() {
    let game = game();
    for name in ["Computer Nodes", "Mag-Pulse Rifle", "EMP Grenade"] {
        let text = game.set("shodan").piece(name).text("text");
        assert!(text.contains("no active character"), "{name}");
        assert!(text.contains("an earlier turn"), "{name}");
    }
}

#[test]
fn no_weapon_leaves_a_choice_to_make_once_it_is_shown() {
    let game = game();
    let cards = game.set("shodan").pieces.iter();
    for weapon in cards.filter(|card| card.text("group") == "weapon") {
        assert!(
            !weapon.text("text").contains("may drain"),
            "{}",
            weapon.name
        );
    }
}

#[test]
fn weapons_that_drain_power_outdo_the_free_assault_rifle() {
    let game = game();
    let total = |weapon: &Piece| {
        CLASSES
            .map(|class| score(weapon, class))
            .iter()
            .sum::<f64>()
    };
    let card = |name| game.set("shodan").piece(name);
    let plasma = total(card("LG-XX Plasma Rifle"));
    let mark_iii_attacking = total(card("Mark III Assault Rifle")) + 3.0;
    assert!(
        plasma >= mark_iii_attacking + 6.0,
        "2 more against each class"
    );
    for name in ["Laser Rapier", "MM-76 Rail Gun"] {
        assert!(total(card(name)) > mark_iii_attacking, "{name}");
    }
}

#[test]
fn the_aids_fill_the_slots_that_the_decks_leave() {
    let game = game();
    let aids = game.set("aids");
    assert_eq!((aids.total(), aids.size_mm), (10, [63.5, 88.9]));
    assert!(aids.pieces.iter().all(|aid| aid.count == 2), "one each");
}

#[test]
fn a_changed_card_keeps_its_picture_and_prints_a_class_of_the_players_own() {
    let face = |changes: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", format!("[shodan.lead-pipe]\n{changes}"));
        let export =
            "export system-shock --with mine.toml --to svg --set shodan --only lead-pipe --strict";
        sandbox.ok(&export.split(' ').collect::<Vec<_>>());
        sandbox.read("output/system-shock/svg/shodan/lead-pipe-front.svg")
    };
    assert_ne!(face("name = 'Club'"), face("name = 'Club'\nart = ''"));
    assert_ne!(
        face("against = { mutant = 3, alien = 4 }"),
        face("against = { mutant = 3, alien = 5 }")
    );
}
