//! The games, templates and fonts inside the binary.

use include_dir::{Dir, include_dir};

pub(crate) static CARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/cards");
pub(crate) static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
pub(crate) static FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fonts");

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
