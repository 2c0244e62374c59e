//! The Proxies view: a folder with a `proxies.toml`, which the page fills in.

mod source;

pub(super) use self::source::{Source, first_settings};
