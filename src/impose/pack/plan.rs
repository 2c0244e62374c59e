//! Finds places for blocks of pieces, so that few sheets are used.
//!
//! Larger pieces go first. A block takes the top left corner of a free rectangle, and one straight
//! cut and then another divide what is left into two more. So every sheet comes apart by cuts from
//! edge to edge. Several tactics are tried, and the first that takes the fewest sheets wins.

use std::cmp::Reverse;

use crate::base::geometry::Rect;
use crate::base::units::Size;
use crate::impose::batch::Batch;
use crate::impose::lattice::Lattice;
use crate::impose::layout::Area;

/// Between blocks that are cut by hand: room for the bleed and the crop marks of both.
const GUTTERS: [f32; 3] = [12.0, 8.0, 6.0];
/// A machine needs no marks.
const MACHINE_GUTTERS: [f32; 3] = [6.0, 4.0, 2.0];
/// Tactics times sheets times batches, at the most. A very long job tries fewer tactics.
const EFFORT: usize = 500_000;

/// Some pieces of one batch.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub batch: usize,
    pub lattice: Lattice,
    pub turned: bool,
    pub count: usize,
    /// Round those pieces, on the page.
    pub bounds: Rect,
}

pub(super) struct PlannedSheet {
    pub area: Area,
    pub blocks: Vec<Block>,
    /// The least distance between them.
    pub gutter: f32,
}

#[derive(Clone, Copy)]
struct Tactic {
    /// From 0, the widest gaps and gutters, to 2.
    tightness: usize,
    /// Whether to fill free places even if that saves this batch no sheet.
    is_eager: bool,
    /// Whether a batch's last pieces lie across the sheet, and not down it.
    lies_across: bool,
    /// Whether a row that is not full becomes a block of its own.
    parts_last_row: bool,
    /// Whether the first cut beside a block runs across the sheet.
    cuts_across: bool,
    /// Whether the longest pieces go first, and not the largest.
    is_by_length: bool,
}

/// The tidiest first.
fn tactics() -> impl Iterator<Item = Tactic> {
    (0..3 * 32).map(|number: usize| Tactic {
        tightness: number / 32,
        is_eager: number & 16 != 0,
        parts_last_row: number & 8 != 0,
        is_by_length: number & 4 != 0,
        lies_across: number & 2 == 0,
        cuts_across: (number & 1 == 0) == (number & 2 == 0),
    })
}

/// A plan that takes fewer sheets than `to_beat`, if one is found.
pub(super) fn best(batches: &[Batch], areas: &[Area], to_beat: usize) -> Option<Vec<PlannedSheet>> {
    let affordable = (EFFORT / (to_beat * batches.len()).max(1)).max(3);
    tactics()
        .step_by(tactics().count().div_ceil(affordable))
        .filter_map(|tactic| Planner::new(batches, areas, tactic).plan())
        .filter(|plan| plan.len() < to_beat)
        .min_by_key(Vec::len)
}

struct Planner<'a> {
    batches: &'a [Batch<'a>],
    areas: &'a [Area],
    tactic: Tactic,
    gutter: f32,
    sheets: Vec<PlannedSheet>,
    /// Each with its sheet.
    free: Vec<(usize, Rect)>,
}

impl<'a> Planner<'a> {
    fn new(batches: &'a [Batch<'a>], areas: &'a [Area], tactic: Tactic) -> Self {
        let by_machine = batches.iter().any(|batch| batch.job.is_machine_cut());
        let gutters = if by_machine { MACHINE_GUTTERS } else { GUTTERS };
        let chosen_gap = batches.first().and_then(|batch| batch.job.settings.gap);
        Self {
            batches,
            areas,
            tactic,
            gutter: gutters[tactic.tightness].max(chosen_gap.unwrap_or(0.0)),
            sheets: Vec::new(),
            free: Vec::new(),
        }
    }

    fn plan(mut self) -> Option<Vec<PlannedSheet>> {
        let bulk = |batch: &usize| {
            let Size { width, height } = self.batches[*batch].cutout.footprint();
            if self.tactic.is_by_length {
                width.max(height)
            } else {
                width * height
            }
        };
        let mut order: Vec<usize> = (0..self.batches.len()).collect();
        order.sort_by(|a, b| bulk(b).total_cmp(&bulk(a)));
        for batch in order {
            self.add(batch)?;
        }
        Some(self.sheets)
    }

    /// `None` if the batch fits no sheet.
    fn add(&mut self, batch: usize) -> Option<()> {
        let (area, per_sheet) = self.area_for(batch)?;
        let mut left = self.batches[batch].items.len();
        let mut spaces: Vec<_> = std::mem::take(&mut self.free)
            .into_iter()
            .map(|space| (self.capacity(batch, space.1), space))
            .collect();
        spaces.sort_by_key(|(capacity, _)| Reverse(*capacity));
        let room: usize = spaces.iter().map(|(capacity, _)| capacity).sum();
        let new_sheets = left.saturating_sub(room).div_ceil(per_sheet);
        let mut to_fit = match self.tactic.is_eager {
            true => left.min(room),
            false => left.saturating_sub(new_sheets * per_sheet),
        };
        // Pieces that one space can take whole go into the smallest such space.
        if let Some(snug) = spaces.iter().rposition(|(capacity, _)| *capacity >= to_fit) {
            spaces[..=snug].rotate_right(1);
        }
        for (capacity, (sheet, space)) in spaces {
            let count = capacity.min(to_fit);
            if count == 0 {
                self.free.push((sheet, space));
                continue;
            }
            self.fill(batch, count, sheet, space)?;
            to_fit -= count;
            left -= count;
        }
        while left > 0 {
            self.sheets.push(PlannedSheet {
                area,
                blocks: Vec::new(),
                gutter: self.gutter,
            });
            let count = left.min(per_sheet);
            self.fill(batch, count, self.sheets.len() - 1, area.bounds)?;
            left -= count;
        }
        Some(())
    }

    /// The area of a new sheet, and how many it holds. The earlier areas leave room for labels.
    fn area_for(&self, batch: usize) -> Option<(Area, usize)> {
        let areas = self.areas.iter();
        let areas = areas.map(|area| (*area, self.capacity(batch, area.bounds)));
        let areas = areas.filter(|(_, capacity)| *capacity > 0);
        if self.tactic.tightness == 0 {
            return areas.min_by_key(|(_, capacity)| Reverse(*capacity));
        }
        let extent = |area: &Area| (area.bounds.width() * area.bounds.height()) as usize;
        areas.max_by_key(|(area, capacity)| (*capacity, extent(area)))
    }

    fn lattices(&self, batch: usize, room: Size) -> Vec<Lattice> {
        let batch = &self.batches[batch];
        let gaps = batch.gaps();
        let gap = gaps[(gaps.len() - 1) * self.tactic.tightness / 2];
        batch.cutout.lattices(gap, room)
    }

    fn capacity(&self, batch: usize, space: Rect) -> usize {
        let rooms = [Size::of_rect(space), Size::of_rect(space).turned()];
        let lattices = rooms
            .into_iter()
            .flat_map(|room| self.lattices(batch, room));
        lattices
            .map(|lattice| lattice.capacity())
            .max()
            .unwrap_or(0)
    }

    /// Puts `count` pieces in `space`, which can hold them.
    fn fill(&mut self, batch: usize, count: usize, sheet: usize, space: Rect) -> Option<()> {
        let block = self.block(batch, count, space)?;
        let blocks = self.in_two(block, space);
        let (blocks, free) = blocks.unwrap_or_else(|| (vec![block], self.beside(&block, space)));
        self.sheets[sheet].blocks.extend(blocks);
        self.free
            .extend(free.into_iter().map(|space| (sheet, space)));
        Some(())
    }

    /// The full rows of `block` and its last row as two blocks, with the spaces that they leave.
    fn in_two(&self, block: Block, space: Rect) -> Option<(Vec<Block>, Vec<Rect>)> {
        let odd = block.count % block.lattice.columns;
        if !self.tactic.parts_last_row || odd == 0 || odd == block.count {
            return None;
        }
        let rows = self.block(block.batch, block.count - odd, space)?;
        let mut free = self.beside(&rows, space);
        let (index, rest) = (free.iter().enumerate())
            .find_map(|(index, space)| Some((index, self.block(block.batch, odd, *space)?)))?;
        let taken = free.remove(index);
        free.extend(self.beside(&rest, taken));
        Some((vec![rows, rest], free))
    }

    /// The block of that many that reaches least far down `space`, or least far across it.
    fn block(&self, batch: usize, count: usize, space: Rect) -> Option<Block> {
        let mut blocks = Vec::new();
        for turned in [false, true] {
            let lying = |size: Size| if turned { size.turned() } else { size };
            let holds = |lattice: &Lattice| lattice.capacity() >= count;
            let mut room = lying(Size::of_rect(space));
            // Narrower and narrower, until the pieces no longer fit.
            loop {
                let lattices = self.lattices(batch, room).into_iter().filter(holds);
                let mut narrowest = None::<f32>;
                for lattice in lattices {
                    let extent = lattice.extent_of(count);
                    let Size { width, height } = lying(extent);
                    narrowest = Some(extent.width.min(narrowest.unwrap_or(room.width)));
                    blocks.push(Block {
                        batch,
                        lattice,
                        turned,
                        count,
                        bounds: Rect::from_xywh(space.x(), space.y(), width, height)?,
                    });
                }
                let Some(narrowest) = narrowest else { break };
                room.width = narrowest - 1.0;
            }
        }
        blocks.into_iter().min_by_key(|block| {
            let sides = [block.bounds.width(), block.bounds.height()];
            let [across, down] = sides.map(|mm| mm.round() as u32);
            if self.tactic.lies_across {
                (down, across)
            } else {
                (across, down)
            }
        })
    }

    /// What is left of `space` to the right of `block`, and below it.
    fn beside(&self, block: &Block, space: Rect) -> Vec<Rect> {
        let taken = block.bounds;
        let (bottom, right) = if self.tactic.cuts_across {
            (taken.bottom(), space.right())
        } else {
            (space.bottom(), taken.right())
        };
        let gutter = self.gutter;
        let sides = [
            Rect::from_ltrb(taken.right() + gutter, space.top(), space.right(), bottom),
            Rect::from_ltrb(space.left(), taken.bottom() + gutter, right, space.bottom()),
        ];
        sides.into_iter().flatten().collect()
    }
}
