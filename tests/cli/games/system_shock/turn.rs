//! A scripted player's turn.

use super::cards::{Card, Effect};
use super::combat::{Outcome, fight, prospect};
use super::player::{CAMERAS, Character, Player, take};

#[derive(Default)]
pub struct Turn {
    pub won: bool,
    hit_camera: bool,
    /// The Computer Nodes lay open to attack, and the player had no weapon for them.
    pub waited: bool,
    pub combats: Vec<Outcome>,
}

pub fn play<'a>(player: &mut Player<'a>, opponent: &mut Player<'a>) -> Turn {
    let mut turn = Turn::default();
    player.drained = 0;
    player.draw(opponent);
    if should_rebuild(player, opponent) {
        player.cameras += 1;
    } else {
        activate(player, opponent);
        attack(player, opponent, &mut turn);
        let repaired = repair(player);
        if turn.combats.is_empty() && !turn.hit_camera && !repaired {
            play_specials(player, opponent);
        }
    }
    for character in &mut player.army {
        // An attacker that was stunned in its own turn misses the next one.
        character.stunned &= character.attacked;
        character.attacked = false;
    }
    for side in [player, opponent] {
        side.hand.append(&mut side.spent);
        side.keep_hand_limit();
    }
    turn
}

/// Only a turn with nothing to activate and nothing worth attacking is given up.
fn should_rebuild(player: &Player, opponent: &Player) -> bool {
    let power = player.upright() + i32::from(player.holds(|card| card.is("power")));
    player.cameras < CAMERAS
        && !player.army.is_empty()
        && !opponent.army.is_empty()
        && !player.holds(|card| card.is("character") && card.cost <= power)
        && best_attack(player, opponent).is_none()
}

/// A card that heals is the last to be given up.
fn swap(player: &mut Player, keyword: Effect, wanted: impl Fn(&Card) -> bool) {
    let spare = take(&mut player.hand, |card| {
        card.has(keyword) && !card.has(Effect::Heal)
    });
    if let Some(card) = spare.or_else(|| take(&mut player.hand, |card| card.has(keyword))) {
        player.discards.push(card);
        let found = player.search(wanted);
        player.hand.extend(found);
    }
}

fn activate(player: &mut Player, opponent: &Player) {
    let power = take(&mut player.hand, |card| card.is("power"));
    player.pool.extend(power);
    if player.army.is_empty() && !player.holds(|card| card.is("character")) {
        let cost = player.upright().clamp(1, 4);
        swap(player, Effect::Sos, |card| {
            card.is("character") && card.cost == cost
        });
    }
    if opponent.cameras == 0 && !player.holds_finisher() {
        swap(player, Effect::TradeIn, |card| {
            card.has(Effect::DestroysNodes)
        });
    }
    for cost in (1..=player.upright()).rev() {
        while cost <= player.upright()
            && let Some(card) = take(&mut player.hand, |card| {
                card.is("character") && card.cost == cost
            })
        {
            let power = player.pool.drain(..cost as usize).collect();
            player.army.push(Character::new(card, power));
        }
    }
}

fn ready(character: &Character) -> bool {
    !character.attacked && !character.stunned
}

/// The attacker and target with the best prospect, unless even that is a loss.
fn best_attack(player: &Player, opponent: &Player) -> Option<(usize, usize)> {
    (0..player.army.len())
        .filter(|&who| ready(&player.army[who]))
        .flat_map(|who| (0..opponent.army.len()).map(move |target| (who, target)))
        .map(|(who, target)| (prospect(player, who, &opponent.army[target]), who, target))
        .max()
        .filter(|(margin, ..)| *margin >= 0)
        .map(|(_, who, target)| (who, target))
}

fn attack<'a>(player: &mut Player<'a>, opponent: &mut Player<'a>, turn: &mut Turn) {
    while let Some((who, target)) = best_attack(player, opponent) {
        player.army[who].attacked = true;
        turn.combats.push(fight(player, who, opponent, target));
    }
    if opponent.army.is_empty()
        && let Some(who) = player.army.iter().position(ready)
    {
        if opponent.cameras > 0 {
            opponent.cameras -= 1;
            turn.hit_camera = true;
            player.army[who].attacked = true;
        } else {
            turn.won = player.holds_finisher();
            turn.waited = !turn.won;
        }
    }
}

fn most_wounded(player: &Player) -> Option<usize> {
    (0..player.army.len())
        .filter(|&who| player.army[who].wounds() > 0)
        .max_by_key(|&who| player.army[who].wounds())
}

/// Characters that have not attacked heal in place of it. Tells whether any did.
fn repair(player: &mut Player) -> bool {
    let heals = player.heals;
    let idle = player.army.iter().filter(|own| ready(own));
    for card in idle.map(|own| own.card).collect::<Vec<_>>() {
        if card.has(Effect::Repair)
            && let Some(who) = most_wounded(player)
        {
            player.heal(who, card.size(Effect::Heal));
        }
    }
    player.heals > heals
}

fn play_specials(player: &mut Player, opponent: &Player) {
    if let Some(card) = play_special(player, Effect::Recharge) {
        for _ in 0..card.size(Effect::Recharge) {
            let power = player.search(|card| card.is("power"));
            player.pool.extend(power);
        }
    }
    if play_special(player, Effect::Link).is_some() {
        let found = if opponent.cameras == 0 && !player.holds_finisher() {
            player.search(|card| card.has(Effect::DestroysNodes))
        } else {
            player.search(|card| card.is("character"))
        };
        player.hand.extend(found);
    }
    let discarded = |group| player.discards.iter().any(|card| card.is(group));
    if discarded("character")
        && discarded("power")
        && play_special(player, Effect::Cloning).is_some()
    {
        let card = take(&mut player.discards, |card| card.is("character")).unwrap();
        let power = (0..card.cost)
            .filter_map(|_| take(&mut player.discards, |card| card.is("power")))
            .collect();
        player.army.push(Character::new(card, power));
    }
    if let Some(who) = most_wounded(player)
        && let Some(patch) = play_special(player, Effect::Heal)
    {
        player.heal(who, patch.size(Effect::Heal));
    }
}

/// Pays for the special with that effect, and discards it.
fn play_special<'a>(player: &mut Player<'a>, effect: Effect) -> Option<&'a Card> {
    let upright = player.upright();
    let playable =
        |card: &Card| card.group == "special" && card.has(effect) && card.cost <= upright;
    let card = take(&mut player.hand, playable)?;
    player.drained += card.cost;
    player.discards.push(card);
    Some(card)
}
