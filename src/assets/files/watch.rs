//! Tells whether what was read has changed since.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::sync::{MutexGuard, PoisonError};
use std::time::{Duration, UNIX_EPOCH};

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::volume::FileFacts;
use super::wanted::PICTURE_ENDINGS;
use super::{FONT_ENDINGS, Files};
use crate::base::digest::Digest;

/// How many files a [`Shortlist`] has, and how many folders.
const SHORTLISTED: usize = 24;
/// Two writes this close together may be given the same time.
const TICK: Duration = Duration::from_millis(20);
/// The same on a disk that keeps whole seconds, as memory sticks do.
const COARSE_TICK: Duration = Duration::from_secs(3);
/// A larger file takes more than a tick to write, or comes out at another size.
const MOST_COMPARED_BYTES: u64 = 1 << 20;

/// How a file was at some time, if it existed.
pub(crate) type FileVersion = Option<FileFacts>;

/// By each one's path.
pub(super) type Sightings = FxHashMap<OsString, Sighting>;

/// A file or folder as it was first seen.
#[derive(Clone, Debug)]
pub(super) struct Sighting {
    entry: Entry,
    version: FileVersion,
    /// What it held, for as long as another write could leave its version the same.
    contents: Option<Digest>,
}

impl Sighting {
    fn of(entry: &Entry) -> Self {
        let mut sighting = Self {
            entry: entry.clone(),
            version: entry.facts(),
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

    fn has_new_version(&self) -> bool {
        self.entry.facts() != self.version
    }

    fn was_quietly_rewritten(&mut self) -> bool {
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

/// A file's bytes, or the names in a folder.
fn contents_of(entry: &Entry) -> Option<Digest> {
    let Ok(children) = std::fs::read_dir(entry.on_disk()?) else {
        return Some(Digest::of(&entry.read_up_to(MOST_COMPARED_BYTES).ok()?[..]));
    };
    let names = children.flatten().map(|child| child.file_name());
    let digests = names.map(|name| Digest::of(name.as_encoded_bytes()).0);
    Some(Digest(digests.fold(0, u64::wrapping_add)))
}

/// The few files that are likeliest to change next, which can be looked at often: those that were
/// written last, and the folders, which change when an editor saves by way of another name.
pub(crate) struct Shortlist(Vec<Sighting>);

impl Shortlist {
    pub fn has_changed(&self) -> bool {
        self.0.iter().any(Sighting::has_new_version)
    }

    /// Whether a file has just gone or been emptied, as it is for a moment when some editors save.
    pub fn has_gap(&self) -> bool {
        let is_whole = |version: FileVersion| version.is_some_and(|facts| facts.bytes > 0);
        let mut whole = self.0.iter().filter(|own| is_whole(own.version));
        whole.any(|own| !is_whole(own.entry.facts()))
    }
}

/// The paths of the files that had been read at some time.
pub(crate) struct Footprint(Vec<OsString>);

impl Files {
    pub(super) fn sightings(&self) -> MutexGuard<'_, Sightings> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Remembers `entry` as it is now, even if it does not exist.
    pub fn watch(&self, entry: &Entry) {
        self.version(entry);
    }

    /// Watches `entry`, and returns how it was when it was first seen.
    pub fn version(&self, entry: &Entry) -> FileVersion {
        if !entry.can_change() {
            return None;
        }
        let path = entry.path().as_os_str();
        if let Some(known) = self.sightings().get(path) {
            return known.version;
        }
        // Other threads need not wait for the disk.
        let now = Sighting::of(entry);
        self.sightings().entry(path.into()).or_insert(now).version
    }

    /// Whether any file or folder that was read has changed since.
    pub fn have_changed(&self) -> bool {
        self.were_quietly_rewritten() || self.have_new_versions()
    }

    fn have_new_versions(&self) -> bool {
        self.sightings().values().any(Sighting::has_new_version)
            || self.sources.iter().any(|own| own.have_new_versions())
    }

    /// Whether one was written again so soon that its version is still the same.
    pub fn were_quietly_rewritten(&self) -> bool {
        (self.sightings().values_mut()).any(Sighting::was_quietly_rewritten)
            || self.sources.iter().any(|own| own.were_quietly_rewritten())
    }

    pub fn footprint(&self) -> Footprint {
        let sightings = self.sightings();
        let files = sightings.iter().filter(|(_, own)| !is_folder(&own.entry));
        Footprint(files.map(|(path, _)| path.clone()).collect())
    }

    /// The same files, with all but those of `footprint` still to be looked at. `None` if one of
    /// those has changed, or if any name may now lead elsewhere.
    pub fn renewed(&self, footprint: &Footprint) -> Option<Self> {
        let known = |path: &OsString| Some((path.clone(), self.sightings().get(path)?.clone()));
        let renewed = self.having_seen(footprint.0.iter().map(known).collect::<Option<_>>()?);
        let has_same_names = |folder: &Entry| self.listing(folder) == renewed.listing(folder);
        let shared = |own: &Self| [&own.shared_templates, &own.shared_fonts].map(Option::is_some);
        let is_same = self.sources.is_empty()
            && !self.has_lenders
            && (!self.home.can_change() || shared(self) == shared(&Self::in_folder(&self.home)))
            && !renewed.have_changed()
            && self.folders_searched().iter().all(has_same_names);
        is_same.then_some(renewed)
    }

    pub fn shortlist(&self) -> Shortlist {
        let sightings = self.sightings();
        let (files, folders): (Vec<&Sighting>, _) = sightings
            .values()
            .partition(|own| own.version.is_some() && !is_folder(&own.entry));
        let mut listed = Vec::new();
        for mut all in [files, folders] {
            all.sort_unstable_by_key(|own| Reverse(own.version.map(|facts| facts.revision)));
            listed.extend(all.into_iter().take(SHORTLISTED).cloned());
        }
        listed.extend(self.sources.iter().flat_map(|own| own.shortlist().0));
        Shortlist(listed)
    }

    /// The folders that can change, and in which files have been looked for.
    pub fn folders_searched(&self) -> Vec<Entry> {
        let sightings = self.sightings();
        let entries = sightings.values().map(|own| &own.entry);
        entries.filter(|entry| is_folder(entry)).cloned().collect()
    }

    /// Changes when the name of a picture, template or font that is looked for in `folder` may lead
    /// elsewhere.
    /// Editors' backups and other files make no difference.
    pub fn survey(&self, folder: &Entry) -> Digest {
        let lent = self
            .lent
            .values()
            .fold(Digest::default(), |digest, file| digest.bytes(file.shown()));
        self.listing(folder)
            .children()
            .fold(lent, |digest, child| match &*child.ending() {
                ending if FONT_ENDINGS.contains(&ending) => {
                    digest.bytes(format!("{}{:?}", child.file_name(), self.version(child)))
                }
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

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::time::SystemTime;

    use super::*;

    fn write_at(path: &Path, text: &str, time: SystemTime) {
        std::fs::write(path, text).unwrap();
        let file = std::fs::File::options().write(true).open(path).unwrap();
        file.set_modified(time).unwrap();
    }

    #[test]
    fn a_second_write_is_seen_although_its_time_and_size_are_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let file = Entry::disk(folder.path().join("game.toml"));
        // As a memory stick has it, which rounds up to an even second.
        let stamp = UNIX_EPOCH + Duration::from_secs(UNIX_EPOCH.elapsed().unwrap().as_secs() + 2);
        write_at(file.path(), "cost = 1", stamp);
        let files = Files::in_folder(&file.folder());
        files.read(&file).unwrap();
        assert!(!files.have_changed());
        write_at(file.path(), "cost = 2", stamp);
        assert!(files.were_quietly_rewritten() && files.have_changed());
    }

    #[cfg(unix)]
    #[test]
    fn a_file_is_seen_to_be_replaced_by_another_of_the_same_time_and_size() {
        let folder = tempfile::tempdir().unwrap();
        let [red, tan] = ["red.svg", "tan.svg"].map(|name| folder.path().join(name));
        // As when both have come out of one ZIP.
        let stamp = UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        write_at(&red, "red", stamp);
        write_at(&tan, "tan", stamp);
        std::thread::sleep(TICK);
        let files = Files::in_folder(&Entry::disk(folder.path()));
        files.read(&Entry::disk(&red)).unwrap();
        assert!(!files.have_changed());
        std::fs::rename(&tan, &red).unwrap();
        assert!(files.have_changed());
    }

    #[test]
    fn files_are_renewed_until_one_that_was_read_first_changes_or_a_name_does() {
        let folder = tempfile::tempdir().unwrap();
        let entry = |name: &str| Entry::disk(folder.path().join(name));
        let write = |name: &str, text: &str| std::fs::write(entry(name).path(), text).unwrap();
        let is_renewed_after = |name: &str| {
            write("game.toml", "old");
            write("card.svg", "old");
            let files = Files::in_folder(&Entry::disk(folder.path()));
            files.read(&entry("game.toml")).unwrap();
            let footprint = files.footprint();
            files.read(&entry("card.svg")).unwrap();
            files.fonts();
            write(".saving", "longer");
            std::fs::rename(entry(".saving").path(), entry(name).path()).unwrap();
            files.renewed(&footprint).is_some()
        };
        let outcomes = ["card.svg", "game.toml", "new.svg"].map(is_renewed_after);
        assert_eq!(outcomes, [true, false, false]);
    }

    #[test]
    fn the_shortlist_has_the_files_that_were_written_last() {
        let folder = tempfile::tempdir().unwrap();
        let path = |number: usize| folder.path().join(format!("{number}.png"));
        let files = Files::in_folder(&Entry::disk(folder.path()));
        for number in 0..100 {
            let stamp = UNIX_EPOCH + Duration::from_secs(4_000_000_000 + number as u64);
            write_at(&path(number), "old", stamp);
            files.watch(&Entry::disk(path(number)));
        }
        let shortlist = files.shortlist();
        std::fs::write(path(0), "new").unwrap();
        assert!(files.have_changed() && !shortlist.has_changed());
        std::fs::write(path(99), "new").unwrap();
        assert!(shortlist.has_changed() && !shortlist.has_gap());
        std::fs::write(path(99), "").unwrap();
        assert!(shortlist.has_gap());
    }
}
