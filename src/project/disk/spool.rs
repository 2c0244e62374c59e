//! Writing a file that takes long to make.

use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::{SpooledData, SpooledTempFile};

use super::atomic::{nearest_folder, unwritable, write_with};
use crate::base::problem::Problem;

/// Anything larger waits in a nameless file on the disk that it is meant for. The usual
/// temporary folder may itself be held in memory.
const MOST_IN_MEMORY: usize = 1 << 20;

/// Writes `path` only once `fill` is done, so that Ctrl-C need not wait and leaves nothing behind.
pub(crate) fn write_spooled<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let mut spool = Spool {
        file: tempfile::spooled_tempfile_in(MOST_IN_MEMORY, nearest_folder(path)),
        failure: None,
    };
    let result = fill(&mut spool);
    if let Some(error) = spool.failure {
        return Err(unwritable(path, &error));
    }
    let result = result?;
    write_with(path, |out| match spool.file.into_inner() {
        SpooledData::InMemory(bytes) => out.write_all(bytes.get_ref()),
        SpooledData::OnDisk(mut file) => {
            file.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, file), out).map(drop)
        }
    })?;
    Ok(result)
}

/// Keeps the disk's own error, from which the best advice can be given.
struct Spool {
    file: SpooledTempFile,
    failure: Option<io::Error>,
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write_all(bytes).map(|()| bytes.len());
        written.map_err(|error| self.failure.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
