//! Capitals and small letters, in the languages that do not follow Unicode's general rules.

use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

const ACCENT: char = '\u{301}';
const DIAERESIS: char = '\u{308}';

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Casing {
    General,
    /// The i with a dot and the one without are two letters.
    Turkic,
    /// Words in capitals have no accents.
    Greek,
    /// `ij` is one letter at the start of a word.
    Dutch,
}

/// `pt` for `pt-BR`.
pub(super) fn without_region(code: &str) -> String {
    let language = code.split(['-', '_']).next();
    language.unwrap_or_default().to_ascii_lowercase()
}

impl Casing {
    pub fn of(code: &str) -> Self {
        match &*without_region(code) {
            "tr" | "az" => Self::Turkic,
            "el" => Self::Greek,
            "nl" => Self::Dutch,
            _ => Self::General,
        }
    }

    pub fn upper(self, text: &str) -> String {
        match self {
            Self::Turkic => text.replace('i', "İ").to_uppercase(),
            Self::Greek => text.split_inclusive(' ').map(greek_capitals).collect(),
            _ => text.to_uppercase(),
        }
    }

    pub fn lower(self, text: &str) -> String {
        match self {
            Self::Turkic => text.replace('I', "ı").replace('İ', "i").to_lowercase(),
            _ => text.to_lowercase(),
        }
    }

    /// The first letter of `word` as a capital, and the rest of it.
    pub fn initial(self, word: &str) -> (String, &str) {
        let mut rest = word.chars();
        let capital = match (self, rest.next()) {
            (Self::Turkic, Some('i')) => "İ".into(),
            (Self::Dutch, Some('i' | 'I')) if rest.as_str().starts_with('j') => {
                return ("IJ".into(), &word[2..]);
            }
            (_, first) => {
                // A ligature such as ﬁ is two letters, of which one is the first.
                let mut letters = first.into_iter().flat_map(char::to_uppercase);
                let capital = letters.next().into_iter();
                capital
                    .chain(letters.flat_map(char::to_lowercase))
                    .collect()
            }
        };
        (capital, rest.as_str())
    }
}

fn greek_capitals(word: &str) -> String {
    // Without its accent, "or" would be "the".
    if matches!(word.trim_end(), "ή" | "Ή") {
        return word.to_uppercase();
    }
    let mut capitals = String::with_capacity(word.len());
    let mut letter = ' ';
    let mut lost_accent = false;
    let mut parts = word.nfd().peekable();
    while let Some(c) = parts.next() {
        if c == ACCENT && letter.script() == Script::Greek {
            lost_accent = true;
            continue;
        }
        capitals.extend(c.to_uppercase());
        // The accent showed that these two vowels are said apart.
        let is_pair = matches!(
            (letter.to_lowercase().next(), c),
            (Some('α' | 'ε' | 'ο'), 'ι' | 'υ') | (Some('υ'), 'ι')
        );
        if lost_accent && is_pair && parts.peek() != Some(&DIAERESIS) {
            capitals.push(DIAERESIS);
        }
        if c != DIAERESIS {
            letter = c;
        }
        lost_accent = false;
    }
    capitals.nfc().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_its_own_capitals() {
        assert_eq!(Casing::of("tr").upper("iki ılık"), "İKİ ILIK");
        assert_eq!(Casing::of("az-Latn").lower("İKİ ILIK"), "iki ılık");
        assert_eq!(Casing::of("en").upper("iki"), "IKI");
        assert_eq!(
            Casing::of("el").upper("δράκος ή τσάι, ταΐζω café"),
            "ΔΡΑΚΟΣ Ή ΤΣΑΪ, ΤΑΪΖΩ CAFÉ"
        );
        assert_eq!(Casing::of("nl").initial("ijs"), ("IJ".into(), "s"));
        assert_eq!(Casing::of("de").initial("ijs"), ("I".into(), "js"));
    }
}
