//! Work that no answer should wait for.

/// Does `work` on another thread. Where there are none, it is not done.
pub(super) fn in_background(work: impl FnOnce() + Send + 'static) {
    if !cfg!(target_family = "wasm") {
        rayon::spawn(work);
    }
}

/// Frees `value` on another thread, where there are any. A game of 1,000 cards takes milliseconds.
pub(super) fn drop_in_background(value: impl Send + 'static) {
    in_background(move || drop(value));
}
