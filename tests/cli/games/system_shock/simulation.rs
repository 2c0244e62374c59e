//! A seeded simulation: two scripted players, and the cards as they are printed.

use super::cards::{Card, Effect, deck};
use super::player::Player;
use super::turn;

const GAMES: u32 = 2000;
/// Both players' turns together. A game that reaches this is counted as unfinished.
const MOST_TURNS: u32 = 300;

#[derive(Default)]
struct Tally {
    stranded_hands: u32,
    long_waits: u32,
    first_player_wins: u32,
    unfinished: u32,
    combats: u32,
    kills: u32,
    wounds: u32,
    games_with_healing: u32,
    games_with_stunning: u32,
    lengths: Vec<u32>,
}

fn percent(part: u32, whole: u32) -> u32 {
    (100 * part + whole / 2) / whole
}

/// Each player discards a card, and the higher number goes first.
fn seat(players: &mut [Player; 2]) {
    loop {
        let [one, other] = players.each_mut().map(|player| {
            let card = player.deck.pop().unwrap();
            player.discards.push(card);
            card.highest
        });
        if one < other {
            players.swap(0, 1);
        }
        if one != other {
            return;
        }
    }
}

impl Tally {
    fn of(cards: &[Card]) -> Self {
        let mut tally = Self::default();
        for game in 0..u64::from(GAMES) {
            tally.play(cards, game);
        }
        tally.lengths.sort_unstable();
        tally
    }

    fn play(&mut self, cards: &[Card], game: u64) {
        let mut players = [0, 1].map(|side| Player::deal(cards, 2 * game + side));
        for player in &players {
            let can_start = player.holds(|card| card.is("character") || card.has(Effect::Sos));
            self.stranded_hands += u32::from(!can_start);
        }
        seat(&mut players);

        let mut waits = [0; 2];
        let mut stunning = false;
        let last_turn = (0..MOST_TURNS).find(|number| {
            let side = *number as usize % 2;
            let [player, opponent] = players.get_disjoint_mut([side, 1 - side]).unwrap();
            let turn = turn::play(player, opponent);
            assert_eq!([player.cards(), opponent.cards()], [cards.len(); 2]);
            waits[side] += u32::from(turn.waited);
            for combat in turn.combats {
                self.combats += 1;
                self.kills += u32::from(combat.killed);
                self.wounds += u32::from(combat.wounded);
                stunning |= combat.stunned;
            }
            turn.won
        });

        self.games_with_stunning += u32::from(stunning);
        self.games_with_healing += u32::from(players.iter().any(|player| player.heals > 0));
        let Some(last_turn) = last_turn else {
            self.unfinished += 1;
            return;
        };
        let winner = last_turn as usize % 2;
        self.first_player_wins += u32::from(winner == 0);
        self.long_waits += u32::from(waits[winner] >= 5);
        self.lengths.push(last_turn / 2 + 1);
    }

    /// The rows of the README's table.
    fn figures(&self) -> [(&'static str, String); 9] {
        let share = |part, whole| format!("{}%", percent(part, whole));
        let length = |tenths: usize| self.lengths[self.lengths.len() * tenths / 10];
        [
            (
                "opening hands with no character and no way to call one",
                share(self.stranded_hands, 2 * GAMES),
            ),
            (
                "games whose winner waits five turns or more for a weapon against the Nodes",
                share(self.long_waits, GAMES),
            ),
            (
                "combats that kill the loser",
                share(self.kills, self.combats),
            ),
            (
                "combats that leave the loser wounded",
                share(self.wounds, self.combats),
            ),
            (
                "games in which a character heals",
                share(self.games_with_healing, GAMES),
            ),
            (
                "games in which a character is stunned",
                share(self.games_with_stunning, GAMES),
            ),
            (
                "games won by the first player",
                share(self.first_player_wins, GAMES),
            ),
            ("the winner's turns: median", length(5).to_string()),
            (
                "the winner's turns: the middle eight games in ten",
                format!("{} to {}", length(1), length(9)),
            ),
        ]
    }
}

fn without_swaps() -> Vec<Card> {
    let mut cards = deck();
    for card in &mut cards {
        card.effects
            .retain(|(effect, _)| ![Effect::Sos, Effect::TradeIn].contains(effect));
    }
    cards
}

#[test]
fn games_start_promptly_leave_survivors_and_end() {
    let tally = Tally::of(&deck());
    assert_eq!(tally.unfinished, 0);
    assert!(percent(tally.stranded_hands, 2 * GAMES) <= 6);
    assert!(percent(tally.long_waits, GAMES) <= 5);
    assert!(percent(tally.kills, tally.combats) < 50);
    assert!(percent(tally.games_with_healing, GAMES) >= 25);
    assert!(percent(tally.games_with_stunning, GAMES) >= 25);
    assert!((40..=60).contains(&percent(tally.first_player_wins, GAMES)));
}

#[test]
fn the_readme_gives_the_figures() {
    let [printed, plain] = [deck(), without_swaps()].map(|cards| Tally::of(&cards).figures());
    let table: String = (printed.iter().zip(plain))
        .map(|((what, printed), (_, plain))| format!("| {what} | {printed} | {plain} |\n"))
        .collect();
    let readme = include_str!("../../../../cards/system-shock/README.md");
    assert!(
        readme.replace('\r', "").contains(&table),
        "the table should be:\n{table}"
    );
}
