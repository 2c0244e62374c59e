//! A deck list, as players paste it or a deck program saves it, to the cards that it names.

mod codes;
mod deck_file;
mod line;
mod lines;
mod marks;
mod misplaced;
mod numbering;
mod rewrite;
mod strays;

use std::sync::Arc;

use self::codes::CodeIndex;
use self::deck_file::Slot;
use self::line::LineReading;
use self::lines::{ListLine, lines};
pub(super) use self::misplaced::{is_deck_file, refuse_as_source, with_list_apart};
pub(super) use self::rewrite::{ListWriter, append_name};
pub(crate) use self::strays::ListKind;
pub(super) use self::strays::count_first;
use self::strays::{Standing, Stray};
use super::card::SourceCard;
use super::index::{CardIndex, Strictness};
use super::options::ProxyOptions;
use crate::assets::files::Store;
use crate::base::problem::{Code, Place, Problem, Source};
use crate::base::{encoding, limits};
use crate::load::spreadsheet::listed_cards;

/// One line's wish.
#[derive(Debug)]
pub(super) struct ListEntry {
    /// Every card that the name may mean, the likeliest first. Never empty.
    pub cards: Vec<usize>,
    pub count: u32,
    pub place: Place,
}

/// The list of the cards to print, if there is one.
pub(super) fn wanted(
    store: &Store,
    options: &ProxyOptions,
) -> Option<Result<Arc<Source>, Problem>> {
    let file = options.list.as_ref().map(|path| store.entry(path).text());
    let written = options.written_list.clone().map(Ok);
    file.or(written).or_else(|| {
        let text = encoding::decode(options.pasted.as_ref()?).text;
        Some(Ok(Source::new("pasted list", text)))
    })
}

/// The list of the copies to leave out, if there is one.
pub(super) fn owned(store: &Store, options: &ProxyOptions) -> Option<Result<Arc<Source>, Problem>> {
    let file = options.except.as_ref().map(|path| store.entry(path).text());
    file.or(options.written_except.clone().map(Ok))
}

/// Every name or code that [`read_deck_file`] or [`read`] might look up.
pub(super) fn mentions(source: &Arc<Source>) -> Vec<String> {
    if let Some(deck) = deck_file::read(source) {
        let slots = deck.map(|deck| deck.slots).unwrap_or_default();
        let names = slots
            .iter()
            .flat_map(|slot| [&*slot.name, front_half(&slot.name)]);
        let names = names
            .flat_map(line::names)
            .map(|reading| reading.name.to_owned());
        return names
            .chain(slots.iter().flat_map(codes::spellings))
            .collect();
    }
    if not_a_list(source).is_some() {
        return Vec::new();
    }
    let texts: Vec<String> = match listed_cards(source, &mut Vec::new()) {
        Some(rows) => rows
            .iter()
            .map(|row| marks::without_links(&row.name).into())
            .collect(),
        None => lines(source).map(|line| line.text.into()).collect(),
    };
    let readings = texts
        .iter()
        .flat_map(|text| [line::readings(text), line::names(text)]);
    let names = readings.flatten().map(|reading| reading.name.to_owned());
    names.chain(texts.iter().cloned()).collect()
}

/// What a list of any form asks for.
pub(super) fn entries(
    source: &Arc<Source>,
    cards: &[SourceCard],
    index: &CardIndex,
    kind: ListKind,
    problems: &mut Vec<Problem>,
) -> Vec<ListEntry> {
    read_deck_file(source, cards, index, kind, problems)
        .unwrap_or_else(|| read(source, index, kind, problems))
}

/// Whether the text is the sound file of a deck program.
pub(super) fn is_deck(text: &str) -> bool {
    deck_file::read(&Source::new("", text)).is_some_and(|deck| deck.is_ok())
}

/// `None` unless the text is the file of a deck program.
pub(super) fn read_deck_file(
    source: &Arc<Source>,
    cards: &[SourceCard],
    index: &CardIndex,
    kind: ListKind,
    problems: &mut Vec<Problem>,
) -> Option<Vec<ListEntry>> {
    let deck = match deck_file::read(source)? {
        Ok(deck) => deck,
        Err(problem) => {
            problems.push(problem);
            return Some(Vec::new());
        }
    };
    problems.extend(deck.problems);
    let codes = CodeIndex::new(cards);
    let mut entries = Vec::new();
    let mut strays = Vec::new();
    let mut unknown_codes = Vec::new();
    for slot in deck.slots.into_iter().filter(|slot| slot.count > 0) {
        match find_slot(&slot, &codes, index) {
            Some(cards) => entries.push(ListEntry {
                cards,
                count: slot.count,
                place: slot.place,
            }),
            None if slot.name.is_empty() => unknown_codes.push(slot),
            None => strays.push(Stray {
                text: slot.name,
                place: slot.place,
                standing: Standing::InADeckFile,
            }),
        }
    }
    strays::report(strays, index, kind, problems);
    codes.report(&unknown_codes, kind, problems);
    Some(entries)
}

/// By its code if a source has that, and otherwise by its name.
fn find_slot(slot: &Slot, codes: &CodeIndex, index: &CardIndex) -> Option<Vec<usize>> {
    let coded = slot.code.as_ref().and_then(|code| codes.find(code));
    let named = || {
        let names = [&*slot.name, front_half(&slot.name)].into_iter();
        let mut names = names.filter(|name| !name.is_empty());
        names.find_map(|name| find_cell(name, &slot.printing, index))
    };
    coded.or_else(named)
}

/// A source may know a card with two faces by its front alone.
fn front_half(name: &str) -> &str {
    name.split(" // ").next().unwrap_or(name)
}

/// For a list of lines, or a table.
pub(super) fn read(
    source: &Arc<Source>,
    index: &CardIndex,
    kind: ListKind,
    problems: &mut Vec<Problem>,
) -> Vec<ListEntry> {
    if let Some(problem) = not_a_list(source) {
        problems.push(problem);
        return Vec::new();
    }
    let mut entries = Vec::new();
    let mut strays = Vec::new();
    match listed_cards(source, problems) {
        Some(rows) => {
            for row in rows {
                let count = if kind == ListKind::Owned {
                    row.owned
                } else {
                    row.count
                };
                match find_cell(&row.name, &row.printing, index) {
                    Some(cards) => entries.push(ListEntry {
                        cards,
                        count,
                        place: row.place,
                    }),
                    None if count == 0 && kind == ListKind::Owned => {}
                    None => strays.push(Stray {
                        text: row.name,
                        place: row.place,
                        standing: Standing::LikeACard,
                    }),
                }
            }
        }
        None => (entries, strays) = read_lines(source, index, kind, problems),
    }
    strays::report(strays, index, kind, problems);
    entries
}

fn read_lines(
    source: &Arc<Source>,
    index: &CardIndex,
    kind: ListKind,
    problems: &mut Vec<Problem>,
) -> (Vec<ListEntry>, Vec<Stray>) {
    let mut entries = Vec::new();
    let mut strays = Vec::new();
    let mut with_counts = 0;
    let mut has_tallies = false;
    let lines: Vec<ListLine> = lines(source).collect();
    let found: Vec<_> = lines.iter().map(|line| find(&line.text, index)).collect();
    let has_own_count = |(line, found): (&ListLine, &Option<(LineReading, _)>)| {
        marks::numbered(&line.text).is_some()
            && found
                .as_ref()
                .is_some_and(|(reading, _)| reading.count.is_some())
    };
    let numbers_are_counts =
        !lines.iter().zip(&found).any(has_own_count) && numbering::gives_counts(&lines, problems);
    for (line, mut found) in lines.iter().zip(found) {
        let text = &*line.text;
        let place = line.place.clone();
        if let Some((reading, _)) = found
            .as_mut()
            .filter(|(reading, _)| numbers_are_counts && reading.name != text)
        {
            reading.count = reading
                .count
                .or(marks::numbered(text).map(|(number, _)| number));
        }
        match found {
            _ if kind == ListKind::Owned && marks::is_unticked(text) => {}
            Some((
                LineReading {
                    count: Some(count), ..
                },
                _,
            )) if count > limits::COUNT.into() => problems.push(
                Problem::error(Code::PastLimit, "this count is past the limit")
                    .at(place)
                    .help(format!("one card can have up to {} copies", limits::COUNT)),
            ),
            Some(_) if line::has_rival_counts(text) => problems.push(
                Problem::error(
                    Code::CountAmbiguous,
                    "this line has several numbers, and any of them could be the count",
                )
                .at(place)
                .help(
                    "start the list with a row of headers, such as Name and Count, or keep only \
                     those columns",
                ),
            ),
            Some((reading, cards)) => {
                with_counts += usize::from(line::starts_with_count(text));
                has_tallies |= reading.name != text && line::tallied_heading(text).is_some();
                entries.push(ListEntry {
                    cards,
                    count: reading.count.unwrap_or(1) as u32,
                    place,
                });
            }
            None if line::is_remark(text) => {}
            None => strays.push(line),
        }
    }
    // A deck builder gives every card a count, but for a leader or two.
    let is_counted = with_counts >= 3 && with_counts * 4 >= entries.len() * 3;
    let stray = |line: &ListLine| {
        let text = &*line.text;
        let has_count = line::readings(text)
            .iter()
            .any(|reading| reading.count.is_some())
            || (numbers_are_counts && marks::numbered(text).is_some());
        // Among counted cards, other words before a link say where the list is from.
        let is_credit =
            with_counts > 0 && !has_count && line.typed.starts_with(char::is_alphabetic);
        let standing = if has_tallies && line::tallied_heading(text).is_some() {
            Standing::LikeACard
        } else if is_counted && line.opens_paragraph && !has_count {
            Standing::LikeAHeading
        } else {
            Standing::Unclear
        };
        Stray {
            text: if is_credit { line.typed } else { text }.to_owned(),
            place: line.place.clone(),
            standing,
        }
    };
    (entries, strays.into_iter().map(stray).collect())
}

pub(super) fn not_a_list(source: &Source) -> Option<Problem> {
    let is_document = ["{\\rtf", "%PDF", "PK\u{3}"]
        .iter()
        .any(|start| source.text.starts_with(start));
    let problem = if is_document || source.text.contains('\0') {
        Problem::error(Code::NotAList, format!("{} is not plain text", source.name)).help(
            "paste the list into a .txt file, with one card on each line, such as `3 Rusty Key`",
        )
    } else if source
        .text
        .split(['\n', '\r'])
        .filter(|line| !line.is_empty())
        .count()
        > limits::ROWS
    {
        Problem::error(
            Code::PastLimit,
            format!(
                "{} has more lines than the limit of {}",
                source.name,
                limits::ROWS
            ),
        )
        .help("split it into several lists")
    } else {
        return None;
    };
    Some(problem.at(Place::File(source.name.as_str().into())))
}

/// A name as it is printed beats one that only matches loosely: `1 1` is one `1` before it is an
/// `11`.
fn find<'a>(text: &'a str, index: &CardIndex) -> Option<(LineReading<'a>, Vec<usize>)> {
    let look_up = |reading: LineReading<'a>, strictness| {
        Some((reading, index.find(reading.name, reading.code, strictness)))
            .filter(|(_, cards)| !cards.is_empty())
    };
    let exactly = |reading: &LineReading<'a>| look_up(*reading, Strictness::Exact);
    let readings = line::readings(text);
    let whole = exactly(&LineReading {
        count: None,
        name: text,
        code: "",
    });
    if whole.is_some() || line::is_remark(text) {
        return whole.or_else(|| readings.iter().find_map(exactly));
    }
    let loose = readings
        .iter()
        .find_map(|reading| look_up(*reading, Strictness::Loose))?;
    // Only the count is reconsidered, since `old map [torn]` must not fall back from
    // `Old Map (Torn)` to `Old Map`.
    let mut recounted = readings
        .iter()
        .filter(|reading| loose.0.name == text && text.ends_with(reading.name));
    recounted.find_map(exactly).or(Some(loose))
}

/// The cards that a table's cell names, whatever a shop has added to the name in brackets.
fn find_cell(name: &str, printing: &str, index: &CardIndex) -> Option<Vec<usize>> {
    let name = marks::without_links(name);
    let look_up = |reading: LineReading| {
        index.find(
            reading.name,
            if printing.is_empty() {
                reading.code
            } else {
                printing
            },
            Strictness::Loose,
        )
    };
    line::names(&name)
        .into_iter()
        .map(look_up)
        .find(|cards| !cards.is_empty())
}

#[cfg(test)]
mod tests;
