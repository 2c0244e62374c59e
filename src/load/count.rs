//! Numbers of copies, as people type them.

use unicode_normalization::UnicodeNormalization;

use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::model::fields::{Value, as_number, text_of};

/// Copies, from a number or from text such as `3`, `3.0` or `3x`. Nothing means 1.
pub(super) fn parse(value: &Value) -> Result<u32, Problem> {
    let value = as_number(value);
    if let Some(copies) = value
        .as_u64()
        .filter(|copies| *copies <= limits::COUNT.into())
    {
        return Ok(copies as u32);
    }
    let text: String = text_of(value).nfkc().collect();
    let digits = text.trim().trim_matches(['x', 'X', '×']).trim();
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // `1,000` may be one or a thousand.
    let is_whole = fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0');
    let is_number = !whole.is_empty() && whole.bytes().all(|digit| digit.is_ascii_digit());
    match whole.parse() {
        _ if text.trim().is_empty() => Ok(1),
        Ok(copies) if is_whole && copies <= limits::COUNT && !value.is_array() => Ok(copies),
        _ if is_whole && is_number && !value.is_array() => Err(Problem::error(
            Code::PastLimit,
            format!("a count of {} is past the limit", excerpt(whole)),
        )
        .help(format!("one piece can have up to {} copies", limits::COUNT))),
        _ => Err(Problem::error(
            Code::BadCount,
            format!("the count `{}` is not a number of copies", excerpt(&text)),
        )
        .about(text)
        .help("write a whole number in plain digits, such as 3, or 0 to leave the piece out")),
    }
}
