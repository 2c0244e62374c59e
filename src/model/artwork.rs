//! A face with everything worked out, as layers that any back end can draw.
//!
//! Lengths are in millimetres from the trimmed top left corner.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::game::Role;
use super::glyphs::GlyphRun;
use crate::assets::fonts::Font;
use crate::assets::picture::{Picture, Pixels};
use crate::base::color::Color;
use crate::base::digest::Digest;
use crate::base::geometry::{Path, PathBuilder, Point, Rect, Shape, Transform, union};
use crate::base::problem::{Place, Problem};
use crate::base::units::Size;

/// Along one side of enlarged pixel art.
const MOST_BLOCKY_PIXELS: f32 = 4096.0;

/// A set's faces, by the piece's index and the face's role.
pub(crate) type Faces = FxHashMap<(usize, Role), Arc<Artwork>>;

#[derive(Clone, Debug)]
pub(crate) struct Artwork {
    /// Equal for faces that look the same; it keys every cache.
    pub digest: Digest,
    pub size: Size,
    pub shape: Shape,
    /// From the bottom up.
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub content: Content,
    /// From the content's own coordinates to the face's.
    pub transform: Transform,
    /// The part of the face in which it shows.
    pub window: Option<Window>,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Shapes(Arc<Shapes>),
    Text(Arc<Lettering>),
    /// Its layer's transform only moves and enlarges it.
    Photo(Arc<Photo>),
}

/// Plain SVG, which faces that have the same shapes share.
#[derive(Debug)]
pub(crate) struct Shapes {
    pub digest: Digest,
    /// The elements, without the `<svg>` round them. An image's `href` is `photo:` and a photo's
    /// digest.
    pub svg: String,
    /// What percentages are shares of.
    pub viewport: Size,
    pub photos: Vec<Arc<Photo>>,
    /// Fonts for the text that is left to resvg, each named by its digest.
    pub fonts: Vec<Arc<Font>>,
    /// Whether it mixes with what is under it other than by covering it.
    pub blends: bool,
    /// Whether it has a pattern or filter, which could be too big to draw.
    pub has_effects: bool,
    pub place: Place,
    /// Where it has ink, once that has been worked out.
    pub extent: OnceLock<Option<Rect>>,
}

#[derive(Debug)]
pub(crate) struct Lettering {
    pub digest: Digest,
    /// A run with no colour is only there to be searched for.
    pub runs: Vec<(GlyphRun, Option<Color>)>,
    pub bounds: Rect,
    ink: OnceLock<Option<Rect>>,
}

#[derive(Debug)]
pub(crate) struct Photo {
    pub digest: Digest,
    pub picture: Arc<Picture>,
    /// The part of the picture that shows, in shares of the whole.
    pub crop: Rect,
    /// Where that part goes.
    pub rect: Rect,
    pub opacity: f32,
    /// About how many millimetres a unit of `rect` is.
    pub magnification: f32,
    /// Whether it is enlarged as sharp squares, as pixel art wants.
    pub is_blocky: bool,
}

/// An upright rectangle, perhaps with round corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Window {
    pub rect: Rect,
    pub radius: f32,
}

impl Artwork {
    pub fn new(size: Size, shape: Shape, mut layers: Vec<Layer>) -> Self {
        layers.shrink_to_fit();
        let start = Digest::of(shape.name()).floats(&[size.width, size.height]);
        Self {
            digest: layers
                .iter()
                .fold(start, |digest, layer| digest.and(layer.digest())),
            size,
            shape,
            layers,
        }
    }

    /// The face with `margin` round it.
    pub fn bounds(&self, margin: f32) -> Option<Rect> {
        Rect::from_ltrb(
            -margin,
            -margin,
            self.size.width + margin,
            self.size.height + margin,
        )
    }

    pub fn letterings(&self) -> impl Iterator<Item = (&Lettering, Transform)> {
        self.layers.iter().filter_map(|layer| match &layer.content {
            Content::Text(lettering) => Some((&**lettering, layer.transform)),
            _ => None,
        })
    }

    /// Round the ink of each glyph.
    pub fn letter_boxes(&self) -> Vec<Rect> {
        let on_face = self.letterings().flat_map(|(lettering, transform)| {
            let boxes = lettering.letter_boxes();
            boxes.filter_map(move |ink| ink.transform(transform))
        });
        on_face.collect()
    }

    pub fn photos(&self) -> impl Iterator<Item = &Arc<Photo>> {
        self.layers.iter().flat_map(|layer| match &layer.content {
            Content::Shapes(shapes) => &shapes.photos[..],
            Content::Photo(photo) => std::slice::from_ref(photo),
            Content::Text(_) => &[],
        })
    }
}

impl Layer {
    /// Shapes in millimetres that point to nothing and have no percentages.
    pub fn of_svg(svg: String) -> Self {
        let photos = Vec::new();
        let fonts = Vec::new();
        let viewport = Size::new(1.0, 1.0);
        let shapes = Shapes {
            digest: Digest::of(&svg),
            svg,
            viewport,
            photos,
            fonts,
            blends: false,
            has_effects: false,
            place: Place::Nowhere,
            extent: OnceLock::new(),
        };
        Self {
            content: Content::Shapes(Arc::new(shapes)),
            transform: Transform::identity(),
            window: None,
        }
    }

    /// The layer moved and enlarged, but not turned.
    pub fn moved(&self, by: Transform) -> Self {
        let window = self.window.and_then(|window| {
            Some(Window {
                rect: window.rect.transform(by)?,
                radius: window.radius * by.sx,
            })
        });
        Self {
            content: self.content.clone(),
            transform: by.pre_concat(self.transform),
            window,
        }
    }

    pub fn digest(&self) -> Digest {
        let content = match &self.content {
            Content::Shapes(shapes) => shapes.digest,
            Content::Text(lettering) => lettering.digest,
            Content::Photo(photo) => photo.digest,
        };
        let placed = content.transform(self.transform);
        self.window.map_or(placed, |window| {
            placed.rect(window.rect).floats(&[window.radius])
        })
    }
}

impl Lettering {
    pub fn new(mut runs: Vec<(GlyphRun, Option<Color>)>, bounds: Rect) -> Self {
        runs.shrink_to_fit();
        let mut bytes =
            Vec::with_capacity(runs.iter().map(|(run, _)| 16 + run.glyphs.len() * 10).sum());
        for (run, color) in &runs {
            bytes.extend(run.font.digest.0.to_le_bytes());
            bytes.extend(run.size.to_le_bytes());
            bytes.extend(color.map_or([0; 4], |color| {
                [color.red, color.green, color.blue, color.alpha]
            }));
            for glyph in &run.glyphs {
                bytes.extend(glyph.id.to_le_bytes());
                bytes.extend(
                    (u64::from(glyph.x.to_bits()) << 32 | u64::from(glyph.y.to_bits()))
                        .to_le_bytes(),
                );
            }
        }
        Self {
            digest: Digest::of(bytes),
            runs,
            bounds,
            ink: OnceLock::new(),
        }
    }

    /// Round the ink of each glyph, in its own coordinates.
    pub fn letter_boxes(&self) -> impl Iterator<Item = Rect> {
        self.runs.iter().flat_map(|(run, _)| {
            run.glyphs.iter().filter_map(|glyph| {
                let place = Transform::from_row(run.size, 0.0, 0.0, run.size, glyph.x, glyph.y);
                run.font.outline(glyph.id)?.bounds().transform(place)
            })
        })
    }

    /// The box round all of those.
    pub fn ink(&self) -> Option<Rect> {
        *self.ink.get_or_init(|| union(self.letter_boxes()))
    }

    /// The same text, to be found but not seen.
    pub fn invisible(&self) -> Self {
        Self::new(
            self.runs
                .iter()
                .map(|(run, _)| (run.clone(), None))
                .collect(),
            self.bounds,
        )
    }
}

/// All the glyphs of `runs` as one path.
pub(crate) fn outlines<'a>(runs: impl IntoIterator<Item = &'a GlyphRun>) -> Option<Path> {
    let mut path = PathBuilder::new();
    for run in runs {
        for glyph in &run.glyphs {
            let place = Transform::from_row(run.size, 0.0, 0.0, run.size, glyph.x, glyph.y);
            if let Some(outline) = run
                .font
                .outline(glyph.id)
                .and_then(|outline| (*outline).clone().transform(place))
            {
                path.push_path(&outline);
            }
        }
    }
    path.finish()
}

impl Photo {
    pub fn new(
        picture: Arc<Picture>,
        crop: Rect,
        rect: Rect,
        opacity: f32,
        magnification: f32,
        is_blocky: bool,
    ) -> Self {
        Self {
            digest: picture.digest.rect(crop).rect(rect).floats(&[
                opacity,
                magnification,
                is_blocky.into(),
            ]),
            picture,
            crop,
            rect,
            opacity,
            magnification,
            is_blocky,
        }
    }

    /// The part that shows, at that density; or at its own if that is less, and smoothing will do
    /// no harm.
    pub fn pixels(&self, pixels_per_mm: f32) -> Result<Pixels, Problem> {
        let side = |length: f32, own: f32| {
            let most = if self.is_blocky {
                own.max(MOST_BLOCKY_PIXELS)
            } else {
                own
            };
            (length * self.magnification * pixels_per_mm)
                .min(most)
                .round()
                .max(1.0) as u32
        };
        let width = side(
            self.rect.width(),
            self.crop.width() * self.picture.width as f32,
        );
        let height = side(
            self.rect.height(),
            self.crop.height() * self.picture.height as f32,
        );
        self.part(self.crop, width, height)
    }

    /// The part `crop` of its picture, in shares of the whole, at that size.
    pub fn part(&self, crop: Rect, width: u32, height: u32) -> Result<Pixels, Problem> {
        if self.is_blocky && width as f32 > crop.width() * self.picture.width as f32 {
            self.picture.blocks(crop, width, height)
        } else {
            self.picture.pixels(Some(crop), width, height)
        }
    }

    /// Where the whole picture would go.
    pub fn uncropped(&self) -> Option<Rect> {
        let width = self.rect.width() / self.crop.width();
        let height = self.rect.height() / self.crop.height();
        Rect::from_xywh(
            self.rect.left() - self.crop.left() * width,
            self.rect.top() - self.crop.top() * height,
            width,
            height,
        )
    }
}

impl Window {
    pub fn path(&self) -> Option<Path> {
        let rect = self.rect;
        let radius = self
            .radius
            .min(self.rect.width().min(self.rect.height()) / 2.0);
        if radius <= 0.0 {
            return Some(PathBuilder::from_rect(rect));
        }
        // How far from a corner the handles of a quarter circle are.
        let handle = radius * 0.447_715;
        let left = rect.left();
        let top = rect.top();
        let right = rect.right();
        let bottom = rect.bottom();
        let mut path = PathBuilder::new();
        path.move_to(left + radius, top);
        path.line_to(right - radius, top);
        path.cubic_to(
            right - handle,
            top,
            right,
            top + handle,
            right,
            top + radius,
        );
        path.line_to(right, bottom - radius);
        path.cubic_to(
            right,
            bottom - handle,
            right - handle,
            bottom,
            right - radius,
            bottom,
        );
        path.line_to(left + radius, bottom);
        path.cubic_to(
            left + handle,
            bottom,
            left,
            bottom - handle,
            left,
            bottom - radius,
        );
        path.line_to(left, top + radius);
        path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
        path.close();
        path.finish()
    }

    pub fn shows(&self, point: Point) -> bool {
        let Self { rect, radius } = *self;
        let beyond =
            |at: f32, start: f32, end: f32| (start + radius - at).max(at - end + radius).max(0.0);
        let across = beyond(point.x, rect.left(), rect.right());
        across.hypot(beyond(point.y, rect.top(), rect.bottom())) <= radius
    }

    /// Whether all of `rect` shows.
    pub fn contains(&self, rect: Rect) -> bool {
        let inset = self.radius * 0.3 - 1e-3;
        let outer = self.rect;
        rect.left() >= outer.left() + inset
            && rect.top() >= outer.top() + inset
            && rect.right() <= outer.right() - inset
            && rect.bottom() <= outer.bottom() - inset
    }

    /// What shows through both, if that is a window too.
    pub fn within(self, outer: Option<Self>) -> Option<Self> {
        match outer {
            None => Some(self),
            Some(outer) if outer.contains(self.rect) => Some(self),
            Some(outer) if self.contains(outer.rect) => Some(outer),
            Some(outer) if self.radius == 0.0 && outer.radius == 0.0 => Some(Self {
                rect: self.rect.intersect(&outer.rect)?,
                radius: 0.0,
            }),
            Some(_) => None,
        }
    }
}
