//! Writing a file that takes long to make.

use std::io::{self, Seek, Write};
use std::path::Path;

use tempfile::SpooledData;

use super::atomic::write_with;
use crate::base::problem::{Code, Problem};

/// Anything larger waits in a nameless temporary file.
const MOST_IN_MEMORY: usize = 16 << 20;

/// Writes `path` only once `fill` is done, so that Ctrl-C need not wait and leaves nothing behind.
pub(crate) fn write_spooled<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let mut spool = tempfile::spooled_tempfile(MOST_IN_MEMORY);
    let result = fill(&mut spool).map_err(|problem| match problem.0.code {
        Code::CannotWrite => problem.help(format!(
            "a large file is made in {}: make room there, \
             or name another folder in TMPDIR (TMP on Windows)",
            std::env::temp_dir().display()
        )),
        _ => problem,
    })?;
    write_with(path, |out| match spool.into_inner() {
        SpooledData::InMemory(bytes) => out.write_all(bytes.get_ref()),
        SpooledData::OnDisk(mut file) => {
            file.rewind()?;
            io::copy(&mut io::BufReader::with_capacity(1 << 18, file), out).map(drop)
        }
    })?;
    Ok(result)
}
