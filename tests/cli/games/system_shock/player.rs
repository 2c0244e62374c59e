//! One player's side of the table, and the moves that the rules allow there.

use super::CLASSES;
use super::cards::{Card, Effect};

const HAND_LIMIT: usize = 10;
pub const CAMERAS: i32 = 3;

pub struct Character<'a> {
    pub card: &'a Card,
    /// The Power underneath, one card for each hit point.
    pub power: Vec<&'a Card>,
    pub attached: Vec<&'a Card>,
    pub attacked: bool,
    pub stunned: bool,
}

impl<'a> Character<'a> {
    pub fn new(card: &'a Card, power: Vec<&'a Card>) -> Self {
        Self {
            card,
            power,
            attached: Vec::new(),
            attacked: false,
            stunned: false,
        }
    }

    pub fn hit_points(&self) -> i32 {
        self.power.len() as i32
    }

    pub fn wounds(&self) -> i32 {
        self.card.cost - self.hit_points()
    }

    pub fn attached(&self, effect: Effect) -> i32 {
        self.attached.iter().map(|card| card.size(effect)).sum()
    }

    /// Its place in `CLASSES`.
    pub fn class(&self) -> usize {
        let class = match self.attached(Effect::Conversion) {
            0 => &self.card.icon,
            _ => "cyborg",
        };
        CLASSES.iter().position(|known| *known == class).unwrap()
    }
}

#[derive(Default)]
pub struct Player<'a> {
    pub deck: Vec<&'a Card>,
    pub hand: Vec<&'a Card>,
    pub discards: Vec<&'a Card>,
    pub pool: Vec<&'a Card>,
    /// Weapons that have fought this turn.
    pub spent: Vec<&'a Card>,
    pub army: Vec<Character<'a>>,
    pub drained: i32,
    pub cameras: i32,
    /// How many times a character of theirs has regained hit points.
    pub heals: u32,
    seed: u64,
}

pub fn take<'a>(pile: &mut Vec<&'a Card>, wanted: impl Fn(&Card) -> bool) -> Option<&'a Card> {
    let place = pile.iter().position(|card| wanted(card))?;
    Some(pile.remove(place))
}

impl<'a> Player<'a> {
    pub fn deal(cards: &'a [Card], seed: u64) -> Self {
        let mut player = Self {
            deck: cards.iter().collect(),
            cameras: CAMERAS,
            seed,
            ..Self::default()
        };
        player.shuffle();
        while player.hand.len() < 7 {
            let card = player.deck.pop().unwrap();
            if card.is("alert") {
                player.discards.push(card);
            } else {
                player.hand.push(card);
            }
        }
        player
    }

    /// Fisher and Yates's shuffle, on SplitMix64, so that a seed always gives the same game.
    pub fn shuffle(&mut self) {
        for last in (1..self.deck.len()).rev() {
            self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mut bits = self.seed;
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            bits ^= bits >> 31;
            self.deck.swap(last, (bits % (last as u64 + 1)) as usize);
        }
    }

    pub fn cards(&self) -> usize {
        let piles = [
            &self.deck,
            &self.hand,
            &self.discards,
            &self.pool,
            &self.spent,
        ];
        let in_play = |character: &Character| 1 + character.power.len() + character.attached.len();
        let piled: usize = piles.iter().map(|pile| pile.len()).sum();
        piled + self.army.iter().map(in_play).sum::<usize>()
    }

    pub fn holds(&self, wanted: impl Fn(&Card) -> bool) -> bool {
        self.hand.iter().any(|card| wanted(card))
    }

    pub fn holds_finisher(&self) -> bool {
        self.holds(|card| card.has(Effect::DestroysNodes))
    }

    pub fn upright(&self) -> i32 {
        self.pool.len() as i32 - self.drained
    }

    /// Drains nothing unless it can drain all.
    pub fn pay(&mut self, cost: i32) -> bool {
        let affordable = cost <= self.upright();
        if affordable {
            self.drained += cost;
        }
        affordable
    }

    pub fn draw(&mut self, opponent: &mut Self) {
        if self.deck.is_empty() {
            self.reshuffle();
        }
        match self.deck.pop() {
            Some(card) if card.is("alert") => self.play_at_once(card, opponent),
            card => self.hand.extend(card),
        }
        self.keep_hand_limit();
    }

    fn reshuffle(&mut self) {
        self.deck.append(&mut self.discards);
        self.shuffle();
    }

    fn play_at_once(&mut self, card: &'a Card, opponent: &mut Self) {
        let strongest = self.army.iter_mut().max_by_key(|own| own.hit_points());
        if let Some(character) = strongest.filter(|_| card.has(Effect::Conversion)) {
            character.attached.push(card);
            return;
        }
        if card.has(Effect::Regroup) {
            self.reshuffle();
        }
        for _ in 0..card.size(Effect::Corrupt) {
            opponent.discard();
        }
        for _ in 0..card.size(Effect::Regroup).max(1) {
            self.draw(opponent);
        }
        self.discards.push(card);
    }

    pub fn keep_hand_limit(&mut self) {
        while self.hand.len() > HAND_LIMIT {
            self.discard();
        }
    }

    /// Gives up the weakest card of the group that the hand has most of, but keeps a way to win.
    pub fn discard(&mut self) {
        let worth = |card: &Card| {
            let alike = self.hand.iter().filter(|other| other.group == card.group);
            (
                card.has(Effect::DestroysNodes),
                -(alike.count() as i32),
                card.highest,
            )
        };
        if let Some(place) = (0..self.hand.len()).min_by_key(|&place| worth(self.hand[place])) {
            self.discards.push(self.hand.remove(place));
        }
    }

    pub fn search(&mut self, wanted: impl Fn(&Card) -> bool) -> Option<&'a Card> {
        let found = take(&mut self.discards, &wanted).or_else(|| take(&mut self.deck, &wanted));
        self.shuffle();
        found
    }

    pub fn heal(&mut self, who: usize, points: i32) {
        let character = &mut self.army[who];
        let before = character.hit_points();
        for _ in 0..points.min(character.wounds()) {
            let power = take(&mut self.discards, |card| card.is("power"));
            character.power.extend(power);
        }
        self.heals += u32::from(character.hit_points() > before);
    }

    pub fn hurt(&mut self, who: usize, damage: i32) {
        for _ in 0..damage {
            self.discards.extend(self.army[who].power.pop());
        }
    }

    pub fn bury(&mut self) {
        for dead in self.army.extract_if(.., |own| own.power.is_empty()) {
            self.discards.push(dead.card);
            self.discards.extend(dead.attached);
        }
    }
}
