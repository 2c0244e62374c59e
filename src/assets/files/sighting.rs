//! One look at a file or folder, by which a change to it can be told.

use std::time::{Duration, UNIX_EPOCH};

use super::entry::Entry;
use super::volume::FileFacts;
use super::wanted::PICTURE_ENDINGS;
use crate::base::digest::Digest;

/// Two writes this close together may be given the same time.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// The same on a disk that keeps whole seconds, as memory sticks do.
const COARSE_TICK: Duration = Duration::from_secs(3);
/// A larger file takes more than a tick to write, or comes out at another size.
const MOST_COMPARED_BYTES: u64 = 1 << 20;

/// How a file was at some time, if it existed.
pub(crate) type FileVersion = Option<FileFacts>;

/// A file or folder as it was first seen.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    pub entry: Entry,
    pub version: FileVersion,
    pub is_folder: bool,
    /// What it held, for as long as another write could leave its version the same.
    contents: Option<Digest>,
}

impl Sighting {
    pub fn of(entry: &Entry) -> Self {
        let mut sighting = Self {
            entry: entry.clone(),
            version: entry.facts(),
            is_folder: is_folder(entry),
            contents: None,
        };
        if sighting.is_just_written() {
            sighting.contents = contents_of(entry);
        }
        sighting
    }

    fn is_just_written(&self) -> bool {
        // A browser has no such clock, and counts every write.
        let Some(facts) = self.version.filter(|_| self.entry.on_disk().is_some()) else {
            return false;
        };
        let is_coarse = facts.revision % 1_000_000_000 == 0;
        let tick = if is_coarse { COARSE_TICK } else { TICK };
        let now = UNIX_EPOCH.elapsed().unwrap_or_default();
        facts.bytes <= MOST_COMPARED_BYTES
            && now.as_nanos().abs_diff(facts.revision) < tick.as_nanos()
    }

    pub fn has_new_version(&self) -> bool {
        self.entry.facts() != self.version
    }

    pub fn was_quietly_rewritten(&mut self) -> bool {
        let Some(then) = self.contents else {
            return false;
        };
        let is_last_look = !self.is_just_written();
        let differs = contents_of(&self.entry) != Some(then);
        if is_last_look && !differs {
            self.contents = None;
        }
        differs && !self.has_new_version()
    }
}

pub(super) fn is_folder(entry: &Entry) -> bool {
    // The ending spares a question to the disk for each of thousands of pictures.
    !PICTURE_ENDINGS.contains(&&*entry.ending()) && entry.is_folder()
}

/// A file's bytes, or the names in a folder.
fn contents_of(entry: &Entry) -> Option<Digest> {
    let Ok(children) = std::fs::read_dir(entry.on_disk()?) else {
        return Some(Digest::of(&entry.read_up_to(MOST_COMPARED_BYTES).ok()?[..]));
    };
    let names = children.flatten().map(|child| child.file_name());
    let digests = names.map(|name| Digest::of(name.as_encoded_bytes()).0);
    Some(Digest(digests.fold(0, u64::wrapping_add)))
}
