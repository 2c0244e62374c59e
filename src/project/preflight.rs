//! The steps that come before any file is written: choose, compose and check.

use std::borrow::Cow;
use std::sync::Arc;

use super::fill::Fill;
use super::options::BuildOptions;
use super::{optional_boxes, part_pages, select};
use crate::assets::files::Files;
use crate::base::geometry::Rect;
use crate::base::problem::{Affected, Code, Problem};
use crate::base::report::Report;
use crate::check::{self, Checker, Proof};
use crate::compose::booklet::Parts;
use crate::compose::composer::Composer;
use crate::compose::face_cache::FaceCache;
use crate::impose::{self, Imposed, Order};
use crate::model::artwork::Faces;
use crate::model::game::{Game, Kind, Role};
use crate::model::print::Settings;

/// How closely pictures are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureCheck {
    /// Only their headers are read, since drawing will decode them anyway.
    Skimmed,
    Decoded,
}

/// The chosen sets of a game, composed and checked.
pub(crate) struct Preflight<'a> {
    pub game: &'a Game,
    pub settings: Settings,
    /// One for each of the project's folders, of which there is at least one.
    pub composers: Vec<Composer>,
    pub proofs: Vec<Proof<'a>>,
    /// Those that belong to no one set. An error here stops every set.
    pub problems: Vec<Problem>,
    /// By packing, once the sets are imposed.
    pub sheets_saved: usize,
    /// What booklets were told of the other sets.
    pub parts: Parts,
    fill: Fill,
}

impl<'a> Preflight<'a> {
    /// For faces that are not among its proofs.
    pub fn checker(&self) -> Checker<'_> {
        Checker {
            game: self.game,
            composers: &self.composers,
            settings: &self.settings,
            thorough: false,
            strict: false,
            verdicts: Arc::default(),
        }
    }

    /// A face that is in `cache` is not composed again.
    pub fn run(
        game: &'a Game,
        folders: &[Arc<Files>],
        options: &BuildOptions,
        pictures: PictureCheck,
        cache: Option<&Arc<FaceCache>>,
    ) -> Result<Self, Report> {
        let mut problems = game.problems.clone();
        let print = options.print.or(&game.print);
        let settings = match print.resolve() {
            Ok(settings) => Settings {
                is_for_paper: options.is_for_paper,
                ..settings
            },
            Err(why) => {
                return Err(Report::new(
                    problems
                        .into_iter()
                        .chain([Problem::error(Code::BadValue, why)]),
                    Vec::new(),
                ));
            }
        };
        let mut composers: Vec<Composer> = folders
            .iter()
            .map(|files| Composer::new(files.clone(), settings.low_ink))
            .collect();
        for composer in composers.iter_mut() {
            composer.use_cache(cache);
        }
        problems.extend(
            composers
                .iter()
                .flat_map(|composer| composer.fonts.problems.clone()),
        );
        let checker = Checker {
            game,
            composers: &composers,
            settings: &settings,
            thorough: pictures == PictureCheck::Decoded || options.draft,
            strict: options.strict,
            verdicts: cache
                .map(|cache| cache.verdicts.clone())
                .unwrap_or_default(),
        };
        let fill = Fill::read(print.fill.as_deref(), game).unwrap_or_else(|problem| {
            problems.push(problem);
            Fill::Nothing
        });
        let mut sets = select::chosen_sets(game, options, &mut problems);
        let mut parts = Parts::default();
        // A booklet reads the same whether it is printed alone or with the whole game.
        let has_booklet = sets
            .iter()
            .any(|set| matches!(set.kind, Kind::Rules { .. }));
        if has_booklet || options.takes_whole_game() {
            parts.left_out = optional_boxes::too_large(game, &settings);
        }
        if options.takes_whole_game() {
            problems.extend(optional_boxes::leave_out(&mut sets, &parts.left_out));
        }
        let mut booklets = part_pages::settle(&sets, &mut parts, &checker);
        let lent: Vec<_> = sets.iter_mut().map(|set| fill.lend_copy(set)).collect();
        let mut proofs: Vec<Proof> = sets
            .into_iter()
            .enumerate()
            .map(|(index, set)| {
                let booklet = booklets.remove(&index);
                booklet.unwrap_or_else(|| checker.proof(set, &parts))
            })
            .collect();
        check::unread_keys(
            &mut proofs,
            game,
            &checker,
            options.takes_every_piece() && !settings.low_ink,
        );
        if options.forgives_figures {
            forgive_figures(&mut proofs);
        }
        if options.strict {
            Proof::be_strict(&mut problems);
            for proof in proofs.iter_mut() {
                Proof::be_strict(&mut proof.problems);
            }
        }
        if options.draft {
            for proof in proofs.iter_mut() {
                proof.mark_faulty(&checker);
            }
        }
        for (proof, lent) in proofs.iter_mut().zip(lent) {
            if let Some(piece) = lent {
                proof.set.to_mut().pieces[piece].count = 0;
            }
        }
        // The cache may be used only during this run.
        for composer in &mut composers {
            composer.use_cache(None);
        }
        Ok(Self {
            game,
            settings,
            composers,
            proofs,
            problems,
            sheets_saved: 0,
            parts,
            fill,
        })
    }

    /// Gives `work` an order for each set that has something to print.
    fn with_orders<T>(&self, work: impl FnOnce(&[Order]) -> T) -> T {
        let letters = Vec::from_iter(self.proofs.iter().map(letters_on_board));
        let proofs = self.proofs.iter().enumerate();
        let orders: Vec<Order> = proofs
            .filter(|(_, proof)| proof.set.copies() > 0)
            .map(|(index, proof)| Order {
                index,
                set: &proof.set,
                filler: self.fill.filler(proof),
                letters: &letters[index],
            })
            .collect();
        work(&orders)
    }

    /// Finds the problems that [`Self::impose`] would, for whoever needs no pages.
    pub fn check_fit(&mut self) {
        for (index, problem) in self.with_orders(|orders| impose::refusals(orders, &self.settings))
        {
            self.proofs[index].problems.push(problem);
        }
    }

    /// The pages of every set that has something to print and fits the paper.
    pub fn impose(&mut self) -> Vec<Imposed> {
        let title = &self.game.title;
        let imposition = self.with_orders(|all| impose::impose_all(title, all, &self.settings));
        for (index, problem) in imposition.refused {
            self.proofs[index].problems.push(problem);
        }
        self.sheets_saved = imposition.saved;
        imposition.laid
    }

    /// Those of the sets on these sheets.
    pub fn proofs_of(&self, laid: &[Imposed]) -> Vec<&Proof<'a>> {
        let sets = laid.iter().flat_map(|imposed| &imposed.sets);
        sets.map(|set| &self.proofs[set.index]).collect()
    }

    pub fn title_of(&self, imposed: &Imposed) -> String {
        let sets = imposed.sets.iter();
        let titles: Vec<&str> = sets.map(|set| &*self.proofs[set.index].set.title).collect();
        titles.join(", ")
    }

    /// What to tell whoever prints these sheets: each sentence once, with the titles of its sets
    /// unless it holds for all of them.
    pub fn advice(&self, laid: &[Imposed]) -> Vec<String> {
        let sets = Vec::from_iter(laid.iter().flat_map(|imposed| &imposed.sets));
        let mut lines = Vec::new();
        for step in 0..3 {
            let sentences = sets.iter().map(|set| &set.advice[step]);
            for sentence in sentences.filter(|text| !text.is_empty()) {
                let own = sets.iter().filter(|set| set.advice[step] == *sentence);
                let titles = Vec::from_iter(own.map(|set| &*self.proofs[set.index].set.title));
                let line = if titles.len() == sets.len() {
                    sentence.clone()
                } else {
                    format!("{}: {sentence}", titles.join(", "))
                };
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        }
        lines
    }

    /// The faces of these sheets, as their placements name them.
    pub fn faces_of(&self, imposed: &Imposed) -> Cow<'_, Faces> {
        if let [only] = &imposed.sets[..]
            && only.first_piece == 0
        {
            return Cow::Borrowed(&self.proofs[only.index].faces);
        }
        let mut faces = Faces::default();
        for set in &imposed.sets {
            for ((piece, role), artwork) in &self.proofs[set.index].faces {
                faces.insert((set.first_piece + piece, *role), artwork.clone());
            }
        }
        Cow::Owned(faces)
    }

    /// Whether all that was asked for is done if that many sets are written.
    pub fn is_complete(&self, written: usize, draft: bool) -> bool {
        let wanted = self
            .proofs
            .iter()
            .filter(|proof| proof.set.copies() > 0)
            .count();
        written == wanted && (!self.report().has_errors() || (draft && wanted > 0))
    }

    /// Whether a set may be written, as far as its faces go.
    pub fn clears(&self, proof: &Proof, draft: bool) -> bool {
        draft || !(proof.has_errors() || self.problems.iter().any(Problem::is_error))
    }

    /// [`Self::report`], without copying the problems.
    pub fn into_report(self) -> Report {
        let mut problems = self.problems;
        let mut shrunk = Vec::new();
        for proof in self.proofs {
            problems.extend(proof.problems);
            shrunk.extend(proof.shrunk);
        }
        Report::new(problems, shrunk)
    }

    pub fn report(&self) -> Report {
        let problems = self
            .problems
            .iter()
            .chain(self.proofs.iter().flat_map(|proof| &proof.problems));
        Report::new(
            problems.cloned(),
            self.proofs
                .iter()
                .flat_map(|proof| proof.shrunk.clone())
                .collect(),
        )
    }
}

/// A booklet's error about a piece that it pictures becomes a warning, if that piece is left out.
fn forgive_figures(proofs: &mut [Proof]) {
    for index in 0..proofs.len() {
        let mut problems = std::mem::take(&mut proofs[index].problems);
        let is_left_out = |pictured: &Affected| {
            let own_set = proofs.iter().filter(|proof| proof.set.id == pictured.set);
            let mut pieces = own_set.flat_map(|proof| &proof.set.pieces);
            pictured.set != proofs[index].set.id
                && !pieces.any(|piece| piece.id == pictured.id && piece.count > 0)
        };
        for problem in &mut problems {
            let is_of_figure = matches!(proofs[index].set.kind, Kind::Rules { .. })
                && problem.0.code == Code::CannotDraw;
            let pictured = problem.0.pieces.first();
            if let Some(piece) = pictured.filter(|piece| is_of_figure && is_left_out(piece)) {
                let booklet = &proofs[index].set.title;
                let message = format!("{booklet} pictures a piece that has errors");
                *problem = Problem::warning(Code::CannotDraw, message)
                    .affects(piece.clone())
                    .help("it has an empty frame there until the piece is mended");
            }
        }
        proofs[index].problems = problems;
    }
}

/// The boxes round the letters that a board's seams should miss.
fn letters_on_board(proof: &Proof) -> Vec<Rect> {
    match (&proof.set.kind, proof.faces.get(&(0, Role::Front))) {
        (Kind::Board { .. }, Some(front)) => front.letter_boxes(),
        _ => Vec::new(),
    }
}
