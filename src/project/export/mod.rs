//! The order of an export: preflight, plan the files, draw them, and put them in place together.

mod draw;
mod options;
mod press;

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use self::options::{ExportOptions, Exported, ExportedSet, Target};
use super::disk::Staging;
use super::naming;
use super::options::BuildOptions;
use super::preflight::{PictureCheck, Preflight};
use crate::assets::files::Files;
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Problem, Severity, hint};
use crate::base::report::Report;
use crate::base::units::Size;
use crate::check::Proof;
use crate::model::game::{Game, Kind, Set};
use crate::output::plan::{Pieces, PlannedFile};
use crate::output::press::{Separation, grid as press_grid};
use crate::output::shop::{self, MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use crate::output::{faces, tts};
use crate::render::PixelGrid;

pub(crate) fn export(
    game: &Game,
    folders: &[Arc<Files>],
    source: Option<&Path>,
    export: &ExportOptions,
    options: &BuildOptions,
) -> Exported {
    let target = export.target;
    let shop = shop_of(export.target);
    let mut chosen = options.for_pictures();
    chosen.print.dpi = shop.map(|_| shop::DPI).or(options.print.dpi);
    let prepare = || {
        let separation = press::separation(export).map_err(|why| Report::new([why], Vec::new()))?;
        let preflight = Preflight::run(game, folders, &chosen, PictureCheck::Skimmed, None)?;
        Ok((separation, preflight))
    };
    let (separation, mut preflight) = match prepare() {
        Ok(prepared) => prepared,
        Err(report) => {
            return Exported {
                report,
                ..Exported::default()
            };
        }
    };
    let chosen: Vec<String> = preflight
        .proofs
        .iter()
        .map(|proof| proof.set.id.clone())
        .collect();
    preflight
        .proofs
        .retain(|proof| proof.set.copies() > 0 || !proof.problems.is_empty());
    let dpi = preflight.settings.dpi;
    let judge = |set: &Set| match (target, shop) {
        _ if let Some(note) = only_for_paper(set, target) => Err(note),
        (_, Some(shop)) => {
            let remark = shop.order(set)?.remark(set);
            Ok(remark.into_iter().chain(shop.too_many(set)).collect())
        }
        (Target::Png, _) => Ok(Vec::from_iter(oversize(set, dpi, PixelGrid::at_dpi))),
        (Target::Press, _) => {
            let mut found = press::judge(set)?;
            found.extend(oversize(set, dpi, press_grid));
            Ok(found)
        }
        _ => Ok(Vec::new()),
    };
    let mut problems = leave_out_unsold(&mut preflight.proofs, judge, options);
    preflight
        .problems
        .extend(separation.as_ref().and_then(|it| it.profile.remark()));
    if options.strict {
        Proof::be_strict(&mut preflight.problems);
    }
    let folder = options
        .out
        .join(&game.id)
        .join(game.languages.stem(target.name()));
    let run = ExportRun {
        preflight: &preflight,
        export,
        separation: separation.as_ref(),
        options,
        folder: &folder,
        source,
        chosen: &chosen,
    };
    let sets = run
        .write(&mut problems)
        .map_err(|problem| problems.push(problem))
        .unwrap_or_default();

    let late = Report::new(problems, Vec::new());
    let is_complete = preflight.is_complete(sets.len(), options.draft) && !late.has_errors();
    Exported {
        sets,
        is_complete,
        report: preflight.report().and(late),
    }
}

fn shop_of(target: Target) -> Option<&'static Shop> {
    match target {
        Target::MakePlayingCards => Some(&MAKE_PLAYING_CARDS),
        Target::TheGameCrafter => Some(&THE_GAME_CRAFTER),
        _ => None,
    }
}

/// The note for a box or for dividers, unless the target has a picture of each face.
fn only_for_paper(set: &Set, target: Target) -> Option<Problem> {
    let what = match set.kind {
        _ if matches!(target, Target::Png | Target::Svg) => return None,
        Kind::Box(_) => "a box is",
        Kind::Dividers(_) => "dividers are",
        _ => return None,
    };
    let message = format!("`{}` is left out: {what} only made from sheets", set.id);
    let at_home = Advice::command(format!("build --set {}", set.id));
    let note = Problem::note(Code::NotSold, message).at(set.place.clone());
    Some(note.help(hint!["print it at home with ", at_home]))
}

/// Gives each set the problems that `judge` finds, drops those that it refuses, and says why. That
/// is an error for a set that was asked for by name.
fn leave_out_unsold(
    proofs: &mut Vec<Proof>,
    judge: impl Fn(&Set) -> Result<Vec<Problem>, Problem>,
    options: &BuildOptions,
) -> Vec<Problem> {
    let mut left_out = Vec::new();
    proofs.retain_mut(|proof| match judge(&proof.set) {
        Ok(found) => {
            proof.problems.extend(found);
            if options.strict {
                Proof::be_strict(&mut proof.problems);
            }
            true
        }
        Err(problem) => {
            left_out.push(problem);
            false
        }
    });
    if proofs.is_empty() || !options.sets.is_empty() {
        for problem in &mut left_out {
            problem.0.severity = Severity::Error;
        }
    } else if options.strict {
        Proof::be_strict(&mut left_out);
    }
    left_out
}

/// The error for a set that is too large for one picture.
fn oversize(set: &Set, dpi: u32, grid: fn(Size, u32) -> PixelGrid) -> Option<Problem> {
    let fits = |dpi: &u32| grid(set.size, *dpi).check().is_ok();
    let problem = grid(set.size, dpi).check().err()?;
    let most = (1..dpi).rev().find(fits).unwrap_or(1);
    Some(problem.at(set.place.clone()).help(hint![
        "use ",
        Advice::option_with("dpi", most),
        " or less, or ",
        Advice::option_with("to", "svg")
    ]))
}

fn pieces<'a>(proof: &'a Proof) -> Pieces<'a> {
    Pieces {
        set: &proof.set,
        faces: &proof.faces,
    }
}

/// The set in whose folder a file is, or whose PDF it is. No id has a dot.
fn set_of(name: &str) -> &str {
    name.split(['/', '.']).next().unwrap_or_default()
}

struct ExportRun<'a> {
    preflight: &'a Preflight<'a>,
    export: &'a ExportOptions,
    separation: Option<&'a Separation>,
    options: &'a BuildOptions,
    folder: &'a Path,
    /// The whole path of the file that the game was read from.
    source: Option<&'a Path>,
    /// The ids of the sets that were asked for, even if nothing of them is exported.
    chosen: &'a [String],
}

impl ExportRun<'_> {
    /// A saved object holds every set, so it is written whole or not at all.
    fn is_one_file(&self) -> bool {
        self.export.target == Target::TabletopSimulator
    }

    /// Returns the sets that were written. After an error, nothing was.
    fn write(&self, problems: &mut Vec<Problem>) -> Result<Vec<ExportedSet>, Problem> {
        let proofs = &self.preflight.proofs;
        let (mut sound, faulty): (Vec<&Proof>, Vec<&Proof>) = proofs
            .iter()
            .partition(|proof| self.preflight.clears(proof, self.options.draft));
        sound.retain(|proof| proof.set.copies() > 0);
        if sound.is_empty()
            && problems.is_empty()
            && !self.preflight.report().has_errors()
            && self.folder.exists()
        {
            // Every count is 0, so all that there is to do is to clear away.
            let staging = Staging::new(self.folder)?;
            problems.extend(self.commit(staging, |_| false, self.outdated(&[]))?);
        }
        if sound.is_empty() || (self.is_one_file() && !faulty.is_empty()) {
            return Ok(Vec::new());
        }
        let files = self.plan(&sound)?;
        let staging = Staging::new(self.folder)?;
        let found = if self.export.target == Target::Press {
            let sets: Vec<Pieces> = sound.iter().map(|proof| pieces(proof)).collect();
            press::onto(
                &staging,
                &sets,
                self.preflight,
                self.separation,
                self.options,
            )
        } else {
            draw::onto(&staging, &files, self.options)?
        };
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

    fn plan(&self, proofs: &[&Proof]) -> Result<Vec<PlannedFile>, Problem> {
        let sets = proofs.iter().map(|proof| pieces(proof));
        let dpi = self.preflight.settings.dpi;
        Ok(match (self.export.target, shop_of(self.export.target)) {
            (_, Some(shop)) => sets
                .flat_map(|one| shop.order(one.set).map(|order| order.files(one)))
                .flatten()
                .collect(),
            (Target::Png, _) => sets.flat_map(|one| faces::pngs(one, dpi)).collect(),
            // Its PDFs are too large to hold, and are written as they are drawn.
            (Target::Press, _) => Vec::new(),
            (Target::Svg, _) => sets.flat_map(|one| faces::svgs(one, dpi)).collect(),
            _ => {
                let address = tts::address::of_pictures(self.export.url.as_deref(), self.folder)?;
                tts::files(
                    self.preflight.game,
                    &sets.collect::<Vec<_>>(),
                    &address,
                    dpi,
                )
            }
        })
    }

    /// Whether an earlier file that has not been written again should go.
    fn outdated(&self, written: &[&Proof]) -> impl Fn(&str) -> bool {
        let game = self.preflight.game;
        // A draft of a game that could not be read may lack sets that are still there.
        let is_read = !game.problems.iter().any(Problem::is_error);
        let is_top_up = !self.options.only.is_empty()
            && matches!(self.export.target, Target::Png | Target::Svg);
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
                || (self.chosen.iter().any(|own| own == id) && !is_current)
        }
    }

    fn describe(&self, set: &Set) -> ExportedSet {
        let name = match self.export.target {
            Target::TabletopSimulator => tts::saved_object(self.preflight.game),
            Target::Press => press::file_name(set),
            _ => set.id.clone(),
        };
        ExportedSet {
            id: set.id.clone(),
            path: self.folder.join(name),
            contents: counted(set.copies(), set.kind.noun()),
            product: shop_of(self.export.target)
                .and_then(|shop| shop.order(set).ok())
                .map(|order| order.to_string()),
        }
    }
}
