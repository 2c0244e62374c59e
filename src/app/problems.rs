//! Problems as the page shows them.

use serde_json::{Value, json};

use super::advice::{self, Terminal};
use crate::base::problem::{Code, Place, Problem, column_letters};
use crate::base::report::Report;

/// Nobody reads more at once, and finding each one's line takes time.
pub(super) const MOST_LISTED: usize = 100;
const MOST_PIECES: usize = 12;
/// Bytes of a line on each side of the place at fault.
const QUOTED_BYTES: usize = 70;

pub(super) fn listed(report: &Report) -> Value {
    report
        .problems()
        .iter()
        .take(MOST_LISTED)
        .map(described)
        .collect()
}

pub(super) fn described(problem: &Problem) -> Value {
    let details = &problem.0;
    let pieces = details.pieces.iter().take(MOST_PIECES);
    let pieces = pieces.map(|piece| {
        json!({
            "set": piece.set,
            "id": piece.id,
            "name": piece.name,
            "field": piece.field,
        })
    });
    let is_typed_on_page = details.code == Code::BadValue && details.place.file().is_none();
    let related = details.related.as_ref();
    let related = related.filter(|_| !advice::is_of_a_built_in_template(problem));
    json!({
        "severity": details.severity,
        "code": problem.code(),
        "message": details.message,
        "hint": advice::hint(problem, Terminal::HERE),
        "remedies": advice::remedies(problem),
        "control": details.subject.as_ref().filter(|_| is_typed_on_page),
        "isOfChoice": advice::is_of_a_choice(problem),
        "label": details.label,
        "place": in_words(&details.place),
        "quote": quote(&details.place),
        "related": related.map(|(place, label)| {
            json!({ "place": in_words(place), "label": label, "quote": quote(place) })
        }),
        "pieces": pieces.collect::<Vec<_>>(),
        "morePieces": details.pieces.len().saturating_sub(MOST_PIECES),
    })
}

fn in_words(place: &Place) -> Option<String> {
    let file = place.file()?;
    Some(match (place, place.position()) {
        (Place::Cell { row, column: 0, .. }, _) => format!("{file}, row {row}"),
        (Place::Cell { row, column, .. }, _) => {
            format!("{file}, cell {}{row}", column_letters(*column))
        }
        (_, Some((line, _))) => format!("{file}, line {line}"),
        _ => file.into(),
    })
}

/// The line at fault: what is before the place, in it and after it.
fn quote(place: &Place) -> Option<[&str; 3]> {
    let Place::Text(source, span) = place else {
        return None;
    };
    let (before, rest) = source.text.split_at_checked(span.start)?;
    let before = before[before.floor_char_boundary(before.len().saturating_sub(QUOTED_BYTES))..]
        .rsplit('\n')
        .next()?;
    let rest = rest[..rest.floor_char_boundary(span.len().min(QUOTED_BYTES) + QUOTED_BYTES)]
        .split(['\r', '\n'])
        .next()?;
    let (marked, after) = rest.split_at(rest.floor_char_boundary(span.len()));
    Some([before.trim_start(), marked, after])
}
