//! The only door to a game's files. It keeps a game inside its folders, and remembers what was
//! read.

pub(crate) mod built_in;
mod bundle;
mod census;
#[cfg(static_site)]
mod downloads;
mod entry;
mod listing;
mod memory;
mod scout;
mod search;
mod sighting;
mod volume;
mod wanted;
mod watch;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

pub(crate) use self::bundle::OUTPUT_FOLDER;
pub(crate) use self::census::Census;
pub(crate) use self::entry::{Entry, Extract, Store, cause, ending_of, folder_of, stem_of};
use self::listing::{FolderListing, loose};
pub(crate) use self::memory::Bytes;
pub use self::memory::MemoryFiles;
pub(crate) use self::scout::Scout;
pub(crate) use self::sighting::FileVersion;
#[cfg(any(static_site, test))]
pub(crate) use self::volume::{FileFacts, Volume};
pub(crate) use self::wanted::{PICTURE_ENDINGS, Wanted, is_bitmap};
use self::watch::Sightings;
pub(crate) use self::watch::{Footprint, Shortlist};
use super::pdf::Clipping;
use crate::base::limits;
use crate::base::memo::Memo;
use crate::base::problem::{Problem, Source};

pub(crate) const FONT_ENDINGS: &[&str] = &["ttf", "otf", "ttc", "otc"];

#[derive(Debug)]
pub(crate) struct Files {
    /// The game's own folder.
    home: Entry,
    /// The `templates/` and `fonts/` next to the `cards/` that holds the game.
    shared_templates: Option<Entry>,
    shared_fonts: Option<Entry>,
    /// The real paths of the folders and single files that may be read.
    allowed: Vec<Entry>,
    /// Files from elsewhere, by the names that the user's own overrides give them.
    lent: BTreeMap<String, Entry>,
    /// Whether names were also looked for beside the user's overrides, in folders that it does not
    /// keep track of.
    pub has_lenders: bool,
    /// Cards of PDFs, by the names that they have as pictures.
    pub clippings: BTreeMap<String, Arc<Clipping>>,
    /// The files of the sources, where these are of a folder of proxies.
    pub sources: Vec<Arc<Files>>,
    /// By each folder's store and path.
    listings: Memo<(usize, String), Arc<FolderListing>>,
    seen: Mutex<Sightings>,
    /// It may have looked at a file or folder already.
    pub scout: Option<Arc<Scout>>,
}

impl Files {
    /// For a game, spreadsheet or collection of scans in `folder`.
    pub fn in_folder(folder: &Entry) -> Self {
        let real = folder.real();
        let cards = real
            .as_ref()
            .map(Entry::folder)
            .filter(|above| above.path().ends_with("cards"));
        let shared = |name| {
            let beside = cards.as_ref().map(|cards| cards.beside(name));
            beside.filter(Entry::is_folder)
        };
        let templates = shared("templates");
        let fonts = shared("fonts");
        Self {
            allowed: [real, templates.clone(), fonts.clone()]
                .into_iter()
                .flatten()
                .collect(),
            shared_templates: templates.map(from_here),
            shared_fonts: fonts.map(from_here),
            ..Self::at(folder.clone())
        }
    }

    /// For one of the built-in games, by its exact name.
    pub fn built_in(game: &str) -> Self {
        Self::at(built_in::game(game))
    }

    /// With no game: only the built-in templates, icons and fonts.
    pub fn built_ins_only() -> Self {
        Self::at(built_in::templates())
    }

    fn at(home: Entry) -> Self {
        Self {
            home,
            shared_templates: None,
            shared_fonts: None,
            allowed: Vec::new(),
            lent: BTreeMap::new(),
            has_lenders: false,
            clippings: BTreeMap::new(),
            sources: Vec::new(),
            listings: Memo::default(),
            seen: Mutex::default(),
            scout: None,
        }
    }

    /// The same folders, and one more file or folder that the user has named.
    pub fn also_allowing(&self, named: &Entry) -> Self {
        let mut files = self.having_seen(self.sightings().clone());
        files.allowed.extend(named.real());
        files
    }

    /// The same folders, none of which has been listed yet.
    fn having_seen(&self, seen: Sightings) -> Self {
        Self {
            allowed: self.allowed.clone(),
            lent: self.lent.clone(),
            has_lenders: self.has_lenders,
            clippings: self.clippings.clone(),
            seen: Mutex::new(seen),
            shared_templates: self.shared_templates.clone(),
            shared_fonts: self.shared_fonts.clone(),
            ..Self::at(self.home.clone())
        }
    }

    /// Makes `name` mean that one file, wherever it is.
    pub fn lend(&mut self, name: &str, file: Entry) {
        self.allowed.extend(file.real());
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
                    let alike = listing.by_name.get(&loose(part))?;
                    alike
                        .iter()
                        .find(|entry| entry.file_name() == part)
                        .or(alike.first())
                        .cloned()
                }
            })
    }

    fn listing(&self, folder: &Entry) -> Arc<FolderListing> {
        self.listings
            .get((folder.store.identity(), folder.shown()), || {
                self.watch(folder);
                match self.scout_for(folder) {
                    Some(scout) => scout.listing(folder),
                    None => Arc::new(FolderListing::of(folder)),
                }
            })
    }

    fn may_read(&self, entry: &Entry) -> bool {
        let is_allowed = |real: Entry| self.allowed.iter().any(|top| real.is_within(top));
        entry.is_built_in() || entry.real().is_some_and(is_allowed)
    }

    /// Every file in `folder` and below it that may be read, in a fixed order.
    pub fn walk(&self, folder: &Entry) -> Vec<Entry> {
        let mut files = Vec::new();
        let mut folders = vec![folder.clone()];
        while let Some(folder) = folders.pop() {
            for child in self
                .listing(&folder)
                .children()
                .filter(|child| self.may_read(child))
            {
                // A link to a folder could lead round in a circle.
                let is_link = || child.on_disk().is_some_and(Path::is_symlink);
                if child.is_file() {
                    files.push(child.clone());
                } else if !is_link() {
                    folders.push(child.clone());
                }
            }
        }
        files
    }

    /// The font files of the game, then the shared ones; not the built-in ones.
    pub fn fonts(&self) -> Vec<Entry> {
        let beside = self
            .listing(&self.home)
            .children()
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

    /// Reads what [`Self::find`] found, or a file that the user named, and watches it.
    pub fn read(&self, entry: &Entry) -> Result<Bytes, Problem> {
        self.read_up_to(entry, limits::FILE_BYTES)
    }

    /// Reads a text file in whatever encoding it has. Line ends are kept.
    pub fn text(&self, entry: &Entry) -> Result<Arc<Source>, Problem> {
        self.watch(entry);
        entry.text()
    }

    pub fn read_up_to(&self, entry: &Entry, limit: u64) -> Result<Bytes, Problem> {
        self.watch(entry);
        entry.read_up_to(limit)
    }
}

/// `folder` from the current one if it is below it, which is shorter in messages.
fn from_here(folder: Entry) -> Entry {
    let shorter = folder.on_disk().and_then(|path| {
        let here = std::env::current_dir().ok()?.canonicalize().ok()?;
        path.strip_prefix(here).ok().map(Entry::disk)
    });
    shorter.unwrap_or(folder)
}
