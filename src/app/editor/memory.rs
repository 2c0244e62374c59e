//! The saved game that was last typed in, so that each key need not read it again.

use std::sync::{Arc, Mutex, PoisonError};

use super::subject::Reading;
use super::workspace::{Snapshot, Workspace};
use crate::app::background::{drop_in_background, in_background};
use crate::app::open_game::OpenGame;
use crate::base::report::Report;
use crate::compose::face_cache::FaceCache;

/// It serves drafts alone. A save always starts from the files themselves.
#[derive(Default)]
pub(crate) struct DraftMemory(Mutex<Option<Arc<Opened>>>);

struct Opened {
    /// Tells whose it is: each game has its own, and a new one when it must forget what it has read.
    cache: Arc<FaceCache>,
    snapshot: Snapshot,
    saved: Arc<Reading>,
}

impl DraftMemory {
    /// As [`Workspace::open`].
    pub(super) fn open<'a>(
        &self,
        open: &'a OpenGame,
        chooses_files: bool,
    ) -> Result<(Workspace<'a>, Arc<Reading>), Report> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = last().clone();
        let cache = open.caches().drafts.clone();
        if let Some(known) = known
            && Arc::ptr_eq(&known.cache, &cache)
            && !known.saved.project.files().have_changed()
            && let Some(mut workspace) = Workspace::reopen(open, chooses_files, &known.snapshot)
        {
            workspace.options.scout = known.saved.project.files().send_scout();
            return Ok((workspace, known.saved.clone()));
        }
        let (workspace, mut saved) = Workspace::open(open, chooses_files)?;
        saved.project.cache = Some(cache.clone());
        let saved = Arc::new(saved);
        let opened = Arc::new(Opened {
            cache,
            snapshot: workspace.snapshot(),
            saved: saved.clone(),
        });
        drop_in_background(last().replace(opened));
        Ok((workspace, saved))
    }

    /// Gets ready for the next key, once this one has been answered.
    pub(super) fn prepare(&self) {
        let known = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        in_background(move || known.iter().for_each(|known| known.snapshot.prepare()));
    }
}
