//! Ids of sets and pieces: safe as file names, and never shared.

use rustc_hash::FxHashMap;

use super::toml_file::Item;
use crate::base::names::{capitalised, excerpt, fold, slug};
use crate::base::problem::{Code, Place, Problem};

const LONGEST: usize = 80;

fn is_safe(id: &str) -> bool {
    (1..=LONGEST).contains(&id.len())
        && id
            .chars()
            .all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}

/// Whether Windows keeps that name for a device, as it does with any ending after it.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default();
    let stem = stem.trim_end().to_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || matches!(port, Some("com" | "lpt"))
}

/// `name` itself, unless Windows allows no file or folder to have it: `aux` is `aux-cards`.
pub(super) fn allowed_on_windows(name: &str) -> String {
    if !is_device(name) {
        return name.to_owned();
    }
    let (stem, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
    format!("{}-cards{rest}", stem.trim_end())
}

/// `text` itself if it will do as an id.
pub(super) fn made_safe(text: &str) -> String {
    if is_safe(text) {
        text.to_owned()
    } else {
        slug(text)
    }
}

pub(super) fn of_set(item: &Item) -> Result<String, Problem> {
    let id = item.text()?;
    if is_device(&id) {
        let problem = item.error(format!(
            "`{id}` cannot be an id, because Windows allows no file of that name"
        ));
        return Err(problem.help(format!("write `id = \"{id}-set\"`")));
    }
    if is_safe(&id) {
        return Ok(id);
    }
    let example = Some(slug(&id))
        .filter(|slug| !slug.is_empty())
        .unwrap_or_else(|| "cards".into());
    Err(item
        .error(format!(
            "`{}` cannot be an id, because an id names a PDF",
            excerpt(&id)
        ))
        .help(format!(
            "use up to {LONGEST} letters, digits, `-` and `_`, as `id = \"{example}\"`"
        )))
}

/// `home-bases` is `Home bases`.
pub(super) fn as_title(id: &str) -> String {
    capitalised(&id.replace(['-', '_'], " "))
}

/// What a row would like to be called.
pub(super) struct Claim<'a> {
    /// Its `id`, or else its name; empty if it has neither.
    pub text: String,
    pub is_id: bool,
    pub from_spreadsheet: bool,
    pub place: &'a Place,
}

/// A different id for each claim, and the problems of those that clash, by index.
///
/// Repeats are numbered in order and nameless rows among themselves, so other rows can come and go.
pub(super) fn assign(claims: &[Claim], noun: &str) -> (Vec<String>, Vec<(usize, Problem)>) {
    let mut ids: Vec<String> = claims
        .iter()
        .map(|claim| {
            if claim.is_id {
                made_safe(&claim.text)
            } else {
                slug(&claim.text)
            }
        })
        .collect();
    let mut owners = FxHashMap::with_capacity_and_hasher(ids.len(), Default::default());
    let mut unplaced = Vec::new();
    let mut problems = Vec::new();
    for (index, id) in ids.iter().enumerate() {
        let owner = *owners.entry(id.to_lowercase()).or_insert(index);
        if id.is_empty() || owner != index {
            unplaced.push(index);
        }
        if !id.is_empty() && owner != index {
            problems.extend(
                clash(id, &claims[owner], &claims[index], noun).map(|problem| (index, problem)),
            );
        }
    }
    let mut last_numbers = FxHashMap::default();
    for index in unplaced {
        let (stem, before_first) = if ids[index].is_empty() {
            (noun.to_owned(), 0)
        } else {
            (ids[index].clone(), 1)
        };
        let number = last_numbers.entry(stem.clone()).or_insert(before_first);
        ids[index] = loop {
            *number += 1;
            let id = format!("{stem}-{number}");
            if *owners.entry(id.to_lowercase()).or_insert(index) == index {
                break id;
            }
        };
    }
    (ids, problems)
}

fn clash(id: &str, first: &Claim, second: &Claim, noun: &str) -> Option<Problem> {
    let message = || format!("more than one {noun} has the id `{id}`");
    let problem = match (second.from_spreadsheet, first.is_id || second.is_id) {
        (true, false) => return None,
        (true, true) => Problem::warning(Code::DuplicateId, message())
            .help("the later ones are numbered; give each row its own id"),
        // `+1` and `-1`, or two Chinese names with one spelling, are not the writer's mistake.
        (false, false)
            if fold(&first.text) != fold(&second.text)
                || signs(&first.text) != signs(&second.text) =>
        {
            return None;
        }
        (false, _) if first.place.identity() == second.place.identity() => {
            let problem = Problem::error(Code::DuplicateId, message()).at(second.place.clone());
            return Some(problem.help(
                "put each key of `each` in the `name` or the `id`, as `id = \"coin-{{ n }}\"`",
            ));
        }
        (false, _) => Problem::error(Code::DuplicateId, message()).help(
            "for copies, keep one and give it a `count`; otherwise give one its own `name` or `id`",
        ),
    };
    Some(
        problem
            .at(second.place.clone())
            .related(first.place.clone(), "the first"),
    )
}

/// The characters of a name that carry meaning although an id leaves them out.
fn signs(name: &str) -> String {
    let is_sign = |&(at, c): &(usize, char)| match c {
        '-' => {
            name[at + 1..].starts_with(|c: char| c.is_ascii_digit())
                && !name[..at].ends_with(char::is_alphanumeric)
        }
        _ => !c.is_alphanumeric() && !c.is_whitespace() && !"_.,:;!?'’\"()".contains(c),
    };
    name.char_indices()
        .filter(is_sign)
        .map(|(_, c)| c)
        .collect()
}
