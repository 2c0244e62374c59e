//! Finds the file that a game means by a name.

use std::path::Path;

use super::entry::Entry;
use super::{Files, built_in};
use crate::base::names::{excerpt, nearest};
use crate::base::problem::Problem;

pub(crate) const PICTURE_ENDINGS: &[&str] = &["svg", "png", "jpg", "jpeg", "webp", "gif"];

/// What a file is wanted for, which decides where to look first and which endings may be left off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    Template,
    Picture,
    Icon,
    Data,
}

impl Wanted {
    fn folders(self, name: &str) -> &'static [&'static str] {
        match self {
            Self::Template => &["", "templates", "art", "icons"],
            Self::Picture if name.contains('.') => &["", "art", "icons", "templates"],
            Self::Picture => &["art", "icons", "", "templates"],
            Self::Icon => &["icons", "templates/icons"],
            Self::Data => &[""],
        }
    }

    fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Template => &["svg"],
            Self::Picture | Self::Icon => PICTURE_ENDINGS,
            Self::Data => &[],
        }
    }

    fn suits(self, file: &Entry) -> bool {
        if self == Self::Data {
            file.is_file()
        } else {
            PICTURE_ENDINGS.contains(&&*file.ending())
        }
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Template => "template",
            Self::Picture => "picture",
            Self::Icon => "icon",
            Self::Data => "file",
        }
    }
}

impl Files {
    /// The file that a game calls `name`. A name written inside the file `near` is tried beside it first.
    pub fn find(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Result<Entry, Problem> {
        let name = &*as_typed(name);
        let noun = wanted.noun();
        if name.contains("://") && !name.starts_with("file:") {
            return Err(Problem::error(format!(
                "the {noun} `{}` is a link, and cardpress downloads nothing",
                excerpt(name)
            ))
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

    /// A word of caution if `name`, for which `chosen` was found, could as well mean another file of the game.
    pub fn doubt(&self, name: &str, wanted: Wanted, chosen: &Entry) -> Option<Problem> {
        let name = as_typed(name);
        let home = self.home.path();
        let is_own = |file: &Entry| {
            self.is_in_game(file) && !file.path().starts_with(home.join("templates"))
        };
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
            Wanted::Icon if !is_own(chosen) => Problem::note(format!(
                "the icon `{name}` is {chosen_name}, and not {other}"
            ))
            .help("to use your own picture as the icon, copy it into the game's icons folder"),
            _ => Problem::warning(format!(
                "`{name}` could mean {chosen_name} or {other}, and the first is printed"
            ))
            .help("rename one of the files, or give the name with its folder and ending"),
        })
    }

    fn is_in_game(&self, file: &Entry) -> bool {
        match (&self.home, file) {
            (Entry::Disk(home), Entry::Disk(path)) => path.starts_with(home),
            (Entry::Folder(home, _), Entry::File(tree, _)) => std::ptr::eq(*home, *tree),
            _ => false,
        }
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
            .flat_map(|listing| listing.values().flatten())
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
        Problem::error(format!(
            "cannot find the {} `{}`",
            wanted.noun(),
            excerpt(name)
        ))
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
        let direct = (is_whole_path && !is_remote).then(|| Entry::Disk(name.into()));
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

    fn places(&self, name: &str, wanted: Wanted, near: Option<&Entry>) -> Vec<Entry> {
        let mut places: Vec<Entry> = near.and_then(Entry::parent).into_iter().collect();
        let tops = [
            Some(self.home.clone()),
            self.shared_templates.clone(),
            Some(Entry::tree(&built_in::TEMPLATES)),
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
    Problem::error(format!(
        "the {noun} `{}` is not inside the game's folder",
        excerpt(name)
    ))
    .help("a game can read only its own files: copy the file there, and give its name alone")
}

/// Undoes what TOML makes of a Windows path such as "art\troll.png".
fn as_typed(name: &str) -> String {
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

/// Whether the name is that of a finished picture, which is drawn as it is.
pub(crate) fn is_bitmap(name: &str) -> bool {
    let has = |ending: &str| {
        PICTURE_ENDINGS
            .iter()
            .any(|known| *known != "svg" && known.eq_ignore_ascii_case(ending))
    };
    name.rsplit_once('.').is_some_and(|(_, ending)| has(ending))
}
