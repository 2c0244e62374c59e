//! Seeded property tests of what the page sends, and of the TOML that is written for it.

mod documents;
mod requests;
