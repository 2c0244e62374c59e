//! The booklet's rules for *A Crack in the Union*, apart from the stalkers'.

use super::arena::{Arena, Lock, SPACES, Space, place};
use super::cards::{Ability, Cards, Contestant, Item, Poi, Rate};
use super::chance::Chance;
use super::stalkers::Stalkers;

pub const CHAMPION: usize = 0;

const HAND: usize = 5;

pub struct Table<'a> {
    pub cards: &'a Cards,
    pub chance: Chance,
    pub arena: Arena<'a>,
    pub players: Vec<Player<'a>>,
    pub stalkers: Stalkers,
    pub discards: Vec<Item>,
    pub rate: i32,
    pub shop: Space,
    /// The places of the zones whose vaults are shut.
    pub vaults: Vec<usize>,
    pub code_is_entered: bool,
    /// The player whose turn it is, and their actions left.
    pub me: usize,
    pub actions: i32,
    pub has_shopped: bool,
    pile: Vec<Item>,
    pois: Vec<(Space, Poi)>,
}

pub struct Player<'a> {
    pub card: &'a Contestant,
    pub fate: Fate,
    pub space: Space,
    pub wp: i32,
    pub ep: i32,
    pub hand: Vec<Item>,
    pub abilities: Vec<Ability>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Playing,
    Escaped,
    Perished,
}

impl Player<'_> {
    /// Whether the ability was there to use.
    pub fn spend(&mut self, ability: Ability) -> bool {
        let held = self.abilities.iter().position(|held| *held == ability);
        held.map(|index| self.abilities.remove(index)).is_some()
    }

    pub fn gain(&mut self, wp: i32, ep: i32) {
        self.wp = self.card.wp.min(self.wp + wp);
        self.ep = self.card.ep.min(self.ep + ep);
    }
}

impl<'a> Table<'a> {
    /// The Champion plays, and any others are drawn at random.
    pub fn set_up(cards: &'a Cards, players: usize, seed: u64) -> Self {
        let mut chance = Chance::new(seed);
        let mut arena = Arena {
            zones: chance.shuffled(&cards.zones),
            locks: [Lock::Open; 36],
        };
        for space in &chance.shuffled(SPACES)[..6] {
            arena.lock(*space);
        }
        let allies = chance.shuffled(&cards.contestants[1..]);
        let seat = |card: &'a Contestant| Player {
            card,
            fate: Fate::Playing,
            space: arena.spaces_of(&card.start)[chance.below(4)],
            wp: card.wp,
            ep: card.ep,
            hand: Vec::new(),
            abilities: card.abilities.clone(),
        };
        let seated = [&cards.contestants[CHAMPION]].into_iter().chain(allies);
        let players: Vec<Player> = seated.take(players).map(seat).collect();
        let spots = chance.shuffled(SPACES).into_iter().take(4);
        Self {
            cards,
            pois: spots.zip(chance.shuffled(cards.pois.clone())).collect(),
            pile: chance.shuffled(cards.items.clone()),
            discards: Vec::new(),
            stalkers: Stalkers::shuffled(cards, &mut chance),
            rate: cards.first_rate,
            shop: arena.spaces_of("Scraps")[chance.below(4)],
            vaults: (0..9).filter(|at| arena.zones[*at].has_vault).collect(),
            code_is_entered: false,
            me: chance.below(players.len()),
            actions: 0,
            has_shopped: false,
            players,
            arena,
            chance,
        }
    }

    /// Plays to the end, and gives the number of turns taken.
    pub fn play(&mut self) -> usize {
        let mut turns = 0;
        while self.players[CHAMPION].fate != Fate::Perished && self.playing().next().is_some() {
            if self.is_playing() {
                self.take_turn();
                turns += 1;
            }
            if SPACES.into_iter().all(|space| self.arena.is_locked(space)) {
                for who in Vec::from_iter(self.playing()) {
                    self.leave(who, Fate::Perished);
                }
            }
            self.me = (self.me + 1) % self.players.len();
        }
        turns
    }

    /// Ending 1 or 1B.
    pub fn is_won(&self) -> bool {
        self.players[CHAMPION].fate == Fate::Escaped && self.code_is_entered
    }

    fn take_turn(&mut self) {
        self.actions = 3;
        self.has_shopped = false;
        self.stalkers.forget_matches();
        while self.is_playing() && self.act() {}
        if self.is_playing() {
            self.suffer_stalkers();
        }
        self.move_stalkers();
        self.draw(2);
        match self.chance.passes_test() {
            true => self.move_stalkers(),
            false => self.spawn_stalker(),
        }
        for _ in 0..self.rate {
            self.arena.lock(self.chance.below(36));
        }
        if self.is_playing() {
            self.suffer_hazard();
        }
    }

    fn suffer_hazard(&mut self) {
        let cost = self.arena.zone(self.here()).ep_cost;
        if cost == 0 {
            return;
        }
        self.brace(cost);
        self.lose_ep(self.me, cost);
        if self.is_playing() && self.player().ep == 0 {
            self.lose_wp(self.me);
        }
    }

    pub fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|who| self.players[*who].fate == Fate::Playing)
    }

    pub fn is_playing(&self) -> bool {
        self.players[self.me].fate == Fate::Playing
    }

    pub fn player(&mut self) -> &mut Player<'a> {
        &mut self.players[self.me]
    }

    pub fn here(&self) -> Space {
        self.players[self.me].space
    }

    pub fn holds(&self, item: Item) -> bool {
        self.players[self.me].hand.contains(&item)
    }

    /// Whether the item was there to discard.
    pub fn discard(&mut self, item: Item) -> bool {
        let Some(index) = self.player().hand.iter().position(|held| *held == item) else {
            return false;
        };
        self.player().hand.remove(index);
        if !matches!(item, Item::Rate(Rate { once: true, .. })) {
            self.discards.push(item);
        }
        true
    }

    pub fn draw(&mut self, count: i32) {
        if !self.is_playing() {
            return;
        }
        for _ in 0..count {
            if self.pile.is_empty() {
                self.pile = self.chance.shuffled(self.discards.drain(..));
            }
            let Some(item) = self.pile.pop() else { break };
            self.player().hand.push(item);
            if let Item::Rate(card @ Rate { change: 1.., .. }) = item {
                self.play_rate(card);
            }
        }
        self.keep_hand_limit(self.me);
    }

    pub fn keep_hand_limit(&mut self, who: usize) {
        while self.players[who].hand.len() > HAND {
            let worst = self.least_wanted(who);
            self.discards.push(self.players[who].hand.remove(worst));
        }
    }

    pub fn play_rate(&mut self, card: Rate) {
        self.rate = (self.rate + card.change).clamp(1, self.cards.top_rate);
        for player in &mut self.players {
            player.gain(0, card.ep);
        }
        for _ in 0..card.unlocks {
            if let Some(space) = self.worst_lock() {
                self.arena.locks[space] = Lock::Open;
            }
        }
        self.discard(Item::Rate(card));
        self.draw(card.draws);
    }

    /// Any way of getting to a space: its hazard is paid for, and its POI turned over.
    pub fn enter(&mut self, space: Space) {
        let cost = self.arena.ep_to_enter(self.here(), space);
        assert!(!self.arena.is_locked(space) && self.player().ep >= cost);
        self.player().space = space;
        self.lose_ep(self.me, cost);
        let Some(index) = self.pois.iter().position(|poi| poi.0 == self.here()) else {
            return;
        };
        match self.pois.remove(index).1 {
            Poi::Draw => self.draw(1),
            Poi::Roll if !self.chance.passes_test() => self.spawn_stalker(),
            Poi::Roll | Poi::Empty => {}
        }
    }

    pub fn open_vault(&mut self) {
        let here = place(self.here());
        self.vaults.retain(|vault| *vault != here);
    }

    pub fn exits(&self) -> Vec<Space> {
        let mut exits = self.arena.spaces_of("Teleportation");
        let is_guide = |player: &Player| player.card.is_feral && player.fate != Fate::Perished;
        if self.code_is_entered && self.players.iter().any(is_guide) {
            exits.extend(self.arena.spaces_of("Prison Block B"));
        }
        exits
    }

    pub fn lose_ep(&mut self, who: usize, ep: i32) {
        let had = self.players[who].ep;
        self.players[who].ep = (had - ep).max(0);
        if had > 0 && ep >= had {
            self.lose_wp(who);
        }
    }

    pub fn lose_wp(&mut self, who: usize) {
        self.players[who].wp -= 1;
        if self.players[who].wp > 0 {
            return;
        }
        if who == self.me {
            self.actions = 0;
        }
        let player = &mut self.players[who];
        let is_free = |space: &Space| !self.arena.is_locked(*space);
        let home = self.arena.spaces_of(&player.card.start);
        let refuge = home.into_iter().find(is_free).or_else(|| {
            let anywhere = SPACES.into_iter().find(is_free);
            anywhere.filter(|_| player.spend(Ability::Survivalist))
        });
        match refuge {
            Some(space) => {
                player.space = space;
                player.gain(1, player.card.ep);
            }
            None => self.leave(who, Fate::Perished),
        }
    }

    pub fn leave(&mut self, who: usize, fate: Fate) {
        self.players[who].fate = fate;
        self.discards.append(&mut self.players[who].hand);
    }
}
