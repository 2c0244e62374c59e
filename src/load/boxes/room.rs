//! How much room the sets in a box take up.

use super::stock::SLEEVE;
use crate::base::units::Size;
use crate::model::carton::BoxStyle;
use crate::model::game::{Kind, Set};

/// The longest side of a board once it is folded.
const FOLDED: f32 = 200.0;
/// The depth that is kept for a booklet, whose pages have not been counted yet.
const BOOKLET: f32 = 2.0;
/// Tokens are poured in, and not stacked.
const LOOSE: f32 = 1.6;
/// A tray is widened until its depth is no more than this share of its width.
const SQUAT: f32 = 0.6;
/// The least floor that fingers can get things out of.
const LEAST_FLOOR: f32 = 40.0;
/// A narrower gap between pieces is of no use to another.
const LEAST_GAP: f32 = 10.0;

/// The copies of one set.
pub(super) struct Pile<'a> {
    pub set: &'a Set,
    /// One piece, lying as it does in the box.
    pub size: Size,
    thickness: f32,
    count: usize,
}

impl<'a> Pile<'a> {
    /// `stock` is the thickness of a piece, and `sleeves` what they add to that of a card.
    pub fn of(set: &'a Set, stock: f32, sleeves: f32) -> Self {
        let mut size = set.size.upright();
        let mut thickness = stock;
        match set.kind {
            Kind::Deck if sleeves > 0.0 => {
                size = Size::new(size.width + SLEEVE.width, size.height + SLEEVE.height);
                thickness += sleeves;
            }
            Kind::Dividers(_) => size = set.size,
            Kind::Tokens => thickness *= LOOSE,
            Kind::Dice { .. } => thickness = size.width,
            // They lie on their sides, with the feet spread.
            Kind::Standees { foot } => thickness = 2.0 * foot,
            Kind::Rules { ref makeup, .. } => {
                size = makeup.binding.closed(set.size).upright();
                thickness = BOOKLET;
            }
            Kind::Box(carton) => {
                size = carton.cover().front.upright();
                thickness = carton.depth + 1.0;
            }
            Kind::Board { .. } => {
                while size.height > FOLDED {
                    size = Size::new(size.width, size.height / 2.0).upright();
                    thickness *= 2.0;
                }
            }
            Kind::Deck | Kind::Tiles | Kind::Map => {}
        }
        Self {
            set,
            size,
            thickness,
            count: set.copies(),
        }
    }

    /// How many pieces lie side by side on that floor.
    pub fn per_layer(&self, floor: Size) -> usize {
        let along = |room: f32, length: f32| ((room + 0.01) / length) as usize;
        let grid = |size: Size| along(floor.width, size.width) * along(floor.height, size.height);
        grid(self.size).max(grid(self.size.turned()))
    }

    fn height(&self, per_layer: usize) -> f32 {
        self.count.div_ceil(per_layer.max(1)) as f32 * self.thickness
    }
}

/// What is left of the `free` rectangles of a layer once that many pieces lie there, if they can.
fn lay(mut free: Vec<Size>, piece: Size, pieces: usize) -> Option<Vec<Size>> {
    let fits = |piece: Size, room: Size| {
        piece.width <= room.width + 0.01 && piece.height <= room.height + 0.01
    };
    for _ in 0..pieces {
        let (index, piece) = free.iter().enumerate().find_map(|(index, room)| {
            let mut ways = [piece, piece.turned()].into_iter();
            Some((index, ways.find(|way| fits(*way, *room))?))
        })?;
        // The rest of the piece's row is tried before the rows below it.
        let room = free[index];
        let rest = [
            Size::new(room.width - piece.width, piece.height),
            Size::new(room.width, room.height - piece.height),
        ];
        let is_usable = |room: &Size| room.width.min(room.height) >= LEAST_GAP;
        free.splice(index..=index, rest.into_iter().filter(is_usable));
    }
    Some(free)
}

/// Each set is spread as flat as it can be. The deepest starts a layer, and the others lie beside
/// it if there is room, or else start a layer of their own.
fn depth_in_layers(piles: &[Pile], floor: Size) -> f32 {
    let height = |pile: &Pile| pile.height(pile.per_layer(floor));
    let mut piles = Vec::from_iter(piles);
    piles.sort_by(|one, other| height(other).total_cmp(&height(one)));
    let mut layers: Vec<Vec<Size>> = Vec::new();
    let mut depth = 0.0;
    for pile in piles {
        let pieces = pile.count.min(pile.per_layer(floor).max(1));
        let beside = layers.iter_mut().find_map(|free| {
            let left = lay(free.clone(), pile.size, pieces)?;
            Some((free, left))
        });
        match beside {
            Some((free, left)) => *free = left,
            None => {
                layers.extend(lay(vec![floor], pile.size, pieces));
                depth += height(pile);
            }
        }
    }
    depth
}

/// The size and the depth of all of `piles` in a box of that style. `floor` is the size if that
/// has been settled.
pub(super) fn needed(piles: &[Pile], style: BoxStyle, floor: Option<Size>) -> (Size, f32) {
    let dividers = piles.iter().find_map(|pile| match pile.set.kind {
        Kind::Dividers(tabs) => Some(pile.size.width > pile.size.height - tabs.height),
        _ => None,
    });
    // Cards stand the same way up as their dividers.
    let standing = |pile: &Pile| match pile.set.kind {
        Kind::Dividers(_) => pile.size,
        _ if dividers == Some(true) => pile.size.turned(),
        _ => pile.size,
    };
    let largest = piles.iter().map(standing);
    let largest = largest.fold(Size::new(0.0, 0.0), Size::around);
    let in_a_row: f32 = piles.iter().map(|pile| pile.height(1)).sum();
    let depth_on = |floor: Size| depth_in_layers(piles, floor);
    match (style, floor) {
        (BoxStyle::Tuck, _) => (floor.unwrap_or(largest), in_a_row),
        // Tabs can be read only if the cards stand on edge.
        (BoxStyle::Tray, None) if dividers.is_some() => {
            (Size::new(largest.width, in_a_row * 1.1), largest.height)
        }
        (BoxStyle::Tray, Some(floor)) if dividers.is_some() => (floor, largest.height),
        (BoxStyle::Tray, Some(floor)) => (floor, depth_on(floor)),
        (BoxStyle::Tray, None) => {
            // Each step adds a row or a column of the largest piece, along the shorter side.
            let mut floor = largest;
            while floor.upright().width < LEAST_FLOOR
                || depth_on(floor) > floor.upright().width * SQUAT
            {
                let is_narrow = floor.width <= floor.height;
                let wider = match is_narrow {
                    true => Size::new(floor.width + largest.width, floor.height),
                    false => Size::new(floor.width, floor.height + largest.height),
                };
                // Past this, a deeper tray is easier to print than a wider one.
                if wider.upright().height > FOLDED {
                    break;
                }
                floor = wider;
            }
            (floor, depth_on(floor))
        }
    }
}
