//! A template and a face's fields to artwork.
//!
//! `template` fills the fields in, `fit` lays out text and pictures, and `layers` splits the result
//! into what faces can share. `composer` runs those three in turn, and `booklet` flows Markdown
//! over pages.

pub(crate) mod booklet;
pub(crate) mod composer;
pub(crate) mod face;
pub(crate) mod face_cache;
pub(crate) mod fault;
pub(crate) mod fit;
mod layers;
mod page;
pub(crate) mod placed_text;
pub(crate) mod request;
mod scope;
pub(crate) mod shared_size;
pub(crate) mod svg;
mod template;
pub(crate) mod text;
