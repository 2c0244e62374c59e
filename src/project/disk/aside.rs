//! Where a file of the user's goes when it is in the way of one of ours.

use std::fs;
use std::path::{Path, PathBuf};

use super::atomic::unwritable;
use crate::base::problem::Problem;

/// The name of that folder. No set's id has a space.
pub(super) const ASIDE: &str = "set aside";

/// `name` has `/` between its parts.
pub(super) fn path_in(folder: &Path, name: &str) -> PathBuf {
    name.split('/')
        .fold(folder.into(), |path, part| path.join(part))
}

/// A free place for the file `name` of `folder`.
pub(super) fn place(folder: &Path, name: &str) -> PathBuf {
    let aside = |name: &str| path_in(&folder.join(ASIDE), name);
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = aside(name);
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = aside(&format!("{stem} {number}{ending}"));
    }
    path
}

/// Moves the file `name` of `folder` there, and returns its new path.
pub(crate) fn set_aside(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    let (from, to) = (folder.join(name), place(folder, name));
    fs::create_dir_all(folder.join(ASIDE))
        .and_then(|()| fs::rename(&from, &to))
        .map_err(|error| unwritable(&from, &error))?;
    Ok(to)
}
