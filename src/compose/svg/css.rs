//! Works CSS declarations into plain attributes.

use std::str::FromStr;

use super::element::{Attribute, Rank};
use super::{css_syntax, measure, vocabulary};

/// A property and its value, as they are written.
#[derive(Clone, Debug)]
pub(super) struct Declaration {
    pub name: String,
    pub value: String,
    is_important: bool,
}

/// The declarations of a `style` attribute. A part that is only `{{ }}` comes back under the name
/// `style`.
pub(crate) fn declarations(style: &str, rank: Rank) -> Vec<Attribute> {
    let (plain, expressions) = hide_expressions(style);
    attributes(
        &read(&css_syntax::without_comments(&plain), &expressions),
        rank,
    )
}

/// `block` has no comments, and its `expressions` are hidden.
pub(super) fn read(block: &str, expressions: &[String]) -> Vec<Declaration> {
    let declaration = |part: &str| {
        let whole = part.contains(PLACEHOLDER).then_some(("style", part));
        let (name, value) = part.split_once(':').or(whole)?;
        let marked = value
            .rsplit_once('!')
            .filter(|(_, mark)| mark.trim().eq_ignore_ascii_case("important"));
        Some(Declaration {
            name: name.trim().to_ascii_lowercase(),
            value: restore(marked.map_or(value, |(value, _)| value).trim(), expressions),
            is_important: marked.is_some(),
        })
    };
    css_syntax::split(block, ';')
        .filter_map(declaration)
        .collect()
}

pub(super) fn attributes<'a>(
    declarations: impl IntoIterator<Item = &'a Declaration>,
    rank: Rank,
) -> Vec<Attribute> {
    let mut found = Vec::new();
    for declaration in declarations {
        let rank = if declaration.is_important {
            Rank::Important
        } else {
            rank
        };
        add(&mut found, &declaration.name, &declaration.value, rank);
    }
    found
}

/// The value without what editors add to it; `None` if it is their way of saying nothing.
pub(super) fn meant<'a>(name: &str, value: &'a str) -> Option<&'a str> {
    match value.trim() {
        _ if name.starts_with("data-") || name == "id" => Some(value),
        "" | "null" | "undefined" => None,
        value if value.eq_ignore_ascii_case("currentcolor") => Some("currentColor"),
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
        ("font", _) if vocabulary::is_keyword(value) => {
            for part in ["style", "variant", "weight", "stretch", "size", "family"] {
                push(&format!("font-{part}"), value);
            }
        }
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
        ("transform", _) if let Some(plain) = plain_transform(value) => push(name, &plain),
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

/// A transform in CSS's words, such as `rotate(45deg) translateX(2px)`, in those of SVG. `None` if
/// it needs no change, or has a part that SVG lacks.
pub(crate) fn plain_transform(value: &str) -> Option<String> {
    if svgtypes::Transform::from_str(value).is_ok() {
        return None;
    }
    let step = |step: &str| {
        let (function, arguments) = step.trim().strip_suffix(')')?.split_once('(')?;
        let number = |text: &str| match svgtypes::Angle::from_str(text) {
            Ok(angle) => Some(angle.to_degrees() as f32),
            Err(_) if text.ends_with("px") => measure::length(text, 0.0, 0.0),
            Err(_) => None,
        };
        let numbers: Option<Vec<String>> = css_syntax::split(arguments, ',')
            .map(|text| Some(number(text)?.to_string()))
            .collect();
        let numbers = numbers?.join(" ");
        Some(match function {
            "translateX" => format!("translate({numbers} 0)"),
            "translateY" => format!("translate(0 {numbers})"),
            "scaleX" => format!("scale({numbers} 1)"),
            "scaleY" => format!("scale(1 {numbers})"),
            _ => format!("{function}({numbers})"),
        })
    };
    let steps: Option<Vec<String>> = value.trim().split_inclusive(')').map(step).collect();
    Some(steps?.join(" ")).filter(|plain| svgtypes::Transform::from_str(plain).is_ok())
}

const PLACEHOLDER: &str = "cardpress-expression-";

/// Swaps each `{{ }}` for a word, since braces, colons and quotes all mean something in CSS.
pub(super) fn hide_expressions(text: &str) -> (String, Vec<String>) {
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
