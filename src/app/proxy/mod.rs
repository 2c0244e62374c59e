//! The Proxies view: a folder with a `proxies.toml`, which the page fills in.

mod cards;
mod files;
mod pages;
mod save;
mod source;
mod state;
mod write;

pub(super) use self::cards::cards;
pub(super) use self::files::add_files;
pub(super) use self::save::save;
pub(super) use self::source::{Source, first_settings};
pub(super) use self::state::state;
