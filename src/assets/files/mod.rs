//! The only door to a game's files. It keeps a game inside its folders, and remembers what was read.

pub(crate) mod built_in;
mod entry;
mod search;
mod watch;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::entry::{Entry, folder_of};
pub(crate) use self::search::{PICTURE_ENDINGS, Wanted, is_bitmap};
pub(crate) use self::watch::FileVersion;
use crate::base::memo::Memo;
use crate::base::problem::{Problem, Source};
use crate::base::{encoding, limits};

pub(crate) type Bytes = Cow<'static, [u8]>;

const FONT_ENDINGS: &[&str] = &["ttf", "otf", "ttc", "otc"];

#[derive(Debug)]
pub(crate) struct Files {
    /// The game's own folder.
    home: Entry,
    /// The `templates/` and `fonts/` next to the `cards/` that holds the game.
    shared_templates: Option<Entry>,
    shared_fonts: Option<Entry>,
    /// The real paths of the folders and single files that may be read.
    allowed: Vec<PathBuf>,
    /// Files from elsewhere, by the names that the user's own overrides give them.
    lent: BTreeMap<String, Entry>,
    /// Each folder's children, by their loose names.
    listings: Memo<String, Arc<BTreeMap<String, Vec<Entry>>>>,
    seen: Mutex<BTreeMap<PathBuf, FileVersion>>,
}

impl Files {
    /// For a game, spreadsheet or collection of scans in `folder`.
    pub fn in_folder(folder: &Path) -> Self {
        let real = folder.canonicalize().ok();
        let cards = real
            .as_deref()
            .and_then(Path::parent)
            .filter(|parent| parent.ends_with("cards"));
        let shared = |name| {
            cards
                .and_then(Path::parent)
                .map(|top| top.join(name))
                .filter(|path| path.is_dir())
        };
        let templates = shared("templates");
        let fonts = shared("fonts");
        Self {
            allowed: [real.clone(), templates.clone(), fonts.clone()]
                .into_iter()
                .flatten()
                .collect(),
            shared_templates: templates.map(|path| Entry::Disk(from_here(path))),
            shared_fonts: fonts.map(|path| Entry::Disk(from_here(path))),
            ..Self::at(Entry::Disk(folder.to_owned()))
        }
    }

    pub fn built_in(game: &str) -> Option<Self> {
        let game = built_in::games()
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(game))?;
        Some(Self::at(Entry::Folder(
            &built_in::CARDS,
            built_in::CARDS.get_dir(game)?,
        )))
    }

    /// With no game: only the built-in templates, icons and fonts.
    pub fn built_ins_only() -> Self {
        Self::at(Entry::tree(&built_in::TEMPLATES))
    }

    fn at(home: Entry) -> Self {
        Self {
            home,
            shared_templates: None,
            shared_fonts: None,
            allowed: Vec::new(),
            lent: BTreeMap::new(),
            listings: Memo::default(),
            seen: Mutex::default(),
        }
    }

    /// The same folders with nothing remembered, and one more file or folder that the user has named.
    pub fn also_allowing(&self, path: &Path) -> Self {
        let allowed = self
            .allowed
            .iter()
            .cloned()
            .chain(path.canonicalize().ok())
            .collect();
        let shared_templates = self.shared_templates.clone();
        let shared_fonts = self.shared_fonts.clone();
        Self {
            allowed,
            lent: self.lent.clone(),
            shared_templates,
            shared_fonts,
            ..Self::at(self.home.clone())
        }
    }

    /// Makes `name` mean that one file, wherever it is.
    pub fn lend(&mut self, name: &str, file: Entry) {
        self.allowed.extend(file.path().canonicalize());
        self.lent.insert(name.trim().to_owned(), file);
    }

    pub fn home(&self) -> &Entry {
        &self.home
    }

    /// Follows `path` whatever its slashes and letter case, preferring an exact match.
    fn descend(&self, from: &Entry, path: &str) -> Option<Entry> {
        path.split(['/', '\\'])
            .try_fold(from.clone(), |folder, part| match part {
                "" | "." => Some(folder),
                ".." => folder.parent(),
                _ => {
                    let listing = self.listing(&folder);
                    let alike = listing.get(&loose(part))?;
                    alike
                        .iter()
                        .find(|entry| entry.file_name() == part)
                        .or(alike.first())
                        .cloned()
                }
            })
    }

    fn listing(&self, folder: &Entry) -> Arc<BTreeMap<String, Vec<Entry>>> {
        // Embedded trees all start at the same empty path, so the tree is part of the key.
        let key = match folder {
            Entry::Folder(_, dir) => format!("{:p}", *dir),
            _ => folder.shown(),
        };
        self.listings.get(key, || {
            if let Entry::Disk(path) = folder {
                self.watch(path);
            }
            let mut listing = BTreeMap::<String, Vec<Entry>>::new();
            for child in folder.children() {
                listing
                    .entry(loose(&child.file_name()))
                    .or_default()
                    .push(child);
            }
            Arc::new(listing)
        })
    }

    fn may_read(&self, entry: &Entry) -> bool {
        match entry {
            Entry::Disk(path) => path
                .canonicalize()
                .is_ok_and(|real| self.allowed.iter().any(|top| real.starts_with(top))),
            _ => true,
        }
    }

    /// Every file in `folder` and below it that may be read, in a fixed order.
    pub fn walk(&self, folder: &Entry) -> Vec<Entry> {
        let mut files = Vec::new();
        let mut folders = vec![folder.clone()];
        while let Some(folder) = folders.pop() {
            for child in self
                .listing(&folder)
                .values()
                .flatten()
                .filter(|child| self.may_read(child))
            {
                match child {
                    _ if child.is_file() => files.push(child.clone()),
                    // A link to a folder could lead round in a circle.
                    Entry::Disk(path) if path.is_symlink() => {}
                    _ => folders.push(child.clone()),
                }
            }
        }
        files
    }

    /// The font files of the game, then the shared ones; not the built-in ones.
    pub fn fonts(&self) -> Vec<Entry> {
        let beside = self
            .listing(&self.home)
            .values()
            .flatten()
            .cloned()
            .collect::<Vec<_>>();
        let folders = [self.descend(&self.home, "fonts"), self.shared_fonts.clone()];
        let all = beside.into_iter().chain(
            folders
                .iter()
                .flatten()
                .flat_map(|folder| self.walk(folder)),
        );
        all.filter(|file| FONT_ENDINGS.contains(&&*file.ending()) && self.may_read(file))
            .collect()
    }

    /// Reads what [`Self::find`] found, or an [`Entry::Disk`] that the user named.
    pub fn read(&self, entry: &Entry) -> Result<Bytes, Problem> {
        self.read_up_to(entry, limits::FILE_BYTES)
    }

    /// Reads a text file in whatever encoding it has. Line ends are kept.
    pub fn text(&self, entry: &Entry) -> Result<Arc<Source>, Problem> {
        let bytes = self.read_up_to(entry, limits::TEXT_FILE_BYTES as u64)?;
        Ok(Source::new(entry.shown(), encoding::decode(&bytes).text))
    }

    pub fn read_up_to(&self, entry: &Entry, limit: u64) -> Result<Bytes, Problem> {
        let refusal = |why: &str| Problem::error(format!("cannot read {}: {why}", entry.shown()));
        let path = match entry {
            Entry::File(_, file) => return Ok(Cow::Borrowed(file.contents())),
            Entry::Folder(..) => return Err(refusal("it is a folder")),
            Entry::Disk(path) => path,
        };
        self.watch(path);
        let facts = path.metadata().map_err(|error| refusal(&cause(&error)))?;
        if !facts.is_file() {
            return Err(refusal(if facts.is_dir() {
                "it is a folder"
            } else {
                "it is not an ordinary file"
            }));
        }
        if facts.len() > limit {
            return Err(refusal(&format!(
                "it has {} MB, and the limit is {} MB",
                facts.len().div_ceil(1_000_000),
                limit / 1_000_000
            ))
            .help("make the file smaller, or split it into several"));
        }
        std::fs::read(path)
            .map(Cow::Owned)
            .map_err(|error| refusal(&cause(&error)))
    }
}

/// The same for names that a Windows or macOS disk takes to be one.
fn loose(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().flat_map(char::to_lowercase).collect()
    }
}

/// `path` from the current folder if it is below it, which is shorter in messages.
fn from_here(path: PathBuf) -> PathBuf {
    let here = std::env::current_dir().and_then(|here| here.canonicalize());
    here.ok()
        .and_then(|here| path.strip_prefix(here).ok().map(Path::to_owned))
        .unwrap_or(path)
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
