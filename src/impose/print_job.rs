//! What the paper and the printer mean for one set: how its backs print, and where pieces may lie.

use super::paper::{MARGIN, inside};
use crate::base::geometry::Rect;
use crate::base::limits;
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::model::finishing::Cutter;
use crate::model::game::{Kind, Role, Set};
use crate::model::print::{Backs, Settings};

#[derive(Clone, Copy)]
pub(super) struct PrintJob<'a> {
    pub set: &'a Set,
    pub settings: Settings,
    /// How this set's backs are printed: [`Backs::None`] if it has no back pages.
    pub backs: Backs,
    /// Whether a machine cuts the other sets, but cannot cut this one.
    pub is_left_to_hand: bool,
}

impl<'a> PrintJob<'a> {
    pub fn new(set: &'a Set, settings: &Settings) -> Self {
        let has_backs = || {
            set.pieces
                .iter()
                .any(|piece| piece.count > 0 && piece.face(Role::Back).is_some())
        };
        let backs = match (&set.kind, settings.backs) {
            (Kind::Standees { .. } | Kind::Dice { .. }, _) | (Kind::Rules { .. }, Backs::Fold) => {
                Backs::None
            }
            (Kind::Box(_), _) => Backs::None,
            (kind, backs) if kind.is_saddle_bound() => backs,
            (Kind::Rules { .. }, Backs::Separate) if !settings.combine => Backs::None,
            (Kind::Rules { .. }, _) if set.copies() < 2 => Backs::None,
            (Kind::Rules { .. }, backs) => backs,
            _ if !has_backs() => Backs::None,
            (Kind::Board { .. }, Backs::Fold) => Backs::Separate,
            (_, backs) => backs,
        };
        // Backs that are glued on do not drift.
        let offset = if settings.backs == Backs::Fold {
            Default::default()
        } else {
            settings.offset
        };
        let cutter = match set.kind {
            Kind::Board { .. } | Kind::Rules { .. } => Cutter::None,
            _ => settings.cutter,
        };
        Self {
            set,
            is_left_to_hand: cutter != settings.cutter,
            settings: Settings {
                offset,
                cutter,
                ..*settings
            },
            backs,
        }
    }

    pub fn paper(&self) -> Size {
        self.settings.paper.0
    }

    /// The index of each copy's piece, in order.
    pub fn copies(&self) -> Vec<usize> {
        let pieces = self.set.pieces.iter().enumerate();
        pieces
            .flat_map(|(index, piece)| std::iter::repeat_n(index, piece.count as usize))
            .collect()
    }

    /// Whether anything is printed on the other side of the paper.
    pub fn prints_reverse(&self) -> bool {
        uses_reverse(self.backs)
    }

    /// Whether each sheet is two pages. In a combined file even blank backs are, to keep later sets
    /// in step.
    pub fn has_back_pages(&self) -> bool {
        self.prints_reverse() || (self.settings.combine && uses_reverse(self.settings.backs))
    }

    /// Whether all the fronts come first, and then all the backs.
    pub fn has_backs_last(&self) -> bool {
        self.settings.has_all_backs_last()
            || (self.backs == Backs::Separate && !self.settings.combine)
    }

    /// Whether backs are printed on sheets of their own, to glue on.
    pub fn glues_backs(&self) -> bool {
        self.prints_reverse() && self.settings.backs == Backs::Fold
    }

    /// The sheets that the printer uses for that many fronts.
    pub fn paper_for(&self, fronts: usize) -> usize {
        fronts * if self.glues_backs() { 2 } else { 1 }
    }

    pub fn is_machine_cut(&self) -> bool {
        self.settings.cutter != Cutter::None
    }

    pub fn is_duplex(&self) -> bool {
        self.has_back_pages() && matches!(self.settings.backs, Backs::LongEdge | Backs::ShortEdge)
    }

    /// Where pieces may lie. A large correction narrows it, so that none is pushed off the page.
    pub fn printable(&self) -> Option<Rect> {
        let Settings { offset, scale, .. } = self.settings;
        let least = self.settings.margin.unwrap_or(MARGIN);
        let margin = |length: f32, offset: f32, scale: f32| {
            let shift = if self.prints_reverse() {
                offset.abs()
            } else {
                0.0
            };
            least.max(length / 2.0 - (length / 2.0 - 1.0 - shift) / scale)
        };
        let paper = self.paper();
        inside(
            paper,
            margin(paper.width, offset.x, scale.x),
            margin(paper.height, offset.y, scale.y),
        )
    }

    /// Refuses a set that would pass the page limit, before its sheets are made.
    pub fn admit(&self, sheets: usize) -> Result<(), Problem> {
        let pages = sheets.saturating_mul(if self.has_back_pages() { 2 } else { 1 });
        if pages <= limits::PAGES {
            return Ok(());
        }
        let message = format!(
            "`{}` would take {pages} pages, past the limit of {}",
            self.set.id,
            limits::PAGES
        );
        Err(Problem::error(Code::PastLimit, message)
            .at(self.set.place.clone())
            .help("lower the counts, use larger paper, or split the set into several"))
    }
}

fn uses_reverse(backs: Backs) -> bool {
    !matches!(backs, Backs::Fold | Backs::None)
}
