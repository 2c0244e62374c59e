//! The images, forms and other objects that drawing refers to. Each is named by its content, and so
//! stored once.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lopdf::{Dictionary, Object};

use super::deflate;
use crate::base::digest::Digest;
use crate::base::geometry::Rect;

/// The part of a `/Resources` dictionary in which a resource is named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ResourceKind {
    XObject,
    ExtGState,
    Shading,
    Pattern,
    Font,
}

#[derive(Debug)]
pub(super) struct Resource {
    pub kind: ResourceKind,
    pub digest: Digest,
    /// A reference in it is an index into `links`.
    pub dictionary: Dictionary,
    stream: Mutex<Option<Arc<Vec<u8>>>>,
    pub links: Vec<Arc<Self>>,
}

impl Resource {
    pub fn new(
        kind: ResourceKind,
        dictionary: Dictionary,
        stream: Option<Arc<Vec<u8>>>,
        links: Vec<Arc<Self>>,
    ) -> Arc<Self> {
        let content = Digest::of(format!("{dictionary:?}"))
            .bytes(stream.as_deref().map_or(&[][..], Vec::as_slice));
        let digest = links
            .iter()
            .fold(content, |digest, link| digest.and(link.digest));
        Self::known_as(digest, kind, dictionary, stream, links)
    }

    /// For content whose digest has been worked out already.
    pub fn known_as(
        digest: Digest,
        kind: ResourceKind,
        dictionary: Dictionary,
        stream: Option<Arc<Vec<u8>>>,
        links: Vec<Arc<Self>>,
    ) -> Arc<Self> {
        Arc::new(Self {
            kind,
            digest,
            dictionary,
            stream: Mutex::new(stream),
            links,
        })
    }

    /// Only a name, for something that is in the file already.
    pub fn stand_in(kind: ResourceKind, digest: Digest) -> Arc<Self> {
        Self::known_as(digest, kind, Dictionary::new(), None, Vec::new())
    }

    /// A stream of `bytes`, compressed.
    pub fn deflated(
        kind: ResourceKind,
        mut dictionary: Dictionary,
        bytes: &[u8],
        links: Vec<Arc<Self>>,
    ) -> Arc<Self> {
        // Starting the compressor costs more than a few bytes are worth.
        if bytes.len() < 300 {
            return Self::new(kind, dictionary, Some(Arc::new(bytes.to_vec())), links);
        }
        dictionary.set("Filter", "FlateDecode");
        Self::new(
            kind,
            dictionary,
            Some(Arc::new(deflate::whole(bytes))),
            links,
        )
    }

    /// What stands for it once it has been written.
    pub fn emptied(&self) -> Arc<Self> {
        Self::stand_in(self.kind, self.digest)
    }

    pub fn stream(&self) -> MutexGuard<'_, Option<Arc<Vec<u8>>>> {
        self.stream.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Frees its stream and those that it links to, once they are written. Caches hold on to
    /// resources until the last page, and would otherwise grow with the file.
    pub fn release(&self) {
        // With no stream it may be a mask, which links to a form.
        if self.stream().take().is_some() || self.kind == ResourceKind::ExtGState {
            self.links.iter().for_each(|link| link.release());
        }
    }

    pub fn name(&self) -> String {
        format!("R{}", self.digest)
    }
}

/// A `/Resources` dictionary for `uses`, and the links that it refers to.
pub(super) fn names(mut uses: Vec<Arc<Resource>>) -> (Dictionary, Vec<Arc<Resource>>) {
    uses.sort_unstable_by_key(|resource| (resource.kind, resource.digest));
    uses.dedup_by_key(|resource| resource.digest);
    let mut names = Dictionary::new();
    let mut numbers = 0..;
    for same in uses.chunk_by(|a, b| a.kind == b.kind) {
        let entries = same
            .iter()
            .zip(&mut numbers)
            .map(|(resource, number)| (resource.name(), link(number)));
        names.set(
            format!("{:?}", same[0].kind),
            Dictionary::from_iter(entries),
        );
    }
    (names, uses)
}

pub(super) fn link(index: u32) -> Object {
    Object::Reference((index, 0))
}

pub(super) fn numbers(numbers: &[f32]) -> Object {
    Object::Array(
        numbers
            .iter()
            .map(|number| Object::Real(if number.is_finite() { *number } else { 0.0 }))
            .collect(),
    )
}

pub(super) fn rectangle(rect: Rect) -> Object {
    numbers(&[rect.left(), rect.top(), rect.right(), rect.bottom()])
}
