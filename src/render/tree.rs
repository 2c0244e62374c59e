//! Shapes to a usvg tree. usvg is given the photographs and fonts that they name, and reads nothing
//! itself.

use std::sync::Arc;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use usvg::filtra_types::Primitive;
use usvg::{FontData, FontKey, FontResolver, ImageHrefResolver, ImageKind, Node, Paint};

use crate::assets::fonts::Font;
use crate::assets::picture::Pixels;
use crate::base::geometry::{Path, Transform};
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

/// The one path of a clip, if that is all it has.
pub(crate) fn sole_path(
    group: &usvg::Group,
    transform: Transform,
) -> Option<(Path, usvg::FillRule)> {
    match group.children() {
        [Node::Path(path)] if path.is_visible() => Some((
            path.data().clone().transform(transform)?,
            path.fill()?.rule(),
        )),
        [Node::Group(inner)] if inner.clip_path().is_none() => {
            sole_path(inner, transform.pre_concat(inner.transform()))
        }
        _ => None,
    }
}

/// Refuses a face's patterns or filters if resvg would need too much memory or time for them. Each
/// layer has its transform to pixels.
pub(crate) fn check_layers(
    layers: &[(&Shapes, Transform)],
    face_pixels: f32,
) -> Result<(), Problem> {
    let mut cost = Cost {
        face_pixels,
        largest: 0.0,
        work: 0.0,
    };
    let mut page_pixels = face_pixels.max(1e6);
    for (shapes, transform) in layers {
        cost.add(parse(shapes, None)?.tree.root(), *transform);
        // A board is larger than the part of it that is drawn at once.
        let page = shapes.viewport;
        page_pixels = page_pixels.max(area(page.width, page.height, *transform));
        let passes = cost.work / page_pixels;
        let problem = if cost.largest > limits::CANVAS_PIXELS as f32 {
            Problem::error(
                Code::PastLimit,
                format!(
                    "a pattern or filter here is past the limit of {} megapixels",
                    limits::CANVAS_PIXELS / 1_000_000
                ),
            )
            .help(hint![
                "make the pattern's tile or the filter's region smaller, or use a lower ",
                Advice::option("dpi")
            ])
        } else if passes > limits::FILTER_PASSES as f32 {
            Problem::error(
                Code::PastLimit,
                format!(
                    "the filters on this face would take more than the limit of {} passes over it",
                    limits::FILTER_PASSES
                ),
            )
            .help("put one filter on a group instead of one on each shape, or use a PNG of it")
        } else {
            continue;
        };
        return Err(problem.at(shapes.place.clone()));
    }
    Ok(())
}

/// What it takes resvg to draw patterns and filters.
struct Cost {
    face_pixels: f32,
    /// The most pixels that it holds at once.
    largest: f32,
    /// The pixels that filters pass over, each time counted.
    work: f32,
}

impl Cost {
    fn add(&mut self, group: &usvg::Group, transform: Transform) {
        let transform = transform.pre_concat(group.transform());
        // resvg cuts a filter's region down to five faces each way, and keeps several copies of it.
        let region = group.filters_bounding_box().map_or(0.0, |region| {
            area(region.width(), region.height(), transform).min(25.0 * self.face_pixels)
        });
        self.largest = self.largest.max(4.0 * region);
        for filter in group.filters() {
            // To draw what is filtered, convert its colours and put it back.
            self.work += 3.0 * region;
            for step in filter.nodes() {
                self.work += passes(&step.primitive) * region;
                if let Primitive::Image(picture) = &step.primitive {
                    self.add(picture, transform);
                }
            }
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            self.add(mask.root(), transform);
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add(inner, transform),
                Node::Text(text) => self.add(text.flattened(), transform),
                Node::Path(path) => {
                    let fill = path.fill().map(usvg::Fill::paint);
                    let stroke = path.stroke().map(usvg::Stroke::paint);
                    for paint in fill.into_iter().chain(stroke) {
                        self.add_paint(paint, transform);
                    }
                }
                Node::Image(_) => {}
            }
        }
    }

    fn add_paint(&mut self, paint: &Paint, transform: Transform) {
        if let Paint::Pattern(pattern) = paint {
            let inside = transform.pre_concat(pattern.transform());
            let tile = pattern.rect();
            self.largest = self.largest.max(area(tile.width(), tile.height(), inside));
            self.add(pattern.root(), inside);
        }
    }
}

/// About how many blurs take as long as this step of a filter.
fn passes(step: &Primitive<usvg::Group>) -> f32 {
    match step {
        Primitive::Turbulence(noise) => 1.0 + 4.0 * noise.num_octaves as f32,
        Primitive::ConvolveMatrix(matrix) => 1.0 + matrix.kernel.len() as f32 / 8.0,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 3.0,
        _ => 1.0,
    }
}

fn area(width: f32, height: f32, transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    width * across * height * down
}
