//! SVG's lengths, transforms and viewports as numbers.

use std::str::FromStr;

use svgtypes::{Align, AspectRatio, Length, LengthUnit};

use super::element::{Element, Payload};
use crate::base::geometry::{Rect, Transform};
use crate::base::units::{self, MM_PER_INCH, MM_PER_POINT, Size};

const UNITS_PER_INCH: f32 = 96.0;

/// In user units; `whole` is what a percentage is of. Only the first of a list is read.
pub(crate) fn length(text: &str, font_size: f32, whole: f32) -> Option<f32> {
    let length = svgtypes::LengthListParser::from(text).next()?.ok()?;
    Some(in_user_units(length, font_size, whole)).filter(|length| length.abs() < 1e9)
}

pub(super) fn in_user_units(length: Length, font_size: f32, whole: f32) -> f32 {
    let unit = match length.unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => font_size,
        LengthUnit::Ex => font_size / 2.0,
        LengthUnit::In => UNITS_PER_INCH,
        LengthUnit::Cm => UNITS_PER_INCH / 2.54,
        LengthUnit::Mm => UNITS_PER_INCH / MM_PER_INCH,
        LengthUnit::Pt => UNITS_PER_INCH / 72.0,
        LengthUnit::Pc => UNITS_PER_INCH / 6.0,
        LengthUnit::Percent => whole / 100.0,
    };
    length.number as f32 * unit
}

/// A `font-stretch` as a width from 1, narrowest, to 9; 5 is normal.
pub(crate) fn font_width(text: &str) -> Option<u16> {
    const WIDTHS: [(&str, f32); 9] = [
        ("ultra-condensed", 50.0),
        ("extra-condensed", 62.5),
        ("condensed", 75.0),
        ("semi-condensed", 87.5),
        ("normal", 100.0),
        ("semi-expanded", 112.5),
        ("expanded", 125.0),
        ("extra-expanded", 150.0),
        ("ultra-expanded", 200.0),
    ];
    let wanted: f32 = match WIDTHS.iter().find(|(name, _)| *name == text) {
        Some((_, percent)) => *percent,
        None => text.strip_suffix('%')?.parse().ok()?,
    };
    let distances = WIDTHS.map(|(_, percent)| (percent - wanted).abs());
    let nearest = (1..).zip(distances).min_by(|a, b| a.1.total_cmp(&b.1));
    nearest.map(|(width, _)| width)
}

pub(crate) fn font_size(text: &str, parent: f32) -> Option<f32> {
    let steps = [
        "xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large",
    ]
    .iter()
    .position(|name| *name == text);
    match (text, steps) {
        (_, Some(step)) => Some(16.0 * 1.2f32.powi(step as i32 - 3)),
        ("smaller", _) => Some(parent / 1.2),
        ("larger", _) => Some(parent * 1.2),
        _ => Length::from_str(text.trim())
            .ok()
            .and_then(|_| length(text, parent, parent))
            .filter(|size| *size >= 0.0),
    }
}

/// In millimetres on paper; a bare number is in points.
pub(crate) fn printed_size(text: &str) -> Option<f32> {
    let points = text
        .trim()
        .parse::<f32>()
        .ok()
        .map(|points| points * MM_PER_POINT);
    points
        .or_else(|| text.parse().ok().map(units::Length::mm))
        .filter(|size| (0.0..1000.0).contains(size))
}

/// In millimetres, if it is written with a unit of paper such as `pt` or `mm`.
pub(crate) fn on_paper(text: &str) -> Option<f32> {
    // Most are bare numbers, for which parsing would write out a message that nobody reads.
    Some(text)
        .filter(|text| !text.ends_with(|c: char| c.is_ascii_digit()))?
        .parse()
        .ok()
        .map(units::Length::mm)
        .filter(|size| *size > 0.0)
}

/// A share such as `0.5` or `50%`; 1 if there is none.
pub(crate) fn share(text: Option<&str>) -> f32 {
    text.and_then(|text| length(text, 0.0, 1.0))
        .map_or(1.0, |share| share.clamp(0.0, 1.0))
}

pub(crate) fn transform(element: &Element) -> Transform {
    let parsed = element
        .get("transform")
        .and_then(|text| svgtypes::Transform::from_str(text).ok());
    parsed.map_or_else(Transform::identity, |by| {
        Transform::from_row(
            by.a as f32,
            by.b as f32,
            by.c as f32,
            by.d as f32,
            by.e as f32,
            by.f as f32,
        )
    })
}

pub(crate) fn matrix(by: Transform) -> String {
    format!(
        "matrix({} {} {} {} {} {})",
        by.sx, by.ky, by.kx, by.sy, by.tx, by.ty
    )
}

/// The `viewBox` of an `<svg>` or `<symbol>`, or else its width and height.
pub(crate) fn view_box(element: &Element) -> Option<Rect> {
    let side = |name| {
        element
            .get(name)
            .filter(|text| !text.contains('%'))
            .and_then(|text| length(text, 16.0, 0.0))
    };
    let view = match element
        .get("viewBox")
        .and_then(|text| svgtypes::ViewBox::from_str(text).ok())
    {
        Some(view) => Rect::from_xywh(view.x as f32, view.y as f32, view.w as f32, view.h as f32),
        None => Rect::from_xywh(0.0, 0.0, side("width")?, side("height")?),
    };
    view.filter(|view| view.width() > 1e-6 && view.height() > 1e-6)
}

/// The box of a rectangle, image, circle or ellipse.
pub(crate) fn frame(shape: &Element, font_size: f32, viewport: Size) -> Option<Rect> {
    let across = |name| length(shape.get(name)?, font_size, viewport.width);
    let down = |name| length(shape.get(name)?, font_size, viewport.height);
    if matches!(&*shape.name, "circle" | "ellipse") {
        let rx = across("r").or(across("rx"))?;
        let ry = across("r").or(down("ry"))?;
        return Rect::from_xywh(
            across("cx").unwrap_or(0.0) - rx,
            down("cy").unwrap_or(0.0) - ry,
            rx * 2.0,
            ry * 2.0,
        );
    }
    Rect::from_xywh(
        across("x").unwrap_or(0.0),
        down("y").unwrap_or(0.0),
        across("width")?,
        down("height")?,
    )
}

/// For an `<svg>` inside another: its box, the transform from its own coordinates, and its
/// viewport.
pub(crate) fn nested(
    svg: &Element,
    font_size: f32,
    outer: Size,
) -> Option<(Rect, Transform, Size)> {
    let side = |name, whole| {
        svg.get(name)
            .and_then(|text| length(text, font_size, whole))
    };
    let frame = Rect::from_xywh(
        side("x", outer.width).unwrap_or(0.0),
        side("y", outer.height).unwrap_or(0.0),
        side("width", outer.width).unwrap_or(outer.width),
        side("height", outer.height).unwrap_or(outer.height),
    )?;
    let view = view_box(svg);
    let fit = view.map(|view| Fit::of(svg).unwrap_or(Fit::CONTAIN).transform(view, frame));
    Some((
        frame,
        fit.unwrap_or(Transform::from_translate(frame.x(), frame.y())),
        Size::of_rect(view.unwrap_or(frame)),
    ))
}

/// How one rectangle is fitted to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fit {
    Stretch,
    /// All of it shows; the shares of the spare room that go to its left and above it.
    Contain(f32, f32),
    Cover(f32, f32),
}

impl Fit {
    pub const CONTAIN: Self = Self::Contain(0.5, 0.5);
    pub const COVER: Self = Self::Cover(0.5, 0.5);

    /// What an element's `preserveAspectRatio` says.
    pub fn of(element: &Element) -> Option<Self> {
        let ratio = AspectRatio::from_str(element.get("preserveAspectRatio")?).ok()?;
        let (x, y) = match ratio.align {
            Align::None => return Some(Self::Stretch),
            Align::XMinYMin => (0.0, 0.0),
            Align::XMidYMin => (0.5, 0.0),
            Align::XMaxYMin => (1.0, 0.0),
            Align::XMinYMid => (0.0, 0.5),
            Align::XMidYMid => (0.5, 0.5),
            Align::XMaxYMid => (1.0, 0.5),
            Align::XMinYMax => (0.0, 1.0),
            Align::XMidYMax => (0.5, 1.0),
            Align::XMaxYMax => (1.0, 1.0),
        };
        Some(if ratio.slice {
            Self::Cover(x, y)
        } else {
            Self::Contain(x, y)
        })
    }

    pub fn transform(self, from: Rect, to: Rect) -> Transform {
        let across = to.width() / from.width();
        let down = to.height() / from.height();
        let (sx, sy, x, y) = match self {
            Self::Stretch => (across, down, 0.0, 0.0),
            Self::Contain(x, y) => (across.min(down), across.min(down), x, y),
            Self::Cover(x, y) => (across.max(down), across.max(down), x, y),
        };
        let left = to.left() + (to.width() - from.width() * sx) * x - from.left() * sx;
        Transform::from_row(
            sx,
            0.0,
            0.0,
            sy,
            left,
            to.top() + (to.height() - from.height() * sy) * y - from.top() * sy,
        )
    }
}

/// The shape of a picture, in its own units.
pub(crate) fn natural_box(payload: &Payload) -> Option<Rect> {
    match payload {
        Payload::Picture(picture) => {
            Rect::from_xywh(0.0, 0.0, picture.width as f32, picture.height as f32)
        }
        Payload::Drawing(drawing) => view_box(&drawing.root),
        _ => None,
    }
}
