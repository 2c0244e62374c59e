//! What a stretch of shapes puts at a point, as far as can be told without drawing it.

use std::sync::Arc;

use super::shapes::Definitions;
use crate::base::color::Color;
use crate::base::geometry::{Point, Rect, magnification};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Outline, Payload, measure, url_target, vocabulary};

/// Past this many, a drawing is too intricate to be worth judging.
const MOST_PATCHES: usize = 2000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Look {
    Flat(Color),
    /// Nothing shows through it.
    Opaque,
    Unknown,
}

struct Patch {
    outline: Outline,
    fill: Option<Look>,
    even_odd: bool,
    /// Half the width of its stroke.
    reach: Option<f32>,
}

/// From the bottom up. `None` is something that could be anywhere.
#[derive(Default)]
pub(super) struct Patches(Vec<Option<Patch>>);

impl Patches {
    pub fn new(stretch: &[&Arc<Element>], scope: &Scope, definitions: &Definitions) -> Self {
        let mut patches = Self::default();
        for element in stretch.iter() {
            patches.add(&scope.enter(element), false, definitions);
        }
        if patches.0.len() > MOST_PATCHES {
            Self(vec![None])
        } else {
            patches
        }
    }

    fn add(&mut self, scope: &Scope, is_veiled: bool, definitions: &Definitions) {
        let element = scope.element;
        if vocabulary::is_definition(&element.name)
            || element.get("display") == Some("none")
            || self.0.len() > MOST_PATCHES
        {
            return;
        }
        let is_veiled = is_veiled || has_effect(element) || element.get("clip-path").is_some();
        if element.is("g") {
            return element
                .elements()
                .for_each(|child| self.add(&scope.enter(child), is_veiled, definitions));
        }
        if matches!(&*element.name, "use" | "svg" | "text") {
            return self.0.push(None);
        }
        let is_shown = scope
            .inherited("visibility")
            .is_none_or(|visibility| visibility == "visible");
        let Some(outline) =
            Outline::of(element, scope.viewport, scope.to_piece).filter(|_| is_shown)
        else {
            return;
        };
        let fill = match (&element.payload, scope.paint("fill").unwrap_or("black")) {
            (Some(Payload::Photo(_)), _) => Some(Look::Unknown),
            (_, "none") => None,
            _ if is_veiled || measure::share(scope.inherited("fill-opacity")) < 1.0 => {
                Some(Look::Unknown)
            }
            (_, paint) => Some(match (paint.parse::<Color>(), url_target(paint)) {
                (Ok(color), _) if color.alpha == 255 => Look::Flat(color),
                (_, Some(id)) if is_opaque_gradient(id, definitions) => Look::Opaque,
                _ => Look::Unknown,
            }),
        };
        let width = scope
            .inherited("stroke-width")
            .and_then(|width| measure::length(width, scope.font_size, scope.viewport.width));
        let reach = scope
            .paint("stroke")
            .filter(|stroke| *stroke != "none")
            .map(|_| width.unwrap_or(1.0) / 2.0 * magnification(scope.to_piece));
        self.0.push(Some(Patch {
            outline,
            fill,
            even_odd: scope.inherited("fill-rule") == Some("evenodd"),
            reach,
        }));
    }

    /// What is at `point`, from the top down.
    pub fn at(&self, point: Point) -> impl Iterator<Item = Look> {
        self.0.iter().rev().filter_map(move |patch| match patch {
            Some(patch)
                if !patch
                    .reach
                    .is_some_and(|reach| patch.outline.passes(point, reach)) =>
            {
                patch
                    .fill
                    .filter(|_| patch.outline.encloses(point, patch.even_odd))
            }
            _ => Some(Look::Unknown),
        })
    }

    pub fn could_hide(&self, area: Rect) -> bool {
        let is_solid = |patch: &&Patch| patch.fill.is_some_and(|fill| fill != Look::Unknown);
        self.0
            .iter()
            .flatten()
            .filter(is_solid)
            .any(|patch| patch.outline.bounds.intersect(&area).is_some())
    }
}

/// Whether it is blended with what is under it as a whole.
pub(super) fn has_effect(element: &Element) -> bool {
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

fn is_opaque_gradient(id: &str, definitions: &Definitions) -> bool {
    // Inkscape keeps the stops in a second gradient.
    let linked = |gradient: &&Element| definitions.get(gradient.get("href")?.strip_prefix('#')?);
    let mut gradients = std::iter::successors(definitions.get(id), linked).take(3);
    let is_opaque = |stop: &Arc<Element>| {
        let color = stop.get("stop-color").unwrap_or("black").parse::<Color>();
        stop.is("stop")
            && measure::share(stop.get("stop-opacity")) == 1.0
            && color.is_ok_and(|color| color.alpha == 255)
    };
    gradients
        .find(|gradient| !gradient.children.is_empty())
        .is_some_and(|gradient| gradient.elements().all(is_opaque))
}
