//! Deals slices out to the frames of a page, and to the columns in each.

use super::slice::{Column, Slice};
use crate::base::geometry::Rect;
use crate::base::problem::{Code, Problem};

/// Halvings of the search for the least height that takes what is left.
const BALANCING_STEPS: usize = 12;

/// How each frame is divided.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub columns: usize,
    pub gutter: f32,
    /// Above and below a quotation.
    pub padding: f32,
    /// Whether the first column is the rightmost.
    pub is_right_to_left: bool,
}

/// The slices that some columns take.
struct Deal<'a> {
    /// With the heads of tables that go on.
    columns: Vec<Vec<(&'a Slice, f32)>>,
    taken: usize,
    /// Whether they are all that belong in these columns.
    is_whole: bool,
}

impl Grid {
    pub fn column_width(&self, frame: f32) -> f32 {
        (frame - self.gutter * (self.columns - 1) as f32) / self.columns as f32
    }

    /// Takes from the front of `slices` what fits in `frames`, which is at least one slice.
    pub fn fill_page<'a>(
        &self,
        slices: &mut &'a [Slice],
        frames: &[Rect],
        problems: &mut Vec<Problem>,
    ) -> Vec<Column<'a>> {
        let mut columns = Vec::new();
        let mut is_started = false;
        for (index, frame) in frames.iter().enumerate() {
            let Some(next) = slices
                .first()
                .filter(|next| !(is_started && next.starts_page))
            else {
                break;
            };
            let is_taller = |later: &Rect| later.height() > frame.height();
            if next.height > frame.height() && frames[index..].iter().any(is_taller) {
                continue;
            }
            is_started = true;
            for column in self.fill_frame(slices, *frame) {
                let is_too_tall = |(slice, top): &&(&Slice, f32)| {
                    top + slice.height + self.padding_of(slice) > frame.bottom() + 0.01
                };
                problems.extend(column.slices.iter().filter(is_too_tall).map(|(slice, _)| {
                    Problem::error(Code::TextOverflow, "this is taller than a page")
                        .at(slice.place.clone())
                        .help("split it up, or make the page larger")
                }));
                columns.push(column);
            }
        }
        columns
    }

    /// Page breaks were placed for larger pages. This drops those that would now follow a few
    /// lines that ran over, and leave most of a page blank.
    pub fn drop_wasteful_breaks(&self, slices: &mut [Slice], frames: &[Rect]) {
        let room = frames.iter().map(|frame| frame.width() * frame.height());
        let room: f32 = room.sum();
        let mut start = 0;
        while start < slices.len() {
            let mut rest = &slices[start..];
            let page = self.fill_page(&mut rest, frames, &mut Vec::new());
            let area = |column: &Column| {
                let heights = column
                    .slices
                    .iter()
                    .map(|(slice, _)| slice.gap + slice.height);
                column.width * heights.sum::<f32>()
            };
            let is_sparse = page.iter().map(area).sum::<f32>() < room / 2.0;
            let end = slices.len() - rest.len();
            let ran_over = start > 0 && !slices[start].starts_page;
            match slices.get_mut(end) {
                Some(next) if next.starts_page && ran_over && is_sparse => next.starts_page = false,
                _ => start = end,
            }
        }
    }

    /// Bands of columns, between which are the slices that run across all of them.
    fn fill_frame<'a>(&self, slices: &mut &'a [Slice], frame: Rect) -> Vec<Column<'a>> {
        let all = *slices;
        let mut filled: Vec<Column> = Vec::new();
        let mut end = frame.top();
        while let Some(first) = slices.first() {
            let is_at_top = filled.is_empty();
            if first.starts_page && !is_at_top {
                break;
            }
            let count = if first.spans { 1 } else { self.columns };
            let top = if is_at_top { end } else { end + first.gap };
            let deal = self.balanced(slices, count, top, frame.bottom(), is_at_top);
            if deal.taken == 0 {
                let placed = &all[..all.len() - slices.len()];
                let leads_on = |slice: &&Slice| slice.spans && slice.keeps_with_next;
                let kept = placed.iter().rev().take_while(leads_on).count();
                // A heading goes over with what follows it, unless that would leave the frame bare.
                if let Some(last) = filled.last_mut().filter(|_| kept < placed.len()) {
                    last.slices.truncate(last.slices.len().saturating_sub(kept));
                    *slices = &all[placed.len() - kept..];
                }
                break;
            }
            *slices = &slices[deal.taken..];
            let width = match count {
                1 => frame.width(),
                _ => self.column_width(frame.width()),
            };
            for (index, slices) in deal.columns.into_iter().enumerate() {
                if let Some((last, top)) = slices.last() {
                    end = end.max(top + last.height + self.padding_of(last));
                }
                let place = match self.is_right_to_left {
                    true => count - 1 - index,
                    false => index,
                };
                filled.push(Column {
                    left: frame.left() + place as f32 * (width + self.gutter),
                    width,
                    slices,
                });
            }
            if !deal.is_whole {
                break;
            }
        }
        filled
    }

    /// Columns that are filled to the bottom, or else are as even as they can be. With
    /// `must_take`, what belongs together is parted if it fits no column.
    fn balanced<'a>(
        &self,
        slices: &'a [Slice],
        count: usize,
        top: f32,
        bottom: f32,
        must_take: bool,
    ) -> Deal<'a> {
        let mut best = self.deal(slices, count, top, bottom, must_take);
        if count == 1 || !best.is_whole {
            return best;
        }
        let mut too_short = top;
        let mut enough = bottom;
        for _ in 0..BALANCING_STEPS {
            let middle = (too_short + enough) / 2.0;
            let deal = self.deal(slices, count, top, middle, false);
            if deal.is_whole {
                enough = middle;
                best = deal;
            } else {
                too_short = middle;
            }
        }
        best
    }

    fn deal<'a>(
        &self,
        slices: &'a [Slice],
        count: usize,
        top: f32,
        bottom: f32,
        must_take: bool,
    ) -> Deal<'a> {
        let mut deal = Deal {
            columns: Vec::new(),
            taken: 0,
            is_whole: false,
        };
        while deal.columns.len() < count && !deal.is_whole {
            let rest = &slices[deal.taken..];
            let tops = self.tops(rest, top, bottom, must_take);
            if tops.is_empty() {
                break;
            }
            deal.taken += tops.len();
            let next = slices.get(deal.taken);
            deal.is_whole = next.is_none_or(|next| ends_band(&slices[0], next));
            let head = rest[0].head.as_deref().map(|head| (head, top));
            let column = head.into_iter().chain(rest.iter().zip(tops));
            deal.columns.push(column.collect());
        }
        deal
    }

    /// Those of the first slices, which fill one column.
    fn tops(&self, slices: &[Slice], top: f32, bottom: f32, must_take: bool) -> Vec<f32> {
        let head = slices.first().and_then(|first| first.head.as_deref());
        let padding = |slice: &Slice| self.padding_of(slice);
        let mut y = top + head.map_or(0.0, |head| head.height);
        let mut tops = Vec::new();
        for (index, slice) in slices.iter().enumerate() {
            let above = slices[..index].last();
            if above.is_some_and(|above| ends_band(above, slice)) {
                break;
            }
            let between = above
                .filter(|above| above.quotation == slice.quotation)
                .map_or(above.map_or(0.0, padding) + padding(slice), |_| 0.0);
            y += above.map_or(0.0, |_| slice.gap) + between;
            let fits = y + slice.height + padding(slice) <= bottom + 0.01;
            if !fits && (index > 0 || !must_take) {
                // What belongs with the next slice goes over with it.
                let free = (slices[..index].iter()).rposition(|slice| !slice.keeps_with_next);
                tops.truncate(free.map_or(if must_take { index } else { 0 }, |last| last + 1));
                break;
            }
            tops.push(y);
            y += slice.height;
        }
        tops
    }

    fn padding_of(&self, slice: &Slice) -> f32 {
        if slice.quotation.is_some() {
            self.padding
        } else {
            0.0
        }
    }
}

/// Whether `next` cannot share a band of columns with `earlier`.
fn ends_band(earlier: &Slice, next: &Slice) -> bool {
    next.starts_page || next.spans != earlier.spans
}
