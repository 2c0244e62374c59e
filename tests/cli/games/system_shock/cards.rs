//! Reads the printed cards into what the simulation plays with.

use super::{CLASSES, Piece, game, score};

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Drain,
    MeleeBonus,
    ProjectileBonus,
    Spotter,
    Swoop,
    Regrowth,
    ExtraDamage,
    Suppress,
    Bodyguard,
    Heal,
    Harvest,
    CuttingLaser,
    Repair,
    LessDamage,
    MostDamage,
    Stun,
    Reusable,
    DrawOnWin,
    DiscardOnWin,
    WinsTies,
    Splash,
    SplashMargin,
    AttackerBonus,
    Piercing,
    DestroysNodes,
    Sos,
    TradeIn,
    Conversion,
    Regroup,
    Corrupt,
    Jets,
    Link,
    Cloning,
    Recharge,
}

/// The words that give a card each effect. `#` is a digit, which is the effect's size.
const WORDING: [(&str, Effect); 36] = [
    ("drain #:power:", Effect::Drain),
    ("+# melee", Effect::MeleeBonus),
    ("+# projectile", Effect::ProjectileBonus),
    ("**Spotter.**", Effect::Spotter),
    ("weapon adds # less", Effect::Swoop),
    ("survives a combat, it heals #", Effect::Regrowth),
    ("# extra damage", Effect::ExtraDamage),
    ("−# projectile", Effect::Suppress),
    ("**Bodyguard.**", Effect::Bodyguard),
    ("characters heals #", Effect::Heal),
    ("wins a combat, it heals #", Effect::Harvest),
    ("If it survives, it heals #", Effect::Regrowth),
    ("its projectile +#", Effect::CuttingLaser),
    ("In place of its attack, one of", Effect::Repair),
    ("# less damage", Effect::LessDamage),
    ("at most # damage", Effect::MostDamage),
    ("stunned", Effect::Stun),
    ("use it again this turn", Effect::Reusable),
    ("wins, draw a card", Effect::DrawOnWin),
    ("opponent discards a card", Effect::DiscardOnWin),
    ("level, its user wins by #", Effect::WinsTies),
    ("# damage to another", Effect::Splash),
    ("wins by # or more", Effect::SplashMargin),
    ("# more for the attacker", Effect::AttackerBonus),
    (
        "# to its score when it is the attacker",
        Effect::AttackerBonus,
    ),
    ("Shields do not reduce", Effect::Piercing),
    ("Destroys the Computer Nodes", Effect::DestroysNodes),
    ("SOS:", Effect::Sos),
    ("Trade-in:", Effect::TradeIn),
    ("It is now a cyborg", Effect::Conversion),
    ("into your deck, then draw #", Effect::Regroup),
    ("opponent discards # cards", Effect::Corrupt),
    ("# to its score against an enemy", Effect::Jets),
    ("for a character or weapon", Effect::Link),
    ("Activate a character from", Effect::Cloning),
    ("up to # Power cards", Effect::Recharge),
];

pub struct Card {
    pub group: String,
    /// A character's class, or the kind of a weapon or special.
    pub icon: String,
    pub cost: i32,
    pub melee: i32,
    pub projectile: i32,
    pub against: [i32; 3],
    /// The number that settles who goes first.
    pub highest: i32,
    pub effects: Vec<(Effect, i32)>,
}

impl Card {
    fn read(piece: &Piece) -> Self {
        let number = |key: &str| piece.fields[key].as_f64().unwrap_or(0.0) as i32;
        let group = piece.text("group");
        let against = match group {
            "weapon" => CLASSES.map(|class| score(piece, class) as i32),
            _ => [0; 3],
        };
        let effects: Vec<_> = WORDING
            .iter()
            .filter_map(|&(words, effect)| Some((effect, size(piece.text("text"), words)?)))
            .collect();
        assert!(
            group == "power" || !effects.is_empty(),
            "the simulation cannot read {}",
            piece.name
        );
        let numbers = ["cost", "power", "melee", "projectile"].map(number);
        Self {
            group: group.into(),
            icon: piece.text("icon").into(),
            cost: number("cost"),
            melee: number("melee"),
            projectile: number("projectile"),
            against,
            highest: numbers.into_iter().chain(against).max().unwrap(),
            effects,
        }
    }

    /// 0 if the card lacks the effect.
    pub fn size(&self, wanted: Effect) -> i32 {
        let found = self.effects.iter().find(|(effect, _)| *effect == wanted);
        found.map_or(0, |(_, size)| *size)
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.size(effect) > 0
    }

    pub fn is(&self, group_or_icon: &str) -> bool {
        self.group == group_or_icon || self.icon == group_or_icon
    }
}

/// Words without a `#` have the size 1.
fn size(text: &str, words: &str) -> Option<i32> {
    (1..=9).find(|digit| text.contains(&words.replace('#', &digit.to_string())))
}

/// One player's deck, without the security cards that start in play.
pub fn deck() -> Vec<Card> {
    game()
        .set("shodan")
        .pieces
        .iter()
        .filter(|piece| piece.text("group") != "security")
        .flat_map(|piece| (0..piece.count).map(|_| Card::read(piece)))
        .collect()
}
