//! A six-sided die: its picture, and what it counts as on each side.

use serde_json::Value;

use super::layout::MM_PER_UNIT;
use super::object::{Dice, Image, Object, Rotation, RotationValue};
use super::pictures::TtsPictures;
use crate::model::fields::Field;
use crate::model::game::{Piece, Role, Set};
use crate::model::headers::{Purpose, purpose};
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

/// The number or words on a side. One that has only a colour or a template of its own is known by
/// its place.
fn value(die: &Piece, side: u8) -> Value {
    let own = die.face(Role::Side(side)).map(|face| face.changes.iter());
    let fields: Vec<&Field> = own
        .into_iter()
        .flatten()
        .filter(|field| purpose(field) != Purpose::Color)
        .collect();
    let named = ["face", "value", "name"]
        .iter()
        .find_map(|key| fields.iter().find(|field| *field.key == **key));
    let words = match (named, &fields[..]) {
        (Some(field), _) | (None, [field]) => field.text(),
        (None, []) => return (side + 1).into(),
        (None, several) => {
            let labelled = |field: &&Field| format!("{} {}", field.key, field.text());
            several.iter().map(labelled).collect::<Vec<_>>().join(", ")
        }
    };
    match words.replace(char::is_control, " ").trim() {
        "" => "blank".into(),
        words => words.parse::<i32>().map_or(words.into(), Value::from),
    }
}
