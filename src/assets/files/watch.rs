//! Tells whether what was read has changed since.

use std::path::{Path, PathBuf};
use std::sync::PoisonError;
use std::time::SystemTime;

use super::entry::Entry;
use super::wanted::PICTURE_ENDINGS;
use super::{FONT_ENDINGS, Files};
use crate::base::digest::Digest;

/// When a file was last written and how long it is, if it exists.
pub(crate) type FileVersion = Option<(Option<SystemTime>, u64)>;

impl Files {
    /// Remembers `entry` as it is now, even if it does not exist. Only the disk can change.
    pub fn watch(&self, entry: &Entry) {
        if let Some(path) = entry.on_disk() {
            self.version(path);
        }
    }

    /// Watches `path`, and returns how it was when it was first seen.
    pub fn version(&self, path: &Path) -> FileVersion {
        let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        seen.get(path)
            .copied()
            .unwrap_or_else(|| *seen.entry(path.to_owned()).or_insert(version_now(path)))
    }

    /// Whether any file or folder that was read has changed since.
    pub fn have_changed(&self) -> bool {
        self.seen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .any(|(path, then)| version_now(path) != *then)
    }

    /// The folders on disk in which files have been looked for.
    pub fn folders_searched(&self) -> Vec<PathBuf> {
        let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
        seen.keys()
            .map(Entry::disk)
            .filter(is_folder)
            .map(|entry| entry.path().into())
            .collect()
    }

    /// Changes when the name of a picture, template or font that is looked for in `folder` may lead
    /// elsewhere.
    /// Editors' backups and other files make no difference.
    pub fn survey(&self, folder: &Path) -> Digest {
        let lent = self
            .lent
            .values()
            .fold(Digest::default(), |digest, file| digest.bytes(file.shown()));
        self.listing(&Entry::disk(folder))
            .values()
            .flatten()
            .fold(lent, |digest, child| match &*child.ending() {
                ending if FONT_ENDINGS.contains(&ending) => digest.bytes(format!(
                    "{}{:?}",
                    child.file_name(),
                    self.version(child.path())
                )),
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

fn version_now(path: &Path) -> FileVersion {
    path.metadata()
        .ok()
        .map(|facts| (facts.modified().ok(), facts.len()))
}
