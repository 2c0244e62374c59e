//! `text-transform`, over a text whose words may run on from one span into the next.

use unicode_normalization::char::is_combining_mark;

#[derive(Default)]
pub(crate) struct Capitals {
    is_in_word: bool,
}

impl Capitals {
    /// The next stretch of the text, as `how` says to print it.
    pub fn transformed(&mut self, text: &str, how: Option<&str>) -> String {
        let printed = match how {
            Some("uppercase") => text.to_uppercase(),
            Some("lowercase") => text.to_lowercase(),
            Some("capitalize") => return self.capitalized(text),
            _ => text.to_owned(),
        };
        self.is_in_word = (text.chars().rev().find_map(is_word_part)).unwrap_or(self.is_in_word);
        printed
    }

    /// For an icon or a new line.
    pub fn end_word(&mut self) {
        self.is_in_word = false;
    }

    fn capitalized(&mut self, text: &str) -> String {
        let mut printed = String::with_capacity(text.len());
        for c in text.chars() {
            if self.is_in_word {
                printed.push(c);
            } else {
                // A ligature such as ﬁ is two letters, of which one is the first.
                let mut letters = c.to_uppercase();
                printed.extend(letters.next());
                printed.extend(letters.flat_map(char::to_lowercase));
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
            Capitals::default().transformed(text, Some("capitalize")),
            "Well-Known O'neil It’s (Foo) 3rd A_b A.B And/Or «Élan» Fire Drag\u{ad}on"
        );
    }
}
