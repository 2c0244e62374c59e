//! PDFs such as other programs make, and ways to see what becomes of them.

use cardpress::{BuildOptions, MemoryFiles, Project, ProxyOptions, Role};
use image::RgbImage;
use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::seen;

pub const A4: [f64; 2] = [210.0, 297.0];
pub const POINTS: f64 = 72.0 / 25.4;

/// A page. Its content is in millimetres from the top left corner.
#[derive(Clone, Default)]
pub struct Page {
    pub size: [f64; 2],
    pub content: String,
    pub entries: Dictionary,
    /// A picture that fills it.
    pub picture: Option<RgbImage>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Filled,
    Outlined,
    Dashed,
    /// With crop marks, and as much bleed as the gap allows.
    Marked,
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub paper: [f64; 2],
    pub card: [f64; 2],
    pub columns: usize,
    pub rows: usize,
    pub margin: [f64; 2],
    pub gap: f64,
    pub style: Style,
}

pub const SIX: Grid = Grid {
    paper: A4,
    card: [60.0, 85.0],
    columns: 2,
    rows: 3,
    margin: [25.0, 12.0],
    gap: 6.0,
    style: Style::Marked,
};

/// Designs up to 47 each have a colour of their own.
pub fn colour(design: usize) -> [u8; 3] {
    [design % 4, design / 4 % 4, design / 16].map(|level| 40 + 55 * level as u8)
}

pub fn text(x: f64, y: f64, words: &str) -> String {
    format!("0 g BT /F 4 Tf 1 0 0 -1 {x} {y} Tm ({words}) Tj ET\n")
}

impl Grid {
    /// Left, top, width and height.
    pub fn slot(&self, index: usize) -> [f64; 4] {
        let [width, height] = self.card;
        let x = self.margin[0] + (index % self.columns) as f64 * (width + self.gap);
        let y = self.margin[1] + (index / self.columns) as f64 * (height + self.gap);
        [x, y, width, height]
    }

    /// The designs in reading order.
    pub fn page(&self, designs: impl IntoIterator<Item = usize>) -> Page {
        self.page_with(
            designs
                .into_iter()
                .enumerate()
                .map(|(slot, design)| (self.slot(slot), design)),
        )
    }

    /// The same as they lie behind such a page, which is turned over across (0) or down (1).
    pub fn behind(&self, designs: impl IntoIterator<Item = usize>, axis: usize) -> Page {
        let plain = Self {
            style: Style::Filled,
            ..*self
        };
        plain.page_with(designs.into_iter().enumerate().map(|(slot, design)| {
            let mut slot = self.slot(slot);
            slot[axis] = self.paper[axis] - slot[axis] - slot[axis + 2];
            (slot, design)
        }))
    }

    /// Each card has its colour in the middle, and a black spot towards its top left corner.
    fn page_with(&self, cards: impl Iterator<Item = ([f64; 4], usize)>) -> Page {
        let mut content = String::from("0.2 w\n");
        for ([x, y, width, height], design) in cards {
            let [red, green, blue] = colour(design).map(|channel| f64::from(channel) / 255.0);
            let grown = |by: f64| {
                format!(
                    "{} {} {} {} re",
                    x - by,
                    y - by,
                    width + 2.0 * by,
                    height + 2.0 * by
                )
            };
            content += &format!("{red} {green} {blue} rg ");
            content += &match self.style {
                Style::Filled => format!("{} f\n", grown(0.0)),
                Style::Marked => format!("{} f\n", grown((self.gap / 2.0).min(3.0))),
                Style::Outlined => format!("{} f {} S\n", grown(-12.0), grown(0.0)),
                Style::Dashed => format!("{} f [1.5 1] 0 d {} S\n", grown(-12.0), grown(0.0)),
            };
            content += &format!("0 g {} {} 5 5 re f\n", x + 4.0, y + 4.0);
            content += &text(x + 5.0, y + height - 5.0, &format!("Design {design}"));
        }
        if self.style == Style::Marked {
            content += &self.marks();
        }
        Page {
            size: self.paper,
            content,
            ..Page::default()
        }
    }

    fn marks(&self) -> String {
        let [left, top] = self.margin;
        let [x, y, width, height] = self.slot(self.columns * self.rows - 1);
        let mut marks = String::new();
        for slot in 0..self.columns * self.rows {
            let [own_x, own_y, ..] = self.slot(slot);
            for at in [own_x, own_x + width] {
                for start in [top - 8.0, y + height + 4.0] {
                    marks += &format!("{at} {start} m {at} {} l S\n", start + 4.0);
                }
            }
            for at in [own_y, own_y + height] {
                for start in [left - 8.0, x + width + 4.0] {
                    marks += &format!("{start} {at} m {} {at} l S\n", start + 4.0);
                }
            }
        }
        marks
    }
}

pub fn rules() -> Page {
    let line = "Each player draws five cards, and then plays one in turn until the deck runs out.";
    Page {
        size: A4,
        content: (0..35)
            .map(|row| text(20.0, 30.0 + 6.0 * f64::from(row), line))
            .collect(),
        ..Page::default()
    }
}

pub fn document(pages: &[Page]) -> Document {
    let mut document = Document::with_version("1.5");
    let tree = document.new_object_id();
    let font = document.add_object(
        dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica" },
    );
    let mut kids = Vec::new();
    for page in pages {
        let [width, height] = page.size.map(|side| (side * POINTS) as f32);
        let mut resources = dictionary! { "Font" => dictionary! { "F" => font } };
        let mut content = String::new();
        if let Some(picture) = &page.picture {
            let mut jpeg = Vec::new();
            let encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 92);
            picture.write_with_encoder(encoder).unwrap();
            let header = dictionary! {
                "Subtype" => "Image", "Width" => picture.width(), "Height" => picture.height(),
                "ColorSpace" => "DeviceRGB", "BitsPerComponent" => 8, "Filter" => "DCTDecode",
            };
            let picture = document.add_object(Stream::new(header, jpeg));
            resources.set("XObject", dictionary! { "P" => picture });
            content += &format!("q {width} 0 0 {height} 0 0 cm /P Do Q\n");
        }
        content += &format!("{POINTS} 0 0 -{POINTS} 0 {height} cm\n{}", page.content);
        let mut entries = dictionary! {
            "Type" => "Page",
            "Parent" => tree,
            "MediaBox" => [0.0, 0.0, width, height].map(Object::Real).to_vec(),
            "Resources" => resources,
            "Contents" => document.add_object(Stream::new(Dictionary::new(), content.into())),
        };
        entries.extend(&page.entries);
        kids.push(Object::from(document.add_object(entries)));
    }
    let all = dictionary! { "Type" => "Pages", "Count" => kids.len() as u32, "Kids" => kids };
    document.objects.insert(tree, all.into());
    let root = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    document.trailer.set("Root", root);
    document
}

pub fn saved(mut document: Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

pub fn pdf(pages: &[Page]) -> Vec<u8> {
    saved(document(pages))
}

/// The page as one picture of itself.
pub fn flattened(page: Page) -> Page {
    let picture = seen::pages(pdf(&[page]), 200.0).remove(0);
    Page {
        size: [picture.width(), picture.height()].map(|pixels| f64::from(pixels) / 200.0 * 25.4),
        picture: Some(picture),
        ..Page::default()
    }
}

pub fn open(pdf: Vec<u8>, choose: impl FnOnce(&mut ProxyOptions)) -> Project {
    let mut options = ProxyOptions::default();
    options.sources = vec!["game.pdf".into()];
    choose(&mut options);
    Project::proxy_from_files(MemoryFiles::from_iter([("game.pdf", pdf)]), &options)
}

/// What is said of the sources.
pub fn said(project: &Project) -> String {
    project.list(&BuildOptions::default()).1.to_string()
}

pub fn fronts(project: &Project) -> Vec<[f64; 4]> {
    let cuts = project.pdf_pages().iter().flat_map(|page| &page.cuts);
    cuts.filter(|cut| cut.role == Role::Front)
        .map(|cut| cut.rect_mm)
        .collect()
}

#[track_caller]
pub fn assert_cuts(project: &Project, expected: impl IntoIterator<Item = [f64; 4]>) {
    let found = fronts(project);
    let expected: Vec<_> = expected.into_iter().collect();
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(
        found.len() == expected.len() && pairs.all(|(one, other)| (one - other).abs() < 0.3),
        "found {found:.1?}\nand not {expected:.1?}\n{}",
        said(project)
    );
}

pub fn design_of(pixel: [u8; 3]) -> Option<usize> {
    (0..48).find(|design| (0..3).all(|index| colour(*design)[index].abs_diff(pixel[index]) < 6))
}

/// A face's design, and the corner that has its spot, counted clockwise from the top left.
pub fn face(project: &Project, card: usize, role: Role) -> (usize, usize) {
    let mut options = BuildOptions::default();
    options.print.dpi = Some(51);
    let face = project
        .face("proxy", &format!("card-{card}"), role, &options)
        .unwrap();
    let face = image::load_from_memory(&face.png().unwrap())
        .unwrap()
        .into_rgb8();
    let (width, height) = face.dimensions();
    let corners = [
        (13, 13),
        (width - 13, 13),
        (width - 13, height - 13),
        (13, height - 13),
    ];
    let is_spot = |(x, y): &(u32, u32)| {
        (0..9).all(|at| face[(x - 3 + at % 3 * 3, y - 3 + at / 3 * 3)].0 == [0; 3])
    };
    (
        design_of(face[(width / 2, height / 2)].0).unwrap(),
        corners.iter().position(is_spot).unwrap(),
    )
}
