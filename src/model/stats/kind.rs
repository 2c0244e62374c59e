//! A kind of card, as someone asks for it: by a name, by `type=Ally`, or by an expression.

use super::card_test::{CardTest, FORMS};
use super::column::{Column, sameness};
use super::cost::{Cost, Costs};
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Problem};
use crate::model::expression::{Program, check_length};
use crate::model::game::Piece;
use crate::model::headers::Purpose;

pub(crate) enum CardKind {
    /// By its name, id or alias, folded.
    Named(String),
    /// The column holds one of the values, or none of them.
    Having {
        column: Column,
        values: Vec<String>,
        is_wanted: bool,
    },
    Expression(CardTest),
    Every(Vec<Self>),
    Any(Vec<Self>),
}

const SIGNS: [char; 9] = ['=', '<', '>', '(', '|', '"', '\'', '[', '%'];

impl CardKind {
    /// `pieces` and `columns` are those of all the decks that it will be asked of.
    pub fn parse(text: &str, pieces: &[&Piece], columns: &[Column]) -> Result<Self, Problem> {
        let text = text.trim();
        let text =
            (text.strip_prefix("{{").and_then(|it| it.strip_suffix("}}"))).map_or(text, str::trim);
        check_length(&format!("{{{{ {text} }}}}"))?;
        let folded = fold(text);
        let has_test = text.contains(['=', '<', '>']);
        let is_named = |piece: &&Piece| {
            piece.name == text || (!has_test && !folded.is_empty() && is_called(piece, &folded))
        };
        if pieces.iter().any(is_named) {
            return Ok(Self::Named(name_key(text)));
        }
        if has_lone_equals(text) {
            return Self::of_equations(text, pieces, columns);
        }
        // `Ally` alone is `type=Ally`, and the type has the first claim on it.
        let holders = columns.iter().filter(|column| {
            let readings = pieces.iter().flat_map(|piece| column.readings(piece));
            !has_test
                && readings
                    .map(|it| sameness(&it))
                    .any(|it| it == sameness(text))
        });
        let is_type = |column: &&Column| column.purpose == Purpose::Type;
        if let Some(column) = holders.min_by_key(|column| !is_type(column)) {
            return Ok(Self::Having {
                column: column.clone(),
                values: vec![sameness(text)],
                is_wanted: true,
            });
        }
        let is_key = |word: &str| columns.iter().any(|column| &*column.key == word);
        let is_bare = !text.contains(SIGNS) && !text.split_whitespace().any(is_key);
        match CardTest::compile(text, columns).map(Self::Expression) {
            Err(_) if is_bare || (!has_test && Program::of_expression(text).is_err()) => {
                Err(unknown_card(text, pieces, columns))
            }
            kind => kind,
        }
    }

    /// `type=Ally`, `type!=Ally`, `type=Ally,Spell`, and several tests joined by `and` or `or`.
    fn of_equations(text: &str, pieces: &[&Piece], columns: &[Column]) -> Result<Self, Problem> {
        for joint in [" or ", " and "] {
            let tests: Vec<&str> = text.split(joint).collect();
            if tests.len() > 1 && tests.iter().all(|test| test.contains(['=', '<', '>'])) {
                let kinds = tests.iter().map(|test| Self::parse(test, pieces, columns));
                let kinds = kinds.collect::<Result<_, _>>()?;
                return Ok(match joint {
                    " or " => Self::Any(kinds),
                    _ => Self::Every(kinds),
                });
            }
        }
        let (name, value) = text.split_once('=').unwrap_or_default();
        let unquoted = |value: &str| sameness(value.trim().trim_matches(['"', '\'']));
        let values = std::iter::once(value).chain(value.split(','));
        Ok(Self::Having {
            column: Column::named(name.trim_end_matches('!'), columns)?.clone(),
            values: values.map(unquoted).collect(),
            is_wanted: !name.ends_with('!'),
        })
    }

    /// Whether the piece is of this kind. A cost of several symbols counts as their total.
    pub fn takes(
        &self,
        piece: &Piece,
        columns: &[Column],
        costs: Option<&Costs>,
    ) -> Result<bool, Problem> {
        let total = |column: &Column| match costs?.of(piece) {
            Cost::Total(total) if costs?.column.key == column.key => Some(total),
            _ => None,
        };
        match self {
            Self::Named(key) => Ok(name_key(&piece.name) == *key || is_called(piece, key)),
            Self::Having {
                column,
                values,
                is_wanted,
            } => {
                let mut readings = column.readings(piece);
                if readings.is_empty() {
                    readings.push(String::new());
                }
                readings.extend(total(column).map(|total| total.to_string()));
                let has = readings.iter().any(|it| values.contains(&sameness(it)));
                Ok(has == *is_wanted)
            }
            Self::Expression(test) => test.passes(piece, columns, total),
            Self::Every(kinds) => kinds.iter().try_fold(true, |all, kind| {
                Ok(all && kind.takes(piece, columns, costs)?)
            }),
            Self::Any(kinds) => kinds.iter().try_fold(false, |any, kind| {
                Ok(any || kind.takes(piece, columns, costs)?)
            }),
        }
    }

    /// What was probably meant, by a kind that no card is of.
    pub fn suggestion(&self, pieces: &[&Piece]) -> Option<String> {
        match self {
            Self::Having { column, values, .. } => {
                let known: Vec<_> = pieces.iter().flat_map(|it| column.readings(it)).collect();
                let is_slip = |value: &&String| {
                    value.contains(char::is_alphabetic)
                        && known.iter().all(|it| sameness(it) != **value)
                };
                let near = nearest(values.last().filter(is_slip)?, known.iter().map(|it| &**it))?;
                Some(format!("{}={near}", column.key))
            }
            Self::Every(kinds) | Self::Any(kinds) => {
                kinds.iter().find_map(|kind| kind.suggestion(pieces))
            }
            Self::Named(_) | Self::Expression(_) => None,
        }
    }
}

/// A name of nothing but signs, such as `???`, is its own key.
fn name_key(name: &str) -> String {
    let folded = fold(name);
    if folded.is_empty() {
        name.into()
    } else {
        folded
    }
}

fn is_called(piece: &Piece, folded: &str) -> bool {
    let mut names = [&piece.name, &piece.id].into_iter().chain(&piece.aliases);
    names.any(|name| fold(name) == folded)
}

/// Whether it has an `=` that an expression would not. `!=` is one only before a bare word.
fn has_lone_equals(text: &str) -> bool {
    text.match_indices('=').any(|(at, _)| {
        let before = &text[..at];
        let after = &text[at + 1..];
        let is_quoted = before.matches(['"', '\'']).count() % 2 == 1;
        let is_sign = before.ends_with(['=', '<', '>']) || after.starts_with('=');
        let is_unequal = before.ends_with('!') && !after.starts_with(char::is_alphanumeric);
        !is_quoted && !is_sign && !is_unequal && !before.contains('(')
    })
}

fn unknown_card(text: &str, pieces: &[&Piece], columns: &[Column]) -> Problem {
    let values = |piece| columns.iter().flat_map(move |it| it.readings(piece));
    let known: Vec<String> = pieces.iter().copied().flat_map(values).collect();
    let message = format!(
        "there is no card or kind of card called `{}`",
        excerpt(text)
    );
    Problem::error(Code::UnknownPiece, message)
        .suggest(nearest(text, known.iter().map(|it| &**it)), FORMS)
}
