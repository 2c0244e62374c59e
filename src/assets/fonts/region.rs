//! East Asian fonts share characters, but draw them and place their stops differently.

use unicode_script::{Script, UnicodeScript};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HanRegion {
    Japan,
    Korea,
    Simplified,
    Traditional,
    HongKong,
}

impl HanRegion {
    /// The region whose own letters are in `text`. Chinese has none that the others lack.
    pub fn of_text(text: &str) -> Option<Self> {
        let region = |c: char| match c.script() {
            Script::Hiragana | Script::Katakana => Some(Self::Japan),
            Script::Hangul => Some(Self::Korea),
            _ => None,
        };
        text.chars().filter(|c| *c >= '\u{1100}').find_map(region)
    }

    /// For a language's code, such as `ja` or `zh-TW`.
    pub fn of_language(code: &str) -> Option<Self> {
        let code = code.to_ascii_lowercase();
        let mut parts = code.split(['-', '_']);
        match parts.next()? {
            "ja" => Some(Self::Japan),
            "ko" => Some(Self::Korea),
            "zh" => Some(match parts.next_back() {
                Some("hk" | "mo") => Self::HongKong,
                Some("tw" | "hant") => Self::Traditional,
                _ => Self::Simplified,
            }),
            _ => None,
        }
    }

    /// How the names of its fonts end.
    pub(super) fn ending(self) -> &'static str {
        match self {
            Self::Japan => " JP",
            Self::Korea => " KR",
            Self::Simplified => " SC",
            Self::Traditional => " TC",
            Self::HongKong => " HK",
        }
    }
}
