//! The games, templates and fonts inside the program. The static site has only the templates,
//! and downloads the rest.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

#[cfg(static_site)]
use super::downloads::pack;
use super::entry::{Entry, Store};
use super::memory::MemoryFiles;

#[cfg(all(feature = "games", not(static_site)))]
static CARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/cards");
#[cfg(not(any(feature = "games", static_site)))]
static CARDS: Dir = Dir::new("", &[]);
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
#[cfg(not(static_site))]
pub(crate) static FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fonts");
/// Enough of each to choose it by, which `build.rs` makes.
#[cfg(static_site)]
pub(crate) static FONTS: Dir = include_dir!("$OUT_DIR/fonts");

/// The pack that has the [`label`] of each game.
const LABELS: &str = "labels";

/// The folder of the built-in templates and icons.
pub(crate) fn templates() -> Entry {
    static FILES: LazyLock<MemoryFiles> = LazyLock::new(|| listed(&TEMPLATES));
    Store::BuiltIn(&FILES).entry("")
}

/// The folder of one of the [`games`].
pub(crate) fn game(name: &str) -> Entry {
    Store::BuiltIn(pack(name)).entry(name)
}

/// The same folder, in which only `game.toml` and `thumbnail.jpg` are sure to be.
pub(crate) fn label(name: &str) -> Entry {
    Store::BuiltIn(pack(LABELS)).entry(name)
}

/// The names of the built-in games, sorted.
pub(crate) fn games() -> Vec<&'static str> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let folders = label("").children().into_iter();
        let games = folders.filter(|folder| folder.join("game.toml").is_file());
        games.map(|folder| folder.file_name()).collect()
    });
    NAMES.iter().map(String::as_str).collect()
}

/// All of one of the [`FONTS`].
pub(crate) fn whole_font(name: &Path) -> Option<&'static [u8]> {
    #[cfg(static_site)]
    return super::downloads::font(name);
    #[cfg(not(static_site))]
    Some(FONTS.get_file(name)?.contents())
}

/// Inside the program, every game is in one.
#[cfg(not(static_site))]
fn pack(_name: &str) -> &'static MemoryFiles {
    static FILES: LazyLock<MemoryFiles> = LazyLock::new(|| listed(&CARDS));
    &FILES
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
