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
/// A deck is not cut into thinner piles than this, which would slide into each other.
const LEAST_CUT: f32 = 15.0;
/// Cards that stand on edge need this much more room, to be leafed through.
const LEAFING: f32 = 1.1;

/// The copies of one set.
#[derive(Clone, Copy)]
pub(super) struct Pile<'a> {
    pub set: &'a Set,
    /// One piece, lying as it does in the box.
    pub size: Size,
    thickness: f32,
    count: usize,
}

/// The inside of a box.
pub(super) struct Room<'a> {
    pub floor: Size,
    pub depth: f32,
    /// Something that the floor is too small for.
    pub too_large: Option<Pile<'a>>,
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
    fn per_layer(&self, floor: Size) -> usize {
        let along = |room: f32, length: f32| ((room + 0.01) / length) as usize;
        let grid = |size: Size| along(floor.width, size.width) * along(floor.height, size.height);
        grid(self.size).max(grid(self.size.turned()))
    }

    fn is_cards(&self) -> bool {
        matches!(self.set.kind, Kind::Deck | Kind::Dividers(_))
    }

    /// How many stacks it is spread in on that floor.
    fn stacks(&self, floor: Size) -> usize {
        let most = match self.is_cards() {
            true => (self.height(1) / LEAST_CUT) as usize,
            false => self.count,
        };
        self.per_layer(floor).min(most).min(self.count).max(1)
    }

    fn height(&self, stacks: usize) -> f32 {
        self.count.div_ceil(stacks) as f32 * self.thickness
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
    let height = |pile: &Pile| pile.height(pile.stacks(floor));
    let mut piles = Vec::from_iter(piles);
    piles.sort_by(|one, other| height(other).total_cmp(&height(one)));
    let mut layers: Vec<Vec<Size>> = Vec::new();
    let mut depth = 0.0;
    for pile in piles {
        let pieces = pile.stacks(floor);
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

/// The least size that takes each of the cards, which stand the same way up as their dividers.
fn face_of_cards(piles: &[Pile]) -> Option<Size> {
    let are_lying = piles.iter().any(|pile| match pile.set.kind {
        Kind::Dividers(tabs) => pile.size.width > pile.size.height - tabs.height,
        _ => false,
    });
    let standing = |pile: &Pile| match pile.set.kind {
        Kind::Deck if are_lying => pile.size.turned(),
        _ => pile.size,
    };
    let cards = piles.iter().filter(|pile| pile.is_cards());
    cards.map(standing).reduce(Size::around)
}

/// `least`, grown until each of `piles` fits on it one way or the other.
fn floor_for(piles: &[Pile], least: Option<Size>) -> Size {
    let grow = |floor: Size, pile: &Pile| match floor.width > floor.height {
        true => floor.around(pile.size.upright().turned()),
        false => floor.around(pile.size.upright()),
    };
    let unfit = piles
        .iter()
        .filter(|pile| least.is_none_or(|least| pile.per_layer(least) == 0));
    unfit.fold(least.unwrap_or(Size::new(0.0, 0.0)), grow)
}

/// Cards are one behind another, and smaller things fill the `face` of the row behind them.
fn length_in_a_row(piles: &[Pile], face: Size) -> f32 {
    let stacks = |pile: &Pile| {
        if pile.is_cards() {
            1
        } else {
            pile.stacks(face)
        }
    };
    piles.iter().map(|pile| pile.height(stacks(pile))).sum()
}

/// A floor that is wide for its depth, as far as widening it makes it shallower.
fn squat_floor(piles: &[Pile]) -> Size {
    let largest = floor_for(piles, None);
    let depth_on = |floor: Size| depth_in_layers(piles, floor);
    let is_cramped = |floor: Size| floor.upright().width < LEAST_FLOOR;
    let mut floor = largest;
    let mut best = floor;
    while is_cramped(floor) || depth_on(floor) > floor.upright().width * SQUAT {
        // Each step adds a row or a column of the largest piece, along the shorter side.
        floor = match floor.width <= floor.height {
            true => Size::new(floor.width + largest.width, floor.height),
            false => Size::new(floor.width, floor.height + largest.height),
        };
        // Past this, a deeper tray is easier to print than a wider one.
        if floor.upright().height > FOLDED {
            break;
        }
        if is_cramped(best) || depth_on(floor) < depth_on(best) {
            best = floor;
        }
    }
    best
}

/// Tabs can be read only if the cards stand on edge. They become the first pile, as one block, with
/// whatever can stand behind them. On a short `floor`, they are in several rows.
fn stood_on_edge<'a>(piles: &[Pile<'a>], floor: Option<Size>) -> Option<Vec<Pile<'a>>> {
    let dividers = piles
        .iter()
        .find(|pile| matches!(pile.set.kind, Kind::Dividers(_)))?;
    let face = face_of_cards(piles)?;
    let (standing, lying): (Vec<Pile>, Vec<Pile>) =
        piles.iter().partition(|pile| pile.per_layer(face) > 0);
    let length = length_in_a_row(&standing, face) * LEAFING;
    let block = |rows: f32| Pile {
        set: dividers.set,
        size: Size::new(face.width * rows, (length / rows).ceil()),
        thickness: face.height,
        count: 1,
    };
    let fitted = floor.and_then(|floor| {
        let rows = [floor.width, floor.height].map(|side| (side / face.width).floor().max(1.0));
        let mut blocks = [1.0].into_iter().chain(rows).map(block);
        blocks.find(|block| block.per_layer(floor) > 0)
    });
    Some([vec![fitted.unwrap_or_else(|| block(1.0))], lying].concat())
}

/// A tuck box is for cards, and for a booklet that is no larger than they are.
pub(super) fn usual_style(piles: &[Pile]) -> BoxStyle {
    let face = face_of_cards(piles);
    let slides_in = |pile: &Pile| {
        let is_booklet = matches!(pile.set.kind, Kind::Rules { .. });
        pile.is_cards() || (is_booklet && face.is_some_and(|face| pile.per_layer(face) > 0))
    };
    match piles.iter().all(slides_in) {
        true => BoxStyle::Tuck,
        false => BoxStyle::Tray,
    }
}

/// The room for all of `piles` in a box of that style. `given` is its floor, if that is settled.
pub(super) fn needed<'a>(piles: &[Pile<'a>], style: BoxStyle, given: Option<Size>) -> Room<'a> {
    let on_edge = stood_on_edge(piles, given).filter(|_| style == BoxStyle::Tray);
    let least = match (&on_edge, style) {
        (Some(piles), _) => piles.first().map(|block| block.size),
        (None, BoxStyle::Tuck) => face_of_cards(piles),
        (None, BoxStyle::Tray) => None,
    };
    let piles = on_edge.as_deref().unwrap_or(piles);
    let floor = given.unwrap_or_else(|| match least {
        Some(_) => floor_for(piles, least),
        None => squat_floor(piles),
    });
    Room {
        floor,
        depth: match style {
            BoxStyle::Tuck => length_in_a_row(piles, floor),
            BoxStyle::Tray => depth_in_layers(piles, floor),
        },
        too_large: piles
            .iter()
            .find(|pile| pile.per_layer(floor) == 0)
            .copied(),
    }
}
