//! How thick the pieces in a box are: their stock, and the sleeves of cards.

use crate::base::limits;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Problem};
use crate::base::units::{Length, Size};
use crate::model::fields::{Value, text_of};
use crate::model::game::Kind;

/// That of a bought playing card, in millimetres.
const CARD: f32 = 0.32;
/// That of a bought token.
const BOARD: f32 = 1.7;
const STOCKS: [(&str, f32); 3] = [("paper", 0.12), ("card", CARD), ("board", BOARD)];
/// Papers of one weight differ, so this is for a bulky one.
const MM_PER_GSM: f32 = 0.0012;
/// What a sleeve adds to a card's width and height.
pub(super) const SLEEVE: Size = Size::new(4.0, 3.5);
const SLEEVES: [(&str, f32); 3] = [("none", 0.0), ("thin", 0.08), ("thick", 0.2)];

/// What pieces of that kind are taken to be made of.
pub(super) fn usual(kind: &Kind) -> f32 {
    match kind {
        Kind::Deck | Kind::Dividers(_) => CARD,
        _ => BOARD,
    }
}

/// The thickness of one piece, from a name, a weight or a length.
pub(super) fn thickness(value: &Value) -> Result<f32, Problem> {
    let text = text_of(value);
    let weight = || {
        let units = ["gsm", "g/m²", "g/m2"];
        let number = units
            .iter()
            .find_map(|unit| text.trim().strip_suffix(unit))?;
        Some(number.trim().parse::<f32>().ok()? * MM_PER_GSM)
    };
    let found = named(&STOCKS, &text)
        .or_else(weight)
        .or_else(|| text.parse().ok().map(Length::mm));
    let Some(mm) = found else {
        let advice = "write paper, card or board, a weight such as \"250 gsm\", or the thickness \
                      of one piece, such as \"0.3 mm\"";
        let problem = Problem::bad_value(format!("`{}` is no stock", excerpt(&text)));
        return Err(problem.suggest(nearest(&text, STOCKS.map(|(name, _)| name)), advice));
    };
    let range = limits::STOCK_MM;
    if !range.contains(&mm) {
        let message = format!("a stock of `{}` is past the limit", excerpt(&text));
        return Err(Problem::error(Code::PastLimit, message).help(format!(
            "one piece may be from {} to {} mm thick",
            range.start(),
            range.end()
        )));
    }
    Ok(mm)
}

/// What sleeves add to the thickness of each card.
pub(super) fn sleeves(value: &Value) -> Result<f32, Problem> {
    let text = match value {
        Value::Bool(true) => "thick".into(),
        Value::Bool(false) => "none".into(),
        other => text_of(other),
    };
    named(&SLEEVES, &text).ok_or_else(|| {
        Problem::bad_value(format!("`sleeves` cannot be `{}`", excerpt(&text))).suggest(
            nearest(&text, SLEEVES.map(|(name, _)| name)),
            "write one of none, thin, thick",
        )
    })
}

fn named(choices: &[(&str, f32)], text: &str) -> Option<f32> {
    let found = choices.iter().find(|(name, _)| *name == fold(text));
    found.map(|(_, mm)| *mm)
}
