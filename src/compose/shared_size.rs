//! Texts that are all printed at the size of the smallest of them.

use std::sync::Arc;

use super::scope::Scope;
use crate::base::digest::Digest;

/// Sizes that differ by fewer millimetres than this are the same.
const TOLERANCE: f32 = 1e-3;

/// A size at which a text of a named group was set, or must be.
#[derive(Clone, Debug)]
pub(crate) struct SharedSize {
    pub name: Arc<str>,
    /// Whether the group spans the whole set, and not only one face.
    pub is_set_wide: bool,
    /// In millimetres, as printed.
    pub size: f32,
}

impl SharedSize {
    /// The group of the text in `scope`, with its size still to be given.
    pub(super) fn of(scope: &Scope) -> Option<Self> {
        let in_set = scope.inherited("data-share-size-in-set");
        Some(Self {
            name: in_set
                .or_else(|| scope.inherited("data-share-size"))?
                .into(),
            is_set_wide: in_set.is_some(),
            size: f32::INFINITY,
        })
    }

    /// The smallest size of its group among `sizes`.
    pub fn within(&self, sizes: &[Self]) -> Option<f32> {
        let group = sizes.iter().filter(|other| self.is_with(other));
        group.map(|other| other.size).reduce(f32::min)
    }

    /// Whether some text of its group is smaller.
    pub fn is_above(&self, sizes: &[Self]) -> bool {
        self.within(sizes)
            .is_some_and(|least| least < self.size - TOLERANCE)
    }

    /// Adds it to `least`, which has one size for each group.
    pub fn lower(&self, least: &mut Vec<Self>) {
        match least.iter_mut().find(|other| self.is_with(other)) {
            Some(known) => known.size = known.size.min(self.size),
            None => least.push(self.clone()),
        }
    }

    fn is_with(&self, other: &Self) -> bool {
        self.name == other.name && self.is_set_wide == other.is_set_wide
    }
}

pub(super) fn digest(sizes: &[SharedSize], start: Digest) -> Digest {
    sizes.iter().fold(start, |digest, shared| {
        digest.bytes(&*shared.name).floats(&[shared.size])
    })
}
