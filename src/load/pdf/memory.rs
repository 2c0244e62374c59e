//! What was last found in PDFs, for a page that reads its proxies again after every choice.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use crate::base::digest::Digest;

/// Each holds its PDF.
const ROOM: usize = 4;

pub(crate) struct Memory<T>(Mutex<VecDeque<(Digest, T)>>);

impl<T: Clone> Memory<T> {
    /// Whoever asks while `find` runs waits for its answer.
    pub fn recall(&self, key: Digest, find: impl FnOnce() -> T) -> T {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = known.iter().position(|(own, _)| *own == key);
        let found = place.and_then(|place| known.remove(place));
        let found = found.map_or_else(find, |(_, found)| found);
        known.push_front((key, found.clone()));
        known.truncate(ROOM);
        found
    }
}

impl<T> Default for Memory<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> std::fmt::Debug for Memory<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Memory")
    }
}
