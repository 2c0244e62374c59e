//! Changes to the user's files, in which whatever else they hold stays, and how to take them back.

mod difference;
mod document;
mod file;
mod form;
mod history;
mod overrides_file;
mod plain;

pub(crate) use self::document::{Document, Part};
pub(crate) use self::file::{Contents, FileChange, UserFile};
pub(crate) use self::form::{Form, to_toml};
pub(crate) use self::history::{Direction, Histories};
pub(crate) use self::overrides_file::OverridesFile;

#[cfg(test)]
mod tests;
