//! What the printed pieces say, in the form that the simulation plays with.

use serde_json::Value;

use crate::games::{Game, Piece};

pub struct Cards {
    /// One entry for each copy, without the cards that the cooperative scenario leaves out.
    pub items: Vec<Item>,
    pub stalkers: Vec<Stalker>,
    /// The Returning Champion is first.
    pub contestants: Vec<Contestant>,
    pub zones: Vec<Zone>,
    pub pois: Vec<Poi>,
    pub first_rate: i32,
    pub top_rate: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Key(Key),
    Teleportation,
    Mutator,
    Est,
    Borscht,
    Rate(Rate),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Green,
    Red,
    Blue,
    Yellow,
}

/// A card that moves the lockdown rate. One that raises it is played when drawn.
#[derive(Clone, Copy, PartialEq)]
pub struct Rate {
    pub change: i32,
    pub draws: i32,
    pub ep: i32,
    /// Lockdown tokens removed.
    pub unlocks: i32,
    /// It leaves the game instead of being discarded.
    pub once: bool,
}

pub struct Stalker {
    pub kind: Kind,
    pub copies: usize,
    /// The symbols to match at level 1 and at level 2.
    pub symbols: [Vec<String>; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Lizard,
    Bear,
    Babushka,
}

pub struct Contestant {
    pub is_feral: bool,
    pub start: String,
    pub wp: i32,
    pub ep: i32,
    pub abilities: Vec<Ability>,
    /// The symbols on each face of the bionic die.
    pub die: Vec<Vec<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ability {
    OldGlory,
    SecondWind,
    Survivalist,
    GoToGround,
    RocketHop,
    Hotwire,
}

pub struct Zone {
    pub name: String,
    pub ep_cost: i32,
    pub has_vault: bool,
}

#[derive(Clone, Copy)]
pub enum Poi {
    Empty,
    Draw,
    Roll,
}

impl Cards {
    /// Panics at a piece that the simulation cannot play, so that none is left out unnoticed.
    pub fn of(game: &Game) -> Self {
        let rows = |set: &str| game.set(set).pieces.iter();
        let copies = |set: &str| rows(set).flat_map(|row| std::iter::repeat_n(row, row.count));
        let board = &game.set("board").pieces[0];
        Self {
            items: copies("items").filter_map(item).collect(),
            stalkers: rows("stalkers").map(stalker).collect(),
            contestants: rows("contestants")
                .zip(rows("dice"))
                .map(|(card, die)| contestant(card, die))
                .collect(),
            zones: copies("zones").map(zone).collect(),
            pois: copies("tokens").filter_map(poi).collect(),
            first_rate: whole(board, "lockdown_start"),
            top_rate: whole(board, "lockdown_max"),
        }
    }
}

/// 0 if the piece has no such field.
fn whole(piece: &Piece, key: &str) -> i32 {
    piece.fields[key].as_i64().unwrap_or(0) as i32
}

/// The number that stands before that word in a card's text, or 0.
fn number_of(card: &Piece, thing: &str) -> i32 {
    let words: Vec<&str> = card.text("text").split_whitespace().collect();
    let pairs = words.windows(2).filter(|pair| pair[1].starts_with(thing));
    pairs.filter_map(|pair| pair[0].parse::<i32>().ok()).sum()
}

fn words(list: &[Value]) -> Vec<String> {
    list.iter()
        .map(|word| word.as_str().unwrap().to_owned())
        .collect()
}

fn item(card: &Piece) -> Option<Item> {
    let color = match card.text("counts_as") {
        "" => card.text("key_color"),
        color => color,
    };
    Some(match (color, &*card.name) {
        ("green", _) => Item::Key(Key::Green),
        ("red", _) => Item::Key(Key::Red),
        ("blue", _) => Item::Key(Key::Blue),
        ("yellow", _) => Item::Key(Key::Yellow),
        (_, "Manual Override") => return None,
        (_, "Teleportation") => Item::Teleportation,
        (_, "Ability Mutator") => Item::Mutator,
        (_, "EST") => Item::Est,
        (_, "Sponsor’s Borscht") => Item::Borscht,
        _ if whole(card, "rate") != 0 => Item::Rate(Rate {
            change: whole(card, "rate"),
            draws: number_of(card, "item"),
            ep: number_of(card, "EP"),
            unlocks: number_of(card, "Lockdown"),
            once: card.fields["once"] == true,
        }),
        (_, name) => panic!("the simulation cannot play {name}"),
    })
}

fn stalker(card: &Piece) -> Stalker {
    Stalker {
        kind: match &*card.name {
            "Aikido Lizard" => Kind::Lizard,
            "Bolshoi Bear" => Kind::Bear,
            "Babushka 9000" => Kind::Babushka,
            name => panic!("the simulation cannot play {name}"),
        },
        copies: card.count,
        symbols: ["level_1", "level_2"].map(|level| words(card.list(level))),
    }
}

fn contestant(card: &Piece, die: &Piece) -> Contestant {
    assert!(card.name.ends_with(die.text("owner")), "{}", die.name);
    let ability = |ability: &Value| match ability["name"].as_str().unwrap() {
        "Old Glory" => Ability::OldGlory,
        "Second Wind" => Ability::SecondWind,
        "Survivalist" => Ability::Survivalist,
        "Go to Ground" => Ability::GoToGround,
        "Rocket Hop" => Ability::RocketHop,
        "Hotwire" => Ability::Hotwire,
        name => panic!("the simulation cannot play {name}"),
    };
    let face = |face: &Value| words(face["symbols"].as_array().unwrap());
    Contestant {
        is_feral: card.name == "The Feral One",
        start: card.text("start").to_owned(),
        wp: whole(card, "wp"),
        ep: whole(card, "ep"),
        abilities: card.list("abilities").iter().map(ability).collect(),
        die: die.list("faces").iter().map(face).collect(),
    }
}

fn zone(tile: &Piece) -> Zone {
    Zone {
        name: tile.name.clone(),
        ep_cost: whole(tile, "ep_cost"),
        has_vault: !tile.text("vault").is_empty(),
    }
}

fn poi(token: &Piece) -> Option<Poi> {
    Some(match token.name.strip_prefix("POI ")? {
        "Empty" => Poi::Empty,
        "Draw a Card" => Poi::Draw,
        "Roll the Dice" => Poi::Roll,
        name => panic!("the simulation cannot play the POI {name}"),
    })
}
