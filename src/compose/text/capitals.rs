//! `text-transform`, over a text whose words may run on from one span into the next.

use unicode_normalization::char::is_combining_mark;

use crate::model::words::casing::Casing;

#[derive(Default)]
pub(crate) struct Capitals {
    is_in_word: bool,
}

impl Capitals {
    /// The next stretch of the text, as `how` says to print it in the language with that `code`.
    pub fn transformed(&mut self, text: &str, how: Option<&str>, code: &str) -> String {
        let printed = match how {
            Some("uppercase") => Casing::of(code).upper(text),
            Some("lowercase") => Casing::of(code).lower(text),
            Some("capitalize") => return self.capitalized(text, Casing::of(code)),
            _ => text.to_owned(),
        };
        self.is_in_word = (text.chars().rev().find_map(is_word_part)).unwrap_or(self.is_in_word);
        printed
    }

    /// For an icon or a new line.
    pub fn end_word(&mut self) {
        self.is_in_word = false;
    }

    fn capitalized(&mut self, text: &str, casing: Casing) -> String {
        let mut printed = String::with_capacity(text.len());
        let mut rest = text;
        while let Some(c) = rest.chars().next() {
            if self.is_in_word {
                printed.push(c);
                rest = &rest[c.len_utf8()..];
            } else {
                let (capital, after) = casing.initial(rest);
                printed += &capital;
                rest = after;
            }
            self.is_in_word = is_word_part(c).unwrap_or(self.is_in_word);
        }
        printed
    }
}

/// `None` for what neither starts a word nor ends one.
fn is_word_part(c: char) -> Option<bool> {
    let is_neutral = is_combining_mark(c) || "'’·\u{ad}\u{200c}\u{200d}\u{2060}".contains(c);
    (!is_neutral).then(|| c.is_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_start_where_a_browser_starts_them() {
        let text = "well-known o'neil it’s (foo) 3rd a_b a.b and/or «élan» ﬁre drag\u{ad}on";
        assert_eq!(
            Capitals::default().transformed(text, Some("capitalize"), "en"),
            "Well-Known O'neil It’s (Foo) 3rd A_b A.B And/Or «Élan» Fire Drag\u{ad}on"
        );
    }
}
