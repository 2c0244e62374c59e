//! What a machine cuts and scores on a sheet.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::digest::Digest;
use crate::base::geometry::Path;

/// In millimetres from the front's top left corner, without the printer's corrections, since those
/// bring the print to these very places.
#[derive(Debug, Default)]
pub(crate) struct CutLines {
    /// Among the distinct layouts of one PDF, from 1.
    pub number: usize,
    /// A closed outline for each piece.
    pub cuts: Vec<Path>,
    pub folds: Vec<Path>,
}

/// The distinct layouts of one PDF.
#[derive(Default)]
pub(super) struct CutLayouts(FxHashMap<Digest, Arc<CutLines>>);

impl CutLayouts {
    /// The same for all sheets that are cut alike.
    pub fn numbered(&mut self, lines: CutLines) -> Arc<CutLines> {
        let paths = lines.cuts.iter().chain(&lines.folds);
        let key = paths
            .flat_map(Path::points)
            .fold(Digest::default(), |key, point| {
                key.floats(&[point.x, point.y].map(|mm| (mm * 100.0).round()))
            });
        let number = self.0.len() + 1;
        let first = || Arc::new(CutLines { number, ..lines });
        self.0.entry(key).or_insert_with(first).clone()
    }
}
