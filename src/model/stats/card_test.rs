//! An expression that says yes or no of each card.

use super::column::Column;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::model::expression::{Program, explain, from_field, is_built_in};
use crate::model::fields::{Value, as_number, shown_number, text_of};
use crate::model::game::Piece;

pub(super) const FORMS: &str = "give a card's name, a column and its value as `type=Ally`, or an \
    expression such as `cost <= 2`";

pub(crate) struct CardTest {
    program: Program,
    /// The names that it reads, and what it does with each.
    uses: Vec<(String, Use)>,
}

#[derive(Clone, Copy)]
enum Use {
    /// It is in a sum, has its size compared, or is set against a number.
    Number,
    /// It comes after `in`.
    Searched,
    Other,
}

impl CardTest {
    pub(super) fn compile(text: &str, columns: &[Column]) -> Result<Self, Problem> {
        let program = Program::of_expression(text).map_err(|error| {
            let message = format!("`{}` cannot be read as a kind of card", excerpt(text));
            let why = error.detail().map(|why| format!("{why}; "));
            let hint = why.unwrap_or_default() + FORMS;
            Problem::error(Code::ExpressionSyntax, message).help(hint)
        })?;
        let is_known = |name: &&String| is_built_in(name) || Column::named(name, columns).is_ok();
        if let Some(name) = program.names.iter().filter(|name| !is_known(name)).min() {
            let problem = Column::unknown(name, columns);
            let may_be_value = problem.suggestion().is_none() && !text.starts_with(name.as_str());
            return Err(if may_be_value {
                problem.help(format!("if it is a value, put it in quotes: `'{name}'`"))
            } else {
                problem
            });
        }
        let names = program.names.iter();
        Ok(Self {
            uses: names.map(|it| (it.clone(), use_of(it, text))).collect(),
            program,
        })
    }

    /// `total` is what the piece's cell comes to, if the column is that of costs.
    pub(super) fn passes(
        &self,
        piece: &Piece,
        columns: &[Column],
        total: impl Fn(&Column) -> Option<f64>,
    ) -> Result<bool, Problem> {
        let fields = self.uses.iter().filter_map(|(name, used)| {
            let column = Column::named(name, columns).ok()?;
            let cell = column.cell(piece).unwrap_or(&Value::Null);
            let value = match (used, total(column)) {
                (Use::Number, Some(total)) => shown_number(&text_of(cell), total),
                // An `X` would count as more than any number.
                (Use::Number, None) if cell.as_str().is_some_and(is_no_number) => Value::Null,
                // `'fire' in cost` must not fail on a cost of 2.
                (Use::Searched, _) if as_number(cell).is_number() => text_of(cell).into(),
                _ => cell.clone(),
            };
            Some((name.as_str(), from_field(&value)))
        });
        let result = self.program.run(minijinja::Value::from_pairs(fields));
        result.map(|it| it.is_true()).map_err(|it| explain(&it))
    }
}

fn is_no_number(text: &str) -> bool {
    let plain = text.trim().replace(',', ".").replace('−', "-");
    plain.parse::<f64>().is_err()
}

fn use_of(name: &str, expression: &str) -> Use {
    const SIGNS: [char; 7] = ['<', '>', '+', '-', '*', '/', '%'];
    const EQUALS: [char; 3] = ['=', '!', ' '];
    let is_beside = |next: Option<char>, is_equated: bool| {
        next.is_some_and(|c| SIGNS.contains(&c) || (is_equated && c.is_ascii_digit()))
    };
    let is_number = expression.match_indices(name).any(|(at, _)| {
        let before = expression[..at].trim_end();
        let after = expression[at + name.len()..].trim_start();
        is_beside(
            before.trim_end_matches(EQUALS).chars().next_back(),
            before.ends_with('='),
        ) || is_beside(
            after.trim_start_matches(EQUALS).chars().next(),
            after.starts_with(EQUALS),
        )
    });
    match is_number {
        true => Use::Number,
        false if expression.contains(&format!(" in {name}")) => Use::Searched,
        false => Use::Other,
    }
}
