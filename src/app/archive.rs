//! Several files as one ZIP, which is how a browser downloads a folder.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::base::problem::{Code, Problem};

/// Files that would not get smaller.
const PACKED_ENDINGS: &[&str] = &[".png", ".jpg", ".jpeg", ".webp", ".gif", ".pdf", ".xlsx"];

/// Each file has its path, with `/` between its parts. The same files give the same bytes.
pub(super) fn zip(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Vec<u8>, Problem> {
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            let method = if PACKED_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
                CompressionMethod::Stored
            } else {
                CompressionMethod::Deflated
            };
            let options = SimpleFileOptions::DEFAULT.compression_method(method);
            archive.start_file(name, options)?;
            archive.write_all(&bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write()
        .map_err(|error| Problem::error(Code::CannotWrite, format!("cannot make the ZIP: {error}")))
}
