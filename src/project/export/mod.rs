//! The order of an export: preflight, plan the files, draw them, and put them in place together.

mod destination;
mod draw;
mod folder;
mod options;
mod press;

use std::path::Path;

use self::destination::Destination;
use self::folder::FolderExport;
pub use self::options::{ExportOptions, Exported, ExportedSet, Target};
use super::held_files::{HeldFiles, NamedBytes};
use super::options::BuildOptions;
use super::preflight::Preflight;
use crate::assets::files::Entry;
use crate::base::problem::{Advice, Code, Problem, Severity, hint};
use crate::base::report::Report;
use crate::base::units::Size;
use crate::check::Proof;
use crate::model::game::{Kind, Set};
use crate::output::plan::{Pieces, PlannedFile};
use crate::output::press::{Separation, grid as press_grid};
use crate::output::shop::{self, MAKE_PLAYING_CARDS, Shop, THE_GAME_CRAFTER};
use crate::output::{faces, tts};
use crate::render::PixelGrid;

/// An export that has been checked, and is ready to be drawn.
pub(crate) struct Export<'a> {
    pub preflight: Preflight<'a>,
    /// Why the sets that cannot be made this way are not among the preflight's.
    pub left_out: Vec<Problem>,
    export: &'a ExportOptions,
    options: &'a BuildOptions,
    separation: Option<Separation>,
    /// The ids of the sets that were asked for, even if nothing of them is exported.
    chosen: Vec<String>,
}

/// The address of the folder in which Tabletop Simulator will look for the pictures.
pub(crate) struct PictureHome(String);

impl PictureHome {
    /// From a web address, or the whole path of a folder.
    pub fn typed(text: &str) -> Result<Self, Problem> {
        let on_the_web = || tts::address::of_pictures(Some(text), Path::new(""));
        let address = tts::address::of_typed_folder(text).map_or_else(on_the_web, Ok);
        address.map(Self)
    }
}

impl<'a> Export<'a> {
    pub(super) fn new(
        export: &'a ExportOptions,
        profile: Option<&Entry>,
        options: &'a BuildOptions,
        check: impl FnOnce(&BuildOptions) -> Result<Preflight<'a>, Report>,
    ) -> Result<Self, Report> {
        let target = export.target;
        let shop = shop_of(export.target);
        let mut for_pictures = options.for_pictures();
        for_pictures.print.dpi = shop.map(|_| shop::DPI).or(options.print.dpi);
        let separation = press::separation(export, profile)?;
        let mut preflight = check(&for_pictures)?;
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
        let left_out = leave_out_unsold(&mut preflight.proofs, judge, options);
        preflight
            .problems
            .extend(separation.as_ref().and_then(|it| it.profile.remark()));
        if options.strict {
            Proof::be_strict(&mut preflight.problems);
        }
        Ok(Self {
            preflight,
            left_out,
            export,
            options,
            separation,
            chosen,
        })
    }

    /// Writes the files in the output folder. `source` is the whole path of the file that the game
    /// was read from.
    pub(super) fn write(&self, source: Option<&Path>) -> Exported {
        let Self {
            preflight, options, ..
        } = self;
        let game = preflight.game;
        let folder = options
            .out
            .join(&game.id)
            .join(game.languages.stem(self.export.target.name()));
        let run = FolderExport {
            job: self,
            folder: &folder,
            source,
        };
        let mut problems = self.left_out.clone();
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

    /// The files that would be written, whatever errors the preflight found, and the warnings that
    /// come of drawing them.
    pub fn files(&self, home: Option<&PictureHome>) -> Result<(Vec<NamedBytes>, Report), Report> {
        let proofs = self.preflight.proofs.iter();
        let proofs = Vec::from_iter(proofs.filter(|proof| proof.set.copies() > 0));
        let planned = self.plan(&proofs, || {
            Ok(home.map(|home| home.0.clone()).unwrap_or_default())
        })?;
        let files = HeldFiles::default();
        let found = self.draw(Destination::Memory(&files), &proofs, &planned)?;
        let found = Report::new(found.into_iter().map(|(_, problem)| problem), Vec::new());
        if found.has_errors() {
            return Err(found);
        }
        Ok((files.into_sorted(), found))
    }

    /// What to order from the shop, if the export is for one.
    pub fn product(&self, set: &Set) -> Option<String> {
        let order = shop_of(self.export.target)?.order(set).ok()?;
        Some(order.to_string())
    }

    /// Returns what was found in drawing, each with its file's name.
    fn draw(
        &self,
        destination: Destination,
        proofs: &[&Proof],
        planned: &[PlannedFile],
    ) -> Result<Vec<(String, Problem)>, Problem> {
        if self.export.target != Target::Press {
            return draw::onto(destination, planned, self.options);
        }
        let sets: Vec<Pieces> = proofs.iter().map(|proof| pieces(proof)).collect();
        Ok(press::onto(
            destination,
            &sets,
            &self.preflight,
            self.separation.as_ref(),
            self.options,
        ))
    }

    fn plan(
        &self,
        proofs: &[&Proof],
        address: impl FnOnce() -> Result<String, Problem>,
    ) -> Result<Vec<PlannedFile>, Problem> {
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
            _ => tts::files(
                self.preflight.game,
                &sets.collect::<Vec<_>>(),
                &address()?,
                dpi,
            ),
        })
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
