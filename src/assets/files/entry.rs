//! A file or folder, whether it is on disk, in memory, in a browser or built in.

use std::ffi::OsStr;
use std::fs::DirEntry;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use super::memory::{Bytes, MemoryFiles, tidy};
use super::volume::{FileFacts, Volume};
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem, Source};
use crate::base::{encoding, limits};

/// Where files are kept.
#[derive(Clone, Debug)]
pub(crate) enum Store {
    Disk,
    Memory(Arc<MemoryFiles>),
    BuiltIn(&'static MemoryFiles),
    /// What was in a ZIP, and where that ZIP is.
    Archive(Arc<MemoryFiles>, Arc<Store>),
    #[cfg_attr(not(static_site), allow(dead_code))]
    Hosted(&'static dyn Volume),
}

impl Store {
    pub fn entry(&self, path: impl AsRef<Path>) -> Entry {
        let path = match self {
            Self::Disk => path.as_ref().to_owned(),
            _ => tidy(path.as_ref()),
        };
        Entry {
            store: self.clone(),
            path,
            extract: None,
        }
    }

    /// Where a path leads that the user gives along with a game that is here.
    pub fn surroundings(&self) -> &Self {
        match self {
            Self::Archive(_, outer) => outer,
            _ => self,
        }
    }

    /// `None` where files can change.
    fn in_memory(&self) -> Option<&MemoryFiles> {
        match self {
            Self::Disk | Self::Hosted(_) => None,
            Self::Memory(files) | Self::Archive(files, _) => Some(files),
            Self::BuiltIn(files) => Some(files),
        }
    }

    /// The same for two that hold the very same files.
    pub(super) fn identity(&self) -> usize {
        self.in_memory()
            .map_or(0, |files| std::ptr::from_ref(files).addr())
    }
}

/// A path in a store. Nothing need be there.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub store: Store,
    path: PathBuf,
    extract: Option<Arc<Extract>>,
}

/// The part of a large file that is read in its place.
#[derive(Debug)]
pub(crate) struct Extract {
    pub bytes: Vec<u8>,
    /// Whether each line has the number that it has in the file.
    pub keeps_lines: bool,
}

impl Entry {
    pub fn disk(path: impl AsRef<Path>) -> Self {
        Store::Disk.entry(path)
    }

    /// The same file, as if it held only that.
    pub fn cut_down_to(&self, extract: Extract) -> Self {
        Self {
            extract: Some(Arc::new(extract)),
            ..self.clone()
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its path, if the system knows it by that.
    pub fn on_disk(&self) -> Option<&Path> {
        matches!(self.store, Store::Disk).then_some(&self.path)
    }

    pub fn is_built_in(&self) -> bool {
        matches!(self.store, Store::BuiltIn(_))
    }

    /// The last part of the path.
    pub fn file_name(&self) -> String {
        let name = self.path.file_name().map(OsStr::to_string_lossy);
        name.unwrap_or_default().into_owned()
    }

    /// The ending in lower case, without its dot.
    pub fn ending(&self) -> String {
        ending_of(&self.path)
    }

    /// What messages call it. No two files of a game share one.
    pub fn shown(&self) -> String {
        let path = self.path.strip_prefix(".").unwrap_or(&self.path).display();
        if self.is_built_in() {
            format!("built-in {path}")
        } else if self.extract.as_ref().is_some_and(|part| !part.keeps_lines) {
            format!("extract of {path}")
        } else {
            path.to_string()
        }
    }

    pub fn is_file(&self) -> bool {
        match &self.store {
            Store::Disk => self.path.is_file(),
            Store::Hosted(volume) => volume.facts(&self.path).is_some(),
            _ => self.bytes_in_memory().is_some(),
        }
    }

    pub fn is_folder(&self) -> bool {
        match &self.store {
            Store::Disk => self.path.is_dir(),
            Store::Hosted(volume) => {
                self.path.as_os_str().is_empty() || !volume.children(&self.path).is_empty()
            }
            Store::Memory(files) | Store::Archive(files, _) => files.has_folder(&self.path),
            Store::BuiltIn(files) => files.has_folder(&self.path),
        }
    }

    /// Whether something else may write to it while it is in use.
    pub fn can_change(&self) -> bool {
        self.store.in_memory().is_none()
    }

    /// How a file or folder that can change is now, if it exists.
    pub fn facts(&self) -> Option<FileFacts> {
        match &self.store {
            Store::Disk => {
                let facts = self.path.metadata().ok()?;
                Some(FileFacts {
                    revision: last_change(&facts).as_nanos(),
                    bytes: facts.len(),
                })
            }
            Store::Hosted(volume) => volume.facts(&self.path).or_else(|| {
                let children = self.children();
                let names = children.iter().map(Self::file_name);
                (!children.is_empty()).then(|| FileFacts {
                    revision: names.fold(Digest::default(), Digest::bytes).0.into(),
                    bytes: 0,
                })
            }),
            _ => None,
        }
    }

    pub fn exists(&self) -> bool {
        self.on_disk()
            .map_or_else(|| self.is_file() || self.is_folder(), Path::exists)
    }

    /// Where it is once every link is followed, if it exists.
    pub fn real(&self) -> Option<Self> {
        match self.on_disk() {
            Some(path) => path.canonicalize().ok().map(Self::disk),
            None => self.exists().then(|| self.clone()),
        }
    }

    /// Whether its path is that of `folder`, or starts with it.
    pub fn is_within(&self, folder: &Self) -> bool {
        self.store.identity() == folder.store.identity() && self.path.starts_with(&folder.path)
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        self.store.entry(self.path.join(name))
    }

    /// What is called `name` in the same folder.
    pub fn beside(&self, name: &str) -> Self {
        self.store.entry(self.path.with_file_name(name))
    }

    /// The folder that its path names, which is the current one for a bare name.
    pub fn folder(&self) -> Self {
        self.store.entry(folder_of(&self.path))
    }

    /// Where `..` leads.
    pub(super) fn parent(&self) -> Option<Self> {
        match self.on_disk() {
            Some(path) if path.is_file() => Some(self.folder()),
            Some(_) => Some(self.join("..")),
            None => Some(self.store.entry(self.path.parent()?)),
        }
    }

    /// What is in this folder, sorted by name, without hidden files.
    pub fn children(&self) -> Vec<Self> {
        let children = self.children_and_irregularity();
        children.map(|(child, _)| child).collect()
    }

    /// Each with whether the disk lists it as something other than a plain file.
    pub(super) fn children_and_irregularity(&self) -> impl Iterator<Item = (Self, bool)> {
        let not_on_disk = |path: PathBuf| (path, false);
        let mut paths: Vec<(PathBuf, bool)> = match &self.store {
            Store::Disk => {
                let listing = std::fs::read_dir(&self.path).into_iter().flatten();
                let is_file = |child: &DirEntry| child.file_type().is_ok_and(|own| own.is_file());
                let listed = |child: DirEntry| (child.path(), !is_file(&child));
                listing.flatten().map(listed).collect()
            }
            Store::Hosted(volume) => {
                Vec::from_iter(volume.children(&self.path).into_iter().map(not_on_disk))
            }
            store => {
                let files = store.in_memory().into_iter();
                let paths = files.flat_map(|files| files.children(&self.path));
                paths.map(not_on_disk).collect()
            }
        };
        // They are in one folder, so this is the order of their names, and far quicker to find.
        paths.sort_unstable_by(|(one, _), (other, _)| one.as_os_str().cmp(other.as_os_str()));
        let is_hidden = |name: &OsStr| name.as_encoded_bytes().starts_with(b".");
        paths.retain(|(path, _)| !path.file_name().is_some_and(is_hidden));
        let entry = |(path, is_irregular)| (self.store.entry(path), is_irregular);
        paths.into_iter().map(entry)
    }

    /// Reads a file that the user named. One that a game names goes through `Files`.
    pub fn read_up_to(&self, limit: u64) -> Result<Bytes, Problem> {
        self.size_up_to(limit)?;
        if let Some(extract) = &self.extract {
            return Ok(extract.bytes.clone().into());
        }
        let read = match (self.bytes_in_memory(), &self.store) {
            (Some(bytes), _) => return Ok(bytes.clone()),
            (_, Store::Hosted(volume)) => volume.read(&self.path),
            _ => std::fs::read(&self.path),
        };
        read.map(Bytes::Owned)
            .map_err(|error| self.refusal(&cause(&error)))
    }

    /// For a file that is too large to hold, once [`Self::size_up_to`] has passed it.
    pub fn stream(&self) -> Result<Box<dyn Read + '_>, Problem> {
        Ok(match self.bytes_in_memory() {
            Some(bytes) => Box::new(&bytes[..]),
            None if self.on_disk().is_none() => Box::new(Cursor::new(self.read_up_to(u64::MAX)?)),
            None => Box::new(
                std::fs::File::open(&self.path).map_err(|error| self.refusal(&cause(&error)))?,
            ),
        })
    }

    /// Its bytes, if it is a file with no more than `limit`.
    pub fn size_up_to(&self, limit: u64) -> Result<u64, Problem> {
        let failure = |error: std::io::Error| self.refusal(&cause(&error));
        if self.is_folder() {
            return Err(self.refusal("it is a folder"));
        }
        let size = match (&self.extract, self.bytes_in_memory(), self.on_disk()) {
            (Some(extract), ..) => extract.bytes.len() as u64,
            (_, Some(bytes), _) => bytes.len() as u64,
            (_, _, Some(path)) => {
                let facts = path.metadata().map_err(failure)?;
                // A pipe or a device might never end.
                if !facts.is_file() {
                    return Err(self.refusal("it is not an ordinary file"));
                }
                facts.len()
            }
            _ => match self.facts() {
                Some(facts) => facts.bytes,
                None => return Err(failure(std::io::ErrorKind::NotFound.into())),
            },
        };
        if size <= limit {
            return Ok(size);
        }
        let why = format!(
            "it has {} MB, and the limit is {} MB",
            size.div_ceil(1_000_000),
            limit / 1_000_000
        );
        Err(self
            .refusal(&why)
            .help("make the file smaller, or split it into several"))
    }

    fn bytes_in_memory(&self) -> Option<&Bytes> {
        self.store.in_memory()?.get(&self.path)
    }

    fn refusal(&self, why: &str) -> Problem {
        let message = format!("cannot read {}: {why}", self.shown());
        Problem::error(Code::FileUnreadable, message)
    }

    /// Reads a text file in whatever encoding it has. Line ends are kept.
    pub fn text(&self) -> Result<Arc<Source>, Problem> {
        let bytes = self.read_up_to(limits::TEXT_FILE_BYTES as u64)?;
        Ok(Source::new(self.shown(), encoding::decode(&bytes).text))
    }
}

/// When a file was last written, since 1970. Where the system tells, being renamed counts too:
/// files out of one ZIP often have the same time, and one may take the place of another.
fn last_change(facts: &std::fs::Metadata) -> Duration {
    let written = facts.modified().unwrap_or(UNIX_EPOCH);
    let written = (written.duration_since(UNIX_EPOCH)).unwrap_or_else(|before| before.duration());
    #[cfg(unix)]
    let written = {
        use std::os::unix::fs::MetadataExt;
        let seconds = Duration::from_secs(facts.ctime().try_into().unwrap_or(0));
        written.max(seconds + Duration::from_nanos(facts.ctime_nsec().unsigned_abs()))
    };
    written
}

/// The folder that holds `file`, which is `.` for a bare name.
pub(crate) fn folder_of(file: &Path) -> PathBuf {
    file.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
        .to_owned()
}

/// The ending of `file` in lower case, without its dot.
pub(crate) fn ending_of(file: impl AsRef<Path>) -> String {
    let ending = file.as_ref().extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// The name of `file` without its folder or its ending.
pub(crate) fn stem_of(file: impl AsRef<Path>) -> String {
    let stem = file.as_ref().file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Why the system refused, without its error number.
pub(crate) fn cause(error: &std::io::Error) -> String {
    match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".into(),
        std::io::ErrorKind::AlreadyExists | std::io::ErrorKind::NotADirectory => {
            "a file is in the way of its folder".into()
        }
        _ => error
            .to_string()
            .split(" (os error")
            .next()
            .unwrap_or_default()
            .to_lowercase(),
    }
}
