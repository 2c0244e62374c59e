//! The glossary in one text of a face: where keywords count, and their reminders.

use super::bindings::FaceFacts;
use crate::compose::svg::{Element, vocabulary};
use crate::compose::text::markup::{self, Emphasis, Marked};
use crate::compose::text::terms::{self, Mention};
use crate::model::expression::{self, ANY_NUMBER};
use crate::model::fields::Field;
use crate::model::headers::{Purpose, purpose};
use crate::model::words::REMINDERS_KEY;

type Parts = Vec<(Marked, Emphasis)>;

/// What the elements round a text ask for.
#[derive(Clone, Copy, Default)]
pub(super) struct Asked {
    is_text: bool,
    wraps: bool,
    keywords: Option<bool>,
    reminders: Option<bool>,
}

impl Asked {
    pub fn inside(self, element: &Element) -> Self {
        let switch = |name| element.get(name).map(is_yes);
        let has_frame = element
            .get("shape-inside")
            .or(element.get("inline-size"))
            .is_some();
        Self {
            is_text: self.is_text || vocabulary::holds_text(&element.name),
            wraps: self.wraps || has_frame || element.name.starts_with("flow"),
            keywords: switch("data-keywords").or(self.keywords),
            reminders: switch("data-reminders").or(self.reminders),
        }
    }
}

fn is_yes(word: &str) -> bool {
    const NO: [&str; 9] = ["false", "no", "n", "0", "off", "none", "nein", "non", "nie"];
    !NO.iter().any(|no| word.trim().eq_ignore_ascii_case(no))
}

/// `parts` with keywords, symbols and any reminders.
pub(super) fn applied(parts: Parts, asked: Asked, face: &FaceFacts) -> Parts {
    let glossary = &face.wording.glossary;
    if !asked.is_text {
        return parts;
    }
    let own_switch = face.field(REMINDERS_KEY).map(|field| is_yes(&field.text()));
    let reminds = match (asked.reminders, own_switch) {
        (Some(asked), own) => asked && own != Some(false),
        (None, own) => asked.wraps && own == Some(true),
    };
    let mut all = Parts::new();
    let mut reminded = Vec::new();
    for (index, line) in lines(parts).into_iter().enumerate() {
        if index > 0 {
            all.push((Marked::Text("\n".into()), Emphasis::default()));
        }
        let words = prose(&line);
        let counts = asked.keywords != Some(false)
            && !glossary.find(&words).is_empty()
            && !is_no_rule(&words, face);
        let mut mentions = Vec::new();
        all.extend(styled(line, face, counts.then_some(&mut mentions)));
        if reminds {
            all.extend(reminders(mentions, &mut reminded, face));
        }
    }
    all
}

fn styled(parts: Parts, face: &FaceFacts, mut mentions: Option<&mut Vec<Mention>>) -> Parts {
    let glossary = &face.wording.glossary;
    let style = |(part, emphasis)| match part {
        Marked::Text(text) => terms::styled(&text, emphasis, glossary, mentions.as_deref_mut()),
        icon => vec![(icon, emphasis)],
    };
    parts.into_iter().flat_map(style).collect()
}

/// What follows a paragraph: each reminder that the text has not yet given, in brackets.
fn reminders(mentions: Vec<Mention>, reminded: &mut Vec<Mention>, face: &FaceFacts) -> Parts {
    let keywords = &face.wording.glossary.keywords;
    let is_alone = mentions.iter().all(|one| *one == mentions[0]);
    let mut sentences = Vec::new();
    for mention in &mentions {
        let keyword = &keywords[mention.keyword];
        // "Loses Ward" says nothing new beside "Ward 2".
        let is_covered =
            |other: &Mention| other.keyword == mention.keyword && other.number.is_some();
        if keyword.reminder.is_empty()
            || reminded.contains(mention)
            || (mention.number.is_none() && mentions.iter().chain(&*reminded).any(is_covered))
        {
            continue;
        }
        reminded.push(mention.clone());
        let fill = |number| expression::reminder(&keyword.reminder, number, &face.wording);
        let number = mention.number.as_deref().unwrap_or(ANY_NUMBER);
        // Loading has made sure of the second.
        let text = fill(number)
            .or_else(|_| fill(ANY_NUMBER))
            .unwrap_or_default();
        sentences.push(match is_alone {
            true => text,
            false => format!("{}: {text}", keyword.name),
        });
    }
    if sentences.is_empty() {
        return Parts::new();
    }
    let mut parts = markup::parse(&format!(" ({})", sentences.join(" ")));
    for (_, emphasis) in &mut parts {
        emphasis.italic = true;
    }
    styled(parts, face, None)
}

/// Whether a line is the piece's name, type or flavour, where a keyword is only a word.
fn is_no_rule(line: &str, face: &FaceFacts) -> bool {
    let is_title = |field: &&Field| {
        &*field.key == "name" || matches!(purpose(field), Purpose::Flavor | Purpose::Type)
    };
    let titles = face.fields.iter().filter(is_title);
    let titles: Vec<String> = titles
        .map(|field| prose(&markup::parse(&field.text())))
        .collect();
    let is_one = |part: &str| {
        let mut lines = titles.iter().flat_map(|title| title.lines());
        lines.any(|title| title.trim().to_lowercase() == part.trim().to_lowercase())
    };
    is_one(line) || line.split(" · ").all(is_one)
}

fn prose(parts: &Parts) -> String {
    let words = parts.iter().map(|(part, _)| match part {
        Marked::Text(text) => text,
        Marked::Icon(_) => " ",
    });
    words.collect()
}

fn lines(parts: Parts) -> Vec<Parts> {
    let mut lines = Vec::new();
    let mut line = Parts::new();
    for (part, emphasis) in parts {
        let Marked::Text(text) = part else {
            line.push((part, emphasis));
            continue;
        };
        for (index, words) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(std::mem::take(&mut line));
            }
            line.push((Marked::Text(words.into()), emphasis));
        }
    }
    lines.push(line);
    lines
}
