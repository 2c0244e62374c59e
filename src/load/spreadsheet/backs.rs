//! A prototype's Back column, which holds either files or the words for each back, as flashcards
//! have.

use crate::base::problem::{Code, Problem};
use crate::model::auto;
use crate::model::fields::{Field, as_number};

/// The cells that are words to print. `is_usable` says whether a name is that of a file at hand.
pub(super) fn worded<'a>(cells: &[&'a Field], is_usable: impl Fn(&str) -> bool) -> Vec<&'a Field> {
    let is_words = |cell: &&Field| {
        (cell.value.is_string() || as_number(&cell.value).is_number())
            && !is_file_name(&cell.text())
            && !is_usable(&cell.text())
    };
    let mut worded: Vec<&Field> = cells.iter().copied().filter(is_words).collect();
    let files = cells
        .iter()
        .filter(|cell| !cell.text().eq_ignore_ascii_case("none"))
        .count()
        - worded.len();
    // Among files, a single word is one more name.
    if files >= worded.len() {
        worded.retain(|cell| cell.text().contains(char::is_whitespace));
    }
    worded
}

pub(super) fn account(first: &Field) -> Problem {
    let header = first.header.as_deref().unwrap_or(&first.key);
    Problem::note(
        Code::ColumnsChosen,
        format!("the words in the column `{header}` are printed on the backs"),
    )
    .at(first.place.clone())
    .help("to print them on the fronts, give the column another header")
}

fn is_file_name(text: &str) -> bool {
    (text.contains("://") && !text.contains(' ')) || auto::is_file_name(text)
}
