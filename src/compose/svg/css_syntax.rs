//! Cuts CSS into its parts. A mark inside a string, a comment or brackets cuts nothing.

/// Each comment becomes a space.
pub(super) fn without_comments(css: &str) -> String {
    tokens(css)
        .map(|(_, token)| if token.starts_with("/*") { " " } else { token })
        .collect()
}

/// The parts between each `mark`, trimmed.
pub(super) fn split(css: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut rest = Some(css);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find(text, &[mark]);
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim())
    })
}

/// The rules of a sheet: what each starts with, and what is in its braces if it has any.
pub(super) fn rules(sheet: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut rest = sheet;
    std::iter::from_fn(move || {
        let text = std::mem::take(&mut rest).trim_start();
        let Some(end) = find(text, &[';', '{']) else {
            return (!text.is_empty()).then_some((text.trim_end(), None));
        };
        let head = text[..end].trim_end();
        rest = &text[end + 1..];
        if text[end..].starts_with(';') {
            return Some((head, None));
        }
        let block = &rest[..find(rest, &['}']).unwrap_or(rest.len())];
        rest = rest.get(block.len() + 1..).unwrap_or_default();
        Some((head, Some(block)))
    })
}

/// What is in the brackets, if `value` starts with a call of `function`, such as `url("a.ttf")`.
pub(super) fn argument<'a>(value: &'a str, function: &str) -> Option<&'a str> {
    let (name, rest) = value.split_once('(')?;
    name.eq_ignore_ascii_case(function)
        .then(|| unquoted(&rest[..find(rest, &[')']).unwrap_or(rest.len())]))
}

pub(super) fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '\''])
}

/// Where the first of `marks` is that stands by itself.
pub(super) fn find(css: &str, marks: &[char]) -> Option<usize> {
    let mut depth = 0usize;
    for (at, token) in tokens(css) {
        if depth == 0 && token.len() == 1 && token.starts_with(marks) {
            return Some(at);
        }
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Each comment, string, escape and unquoted `url()` whole, and all else by the character.
fn tokens(css: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        at += token_length(&css[start..])?;
        Some((start, &css[start..at]))
    })
}

fn token_length(rest: &str) -> Option<usize> {
    let mut characters = rest.chars();
    let first = characters.next()?;
    let past = |from: usize, end: &str| {
        let found = rest[from..].find(end);
        found.map_or(rest.len(), |offset| from + offset + end.len())
    };
    let is_bare_url = || {
        rest.split_at_checked(4).is_some_and(|(start, address)| {
            start.eq_ignore_ascii_case("url(") && !address.trim_start().starts_with(['"', '\''])
        })
    };
    Some(match first {
        '/' if rest.starts_with("/*") => past(2, "*/"),
        '\\' => 1 + characters.next().map_or(0, char::len_utf8),
        // One that is never closed is an apostrophe, as in `font-family: Bob's Hand`.
        '"' | '\'' => string_length(rest, first).unwrap_or(1),
        'u' | 'U' if is_bare_url() => past(4, ")"),
        _ => first.len_utf8(),
    })
}

fn string_length(rest: &str, quote: char) -> Option<usize> {
    let mut characters = rest.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (_, '\n') => return None,
            (at, c) if c == quote => return Some(at + 1),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn marks_in_strings_and_addresses_cut_nothing() {
        let sheet = without_comments(
            "@import url(a?b=1;2/*x); @import 'c;{'; /* } */ .a { b: '}\\'' } @media x { c { } }",
        );
        let expected = [
            ("@import url(a?b=1;2/*x)", None),
            ("@import 'c;{'", None),
            (".a", Some(" b: '}\\'' ")),
            ("@media x", Some(" c { } ")),
        ];
        assert_eq!(rules(&sheet).collect::<Vec<_>>(), expected);
    }

    proptest! {
        #![proptest_config(crate::tests::seeded(256))]

        #[test]
        fn any_text_is_cut_into_parts_of_itself(css in r#"([{}();:'"\\/*é \n]|url\(){0,30}"#) {
            let css = without_comments(&css);
            for (head, block) in rules(&css) {
                prop_assert!(css.contains(head));
                prop_assert!(split(block.unwrap_or(head), ';').all(|part| css.contains(part)));
            }
        }
    }
}
