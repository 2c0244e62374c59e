//! Pictures of a PDF's pages, with the cuts that were found drawn over them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::disk;
use crate::assets::files::Files;
use crate::assets::fonts::FontBook;
use crate::assets::picture::Picture;
use crate::base::color::Color;
use crate::base::geometry::{Rect, Shape, Transform};
use crate::base::names::slug;
use crate::base::problem::Problem;
use crate::base::units::{MM_PER_INCH, Size};
use crate::compose::text::label;
use crate::load::pdf::{PdfCut, PdfPage};
use crate::model::artwork::{Artwork, Content, Layer, Photo};
use crate::model::game::Role;
use crate::model::label::Label;
use crate::output::{faces, screen};
use crate::render::Rasteriser;

/// Along the longer side of a picture.
const PIXELS: f32 = 1400.0;

impl PdfPage {
    /// The page as a PNG file about 1,400 pixels long, on which a program can draw the cuts.
    pub fn png(&self) -> Result<Vec<u8>, Problem> {
        self.png_with(Vec::new(), PIXELS)
    }

    /// About `width` pixels wide, for a screen. The page need not have been read.
    pub(crate) fn png_of_width(&self, width: u32) -> Result<Vec<u8>, Problem> {
        self.whole.document.trace(self.whole.page)?;
        let [across, down] = self.size_mm.map(|side| side as f32);
        let width = screen::width_within_limit(width, Size::new(across, down));
        self.png_with(Vec::new(), width as f32 / across * across.max(down))
    }

    /// `pixels` are along its longer side.
    fn png_with(&self, over: Vec<Layer>, pixels: f32) -> Result<Vec<u8>, Problem> {
        let [width, height] = self.size_mm.map(|side| side as f32);
        let picture = Arc::new(Picture::of_clipping(&self.file, &self.whole));
        let whole = Rect::from_xywh(0.0, 0.0, 1.0, 1.0);
        let page = whole.zip(Rect::from_xywh(0.0, 0.0, width, height));
        let page = page.map(|(crop, rect)| Layer {
            content: Content::Photo(Arc::new(Photo::new(picture, crop, rect, 1.0, 1.0, false))),
            transform: Transform::identity(),
            window: None,
        });
        let layers = page.into_iter().chain(over).collect();
        let artwork = Artwork::new(Size::new(width, height), Shape::Square, layers);
        let dpi = pixels / width.max(height) * MM_PER_INCH;
        let file = faces::png(Arc::new(artwork), (dpi as u32).max(1));
        Ok(file.bytes(&Rasteriser::default(), &|| ())?.into_owned())
    }
}

/// Writes a picture of each page into `folder`, and returns their paths.
pub(super) fn write(pages: &[PdfPage], folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let fonts = FontBook::new(&Arc::new(Files::built_ins_only()));
    let write = |page: &PdfPage| {
        let stem = slug(&Path::new(&page.file).with_extension("").to_string_lossy());
        let path = folder.join(format!("{stem}-page-{}.png", page.number));
        let unit = page.size_mm[0].max(page.size_mm[1]) as f32 / 300.0;
        let cuts = page.cuts.iter().flat_map(|cut| layers(cut, unit, &fonts));
        disk::write(&path, &page.png_with(cuts.collect(), PIXELS)?)?;
        Ok(path)
    };
    pages.par_iter().map(write).collect()
}

/// The cut as a line that shows on any colour, and a tag with the card's number. `unit` is a
/// millimetre on a page of the usual size.
fn layers(cut: &PdfCut, unit: f32, fonts: &FontBook) -> Vec<Layer> {
    let [x, y, width, height] = cut.rect_mm.map(|length| length as f32);
    let (colour, text) = match cut.role {
        Role::Front => ("#e0007a", cut.card.to_string()),
        _ => ("#0060e0", format!("back {}", cut.card)),
    };
    let tag_width = (text.len() as f32 * 3.2 + 3.0) * unit;
    let middle = Transform::from_translate(x + width / 2.0, y + height / 2.0 + 1.8 * unit);
    let outline = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" fill="none""#);
    let svg = format!(
        r##"<rect {outline} stroke="#fff" stroke-width="{}"/>
<rect {outline} stroke="{colour}" stroke-width="{}"/>
<rect x="{}" y="{}" width="{tag_width}" height="{}" rx="{unit}" fill="{colour}"/>"##,
        0.8 * unit,
        0.45 * unit,
        x + (width - tag_width) / 2.0,
        y + height / 2.0 - 3.5 * unit,
        7.0 * unit,
    );
    let number = Label {
        anchor: 0.5,
        bold: true,
        ..Label::new(text, middle, 5.0 * unit, tag_width)
    };
    let number = label::layer(&number, Color::white(), fonts);
    [Layer::of_svg(svg)].into_iter().chain(number).collect()
}
