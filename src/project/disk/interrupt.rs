//! Lets a program stop on Ctrl-C without leaving a temporary file behind.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError, RwLock};

pub(super) static WRITING: RwLock<()> = RwLock::new(());

/// Waits for files that are being written, and holds up any more until the result is dropped.
///
/// A program that exits on Ctrl-C calls this first, so that it leaves no temporary file behind.
/// An export that is still drawing is given up.
#[must_use]
pub fn pause_writing() -> impl Sized {
    let paused = WRITING.write().unwrap_or_else(PoisonError::into_inner);
    abandon_all();
    paused
}

/// The hidden folders of the stagings that are open.
pub(super) static OPEN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub(super) fn abandon_all() {
    for hidden in OPEN
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .drain(..)
    {
        let _ = fs::remove_dir_all(hidden);
    }
}
