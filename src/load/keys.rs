//! The keys of each table in `game.toml`. `schema/game.schema.json` is tested against them.

use crate::base::units::{POKER, Size};
use crate::model::theme::CARD_TEMPLATE;

pub(super) const FORMAT: u32 = 1;

const GAME: &[&str] = &["title", "format", "author", "notes", "print", "theme"];
/// Keys of the game that are about its words.
const WORDS: &[&str] = &[
    "languages",
    "words",
    "fields",
    "overlook",
    "references",
    "keyword",
    "symbols",
];
pub(super) const KEYWORD: &[&str] = &[
    "name",
    "forms",
    "match_case",
    "reminder",
    "bold",
    "italic",
    "color",
    "icon",
    "notes",
];
pub(super) const SYMBOL: &[&str] = &["icon", "color", "reminder"];
pub(super) const SPACE: &[&str] = &["at", "color", "icon", "text", "to", "hidden"];
pub(super) const PRINT: &[&str] = &[
    "paper",
    "backs",
    "gap",
    "offset",
    "scale",
    "dpi",
    "vector",
    "lossless",
    "low_ink",
    "combine",
    "pack",
    "skip",
    "fill",
    "margin",
    "marks",
    "corner_radius",
    "cutter",
];
const EVERY_SET: &[&str] = &[
    "id", "title", "size", "template", "total", "defaults", "notes", "theme",
];
pub(super) const SPREADSHEET: &[&str] = &[
    "data",
    "sheet",
    "columns",
    "encoding",
    "delimiter",
    "header_row",
    "literal",
    "prototype",
];
/// Keys of a version that are not fields.
pub(super) const VERSION: &[&str] = &["id", "title", "total", "notes"];

/// One kind of set, as it is written.
#[derive(Debug)]
pub(super) struct Heading {
    pub name: &'static str,
    /// The key of its rows.
    pub row: Option<&'static str>,
    pub size: Size,
    pub template: &'static str,
    own_keys: &'static [&'static str],
    /// Keys of a row that the kind itself reads. A set with no rows has them under its heading.
    pub row_keys: &'static [&'static str],
}

const fn square(side: f32) -> Size {
    Size::new(side, side)
}

pub(super) const DECK: Heading = Heading {
    name: "deck",
    row: Some("card"),
    size: POKER,
    template: CARD_TEMPLATE,
    own_keys: &["back", "bleed"],
    row_keys: &[],
};

pub(super) const HEADINGS: &[Heading] = &[
    DECK,
    Heading {
        name: "tokens",
        row: Some("token"),
        size: square(25.0),
        template: "plain-token.svg",
        own_keys: &["back", "bleed", "shape"],
        row_keys: &[],
    },
    Heading {
        name: "tiles",
        row: Some("tile"),
        size: square(60.0),
        template: "plain-tile.svg",
        own_keys: &["back", "bleed", "shape"],
        row_keys: &[],
    },
    Heading {
        name: "map",
        row: Some("section"),
        size: square(90.0),
        template: "plain-map.svg",
        own_keys: &["back", "bleed", "deal", "joins"],
        row_keys: &["plan", "rooms"],
    },
    Heading {
        name: "board",
        row: None,
        size: square(380.0),
        template: "plain-board.svg",
        own_keys: &[
            "back", "bleed", "overlap", "grid", "labels", "track", "route", "space",
        ],
        row_keys: &[],
    },
    Heading {
        name: "standees",
        row: Some("standee"),
        size: Size::new(25.0, 40.0),
        template: "plain-standee.svg",
        own_keys: &["back", "bleed", "foot"],
        row_keys: &[],
    },
    Heading {
        name: "dice",
        row: Some("die"),
        size: square(20.0),
        template: "plain-die.svg",
        own_keys: &["style", "bleed"],
        row_keys: &["faces"],
    },
    Heading {
        name: "box",
        row: None,
        size: POKER,
        template: "plain-box.svg",
        own_keys: &[
            "holds", "style", "depth", "stock", "sleeves", "back", "sides", "ends", "flaps",
            "bleed", "optional",
        ],
        row_keys: &[
            "holds", "style", "size", "depth", "stock", "sleeves", "sides", "ends", "flaps",
            "optional",
        ],
    },
    Heading {
        name: "dividers",
        row: Some("divider"),
        size: POKER,
        template: "plain-divider.svg",
        own_keys: &["for", "by", "tab", "tabs", "back", "bleed"],
        row_keys: &[],
    },
    Heading {
        name: "rules",
        row: None,
        size: Size::new(190.0, 255.0),
        template: "plain-page.svg",
        own_keys: &["file", "binding", "columns", "cover", "back_cover"],
        row_keys: &[],
    },
];

pub(super) fn of_game() -> Vec<&'static str> {
    GAME.iter()
        .chain(WORDS)
        .copied()
        .chain(HEADINGS.iter().map(|heading| heading.name))
        .collect()
}

impl Heading {
    pub fn keys(&self) -> Vec<&'static str> {
        let for_rows = self
            .row
            .into_iter()
            .flat_map(|row| [row, "version"].into_iter().chain(SPREADSHEET.to_vec()));
        EVERY_SET
            .iter()
            .chain(self.own_keys)
            .copied()
            .chain(for_rows)
            .collect()
    }
}

/// The key of the rows in that kind of set, if it has rows.
pub(crate) fn row_key(kind: &str) -> Option<&'static str> {
    HEADINGS.iter().find(|heading| heading.name == kind)?.row
}
