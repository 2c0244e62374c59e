//! One combat between scripted players, neither of whom sees the other's hand.

use super::cards::{Card, Effect};
use super::player::{Character, Player, take};

/// What a player expects a hidden weapon to add.
const USUAL_WEAPON: i32 = 4;

pub struct Outcome {
    pub killed: bool,
    pub wounded: bool,
    pub stunned: bool,
}

/// One player's part in a combat.
struct Side<'a> {
    who: usize,
    attacking: bool,
    /// The abilities and patches that were announced.
    announced: Vec<&'a Card>,
    weapon: Option<&'a Card>,
}

fn shoots(weapon: Option<&Card>) -> bool {
    weapon.is_some_and(|weapon| !weapon.is("melee"))
}

fn strength(character: &Character, shooting: bool) -> i32 {
    if shooting {
        character.card.projectile + character.attached(Effect::ProjectileBonus)
    } else {
        character.card.melee + character.attached(Effect::MeleeBonus)
    }
}

fn weapon_score(weapon: &Card, enemy: &Character, attacking: bool) -> i32 {
    weapon.against[enemy.class()] + weapon.size(Effect::AttackerBonus) * i32::from(attacking)
}

/// The highest score that the hand can make, and the place of the weapon that makes it. Of two
/// that score alike, the one with no limit on its damage is chosen.
fn best_weapon(
    player: &Player,
    who: usize,
    enemy: &Character,
    attacking: bool,
) -> (i32, Option<usize>) {
    let user = &player.army[who];
    let usable = |card: &Card| card.is("weapon") && card.size(Effect::Drain) <= player.upright();
    let armed = (player.hand.iter().enumerate())
        .filter(|(_, card)| usable(card))
        .map(|(place, weapon)| {
            let score =
                strength(user, shoots(Some(weapon))) + weapon_score(weapon, enemy, attacking);
            (score, !weapon.has(Effect::MostDamage), Some(place))
        });
    let unarmed = (strength(user, false), true, None);
    let (score, _, place) = armed.chain([unarmed]).max().unwrap();
    (score, place)
}

/// By how much an attacker expects to win.
pub fn prospect(player: &Player, who: usize, enemy: &Character) -> i32 {
    let (score, _) = best_weapon(player, who, enemy, true);
    let defence = strength(enemy, true).max(strength(enemy, false)) + USUAL_WEAPON;
    score + player.army[who].attached(Effect::AttackerBonus) - defence
}

impl<'a> Side<'a> {
    /// Picks a weapon, then announces all that helps it and that the Power left will pay for.
    fn prepare(player: &mut Player<'a>, who: usize, enemy: &Character, attacking: bool) -> Self {
        let (_, place) = best_weapon(player, who, enemy, attacking);
        let weapon = place.map(|place| player.hand.remove(place));
        player.drained += weapon.map_or(0, |weapon| weapon.size(Effect::Drain));
        let shooting = shoots(weapon);
        let wounded = player.army[who].wounds() > 0;
        let helps = |card: &Card| {
            card.has(Effect::MeleeBonus) && !shooting
                || card.has(Effect::ProjectileBonus) && shooting
                || card.has(Effect::Swoop) && attacking
                || card.has(Effect::CuttingLaser) && weapon.is_none()
                || card.has(Effect::Heal) && wounded && !card.has(Effect::Repair)
                || card.has(Effect::LessDamage) && !attacking
                || card.has(Effect::ExtraDamage)
                || card.has(Effect::Harvest)
                || card.has(Effect::Regrowth)
                || card.has(Effect::Suppress)
        };

        let mut announced = Vec::new();
        for other in 0..player.army.len() {
            let card = player.army[other].card;
            let applies = (other == who) != card.has(Effect::Spotter);
            if applies && helps(card) && player.pay(card.size(Effect::Drain)) {
                announced.push(card);
            }
        }
        while let Some(patch) = take(&mut player.hand, |card| card.is("patch") && helps(card)) {
            player.heal(who, patch.size(Effect::Heal));
            player.discards.push(patch);
            announced.push(patch);
        }
        let upright = player.upright();
        let affordable = |card: &Card| card.is("hardware") && card.cost <= upright;
        if let Some(hardware) = take(&mut player.hand, affordable) {
            player.drained += hardware.cost;
            player.army[who].attached.push(hardware);
        }
        Self {
            who,
            attacking,
            announced,
            weapon,
        }
    }

    fn announced(&self, effect: Effect) -> i32 {
        self.announced.iter().map(|card| card.size(effect)).sum()
    }

    fn weapon(&self, effect: Effect) -> i32 {
        self.weapon.map_or(0, |weapon| weapon.size(effect))
    }

    fn score(&self, player: &Player, other: &Side, enemy: &Character) -> i32 {
        let user = &player.army[self.who];
        let laser = self.announced(Effect::CuttingLaser);
        let own = if shoots(self.weapon) || laser > 0 {
            strength(user, true) + laser + self.announced(Effect::ProjectileBonus)
                - other.announced(Effect::Suppress)
        } else {
            strength(user, false) + self.announced(Effect::MeleeBonus)
        };
        let weapon = self
            .weapon
            .map_or(0, |weapon| weapon_score(weapon, enemy, self.attacking));
        own.max(0)
            + (weapon - other.announced(Effect::Swoop)).max(0)
            + user.attached(Effect::AttackerBonus) * i32::from(self.attacking)
            + user.attached(Effect::Jets) * i32::from(!shoots(other.weapon))
    }

    fn damage(&self, margin: i32, loser: &Side, enemy: &Character) -> i32 {
        let mut damage = margin + self.announced(Effect::ExtraDamage);
        if self.weapon(Effect::MostDamage) > 0 {
            damage = damage.min(self.weapon(Effect::MostDamage));
        }
        if self.weapon(Effect::Piercing) == 0 {
            damage -= enemy.attached(Effect::LessDamage);
        }
        damage -= loser.announced(Effect::LessDamage) + loser.weapon(Effect::LessDamage);
        damage.max(0)
    }

    fn win(
        &self,
        margin: i32,
        player: &mut Player<'a>,
        loser: &Side,
        opponent: &mut Player<'a>,
    ) -> Outcome {
        let damage = self.damage(margin, loser, &opponent.army[loser.who]);
        opponent.hurt(loser.who, damage);
        let killed = opponent.army[loser.who].power.is_empty();
        let stunned = !killed && self.weapon(Effect::Stun) > 0;
        opponent.army[loser.who].stunned |= stunned;

        let weakest = (0..opponent.army.len())
            .filter(|&other| other != loser.who)
            .min_by_key(|&other| opponent.army[other].hit_points());
        if let Some(other) = weakest.filter(|_| margin >= self.weapon(Effect::SplashMargin)) {
            opponent.hurt(other, self.weapon(Effect::Splash));
        }

        player.heal(self.who, self.announced(Effect::Harvest));
        if self.weapon(Effect::DiscardOnWin) > 0 {
            opponent.discard();
        }
        if self.weapon(Effect::DrawOnWin) > 0 {
            player.draw(opponent);
        }
        Outcome {
            killed,
            wounded: !killed && damage > 0,
            stunned,
        }
    }

    fn clear_up(self, player: &mut Player<'a>) {
        let alive = player.army[self.who].hit_points() > 0;
        if alive {
            let points = self.weapon(Effect::Regrowth) + self.announced(Effect::Regrowth);
            player.heal(self.who, points);
        }
        match self.weapon {
            Some(weapon) if !alive || weapon.is("grenade") => player.discards.push(weapon),
            Some(weapon) if weapon.has(Effect::Reusable) => player.hand.push(weapon),
            weapon => player.spent.extend(weapon),
        }
        player.bury();
    }
}

/// A Bodyguard steps in for a character that has fewer hit points.
fn defender(player: &mut Player, target: usize) -> usize {
    let weaker = player.army[target].hit_points();
    let steps_in = |own: &Character| own.card.has(Effect::Bodyguard) && own.hit_points() > weaker;
    match player.army.iter().position(steps_in) {
        Some(guard) if player.pay(player.army[guard].card.size(Effect::Drain)) => guard,
        _ => target,
    }
}

pub fn fight<'a>(
    player: &mut Player<'a>,
    who: usize,
    opponent: &mut Player<'a>,
    target: usize,
) -> Outcome {
    let target = defender(opponent, target);
    let attack = Side::prepare(player, who, &opponent.army[target], true);
    let defence = Side::prepare(opponent, target, &player.army[who], false);
    let mut margin = attack.score(player, &defence, &opponent.army[target])
        - defence.score(opponent, &attack, &player.army[who]);
    if margin == 0 {
        margin = attack.weapon(Effect::WinsTies) - defence.weapon(Effect::WinsTies);
    }
    let outcome = match margin {
        1.. => attack.win(margin, player, &defence, opponent),
        ..0 => defence.win(-margin, opponent, &attack, player),
        0 => Outcome {
            killed: false,
            wounded: false,
            stunned: false,
        },
    };
    attack.clear_up(player);
    defence.clear_up(opponent);
    outcome
}
