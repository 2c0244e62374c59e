//! Text layout, which resvg lacks: markup, shaping, wrapping and fitting.

pub(crate) mod label;
mod lines;
pub(crate) mod markup;
mod place;
mod shape;
mod style;

pub(crate) use self::lines::widths;
pub(crate) use self::place::{Align, Frame, TextLayout, lay_out};
pub(crate) use self::shape::Shaped;
pub(crate) use self::style::{Inline, Span, Style};

#[cfg(test)]
mod tests;
