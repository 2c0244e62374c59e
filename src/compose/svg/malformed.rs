//! Says in plain words why a file is not well-formed XML.

use std::sync::Arc;

use roxmltree::Error;

use crate::base::limits;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem, Source};

/// `skipped` is how many bytes of the source come before what was parsed.
pub(super) fn explain(source: &Arc<Source>, skipped: usize, error: &Error) -> Problem {
    let text = &source.text[skipped..];
    let line: usize = text
        .split_inclusive('\n')
        .take(error.pos().row as usize - 1)
        .map(str::len)
        .sum();
    let column: usize = text[line..]
        .chars()
        .take(error.pos().col as usize - 1)
        .map(char::len_utf8)
        .sum();
    let is_cut_short = matches!(
        error,
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode
    ) || (text.contains("<svg")
        && !text.contains("</svg")
        && !text[line + column..].contains('>'));
    let at = skipped
        + if is_cut_short {
            text.trim_end().len().saturating_sub(1)
        } else {
            line + column
        };
    let (why, advice) = match error {
        _ if is_cut_short => ("it stops before </svg>".into(), "save or copy it again"),
        Error::NodesLimitReached => (
            format!("it is past the limit of {} elements", limits::ELEMENTS),
            "simplify the drawing, or use a PNG of it",
        ),
        Error::UnexpectedCloseTag(open, close, _) => (
            format!("<{}> is still open at </{}>", excerpt(open), excerpt(close)),
            "end each element with `/>` or with a closing tag such as </g>",
        ),
        Error::NoRootNode => (
            "it is empty".into(),
            "it must start with <svg> and end with </svg>",
        ),
        Error::UnknownEntityReference(name, _) => (
            format!("SVG does not know `&{};`", excerpt(name)),
            "type the character itself, or write `&amp;` for a plain &",
        ),
        Error::MalformedEntityReference(_) => {
            ("an & stands by itself".into(), "write it as `&amp;`")
        }
        Error::DuplicatedAttribute(name, _) => (
            format!("`{}` is given twice", excerpt(name)),
            "remove one of them",
        ),
        Error::UnknownNamespace(prefix, _) => (
            format!("the prefix `{}:` is not declared", excerpt(prefix)),
            "remove the prefix, or copy its `xmlns:` line into the <svg> tag",
        ),
        Error::InvalidChar(_, b'<', _) => (
            "there is a < inside a tag".into(),
            "in a test such as `cost < 3`, write it as `&lt;`; otherwise a quotation mark or > \
             is missing before it",
        ),
        _ if !text.contains("<svg") => ("there is no <svg> in it".into(), "save it again as SVG"),
        _ => (
            "something is out of place here".into(),
            "look for a missing space, >, or pair of straight quotation marks; in text, write < \
             as `&lt;`",
        ),
    };
    Problem::error(Code::SvgSyntax, format!("this SVG cannot be read: {why}"))
        .at(source.at(at..at + 1))
        .help(advice)
}
