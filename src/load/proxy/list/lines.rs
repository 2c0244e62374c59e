//! A deck list's lines that are not blank.

use std::borrow::Cow;
use std::sync::Arc;

use super::marks;
use crate::base::problem::{Place, Source};

pub(super) struct ListLine<'a> {
    pub typed: &'a str,
    /// Without its links.
    pub text: Cow<'a, str>,
    pub place: Place,
    /// Whether it is the first, or comes after an empty one.
    pub opens_paragraph: bool,
}

pub(super) fn lines(source: &Arc<Source>) -> impl Iterator<Item = ListLine<'_>> {
    let is_blank =
        |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{1a}');
    let mut next = 0;
    let mut last_end = None;
    source
        .text
        .split_inclusive(['\n', '\r', '\u{2028}'])
        .filter_map(move |raw| {
            let start = next + raw.len() - raw.trim_start_matches(is_blank).len();
            next += raw.len();
            let text = Some(raw.trim_matches(is_blank)).filter(|text| !text.is_empty())?;
            let gap = last_end
                .replace(start + text.len())
                .map(|end| &source.text[end..start]);
            let opens_paragraph =
                gap.is_none_or(|gap| gap.matches('\n').count() > 1 || gap.contains("\r\r"));
            let place = source.at(start..start + text.len());
            Some(ListLine {
                typed: text,
                text: marks::without_links(text),
                place,
                opens_paragraph,
            })
        })
}
