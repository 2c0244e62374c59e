//! Pieces of one size and shape, which lie in one lattice, on sheets of their own.

use super::carton::Nets;
use super::cube::Cube;
use super::cutout::{Cutout, Item, OUTLINE_GAPS, Slot};
use super::divider::Divider;
use super::flat::{Flat, STICKERS};
use super::lattice::SLACK;
use super::layout::SheetLayout;
use super::order::Order;
use super::oversize;
use super::print_job::PrintJob;
use super::sheet::Sheet;
use super::standee::Standee;
use crate::base::geometry::{Rect, Shape};
use crate::base::names::counted;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::base::units::Size;
use crate::model::game::{Kind, Role};
use crate::model::print::Backs;

pub(super) struct Batch<'a> {
    pub job: PrintJob<'a>,
    pub cutout: Box<dyn Cutout>,
    pub items: Vec<Item<'a>>,
    /// One copy of what fills the last sheet, or nothing.
    filler: Vec<Item<'a>>,
}

impl<'a> Batch<'a> {
    /// Placements count the set's pieces from `first_piece`.
    pub fn new(job: PrintJob<'a>, order: &Order, first_piece: usize) -> Self {
        let set = job.set;
        let cutout: Box<dyn Cutout> = match set.kind {
            Kind::Dice { stickers: false } => Box::new(Cube::new(set.size.width)),
            Kind::Standees { foot } => Box::new(Standee::new(set.size, foot)),
            Kind::Box(carton) => Box::new(Nets::new(carton, &job)),
            Kind::Dividers(tabs) => Box::new(Divider::new(&job, tabs)),
            _ => Box::new(Flat::of(&job)),
        };
        let roles: Vec<Role> = match set.kind {
            Kind::Dice { stickers: true } => (0..STICKERS).map(Role::Side).collect(),
            _ => vec![Role::Front; cutout.parts()],
        };
        let has_back = |piece: &usize| {
            job.backs != Backs::None && set.pieces[*piece].face(Role::Back).is_some()
        };
        let copy = |piece: usize, back: Option<usize>| {
            let back = back.filter(has_back).map(|back| back + first_piece);
            let tab = match set.kind {
                Kind::Dividers(tabs) => set.pieces.get(piece).map(|it| tabs.place_of(it.number)),
                _ => None,
            };
            roles.iter().enumerate().map(move |(part, role)| Item {
                set,
                piece: piece.saturating_add(first_piece),
                role: *role,
                outline: tab.unwrap_or(part),
                back,
            })
        };
        let copies = job.copies().into_iter();
        let filler = order.filler.iter();
        Self {
            job,
            cutout,
            items: copies.flat_map(|piece| copy(piece, Some(piece))).collect(),
            filler: filler
                .flat_map(|filler| copy(filler.piece, filler.back))
                .collect(),
        }
    }

    /// Whether the pieces of both can lie in one lattice.
    pub fn is_like(&self, other: &Self) -> bool {
        let own = self.job.set;
        let theirs = other.job.set;
        let is_same = |a: Size, b: Size| {
            (a.width - b.width).abs() <= SLACK && (a.height - b.height).abs() <= SLACK
        };
        let is_same_size = is_same(own.size, theirs.size);
        let fits = match (&own.kind, &theirs.kind) {
            (Kind::Standees { foot: a }, Kind::Standees { foot: b }) => a == b && is_same_size,
            (Kind::Dice { stickers: a }, Kind::Dice { stickers: b }) => a == b && is_same_size,
            (Kind::Dividers(a), Kind::Dividers(b)) => a == b && is_same_size,
            (Kind::Box(a), Kind::Box(b)) => a == b,
            (Kind::Box(_) | Kind::Dividers(_), _) | (_, Kind::Box(_) | Kind::Dividers(_)) => false,
            (Kind::Standees { .. } | Kind::Dice { .. }, _)
            | (_, Kind::Standees { .. } | Kind::Dice { .. }) => false,
            _ if own.shape == Shape::Square => {
                is_same_size || is_same(own.size, theirs.size.turned())
            }
            _ => is_same_size,
        };
        fits && own.shape == theirs.shape && self.gaps() == other.gaps()
    }

    /// Takes on the pieces of a batch that is like it.
    pub fn absorb(&mut self, other: Self) {
        if self.job.backs == Backs::None {
            self.job.backs = other.job.backs;
        }
        // A deck's sheets are cut at the same places, whatever shares them.
        if matches!(other.job.set.kind, Kind::Deck) && !matches!(self.job.set.kind, Kind::Deck) {
            self.job.set = other.job.set;
            self.cutout = other.cutout;
        }
        self.items.extend(other.items);
        if !other.filler.is_empty() {
            self.filler = other.filler;
        }
    }

    /// The gaps to try, the best first.
    pub fn gaps(&self) -> &[f32] {
        match &self.job.settings.gap {
            Some(gap) => std::slice::from_ref(gap),
            // A machine is never quite on the line, so each piece needs bleed of its own.
            None if self.job.is_machine_cut() => OUTLINE_GAPS,
            None => self.cutout.gaps(),
        }
    }

    /// The best layout for that many of its items.
    pub fn layout(&self, items: usize) -> Result<SheetLayout, Problem> {
        let job = &self.job;
        let lattices = |gap, room| self.cutout.lattices(gap, room);
        let layouts = SheetLayout::all(job, self.gaps(), lattices);
        let slots = layouts.iter().map(|layout| layout.lattice.capacity()).max();
        let Some(slots) = slots else {
            let smaller = self.cutout.how_to_fit(job);
            return Err(oversize::problem(job, self.cutout.footprint(), smaller));
        };
        SheetLayout::best(layouts, items, &job.settings.skip).ok_or_else(|| self.cannot_skip(slots))
    }

    fn cannot_skip(&self, slots: usize) -> Problem {
        let set = self.job.set;
        let last = self.job.settings.skip.last();
        let sheet = format!("a sheet of `{}` has {}", set.id, counted(slots, "slot"));
        let message = if last > slots {
            format!("there is no slot {last} to skip: {sheet}")
        } else {
            format!("every slot is skipped: {sheet}")
        };
        Problem::error(Code::BadValue, message)
            .at(set.place.clone())
            .help(hint![
                "change ",
                Advice::option("skip"),
                ", or choose the sets that it is meant for with ",
                Advice::option("set")
            ])
    }

    /// Its layout and the open slots of that, unless it cannot be printed.
    pub fn admit(&self) -> Result<(SheetLayout, Vec<usize>), Problem> {
        let layout = self.layout(self.items.len())?;
        let open = layout.open_slots(&self.job.settings.skip);
        self.job.admit(self.items.len().div_ceil(open.len()))?;
        Ok((layout, open))
    }

    pub fn sheets(&self) -> Result<Vec<Sheet>, Problem> {
        let (layout, open) = self.admit()?;
        let chunks = self.items.chunks(open.len());
        let total = chunks.len();
        let sheet = |(number, items)| self.sheet(&layout, &open, items, number + 1 == total);
        Ok(chunks.enumerate().map(sheet).collect())
    }

    /// A sheet with `items` in the first of the `open` slots, and nothing else on it.
    pub fn sheet(
        &self,
        layout: &SheetLayout,
        open: &[usize],
        items: &[Item<'a>],
        is_last: bool,
    ) -> Sheet {
        let slots = self.slots(open, items, is_last);
        let settings = &self.job.settings;
        let mut sheet = Sheet::new(&self.job);
        // Silhouette Studio forgets where a DXF file's shapes were, and can only centre them.
        let centred = (self.job.is_machine_cut() && settings.skip.count() == 0)
            .then(|| layout.centred_on(slots.len(), settings))
            .flatten();
        self.draw(&mut sheet, centred.as_ref().unwrap_or(layout), &slots);
        let piece = layout.lattice.piece;
        let skipped = (0..layout.lattice.capacity()).filter(|at| open.binary_search(at).is_err());
        let on_page = |index| {
            Rect::from_xywh(0.0, 0.0, piece.width, piece.height)?
                .transform(layout.piece_to_page(index))
        };
        for slot in skipped.filter_map(on_page) {
            sheet.front.kept_empty.push(slot);
            let behind = slot.transform(layout.flip(settings));
            sheet.back.kept_empty.extend(behind);
        }
        sheet.fold_in_half(layout.area.fold, settings);
        sheet
    }

    /// After the last items, whole copies of the filler take the slots that are left.
    pub fn slots(&self, open: &[usize], items: &[Item<'a>], is_last: bool) -> Vec<Slot<'a>> {
        let spare = if is_last { open.len() - items.len() } else { 0 };
        let copies = spare.checked_div(self.filler.len()).unwrap_or(0);
        let filling = std::iter::repeat_n(&self.filler, copies).flatten();
        let items = items.iter().chain(filling).copied();
        open.iter().copied().zip(items).collect()
    }

    pub fn draw(&self, sheet: &mut Sheet, layout: &SheetLayout, slots: &[Slot]) {
        for (_, item) in slots {
            if !sheet.titles.contains(&item.set.title) {
                sheet.titles.push(item.set.title.clone());
            }
        }
        self.cutout.draw(sheet, &self.job, layout, slots);
    }
}
