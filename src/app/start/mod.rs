//! The start screen: the games to choose from, new ones, and games that come and go as files.

mod dropped;
mod listing;
mod new;
mod takeaway;

pub(super) use self::dropped::import;
pub(super) use self::listing::{list, thumbnail};
pub(super) use self::new::create;
pub(super) use self::takeaway::{remove, zip};
