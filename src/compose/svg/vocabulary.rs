//! The elements and attributes that can be drawn, and the values that they take.

use std::str::FromStr;

use svgtypes::{Length, LengthListParser, LengthUnit, Paint};

use super::element::url_target;
use super::measure::{font_size, printed_size};

#[rustfmt::skip]
pub(crate) const ELEMENTS: &[&str] = &[
    "g", "path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "text", "tspan",
    "stop", "use", "image", "svg", "defs", "symbol", "switch", "a", "clipPath", "mask", "pattern",
    "marker", "linearGradient", "radialGradient", "textPath", "flowRoot", "flowRegion", "flowPara",
    "flowSpan", "flowLine", "flowDiv", "filter", "feBlend", "feColorMatrix", "feComponentTransfer",
    "feComposite", "feConvolveMatrix", "feDiffuseLighting", "feDisplacementMap", "feDistantLight",
    "feDropShadow", "feFlood", "feFuncA", "feFuncB", "feFuncG", "feFuncR", "feGaussianBlur",
    "feImage", "feMerge", "feMergeNode", "feMorphology", "feOffset", "fePointLight",
    "feSpecularLighting", "feSpotLight", "feTile", "feTurbulence",
];

/// What a child takes from its parent, each with the value that it has when nothing sets it.
#[rustfmt::skip]
pub(crate) const INHERITED: &[(&str, &str)] = &[
    ("fill", "black"), ("fill-opacity", "1"), ("fill-rule", "nonzero"), ("stroke", "none"),
    ("stroke-width", "1"), ("stroke-opacity", "1"), ("stroke-linecap", "butt"),
    ("stroke-linejoin", "miter"), ("stroke-miterlimit", "4"), ("stroke-dasharray", "none"),
    ("stroke-dashoffset", "0"), ("paint-order", "normal"), ("color", "black"),
    ("clip-rule", "nonzero"), ("marker-start", "none"), ("marker-mid", "none"),
    ("marker-end", "none"), ("visibility", "visible"), ("shape-rendering", "auto"),
    ("color-interpolation", "sRGB"), ("color-interpolation-filters", "linearRGB"),
    ("font-size", "16"),
];

/// The same for text and pictures, which are fitted before the rest is drawn.
#[rustfmt::skip]
pub(super) const INHERITED_WHEN_FITTED: &[(&str, &str)] = &[
    ("font-family", "sans-serif"), ("font-weight", "normal"), ("font-style", "normal"),
    ("font-stretch", "normal"), ("font-kerning", "auto"), ("font-variant", "normal"),
    ("font-variant-caps", "normal"), ("font-variant-numeric", "normal"),
    ("font-variant-ligatures", "normal"), ("font-variant-position", "normal"),
    ("font-variant-east-asian", "normal"), ("font-feature-settings", "normal"),
    ("font-variation-settings", "normal"), ("text-anchor", "start"), ("text-align", "start"),
    ("text-transform", "none"), ("line-height", "normal"), ("letter-spacing", "normal"),
    ("word-spacing", "normal"), ("white-space", "normal"), ("direction", "ltr"),
    ("writing-mode", "horizontal-tb"), ("dominant-baseline", "auto"), ("image-rendering", "auto"),
    ("hyphens", "manual"),
];

/// Whether it is one of the values that CSS allows for every property.
pub(crate) fn is_keyword(value: &str) -> bool {
    matches!(
        value,
        "inherit" | "initial" | "unset" | "revert" | "revert-layer"
    )
}

/// Attributes whose misspellings are worth a warning, beside the inherited ones.
#[rustfmt::skip]
pub(crate) const COMMON_ATTRIBUTES: &[&str] = &[
    "width", "height", "transform", "opacity", "points", "viewBox", "clip-path", "stop-color",
    "stop-opacity", "offset", "font-family", "font-weight", "font-style", "font-variant",
    "font-stretch", "text-anchor", "text-align", "line-height", "letter-spacing", "word-spacing",
    "shape-inside", "shape-subtract", "inline-size", "dominant-baseline", "display",
];

/// What to do about an attribute that is not drawn, although it is in CSS or sounds as if it would
/// be.
pub(crate) fn instead_of(name: &str, value: &str) -> Option<&'static str> {
    let is_off = matches!(
        value.trim(),
        "none" | "normal" | "auto" | "0" | "0px" | "transparent"
    );
    let has = |words: &str| words.split(' ').any(|word| value.contains(word));
    Some(match name {
        "all" => "set the properties one by one",
        _ if is_off || is_keyword(value) => return None,
        "colour" | "fill-color" | "font-color" | "text-color" => {
            "the colour of text and shapes is called `fill`"
        }
        "stroke-color" | "border" | "border-color" => {
            "an outline is set with `stroke` and `stroke-width`"
        }
        "border-radius" => "corners are rounded with `rx`",
        "background" | "background-color" => "draw a rectangle behind everything else",
        "text-shadow" | "box-shadow" => "use a filter, or draw a darker copy underneath",
        "text-indent" => "change the text's frame instead",
        "vertical-align" => "use `data-valign` for text in a frame",
        "max-width" => "use `data-max-width`",
        "vector-effect" => "give the line an ordinary width",
        "font-variation-settings" if font_settings(value).any(|(tag, _)| &tag != b"wght") => {
            "only its `wght` is used; for any other axis, use a font file that is already set \
             that way"
        }
        "text-decoration" | "text-decoration-style" if has("wavy dotted dashed double") => {
            "lines under, over and through text are solid; draw any other as a path"
        }
        "text-decoration-thickness" | "text-underline-offset" | "text-underline-position" => {
            "draw the line as a path"
        }
        "text-emphasis" | "text-emphasis-style" => "draw the marks as text of their own",
        "text-align-last" => "put the last line in a text of its own",
        "text-justify" if !has("inter-word") => "justified lines are stretched at their spaces",
        "text-orientation" if has("upright") => "put each letter on a line of its own",
        "text-combine-upright" => "put those letters in a text of their own",
        "writing-mode" if has("sideways") => "turn the text with `transform`",
        "unicode-bidi" if has("override") => "write the letters in the order that they should have",
        "word-break" | "line-break" | "text-wrap" | "text-wrap-style"
            if has("-all anywhere balance pretty") =>
        {
            "put a line break, or `&shy;` for a hyphen, where a line should end"
        }
        "white-space-collapse" if has("preserve") => "write `white-space: pre`",
        "font-size-adjust" => "change `font-size` instead",
        "font" => "write `font-size` and `font-family` by themselves",
        "src" => "name a picture with `href`, or with `data-image`",
        _ => return None,
    })
}

pub(super) fn is_note(name: &str) -> bool {
    matches!(
        name,
        "title" | "desc" | "metadata" | "view" | "color-profile"
    )
}

pub(crate) fn holds_text(name: &str) -> bool {
    matches!(
        name,
        "text" | "tspan" | "textPath" | "a" | "flowPara" | "flowSpan" | "flowLine"
    )
}

pub(crate) fn is_shape(name: &str) -> bool {
    matches!(
        name,
        "path" | "rect" | "circle" | "ellipse" | "line" | "polygon" | "polyline"
    )
}

/// Whether it is drawn only where something points to it.
pub(crate) fn is_definition(name: &str) -> bool {
    matches!(
        name,
        "defs"
            | "symbol"
            | "clipPath"
            | "mask"
            | "pattern"
            | "marker"
            | "linearGradient"
            | "radialGradient"
            | "filter"
    )
}

/// What [`expected`] gives for any attribute that takes a colour.
pub(crate) const COLOUR: &str = "a colour, such as `darkgreen` or `#1a7f37`";

/// What `value` should have been, if SVG would ignore it in silence. Only text may have a list of
/// positions.
pub(crate) fn expected(name: &str, value: &str, is_text: bool) -> Option<&'static str> {
    const NUMBER: &str = "a number, such as `5` or `2.5`";
    let value = value.trim();
    let length = || {
        Length::from_str(value)
            .ok()
            .filter(|length| length.number.abs() < 1e9)
    };
    let one_of = |words: &str| words.split(' ').any(|word| word == value);
    let lengths = || LengthListParser::from(value).all(|length| length.is_ok());
    let (sound, wanted) = match name {
        _ if is_keyword(value) => return None,
        "fill" | "stroke" => (
            Paint::from_str(value).is_ok() || one_of("freeze remove"),
            COLOUR,
        ),
        "color" | "stop-color" | "flood-color" | "lighting-color" => (
            value == "currentColor" || svgtypes::Color::from_str(value).is_ok(),
            COLOUR,
        ),
        "x" | "y" | "dx" | "dy" if is_text => (lengths(), NUMBER),
        "x" | "y" | "dx" | "dy" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" | "fx" | "fy"
        | "stroke-dashoffset" => (length().is_some(), NUMBER),
        "width" | "height" | "r" | "rx" | "ry" | "stroke-width" | "inline-size"
        | "data-max-width" | "data-paragraph-gap" => (
            value == "auto" || length().is_some_and(|length| length.number >= 0.0),
            "a number that is not negative",
        ),
        "opacity" | "fill-opacity" | "stroke-opacity" | "stop-opacity" | "flood-opacity"
        | "offset" => (
            length().is_some_and(|share| {
                share.unit == LengthUnit::Percent
                    || (share.unit == LengthUnit::None && share.number < 2.0)
            }),
            "a number from 0 to 1, or a percentage",
        ),
        "font-size" => (font_size(value, 16.0).is_some(), "a size, such as `3.2`"),
        "letter-spacing" | "word-spacing" | "line-height" => {
            (value == "normal" || length().is_some(), NUMBER)
        }
        "data-min-size" => (
            printed_size(value).is_some(),
            "a printed size, such as `7pt`",
        ),
        "data-step" => {
            let numbers: Result<Vec<f64>, _> = svgtypes::NumberListParser::from(value).collect();
            (
                numbers.is_ok_and(|numbers| numbers.len() <= 2),
                "two numbers with no units, such as `5 0`",
            )
        }
        "stroke-dasharray" => (value == "none" || lengths(), "a list of numbers"),
        "numOctaves" => (
            value.parse().is_ok_and(|octaves: f32| octaves <= 20.0),
            "a number up to 20",
        ),
        "transform" | "gradientTransform" | "patternTransform" => (
            value == "none" || svgtypes::Transform::from_str(value).is_ok(),
            "a transform, such as `translate(5 10) rotate(45)`",
        ),
        "transform-origin" => (
            svgtypes::TransformOrigin::from_str(value).is_ok(),
            "a point, such as `center` or `10px 20px`",
        ),
        "baseline-shift" => (
            one_of("baseline sub super") || length().is_some(),
            "sub, super or a number",
        ),
        "viewBox" => (
            svgtypes::ViewBox::from_str(value).is_ok(),
            "four numbers, such as `0 0 63.5 88.9`",
        ),
        "d" => (
            svgtypes::PathParser::from(value).all(|segment| segment.is_ok()),
            "a path, such as `M 0 0 L 10 5`",
        ),
        "points" => (
            svgtypes::NumberListParser::from(value).all(|number| number.is_ok()),
            "a list of numbers",
        ),
        "font-weight" => (
            one_of("normal bold bolder lighter") || value.parse::<u16>().is_ok(),
            "normal, bold or a number such as 600",
        ),
        "font-style" => (
            one_of("normal italic") || value.starts_with("oblique"),
            "normal or italic",
        ),
        "text-anchor" => (one_of("start middle end"), "start, middle or end"),
        "text-align" => (
            one_of("start end left center right justify"),
            "left, center, right or justify",
        ),
        "text-transform" => (
            one_of("none uppercase lowercase capitalize"),
            "uppercase, lowercase or capitalize",
        ),
        "stroke-linecap" => (one_of("butt round square"), "butt, round or square"),
        "stroke-linejoin" => (
            one_of("miter miter-clip round bevel arcs"),
            "miter, round or bevel",
        ),
        "fill-rule" | "clip-rule" => (one_of("nonzero evenodd"), "nonzero or evenodd"),
        "visibility" => (one_of("visible hidden collapse"), "visible or hidden"),
        "display" => (!one_of("hidden false no off"), "none or inline"),
        "direction" => (one_of("ltr rtl"), "ltr or rtl"),
        "dominant-baseline" | "alignment-baseline" => (
            one_of(
                "auto baseline alphabetic middle central hanging mathematical ideographic \
                 use-script no-change reset-size",
            ) || one_of(
                "text-top text-bottom before-edge after-edge text-before-edge text-after-edge",
            ),
            "auto, middle, central or hanging",
        ),
        "preserveAspectRatio" => (
            svgtypes::AspectRatio::from_str(value).is_ok(),
            "`none`, or words such as `xMidYMid slice`",
        ),
        "clip-path" | "mask" | "shape-inside" | "shape-subtract" | "marker-start"
        | "marker-mid" | "marker-end" => (
            one_of("none auto") || url_target(value).is_some(),
            "a link to a shape's id, such as `url(#frame)`",
        ),
        "filter" => (
            svgtypes::FilterValueListParser::from(value).all(|filter| filter.is_ok()),
            "a link to a filter's id, such as `url(#shadow)`",
        ),
        "hyphens" => (one_of("none manual auto"), "manual or auto"),
        "data-stack" => (one_of("down up right left"), "down, up, right or left"),
        "data-gap" | "shape-margin" => (length().is_some(), NUMBER),
        "data-align" => (
            one_of("start center middle end stretch"),
            "start, center, end or stretch",
        ),
        "data-justify" => (
            one_of("start center middle end spread"),
            "start, center, end or spread",
        ),
        "data-limit" => (
            length().is_some_and(|length| length.number >= 0.0) || url_target(value).is_some(),
            "a length, or a link to a rectangle's id such as `url(#room)`",
        ),
        "data-grow" => (
            value.is_empty()
                || value
                    .parse()
                    .is_ok_and(|share: f32| (0.0..1e6).contains(&share)),
            "a number, such as `1`",
        ),
        "data-hug" => {
            let sides: Vec<&str> = value
                .split([' ', ','])
                .filter(|side| !side.is_empty())
                .collect();
            let is_padding = |side: &&str| *side == "auto" || Length::from_str(side).is_ok();
            (
                sides.len() <= 4 && sides.iter().all(is_padding),
                "up to four paddings, each a number or `auto`, such as `1.5 3`",
            )
        }
        "data-fit" => (one_of("cover contain stretch"), "cover, contain or stretch"),
        "data-valign" => (one_of("top middle center bottom"), "top, middle or bottom"),
        _ => return None,
    };
    (!sound).then_some(wanted)
}

/// The tags and values in a list such as `'wght' 900, 'smcp'`.
pub(crate) fn font_settings(list: &str) -> impl Iterator<Item = ([u8; 4], Option<&str>)> {
    list.split(',').filter_map(|setting| {
        let mut words = setting
            .split(['"', '\'', ' '])
            .filter(|word| !word.is_empty());
        Some((words.next()?.as_bytes().try_into().ok()?, words.next()))
    })
}
