//! Rewrites `cost > 0` so that it holds only when a designer would say that it does.
//!
//! The language itself ranks any text, an empty cell included, above every number, and gives up on a whole
//! test when one field in it is missing.

use crate::model::expression::{COMPARE, is_in_word, tokens};

const JOINERS: &[&str] = &["and", "or", "not", "if", "else", ","];

/// Only a comparison of two plain names or numbers is changed.
pub(super) fn rewritten(source: &str) -> String {
    let tokens = if source.contains(['<', '>']) {
        tokens(source).collect()
    } else {
        Vec::new()
    };
    let token = |index: usize| tokens.get(index).map(|range| &source[range.clone()]);
    let is_operand = |word: &str| word.chars().all(is_in_word) && !JOINERS.contains(&word);
    let is_boundary =
        |index, bracket| token(index).is_none_or(|word| word == bracket || JOINERS.contains(&word));
    let mut text = String::new();
    let mut done = 0;
    for (index, three) in tokens.windows(3).enumerate() {
        let [left, sign, right] = [0, 1, 2].map(|part| &source[three[part].clone()]);
        let stands_alone = is_boundary(index.wrapping_sub(1), "(") && is_boundary(index + 3, ")");
        if matches!(sign, "<" | ">" | "<=" | ">=")
            && is_operand(left)
            && is_operand(right)
            && stands_alone
        {
            text += &format!(
                "{}{COMPARE}({left}, '{sign}', {right})",
                &source[done..three[0].start]
            );
            done = three[2].end;
        }
    }
    text + &source[done..]
}

/// The two sides of each `==` or `!=` that has a plain name on both.
pub(super) fn equated_names(source: &str) -> Vec<(String, String)> {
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

#[cfg(test)]
mod tests {
    use crate::compose::template::comparison::rewritten;

    #[test]
    fn only_whole_comparisons_change() {
        assert_eq!(
            rewritten("not (a.b>=2.5) or c<d"),
            "not (_compare(a.b, '>=', 2.5)) or _compare(c, '<', d)"
        );
        for same in [
            "a + 1 > 2",
            "a > b * 2",
            "name | length > 24",
            "1 < a < 3",
            r"'it\'s, a > b, c'",
            "a[0].b > 1",
        ] {
            assert_eq!(rewritten(same), same);
        }
    }
}
