//! Tells whether what was read has changed since.

use std::sync::PoisonError;

use super::entry::Entry;
use super::volume::FileFacts;
use super::wanted::PICTURE_ENDINGS;
use super::{FONT_ENDINGS, Files};
use crate::base::digest::Digest;

/// How a file was at some time, if it existed.
pub(crate) type FileVersion = Option<FileFacts>;

impl Files {
    /// Remembers `entry` as it is now, even if it does not exist.
    pub fn watch(&self, entry: &Entry) {
        self.version(entry);
    }

    /// Watches `entry`, and returns how it was when it was first seen.
    pub fn version(&self, entry: &Entry) -> FileVersion {
        if !entry.can_change() {
            return None;
        }
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, then)) = seen.get(entry.path()) {
            return *then;
        }
        let now = entry.facts();
        seen.insert(entry.path().to_owned(), (entry.clone(), now));
        now
    }

    /// Whether any file or folder that was read has changed since.
    pub fn have_changed(&self) -> bool {
        self.seen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .values()
            .any(|(entry, then)| entry.facts() != *then)
            || self.sources.iter().any(|source| source.have_changed())
    }

    /// The folders that can change, and in which files have been looked for.
    pub fn folders_searched(&self) -> Vec<Entry> {
        let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        let entries = seen.values().map(|(entry, _)| entry);
        entries.filter(|entry| is_folder(entry)).cloned().collect()
    }

    /// Changes when the name of a picture, template or font that is looked for in `folder` may lead
    /// elsewhere.
    /// Editors' backups and other files make no difference.
    pub fn survey(&self, folder: &Entry) -> Digest {
        let lent = self
            .lent
            .values()
            .fold(Digest::default(), |digest, file| digest.bytes(file.shown()));
        self.listing(folder)
            .values()
            .flatten()
            .fold(lent, |digest, child| match &*child.ending() {
                ending if FONT_ENDINGS.contains(&ending) => {
                    digest.bytes(format!("{}{:?}", child.file_name(), self.version(child)))
                }
                ending if PICTURE_ENDINGS.contains(&ending) || is_folder(child) => {
                    digest.bytes(child.file_name())
                }
                _ => digest,
            })
    }
}

fn is_folder(entry: &Entry) -> bool {
    // The ending spares a question to the disk for each of thousands of pictures.
    !PICTURE_ENDINGS.contains(&&*entry.ending()) && entry.is_folder()
}
