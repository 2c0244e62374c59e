//! Where the files of an export wait until all of them are drawn.

use std::io::Write;

use crate::base::problem::Problem;
use crate::project::disk::Staging;
use crate::project::held_files::HeldFiles;

#[derive(Clone, Copy)]
pub(super) enum Destination<'a> {
    Folder(&'a Staging),
    Memory(&'a HeldFiles),
}

impl Destination<'_> {
    pub fn add(self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        match self {
            Self::Folder(staging) => staging.add(name, bytes),
            Self::Memory(files) => files.add(name, bytes),
        }
    }

    pub fn add_streamed<T>(
        self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        match self {
            Self::Folder(staging) => staging.add_streamed(name, write),
            Self::Memory(files) => files.add_streamed(name, write),
        }
    }
}
