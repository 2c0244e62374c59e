//! A game, its faces and its print settings as values, with everything worked out. Nothing here
//! reads a file.

pub(crate) mod artwork;
pub(crate) mod auto;
pub(crate) mod bleed;
pub(crate) mod booklet;
pub(crate) mod carton;
pub(crate) mod expression;
pub(crate) mod fields;
pub(crate) mod finishing;
pub(crate) mod framing;
pub(crate) mod game;
pub(crate) mod glyphs;
pub(crate) mod headers;
pub(crate) mod label;
pub(crate) mod language;
pub(crate) mod print;
pub(crate) mod references;
mod role;
pub(crate) mod stats;
pub(crate) mod theme;
pub(crate) mod words;
