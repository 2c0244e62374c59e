//! The list of the files that this program wrote in a folder, by which it tells them from the
//! user's.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::base::digest::Digest;
use crate::base::problem::Problem;
use crate::project::disk::atomic::unwritable;
use crate::project::disk::leftovers::MANIFEST;

const HEADING: &str = "# The files that cardpress wrote here. It removes no others.\n";
const SOURCE: &str = "# Made from ";

pub(super) struct Manifest {
    /// The hash of each file, by its name from the folder.
    pub files: BTreeMap<String, Digest>,
    /// The way from the folder to the file that they were made from.
    pub source: Option<String>,
}

impl Manifest {
    /// A line that is damaged, or that points out of the folder, is passed over.
    pub fn read(folder: &Path) -> Self {
        let is_inside = |name: &str| {
            name.split('/').all(|part| {
                !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':'])
            })
        };
        let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
        let entries = text
            .lines()
            .filter_map(|line| line.split_once(' '))
            .filter(|(_, name)| is_inside(name));
        let source = text.lines().find_map(|line| line.strip_prefix(SOURCE));
        Self {
            source: source.map(str::to_owned),
            files: entries
                .filter_map(|(hash, name)| {
                    Some((name.into(), Digest(u64::from_str_radix(hash, 16).ok()?)))
                })
                .collect(),
        }
    }

    /// Writes it in `hidden`, and then moves it to `folder`.
    pub fn write(&self, hidden: &Path, folder: &Path) -> Result<(), Problem> {
        let lines: String = self
            .files
            .iter()
            .map(|(name, hash)| format!("{hash} {name}\n"))
            .collect();
        let source = self.source.iter().filter(|way| !way.contains('\n'));
        let source: String = source.map(|way| format!("{SOURCE}{way}\n")).collect();
        let draft = hidden.join(MANIFEST);
        let path = folder.join(MANIFEST);
        let written = fs::write(&draft, format!("{HEADING}{source}{lines}"))
            .and_then(|()| fs::rename(&draft, &path));
        written.map_err(|error| unwritable(&path, &error))
    }
}
