//! Splits a fitted drawing into layers: text, photographs, and stretches of shapes that faces can
//! share.

mod legibility;
mod patches;
mod shapes;

use std::cell::OnceCell;
use std::sync::Arc;

use self::legibility::{LayerStack, LayerView, Visible};
use self::patches::{Look, Patches, has_effect};
use self::shapes::{Definitions, Inheritance};
use super::fault::Fault;
use super::scope::Scope;
use super::svg::{
    Element, Outline, PICTURE_ROOT, Payload, measure, rectangle, url_target, vocabulary,
};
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

/// What faces that have the same shapes share.
#[derive(Default)]
pub(super) struct Shared {
    shapes: Memo<Digest, Arc<Shapes>>,
    patches: Memo<Digest, Arc<Patches>>,
}

pub(super) struct LayerSplitter<'a> {
    definitions: Definitions<'a>,
    shared: &'a Shared,
    layers: Vec<Layer>,
    views: Vec<LayerView<'a>>,
    /// What each layer of shapes was made from.
    stretches: Vec<(Digest, Vec<&'a Arc<Element>>, Surroundings<'a>)>,
    faults: &'a mut Vec<Fault>,
}

impl<'a> LayerSplitter<'a> {
    pub fn split(
        root: &'a Arc<Element>,
        transform: Transform,
        viewport: Size,
        shared: &'a Shared,
        faults: &'a mut Vec<Fault>,
    ) -> Vec<Layer> {
        let (layers, views, stretches) = Default::default();
        let mut splitter = Self {
            definitions: Definitions::new(root),
            shared,
            layers,
            views,
            stretches,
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
        let patches = |number: usize| {
            let (digest, stretch, around) = &splitter.stretches[number];
            shared.patches.get(*digest, || {
                let group = around.inheritance.as_group();
                let scope = Scope::root(&group, Transform::identity(), around.viewport, false);
                Arc::new(Patches::new(stretch, &scope, &splitter.definitions))
            })
        };
        // After an error, colours and places are not those that will be printed.
        if !splitter.faults.iter().any(|fault| fault.problem.is_error()) {
            LayerStack {
                views: &splitter.views,
                patches: &patches,
            }
            .judge(splitter.faults);
        }
        splitter.layers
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
                (Some(layer), _) => self.add(layer, element),
                (None, Some(inside)) => self.elements(element.elements(), &inside),
                (None, None) => stretch.push(element),
            }
        }
        self.shapes(stretch, around);
    }

    fn own_layer(&mut self, element: &Element, around: &Surroundings) -> Option<Layer> {
        let Surroundings {
            transform, window, ..
        } = *around;
        match element.payload.as_ref()? {
            Payload::Lettering(lettering) => {
                let bounds = lettering.bounds.transform(transform);
                if let Some(window) =
                    window.filter(|window| bounds.is_some_and(|bounds| !window.contains(bounds)))
                {
                    let fault = legibility::clipped(element, lettering, transform, |point| {
                        legibility::shows(window, point)
                    });
                    if let Some(fault) = fault {
                        fault.join(self.faults);
                    }
                    return None;
                }
                Some(Layer {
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
            .map_or(around.viewport, measure::size_of);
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

    fn add(&mut self, layer: Layer, element: &'a Element) {
        let seen = match &element.payload {
            Some(Payload::Lettering(lettering)) => Some(Visible::Text(element, lettering)),
            Some(Payload::Photo(photo)) => {
                let is_opaque = photo.opacity == 1.0 && !photo.picture.has_alpha;
                Some(Visible::Photo(
                    photo.rect,
                    if is_opaque {
                        Look::Opaque
                    } else {
                        Look::Unknown
                    },
                ))
            }
            _ => None,
        };
        self.views.extend(seen.map(|seen| LayerView {
            seen,
            transform: layer.transform,
            window: layer.window,
        }));
        self.layers.push(layer);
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
            &self.shared.shapes,
            self.faults,
        );
        let Some(shapes) = shapes else { return };
        let digest = shapes.digest;
        self.layers.push(Layer {
            content: Content::Shapes(shapes),
            transform,
            window,
        });
        for element in stretch.iter() {
            self.hidden_text(element, transform, viewport, &[]);
        }
        self.views.push(LayerView {
            seen: Visible::Shapes(self.stretches.len(), OnceCell::new()),
            transform,
            window,
        });
        self.stretches.push((digest, stretch, around.clone()));
    }

    /// Text that was turned into shapes can still be searched for, and must be inside each of
    /// `clips`.
    fn hidden_text(
        &mut self,
        element: &Element,
        transform: Transform,
        viewport: Size,
        clips: &[&[Outline]],
    ) {
        if !element.is_rich
            || vocabulary::is_definition(&element.name)
            || element.get("display") == Some("none")
        {
            return;
        }
        let transform = transform.pre_concat(measure::transform(element));
        let own = self.clip_outlines(element, transform, viewport);
        let nested = element
            .is("svg")
            .then(|| measure::nested(element, 16.0, viewport))
            .flatten();
        let edge = nested
            .filter(|_| !matches!(element.get("overflow"), Some("visible" | "auto")))
            .and_then(|(frame, ..)| {
                Outline::of(&rectangle(frame, &element.place), viewport, transform)
            });
        let edge = edge.as_ref().map(std::slice::from_ref);
        let clips: Vec<&[Outline]> = clips
            .iter()
            .copied()
            .chain(own.as_deref())
            .chain(edge)
            .collect();
        let (transform, viewport) = nested.map_or((transform, viewport), |(_, inwards, own)| {
            (transform.pre_concat(inwards), own)
        });
        if let Some(Payload::Lettering(lettering)) = &element.payload {
            let shows = |point| {
                clips
                    .iter()
                    .all(|clip| clip.iter().any(|outline| outline.encloses(point, false)))
            };
            if let Some(fault) = legibility::clipped(element, lettering, transform, shows) {
                fault.join(self.faults);
            }
            self.layers.push(Layer {
                content: Content::Text(Arc::new(lettering.invisible())),
                transform,
                window: None,
            });
        }
        for child in element.elements() {
            self.hidden_text(child, transform, viewport, &clips);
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
        let transform = transform.pre_concat(measure::transform(clip));
        let outline = |shape: &Arc<Element>| {
            Outline::of(
                shape,
                viewport,
                transform.pre_concat(measure::transform(shape)),
            )
        };
        (clip.get("clipPathUnits") != Some("objectBoundingBox"))
            .then(|| clip.elements().map(outline).collect())?
    }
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
