//! Every piece but a card, in its pile or bag: tiles, figurines and dice.

use super::die::die;
use super::layout::{MM_PER_UNIT, Pile};
use super::object::{Image, Object, Rgb, Tile};
use super::pictures::{TtsPictures, fitted};
use crate::base::geometry::Shape;
use crate::base::units::Size;
use crate::model::game::{Kind, Role, Set};
use crate::output::plan::{Member, Pieces};
use crate::output::png::{Png, PngFace, Turn};
use crate::render::PixelGrid;

/// More copies than this come in a bag.
const TALLEST_PILE: usize = 10;
const BAG: Size = Size::new(70.0, 70.0);
/// Small pieces are looked at closely, so they get at least this many pixels a side.
const SMALLEST: u32 = 512;
/// The shorter side of a tile of the usual size, in the program's units.
const TILE_UNITS: f32 = 2.0;

pub(super) fn piles(pieces: Pieces, stem: &str, pictures: &mut TtsPictures) -> Vec<Pile> {
    let set = pieces.set;
    let members = pieces.exported();
    let copies = members.iter().map(|member| {
        let name = format!("{stem}-{}", member.stem);
        let object = match set.kind {
            Kind::Standees { .. } => figurine(set, member, &name, pictures),
            Kind::Dice { .. } => die(set, member, &name, pictures),
            _ => tile(set, member, &name, pictures),
        };
        vec![object; member.piece.count as usize]
    });
    let pile = |objects| Pile {
        objects,
        size: set.size,
    };
    match set.kind {
        Kind::Tiles | Kind::Map if set.copies() > 1 => {
            vec![bag(&set.title, copies.flatten().collect())]
        }
        Kind::Rules { .. } => {
            let mut pages = copies.filter_map(|mut copies| copies.pop());
            let booklet = pages.next().map(|first| Object {
                nickname: set.title.clone(),
                states: (2..).zip(pages).collect(),
                ..first
            });
            vec![pile(booklet.into_iter().collect())]
        }
        _ => {
            let piles = |(objects, member): (Vec<Object>, &Member)| match set.kind {
                _ if objects.len() > TALLEST_PILE => vec![bag(&member.piece.name, objects)],
                Kind::Standees { .. } | Kind::Dice { .. } => {
                    objects.into_iter().map(|one| pile(vec![one])).collect()
                }
                _ => vec![pile(objects)],
            };
            copies.zip(&members).flat_map(piles).collect()
        }
    }
}

fn bag(nickname: &str, contained_objects: Vec<Object>) -> Pile {
    let color_diffuse = Rgb {
        r: 0.55,
        g: 0.4,
        b: 0.25,
    };
    let bag = Object {
        color_diffuse,
        contained_objects,
        ..Object::new("Bag", nickname, [1.0; 3])
    };
    Pile {
        objects: vec![bag],
        size: BAG,
    }
}

fn grid(size: Size, pictures: &TtsPictures) -> PixelGrid {
    let grid = pictures.grid(size, 1, 1);
    if grid.width.max(grid.height) < SMALLEST {
        fitted(size, f32::MAX, SMALLEST, SMALLEST)
    } else {
        grid
    }
}

/// A piece with no back shows its front on both sides.
fn two_sides(
    member: &Member,
    grid: PixelGrid,
    turns: [Turn; 2],
    name: &str,
    pictures: &mut TtsPictures,
) -> Image {
    let mut add = |role, side: &str, turn| {
        let cell = PngFace {
            artwork: member.face(role)?.clone(),
            grid,
            turn,
        };
        Some(pictures.add(&format!("{name}-{side}"), Png::of(cell)))
    };
    let image_url = add(Role::Front, "front", turns[0]).unwrap_or_default();
    let image_secondary_url =
        add(Role::Back, "back", turns[1]).unwrap_or_else(|| image_url.clone());
    Image {
        image_url,
        image_secondary_url,
        ..Image::default()
    }
}

fn tile(set: &Set, member: &Member, name: &str, pictures: &mut TtsPictures) -> Object {
    let Size { width, height } = set.size;
    let is_hex = set.shape == Shape::Hex;
    // The program cuts a hexagon from a square picture, with its corners to the left and right.
    let is_sideways = is_hex && height >= width;
    let (grid, side) = match grid(set.size, pictures) {
        grid if is_hex => {
            let side = grid.width.max(grid.height);
            (grid.centred_in(side, side), width.max(height))
        }
        grid => (grid, width.min(height)),
    };
    let r#type = match set.shape {
        Shape::Square => 0,
        Shape::Hex => 1,
        Shape::Round => 2,
    };
    let tile = Tile {
        r#type,
        thickness: 0.1,
        stackable: matches!(set.kind, Kind::Tokens),
        stretch: true,
    };
    let image = Image {
        custom_tile: Some(tile),
        ..two_sides(member, grid, Turn::sides(is_sideways), name, pictures)
    };
    let scale = side / MM_PER_UNIT / TILE_UNITS;
    let mut object = Object::new("Custom_Tile", &member.piece.name, [scale, 1.0, scale]);
    object.transform.rot_y -= if is_sideways { 90.0 } else { 0.0 };
    Object {
        custom_image: Some(image),
        ..object
    }
}

fn figurine(set: &Set, member: &Member, name: &str, pictures: &mut TtsPictures) -> Object {
    let image = two_sides(
        member,
        grid(set.size, pictures),
        Turn::sides(false),
        name,
        pictures,
    );
    let scale = set.size.width / MM_PER_UNIT;
    Object {
        custom_image: Some(image),
        ..Object::new("Figurine_Custom", &member.piece.name, [scale; 3])
    }
}
