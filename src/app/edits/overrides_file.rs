//! Which overrides file edits go in, and the command that builds the game with it.

use std::path::{Path, PathBuf};

use crate::assets::files::{self, Entry};
use crate::load::{Location, OpenOptions};

pub(crate) struct OverridesFile {
    pub entry: Entry,
    /// How to build the game with it, unless it applies by itself.
    pub command: Option<String>,
}

impl OverridesFile {
    /// The last `--with` file, else the game's own, else one that is named after the game.
    pub fn of(location: &Location, open: &OpenOptions) -> Self {
        let game = match location {
            Location::Definition(file) | Location::Proxies(file) => files::folder_of(file.path()),
            Location::Spreadsheet(file) => file.path().to_owned(),
            Location::BuiltIn(name, _) => name.into(),
        };
        let own = location.own_overrides().or(location.loose_overrides());
        let path = open
            .overrides
            .last()
            .map(PathBuf::as_path)
            .or(own.as_ref().map(Entry::path));
        let path = path.map(Path::to_owned).unwrap_or_default();
        let applies_by_itself = open.overrides.is_empty()
            && matches!(location, Location::Definition(_) | Location::Proxies(_));
        let with = if open.overrides.is_empty() {
            std::slice::from_ref(&path)
        } else {
            &open.overrides
        };
        let command = (!applies_by_itself).then(|| command(&game, with, open));
        Self {
            entry: location.store().entry(path),
            command,
        }
    }
}

fn command(game: &Path, with: &[PathBuf], open: &OpenOptions) -> String {
    let header_row = open.header_row.map(|row| row.to_string());
    let flags = [
        ("--lang", &open.language),
        ("--name-column", &open.name_column),
        ("--count-column", &open.count_column),
        ("--sheet", &open.sheet),
        ("--header-row", &header_row),
        ("--encoding", &open.encoding),
        ("--delimiter", &open.delimiter),
    ];
    let mut words = vec![
        "cardpress".into(),
        "build".into(),
        game.display().to_string(),
    ];
    words.extend(
        with.iter()
            .flat_map(|path| ["--with".into(), path.display().to_string()]),
    );
    words.extend(
        flags
            .into_iter()
            .filter_map(|(flag, value)| Some([flag.into(), value.clone()?]))
            .flatten(),
    );
    words.extend(open.literal.then(|| "--literal".into()));
    words
        .iter()
        .map(|word| quoted(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// One word for this system's shell.
fn quoted(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || (cfg!(windows) && c == '\\');
    if word.chars().all(is_plain) && !word.is_empty() {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
