//! The scripted players. Each takes the easiest way to the next thing that their hand allows.
//! They never act out of turn, roll together or try for a fourth action.

use super::arena::{Lock, SPACES, Space, neighbours, place};
use super::cards::{Ability, Item, Key, Rate};
use super::table::{CHAMPION, Fate, Table};

const GREEN: Item = Item::Key(Key::Green);

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Code,
    Vault,
    Escape,
    /// Take green keys to the Champion.
    Deliver,
    Shop,
}

impl Table<'_> {
    /// Does one thing, or gives false when the turn's actions are over.
    pub fn act(&mut self) -> bool {
        let here = self.here();
        let stalker = self.stalkers.at(here);
        if here == self.shop && !self.has_shopped && !self.arena.is_locked(here) {
            self.has_shopped = true;
            self.take_discard();
        }
        if self.actions == 0 {
            let is_cornered = stalker.is_some() && self.player().wp == 1;
            if !(is_cornered && self.player().spend(Ability::SecondWind)) {
                return false;
            }
            self.actions = 2;
        }
        let (errand, goals) = self.errand();
        let efforts = self.arena.efforts(&goals);
        if self.play_item() || self.jump(&efforts, stalker.is_some()) {
            return true;
        }
        if let Some(stalker) = stalker {
            self.fight(stalker);
            return true;
        }
        if self.is_tired() && self.rest() {
            return true;
        }
        match goals.contains(&here) {
            true => self.finish(errand),
            false => self.step(&efforts),
        }
    }

    fn errand(&self) -> (Errand, Vec<Space>) {
        let greens = self.greens(self.me);
        let wants_code = !self.code_is_entered;
        if wants_code && self.me == CHAMPION && greens >= 3 {
            return (Errand::Code, self.arena.spaces_of("Broadcast Tower"));
        }
        if !self.vaults.is_empty() && self.vault_keys().len() >= 3 {
            let has_vault = |space: &Space| self.vaults.contains(&place(*space));
            return (Errand::Vault, SPACES.filter(has_vault).collect());
        }
        let missing = 3_usize.saturating_sub(self.greens(CHAMPION));
        if wants_code && self.me != CHAMPION && (1..=greens).contains(&missing) {
            return (Errand::Deliver, vec![self.players[CHAMPION].space]);
        }
        match self.vaults.is_empty() && !(wants_code && self.me == CHAMPION) {
            true => (Errand::Escape, self.exits()),
            false => (Errand::Shop, vec![self.shop]),
        }
    }

    fn finish(&mut self, errand: Errand) -> bool {
        let here = self.here();
        let needs_open = !matches!(errand, Errand::Deliver | Errand::Shop);
        if self.arena.is_locked(here) || (needs_open && self.arena.locks[here] == Lock::Off) {
            return self.unlock(here);
        }
        match errand {
            Errand::Code => {
                for _ in 0..3 {
                    self.discard(GREEN);
                }
                self.code_is_entered = true;
            }
            Errand::Vault => {
                for key in &self.vault_keys()[..3] {
                    self.discard(*key);
                }
                self.open_vault();
            }
            Errand::Escape => self.leave(self.me, Fate::Escaped),
            Errand::Deliver => {
                let greens = self.greens(self.me);
                self.player().hand.retain(|item| *item != GREEN);
                self.players[CHAMPION].hand.extend(vec![GREEN; greens]);
                self.keep_hand_limit(CHAMPION);
            }
            Errand::Shop => return self.rest(),
        }
        self.actions -= 1;
        true
    }

    fn step(&mut self, efforts: &[i32; 36]) -> bool {
        let here = self.here();
        let effort = |to: &Space| self.arena.effort(here, *to) + efforts[*to];
        let next = neighbours(here).min_by_key(effort).unwrap();
        let cost = self.arena.ep_to_enter(here, next);
        // One EP to enter, one for the turn's end and one to spare.
        if self.player().ep < 3 * cost && self.rest() {
            return true;
        }
        if self.arena.is_locked(next) {
            return self.unlock(next);
        }
        self.brace(cost);
        if self.player().ep < cost {
            return self.arena.is_locked(here) && self.unlock(here);
        }
        self.actions -= 1;
        self.enter(next);
        true
    }

    fn unlock(&mut self, space: Space) -> bool {
        if self.arena.is_locked(space) && self.player().spend(Ability::Hotwire) {
            let others = SPACES.filter(|other| *other != space && place(*other) == place(space));
            let mut others = Vec::from_iter(others);
            others.sort_by_key(|other| -self.arena.locks[*other].actions_to_unlock());
            for freed in [space, others[0], others[1]] {
                self.arena.locks[freed] = Lock::Open;
            }
            return true;
        }
        let cost = self.arena.locks[space].actions_to_unlock();
        if self.actions < cost {
            return self.rest();
        }
        self.actions -= cost;
        self.arena.locks[space] = Lock::Open;
        true
    }

    fn is_tired(&self) -> bool {
        let player = &self.players[self.me];
        player.wp < player.card.wp || player.ep <= 1
    }

    fn rest(&mut self) -> bool {
        let here = self.here();
        if self.arena.is_locked(here) || self.arena.zone(here).ep_cost > 0 {
            return false;
        }
        self.player().gain(1, 2);
        self.actions -= 1;
        true
    }

    /// Plays an item that helps wherever it is played.
    fn play_item(&mut self) -> bool {
        if self.arena.is_locked(self.here()) {
            return false;
        }
        let relief = self.players[self.me]
            .hand
            .iter()
            .find_map(|item| match item {
                Item::Rate(card @ Rate { change: ..0, .. }) if self.rate > 1 => Some(*card),
                _ => None,
            });
        let is_safe = self.stalkers.at(self.here()).is_none();
        if let Some(card) = relief.filter(|_| is_safe) {
            self.play_rate(card);
        } else if self.is_tired() && self.discard(Item::Borscht) {
            let card = self.player().card;
            self.player().gain(card.wp, card.ep);
        } else if is_safe && self.player().abilities.len() < 2 && self.discard(Item::Mutator) {
            let is_own = self.player().card.abilities.contains(&Ability::Hotwire);
            self.player().abilities.push(match is_own {
                true => Ability::SecondWind,
                false => Ability::Hotwire,
            });
        } else {
            return false;
        }
        self.actions -= 1;
        true
    }

    /// Takes a short cut by an item or an ability, if one saves three actions or more.
    fn jump(&mut self, efforts: &[i32; 36], is_held: bool) -> bool {
        let here = self.here();
        let ep = self.player().ep;
        let can_play = !self.arena.is_locked(here);
        let best = |reaches: &dyn Fn(Space) -> bool| {
            SPACES
                .filter(|to| !self.arena.is_locked(*to) && reaches(*to))
                .filter(|to| ep > 2 * self.arena.ep_to_enter(here, *to))
                .min_by_key(|to| efforts[*to])
                .filter(|to| efforts[*to] + 3 <= efforts[here])
        };
        let anywhere = best(&|_| can_play && self.holds(Item::Teleportation));
        let landing = best(&|to| {
            can_play
                && !is_held
                && self.holds(Item::Est)
                && self.arena.zone(to).name == "Landing Zone"
        });
        let in_line = best(&|to| !is_held && (to % 6 == here % 6 || to / 6 == here / 6));
        if let Some(to) = in_line.filter(|_| self.player().spend(Ability::RocketHop)) {
            self.enter(to);
            return true;
        }
        let played = [(Item::Teleportation, anywhere), (Item::Est, landing)];
        if let Some((item, to)) = played.iter().find_map(|(item, to)| Some((*item, (*to)?))) {
            self.discard(item);
            self.actions -= 1;
            self.enter(to);
            return true;
        }
        self.go_to_ground(efforts)
    }

    fn go_to_ground(&mut self, efforts: &[i32; 36]) -> bool {
        let mut path = vec![self.here()];
        for _ in 0..3 {
            let from = path[path.len() - 1];
            let is_easy = |to: &Space| self.arena.effort(from, *to) == 1;
            let next = neighbours(from)
                .filter(is_easy)
                .min_by_key(|to| efforts[*to]);
            path.extend(next.filter(|to| efforts[*to] < efforts[from]));
        }
        let is_worth_it = path.len() == 4 && self.player().spend(Ability::GoToGround);
        if is_worth_it {
            self.enter(path[3]);
        }
        is_worth_it
    }

    /// Spends a blue key if that loss of EP would take the last one.
    pub fn brace(&mut self, loss: i32) {
        if loss > 0 && self.player().ep <= loss && self.discard(Item::Key(Key::Blue)) {
            self.player().gain(0, 2);
        }
    }

    fn greens(&self, who: usize) -> usize {
        let hand = &self.players[who].hand;
        hand.iter().filter(|item| **item == GREEN).count()
    }

    /// The keys that may go on a vault, with green ones last. The Champion saves his for the code.
    fn vault_keys(&self) -> Vec<Item> {
        let saves_green = self.me == CHAMPION && !self.code_is_entered;
        let mut keys = self.players[self.me].hand.clone();
        keys.retain(|item| matches!(item, Item::Key(_)) && !(saves_green && *item == GREEN));
        keys.sort_by_key(|key| *key == GREEN);
        keys
    }

    fn worth(&self, item: Item) -> i32 {
        match item {
            GREEN if !self.code_is_entered => 7,
            Item::Key(_) if !self.vaults.is_empty() => 6,
            Item::Rate(Rate { change: ..0, .. }) => 5,
            Item::Teleportation => 4,
            Item::Mutator => 3,
            Item::Borscht => 2,
            Item::Key(_) | Item::Est => 1,
            Item::Rate(_) => 0,
        }
    }

    pub fn least_wanted(&self, who: usize) -> usize {
        let hand = &self.players[who].hand;
        let worth = |index: &usize| self.worth(hand[*index]);
        (0..hand.len()).min_by_key(worth).unwrap()
    }

    pub fn take_discard(&mut self) {
        let worth = |index: &usize| self.worth(self.discards[*index]);
        let best = (0..self.discards.len()).max_by_key(worth);
        if let Some(index) = best.filter(|index| worth(index) > 0) {
            let item = self.discards.remove(index);
            self.player().hand.push(item);
            self.keep_hand_limit(self.me);
        }
    }

    /// The Lockdown token to remove first: the Champion's last refuge, then the player's own way.
    pub fn worst_lock(&self) -> Option<Space> {
        let champion = &self.players[CHAMPION];
        let home = self.arena.spaces_of(&champion.card.start);
        if home.iter().all(|space| self.arena.is_locked(*space)) {
            return Some(home[0]);
        }
        let efforts = self.arena.efforts(&self.errand().1);
        let from_here = self.arena.efforts(&[self.here()]);
        SPACES
            .filter(|space| self.arena.is_locked(*space))
            .min_by_key(|space| efforts[*space] + from_here[*space])
    }
}
