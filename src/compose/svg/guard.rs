//! Refuses XML that would exhaust memory or the stack, before it is parsed.

use std::sync::Arc;

use crate::base::limits;
use crate::base::problem::{Code, Problem, Source};

pub(super) fn check(source: &Arc<Source>) -> Result<(), Problem> {
    entities(source)?;
    nesting(source)
}

/// Illustrator declares a few short entities; none needs markup or another entity inside it.
fn entities(source: &Arc<Source>) -> Result<(), Problem> {
    let text = &source.text;
    let mut longest = 0;
    let mut last = 0;
    for (at, keyword) in text.match_indices("<!ENTITY") {
        let refusal = |why: &str| {
            let problem = Problem::error(
                Code::SvgSyntax,
                format!("this abbreviation (an XML entity) {why}"),
            )
            .at(source.at(at..at + keyword.len()));
            Err(problem.help(
                "remove the <!DOCTYPE> and write the text out, or save the file again as plain SVG",
            ))
        };
        let Some(start) = text[at..]
            .find(['"', '\''])
            .map(|offset| at + offset)
            .filter(|_| at >= last)
        else {
            return refusal("is not finished");
        };
        let value = text[start + 1..]
            .split(&text[start..=start])
            .next()
            .unwrap_or_default();
        if text[at..start]
            .split_whitespace()
            .any(|word| word == "SYSTEM" || word == "PUBLIC")
        {
            return refusal("asks for another file, which a template may not do");
        }
        if value.contains('<') || value.split('&').skip(1).any(|rest| !rest.starts_with('#')) {
            return refusal("has tags or other entities in it, which is past the limit");
        }
        longest = longest.max(value.len());
        last = start + value.len();
    }
    let is_declared = |rest: &&str| {
        !["#", "amp;", "lt;", "gt;", "quot;", "apos;"]
            .iter()
            .any(|own| rest.starts_with(own))
    };
    if longest > 0
        && longest.saturating_mul(text.split('&').skip(1).filter(is_declared).count())
            > limits::ENTITY_BYTES
    {
        let first = text.find("<!ENTITY").unwrap_or(0);
        let problem = Problem::error(
            Code::PastLimit,
            format!(
                "this file's abbreviations (XML entities) add more text than the limit of {} MB",
                limits::ENTITY_BYTES / 1_000_000
            ),
        )
        .at(source.at(first..first + "<!ENTITY".len()));
        return Err(problem.help("save the file again as plain SVG"));
    }
    Ok(())
}

fn nesting(source: &Arc<Source>) -> Result<(), Problem> {
    let text = &source.text;
    let mut at = 0;
    let mut depth = 0usize;
    while let Some(start) = text[at..].find('<').map(|offset| at + offset) {
        let rest = &text[start..];
        let past = |end: &str| {
            rest.find(end)
                .map_or(text.len(), |offset| start + offset + end.len())
        };
        at = match rest.as_bytes().get(1) {
            _ if rest.starts_with("<!--") => past("-->"),
            _ if rest.starts_with("<![CDATA[") => past("]]>"),
            Some(b'!' | b'?') => start + 1,
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                start + 1
            }
            _ => {
                let end = tag_length(rest);
                depth += usize::from(!rest[..end].ends_with("/>"));
                start + end
            }
        };
        if depth > limits::NESTING {
            let problem = Problem::error(
                Code::PastLimit,
                format!(
                    "groups are nested inside each other past the limit of {} deep",
                    limits::NESTING
                ),
            );
            return Err(problem
                .at(source.at(start..at))
                .help("ungroup some of the groups"));
        }
    }
    Ok(())
}

/// The length of the tag with which `rest` starts.
pub(super) fn tag_length(rest: &str) -> usize {
    let mut at = 0;
    while let Some(offset) = rest[at..].find(['>', '"', '\'']) {
        let mark = char::from(rest.as_bytes()[at + offset]);
        at += offset + 1;
        if mark == '>' {
            return at;
        }
        at = rest[at..]
            .find(mark)
            .map_or(rest.len(), |offset| at + offset + 1);
    }
    rest.len()
}
