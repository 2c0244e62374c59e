//! Changes to the user's files, in which whatever else they hold stays, and how to take them back.

mod difference;
mod document;
mod file;
mod form;
mod history;
mod plain;

pub(crate) use self::document::{Document, Part};
pub(crate) use self::file::{Contents, FileChange, OverridesFile, UserFile};
pub(crate) use self::form::{Form, to_toml};
pub(crate) use self::history::{Direction, Histories};

#[cfg(test)]
mod tests;
