//! What is said of the number of a set's pieces.

use crate::base::limits;
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::load::definition::{Definition, Total};
use crate::model::game::Set;

/// One warning for all the pieces whose count is an empty cell.
pub(super) fn uncounted(set: &Set, cells: &[(usize, Place)]) -> Option<Problem> {
    let warning = Problem::warning(Code::EmptyCount, "an empty count is taken as 1")
        .at(cells.first()?.1.clone())
        .help("write the number of copies, or 0 to leave the row out");
    Some(cells.iter().fold(warning, |warning, (index, _)| {
        warning.affects(set.affected(&set.pieces[*index], Some("count")))
    }))
}

pub(super) fn wrong_total(set: &Set, total: &Total, copies: u64) -> Option<Problem> {
    let wanted = u64::from(total.copies);
    (copies != wanted).then(|| {
        let found = counted(copies as usize, set.kind.noun());
        let gap = format!(
            "{} too {}",
            copies.abs_diff(wanted),
            if copies < wanted { "few" } else { "many" }
        );
        Problem::error(
            Code::WrongTotal,
            format!("`{}` has {found}, but its `total` is {wanted}", set.id),
        )
        .at(total.place.clone())
        .label(gap)
        .help(hint![
            Advice::command("list"),
            " shows each count; mend the one that is wrong, or change `total`"
        ])
    })
}

pub(super) fn wrong_amount(set: &Set, definition: &Definition) -> Option<Problem> {
    let kind = set.kind.name();
    let noun = set.kind.noun();
    let problem = if set.copies() as u64 > limits::COPIES {
        Problem::error(
            Code::PastLimit,
            format!(
                "`{}` has {} copies, and the limit is {}",
                set.id,
                set.copies(),
                limits::COPIES
            ),
        )
        .help("lower the counts, and print the file several times")
    } else if set.pieces.is_empty() && !set.problems.iter().any(Problem::is_error) {
        Problem::error(Code::NothingToPrint, format!("`{}` has no rows", set.id)).help(format!(
            "add a `[[{kind}.{noun}]]` below it, or name a spreadsheet with `data`"
        ))
    } else {
        return None;
    };
    Some(problem.at(definition.naming.place.clone()))
}
