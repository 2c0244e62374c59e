//! A cache that knows how often each value will be wanted, and drops it after the last time.

use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use crate::base::digest::Digest;
use crate::base::memo::Memo;

/// Past this, a value is made again each time, which is slower but gives the same result.
const BUDGET_BYTES: usize = 48 << 20;

pub(crate) struct Reuse<V> {
    /// The uses still to come, for keys with more than one in all.
    uses: FxHashMap<Digest, AtomicUsize>,
    values: Memo<Digest, (V, usize)>,
    bytes: AtomicUsize,
}

impl<V> Default for Reuse<V> {
    fn default() -> Self {
        Self {
            uses: FxHashMap::default(),
            values: Memo::default(),
            bytes: AtomicUsize::new(0),
        }
    }
}

impl<V: Clone> Reuse<V> {
    pub fn new(keys: impl Iterator<Item = Digest>) -> Self {
        let mut counts = FxHashMap::<Digest, usize>::default();
        for key in keys {
            *counts.entry(key).or_default() += 1;
        }
        let uses = counts
            .into_iter()
            .filter(|(_, count)| *count > 1)
            .map(|(key, count)| (key, AtomicUsize::new(count)))
            .collect();
        Self {
            uses,
            ..Self::default()
        }
    }

    pub fn is_shared(&self, key: Digest) -> bool {
        self.uses.contains_key(&key)
    }

    pub fn get(&self, key: Digest, make: impl FnOnce() -> V, weigh: impl FnOnce(&V) -> usize) -> V {
        let Some(uses) = self.uses.get(&key) else {
            return make();
        };
        let mut over_budget = false;
        let (value, bytes) = self.values.get(key, || {
            let value = make();
            let bytes = weigh(&value);
            over_budget = self.bytes.fetch_add(bytes, Ordering::Relaxed) + bytes > BUDGET_BYTES;
            (value, bytes)
        });
        if (uses.fetch_sub(1, Ordering::Relaxed) == 1 || over_budget) && self.values.forget(&key) {
            self.bytes.fetch_sub(bytes, Ordering::Relaxed);
        }
        value
    }
}
