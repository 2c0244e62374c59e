//! SVG as a tree that can be changed and shared, whichever editor saved it.

mod annotations;
mod css;
mod element;
mod guard;
mod malformed;
pub(crate) mod measure;
mod outline;
mod parse;
mod text_nodes;
pub(crate) mod vocabulary;
pub(crate) mod write;

pub(crate) use self::annotations::{LAST_COPY, ORNAMENT, OUTLINED, PICTURE_ROOT};
pub(crate) use self::css::{StyleSheet, declarations};
pub(crate) use self::element::{
    Attribute, Drawing, Element, Ids, Node, Payload, Rank, group_for, ids, rectangle, url_target,
};
pub(crate) use self::outline::{Outline, shape_path};
pub(crate) use self::parse::{decode, parse};
