//! Says whether files exist, for thousands of names, without asking the disk about each.

use std::ops::Bound;
use std::sync::Arc;

use super::Files;
use super::entry::Entry;
use super::listing::{FolderListing, loose};
use super::search::as_typed;
use super::wanted::Wanted;
use crate::base::memo::Memo;

pub(crate) struct Census<'a> {
    files: &'a Files,
    wanted: Wanted,
    /// Those that a name may lead into, by the part of it up to its last slash.
    folders: Memo<String, Arc<[Folder]>>,
}

struct Folder {
    listing: Arc<FolderListing>,
    may_be_read: bool,
}

impl<'a> Census<'a> {
    pub fn new(files: &'a Files, wanted: Wanted) -> Self {
        Self {
            files,
            wanted,
            folders: Memo::default(),
        }
    }

    /// Whether [`Files::look_for`] would find it.
    pub fn has(&self, name: &str) -> bool {
        let look = || self.files.look_for(name, self.wanted, None).is_some();
        let typed = as_typed(name);
        let (way, file) = typed.rsplit_once(['/', '\\']).unwrap_or(("", &typed));
        let is_whole_path = typed.starts_with(['/', '\\']) || typed.contains(':');
        if is_whole_path || file.starts_with('.') || self.files.lent.contains_key(&typed) {
            return look();
        }
        let file = loose(file);
        let stem = format!("{file}.");
        let mut is_found = false;
        for folder in self.folders.get(way.into(), || self.follow(way)).iter() {
            let from_stem = (Bound::Included(&*stem), Bound::Unbounded);
            let with_ending = (folder.listing.by_name.range::<str, _>(from_stem))
                .map_while(|(name, entries)| Some((name.strip_prefix(&stem)?, entries)))
                .filter(|(ending, _)| self.wanted.endings().contains(ending))
                .map(|(_, entries)| entries);
            for entry in with_ending
                .chain(folder.listing.by_name.get(&file))
                .flatten()
            {
                // A link may lead anywhere, and then it matters which file comes first.
                if !(folder.may_be_read && folder.listing.is_plain_file(entry)) {
                    return look();
                }
                is_found = true;
            }
        }
        is_found
    }

    fn follow(&self, way: &str) -> Arc<[Folder]> {
        let places = self.files.places("", self.wanted, None).into_iter();
        let places = places.filter_map(|place| self.files.descend(&place, way));
        let folder = |place: Entry| Folder {
            listing: self.files.listing(&place),
            may_be_read: self.files.may_read(&place),
        };
        places.map(folder).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_search_for_each_name() {
        let top = tempfile::tempdir().unwrap();
        let path = |name: &str| top.path().join(name);
        for folder in ["game/art/old", "game/art/box.png", "game/icons", "away"] {
            std::fs::create_dir_all(path(folder)).unwrap();
        }
        let own = "Axe.PNG art/bow.svg art/old/é.jpg art/notes.txt icons/orb.png art/shadowed.png";
        for file in own.split(' ') {
            std::fs::write(path("game").join(file), "").unwrap();
        }
        std::fs::write(path("away/far.png"), "").unwrap();
        #[cfg(unix)]
        for (target, link) in [
            ("away/far.png", "game/art/out.png"),
            ("away/far.png", "game/shadowed.png"),
            ("away", "game/linked"),
            ("game/Axe.PNG", "game/art/in.png"),
        ] {
            std::os::unix::fs::symlink(path(target), path(link)).unwrap();
        }
        let files = Files::in_folder(&Entry::disk(path("game")));
        let whole = path("game/Axe.PNG").display().to_string();
        let names = "axe.png|axe| AXE |bow|bow.png|art/bow.svg|art\\old\\É.jpg|old/e\u{301}|notes|\
                     notes.txt|orb|orb.png|box|box.png|old|art/||.|..|out.png|out|in.png|shadowed|\
                     shadowed.png|linked/far.png|../away/far.png|../game/axe|./axe|coin|coin.svg|\
                     icons/coin|Axe.PNG/bow|nothing.png";
        for wanted in [Wanted::Picture, Wanted::Icon] {
            let census = Census::new(&files, wanted);
            assert!(census.has("orb") && !census.has("nothing"));
            for name in names.split('|').chain([&*whole]) {
                let is_found = files.look_for(name, wanted, None).is_some();
                assert_eq!(census.has(name), is_found, "`{name}` as {wanted:?}");
            }
        }
    }
}
