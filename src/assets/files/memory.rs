//! Files that a program holds in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::path::{Path, PathBuf};

pub(crate) type Bytes = std::borrow::Cow<'static, [u8]>;

/// A tree of files that need not be on any disk, for
/// [`Project::from_files`](crate::Project::from_files).
///
/// A path is written as in a ZIP, such as `art/troll.png`. A folder exists if a file is in it.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Bytes>);

impl MemoryFiles {
    /// With no files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any that has the same path.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.add(path.as_ref(), contents.into().into());
    }

    pub(super) fn add(&mut self, path: &Path, contents: Bytes) {
        self.0.insert(tidy(path), contents);
    }

    pub(super) fn get(&self, path: &Path) -> Option<&Bytes> {
        self.0.get(path)
    }

    pub(super) fn has_folder(&self, folder: &Path) -> bool {
        folder.as_os_str().is_empty() || self.below(folder).next().is_some()
    }

    /// The paths of the files and folders that are directly in `folder`.
    pub(super) fn children(&self, folder: &Path) -> BTreeSet<PathBuf> {
        self.below(folder)
            .filter_map(|rest| Some(folder.join(rest.components().next()?)))
            .collect()
    }

    /// The way from `folder` to each file below it. Paths sort part by part, so these are together.
    fn below(&self, folder: &Path) -> impl Iterator<Item = &Path> {
        self.0
            .range::<Path, _>((Bound::Excluded(folder), Bound::Unbounded))
            .map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(pairs: I) -> Self {
        let mut files = Self::new();
        for (path, contents) in pairs {
            files.insert(path, contents);
        }
        files
    }
}

impl std::fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

/// The one way to write a path in memory, whatever its slashes and dots. The top folder's is empty.
pub(super) fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.to_string_lossy().split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if tidied.file_name().is_some() => _ = tidied.pop(),
            _ => tidied.push(part),
        }
    }
    tidied
}
