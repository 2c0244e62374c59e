//! SVG as a tree that can be changed and shared, whichever editor saved it.

mod annotations;
mod css;
mod css_syntax;
mod element;
mod font_rule;
mod guard;
pub(crate) mod keywords;
pub(crate) mod links;
mod malformed;
pub(crate) mod measure;
pub(crate) mod origin;
mod outline;
mod parse;
mod style_sheet;
mod text_nodes;
pub(crate) mod vocabulary;
pub(crate) mod write;

pub(crate) use self::annotations::{
    FOCUS, LAST_COPY, ORNAMENT, OUTLINED, OWN_COLOR, PICTURE_ROOT, STACK_SCALE, ZOOM,
};
pub(crate) use self::css::{declarations, plain_transform};
pub(crate) use self::element::{
    Attribute, Drawing, Element, Ids, Node, Payload, Rank, group_for, ids, rectangle, url_target,
};
pub(crate) use self::font_rule::FontRule;
pub(crate) use self::outline::{Outline, shape_path};
pub(crate) use self::parse::{decode, parse};
pub(crate) use self::style_sheet::StyleSheet;
