//! What the ending of a file's name says of the part that it may play.

/// Spreadsheets and card databases. A `.txt` may be one too, but is more often a list.
pub(crate) const ROWS_ENDINGS: &[&str] = &[
    "csv", "tsv", "tab", "xlsx", "xlsm", "xlsb", "xls", "ods", "json", "jsonl",
];
/// Deck lists: plain text first, and then the files of deck programs.
pub(crate) const LIST_ENDINGS: &[&str] = &["txt", "dec", "dek", "cod", "o8d", "ydk"];
/// Only a deck program writes these. A `.txt` may merely come with other files.
pub(crate) const DECK_FILE_ENDINGS: &[&str] = LIST_ENDINGS.split_at(1).1;
