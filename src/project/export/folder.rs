//! Puts an export's files in their folder together, and clears away those that they outdate.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::destination::Destination;
use super::options::{ExportedSet, Target};
use super::{Export, pieces, press};
use crate::base::names::counted;
use crate::base::problem::Problem;
use crate::check::Proof;
use crate::model::game::Set;
use crate::output::{faces, tts};
use crate::project::disk::Staging;
use crate::project::naming;

/// The set in whose folder a file is, or whose PDF it is. No id has a dot.
fn set_of(name: &str) -> &str {
    name.split(['/', '.']).next().unwrap_or_default()
}

pub(super) struct FolderExport<'a> {
    pub job: &'a Export<'a>,
    pub folder: &'a Path,
    /// The whole path of the file that the game was read from.
    pub source: Option<&'a Path>,
}

impl FolderExport<'_> {
    /// A saved object holds every set, so it is written whole or not at all.
    fn is_one_file(&self) -> bool {
        self.job.export.target == Target::TabletopSimulator
    }

    /// Returns the sets that were written. After an error, nothing was.
    pub fn write(&self, problems: &mut Vec<Problem>) -> Result<Vec<ExportedSet>, Problem> {
        let proofs = &self.job.preflight.proofs;
        let (mut sound, faulty): (Vec<&Proof>, Vec<&Proof>) = proofs
            .iter()
            .partition(|proof| self.job.preflight.clears(proof, self.job.options.draft));
        sound.retain(|proof| proof.set.copies() > 0);
        if sound.is_empty()
            && (!self.is_one_file() || self.job.options.takes_whole_game())
            && problems.is_empty()
            && !self.job.preflight.report().has_errors()
            && self.folder.exists()
        {
            // Every count is 0, so all that there is to do is to clear away.
            let staging = Staging::new(self.folder)?;
            problems.extend(self.commit(staging, |_| false, self.outdated(&[]))?);
        }
        if sound.is_empty() || (self.is_one_file() && !faulty.is_empty()) {
            return Ok(Vec::new());
        }
        let address = || tts::address::of_pictures(self.job.export.url.as_deref(), self.folder);
        let files = self.job.plan(&sound, address)?;
        let staging = Staging::new(self.folder)?;
        let found = self
            .job
            .draw(Destination::Folder(&staging), &sound, &files)?;
        let failures = found.iter().filter(|(_, problem)| problem.is_error());
        let undrawn: Vec<&str> = failures.map(|(name, _)| &**name).collect();
        problems.extend(found.iter().map(|(_, problem)| problem.clone()));
        let spared: FxHashSet<&str> = undrawn
            .iter()
            .map(|name| set_of(name))
            .chain(faulty.iter().map(|proof| &*proof.set.id))
            .collect();
        sound.retain(|proof| !spared.contains(&*proof.set.id));
        if sound.is_empty() || (self.is_one_file() && !undrawn.is_empty()) {
            return Ok(Vec::new());
        }
        let wanted = |name: &str| !spared.contains(set_of(name));
        let outdated = self.outdated(&sound);
        problems.extend(self.commit(staging, wanted, |name| wanted(name) && outdated(name))?);
        Ok(sound
            .iter()
            .map(|proof| self.describe(&proof.set))
            .collect())
    }

    /// Returns what the user should know of the files that were replaced.
    fn commit(
        &self,
        staging: Staging,
        wanted: impl Fn(&str) -> bool,
        outdated: impl Fn(&str) -> bool,
    ) -> Result<Vec<Problem>, Problem> {
        let source = self
            .source
            .and_then(|path| naming::way_to(path, self.folder));
        let namesake = staging
            .earlier_source()
            .and_then(|earlier| naming::other_game(source.as_deref()?, &earlier, self.folder))
            .map(|other| naming::note_namesake(self.folder, &other));
        let set_aside = staging.commit(source, wanted, outdated)?;
        Ok(namesake.into_iter().chain(set_aside).collect())
    }

    /// Whether an earlier file that has not been written again should go.
    fn outdated(&self, written: &[&Proof]) -> impl Fn(&str) -> bool {
        let game = self.job.preflight.game;
        // A draft of a game that could not be read may lack sets that are still there.
        let is_read = !game.problems.iter().any(Problem::is_error);
        let is_top_up = !self.job.options.only.is_empty()
            && matches!(self.job.export.target, Target::Png | Target::Svg);
        let current: FxHashSet<String> = written
            .iter()
            .filter(|_| is_top_up)
            .flat_map(|proof| faces::all_names(pieces(proof)))
            .collect();
        move |name| {
            let id = set_of(name);
            let is_gone = is_read && !game.sets.iter().any(|set| set.id == id);
            let is_current = name
                .rsplit_once('.')
                .is_some_and(|(stem, _)| current.contains(stem));
            self.is_one_file()
                || is_gone
                || (self.job.chosen.iter().any(|own| own == id) && !is_current)
        }
    }

    fn describe(&self, set: &Set) -> ExportedSet {
        let name = match self.job.export.target {
            Target::TabletopSimulator => tts::saved_object(self.job.preflight.game),
            Target::Press => press::file_name(set),
            _ => set.id.clone(),
        };
        ExportedSet {
            id: set.id.clone(),
            path: self.folder.join(name),
            contents: counted(set.copies(), set.kind.noun()),
            product: self.job.product(set),
        }
    }
}
