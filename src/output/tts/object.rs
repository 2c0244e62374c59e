//! The part of Tabletop Simulator's save file format that an export uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Save<'a> {
    pub save_name: &'a str,
    pub object_states: Vec<Object>,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Object {
    /// Its type.
    pub name: &'static str,
    pub transform: Transform,
    pub nickname: String,
    pub color_diffuse: Rgb,
    /// Whether it can be held in a hand.
    pub hands: bool,
    pub hide_when_face_down: bool,
    #[serde(rename = "CardID", skip_serializing_if = "Option::is_none")]
    pub card_id: Option<usize>,
    #[serde(rename = "DeckIDs", skip_serializing_if = "Vec::is_empty")]
    pub deck_ids: Vec<usize>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub custom_deck: BTreeMap<usize, CardSheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_image: Option<Image>,
    /// What a die shows when it lies each way up.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rotation_values: Vec<RotationValue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub contained_objects: Vec<Object>,
    /// What it can turn into. The object itself is the number that is missing.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub states: BTreeMap<usize, Object>,
}

impl Object {
    /// One that faces the first player, `scale` times its usual size.
    pub fn new(name: &'static str, nickname: &str, [scale_x, scale_y, scale_z]: [f32; 3]) -> Self {
        let transform = Transform {
            pos_y: 1.0,
            rot_y: 180.0,
            scale_x,
            scale_y,
            scale_z,
            ..Transform::default()
        };
        Self {
            name,
            transform,
            nickname: nickname.replace(char::is_control, " "),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Transform {
    pub pos_x: f32,
    /// Upwards.
    pub pos_y: f32,
    pub pos_z: f32,
    pub rot_x: f32,
    pub rot_y: f32,
    pub rot_z: f32,
    pub scale_x: f32,
    pub scale_y: f32,
    pub scale_z: f32,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct RotationValue {
    /// A number or a word.
    pub value: serde_json::Value,
    pub rotation: Rotation,
}

/// In degrees about each axis.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Rotation {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Rgb {
    pub r: f32,
    pub g: f32,
    pub b: f32,
}

impl Default for Rgb {
    fn default() -> Self {
        Self {
            r: 1.0,
            g: 1.0,
            b: 1.0,
        }
    }
}

/// An address, which thousands of cards may share.
#[derive(Clone, Default)]
pub(super) struct Url(pub Arc<str>);

impl Serialize for Url {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct CardSheet {
    #[serde(rename = "FaceURL")]
    pub face_url: Url,
    #[serde(rename = "BackURL")]
    pub back_url: Url,
    pub num_width: usize,
    pub num_height: usize,
    /// Without this, the last slot is what other players see of a card in a hand.
    pub back_is_hidden: bool,
    /// Whether the back is a sheet too.
    pub unique_back: bool,
}

#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Image {
    #[serde(rename = "ImageURL")]
    pub image_url: Url,
    #[serde(rename = "ImageSecondaryURL")]
    pub image_secondary_url: Url,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_tile: Option<Tile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub custom_dice: Option<Dice>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Tile {
    /// 0 is a box, 1 a hexagon and 2 a circle.
    pub r#type: u8,
    pub thickness: f32,
    pub stackable: bool,
    /// Whether it takes the proportions of its picture.
    pub stretch: bool,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "PascalCase")]
pub(super) struct Dice {
    /// 1 is a cube.
    pub r#type: u8,
}
