//! Writing a file whole or not at all.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use super::interrupt::WRITING;
use super::leftovers::{clear_leftovers, part_file};
use crate::assets::files::{Bytes, cause, folder_of};
use crate::base::problem::{Code, Problem};

/// Makes or replaces `path`, and any folders above it, with what `fill` writes.
pub(super) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    write_if(path, fill, || true).map(drop)
}

/// Like [`write_with`], but asks at the last moment whether to go on, and returns the answer.
pub(crate) fn write_if(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    is_still_wanted: impl FnOnce() -> bool,
) -> Result<bool, Problem> {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    replace(path, fill, is_still_wanted)
}

/// [`write_if`], for a caller that already holds [`WRITING`].
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    is_still_wanted: impl FnOnce() -> bool,
) -> Result<bool, Problem> {
    let attempt = || -> io::Result<bool> {
        let folder = folder_of(path);
        std::fs::create_dir_all(&folder)?;
        clear_leftovers(&folder);
        let mut temporary = part_file(&folder)?;
        if let Ok(old) = path.metadata() {
            temporary.as_file().set_permissions(old.permissions())?;
        }
        let mut buffered = BufWriter::with_capacity(1 << 18, temporary.as_file_mut());
        fill(&mut buffered)?;
        buffered
            .into_inner()
            .map_err(io::IntoInnerError::into_error)?
            .sync_data()?;
        if !is_still_wanted() {
            return Ok(false);
        }
        temporary
            .persist(path)
            .map(|_| true)
            .map_err(|failure| failure.error)
    };
    attempt().map_err(|error| unwritable(path, &error))
}

/// The closest of the folders above `path` that is there already.
pub(super) fn nearest_folder(path: &Path) -> &Path {
    let mut above = path.ancestors().skip(1);
    above
        .find(|folder| folder.is_dir())
        .unwrap_or(Path::new("."))
}

pub(super) fn unwritable(path: &Path, error: &io::Error) -> Problem {
    if matches!(
        error.kind(),
        io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem
    ) && !path.exists()
    {
        let folder = nearest_folder(path);
        return Problem::error(
            Code::CannotWrite,
            format!(
                "cannot write in the folder {}: {}",
                folder.display(),
                cause(error)
            ),
        )
        .help("choose another folder; earlier files are as they were");
    }
    let advice = match error.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => "free some space on that disk",
        io::ErrorKind::AlreadyExists
        | io::ErrorKind::NotADirectory
        | io::ErrorKind::IsADirectory => "move what is in the way, or choose another folder",
        _ => "close any program that has the file open, or choose another folder",
    };
    Problem::error(
        Code::CannotWrite,
        format!("cannot write {}: {}", path.display(), cause(error)),
    )
    .help(format!("{advice}; earlier files are as they were"))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    write_with(path, |file| file.write_all(bytes))
}

/// Fills a new or empty `folder` with `contents`, or leaves it as it was. No file is replaced.
pub(crate) fn write_folder(folder: &Path, contents: &[(PathBuf, Bytes)]) -> Result<(), Problem> {
    let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
    let mut made = Vec::new();
    let written = contents.iter().try_for_each(|(name, bytes)| {
        let path = folder.join(name);
        let missing: Vec<&Path> = path
            .ancestors()
            .skip(1)
            .take_while(|above| !above.as_os_str().is_empty() && !above.exists())
            .collect();
        for above in missing.into_iter().rev() {
            std::fs::create_dir(above)?;
            made.push(above.to_owned());
        }
        let mut file = std::fs::File::create_new(&path)?;
        made.push(path);
        file.write_all(bytes)
    });
    written.map_err(|error| {
        for path in made.iter().rev() {
            let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
        }
        Problem::error(
            Code::CannotWrite,
            format!("cannot write in {}: {}", folder.display(), cause(&error)),
        )
        .help("choose another folder; nothing was left behind")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_finished_is_taken_away() {
        let top = tempfile::tempdir().unwrap();
        let contents = ["art/a", "art/a/b"].map(|name| (name.into(), Bytes::default()));
        write_folder(&top.path().join("games/new"), &contents).unwrap_err();
        assert_eq!(top.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_locked_folder_is_one_problem_for_all_its_files() {
        let folder = tempfile::tempdir().unwrap();
        let said = |name| {
            unwritable(
                &folder.path().join(name),
                &io::ErrorKind::PermissionDenied.into(),
            )
            .to_string()
        };
        assert_eq!(said("game/cards.pdf"), said("game/tokens.pdf"));
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deck.pdf");
        write(&path, b"old").unwrap();
        let problem = write_with(&path, |file| {
            file.write_all(&[0; 1 << 20])
                .and(Err(io::ErrorKind::StorageFull.into()))
        })
        .unwrap_err();
        assert_eq!(
            problem.hint(),
            Some("free some space on that disk; earlier files are as they were")
        );
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
