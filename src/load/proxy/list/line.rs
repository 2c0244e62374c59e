//! The ways in which one line of a deck list can be read.
//!
//! `7 Samurai` is seven cards or one, depending on which cards exist, so a line gives several
//! readings.

use super::marks::unmarked;
use crate::base::names::fold;

/// Words that deck builders use for the parts of a list.
const HEADING_WORDS: &str = "deck decklist main mainboard maindeck side sideboard maybe \
    maybeboard extra commander companion considering about total card cards name count qty \
    quantity and other others token tokens creature creatures land lands spell spells instant \
    instants sorcery sorceries artifact artifacts enchantment enchantments planeswalker \
    planeswalkers event events asset assets skill skills ally allies hero heroes attachment \
    attachments upgrade upgrades trainer trainers energy monster monsters trap traps item items \
    equipment character characters identity leader base investigator weapon weapons pokemon \
    supporter supporters treachery treacheries enemy enemies";

/// How deck builders start a line about the whole deck, after any number.
const ABOUT_THE_DECK: &[&str] = &[
    "name ",
    "name=",
    "name:",
    "deck name",
    "title:",
    "author:",
    "format:",
    "class:",
    "packs:",
    "layout main:",
    "layout sideboard:",
    "cards up to ",
    "cards (",
    "influence spent",
    "agenda points",
    "built on ",
    "built with ",
    "deck built ",
    "exported from ",
];

/// Words that may follow a count.
const COPY_WORDS: &str = "copy copies card cards pcs pieces stuck stk karten kopien exemplare \
    exemplaire exemplaires cartes copia copias cartas copie carte szt шт";

/// No deck builder adds more things than this to a name.
const STEPS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LineReading<'a> {
    /// If the line gives one.
    pub count: Option<u64>,
    pub name: &'a str,
    /// What was in brackets and any number after it, which may say which printing is meant.
    pub code: &'a str,
}

/// A comment or a heading by its punctuation: `# mine`, `Sideboard:`, `[Main]`, `-----`.
pub(super) fn is_remark(line: &str) -> bool {
    ["#", "//", ";", "--", "==", "!"]
        .iter()
        .any(|mark| line.starts_with(mark))
        || line.trim_end_matches(['*', '_']).ends_with(':')
        || (line.starts_with('[') && line.find(']') == Some(line.len() - 1))
        || line
            .chars()
            .all(|c| c.is_whitespace() || "-=_*~.,;\"–—".contains(c))
}

/// `Main deck`, `24 Lands`, `Total cards: 60`.
pub(super) fn is_usual_heading(line: &str) -> bool {
    let mut words = line
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(fold)
        .peekable();
    words.peek().is_some() && words.all(|word| HEADING_WORDS.split(' ').any(|known| known == word))
}

/// `Name: My deck`, `45 cards (min 45)`, `Built on https://…`.
pub(super) fn is_about_the_deck(line: &str) -> bool {
    let words = line
        .trim_start_matches(is_digit)
        .trim_start()
        .to_lowercase();
    line.contains("://") || ABOUT_THE_DECK.iter().any(|start| words.starts_with(start))
}

pub(super) fn starts_with_count(line: &str) -> bool {
    !leading_counts(unmarked(line)).is_empty()
}

/// Whether the line is cells from a spreadsheet, with more than one number beside the name.
pub(super) fn has_rival_counts(line: &str) -> bool {
    let cells = || {
        line.split('\t')
            .map(str::trim)
            .filter(|cell| !cell.is_empty())
    };
    cells().count() > 2 && cells().filter(|cell| cell.chars().all(is_digit)).count() > 1
}

/// The words of `Relics (12)` or `Relics: 12`, which is how builders head a section with its size.
pub(super) fn tallied_heading(line: &str) -> Option<&str> {
    let before = line
        .trim_end_matches([')', ']'])
        .trim_end_matches(" cards")
        .trim_end_matches(is_digit);
    let words = before.trim_end().strip_suffix(['(', '[', ':'])?;
    (!line.starts_with(is_digit)).then_some(words.trim_end())
}

/// From the most literal reading to the one with most taken off the name. Never empty.
pub(super) fn readings(line: &str) -> Vec<LineReading<'_>> {
    let mut readings = Vec::new();
    // What looks like a comment may be part of the name, as in `Fire // Ice`.
    let starts = [unmarked(line)].into_iter().chain(after_heading(line));
    for line in starts.flat_map(|line| {
        std::iter::successors(Some(line), |line| without_comment(line)).take(STEPS)
    }) {
        peel(None, line, &mut readings);
        for (count, name) in leading_counts(line) {
            peel(Some(count), name, &mut readings);
        }
    }
    readings
}

/// The readings of a cell that holds a name and no count.
pub(super) fn names(cell: &str) -> Vec<LineReading<'_>> {
    let mut readings = Vec::new();
    peel(Some(1), cell, &mut readings);
    readings
}

/// The card in `Leader: Name`.
fn after_heading(line: &str) -> Option<&str> {
    let (heading, rest) = line.split_once(": ")?;
    let is_card = rest.contains(char::is_alphabetic)
        && !line.starts_with(is_digit)
        && !is_about_the_deck(line);
    (is_card && is_usual_heading(heading)).then(|| rest.trim_start())
}

fn without_comment(line: &str) -> Option<&str> {
    let start = [" #", "\t#", " //", "\t//", " -- "]
        .iter()
        .filter_map(|mark| line.rfind(mark))
        .max()?;
    Some(line[..start].trim_end())
}

/// `3 Name`, `3x Name`, `x3 Name`, `3,Name`, and both senses of `3 X Wing`.
fn leading_counts(line: &str) -> Vec<(u64, &str)> {
    let start = line.trim_start_matches(['"', '(']);
    let start = start.strip_prefix(is_times).unwrap_or(start);
    let (digits, rest) = start.split_at(start.find(|c| !is_digit(c)).unwrap_or(start.len()));
    let Some(count) = number(digits) else {
        return Vec::new();
    };
    let rest = rest
        .strip_prefix(".0")
        .unwrap_or(rest)
        .trim_start_matches(['"', ')']);
    let is_gap = |c: char| c.is_whitespace() || ",;|".contains(c);
    let plain = rest.strip_prefix(is_gap);
    let times = rest
        .trim_start()
        .strip_prefix(is_times)
        .filter(|name| !name.starts_with(char::is_lowercase));
    // The X of `3 X-Ray` belongs to the name.
    let times = times.filter(|name| plain.is_none() || name.starts_with(is_gap));
    let worded = plain
        .and_then(|rest| rest.split_once(' '))
        .filter(|(word, _)| is_copy_word(word));
    let worded = worded.map(|(_, name)| name.strip_prefix("of ").unwrap_or(name));
    let names = [plain, times, worded]
        .into_iter()
        .flatten()
        .map(|name| name.trim_start_matches(is_gap));
    names
        .filter(|name| !name.is_empty())
        .map(|name| (count, name))
        .collect()
}

/// Adds a reading for each thing that can be taken off `name`.
fn peel<'a>(mut count: Option<u64>, mut name: &'a str, readings: &mut Vec<LineReading<'a>>) {
    let mut code = "";
    for _ in 0..STEPS {
        readings.push(LineReading { count, name, code });
        let before = name;
        if let Some((rest, copies)) = trailing_count(name).filter(|_| count.is_none()) {
            name = rest;
            count = Some(copies);
        } else if let Some(rest) = without_tag(name) {
            name = rest;
        } else if let Some(column) = last_column(name) {
            (name, code) = column;
        } else if let Some((rest, inside)) = set_code(name) {
            name = rest;
            code = inside;
        }
        name = name.trim();
        if name == before || name.is_empty() {
            break;
        }
    }
}

/// `Name x3`, `Name 3x`, `Name (3)`, `Name [3 copies]`, `Name,3`, `Name - 3`.
/// A bare `Name 3` may be another card, so it is not one.
fn trailing_count(text: &str) -> Option<(&str, u64)> {
    let inner = text.trim_end_matches([')', ']', '"']);
    let worded = inner
        .trim_end_matches('.')
        .rsplit_once(' ')
        .filter(|(_, word)| is_copy_word(word));
    let bare = worded
        .map(|(rest, _)| rest)
        .or_else(|| inner.strip_suffix(is_times))
        .unwrap_or(inner);
    let before = bare.trim_end_matches(is_digit);
    let digits = &bare[before.len()..];
    let is_gap = |c: char| c.is_whitespace() || ",;:([\"".contains(c);
    let times_before = before
        .trim_end()
        .strip_suffix(is_times)
        .filter(|name| name.ends_with(is_gap));
    let name = match times_before {
        Some(name) => name,
        None if before.ends_with('×') => before.trim_end_matches('×'),
        None if bare != inner && before.ends_with(is_gap) => {
            before.trim_end().trim_end_matches(['-', '–'])
        }
        // Collector numbers stand in brackets too, but are longer or padded.
        None if digits.len() > 2 || (digits.len() == 2 && digits.starts_with('0')) => return None,
        None if before
            .trim_end_matches([' ', '"'])
            .ends_with(['\t', ',', ';', ':', '(', '[']) =>
        {
            before
        }
        None if [" - ", " – "].iter().any(|dash| before.ends_with(dash)) => {
            before.trim_end_matches([' ', '-', '–'])
        }
        None => return None,
    };
    Some((name.trim_end_matches(is_gap), number(digits)?))
}

/// Without a last `*F*`, `^Have^`, `<foil>`, `PH` or row of dots.
fn without_tag(text: &str) -> Option<&str> {
    let wrapped = || {
        let mut pairs = [(" *", '*'), (" ^", '^'), (" <", '>')].into_iter();
        pairs.find_map(|(open, close)| text.strip_suffix(close)?.rfind(open))
    };
    let dots = || {
        Some(
            text.trim_end_matches(['•', '●', '○', '★', '☆', ',', ';'])
                .len(),
        )
        .filter(|end| *end < text.len())
    };
    let finish = || {
        [" PH", " RH"]
            .iter()
            .find_map(|mark| text.strip_suffix(mark))
            .filter(|rest| rest.ends_with(is_digit))
    };
    wrapped()
        .or_else(dots)
        .or_else(|| finish().map(str::len))
        .map(|end| &text[..end])
}

/// The rest and the last column of `Name|ABC`.
fn last_column(text: &str) -> Option<(&str, &str)> {
    text.rsplit_once(['\t', '|'])
        .filter(|(rest, _)| rest.contains(char::is_alphabetic))
}

/// The rest and the code of `Name (ABC) 12`, `Name [ABC]`, `[ABC] Name` or `Name ABC 12`.
fn set_code(text: &str) -> Option<(&str, &str)> {
    if let Some((code, name)) = text.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return Some((name, code));
    }
    let numbered = text
        .rsplit_once(' ')
        .filter(|(_, last)| last.contains(is_digit) && !last.ends_with([')', ']']));
    // A set and a number in one word, as in `Name BT1-010`.
    let is_both = |last: &str| {
        last.contains('-') && last.starts_with(char::is_uppercase) && last.ends_with(is_digit)
    };
    let is_number = |last: &str| {
        last.strip_prefix('#')
            .is_some_and(|digits| digits.chars().all(is_digit))
    };
    if let Some(split) = numbered
        .filter(|(rest, last)| (is_both(last) || is_number(last)) && !rest.ends_with([')', ']']))
    {
        return Some(split);
    }
    let unnumbered = numbered.map_or(text, |(rest, _)| rest.trim_end());
    if let Some(inside) = unnumbered.strip_suffix([')', ']']) {
        return inside
            .rfind(['(', '['])
            .map(|open| (&text[..open], &text[open + 1..]));
    }
    let (name, code) = numbered.and_then(|_| unnumbered.rsplit_once(' '))?;
    let is_code = (2..=6).contains(&code.len()) && !code.contains(char::is_lowercase);
    // In a line of capitals the last word of a name looks like a code.
    (is_code && name.contains(char::is_lowercase)).then(|| (name, &text[name.len() + 1..]))
}

/// A number too long to hold is still a number, and past any limit.
fn number(digits: &str) -> Option<u64> {
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX))
}

fn is_copy_word(word: &str) -> bool {
    let word = fold(word);
    COPY_WORDS.split(' ').any(|known| known == word)
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}
