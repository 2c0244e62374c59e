//! Splits a fitted drawing into layers: text, photographs, and stretches of shapes that faces can
//! share.

mod shapes;
mod texts;

use std::sync::Arc;

use self::shapes::{Definitions, Inheritance};
use self::texts::{Enclosure, TextFinder};
use super::fault::Fault;
use super::placed_text::PlacedText;
use super::svg::{Element, PICTURE_ROOT, Payload, measure, url_target, vocabulary};
use crate::base::digest::Digest;
use crate::base::geometry::{Rect, Transform};
use crate::base::memo::Memo;
use crate::base::units::Size;
use crate::model::artwork::{Content, Layer, Shapes, Window};

/// What the groups round an element do to it.
#[derive(Clone)]
struct Surroundings<'a> {
    transform: Transform,
    window: Option<Window>,
    inheritance: Inheritance<'a>,
    viewport: Size,
}

/// The shapes of all faces, so that those that have the same share them.
pub(super) type Shared = Memo<Digest, Arc<Shapes>>;

pub(super) struct LayerSplitter<'a> {
    definitions: Definitions<'a>,
    shared: &'a Shared,
    layers: Vec<Layer>,
    texts: Vec<PlacedText>,
    faults: &'a mut Vec<Fault>,
}

impl<'a> LayerSplitter<'a> {
    /// The layers from the bottom up, and the texts among them that are meant to be read.
    pub fn split(
        root: &'a Arc<Element>,
        transform: Transform,
        viewport: Size,
        shared: &'a Shared,
        faults: &'a mut Vec<Fault>,
    ) -> (Vec<Layer>, Vec<PlacedText>) {
        let mut splitter = Self {
            definitions: Definitions::new(root),
            shared,
            layers: Vec::new(),
            texts: Vec::new(),
            faults,
        };
        splitter.elements(
            std::iter::once(root),
            &Surroundings {
                transform,
                window: None,
                inheritance: Inheritance::default(),
                viewport,
            },
        );
        (splitter.layers, splitter.texts)
    }

    fn elements(
        &mut self,
        elements: impl Iterator<Item = &'a Arc<Element>>,
        around: &Surroundings<'a>,
    ) {
        let mut stretch: Vec<&'a Arc<Element>> = Vec::new();
        for element in elements.filter(|element| {
            !vocabulary::is_definition(&element.name) && element.get("display") != Some("none")
        }) {
            let content = self.own_layer(element, around);
            let inside = self
                .opened(element, around)
                .filter(|_| element.payload.is_none());
            if content.is_some()
                || inside.is_some()
                || stretch
                    .last()
                    .is_some_and(|last| last.varies != element.varies)
            {
                self.shapes(std::mem::take(&mut stretch), around);
            }
            match (content, inside) {
                (Some(layer), _) => self.layers.push(layer),
                (None, Some(inside)) => self.group(element, &inside),
                (None, None) => stretch.push(element),
            }
        }
        self.shapes(stretch, around);
    }

    fn group(&mut self, group: &'a Element, inside: &Surroundings<'a>) {
        let first = self.layers.len();
        self.elements(group.elements(), inside);
        let Some(text) = texts::of_group(group, inside.transform) else {
            return;
        };
        let window = inside.window;
        match window.and_then(|window| texts::cut_off(&text, |point| window.shows(point))) {
            Some(fault) => fault.join(self.faults),
            None => self.texts.push(PlacedText {
                layers: first..self.layers.len(),
                ..text
            }),
        }
    }

    fn own_layer(&self, element: &Element, around: &Surroundings) -> Option<Layer> {
        let Surroundings {
            transform, window, ..
        } = *around;
        match element.payload.as_ref()? {
            Payload::Lettering(lettering) => {
                let bounds = lettering.bounds.transform(transform);
                let is_cut = window
                    .zip(bounds)
                    .is_some_and(|(window, bounds)| !window.contains(bounds));
                (!is_cut).then(|| Layer {
                    content: Content::Text(lettering.clone()),
                    transform,
                    window: None,
                })
            }
            Payload::Photo(photo) if is_upright(transform) && !around.inheritance.is_hidden() => {
                Some(Layer {
                    content: Content::Photo(photo.clone()),
                    transform,
                    window,
                })
            }
            _ => None,
        }
    }

    /// The surroundings inside a group, if its children can be drawn one by one and that is worth
    /// doing.
    fn opened(&self, element: &'a Element, around: &Surroundings<'a>) -> Option<Surroundings<'a>> {
        let is_picture = element.get(PICTURE_ROOT).is_some();
        if !(is_picture || (element.is("g") && holds_layers(element))) {
            return None;
        }
        if has_effect(element) {
            return None;
        }
        let transform = around.transform.pre_concat(measure::transform(element));
        let window = match element.get("clip-path").and_then(url_target) {
            Some(id) => Some(
                self.window(self.definitions.get(id)?, transform)?
                    .within(around.window)?,
            ),
            None => around.window,
        };
        let viewport = measure::view_box(element)
            .filter(|_| is_picture)
            .map_or(around.viewport, Size::of_rect);
        Some(Surroundings {
            transform,
            window,
            inheritance: around.inheritance.inside(element, is_picture),
            viewport,
        })
    }

    /// A clip that is one upright rectangle or circle.
    fn window(&self, clip: &Element, transform: Transform) -> Option<Window> {
        let mut shapes = clip.elements();
        let (shape, None) = (shapes.next()?, shapes.next()) else {
            return None;
        };
        let transform = transform
            .pre_concat(measure::transform(clip))
            .pre_concat(measure::transform(shape));
        let is_plain = clip.get("clipPathUnits") != Some("objectBoundingBox")
            && clip.get("clip-path").or(shape.get("clip-path")).is_none();
        let number = |name| {
            shape
                .get(name)
                .map_or(Some(0.0), |text| text.trim().parse::<f32>().ok())
        };
        let (rect, across, down) = match &*shape.name {
            "rect" => {
                let radius = |own, other| {
                    if shape.get(own).is_some() {
                        number(own)
                    } else {
                        number(other)
                    }
                };
                (
                    Rect::from_xywh(
                        number("x")?,
                        number("y")?,
                        number("width")?,
                        number("height")?,
                    )?,
                    radius("rx", "ry")?,
                    radius("ry", "rx")?,
                )
            }
            "circle" => {
                let radius = number("r")?;
                (
                    Rect::from_xywh(
                        number("cx")? - radius,
                        number("cy")? - radius,
                        radius * 2.0,
                        radius * 2.0,
                    )?,
                    radius,
                    radius,
                )
            }
            _ => return None,
        };
        let across = across.min(rect.width() / 2.0) * transform.sx;
        let down = down.min(rect.height() / 2.0) * transform.sy;
        (is_plain && is_upright(transform) && (across - down).abs() <= across * 0.02).then_some(
            Window {
                rect: rect.transform(transform)?,
                radius: across,
            },
        )
    }

    fn shapes(&mut self, stretch: Vec<&'a Arc<Element>>, around: &Surroundings<'a>) {
        let Surroundings {
            transform,
            window,
            viewport,
            ..
        } = *around;
        let shapes = self.definitions.shapes(
            &stretch,
            &around.inheritance,
            viewport,
            self.shared,
            self.faults,
        );
        let Some(shapes) = shapes else { return };
        let own = self.layers.len()..self.layers.len() + 1;
        self.layers.push(Layer {
            content: Content::Shapes(shapes),
            transform,
            window,
        });
        let mut finder = TextFinder {
            definitions: &self.definitions,
            window,
            letterings: Vec::new(),
            texts: Vec::new(),
            faults: self.faults,
        };
        let enclosure = Enclosure {
            transform,
            viewport,
            opacity: 1.0,
            clips: &[],
        };
        for element in stretch {
            finder.search(element, enclosure);
        }
        let TextFinder {
            letterings, texts, ..
        } = finder;
        self.texts.extend(texts.into_iter().map(|text| PlacedText {
            layers: own.clone(),
            ..text
        }));
        // Text that was turned into shapes can still be searched for.
        for (lettering, transform) in letterings {
            self.layers.push(Layer {
                content: Content::Text(Arc::new(lettering.invisible())),
                transform,
                window: None,
            });
        }
    }
}

/// Whether it is blended with what is under it as a whole.
fn has_effect(element: &Element) -> bool {
    let is_set = |name: &&str| {
        element
            .get(name)
            .is_some_and(|value| !matches!(value, "none" | "normal" | "auto"))
    };
    [
        "mask",
        "filter",
        "mix-blend-mode",
        "isolation",
        "transform-origin",
    ]
    .iter()
    .any(is_set)
        || measure::share(element.get("opacity")) < 1.0
}

fn holds_layers(element: &Element) -> bool {
    element.payload.is_some()
        || element.get(PICTURE_ROOT).is_some()
        || element
            .elements()
            .any(|child| child.is_rich && holds_layers(child))
}

fn is_upright(transform: Transform) -> bool {
    !transform.has_skew() && transform.sx > 0.0 && transform.sy > 0.0
}
