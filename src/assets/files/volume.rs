//! Files that the program round the engine keeps for it, as a browser does.

use std::io;
use std::path::{Path, PathBuf};

/// A tree of files that can change. Paths are tidy, and a folder exists if a file is in it.
pub(crate) trait Volume: std::fmt::Debug + Send + Sync {
    /// `None` unless it is a file.
    fn facts(&self, path: &Path) -> Option<FileFacts>;

    /// The paths of the files and folders that are directly in `folder`.
    fn children(&self, folder: &Path) -> Vec<PathBuf>;

    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// Makes, replaces or, with no bytes, removes a file.
    fn replace(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<()>;

    /// Milliseconds since 1970. The standard library cannot tell the time in a browser.
    fn clock(&self) -> u64 {
        0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileFacts {
    /// Differs after each write.
    pub revision: u128,
    pub bytes: u64,
}
