//! Chooses the arrangement that takes the fewest sheets, and puts it on the page.

use super::cutter;
use super::lattice::Lattice;
use super::paper::{self, MARGIN, Mirror, inside};
use super::print_job::PrintJob;
use crate::base::geometry::{BLEED, Point, Rect, Transform};
use crate::base::units::Size;
use crate::model::finishing::Skipped;
use crate::model::game::Kind;
use crate::model::print::{Backs, Settings};

/// A margin that takes bleed and a label, well inside what any printer reaches.
const LABEL_MARGIN: f32 = 11.5;
/// From the pieces to a fold: room for crop marks, for bleed alone, or just for the fold's own
/// line.
const GUTTERS: [f32; 3] = [7.0, BLEED, 0.5];
/// From the pieces to the edge of a machine's area: all their bleed, or as little as will do.
const MACHINE_BLEEDS: [f32; 2] = [BLEED, 1.0];

/// A block of pieces on the page. Within the block every piece is upright.
pub(super) struct SheetLayout {
    pub lattice: Lattice,
    /// From the block to the page.
    pub to_page: Transform,
    /// How far bleed may go, in the block's coordinates: to the edge of the paper, the fold or
    /// another block.
    pub bleed_bounds: Rect,
    /// The same for marks.
    pub mark_bounds: Rect,
    pub area: Area,
    leaves_room_for_label: bool,
}

/// A part of the page that a block may fill.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub bounds: Rect,
    pub bleed_bounds: Rect,
    pub fold: Option<Mirror>,
}

impl Area {
    /// The top left corner of a block that is centred, or set against the fold.
    pub fn corner_for(&self, block: Size, paper: Size) -> Point {
        let mut left = (paper.width - block.width) / 2.0;
        let mut top = (paper.height - block.height) / 2.0;
        match self.fold {
            Some(Mirror::Across) => left = self.bounds.right() - block.width,
            Some(Mirror::Down) => top = self.bounds.bottom() - block.height,
            None => {}
        }
        Point::from_xy(left, top)
    }

    pub fn mark_bounds(&self, settings: &Settings) -> Option<Rect> {
        before_fold(paper::mark_bounds(settings)?, self.fold, 0.0)
    }
}

impl SheetLayout {
    /// Every way to fill a sheet, the best first. `lattices` gives the ways to fill a room at a
    /// gap.
    pub fn all(
        job: &PrintJob,
        gaps: &[f32],
        lattices: impl Fn(f32, Size) -> Vec<Lattice>,
    ) -> Vec<Self> {
        // Cards fill the sheet, so that every deck of one size is cut at the same places. Other
        // pieces keep clear of the edges if that costs no paper.
        let groups = areas(job, !matches!(job.set.kind, Kind::Deck));
        let mut layouts = Vec::new();
        for &gap in gaps {
            for areas in &groups {
                for (turned, area) in [false, true]
                    .into_iter()
                    .flat_map(|turned| areas.iter().map(move |area| (turned, *area)))
                {
                    let room = if turned {
                        Size::of_rect(area.bounds).turned()
                    } else {
                        Size::of_rect(area.bounds)
                    };
                    let placed = |lattice: Lattice| {
                        Self::new(lattice, lattice.extent(), turned, area, &job.settings)
                    };
                    layouts.extend(lattices(gap, room).into_iter().filter_map(placed));
                }
            }
        }
        layouts
    }

    /// The first that takes the fewest sheets, and leaves room for a label if one of those does.
    /// `None` if none has the slots to skip, and one more.
    pub fn best(layouts: Vec<Self>, pieces: usize, skipped: &Skipped) -> Option<Self> {
        let least = skipped.last().max(skipped.count() + 1);
        layouts
            .into_iter()
            .filter(|layout| layout.lattice.capacity() >= least)
            .min_by_key(|layout| {
                let open = layout.lattice.capacity() - skipped.count();
                (pieces.div_ceil(open), !layout.leaves_room_for_label)
            })
    }

    /// Places the first `extent` of the lattice as `area` has it.
    fn new(
        lattice: Lattice,
        extent: Size,
        turned: bool,
        area: Area,
        settings: &Settings,
    ) -> Option<Self> {
        let block = if turned { extent.turned() } else { extent };
        let corner = area.corner_for(block, settings.paper.0);
        let to_page = quarter_turn(extent, turned).post_translate(corner.x, corner.y);
        let limits = [area.bleed_bounds, area.mark_bounds(settings)?];
        Some(Self {
            leaves_room_for_label: corner.x.max(corner.y) > label_margin(settings) - 0.1,
            ..Self::at(lattice, to_page, area, limits)?
        })
    }

    /// A block whose bleed, and whose marks, keep within those parts of the page.
    pub fn at(
        lattice: Lattice,
        to_page: Transform,
        area: Area,
        [bleed, marks]: [Rect; 2],
    ) -> Option<Self> {
        let to_block = to_page.invert()?;
        Some(Self {
            lattice,
            to_page,
            bleed_bounds: bleed.transform(to_block)?,
            mark_bounds: marks.transform(to_block)?,
            area,
            leaves_room_for_label: false,
        })
    }

    /// The same, moved so that its first `used` pieces are in the middle of the page.
    pub fn centred_on(&self, used: usize, settings: &Settings) -> Option<Self> {
        let extent = self.lattice.extent_of(used);
        let turned = self.to_page.has_skew();
        Self::new(self.lattice, extent, turned, self.area, settings)
    }

    /// The places in the lattice that are not skipped, in its own order.
    pub fn open_slots(&self, skipped: &Skipped) -> Vec<usize> {
        let mut slots = Vec::from_iter(0..self.lattice.capacity());
        if skipped.count() == 0 {
            return slots;
        }
        // A block may be turned, but the user counts along the page's rows.
        slots.sort_by_cached_key(|index| {
            let to_page = self.piece_to_page(*index);
            [to_page.ty, to_page.tx].map(|mm| (mm * 100.0).round() as i32)
        });
        let open = slots.into_iter().zip(1..);
        let open = open.filter(|(_, number)| !skipped.contains(*number));
        let mut open: Vec<usize> = open.map(|(index, _)| index).collect();
        open.sort_unstable();
        open
    }

    /// From a place on the front to the place behind it, once the sheet is turned over or folded.
    pub fn flip(&self, settings: &Settings) -> Transform {
        let mirror = self.area.fold.unwrap_or(Mirror::of_flip(settings));
        mirror.within(settings.paper.0)
    }

    /// From a piece's box to the page.
    pub fn piece_to_page(&self, index: usize) -> Transform {
        let corner = self.lattice.corner(index);
        self.to_page.pre_translate(corner.x, corner.y)
    }
}

fn label_margin(settings: &Settings) -> f32 {
    LABEL_MARGIN + settings.margin.map_or(0.0, |mm| (mm - MARGIN).max(0.0))
}

/// Where a block may go, in groups of which the earlier are better.
pub(super) fn areas(job: &PrintJob, prefers_labels: bool) -> Vec<Vec<Area>> {
    if job.is_machine_cut() {
        return MACHINE_BLEEDS.map(|bleed| machine_areas(job, bleed)).into();
    }
    let label = label_margin(&job.settings);
    let first = if prefers_labels { label } else { 0.0 };
    let margins = [(first, first), (0.0, label), (label, 0.0), (0.0, 0.0)];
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
                    bleed_bounds: before_fold(paper::bleed_bounds(&job.settings)?, fold, 0.0)?,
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

fn machine_areas(job: &PrintJob, bleed: f32) -> Vec<Area> {
    let area = |room: Rect| {
        Some(Area {
            bounds: room.inset(bleed, bleed)?.intersect(&job.printable()?)?,
            bleed_bounds: room,
            fold: None,
        })
    };
    let rooms = cutter::rooms(&job.settings);
    rooms.into_iter().filter_map(area).collect()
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
