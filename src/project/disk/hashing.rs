//! The hash of a file that may be too large to hold in memory.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use xxhash_rust::xxh3::Xxh3;

use crate::base::digest::Digest;

/// Passes on what is written to it, and hashes it.
pub(crate) struct Hashing<W> {
    out: W,
    hasher: Xxh3,
}

impl<W: Write> Hashing<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            hasher: Xxh3::new(),
        }
    }

    /// The same as [`Digest::of`] all that was written.
    pub fn digest(&self) -> Digest {
        Digest(self.hasher.digest())
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// `None` unless it is an ordinary file that can be read.
pub(crate) fn hash_of(path: &Path) -> Option<Digest> {
    path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
    let mut hashing = Hashing::new(io::sink());
    io::copy(&mut File::open(path).ok()?, &mut hashing).ok()?;
    Some(hashing.digest())
}
