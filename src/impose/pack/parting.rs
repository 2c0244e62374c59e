//! The straight cuts that take a shared sheet apart into its blocks.

use crate::base::geometry::Rect;
use crate::impose::stroke::Segment;

pub(super) struct Parting {
    /// Each runs from edge to edge of what the earlier ones leave.
    pub lines: Vec<Segment>,
    /// For each block, the piece of paper that it ends up on.
    pub cells: Vec<Rect>,
}

impl Parting {
    /// `blocks` are at least `gutter` apart, within `paper`.
    pub fn of(blocks: &[Rect], gutter: f32, paper: Rect) -> Self {
        let mut parting = Self {
            lines: Vec::new(),
            cells: vec![paper; blocks.len()],
        };
        let mut uncut = vec![(paper, Vec::from_iter(0..blocks.len()))];
        while let Some((cell, mut held)) = uncut.pop() {
            let cut = |is_across| divide(cell, blocks, &mut held, gutter, is_across);
            let Some((line, before, halves)) = [true, false].into_iter().find_map(cut) else {
                for block in held {
                    parting.cells[block] = cell;
                }
                continue;
            };
            parting.lines.push(line);
            let after = held.split_off(before);
            uncut.extend([(halves[1], after), (halves[0], held)]);
        }
        parting
    }
}

/// The first cut that passes between the blocks that `cell` holds, how many lie before it, and the
/// two halves. It leaves `held` sorted in that direction.
fn divide(
    cell: Rect,
    blocks: &[Rect],
    held: &mut [usize],
    gutter: f32,
    is_across: bool,
) -> Option<(Segment, usize, [Rect; 2])> {
    let span = |block: usize| match blocks[block] {
        block if is_across => (block.top(), block.bottom()),
        block => (block.left(), block.right()),
    };
    held.sort_by(|a, b| span(*a).0.total_cmp(&span(*b).0));
    let mut end = f32::MIN;
    let (before, at) = (1..held.len()).find_map(|next| {
        end = end.max(span(held[next - 1]).1);
        let start = span(held[next]).0;
        (start - end > gutter - 0.1).then_some((next, (start + end) / 2.0))
    })?;
    let line = if is_across {
        [cell.left(), at, cell.right(), at]
    } else {
        [at, cell.top(), at, cell.bottom()]
    };
    let first = Rect::from_ltrb(cell.left(), cell.top(), line[2], line[3])?;
    let second = Rect::from_ltrb(line[0], line[1], cell.right(), cell.bottom())?;
    Some((line, before, [first, second]))
}
