//! The templates are the schema: finds the keys of rows that nothing reads.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Checker, Proof};
use crate::base::names::{excerpt, fold, misspelling_of, nearest};
use crate::base::problem::{Advice, Affected, Code, Place, Problem};
use crate::model::auto;
use crate::model::fields::{Field, Fields};
use crate::model::framing::{is_framing, picture_key};
use crate::model::game::{Game, Piece, RESERVED_KEYS, Set};
use crate::model::words::REMINDERS_KEY;

/// Adds a problem for each unread key. Unless every template was drawn (`complete`), only
/// misspellings and overrides count.
pub(crate) fn unread_keys(proofs: &mut [Proof], game: &Game, checker: &Checker, complete: bool) {
    let mut found: Vec<Vec<Problem>> = Vec::new();
    for proof in proofs.iter() {
        // The versions of a deck share their rows, so what one reads is known to all.
        let is_version = |set: &Set| set.place.identity() == proof.set.place.identity();
        let versions = || game.sets.iter().filter(|set| is_version(set));
        let drawn = || proofs.iter().filter(|other| is_version(&other.set));
        let mut known: FxHashSet<&str> = RESERVED_KEYS.iter().copied().collect();
        let sets = versions().chain(drawn().map(|other| &*other.set));
        known.extend(sets.flat_map(|set| &set.read_keys).map(String::as_str));
        let names: Option<Vec<_>> = drawn().map(|other| other.names_read.as_ref()).collect();
        let Some(names) = names else {
            found.push(Vec::new());
            continue;
        };
        known.extend(names.into_iter().flatten().map(|name| &**name));
        let mut problems = in_set(proof, known.clone(), complete);
        // What was not chosen is drawn only when it may be what reads a key.
        if !problems.is_empty() {
            let unchosen = versions().map(|set| read_by_unchosen(set, proofs, checker));
            problems = match unchosen.collect::<Option<Vec<_>>>() {
                Some(names) => {
                    let more = names.iter().flatten().map(|name| &**name);
                    in_set(proof, known.into_iter().chain(more).collect(), complete)
                }
                None => Vec::new(),
            };
        }
        found.push(problems);
    }
    for (proof, problems) in proofs.iter_mut().zip(found) {
        proof.problems.extend(problems);
    }
}

/// The names that are read by those pieces of `set` that `--set` or `--only` left out; `None` if
/// one of their templates could not be read.
fn read_by_unchosen(set: &Set, proofs: &[Proof], checker: &Checker) -> Option<FxHashSet<Arc<str>>> {
    let chosen = proofs.iter().find(|proof| proof.set.id == set.id);
    let is_left_out = |(index, piece): &(usize, &Piece)| {
        let own = chosen.and_then(|proof| proof.set.pieces.get(*index));
        piece.count > 0 && own.is_none_or(|own| own.count == 0)
    };
    let unchosen = set.pieces.par_iter().enumerate().filter(is_left_out);
    let drawn: Vec<_> = unchosen
        .flat_map_iter(|(_, piece)| {
            piece
                .faces
                .iter()
                .map(|face| checker.draw(set, piece, face))
        })
        .collect();
    let files: FxHashMap<_, _> = drawn.iter().flat_map(|face| face.names_read()).collect();
    (drawn.iter().all(|face| face.has_template()))
        .then(|| files.into_values().flatten().cloned().collect())
}

fn in_set<'a>(proof: &'a Proof, mut known: FxHashSet<&'a str>, complete: bool) -> Vec<Problem> {
    // A misspelt key is told of already if a template looked for it under the right name.
    let blamed = proof
        .problems
        .iter()
        .filter(|problem| problem.is_error())
        .flat_map(|problem| &problem.0.pieces);
    known.extend(blamed.filter_map(|piece| piece.field.as_deref()));
    let mut problems = Vec::new();
    let mut verdicts = FxHashMap::default();
    for piece in proof.set.pieces.iter().filter(|piece| piece.count > 0) {
        for field in piece
            .fields
            .iter()
            .chain(piece.faces.iter().flat_map(|face| face.changes.iter()))
        {
            if known.contains(&*field.key)
                || is_setting(field, piece, &known)
                || matches!(field.place, Place::Nowhere)
                || field.value.as_str() == Some("")
            {
                continue;
            }
            let file = field.place.file();
            let is_override = file != piece.place.file() && file != proof.set.place.file();
            let is_sorted_in = known.contains("auto") && is_in_auto(field, piece, &known);
            let verdict = verdicts
                .entry((&field.key, is_override, is_sorted_in))
                .or_insert_with(|| judge(field, is_override, is_sorted_in, piece, &known));
            if let Some(problem) = verdict
                .as_ref()
                .filter(|problem| complete || is_override || problem.is_error())
            {
                let affected = Affected {
                    place: field.place.clone(),
                    ..proof.set.affected(piece, Some(&field.key))
                };
                problems.push(problem.clone().at(field.place.clone()).affects(affected));
            }
        }
    }
    problems
}

/// Whether the field is read in filling a template in, though no template names it.
fn is_setting(field: &Field, piece: &Piece, known: &FxHashSet<&str>) -> bool {
    let has_keywords = !piece.origin.wording.glossary.keywords.is_empty();
    (&*field.key == REMINDERS_KEY && has_keywords)
        || is_framing(field, &piece.fields)
        || picture_key(&field.key).is_some_and(|key| known.contains(key))
}

/// Whether `field` has a share in some part of `auto` that is read. Whoever reads its details shows
/// everything.
fn is_in_auto(field: &Field, piece: &Piece, known: &FxHashSet<&str>) -> bool {
    let parts = || known.iter().filter_map(|name| name.strip_prefix("auto."));
    if known.contains("auto.details") || parts().next().is_none() {
        return true;
    }
    let sorted = |fields: &Fields| auto::sort(fields, &|_| true, &|_| false);
    let mut fields = piece.fields.clone();
    fields.set(field.clone());
    let with = sorted(&fields);
    fields.remove(&field.key);
    let without = sorted(&fields);
    parts().any(|part| with[part] != without[part])
}

fn judge(
    field: &Field,
    is_override: bool,
    is_sorted_in: bool,
    piece: &Piece,
    known: &FxHashSet<&str>,
) -> Option<Problem> {
    let key = &*field.key;
    let written = excerpt(field.header.as_deref().unwrap_or(&field.key));
    let what = if field.header.is_some() {
        "column"
    } else {
        "key"
    };
    // `text2` beside `text` is no slip, and a slip for a note would change nothing.
    let is_set_too = |other: &str| {
        let place = piece
            .fields
            .get(other)
            .map(|other| &other.place)
            .filter(|place| place.file().is_some());
        let place = place.filter(|place| !is_override || place.file() == field.place.file());
        place.is_some_and(|place| place.identity() != piece.place.identity())
    };
    let candidates = || {
        known
            .iter()
            .copied()
            .filter(|other| {
                !is_set_too(other)
                    && !matches!(*other, "notes" | "origin" | "auto" | "piece" | "loop")
            })
            .filter(|other| !other.contains('.'))
    };
    let slip = match is_sorted_in {
        // Any word may be a stat there, `mount` and `black` among them.
        true => {
            let replaced = piece
                .fields
                .iter()
                .map(|other| &*other.key)
                .filter(|other| is_override && *other != key);
            let meant = replaced
                .chain(["count", "template"])
                .filter(|meant| !is_set_too(meant));
            let is_slip = |meant: &&str| {
                (meant.len() != key.len() && !key.ends_with(char::is_numeric))
                    || letters(meant) == letters(key)
            };
            let shouted = || {
                RESERVED_KEYS
                    .iter()
                    .copied()
                    .find(|reserved| reserved.eq_ignore_ascii_case(key))
            };
            misspelling_of(key, meant).filter(is_slip).or_else(shouted)
        }
        false => misspelling_of(key, candidates()),
    };
    match slip {
        Some(meant) => Some(
            Problem::error(
                Code::MisspeltKey,
                format!("the {what} `{written}` looks misspelt, and would be ignored"),
            )
            .help(Advice::spelling(meant)),
        ),
        None if is_sorted_in => None,
        None => Some(
            Problem::warning(
                Code::UnreadKey,
                format!("no template reads the {what} `{written}`, so it is not printed"),
            )
            .suggest(
                nearest(key, candidates()),
                format!(
                    "put {{{{ {key} }}}} in the template, or call it `notes` if it is only for \
                     people"
                ),
            ),
        ),
    }
}

fn letters(word: &str) -> Vec<char> {
    let mut letters: Vec<char> = fold(word).chars().collect();
    letters.sort_unstable();
    letters
}
