//! Mends the text inside a `<text>`, which editors split wherever a line happened to end.

use std::sync::Arc;

use super::element::{Element, Node, seal_children};
use crate::base::limits;
use crate::compose::text::markup::Emphasis;

/// Also turns Inkscape's old `flowRoot` into a `<text>` with a `flowRegion` in it.
pub(super) fn tidy(element: &mut Element, keep_spaces: bool) {
    let mut pieces = Vec::new();
    collect(element, &mut pieces);
    if join_expressions(&mut pieces) {
        run_on(element, &mut None);
    }
    let preformatted = element
        .get("white-space")
        .is_some_and(|mode| mode.starts_with("pre"));
    for piece in pieces.iter_mut().filter(|_| !preformatted) {
        *piece = if keep_spaces && !piece.contains('\n') {
            piece.replace('\t', " ")
        } else {
            collapse(piece)
        };
    }
    if keep_spaces || preformatted {
        element.set("white-space", "pre");
    }
    replace(element, &mut pieces.into_iter());
}

/// Whether `white-space` keeps the spaces of some part of `text`.
pub(super) fn asks_for_spaces(text: &Element) -> bool {
    let mut asks = false;
    text.each(&mut |part| {
        asks |= matches!(
            part.get("white-space"),
            Some("pre" | "pre-wrap" | "break-spaces")
        );
    });
    asks
}

fn collect(element: &Element, pieces: &mut Vec<String>) {
    for child in &element.children {
        match child {
            Node::Text(text, _) => pieces.push(text.to_string()),
            Node::Element(inner) => collect(inner, pieces),
        }
    }
}

fn replace(element: &mut Element, pieces: &mut impl Iterator<Item = String>) {
    for child in &mut element.children {
        match child {
            Node::Text(text, _) => *text = pieces.next().unwrap_or_default().into(),
            Node::Element(inner) => replace(Arc::make_mut(inner), pieces),
        }
    }
    if matches!(&*element.name, "flowPara" | "flowLine" | "flowDiv") {
        element
            .children
            .push(Node::Text("\n".into(), Emphasis::default()));
    }
    match &*element.name {
        "flowRoot" => element.name = "text".into(),
        "flowPara" | "flowLine" | "flowDiv" | "flowSpan" => element.name = "tspan".into(),
        _ => {}
    }
    seal_children(element);
}

/// Moves the rest of each `{{ }}`, or of each `{% if %}`, into the piece where it starts. Returns
/// whether any moved.
fn join_expressions(pieces: &mut [String]) -> bool {
    let mut open = 0;
    let mut moved = false;
    for next in 1..pieces.len() {
        let text = &pieces[open];
        if text.len() > limits::TEXT_CHARS {
            open = next;
            continue;
        }
        let more = |opening: &[&str], closing: &[&str]| {
            let count = |marks: &[&str]| {
                marks
                    .iter()
                    .map(|mark| text.matches(mark).count())
                    .sum::<usize>()
            };
            count(opening) > count(closing)
        };
        let split_brace = text.ends_with('{') && pieces[next].starts_with(['{', '%']);
        if split_brace
            || more(&["{{", "{%"], &["}}", "%}"])
            || more(
                &["{% if", "{% for", "{%- if", "{%- for"],
                &["endif", "endfor"],
            )
        {
            let rest = std::mem::take(&mut pieces[next]);
            pieces[open].push_str(&rest);
            moved = true;
        } else {
            open = next;
        }
    }
    moved
}

/// Illustrator pins down each kerned stretch of a line, where it stood beside the field's name and
/// not its value.
fn run_on(element: &mut Element, line: &mut Option<String>) {
    if let Some(y) = element.get("y").filter(|_| element.is("tspan"))
        && line.replace(y.to_owned()).as_deref() == Some(y)
    {
        element
            .attributes
            .retain(|attribute| !matches!(&*attribute.name, "x" | "y"));
    }
    for child in &mut element.children {
        if let Node::Element(inner) = child {
            run_on(Arc::make_mut(inner), line);
        }
    }
}

fn collapse(text: &str) -> String {
    let mut collapsed = String::with_capacity(text.len());
    for c in text.chars() {
        if !c.is_ascii_whitespace() {
            collapsed.push(c);
        } else if !collapsed.ends_with(' ') {
            collapsed.push(' ');
        }
    }
    collapsed
}
