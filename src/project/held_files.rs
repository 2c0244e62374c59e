//! Files that are made for a download, and so are all held at once.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};

/// A file's path, with `/` between its parts, and its contents.
pub(crate) type NamedBytes = (String, Vec<u8>);

pub(super) struct HeldFiles {
    files: Mutex<Vec<NamedBytes>>,
    bytes: AtomicUsize,
    limit: usize,
}

impl Default for HeldFiles {
    fn default() -> Self {
        Self {
            files: Mutex::default(),
            bytes: AtomicUsize::new(0),
            limit: limits::DOWNLOAD_BYTES,
        }
    }
}

impl HeldFiles {
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        self.add_streamed(name, |out| out.write_all(bytes).map_err(|_| too_large()))
    }

    pub fn add_streamed<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut file = Counted {
            all: self,
            bytes: Vec::new(),
        };
        let outcome = write(&mut file);
        if self.bytes.load(Ordering::Relaxed) > self.limit {
            return Err(too_large());
        }
        let outcome = outcome?;
        let mut files = self.files.lock().unwrap_or_else(PoisonError::into_inner);
        files.push((name.into(), file.bytes));
        Ok(outcome)
    }

    /// By name, since they are drawn in any order.
    pub fn into_sorted(self) -> Vec<NamedBytes> {
        let files = self.files.into_inner();
        let mut files = files.unwrap_or_else(PoisonError::into_inner);
        files.sort_by(|(one, _), (other, _)| one.cmp(other));
        files
    }
}

struct Counted<'a> {
    all: &'a HeldFiles,
    bytes: Vec<u8>,
}

impl Write for Counted<'_> {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        let before = self.all.bytes.fetch_add(more.len(), Ordering::Relaxed);
        if before.saturating_add(more.len()) > self.all.limit {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.bytes.write(more)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn too_large() -> Problem {
    let most = limits::DOWNLOAD_BYTES / 1_000_000;
    let message = format!("the download would be larger than the limit of {most} MB");
    Problem::error(Code::PastLimit, message).help(hint![
        "take fewer sets at a time, or use a lower ",
        Advice::option("dpi")
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_for_all_the_files_together() {
        let files = HeldFiles {
            limit: 10,
            ..HeldFiles::default()
        };
        files.add("b", &[0; 4]).unwrap();
        files.add("a", &[0; 6]).unwrap();
        assert_eq!(files.add("c", &[0]).unwrap_err().code(), "past-limit");
        let names = Vec::from_iter(files.into_sorted().into_iter().map(|(name, _)| name));
        assert_eq!(names, ["a", "b"]);
    }
}
