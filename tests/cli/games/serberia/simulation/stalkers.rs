//! The booklet's rules for how stalkers appear, move and fight.

use super::arena::{Space, steps};
use super::cards::{Ability, Cards, Item, Key, Kind};
use super::chance::Chance;
use super::table::Table;

pub struct Stalkers {
    /// Indexes into `Cards::stalkers`.
    pile: Vec<usize>,
    on_board: Vec<Standee>,
}

struct Standee {
    card: usize,
    level: usize,
    space: Space,
    /// Which of its symbols have been rolled this turn.
    matched: Vec<bool>,
}

impl Stalkers {
    pub fn shuffled(cards: &Cards, chance: &mut Chance) -> Self {
        let rows = cards.stalkers.iter().enumerate();
        let copies = rows.flat_map(|(index, card)| std::iter::repeat_n(index, card.copies));
        Self {
            pile: chance.shuffled(copies),
            on_board: Vec::new(),
        }
    }

    pub fn forget_matches(&mut self) {
        for standee in &mut self.on_board {
            standee.matched.fill(false);
        }
    }

    pub fn at(&self, space: Space) -> Option<usize> {
        self.on_board.iter().position(|one| one.space == space)
    }
}

impl Table<'_> {
    pub fn spawn_stalker(&mut self) {
        let Some(card) = self.stalkers.pile.pop() else {
            return;
        };
        let level = 2 - usize::from(self.stalkers.pile.contains(&card));
        self.stalkers.on_board.push(Standee {
            card,
            level,
            space: self.chance.below(36),
            matched: vec![false; self.cards.stalkers[card].symbols[level - 1].len()],
        });
        let position = self.chance.below(36);
        self.chase(self.stalkers.on_board.len() - 1, position, true);
    }

    pub fn move_stalkers(&mut self) {
        let position = self.chance.below(36);
        for index in 0..self.stalkers.on_board.len() {
            self.chase(index, position, false);
        }
    }

    fn chase(&mut self, index: usize, position: Space, is_new: bool) {
        let from = self.stalkers.on_board[index].space;
        let distance = |who: &usize| steps(from, self.players[*who].space);
        let Some(prey) = self.playing().min_by_key(distance) else {
            return;
        };
        let goal = self.players[prey].space;
        let towards =
            |from: usize, to: usize, most: usize| to.clamp(from.saturating_sub(most), from + most);
        let column = towards(from % 6, goal % 6, position % 6 + 1);
        let row = towards(from / 6, goal / 6, position / 6 + 1);
        let standee = &mut self.stalkers.on_board[index];
        standee.space = row * 6 + column;
        let arrives = standee.space == goal && (is_new || from != goal);
        if arrives && self.cards.stalkers[standee.card].kind == Kind::Bear {
            let ep = standee.level as i32;
            self.lose_ep(prey, ep);
        }
    }

    /// One Fight action. Re-rolls are spent only on the turn's last action.
    pub fn fight(&mut self, index: usize) {
        self.actions -= 1;
        let standee = &self.stalkers.on_board[index];
        let stalker = &self.cards.stalkers[standee.card];
        let level = standee.level;
        let symbols = &stalker.symbols[level - 1];
        let before = standee.matched.clone();
        let die = &self.players[self.me].card.die;
        let after = |face: &Vec<String>| -> Vec<bool> {
            let pairs = symbols.iter().zip(&before);
            pairs
                .map(|(symbol, matched)| *matched || face.contains(symbol))
                .collect()
        };
        let wins = |face: &Vec<String>| !after(face).contains(&false);
        let roll = |chance: &mut Chance| {
            let face = &die[chance.below(6)];
            let shields = face.iter().filter(|symbol| *symbol == "shield").count();
            match stalker.kind == Kind::Lizard && after(face) != before && shields <= level {
                true => &die[chance.below(6)],
                false => face,
            }
        };
        let mut face = roll(&mut self.chance);
        if self.actions == 0
            && !wins(face)
            && let Some(best) = die.iter().find(|face| wins(face))
        {
            if self.player().spend(Ability::OldGlory) {
                face = best;
            } else if self.player().wp == 1 && self.discard(Item::Key(Key::Red)) {
                face = roll(&mut self.chance);
            }
        }
        self.stalkers.on_board[index].matched = after(face);
        if wins(face) {
            self.stalkers.on_board.remove(index);
            self.take_reward(stalker.kind, level as i32);
        }
    }

    fn take_reward(&mut self, kind: Kind, level: i32) {
        match kind {
            Kind::Lizard => self.draw(level),
            Kind::Bear => {
                let all = self.player().card.ep;
                self.player().gain(1, all * (level - 1));
            }
            Kind::Babushka => self.take_discard(),
        }
        if self.stalkers.pile.is_empty() && self.stalkers.on_board.is_empty() {
            self.stalkers = Stalkers::shuffled(self.cards, &mut self.chance);
        }
    }

    /// The price of ending one's actions on a stalker's space.
    pub fn suffer_stalkers(&mut self) {
        let here = self.here();
        if self.stalkers.at(here).is_none() {
            return;
        }
        let thieves = self.stalkers.on_board.iter().filter(|standee| {
            standee.space == here && self.cards.stalkers[standee.card].kind == Kind::Babushka
        });
        let taken: usize = thieves.map(|standee| standee.level).sum();
        let hand = &mut self.players[self.me].hand;
        for _ in 0..taken.min(hand.len()) {
            self.discards
                .push(hand.remove(self.chance.below(hand.len())));
        }
        self.lose_wp(self.me);
    }
}
