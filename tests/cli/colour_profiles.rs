//! Pictures whose colours mean something else than sRGB.

use image::{ExtendedColorType, ImageEncoder};
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d,
    ProfileClass,
};

use crate::one_deck::*;

const SIDE: u16 = 300;

fn flat(pixel: &[u8]) -> Vec<u8> {
    pixel.repeat(usize::from(SIDE).pow(2))
}

fn png(pixel: [u8; 3], profile: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut bytes);
    encoder.set_icc_profile(profile.to_vec()).unwrap();
    encoder
        .write_image(
            &flat(&pixel),
            SIDE.into(),
            SIDE.into(),
            ExtendedColorType::Rgb8,
        )
        .unwrap();
    bytes
}

fn jpeg(pixel: &[u8], color: jpeg_encoder::ColorType, profile: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, 100);
    encoder.add_icc_profile(profile).unwrap();
    encoder.encode(&flat(pixel), SIDE, SIDE, color).unwrap();
    bytes
}

fn assert_prints_as(picture: Vec<u8>, expected: [u8; 3]) {
    let sandbox = with(
        deck(PICTURE, &["art = 'picture'"]),
        "art/picture.png",
        picture,
    );
    in_both_modes(&sandbox, |cards| {
        let printed = cards[0].at(30.0, 20.0);
        let is_close = printed
            .iter()
            .zip(expected)
            .all(|(one, other)| one.abs_diff(other) <= 4);
        assert!(is_close, "{printed:?} is not {expected:?}");
    });
}

#[test]
fn a_phones_display_p3_is_converted() {
    // The same red in the two spaces, by the matrices of CSS Color 4.
    const IN_P3: [u8; 3] = [200, 80, 60];
    const IN_SRGB: [u8; 3] = [216, 69, 50];
    let profile = ColorProfile::new_display_p3().encode().unwrap();
    assert_prints_as(png(IN_P3, &profile), IN_SRGB);
    assert_prints_as(
        jpeg(&IN_P3, jpeg_encoder::ColorType::Rgb, &profile),
        IN_SRGB,
    );
}

#[test]
fn srgb_and_a_damaged_profile_change_nothing() {
    let color = [200, 80, 60];
    assert_prints_as(
        png(color, &ColorProfile::new_srgb().encode().unwrap()),
        color,
    );
    assert_prints_as(
        png(
            color,
            &ColorProfile::new_display_p3().encode().unwrap()[..100],
        ),
        color,
    );
}

/// A press whose cyan ink is mid grey, and whose other inks do not show. No guess would print that.
fn odd_press() -> Vec<u8> {
    let lab = |lightness: u16| [lightness, 0x8000, 0x8000];
    let corners = (0..16).flat_map(|inks| if inks >= 8 { lab(0x7f80) } else { lab(0xff00) });
    let unchanged = |channels: usize| LutStore::Store16([0, u16::MAX].repeat(channels));
    let to_lab = LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16(corners.collect()),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    });
    let mut profile = ColorProfile::default();
    profile.white_point = moxcms::WHITE_POINT_D50.to_xyzd();
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual = Some(to_lab);
    profile.encode().unwrap()
}

#[test]
fn inks_are_converted_by_the_profile_of_their_press() {
    let inks = |inks: [u8; 4]| jpeg(&inks, jpeg_encoder::ColorType::Cmyk, &odd_press());
    assert_prints_as(inks([255, 0, 0, 0]), [119; 3]);
    assert_prints_as(inks([0, 255, 255, 0]), WHITE);
}
