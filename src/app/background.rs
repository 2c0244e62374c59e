//! Work that no answer should wait for.

/// Frees `value` on another thread, where there are any. A game of 1,000 cards takes milliseconds.
pub(super) fn drop_in_background(value: impl Send + 'static) {
    if !cfg!(target_family = "wasm") {
        rayon::spawn(move || drop(value));
    }
}
