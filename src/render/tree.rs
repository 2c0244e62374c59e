//! Shapes to a usvg tree. usvg is given the photographs and fonts that they name, and reads nothing
//! itself.

use std::sync::Arc;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use usvg::{FontData, FontKey, FontResolver, ImageHrefResolver, ImageKind, Node, Paint};

use crate::assets::fonts::Font;
use crate::assets::picture::Pixels;
use crate::base::geometry::Transform;
use crate::base::limits;
use crate::base::problem::{Advice, Code, Problem, hint};
use crate::model::artwork::{Photo, Shapes};

pub(crate) struct Parsed {
    pub tree: usvg::Tree,
    /// The PNG that stands for each photograph in the tree.
    photos: Vec<(Arc<Vec<u8>>, Arc<Photo>)>,
}

impl Parsed {
    pub fn photo(&self, image: &usvg::Image) -> Option<&Arc<Photo>> {
        let ImageKind::PNG(png) = image.kind() else {
            return None;
        };
        self.photos
            .iter()
            .find(|(own, _)| Arc::ptr_eq(own, png))
            .map(|(_, photo)| photo)
    }
}

/// With no `pixels_per_mm`, each photograph is one blank pixel.
pub(crate) fn parse(shapes: &Shapes, pixels_per_mm: Option<f32>) -> Result<Parsed, Problem> {
    parse_with(shapes, |photo| png(photo, pixels_per_mm))
}

/// `png` gives the file that stands for a photograph.
pub(crate) fn parse_with(
    shapes: &Shapes,
    png: impl Fn(&Photo) -> Result<Vec<u8>, Problem>,
) -> Result<Parsed, Problem> {
    let photos = shapes
        .photos
        .iter()
        .map(|photo| Ok((Arc::new(png(photo)?), photo.clone())));
    let photos = photos.collect::<Result<Vec<_>, Problem>>()?;
    let find = |href: &str| {
        photos
            .iter()
            .find(|(_, photo)| href.strip_prefix("photo:") == Some(&photo.digest.to_string()))
            .map(|(png, _)| ImageKind::PNG(png.clone()))
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(move |href, _, _| find(href)),
    };
    let width = shapes.viewport.width;
    let height = shapes.viewport.height;
    let document = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{}</svg>"#,
        shapes.svg
    );
    let options = usvg::Options {
        font_size: 16.0,
        ..usvg::Options::default()
    };
    let tree = usvg::Tree::from_str(
        &document,
        &options,
        &usvg::Resolvers {
            image_href,
            font: &Fonts(&shapes.fonts),
        },
    );
    let refusal = |error| {
        Problem::error(Code::CannotDraw, format!("this cannot be drawn: {error}"))
            .at(shapes.place.clone())
            .help("simplify it, or use a PNG of it")
    };
    Ok(Parsed {
        tree: tree.map_err(refusal)?,
        photos,
    })
}

fn png(photo: &Photo, pixels_per_mm: Option<f32>) -> Result<Vec<u8>, Problem> {
    let mut rgba = vec![0; 4];
    let mut width = 1;
    let mut height = 1;
    if let Some(density) = pixels_per_mm {
        Pixels {
            rgba,
            width,
            height,
            ..
        } = photo.pixels(density)?;
    }
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(
        &mut png,
        CompressionType::Uncompressed,
        FilterType::NoFilter,
    );
    let refusal = |error| {
        Problem::error(
            Code::CannotDraw,
            format!(
                "the picture {} cannot be drawn: {error}",
                photo.picture.name
            ),
        )
    };
    encoder
        .write_image(&rgba, width, height, image::ExtendedColorType::Rgba8)
        .map_err(refusal)?;
    Ok(png)
}

struct Fonts<'a>(&'a [Arc<Font>]);

impl FontResolver for Fonts<'_> {
    fn select_font(&self, wanted: &usvg::Font) -> Option<FontKey> {
        let usvg::FontFamily::Named(name) = wanted.families().first()? else {
            return None;
        };
        self.0
            .iter()
            .find(|font| *name == format!("f{}", font.digest))
            .map(|font| FontKey(font.digest.0))
    }

    fn select_fallback(&self, c: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        self.0
            .iter()
            .filter(|font| font.has(c))
            .map(|font| FontKey(font.digest.0))
            .find(|key| !used.contains(key))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.0
            .iter()
            .find(|font| font.digest.0 == key.0)
            .map(|font| FontData {
                data: font.bytes.clone(),
                index: font.index,
            })
    }
}

/// Refuses a pattern or filter for which resvg would need too much memory. `transform` is to
/// pixels.
pub(crate) fn check_effects(
    shapes: &Shapes,
    transform: Transform,
    face_pixels: f32,
) -> Result<(), Problem> {
    fn largest(group: &usvg::Group, transform: Transform, face_pixels: f32) -> f32 {
        let area = |rect: usvg::NonZeroRect, by: Transform| {
            rect.width() * by.get_scale().0 * rect.height() * by.get_scale().1
        };
        let transform = transform.pre_concat(group.transform());
        let tile = |paint: &Paint| match paint {
            Paint::Pattern(pattern) => {
                let inside = transform.pre_concat(pattern.transform());
                area(pattern.rect(), inside).max(largest(pattern.root(), inside, face_pixels))
            }
            _ => 0.0,
        };
        let child = |node: &Node| match node {
            Node::Group(inner) => largest(inner, transform, face_pixels),
            Node::Text(text) => largest(text.flattened(), transform, face_pixels),
            Node::Path(path) => path
                .fill()
                .map_or(0.0, |fill| tile(fill.paint()))
                .max(path.stroke().map_or(0.0, |stroke| tile(stroke.paint()))),
            Node::Image(_) => 0.0,
        };
        // resvg cuts a filter's region down to five faces each way, and keeps several copies of it.
        let filter = group.filters_bounding_box().map_or(0.0, |region| {
            4.0 * area(region, transform).min(25.0 * face_pixels)
        });
        let mask = group
            .mask()
            .map_or(0.0, |mask| largest(mask.root(), transform, face_pixels));
        group
            .children()
            .iter()
            .map(child)
            .fold(filter.max(mask), f32::max)
    }
    if largest(parse(shapes, None)?.tree.root(), transform, face_pixels)
        <= limits::CANVAS_PIXELS as f32
    {
        return Ok(());
    }
    let problem = Problem::error(
        Code::PastLimit,
        format!(
            "a pattern or filter here is past the limit of {} megapixels",
            limits::CANVAS_PIXELS / 1_000_000
        ),
    );
    Err(problem.at(shapes.place.clone()).help(hint![
        "make the pattern's tile or the filter's region smaller, or use a lower ",
        Advice::option("dpi")
    ]))
}
