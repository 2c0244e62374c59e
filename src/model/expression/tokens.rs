//! Looks at an expression's words before it is compiled.

use std::ops::Range;

use crate::base::limits;
use crate::base::problem::{Code, Problem};

/// Refuses text with an expression in it that would exhaust the stack as it is read.
pub(crate) fn check_length(text: &str) -> Result<(), Problem> {
    let is_too_long = |(at, _): (usize, &str)| {
        let rest = &text[at + 2..];
        let goes_on = |token: &Range<usize>| {
            !["}}", "%}"]
                .iter()
                .any(|end| rest[token.start..].starts_with(end))
        };
        let unquoted = tokens(rest)
            .take_while(goes_on)
            .map(|token| &rest[token])
            .filter(|word| !word.starts_with(['"', '\'']));
        unquoted
            .flat_map(|word| word.split('.'))
            .nth(limits::EXPRESSION_PARTS)
            .is_some()
    };
    if text
        .match_indices("{{")
        .chain(text.match_indices("{%"))
        .any(is_too_long)
    {
        let message = format!(
            "this expression has more words and signs than the limit of {}",
            limits::EXPRESSION_PARTS
        );
        return Err(Problem::error(Code::PastLimit, message).help("split it into several"));
    }
    Ok(())
}

pub(crate) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

/// Where the words, quoted texts and signs of an expression are.
pub(crate) fn tokens(source: &str) -> impl Iterator<Item = Range<usize>> {
    let mut rest = source.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, first) = rest.find(|(_, c)| !c.is_whitespace())?;
        match first {
            '\'' | '"' => {
                while let Some((_, c)) = rest.next().filter(|(_, c)| *c != first) {
                    rest.next_if(|_| c == '\\');
                }
            }
            '<' | '>' => _ = rest.next_if(|(_, c)| *c == '='),
            _ => {
                while rest
                    .next_if(|(_, c)| is_in_word(first) && is_in_word(*c))
                    .is_some()
                {}
            }
        }
        Some(start..rest.peek().map_or(source.len(), |(at, _)| *at))
    })
}

/// The two sides of each `==` or `!=` that has a plain name on both.
pub(crate) fn equated_names(source: &str) -> Vec<(String, String)> {
    let tokens: Vec<&str> = tokens(source).map(|range| &source[range]).collect();
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic)
            && !matches!(&*word.to_lowercase(), "true" | "false" | "none")
    };
    let pair = |four: &[&str]| match *four {
        [left, "=" | "!", "=", right] if is_name(left) && is_name(right) => {
            Some((left.into(), right.into()))
        }
        _ => None,
    };
    tokens.windows(4).filter_map(pair).collect()
}
