//! `{{ parts }}`: tables of what is in the box, taken from the game itself.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::document::{Block, Body, Words};
use crate::base::names::{counted, excerpt, nearest};
use crate::base::problem::{Code, Problem};
use crate::compose::text::Align;
use crate::model::game::{Game, Kind, Set};
use crate::model::words::Dictionary;

/// What a list of parts says that depends on how the game is printed.
#[derive(Default)]
pub(crate) struct Parts {
    /// The ids of the optional boxes that are too large for the paper.
    pub left_out: Vec<String>,
    /// `Some` if the game is one PDF.
    pub pages: Option<PartPages>,
}

/// The pages of a combined PDF that each set is on, by its id.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct PartPages(BTreeMap<String, Vec<RangeInclusive<usize>>>);

impl PartPages {
    /// Pages are added in order.
    pub fn add(&mut self, set: &str, page: usize) {
        let runs = self.0.entry(set.to_owned()).or_default();
        let joined = runs.pop_if(|last| last.end() + 1 == page);
        runs.push(joined.map_or(page, |last| *last.start())..=page);
    }

    /// Such as `1–4, 9`, or a dash for a set that is not in the PDF.
    fn of(&self, set: &str) -> String {
        let run = |run: &RangeInclusive<usize>| match run.start() == run.end() {
            true => run.start().to_string(),
            false => format!("{}–{}", run.start(), run.end()),
        };
        let runs = self.0.get(set);
        runs.map_or("–".into(), |runs| {
            Vec::from_iter(runs.iter().map(run)).join(", ")
        })
    }
}

/// The table, if the block is only `{{ parts }}` or `{{ parts.SET }}`.
pub(super) fn table_for(
    block: &Block,
    game: &Game,
    parts: &Parts,
    dictionary: &Dictionary,
) -> Option<Result<Body, Problem>> {
    let Body::Text { level: 0, words } = &block.body else {
        return None;
    };
    let wanted = words.lone_expression()?;
    let wanted = Some(&*wanted).filter(|wanted| wanted.split('.').next() == Some("parts"))?;
    let printed = || {
        game.sets
            .iter()
            .filter(|set| !matches!(set.kind, Kind::Rules { .. }) && set.copies() > 0)
    };
    let body = match wanted
        .strip_prefix("parts.")
        .and_then(|id| printed().find(|set| set.id == id))
    {
        Some(set) => pieces(set, dictionary),
        None if wanted == "parts" => {
            let pages = parts.pages.as_ref();
            let row = |set: &Set| {
                [
                    set.title.clone(),
                    match game.languages.is_english() {
                        false => set.copies().to_string(),
                        true => counted(set.copies(), set.kind.noun()),
                    },
                    set.measures().replace('x', "×"),
                    match pages {
                        Some(pages) => pages.of(&set.id),
                        None => format!("{}.pdf", game.languages.stem(&set.id)),
                    },
                ]
            };
            let last = if pages.is_some() { "PDF pages" } else { "File" };
            let head = ["Part", "Pieces", "Size", last].map(|word| dictionary.translate(word));
            // A booklet that is alone in its PDF has no pages to point to.
            let is_alone = pages.is_some_and(|pages| pages.0.is_empty());
            let columns = if is_alone { 3 } else { 4 };
            let sets = printed().filter(|set| !parts.left_out.contains(&set.id));
            table(head, sets.map(row), vec![Align::Start; columns])
        }
        None => {
            let known: Vec<String> = printed()
                .map(|set| format!("parts.{}", set.id))
                .chain(["parts".into()])
                .collect();
            let problem = Problem::error(
                Code::UnknownSet,
                format!("there is no parts list `{}`", excerpt(wanted)),
            )
            .at(block.place.clone());
            return Some(Err(problem.suggest(
                nearest(wanted, known.iter().map(String::as_str)),
                "write {{ parts }}, or {{ parts.ID }} with the id of a set",
            )));
        }
    };
    Some(Ok(body))
}

/// Two pieces to a row, reading down, since names are short.
fn pieces(set: &Set, dictionary: &Dictionary) -> Body {
    let all: Vec<[String; 2]> = set
        .pieces
        .iter()
        .filter(|piece| piece.count > 0)
        .map(|piece| [piece.count.to_string(), piece.name.clone()])
        .collect();
    if all.len() < 6 {
        return table(
            ["Count", "Piece"].map(|word| dictionary.translate(word)),
            all.into_iter(),
            vec![Align::Right, Align::Start],
        );
    }
    let (left, right) = all.split_at(all.len().div_ceil(2));
    let row = |(index, [count, name]): (usize, &[String; 2])| {
        let [other_count, other_name] = right.get(index).cloned().unwrap_or_default();
        [count.clone(), name.clone(), other_count, other_name]
    };
    table(
        ["Count", "Piece", "Count", "Piece"].map(|word| dictionary.translate(word)),
        left.iter().enumerate().map(row),
        [Align::Right, Align::Start].repeat(2),
    )
}

fn table<const N: usize>(
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    aligns: Vec<Align>,
) -> Body {
    let columns = aligns.len();
    Body::Table {
        aligns,
        rows: std::iter::once(head.map(str::to_owned))
            .chain(rows)
            .map(|row| row.into_iter().take(columns).map(Words::plain).collect())
            .collect(),
    }
}
