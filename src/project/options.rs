//! What to build, and what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::report::Report;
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
    /// Instead of `only`: the ids of the pieces to build, by the id of their set. Any other set is whole.
    pub(crate) picked: BTreeMap<String, BTreeSet<String>>,
    /// Build only what changed since the last full build in `out`.
    pub changed: bool,
    /// Build despite errors, with each faulty piece marked.
    pub draft: bool,
    /// Treat warnings as errors.
    pub strict: bool,
    /// Is called from any thread as faces are drawn, with the faces done and the faces in all.
    pub progress: Option<Arc<dyn Fn(usize, usize) + Send + Sync>>,
}

impl BuildOptions {
    pub(super) fn takes_every_piece(&self) -> bool {
        self.only.is_empty() && self.picked.is_empty()
    }
}

impl Default for BuildOptions {
    fn default() -> Self {
        let sets = Vec::new();
        let only = Vec::new();
        let print = PrintOptions::default();
        Self {
            out: "output".into(),
            print,
            sets,
            only,
            picked: BTreeMap::new(),
            changed: false,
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
    /// For a build of what changed: the old pieces that are no longer in the game as they were printed.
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
