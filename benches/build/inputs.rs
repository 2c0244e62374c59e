//! The rows and pictures that are timed, which are the same in every run.

use std::fs;
use std::path::Path;

use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use crate::Result;

const PICTURES: usize = 100;

/// A seeded number below `limit`.
fn roll(seed: &mut u64, limit: usize) -> usize {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*seed >> 33) as usize % limit
}

/// Blotches with grain on them, which compress about as a painting does.
fn painting(seed: &mut u64, width: u32) -> RgbImage {
    let mut noise = |cells: u32| {
        let small = RgbImage::from_fn(cells, cells * 3 / 4, |_, _| {
            Rgb([(); 3].map(|()| roll(seed, 256) as u8))
        });
        resize(&small, width, width * 3 / 4, FilterType::Triangle)
    };
    let mut picture = noise(16);
    let grain = noise(320);
    for (value, grain) in picture.iter_mut().zip(grain.iter()) {
        *value = *value - *value / 7 + grain / 7;
    }
    picture
}

fn save(picture: &RgbImage, path: &Path) -> Result<()> {
    let (width, height) = (picture.width() as u16, picture.height() as u16);
    let mut encoder = Encoder::new_file(path, 90)?;
    encoder.set_sampling_factor(SamplingFactor::R_4_2_0);
    Ok(encoder.encode(picture, width, height, ColorType::Rgb)?)
}

pub fn write_pictures(folder: &Path) -> Result<()> {
    let seed = &mut 1;
    for number in 0..PICTURES {
        save(&painting(seed, 1200), &folder.join(format!("{number}.jpg")))?;
    }
    Ok(())
}

/// `photos.csv`, and a photo of 12 megapixels for each of its rows.
pub fn write_photos(folder: &Path, count: usize) -> Result<()> {
    let mut photo = painting(&mut 2, 4000);
    let mut rows = String::from("name,art,text\n");
    for number in 0..count {
        // Painting each would take minutes, so it is the last one moved along.
        photo.rotate_left(3 * 7);
        let name = format!("photo-{number}.jpg");
        save(&photo, &folder.join(&name))?;
        rows += &format!("Photo {number},{name},Draw a card.\n");
    }
    Ok(fs::write(folder.join("photos.csv"), rows)?)
}

/// `cards.csv` is for the deck, and `rows.csv` has the same cards without their pictures.
pub fn write_rows(folder: &Path, cards: usize) -> Result<()> {
    let words: Vec<&str> =
        "pay gain two coins from any rival then draw a card unless your ship is in port"
            .split(' ')
            .collect();
    let types = [
        ("Crew", "#a33"),
        ("Cargo", "#a73"),
        ("Port", "#375"),
        ("Storm", "#347"),
    ];
    let mut rows = String::from("name,type,color,cost,strength,text\n");
    let mut with_art = format!("art,{rows}");
    let seed = &mut 1;
    for number in 0..cards {
        let (kind, color) = types[roll(seed, 4)];
        let cost = roll(seed, 10);
        let strength = roll(seed, 20);
        let text: Vec<&str> = (0..20 + roll(seed, 21))
            .map(|_| words[roll(seed, words.len())])
            .collect();
        let text = text.join(" ");
        let row = format!("{kind} {number},{kind},{color},{cost},{strength},{text}.\n");
        with_art += &format!("{}.jpg,{row}", number % PICTURES);
        rows += &row;
    }
    fs::write(folder.join("rows.csv"), rows)?;
    Ok(fs::write(folder.join("cards.csv"), with_art)?)
}
