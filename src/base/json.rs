//! What `serde_json` says of a mistake, in the parts that a problem needs.

use serde_json::Error;

/// The byte of `text` at which it stopped.
pub(crate) fn offset(error: &Error, text: &str) -> usize {
    let above = text
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1));
    (above.map(str::len).sum::<usize>() + error.column()).saturating_sub(1)
}

/// Its words, without the line and column.
pub(crate) fn reason(error: &Error) -> String {
    let words = error.to_string();
    words.split(" at line").next().unwrap_or_default().into()
}
