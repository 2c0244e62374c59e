//! The games, templates and fonts inside the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::entry::{Entry, Store};
use super::memory::MemoryFiles;

#[cfg(feature = "games")]
static CARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/cards");
#[cfg(not(feature = "games"))]
static CARDS: Dir = Dir::new("", &[]);
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
pub(crate) static FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fonts");

/// The folder of the built-in templates and icons.
pub(crate) fn templates() -> Entry {
    static FILES: LazyLock<MemoryFiles> = LazyLock::new(|| listed(&TEMPLATES));
    Store::BuiltIn(&FILES).entry("")
}

/// The folder of one of the [`games`].
pub(crate) fn game(name: &str) -> Entry {
    static FILES: LazyLock<MemoryFiles> = LazyLock::new(|| listed(&CARDS));
    Store::BuiltIn(&FILES).entry(name)
}

/// The names of the built-in games, sorted.
pub(crate) fn games() -> Vec<&'static str> {
    let with_definition = CARDS
        .dirs()
        .filter(|dir| dir.contains(dir.path().join("game.toml")));
    let mut names: Vec<_> = with_definition
        .filter_map(|dir| dir.path().to_str())
        .collect();
    names.sort_unstable();
    names
}

fn listed(top: &'static Dir<'static>) -> MemoryFiles {
    let mut files = MemoryFiles::new();
    let mut folders = vec![top];
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        for file in folder.files() {
            files.add(file.path(), file.contents().into());
        }
    }
    files
}
