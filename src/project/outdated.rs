//! Earlier PDFs that do not match the game: removed if that is sure, and otherwise named.
//!
//! It is sure only for a file that the record lists, with the very bytes that were written.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use super::inventory::{HeldSet, Inventory, ListedPdf, PdfPurpose};
use super::options::BuildOptions;
use super::preflight::Preflight;
use super::{cut_files, disk, naming};
use crate::assets::files::cause;
use crate::base::problem::{Code, Problem};

/// How each PDF of ours names its maker: `cardpress`, in UTF-16.
const PRODUCER: &[u8] = b"/Producer<FEFF006300610072006400700072006500730073>";
/// Only the index comes after that, at 20 bytes for each object.
const PRODUCER_WITHIN: u64 = 4 << 20;

/// A build that went well, by which the rest of its folder is judged.
pub(super) struct Survey<'a> {
    folder: &'a Path,
    source: Option<&'a str>,
    written: &'a Inventory,
    options: &'a BuildOptions,
    preflight: &'a Preflight<'a>,
    /// The sets that have something to print, by id.
    current: BTreeMap<&'a str, HeldSet>,
}

/// Why a PDF is not to be trusted, in words that follow "which".
enum Doubt {
    OutOfDate(String),
    Unknown(String),
}

impl<'a> Survey<'a> {
    pub fn new(
        folder: &'a Path,
        source: Option<&'a str>,
        written: &'a Inventory,
        preflight: &'a Preflight<'a>,
        options: &'a BuildOptions,
    ) -> Self {
        let printed = preflight
            .proofs
            .iter()
            .filter(|proof| proof.set.copies() > 0);
        Self {
            folder,
            source,
            written,
            options,
            preflight,
            current: printed
                .map(|proof| (&*proof.set.id, HeldSet::of(proof)))
                .collect(),
        }
    }

    /// Returns a note for each PDF that it removes or doubts. `inventory` loses the files that are
    /// gone, and their cut files go too.
    pub fn clear(&self, inventory: &mut Inventory) -> Vec<Problem> {
        // The names come from the folder, so no record can point out of it.
        let entries = fs::read_dir(self.folder).into_iter().flatten().flatten();
        let mut names: Vec<String> = entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_file()))
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|name| name.ends_with(".pdf") && !self.written.contains_key(name))
            .collect();
        names.sort();
        let mut notes: Vec<Problem> = names
            .iter()
            .filter_map(|name| match inventory.get(name) {
                Some(listed) => self.clear_listed(name, listed),
                None => self.note_unlisted(name),
            })
            .collect();
        let gone = inventory.extract_if(.., |name, _| !self.folder.join(name).exists());
        for (name, _) in gone {
            // A record could name a file in another folder.
            if Path::new(&name).file_name() == Some(name.as_ref()) {
                notes.extend(cut_files::clear(&self.folder.join(name), &[]));
            }
        }
        notes
    }

    fn clear_listed(&self, name: &str, listed: &ListedPdf) -> Option<Problem> {
        let path = self.folder.join(name);
        let why = match self.doubt(listed)? {
            Doubt::OutOfDate(why) => why,
            Doubt::Unknown(why) => return Some(left(&path, &format!("it {why}"))),
        };
        let hash = disk::hash_of(&path).map(|hash| hash.to_string());
        // On some disks, this is a new file under its earlier spelling.
        let is_new = self.written.iter().any(|(own, new)| {
            naming::on_any_disk(own) == naming::on_any_disk(name)
                && hash.as_ref() == Some(&new.hash)
        });
        if is_new {
            return None;
        }
        if hash.as_ref() != Some(&listed.hash) {
            let why = format!("it {why}, but has been changed since cardpress wrote it");
            return Some(left(&path, &why));
        }
        Some(match fs::remove_file(&path) {
            Ok(()) => Problem::note(
                Code::OutOfDate,
                format!("removed {}, which {why}", path.display()),
            ),
            Err(error) => left(
                &path,
                &format!("it {why}, but cannot be removed: {}", cause(&error)),
            ),
        })
    }

    fn doubt(&self, listed: &ListedPdf) -> Option<Doubt> {
        if listed.translation.as_deref() != self.preflight.game.languages.translation() {
            return None;
        }
        let is_reprint = listed.purpose == PdfPurpose::Reprint;
        if self.options.changed && !(is_reprint && self.covers(listed)) {
            return None;
        }
        if let Some(other) = listed.other_game(self.source, self.folder) {
            return Some(Doubt::Unknown(format!(
                "was made from another game of the same name, {}",
                other.display()
            )));
        }
        if is_reprint {
            return Some(Doubt::OutOfDate("is an earlier reprint".into()));
        }
        let is_gone = |id: &&String| !self.current.contains_key(id.as_str());
        if let Some(id) = listed.sets.keys().find(is_gone) {
            // An optional box that this paper is too small for.
            let mut sets = self.preflight.game.sets.iter();
            let is_seen = self
                .preflight
                .proofs
                .iter()
                .any(|proof| proof.set.id == *id);
            if !is_seen && sets.any(|set| set.id == *id && set.copies() > 0) {
                return Some(Doubt::Unknown(format!(
                    "has `{id}`, which this build left out"
                )));
            }
            let why = format!("has `{id}`, a set that is now empty or not in the game");
            return Some(Doubt::OutOfDate(why));
        }
        let is_missing = |id: &&&str| !listed.sets.contains_key(**id);
        if listed.purpose == PdfPurpose::WholeGame
            && let Some(id) = self.current.keys().find(is_missing)
        {
            return Some(Doubt::OutOfDate(format!("lacks the set `{id}`")));
        }
        let differs =
            |(id, held): &(&String, &HeldSet)| self.current.get(id.as_str()) != Some(held);
        let (id, _) = listed.sets.iter().find(differs)?;
        Some(if listed.low_ink == self.preflight.settings.low_ink {
            Doubt::OutOfDate(format!("does not have `{id}` as it is now"))
        } else {
            Doubt::Unknown("cannot be compared with this build, as only one is in low ink".into())
        })
    }

    /// Whether this build looked at every set that the PDF has.
    fn covers(&self, listed: &ListedPdf) -> bool {
        let proofs = &self.preflight.proofs;
        let is_chosen = |id: &String| proofs.iter().any(|proof| proof.set.id == *id);
        self.options.sets.is_empty() || listed.sets.keys().all(is_chosen)
    }

    /// It may be from an earlier release, or be a copy that the user keeps.
    fn note_unlisted(&self, name: &str) -> Option<Problem> {
        let path = self.folder.join(name);
        if (self.options.changed && !name.ends_with("-changed.pdf")) || !is_ours(&path) {
            return None;
        }
        let hash = disk::hash_of(&path)?.to_string();
        let is_current = self.written.values().any(|new| new.hash == hash);
        (!is_current).then(|| left(&path, "it is from an earlier build"))
    }
}

/// The note for a PDF that stays where it is.
fn left(path: &Path, why: &str) -> Problem {
    Problem::note(
        Code::OutOfDate,
        format!("{} may be out of date: {why}", path.display()),
    )
    .help("delete it, or keep it in another folder")
}

/// Whether cardpress wrote the PDF at `path`.
pub(super) fn is_ours(path: &Path) -> bool {
    let read_end = || -> std::io::Result<Vec<u8>> {
        let mut file = File::open(path)?;
        let start = file.metadata()?.len().saturating_sub(PRODUCER_WITHIN);
        file.seek(SeekFrom::Start(start))?;
        let mut end = Vec::new();
        file.take(PRODUCER_WITHIN).read_to_end(&mut end)?;
        Ok(end)
    };
    read_end().is_ok_and(|end| {
        end.windows(PRODUCER.len())
            .rev()
            .any(|part| part == PRODUCER)
    })
}
