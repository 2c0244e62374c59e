//! Looks at PDFs through someone else's viewer, and compares pictures.

use std::path::Path;

use hayro::vello_cpu::color::palette::css::WHITE;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{Rgb, RgbImage};

/// Every page, on white paper.
pub fn pages(pdf: Vec<u8>, dpi: f32) -> Vec<RgbImage> {
    let pdf = hayro::hayro_syntax::Pdf::new(pdf).unwrap();
    let cache = hayro::RenderCache::new();
    let paper = hayro::PixmapSettings {
        x_scale: dpi / 72.0,
        y_scale: dpi / 72.0,
        bg_color: WHITE,
    };
    let draw = |page| {
        let pixmap = hayro::render(
            page,
            &cache,
            &Default::default(),
            &Default::default(),
            &paper,
        );
        without_alpha(
            pixmap.width().into(),
            pixmap.height().into(),
            pixmap.data_as_u8_slice(),
        )
    };
    pdf.pages().iter().map(draw).collect()
}

pub fn without_alpha(width: u32, height: u32, rgba: &[u8]) -> RgbImage {
    RgbImage::from_raw(
        width,
        height,
        rgba.chunks(4)
            .flat_map(|pixel| [pixel[0], pixel[1], pixel[2]])
            .collect(),
    )
    .unwrap()
}

/// Fails if any square of `patch` pixels differs on average by more than `tolerance` in a channel.
/// Both pictures and their difference are then left in the target folder.
#[track_caller]
pub fn assert_alike(name: &str, actual: &RgbImage, expected: &RgbImage, patch: u32, tolerance: u8) {
    assert_eq!(actual.dimensions(), expected.dimensions(), "{name}");
    let difference = RgbImage::from_fn(
        actual.width() / patch,
        actual.height() / patch,
        |across, down| {
            let mean = |picture: &RgbImage, channel: usize| {
                let square = (0..patch * patch)
                    .map(|at| picture[(across * patch + at % patch, down * patch + at / patch)]);
                square.map(|pixel| u32::from(pixel[channel])).sum::<u32>() / (patch * patch)
            };
            Rgb([0, 1, 2]
                .map(|channel| mean(actual, channel).abs_diff(mean(expected, channel)) as u8))
        },
    );
    let worst = difference.iter().copied().max().unwrap();
    if worst > tolerance {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
        for (kind, picture) in [
            ("actual", actual),
            ("expected", expected),
            ("difference", &difference),
        ] {
            picture
                .save(folder.join(format!("{name}-{kind}.png")))
                .unwrap();
        }
        panic!("{name} differs by {worst}; see {}", folder.display());
    }
}

/// Compares with `tests/references/pictures/NAME.png`, or replaces that if `UPDATE_REFERENCES` is
/// set.
#[track_caller]
pub fn assert_reference(name: &str, actual: &RgbImage) {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/references/pictures/{name}.png"));
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        let file = std::fs::File::create(&path).unwrap();
        let smallest =
            PngEncoder::new_with_quality(file, CompressionType::Best, FilterType::Adaptive);
        actual.write_with_encoder(smallest).unwrap();
    }
    assert_alike(name, actual, &image::open(path).unwrap().into_rgb8(), 2, 24);
}
