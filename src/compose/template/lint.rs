//! What a template says that would be ignored in silence.

use crate::base::names::{excerpt, misspelling_of, nearest};
use crate::base::problem::{Advice, Code, Problem};
use crate::compose::svg::vocabulary::{self, COMMON_ATTRIBUTES, INHERITED};
use crate::compose::svg::{Attribute, Element, Rank};
use crate::model::expression;

/// Directives that are read later, when text and pictures are fitted.
pub(super) const SETTINGS: &[&str] = &[
    "fit",
    "max-width",
    "min-size",
    "valign",
    "paragraph-gap",
    "step",
    "flow",
    "stack",
    "gap",
    "align",
    "justify",
    "limit",
    "grow",
    "optional",
    "instead-of",
    "shrink",
    "wrap",
    "hug",
    "share-size",
    "share-size-in-set",
    "keywords",
    "reminders",
];
const DIRECTIVES: &[&str] = &["if", "repeat", "let", "image", "fill", "stroke"];
/// Attributes that editors and other programs leave behind.
const FOREIGN: &[&str] = &[
    "name", "id", "figma", "testid", "paper", "original", "type", "class", "icon", "prefix",
    "label", "cell", "tag", "index",
];

/// The error for a value that SVG would ignore.
pub(super) fn invalid(element: &Element, name: &str, value: &str) -> Option<Problem> {
    let wanted = vocabulary::expected(name, value, vocabulary::holds_text(&element.name))?;
    Some(if wanted == vocabulary::COLOUR {
        expression::not_a_colour(value)
    } else {
        Problem::error(
            Code::BadAttribute,
            format!("`{name}` cannot be `{}`", excerpt(value)),
        )
        .about(value)
        .help(format!("it must be {wanted}"))
    })
}

/// The warning for an attribute that is misspelt, or that nothing draws.
pub(super) fn ignored(name: &str, value: &str) -> Option<Problem> {
    if let Some(advice) = vocabulary::instead_of(name, value) {
        // Only part of what these say is left out.
        let what = match name {
            "text-decoration" => "text-decoration-style".into(),
            "writing-mode" => format!("{name}: {}", excerpt(value)),
            _ => name.into(),
        };
        return Some(cannot_draw(&format!("`{what}`"), advice));
    }
    let known = || {
        INHERITED
            .iter()
            .map(|(name, _)| *name)
            .chain(COMMON_ATTRIBUTES.iter().copied())
    };
    if name.len() <= 3 || matches!(name, "class" | "href") || known().any(|known| known == name) {
        return None;
    }
    let near = misspelling_of(name, known())?;
    Some(
        Problem::warning(
            Code::SvgIgnored,
            format!("SVG has no attribute `{name}`, so it is ignored"),
        )
        .help(Advice::spelling(near)),
    )
}

/// The warning for an attribute that is drawn, but not on this element or not as a style.
pub(super) fn ignored_here(element: &Element, attribute: &Attribute) -> Option<Problem> {
    let name = &*attribute.name;
    let value = &*attribute.value;
    match name {
        _ if matches!(value, "none" | "normal") || vocabulary::is_keyword(value) => None,
        "rotate" | "scale" | "translate" if attribute.rank > Rank::Attribute => Some(cannot_draw(
            &format!("the style `{name}`"),
            "use `transform`",
        )),
        "filter" | "mask" | "clip-path" | "mix-blend-mode"
            if element.is("tspan") || element.is("textPath") =>
        {
            Some(cannot_draw(
                &format!("`{name}` on part of a text"),
                "put it on the <text>, or give that part a <text> of its own",
            ))
        }
        _ => None,
    }
}

fn cannot_draw(what: &str, advice: &'static str) -> Problem {
    Problem::warning(
        Code::SvgIgnored,
        format!("cardpress cannot draw {what}, so it is left out"),
    )
    .help(advice)
}

/// The warning for `{name}`, which other tools take for a field.
pub(super) fn single_braces(text: &str) -> Option<Problem> {
    let mut insides = text
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0.trim()));
    let word = insides
        .find(|word| word.len() > 2 && word.chars().all(|c| c.is_ascii_lowercase() || c == '_'))?;
    let problem = Problem::warning(
        Code::ExpressionSyntax,
        format!(
            "`{{{}}}` is printed as it is, braces and all",
            excerpt(word)
        ),
    );
    Some(problem.help(format!(
        "for the field, write two braces on each side: {{{{ {} }}}}",
        excerpt(word)
    )))
}

pub(super) fn unknown_directive(word: &str) -> Option<Problem> {
    if FOREIGN
        .iter()
        .any(|foreign| word.split('-').next() == Some(foreign))
    {
        return None;
    }
    let message = format!("there is no directive `data-{}`", excerpt(word));
    let as_attribute = word
        .split_once('-')
        .filter(|(start, _)| nearest(start, ["attr"]).is_some());
    let meant = nearest(word, DIRECTIVES.iter().chain(SETTINGS).copied()).map(str::to_owned);
    Some(
        match meant.or(as_attribute.map(|(_, name)| format!("attr-{name}"))) {
            Some(meant) => Problem::error(Code::BadDirective, message)
                .help(Advice::spelling(format!("data-{meant}"))),
            None => {
                Problem::warning(Code::SvgIgnored, message + ", so it is ignored").help(format!(
                    "to set an attribute from a field, write `data-attr-{}`",
                    excerpt(word)
                ))
            }
        },
    )
}

/// The warning for a directive that does nothing without another. `varies` is whether each copy can
/// tell its turn.
pub(super) fn lone_directive(element: &Element, varies: bool) -> Option<Problem> {
    let has = |name: &str| {
        let mut names = element.attributes.iter().map(|own| &*own.name);
        names.any(|own| own.strip_prefix("data-attr-").unwrap_or(own) == name)
    };
    let (message, advice) = match (has("data-repeat"), has("data-step")) {
        (true, false) if !varies => (
            "every copy of this is drawn in the same place, so only one will show",
            "add data-step=\"5 0\" to move each copy 5 to the right of the last",
        ),
        (false, true) => (
            "`data-step` does nothing without `data-repeat`",
            "add `data-repeat` beside it, or remove it",
        ),
        _ if has("data-fit") && !has("data-image") && !element.is("image") => (
            "`data-fit` does nothing without `data-image`",
            "add `data-image` beside it, or remove it",
        ),
        _ if has("data-stack") && !element.is("g") => (
            "`data-stack` works only on a group",
            "put the things to be stacked in a <g>, and move `data-stack` to that",
        ),
        _ if !has("data-stack")
            && ["data-gap", "data-align", "data-justify", "data-limit"]
                .into_iter()
                .any(has) =>
        {
            (
                "`data-gap`, `data-align`, `data-justify` and `data-limit` do nothing without `data-stack`",
                "add data-stack=\"down\" beside it, or remove it",
            )
        }
        _ if has("data-hug") && vocabulary::holds_text(&element.name) => (
            "`data-hug` is for the shape behind a text, and not for the text",
            "put a <rect> with `data-hug` in one group with the text",
        ),
        _ if !has("data-stack")
            && element
                .elements()
                .any(|child| child.get("data-grow").is_some()) =>
        {
            (
                "`data-grow` does nothing outside a stack",
                "add `data-stack` to this group, or move that to a child of the group that has it",
            )
        }
        _ => return None,
    };
    Some(Problem::warning(Code::SvgIgnored, message).help(advice))
}
