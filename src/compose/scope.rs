//! What an element inherits from those round it.

use std::sync::Arc;

use super::svg::{Element, STACK_SCALE, measure, vocabulary};
use crate::assets::fonts::DeclaredFonts;
use crate::base::color::Color;
use crate::base::geometry::{Rect, Transform, magnification};
use crate::base::units::Size;
use crate::model::language::Language;

#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    pub element: &'a Element,
    /// None at the root of a file: a picture inherits nothing from the template round it.
    pub parent: Option<&'a Scope<'a>>,
    /// From the element's own coordinates to millimetres on the piece.
    pub to_piece: Transform,
    pub font_size: f32,
    /// What percentages are shares of.
    pub viewport: Size,
    /// Whether its colours must be paled for low ink.
    pub spares_ink: bool,
    /// Whether it is drawn only where something points to it, and so at an unknown size.
    pub is_definition: bool,
    /// Whether it is in an SVG picture, and not in the template itself.
    pub in_picture: bool,
    /// That of the piece's set.
    pub language: &'a Language,
}

impl<'a> Scope<'a> {
    pub fn root(
        element: &'a Element,
        to_piece: Transform,
        viewport: Size,
        spares_ink: bool,
        language: &'a Language,
    ) -> Self {
        let font_size = element
            .get("font-size")
            .and_then(|size| measure::font_size(size, 16.0))
            .unwrap_or(16.0);
        Self {
            element,
            parent: None,
            to_piece,
            font_size,
            viewport,
            spares_ink,
            is_definition: false,
            in_picture: false,
            language,
        }
    }

    pub fn enter(&'a self, element: &'a Element) -> Self {
        Self {
            element,
            parent: Some(self),
            to_piece: self.to_piece.pre_concat(measure::transform(element)),
            font_size: element
                .get("font-size")
                .and_then(|size| measure::font_size(size, self.font_size))
                .unwrap_or(self.font_size),
            ..*self
        }
    }

    /// Like [`Self::enter`], for what is inside `element`: that of an `<svg>` has coordinates of
    /// its own, and that of a definition is not drawn there. `None` for an `<svg>` with no size.
    pub fn enter_viewport(&'a self, element: &'a Element) -> Option<Self> {
        let mut scope = self.enter(element);
        scope.is_definition |= vocabulary::is_definition(&element.name);
        if element.is("svg") && element.payload.is_none() {
            let (_, inwards, viewport) = measure::nested(element, scope.font_size, scope.viewport)?;
            scope.to_piece = scope.to_piece.pre_concat(inwards);
            scope.viewport = viewport;
        }
        Some(scope)
    }

    /// The share of its size to which a stack has shrunk the text here, if it is in one.
    pub fn stack_scale(&self) -> Option<f32> {
        self.inherited(STACK_SCALE)?.parse().ok()
    }

    /// This scope and each one round it.
    pub fn outwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| scope.parent)
    }

    /// The fonts that the file names with `@font-face`.
    pub fn declared_fonts(&self) -> Option<Arc<DeclaredFonts>> {
        self.outwards().last()?.element.fonts.clone()
    }

    /// The nearest scope, from this one outwards, whose element sets `name`.
    pub fn setting(&self, name: &str) -> Option<(&'a str, &Self)> {
        let own = self.element.get(name).filter(|value| *value != "inherit");
        own.map(|value| (value.trim(), self))
            .or_else(|| self.parent?.setting(name))
    }

    pub fn inherited(&self, name: &str) -> Option<&'a str> {
        self.setting(name).map(|(value, _)| value)
    }

    /// The code of the language that its text is in: its `xml:lang`, or else the game's.
    pub fn language_code(&self) -> &'a str {
        self.inherited("lang").unwrap_or(&self.language.code)
    }

    /// An inherited paint, with `currentColor` worked out.
    pub fn paint(&self, name: &str) -> Option<&'a str> {
        self.inherited(name).map(|paint| {
            if paint == "currentColor" {
                self.inherited("color").unwrap_or("black")
            } else {
                paint
            }
        })
    }

    /// Whether the template says that it is only ornament, which may be faint, hidden or cut.
    pub fn is_ornament(&self) -> bool {
        self.inherited("aria-hidden") == Some("true")
    }

    /// The fill, if it is one plain colour.
    pub fn fill_color(&self) -> Option<Color> {
        self.paint("fill")
            .map_or(Some(Color::black()), |paint| paint.parse().ok())
    }

    /// The element's own attribute as a length across the page.
    pub fn across(&self, name: &str) -> Option<f32> {
        measure::length(self.element.get(name)?, self.font_size, self.viewport.width)
    }

    pub fn down(&self, name: &str) -> Option<f32> {
        measure::length(
            self.element.get(name)?,
            self.font_size,
            self.viewport.height,
        )
    }

    /// An inherited directive's length in the element's own units. One in `mm` or `pt` is meant as
    /// printed.
    pub fn distance(&self, name: &str, whole: f32) -> Option<f32> {
        self.length(self.inherited(name)?, whole)
    }

    /// The same for a length that has been read already.
    pub fn length(&self, text: &str, whole: f32) -> Option<f32> {
        let printed = measure::on_paper(text).map(|mm| mm / magnification(self.to_piece));
        printed.or_else(|| measure::length(text, self.font_size, whole))
    }

    /// The box of a rectangle, image, circle or ellipse.
    pub fn frame(&self) -> Option<Rect> {
        measure::frame(self.element, self.font_size, self.viewport)
    }
}
