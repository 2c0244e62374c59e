//! The game's `languages`, and the one that is asked for.

use crate::base::limits;
use crate::base::names::{excerpt, field_key, listed};
use crate::base::problem::{Code, Problem};
use crate::load::toml_file::{Item, Table};
use crate::model::game::Game;
use crate::model::words::Languages;

pub(crate) fn read(top: &Table, wanted: Option<&str>, problems: &mut Vec<Problem>) -> Languages {
    let codes = top.read("languages", problems, codes).unwrap_or_default();
    let Some(wanted) = wanted else {
        return Languages::new(codes, 0);
    };
    let chosen = codes
        .iter()
        .position(|code| field_key(code) == field_key(wanted));
    if chosen.is_none() {
        let place = top.get("languages").map(|item| item.place());
        problems.push(unlisted(wanted, &codes).at(place.unwrap_or_default()));
    }
    Languages::new(codes, chosen.unwrap_or(0))
}

/// The error for asking for a language that is not among `codes`.
pub(crate) fn unlisted(wanted: &str, codes: &[String]) -> Problem {
    let wanted = excerpt(wanted);
    let message = format!("the game does not have the language `{wanted}`");
    Problem::error(Code::UnknownLanguage, message).help(match codes {
        [] => format!(
            "start its game.toml with the game's own language and then the others, as \
             `languages = [\"en\", \"{wanted}\"]`"
        ),
        _ => format!("its `languages` are {}", listed(codes)),
    })
}

fn codes(item: &Item) -> Result<Vec<String>, Problem> {
    let codes = super::list(item)?;
    if codes.len() > limits::LANGUAGES {
        let message = format!(
            "that is more languages than the limit of {}",
            limits::LANGUAGES
        );
        return Err(Problem::error(Code::PastLimit, message).at(item.place()));
    }
    for (index, code) in codes.iter().enumerate() {
        if !is_code(code) {
            return Err(item
                .error(format!("`{}` is not the code of a language", excerpt(code)))
                .help("write two or three letters, and perhaps a region: `de`, `fil` or `pt-BR`"));
        }
        if codes[..index]
            .iter()
            .any(|other| other.eq_ignore_ascii_case(code))
        {
            return Err(item
                .error(format!("`{code}` is listed twice"))
                .help("remove one"));
        }
    }
    Ok(codes)
}

/// A code goes into the names of files, so nothing else may be in it.
fn is_code(code: &str) -> bool {
    let mut parts = code.split('-');
    let language = parts.next().unwrap_or_default();
    (2..=3).contains(&language.len())
        && language.bytes().all(|byte| byte.is_ascii_alphabetic())
        && code.len() <= 20
        && parts
            .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric()))
}

/// The German `cards` and a set called `cards-de` would write one PDF.
pub(crate) fn refuse_shared_files(game: &mut Game) {
    for code in game.languages.codes.iter().skip(1) {
        let ids = || game.sets.iter().map(|set| &set.id).chain([&game.id]);
        for set in &game.sets {
            let id = set.id.to_lowercase();
            let stem = id.strip_suffix(&format!("-{}", code.to_lowercase()));
            if let Some(other) = stem.and_then(|stem| ids().find(|id| id.to_lowercase() == stem)) {
                let message = format!("`{}` is also the name of `{other}` in `{code}`", set.id);
                game.problems.push(
                    Problem::error(Code::DuplicateId, message)
                        .at(set.place.clone())
                        .help("give the set another `id`, which names its PDF"),
                );
            }
        }
    }
}
