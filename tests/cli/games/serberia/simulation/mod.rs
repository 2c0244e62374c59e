//! A seeded simulation of the easy cooperative game, with the real cards and scripted players.

mod arena;
mod cards;
mod chance;
mod script;
mod stalkers;
mod table;

use cards::Cards;
use table::{Fate, Table};

const README: &str = include_str!("../../../../../cards/serberia-2177/README.md");
const GAMES: usize = 400;

#[test]
fn the_easy_game_is_won_about_half_the_time() {
    let cards = Cards::of(&super::game());
    let mut rows = String::new();
    for players in 1..=3 {
        let mut won = 0;
        let mut won_by_all = 0;
        let mut turns = 0;
        for seed in 0..GAMES {
            let mut table = Table::set_up(&cards, players, seed as u64);
            turns += table.play();
            let all_escaped = table.players.iter().all(|one| one.fate == Fate::Escaped);
            won += usize::from(table.is_won());
            won_by_all += usize::from(table.is_won() && all_escaped);
        }
        let [won, won_by_all, turns] =
            [100 * won, 100 * won_by_all, turns].map(|sum| (sum + GAMES / 2) / GAMES);
        assert!((40..=60).contains(&won), "{players} players win {won}%");
        rows += &format!("| {players} | {won}% | {won_by_all}% | {turns} |\n");
    }
    assert!(
        rows.lines().all(|row| README.contains(row)),
        "the game's README should have these rows:\n{rows}"
    );
}
