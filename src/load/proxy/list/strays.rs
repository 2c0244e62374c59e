//! Tells headings from mistakes, among the lines that name no card.

use super::line;
use crate::base::names::{counted, excerpt, some_of};
use crate::base::problem::{Advice, Code, Place, Problem, hint};
use crate::load::proxy::index::{CardIndex, Strictness};

/// Unknown names that get a message each. A list with more is the wrong list, and suggestions are
/// slow.
pub(super) const MESSAGES: usize = 100;

pub(super) struct Stray {
    pub text: String,
    pub place: Place,
    pub standing: Standing,
}

/// What the rest of the list says of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    /// A deck program has saved it as the name of a card.
    InADeckFile,
    /// It is written just as the list's cards are.
    LikeACard,
    /// It has no count and opens a paragraph, in a list whose cards have counts.
    LikeAHeading,
    Unclear,
}

pub(super) fn report(
    strays: Vec<Stray>,
    index: &CardIndex,
    kind: ListKind,
    problems: &mut Vec<Problem>,
) {
    let mut mistakes = Vec::new();
    let mut passed_over = Vec::new();
    let mut is_guess = false;
    for (
        number,
        Stray {
            text,
            place,
            standing,
        },
    ) in strays.into_iter().enumerate()
    {
        let is_saved = standing == Standing::InADeckFile;
        let is_name = is_saved || matches!(place, Place::Cell { .. });
        let readings = if is_name {
            line::names(&text)
        } else {
            line::readings(&text)
        };
        let name = readings.last().map_or(&*text, |reading| reading.name);
        let tallied = line::tallied_heading(&text);
        let is_usual = line::is_usual_heading(&text) || index.is_type(tallied.unwrap_or(&text));
        if is_usual && !text.starts_with(|c: char| c.is_ascii_digit()) && !is_name {
            continue;
        }
        let searched = mistakes.len() < MESSAGES && number < 10 * MESSAGES;
        let nearest = searched.then(|| index.nearest(name)).flatten();
        let suggestion = nearest.or_else(|| searched.then(|| index.containing(name)).flatten());
        let is_heading = standing != Standing::LikeACard
            && !is_saved
            && (is_usual || tallied.is_some() || line::is_about_the_deck(&text));
        let may_be_heading = standing == Standing::LikeAHeading && suggestion.is_none();
        if nearest.is_none() && (kind == ListKind::Owned || is_heading || may_be_heading) {
            is_guess |= !is_heading;
            passed_over.push((text, place));
            continue;
        }
        let problem = Problem::error(
            Code::UnknownPiece,
            format!("there is no card called `{}`", excerpt(name)),
        )
        .about(name)
        .at(place);
        mistakes.push(match count_first(name, index) {
            _ if is_saved => problem.suggest(
                suggestion,
                hint![
                    "check that ",
                    Advice::option("from"),
                    " names the right cards"
                ],
            ),
            Some(line) => problem.help(format!("if the number is the count, write `{line}`")),
            None => problem.suggest(
                suggestion,
                hint![
                    "check the spelling and the ",
                    Advice::option("from"),
                    "; if the line is not a card, start it with #"
                ],
            ),
        });
    }
    let more = mistakes.len().saturating_sub(MESSAGES);
    problems.extend(mistakes.into_iter().take(MESSAGES));
    if more > 0 {
        let message = format!(
            "the list has {} that no card has",
            counted(more, "more name")
        );
        problems.push(Problem::error(Code::UnknownPiece, message).help(hint![
            "check that ",
            Advice::option("from"),
            " names the right cards"
        ]));
    }
    if let Some((_, first)) = passed_over.first() {
        let lines = some_of(passed_over.iter().map(|(text, _)| &**text));
        let headings = format!("taken as headings, not cards: {lines}");
        let problem = match kind {
            ListKind::Wanted if is_guess => Problem::warning(Code::LinePassedOver, headings)
                .help("no card has such a name; start a heading with #, and a card with its count"),
            ListKind::Wanted => Problem::note(Code::LinePassedOver, headings),
            ListKind::Owned => Problem::warning(
                Code::LinePassedOver,
                format!("not among these cards, so nothing is left out for {lines}"),
            )
            .help("check the spelling, unless they are from another set"),
        };
        problems.push(problem.at(first.clone()));
    }
}

/// `Power 3` as `3 Power`, if there is such a card.
pub(in crate::load::proxy) fn count_first(text: &str, index: &CardIndex) -> Option<String> {
    let (name, count) = text.rsplit_once(' ')?;
    let is_count =
        count.parse::<u8>().is_ok() && !index.find(name, "", Strictness::Loose).is_empty();
    is_count.then(|| format!("{count} {}", excerpt(name)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListKind {
    Wanted,
    /// May be a whole collection, so a name that is like no card's is no mistake.
    Owned,
}
