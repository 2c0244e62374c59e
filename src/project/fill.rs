//! `--fill`: what goes in the empty slots of a set's last sheet.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::select;
use crate::base::names::{excerpt, fold, nearest};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::check::Proof;
use crate::impose::Filler;
use crate::model::game::{Game, Kind, Role, Set};

pub(super) enum Fill {
    Nothing,
    Blanks,
    /// More of the piece with this folded name, in each set that has one.
    Piece(String),
}

impl Fill {
    pub fn read(word: Option<&str>, game: &Game) -> Result<Self, Problem> {
        let Some(word) = word else {
            return Ok(Self::Nothing);
        };
        match &*fold(word) {
            "none" => Ok(Self::Nothing),
            // A game may have a blank card of its own design.
            name if select::has_piece(&game.sets, word) => Ok(Self::Piece(name.into())),
            "blank" | "blanks" => Ok(Self::Blanks),
            // A game that could not be read has already said why it has no pieces.
            _ if game.problems.iter().any(Problem::is_error) => Ok(Self::Nothing),
            _ => {
                let pieces = game.sets.iter().flat_map(|set| &set.pieces);
                let names = pieces.map(|piece| &*piece.name).chain(["blank"]);
                let message = format!("there is no piece called `{}` to fill with", excerpt(word));
                let advice = hint![
                    "write `blank`, or a name from ",
                    Advice::command("list"),
                    "; among proxies, a card that is in the list"
                ];
                let problem = Problem::error(Code::UnknownPiece, message);
                Err(problem.suggest(nearest(word, names), advice))
            }
        }
    }

    fn piece_in(&self, set: &Set) -> Option<usize> {
        let Self::Piece(name) = self else { return None };
        let mut pieces = set.pieces.iter();
        pieces.position(|piece| select::is_called(piece, name))
    }

    /// Gives one copy to a filling piece that has none, so that it is drawn, and returns it.
    pub fn lend_copy(&self, set: &mut Cow<Set>) -> Option<usize> {
        let is_unprinted = |piece: &usize| set.pieces[*piece].count == 0 && set.copies() > 0;
        let piece = self.piece_in(set).filter(is_unprinted)?;
        set.to_mut().pieces[piece].count = 1;
        Some(piece)
    }

    pub fn filler(&self, proof: &Proof) -> Option<Filler> {
        match self {
            _ if matches!(
                proof.set.kind,
                Kind::Board { .. } | Kind::Box(_) | Kind::Rules { .. }
            ) =>
            {
                None
            }
            Self::Blanks => Some(Filler {
                piece: Filler::BLANK,
                back: with_usual_back(proof),
            }),
            _ => self.piece_in(&proof.set).map(|piece| Filler {
                piece,
                back: Some(piece),
            }),
        }
    }
}

/// A piece whose back most of the set has, so that a blank can be shuffled in among them.
fn with_usual_back(proof: &Proof) -> Option<usize> {
    let pieces = 0..proof.set.pieces.len();
    let drawn = pieces.filter(|piece| proof.faces.contains_key(&(*piece, Role::Front)));
    let mut backs = FxHashMap::default();
    for piece in drawn.clone() {
        if let Some(back) = proof.faces.get(&(piece, Role::Back)) {
            backs.entry(back.digest).or_insert((piece, 0)).1 += 1;
        }
    }
    let half = drawn.count() / 2;
    let usual = backs.into_values().find(|(_, sharers)| *sharers > half);
    usual.map(|(piece, _)| piece)
}
