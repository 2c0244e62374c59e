//! Reads a template once, and fills it in with the fields of each face.

mod asset_cache;
mod auto_parts;
pub(crate) mod bindings;
mod compile;
mod expression;
mod fill;
mod font_files;
mod framing;
mod keywords;
mod known;
mod lint;
mod own_ids;
mod repeated_styles;
mod resolve;
mod theme;
pub(crate) mod variables;

pub(crate) use self::asset_cache::{Asset, AssetCache};
pub(crate) use self::compile::Template;
pub(crate) use self::expression::Pattern;
pub(crate) use self::fill::Filler;
pub(crate) use self::known::KnownTemplates;
