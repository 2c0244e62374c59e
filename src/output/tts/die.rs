//! A six-sided die: its picture, and what it counts as on each side.

use serde_json::Value;

use super::layout::MM_PER_UNIT;
use super::object::{Dice, Image, Object, Rotation, RotationValue};
use super::pictures::TtsPictures;
use crate::model::game::{Piece, Role, Set};
use crate::output::plan::Member;
use crate::output::png::{Png, PngFace, Turn};
use crate::render::PixelGrid;

/// The pixels across a slot of the program's 3 x 3 picture of a die.
const SLOT: u32 = 512;
/// The pixels in the middle of a slot that show on the die. The gutter round them gets the bleed.
const FACE: u32 = 480;
/// For each side: its slot, its turn there, and the die's rotation when that side is up.
const SIDES: [(usize, Turn, [f32; 3]); 6] = [
    (6, Turn::Half, [-90.0, 0.0, 0.0]),
    (3, Turn::None, [0.0, 0.0, 0.0]),
    (7, Turn::None, [0.0, 0.0, -90.0]),
    (4, Turn::None, [0.0, 0.0, 90.0]),
    (5, Turn::None, [0.0, 0.0, -180.0]),
    (8, Turn::Half, [90.0, 0.0, 0.0]),
];
/// The fields of a side that can say what it is, best first.
const VALUE_KEYS: [&str; 5] = ["face", "value", "name", "text", "icon"];

pub(super) fn die(set: &Set, member: &Member, name: &str, pictures: &mut TtsPictures) -> Object {
    let grid = PixelGrid::exact(set.size, FACE, FACE).centred_in(SLOT, SLOT);
    let mut slots = vec![None; 9];
    let mut rotation_values = Vec::new();
    for (side, (slot, turn, [x, y, z])) in (0..).zip(SIDES) {
        slots[slot] = Some(PngFace {
            artwork: member.face_or_blank(Role::Side(side)),
            grid,
            turn,
        });
        rotation_values.push(RotationValue {
            value: value(member.piece, side),
            rotation: Rotation { x, y, z },
        });
    }
    let image_url = pictures.add(&format!("{name}-sides"), Png::sheet(slots, 3));
    let image = Image {
        image_url,
        custom_dice: Some(Dice { r#type: 1 }),
        ..Image::default()
    };
    let scale = set.size.width / MM_PER_UNIT;
    Object {
        custom_image: Some(image),
        rotation_values,
        ..Object::new("Custom_Dice", &member.piece.name, [scale; 3])
    }
}

/// The number or word on a side. One that has only other fields is known by its place.
fn value(die: &Piece, side: u8) -> Value {
    let face = die.face(Role::Side(side));
    let given: Vec<_> = VALUE_KEYS
        .iter()
        .filter_map(|key| face?.changes.get(key))
        .collect();
    match given.iter().find(|field| !field.text().trim().is_empty()) {
        Some(field) => {
            let words = field.text().replace(char::is_control, " ");
            words.parse::<i32>().map_or(words.into(), Value::from)
        }
        None if given.is_empty() => (side + 1).into(),
        None => "blank".into(),
    }
}
