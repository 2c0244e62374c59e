//! Advice about proxies, in the words of the Proxies view.

use crate::base::problem::{Advice, Code, Problem};

/// What the view calls an option of `cardpress proxy`, in the place that advice gives it.
pub(super) fn in_words(option: &str, value: Option<&str>) -> Option<String> {
    let words = match (option, value) {
        ("bleed", Some(length)) => return Some(format!("a “Bleed” of {length}")),
        ("back", Some(_)) => "it under “Backs”",
        ("back", None) => "“Backs”",
        ("from", _) => "“Cards from”",
        ("fields", _) => "“Fields”",
        ("size", _) => "“Size”",
        ("pages", _) => "“Pages”",
        ("source-backs", _) => "“Backs in the PDF”",
        ("show-cuts", _) => "“Cuts”",
        _ => return None,
    };
    Some(words.into())
}

/// For advice that would not read well with only its options put into other words.
pub(super) fn hint(problem: &Problem) -> Option<String> {
    let advice = problem.advice();
    let place_of = |wanted: &str| {
        let is_it = |part: &Advice| matches!(part, Advice::Option { name, .. } if *name == wanted);
        advice.iter().position(is_it)
    };
    let is_of_cutting =
        |name: &str| name.starts_with("source-") || matches!(name, "pages" | "cards" | "grid");
    Some(match (problem.0.code, advice) {
        (Code::BadValue, [_, Advice::Option { name, value }]) if is_of_cutting(name) => {
            format!("write it like `{}`", value.as_ref()?)
        }
        (Code::CardsFound, _) => "“Cuts”, under Proxies, shows them on the pages".into(),
        (Code::BacksUnsure, [_, Advice::Option { value: Some(_), .. }, ..]) => {
            "say where the backs are under “Backs in the PDF”".into()
        }
        (Code::CardsNotFound | Code::CutsUnsure, _) => {
            // The words before the first option lead into the list of them.
            let opening = advice.get(..place_of("pages")?.checked_sub(1)?)?;
            let opening: String = opening.iter().map(Advice::to_string).collect();
            opening + "drag the cuts into place, or type their numbers under “Cutting”"
        }
        _ => return None,
    })
}

/// The words on a button that gives the option that value.
pub(super) fn remedy(option: &str, value: &str) -> Option<String> {
    Some(match (option, value) {
        ("source-backs", "none") => "Print them as cards".into(),
        ("source-backs", _) => "Put them behind the fronts".into(),
        ("bleed", "0mm") => "They have no bleed".into(),
        ("bleed", length) => format!("They have {length} of bleed"),
        ("back", _) => "Put it behind every card".into(),
        _ => return None,
    })
}
