//! A name without its markup.

use crate::model::fields::{Value, text_of};

/// A name for lists and ids: on one line, and without the marks that style it.
pub(super) fn plain_name(name: &Value) -> String {
    const STYLES: &[&str] = &[
        "**",
        "<b>",
        "</b>",
        "<i>",
        "</i>",
        "<em>",
        "</em>",
        "<strong>",
        "</strong>",
    ];
    const BREAKS: &[&str] = &["<br>", "<br/>", "<br />", "&nbsp;", "\\n"];
    let name = text_of(name);
    if !name.contains(|c: char| c.is_control() || matches!(c, '*' | '<' | '&' | '\\'))
        && name.trim().len() == name.len()
    {
        return name;
    }
    let name = STYLES
        .iter()
        .fold(name, |name, mark| name.replace(mark, ""));
    let name = BREAKS
        .iter()
        .fold(name, |name, mark| name.replace(mark, " "));
    name.split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
