//! Text layout, which resvg lacks: markup, shaping, wrapping and fitting.

mod capitals;
pub(crate) mod colored;
mod flow;
mod hyphens;
pub(crate) mod label;
mod lines;
pub(crate) mod markup;
mod place;
mod shape;
mod style;
pub(crate) mod terms;
mod variants;

pub(crate) use self::capitals::Capitals;
pub(crate) use self::flow::{Border, FlowArea};
pub(crate) use self::lines::widths;
pub(crate) use self::place::{Align, Frame, SHRINK_STEP, TextLayout, lay_out_in};
pub(crate) use self::shape::Shaped;
pub(crate) use self::style::{Inline, Span, Style};
pub(crate) use self::variants::VARIANTS;

#[cfg(test)]
mod tests;
