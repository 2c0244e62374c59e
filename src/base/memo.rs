//! A cache that threads share, which works each value out once.

use std::hash::Hash;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

#[derive(Debug)]
pub(crate) struct Memo<K, V>(RwLock<FxHashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RwLock::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// The value for `key`. `make` may use other keys, but not this one, and must not wait on other
    /// threads.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let known = self
            .0
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .get(&key)
            .cloned();
        let slot = known.unwrap_or_else(|| {
            self.0
                .write()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key)
                .or_default()
                .clone()
        });
        slot.get_or_init(make).clone()
    }

    /// Forgets the values that are not wanted, and all of them if there are more than `room`.
    pub fn prune(&self, room: usize, is_wanted: impl Fn(&V) -> bool) {
        let mut slots = self.0.write().unwrap_or_else(PoisonError::into_inner);
        let has_room = slots.len() <= room;
        slots.retain(|_, slot| has_room && slot.get().is_some_and(&is_wanted));
    }

    /// Forgets all values if there are more than `room`.
    pub fn keep_within(&self, room: usize) {
        if self.0.read().unwrap_or_else(PoisonError::into_inner).len() > room {
            self.prune(0, |_| false);
        }
    }

    /// Returns whether there was a value to forget.
    pub fn forget(&self, key: &K) -> bool {
        self.0
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(key)
            .is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_keeps_what_is_wanted_while_there_is_room() {
        let memo = Memo::default();
        let all = |value: i32| [1, 2, 3].map(|key| memo.get(key, || key * value));
        all(1);
        memo.prune(3, |value| *value != 2);
        assert_eq!(all(10), [1, 20, 3]);
        memo.prune(2, |_| true);
        assert_eq!(all(100), [100, 200, 300]);
    }
}
