//! The sums that a designer does on a deck: counts by a column, costs, and the odds of a draw.

mod card_test;
mod column;
mod cost;
mod kind;
mod odds;

pub(crate) use self::column::Column;
pub(crate) use self::cost::Costs;
pub(crate) use self::kind::CardKind;
pub(crate) use self::odds::at_least;
