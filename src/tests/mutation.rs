//! Small changes to a sample, of the kinds that slips and other programs make.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::{Index, select};

const NUMBERS: &str = "0¦1¦2¦3¦7¦9¦50¦255¦-1¦0.5¦0.001¦007¦1e9¦1e39¦65536¦2147483647¦4294967295¦\
                       4294967296¦9223372036854775807¦18446744073709551615";
const WORDS: &str =
    "¦ ¦none¦true¦false¦name¦count¦NaN¦inf¦É¦İß¦火¦שלום¦e\u{301}¦\u{a0}¦😀¦con¦..¦*";
const SIGNS: &str = "\"¦'¦\\¦/¦,¦;¦:¦.¦=¦-¦+¦#¦%¦&¦|¦!¦(¦)¦[¦]¦{¦}¦<¦>¦{{¦}}¦[[¦]]¦\n¦\r\n¦\t¦é";
/// For the right side of a `=` in TOML.
const TOML_VALUES: &str = "''¦0¦-1¦1.5¦nan¦true¦false¦[]¦['']¦[[]]¦[1, 'a']¦{}¦{ a = 1 }¦[{}]¦\
                           2020-01-01¦'{{ name }}'¦'1..3'¦'3 mm'¦'3000 mm'¦'3 x 3000 mm'";

/// One of `words`, which are parted by `¦`.
pub(crate) fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> + Clone {
    select(Vec::from_iter(words.split('¦')))
}

/// A few of them, end to end.
pub(crate) fn pieced_from(words: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(one_of(words), 0..=most).prop_map(|parts| parts.concat())
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Number,
    Word,
    /// What is between two quotation marks.
    Quoted,
    /// What follows ` = `, to the end of its line.
    Value,
    AddSign,
    DropPart,
    DropLine,
    CopyLine,
    CutShort,
}

/// `sample` with up to four changes. `words`, parted by `¦`, mean something to its reader.
pub(crate) fn mutated(sample: &str, words: &'static str) -> BoxedStrategy<String> {
    let change = prop_oneof![
        8 => Just(Change::Number),
        6 => Just(Change::Word),
        8 => Just(Change::Quoted),
        4 => Just(Change::Value),
        3 => Just(Change::AddSign),
        2 => Just(Change::DropPart),
        5 => Just(Change::DropLine),
        3 => Just(Change::CopyLine),
        1 => Just(Change::CutShort),
    ];
    let sample = sample.to_owned();
    let changes = prop::collection::vec((change, any::<[Index; 3]>()), 1..=4);
    let apply = move |changes: Vec<(Change, [Index; 3])>| {
        let mut text = sample.clone();
        for (change, choices) in changes {
            if let Some((span, new)) = edit(&text, change, choices, words) {
                text.replace_range(span, &new);
            }
        }
        text
    };
    changes.prop_map(apply).boxed()
}

/// The same half of the time, for one of several files that are read together.
pub(crate) fn perhaps_mutated(sample: &str, words: &'static str) -> BoxedStrategy<String> {
    prop_oneof![Just(sample.to_owned()), mutated(sample, words)].boxed()
}

/// `sample` with a few bytes changed, and perhaps without its end.
pub(crate) fn damaged(sample: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![any::<u8>(), select(&[0, 1, 0x7f, 0xff][..])];
    let changes = prop::collection::vec((any::<Index>(), byte), 1..5);
    let end = prop::option::weighted(0.05, any::<Index>());
    (changes, end).prop_map(move |(changes, end)| {
        let mut bytes = sample.clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(end.map_or(usize::MAX, |end| end.index(bytes.len())));
        bytes
    })
}

/// The part of `text` to replace and what replaces it, unless `text` has no part of that kind.
fn edit(
    text: &str,
    change: Change,
    [place, source, choice]: [Index; 3],
    words: &str,
) -> Option<(Range<usize>, String)> {
    let spans = spans(text, change);
    let pick = |index: Index| (!spans.is_empty()).then(|| spans[index.index(spans.len())].clone());
    let span = pick(place)?;
    let other = &text[pick(choice)?];
    let among = |list: &str| choice.get(&Vec::from_iter(list.split('¦'))).to_string();
    let new = match (change, source.index(4)) {
        (Change::Word | Change::Quoted | Change::Value, 0) => other.to_owned(),
        (Change::Word | Change::Quoted, 1) => among(WORDS),
        (Change::Word | Change::Quoted, _) => among(words),
        (Change::Value, _) => among(TOML_VALUES),
        (Change::Number, _) => among(NUMBERS),
        (Change::AddSign, 0) => among(words) + &text[span.clone()],
        (Change::AddSign, _) => among(SIGNS) + &text[span.clone()],
        (Change::CopyLine, _) => [other, &text[span.clone()]].concat(),
        (Change::DropPart | Change::DropLine, _) => String::new(),
        (Change::CutShort, _) => return Some((span.start..text.len(), String::new())),
    };
    Some((span, new))
}

/// The parts of `text` that such a change can be made to.
fn spans(text: &str, change: Change) -> Vec<Range<usize>> {
    let parts: Vec<&str> = match change {
        Change::Number => text.split(|c: char| !c.is_ascii_digit()).collect(),
        Change::Word => text
            .split(|c: char| !c.is_alphabetic() && c != '_')
            .collect(),
        Change::Quoted => text.split('"').skip(1).step_by(2).collect(),
        Change::Value => {
            let values = text.lines().filter_map(|line| line.split_once(" = "));
            values.map(|(_, value)| value).collect()
        }
        Change::DropLine | Change::CopyLine => text.split_inclusive('\n').collect(),
        Change::AddSign | Change::DropPart | Change::CutShort => text
            .split_inclusive(|c: char| !c.is_alphanumeric())
            .collect(),
    };
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let filled = parts.into_iter().filter(|part| !part.is_empty());
    filled.map(span).collect()
}
