//! Advice for someone who sees the page: it names controls, and offers to change them.

use serde::Serialize;

use super::proxy_advice;
use crate::base::problem::{Advice, Code, Problem};
use crate::model::print::Paper;

/// The controls, by the options that they stand for.
const CONTROLS: &[(&str, &str)] = &[
    ("paper", "Paper"),
    ("backs", "Backs"),
    ("low-ink", "Low ink"),
    ("cutter", "Cutting machine"),
    ("skip", "Skip slots"),
    ("dpi", "Resolution"),
    ("vector", "Vector drawing"),
    ("strict", "Treat warnings as errors"),
    ("set", "Pieces"),
    ("to", "Format"),
    ("profile", "Colour profile"),
    ("url", "Where the pictures will be"),
];

/// A change that would answer a problem. The page offers it as a button, if it has that control.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Remedy {
    option: &'static str,
    /// With none, the button only leads to the control.
    value: Option<String>,
    label: String,
}

/// Whether whoever sees the page has started it from a terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terminal {
    Present,
    Absent,
}

impl Terminal {
    pub const HERE: Self = if cfg!(target_family = "wasm") {
        Self::Absent
    } else {
        Self::Present
    };
}

/// Whether it comes of a choice on the page, so that no line of the game's files is at fault.
pub(super) fn is_of_a_choice(problem: &Problem) -> bool {
    matches!(problem.0.code, Code::TooLargeForPaper | Code::NotSold)
        || options(problem).any(|(name, _)| name == "skip")
}

pub(super) fn hint(problem: &Problem, terminal: Terminal) -> Option<String> {
    if let Some(own) = written_for_the_page(problem).or_else(|| proxy_advice::hint(problem)) {
        return Some(own);
    }
    // Each way out is a clause. One that needs a terminal goes if there is none.
    let mut clauses = vec![Some(String::new())];
    for part in problem.advice() {
        let words = in_words(part, terminal);
        let pieces: Vec<Option<&str>> = match (&words, part) {
            (Some(text), Advice::Words { .. }) => text.split("; ").map(Some).collect(),
            _ => vec![words.as_deref()],
        };
        for (index, piece) in pieces.into_iter().enumerate() {
            let start = if index == 0 {
                clauses.pop()?
            } else {
                Some(String::new())
            };
            clauses.push(start.zip(piece).map(|(start, piece)| start + piece));
        }
    }
    let kept = Vec::from_iter(clauses.into_iter().flatten()).join("; ");
    (!kept.is_empty()).then_some(kept)
}

/// For advice that would not read well with only its options put into other words.
fn written_for_the_page(problem: &Problem) -> Option<String> {
    let value_of = |wanted: &str| options(problem).find(|(name, _)| *name == wanted);
    let by_hand = if value_of("cutter").is_some() {
        ", cut it by hand"
    } else {
        ""
    };
    Some(match problem.0.code {
        Code::TooLargeForPaper => match named_paper(value_of("paper")?.1) {
            Some(paper) => format!("print on {paper}{by_hand}, or leave this set out"),
            None => format!("give a larger size under “Paper”{by_hand}, or leave this set out"),
        },
        Code::PictureCropped => "drag it on the open piece to choose what stays in view".into(),
        Code::Untranslated if problem.0.pieces.iter().any(|piece| piece.field.is_some()) => {
            "type the translation in its place, or press “Keep these words”".into()
        }
        Code::Untranslated if problem.0.message.starts_with("`title`") => {
            "while this language is shown, type the translation as the “Title” in the settings"
                .into()
        }
        Code::TextOverflow if is_of_a_built_in_template(problem) => {
            let advice: String = problem.advice().iter().map(Advice::to_string).collect();
            advice.split_once(", or give ")?.0.into()
        }
        Code::MissingCharacter => "use an :icon: in its place or, in a game of your own, add a \
            font that has it under “Game settings”"
            .into(),
        Code::NotJudged => "“Treat warnings as errors” looks at every piece".into(),
        Code::NotSold if problem.advice().iter().any(is_build) => match &problem.0.subject {
            Some(size) => format!("print it at home, or give it the shop's size of {size}"),
            None => "print it at home".into(),
        },
        _ => return None,
    })
}

/// Nobody can change such a template, so neither its line nor advice about it is of any use.
pub(super) fn is_of_a_built_in_template(problem: &Problem) -> bool {
    let related = problem.0.related.as_ref();
    let file = related.and_then(|(place, _)| place.file());
    file.is_some_and(|file| file.starts_with("built-in ") && file.ends_with(".svg"))
}

fn is_build(part: &Advice) -> bool {
    matches!(part, Advice::Command { arguments } if arguments.starts_with("build"))
}

/// `None` if it cannot be done from the page, and there is no terminal.
fn in_words(part: &Advice, terminal: Terminal) -> Option<String> {
    let is_served = terminal == Terminal::Present;
    match part {
        Advice::Option { name, value } => Some(match (*name, value.as_deref()) {
            ("backs", Some("separate")) => "“Two-sided, turned by hand”".into(),
            ("cutter", Some("none")) => "no “Cutting machine”".into(),
            ("dpi", Some(dpi)) => format!("a “Resolution” of {dpi}"),
            ("to", Some("svg")) => "“SVG drawings”".into(),
            (name, value) if let Some(words) = proxy_advice::in_words(name, value) => words,
            (name, value) => match (control(name), value) {
                (Some(control), Some(value)) => format!("`{value}` under “{control}”"),
                (Some(control), None) => format!("“{control}”"),
                (None, _) if is_served => format!("{part} (after `cardpress serve`)"),
                (None, _) => return None,
            },
        }),
        Advice::Command { arguments } if arguments == "list" && !is_served => {
            Some("the Pieces view".into())
        }
        Advice::Command { .. } => is_served.then(|| part.to_string()),
        _ => Some(part.to_string()),
    }
}

pub(super) fn remedies(problem: &Problem) -> Vec<Remedy> {
    let remedy = |(option, value): (&'static str, Option<&str>)| {
        let (value, label) = match (option, value, named_paper(value)) {
            ("paper", _, Some(paper)) => (Some(paper.to_string()), format!("Use {paper}")),
            ("backs", Some("separate"), _) => {
                (value.map(Into::into), "Turn the sheets by hand".into())
            }
            ("cutter", Some("none"), _) => (value.map(Into::into), "Cut by hand".into()),
            ("dpi", Some(dpi), _) => (Some(dpi.into()), format!("Use {dpi} DPI")),
            ("to", Some("svg"), _) => (value.map(Into::into), "Export SVG drawings".into()),
            ("vector", ..) => (Some("true".into()), "Use vector drawing".into()),
            ("low-ink", ..) => (Some("false".into()), "Turn low ink off".into()),
            ("skip", ..) => (Some(String::new()), "Skip no slots".into()),
            ("strict" | "set", ..) => return None,
            (_, Some(value), _) if let Some(label) = proxy_advice::remedy(option, value) => {
                (Some(value.into()), label)
            }
            _ => (None, format!("Change “{}”", control(option)?)),
        };
        Some(Remedy {
            option,
            value,
            label,
        })
    };
    options(problem).filter_map(remedy).collect()
}

fn options(problem: &Problem) -> impl Iterator<Item = (&'static str, Option<&str>)> {
    problem.advice().iter().filter_map(|part| match part {
        Advice::Option { name, value } => Some((*name, value.as_deref())),
        _ => None,
    })
}

fn control(option: &str) -> Option<&'static str> {
    let found = CONTROLS.iter().find(|(name, _)| *name == option);
    found.map(|(_, control)| *control)
}

fn named_paper(value: Option<&str>) -> Option<Paper> {
    let paper = value?.parse().ok();
    paper.filter(|paper| Paper::named().contains(paper))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::problem::hint;

    #[test]
    fn a_flag_with_no_control_is_named_only_to_someone_with_a_terminal() {
        let problem = Problem::bad_value("which column?".into()).help(hint![
            "rename the column; if no column is, add ",
            Advice::option_with("count-column", "none"),
            "; or lower ",
            Advice::option("dpi")
        ]);
        assert_eq!(
            super::hint(&problem, Terminal::Present).unwrap(),
            "rename the column; if no column is, add `--count-column none` (after `cardpress \
             serve`); or lower “Resolution”"
        );
        assert_eq!(
            super::hint(&problem, Terminal::Absent).unwrap(),
            "rename the column; or lower “Resolution”"
        );
        let problem = problem.help(hint![Advice::command("new"), " writes an example"]);
        assert_eq!(super::hint(&problem, Terminal::Absent), None);
    }

    #[test]
    fn every_control_that_is_named_is_on_the_page() {
        let options = include_str!("page/print/options.js");
        let page = include_str!("page/index.html");
        for (_, label) in CONTROLS {
            let is_option = options.contains(&format!("label: \"{label}\""));
            assert!(
                is_option || page.contains(&format!("<legend>{label}<")),
                "{label}"
            );
        }
    }
}
