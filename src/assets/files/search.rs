//! Finds the file that a game means by a name.

use std::path::Path;

use super::entry::Entry;
use super::wanted::Wanted;
use super::{Files, built_in};
use crate::base::names::{excerpt, nearest};
use crate::base::problem::{Code, Problem};

impl Files {
    /// The file that a game calls `name`. A name written inside the file `near` is tried beside it
    /// first.
    pub fn find(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Result<Entry, Problem> {
        let name = &*as_typed(name);
        let noun = wanted.noun();
        if name.contains("://") && !name.starts_with("file:") {
            return Err(Problem::error(
                Code::FileOutsideGame,
                format!(
                    "the {noun} `{}` is a link, and cardpress downloads nothing",
                    excerpt(name)
                ),
            )
            .about(name)
            .help("save the file in the game's folder, and give its name instead"));
        }
        let leads_out = name.starts_with(['/', '\\'])
            || name
                .split(['/', '\\'])
                .any(|part| part == ".." || part.ends_with(':'));
        match self.candidates(name, wanted, near).next() {
            Some(entry) if self.may_read(&entry) => Ok(entry),
            None if !leads_out => Err(self.not_found(name, wanted, near)),
            // The answer is the same whether or not a file outside exists.
            _ => Err(outside(noun, name)),
        }
    }

    /// Like [`Self::find`], for a file that need not be there.
    pub fn look_for(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Option<Entry> {
        self.candidates(&as_typed(name), wanted, near)
            .next()
            .filter(|entry| self.may_read(entry))
    }

    /// `entry`, unless it is a link that leads out of the game's folders.
    pub fn confined(&self, entry: Entry) -> Result<Entry, Problem> {
        if !entry.is_file() || self.may_read(&entry) {
            Ok(entry)
        } else {
            Err(outside("file", &entry.shown()))
        }
    }

    /// A word of caution if `name`, for which `chosen` was found, could as well mean another file
    /// of the game.
    pub fn doubt(&self, name: &str, wanted: Wanted, chosen: &Entry) -> Option<Problem> {
        let name = as_typed(name);
        let templates = self.home.join("templates");
        let is_own = |file: &Entry| file.is_within(&self.home) && !file.is_within(&templates);
        let is_beside = |file: &Entry| file.path().parent() == chosen.path().parent();
        let other = self.candidates(&name, wanted, None).find(|other| {
            // An icon of the game's own is plainly meant before a picture of that name.
            let is_rival = if wanted == Wanted::Icon {
                is_beside(other) || !is_own(chosen)
            } else {
                !name.contains('.')
            };
            other.shown() != chosen.shown() && is_own(other) && self.may_read(other) && is_rival
        })?;
        let name = excerpt(&name);
        let chosen_name = chosen.shown();
        let other = other.shown();
        Some(match wanted {
            Wanted::Icon if !is_own(chosen) => Problem::note(
                Code::FileAmbiguous,
                format!("the icon `{name}` is {chosen_name}, and not {other}"),
            )
            .about(name)
            .help("to use your own picture as the icon, copy it into the game's icons folder"),
            _ => Problem::warning(
                Code::FileAmbiguous,
                format!("`{name}` could mean {chosen_name} or {other}, and the first is printed"),
            )
            .about(name)
            .help("rename one of the files, or give the name with its folder and ending"),
        })
    }

    fn not_found(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Problem {
        let (folder, file) = name.rsplit_once(['/', '\\']).unwrap_or(("", name));
        let places = self
            .places(name, wanted, near)
            .into_iter()
            .filter_map(|place| self.descend(&place, folder));
        let listings: Vec<_> = places
            .filter(|place| self.may_read(place))
            .map(|place| self.listing(&place))
            .collect();
        let files = listings
            .iter()
            .flat_map(|listing| listing.children())
            .filter(|file| wanted.suits(file));
        let names: Vec<String> = files.take(5000).map(Entry::file_name).collect();
        let stem = |name: &'_ str| name.rfind('.').unwrap_or(name.len());
        let meant = if file.contains('.') {
            (names.iter().map(String::as_str))
                .find(|name| name[..stem(name)].eq_ignore_ascii_case(&file[..stem(file)]))
                .or_else(|| nearest(file, names.iter().map(String::as_str)))
        } else {
            nearest(file, names.iter().map(|name| &name[..stem(name)]))
        };
        Problem::error(
            Code::FileNotFound,
            format!("cannot find the {} `{}`", wanted.noun(), excerpt(name)),
        )
        .about(name)
        .suggest(
            meant,
            "check the spelling, and that the file is in the game's folder",
        )
    }

    /// Every file that `name` could mean, the likeliest first.
    fn candidates(
        &self,
        name: &str,
        wanted: Wanted,
        near: Option<&Entry>,
    ) -> impl Iterator<Item = Entry> {
        let is_whole_path = Path::new(name).has_root();
        // Windows would ask another computer about a name that starts with two slashes.
        let is_remote = name.chars().take(2).all(|c| c == '/' || c == '\\');
        // A game in memory must learn nothing about the disk.
        let has_disk = self.allowed.iter().any(|top| top.on_disk().is_some());
        let direct = (is_whole_path && !is_remote && has_disk).then(|| Entry::disk(name));
        let names: Vec<String> = std::iter::once(name.to_owned())
            .chain(
                wanted
                    .endings()
                    .iter()
                    .map(|ending| format!("{name}.{ending}")),
            )
            .collect();
        let lent = self.lent.get(name).cloned();
        let places = if is_whole_path || is_remote || lent.is_some() {
            Vec::new()
        } else {
            self.places(name, wanted, near)
        };
        let found = places.into_iter().flat_map(move |place| {
            names
                .iter()
                .filter_map(|name| self.descend(&place, name))
                .collect::<Vec<_>>()
        });
        lent.into_iter()
            .chain(direct)
            .chain(found)
            .filter(Entry::is_file)
    }

    pub(super) fn places(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Vec<Entry> {
        let mut places: Vec<Entry> = near.and_then(Entry::parent).into_iter().collect();
        let tops = [
            Some(self.home.clone()),
            self.shared_templates.clone(),
            Some(built_in::templates()),
        ];
        for (index, top) in tops
            .iter()
            .flatten()
            .enumerate()
            .take(if wanted == Wanted::Data { 1 } else { 3 })
        {
            // A lost `card.svg` must not be replaced by the icon of a card.
            let folders = if wanted == Wanted::Template && index > 0 {
                &[""][..]
            } else {
                wanted.folders(name)
            };
            places.extend(
                folders
                    .iter()
                    .filter_map(|folder| self.descend(top, folder)),
            );
        }
        // Last, so that a card's painting of a sword does not replace the icon in every text.
        places.extend(
            (wanted == Wanted::Icon)
                .then(|| self.descend(&self.home, "art"))
                .flatten(),
        );
        places
    }
}

fn outside(noun: &str, name: &str) -> Problem {
    Problem::error(
        Code::FileOutsideGame,
        format!(
            "the {noun} `{}` is not inside the game's folder",
            excerpt(name)
        ),
    )
    .about(name)
    .help("a game can read only its own files: copy the file there, and give its name alone")
}

/// Undoes what TOML makes of a Windows path such as "art\troll.png".
pub(super) fn as_typed(name: &str) -> String {
    let escapes = [
        ('\t', "\\t"),
        ('\n', "\\n"),
        ('\r', "\\r"),
        ('\u{8}', "\\b"),
        ('\u{c}', "\\f"),
        ('\u{1b}', "\\e"),
    ];
    let name = name.trim().to_owned();
    if name.contains(char::is_control) {
        escapes
            .iter()
            .fold(name, |name, (c, typed)| name.replace(*c, typed))
    } else {
        name
    }
}
