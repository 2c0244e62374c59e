//! Reads a template once, and fills it in with the fields of each face.

mod asset_cache;
pub(crate) mod bindings;
mod comparison;
mod compile;
mod expression;
mod fill;
mod lint;
mod repeated_styles;

pub(crate) use self::asset_cache::{Asset, AssetCache};
pub(crate) use self::compile::Template;
pub(crate) use self::fill::Filler;
