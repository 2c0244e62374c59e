//! The game's own words in a booklet: fields, references, keywords and the glossary's table.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::document::{Block, Body, Words};
use super::page_of::{self, HeadingPages};
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Code, Place, Problem, Severity};
use crate::compose::template::Pattern;
use crate::compose::template::bindings::Bindings;
use crate::compose::text::markup::{self, Emphasis, Marked};
use crate::compose::text::{Align, terms};
use crate::model::expression::{self, ANY_NUMBER};
use crate::model::game::Game;
use crate::model::references::{self, PieceFinder, Quoted};
use crate::model::words::Wording;

/// What a paragraph of its own can ask for, besides a field.
const LISTS: [&str; 3] = ["contents", "glossary", "parts"];

pub(super) struct TextFiller<'a> {
    game: &'a Game,
    wording: &'a Wording,
    bindings: Arc<Bindings>,
    finder: OnceLock<PieceFinder<'a>>,
    /// `None` until the booklet has been set once.
    headings: Option<&'a HeadingPages>,
    pub names_pages: bool,
    /// The fields that the text has read.
    pub names_read: BTreeSet<String>,
    pub problems: Vec<Problem>,
}

impl<'a> TextFiller<'a> {
    pub fn new(
        game: &'a Game,
        wording: &'a Wording,
        bindings: Arc<Bindings>,
        headings: Option<&'a HeadingPages>,
    ) -> Self {
        Self {
            game,
            wording,
            bindings,
            finder: OnceLock::new(),
            headings,
            names_pages: false,
            names_read: BTreeSet::new(),
            problems: Vec::new(),
        }
    }

    /// Fills in each `{{ }}` and `[[ ]]`, and styles the glossary's terms.
    pub fn fill_in(&mut self, block: &mut Block) {
        let place = &block.place;
        match &mut block.body {
            Body::Text { level: 0, words }
                if words.lone_expression().as_deref() == Some("glossary") =>
            {
                block.body = self.glossary(place);
            }
            Body::Text { level, words } => {
                let is_lone = *level == 0
                    && words
                        .lone_expression()
                        .is_some_and(|inside| !inside.contains("}}"));
                let earlier = self.problems.len();
                self.words(words, *level == 0, place);
                // A whole table may be missing from the page.
                for problem in self.problems[earlier..].iter_mut().filter(|_| is_lone) {
                    problem.0.severity = Severity::Error;
                }
            }
            Body::Figures(figures) => {
                for figure in figures {
                    self.words(&mut figure.caption, true, place);
                }
            }
            Body::Beside(figure) => self.words(&mut figure.caption, true, place),
            Body::Table { rows, .. } => {
                for cell in rows.iter_mut().flatten() {
                    self.words(cell, true, place);
                }
            }
            Body::Contents { .. } | Body::PageBreak => {}
        }
    }

    fn words(&mut self, words: &mut Words, has_keywords: bool, place: &Place) {
        let mut filled = Vec::new();
        for (part, emphasis, is_code) in std::mem::take(&mut words.0) {
            match part {
                Marked::Text(text) if !is_code => {
                    let parts = self.text(&text, emphasis, place);
                    filled.extend(self.styled(parts, has_keywords).0);
                }
                other => filled.push((other, emphasis, is_code)),
            }
        }
        words.0 = filled;
    }

    fn text(&mut self, text: &str, emphasis: Emphasis, place: &Place) -> Vec<(Marked, Emphasis)> {
        let mut values = Vec::new();
        let mut from = 0;
        while let Some(start) = text[from..].find("{{").map(|at| from + at)
            && let Some(length) = text[start..].find("}}")
        {
            from = start + length + 2;
            values.extend(
                self.field(&text[start..from], place)
                    .map(|value| (start..from, value)),
            );
        }
        let references = self.game.has_references.then(|| references::in_text(text));
        for (span, reference) in references.into_iter().flatten() {
            let value = reference.map_or(Some(String::new()), |words| self.quote(words, place));
            values.extend(value.map(|value| (span, value)));
        }
        values.sort_by_key(|(span, _)| span.start);

        // Values join the words round them, so that `Ward {{ most }}` is one keyword.
        let mut parts: Vec<(Marked, Emphasis)> = Vec::new();
        let mut add = |part: Marked, own: Emphasis| match (parts.last_mut(), part) {
            (Some((Marked::Text(last), same)), Marked::Text(more)) if *same == own => {
                *last += &more
            }
            (_, part) => parts.push((part, own)),
        };
        let mut from = 0;
        for (span, value) in values {
            let Some(before) = text.get(from..span.start) else {
                continue;
            };
            add(Marked::Text(before.into()), emphasis);
            for (part, own) in markup::parse(&value) {
                add(part, own.inside(emphasis));
            }
            from = span.end;
        }
        add(Marked::Text(text[from..].into()), emphasis);
        parts
    }

    /// `None` leaves it to be printed as it is typed.
    fn field(&mut self, source: &str, place: &Place) -> Option<String> {
        // Markdown has curled the quotation marks.
        let straight = source.replace(['‘', '’'], "'").replace(['“', '”'], "\"");
        if let Some(heading) = page_of::asked(&straight) {
            self.names_pages = true;
            let page = self.headings.map_or(Ok(1), |pages| pages.page(heading));
            let report = |problem: Problem| self.problems.push(problem.at(place.clone()));
            return page.map(|page| page.to_string()).map_err(report).ok();
        }
        let printed = Pattern::new(&straight).and_then(|pattern| {
            self.names_read
                .extend(pattern.names().map(|name| name.to_string()));
            pattern.print(&self.bindings, place).map_err(|fault| {
                let Some(name) = pattern.names().find_map(|name| self.bindings.missing(name))
                else {
                    return fault.problem;
                };
                if LISTS.contains(&&*name) {
                    let message = format!("`{name}` is a list, which cannot go here");
                    return Problem::error(Code::MissingField, message).help(format!(
                        "write just `{{{{ {name} }}}}`, with a blank line above it and below it"
                    ));
                }
                let known = self.bindings.names().into_iter().chain(LISTS);
                let message = format!("there is no field `{}` to put here", excerpt(&name));
                Problem::error(Code::MissingField, message).suggest(
                    nearest(&name, known.filter(|name| !name.starts_with('\0'))),
                    "add it under `[fields]` in game.toml; to print the braces, put them between \
                     backticks",
                )
            })
        });
        let report = |mut problem: Problem| {
            problem.0.severity = Severity::Warning;
            self.problems.push(problem.at(place.clone()));
        };
        printed.map_err(report).ok()
    }

    fn quote(&mut self, reference: &str, place: &Place) -> Option<String> {
        let sets = &self.game.sets;
        let finder = self
            .finder
            .get_or_init(|| PieceFinder::new(sets, &self.wording.fields));
        match finder.find(reference, None) {
            Ok(Quoted::Name((set, index))) => Some(sets[set].pieces[index].name.clone()),
            Ok(Quoted::Field(_, field) | Quoted::OfGame(field)) => Some(field.text()),
            Err(problem) => {
                self.problems.push(problem.at(place.clone()));
                None
            }
        }
    }

    fn styled(&self, parts: Vec<(Marked, Emphasis)>, has_keywords: bool) -> Words {
        let glossary = &self.wording.glossary;
        let mut mentions = Vec::new();
        let style = |(part, emphasis)| match part {
            Marked::Text(text) if !glossary.is_empty() => terms::styled(
                &text,
                emphasis,
                glossary,
                has_keywords.then_some(&mut mentions),
            ),
            other => vec![(other, emphasis)],
        };
        let parts = parts.into_iter().flat_map(style);
        Words(
            parts
                .map(|(part, emphasis)| (part, emphasis, false))
                .collect(),
        )
    }

    /// The keywords by name, and then the symbols, each with its reminder.
    fn glossary(&mut self, place: &Place) -> Body {
        let wording = self.wording;
        let mut entries = Vec::new();
        for keyword in &wording.glossary.keywords {
            let fill = |number| expression::reminder(&keyword.reminder, number, wording).ok();
            let term = match fill("1") == fill(ANY_NUMBER) {
                true => keyword.name.clone(),
                false => format!("{} {ANY_NUMBER}", keyword.name),
            };
            entries.push((term, fill(ANY_NUMBER).unwrap_or_default()));
        }
        entries.sort_by_cached_key(|(term, _)| fold(term));
        let symbols = wording.glossary.symbols.iter();
        entries.extend(symbols.map(|symbol| (symbol.typed.clone(), symbol.reminder.clone())));
        entries.retain(|(_, meaning)| !meaning.is_empty());
        if entries.is_empty() {
            self.problems.push(
                Problem::error(Code::NothingToPrint, "the game has no glossary to print")
                    .at(place.clone())
                    .help("add a `[[keyword]]` with a `name` and a `reminder` to game.toml"),
            );
        }
        let head = ["Term", "Meaning"].map(|word| Words::plain(wording.dictionary.translate(word)));
        let rows = entries.into_iter().map(|(term, meaning)| {
            let term = vec![(Marked::Text(term), Emphasis::default())];
            vec![
                self.styled(term, true),
                self.styled(markup::parse(&meaning), true),
            ]
        });
        Body::Table {
            aligns: vec![Align::Start; 2],
            rows: std::iter::once(head.into()).chain(rows).collect(),
        }
    }
}
