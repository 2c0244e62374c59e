//! A deck's counts, cost curve and odds.

use serde::Serialize;

use super::options::BuildOptions;
use super::select;
use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::model::game::{Game, Kind, Piece, Set};
use crate::model::headers::Purpose;
use crate::model::stats::{self, CardKind, Column, Costs};

/// Columns that are counted when nothing is asked.
const UNASKED_COLUMNS: usize = 3;

/// What to ask of a deck. With no column and no kind of card, its most telling columns and its
/// costs are counted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StatsOptions {
    /// The columns to count by.
    pub by: Vec<String>,
    /// The column of costs, if its header does not say so.
    pub cost: Option<String>,
    /// Kinds of card to find the chance of: a name, `type=Ally`, or an expression.
    pub draw: Vec<String>,
    /// The cards in an opening hand; 5 by default.
    pub hand: usize,
    /// How many of a kind the hand must hold; 1 by default.
    pub at_least: usize,
}

impl Default for StatsOptions {
    fn default() -> Self {
        Self {
            by: Vec::new(),
            cost: None,
            draw: Vec::new(),
            hand: 5,
            at_least: 1,
        }
    }
}

/// A set, as `stats --json` gives it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetStats {
    /// The set's id.
    pub id: String,
    /// Its pieces, with every copy counted.
    pub copies: usize,
    /// Its pieces, with each counted once.
    pub different: usize,
    /// The size of the hand, which is at most that of the set.
    pub hand: usize,
    /// How many of a kind the hand must hold.
    pub at_least: usize,
    /// The copies by each column.
    pub columns: Vec<Tally>,
    /// The copies at each total cost.
    pub curve: Option<Tally>,
    /// Over the copies whose cost is a number.
    pub average_cost: Option<f64>,
    /// The kinds of card that were asked for.
    pub draws: Vec<TallyRow>,
}

/// A set's copies, by the values of one column.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The column's header.
    pub column: String,
    /// A piece with a list is in the row of each item. Those with no value are in a last row, whose
    /// value is empty.
    pub rows: Vec<TallyRow>,
}

/// The pieces of one kind.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TallyRow {
    /// Their value in the column, or the kind as it was asked for.
    pub value: String,
    /// How many there are.
    pub copies: usize,
    /// The chance that the hand holds enough of them, from 0 to 1.
    pub chance: f64,
}

pub(super) fn of_game(
    game: &Game,
    asked: &StatsOptions,
    options: &BuildOptions,
) -> (Vec<SetStats>, Report) {
    let mut problems = game.problems.clone();
    let chosen = select::chosen_sets(game, options, &mut problems);
    let mut sets: Vec<&Set> = chosen.iter().map(|set| &**set).collect();
    let is_deck = |set: &&Set| matches!(set.kind, Kind::Deck);
    if options.sets.is_empty() && sets.iter().any(is_deck) {
        sets.retain(is_deck);
    }
    problems.extend(sets.iter().flat_map(|set| set.problems.clone()));
    // Nothing is drawn, so every column has its place.
    problems.retain(|problem| problem.0.code != Code::FieldLeftOff);
    sets.retain(|set| set.copies() > 0);

    let mut all = Vec::new();
    if !sets.is_empty() {
        match Questions::new(asked, &sets) {
            Ok(questions) => {
                all.extend(sets.iter().map(|set| questions.answer(set, &mut problems)));
                problems.extend(questions.unmet(&all));
            }
            Err(mistakes) => problems.extend(mistakes),
        }
    }
    (all, Report::new(problems, Vec::new()))
}

/// The options, with their columns and kinds found in one set or another.
struct Questions<'a> {
    asked: &'a StatsOptions,
    pieces: Vec<&'a Piece>,
    columns: Vec<Column>,
    by: Vec<Column>,
    cost: Option<Column>,
    kinds: Vec<CardKind>,
}

impl<'a> Questions<'a> {
    fn new(asked: &'a StatsOptions, sets: &[&'a Set]) -> Result<Self, Vec<Problem>> {
        let pieces: Vec<&Piece> = sets.iter().flat_map(|set| &set.pieces).collect();
        let columns = Column::all(pieces.iter().copied());
        let mut mistakes = Vec::from_iter(impossible_hand(asked));
        let mut column = |name: &String| {
            let found = Column::named(name, &columns).cloned();
            found.map_err(|problem| mistakes.push(problem)).ok()
        };
        let by = asked.by.iter().filter_map(&mut column).collect();
        let cost = asked.cost.as_ref().and_then(column);
        let kinds = asked.draw.iter().filter_map(|text| {
            let kind = CardKind::parse(text, &pieces, &columns);
            kind.map_err(|problem| mistakes.push(problem)).ok()
        });
        let questions = Self {
            kinds: kinds.collect(),
            asked,
            pieces,
            columns,
            by,
            cost,
        };
        if mistakes.is_empty() {
            Ok(questions)
        } else {
            Err(mistakes)
        }
    }

    fn answer(&self, set: &Set, problems: &mut Vec<Problem>) -> SetStats {
        let pieces = &set.pieces[..];
        let deck = set.copies();
        let hand = self.asked.hand.min(deck);
        let row = |(value, copies): (String, usize)| TallyRow {
            value,
            copies,
            chance: stats::at_least(self.asked.at_least, copies, deck, hand),
        };
        let tally = |column: &Column, values: Vec<(String, usize)>, blank: usize| {
            let blank = (blank > 0).then(|| (String::new(), blank));
            (!values.is_empty()).then(|| Tally {
                column: column.label.clone(),
                rows: values.into_iter().chain(blank).map(row).collect(),
            })
        };

        let own = Column::all(pieces);
        let headed = own.iter().find(|column| column.purpose == Purpose::Cost);
        let cost = self.cost.as_ref().or(headed);
        let costs = cost.map(|column| Costs::new(column.clone(), pieces));
        let is_open = self.by.is_empty() && self.kinds.is_empty();
        let by = if is_open {
            telling(&own, pieces, costs.is_some())
        } else {
            self.by.iter().collect()
        };
        let columns = by.into_iter().filter_map(|column| {
            let groups = column.groups(pieces);
            tally(column, groups.values, groups.blank)
        });
        let curve = costs
            .as_ref()
            .filter(|_| is_open || self.cost.is_some())
            .map(|costs| (&costs.column, costs.curve(pieces)));
        let draws = self.asked.draw.iter().zip(&self.kinds).map(|(text, kind)| {
            let copies = self.copies_of(kind, set, costs.as_ref(), problems);
            row((text.clone(), copies))
        });
        SetStats {
            id: set.id.clone(),
            copies: deck,
            different: pieces.iter().filter(|piece| piece.count > 0).count(),
            hand,
            at_least: self.asked.at_least,
            columns: columns.collect(),
            average_cost: curve.as_ref().and_then(|(_, curve)| curve.average),
            curve: curve.and_then(|(column, curve)| tally(column, curve.steps, curve.blank)),
            draws: draws.collect(),
        }
    }

    fn copies_of(
        &self,
        kind: &CardKind,
        set: &Set,
        costs: Option<&Costs>,
        problems: &mut Vec<Problem>,
    ) -> usize {
        let mut copies = 0;
        for piece in set.pieces.iter().filter(|piece| piece.count > 0) {
            match kind.takes(piece, &self.columns, costs) {
                Ok(true) => copies += piece.count as usize,
                Ok(false) => {}
                // A card with no number to add up is not of the kind, and no mistake.
                Err(problem) if problem.0.code == Code::NotANumber => {}
                Err(problem) => {
                    problems.push(problem.affects(set.affected(piece, None)));
                    break;
                }
            }
        }
        copies
    }

    /// A warning for each kind that no set has a card of.
    fn unmet(&self, answers: &[SetStats]) -> Vec<Problem> {
        let kinds = self.asked.draw.iter().zip(&self.kinds).enumerate();
        let unmet = kinds.filter(|(at, _)| answers.iter().all(|set| set.draws[*at].copies == 0));
        let warning = |(_, (text, kind)): (usize, (&String, &CardKind))| {
            let message = format!("no card is of the kind `{}`", excerpt(text));
            Problem::warning(Code::UnknownPiece, message).suggest(
                kind.suggestion(&self.pieces).as_deref(),
                "check the values; in an expression, their capitals matter",
            )
        };
        unmet.map(warning).collect()
    }
}

/// The columns that are worth showing unasked, with the type first. A deck that has neither those
/// nor costs is counted by name.
fn telling<'a>(all: &'a [Column], pieces: &[Piece], has_costs: bool) -> Vec<&'a Column> {
    let mut columns: Vec<&Column> = all.iter().collect();
    columns.sort_by_key(|column| column.purpose != Purpose::Type);
    let telling = columns.into_iter().filter(|it| it.is_telling(pieces));
    let mut telling: Vec<&Column> = telling.take(UNASKED_COLUMNS).collect();
    if telling.is_empty() && !has_costs {
        telling.extend(Column::named("name", all).ok());
    }
    telling
}

fn impossible_hand(asked: &StatsOptions) -> Option<Problem> {
    let StatsOptions { hand, at_least, .. } = *asked;
    if !(1..=limits::HAND).contains(&hand) {
        let problem = Problem::bad_value(format!("a hand cannot have {hand} cards"));
        return Some(problem.help(format!("give a number from 1 to {}", limits::HAND)));
    }
    (!(1..=hand).contains(&at_least)).then(|| {
        let why = format!("at least {at_least} cannot be asked of a hand of {hand}");
        Problem::bad_value(why).help(format!("give a number from 1 to {hand}"))
    })
}
