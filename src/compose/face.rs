//! How a face came out.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::fault::Fault;
use super::fit::{PlacedPicture, Shrunk};
use super::placed_text::{CurvedText, PlacedText};
use super::shared_size::SharedSize;
use super::template::Template;
use crate::base::digest::Digest;
use crate::base::geometry::Rect;
use crate::model::artwork::Artwork;

/// A face as it came out. It is blank if its template could not be read.
pub(crate) struct ComposedFace {
    pub artwork: Arc<Artwork>,
    pub faults: Vec<Fault>,
    pub texts: Vec<PlacedText>,
    pub curved: Vec<CurvedText>,
    /// What is wrong with how its texts show, once that has been looked into; `None` if there was
    /// no time to.
    pub unreadable: OnceLock<Option<Vec<Fault>>>,
    /// Equal for faces whose templates were filled in alike, before any ink was spared.
    pub design: Digest,
    pub shrunk: Vec<Shrunk>,
    pub pictures: Vec<PlacedPicture>,
    /// Those of its texts that share a size.
    pub sizes: Vec<SharedSize>,
    /// The frames that a booklet's text runs through, each with its size of text.
    pub flows: Vec<(Rect, f32)>,
    /// Whether it was given up for having too many elements.
    pub is_runaway: bool,
    /// The templates and SVG pictures that it used.
    pub(super) used: Vec<Arc<Template>>,
}

impl ComposedFace {
    /// The names that each of its files reads, with a number that is the same for the same file.
    pub fn names_read(&self) -> impl Iterator<Item = (usize, &BTreeSet<Arc<str>>)> {
        self.used
            .iter()
            .map(|template| (Arc::as_ptr(template) as usize, &template.names))
    }

    /// Whether all of its templates could be read, so that the names are complete.
    pub fn has_template(&self) -> bool {
        !self.used.is_empty() && self.used.iter().all(|template| template.is_whole)
    }
}
