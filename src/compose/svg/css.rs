//! Works `style` attributes and `<style>` sheets into plain attributes.

use std::sync::Arc;

use simplecss::{AttributeOperator, PseudoClass};

use super::element::{Attribute, Element, Node, Rank};
use super::vocabulary;

/// The declarations of a `style` attribute. A part that is only `{{ }}` comes back under the name
/// `style`.
pub(crate) fn declarations(style: &str, rank: Rank) -> Vec<Attribute> {
    let (plain, expressions) = hide_expressions(style);
    let mut found = Vec::new();
    for part in split_outside_brackets(&plain) {
        match part.split_once(':') {
            Some((name, value)) => {
                let (value, important) = value
                    .split_once("!important")
                    .map_or((value, false), |(value, _)| (value, true));
                add(
                    &mut found,
                    name.trim(),
                    &restore(value.trim(), &expressions),
                    if important { Rank::Important } else { rank },
                );
            }
            None if part.contains(PLACEHOLDER) => {
                add(&mut found, "style", &restore(part, &expressions), rank)
            }
            None => {}
        }
    }
    found
}

fn split_outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    text.split(move |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ';' && depth <= 0
    })
}

/// The value without what editors add to it; `None` if it is their way of saying nothing.
pub(super) fn meant<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    match value.trim() {
        _ if name.starts_with("data-") || name == "id" => Some(value),
        "" | "null" | "undefined" | "initial" | "unset" => None,
        "currentcolor" => Some("currentColor"),
        // Inkscape follows a colour with its CMYK numbers.
        value => Some(
            value
                .split_once(" icc-color(")
                .map_or(value, |(color, _)| color),
        ),
    }
}

fn add(found: &mut Vec<Attribute>, name: &str, value: &str, rank: Rank) {
    let Some(value) = meant(name, value) else {
        return;
    };
    // Figma gives each colour twice, the second time in a form that only some programs read.
    let is_repeated = found.iter().any(|earlier| &*earlier.name == name);
    if is_repeated && !value.contains("{{") && vocabulary::expected(name, value, true).is_some() {
        return;
    }
    let mut push = |name: &str, value: &str| {
        found.push(Attribute {
            name: name.into(),
            value: value.into(),
            rank,
        })
    };
    match (name, svgtypes::FontShorthand::from_str(value)) {
        ("font", Ok(font)) => {
            push("font-style", font.font_style.unwrap_or("normal"));
            push("font-variant", font.font_variant.unwrap_or("normal"));
            push("font-weight", font.font_weight.unwrap_or("normal"));
            push("font-stretch", font.font_stretch.unwrap_or("normal"));
            push("font-size", font.font_size);
            push("font-family", font.font_family);
            if let Some(height) = value
                .split_once('/')
                .and_then(|(_, rest)| rest.split_whitespace().next())
            {
                push("line-height", height);
            }
        }
        ("marker", _) => {
            for name in ["marker-start", "marker-mid", "marker-end"].iter() {
                push(name, value);
            }
        }
        // Editors' own properties start with a dash, and old Inkscapes wrote `d`.
        _ if name == "d" || !name.starts_with(|c: char| c.is_ascii_alphabetic()) => {}
        _ => push(name, value),
    }
}

const PLACEHOLDER: &str = "cardpress-expression-";

/// Swaps each `{{ }}` for a word, since braces, colons and quotes all mean something in CSS.
fn hide_expressions(text: &str) -> (String, Vec<String>) {
    let mut plain = String::new();
    let mut expressions = Vec::new();
    let mut rest = text;
    while let Some((start, length)) = rest
        .find("{{")
        .and_then(|start| Some((start, rest[start..].find("}}")? + 2)))
    {
        plain += &format!("{}{PLACEHOLDER}{}-", &rest[..start], expressions.len());
        expressions.push(rest[start..start + length].to_owned());
        rest = &rest[start + length..];
    }
    (plain + rest, expressions)
}

fn restore(value: &str, expressions: &[String]) -> String {
    let mut parts = value.split(PLACEHOLDER);
    let mut restored = parts.next().unwrap_or_default().to_owned();
    for (number, rest) in parts.filter_map(|part| part.split_once('-')) {
        restored += number
            .parse()
            .ok()
            .and_then(|number: usize| expressions.get(number))
            .map_or("", String::as_str);
        restored += rest;
    }
    restored
}

/// All the `<style>` elements of a file.
#[derive(Debug)]
pub(crate) struct StyleSheet {
    plain: String,
    expressions: Vec<String>,
}

impl StyleSheet {
    pub(super) fn new(text: &str) -> Self {
        let (plain, expressions) = hide_expressions(text);
        Self { plain, expressions }
    }

    pub fn is_empty(&self) -> bool {
        self.plain.trim().is_empty()
    }

    pub fn has_expressions(&self) -> bool {
        !self.expressions.is_empty()
    }

    pub fn apply(&self, root: &Arc<Element>) -> Arc<Element> {
        if self.is_empty() {
            return root.clone();
        }
        self.style(
            &simplecss::StyleSheet::parse(&self.plain),
            Position {
                element: root,
                parent: None,
                index: 0,
            },
        )
    }

    fn style(&self, sheet: &simplecss::StyleSheet, at: Position) -> Arc<Element> {
        let child = |(index, child): (usize, &Node)| match child {
            Node::Element(element) => Node::Element(self.style(
                sheet,
                Position {
                    element,
                    parent: Some(&at),
                    index,
                },
            )),
            text => text.clone(),
        };
        let mut styled = at
            .element
            .with_children(at.element.children.iter().enumerate().map(child).collect());
        let mut found = Vec::new();
        for declaration in sheet
            .rules
            .iter()
            .filter(|rule| rule.selector.matches(&at))
            .flat_map(|rule| &rule.declarations)
        {
            let rank = if declaration.important {
                Rank::Important
            } else {
                Rank::Sheet
            };
            add(
                &mut found,
                declaration.name,
                &restore(declaration.value, &self.expressions),
                rank,
            );
        }
        for attribute in found {
            styled.offer(attribute);
        }
        styled.seal()
    }
}

#[derive(Clone, Copy)]
struct Position<'a> {
    element: &'a Element,
    parent: Option<&'a Position<'a>>,
    index: usize,
}

impl simplecss::Element for Position<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.parent.copied()
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.parent?.element.children[..self.index]
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, child)| match child {
                Node::Element(element) => Some(Self {
                    element,
                    parent: self.parent,
                    index,
                }),
                Node::Text(..) => None,
            })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.element.is(name)
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        self.element
            .get(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
