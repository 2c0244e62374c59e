//! What each print shop sells. `docs/exports.md` says where the figures come from.

use crate::base::geometry::Shape::{self, Hex, Round, Square};
use crate::base::units::{MM_PER_INCH, Size};

pub(crate) struct Shop {
    pub name: &'static str,
    /// The most cards that one deck can have, if it is known.
    pub(super) most_cards: Option<usize>,
    /// The decks whose pictures suit the one size of card that MPC Autofill orders.
    pub(super) autofilled: &'static [&'static str],
    pub(super) decks: &'static [Product],
    /// Chits, tiles, mats and boards, which cannot be shuffled and held as cards are.
    pub(super) others: &'static [Product],
}

pub(super) struct Product {
    pub name: &'static str,
    pub shape: Shape,
    /// Trimmed, the way up that the shop wants it.
    pub size: Size,
    /// The picture to upload, with its bleed.
    pub pixels: [u32; 2],
}

const fn inches(
    name: &'static str,
    shape: Shape,
    [width, height]: [f32; 2],
    pixels: [u32; 2],
) -> Product {
    Product {
        name,
        shape,
        size: Size::new(width * MM_PER_INCH, height * MM_PER_INCH),
        pixels,
    }
}

const TRADING: Size = Size::new(63.0, 88.0);

pub(crate) const MAKE_PLAYING_CARDS: Shop = Shop {
    name: "MakePlayingCards",
    most_cards: Some(612),
    autofilled: &["Standard Cards", "Poker Cards"],
    decks: &[
        inches("Mini Cards", Square, [1.75, 2.5], [597, 822]),
        inches("Business Cards", Square, [2.0, 3.5], [672, 1122]),
        inches("Bridge Cards", Square, [2.25, 3.5], [747, 1122]),
        Product {
            name: "Standard Cards",
            shape: Square,
            size: TRADING,
            pixels: [816, 1110],
        },
        inches("Poker Cards", Square, [2.5, 3.5], [822, 1122]),
        inches("Tarot Cards", Square, [2.75, 4.75], [897, 1497]),
        inches("Big Cards", Square, [3.5, 5.75], [1122, 1797]),
    ],
    others: &[],
};

pub(crate) const THE_GAME_CRAFTER: Shop = Shop {
    name: "The Game Crafter",
    most_cards: None,
    autofilled: &[],
    decks: &[
        inches("Micro Deck", Square, [1.25, 1.75], [450, 600]),
        inches("Mini Deck", Square, [1.75, 2.5], [600, 825]),
        inches("Business Deck", Square, [2.0, 3.5], [675, 1125]),
        Product {
            name: "Mint Tin Deck",
            shape: Square,
            size: Size::new(52.0, 87.0),
            pixels: [750, 1125],
        },
        Product {
            name: "US Game Deck",
            shape: Square,
            size: Size::new(56.0, 87.0),
            pixels: [750, 1125],
        },
        inches("Bridge Deck", Square, [2.25, 3.5], [750, 1125]),
        Product {
            name: "Euro Poker Deck",
            shape: Square,
            size: TRADING,
            pixels: [825, 1125],
        },
        inches("Poker Deck", Square, [2.5, 3.5], [825, 1125]),
        inches("Tarot Deck", Square, [2.75, 4.75], [900, 1500]),
        inches("Small Square Deck", Square, [2.5, 2.5], [825, 825]),
        inches("Square Deck", Square, [3.5, 3.5], [1125, 1125]),
        inches("Jumbo Deck", Square, [3.5, 5.5], [1125, 1725]),
        inches("Domino Deck", Square, [1.75, 3.5], [600, 1125]),
        inches("Divider Deck", Square, [3.0, 3.5], [975, 1125]),
        inches("Card Crafting Deck", Square, [2.657, 4.704], [900, 1500]),
        Product {
            name: "Euro Square Deck",
            shape: Square,
            size: Size::new(70.0, 70.0),
            pixels: [900, 900],
        },
        inches("Circle Deck", Round, [3.5, 3.5], [1125, 1125]),
        inches("Hex Deck", Hex, [3.75, 3.25], [1200, 1050]),
    ],
    others: &[
        inches("Small Square Chit", Square, [0.5, 0.5], [225, 225]),
        inches("Medium Square Chit", Square, [0.75, 0.75], [300, 300]),
        inches("Large Square Chit", Square, [1.0, 1.0], [375, 375]),
        inches("Mini Square Tile", Square, [1.25, 1.25], [450, 450]),
        inches("Small Square Tile", Square, [2.0, 2.0], [675, 675]),
        inches("Medium Square Tile", Square, [2.5, 2.5], [825, 825]),
        inches("Large Square Tile", Square, [3.5, 3.5], [1125, 1125]),
        inches("Small Circle Chit", Round, [0.5, 0.5], [225, 225]),
        inches("Medium Circle Chit", Round, [0.75, 0.75], [300, 300]),
        inches("Large Circle Chit", Round, [1.0, 1.0], [375, 375]),
        inches("Mini Circle Tile", Round, [1.25, 1.25], [450, 450]),
        inches("Hex Shard", Hex, [0.75, 0.66], [300, 300]),
        inches("Mini Hex Tile", Hex, [1.25, 1.08], [450, 450]),
        inches("Small Hex Tile", Hex, [2.0, 1.75], [675, 600]),
        inches("Medium Hex Tile", Hex, [2.5, 2.2], [825, 750]),
        inches("Large Hex Tile", Hex, [3.75, 3.25], [1200, 1050]),
        inches("Small Square Board", Square, [4.0, 4.0], [1275, 1275]),
        inches("Postcard Mat", Square, [6.0, 4.0], [1875, 1275]),
        inches("Domino Board", Square, [4.0, 8.0], [1275, 2475]),
        inches("Quarter Board", Square, [5.0, 5.0], [1575, 1575]),
        inches("Half Board", Square, [5.0, 10.0], [1575, 3075]),
        inches("Square Board", Square, [8.0, 8.0], [2475, 2475]),
        inches("Large Square Board", Square, [10.0, 10.0], [3075, 3075]),
        inches("Accordion Board", Square, [8.0, 16.0], [2475, 4875]),
        inches("Bi-Fold Board", Square, [9.0, 18.0], [2775, 5475]),
        inches("Quad-Fold Board", Square, [18.0, 18.0], [5475, 5475]),
        inches("Six-Fold Board", Square, [27.0, 18.0], [8175, 5475]),
    ],
};
