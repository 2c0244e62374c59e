//! Taking turns in a folder, so that two runs never undo each other's change to a file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLockReadGuard};

use super::atomic::{replace, unwritable};
use super::interrupt::WRITING;
use super::leftovers::LOCK;
use crate::base::problem::Problem;

/// One run's turn in a folder, which lasts until it is dropped.
pub(crate) struct FolderLock {
    path: PathBuf,
    file: File,
    /// Ctrl-C waits until the lock's file is gone.
    _writing: RwLockReadGuard<'static, ()>,
}

impl FolderLock {
    /// Waits until no other run has the folder, which must exist.
    pub fn take(folder: &Path) -> Result<Self, Problem> {
        let writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        let path = folder.join(LOCK);
        let open = || -> io::Result<File> {
            loop {
                let file = File::options()
                    .write(true)
                    .create(true)
                    .truncate(true)
                    .open(&path)?;
                // On a disk that has no locks, runs cannot take turns.
                if file.lock().is_err() || file.metadata()?.len() == 0 {
                    return Ok(file);
                }
            }
        };
        let file = open().map_err(|error| unwritable(&path, &error))?;
        Ok(Self {
            path,
            file,
            _writing: writing,
        })
    }

    /// Makes or replaces `path` with what `fill` writes.
    pub fn write(
        &self,
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Problem> {
        replace(path, fill, || true).map(drop)
    }
}

impl Drop for FolderLock {
    fn drop(&mut self) {
        // A run that is waiting for this file sees by its length that it must open a new one.
        if fs::remove_file(&self.path).is_ok() {
            let _ = self.file.set_len(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_change_is_lost_and_no_lock_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tally");
        let add_marks = || {
            for _ in 0..10 {
                let lock = FolderLock::take(folder.path()).unwrap();
                let marks = fs::read_to_string(&path).unwrap_or_default();
                lock.write(&path, |out| write!(out, "{marks}|")).unwrap();
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(add_marks);
            }
        });
        assert_eq!(fs::read(&path).unwrap().len(), 60);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
