//! Works the properties of text out into a style, as a browser does.

use crate::assets::fonts::{DEFAULT_FAMILY, Features, Font, FontRequest, HanRegion};
use crate::compose::scope::Scope;
use crate::compose::svg::measure;
use crate::compose::svg::vocabulary::font_settings;
use crate::compose::text::{Style, VARIANTS};

pub(in crate::compose::fit) fn style(scope: &Scope) -> Style {
    let axes = scope
        .inherited("font-variation-settings")
        .into_iter()
        .flat_map(font_settings);
    let on_axis = axes
        .filter(|(tag, _)| tag == b"wght")
        .find_map(|(_, weight)| weight?.parse::<f32>().ok());
    let font = FontRequest {
        families: scope
            .inherited("font-family")
            .unwrap_or(DEFAULT_FAMILY)
            .into(),
        weight: on_axis.map_or_else(|| weight(scope), |weight| weight as u16),
        italic: scope
            .inherited("font-style")
            .is_some_and(|slant| slant != "normal"),
        width: scope
            .inherited("font-stretch")
            .and_then(measure::font_width)
            .unwrap_or(5),
        declared: scope.declared_fonts(),
        region: HanRegion::of_language(scope.language_code()).or(scope.language.han),
    };
    let size = scope.font_size;
    let length = |name| {
        scope
            .setting(name)
            .and_then(|(text, set_by)| measure::length(text, set_by.font_size, set_by.font_size))
    };
    let lines: Vec<&str> = scope.outwards().flat_map(own_lines).collect();
    let line_height = scope
        .inherited("line-height")
        .and_then(|text| text.parse::<f32>().ok())
        .map(|times| times * size)
        .or(length("line-height"));
    let plain = Style::new(font, size);
    Style {
        // Old Inkscapes put a line height of 0 on every text.
        line_height: line_height
            .filter(|height| *height > size * 0.3 && height.is_finite())
            .unwrap_or(plain.line_height),
        letter_spacing: length("letter-spacing").unwrap_or(0.0),
        word_spacing: length("word-spacing").unwrap_or(0.0),
        rise: rise(scope),
        small_caps: variant(scope, "font-variant-caps")
            .any(|word| word.ends_with("small-caps") || word.ends_with("petite-caps")),
        underline: lines.contains(&"underline"),
        overline: lines.contains(&"overline"),
        strike: lines.contains(&"line-through"),
        features: features(scope),
        ..plain
    }
}

/// This scope and those round it, as far as the `<text>`.
pub(super) fn in_text<'a>(scope: &'a Scope<'a>) -> impl Iterator<Item = &'a Scope<'a>> {
    std::iter::successors(Some(scope), |scope| {
        scope.parent.filter(|_| !scope.element.is("text"))
    })
}

/// The baseline that meets the text's `y`.
pub(in crate::compose::fit) fn baseline<'a>(scope: &'a Scope<'a>) -> Option<&'a str> {
    in_text(scope)
        .filter_map(|part| part.element.get("alignment-baseline"))
        .find(|name| !matches!(*name, "auto" | "baseline" | "inherit"))
        .or(scope.inherited("dominant-baseline"))
}

/// How far that moves the letters down, in ems.
pub(in crate::compose::fit) fn baseline_drop(font: &Font, baseline: Option<&str>) -> f32 {
    match baseline {
        Some("middle") => font.x_height / 2.0,
        Some("central") => (font.ascent - font.descent) / 2.0,
        Some("mathematical") => font.ascent / 2.0,
        Some("hanging") => font.ascent * 0.8,
        Some("text-before-edge" | "before-edge" | "text-top") => font.ascent,
        Some("text-after-edge" | "after-edge" | "text-bottom" | "ideographic") => -font.descent,
        _ => 0.0,
    }
}

/// The `baseline-shift`s of a span and of those round it add up.
fn rise(scope: &Scope) -> f32 {
    let shift = |part: &Scope| {
        let outer_size = part.parent.unwrap_or(part).font_size;
        match part.element.get("baseline-shift")? {
            "super" => Some(outer_size * 0.35),
            "sub" => Some(outer_size * -0.15),
            length => measure::length(length, part.font_size, part.font_size),
        }
    };
    in_text(scope).filter_map(shift).sum()
}

/// The opacities of a span and of those round it multiply. That of the `<text>` goes to its group.
pub(in crate::compose::fit) fn span_opacity(scope: &Scope) -> f32 {
    in_text(scope)
        .filter(|part| !part.element.is("text"))
        .map(|part| measure::share(part.element.get("opacity")))
        .product()
}

/// The lines that an element asks for. They run through all that is in it, whatever that asks for.
pub(in crate::compose::fit) fn own_lines(scope: &Scope) -> Vec<&'static str> {
    let values = ["text-decoration", "text-decoration-line"].map(|name| scope.element.get(name));
    ["underline", "overline", "line-through"]
        .into_iter()
        .filter(|line| values.iter().flatten().any(|value| value.contains(line)))
        .collect()
}

fn weight(scope: &Scope) -> u16 {
    let Some((value, set_by)) = scope.setting("font-weight") else {
        return 400;
    };
    match value {
        "bold" => 700,
        "bolder" => match set_by.parent.map_or(400, weight) {
            ..350 => 400,
            350..550 => 700,
            _ => 900,
        },
        "lighter" => match set_by.parent.map_or(400, weight) {
            ..550 => 100,
            550..750 => 400,
            _ => 700,
        },
        number => number.parse().unwrap_or(400),
    }
}

/// The words of `font-variant` and of its part `name`, from the nearest element that sets either.
fn variant<'a>(scope: &'a Scope<'a>, name: &'a str) -> impl Iterator<Item = &'a str> {
    let values = move |outer: &'a Scope<'a>| {
        [name, "font-variant"]
            .into_iter()
            .filter_map(|name| outer.element.get(name))
            .filter(|value| *value != "inherit")
    };
    scope
        .outwards()
        .find(|outer| values(outer).next().is_some())
        .into_iter()
        .flat_map(values)
        .flat_map(str::split_whitespace)
}

fn features(scope: &Scope) -> Features {
    let mut features = Features::new();
    for (name, variants) in VARIANTS {
        for word in variant(scope, name) {
            let meant = variants.iter().filter(|(known, ..)| *known == word);
            features.extend(meant.map(|(_, tag, value)| (**tag, *value)));
        }
    }
    if scope.inherited("font-kerning") == Some("none") {
        features.push((*b"kern", 0));
    }
    let settings = scope
        .inherited("font-feature-settings")
        .into_iter()
        .flat_map(font_settings);
    let number = |value: &str| value.parse().unwrap_or(u32::from(value != "off"));
    features.extend(settings.map(|(tag, value)| (tag, value.map_or(1, number))));
    features
}
