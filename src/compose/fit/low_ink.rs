//! Redraws an SVG that has no low-ink design of its own: pale fills with thin outlines.
//!
//! Small marks carry meaning, as filled and hollow pips do. Each keeps some ink if it stood out
//! from its ground, and none if it did not.

use super::fitter::{Fitter, Ground};
use crate::assets::picture::Picture;
use crate::base::color::{self, Color, LEAST_CONTRAST};
use crate::base::geometry::{Rect, magnification};
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, Ids, measure, shape_path, url_target, vocabulary};

/// The share of a colour that is left in a fill.
const TINT: f32 = 0.09;
/// The share that is left in a mark. Black text can still be read on it.
const MARK_TINT: f32 = 0.45;
/// Neither side of a mark is longer than this.
const MARK_MM: f32 = 10.0;
/// A picture no larger than this is a symbol, and its shapes are marks.
const SYMBOL_MM: f32 = 16.0;
const OUTLINE_MM: f32 = 0.13;
/// A stroke wider than this is an area of colour, and not a line.
const LINE_MM: f32 = 0.45;
const LETTERED_COLOR: &str = "#777";
pub(super) const PHOTO_OPACITY: f32 = 0.22;
/// Makes white a grey that shows on paper and on a mark.
pub(super) const DARKENING: &str = "brightness(0.3)";
/// The share of its colour that is left in an icon or a symbol.
const SYMBOL_TINT: f32 = 0.733;
/// Colours that differ by less than this share in every channel look the same.
const ALIKE: f32 = 0.1;

pub(super) fn spare(element: &mut Element, scope: &Scope, ids: &Ids, fitter: &mut Fitter) {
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
        match pale(scope.paint("fill")).filter(|_| element.get("fill").is_some()) {
            Some(fill) if scope.is_definition => element.set("fill", fill),
            // Each shape in it gets a fill of its own, so faces that look alike are now equal.
            Some(_) if scope.element.varies => {
                element.remove("fill");
            }
            _ => {}
        }
        return;
    }
    let fill = scope.paint("fill").unwrap_or("black");
    let area = shape_path(scope.element, scope.viewport)
        .and_then(|path| path.compute_tight_bounds()?.transform(scope.to_piece));
    let ground = area.map_or(Some(Color::white()), |area| ground_of(area, false, fitter));
    let color = usual_color(fill, ids);
    let is_small = area.is_some_and(|area| area.width().max(area.height()) <= MARK_MM);
    let stroke = scope.paint("stroke").and_then(|stroke| stroke.parse().ok());
    let is_hollow = color == Some(Color::white())
        && stroke.is_some_and(is_dark)
        && !ground.is_some_and(is_dark);
    match color.filter(|_| is_small && holds_marks(scope) && !is_hollow) {
        Some(color) => element.set("fill", color::css(marked(color, ground, MARK_TINT))),
        None => {
            let frame = scope
                .frame()
                .and_then(|frame| frame.transform(scope.to_piece));
            let most = 0.4 * fitter.size.width * fitter.size.height;
            let is_ground = frame.is_some_and(|frame| frame.width() * frame.height() > most);
            if let Some(tint) = pale(Some(fill)) {
                element.set("fill", if is_ground { "white".into() } else { tint });
            }
        }
    }
    if let Some(area) = area.filter(|_| fill != "none" && is_solid(scope)) {
        fitter.grounds.push(Ground {
            area,
            color,
            is_mark: is_small,
        });
    }
    outline(element, scope, ground);
}

/// Whether small shapes here are marks, and not the details of an illustration.
pub(super) fn holds_marks(scope: &Scope) -> bool {
    let side = scope.viewport.width.max(scope.viewport.height);
    let root = std::iter::successors(Some(scope), |scope| scope.parent).last();
    !scope.in_picture || root.is_some_and(|root| side * magnification(root.to_piece) <= SYMBOL_MM)
}

fn is_solid(scope: &Scope) -> bool {
    let share = |name| measure::share(scope.inherited(name));
    share("fill-opacity") * share("opacity") > 0.5
}

/// The colour that was under the middle of `area`.
fn ground_of(area: Rect, counts_marks: bool, fitter: &Fitter) -> Option<Color> {
    let x = area.x() + area.width() / 2.0;
    let y = area.y() + area.height() / 2.0;
    let is_under = |ground: &&Ground| {
        (counts_marks || !ground.is_mark)
            && (ground.area.left()..ground.area.right()).contains(&x)
            && (ground.area.top()..ground.area.bottom()).contains(&y)
    };
    // An illustration may have thousands of shapes, and only the last few can be on top.
    let ground = fitter.grounds.iter().rev().take(500).find(is_under);
    ground.map_or(Some(Color::white()), |ground| ground.color)
}

/// A flat colour, or the one in the middle of a gradient.
fn usual_color(paint: &str, ids: &Ids) -> Option<Color> {
    let Some(id) = url_target(paint) else {
        return paint.parse().ok();
    };
    // Inkscape keeps the stops in a second gradient.
    let linked = |gradient: &&Element| {
        let id = gradient.get("href")?.strip_prefix('#')?;
        ids.get(id).map(|gradient| &***gradient)
    };
    let first = ids.get(id).map(|gradient| &***gradient);
    let mut gradients = std::iter::successors(first, linked).take(3);
    let gradient = gradients.find(|gradient| !gradient.children.is_empty())?;
    let mut stops = gradient.elements().filter(|stop| stop.is("stop"));
    let color = |stop: &Element| stop.get("stop-color").unwrap_or("black").parse().ok();
    let start = color(stops.next()?)?;
    let end = stops.last().map_or(Some(start), |stop| color(stop))?;
    Some(color::mix(start, end, 0.5))
}

fn is_dark(color: Color) -> bool {
    color::lightness(color) < 0.5
}

/// What stands on white paper for `ink` on `ground`, with that share of its strength.
fn marked(ink: Color, ground: Option<Color>, strength: f32) -> Color {
    let white = Color::white();
    let solid = Color { alpha: 255, ..ink };
    let full = match ground {
        None if is_pale(solid) => color::mix(solid, Color::black(), 0.45),
        None => solid,
        Some(ground) => {
            let difference = difference(solid, ground);
            let is_lighter = color::lightness(solid) > color::lightness(ground);
            match (is_dark(ground), is_lighter) {
                _ if difference < ALIKE => white,
                // On a dark ground it is light that marks, and what is darker still is empty.
                (true, true) => color::mix(white, without_white(solid), difference * 1.1),
                (true, false) if without_white(solid) == Color::black() || difference < 0.5 => {
                    white
                }
                (false, true) if without_white(solid) != Color::black() => solid,
                (false, true) => color::mix(white, without_white(solid), difference * 0.6),
                (_, false) => solid,
            }
        }
    };
    Color {
        alpha: ink.alpha,
        ..color::mix(white, full, strength)
    }
}

/// The colour for an icon or a symbol at `area` on the piece that had the colour `ink`. A dim one
/// stays paler than a bright one, and none vanishes.
pub(super) fn symbol_color(ink: Option<Color>, area: Option<Rect>, fitter: &Fitter) -> Color {
    let ground = area.and_then(|area| ground_of(area, true, fitter));
    let spared = match ink {
        Some(ink) => marked(ink, ground, SYMBOL_TINT),
        None => color::mix(Color::white(), Color::black(), SYMBOL_TINT),
    };
    let solid = Color {
        alpha: 255,
        ..spared
    };
    if color::contrast_ratio(solid, Color::white()) > 1.1 * LEAST_CONTRAST {
        return spared;
    }
    Color {
        alpha: spared.alpha,
        ..color::mix(solid, Color::black(), 0.2)
    }
}

/// The most by which a channel differs, from 0 to 1.
fn difference(one: Color, other: Color) -> f32 {
    let most = color::differences(one, other).into_iter().max();
    f32::from(most.unwrap_or(0)) / 255.0
}

fn is_pale(color: Color) -> bool {
    color::contrast_ratio(color, Color::white()) < 2.0
}

/// A pale colour made dark enough to print: white becomes black, and gold stays gold.
fn without_white(color: Color) -> Color {
    let least = color.red.min(color.green).min(color.blue);
    let channel = |value: u8| ((value - least) as f32 * 0.85) as u8;
    Color::new_rgb(
        channel(color.red),
        channel(color.green),
        channel(color.blue),
    )
}

/// Gives a shape a thin grey line, or pales a thick one that lies on `ground`.
pub(super) fn outline(element: &mut Element, scope: &Scope, ground: Option<Color>) {
    let is_filled = scope.paint("fill") != Some("none");
    let unit = magnification(scope.to_piece).recip();
    let width = scope
        .inherited("stroke-width")
        .and_then(|width| measure::length(width, scope.font_size, 0.0))
        .unwrap_or(1.0);
    match scope.paint("stroke").filter(|stroke| *stroke != "none") {
        Some(stroke) if width > LINE_MM * unit && !is_filled => {
            let tint = |stroke: Color| {
                // Only a line that would vanish is changed, since a dark one is never empty.
                let ground = if is_pale(stroke) {
                    ground
                } else {
                    Some(Color::white())
                };
                color::css(marked(stroke, ground, 3.0 * TINT))
            };
            element.set(
                "stroke",
                stroke.parse().map_or_else(|_| stroke.into(), tint),
            );
        }
        Some(_) => {
            element.set("stroke", "#666");
            element.set(
                "stroke-width",
                width.min(2.0 * OUTLINE_MM * unit).to_string(),
            );
        }
        None if is_filled && is_solid(scope) => {
            element.set("stroke", "#777");
            element.set("stroke-width", (OUTLINE_MM * unit).to_string());
            element.set("stroke-linejoin", "round");
        }
        None => {}
    }
}

/// Whether a picture at `area` on the piece is a white symbol whose dark ground is now paper.
pub(super) fn is_stranded(picture: &Picture, area: Rect, scope: &Scope, fitter: &Fitter) -> bool {
    let lost_its_ground = if scope.spares_ink {
        ground_of(area, true, fitter).is_none_or(|ground| color::lightness(ground) < 0.8)
    } else {
        // A template with a low-ink look of its own gives symbols a dark fill on white.
        fitter.low_ink
            && scope
                .paint("fill")
                .and(scope.fill_color())
                .is_some_and(is_dark)
    };
    // A larger one is a panel or a frame, which is better left white.
    let is_symbol = area.width() * area.height() < 0.2 * fitter.size.width * fitter.size.height;
    is_symbol && lost_its_ground && picture.is_white_cutout()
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
