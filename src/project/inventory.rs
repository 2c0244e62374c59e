//! The PDFs that builds have written in a game's folder, and what each of them holds.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::naming;
use super::options::BuildOptions;
use super::preflight::Preflight;
use crate::base::digest::Digest;
use crate::base::names::{counted, listed};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::check::Proof;
use crate::model::game::{Game, Kind};

/// By file name.
pub(super) type Inventory = BTreeMap<String, ListedPdf>;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct ListedPdf {
    /// Of its bytes, to tell whether anyone has changed it.
    pub hash: String,
    /// The way from its folder to the file that its game was read from.
    pub source: Option<String>,
    pub purpose: PdfPurpose,
    pub low_ink: bool,
    /// The code of its language, unless that is the game's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translation: Option<String>,
    /// By the id of the set.
    pub sets: BTreeMap<String, HeldSet>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum PdfPurpose {
    /// It is meant to have every set.
    WholeGame,
    /// It has the sets or pieces that were asked for.
    Chosen,
    /// It has what changed.
    Reprint,
}

/// What a PDF has of one set.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct HeldSet {
    pub copies: usize,
    /// A hash of its pieces' faces and counts, and of how they are made up.
    look: String,
}

impl HeldSet {
    pub fn of(proof: &Proof) -> Self {
        let mut look = match proof.set.kind {
            Kind::Board { overlap } => Digest::default().floats(&[overlap]),
            Kind::Dice { stickers } => Digest::default().number(stickers.into()),
            _ if proof.set.kind.is_saddle_bound() => Digest::of("saddle"),
            _ => Digest::default(),
        };
        let pieces = proof.set.pieces.iter().enumerate();
        for (index, piece) in pieces.filter(|(_, piece)| piece.count > 0) {
            look = look.and(look_of(proof, index)).number(piece.count.into());
        }
        Self {
            copies: proof.set.copies(),
            look: look.to_string(),
        }
    }
}

/// A hash of all the faces of the piece at `index`.
pub(super) fn look_of(proof: &Proof, index: usize) -> Digest {
    let faces = proof.set.pieces[index].faces.iter();
    faces
        .filter_map(|face| proof.faces.get(&(index, face.role)))
        .fold(Digest::default(), |look, artwork| look.and(artwork.digest))
}

impl ListedPdf {
    pub fn new<'a>(
        hash: Digest,
        source: Option<String>,
        proofs: impl Iterator<Item = &'a Proof<'a>>,
        preflight: &Preflight,
        options: &BuildOptions,
    ) -> Self {
        let purpose = if options.changed {
            PdfPurpose::Reprint
        } else if preflight.settings.combine && options.takes_whole_game() {
            PdfPurpose::WholeGame
        } else {
            PdfPurpose::Chosen
        };
        Self {
            hash: hash.to_string(),
            source,
            purpose,
            low_ink: preflight.settings.low_ink,
            translation: preflight.game.languages.translation().map(str::to_owned),
            sets: proofs
                .map(|proof| (proof.set.id.clone(), HeldSet::of(proof)))
                .collect(),
        }
    }

    /// The game that it was built from, if that is still there and is not the one at `source`.
    pub fn other_game(&self, source: Option<&str>, folder: &Path) -> Option<PathBuf> {
        naming::other_game(source?, self.source.as_deref()?, folder)
    }

    fn copies(&self) -> usize {
        let copies = self.sets.values().map(|set| set.copies);
        copies.fold(0, usize::saturating_add)
    }

    /// The note for taking the place of the file at `path`, if something is lost by that.
    ///
    /// `old` is what the record says of that file.
    pub fn note_replacing(
        &self,
        old: Option<&Self>,
        path: &Path,
        game: &Game,
        options: &BuildOptions,
    ) -> Option<Problem> {
        let shown = path.display();
        let folder = path.parent()?;
        if let Some(other) = old.and_then(|old| old.other_game(self.source.as_deref(), folder)) {
            return Some(naming::note_namesake(path, &other));
        }
        let now = counted(self.copies(), "piece");
        let message = match old {
            Some(old) if self.loses_a_set(old, game, options) => format!(
                "{shown} held {}, and has been replaced by a PDF of only {}",
                listed(old.sets.keys()),
                listed(self.sets.keys())
            ),
            Some(old) if self.lacks_pieces(game, options) && old.copies() > self.copies() => {
                format!(
                    "{shown} held {}, and has been replaced by a PDF of {now}",
                    counted(old.copies(), "piece")
                )
            }
            None if self.lacks_pieces(game, options) || self.lacks_sets(game, options) => {
                format!("{shown} may have held more, and has been replaced by a PDF of {now}")
            }
            _ => return None,
        };
        Some(Problem::note(Code::FullerReplaced, message).help(hint![
            "the earlier command makes the fuller PDF again; to keep both, give each its own ",
            Advice::option("out")
        ]))
    }

    /// Whether `old` had a set that this lacks, though there is still something of it to print.
    fn loses_a_set(&self, old: &Self, game: &Game, options: &BuildOptions) -> bool {
        if options.changed && options.takes_whole_game() {
            return false;
        }
        let mut printed = game.sets.iter().filter(|set| set.copies() > 0);
        printed.any(|set| old.sets.contains_key(&set.id) && !self.sets.contains_key(&set.id))
    }

    /// Whether the choice of pieces left some out of its sets.
    fn lacks_pieces(&self, game: &Game, options: &BuildOptions) -> bool {
        !options.takes_every_piece()
            && game.sets.iter().any(|set| {
                let held = self.sets.get(&set.id);
                held.is_some_and(|held| held.copies < set.copies())
            })
    }

    /// Whether the choice left sets out of a combined PDF.
    fn lacks_sets(&self, game: &Game, options: &BuildOptions) -> bool {
        let print = options.print.or(&game.print);
        let is_combined = [print.combine, print.pack].contains(&Some(true));
        let mut printed = game.sets.iter().filter(|set| set.copies() > 0);
        is_combined
            && !options.takes_whole_game()
            && printed.any(|set| !self.sets.contains_key(&set.id))
    }
}
