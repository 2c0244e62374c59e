//! A ZIP of someone's files.

use std::io::{Cursor, Read};

use super::safe_path::safe_path;
use crate::base::limits;
use crate::base::problem::{Code, Problem};

/// A file's safe path, and its bytes.
pub(crate) type PackedFile = (String, Vec<u8>);

/// The files in the ZIP that messages call `shown`, but for hidden ones and links.
pub(crate) fn unpack(bytes: &[u8], shown: &str) -> Result<Vec<PackedFile>, Problem> {
    let refusal = |code, why: &str| Problem::error(code, format!("cannot open {shown}: {why}"));
    let damaged = || {
        refusal(Code::FileUnreadable, "it is damaged, or is not a ZIP")
            .help("get a fresh copy, or unpack it and use the files inside")
    };
    let too_much = || {
        let megabytes = limits::UPLOAD_BYTES / 1_000_000;
        let why = format!(
            "it holds more than {} files or {megabytes} MB",
            limits::UPLOAD_FILES
        );
        refusal(Code::PastLimit, &why).help("unpack it, and use the files that you need")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged())?;
    let mut room = limits::UPLOAD_BYTES as u64;
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).map_err(|error| match error {
            zip::result::ZipError::InvalidArchive(_) | zip::result::ZipError::Io(_) => damaged(),
            _ => refusal(
                Code::FileUnreadable,
                "it has a password, or is packed in a rare way",
            )
            .help("unpack it, and use the files inside"),
        })?;
        if !file.is_file() {
            continue;
        }
        let name = safe_path(&file.name().map_err(|_| damaged())?)?;
        if is_hidden(&name) {
            continue;
        }
        if files.len() == limits::UPLOAD_FILES || file.size() > room {
            return Err(too_much());
        }
        // The size that a ZIP states need not be true.
        let mut bytes = Vec::new();
        let read = (&mut file).take(room + 1).read_to_end(&mut bytes);
        let length = read.map_err(|_| damaged())? as u64;
        room = room.checked_sub(length).ok_or_else(too_much)?;
        files.push((name, bytes));
    }
    Ok(files)
}

/// Whether it is something that a system or an editor leaves in folders.
pub(crate) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| {
        part.starts_with('.')
            || part.starts_with("~$")
            || matches!(
                &*part.to_lowercase(),
                "__macosx" | "thumbs.db" | "desktop.ini"
            )
    })
}

/// Takes off the folders that hold all of `files`, and returns the name of the innermost.
pub(crate) fn unwrap_folders(files: &mut [PackedFile]) -> Option<String> {
    let mut innermost = None;
    while let Some((top, _)) = files.first().and_then(|(name, _)| name.split_once('/')) {
        let start = format!("{top}/");
        if !files.iter().all(|(name, _)| name.starts_with(&start)) {
            break;
        }
        innermost = Some(top.to_owned());
        for (name, _) in files.iter_mut() {
            name.drain(..start.len());
        }
    }
    innermost
}
