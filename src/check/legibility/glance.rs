//! A quick look at what is under and over the letters of a face, without drawing it.

use std::cell::OnceCell;
use std::sync::Arc;

use super::swatches::Swatches;
use crate::base::color::{self, Color, LEAST_CONTRAST};
use crate::base::geometry::{Point, Rect};
use crate::compose::placed_text::{Letter, PlacedText};
use crate::model::artwork::{Artwork, Content, Layer};
use crate::render::{Pixel, Raster, extent, over};

/// What is less opaque than this leaves text under it to be seen.
const HIDING_ALPHA: u8 = 200;

/// The width of the thinner stems, in ems.
const STEM: f32 = 0.07;

/// The letters of a text that may not show.
pub(super) struct Doubt<'a> {
    pub text: &'a PlacedText,
    pub letters: Vec<Letter<'a>>,
    /// Whether any was seen to be faint or covered, and is not just on something unknown.
    pub looks_wrong: bool,
}

impl Doubt<'_> {
    pub fn is_of(&self, text: &PlacedText) -> bool {
        std::ptr::eq(self.text, text)
    }
}

pub(super) struct Glance<'a> {
    layers: Vec<Sample<'a>>,
}

/// A layer whose extent and swatch are fetched when they are first needed.
struct Sample<'a> {
    face: &'a Artwork,
    layer: &'a Layer,
    swatches: &'a Swatches,
    extent: OnceCell<Option<Rect>>,
    swatch: OnceCell<Option<Arc<Raster>>>,
    is_known: OnceCell<bool>,
}

/// Some of the layers that reach a text, from the top down.
pub(super) struct Stack<'a>(Vec<&'a Sample<'a>>);

impl<'a> Glance<'a> {
    pub fn new(face: &'a Artwork, swatches: &'a Swatches) -> Self {
        let sample = |layer| Sample {
            face,
            layer,
            swatches,
            extent: OnceCell::new(),
            swatch: OnceCell::new(),
            is_known: OnceCell::new(),
        };
        Self {
            layers: face.layers.iter().map(sample).collect(),
        }
    }

    pub fn covers(&self, text: &PlacedText) -> Stack<'_> {
        Stack::reaching(text, self.layers.get(text.layers.end..))
    }

    pub fn grounds(&self, text: &PlacedText) -> Stack<'_> {
        Stack::reaching(text, self.layers.get(..text.layers.start))
    }

    pub fn doubt<'t>(&self, text: &'t PlacedText) -> Option<Doubt<'t>> {
        let covers = self.covers(text);
        let grounds = self.grounds(text);
        let stroke = text.stroke.and_then(|stroke| stroke.color);
        // A stroke as wide as a letter's stem leaves none of its fill to be seen.
        let size = text.lettering.runs.first().map_or(0.0, |(run, _)| run.size);
        let is_all_stroke = text
            .stroke
            .is_some_and(|stroke| stroke.is_on_top && stroke.width > STEM * size);
        if !is_all_stroke && is_plainly_clear(text, &covers, &grounds) {
            return None;
        }
        // Most letters have the ink and the ground of the one before.
        let mut last_clear = None;
        let mut shows = |ink: Option<Color>, spot: Point| {
            let ink = if is_all_stroke { stroke } else { ink };
            let ink = ink.filter(|_| !text.is_in_shapes)?;
            let veil = covers.at(spot)?;
            let ground = match stroke.filter(|stroke| stands_out(ink, *stroke, veil)) {
                Some(stroke) => stroke,
                None => on_paper(grounds.at(spot)?),
            };
            if last_clear != Some((ink, ground, veil)) {
                if veil[3] >= HIDING_ALPHA || !stands_out(ink, ground, veil) {
                    return Some(false);
                }
                last_clear = Some((ink, ground, veil));
            }
            Some(true)
        };
        let mut doubt = Doubt {
            text,
            letters: Vec::new(),
            looks_wrong: false,
        };
        for letter in text.letters().filter(|letter| !letter.is_blank()) {
            let seen = letter
                .spots(text.transform)
                .map(|spot| shows(letter.ink, spot));
            if seen != [Some(true); 3] {
                doubt.letters.push(letter);
                doubt.looks_wrong |= seen.contains(&Some(false));
            }
        }
        (!doubt.letters.is_empty()).then_some(doubt)
    }
}

/// Whether it is uncovered, and stands out from a ground of one colour, as most text does.
fn is_plainly_clear(text: &PlacedText, covers: &Stack, grounds: &Stack) -> bool {
    let is_clear = || {
        let is_plain = text.turns.is_empty() && !text.is_in_shapes;
        let body = text.bodies().filter(|_| is_plain)?;
        let veil = covers.throughout(body).filter(|veil| veil[3] == 0)?;
        let ground = on_paper(grounds.throughout(body)?);
        let mut runs = text.lettering.runs.iter();
        Some(runs.all(|(_, ink)| ink.is_some_and(|ink| stands_out(ink, ground, veil))))
    };
    is_clear() == Some(true)
}

/// Whether `ink` shows on `ground`, when both are seen through `veil`.
fn stands_out(ink: Color, ground: Color, veil: Pixel) -> bool {
    let veiled = |color: Color| on_paper(over(veil, [color.red, color.green, color.blue, 255]));
    let inked = color::mix(ground, ink, f32::from(ink.alpha) / 255.0);
    color::contrast_ratio(veiled(inked), veiled(ground)) >= LEAST_CONTRAST
}

pub(super) fn on_paper(pixel: Pixel) -> Color {
    let [red, green, blue, _] = over(pixel, [255; 4]);
    Color::new_rgb(red, green, blue)
}

impl<'a> Stack<'a> {
    fn reaching(text: &PlacedText, layers: Option<&'a [Sample<'a>]>) -> Self {
        let area = text.area();
        let meets = |rect: Rect| area.is_some_and(|area| area.intersect(&rect).is_some());
        // A window is known at once, while an extent means reading the layer's SVG.
        let reaches = |sample: &&Sample| {
            sample.layer.window.is_none_or(|window| meets(window.rect))
                && sample.extent().is_some_and(meets)
        };
        let from_the_top = layers.unwrap_or_default().iter().rev();
        Self(from_the_top.filter(reaches).collect())
    }

    /// What they make together at `point`; `None` if only drawing the face would tell.
    pub fn at(&self, point: Point) -> Option<Pixel> {
        let mut pixel = [0; 4];
        for sample in self.0.iter().filter(|sample| sample.reaches(point)) {
            if !sample.is_known() {
                return None;
            }
            pixel = match pixel {
                [.., 0] => sample.at(point),
                _ => over(pixel, sample.at(point)),
            };
            if pixel[3] == 255 {
                break;
            }
        }
        Some(pixel)
    }

    /// What they make together in `area`, if that is known to be one colour.
    fn throughout(&self, area: Rect) -> Option<Pixel> {
        let mut pixel = [0; 4];
        for sample in &self.0 {
            if pixel[3] < 255 && sample.extent()?.intersect(&area).is_some() {
                let swatch = sample.is_known().then(|| sample.swatch())??;
                pixel = over(pixel, swatch.throughout(area)?);
            }
        }
        Some(pixel)
    }

    /// Whether they hide what is under them at `point`.
    pub fn hide(&self, point: Point) -> bool {
        let samples = self.0.iter().filter(|sample| sample.reaches(point));
        let pixel = samples.fold([0; 4], |pixel, sample| match &sample.layer.content {
            Content::Shapes(shapes) if shapes.blends => pixel,
            Content::Photo(photo) if photo.opacity == 1.0 && !photo.picture.has_alpha => [255; 4],
            _ => over(pixel, sample.at(point)),
        });
        pixel[3] >= HIDING_ALPHA
    }
}

impl Sample<'_> {
    /// Text neither hides other text nor is a ground for it.
    fn extent(&self) -> Option<Rect> {
        *self.extent.get_or_init(|| match self.layer.content {
            Content::Text(_) => None,
            _ => extent(self.layer),
        })
    }

    fn reaches(&self, point: Point) -> bool {
        self.extent().is_some_and(|extent| {
            (extent.left()..extent.right()).contains(&point.x)
                && (extent.top()..extent.bottom()).contains(&point.y)
        }) && self.layer.window.is_none_or(|window| window.shows(point))
    }

    /// Whether its swatch is cheap, and tells what it does to the face.
    fn is_known(&self) -> bool {
        *self.is_known.get_or_init(|| {
            let blends = matches!(&self.layer.content, Content::Shapes(shapes) if shapes.blends);
            !blends && !self.swatches.is_dear(self.layer)
        })
    }

    fn swatch(&self) -> Option<&Raster> {
        let draw = || self.swatches.of(self.face, self.layer);
        self.swatch.get_or_init(draw).as_deref()
    }

    fn at(&self, point: Point) -> Pixel {
        let pixel = self.swatch().and_then(|swatch| swatch.at(point));
        pixel.unwrap_or_default()
    }
}
