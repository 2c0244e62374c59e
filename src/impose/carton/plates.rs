//! Cuts a box into as few parts as the paper allows, and gathers them into pagefuls.

use super::net::{self, Leaf};
use crate::base::geometry::{Rect, Transform};
use crate::base::units::Size;
use crate::impose::lattice::SLACK;
use crate::impose::layout::quarter_turn;
use crate::impose::oversize::turn_to_fit;
use crate::model::carton::Carton;
use crate::model::game::Role;

/// Between two parts on one sheet.
pub(super) const GAP: f32 = 4.0;
/// The sides that may be made apart, those that do the least harm first. The top comes last, since
/// its fold is bent each time that the box is opened.
const PARTABLE: [Role; 5] = [Role::Back, Role::Right, Role::Left, Role::Bottom, Role::Top];

/// The parts that share a sheet.
pub(super) struct Plate {
    /// Each with the way from it to the plate.
    pub parts: Vec<(Leaf, Transform)>,
    pub size: Size,
    /// What the parts have left of the room.
    free: Vec<Rect>,
}

/// The plates for the first of `rooms` that takes the fewest joints, and then the fewest sheets.
/// `None` if a panel is too large for them all.
pub(super) fn fewest(carton: Carton, rooms: &[Size]) -> Option<Vec<Plate>> {
    let nets = net::nets(carton);
    let plans = rooms.iter().filter_map(|room| {
        let parts: Option<Vec<_>> = nets.iter().map(|net| parts_within(net, *room)).collect();
        gather(parts?.concat(), *room)
    });
    plans.min_by_key(|plates| {
        let parts: usize = plates.iter().map(|plate| plate.parts.len()).sum();
        (parts, plates.len())
    })
}

/// The least upright room that would take the box in as many parts as it can have.
pub(super) fn least_room(carton: Carton) -> Size {
    let nets = net::nets(carton).into_iter();
    let parts = nets.flat_map(|net| net.parted(&PARTABLE));
    let sizes = parts.filter_map(|part| part.bounds()).map(Size::of_rect);
    sizes.fold(Size::new(0.0, 0.0), |room, size| {
        room.around(size.upright())
    })
}

fn parts_within(net: &Leaf, room: Size) -> Option<Vec<Leaf>> {
    let mut choices = Vec::from_iter(0..1u8 << PARTABLE.len());
    choices.sort_by_key(|choice| choice.count_ones());
    let parted = |choice: u8| {
        let chosen = (0..)
            .zip(PARTABLE)
            .filter(|(bit, _)| choice >> bit & 1 == 1);
        let sides: Vec<Role> = chosen.map(|(_, side)| side).collect();
        net.clone().parted(&sides)
    };
    let fits = |part: &Leaf| {
        let turn = |bounds| turn_to_fit(Size::of_rect(bounds), room);
        part.bounds().and_then(turn).is_some()
    };
    let mut ways = choices.into_iter().map(parted);
    ways.find(|parts| parts.iter().all(fits))
}

/// Puts each part, the largest first, on the first plate that has room for it.
fn gather(parts: Vec<Leaf>, room: Size) -> Option<Vec<Plate>> {
    let measured = parts.into_iter().map(|part| Some((part.bounds()?, part)));
    let mut parts: Vec<(Rect, Leaf)> = measured.collect::<Option<_>>()?;
    // A lid is nearly as large as its tray, and stays before it.
    let rank = |bounds: &Rect| (bounds.width() * bounds.height() * 2.0).log2() as i32;
    parts.sort_by_key(|(bounds, _)| -rank(bounds));
    let mut plates: Vec<Plate> = Vec::new();
    for (bounds, part) in parts {
        if !plates.iter_mut().any(|plate| plate.add(&part, bounds)) {
            let mut plate = Plate {
                parts: Vec::new(),
                size: Size::new(0.0, 0.0),
                free: vec![Rect::from_xywh(0.0, 0.0, room.width, room.height)?],
            };
            plate.add(&part, bounds).then(|| plates.push(plate))?;
        }
    }
    Some(plates)
}

impl Plate {
    /// Returns whether there was room.
    fn add(&mut self, part: &Leaf, bounds: Rect) -> bool {
        let upright = Size::of_rect(bounds);
        let fitted = |(index, free): (usize, &Rect)| {
            let fits = |size: Size| {
                size.width <= free.width() + SLACK && size.height <= free.height() + SLACK
            };
            // Lying down, it leaves the most room below it.
            let lies = upright.height > upright.width;
            let mut turns = [lies, !lies].into_iter();
            let turned = turns.find(|turned| fits(turn(upright, *turned)))?;
            Some((index, turned))
        };
        let Some((index, turned)) = self.free.iter().enumerate().find_map(fitted) else {
            return false;
        };
        let free = self.free.remove(index);
        let size = turn(upright, turned);
        let right = free.left() + size.width;
        let bottom = free.top() + size.height;
        let beside = Rect::from_ltrb(right + GAP, free.top(), free.right(), bottom);
        let below = Rect::from_ltrb(free.left(), bottom + GAP, free.right(), free.bottom());
        self.free.extend(beside.into_iter().chain(below));
        self.size = self.size.around(Size::new(right, bottom));
        let to_plate = quarter_turn(upright, turned)
            .pre_translate(-bounds.left(), -bounds.top())
            .post_translate(free.left(), free.top());
        self.parts.push((part.clone(), to_plate));
        true
    }
}

fn turn(size: Size, turned: bool) -> Size {
    if turned { size.turned() } else { size }
}
