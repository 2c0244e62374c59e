//! Preflight: draws every face of a set, and gathers all that would print wrong.

mod draft;
mod keys;
mod legibility;
mod low_ink;

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::keys::unread_keys;
use self::legibility::Effort;
use crate::base::digest::Digest;
use crate::base::geometry::BLEED;
use crate::base::memo::Memo;
use crate::base::problem::{Affected, Place, Problem, Severity};
use crate::base::report::ShrunkText;
use crate::compose::booklet::{self, Booklet, Parts, Sources};
use crate::compose::composer::Composer;
use crate::compose::face::ComposedFace;
use crate::compose::request::FaceRequest;
use crate::compose::shared_size::SharedSize;
use crate::model::artwork::{Artwork, Content, Faces, Layer};
use crate::model::fields::Fields;
use crate::model::game::{Face, Game, Kind, Piece, Role, Set};
use crate::model::print::Settings;
use crate::render::{PixelGrid, tree};

/// A set with its faces drawn.
pub(crate) struct Proof<'a> {
    /// Pieces with a count of 0 have no faces.
    pub set: Cow<'a, Set>,
    pub faces: Faces,
    /// Those found while loading, and then while drawing.
    pub problems: Vec<Problem>,
    pub shrunk: Vec<ShrunkText>,
    /// The names that its templates read; `None` if one of them could not be read.
    pub names_read: Option<FxHashSet<Arc<str>>>,
}

/// Looks at the faces of one game.
pub(crate) struct Checker<'a> {
    pub game: &'a Game,
    /// One for each of the project's folders.
    pub composers: &'a [Composer],
    pub settings: &'a Settings,
    /// Whether to decode every picture. A build does that anyway as it draws.
    pub thorough: bool,
    /// Whether every warning counts, so that none may be missed to save time.
    pub strict: bool,
    pub verdicts: Arc<Memo<Digest, Option<Problem>>>,
}

/// A piece's fields as one of its faces sees them.
pub(crate) fn fields_of<'a>(piece: &'a Piece, face: &Face) -> Cow<'a, Fields> {
    if face.changes.iter().len() == 0 {
        Cow::Borrowed(&piece.fields)
    } else {
        Cow::Owned(piece.fields.with(&face.changes))
    }
}

impl Checker<'_> {
    /// Only a booklet reads `parts`.
    pub fn proof<'s>(&self, set: Cow<'s, Set>, parts: &Parts) -> Proof<'s> {
        let Kind::Rules { file, makeup } = &set.kind else {
            return self.proof_faces(set);
        };
        let draw_piece = |set: &Set, piece: &Piece, role| {
            let drawn = self.draw(set, piece, piece.face(role)?);
            drawn
                .faults
                .iter()
                .all(|fault| !fault.problem.is_error())
                .then(|| drawn.artwork.clone())
        };
        let sources = Sources {
            game: self.game,
            composer: &self.composers[0],
            draw_piece: &draw_piece,
            paper: self.settings.is_for_paper.then_some(self.settings.paper),
            parts,
        };
        let Booklet { set, pages } = booklet::flow(&set, file, makeup, &sources);
        let mut proof = self.proof_faces(Cow::Owned(set));
        for (index, text) in pages.into_iter().enumerate() {
            let Some(page) = proof.faces.get_mut(&(index, Role::Front)) else {
                continue;
            };
            *page = Arc::new(booklet::printed_on(page, text));
            proof
                .problems
                .extend(self.undrawable(page, &proof.set.kind));
        }
        proof
    }

    fn proof_faces<'s>(&self, set: Cow<'s, Set>) -> Proof<'s> {
        let printed = set
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.count > 0);
        let jobs: Vec<(usize, &Piece, &Face)> = printed
            .flat_map(|(index, piece)| piece.faces.iter().map(move |face| (index, piece, face)))
            .collect();
        let drawn = self.draw_all(&set, &jobs);
        let undrawable: Vec<Vec<Problem>> = drawn
            .par_iter()
            .map(|drawn| self.undrawable(&drawn.artwork, &set.kind))
            .collect();

        // After an error, colours and places are not those that will be printed.
        let sound = drawn.iter().zip(&undrawable).filter(|(drawn, undrawable)| {
            undrawable.is_empty() && !drawn.faults.iter().any(|fault| fault.problem.is_error())
        });
        legibility::judge(sound.map(|(drawn, _)| &**drawn), self.effort());

        let mut faces = Faces::default();
        let mut problems = set.problems.clone();
        if self.settings.low_ink {
            let pieces = jobs.iter().map(|(_, piece, _)| *piece);
            problems.extend(low_ink::lookalikes(&set, pieces.zip(&drawn)));
        }
        let mut shrunk = Vec::new();
        let mut files = FxHashMap::default();
        let mut all_read = true;
        let mut told = FxHashSet::default();
        for (((index, piece, face), drawn), undrawable) in
            jobs.into_iter().zip(&drawn).zip(undrawable)
        {
            faces.insert((index, face.role), drawn.artwork.clone());
            files.extend(drawn.names_read());
            all_read &= drawn.has_template();
            problems.extend(
                undrawable
                    .into_iter()
                    .map(|problem| problem.affects(set.affected(piece, None))),
            );
            let unreadable = drawn.unreadable.get();
            if let Some(None) = unreadable {
                problems.push(legibility::not_judged().affects(set.affected(piece, None)));
            }
            for fault in drawn
                .faults
                .iter()
                .chain(unreadable.into_iter().flatten().flatten())
            {
                let fields = fields_of(piece, face);
                let field = fault.field(&fields);
                // One wrong value is one problem, however often the templates use it.
                if field.is_some_and(|field| {
                    !told.insert((index, field.key.clone(), fault.problem.message()))
                }) {
                    continue;
                }
                let problem = fault.blaming(field, &piece.place);
                // A fault of the template alone is at no place of the piece's own.
                let place = if problem.0.related.is_some() {
                    problem.0.place.clone()
                } else {
                    Place::Nowhere
                };
                problems.push(problem.affects(Affected {
                    place,
                    ..set.affected(piece, field.map(|field| &*field.key))
                }));
            }
            shrunk.extend(
                drawn.shrunk.iter().map(|text| {
                    ShrunkText::new(&set.id, &piece.name, &text.text, text.from, text.to)
                }),
            );
        }
        let names_read = all_read.then(|| files.into_values().flatten().cloned().collect());
        Proof {
            set,
            faces,
            problems,
            shrunk,
            names_read,
        }
    }

    fn effort(&self) -> Effort {
        if self.thorough || self.strict {
            Effort::Full
        } else if self.settings.vector {
            Effort::OneFaceIn(64)
        } else {
            Effort::OneFaceIn(8)
        }
    }

    /// Reaching the limit on elements takes a moment, so a template that keeps doing so is not
    /// tried on every face.
    fn draw_all(&self, set: &Set, jobs: &[(usize, &Piece, &Face)]) -> Vec<Arc<ComposedFace>> {
        let runaways = Mutex::new(Vec::<(&str, Arc<ComposedFace>)>::new());
        let known = || runaways.lock().unwrap_or_else(PoisonError::into_inner);
        let drawn = jobs.par_iter().map(|(_, piece, face)| {
            let name = &*face.template.name;
            let given_up = known()
                .iter()
                .filter(|(other, _)| *other == name)
                .nth(2)
                .map(|(_, drawn)| drawn.clone());
            given_up.unwrap_or_else(|| {
                let drawn = self.draw(set, piece, face);
                if drawn.is_runaway {
                    known().push((name, drawn.clone()));
                }
                drawn
            })
        });
        drawn.collect()
    }

    pub fn draw(&self, set: &Set, piece: &Piece, face: &Face) -> Arc<ComposedFace> {
        let alone = self.draw_at(set, piece, face, &[]);
        if !alone.sizes.iter().any(|shared| shared.is_set_wide) {
            return alone;
        }
        let agreed = self.set_sizes(set);
        if alone.sizes.iter().any(|shared| shared.is_above(&agreed)) {
            self.draw_at(set, piece, face, &agreed)
        } else {
            alone
        }
    }

    /// The sizes that texts share throughout `chosen`. The pieces that were not chosen count too,
    /// so that a card that is printed again matches the rest.
    fn set_sizes(&self, chosen: &Set) -> Arc<[SharedSize]> {
        self.composers[0].set_sizes.get(chosen.id.clone(), || {
            let whole = self.game.sets.iter().find(|set| set.id == chosen.id);
            let set = whole
                .filter(|set| !matches!(set.kind, Kind::Rules { .. }))
                .unwrap_or(chosen);
            let mut least = Vec::new();
            for piece in set.pieces.iter().filter(|piece| piece.count > 0) {
                for face in &piece.faces {
                    let drawn = self.draw_at(set, piece, face, &[]);
                    for shared in drawn.sizes.iter().filter(|shared| shared.is_set_wide) {
                        shared.lower(&mut least);
                    }
                }
            }
            least.into()
        })
    }

    fn draw_at(
        &self,
        set: &Set,
        piece: &Piece,
        face: &Face,
        agreed: &[SharedSize],
    ) -> Arc<ComposedFace> {
        let fields = fields_of(piece, face);
        let size = set.face_size(face.role);
        let composer = self
            .composers
            .get(piece.origin.folder)
            .unwrap_or(&self.composers[0]);
        let request = FaceRequest {
            template: &face.template,
            fields: &fields,
            piece,
            role: face.role,
            size,
            shape: set.shape,
        };
        composer.draw(&request, agreed)
    }

    /// What would stop the drawing itself: too many pixels, or a picture that will not decode.
    fn undrawable(&self, artwork: &Artwork, kind: &Kind) -> Vec<Problem> {
        let grid = PixelGrid::at_dpi(artwork.size, self.settings.dpi);
        let drawn_at_once = match kind {
            Kind::Board { .. } => PixelGrid::at_dpi(self.settings.paper.0, self.settings.dpi),
            _ => artwork
                .bounds(BLEED)
                .map_or(grid, |bounds| grid.covering(bounds)),
        };
        let mut problems: Vec<Problem> = drawn_at_once
            .check()
            .err()
            .filter(|_| !self.settings.vector)
            .into_iter()
            .collect();
        let effects: Vec<_> = (artwork.layers.iter())
            .filter_map(|layer| match &layer.content {
                Content::Shapes(shapes) if shapes.has_effects => {
                    Some((&**shapes, grid.transform().pre_concat(layer.transform)))
                }
                _ => None,
            })
            .collect();
        if !effects.is_empty() {
            let pixels = drawn_at_once.width as f32 * drawn_at_once.height as f32;
            let key = (effects.iter()).fold(drawn_at_once.digest(), |key, (shapes, transform)| {
                key.and(shapes.digest).transform(*transform)
            });
            problems.extend(
                self.verdicts
                    .get(key, || tree::check_layers(&effects, pixels).err()),
            );
        }
        for picture in artwork
            .photos()
            .map(|photo| &photo.picture)
            .filter(|_| self.thorough)
        {
            problems.extend(self.verdicts.get(picture.digest, || picture.verify().err()));
        }
        problems
    }
}

impl Proof<'_> {
    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// Makes every warning an error.
    pub fn be_strict(problems: &mut [Problem]) {
        for problem in problems
            .iter_mut()
            .filter(|problem| problem.severity() == Severity::Warning)
        {
            problem.0.severity = Severity::Error;
        }
    }

    /// Stamps every face of each piece that has an error, and drops what cannot be drawn.
    pub fn mark_faulty(&mut self, checker: &Checker) {
        let errors = self.problems.iter().filter(|problem| problem.is_error());
        let faulty: FxHashSet<&str> = errors
            .flat_map(|problem| &problem.0.pieces)
            .map(|piece| &*piece.id)
            .collect();
        for ((index, _), artwork) in &mut self.faces {
            if faulty.contains(&*self.set.pieces[*index].id) {
                let mut layers = artwork.layers.clone();
                let alone =
                    |layer: &Layer| Artwork::new(artwork.size, artwork.shape, vec![layer.clone()]);
                layers.retain(|layer| checker.undrawable(&alone(layer), &self.set.kind).is_empty());
                layers.extend(draft::stamp(artwork, &checker.composers[0].fonts));
                *artwork = Arc::new(Artwork::new(artwork.size, artwork.shape, layers));
            }
        }
    }
}
