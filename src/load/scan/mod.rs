//! Faces that are just a picture: how each is turned, trimmed and stretched to fill its piece.
//!
//! What is decided here reaches `plain-scan.svg` as fields of the face.

mod corners;
mod survey;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use self::survey::Survey;
use crate::assets::files::Files;
use crate::base::problem::{Advice, Code, Hint, Place, Problem, hint};
use crate::base::units::{Size, rounded};
use crate::model::bleed::{self, Margin};
use crate::model::fields::{Field, Fields, Value};
use crate::model::game::{Face, Kind, Piece, SCAN_TEMPLATE, Set};

/// A picture whose shape is this near the piece's is stretched to it, so that none of its border is
/// lost.
const STRETCH: f32 = 1.05;

/// Whose pictures they are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    /// A designer's, which are printed as they are but for their bleed.
    Game,
    /// Scans of cards of that size, which are also turned, stretched and mended.
    Proxy(Size),
}

/// What a picture gets, wherever in a set it is used.
#[derive(Default)]
struct Fitting {
    fields: Fields,
    problems: Vec<Problem>,
}

/// Fits every picture of `set`. `folders` are those that its pieces' origins count.
pub(super) fn fit_all(set: &mut Set, owner: Owner, folders: &[Files]) {
    let is_box = matches!(set.kind, Kind::Box(_));
    let key = |piece: &Piece, face: &Face| {
        let scan = face.changes.get("scan")?;
        let origin = &piece.origin;
        // Only the panels of a box differ in size.
        let panel = is_box.then_some(face.role);
        let stated = origin.bleed.map(f32::to_bits);
        (&*face.template.name == SCAN_TEMPLATE).then(|| (scan.text(), origin.folder, stated, panel))
    };
    let mut fittings: FxHashMap<_, Fitting> = FxHashMap::default();
    for piece in &set.pieces {
        let keys = piece.faces.iter().filter_map(|face| key(piece, face));
        fittings.extend(keys.map(|key| (key, Fitting::default())));
    }
    fittings
        .par_iter_mut()
        .for_each(|((name, folder, stated, panel), fitting)| {
            // Drawing reports a picture that cannot be read.
            if let Some(survey) = folders
                .get(*folder)
                .and_then(|files| Survey::of(name, files))
            {
                let size = panel.map_or(set.size, |role| set.face_size(role));
                *fitting = fit(&survey, size, owner, stated.map(f32::from_bits));
            }
        });
    for index in 0..set.pieces.len() {
        for number in 0..set.pieces[index].faces.len() {
            let piece = &set.pieces[index];
            let Some(key) = key(piece, &piece.faces[number]) else {
                continue;
            };
            let fitting = &fittings[&key];
            let affected = set.affected(piece, None);
            let place = Place::File(key.0.into());
            for problem in fitting.problems.iter().filter(|_| piece.count > 0) {
                let problem = problem.clone().at(place.clone());
                set.problems.push(problem.affects(affected.clone()));
            }
            let face = &mut set.pieces[index].faces[number];
            face.changes = face.changes.with(&fitting.fields);
        }
    }
}

fn fit(survey: &Survey, size: Size, owner: Owner, stated: Option<f32>) -> Fitting {
    let card = match owner {
        Owner::Game => size,
        Owner::Proxy(card) => card,
    };
    let is_turned = owner != Owner::Game
        && misfit(survey.size, card.turned()) < misfit(survey.size, card) / STRETCH;
    let upright = if is_turned { card.turned() } else { card };
    let seen = survey.margin(upright);
    let held = match (stated, seen) {
        (Some(held), _) | (None, Margin::Bleed(held)) => held,
        _ => 0.0,
    };
    let fits = misfit(survey.size, bleed::grown(upright, held)) <= STRETCH;
    let mut fitting = Fitting::default();
    fitting
        .problems
        .extend(remark(survey, upright, seen, stated, owner));
    if owner != Owner::Game || held > 0.0 {
        fitting.set("scan_bleed", rounded(held, 3));
        fitting.set("scan_fit", if fits { "stretch" } else { "cover" });
    }
    if owner == Owner::Game {
        if !fits && fitting.problems.is_empty() {
            fitting.problems.push(covers(card));
        }
        return fitting;
    }
    fitting.set("scan_turned", is_turned);
    fitting.set("scan_clear", survey.has_alpha() && held == 0.0);
    if fits && held == 0.0 {
        let corners = survey
            .picture()
            .and_then(|scan| corners::white(scan, upright));
        fitting.set("scan_corners", corners.unwrap_or_default());
    }
    if !fits {
        fitting.problems = vec![cropped(card)];
    }
    fitting
}

impl Fitting {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields
            .set(Field::new(key, value.into(), Place::Nowhere));
    }
}

/// How many times wider or narrower one shape is than the other.
fn misfit(one: Size, other: Size) -> f32 {
    let ratio = (one.width / one.height) / (other.width / other.height);
    ratio.max(ratio.recip())
}

/// What must be said of a picture's bleed.
fn remark(
    survey: &Survey,
    piece: Size,
    seen: Margin,
    stated: Option<f32>,
    owner: Owner,
) -> Option<Problem> {
    let setting = |length: &str| -> Hint {
        match owner {
            Owner::Game => format!("give the set `bleed = \"{length}\"`").into(),
            Owner::Proxy(_) => hint!["add ", Advice::option_with("bleed", length)],
        }
    };
    let is_trimmed = |held: f32| {
        let with_bleed = misfit(survey.size, bleed::grown(piece, held));
        2.0 * (misfit(survey.size, piece) - 1.0) + 0.005 < with_bleed - 1.0
    };
    match (stated, seen) {
        (Some(held), _) if is_trimmed(held) => Some(
            Problem::warning(
                Code::BleedUnsure,
                format!(
                    "this picture is the shape of the piece without bleed, but {} of it is cut \
                     off on each side",
                    bleed::written(held)
                ),
            )
            .help("if only some of the pictures have bleed, do not state it, and each is judged"),
        ),
        (Some(_), _) | (None, Margin::None) => None,
        (None, Margin::Bleed(margin)) => Some(
            Problem::note(
                Code::BleedFound,
                format!(
                    "pictures such as this are the piece and about {} of bleed, so they are cut \
                     inside that",
                    bleed::written(margin)
                ),
            )
            .help(hint!["if they have no bleed, ", setting("0mm")]),
        ),
        (None, Margin::Perhaps(margin)) => {
            let margin = bleed::written(margin);
            let message = format!(
                "pictures such as this may have {margin} of bleed, or none; they are printed as \
                 if they had none"
            );
            Some(Problem::warning(Code::BleedUnsure, message).help(hint![
                "if they have bleed, ",
                setting(&margin),
                "; if not, ",
                setting("0mm")
            ]))
        }
    }
}

fn covers(piece: Size) -> Problem {
    Problem::note(
        Code::ScanCropped,
        format!("this picture is not the shape of a {piece} piece, so its edges are cut off"),
    )
    .help("crop or turn it, or change the set's `size`; if it has bleed, give the set a `bleed`")
}

fn cropped(card: Size) -> Problem {
    Problem::warning(
        Code::ScanCropped,
        format!("the scan is not the shape of a {card} card, so its edges are cut off"),
    )
    .help(hint![
        "crop it to the card, or give the card's size with ",
        Advice::option("size")
    ])
}
