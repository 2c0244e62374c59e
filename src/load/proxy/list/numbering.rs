//! Whether the numbers of `4. Name` are the copies, or only count the lines.

use super::lines::ListLine;
use super::marks;
use crate::base::problem::{Code, Problem};

/// They count the lines if they go 1, 2, 3, perhaps starting again in each section.
pub(super) fn gives_counts(lines: &[ListLine], problems: &mut Vec<Problem>) -> bool {
    let mut numbers = Vec::<(u64, &ListLine)>::new();
    let mut follows_break = true;
    let mut is_in_order = true;
    for line in lines {
        let number = marks::numbered(&line.text).map(|(number, _)| number);
        if let Some(number) = number {
            let next = numbers.last().map_or(1, |(last, _)| last.saturating_add(1));
            is_in_order &=
                number == next || (number == 1 && (follows_break || line.opens_paragraph));
            numbers.push((number, line));
        }
        follows_break = number.is_none();
    }
    // A numbered list from which some lines were taken out looks the same.
    if !is_in_order
        && numbers.len() > 2
        && numbers.is_sorted_by(|(earlier, _), (later, _)| earlier < later)
    {
        problems.push(
            Problem::warning(
                Code::NumbersAsCounts,
                "the numbers before the names do not go 1, 2, 3, so they are taken as counts",
            )
            .at(numbers[0].1.place.clone())
            .help(
                "if they are counts, write them as `4x Name`; if not, number the lines from 1 \
                 with no gaps",
            ),
        );
    }
    !is_in_order
}
