//! Chooses the arrangement that takes the fewest sheets, and puts it on the page.

use super::lattice::Lattice;
use super::paper::{MARK_MARGIN, Mirror, inside};
use super::print_job::PrintJob;
use crate::base::geometry::{BLEED, Rect, Transform};
use crate::base::units::Size;
use crate::model::game::Kind;
use crate::model::print::Backs;

/// A margin that takes bleed and a label, well inside what any printer reaches.
const LABEL_MARGIN: f32 = 11.5;
/// From the pieces to a fold: room for crop marks, for bleed alone, or just for the fold's own
/// line.
const GUTTERS: [f32; 3] = [7.0, BLEED, 0.5];

/// A block of pieces on the page. Within the block every piece is upright.
pub(super) struct SheetLayout {
    pub lattice: Lattice,
    /// From the block to the page.
    pub to_page: Transform,
    /// How far bleed may go, in the block's coordinates: to the edge of the paper or the fold.
    pub bleed_bounds: Rect,
    /// The same for marks.
    pub mark_bounds: Rect,
    pub fold: Option<Mirror>,
    leaves_room_for_label: bool,
}

/// A part of the page that a block may fill.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub bounds: Rect,
    fold: Option<Mirror>,
}

impl SheetLayout {
    /// The first that takes the fewest sheets, and leaves room for a label if one of those does.
    ///
    /// `lattices` gives the ways to fill a room at a gap. `gaps` are tried unless the user has
    /// chosen one.
    pub fn best(
        job: &PrintJob,
        pieces: usize,
        gaps: &[f32],
        lattices: impl Fn(f32, Size) -> Vec<Lattice>,
    ) -> Option<Self> {
        let mut layouts = Vec::new();
        for &gap in if job.settings.gap.is_some() {
            job.settings.gap.as_slice()
        } else {
            gaps
        } {
            for areas in areas(job) {
                for (turned, area) in [false, true]
                    .into_iter()
                    .flat_map(|turned| areas.iter().map(move |a| (turned, a)))
                {
                    let room = if turned {
                        size_of(area.bounds).turned()
                    } else {
                        size_of(area.bounds)
                    };
                    let placed = |lattice| Self::new(lattice, turned, area, job.paper());
                    layouts.extend(lattices(gap, room).into_iter().filter_map(placed));
                }
            }
        }
        layouts
            .into_iter()
            .min_by_key(|layout| (layout.sheets_for(pieces), !layout.leaves_room_for_label))
    }

    /// Centres the block, or sets it against the fold.
    fn new(lattice: Lattice, turned: bool, area: &Area, paper: Size) -> Option<Self> {
        let block = if turned {
            lattice.extent().turned()
        } else {
            lattice.extent()
        };
        let mut left = (paper.width - block.width) / 2.0;
        let mut top = (paper.height - block.height) / 2.0;
        match area.fold {
            Some(Mirror::Across) => left = area.bounds.right() - block.width,
            Some(Mirror::Down) => top = area.bounds.bottom() - block.height,
            None => {}
        }
        let to_page = quarter_turn(lattice.extent(), turned).post_translate(left, top);
        let bounds = |margin| {
            before_fold(inside(paper, margin, margin)?, area.fold, 0.0)?
                .transform(to_page.invert()?)
        };
        Some(Self {
            lattice,
            to_page,
            bleed_bounds: bounds(0.0)?,
            mark_bounds: bounds(MARK_MARGIN)?,
            fold: area.fold,
            leaves_room_for_label: left.max(top) > LABEL_MARGIN - 0.1,
        })
    }

    pub fn sheets_for(&self, pieces: usize) -> usize {
        pieces.div_ceil(self.lattice.capacity())
    }

    /// From a piece's box to the page.
    pub fn piece_to_page(&self, index: usize) -> Transform {
        let corner = self.lattice.corner(index);
        self.to_page.pre_translate(corner.x, corner.y)
    }
}

/// Where a block may go, in groups of which the earlier are better.
pub(super) fn areas(job: &PrintJob) -> Vec<Vec<Area>> {
    // Cards fill the sheet, so that every deck of one size is cut at the same places. Other pieces
    // keep clear of the edges if that costs no paper.
    let first = if matches!(job.set.kind, Kind::Deck) {
        (0.0, 0.0)
    } else {
        (LABEL_MARGIN, LABEL_MARGIN)
    };
    let margins = [first, (0.0, LABEL_MARGIN), (LABEL_MARGIN, 0.0), (0.0, 0.0)];
    let wholes = margins.map(|(across, down)| {
        let printable = job.printable()?;
        inside(
            job.paper(),
            printable.left().max(across),
            printable.top().max(down),
        )
    });
    let group = |folds: &[Option<Mirror>], gutter: f32| {
        let pairs = wholes
            .iter()
            .flatten()
            .flat_map(|whole| folds.iter().map(move |fold| (*whole, *fold)));
        pairs
            .filter_map(|(whole, fold)| {
                Some(Area {
                    bounds: before_fold(whole, fold, gutter)?,
                    fold,
                })
            })
            .collect()
    };
    if job.backs == Backs::Fold {
        return GUTTERS
            .map(|gutter| group(&[Some(Mirror::Across), Some(Mirror::Down)], gutter))
            .into();
    }
    vec![group(&[None], 0.0)]
}

/// The left or top half of `whole`, which stops `gutter` short of the fold.
fn before_fold(whole: Rect, fold: Option<Mirror>, gutter: f32) -> Option<Rect> {
    match fold {
        Some(Mirror::Across) => Rect::from_xywh(
            whole.x(),
            whole.y(),
            whole.width() / 2.0 - gutter,
            whole.height(),
        ),
        Some(Mirror::Down) => Rect::from_xywh(
            whole.x(),
            whole.y(),
            whole.width(),
            whole.height() / 2.0 - gutter,
        ),
        None => Some(whole),
    }
}

/// If `turned`, turns a box clockwise and leaves its top left corner at the origin.
pub(super) fn quarter_turn(size: Size, turned: bool) -> Transform {
    if turned {
        Transform::from_row(0.0, 1.0, -1.0, 0.0, size.height, 0.0)
    } else {
        Transform::identity()
    }
}

pub(super) fn size_of(rect: Rect) -> Size {
    Size::new(rect.width(), rect.height())
}
