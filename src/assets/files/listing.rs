//! What is in one folder, read from the disk once.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use super::entry::Entry;

#[derive(Debug, Default)]
pub(super) struct FolderListing {
    /// By their [`loose`] names.
    pub by_name: BTreeMap<String, Vec<Entry>>,
    /// The paths of those that are folders or links on the disk.
    irregular: FxHashSet<OsString>,
}

impl FolderListing {
    pub fn of(folder: &Entry) -> Self {
        let mut listing = Self::default();
        for (child, is_irregular) in folder.children_and_irregularity() {
            if is_irregular {
                listing.irregular.insert(child.path().into());
            }
            let alike = listing.by_name.entry(loose(&child.file_name()));
            alike.or_default().push(child);
        }
        listing
    }

    pub fn children(&self) -> impl Iterator<Item = &Entry> {
        self.by_name.values().flatten()
    }

    /// Whether that child is a file, and not a link to one.
    pub fn is_plain_file(&self, child: &Entry) -> bool {
        match child.on_disk() {
            Some(path) => !self.irregular.contains(path.as_os_str()),
            None => child.is_file(),
        }
    }
}

impl PartialEq for FolderListing {
    fn eq(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|own| own.children().map(Entry::path));
        self.irregular == other.irregular
            && ours.map(Path::as_os_str).eq(theirs.map(Path::as_os_str))
    }
}

/// The same for names that a Windows or macOS disk takes to be one.
pub(super) fn loose(name: &str) -> String {
    if name.is_ascii() {
        name.to_ascii_lowercase()
    } else {
        name.nfc().flat_map(char::to_lowercase).collect()
    }
}
