//! The one way in which the page changes a user's files, on a disk or in a browser.

use std::path::Component;

use crate::assets::files::{Entry, Store, cause};
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::project::disk;

/// The bytes of a file, if there is one.
pub(super) fn read(file: &Entry) -> Result<Option<Vec<u8>>, Problem> {
    if !file.exists() {
        return Ok(None);
    }
    let limit = match &*file.ending() {
        "toml" => limits::TEXT_FILE_BYTES as u64,
        _ => limits::FILE_BYTES,
    };
    Ok(Some(file.read_up_to(limit)?.into_owned()))
}

/// Makes, replaces or, with no bytes, removes `file`, whole or not at all. Returns false, and does
/// nothing, unless `is_unchanged` at the last moment.
pub(super) fn replace(
    file: &Entry,
    new: Option<&[u8]>,
    is_unchanged: impl Fn() -> bool,
) -> Result<bool, Problem> {
    let refusal = |why: &str| {
        let verb = if new.is_some() { "write" } else { "remove" };
        let message = format!("cannot {verb} {}: {why}", file.shown());
        Problem::error(Code::CannotWrite, message)
    };
    if is_read_only(file) {
        return Err(refusal("it is read-only").help("allow changes to it"));
    }
    // A link stays a link.
    let real = file.real().unwrap_or_else(|| file.clone());
    let done = match (&file.store, new) {
        (Store::Disk, Some(bytes)) => {
            return disk::write_if(real.path(), |file| file.write_all(bytes), is_unchanged);
        }
        _ if !is_unchanged() => return Ok(false),
        (Store::Disk, None) => std::fs::remove_file(real.path()),
        (Store::Hosted(volume), _) => volume.replace(file.path(), new),
        _ => Err(std::io::ErrorKind::ReadOnlyFilesystem.into()),
    };
    done.map(|()| true).map_err(|error| refusal(&cause(&error)))
}

/// Makes `folder` with `files` in it, or nothing at all.
pub(super) fn write_folder(folder: &Entry, files: Vec<(String, Vec<u8>)>) -> Result<(), Problem> {
    if let Some(path) = folder.on_disk() {
        let files = files
            .into_iter()
            .map(|(name, bytes)| (name.into(), bytes.into()));
        return disk::write_folder(path, &Vec::from_iter(files));
    }
    // A browser keeps all that one request writes, or none of it.
    for (name, bytes) in files {
        replace(&folder.join(name), Some(&bytes), || true)?;
    }
    Ok(())
}

pub(super) fn is_read_only(file: &Entry) -> bool {
    let facts = file.on_disk().and_then(|path| path.metadata().ok());
    facts.is_some_and(|facts| facts.permissions().readonly())
}

/// Refuses a `file`, which need not exist, that a `..` or a link puts outside `folder`.
pub(super) fn keep_inside(folder: &Entry, file: &Entry) -> Result<(), Problem> {
    let is_there =
        |entry: &Entry| entry.exists() || entry.on_disk().is_some_and(|path| path.is_symlink());
    let mut nearest = file.clone();
    while !is_there(&nearest)
        && let Some(Component::Normal(_)) = nearest.path().components().next_back()
    {
        nearest = nearest.folder();
    }
    let is_inside = match (nearest.real(), folder.real()) {
        (Some(real), Some(home)) => real.is_within(&home),
        // A folder that is still to be made holds no links.
        (Some(_), None) => file.is_within(folder),
        (None, _) => false,
    };
    if is_inside {
        return Ok(());
    }
    let shown = file.path().display();
    let message = if nearest.on_disk().is_some_and(|path| path.is_symlink()) {
        let link = nearest.path().display();
        format!("{link} is a link that leads out of the game's folder")
    } else {
        format!("{shown} is outside the game's folder")
    };
    Err(Problem::error(Code::FileOutsideGame, message))
}
