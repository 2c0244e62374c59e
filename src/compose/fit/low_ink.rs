//! Redraws an SVG that has no low-ink design of its own: pale fills with thin outlines.

use crate::base::color::{self, Color};
use crate::base::geometry::magnification;
use crate::base::units::Size;
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Ids, measure, url_target, vocabulary};

/// The share of a colour that is left in a fill.
const TINT: f32 = 0.09;
const OUTLINE_MM: f32 = 0.13;
/// A stroke wider than this is an area of colour, and not a line.
const LINE_MM: f32 = 0.45;
const LETTERED_COLOR: &str = "#777";
pub(super) const PHOTO_OPACITY: f32 = 0.22;
pub(super) const ICON_COLOR: &str = "#444";

pub(super) fn spare(element: &mut Element, scope: &Scope, piece: Size) {
    element.remove("filter");
    element.remove("mix-blend-mode");
    let pale = |paint: Option<&str>| {
        paint
            .and_then(|paint| paint.parse().ok())
            .map(|paint| color::css(color::mix(Color::white(), paint, TINT)))
    };
    if element.is("stop") {
        element.set(
            "stop-color",
            pale(scope.paint("stop-color").or(Some("black"))).unwrap_or_default(),
        );
    }
    let is_drawn =
        !scope.is_definition && (vocabulary::is_shape(&element.name) || element.is("use"));
    if !is_drawn {
        // Whatever uses a definition may rely on the fill that it sets, and must get a pale one.
        if let Some(fill) = pale(scope.paint("fill"))
            .filter(|_| scope.is_definition && element.get("fill").is_some())
        {
            element.set("fill", fill);
        }
        return;
    }
    let fill = scope.paint("fill").unwrap_or("black");
    let unit = magnification(scope.to_piece).recip();
    let printed = scope
        .frame()
        .and_then(|frame| frame.transform(scope.to_piece));
    let is_ground =
        printed.is_some_and(|area| area.width() * area.height() > 0.4 * piece.width * piece.height);
    if let Some(tint) = pale(Some(fill)) {
        element.set("fill", if is_ground { "white".into() } else { tint });
    }
    let width = scope
        .inherited("stroke-width")
        .and_then(|width| measure::length(width, scope.font_size, 0.0))
        .unwrap_or(1.0);
    let is_solid = || {
        measure::share(scope.inherited("fill-opacity")) * measure::share(scope.inherited("opacity"))
            > 0.5
    };
    match scope.paint("stroke").filter(|stroke| *stroke != "none") {
        Some(stroke) if width > LINE_MM * unit && fill == "none" => {
            let mixed = stroke
                .parse()
                .map(|stroke| color::css(color::mix(Color::white(), stroke, 3.0 * TINT)));
            element.set("stroke", mixed.unwrap_or_else(|_| stroke.into()));
        }
        Some(_) => {
            element.set("stroke", "#666");
            element.set(
                "stroke-width",
                width.min(2.0 * OUTLINE_MM * unit).to_string(),
            );
        }
        None if fill != "none" && is_solid() => {
            element.set("stroke", "#777");
            element.set("stroke-width", (OUTLINE_MM * unit).to_string());
            element.set("stroke-linejoin", "round");
        }
        None => {}
    }
}

/// Mends a spared shape that would now hide everything under it, or lose the words that are cut out
/// of it.
pub(super) fn keep_legible(element: &mut Element, scope: &Scope, ids: &Ids) {
    if scope.is_definition || !(vocabulary::is_shape(&element.name) || element.is("use")) {
        return;
    }
    let uses = |attribute: &str, name: &str| {
        let mut found = false;
        let target = scope
            .inherited(attribute)
            .and_then(url_target)
            .and_then(|id| ids.get(id));
        if let Some(target) = target {
            target.each(&mut |inner| found |= inner.is(name));
        }
        found
    };
    let is_texture = uses("filter", "feTurbulence") && !uses("filter", "feDisplacementMap");
    if is_texture
        || scope
            .inherited("mix-blend-mode")
            .is_some_and(|mode| mode != "normal")
    {
        element.set("fill", "none");
    } else if uses("clip-path", "text") || uses("mask", "text") {
        element.set("fill", LETTERED_COLOR);
    }
}
