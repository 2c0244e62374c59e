//! What to tell whoever prints a set, cuts it and assembles it.

use super::carton::Nets;
use super::cutter;
use super::paper::Mirror;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use crate::base::geometry::Shape;
use crate::model::carton::{BoxStyle, Carton};
use crate::model::finishing::Cutter;
use crate::model::game::{Kind, Set};
use crate::model::print::Backs;

/// What goes in the printer's tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stock {
    Card,
    Paper,
    Labels,
}

impl Stock {
    pub(super) fn of(set: &Set) -> Self {
        match set.kind {
            Kind::Rules { .. } => Self::Paper,
            Kind::Dice { stickers: true } => Self::Labels,
            _ => Self::Card,
        }
    }
}

/// How pages get onto the two sides of a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sides {
    One,
    LongEdge,
    ShortEdge,
    /// All the fronts, and then all the backs on the same sheets, turned over by hand.
    BacksLast,
    /// The same, but fronts and backs take turns in the file.
    OddThenEven,
}

impl Sides {
    pub(super) fn of(job: &PrintJob) -> Self {
        let settings = &job.settings;
        let backs = if settings.combine {
            settings.backs
        } else {
            job.backs
        };
        match backs {
            Backs::LongEdge => Self::LongEdge,
            Backs::ShortEdge => Self::ShortEdge,
            _ if job.glues_backs() => Self::One,
            _ if job.has_backs_last() => Self::BacksLast,
            Backs::Separate => Self::OddThenEven,
            _ => Self::One,
        }
    }
}

/// Something to do with printed sheets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// A word or two, for a table.
    pub name: &'static str,
    pub text: String,
}

/// The sentences of `ImposedSet::advice`.
pub(super) fn advice(job: &PrintJob, sheets: &[Sheet]) -> [String; 3] {
    let is_parted = |sheet: &Sheet| sheet.is_parted && sheet.titles.contains(&job.set.title);
    let first = first_step(job, sheets.iter().any(is_parted));
    let last = last_step(job, sheets);
    [printing(job).into(), first.text, last.text]
}

/// What to do with sheets that have all these sets on them, in order.
pub(super) fn steps(jobs: &[&PrintJob], sheets: &[Sheet]) -> Vec<Step> {
    let is_parted = sheets.iter().any(|sheet| sheet.is_parted);
    let gluing = jobs.iter().filter(|job| job.glues_backs()).map(|_| Step {
        name: "glue backs",
        text: "Glue each page marked Back behind its front.".into(),
    });
    let first = jobs.iter().map(|job| first_step(job, is_parted));
    let last = jobs.iter().map(|job| {
        let mut job = **job;
        // The first step has folded it already.
        if is_parted && job.backs == Backs::Fold {
            job.backs = Backs::None;
        }
        last_step(&job, sheets)
    });
    let mut steps = Vec::new();
    for step in gluing.chain(first).chain(last) {
        if !step.text.is_empty() && !steps.contains(&step) {
            steps.push(step);
        }
    }
    steps
}

/// What a machine needs, or how to part sets that share a sheet. Its text may be empty.
fn first_step(job: &PrintJob, is_parted: bool) -> Step {
    let text = match job.settings.cutter {
        Cutter::Silhouette => format!(
            "In Silhouette Studio, turn on type 1 registration marks, {} mm long, {} mm thick \
             and {} mm from each edge, and cut each sheet with its cut file.",
            cutter::ARM,
            cutter::THICKNESS,
            cutter::inset(&job.settings)
        ),
        Cutter::Cricut => "In Cricut Design Space, upload each sheet's cut file, check its size, \
                           centre it on the page, and print its registration marks on that sheet."
            .into(),
        Cutter::None if !is_parted => String::new(),
        Cutter::None if job.backs == Backs::Fold => {
            "Fold each shared sheet back along the dashed line and glue it. Then cut it apart \
             along its thick grey lines, starting with one that crosses it."
                .into()
        }
        Cutter::None => "Cut each shared sheet apart along its thick grey lines first, starting \
                         with one that crosses the whole sheet."
            .into(),
    };
    let name = if job.is_machine_cut() {
        "cut by machine"
    } else if job.backs == Backs::Fold {
        "fold, cut apart"
    } else {
        "cut apart"
    };
    Step { name, text }
}

/// How to finish the pieces. Its text may be empty.
fn last_step(job: &PrintJob, sheets: &[Sheet]) -> Step {
    let kind = &job.set.kind;
    let text = if job.is_machine_cut() {
        after_machine(job)
    } else {
        making(job, sheets)
    };
    let text = match *kind {
        Kind::Board { .. } if job.is_left_to_hand => format!("A board is cut by hand. {text}"),
        Kind::Box(carton) => format!("{text} {}", gluing(job, carton)),
        _ if kind.is_saddle_bound() => folding(job, sheets),
        _ => text.into(),
    };
    let name = match kind {
        Kind::Rules { .. } if kind.is_saddle_bound() => "make booklet",
        Kind::Rules { .. } => "staple",
        Kind::Board { .. } if sheets.iter().any(|sheet| sheet.part.is_some()) => "cut and join",
        Kind::Board { .. } => "cut",
        Kind::Standees { .. } => "make standees",
        Kind::Dice { .. } => "make dice",
        Kind::Box(_) => "make box",
        _ if job.backs == Backs::Fold => "fold and cut",
        _ => "cut",
    };
    Step { name, text }
}

fn gluing(job: &PrintJob, carton: Carton) -> String {
    let joining = match Nets::new(carton, job).is_split() {
        true => {
            "It is in parts to fit the paper: first glue each behind the panel that its tab names. "
        }
        false => "",
    };
    let gluing = match carton.style {
        BoxStyle::Tuck => {
            "Glue the long tab behind the left side, fold in the two lower flaps, and glue the \
             bottom over its grey flap."
        }
        BoxStyle::Tray => "Glue the tabs inside the corners of the tray and of its lid.",
    };
    format!("{joining}{gluing}")
}

fn folding(job: &PrintJob, sheets: &[Sheet]) -> String {
    let mut steps = Vec::new();
    if !job.prints_reverse() {
        steps.push("Glue the sheets back to back in pairs, with their tops together.");
    }
    steps.push(if job.set.pieces.len() > 4 {
        "Stack the sheets in order with page 1 underneath, facing down, fold them in half \
         together so that it is outside, and staple twice through the fold."
    } else {
        "Fold the sheet in half, with page 1 outside."
    });
    if sheets.iter().any(|sheet| !sheet.front.marks.is_empty()) {
        steps.push("Then trim the open edges at the marks.");
    }
    steps.join(" ")
}

fn after_machine(job: &PrintJob) -> &'static str {
    match job.set.kind {
        Kind::Box(_) => {
            "Score the cut file's blue lines, do not cut them, and fold back along them."
        }
        Kind::Standees { .. } => {
            "Score the cut file's blue lines, and do not cut them. Fold each strip between the \
             heads, glue the two sides together, and spread the feet."
        }
        Kind::Dice { stickers: false } => {
            "Score the cut file's blue lines, and do not cut them. Fold back along them, and glue \
             the tabs inside."
        }
        Kind::Dice { stickers: true } => {
            "Stick each six faces on a blank die, with the first opposite the sixth and the \
             second opposite the fifth."
        }
        _ => "",
    }
}

fn printing(job: &PrintJob) -> &'static str {
    match Sides::of(job) {
        Sides::LongEdge => "Print at actual size (100%) on both sides, flipping on the long edge.",
        Sides::ShortEdge => {
            "Print at actual size (100%) on both sides, flipping on the short edge."
        }
        Sides::OddThenEven => {
            "Print the odd pages at actual size (100%), turn them over on the long edge, and \
             print the even pages."
        }
        Sides::BacksLast => {
            "Print the first half of the pages at actual size (100%), turn them over on the \
             long edge, and print the rest."
        }
        Sides::One if job.glues_backs() => {
            "Print at actual size (100%) on one side, and glue each page marked Back behind its \
             front."
        }
        Sides::One => "Print at actual size (100%) on one side.",
    }
}

fn making(job: &PrintJob, sheets: &[Sheet]) -> &'static str {
    let set = job.set;
    let folded = job.backs == Backs::Fold;
    match set.kind {
        Kind::Rules { .. } if sheets.len() < 2 => "",
        Kind::Rules { .. }
            if job.prints_reverse() && Mirror::of_flip(&job.settings) == Mirror::Down =>
        {
            "Staple along the top."
        }
        Kind::Rules { .. } => "Staple down the left side.",
        Kind::Board { .. } if sheets.iter().all(|sheet| sheet.part.is_none()) => {
            "Cut at the corner marks."
        }
        Kind::Board { overlap } if overlap <= 0.0 => {
            "Cut each part along its solid lines, and tape the parts edge to edge as the \
             diagram shows."
        }
        Kind::Board { .. } => {
            "Cut each part along its solid lines, and glue it over its neighbours up to their \
             dotted lines, starting from A1."
        }
        Kind::Standees { .. } => {
            "Cut out each strip, fold it between the heads and glue the two sides together, \
             then spread the feet and stick them to a coin or a scrap of card."
        }
        Kind::Dice { stickers: true } => {
            "Cut out the faces and stick each six on a blank die, with the first opposite the \
             sixth and the second opposite the fifth."
        }
        Kind::Box(_) => "Score the dashed lines, cut along the solid ones, and fold back.",
        Kind::Dividers(_) if folded => {
            "Fold each page back along the dashed line, glue it, and cut along the outlines."
        }
        Kind::Dividers(_) => "Cut from the front, along the outlines.",
        Kind::Dice { .. } => {
            "Cut along the solid lines, fold back along the dashed ones, and glue the tabs inside."
        }
        _ => match (set.shape, folded) {
            (Shape::Square, false) => "Cut from the front, between the marks in the margins.",
            (Shape::Square, true) => {
                "Fold each page back along the dashed line, glue it, and cut between the marks."
            }
            (_, false) => "Cut from the front, just inside the outlines.",
            (_, true) => {
                "Fold each page back along the dashed line, glue it, and cut just inside the \
                 outlines."
            }
        },
    }
}
