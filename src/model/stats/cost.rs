//! What a cost such as `3`, `{2}{R}` or `2 :fire: :fire:` comes to.

use super::column::Column;
use crate::model::fields::{Value, as_number, text_of};
use crate::model::game::Piece;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cost {
    Total(f64),
    /// It has an `X` in it, or is a range.
    Variable,
    /// Words that are no amount, such as `Discard a card`.
    Other,
    Blank,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Number(f64),
    /// A number in braces, which never says how many there are of the next symbol.
    Braced(f64),
    /// An icon, an emoji, a capital letter or a letter in braces.
    Symbol,
    Word,
    Unknown,
}

/// A deck's column of costs.
pub(crate) struct Costs {
    pub column: Column,
    /// Whether `2 :fire:` is two and a fire, and not two fires. It is in a deck that ever writes a
    /// symbol with no number before it.
    symbols_add: bool,
}

/// The copies at each cost.
#[derive(Default)]
pub(crate) struct Curve {
    /// From the cheapest, with `X` and `other` last.
    pub steps: Vec<(String, usize)>,
    pub blank: usize,
    /// Of the copies whose cost is a number.
    pub average: Option<f64>,
}

/// A curve of whole numbers that is no wider than this shows its empty steps too.
const WIDEST_FILLED: f64 = 20.0;

impl Costs {
    pub fn new(column: Column, pieces: &[Piece]) -> Self {
        let mut cells = pieces.iter().filter_map(|piece| column.cell(piece));
        Self {
            symbols_add: cells.any(|cell| has_lone_symbol(&text_of(cell))),
            column,
        }
    }

    pub(super) fn of(&self, piece: &Piece) -> Cost {
        let cell = self.column.cell(piece);
        cell.map_or(Cost::Blank, |cell| of_value(cell, self.symbols_add))
    }

    pub fn curve(&self, pieces: &[Piece]) -> Curve {
        let mut curve = Curve::default();
        let mut totals = Vec::new();
        let mut rest = [("X", 0), ("other", 0)];
        for piece in pieces.iter().filter(|piece| piece.count > 0) {
            let copies = piece.count as usize;
            match self.of(piece) {
                Cost::Total(total) => totals.push((total + 0.0, copies)),
                Cost::Variable => rest[0].1 += copies,
                Cost::Other => rest[1].1 += copies,
                Cost::Blank => curve.blank += copies,
            }
        }
        let counted: usize = totals.iter().map(|(_, copies)| copies).sum();
        let spent: f64 = totals.iter().map(|(cost, n)| cost * *n as f64).sum();
        curve.average = (counted > 0).then(|| spent / counted as f64);

        let costs = || totals.iter().map(|(cost, _)| *cost);
        let least = costs().fold(f64::INFINITY, f64::min);
        let width = costs().fold(0.0, |width, cost| f64::max(width, cost - least));
        if counted > 0 && width <= WIDEST_FILLED && costs().all(|cost| cost.fract() == 0.0) {
            totals.extend((0..width as u8).map(|step| (least + f64::from(step), 0)));
        }
        totals.sort_by(|a, b| a.0.total_cmp(&b.0));
        for same in totals.chunk_by(|a, b| a.0 == b.0) {
            let copies = same.iter().map(|(_, copies)| copies).sum();
            curve.steps.push((same[0].0.to_string(), copies));
        }
        let rest = rest.into_iter().filter(|(_, copies)| *copies > 0);
        curve.steps.extend(rest.map(|(name, n)| (name.into(), n)));
        curve
    }
}

fn of_value(value: &Value, symbols_add: bool) -> Cost {
    let item = |item: &Value| match of_value(item, symbols_add) {
        // In `["fire", "fire"]`, each word is one resource.
        Cost::Other => Cost::Total(1.0),
        cost => cost,
    };
    match as_number(value) {
        Value::Number(number) => number.as_f64().map_or(Cost::Other, Cost::Total),
        Value::Array(items) => items.iter().map(item).fold(Cost::Blank, add),
        Value::Object(amounts) => amounts.values().map(item).fold(Cost::Blank, add),
        other => of_text(&text_of(other), symbols_add),
    }
}

fn add(one: Cost, other: Cost) -> Cost {
    match (one, other) {
        (Cost::Total(one), Cost::Total(other)) => Cost::Total(one + other),
        (Cost::Blank, cost) | (cost, Cost::Blank) => cost,
        _ => Cost::Variable,
    }
}

fn of_text(text: &str, symbols_add: bool) -> Cost {
    let text = text.trim();
    if ["", "-", "–", "—", "n/a", "none"].contains(&&*text.to_lowercase()) {
        return Cost::Blank;
    }
    if text.eq_ignore_ascii_case("free") {
        return Cost::Total(0.0);
    }
    if let Some(number) = number(text) {
        return Cost::Total(number);
    }
    let parts = parts(text);
    if parts.contains(&Part::Unknown) {
        return Cost::Variable;
    }
    let mut total = 0.0;
    let mut before = None;
    for part in parts {
        let is_counted = matches!(before, Some(Part::Number(_)));
        total += match part {
            Part::Number(number) | Part::Braced(number) => number,
            Part::Symbol if symbols_add || !is_counted => 1.0,
            // `3 gold coins` is an amount, and `Discard 2 cards` is not.
            Part::Word if before.is_none() => return Cost::Other,
            _ => 0.0,
        };
        before = Some(part);
    }
    before.map_or(Cost::Other, |_| Cost::Total(total))
}

/// `1,200` has a separator of thousands, and `1,5` a decimal comma.
fn number(text: &str) -> Option<f64> {
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let plain = text.replace(',', if is_grouped { "" } else { "." });
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

fn has_lone_symbol(text: &str) -> bool {
    let parts = parts(text);
    let is_lone = |(at, part): (usize, &Part)| {
        *part == Part::Symbol && !matches!(parts[..at].last(), Some(Part::Number(_)))
    };
    !parts.contains(&Part::Unknown) && parts.iter().enumerate().any(is_lone)
}

/// The parts of a cost, or of the first of its alternatives.
fn parts(text: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let run =
            |is_in: fn(char) -> bool| rest.split_at(rest.find(|c| !is_in(c)).unwrap_or(rest.len()));
        if let Some((inside, next)) = enclosed(first, after) {
            parts.push(symbol(inside));
            rest = next;
        } else if first.is_ascii_digit() {
            let (digits, next) = run(|c| c.is_ascii_digit() || c == '.' || c == ',');
            let amount = number(digits.trim_end_matches(['.', ',']));
            parts.push(amount.map_or(Part::Unknown, Part::Number));
            rest = next;
        } else if first.is_alphabetic() {
            let (word, next) = run(char::is_alphabetic);
            let follows_number = matches!(parts.last(), Some(Part::Number(_)));
            match word {
                "or" => break,
                // The `x` of `2x :fire:`.
                "x" if follows_number => {}
                "x" => parts.push(Part::Unknown),
                "XP" | "VP" | "HP" | "MP" | "AP" | "GP" if follows_number => parts.push(Part::Word),
                _ if word.chars().all(|c| c.is_ascii_uppercase()) => {
                    parts.extend(word.split_inclusive(|_| true).map(symbol));
                }
                _ => parts.push(Part::Word),
            }
            rest = next;
        } else {
            let is_range = matches!(parts.last(), Some(Part::Number(_)))
                && after.trim_start().starts_with(|c: char| c.is_ascii_digit());
            match first {
                '/' | '|' => break,
                '*' | '?' => parts.push(Part::Unknown),
                '-' | '–' if is_range => parts.push(Part::Unknown),
                // Arrows, shapes and emoji.
                '\u{2190}'..='\u{2bff}' | '\u{1f000}'.. => parts.push(Part::Symbol),
                _ => {}
            }
            rest = after;
        }
    }
    parts
}

/// What is inside `{R}`, `[coin]` or `:fire:`, and what comes after it.
fn enclosed(open: char, after: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 60;
    let close = match open {
        '{' => '}',
        '[' => ']',
        ':' => ':',
        _ => return None,
    };
    let end = after[..after.floor_char_boundary(LONGEST)].find(close)?;
    let inside = &after[..end];
    (!inside.is_empty() && !inside.starts_with(' ')).then(|| (inside, &after[end + 1..]))
}

/// `{2/W}` can be paid with two of anything, and counts as two.
fn symbol(inside: &str) -> Part {
    let first = inside.split('/').next().unwrap_or_default();
    match number(first) {
        Some(amount) => Part::Braced(amount),
        None if first.eq_ignore_ascii_case("x") => Part::Unknown,
        None => Part::Symbol,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn costs_come_to_what_a_player_pays() {
        let totals = [
            (json!(3), 3.0),
            (json!("+2"), 2.0),
            (json!("1,5"), 1.5),
            (json!("$1,200"), 1200.0),
            (json!("Free"), 0.0),
            (json!("2 :fire: :fire:"), 4.0),
            (json!(":fire::water:"), 2.0),
            (json!("{2}{R}"), 3.0),
            (json!("{10}{W/U}{2/B}"), 13.0),
            (json!("{1}{R} // {3}{U}"), 2.0),
            (json!("2WW"), 4.0),
            (json!("🔥🔥❄️"), 3.0),
            (json!("3 gold coins"), 3.0),
            (json!("2 XP"), 2.0),
            (json!("2 wood, 1 stone"), 3.0),
            (json!(["fire", "fire", 2]), 4.0),
            (json!({ "wood": 2, "stone": 1 }), 3.0),
        ];
        for (cost, total) in totals {
            assert_eq!(of_value(&cost, true), Cost::Total(total), "{cost}");
        }
        for cost in ["X", "x", "{X}{R}", "XRR", "X :fire:", "*", "2-4"] {
            assert_eq!(of_text(cost, true), Cost::Variable, "{cost}");
        }
        assert_eq!(of_text("Discard 2 cards", true), Cost::Other);
        assert_eq!(of_text(" – ", true), Cost::Blank);
    }

    #[test]
    fn a_number_counts_its_icon_unless_icons_stand_alone() {
        for (cost, total) in [("3 :coin:", 3.0), ("2 :wood: 1 :stone:", 3.0), ("5G", 5.0)] {
            assert!(!has_lone_symbol(cost));
            assert_eq!(of_text(cost, false), Cost::Total(total));
        }
        assert!(has_lone_symbol(":coin:") && has_lone_symbol("2 :fire: :fire:"));
        assert_eq!(of_text("{2}{R}", false), Cost::Total(3.0));
    }
}
