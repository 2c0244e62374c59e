//! Notes the texts of a face as it is split, and finds those that a clip cuts off.

use std::sync::Arc;

use super::shapes::Definitions;
use crate::base::color::Color;
use crate::base::geometry::{Point, Transform};
use crate::base::problem::{Code, Problem};
use crate::base::units::Size;
use crate::compose::fault::Fault;
use crate::compose::placed_text::{PlacedText, TextStroke};
use crate::compose::svg::{
    Element, ORNAMENT, OUTLINED, Outline, Payload, measure, rectangle, url_target, vocabulary,
};
use crate::model::artwork::{Lettering, Window};

/// The text that `group` was made from, unless it is only ornament. Its layers are left for the
/// caller to give.
pub(super) fn of_group(group: &Element, transform: Transform) -> Option<PlacedText> {
    let (position, letters, lettering) =
        group
            .elements()
            .enumerate()
            .find_map(|(index, child)| match &child.payload {
                Some(Payload::Lettering(lettering)) => Some((index, child, lettering)),
                _ => None,
            })?;
    let is_outlined = letters.get(OUTLINED).is_some();
    let has_ink = is_outlined || lettering.runs.iter().any(|(_, ink)| ink.is_some());
    (has_ink && letters.get(ORNAMENT).is_none()).then(|| PlacedText {
        lettering: lettering.clone(),
        turns: Vec::new(),
        transform,
        layers: 0..0,
        is_in_shapes: false,
        opacity: 1.0,
        stroke: group
            .elements()
            .enumerate()
            .find_map(|(index, child)| stroke_of(child, index > position)),
        varies: letters.varies,
        place: letters.place.clone(),
    })
}

fn stroke_of(path: &Element, is_on_top: bool) -> Option<TextStroke> {
    let paint = path.get("stroke").filter(|paint| *paint != "none")?;
    let width = path
        .get("stroke-width")
        .map_or(Some(1.0), |width| measure::length(width, 16.0, 0.0))?;
    let is_opaque = measure::share(path.get("stroke-opacity")) == 1.0;
    let color = paint.parse::<Color>().ok();
    (width > 0.0).then_some(TextStroke {
        color: color.filter(|color| is_opaque && color.alpha == 255),
        width,
        is_on_top,
    })
}

/// What the groups round an element in a stretch of shapes do to it.
#[derive(Clone, Copy)]
pub(super) struct Enclosure<'a> {
    pub transform: Transform,
    pub viewport: Size,
    pub opacity: f32,
    /// A point shows if it is in some outline of each of these.
    pub clips: &'a [&'a [Outline]],
}

/// Finds the text that is drawn as part of a stretch of shapes.
pub(super) struct TextFinder<'a, 'face> {
    pub definitions: &'a Definitions<'face>,
    pub window: Option<Window>,
    /// All of it, ornament too, since it can still be searched for.
    pub letterings: Vec<(Arc<Lettering>, Transform)>,
    pub texts: Vec<PlacedText>,
    pub faults: &'a mut Vec<Fault>,
}

impl TextFinder<'_, '_> {
    pub fn search(&mut self, element: &Element, outer: Enclosure) {
        if !element.is_rich
            || vocabulary::is_definition(&element.name)
            || element.get("display") == Some("none")
        {
            return;
        }
        let transform = outer.transform.pre_concat(measure::transform(element));
        let own = self.clip_outlines(element, transform, outer.viewport);
        let nested = element
            .is("svg")
            .then(|| measure::nested(element, 16.0, outer.viewport))
            .flatten();
        let edge = nested
            .filter(|_| !matches!(element.get("overflow"), Some("visible" | "auto")))
            .and_then(|(frame, ..)| {
                Outline::of(&rectangle(frame, &element.place), outer.viewport, transform)
            });
        let mut clips = outer.clips.to_vec();
        clips.extend(own.as_deref());
        clips.extend(edge.as_ref().map(std::slice::from_ref));
        let inner = Enclosure {
            transform: nested.map_or(transform, |(_, inwards, _)| transform.pre_concat(inwards)),
            viewport: nested.map_or(outer.viewport, |(.., viewport)| viewport),
            opacity: outer.opacity * measure::share(element.get("opacity")),
            clips: &clips,
        };
        if let Some(Payload::Lettering(lettering)) = &element.payload {
            self.letterings.push((lettering.clone(), inner.transform));
        }
        if let Some(text) = of_group(element, inner.transform) {
            self.add(text, inner);
        }
        for child in element.elements() {
            self.search(child, inner);
        }
    }

    fn add(&mut self, text: PlacedText, around: Enclosure) {
        let text = PlacedText {
            is_in_shapes: true,
            opacity: around.opacity,
            ..text
        };
        let shows = |point: Point| {
            let is_in = |clip: &&[Outline]| clip.iter().any(|part| part.encloses(point));
            around.clips.iter().all(is_in) && self.window.is_none_or(|window| window.shows(point))
        };
        match cut_off(&text, shows) {
            Some(fault) => fault.join(self.faults),
            None => self.texts.push(text),
        }
    }

    fn clip_outlines(
        &self,
        element: &Element,
        transform: Transform,
        viewport: Size,
    ) -> Option<Vec<Outline>> {
        let clip = self
            .definitions
            .get(url_target(element.get("clip-path")?)?)?;
        if clip.get("clipPathUnits") == Some("objectBoundingBox") {
            return None;
        }
        let transform = transform.pre_concat(measure::transform(clip));
        let outline = |shape: &Arc<Element>| {
            let transform = transform.pre_concat(measure::transform(shape));
            Outline::of(shape, viewport, transform)
        };
        clip.elements().map(outline).collect()
    }
}

/// The warning for a text of which some lies where `shows` is false.
pub(super) fn cut_off(text: &PlacedText, shows: impl Fn(Point) -> bool) -> Option<Fault> {
    let letters = text.letters().filter(|letter| !letter.is_blank());
    let mut spots = letters.flat_map(|letter| letter.spots(text.transform));
    if spots.all(shows) {
        return None;
    }
    let problem = Problem::warning(
        Code::TextHidden,
        "this text is cut off by the clipping shape round it",
    )
    .help(
        "shorten it, or in the template make that shape larger or limit the text with \
         `data-max-width`",
    );
    Some(text.fault(problem))
}
