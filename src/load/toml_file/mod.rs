//! TOML files, read so that every value and every mistake knows its place.

pub(crate) mod syntax;
mod table;

pub(crate) use self::table::{Item, Table};
