//! Holds the built-in games to their published rules: counts and structure, never wording.

mod overrides;
mod packaging;
mod serberia;
mod sewers_of_luna;
mod system_shock;

use serde::Deserialize;
use serde_json::Value;

use crate::sandbox::Sandbox;

/// A game as `list --json` gives it.
#[derive(Deserialize)]
struct Game {
    sets: Vec<Set>,
}

#[derive(Deserialize)]
struct Set {
    id: String,
    kind: String,
    size_mm: [f64; 2],
    pieces: Vec<Piece>,
}

#[derive(Deserialize)]
struct Piece {
    name: String,
    count: usize,
    fields: Value,
}

impl Game {
    fn built_in(name: &str) -> Self {
        serde_json::from_str(&Sandbox::new().ok(&["list", name, "--json"]).stdout).unwrap()
    }

    #[track_caller]
    fn set(&self, id: &str) -> &Set {
        self.sets
            .iter()
            .find(|set| set.id == id)
            .unwrap_or_else(|| panic!("there is no set `{id}`"))
    }
}

impl Set {
    #[track_caller]
    fn piece(&self, name: &str) -> &Piece {
        self.pieces
            .iter()
            .find(|piece| piece.name == name)
            .unwrap_or_else(|| panic!("`{}` has no {name}", self.id))
    }

    fn total(&self) -> usize {
        self.copies(|_| true)
    }

    fn copies(&self, wanted: impl Fn(&Piece) -> bool) -> usize {
        self.pieces
            .iter()
            .filter(|piece| wanted(piece))
            .map(|piece| piece.count)
            .sum()
    }

    /// The copies whose name holds those words.
    fn named(&self, words: &str) -> usize {
        self.copies(|piece| piece.name.contains(words))
    }
}

impl Piece {
    /// Empty if the piece has no such field.
    fn text(&self, key: &str) -> &str {
        self.fields[key].as_str().unwrap_or_default()
    }

    #[track_caller]
    fn number(&self, key: &str) -> f64 {
        self.fields[key]
            .as_f64()
            .unwrap_or_else(|| panic!("{} has no number `{key}`", self.name))
    }

    #[track_caller]
    fn list(&self, key: &str) -> &[Value] {
        self.fields[key]
            .as_array()
            .unwrap_or_else(|| panic!("{} has no list `{key}`", self.name))
    }
}

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    items
        .into_iter()
        .collect::<std::collections::BTreeSet<_>>()
        .len()
}

fn assert_ready_to_print(game: &str) {
    let sandbox = Sandbox::new();
    for paper in ["letter", "a4"] {
        sandbox.ok(&["check", game, "--strict", "--paper", paper]);
        sandbox.ok(&["check", game, "--strict", "--paper", paper, "--low-ink"]);
    }
}

#[test]
fn every_game_has_a_booklet_and_every_row_says_where_it_comes_from() {
    for game in ["serberia-2177", "sewers-of-luna", "system-shock"].map(Game::built_in) {
        assert_eq!(game.set("rules").kind, "rules");
        for piece in game
            .sets
            .iter()
            .filter(|set| !["rules", "board", "box"].contains(&&*set.kind))
            .flat_map(|set| &set.pieces)
        {
            assert!(
                ["rules", "card database", "designed"].contains(&piece.text("origin")),
                "{}",
                piece.name
            );
        }
    }
}
