//! Moves of files that are undone unless all of them succeed.

use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Default)]
pub(super) struct Moves(Vec<(PathBuf, PathBuf)>);

impl Moves {
    pub fn make(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::rename(from, to)?;
        self.0.push((from.into(), to.into()));
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Moves {
    fn drop(&mut self) {
        for (from, to) in self.0.iter().rev() {
            let _ = fs::rename(to, from);
        }
    }
}
