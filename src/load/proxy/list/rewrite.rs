//! Changes to a list that leave the rest of it as it was typed.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::codes::{self, CodeIndex};
use super::strays::ListKind;
use super::{deck_file, find, find_cell, find_slot, marks, read};
use crate::base::problem::{Code, Place, Problem, Source};
use crate::load::proxy::card::SourceCard;
use crate::load::proxy::index::CardIndex;
use crate::load::spreadsheet::listed_cards;

pub(crate) struct ListWriter<'a> {
    pub cards: &'a [SourceCard],
    pub index: &'a CardIndex,
    pub kind: ListKind,
}

impl ListWriter<'_> {
    /// The plainest line that is read as so many of just that card.
    pub fn line(&self, card: usize, count: u32) -> String {
        let names = self.cards[card].names();
        let name = &names.name;
        let coded = names.codes.iter().map(|code| format!("{name} ({code})"));
        let spellings = std::iter::once(name.clone())
            .chain(coded)
            .chain(names.aliases);
        let lines = spellings.flat_map(|name| [" ", "x "].map(|gap| written(count, gap, &name)));
        let mut second_best = None;
        for line in lines {
            let found = find(&line, self.index);
            let found = found.filter(|(reading, _)| reading.count == Some(count.into()));
            match found.map(|(_, cards)| cards).as_deref() {
                Some([only]) if *only == card => return line,
                Some([first, ..]) if *first == card => _ = second_best.get_or_insert(line),
                _ => {}
            }
        }
        second_best.unwrap_or_else(|| written(count, " ", name))
    }

    /// A table or a deck program's file as one card on each line, unknown ones too. It is
    /// refused if a row cannot be read, since that card would be lost.
    pub fn as_lines(&self, source: Arc<Source>) -> Result<Arc<Source>, Problem> {
        let line = |found: Option<Vec<usize>>, count: u32, name: &str| match found {
            _ if count == 0 => String::new(),
            Some(cards) => self.line(cards[0], count) + "\n",
            None => written(count, " ", name) + "\n",
        };
        let mut problems = Vec::new();
        let text: String = if let Some(deck) = deck_file::read(&source) {
            let deck = deck?;
            problems = deck.problems;
            let codes = CodeIndex::new(self.cards);
            let lines = deck.slots.into_iter().map(|slot| {
                let name = Some(&*slot.name).filter(|name| !name.is_empty());
                let found = find_slot(&slot, &codes, self.index);
                line(found, slot.count, name.unwrap_or(codes::code_of(&slot)))
            });
            lines.collect()
        } else if let Some(rows) = listed_cards(&source, &mut problems) {
            let lines = rows.into_iter().map(|row| {
                let count = match self.kind {
                    ListKind::Owned => row.owned,
                    ListKind::Wanted => row.count,
                };
                line(
                    find_cell(&row.name, &row.printing, self.index),
                    count,
                    &row.name,
                )
            });
            lines.collect()
        } else {
            return Ok(source);
        };
        match problems.into_iter().find(Problem::is_error) {
            Some(error) => Err(error),
            None => Ok(Source::new(source.name.as_str(), text)),
        }
    }

    /// A list of lines, with so many of each of those cards.
    pub fn with_counts(&self, list: &Arc<Source>, mut counts: BTreeMap<usize, u32>) -> String {
        let mut edits = Vec::new();
        for entry in read(list, self.index, self.kind, &mut Vec::new()) {
            let Place::Text(_, span) = entry.place else {
                continue;
            };
            let card = entry.cards[0];
            match counts.get_mut(&card).map(std::mem::take) {
                Some(0) => edits.push((whole_line(&list.text, span), String::new())),
                Some(count) => edits.push((span, self.line(card, count))),
                // With a gap among them, the numbers of the lines would be read as counts.
                None if marks::numbered(&list.text[span.clone()]).is_some() => {
                    edits.push((span, self.line(card, entry.count)));
                }
                None => {}
            }
        }
        let mut text = edited(&list.text, edits);
        for (card, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            append(&mut text, &self.line(card, count));
        }
        text
    }

    /// A list of lines, with each unknown name spelt as given, or with none made a comment.
    pub fn mended(&self, list: &Arc<Source>, names: &BTreeMap<String, Option<String>>) -> String {
        let mut problems = Vec::new();
        read(list, self.index, self.kind, &mut problems);
        let edit = |problem: &Problem| {
            let (Code::UnknownPiece, Place::Text(_, span)) = (problem.0.code, &problem.0.place)
            else {
                return None;
            };
            let (name, meant) = names.get_key_value(problem.0.subject.as_ref()?)?;
            let line = &list.text[span.clone()];
            let new = match meant {
                Some(meant) => {
                    let (before, after) = line.split_once(name.as_str())?;
                    [before, &on_one_line(meant), after].concat()
                }
                None => format!("# {line}"),
            };
            Some((span.clone(), new))
        };
        edited(&list.text, problems.iter().filter_map(edit).collect())
    }
}

/// For a card that is known only by its name.
pub(crate) fn append_name(text: &mut String, count: u32, name: &str) {
    append(text, &written(count, " ", name));
}

fn append(text: &mut String, line: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    text.extend([line, "\n"]);
}

fn written(count: u32, gap: &str, name: &str) -> String {
    format!("{count}{gap}{}", on_one_line(name))
}

fn on_one_line(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// With the spaces round it and its line end.
fn whole_line(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].trim_end_matches([' ', '\t']).len();
    let rest = text[span.end..].trim_start_matches([' ', '\t']);
    let rest = rest.strip_prefix('\r').unwrap_or(rest);
    start..text.len() - rest.strip_prefix('\n').unwrap_or(rest).len()
}

/// The `edits` are in order, and do not overlap.
fn edited(text: &str, edits: Vec<(Range<usize>, String)>) -> String {
    let mut new = String::new();
    let mut done = 0;
    for (span, words) in edits {
        new.extend([&text[done..span.start.max(done)], &words]);
        done = span.end;
    }
    new + &text[done..]
}
