//! Takes each set to the code that lays out its kind, alone or with others.

use super::advice::Stock;
use super::batch::Batch;
use super::cut_lines::CutLayouts;
use super::order::{Imposed, ImposedSet, Imposition, Order};
use super::print_job::PrintJob;
use super::run::{self, Owner};
use super::sheet::Sheet;
use super::{advice, board, booklet, cutter, oversize, pack, pages};
use crate::base::problem::Problem;
use crate::model::finishing::Skipped;
use crate::model::game::Kind;
use crate::model::print::{Backs, Settings};

/// A set, and how it is printed.
#[derive(Clone, Copy)]
struct Member<'a> {
    order: &'a Order<'a>,
    job: PrintJob<'a>,
    /// What placements call its first piece.
    first_piece: usize,
}

/// Sheets, with the sets that are on them.
type Stack<'a> = (Vec<Member<'a>>, Vec<Sheet>);

fn settings_for(orders: &[Order], settings: &Settings) -> Settings {
    let mut settings = *settings;
    let has_backs = |order: &Order| PrintJob::new(order.set, &settings).backs != Backs::None;
    if settings.pack && !orders.iter().any(has_backs) {
        // No blank pages are needed to keep sets in step.
        settings.backs = Backs::None;
    }
    settings
}

/// What [`impose_all`] would refuse, which is found without finishing any page.
pub(crate) fn refusals(orders: &[Order], settings: &Settings) -> Vec<(usize, Problem)> {
    let settings = settings_for(orders, settings);
    let refusal = |order: &Order| Some((order.index, Member::new(order, &settings).refusal()?));
    orders.iter().filter_map(refusal).collect()
}

/// Lays out every order. Sets that may share sheets come before those that cannot.
pub(crate) fn impose_all(game_title: &str, orders: &[Order], settings: &Settings) -> Imposition {
    let settings = settings_for(orders, settings);
    let mut imposition = Imposition::default();
    let mut stacks = Vec::new();
    for order in orders {
        let member = Member::new(order, &settings);
        match member.sheets() {
            Ok(sheets) => stacks.push((vec![member], sheets)),
            Err(problem) => imposition.refused.push((order.index, problem)),
        }
    }
    if settings.pack {
        let apart = paper_for(&stacks);
        stacks = packed(stacks);
        imposition.saved = apart - paper_for(&stacks);
    }
    let mut layouts = CutLayouts::default();
    for stack in stacks {
        if !settings.combine {
            layouts = CutLayouts::default();
        }
        imposition
            .laid
            .push(finish(game_title, stack, &mut layouts));
    }
    imposition
}

impl<'a> Member<'a> {
    fn new(order: &'a Order, settings: &Settings) -> Self {
        let set = order.set;
        let mut job = PrintJob::new(set, settings);
        // A piece that is too large for half a page has its back on a page of its own, as a board
        // has.
        if job.backs == Backs::Fold && !oversize::fits(&job, set.size) {
            job.backs = Backs::Separate;
        }
        Self {
            order,
            job,
            first_piece: 0,
        }
    }

    fn sheets(&self) -> Result<Vec<Sheet>, Problem> {
        cutter::admit(&self.job)?;
        match self.job.set.kind {
            _ if self.job.set.copies() == 0 => Ok(Vec::new()),
            Kind::Board { overlap } => board::sheets(&self.job, overlap, self.order.letters),
            Kind::Box(_) => {
                // A box fills its sheet, which leaves no slots to skip.
                let mut whole = *self;
                whole.job.settings.skip = Skipped::default();
                whole.batch().sheets()
            }
            Kind::Rules { ref makeup, .. } => booklet::sheets(&self.job, makeup),
            _ => self.batch().sheets(),
        }
    }

    /// Why [`Self::sheets`] would fail. A deck may have many, and they need not be drawn to tell.
    fn refusal(&self) -> Option<Problem> {
        match self.job.set.kind {
            Kind::Deck if self.job.set.copies() > 0 => {
                let admitted = cutter::admit(&self.job).and_then(|()| self.batch().admit());
                admitted.err()
            }
            _ => self.sheets().err(),
        }
    }

    fn batch(&self) -> Batch<'a> {
        Batch::new(self.job, self.order, self.first_piece)
    }
}

fn paper_for(stacks: &[Stack]) -> usize {
    let paper = |(members, sheets): &Stack| members[0].job.paper_for(sheets.len());
    stacks.iter().map(paper).sum()
}

/// `stacks` have one set each.
fn packed(stacks: Vec<Stack>) -> Vec<Stack> {
    let mut pools: Vec<(_, Vec<Stack>)> = Vec::new();
    let mut apart = Vec::new();
    for stack in stacks {
        let job = stack.0[0].job;
        if !can_share(&job, &stack.1) {
            apart.push(stack);
            continue;
        }
        // A sheet that is folded, or glued to another, has no place for what must stay thin.
        let backs = (job.settings.backs == Backs::Fold).then_some(job.backs);
        let kind = (Stock::of(job.set), backs);
        match pools.iter_mut().find(|(other, _)| *other == kind) {
            Some((_, pool)) => pool.push(stack),
            None => pools.push((kind, vec![stack])),
        }
    }
    let mut packed = Vec::new();
    for (_, pool) in pools {
        let shared = shared(&pool).filter(|shared| paper_for(shared) <= paper_for(&pool));
        packed.extend(shared.unwrap_or(pool));
    }
    packed.extend(apart);
    packed
}

fn can_share(job: &PrintJob, sheets: &[Sheet]) -> bool {
    match job.set.kind {
        Kind::Rules { .. } => false,
        // A board is cut by hand, and has no slots.
        Kind::Board { .. } if job.is_left_to_hand || job.settings.skip.count() > 0 => false,
        Kind::Box(_) if job.settings.skip.count() > 0 => false,
        _ => sheets.first().is_some_and(|sheet| sheet.part.is_none()),
    }
}

/// `None` if there is nothing to share with, or if together the sets would pass a limit that each
/// keeps to alone.
fn shared<'a>(pool: &[Stack<'a>]) -> Option<Vec<Stack<'a>>> {
    let mut members: Vec<Member> = pool.iter().map(|(members, _)| members[0]).collect();
    if members.len() < 2 {
        return None;
    }
    let mut pieces = 0;
    for member in &mut members {
        member.first_piece = pieces;
        pieces += member.job.set.pieces.len();
    }
    let batches = members.iter().map(Member::batch).enumerate().collect();
    let stack = |shared: pack::Shared| {
        let own = shared.sets.iter().map(|set| members[*set]);
        (own.collect(), shared.sheets)
    };
    Some(pack::share(batches).ok()?.into_iter().map(stack).collect())
}

fn finish(game_title: &str, (members, mut sheets): Stack, layouts: &mut CutLayouts) -> Imposed {
    let with_backs = members.iter().find(|it| it.job.backs != Backs::None);
    let job = with_backs.unwrap_or(&members[0]).job;
    let set = |member: &Member| ImposedSet {
        index: member.order.index,
        first_piece: member.first_piece,
        advice: advice::advice(&member.job, &sheets),
    };
    let sets = members.iter().map(set).collect();
    let owners = members.iter().map(|member| Owner {
        index: member.order.index,
        job: &member.job,
        pieces: member.first_piece..member.first_piece + member.job.set.pieces.len(),
    });
    let runs = run::runs(&job, &Vec::from_iter(owners), &sheets);
    let lines = sheets.iter_mut().filter_map(|sheet| sheet.cut_lines.take());
    let cut_lines: Vec<_> = lines.map(|lines| layouts.numbered(lines)).collect();
    Imposed {
        sets,
        runs,
        sheets: job.paper_for(sheets.len()),
        two_sided: job.is_duplex(),
        pages: pages::in_order(&job, game_title, sheets, &cut_lines),
        cut_lines,
    }
}
