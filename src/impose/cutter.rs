//! Where a cutting machine can work, and the marks by which it finds the print.

use super::paper::inside;
use super::print_job::PrintJob;
use super::sheet::SheetSide;
use super::stroke::{BLACK, rectangle};
use crate::base::geometry::{Point, Rect, Transform, polygon};
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::base::units::Size;
use crate::model::finishing::Cutter;
use crate::model::print::{Backs, Settings};

/// From the paper's edge to the middle of a Silhouette's marks, at the least.
const INSET: f32 = 10.0;
/// The length of a mark's arms, and the side of the square that stays clear inside each mark.
pub(super) const ARM: f32 = 20.0;
pub(super) const THICKNESS: f32 = 0.5;
const SQUARE: f32 = 5.0;

/// Refuses what the machine cannot cut at any size.
pub(super) fn admit(job: &PrintJob) -> Result<(), Problem> {
    let settings = &job.settings;
    if job.is_machine_cut() && job.backs != Backs::None && settings.backs == Backs::Fold {
        let problem = Problem::error(Code::BadValue, "a machine cannot cut a folded sheet");
        return Err(problem.help(hint![
            "print the backs on the other side with ",
            Advice::option_with("backs", "separate"),
            ", or cut by hand with ",
            Advice::option_with("cutter", "none")
        ]));
    }
    if settings.cutter == Cutter::Cricut && print_then_cut_area(job.paper()).is_none() {
        let paper = settings.paper;
        let message = format!("a Cricut's Print Then Cut area is not known for {paper} paper");
        return Err(Problem::error(Code::BadValue, message).help(hint![
            "choose Letter, A4 or Tabloid with ",
            Advice::option("paper")
        ]));
    }
    Ok(())
}

/// The largest Print Then Cut area on that paper, lying as the paper does, if it is known.
fn print_then_cut_area(paper: Size) -> Option<Size> {
    const AREAS: [(Size, Size); 3] = [
        (Size::new(215.9, 279.4), Size::new(188.97, 252.47)),
        (Size::new(210.0, 297.0), Size::new(182.88, 269.74)),
        (Size::new(279.4, 431.8), Size::new(252.47, 404.87)),
    ];
    AREAS
        .into_iter()
        .flat_map(|(sheet, area)| [(sheet, area), (sheet.turned(), area.turned())])
        .find(|(sheet, _)| (sheet.width - paper.width).hypot(sheet.height - paper.height) < 1.0)
        .map(|(_, area)| area)
}

/// The marks move in if the printer cannot reach them.
pub(super) fn inset(settings: &Settings) -> f32 {
    INSET.max((settings.margin.unwrap_or(0.0) + THICKNESS / 2.0).ceil())
}

/// Outside this, nothing is printed. `None` if no machine cuts the sheet, or the paper is too
/// small.
pub(super) fn frame(settings: &Settings) -> Option<Rect> {
    let paper = settings.paper.0;
    match settings.cutter {
        Cutter::None => None,
        Cutter::Silhouette => inside(paper, inset(settings), inset(settings)),
        Cutter::Cricut => {
            let area = print_then_cut_area(paper)?;
            let margin = |spare: f32| (spare / 2.0).max(settings.margin.unwrap_or(0.0));
            inside(
                paper,
                margin(paper.width - area.width),
                margin(paper.height - area.height),
            )
        }
    }
}

/// The largest rectangles that may be printed on. Each has the page's middle for its own.
pub(super) fn rooms(settings: &Settings) -> Vec<Rect> {
    let Some(frame) = frame(settings) else {
        return Vec::new();
    };
    if settings.cutter != Cutter::Silhouette {
        return vec![frame];
    }
    let between_marks = [frame.inset(0.0, ARM), frame.inset(ARM, 0.0)];
    between_marks.into_iter().flatten().collect()
}

/// From each of a Silhouette's marks, with its arms along x and y, to the page. The square is
/// first.
fn corners(settings: &Settings) -> Vec<Transform> {
    let Some(frame) = frame(settings).filter(|_| settings.cutter == Cutter::Silhouette) else {
        return Vec::new();
    };
    vec![
        Transform::from_translate(frame.left(), frame.top()),
        Transform::from_row(-1.0, 0.0, 0.0, 1.0, frame.right(), frame.top()),
        Transform::from_row(1.0, 0.0, 0.0, -1.0, frame.left(), frame.bottom()),
    ]
}

/// Where the machine looks for its marks, and must find nothing else.
pub(super) fn clear_zones(settings: &Settings) -> Vec<Rect> {
    let zone = |corner| Rect::from_xywh(0.0, 0.0, ARM, ARM)?.transform(corner);
    corners(settings).into_iter().filter_map(zone).collect()
}

/// A Cricut's own program prints its marks, so it gets none here.
pub(super) fn register(front: &mut SheetSide, settings: &Settings) {
    let half = THICKNESS / 2.0;
    let angle = [
        (-half, -half),
        (ARM, -half),
        (ARM, half),
        (half, half),
        (half, ARM),
        (-half, ARM),
    ];
    for (index, corner) in corners(settings).into_iter().enumerate() {
        let mark = match index {
            0 => rectangle(0.0, 0.0, Size::new(SQUARE, SQUARE)),
            _ => polygon(&angle.map(|(x, y)| Point::from_xy(x, y))),
        };
        front.fill(BLACK, mark, corner);
    }
}
