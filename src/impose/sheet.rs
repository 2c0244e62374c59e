//! A sheet of paper while it is being laid out.

use super::cut_lines::CutLines;
use super::page::{Mark, Placement};
use super::paper::{Mirror, mark_bounds};
use super::print_job::PrintJob;
use super::stroke::{Stroke, segments};
use crate::base::geometry::{Path, Rect, Transform};
use crate::base::units::Size;
use crate::model::game::Role;
use crate::model::print::Settings;

#[derive(Default)]
pub(super) struct Sheet {
    pub front: SheetSide,
    pub back: SheetSide,
    /// The lines that need explaining, each with its meaning.
    pub key: Vec<(Stroke, &'static str)>,
    /// Which part of a board this is, such as `B2`.
    pub part: Option<String>,
    /// Those of the sets that are on it. With none, it is the job's set.
    pub titles: Vec<String>,
    /// Whether it has blocks that are cut apart first.
    pub is_parted: bool,
    /// `Some` if a machine cuts it.
    pub cut_lines: Option<CutLines>,
}

impl Sheet {
    pub fn new(job: &PrintJob) -> Self {
        Self {
            cut_lines: job.is_machine_cut().then(CutLines::default),
            ..Self::default()
        }
    }

    /// A piece's closed outline: in the cut file if a machine cuts it, and otherwise printed.
    pub fn cut(&mut self, outline: Option<Path>, to_page: Transform) {
        match &mut self.cut_lines {
            Some(lines) => lines
                .cuts
                .extend(outline.and_then(|path| path.transform(to_page))),
            None => self.front.draw(Stroke::Cut, outline, to_page),
        }
    }

    /// Folds are printed even for a machine, since not every one can score.
    pub fn fold(&mut self, stroke: Stroke, folds: Option<Path>, to_page: Transform) {
        if let Some(lines) = &mut self.cut_lines {
            let folds = folds.clone().and_then(|path| path.transform(to_page));
            lines.folds.extend(folds);
        }
        self.front.draw(stroke, folds, to_page);
    }

    /// Adds to the key the lines that it lacks.
    pub fn explain(&mut self, key: &[(Stroke, &'static str)]) {
        for entry in key {
            if !self.key.contains(entry) {
                self.key.push(*entry);
            }
        }
    }

    /// If the sheet is to be folded, moves the backs to the front and draws the fold.
    pub fn fold_in_half(&mut self, fold: Option<Mirror>, settings: &Settings) {
        let Some((fold, bounds)) = fold.zip(mark_bounds(settings)) else {
            return;
        };
        self.front.append(std::mem::take(&mut self.back));
        let Size { width, height } = settings.paper.0;
        let line = match fold {
            Mirror::Across => [width / 2.0, bounds.top(), width / 2.0, bounds.bottom()],
            Mirror::Down => [bounds.left(), height / 2.0, bounds.right(), height / 2.0],
        };
        self.front
            .draw(Stroke::FoldBack, segments([line]), Transform::identity());
        let entry = (Stroke::FoldBack, "fold back and glue, then cut");
        self.key.insert(0, entry);
    }
}

/// What is on one side.
#[derive(Clone, Default)]
pub(super) struct SheetSide {
    pub placements: Vec<Placement>,
    pub marks: Vec<Mark>,
    /// Skipped slots, which labels keep out of.
    pub kept_empty: Vec<Rect>,
}

impl SheetSide {
    pub fn draw(&mut self, stroke: Stroke, path: Option<Path>, to_page: Transform) {
        self.marks.extend(
            path.and_then(|path| path.transform(to_page))
                .into_iter()
                .flat_map(|path| stroke.marks(path)),
        );
    }

    pub fn fill(&mut self, grey: f32, path: Option<Path>, to_page: Transform) {
        self.marks.extend(
            path.and_then(|path| path.transform(to_page))
                .map(|path| Mark::Fill { path, grey }),
        );
    }

    pub fn append(&mut self, other: Self) {
        self.placements.extend(other.placements);
        self.marks.extend(other.marks);
        self.kept_empty.extend(other.kept_empty);
    }
}

/// The back of a face of that size, placed so that it is behind `front` once the page is reflected
/// by `flip`.
pub(super) fn behind(front: &Placement, size: Size, flip: Transform) -> Option<Placement> {
    // A piece is turned over from side to side, so that both faces have the same top.
    let over = Mirror::Across.within(size);
    Some(Placement {
        piece: front.piece,
        role: Role::Back,
        transform: front.transform.pre_concat(over).post_concat(flip),
        window: front.window.transform(over)?,
        outline: front
            .outline
            .clone()
            .and_then(|outline| outline.transform(over)),
    })
}
