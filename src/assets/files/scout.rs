//! Looks at the disk on another thread, while a game that has changed is being parsed. It is likely
//! to want the files and folders that it wanted before.

use std::ffi::OsString;
use std::sync::Arc;

use super::entry::Entry;
use super::listing::FolderListing;
use super::sighting::Sighting;
use crate::base::memo::Memo;

/// It serves one reading of a game, and whichever thread comes to a file first looks at it.
#[derive(Debug, Default)]
pub(crate) struct Scout {
    sightings: Memo<OsString, Sighting>,
    listings: Memo<OsString, Arc<FolderListing>>,
}

impl Scout {
    /// One that starts on `folders`, and goes on to `files`.
    pub(super) fn sent_to(folders: Vec<Entry>, files: Vec<Entry>) -> Arc<Self> {
        let scout = Arc::<Self>::default();
        let own = scout.clone();
        rayon::spawn(move || {
            for folder in &folders {
                own.listing(folder);
            }
            for file in &files {
                own.sighting(file);
            }
        });
        scout
    }

    pub(super) fn sighting(&self, entry: &Entry) -> Sighting {
        (self.sightings).get(entry.path().into(), || Sighting::of(entry))
    }

    pub(super) fn listing(&self, folder: &Entry) -> Arc<FolderListing> {
        self.listings.get(folder.path().into(), || {
            // Its version comes first, so that a change during the listing is noticed later.
            self.sighting(folder);
            Arc::new(FolderListing::of(folder))
        })
    }
}
