//! Makes `docs/gallery.md` and its pictures from the PDFs of the built-in games, and from the
//! themes.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use cardpress::{BuildOptions, ExportOptions, OpenOptions, Project, Target};
use hayro::vello_cpu::color::palette::css::WHITE;
use image::imageops::{FilterType, overlay, resize, rotate270};
use image::{Rgb, RgbImage};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The sets whose first sheets head the README.
const BANNER: [&str; 3] = ["shodan", "sections", "zones"];
const DPI: f32 = 70.0;

fn first_page(pdf: &Path) -> Result<RgbImage> {
    let pdf =
        hayro::hayro_syntax::Pdf::new(fs::read(pdf)?).map_err(|error| format!("{error:?}"))?;
    let paper = hayro::PixmapSettings {
        x_scale: 3.0 * DPI / 72.0,
        y_scale: 3.0 * DPI / 72.0,
        bg_color: WHITE,
    };
    let page = hayro::render(
        &pdf.pages()[0],
        &hayro::RenderCache::new(),
        &Default::default(),
        &Default::default(),
        &paper,
    );
    let pixel = |x: u32, y: u32| {
        let color = page.sample(x as u16, y as u16);
        Rgb([color.r, color.g, color.b])
    };
    let large = RgbImage::from_fn(page.width().into(), page.height().into(), pixel);
    Ok(resize(
        &large,
        large.width() / 3,
        large.height() / 3,
        FilterType::Lanczos3,
    ))
}

/// A folded booklet's pages lie sideways on their sheet. It stays as wide as the other sheets.
fn upright(sheet: &RgbImage) -> RgbImage {
    let width = sheet.width();
    let height = width * width / sheet.height();
    resize(&rotate270(sheet), width, height, FilterType::Lanczos3)
}

/// Pages in rows on a grey table.
fn save_spread(pages: &[RgbImage], columns: u32, path: &Path) -> Result<()> {
    let margin = 16;
    let step = |side: fn(&RgbImage) -> u32| pages.iter().map(side).max().unwrap_or(0) + margin;
    let across = step(RgbImage::width);
    let down = step(RgbImage::height);
    let rows = (pages.len() as u32).div_ceil(columns);
    let mut spread = RgbImage::from_pixel(
        across * columns + margin,
        down * rows + margin,
        Rgb([58, 61, 68]),
    );
    for (page, index) in pages.iter().zip(0..) {
        overlay(
            &mut spread,
            page,
            (index % columns * across + margin).into(),
            (index / columns * down + margin).into(),
        );
    }
    let width = spread.width().try_into()?;
    let height = spread.height().try_into()?;
    Ok(jpeg_encoder::Encoder::new_file(path, 85)?.encode(
        &spread,
        width,
        height,
        jpeg_encoder::ColorType::Rgb,
    )?)
}

/// A column for each theme: two cards and their back.
fn theme_faces(scratch: &Path) -> Result<Vec<RgbImage>> {
    let mut columns = Vec::new();
    for theme in cardpress::themes() {
        let folder = scratch.join(theme.name);
        cardpress::new_themed_game(&folder, theme.name)?;
        let mut options = BuildOptions::default();
        options.out = scratch.into();
        options.print.dpi = Some(240);
        let project = Project::open(&folder, &OpenOptions::default())?;
        let exported = project.export(&ExportOptions::new(Target::Png), &options);
        if !exported.is_complete {
            return Err(exported.report.to_string().into());
        }
        let [first, second] = match theme.name {
            "classic" => ["k-of-hearts", "7-of-spades"],
            _ => ["night-watch", "rusty-key"],
        };
        let mut column = Vec::new();
        for (card, side) in [(first, "front"), (second, "front"), (first, "back")] {
            let face = image::open(folder.join(format!("png/cards/{card}-{side}.png")))?;
            column.push(resize(&face.into_rgb8(), 180, 252, FilterType::Lanczos3));
        }
        columns.push(column);
    }
    let row = |row: usize| columns.iter().map(move |column| column[row].clone());
    Ok((0..3).flat_map(row).collect())
}

fn main() -> Result<()> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let scratch = tempfile::tempdir()?;
    let mut options = BuildOptions::default();
    options.out = scratch.path().into();
    options.print.paper = Some("letter".parse()?);
    fs::create_dir_all(docs.join("pictures"))?;
    let mut page = String::from(
        "# Gallery\n\nThe first sheet of every PDF of the built-in games, on Letter paper.\n\
         `cargo run --example gallery` makes this page.\n",
    );
    let mut banner = vec![RgbImage::default(); BANNER.len()];
    for project in Project::open_all(&[], &OpenOptions::default())? {
        let built = project.build(&options);
        let id = project.id();
        if !built.is_complete {
            return Err(built.report.to_string().into());
        }
        write!(
            page,
            "\n## {0}\n\n`cardpress build {id}`\n\n![Sheets of {0}](pictures/{id}.jpg)\n\n",
            project.title()
        )?;
        page += "| file | holds | sheets |\n| --- | --- | --- |\n";
        let mut sheets = Vec::new();
        for file in &built.files {
            let set = file.path.file_stem().unwrap_or_default().to_string_lossy();
            let mut sheet = first_page(&file.path)?;
            if set == "rules" {
                sheet = upright(&sheet);
            }
            writeln!(
                page,
                "| `{set}.pdf` | {} | {} |",
                file.contents, file.sheets
            )?;
            if let Some(index) = BANNER.iter().position(|wanted| *wanted == set) {
                banner[index] = sheet.clone();
            }
            sheets.push(sheet);
        }
        save_spread(&sheets, 4, &docs.join(format!("pictures/{id}.jpg")))?;
    }
    let names: Vec<_> = cardpress::themes().iter().map(|theme| theme.name).collect();
    write!(
        page,
        "\n## Themes\n\n`cardpress build cards.csv --theme fantasy`\n\n\
         ![Cards and backs in each theme](pictures/themes.jpg)\n\n\
         From the left: {}. [Themes](themes.md) says how to use and change them.\n",
        names.join(", ")
    )?;
    let faces = theme_faces(scratch.path())?;
    save_spread(
        &faces,
        names.len() as u32,
        &docs.join("pictures/themes.jpg"),
    )?;
    save_spread(&banner, 3, &docs.join("pictures/banner.jpg"))?;
    Ok(fs::write(docs.join("gallery.md"), page)?)
}
