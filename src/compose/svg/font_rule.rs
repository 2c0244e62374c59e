//! What an `@font-face` rule says.

use super::css::Declaration;
use super::css_syntax::{argument, split, unquoted};
use super::measure;
use crate::assets::fonts::Descriptors;
use crate::base::problem::Place;

#[derive(Debug)]
pub(crate) struct FontRule {
    pub descriptors: Descriptors,
    /// What is in each `url()` of its `src`.
    pub addresses: Vec<String>,
    /// What is in each `local()`.
    pub local_names: Vec<String>,
    pub place: Place,
}

impl FontRule {
    /// `None` if it names no family.
    pub(super) fn new(declarations: &[Declaration], place: Place) -> Option<Self> {
        let value = |name: &str| {
            let last = declarations.iter().rfind(|one| one.name == name);
            last.map(|declaration| &*declaration.value)
        };
        let sources = |function| {
            split(value("src").unwrap_or_default(), ',')
                .filter_map(|source| argument(source, function))
                .map(str::to_owned)
                .collect()
        };
        let weights = value("font-weight").unwrap_or_default().split_whitespace();
        let weights = weights.filter_map(|weight| match weight {
            "normal" => Some(400),
            "bold" => Some(700),
            _ => weight.parse::<u16>().ok(),
        });
        Some(Self {
            descriptors: Descriptors {
                family: unquoted(value("font-family")?).into(),
                weights: weights.clone().min().zip(weights.max()),
                italic: value("font-style").map(|slant| slant != "normal"),
                width: value("font-stretch").and_then(measure::font_width),
            },
            addresses: sources("url"),
            local_names: sources("local"),
            place,
        })
    }
}
