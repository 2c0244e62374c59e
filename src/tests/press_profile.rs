//! The ICC profile of an imaginary press. Its inks are weak, so it cannot print a vivid blue, and
//! it makes black from all four.

use moxcms::{
    ColorProfile, DataColorSpace, Lab, LocalizableString, LutDataType, LutStore, LutType,
    LutWarehouse, Matrix3d, ProfileClass, ProfileText, Xyz,
};

/// The share of a channel that its ink takes away, and of all three that black does.
const COLORED: f32 = 0.6;
const BLACK: f32 = 0.86;

fn printed(inks: &[f32]) -> Vec<f32> {
    let channel = |ink: f32| ((1.0 - COLORED * ink) * (1.0 - BLACK * inks[3])).powf(2.2);
    let [red, green, blue] = [inks[0], inks[1], inks[2]].map(channel);
    // A profile holds XYZ at half its size.
    let lab = Lab::from_pcs_xyz(Xyz::new(
        (0.4361 * red + 0.3851 * green + 0.1431 * blue) / 2.0,
        (0.2225 * red + 0.7169 * green + 0.0606 * blue) / 2.0,
        (0.0139 * red + 0.0971 * green + 0.7141 * blue) / 2.0,
    ));
    vec![lab.l, lab.a, lab.b]
}

fn inks(lab: &[f32]) -> Vec<f32> {
    let halved = Lab::new(lab[0], lab[1], lab[2]).to_pcs_xyz();
    let [x, y, z] = [halved.x, halved.y, halved.z].map(|half| half * 2.0);
    let linear = [
        3.1339 * x - 1.6169 * y - 0.4906 * z,
        -0.9788 * x + 1.9161 * y + 0.0335 * z,
        0.0719 * x - 0.2290 * y + 1.4052 * z,
    ];
    let channels = linear.map(|light| light.clamp(0.0, 1.0).powf(2.2f32.recip()));
    let black = (1.0 - channels.into_iter().fold(0.0, f32::max) / 0.7).max(0.0);
    let colored = channels.map(|channel| (1.0 - channel / (1.0 - BLACK * black)) / COLORED);
    [&colored[..], &[black]].concat()
}

fn table(from: u8, to: u8, steps: u8, convert: fn(&[f32]) -> Vec<f32>) -> Option<LutWarehouse> {
    let side = u32::from(steps);
    let values = (0..side.pow(from.into())).flat_map(|index| {
        let share = |axis: u32| (index / side.pow(axis) % side) as f32 / (side - 1) as f32;
        convert(&(0..from.into()).rev().map(share).collect::<Vec<_>>())
    });
    let straight = |channels: u8| LutStore::Store16([0, u16::MAX].repeat(channels.into()));
    Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: from,
        num_output_channels: to,
        num_clut_grid_points: steps,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: straight(from),
        clut_table: LutStore::Store16(values.map(|it| (it * 65535.0).round() as u16).collect()),
        output_table: straight(to),
        lut_type: LutType::Lut16,
    }))
}

pub fn bytes() -> Vec<u8> {
    let name = LocalizableString::new("en".into(), "US".into(), "Test press".into());
    let mut profile = ColorProfile::default();
    profile.profile_class = ProfileClass::OutputDevice;
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.description = Some(ProfileText::Localizable(vec![name]));
    profile.lut_a_to_b_perceptual = table(4, 3, 5, printed);
    profile.lut_b_to_a_perceptual = table(3, 4, 17, inks);
    let mut bytes = profile.encode().unwrap();
    // moxcms calls every profile version 4, and these tables are as version 2 has them.
    bytes[8] = 2;
    bytes
}
