//! Which file edits go in, and its bytes.

use std::path::{Path, PathBuf};

use super::document::Document;
use super::plain::plain;
use crate::app::storage;
use crate::assets::files::{self, Entry};
use crate::base::encoding;
use crate::base::problem::{Code, Problem};
use crate::load::{Location, OpenOptions};

const BYTE_ORDER_MARK: &str = "\u{feff}";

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

/// A file that the page may write.
#[derive(Clone, Debug)]
pub(crate) struct UserFile {
    pub entry: Entry,
    /// The folder that it must be in, so that a stranger's game cannot steer a write elsewhere with
    /// a link. A file that the user has named may be anywhere.
    pub home: Option<Entry>,
}

/// The bytes of a file, if there is one.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Contents(pub Option<Vec<u8>>);

#[derive(Clone)]
pub(crate) struct FileChange {
    pub file: UserFile,
    pub before: Contents,
    pub after: Contents,
}

impl UserFile {
    pub fn in_own_folder(entry: Entry) -> Self {
        Self {
            home: Some(entry.folder()),
            entry,
        }
    }

    pub fn read(&self) -> Result<Contents, Problem> {
        storage::read(&self.entry).map(Contents)
    }

    pub fn unreadable(&self) -> Problem {
        let path = self.entry.path().display();
        let message = format!("{path} cannot be read, so no edit can be added to it");
        Problem::error(Code::FileUnreadable, message)
            .help("mend it in a text editor; what you have typed here is kept")
    }

    /// Puts `new` in the place of `old`. Returns false, and does nothing, if the file no longer
    /// holds `old`.
    fn replace(&self, old: &Contents, new: &Contents) -> Result<bool, Problem> {
        if let Some(home) = &self.home {
            storage::keep_inside(home, &self.entry)
                .map_err(|problem| problem.help("remove the link, or put a copy in its place"))?;
        }
        let is_unchanged = || self.read().is_ok_and(|now| now == *old);
        storage::replace(&self.entry, new.0.as_deref(), is_unchanged)
    }
}

/// Makes all of the changes or none. Returns false if a file no longer holds what it did.
pub(super) fn write_all(changes: &[FileChange]) -> Result<bool, Problem> {
    for (index, change) in changes.iter().enumerate() {
        let outcome = change.file.replace(&change.before, &change.after);
        if !matches!(outcome, Ok(true)) {
            for made in changes[..index].iter().rev() {
                made.file.replace(&made.after, &made.before)?;
            }
            return outcome;
        }
    }
    Ok(true)
}

impl Contents {
    fn text(&self) -> String {
        self.0
            .as_deref()
            .map(|bytes| encoding::decode(bytes).text)
            .unwrap_or_default()
    }

    /// Its text, with Unix line ends.
    pub fn lines(&self) -> String {
        self.text().replace("\r\n", "\n")
    }

    pub fn document(&self) -> Result<Document, Problem> {
        Document::parse(&self.lines())
    }

    /// `document` as UTF-8, with the line ends and the byte order mark of these contents.
    pub fn rewritten(&self, document: &Document) -> Result<Self, Problem> {
        let old = self.text();
        let text = document.to_string();
        if text == old.replace("\r\n", "\n") {
            return Ok(self.clone());
        }
        // Better no save than a file that cannot be read, or says something else than was meant.
        if plain(Document::parse(&text)?.root()) != plain(document.root()) {
            let message = "the file's headings are in an order that this change would upset";
            let hint = "put the rows of each set together, below the set's heading";
            return Err(Problem::error(Code::CannotWrite, message).help(hint));
        }
        let is_windows = old.matches("\r\n").count() * 2 > old.matches('\n').count();
        let has_mark = self
            .0
            .as_deref()
            .and_then(encoding_rs::Encoding::for_bom)
            .is_some();
        let text = if is_windows {
            text.replace('\n', "\r\n")
        } else {
            text
        };
        Ok(Self(Some(
            [if has_mark { BYTE_ORDER_MARK } else { "" }, &text]
                .concat()
                .into_bytes(),
        )))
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
