//! The steps that come before any file is written: choose, draw and check.

use std::sync::Arc;

use super::options::BuildOptions;
use super::select;
use crate::assets::files::Files;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::check::{self, Checker, Proof};
use crate::compose::composer::Composer;
use crate::compose::face_cache::FaceCache;
use crate::impose::{self, Imposed};
use crate::model::game::Game;
use crate::model::print::Settings;

/// How closely pictures are looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PictureCheck {
    /// Only their headers are read, since drawing will decode them anyway.
    Skimmed,
    Decoded,
}

/// A set on paper, by its index among the proofs.
pub(crate) type Laid = (usize, Imposed);

/// The chosen sets of a game, drawn and checked.
pub(crate) struct Preflight<'a> {
    pub game: &'a Game,
    pub settings: Settings,
    /// One for each of the project's folders, of which there is at least one.
    pub composers: Vec<Composer>,
    pub proofs: Vec<Proof<'a>>,
    /// Those that belong to no one set. An error here stops every set.
    pub problems: Vec<Problem>,
}

impl<'a> Preflight<'a> {
    /// A face that is in `cache` is not composed again.
    pub fn run(
        game: &'a Game,
        folders: &[Arc<Files>],
        options: &BuildOptions,
        pictures: PictureCheck,
        cache: Option<&Arc<FaceCache>>,
    ) -> Result<Self, Report> {
        let mut problems = game.problems.clone();
        let settings = match options.print.or(&game.print).resolve() {
            Ok(settings) => settings,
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
            composer.cache = cache.cloned();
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
        let mut proofs: Vec<Proof> = select::chosen_sets(game, options, &mut problems)
            .into_iter()
            .map(|set| checker.proof(game, set))
            .collect();
        check::unread_keys(
            &mut proofs,
            game,
            &checker,
            options.takes_every_piece() && !settings.low_ink,
        );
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
        // The cache may be used only during this run.
        for composer in &mut composers {
            composer.cache = None;
        }
        Ok(Self {
            game,
            settings,
            composers,
            proofs,
            problems,
        })
    }

    /// The pages of every set that has something to print and fits the paper.
    pub fn impose(&mut self) -> Vec<Laid> {
        let mut laid = Vec::new();
        for (index, proof) in self
            .proofs
            .iter_mut()
            .enumerate()
            .filter(|(_, proof)| proof.set.copies() > 0)
        {
            match impose::impose(&self.game.title, &proof.set, &self.settings) {
                Ok(imposed) => laid.push((index, imposed)),
                Err(problem) => proof.problems.push(problem),
            }
        }
        laid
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
