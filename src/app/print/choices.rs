//! What the Print view offers, and what it starts with.

use serde_json::{Value, json};

use crate::app::open_game::OpenGame;
use crate::base::units::{Length, rounded};
use crate::model::finishing::{Cutter, Marks};
use crate::model::game::Game;
use crate::model::print::{Backs, LETTER_COUNTRIES, Paper, PrintOptions};

pub(in crate::app) fn choices(open: &OpenGame, game: &Game) -> Value {
    let print = open.options.print.or(&game.print);
    let paper = print.paper.unwrap_or_else(Paper::usual);
    let mut papers = Paper::named();
    if !papers.contains(&paper) {
        papers.push(paper);
    }
    json!({
        "papers": Vec::from_iter(papers.iter().map(Paper::to_string)),
        "paper": paper.to_string(),
        "letterCountries": Vec::from_iter(LETTER_COUNTRIES.split(' ')),
        "backs": backs(print.backs.unwrap_or_default()),
        "lowInk": print.low_ink.unwrap_or_default(),
        "stated": stated(&print),
        "languages": game.languages.codes,
        "language": game.languages.code(),
    })
}

/// What the game or the command line has chosen, as the page's controls hold it.
fn stated(print: &PrintOptions) -> Value {
    let length = |length: Length| format!("{} mm", rounded(length.mm(), 3));
    let slots = |slots: &Vec<u32>| Vec::from_iter(slots.iter().map(u32::to_string)).join(", ");
    let mut stated = json!({
        "paper": print.paper.map(|paper| paper.to_string()),
        "backs": print.backs.map(backs),
        "lowInk": print.low_ink,
        "pack": print.pack,
        "gap": print.gap.map(length),
        "margin": print.margin.map(length),
        "cornerRadius": print.corner_radius.map(length),
        "marks": print.marks.map(|marks| match marks {
            Marks::Margins => "margins",
            Marks::Corners => "corners",
            Marks::Rounded => "rounded",
        }),
        "cutter": print.cutter.map(|cutter| match cutter {
            Cutter::None => "none",
            Cutter::Silhouette => "silhouette",
            Cutter::Cricut => "cricut",
        }),
        "skip": print.skip.as_ref().map(slots),
        "fill": print.fill,
        "dpi": print.dpi.map(|dpi| dpi.to_string()),
        "vector": print.vector,
        "lossless": print.lossless,
    });
    if let Some(stated) = stated.as_object_mut() {
        stated.retain(|_, value| !value.is_null());
    }
    stated
}

fn backs(backs: Backs) -> &'static str {
    match backs {
        Backs::LongEdge => "long-edge",
        Backs::ShortEdge => "short-edge",
        Backs::Separate => "separate",
        Backs::Fold => "fold",
        Backs::None => "none",
    }
}
