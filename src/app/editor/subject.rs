//! A game as it was read, and one set or piece in it.

use serde::Deserialize;

use crate::base::digest::Digest;
use crate::base::names::excerpt;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::load::{Ledger, Row, SetRecord, name_as_id, row_key};
use crate::model::game::{Game, Kind, Piece, Set};
use crate::project::Project;

pub(super) struct Reading {
    pub project: Project,
    pub ledger: Ledger,
}

/// A piece, as the page names it.
#[derive(Deserialize)]
pub(crate) struct Named {
    pub set: String,
    pub piece: String,
    /// Its [`Subject::row_digest`] when the page last saw it.
    pub row: Option<String>,
}

/// A set, and where it is written.
#[derive(Clone, Copy)]
pub(super) struct SetSubject<'a> {
    pub reading: &'a Reading,
    pub set: &'a Set,
    pub record: &'a SetRecord,
}

#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub of: SetSubject<'a>,
    pub piece: &'a Piece,
    pub index: usize,
}

impl Reading {
    pub fn game(&self) -> &Game {
        &self.project.game
    }

    pub fn sets(&self) -> impl Iterator<Item = SetSubject<'_>> {
        self.game().sets.iter().filter_map(|set| {
            Some(SetSubject {
                reading: self,
                set,
                record: self.ledger.sets.iter().find(|own| own.id == set.id)?,
            })
        })
    }

    pub fn set(&self, id: &str) -> Result<SetSubject<'_>, Report> {
        let found = self.sets().find(|own| own.set.id == id);
        found.ok_or_else(|| self.why_gone(id, None))
    }

    pub fn find(&self, named: &Named) -> Result<Subject<'_>, Report> {
        self.set(&named.set)?
            .find(&named.piece, named.row.as_deref())
    }

    /// What has become of a piece of another reading, when only fields have changed.
    pub fn same_as(&self, earlier: &Subject) -> Option<Subject<'_>> {
        self.set(&earlier.of.set.id).ok()?.piece(earlier.index)
    }

    fn why_gone(&self, id: &str, set: Option<&Set>) -> Report {
        let causes = self.game().problems.iter();
        let causes = causes.chain(set.iter().flat_map(|set| &set.problems));
        let mut errors: Vec<Problem> = causes.filter(|own| own.is_error()).cloned().collect();
        if errors.is_empty() {
            let message = format!("`{}` is no longer in the game", excerpt(id));
            errors.push(Problem::error(Code::UnknownPiece, message));
        }
        Report::new(errors, Vec::new())
    }

    /// Fails with the errors of loading that `earlier` did not have.
    pub fn refuse_errors_beyond(&self, earlier: &Self) -> Result<(), Report> {
        let known: rustc_hash::FxHashSet<&str> =
            earlier.game().errors().map(Problem::message).collect();
        let new = self
            .game()
            .errors()
            .filter(|own| !known.contains(own.message()));
        // A set that had the wrong total before is off by another number now.
        let was_off = earlier
            .game()
            .errors()
            .any(|own| own.0.code == Code::WrongTotal);
        let new = new.filter(|own| !(was_off && own.0.code == Code::WrongTotal));
        let new: Vec<Problem> = new.cloned().collect();
        if new.is_empty() {
            return Ok(());
        }
        Err(Report::new(new, Vec::new()))
    }
}

impl<'a> SetSubject<'a> {
    pub fn piece(self, index: usize) -> Option<Subject<'a>> {
        Some(Subject {
            of: self,
            piece: self.set.pieces.get(index)?,
            index,
        })
    }

    pub fn pieces(self) -> impl DoubleEndedIterator<Item = Subject<'a>> {
        (0..self.set.pieces.len()).filter_map(move |index| self.piece(index))
    }

    /// A spreadsheet's row may have moved since the page saw it, and left its id to another.
    pub fn find(self, id: &str, row: Option<&str>) -> Result<Subject<'a>, Report> {
        let is_booklet = matches!(self.set.kind, Kind::Rules { .. });
        let by_id = self.pieces().find(|own| own.piece.id == id && !is_booklet);
        let is_seen = |own: &Subject| own.row_digest().as_deref() == row;
        let found = match by_id {
            _ if row.is_none() => by_id,
            Some(own) if is_seen(&own) => by_id,
            _ => (self.pieces().find(is_seen)).or(by_id.filter(|own| !own.is_known_by_order())),
        };
        found.ok_or_else(|| match by_id {
            Some(_) => {
                let message = "its row has been changed in the spreadsheet in the meantime";
                let hint = "discard this change, and make it again on the right piece";
                Problem::error(Code::EditConflict, message)
                    .help(hint)
                    .into()
            }
            None => self.reading.why_gone(id, Some(self.set)),
        })
    }

    /// It and its other versions.
    pub fn family(self) -> impl Iterator<Item = Self> {
        let reading = self.reading;
        let records = reading.ledger.sets.iter();
        let records = records.filter(move |own| own.family == self.record.family);
        records.filter_map(move |record| {
            let set = reading.game().sets.iter().find(|set| set.id == record.id)?;
            Some(Self {
                reading,
                set,
                record,
            })
        })
    }

    /// Whether it has rows, and is not all one piece as a board is.
    pub fn has_rows(self) -> bool {
        row_key(self.set.kind.name()).is_some()
    }
}

impl<'a> Subject<'a> {
    /// The same piece in the set's other versions.
    pub fn other_versions(self) -> impl Iterator<Item = Self> {
        let others = self.of.family();
        let others = others.filter(move |other| other.set.id != self.of.set.id);
        others.filter_map(move |other| other.pieces().find(|own| own.piece.id == self.piece.id))
    }

    /// `None` for a piece that an override adds.
    pub fn row(self) -> Option<&'a Row> {
        self.of.record.rows.get(self.index)
    }

    pub fn spreadsheet_row(self) -> Option<&'a Row> {
        self.row().filter(|row| row.from_spreadsheet)
    }

    pub fn row_digest(self) -> Option<String> {
        let cells = self.spreadsheet_row()?.fields.iter();
        let digest = cells.fold(Digest::default(), |digest, cell| digest.bytes(cell.text()));
        Some(digest.to_string())
    }

    pub fn has_typed_id(self) -> bool {
        let id = self.row().and_then(|row| row.fields.get("id"));
        id.is_some_and(|id| id.value != "")
    }

    /// Whether it is a spreadsheet's row that has no id, and no name of its own.
    pub fn is_known_by_order(self) -> bool {
        let Some(row) = self.spreadsheet_row().filter(|_| !self.has_typed_id()) else {
            return false;
        };
        // The second row of a name is always numbered 2, or higher if that id is taken.
        let name = name_as_id(row);
        let is_namesake = |other: Self| {
            other.index != self.index
                && other.piece.id.starts_with(&name)
                && other.row().is_some_and(|row| name_as_id(row) == name)
        };
        name != self.piece.id || self.of.pieces().any(is_namesake)
    }
}
