//! Gives the glossary's keywords their style, and turns its symbols into icons.

use super::markup::{Emphasis, Marked};
use crate::model::words::{Glossary, Term};

/// A keyword as it stood in a text.
#[derive(Clone, PartialEq)]
pub(crate) struct Mention {
    /// Its index in the glossary.
    pub keyword: usize,
    pub number: Option<String>,
}

/// The parts of `text`. With no `mentions` to add to, keywords are left alone.
pub(crate) fn styled(
    text: &str,
    emphasis: Emphasis,
    glossary: &Glossary,
    mut mentions: Option<&mut Vec<Mention>>,
) -> Vec<(Marked, Emphasis)> {
    let mut parts = Vec::new();
    let mut from = 0;
    let plain = |words: &str| (Marked::Text(words.into()), emphasis);
    for found in glossary.find(text) {
        let start = found.span.start;
        match (found.term, &mut mentions) {
            _ if found.is_escaped => {
                parts.push(plain(&text[from..(start - 1).max(from)]));
                from = start;
                continue;
            }
            (Term::Keyword(_), None) => continue,
            (Term::Keyword(index), Some(mentions)) => {
                let keyword = &glossary.keywords[index];
                let own = Emphasis {
                    bold: emphasis.bold || keyword.bold,
                    italic: emphasis.italic || keyword.italic,
                    color: emphasis.color.or(keyword.color),
                    ..emphasis
                };
                parts.push(plain(&text[from..start]));
                let mut words = text[found.span.clone()].to_owned();
                // A line never breaks between a keyword and its number, or after its icon.
                if let Some(number) = found.number {
                    words = words.replace(&format!(" {number}"), &format!("\u{a0}{number}"));
                }
                if let Some(icon) = &keyword.icon {
                    parts.push((Marked::Icon(icon.clone()), own));
                    words.insert(0, '\u{a0}');
                }
                parts.push((Marked::Text(words), own));
                mentions.push(Mention {
                    keyword: index,
                    number: found.number.map(str::to_owned),
                });
            }
            (Term::Symbol(index), _) => {
                let symbol = &glossary.symbols[index];
                let own = Emphasis {
                    color: symbol.color.or(emphasis.color),
                    ..emphasis
                };
                parts.push(plain(&text[from..start]));
                parts.push((Marked::Icon(symbol.icon.clone()), own));
            }
        }
        from = found.span.end;
    }
    parts.push(plain(&text[from..]));
    parts.retain(|(part, _)| !matches!(part, Marked::Text(words) if words.is_empty()));
    parts
}
