//! A build: the PDFs in the output folder, and the record of what they hold.

use std::path::Path;

use super::cut_files;
use super::disk::{self, FolderLock, Hashing};
use super::inventory::{Inventory, ListedPdf, PdfPurpose};
use super::naming;
use super::options::{BuildOptions, Built, BuiltFile, OldPiece};
use super::outdated::{Survey, is_ours};
use super::pdf::PdfRun;
use super::preflight::Preflight;
use super::record::BuildRecord;
use crate::base::problem::{Code, Problem};
use crate::base::report::Report;
use crate::check::Proof;
use crate::model::game::Game;

/// `source` is the whole path of the file that the game was read from.
pub(crate) fn build(
    mut preflight: Preflight,
    source: Option<&Path>,
    options: &BuildOptions,
) -> Built {
    let game = preflight.game;
    let folder = options.out.join(&game.id);
    disk::clear_leftovers(&folder);
    let mut built = Built::default();
    if options.changed {
        match keep_only_changed(&mut preflight, source, options) {
            Ok(take_out) => built.take_out = take_out,
            Err(problem) => {
                built.report = preflight.report().and(problem.into());
                return built;
            }
        }
    }
    let mut laid = preflight.impose();
    laid.retain(|imposed| {
        let mut sets = imposed.sets.iter();
        sets.all(|set| preflight.clears(&preflight.proofs[set.index], options.draft))
    });
    built.is_complete = preflight.is_complete(preflight.proofs_of(&laid).len(), options.draft);
    let combine = preflight.settings.combine;
    if combine && !built.is_complete {
        laid.clear();
    }

    let earlier =
        BuildRecord::read(&folder, game).map_or_else(|_| Inventory::new(), |record| record.files);
    let way_to_source = || naming::way_to(source?, &folder);
    let mut run = PdfRun::new(&preflight, &laid, options);
    let mut problems = Vec::new();
    let mut written = Inventory::new();
    let mut rest = &laid[..];
    while let Some(first) = rest.first() {
        let sets;
        (sets, rest) = rest.split_at(if combine { rest.len() } else { 1 });
        let name = naming::pdf(&preflight, first, options.changed);
        let path = folder.join(&name);
        let mut replaces = path.exists();
        let outcome = disk::write_spooled(&path, |out| {
            let mut out = Hashing::new(out);
            let pdf = run.write(sets, rest, &mut out)?;
            if let Some(warning) = spare_users_file(&folder, &name, earlier.contains_key(&name))? {
                problems.push(warning);
                replaces = false;
            }
            Ok((pdf, out.digest()))
        });
        match outcome {
            Ok((mut pdf, hash)) => {
                let proofs = preflight.proofs_of(sets).into_iter();
                let listed = ListedPdf::new(hash, way_to_source(), proofs, &preflight, options);
                if replaces {
                    problems.extend(listed.note_replacing(
                        earlier.get(&name),
                        &path,
                        game,
                        options,
                    ));
                }
                let of_cut_files = cut_files::write(&path, &mut pdf.cut_files);
                built.is_complete &= !of_cut_files.iter().any(Problem::is_error);
                problems.extend(of_cut_files);
                written.insert(name, listed);
                built.files.push(BuiltFile::of(pdf, path));
            }
            Err(problem) => {
                built.is_complete = false;
                problems.push(problem);
            }
        }
    }

    // Proxies have no id, and no record.
    if !game.id.is_empty() && folder.is_dir() && (built.is_complete || !written.is_empty()) {
        let finished = Finished {
            preflight: &preflight,
            options,
            folder: &folder,
            source: way_to_source(),
            written,
            is_complete: built.is_complete,
        };
        if let Err(problem) = finished.record(&mut problems) {
            built.is_complete = false;
            problems.push(problem);
        }
    }
    built.report = preflight.report().and(Report::new(problems, Vec::new()));
    built
}

fn set_ids(game: &Game) -> Vec<&str> {
    game.sets.iter().map(|set| &*set.id).collect()
}

/// Moves the file `name` out of the way if another program made it, and returns the warning for that.
fn spare_users_file(
    folder: &Path,
    name: &str,
    is_listed: bool,
) -> Result<Option<Problem>, Problem> {
    let path = folder.join(name);
    let is_filled = (path.symlink_metadata()).is_ok_and(|own| own.is_file() && own.len() > 0);
    if is_listed || !is_filled || is_ours(&path) {
        return Ok(None);
    }
    let message = format!(
        "{} was not made by cardpress, so it is now {}",
        path.display(),
        disk::set_aside(folder, name)?.display()
    );
    let help = "keep your own files in another folder, since a build gives its PDF that name";
    Ok(Some(
        Problem::warning(Code::FileSetAside, message).help(help),
    ))
}

/// Leaves out the copies that are printed already, and returns those that are out of date.
pub(super) fn keep_only_changed(
    preflight: &mut Preflight,
    source: Option<&Path>,
    options: &BuildOptions,
) -> Result<Vec<OldPiece>, Problem> {
    let folder = &options.out.join(&preflight.game.id);
    let mut record = BuildRecord::read_to_compare(folder, preflight.game)?;
    let way = source.and_then(|source| naming::way_to(source, folder));
    let printed = record.files.values();
    let mut printed = printed.filter(|pdf| pdf.purpose != PdfPurpose::Reprint);
    let other = printed.find_map(|pdf| pdf.other_game(way.as_deref(), folder));
    preflight
        .problems
        .extend(other.map(|other| naming::note_compared_with(&other)));
    let mut take_out = record.subtract_from(preflight, &options.overlook)?;
    if options.sets.is_empty() {
        take_out.extend(record.drop_others(&set_ids(preflight.game)));
    }
    if !options.only.is_empty() {
        take_out.clear();
    }
    Ok(take_out)
}

/// A build whose PDFs are in their folder.
struct Finished<'a> {
    preflight: &'a Preflight<'a>,
    options: &'a BuildOptions,
    folder: &'a Path,
    /// The way from the folder to the game's file.
    source: Option<String>,
    written: Inventory,
    is_complete: bool,
}

impl Finished<'_> {
    /// Brings the record up to date, and clears away the PDFs that this build outdates.
    fn record(self, notes: &mut Vec<Problem>) -> Result<(), Problem> {
        let Self {
            preflight,
            options,
            folder,
            ..
        } = self;
        let sound = self.sound_sets();
        // A reprint outdates only the earlier reprints of its own sets.
        let outdates = self.is_complete
            && !preflight.report().has_errors()
            && options.takes_every_piece()
            && (options.changed || options.sets.is_empty());

        let lock = FolderLock::take(folder)?;
        let mut record = match BuildRecord::read(folder, preflight.game) {
            Ok(record) => record,
            Err(newer) if newer.0.code == Code::NewerFormat => {
                let message = format!("{}, so this build is not added to it", newer.message());
                notes.push(Problem::warning(Code::NewerFormat, message).help("upgrade cardpress"));
                return Ok(());
            }
            // Only a full build can stand in for a record that cannot be read.
            Err(_) if sound.is_empty() => return Ok(()),
            Err(_) => BuildRecord::new(preflight.game),
        };
        let is_news = !sound.is_empty() || !self.written.is_empty();
        if !sound.is_empty() && options.sets.is_empty() {
            record.drop_others(&set_ids(preflight.game));
        }
        for proof in sound {
            record.add(proof, preflight, &options.overlook);
        }
        if outdates {
            let source = self.source.as_deref();
            let survey = Survey::new(folder, source, &self.written, preflight, options);
            notes.extend(survey.clear(&mut record.files));
        }
        if !is_news {
            return Ok(());
        }
        record.files.extend(self.written);
        record.write(folder, &lock)
    }

    /// The sets that a later build of what changed can be compared with: those with no errors
    /// that were written whole, or are empty.
    fn sound_sets(&self) -> Vec<&Proof<'_>> {
        if self.options.changed || !self.options.takes_every_piece() {
            return Vec::new();
        }
        let is_written = |id: &str| self.written.values().any(|pdf| pdf.sets.contains_key(id));
        let is_sound = |proof: &&Proof| match proof.set.copies() {
            0 => self.preflight.clears(proof, false),
            _ => is_written(&proof.set.id) && !proof.has_errors(),
        };
        self.preflight.proofs.iter().filter(is_sound).collect()
    }
}
