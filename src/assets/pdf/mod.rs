//! Other people's PDFs. This is the only caller of hayro, which the `pdf` feature brings.
//!
//! Lengths are in millimetres from the top left corner of a page, as a viewer shows it.

#[cfg(not(feature = "pdf"))]
mod absent;
mod clipping;
#[cfg(feature = "pdf")]
mod document;
#[cfg(feature = "pdf")]
mod objects;
mod page;
#[cfg(feature = "pdf")]
mod soundness;
#[cfg(feature = "pdf")]
mod tracer;

#[cfg(not(feature = "pdf"))]
pub(crate) use self::absent::Document;
pub(crate) use self::clipping::Clipping;
#[cfg(feature = "pdf")]
pub(crate) use self::document::Document;
pub(crate) use self::page::{Axis, Line, PageImage, Tracing};
