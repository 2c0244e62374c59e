//! The hidden files in which writing is done, and the clearing of those that a killed run left.
//!
//! Each is locked for as long as it is in use. The system frees the locks of a killed program.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".cardpress-";
/// The list of what an export wrote.
pub(super) const MANIFEST: &str = ".cardpress-files";
/// Held by the run whose turn it is in a folder.
pub(super) const LOCK: &str = ".cardpress-lock";

/// A new hidden file in `folder`, which [`clear_leftovers`] leaves alone while it is open.
pub(super) fn part_file(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened as any new file is, since the usual temporary file is private to its owner.
    tempfile::Builder::new()
        .prefix(PREFIX)
        .make_in(folder, |path| {
            let file = File::create_new(path)?;
            // A disk that has no locks is never cleared.
            let _ = file.lock();
            if path.exists() {
                Ok(file)
            } else {
                // Another run cleared it before it was locked. This error asks for a new name.
                Err(io::ErrorKind::AlreadyExists.into())
            }
        })
}

/// Removes the part-files in `folder` that no run is writing.
pub(crate) fn clear_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if is_part_file(&entry.file_name().to_string_lossy())
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_part_file(name: &str) -> bool {
    let is_random = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    name.strip_prefix(PREFIX).is_some_and(is_random) && ![MANIFEST, LOCK].contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_file_is_cleared_only_once_its_writer_is_gone() {
        let folder = tempfile::tempdir().unwrap();
        let (file, path) = part_file(folder.path()).unwrap().keep().unwrap();
        clear_leftovers(folder.path());
        assert!(path.exists());
        file.unlock().unwrap();
        clear_leftovers(folder.path());
        assert!(!path.exists());
    }
}
