//! Every piece of a game, as the page lists them. What is broken keeps its last good picture.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::edits::{Direction, Histories, OverridesFile};
use super::open_game::OpenGame;
use super::search::{shared_back, words_on};
use super::{print, problems};
use crate::assets::files::Entry;
use crate::base::digest::Digest;
use crate::base::geometry::{BLEED, safe_margin};
use crate::base::names::counted;
use crate::base::problem::{Code, Problem, Severity};
use crate::base::report::Report;
use crate::check::Proof;
use crate::compose::svg::write::path_data;
use crate::load::{self, Location};
use crate::model::game::{Kind, Piece, Role, Set};
use crate::project::{FaceImage, PictureCheck, Preflight, Project};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Gallery {
    /// Differs whenever the game has been read again.
    pub version: u64,
    /// The version of the gallery before.
    #[serde(skip)]
    follows: Option<u64>,
    title: String,
    /// Whether an error stops the whole game.
    is_broken: bool,
    /// Whether the sets are those of an earlier reading.
    is_old: bool,
    #[serde(skip)]
    has_been_whole: bool,
    #[serde(skip)]
    sets: Vec<SetView>,
    errors: usize,
    warnings: usize,
    problems: Value,
    overrides: Value,
    /// These two are for requests that name no tab.
    undo: Option<String>,
    redo: Option<String>,
    tabs: Value,
    /// The `game.toml`, if the page may change it.
    game_file: Option<String>,
    /// Whether pieces can be added, as they cannot be to proxies.
    can_grow: bool,
    /// Whether an edit has lost its piece.
    has_strays: bool,
    languages: Vec<String>,
    language: String,
    print: Value,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct SetView {
    id: String,
    title: String,
    /// Such as `37 cards`.
    summary: String,
    size: [f32; 2],
    bleed: f32,
    /// Outlines as SVG paths, in millimetres.
    cut: String,
    safe: String,
    is_booklet: bool,
    /// What one piece is called.
    noun: &'static str,
    has_rows: bool,
    #[serde(skip)]
    shared_back: Option<Digest>,
    #[serde(skip)]
    pieces: Vec<PieceView>,
    /// For each piece that the gallery before had just so, its index there.
    #[serde(skip)]
    unchanged: Vec<Option<usize>>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct PieceView {
    id: String,
    name: String,
    count: u32,
    /// The words that are printed on it, to search in.
    words: String,
    faces: Vec<FaceView>,
    is_edited: bool,
    is_old: bool,
    severity: Option<Severity>,
}

#[derive(Clone, Serialize)]
pub(super) struct FaceView {
    pub label: String,
    #[serde(flatten, serialize_with = "picture_of")]
    pub image: FaceImage,
}

impl PartialEq for FaceView {
    fn eq(&self, other: &Self) -> bool {
        self.label == other.label && self.image.artwork.digest == other.image.artwork.digest
    }
}

/// A gallery as it is sent.
#[derive(Serialize)]
pub(super) struct Listing<'a> {
    #[serde(flatten)]
    gallery: &'a Gallery,
    sets: Vec<SetListing<'a>>,
}

#[derive(Serialize)]
struct SetListing<'a> {
    #[serde(flatten)]
    set: &'a SetView,
    pieces: Vec<PieceListing<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PieceListing<'a> {
    /// Its index in the same set of the gallery that the page has.
    Known(usize),
    Whole(&'a PieceView),
}

/// Its size is that of its set, but for the sides of a box.
fn picture_of<S: Serializer>(image: &FaceImage, serializer: S) -> Result<S::Ok, S::Error> {
    let digest = image.artwork.digest.to_string();
    let size = image.artwork.size;
    json!({ "picture": digest, "size": [size.width, size.height] }).serialize(serializer)
}

impl Gallery {
    pub fn new(open: &OpenGame, project: &Project, last: Option<&Self>, version: u64) -> Self {
        let game = &project.game;
        let translation = open.translation_file();
        let edits = [Some(&open.overrides.entry), translation.as_ref()];
        let edits: Vec<String> = edits.into_iter().flatten().map(Entry::shown).collect();
        let mut is_frozen = true;
        let earlier = last.map_or(&[][..], |last| &last.sets);
        let (sets, is_broken, report): (Vec<SetView>, bool, Report) =
            match project.preflight(&open.options, PictureCheck::Skimmed) {
                Ok(mut preflight) => {
                    preflight.check_fit();
                    let view = |proof: &Proof| {
                        SetView::new(
                            proof,
                            &preflight,
                            &edits,
                            earlier.iter().find(|set| set.id == proof.set.id),
                        )
                    };
                    let stops_all = |own: &Problem| own.is_error() && !is_stray(own);
                    is_frozen = preflight.problems.iter().any(stops_all);
                    let is_broken = preflight.problems.iter().any(Problem::is_error);
                    let sets = preflight.proofs.iter().map(view).collect();
                    (sets, is_broken, preflight.into_report())
                }
                Err(report) => (Vec::new(), true, report),
            };
        // Until the game has once been whole, what can be drawn of it is better than nothing.
        let has_been_whole = !is_frozen || last.is_some_and(|last| last.has_been_whole);
        let kept = last.filter(|last| {
            is_frozen && !last.sets.is_empty() && (has_been_whole || sets.is_empty())
        });
        let mut sets = kept.map_or(sets, |last| last.sets.clone());
        for set in &mut sets {
            set.compare(earlier.iter().find(|other| other.id == set.id));
        }
        Self {
            version,
            follows: last.map(|last| last.version),
            title: kept.map_or(&project.game.title, |last| &last.title).clone(),
            is_broken,
            is_old: kept.is_some(),
            has_been_whole,
            sets,
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            problems: problems::listed(&report),
            overrides: json!({
                "path": whole_path(translation.as_ref().unwrap_or(&open.overrides.entry)),
                "command": OverridesFile::of(&open.location, &open.open_options()).command,
            }),
            undo: None,
            redo: None,
            tabs: Value::Null,
            game_file: match &open.location {
                Location::Definition(file) if open.is_own() => Some(whole_path(file)),
                _ => None,
            },
            can_grow: !matches!(open.location, Location::Proxies(_)),
            has_strays: game.problems.iter().any(is_stray),
            languages: kept
                .map_or(&game.languages.codes, |last| &last.languages)
                .clone(),
            language: kept
                .map_or(game.languages.code(), |last| &last.language)
                .into(),
            print: kept.map_or_else(
                || print::choices(open, &project.game),
                |last| last.print.clone(),
            ),
        }
    }

    /// Adds what can be undone and redone.
    pub fn add_histories(&mut self, histories: &Histories) {
        self.undo = histories.next("", Direction::Undo);
        self.redo = histories.next("", Direction::Redo);
        self.tabs = histories.described();
    }

    /// For a page that keeps the pieces of the `known` version, only the others are spelt out.
    pub fn listing(&self, known: Option<u64>) -> Listing<'_> {
        let is_known = known.is_some() && known == self.follows;
        let sets = self.sets.iter().map(|set| {
            let pieces = set.pieces.iter().zip(&set.unchanged);
            let pieces = pieces.map(|(piece, index)| match index {
                Some(index) if is_known => PieceListing::Known(*index),
                _ => PieceListing::Whole(piece),
            });
            SetListing {
                set,
                pieces: pieces.collect(),
            }
        });
        Listing {
            gallery: self,
            sets: sets.collect(),
        }
    }

    pub fn images(&self) -> impl Iterator<Item = &FaceImage> {
        self.sets
            .iter()
            .flat_map(|set| &set.pieces)
            .flat_map(|piece| &piece.faces)
            .map(|face| &face.image)
    }
}

impl PieceView {
    /// Whether these are its very own faces, which have not been composed again.
    fn has(&self, faces: &[FaceView]) -> bool {
        let artwork = |face: &FaceView| Arc::as_ptr(&face.image.artwork);
        self.faces.iter().map(artwork).eq(faces.iter().map(artwork))
    }
}

impl SetView {
    fn new(proof: &Proof, preflight: &Preflight, edits: &[String], last: Option<&Self>) -> Self {
        let set: &Set = &proof.set;
        let is_booklet = matches!(set.kind, Kind::Rules { .. });
        // Such as a spreadsheet that cannot be opened.
        let is_unread =
            (set.pieces.is_empty() || is_booklet) && set.problems.iter().any(Problem::is_error);
        if let Some(last) = last.filter(|_| is_unread) {
            let pieces = last
                .pieces
                .iter()
                .map(|piece| PieceView {
                    is_old: true,
                    ..piece.clone()
                })
                .collect();
            return Self {
                pieces,
                ..last.clone()
            };
        }
        let mut severities = FxHashMap::<&str, Severity>::default();
        for problem in proof
            .problems
            .iter()
            .filter(|problem| problem.severity() != Severity::Note)
        {
            for piece in &problem.0.pieces {
                let worst = severities.entry(&piece.id).or_insert(problem.severity());
                *worst = problem.severity().min(*worst);
            }
        }
        let spoilers = proof.problems.iter().filter(|own| spoils_picture(own));
        let spoilt = spoilers.flat_map(|problem| &problem.0.pieces);
        let spoilt: FxHashSet<&str> = spoilt.map(|piece| &*piece.id).collect();
        let shared_back = shared_back(proof);
        let earlier: FxHashMap<&str, &PieceView> = last
            .iter()
            .flat_map(|set| &set.pieces)
            .map(|piece| (&*piece.id, piece))
            .collect();
        let view = |(index, piece): (usize, &Piece)| {
            let faces = faces(preflight, proof, index);
            let severity = severities.get(&*piece.id).copied();
            let is_empty = |face: &FaceView| face.image.artwork.layers.is_empty();
            let is_blank = spoilt.contains(&*piece.id)
                || severity == Some(Severity::Error) && faces.iter().any(is_empty);
            let kept = earlier.get(&*piece.id).filter(|last| {
                is_blank
                    && (last.is_old
                        || last
                            .faces
                            .iter()
                            .all(|face| !face.image.artwork.layers.is_empty()))
            });
            let is_same_back = last.is_some_and(|last| last.shared_back == shared_back);
            let alike = earlier.get(&*piece.id);
            let alike = alike.filter(|last| is_same_back && !last.is_old && last.has(&faces));
            PieceView {
                id: piece.id.clone(),
                name: piece.name.clone(),
                count: piece.count,
                words: kept.or(alike).map_or_else(
                    || words_on(faces.iter().map(|face| &*face.image.artwork), shared_back),
                    |last| last.words.clone(),
                ),
                faces: kept.map_or(faces, |last| last.faces.clone()),
                is_edited: piece
                    .typed()
                    .filter_map(|field| field.place.file())
                    .any(|file| edits.iter().any(|own| own == file)),
                is_old: kept.is_some(),
                severity,
            }
        };
        let outline = |inset: f32| {
            set.shape
                .outline(set.size, -inset)
                .as_ref()
                .map(path_data)
                .unwrap_or_default()
        };
        Self {
            id: set.id.clone(),
            title: set.title.clone(),
            summary: format!("{} · {}", counted(set.copies(), set.kind.noun()), set.size),
            size: [set.size.width, set.size.height],
            bleed: BLEED,
            cut: outline(0.0),
            safe: outline(safe_margin(set.size)),
            is_booklet,
            noun: set.kind.noun(),
            has_rows: load::row_key(set.kind.name()).is_some(),
            pieces: set.pieces.iter().enumerate().map(view).collect(),
            shared_back,
            unchanged: Vec::new(),
        }
    }

    fn compare(&mut self, last: Option<&Self>) {
        let earlier = last.map_or(&[][..], |last| &last.pieces);
        let mut indexes: FxHashMap<&str, usize> = (earlier.iter().enumerate())
            .map(|(index, piece)| (&*piece.id, index))
            .collect();
        let index_of = |piece: &PieceView| {
            let index = indexes.remove(&*piece.id)?;
            (earlier[index] == *piece).then_some(index)
        };
        self.unchanged = self.pieces.iter().map(index_of).collect();
    }
}

/// The faces of a piece, even if no copy of it is printed. Feet and flaps are left to the sheets.
pub(super) fn faces(preflight: &Preflight, proof: &Proof, index: usize) -> Vec<FaceView> {
    let Some(piece) = proof.set.pieces.get(index) else {
        return Vec::new();
    };
    let views = piece.faces.iter().filter_map(|face| {
        let label = match face.role {
            Role::Front => "Front".into(),
            Role::Back => "Back".into(),
            Role::Side(side) => format!("Face {}", side + 1),
            Role::Left => "Left".into(),
            Role::Right => "Right".into(),
            Role::Top => "Top".into(),
            Role::Bottom => "Bottom".into(),
            Role::Foot | Role::Flap => return None,
        };
        let artwork = proof
            .faces
            .get(&(index, face.role))
            .cloned()
            .unwrap_or_else(|| {
                preflight
                    .checker()
                    .draw(&proof.set, piece, face)
                    .artwork
                    .clone()
            });
        Some(FaceView {
            label,
            image: FaceImage::new(artwork, preflight),
        })
    });
    views.collect()
}

fn whole_path(file: &Entry) -> String {
    let whole = file
        .on_disk()
        .and_then(|path| std::path::absolute(path).ok());
    whole.map_or_else(|| file.shown(), |path| path.display().to_string())
}

/// Whether it is about an override that reaches no piece, which leaves the rest as they should be.
pub(super) fn is_stray(problem: &Problem) -> bool {
    matches!(problem.0.code, Code::UnknownPiece | Code::UnknownSet)
}

/// Whether it is a mistake in a `{{ }}`, which leaves a hole in a face that is otherwise drawn.
pub(super) fn spoils_picture(problem: &Problem) -> bool {
    let is_of_expression = matches!(
        problem.0.code,
        Code::ExpressionSyntax
            | Code::ExpressionFailed
            | Code::MissingField
            | Code::NotANumber
            | Code::NotAColour
            | Code::BadDirective
    );
    is_of_expression && problem.is_error()
}
