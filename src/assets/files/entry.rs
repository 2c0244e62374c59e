//! Files and folders, whether on disk or in the binary.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, File};

/// A file or folder that exists. Only [`Files`] reads it.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Disk(PathBuf),
    /// A folder, and the embedded tree that it is in.
    Folder(&'static Dir<'static>, &'static Dir<'static>),
    File(&'static Dir<'static>, &'static File<'static>),
}

impl Entry {
    pub fn tree(root: &'static Dir<'static>) -> Self {
        Self::Folder(root, root)
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) => path,
            Self::Folder(_, dir) => dir.path(),
            Self::File(_, file) => file.path(),
        }
    }

    /// The last part of the path.
    pub fn file_name(&self) -> String {
        self.path()
            .file_name()
            .map(OsStr::to_string_lossy)
            .unwrap_or_default()
            .into_owned()
    }

    /// The ending in lower case, without its dot.
    pub fn ending(&self) -> String {
        self.path()
            .extension()
            .map(OsStr::to_string_lossy)
            .unwrap_or_default()
            .to_lowercase()
    }

    /// What messages call it. No two files share one.
    pub fn shown(&self) -> String {
        match self {
            Self::Disk(path) => path.strip_prefix(".").unwrap_or(path).display().to_string(),
            _ => format!("built-in {}", self.path().display()),
        }
    }

    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_file(),
            Self::Folder(..) => false,
            Self::File(..) => true,
        }
    }

    pub(super) fn parent(&self) -> Option<Self> {
        let root = match self {
            Self::Disk(path) if path.is_file() => return Some(Self::Disk(folder_of(path))),
            Self::Disk(path) => return Some(Self::Disk(path.join(".."))),
            Self::Folder(root, _) | Self::File(root, _) => root,
        };
        let above = self.path().parent()?;
        if above.as_os_str().is_empty() {
            Some(Self::tree(root))
        } else {
            root.get_dir(above).map(|dir| Self::Folder(root, dir))
        }
    }

    /// What is in this folder, sorted by name, without hidden files.
    pub fn children(&self) -> Vec<Self> {
        let mut children: Vec<Self> = match self {
            Self::Disk(path) => std::fs::read_dir(path)
                .into_iter()
                .flatten()
                .flatten()
                .map(|entry| Self::Disk(entry.path()))
                .collect(),
            Self::Folder(root, dir) => {
                let entry = |entry: &'static DirEntry<'static>| match entry {
                    DirEntry::Dir(dir) => Self::Folder(root, dir),
                    DirEntry::File(file) => Self::File(root, file),
                };
                dir.entries().iter().map(entry).collect()
            }
            Self::File(..) => Vec::new(),
        };
        children.retain(|child| !child.file_name().starts_with('.'));
        children.sort_by(|a, b| a.path().cmp(b.path()));
        children
    }
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    file.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
        .to_owned()
}
