//! Tells whether what was read has changed since.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::sync::{Arc, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::entry::Entry;
use super::scout::Scout;
use super::sighting::{FileVersion, Sighting, is_folder};
use super::wanted::PICTURE_ENDINGS;
use super::{FONT_ENDINGS, Files};
use crate::base::digest::Digest;

const SHORTLISTED_FILES: usize = 8;
const SHORTLISTED_FOLDERS: usize = 24;

/// By each one's path.
pub(super) type Sightings = FxHashMap<OsString, Sighting>;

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
        let now = match self.scout_for(entry) {
            Some(scout) => scout.sighting(entry),
            None => Sighting::of(entry),
        };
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

    /// One for the next reading, which is already looking at all that this one has watched. `None`
    /// where there is no disk, and so no other thread.
    pub fn send_scout(&self) -> Option<Arc<Scout>> {
        let sightings = self.sightings();
        let [folders, files] = [true, false].map(|is_folder| {
            let alike = sightings.values().filter(|own| own.is_folder == is_folder);
            let entries = alike.map(|own| &own.entry);
            Vec::from_iter(entries.filter(|own| own.on_disk().is_some()).cloned())
        });
        (!folders.is_empty()).then(|| Scout::sent_to(folders, files))
    }

    pub(super) fn scout_for(&self, entry: &Entry) -> Option<&Scout> {
        self.scout.as_deref().filter(|_| entry.on_disk().is_some())
    }

    pub fn footprint(&self) -> Footprint {
        let sightings = self.sightings();
        let files = sightings.iter().filter(|(_, own)| !own.is_folder);
        Footprint(files.map(|(path, _)| path.clone()).collect())
    }

    /// The same files, with all but those of `footprint` still to be looked at. `None` if one of
    /// those has changed, or if any name may now lead elsewhere.
    pub fn renewed(&self, footprint: &Footprint, scout: Option<Arc<Scout>>) -> Option<Self> {
        let known = |path: &OsString| Some((path.clone(), self.sightings().get(path)?.clone()));
        let mut renewed = self.having_seen(footprint.0.iter().map(known).collect::<Option<_>>()?);
        renewed.scout = scout;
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
            .partition(|own| own.version.is_some() && !own.is_folder);
        let mut listed = Vec::new();
        for (mut all, most) in [(files, SHORTLISTED_FILES), (folders, SHORTLISTED_FOLDERS)] {
            all.sort_unstable_by_key(|own| Reverse(own.version.map(|facts| facts.revision)));
            listed.extend(all.into_iter().take(most).cloned());
        }
        listed.extend(self.sources.iter().flat_map(|own| own.shortlist().0));
        Shortlist(listed)
    }

    /// The folders that can change, and in which files have been looked for.
    pub fn folders_searched(&self) -> Vec<Entry> {
        let sightings = self.sightings();
        let folders = sightings.values().filter(|own| own.is_folder);
        folders.map(|own| own.entry.clone()).collect()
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

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::time::{Duration, SystemTime, UNIX_EPOCH};

    use super::super::sighting::TICK;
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
            files.renewed(&footprint, files.send_scout()).is_some()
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
