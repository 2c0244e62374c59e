//! A file that the page may write, and its bytes.

use super::document::Document;
use super::plain::plain;
use crate::app::storage;
use crate::assets::files::Entry;
use crate::base::encoding;
use crate::base::problem::{Code, Problem};

const BYTE_ORDER_MARK: &str = "\u{feff}";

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
