//! What to build, and what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::runs::PageRun;
use crate::base::report::Report;
use crate::model::game::{Game, Piece, Set};
use crate::model::print::PrintOptions;

/// What to build or check, and how.
#[derive(Clone)]
#[non_exhaustive]
pub struct BuildOptions {
    /// The folder in which each game gets its own; `output` by default.
    pub out: PathBuf,
    /// Choices that replace the game's.
    pub print: PrintOptions,
    /// The ids of the sets to build; all of them if empty.
    pub sets: Vec<String>,
    /// The names or ids of the pieces to build; all of them if empty.
    pub only: Vec<String>,
    /// Instead of `only`: the ids of the pieces to build, by the id of their set. Any other set is
    /// whole.
    pub(crate) picked: BTreeMap<String, BTreeSet<String>>,
    /// Whether a picked piece that has no copies gets one.
    pub(crate) picks_unprinted: bool,
    /// Copies in place of the pieces' own counts, by the ids of their set and their own.
    pub(crate) copies: BTreeMap<String, BTreeMap<String, u32>>,
    /// Whether a booklet may be printed with an empty frame for a faulty piece that is left out.
    pub(crate) forgives_figures: bool,
    /// Is asked as faces are drawn.
    pub(crate) is_cancelled: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    /// False for pictures in place of sheets.
    pub(crate) is_for_paper: bool,
    /// Build only what changed since the last full build in `out`.
    pub changed: bool,
    /// Fields whose new values alone do not make a piece changed, besides the game's `overlook`.
    pub overlook: Vec<String>,
    /// Build despite errors, with each faulty piece marked.
    pub draft: bool,
    /// Treat warnings as errors.
    pub strict: bool,
    /// Is called from any thread as faces are drawn, with the faces done and the faces in all.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl BuildOptions {
    pub(super) fn takes_every_piece(&self) -> bool {
        self.only.is_empty() && self.picked.is_empty() && self.copies.is_empty()
    }

    pub(super) fn takes_whole_game(&self) -> bool {
        self.sets.is_empty() && self.takes_every_piece()
    }

    /// The same choices for one piece alone, which is drawn even if it has no copies.
    pub(crate) fn for_piece(&self, set: &Set, piece: &Piece) -> Self {
        Self {
            sets: vec![set.id.clone()],
            only: Vec::new(),
            picked: BTreeMap::from([(set.id.clone(), BTreeSet::from([piece.id.clone()]))]),
            picks_unprinted: true,
            ..self.clone()
        }
    }

    /// The same choices for pictures in place of sheets.
    pub(super) fn for_pictures(&self) -> Self {
        let mut options = self.clone();
        options.is_for_paper = false;
        // A game's `low-ink` is meant for a home printer.
        options.print.low_ink.get_or_insert(false);
        options.print.fill = Some("none".into());
        // This lifts a limit that only a PDF's pixels have.
        options.print.vector = Some(true);
        options
    }

    /// The same choices for one PDF, in which each of several sets starts on a new sheet.
    pub(crate) fn for_one_pdf(&self, game: &Game) -> Self {
        let sets = match self.sets.len() {
            0 => game.sets.len(),
            chosen => chosen,
        };
        let mut options = self.clone();
        options.print.combine = Some(sets > 1);
        options
    }
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self {
            out: "output".into(),
            print: PrintOptions::default(),
            sets: Vec::new(),
            only: Vec::new(),
            picked: BTreeMap::new(),
            picks_unprinted: false,
            copies: BTreeMap::new(),
            forgives_figures: false,
            is_cancelled: None,
            is_for_paper: true,
            changed: false,
            overlook: Vec::new(),
            draft: false,
            strict: false,
            progress: None,
        }
    }
}

/// What a build wrote and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Built {
    /// The PDFs that were written.
    pub files: Vec<BuiltFile>,
    /// For a build of what changed: the old pieces that are no longer in the game as they were
    /// printed.
    pub take_out: Vec<OldPiece>,
    /// Whether everything that was asked for was written.
    pub is_complete: bool,
    /// The problems that were found.
    pub report: Report,
}

/// A PDF that was written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuiltFile {
    /// Where it is.
    pub path: PathBuf,
    /// What is in it, in words: `67 cards`.
    pub contents: String,
    /// The pieces in it, with every copy counted.
    pub pieces: usize,
    /// The sheets of paper that it takes.
    pub sheets: usize,
    /// The name or size of that paper.
    pub paper: String,
    /// How to print it, and then how to cut and assemble it, a sentence each.
    pub advice: Vec<String>,
    /// The sheets that packing has saved.
    pub sheets_saved: usize,
    /// What a cutting machine needs. They are in the same folder.
    pub cut_files: Vec<CutFile>,
    pub(crate) runs: Vec<PageRun>,
}

/// The cuts and folds of some sheets, at true size, for a cutting machine's program.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CutFile {
    /// Such as `cut-1.svg` or `cut-1.dxf`. A build puts the PDF's name in front: `cards-cut-1.svg`.
    pub name: String,
    /// The sheets of the PDF that it cuts, counted from 1.
    pub sheets: Vec<usize>,
    /// The SVG or DXF.
    pub bytes: Vec<u8>,
}

impl BuiltFile {
    pub(super) fn of(pdf: WrittenPdf, path: PathBuf) -> Self {
        Self {
            path,
            contents: pdf.contents,
            pieces: pdf.pieces,
            sheets: pdf.sheets,
            paper: pdf.paper,
            advice: pdf.advice,
            sheets_saved: pdf.sheets_saved,
            cut_files: pdf.cut_files,
            runs: pdf.runs,
        }
    }
}

/// What [`Project::write_pdf`](crate::Project::write_pdf) wrote and found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WrittenPdf {
    /// What is in it, in words: `67 cards`.
    pub contents: String,
    /// The pieces in it, with every copy counted.
    pub pieces: usize,
    /// The sheets of paper that it takes.
    pub sheets: usize,
    /// The name or size of that paper.
    pub paper: String,
    /// How to print it, and then how to cut and assemble it, a sentence each.
    pub advice: Vec<String>,
    /// The sheets that packing has saved.
    pub sheets_saved: usize,
    /// What a cutting machine needs.
    pub cut_files: Vec<CutFile>,
    /// The warnings and notes, and for a draft the errors too.
    pub report: Report,
    pub(crate) runs: Vec<PageRun>,
}

/// Copies from an earlier print that a reprint replaces or removes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OldPiece {
    /// The id of its set.
    pub set: String,
    /// Its name as it was printed.
    pub name: String,
    /// How many copies to take out.
    pub count: u32,
}
