//! Every piece of a game, as the page lists them. What is broken keeps its last good picture.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::edits::{Direction, History};
use super::open_game::OpenGame;
use super::{print, problems};
use crate::base::geometry::{BLEED, safe_margin};
use crate::base::names::counted;
use crate::base::problem::{Problem, Severity};
use crate::base::report::Report;
use crate::check::{Checker, Proof};
use crate::compose::svg::write::path_data;

use crate::model::game::{Kind, Piece, Role, Set};
use crate::project::{FaceImage, PictureCheck, Preflight, Project};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Gallery {
    /// Differs whenever the game has been read again.
    pub version: u64,
    title: String,
    /// Whether an error stops the whole game.
    pub is_broken: bool,
    /// Whether the sets are those of an earlier reading.
    is_old: bool,
    #[serde(skip)]
    has_been_whole: bool,
    sets: Vec<SetView>,
    errors: usize,
    warnings: usize,
    problems: Value,
    overrides: Value,
    undo: Option<String>,
    redo: Option<String>,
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
    pieces: Vec<PieceView>,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct PieceView {
    id: String,
    name: String,
    count: u32,
    /// All that was typed for it, to search in.
    words: String,
    faces: Vec<FaceView>,
    is_edited: bool,
    is_old: bool,
    severity: Option<Severity>,
}

#[derive(Clone, Serialize)]
pub(super) struct FaceView {
    label: String,
    #[serde(rename = "picture", serialize_with = "digest_of")]
    pub image: FaceImage,
}

fn digest_of<S: Serializer>(image: &FaceImage, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&image.artwork.digest)
}

impl Gallery {
    pub fn new(
        open: &OpenGame,
        project: &Project,
        last: Option<&Self>,
        version: u64,
        history: &History,
    ) -> Self {
        let earlier = last.map_or(&[][..], |last| &last.sets);
        let overrides = open.overrides.entry.shown();
        let whole_path = std::path::absolute(open.overrides.entry.path());
        let (sets, is_broken, report): (Vec<SetView>, bool, Report) =
            match project.preflight(&open.options, PictureCheck::Skimmed) {
                Ok(mut preflight) => {
                    preflight.impose();
                    let view = |proof: &Proof| {
                        SetView::new(
                            proof,
                            &preflight,
                            &overrides,
                            earlier.iter().find(|set| set.id == proof.set.id),
                        )
                    };
                    let is_broken = preflight.problems.iter().any(Problem::is_error);
                    (
                        preflight.proofs.iter().map(view).collect(),
                        is_broken,
                        preflight.report(),
                    )
                }
                Err(report) => (Vec::new(), true, report),
            };
        // Until the game has once been whole, what can be drawn of it is better than nothing.
        let has_been_whole = !is_broken || last.is_some_and(|last| last.has_been_whole);
        let kept = last.filter(|last| {
            is_broken && !last.sets.is_empty() && (has_been_whole || sets.is_empty())
        });
        Self {
            version,
            title: kept.map_or(&project.game.title, |last| &last.title).clone(),
            is_broken,
            is_old: kept.is_some(),
            has_been_whole,
            sets: kept.map_or(sets, |last| last.sets.clone()),
            errors: report.count(Severity::Error),
            warnings: report.count(Severity::Warning),
            problems: problems::listed(&report),
            overrides: json!({
                "path": whole_path.map_or(overrides, |path| path.display().to_string()),
                "command": open.overrides.command,
            }),
            undo: history.next(Direction::Undo),
            redo: history.next(Direction::Redo),
            print: kept.map_or_else(
                || print::choices(open, &project.game),
                |last| last.print.clone(),
            ),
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

impl SetView {
    fn new(proof: &Proof, preflight: &Preflight, overrides: &str, last: Option<&Self>) -> Self {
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
        let earlier: FxHashMap<&str, &PieceView> = last
            .iter()
            .flat_map(|set| &set.pieces)
            .map(|piece| (&*piece.id, piece))
            .collect();
        let view = |(index, piece): (usize, &Piece)| {
            let faces = faces(preflight, proof, index);
            let severity = severities.get(&*piece.id).copied();
            let is_blank = severity == Some(Severity::Error)
                && faces
                    .iter()
                    .any(|face| face.image.artwork.layers.is_empty());
            let kept = earlier.get(&*piece.id).filter(|last| {
                is_blank
                    && (last.is_old
                        || last
                            .faces
                            .iter()
                            .all(|face| !face.image.artwork.layers.is_empty()))
            });
            PieceView {
                id: piece.id.clone(),
                name: piece.name.clone(),
                count: piece.count,
                words: piece
                    .typed()
                    .map(|field| field.text())
                    .collect::<Vec<_>>()
                    .join(" "),
                faces: kept.map_or(faces, |last| last.faces.clone()),
                is_edited: piece
                    .typed()
                    .any(|field| field.place.file() == Some(overrides)),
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
            pieces: set.pieces.iter().enumerate().map(view).collect(),
        }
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
            // The page gives every face of a set one shape, which these do not have.
            Role::Left | Role::Right | Role::Top | Role::Bottom => return None,
            Role::Foot | Role::Flap => return None,
        };
        let artwork = proof
            .faces
            .get(&(index, face.role))
            .cloned()
            .unwrap_or_else(|| {
                let composers = &preflight.composers;
                let settings = &preflight.settings;
                let checker = Checker {
                    game: preflight.game,
                    composers,
                    settings,
                    thorough: false,
                    strict: false,
                    verdicts: Arc::default(),
                };
                checker.draw(&proof.set, piece, face).artwork.clone()
            });
        Some(FaceView {
            label,
            image: FaceImage::new(artwork, preflight),
        })
    });
    views.collect()
}
