//! How a rule booklet is bound, and how its pages fit the paper.

use crate::base::limits;
use crate::base::units::Size;

/// Two of these fit side by side on both Letter and A4.
pub(crate) const FOLDED_PAGE: Size = Size::new(139.5, 210.0);

/// With less spare paper than this in each direction, a folded booklet is left untrimmed.
pub(crate) const WORTH_TRIMMING: f32 = 24.0;

/// A page that is this much larger than its room, in millimetres, is taken to fit.
const TOLERANCE: f32 = 0.005;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Binding {
    /// One page on each side of a sheet, stapled at the edge.
    #[default]
    Side,
    /// Two pages on each side, with the sheets folded inside each other.
    Saddle,
}

/// How pages lie on the paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageFit {
    /// At most 1.
    pub scale: f32,
    pub is_turned: bool,
}

impl Binding {
    /// What is printed on one side of a sheet.
    pub fn spread(self, page: Size) -> Size {
        match self {
            Self::Side => page,
            Self::Saddle => Size::new(2.0 * page.width, page.height),
        }
    }

    /// The finished booklet, on either Letter or A4: one that is not trimmed is half a sheet.
    pub fn closed(self, page: Size) -> Size {
        let halves = [Size::new(139.7, 215.9), Size::new(148.5, 210.0)].into_iter();
        let untrimmed = halves.filter(|half| {
            let spare = (2.0 * (half.width - page.width)).max(half.height - page.height);
            self == Self::Saddle && spare < WORTH_TRIMMING
        });
        untrimmed.fold(page, Size::around)
    }

    /// `None` if the pages would have to shrink past the limit. A page has margins of its own, so
    /// it may be as large as the paper.
    pub fn fit(self, page: Size, paper: Size) -> Option<PageFit> {
        let spread = self.spread(page);
        let [upright, turned] = [paper, paper.turned()].map(|room| {
            if spread.width <= room.width + TOLERANCE && spread.height <= room.height + TOLERANCE {
                1.0
            } else {
                (room.width / spread.width).min(room.height / spread.height)
            }
        });
        let fit = PageFit {
            scale: upright.max(turned),
            is_turned: turned > upright,
        };
        (fit.scale >= limits::PAGE_SCALE).then_some(fit)
    }
}

/// The sheet that page `index` of `pages` is on in a folded booklet. Both count from 0, and the
/// first sheet is the outermost.
pub(crate) fn folded_sheet(index: usize, pages: usize) -> usize {
    index.min(pages.saturating_sub(index + 1)) / 2
}
