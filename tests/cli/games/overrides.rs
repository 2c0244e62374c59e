//! What players write over the games: the ids that they know, and more words than ours.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::Game;
use crate::sandbox::Sandbox;

#[test]
fn an_override_reaches_every_piece_of_the_first_release() {
    let released: BTreeMap<String, BTreeMap<String, Vec<String>>> =
        toml::from_str(include_str!("released.toml")).unwrap();
    assert_eq!(released.len(), 3);
    for (name, sets) in released {
        let mut overrides = String::new();
        for (set, pieces) in &sets {
            if pieces.is_empty() {
                writeln!(overrides, "[{set}]\nowned_by = 'me'").unwrap();
            }
            for piece in pieces {
                writeln!(overrides, "[{set}.{piece}]\nowned_by = 'me'").unwrap();
            }
        }
        let sandbox = Sandbox::new();
        sandbox.write("mine.toml", overrides);
        let listed = sandbox.ok(&["list", &name, "--json", "--with", "mine.toml"]);
        let game: Game = serde_json::from_str(&listed.stdout).unwrap();
        for (set, pieces) in &sets {
            let all = game.set(set).pieces.iter();
            let reached = all.filter(|piece| piece.text("owned_by") == "me");
            assert_eq!(reached.count(), pieces.len().max(1), "{name}: {set}");
        }
    }
}

/// `check` warns of text that is hidden, runs into other text or lies on a picture.
#[test]
fn every_card_has_room_for_a_long_name_and_another_sentence() {
    for (game, sets) in [
        ("system-shock", &["shodan"][..]),
        ("sewers-of-luna", &["cache"]),
        ("serberia-2177", &["items", "stalkers", "contestants"]),
    ] {
        for set in sets {
            let sandbox = Sandbox::new();
            sandbox.write(
                "longer.toml",
                format!(
                    "[{set}.'*']\n\
                     name = 'The Second {{{{ name }}}}'\n\
                     text = '{{{{ text }}}} Then each of the other players, starting on your left, \
                     shows you one card from their hand, and you may take *any one* of those.'"
                ),
            );
            let check = ["check", game, "--set", set, "--strict"];
            sandbox.ok(&[&check[..], &["--with", "longer.toml"]].concat());
        }
    }
}
