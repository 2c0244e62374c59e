//! Where a language lets its words be broken.

use hypher::Lang;

/// Shorter words are not worth a hyphen.
const FEWEST_LETTERS: usize = 6;
/// A longer run of letters is no word.
const MOST_BYTES: usize = 200;

/// The places in `text` between syllables, or `None` for a language that has no patterns. With no
/// `code`, it is English.
pub(super) fn places(text: &str, code: &str) -> Option<Vec<usize>> {
    let code = code.split(['-', '_']).next()?.to_ascii_lowercase();
    let language = match &*code {
        "" => Lang::English,
        // These are never hyphenated.
        "ja" | "ko" | "zh" | "th" | "vi" | "ar" | "he" | "fa" => return Some(Vec::new()),
        code => Lang::from_iso(code.as_bytes().try_into().ok()?)?,
    };
    let mut places = Vec::new();
    let mut start = 0;
    let is_in_word = |c: char| c.is_alphabetic() || c == '\u{ad}';
    for part in text.split_inclusive(|c| !is_in_word(c)) {
        let word = part.trim_end_matches(|c| !is_in_word(c));
        // A word with soft hyphens of its own breaks only at those.
        let may_break = word.len() <= MOST_BYTES && !word.contains('\u{ad}');
        if may_break && word.chars().count() >= FEWEST_LETTERS {
            let mut end = start;
            for syllable in hypher::hyphenate(word, language) {
                end += syllable.len();
                places.push(end);
            }
            places.pop();
        }
        start += part.len();
    }
    Some(places)
}
