//! What to tell whoever prints a set, cuts it and assembles it.

use super::carton::Nets;
use super::cutter;
use super::paper::Mirror;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use crate::base::geometry::Shape;
use crate::model::carton::{BoxStyle, Carton};
use crate::model::finishing::Cutter;
use crate::model::game::Kind;
use crate::model::print::Backs;

pub(super) fn advice(job: &PrintJob, sheets: &[Sheet]) -> [String; 3] {
    let is_parted = |sheet: &Sheet| sheet.is_parted && sheet.titles.contains(&job.set.title);
    let first = match job.settings.cutter {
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
        Cutter::None if !sheets.iter().any(is_parted) => String::new(),
        Cutter::None if job.backs == Backs::Fold => {
            "Once a shared sheet is glued, cut it apart along its thick grey lines, starting \
             with one that crosses it."
                .into()
        }
        Cutter::None => "Cut each shared sheet apart along its thick grey lines first, starting \
                         with one that crosses the whole sheet."
            .into(),
    };
    let last = if job.is_machine_cut() {
        after_machine(job)
    } else {
        making(job, sheets)
    };
    let last = match job.set.kind {
        Kind::Board { .. } if job.is_left_to_hand => format!("A board is cut by hand. {last}"),
        Kind::Box(carton) => format!("{last} {}", gluing(job, carton)),
        _ if job.set.kind.is_saddle_bound() => folding(job, sheets),
        _ => last.into(),
    };
    [printing(job).into(), first, last]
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
    let settings = &job.settings;
    match if settings.combine {
        settings.backs
    } else {
        job.backs
    } {
        Backs::LongEdge => "Print at actual size (100%) on both sides, flipping on the long edge.",
        Backs::ShortEdge => {
            "Print at actual size (100%) on both sides, flipping on the short edge."
        }
        Backs::Separate if !job.has_backs_last() => {
            "Print the odd pages at actual size (100%), turn them over on the long edge, and \
             print the even pages."
        }
        _ if job.glues_backs() => {
            "Print at actual size (100%) on one side, and glue each page marked Back behind its \
             front."
        }
        _ if job.has_backs_last() => {
            "Print the first half of the pages at actual size (100%), turn them over on the \
             long edge, and print the rest."
        }
        _ => "Print at actual size (100%) on one side.",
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
