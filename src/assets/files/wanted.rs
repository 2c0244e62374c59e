//! The kinds of file that a game names, and where each kind is kept.

use super::entry::Entry;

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
    pub(super) fn folders(self, name: &str) -> &'static [&'static str] {
        match self {
            Self::Template => &["", "templates", "art", "icons"],
            Self::Picture if name.contains('.') => &["", "art", "icons", "templates"],
            Self::Picture => &["art", "icons", "", "templates"],
            Self::Icon => &["icons", "templates/icons"],
            Self::Data => &[""],
        }
    }

    pub(super) fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Template => &["svg"],
            Self::Picture | Self::Icon => PICTURE_ENDINGS,
            Self::Data => &[],
        }
    }

    pub(super) fn suits(self, file: &Entry) -> bool {
        if self == Self::Data {
            file.is_file()
        } else {
            PICTURE_ENDINGS.contains(&&*file.ending())
        }
    }

    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Template => "template",
            Self::Picture => "picture",
            Self::Icon => "icon",
            Self::Data => "file",
        }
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
