//! Replacing many files in a folder, all of them or none, without harming any that the user put
//! there.

mod manifest;
mod moves;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use self::manifest::Manifest;
use self::moves::Moves;
use super::aside::{self, ASIDE};
use super::atomic::unwritable;
use super::hashing::{Hashing, hash_of};
use super::interrupt::{OPEN, WRITING};
use super::lock::FolderLock;
use crate::base::digest::Digest;
use crate::base::problem::{Code, Problem};

const PREFIX: &str = ".cardpress-unfinished-";

/// A hidden folder in which new files wait until all of them are ready.
pub(crate) struct Staging {
    folder: PathBuf,
    hidden: PathBuf,
    /// Tells other runs that the hidden folder is in use.
    lock: Option<File>,
    /// The folders that were made for it, from the inside out.
    made: Vec<PathBuf>,
    /// The name and hash of each waiting file, which is called by its place in this list.
    waiting: Mutex<Vec<(String, Digest)>>,
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self, Problem> {
        let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        let missing = folder
            .ancestors()
            .take_while(|above| !above.as_os_str().is_empty() && !above.exists());
        let made = missing.map(PathBuf::from).collect();
        let open = || -> io::Result<Self> {
            fs::create_dir_all(folder)?;
            sweep(folder);
            let hidden = tempfile::Builder::new().prefix(PREFIX).tempdir_in(folder)?;
            // A disk that has no locks is never swept.
            let lock = Some(File::create_new(hidden.path().join("lock"))?)
                .filter(|file| file.try_lock().is_ok());
            Ok(Self {
                folder: folder.into(),
                hidden: hidden.keep(),
                lock,
                made,
                waiting: Mutex::default(),
            })
        };
        let staging = open().map_err(|error| unwritable(folder, &error))?;
        OPEN.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(staging.hidden.clone());
        Ok(staging)
    }

    /// `name` is from the folder, with `/` between its parts.
    pub fn add(&self, name: &str, bytes: &[u8]) -> Result<(), Problem> {
        let _writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        let hash = Digest::of(bytes);
        let number = {
            let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.push((name.into(), hash));
            waiting.len() - 1
        };
        fs::write(self.hidden.join(number.to_string()), bytes)
            .map_err(|error| unwritable(&self.path(name), &error))
    }

    /// Like [`add`](Self::add), for a file that is too large to hold. If `write` fails, the file
    /// must not be committed.
    pub fn add_streamed<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn io::Write) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let failure = |error| unwritable(&self.path(name), &error);
        let waiting = || self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        let writing = WRITING.read().unwrap_or_else(PoisonError::into_inner);
        let number = {
            let mut waiting = waiting();
            waiting.push((name.into(), Digest::default()));
            waiting.len() - 1
        };
        let file = File::create(self.hidden.join(number.to_string())).map_err(failure)?;
        // Ctrl-C must not wait for the drawing.
        drop(writing);
        let mut out = Hashing::new(io::BufWriter::new(file));
        let outcome = write(&mut out)?;
        io::Write::flush(&mut out).map_err(failure)?;
        waiting()[number].1 = out.digest();
        Ok(outcome)
    }

    fn path(&self, name: &str) -> PathBuf {
        aside::path_in(&self.folder, name)
    }

    /// The `source` that the last commit in the folder was given.
    pub fn earlier_source(&self) -> Option<String> {
        Manifest::read(&self.folder).source
    }

    /// Puts the waiting files that are `wanted` in place, and removes the earlier ones that are
    /// `outdated`.
    ///
    /// Returns a warning if any file was set aside, because it is not as this program wrote it.
    pub fn commit(
        mut self,
        source: Option<String>,
        wanted: impl Fn(&str) -> bool,
        outdated: impl Fn(&str) -> bool,
    ) -> Result<Option<Problem>, Problem> {
        let _turn = FolderLock::take(&self.folder)?;
        let waiting = std::mem::take(
            self.waiting
                .get_mut()
                .unwrap_or_else(PoisonError::into_inner),
        );
        let mut new: Vec<_> = waiting
            .into_iter()
            .enumerate()
            .filter(|(_, (name, _))| wanted(name))
            .collect();
        new.sort_by(|(_, a), (_, b)| a.cmp(b));
        let mut manifest = Manifest::read(&self.folder);
        manifest.source = source;
        let mut moves = Moves::default();
        let mut moved_aside = Vec::new();
        let mut clear = |moves: &mut Moves, name: &str, is_ours: bool| {
            let to = if is_ours {
                self.hidden.join(format!("old-{}", moves.len()))
            } else {
                aside::place(&self.folder, name)
            };
            if !is_ours {
                moved_aside.push(name.to_owned());
            }
            moves
                .make(&self.path(name), &to)
                .map_err(|error| unwritable(&self.path(name), &error))
        };

        // Old files go first: on some disks, one may be a new file's name in another case.
        let is_new = |name: &str| {
            new.binary_search_by(|(_, (own, _))| own.as_str().cmp(name))
                .is_ok()
        };
        let gone: Vec<_> = manifest
            .files
            .extract_if(.., |name, _| !is_new(name) && outdated(name))
            .collect();
        for (name, hash) in &gone {
            if let Some(found) = hash_of(&self.path(name)) {
                clear(&mut moves, name, found == *hash)?;
            }
        }
        for (number, (name, hash)) in new {
            let path = self.path(&name);
            let found = hash_of(&path);
            let recorded = manifest.files.insert(name.clone(), hash);
            if found == Some(hash) {
                continue;
            }
            if path.symlink_metadata().is_ok() {
                clear(&mut moves, &name, found.is_some() && found == recorded)?;
            }
            moves
                .make(&self.hidden.join(number.to_string()), &path)
                .map_err(|error| unwritable(&path, &error))?;
        }
        manifest.write(&self.hidden, &self.folder)?;
        moves.keep();
        for (name, _) in &gone {
            for (end, _) in name.rmatch_indices('/') {
                let _ = fs::remove_dir(self.path(&name[..end]));
            }
        }
        Ok(moved_aside.first().map(|first| {
            let which = match moved_aside.len() {
                1 => format!("{first} was not as cardpress wrote it, so it is"),
                all => format!(
                    "{first} and {} more were not as cardpress wrote them, so they are",
                    all - 1
                ),
            };
            Problem::warning(
                Code::FileSetAside,
                format!("{which} now in {}", self.folder.join(ASIDE).display()),
            )
            .help(
                "keep files that you change in another folder, since each export replaces its own",
            )
        }))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        self.lock = None;
        let _ = fs::remove_dir_all(&self.hidden);
        OPEN.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .retain(|hidden| *hidden != self.hidden);
        for folder in self.made.iter() {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Removes the hidden folders of runs that were killed.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_free =
            || File::open(entry.path().join("lock")).is_ok_and(|lock| lock.try_lock().is_ok());
        if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_free() {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
