//! The fill and stroke of a stretch of text.

use super::properties::span_opacity;
use crate::base::color::Color;
use crate::compose::scope::Scope;
use crate::compose::svg::{Element, OWN_COLOR, measure};

/// How some of the glyphs are painted.
pub(in crate::compose::fit) struct Paint {
    /// The fill, if it is one plain colour.
    pub color: Option<Color>,
    /// A path with the fill and stroke, for what plain glyphs cannot do.
    pub path: Option<Element>,
    /// Whether the path goes under the plain glyphs.
    pub is_under: bool,
}

impl Paint {
    pub fn is_inkless(&self) -> bool {
        self.path.is_none() && self.color.is_none()
    }
}

pub(super) fn is_visible(scope: &Scope) -> bool {
    scope
        .inherited("visibility")
        .is_none_or(|visibility| visibility == "visible")
}

pub(super) fn paint(scope: &Scope) -> Paint {
    if !is_visible(scope) {
        return Paint {
            color: None,
            path: None,
            is_under: false,
        };
    }
    if scope.spares_ink {
        // A word's own colour may mean something, and takes no more ink than black.
        let own = scope.element.get(OWN_COLOR).and(scope.fill_color());
        return Paint {
            color: own.or(Some(Color::black())),
            path: None,
            is_under: false,
        };
    }
    let own_opacity = span_opacity(scope);
    let opacity = measure::share(scope.inherited("fill-opacity")) * own_opacity;
    let color = scope.fill_color().map(|color| Color {
        alpha: (f32::from(color.alpha) * opacity).round() as u8,
        ..color
    });
    let fill = scope
        .paint("fill")
        .filter(|fill| color.is_none() && *fill != "none");
    let stroke = scope.paint("stroke").filter(|stroke| *stroke != "none");
    let path = (fill.is_some() || stroke.is_some()).then(|| {
        let mut path = Element::new("path", &scope.element.place)
            .with("fill", fill.unwrap_or("none"))
            .with("stroke", stroke.unwrap_or("none"));
        for name in [
            "fill-opacity",
            "stroke-width",
            "stroke-opacity",
            "stroke-linecap",
            "stroke-linejoin",
            "stroke-miterlimit",
            "stroke-dasharray",
            "paint-order",
        ] {
            if let Some(value) = scope.inherited(name) {
                path.set(name, value);
            }
        }
        // The path has no font size for these to be measured by.
        let measured = |name| {
            let (text, set_by) = scope.setting(name)?;
            Some((text, measure::length(text, set_by.font_size, 0.0)?))
        };
        if let Some((_, width)) = measured("stroke-width").filter(|(text, _)| text.ends_with("em"))
        {
            path.set("stroke-width", width.to_string());
        }
        let is_dashed = path
            .get("stroke-dasharray")
            .is_some_and(|dashes| dashes != "none");
        if let Some((_, offset)) =
            measured("stroke-dashoffset").filter(|(_, offset)| is_dashed && *offset != 0.0)
        {
            path.set("stroke-dashoffset", offset.to_string());
        }
        if own_opacity < 1.0 {
            path.set("opacity", own_opacity.to_string());
        }
        path.with("fill-rule", "nonzero")
    });
    let order = scope.inherited("paint-order").unwrap_or_default();
    let stroke_first = order
        .find("stroke")
        .is_some_and(|stroke| order.find("fill").is_none_or(|fill| stroke < fill));
    // Over glyphs that have no colour of their own, their path would be taken for something that
    // hides them.
    Paint {
        color,
        path,
        is_under: stroke_first || color.is_none(),
    }
}
