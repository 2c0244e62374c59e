//! Counts the faces that are drawn, tells whoever waits, and stops if they have given up.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::options::BuildOptions;
use crate::base::problem::{Code, Problem};

pub(super) struct Progress<'a> {
    options: &'a BuildOptions,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Progress<'a> {
    pub fn new(options: &'a BuildOptions, total: usize) -> Self {
        Self {
            options,
            done: AtomicUsize::new(0),
            total,
        }
    }

    pub fn advance(&self, faces: usize) -> Result<(), Problem> {
        if let Some(tell) = &self.options.progress {
            let done = self.done.fetch_add(faces, Ordering::Relaxed) + faces;
            tell(done, self.total);
        }
        self.go_on()
    }

    /// It is an error if the work is no longer wanted.
    pub fn go_on(&self) -> Result<(), Problem> {
        match &self.options.is_cancelled {
            Some(is_cancelled) if is_cancelled() => Err(Problem::error(
                Code::CannotDraw,
                "the drawing was cancelled",
            )),
            _ => Ok(()),
        }
    }
}
