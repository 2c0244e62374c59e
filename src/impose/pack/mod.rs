//! Sets that share sheets.
//!
//! Pieces of one size run on from set to set. Those of different sizes lie in blocks, each with
//! its own bleed and marks, and lines between the blocks show how the sheet comes apart.

mod parting;
mod plan;

use self::parting::Parting;
use self::plan::{Block, PlannedSheet};
use super::batch::Batch;
use super::cutout::Item;
use super::layout::{self, SheetLayout, quarter_turn};
use super::print_job::PrintJob;
use super::sheet::Sheet;
use super::stroke::{Stroke, segments};
use crate::base::geometry::{Rect, Transform};
use crate::base::problem::Problem;
use crate::base::units::Size;
use crate::model::print::Backs;

/// From a crop mark to the line between two blocks.
const MARK_CLEARANCE: f32 = 0.45;
const KEY: &[(Stroke, &str)] = &[(Stroke::Parting, "cut apart")];

/// Sheets, and the sets that are on them and on no others.
pub(super) struct Shared {
    /// In the order in which the sets were given.
    pub sets: Vec<usize>,
    pub sheets: Vec<Sheet>,
}

/// Lays out sets whose backs are printed in the same way, each given with a number of its own.
pub(super) fn share(sets: Vec<(usize, Batch)>) -> Result<Vec<Shared>, Problem> {
    let mut batches: Vec<Batch> = Vec::new();
    let mut members: Vec<Vec<usize>> = Vec::new();
    for (set, batch) in sets {
        if let Some(like) = batches.iter().position(|other| other.is_like(&batch)) {
            batches[like].absorb(batch);
            members[like].push(set);
        } else {
            batches.push(batch);
            members.push(vec![set]);
        }
    }
    let plan = mixed(&batches)?.unwrap_or_default();
    let mut shared = Vec::new();
    for group in groups(batches.len(), &plan) {
        let sheets = match group[..] {
            [alone] => batches[alone].sheets()?,
            _ => draw(&batches, &group, &plan)?,
        };
        let sets = group.iter().flat_map(|batch| &members[*batch]);
        let mut sets: Vec<usize> = sets.copied().collect();
        sets.sort_unstable();
        shared.push(Shared { sets, sheets });
    }
    Ok(shared)
}

/// A plan in which batches share sheets, if that saves any.
fn mixed(batches: &[Batch]) -> Result<Option<Vec<PlannedSheet>>, Problem> {
    // Backs need the most room.
    let jobs = batches.iter().map(|batch| batch.job);
    let job = jobs.min_by_key(|job| job.backs == Backs::None);
    // Only a sheet with one lattice has slots to count.
    let Some(job) = job.filter(|job| batches.len() > 1 && job.settings.skip.count() == 0) else {
        return Ok(None);
    };
    let mut apart = 0;
    for batch in batches {
        let items = batch.items.len();
        apart += items.div_ceil(batch.layout(items)?.lattice.capacity());
    }
    let areas = layout::areas(&job, true).concat();
    Ok(plan::best(batches, &areas, apart))
}

/// The batches that are joined by the sheets which they share.
fn groups(batches: usize, plan: &[PlannedSheet]) -> Vec<Vec<usize>> {
    let mut leaders = Vec::from_iter(0..batches);
    for pair in plan.iter().flat_map(|sheet| sheet.blocks.windows(2)) {
        let one = leaders[pair[0].batch];
        let other = leaders[pair[1].batch];
        for leader in leaders.iter_mut().filter(|it| **it == one.max(other)) {
            *leader = one.min(other);
        }
    }
    let led_by = |leader| Vec::from_iter((0..batches).filter(|batch| leaders[*batch] == leader));
    let groups = (0..batches).map(led_by);
    groups.filter(|group| !group.is_empty()).collect()
}

/// The planned sheets of one group.
fn draw(batches: &[Batch], group: &[usize], plan: &[PlannedSheet]) -> Result<Vec<Sheet>, Problem> {
    let own = |sheet: &&PlannedSheet| group.contains(&sheet.blocks[0].batch);
    let plan: Vec<&PlannedSheet> = plan.iter().filter(own).collect();
    // A batch's sheets that nothing shares are all cut at the same places.
    let mut layouts = Vec::new();
    for (index, batch) in batches.iter().enumerate() {
        let alone = plan.iter().filter_map(|sheet| count_if_only(sheet, index));
        layouts.push(alone.max().map(|most| batch.layout(most)).transpose()?);
    }
    let mut unplaced: Vec<&[Item]> = batches.iter().map(|batch| &batch.items[..]).collect();
    let mut sheets = Vec::new();
    for planned in plan {
        let first = planned.blocks[0].batch;
        if let Some((count, layout)) = count_if_only(planned, first).zip(layouts[first].as_ref()) {
            let items = take(&mut unplaced[first], count);
            let open = Vec::from_iter(0..layout.lattice.capacity());
            sheets.push(batches[first].sheet(layout, &open, items, unplaced[first].is_empty()));
        } else {
            sheets.extend(shared_sheet(batches, planned, &mut unplaced));
        }
    }
    Ok(sheets)
}

/// How many pieces of that batch the sheet has, if it has no others.
fn count_if_only(sheet: &PlannedSheet, batch: usize) -> Option<usize> {
    let counts = sheet.blocks.iter();
    let counts = counts.map(|block| (block.batch == batch).then_some(block.count));
    counts.sum()
}

fn take<'i, 'a>(items: &mut &'i [Item<'a>], count: usize) -> &'i [Item<'a>] {
    items.split_off(..count).unwrap_or_default()
}

fn shared_sheet<'a>(
    batches: &[Batch<'a>],
    planned: &PlannedSheet,
    unplaced: &mut [&[Item<'a>]],
) -> Option<Sheet> {
    let job: &PrintJob = &batches[planned.blocks[0].batch].job;
    let area = &planned.area;
    let start = area.bounds;
    let far = |edge: fn(&Rect) -> f32| {
        let edges = planned.blocks.iter().map(|block| edge(&block.bounds));
        edges.fold(0.0, f32::max)
    };
    let whole = Size::new(far(Rect::right) - start.x(), far(Rect::bottom) - start.y());
    let corner = area.corner_for(whole, job.paper());
    let shift = Transform::from_translate(corner.x - start.x(), corner.y - start.y());
    let moved = |block: &Block| block.bounds.transform(shift);
    let blocks: Vec<Rect> = planned.blocks.iter().map(moved).collect::<Option<_>>()?;

    let bleed_bounds = area.bleed_bounds;
    let mark_bounds = area.mark_bounds(&job.settings)?;
    let parting = Parting::of(&blocks, planned.gutter, bleed_bounds);
    let mut sheet = Sheet::new(job);
    if !job.is_machine_cut() {
        let within = |[left, top, right, bottom]: [f32; 4]| {
            [
                left.max(mark_bounds.left()),
                top.max(mark_bounds.top()),
                right.min(mark_bounds.right()),
                bottom.min(mark_bounds.bottom()),
            ]
        };
        let lines = segments(parting.lines.iter().copied().map(within));
        sheet
            .front
            .draw(Stroke::Parting, lines, Transform::identity());
        sheet.explain(KEY);
        sheet.is_parted = true;
    }
    for ((block, bounds), cell) in planned.blocks.iter().zip(blocks).zip(parting.cells) {
        let batch = &batches[block.batch];
        let to_page = quarter_turn(block.lattice.extent_of(block.count), block.turned)
            .post_translate(bounds.x(), bounds.y());
        let for_marks = cell.inset(MARK_CLEARANCE, MARK_CLEARANCE)?;
        let limits = [cell, for_marks.intersect(&mark_bounds)?];
        let layout = SheetLayout::at(block.lattice, to_page, *area, limits)?;
        let items = take(&mut unplaced[block.batch], block.count);
        let open = Vec::from_iter(0..block.lattice.rounded_up(block.count));
        let slots = batch.slots(&open, items, unplaced[block.batch].is_empty());
        batch.draw(&mut sheet, &layout, &slots);
    }
    sheet.fold_in_half(area.fold, &job.settings);
    Some(sheet)
}
