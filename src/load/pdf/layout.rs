//! Where the cards on one page are, and how that is known.

use kurbo::{Rect, Size};

use super::options::Grid;
use super::sizes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Evidence {
    TrimBox,
    Marks,
    Outlines,
    /// Pictures and filled shapes.
    Areas,
    /// What the page's pixels show.
    Edges,
    Spacing,
    WholePage,
    OtherPage,
    Stated,
}

impl Evidence {
    pub fn words(self) -> &'static str {
        match self {
            Self::TrimBox => "by the trim box",
            Self::Marks => "by crop marks",
            Self::Outlines => "by their outlines",
            Self::Areas | Self::Edges => "by their edges",
            Self::Spacing => "by the space between them",
            Self::WholePage => "each a whole page",
            Self::OtherPage => "as on other pages",
            Self::Stated => "as stated",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// In reading order, and never none. All are of about one size, though some may be turned.
    pub slots: Vec<Rect>,
    /// The size that they are meant to have, lying as the first does.
    pub size: Size,
    pub evidence: Evidence,
    /// Whether it was measured in pixels, and so may be a little out.
    pub is_measured: bool,
    /// Whether it needs no other page to back it up.
    pub is_sure: bool,
    /// Bleed that was taken off, though nothing on the page marks it.
    pub assumed_bleed: Option<f64>,
}

impl Layout {
    pub fn new(mut slots: Vec<Rect>, evidence: Evidence, is_measured: bool) -> Option<Self> {
        slots.sort_by(|a, b| a.y0.total_cmp(&b.y0));
        for row in slots.chunk_by_mut(|a, b| b.y0 - a.y0 < a.height() / 3.0) {
            row.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        }
        let median = |side: fn(Size) -> f64| {
            let mut sides: Vec<f64> = slots.iter().map(|slot| side(slot.size())).collect();
            sides.sort_by(f64::total_cmp);
            sides.get(sides.len() / 2).copied()
        };
        let size = Size::new(median(Size::min_side)?, median(Size::max_side)?);
        let size = sizes::lying_as(size, slots[0].size());
        let tolerance = match evidence {
            Evidence::Stated => 0.02,
            _ if is_measured => 0.5,
            // Browsers place things on whole pixels, which are a quarter of a millimetre.
            _ => 0.27,
        };
        let to_tenths = || (size * 10.0).round() / 10.0;
        Some(Self {
            size: sizes::standard(size, tolerance).unwrap_or_else(to_tenths),
            slots,
            evidence,
            is_measured,
            is_sure: true,
            assumed_bleed: None,
        })
    }

    /// Columns and rows.
    pub fn grid(&self) -> [usize; 2] {
        let rows = self
            .slots
            .chunk_by(|a, b| b.x0 > a.x0 && b.y0 < a.center().y);
        [
            rows.clone().map(<[Rect]>::len).max().unwrap_or(0),
            rows.count(),
        ]
    }

    /// The even grid that is most like it.
    pub fn as_grid(&self) -> Grid {
        let [columns, rows] = self.grid();
        let bounds = self.bounds();
        let size = sizes::lying_as(self.size, self.slots[0].size());
        let gap = |whole: f64, one: f64, count: usize| match count {
            0 | 1 => 0.0,
            _ => ((whole - one * count as f64) / (count - 1) as f64).max(0.0),
        };
        Grid {
            count: Some([columns, rows]),
            size: Some([size.width, size.height]),
            margin: Some([bounds.x0.max(0.0), bounds.y0.max(0.0)]),
            gap: Some([
                gap(bounds.width(), size.width, columns),
                gap(bounds.height(), size.height, rows),
            ]),
        }
    }

    pub fn bounds(&self) -> Rect {
        let slots = self.slots.iter().copied();
        slots
            .reduce(|all, slot| all.union(slot))
            .unwrap_or_default()
    }

    pub fn area(&self) -> f64 {
        self.size.area() * self.slots.len() as f64
    }

    /// With `bleed` taken off each side of each slot.
    pub fn trimmed(&self, bleed: f64) -> Option<Self> {
        let slots = self.slots.iter().map(|slot| slot.inset(-bleed));
        let slots = slots.filter(|_| self.size.min_side() > 2.0 * bleed + 5.0);
        Some(Self {
            is_sure: self.is_sure,
            ..Self::new(slots.collect(), self.evidence, self.is_measured)?
        })
    }

    /// Trimmed by the bleed that is stated, or else by what its size suggests.
    pub fn without_bleed(self, stated: Option<f64>) -> Self {
        let bleed = stated.or_else(|| sizes::bleed_in(self.size));
        match bleed.and_then(|bleed| self.trimmed(bleed)) {
            Some(trimmed) => Self {
                assumed_bleed: bleed.filter(|_| stated.is_none()),
                ..trimmed
            },
            None => self,
        }
    }
}

/// Every column with every row, each given by where it starts and ends.
pub(super) fn crossed(columns: &[(f64, f64)], rows: &[(f64, f64)]) -> Vec<Rect> {
    let row = |&(top, bottom): &(f64, f64)| {
        let slots = columns.iter();
        slots.map(move |&(left, right)| Rect::new(left, top, right, bottom))
    };
    rows.iter().flat_map(row).collect()
}

/// `count` spans of one length, from `start`.
pub(super) fn spans(start: f64, length: f64, gap: f64, count: usize) -> Vec<(f64, f64)> {
    let starts = (0..count).map(|index| start + index as f64 * (length + gap));
    starts.map(|start| (start, start + length)).collect()
}
