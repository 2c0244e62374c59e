//! A game's keywords and symbols, and where they stand in a text.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_script::{Script, UnicodeScript};

use crate::base::color::Color;
use crate::base::digest::Digest;

/// The first of the private characters that stand for symbols.
const FIRST_SIGN: u32 = 0xF_0000;

#[derive(Clone, Debug)]
pub(crate) struct Keyword {
    pub name: String,
    /// Other ways in which it is written, such as its plural.
    pub forms: Vec<String>,
    pub matches_case: bool,
    /// Text in which `{{ n }}` is the keyword's number.
    pub reminder: String,
    pub bold: bool,
    pub italic: bool,
    pub color: Option<Color>,
    pub icon: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    /// As it is typed: `{R}`.
    pub typed: String,
    pub icon: String,
    pub color: Option<Color>,
    /// What a booklet says of it.
    pub reminder: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Keyword(usize),
    Symbol(usize),
}

/// A term in a text.
#[derive(Debug, PartialEq)]
pub(crate) struct Found<'t> {
    pub term: Term,
    /// With the number, if there is one.
    pub span: Range<usize>,
    pub number: Option<&'t str>,
    /// Whether a backslash, which is not in `span`, comes before it.
    pub is_escaped: bool,
}

#[derive(Debug)]
struct Spelling {
    text: String,
    matches_case: bool,
    /// `None` for a name that only happens to have a keyword in it.
    term: Option<Term>,
}

#[derive(Debug, Default)]
pub(crate) struct Glossary {
    pub keywords: Vec<Keyword>,
    pub symbols: Vec<Symbol>,
    /// By their first letter, the longest first, so that a text is read once however many there
    /// are.
    spellings: FxHashMap<char, Vec<Spelling>>,
    pub(super) digest: Digest,
}

impl Glossary {
    /// A keyword that is only a part of one of `names` is left alone there.
    pub fn new<'a>(
        keywords: Vec<Keyword>,
        symbols: Vec<Symbol>,
        names: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut glossary = Self {
            digest: Digest::of(format!("{keywords:?}{symbols:?}")),
            ..Self::default()
        };
        for (index, keyword) in keywords.iter().enumerate() {
            for form in std::iter::once(&keyword.name).chain(&keyword.forms) {
                glossary.add(form, keyword.matches_case, Some(Term::Keyword(index)));
            }
        }
        let mut names: Vec<&str> = names
            .take_while(|_| !keywords.is_empty())
            .filter(|name| (glossary.find(name).iter()).any(|found| found.span.len() < name.len()))
            .collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            glossary.digest = glossary.digest.bytes(name);
            glossary.add(name, true, None);
        }
        for (index, symbol) in symbols.iter().enumerate() {
            for text in [&symbol.typed, &sign(index)] {
                glossary.add(text, true, Some(Term::Symbol(index)));
            }
        }
        Self {
            keywords,
            symbols,
            ..glossary
        }
    }

    fn add(&mut self, text: &str, matches_case: bool, term: Option<Term>) {
        let Some(first) = text.chars().next() else {
            return;
        };
        let alike = self.spellings.entry(small(first)).or_default();
        let spelling = Spelling {
            text: text.to_owned(),
            matches_case,
            term,
        };
        let at = alike.partition_point(|other| other.text.len() >= text.len());
        alike.insert(at, spelling);
    }

    pub fn is_empty(&self) -> bool {
        self.spellings.is_empty()
    }

    /// The terms in `text`, in order.
    pub fn find<'t>(&self, text: &'t str) -> Vec<Found<'t>> {
        let mut all = Vec::new();
        let mut from = 0;
        let mut last = None;
        for (start, c) in text.char_indices() {
            let before = last.replace(c);
            if start < from || before.is_some_and(|before| joins(before, c)) {
                continue;
            }
            let rest = &text[start..];
            let mut spellings = self.spellings.get(&small(c)).into_iter().flatten();
            let matched = spellings.find_map(|one| Some((one.term, one.length_in(rest)?)));
            let Some((term, length)) = matched else {
                continue;
            };
            from = start + length;
            let Some(term) = term else { continue };
            let number = number_after(&text[from..]).filter(|_| matches!(term, Term::Keyword(_)));
            from += number.map_or(0, str::len);
            all.push(Found {
                term,
                span: start..from,
                number: number.map(str::trim),
                is_escaped: before == Some('\\'),
            });
        }
        all
    }

    /// A cost with one character for each symbol, so that it is as short as it will print. `None`
    /// if it has no symbols.
    pub fn shortened(&self, cost: &str) -> Option<String> {
        let mut short = String::new();
        let mut from = 0;
        for found in self.find(cost) {
            if let Term::Symbol(index) = found.term {
                short += &cost[from..found.span.start];
                short += &sign(index);
                from = found.span.end;
            }
        }
        (from > 0).then(|| (short + &cost[from..]).replace(['{', '}'], ""))
    }
}

impl Spelling {
    /// How much of the start of `text` it is, if it is that and ends with a word.
    fn length_in(&self, text: &str) -> Option<usize> {
        let mut rest = text.chars();
        let mut last = ' ';
        for wanted in self.text.chars() {
            last = rest.next()?;
            if last != wanted && (self.matches_case || small(last) != small(wanted)) {
                return None;
            }
        }
        let length = text.len() - rest.as_str().len();
        (rest.next().is_none_or(|next| !joins(last, next))).then_some(length)
    }
}

fn sign(index: usize) -> String {
    char::from_u32(FIRST_SIGN + index as u32)
        .into_iter()
        .collect()
}

fn small(c: char) -> char {
    match c {
        '\u{a0}' => ' ',
        '’' => '\'',
        'ς' => 'σ',
        'ı' => 'i',
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// Whether the two are in one word. Some scripts have no spaces, and Korean joins particles on.
fn joins(one: char, next: char) -> bool {
    use Script::{Han, Hangul, Hiragana, Katakana, Khmer, Lao, Myanmar, Thai};
    let is_in_word = |c: char| {
        c.is_alphanumeric()
            && (c.is_ascii()
                || !matches!(
                    c.script(),
                    Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar
                ))
    };
    is_in_word(one) && is_in_word(next)
}

/// The ` 2`, ` +1` or ` X` at the start of `text`.
fn number_after(text: &str) -> Option<&str> {
    let number = text.strip_prefix([' ', '\u{a0}']).unwrap_or(text);
    let digits = number.strip_prefix(['+', '-', '−']).unwrap_or(number);
    let rest = digits.strip_prefix('X');
    let rest = rest.unwrap_or(digits.trim_start_matches(char::is_numeric));
    let mut after = rest.chars();
    // `2d6` and `1/1` are more than a number.
    let runs_on = after.next().is_some_and(|next| {
        joins('0', next) || ("/.,".contains(next) && after.next().is_some_and(char::is_numeric))
    });
    (rest.len() < digits.len() && !runs_on).then(|| &text[..text.len() - rest.len()])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Vec<&str> {
        let keyword = |name: &str| Keyword {
            name: name.into(),
            forms: vec![format!("{name}ed")],
            matches_case: false,
            reminder: String::new(),
            bold: true,
            italic: false,
            color: None,
            icon: None,
        };
        let symbol = Symbol {
            typed: "{R}".into(),
            icon: "fire".into(),
            color: None,
            reminder: String::new(),
        };
        let keywords = ["Ward", "Ward off", "護法"].map(keyword).into();
        let glossary = Glossary::new(keywords, vec![symbol], ["Ward Stone", "Ward"].into_iter());
        let all = glossary.find(text).into_iter();
        all.map(|found| &text[found.span]).collect()
    }

    #[test]
    fn terms_are_whole_words_with_their_numbers() {
        assert_eq!(
            found("Ward 2, ward X. Warded"),
            ["Ward 2", "ward X", "Warded"]
        );
        assert_eq!(found("Reward the Warden's Ward Stone"), [""; 0]);
        assert_eq!(found("Ward off 2d6; Ward Xeno"), ["Ward off", "Ward"]);
        assert_eq!(found("2{R}{R}x{r}"), ["{R}", "{R}"]);
        assert_eq!(found("これは護法2を持つ"), ["護法2"]);
    }
}
