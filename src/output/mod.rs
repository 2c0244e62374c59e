//! Faces and pages to files, a module for each target.

pub(crate) mod cut;
pub(crate) mod faces;
pub(crate) mod pdf;
pub(crate) mod plan;
mod png;
pub(crate) mod press;
pub(crate) mod recent_layers;
pub(crate) mod screen;
pub(crate) mod shop;
mod svg;
pub(crate) mod tts;
